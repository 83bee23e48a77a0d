"""Twenty cases worked from the rules. Dice are (coloured, white)."""

import pytest

from adjudicator.errors import Malformed
from tests.games.beachhead.field import GERMAN, LANE, LIGHT, TANK, US, Field, plan, scenario, shot, unit

ONE_SIDE = {"hexsides": {"bocage": "K6-L6"}}
CORNER = {"hexsides": {"hedge": "L4-L5", "bocage": "L4-M5"}}
HOUSES = {"terrain": {"stone building": "K5 K6"}, "hexsides": {"hexside building": "K5-K6"}}


@pytest.mark.rule("4", "5")
def test_1_a_mixed_vertex_is_bocage_for_fire_but_the_hedge_is_still_a_hedge():
    assert shot(CORNER, "K5", "M5").lookup == ("6", 13, "-")
    assert shot({"hexsides": {"hedge": "L4-L5"}}, "K5", "M5").lookup == ("6", 12, "-")
    assert shot(CORNER, "K5", "O5").blocked_by
    assert Field({"Able": (US, "L4")}, {}, LANE).play("move Able L5").costs == ["2"]
    assert Field({"Able": (US, "K5")}, {}, LANE).play("move Able L5").costs == ["3"]


@pytest.mark.rule("5", "8")
def test_2_the_special_rule_makes_a_mixed_vertex_light():
    # The hedge along the line touches the firer's hex, so only a Bocage vertex at its far end can block.
    assert shot(CORNER, "K5", "O5").blocked_by == ["5"]
    assert shot(CORNER, "K5", "O5", special=LIGHT).blocked_by == []


@pytest.mark.rule("7")
def test_2_without_the_special_rule_the_light_rate_is_wrong():
    orders = "move Able L6 M6 N6"
    with_rule = Field({"Able": (US, "K6"), "Lt": ("9-1", "K6")}, {}, ONE_SIDE, special=LIGHT)
    assert with_rule.play("move Able L6 M6").costs == ["2.5", "1"]
    assert "costs 5 MF (L6 3 over bocage" in Field({"Able": (US, "K6")}, {}, ONE_SIDE).refused(orders).message
    with pytest.raises(Malformed, match="never printed"):
        scenario({}, {}, {"hexsides": {"light bocage": "K6-L6"}})


@pytest.mark.rule("14")
def test_3_infantry_crosses_light_bocage_for_one_and_a_half():
    board = {"hexsides": {"bocage": "K6-L6 L6-M7 K6-L5"}, "terrain": {"brush": "L5"}}
    field = Field({"Able": (US, "K6"), "Baker": (US, "K6")}, {}, board, special=LIGHT)
    assert field.refused("move Able L6 M7").rule == "14"
    assert field.play("move Able L6 M6\nmove Baker L5").costs == ["2.5", "1", "3.5"]


@pytest.mark.rule("17")
@pytest.mark.parametrize(("allotment", "price"), [(12, "4"), (13, "5"), (16, "5"), (17, "6")])
def test_4_a_tank_pays_a_quarter_rounded_up_whatever_it_has_spent(allotment, price):
    field = Field({"Tank": unit(TANK, "I5", mp=allotment)}, {}, ONE_SIDE, special=LIGHT)
    assert field.play("move Tank J5 K6 L6", 1, 2).costs == ["1", "1", "1", price, "1"]


@pytest.mark.rule("15", "16", "22")
@pytest.mark.parametrize(("board", "special"), [({"roads": ["K6 L6"]}, {}), ({}, {"breaches": "K6-L6"})])
def test_5_a_halftrack_needs_a_road_or_a_breach(board, special):
    track = {"Track": ("halftrack", "K6")}
    assert Field(track, {}, ONE_SIDE, special=LIGHT).refused("move Track L6").rule == "15"
    field = Field(track, {}, ONE_SIDE | board, special=LIGHT | special).play("move Track L6")
    assert (field["Track"].at, field.waiting) == ("L6", None)


@pytest.mark.rule("18", "19", "22")
def test_6_reverse_and_riders_need_a_breach():
    def field(**special):
        tanks = {"Tank": unit(TANK, "K6", schuerzen=True), "Backer": unit(TANK, "K6", facing="W"), "Able": (US, "K6")}
        gun = {"Crew": ("crew", "N7"), "Pak": unit("anti-tank gun", holder="Crew", facing="W")}
        set_ups = {"set_up": ["place Able on Tank"], "axis_set_up": plan("L6: fire Pak")}
        return Field(tanks, gun, ONE_SIDE, special=LIGHT | special, **set_ups)

    assert field().refused("move Tank L6").rule == "19"
    assert field().refused("move Backer reverse L6").rule == "18"
    breached = field(breaches="K6-L6").play("move Tank L6 motion", 3, 4, 6, 6)
    assert (breached["Able"].at, breached.told("hit")[0]["place"]) == ("L6", "front turret")
    assert "schuerzen" in breached["Tank"].marks
    assert field(breaches="K6-L6").play("move Backer reverse L6").costs == ["1", "4"]


@pytest.mark.rule("10", "11", "bocage")
def test_7_light_bocage_casts_no_blind_hex():
    board = {"levels": {"1": "K2"}, "hexsides": {"bocage": "K4-K5"}}
    assert shot(board, "K2", "K6").blocked_by == ["bocage"]
    assert shot(board, "K2", "K6", special=LIGHT).lookup == ("6", 11, "-")
    just_beyond = board | {"terrain": {"woods": "K5"}}  # where a squad need not hold Wall Advantage
    assert shot(just_beyond, "K2", "K5").blocked_by == ["bocage"]
    assert shot(just_beyond, "K2", "K5", special=LIGHT).blocked_by == []


@pytest.mark.rule("27")
@pytest.mark.parametrize("type", [US, TANK])
def test_8_no_bypass_along_a_hexside_building(type):
    field = Field({"Mover": (type, "J5")}, {}, HOUSES)
    assert field.refused("move Mover bypass K5 (K6) L5").rule == "27"
    assert field.play("move Mover bypass K5 (J4) K4")["Mover"].at == "K4"


@pytest.mark.rule("28")
def test_8_no_snap_shot_at_a_hexside_building():
    field = Field({"Able": (US, "K5")}, {"Fritz": (GERMAN, "M6")}, HOUSES, axis_set_up=plan("K6: ask"))
    assert field.play("move Able K6").refused("fire Fritz snap").rule == "28"


@pytest.mark.rule("24", "victory")
def test_8_two_hexes_with_a_hexside_building_count_two():
    victory = {"side": "allies", "buildings": "J4..L7", "need": 2}
    field = Field({"Able": (US, "J5")}, {}, HOUSES, victory=victory, turns=1).play("move Able K5 K6")
    assert field.game.position()["score"] == {"allies": 2, "axis": 0}
    field.until("Defensive Fire", "axis").play("end").play("end")
    assert field.game.result.winner == "allies"


@pytest.mark.rule("25", "26")
def test_8_the_building_or_its_rubble_blocks_along_the_hexside():
    assert shot({"terrain": HOUSES["terrain"]}, "J5", "L5").blocked_by == []
    assert shot(HOUSES, "J5", "L5").blocked_by == ["25"]
    field = Field({"Able": (US, "J5")}, {"Fritz": (GERMAN, "L5")}, HOUSES).play("rubble K6\nfire Able at L5", 5, 6)
    assert field.blocked_by == ["26"]


@pytest.mark.rule("29")
@pytest.mark.parametrize("special", [{}, LIGHT])
def test_9_a_bazooka_may_cross_bocage_at_wall_advantage(special):
    def field(kind, terrain):
        ours = {"Able": (US, "J7"), "Baz": unit("bazooka", holder="Able")}
        board = {"hexsides": {kind: "K7-L6"}, "terrain": {terrain: "L6"}}
        return Field(ours, {"Fritz": (GERMAN, "L6")}, board, special=special)

    claiming = field("bocage", "orchard").play("fire Baz at L6", 2, 3)
    assert claiming.lookup == ("infantry", 7, "hit")
    claiming.dice(4, 5)
    assert claiming.lookup == ("8", 9, "PTC")
    assert field("bocage", "woods").refused("fire Baz at L6").rule == "29"
    assert field("hedge", "orchard").refused("fire Baz at L6").rule == "heat"


@pytest.mark.rule("30")
def test_10_an_overlay_goes_on_k2_k1_of_boards_c_to_f_and_elsewhere_where_the_scenario_says():
    overlay = {"name": "H-1", "hexes": "C3 D3 E4", "one": "D3", "two": "C3", "terrain": {"woods": "E4"}}

    def cost_of(step, name, **where):
        field = Field({"Able": (US, "L3")}, {}, {"name": name}, overlays=[overlay | where])
        return field.play(f"move Able {step}").costs

    assert cost_of("K3", "BFP E") == ["2"]  # the woods lie beyond the 1, in line with the 2
    assert cost_of("K4", "BFP E") == ["1"]
    with pytest.raises(Malformed, match="BtB 6"):
        cost_of("K3", "4")
    assert cost_of("M4", "4", at="M5-M6") == ["2"]


@pytest.mark.rule("assault", "14")
def test_11_assault_movement_must_leave_some_mf():
    field = Field({"Able": (US, "K7")}, {}, LANE)
    assert field.refused("move Able assault L7").rule == "assault"
    assert field.play("move Able L7").costs == ["4"]
    assert Field({"Able": (US, "K7")}, {}, LANE, special=LIGHT).play("move Able assault L7").costs == ["3.5"]


@pytest.mark.rule("21", "bog")
@pytest.mark.parametrize(("special", "price"), [({}, "8"), (LIGHT, "5")])
def test_12_a_tank_bogs_in_the_hex_that_it_leaves(special, price):
    def crossing(*dice):
        return Field({"Tank": (TANK, "K6")}, {}, LANE, special=special).play("move Tank L6", *dice)

    assert (crossing(5, 5)["Tank"].at, crossing(5, 5).costs[1]) == ("L6", price)
    field = crossing(6, 5)
    assert (field["Tank"].at, "bogged" in field["Tank"].marks) == ("K6", True)
    assert field.next_turn().refused("move Tank K7").rule == "bog"
    assert "mired" in field.play("free Tank", 5, 2)["Tank"].marks
    field.next_turn().play("free Tank", 3, 1)
    assert (field.costs[-1], "bogged" in field["Tank"].marks) == ("3", False)


@pytest.mark.rule("bocage", "9", "10")
@pytest.mark.parametrize(("special", "rule"), [({}, "bocage"), (LIGHT, "10")])
def test_13_sight_goes_one_field_deep(special, rule):
    assert shot(LANE, "J7", "L6", special=special).lookup == ("6", 13, "-")
    assert shot(LANE, "J7", "M6", special=special).blocked_by == [rule]


@pytest.mark.rule("wall-advantage", "bocage", "9")
@pytest.mark.parametrize("special", [{}, LIGHT])
def test_14_without_wall_advantage_a_squad_drops_out_of_sight(special):
    assert shot(LANE, "K4", "M5", axis_set_up=["claim Fritz"], special=special).lookup == ("6", 13, "-")
    assert shot(LANE, "K4", "M5", special=special).blocked_by == ["bocage"]
    assert shot(LANE, "M5", "K4", special=special).blocked_by == ["bocage"]
    assert shot(LANE, "L4", "M5", special=special).lookup == ("12", 14, "-")


@pytest.mark.rule("12", "13", "no-testing")
def test_15_only_light_bocage_allows_sight_along_its_spine():
    field = shot(LANE, "I5", "K5")
    assert field.blocked_by == ["bocage"]
    assert field.refused("fire Able at K5").rule == "phases"
    assert shot(LANE, "I5", "K5", special=LIGHT).lookup == ("6", 13, "-")
    assert shot({"hexsides": {"bocage": "J4-J5"}}, "I5", "K5", special=LIGHT).lookup == ("6", 13, "-")


@pytest.mark.rule("fire", "morale")
@pytest.mark.parametrize(("check", "marks"), [((2, 3), set()), ((2, 4), {"pinned"}), ((3, 4), {"broken", "dm"})])
def test_16_fire_and_morale(check, marks):
    def volley(*dice):
        field = Field({"Able": (US, "J7"), "Baker": (US, "J7")}, {"Fritz": (GERMAN, "L6")}, LANE)
        return field.play("fire Able, Baker at L6", *dice)

    field = volley(2, 4, *check)
    assert (field.lookup, field["Fritz"].marks - {"wa"}) == (("12", 8, "1MC"), marks)
    assert volley(3, 3).lookup == ("8", 8, "NMC")


@pytest.mark.rule("first-fire", "snap-shot", "residual")
def test_17_first_fire_or_a_snap_shot():
    def fired(line):
        field = Field({"Able": (US, "J4")}, {"Fritz": (GERMAN, "K8")}, axis_set_up=plan(line))
        return field.play("move Able K5", 2, 4, 1, 2)

    field, snap = fired("K5: fire Fritz"), fired("K5: fire Fritz snap")
    assert (field.lookup, field.game.position()["residual"]) == (("4", 4, "1MC"), {"K5": 2})
    assert (snap.lookup, snap.game.position()["residual"]) == (("2", 6, "PTC"), {})


def crossing_under_the_gun(*dice):
    gun = {"Crew": ("crew", "O8"), "Pak": unit("anti-tank gun", holder="Crew", facing="W", rof=0)}
    tank = {"Tank": unit(TANK, "K6", size=0)}
    field = Field(tank, gun, ONE_SIDE, special=LIGHT, axis_set_up=plan("L6: fire Pak"))
    return field.play("move Tank L6", 1, 2, *dice)


@pytest.mark.rule("20", "to-hit")
def test_18_a_low_coloured_die_strikes_the_belly():
    field = crossing_under_the_gun(2, 5)
    assert (field.lookup, field.told("hit")[0]["place"]) == (("vehicle", 9, "hit"), "belly")
    field.dice(5, 6)
    assert field.lookup == ("15", 11, "destroyed")  # against our stand-in belly armour of 2


@pytest.mark.rule("to-kill")
@pytest.mark.parametrize(
    ("dice", "result"),
    [
        ((1, 3), "burns"),
        ((1, 4), "destroyed"),
        ((4, 4), "destroyed"),
        ((4, 5), "immobilised"),
        ((5, 5), "possible shock"),
        ((5, 6), "no effect"),
    ],
)
def test_18_a_high_coloured_die_strikes_the_front_hull(dice, result):
    field = crossing_under_the_gun(5, 2, *dice)
    assert field.lookup == ("9", sum(dice), result)
    assert field["Tank"].at == {"burns": "eliminated", "destroyed": "eliminated", "immobilised": "K6"}.get(result, "L6")


@pytest.mark.rule("20", "to-kill")
@pytest.mark.parametrize(
    ("step", "bog", "roll", "result"), [("L5", (), 13, "immobilised"), ("L6", (1, 2), 9, "destroyed")]
)
def test_19_schuerzen_help_until_they_are_lost(step, bog, roll, result):
    team = {"Fritz": (GERMAN, "L7"), "Baz": unit("bazooka", holder="Fritz")}
    field = Field({"StuG": ("assault gun", "K6")}, team, ONE_SIDE, special=LIGHT)
    field.play(f"move StuG {step}\nend", *bog)
    field.play("fire Baz at StuG", 2, 1, 4, 5)
    assert field.lookup == ("13", roll, result)


@pytest.mark.rule("rally")
@pytest.mark.parametrize(("dice", "broken"), [((2, 3), False), ((2, 4), True)])
def test_20_rally(dice, broken):
    field = Field({"Able": (GERMAN, "M5"), "Lt": ("9-1", "M5")}, {}, LANE)
    field.play("mark Able broken, dm").until("Prep Fire", "axis").dice(*dice)
    assert (field.told("roll")[-1]["total"], "broken" in field["Able"].marks) == (sum(dice) + 2, broken)


@pytest.mark.rule("close-combat", "advance")
def test_20_close_combat():
    field = Field({"Able": (US, "C3")}, {"Fritz": (GERMAN, "C4")}).until("Advancing Fire")
    field.play("advance Able to C4\nend", 2, 3, 1, 3)
    assert [(e["column"], e["result"]) for e in field.told("table")] == [("3-2", "eliminated"), ("1-2", "casualty")]
    assert (field["Fritz"].at, field["Able"].kind) == ("eliminated", "half-squad")
