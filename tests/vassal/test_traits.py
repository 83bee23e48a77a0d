"""The traits and parts that change what a player sees, or does by hand."""

import pytest

from adjudicator import catalog
from adjudicator.vassal.saves import Save
from tests.vassal.making import (
    LABEL,
    MODULE,
    hexes,
    layer,
    log_text,
    masked,
    part,
    piece,
    png,
    sequence,
    slot,
    stack,
    vlog,
    vmod,
    window,
)
from tests.vassal.test_habits import BOARD, CARD, kit, places, with_one


@pytest.fixture
def made(tmp_path):
    return lambda *parts, **more: catalog.resolve(vmod(tmp_path / "m.vmod", *parts, **more))


def replacing(command, other, key="70,130"):
    """`other` is a piece written out, or the name of a slot in the palette."""
    way = other if other.startswith("+/") else f"{MODULE}.PieceWindow/{MODULE}.PieceSlot:{other}"
    return sequence(";", "replace", command, key, way, "null", 0, 0, "true"), ""


def trigger(command, key):
    return sequence(";", "macro", "", command, "", "", "", sequence(",", key)), ""


def faces(scenario, name="Guns"):
    """The pictures from full strength down, and the steps that it starts with."""
    look = kit(scenario).look(name)
    return look.flips is not None and (look.layers[look.flips].pictures, kit(scenario).steps(name))


@pytest.mark.parametrize(
    ("traits", "expected"),
    [
        ([replacing("Flip", piece("Guns", "weak.png"))], (["guns.png", "weak.png"], 2)),
        ([replacing("Retourner", "Weak")], (["guns.png", "weak.png"], 2)),
        ([replacing("Step loss", "Weak")], (["guns.png", "weak.png", "cadre.png"], 3)),
        ([replacing("Add a step", "Weak")], (["weak.png", "guns.png"], 1)),
        ([replacing("Limber", "Limbered")], (["guns.png", "limbered.png"], 2)),
        ([trigger("Flip", "57358,0,over"), replacing("", "Weak", "57400,0,over")], (["guns.png", "weak.png"], 2)),
        (
            [replacing("Reduce", "Weak"), layer("b.png", switch="Flip", level=1)],
            (["", "b.png", "weak.png", "cadre.png"], 3),
        ),
        ([replacing("Promote", "Weak")], False),
        ([replacing("", "Weak")], False),
        ([replacing("Flip", "Card")], False),
        ([replacing("Flip", "Gone")], False),
    ],
)
def test_a_counter_that_is_replaced_to_flip_it_has_faces(made, traits, expected):
    others = [
        slot("Weak", "weak.png", replacing("Reduce", piece("Cadre", "cadre.png"))),
        slot("Limbered", "limbered.png", replacing("Deploy", piece("Guns", "guns.png"))),
        slot("Card", "card.png"),
    ]
    scenario = made(with_one(*traits), part("PieceWindow", *others), files={"images/card.png": CARD})
    assert faces(scenario) == expected


def test_a_counter_that_is_saved_on_its_back_has_lost_a_step(made):
    pair = slot("Front", "12-f.png", replacing("Flip", "Back")), slot("Back", "12-b.png", replacing("Flip", "Front"))
    save = vlog([piece("Guns", "12-b.png", replacing("Flip", "Front"), id=1, at=("Main", 30, 35))])
    parts = window("Main", BOARD), part("PieceWindow", *pair), part("PredefinedSetup", name="A", file="a.vsav")
    assert faces(made(*parts, files={"a.vsav": save})) == (["12-f.png", "12-b.png"], 1)


@pytest.mark.parametrize(
    ("traits", "flips"),
    [
        ([layer("gunsb.png", switch="Activate", level=-1)], True),
        ([layer("gunship.png", switch="Activate", level=-1)], False),
        ([layer(",x.png", follows="Reduced")], True),
        ([layer(",x.png", follows="Supply")], False),
        ([trigger("Flip", "70,130"), (layer(",x.png")[0] + ";;70,130;", "1")], True),
    ],
)
def test_a_back_is_known_without_a_command_that_says_so(made, traits, flips):
    assert bool(faces(made(with_one(*traits)))) == flips


@pytest.mark.parametrize(
    ("value", "wanted", "shown"), [("0", "true", ""), ("1", "true", "x.png"), ("", "false", "x.png")]
)
def test_a_layer_that_waits_for_a_property_is_drawn_only_then(made, value, wanted, shown):
    shaken = layer("x.png", follows="Level")[0] + f";;;;;1.0;Shaken;{wanted}", "1"
    found = kit(made(with_one(shaken, ("PROP;Shaken", value))))
    drawn = found.look("Guns").layers[1]
    assert (drawn.name, drawn.pictures[found.lie("Guns").levels[1]]) == ("Shaken", shown)


@pytest.mark.parametrize(
    ("up", "down", "expected"),
    [
        ("Increase", "Decrease", (["3.png", "2.png", "1.png"], 1)),
        ("Step loss", "Restore", (["1.png", "2.png", "3.png"], 3)),
        ("Increase hits", "Decrease hits", (["1.png", "2.png", "3.png"], 3)),
    ],
)
def test_levels_that_count_strength_upwards_lose_steps_downwards(made, up, down, expected):
    type, state = layer("1.png,2.png,3.png", up=up)
    assert faces(made(with_one((type.replace(f"{up};2;;;", f"{up};2;;{down};"), state)))) == expected


def test_what_shows_only_under_the_mouse_is_no_face(made):
    assert not faces(made(with_one(layer("a.png,large.png", follows="DrawingMouseoverIndex"))))


def test_a_block_has_four_steps_whatever_else_it_shows_but_a_card_does_not(made):
    turning = masked("blue.png"), ("rotate;4", "0")
    slots = slot("Guns", "", *turning, layer("red.png,blue.png", up="Defect")), slot("Card", "card.png", *turning)
    found = kit(made(part("PieceWindow", *slots), files={"images/card.png": CARD}))
    assert [found.palette[name].steps for name in ("Guns", "Card")] == [4, 1]
    assert found.palette["Guns"].side == "blue-army"


def test_a_label_keeps_its_weight_and_its_turn(made):
    label = "label;76,130;Change;12;;0,0,0;t;0;c;0;b;c;$pieceName$;Dialog;1;270", "1st"
    (lettering,) = kit(made(with_one(label))).look("Guns").lettering
    assert (lettering.bold, lettering.turn) == (True, 270)


def test_a_grid_that_vassal_draws_has_a_colour(made):
    grid = hexes(visible="true").replace("x0=", 'visible="true" color="9,8,7" x0=')
    scenario = made(window("Main", part("Board", grid, name="West", width=720, height=595)), window("Other", BOARD))
    drawn, printed = (map.boards[0].zones[0].lattice for map in kit(scenario).module.maps)
    assert (drawn.ink, drawn.numbering.ink, printed.ink, printed.numbering.ink) == ("9,8,7", "0,0,0", "", "")


def test_a_turn_counter_becomes_tracks_that_stand_where_the_save_has_them(made):
    months = part("turn.ListTurnLevel", list="May,June,July", property="Month")
    tracker = part("turn.TurnTracker", part("turn.CounterTurnLevel", months, start=1941), name="Year")
    state = sequence("|", 0, sequence(";", 1943, 0, "false", -1, "2;0;0;true,true,true"))
    files = {"a.vsav": vlog([f"TURNTurnTracker0\t{state}"])}
    tracks = made(with_one(), tracker, part("PredefinedSetup", name="A", file="a.vsav"), files=files).data["tracks"]
    assert [(it["name"], it["least"], it["start"]) for it in tracks] == [("Year", 1941, 1943), ("Month", 0, 2)]
    assert tracks[1]["values"] == ["May", "June", "July"]


def test_random_texts_and_dice_that_a_button_lays_out_are_dice(made):
    def die(names):
        rolled = layer("a.png,b.png,c.png", names)[0].replace(";true;;;;false", ";true;;82,130;;false"), "1"
        return sequence(";", "placemark", "", "49,0", piece("", "", rolled)), ""

    button = with_one(die("hit,miss,miss"), die("miss,hit,miss"), name="Attack dice")
    texts = [
        part("RandomTextButton", name=name, faces=it) for name, it in (("Sky", "rain,sun"), ("Tip", "a," + "b" * 99))
    ]
    dice = made(button, *texts).data["dice"]
    assert [(it["name"], it["faces"]) for it in dice] == [
        ("Sky", ["rain", "sun"]),
        ("Attack dice", ["hit", "miss", "miss"]),
    ]


def test_windows_that_only_serve_the_automation_get_no_tab(made):
    button = stack(9, 9, slot("Go", "go.png", ("button;65,130", ""), ("immob;n;V", "")))
    windows = [
        window("Engine", BOARD, kind="PrivateMap", side="", visible="false"),
        window("Store", BOARD, launch="true", buttonName="", icon="", hotkey=""),
        window("Preferences", BOARD, button),
        window("Buttons", part("Board", name="Bare", width=99, height=99), button, launch="true"),
        window("Reserves", BOARD, stack(30, 35, slot("Tank")), launch="true", buttonName="", icon="", hotkey=""),
        window("Dead", part("Board", name="Bare", width=99, height=99), launch="true"),
    ]
    assert [it.name for it in kit(made(with_one(), *windows)).module.maps] == ["Main", "Reserves", "Dead"]


def test_several_face_up_piles_that_feed_a_deck_are_not_its_discards(made):
    def pile(name, x):
        card = slot(f"{name} card", "c.png", masked("b.png"))
        return part("map.DrawPile", card, name=name, x=x, faceDown="Never", reshuffleTarget="Draw")

    piles = part("map.DrawPile", name="Draw"), pile("Early", 200), pile("Late", 400), pile("Défausse", 600)
    (deck,) = made(window("Main", BOARD, *piles), files={"images/c.png": png(140, 200)}).data["decks"]
    assert ([it["name"] for it in deck["groups"]], deck["discarded"]) == (["Early", "Late"], ["Défausse card"])


def test_the_main_map_comes_first_though_a_chart_is_larger(made):
    chart = window("Help", part("Board", name="Page", width=3000, height=3000), launch="true")
    assert [it.name for it in kit(made(chart, with_one())).module.maps] == ["Main", "Help"]


@pytest.mark.parametrize(
    ("boards", "points", "names"),
    [
        ("bd\t0\t0\t01\tVER\t6\t", [(0, 32), (56, 64), (1800, 612)], ["A1", "B1", "GG10"]),
        ("bd\t0\t0\t01\tVER\t6\tbd\t0\t1\tr04\tVER\t6\t", [(112, 32), (112, 677)], ["1C1", "4EE10"]),
        ("bd\t0\t0\t01\t900\t0\t900\t-1\tVER\t6\tZOOM\t2.0", [(225, 64)], ["S1"]),
        ("bd\t0\t0\tRB\tVER\t6\t", [(56, 64)], ["Main"]),
    ],
)
def test_the_standard_boards_of_a_vasl_save_are_drawn_plain(made, boards, points, names):
    main = part("Map", part("ASLBoardPicker"), mapName="Main")
    pieces = [piece(f"Squad {n}", id=n, at=("Main", min(x, 1799), y)) for n, (x, y) in enumerate(points)]
    scenario = made(main, part("PredefinedSetup", name="A", file="a.vsav"), files={"a.vsav": vlog([boards, *pieces])})
    assert list(places(scenario).values()) == names
    assert "Lay them out in VASSAL" in " ".join(made(main).terms)


@pytest.mark.parametrize(
    ("legal", "rests"),
    [
        ("", [(30, 35), (30, 35)]),
        ('edgesLegal="true"', [(30, 70), (60, 52)]),
        ('cornersLegal="true"', [(50, 70), (50, 70)]),
    ],
)
def test_a_counter_rests_on_a_hexside_or_a_corner_if_the_grid_allows(made, legal, rests):
    board = part("Board", hexes().replace("x0=", f"{legal} x0="), name="West", width=720, height=595)
    (map,) = kit(made(window("Main", board))).module.maps
    assert [map.snapped(point) for point in ((33, 67), (53, 57))] == rests


def test_a_marker_that_is_only_there_to_be_cloned_is_in_the_palette(made):
    clone = ("clone;Clone;67,130", "")
    laid = stack(
        30, 35, slot("Smoke", "smoke.png", clone, ("immob;g;N", "")), slot("Fort", "fort.png", clone), slot("HQ")
    )
    palette = kit(made(window("Main", BOARD, laid), part("PieceWindow", slot("Fort", "fort.png")))).palette
    assert {name: (it.palette, it.free) for name, it in palette.items()} == {
        "Fort": ("Pieces", False),
        "Smoke": ("Copies", True),
    }


def test_the_briefing_names_a_side_that_has_no_latin_letters(made):
    scenario = made(with_one(), sides=("СССР", "Германия", "Соло"))
    assert scenario.seats == ["side-1", "side-2"]
    assert "The seat side-2 is Германия." in scenario.terms


def test_an_old_save_that_is_not_in_utf_8_still_starts(made):
    save = log_text([piece("Légion", "légion.png", (LABEL[0], "3ème"), id=1, at=("Main", 30, 35))]).encode("latin-1")
    scenario = made(window("Main", BOARD), part("PredefinedSetup", name="A", file="a.sav"), files={"a.sav": save})
    assert places(scenario) == {"Légion": "0101"}


def test_a_save_has_no_more_boards_than_one_map_can():
    assert len(Save(["bd\t0\t0\t01\t" * 150] * 3).outside_boards) == 200
