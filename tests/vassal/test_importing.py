"""A module becomes a game at the open table."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from adjudicator import catalog, limits
from adjudicator.errors import Damaged, Malformed, TooLarge, Unsupported
from adjudicator.games.open_table import RULESET
from adjudicator.rulekit import load_rules
from adjudicator.vassal.commands import chain
from tests.vassal.making import (
    PASSWORD,
    ROSTER,
    centre,
    chained,
    ford,
    hexes,
    layer,
    masked,
    move,
    part,
    piece,
    png,
    slot,
    stack,
    vlog,
    vmod,
    window,
    zipped,
)

PLAIN = part("Board", hexes(), name="West", width=720, height=595)


def pieces(scenario):
    return {it["id"]: it for it in load_rules(RULESET, scenario).start().position()["pieces"]}


def look(scenario, name):
    return load_rules(RULESET, scenario).box.kit.look(name).model_dump(exclude_defaults=True)


@pytest.fixture
def module(tmp_path):
    return ford(tmp_path / "ford.vmod")


@pytest.fixture
def made(tmp_path):
    return lambda *parts, setup=None, **more: catalog.resolve(vmod(tmp_path / "m.vmod", *parts, **more), setup=setup)


@pytest.fixture
def saved(tmp_path, module):
    def resolved(start, steps=()):
        (tmp_path / "turn 9.vlog").write_bytes(vlog(start, steps))
        return catalog.resolve(module, setup=str(tmp_path / "turn 9.vlog"))

    return resolved


def test_sides_pieces_and_places_have_the_modules_names(module):
    scenario = catalog.resolve(module)
    assert (scenario.title, scenario.seats) == ("Ford", ["red-army", "blue-army"])
    assert {name: (it["side"], it["at"], it["steps"]) for name, it in pieces(scenario).items()} == {
        "Rifles": ("red-army", "0202", 2),
        "Rifles (2)": ("red-army", "0202", 2),
        "Blue Guards": ("blue-army", "0603", 1),
        "Blue Tank": ("blue-army", "0704", 1),
        "Turn": (None, "Turn 1", 1),
    }
    assert "2 maps and displays, 5 pieces, a palette of 1, 4 cards in 1 deck and 2 buttons" in scenario.terms[1]
    assert "automation" in scenario.terms[2]


def test_dice_and_cards(module):
    data = catalog.resolve(module).data
    assert data["module"]["buttons"] == [{"name": "Combat", "dice": "2d6"}, {"name": "Fire", "dice": "1 Fire"}]
    assert data["dice"] == [{"name": "Fire", "faces": ["hit", "miss", "miss"]}]
    assert {card["name"]: card["count"] for card in data["decks"][0]["cards"]} == {"Ambush": 1, "Rain": 1, "Rally": 2}


def test_a_log_is_taken_as_it_ends_and_no_password_is(saved):
    label = "label;76,130;Change;12", f"held by {PASSWORD}"
    spent = piece("Rifles", "", label, layer("rifles.png,rifles-back.png", level=2), id=1, at=("null", 0, 0))
    loose = piece("Tank", "tank.png", ("rotate;6", "2"), id=2, at=("Main", 703, 91))
    scenario = saved([ROSTER, spent, loose, "+/9/stack/Main;{};{};1".format(*centre("0303"))], [move(9, "0504")])
    found = pieces(scenario)
    assert (found["Rifles"]["at"], found["Rifles"]["steps"], found["Rifles"]["side"]) == ("0504", 1, "red-army")
    assert [found["Tank"][key] for key in ("at", "x", "y", "facing")] == ["Dead Pile", 703, 91, 120]
    assert "hunter" not in scenario.model_dump_json()
    assert "saved with River 1.0" in " ".join(scenario.terms)


def test_the_secrets_that_a_save_held_are_told(saved):
    hidden = piece("Tank", "tank.png", masked("pinned.png", by=PASSWORD), id=2, at=("Main", 100, 100))
    other = piece("Guards", "guards.png", masked("pinned.png"), id=3, at=("Main", 100, 100))
    terms = " ".join(saved([hidden, other, f"PNOTE\t{PASSWORD}\tattack at dawn"]).terms)
    assert "copies of the saved game already held the name and place of 1 hidden piece. Those" in terms
    assert "Both copies of the save held 1 private note. No note is taken over." in terms
    assert "dawn" not in terms


SET_UPS = part(
    "PredefinedSetup",
    part("PredefinedSetup", name="Dawn 1805", file="dawn.vsav", useFile="true"),
    part("PredefinedSetup", name="Dusk 1805", file="dusk.vsav", useFile="true"),
    part("PredefinedSetup", name="Lost", file="lost.vsav", useFile="true"),
    name="Scenarios",
    isMenu="true",
)
SAVES = {f"{name}.vsav": vlog([piece(name, id=1, at=("Main", 30, 35))]) for name in ("dawn", "dusk")}


@pytest.mark.parametrize("chosen", ["2", "dusk 1805", "Dusk"])
def test_a_set_up_is_chosen_by_number_or_name(made, chosen):
    scenario = made(window("Main", PLAIN), SET_UPS, setup=chosen, files=SAVES)
    assert (scenario.title, list(pieces(scenario))) == ("Ford: Dusk 1805", ["dusk"])


@pytest.mark.parametrize("chosen", [None, "1805", "3"])
def test_the_set_ups_are_offered(made, chosen):
    with pytest.raises(Malformed, match=r"--setup 1  Dawn 1805\n  --setup 2  Dusk 1805$"):
        made(window("Main", PLAIN), SET_UPS, setup=chosen, files=SAVES)


def test_a_choice_of_boards_is_a_choice_of_set_ups(made):
    boards = PLAIN + part("Board", hexes(hOff=11), name="East", width=720, height=595)
    west = part("map.SetupStack", slot("Fort"), owningBoard="West", x=30, y=35)
    scenario = made(window("Main", boards, west, stack(30, 35, slot("Scout"))), setup="east")
    assert {name: it["at"] for name, it in pieces(scenario).items()} == {"Scout": "1101"}


def test_a_stack_may_be_placed_by_the_name_of_its_hex(made):
    named = part("map.SetupStack", slot("Scout"), useGridLocation="true", location="0304", x=0, y=0)
    assert [pieces(made(window("Main", PLAIN, named)))["Scout"][key] for key in "xy"] == [150, 245]


def test_two_maps_with_one_numbering_keep_their_places_apart(made):
    scenario = made(*(window(name, PLAIN, stack(30, 35, slot(f"{name} fort"))) for name in ("North", "South")))
    assert [it["at"] for it in pieces(scenario).values()] == ["0101", "0101 (South)"]


def test_missing_pictures_and_unknown_traits_still_make_a_game(made):
    strange = slot("Golem", "golem.png", ("com.example.Magic;1;2", "3"), ("prototype;Missing", ""))
    scenario = made(window("Main", part("Board", hexes(), name="West", image="gone.jpg"), stack(1230, 35, strange)))
    assert pieces(scenario)["Golem"]["at"] == "2101"
    assert "lacks 2 pictures (gone.jpg and golem.png)" in " ".join(scenario.terms)


def test_a_layer_follows_its_property_and_an_old_layer_is_read(made):
    following = slot("Army", "", layer("a.png,b.png,c.png", follows="Losses"), ("PROP;Losses;;", "3"))
    old = slot("Corps", "a.png", ("emb;F;Flip;;;;;0;0;b.png,Reduced", "1;"))
    scenario = made(window("Main", PLAIN, stack(30, 35, following, old)))
    assert [(it["steps"], it["levels"]) for it in pieces(scenario).values()] == [(1, [2]), (1, [0, 1])]
    assert look(scenario, "Corps")["layers"][1]["names"] == ["front", "Reduced"]


def test_what_never_moves_is_scenery_and_a_button_is_left_out(made):
    still = "immob;n;V;R", ""
    parts = slot("Title", "a.png", still), slot("Deal", "a.png", still, ("button;1;0;0;9;9", ""))
    scenario = made(window("Main", PLAIN, stack(30, 35, *parts)))
    assert (pieces(scenario), len(scenario.data["module"]["laid"])) == ({}, 1)
    assert "1 button on a map" in scenario.terms[2]


@pytest.mark.parametrize(
    ("name", "data", "size"),
    [
        ("a.png", png(64, 48), (64, 48)),
        ("a.svg", b'<svg xmlns="x" height="0.5in" width="64px"/>', (64, 48)),
        ("a.svg", b"<svg width='100%' viewBox='0 0 64 48'/>", (64, 48)),
        ("a.png", b"not a picture", (None, None)),
    ],
    ids=["png", "svg", "viewBox", "faulty"],
)
def test_a_counter_is_as_large_as_its_picture(made, name, data, size):
    found = look(made(window("Main", PLAIN, stack(30, 35, slot("A", name))), files={f"images/{name}": data}), "A")
    assert (found.get("width"), found.get("height")) == size


def test_names_are_made_fit_for_orders(made):
    names = ["<html><b>Old</b> Guard", "# 1", "x" * 80, "x" * 80, "OLD  guard", ""]
    scenario = made(window("Main", PLAIN, stack(30, 35, *map(slot, names))))
    assert list(pieces(scenario)) == ["Old Guard", "1", "x" * 60, "x" * 56 + " (2)", "OLD guard (2)", "Counter"]


def test_an_overlay_adds_tables_and_tracks(module, tmp_path):
    (tmp_path / "more.toml").write_text('[tracks]\nSupply = "0 to 9"\n')
    assert catalog.resolve(module, overlay=tmp_path / "more.toml").data["tracks"][0]["name"] == "Supply"


def test_the_first_edition_cannot_have_a_module(module):
    with pytest.raises(Unsupported, match="format 1"):
        load_rules(RULESET, catalog.resolve(module), 1)


@pytest.mark.parametrize(
    ("data", "error", "words"),
    [
        (b"Dear Bob", Damaged, "whole ZIP"),
        (zipped({"ford.vmod": b"PK"}), Malformed, "Unpack it"),
        (zipped({"buildFile": "<VASSAL.build.module.ModuleExtension/>"}), Malformed, "an extension"),
        (zipped({"buildFile": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}), Malformed, "XML"),
        (zipped({"buildFile": "<a>" * 5000 + "</a>" * 5000}), TooLarge, "nested"),
        (zipped({"buildFile": "<a>" + "<b/>" * 500_001 + "</a>"}), TooLarge, "parts"),
    ],
    ids=["letter", "wrapped", "extension", "entities", "deep", "wide"],
)
def test_what_is_no_module_is_named(tmp_path, data, error, words):
    (tmp_path / "m.vmod").write_bytes(data)
    with pytest.raises(error, match=words):
        catalog.resolve(tmp_path / "m.vmod")


@pytest.mark.parametrize("limit", ["MODULE_BYTES", "MODULE_FILES", "EXPANDED_BYTES"])
def test_a_module_past_a_limit_is_refused(module, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 3)
    with pytest.raises(TooLarge):
        catalog.resolve(module)


def test_prototypes_cannot_multiply_without_end(made):
    twice = [piece("", "", *[(f"prototype;P{depth + 1}", "")] * 2) for depth in range(25)]
    defined = (part("PrototypeDefinition", text, name=f"P{depth}") for depth, text in enumerate(twice))
    with pytest.raises(TooLarge, match="traits"):
        made(*defined, window("Main", PLAIN, stack(30, 35, slot("A", "", ("prototype;P0", "")))))


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(["", "a", "a\tb", "\\x", "'q'", "it's", "a;b"]), max_size=6))
def test_a_chain_of_traits_is_read_as_it_was_written(traits):
    assert chain(chained(*traits, "piece;")) == [*traits, "piece;"]


def test_two_homes_play_and_each_adds_their_own_copy(run, module):
    run("--home a init Alice"), run("--home b init Bob")
    assert "a palette of 1" in run("--home a new ford.vmod --name g -o 0.txt")
    assert "You have no copy of the VASSAL module Ford 1.0" in run("--home b join 0.txt --name g -o 1.txt")
    run("--home a receive 1.txt")
    assert "the very file" in run("--home a module")
    ford("newer.vmod", version="1.1")
    assert "your copy is Ford 1.1" in run("--home b module newer.vmod")
    assert "the very file" in run("--home b module ford.vmod")
    Path("orders.txt").write_text("move Rifles (2) to 0303\nadd Pinned at Dead Pile @700,90\nend\n")
    run("--home a move g orders.txt -o 2.txt"), run("--home b receive 2.txt")
    at = {it["id"]: it["at"] for it in json.loads(run("replay 2.txt --json"))["position"]["pieces"]}
    assert (at["Rifles (2)"], at["Pinned (new 1)"]) == ("0303", "Dead Pile")
    assert not any(b"PNG" in file.read_bytes() for file in Path("a/games").rglob("*") if file.is_file())


def test_a_masked_piece_is_hidden_for_the_side_of_whoever_masked_it(saved):
    def block(name, id, by):
        return piece(name, f"{name.lower()}.png", masked("pinned.png", by=by), id=id, at=("Main", 703, 91))

    roster = f"PLAYER\t{PASSWORD}\tBob\tBlue Army"
    scenario = saved([roster, block("Tank", 1, PASSWORD), block("Guards", 2, "Red Army"), block("Dug", 3, "stranger")])
    found = pieces(scenario)
    assert set(found) == {"blue-army block 1", "red-army block 1", "Dug"}
    assert [found["blue-army block 1"][key] for key in ("at", "x", "y")] == ["Dead Pile", 703, 91]
    assert look(scenario, "Dug")["layers"][1]["pictures"][found["Dug"]["levels"][1]] == "pinned.png"
    assert "Both players can look at 1 piece that VASSAL kept from one of them" in " ".join(scenario.terms)
    assert "stranger" not in scenario.model_dump_json()


def test_a_mask_that_only_one_counter_wears_is_its_other_face(saved):
    scenario = saved([piece("Red Tank", "tank.png", masked("pinned.png", by="Red Army"), id=1, at=("Main", 70, 75))])
    assert (pieces(scenario)["Red Tank"]["steps"], pieces(scenario)["Red Tank"]["levels"]) == (1, [0, 1])
    assert "hidden" not in scenario.data


def test_the_counters_in_a_private_window_are_hidden(made):
    private = window("Reserve", PLAIN, stack(30, 35, slot("Ace")), kind="PrivateMap", side="Blue Army", visible="false")
    scenario = made(window("Main", PLAIN), private)
    assert list(pieces(scenario)) == ["blue-army block 1"]
    assert "Everyone sees any counter in Reserve that is not hidden." in " ".join(scenario.terms)


def test_the_extensions_that_a_save_used_are_named(saved):
    assert "made with 1 extension that this game lacks: Winter." in " ".join(saved(["EXT\tWinter\t1.0"]).terms)


@pytest.mark.parametrize(
    ("limit", "value", "words"),
    [
        ("module._WORK", 50, "too many pieces, traits, zones and pictures"),
        ("files._LISTING_BYTES", 200, "more than 100,000 files"),
        ("module._MOST_PARTS", {"SetupStack": (3, "starting stacks")}, "more than 3 starting stacks"),
    ],
)
def test_a_module_cannot_ask_for_endless_work(module, monkeypatch, limit, value, words):
    monkeypatch.setattr(f"adjudicator.vassal.{limit}", value)
    with pytest.raises(TooLarge, match=words):
        catalog.resolve(module)


def test_a_layer_that_many_counters_have_is_written_once(made):
    hits = layer(",".join(f"{number}.png" for number in range(50)), title="Hits", switch="Show")
    scenario = made(window("Main", PLAIN, stack(30, 35, slot("A", "a.png", hits), slot("B", "b.png", hits))))
    assert scenario.model_dump_json().count("49.png") == 1
    assert [look(scenario, name)["layers"][1]["pictures"][-1] for name in "AB"] == ["49.png", "49.png"]
    scenario.data["module"]["looks"][0]["layers"][1] = 7
    with pytest.raises((Malformed, ValidationError)):
        load_rules(RULESET, scenario)
