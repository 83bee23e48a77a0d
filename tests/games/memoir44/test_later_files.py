"""Editors' files with more than the reference sheet has, what their briefings suggest, and the first release."""

import json

import pytest

from adjudicator import catalog
from adjudicator.errors import Malformed, Unsupported
from tests.games.memoir44.test_files import editors, middle, started
from tests.page.client import Client, upload
from tests.support.people import Person


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (tmp_path / "battle.m44").write_text(json.dumps(content), "utf-8")
        return tmp_path / "battle.m44"

    return save


def briefed(rules, *hexagons, victory="", **more):
    return editors(*hexagons, text={"en": {"name": "Battle", "rules": rules, "victory": victory}}, **more)


def test_a_castle_loads_and_the_joiner_is_told_that_its_values_are_ours(saved):
    keep = {"row": 8, "col": 16, "terrain": {"name": "wcastle"}, "unit": {"name": "infus"}}
    scenario = catalog.resolve(saved(editors(keep, board={"face": "WINTER", "labels": []})))
    game = started(scenario)
    assert (game.ground["I1"].terrain, game.occupant["I1"].side) == ("castle", "allies")
    assert any(term.startswith("Stand-in") and "castle" in term for term in scenario.terms)


def test_a_breakthrough_file_has_its_own_deck_unless_the_inviter_says_otherwise(saved):
    barge = {"row": 16, "col": 0, "rect_terrain": {"name": "barge"}, "unit": {"name": "infus"}}
    file = saved(editors(barge, board={"type": "BRKTHRU", "face": "BEACH"}))
    game = started(catalog.resolve(file))
    assert (set(game.occupant), game.occupant["A1"].craft, len(game.deck.pile)) == ({"A17", "M9", "A1"}, True, 80)
    plain = catalog.resolve(file, options={"deck": "standard"})
    assert len(started(plain).deck.pile) == 60
    assert "It is played on the Breakthrough board, with the standard deck of command cards." in plain.terms


@pytest.mark.parametrize(
    ("date", "options", "force"),
    [
        ("1942-12-31", {}, "early mortar"),
        ("1943-01-01", {}, "mortar"),
        ("1944-06-06", {"weapons": "early"}, "early mortar"),
    ],
)
def test_a_weapons_rules_follow_the_date(saved, date, options, force):
    file = saved(editors(middle(unit={"name": "infus", "badge": "badge41"}), info={"date_begin": date}))
    assert catalog.resolve(file, options=options).data["units"]["G5"]["type"] == force


def test_a_nations_rule_reaches_only_its_own_figures_in_a_mixed_army(saved):
    file = editors(
        middle(unit={"name": "infger", "badge": "badge38"}), {"row": 8, "col": 0, "unit": {"name": "infbrit"}}
    )
    game = started(catalog.resolve(saved(file), options={"british": "yes"}))
    assert {at: unit.nation for at, unit in game.occupant.items()} == {
        "A1": "british",
        "M1": "",
        "G5": "italian",
        "A9": "",
    }


@pytest.mark.parametrize(
    ("name", "medal", "objectives"),
    [
        (
            "medal2",
            {"permanent": True, "turn_start": True},
            [{"side": "axis", "kind": "permanent", "turn_start": True}],
        ),
        ("medal0", {"last_to_occupy": True}, [{"side": "both", "kind": "last"}]),
        ("medal0", {"sole_control": True}, [{"side": "both", "kind": "sole"}]),
        ("medal0", {"any_hex": True, "side": "ALLIES"}, [{"side": "allies"}, {"side": "axis", "kind": "denial"}]),
    ],
)
def test_kinds_of_medal(saved, name, medal, objectives):
    data = catalog.resolve(saved(editors(middle(tags=[{"name": name, "medal": medal}])))).data
    assert data["objectives"] == [it | {"hexes": ["G5"]} for it in objectives]


def test_tiles_with_behaviours_and_the_files_own_options(saved):
    bridge = {"name": "bridge", "orientation": 2, "behavior": "BRIDGE_SECTION"}
    woods = {
        "row": 2,
        "col": 2,
        "terrain": {"name": "woods", "behavior": "IMPASSABLE_HILL"},
        "unit": {"name": "infger"},
    }
    drop = {"side": "ALLIES", "option2": "TARGET_DROP_CENTER", "nbr_units": [1, 2], "center": "C3, E3 (stars)"}
    options = {"deck_name": "AIR_POWER_AS_ARTILLERY_BOMBARD_DECK", "deck_reshuffling": False, "airdrop": drop}
    river = middle(terrain={"name": "river", "behavior": "WIDE_RIVER"}, rect_terrain=bridge)
    data = catalog.resolve(saved(editors(river, woods, info={"options": options}))).data
    assert data["hexes"] == {
        "G5": {"terrain": "river", "obstacles": ["wide river", "bridge span"], "exits": [0, 3]},
        "B7": {"terrain": "forest", "obstacles": ["off limits"]},
    }
    assert data["rules"] == {
        "air-as-bombard": {"side": "both"},
        "time-limit": {"side": "axis"},
        "paratroops": {"side": "allies", "hexes": ["C3", "E3"], "units": ["infantry"] * 3},
    }


RIVER = middle(terrain={"name": "river"})
ARROWS = [{"row": 8, "col": col, "tags": [{"name": "tag5"}]} for col in (4, 8)]


@pytest.mark.parametrize(
    ("prose", "suggested"),
    [
        ("We use the Night Attacks rules here.", {"night": "allies"}),
        ("Blitz rules apply. So does Russian Command.", {"blitz": "axis", "russian": "allies"}),
        ("Night Attack rules are not in effect.", {}),
        ("Oasis Recovery applies.", {}),  # the map has none
        ("The German commander cannot use the Air Power card.", {"no-air-power": "axis"}),
        ("Before the Axis moves, the Allies call in Air Strikes.", {"air-strikes": "allies"}),
        ("The brook is fordable.", {"rivers": "fordable"}),
        ("There are exit markers on the Allied edge, for the Axis.", {"exits": "axis"}),
    ],
)
def test_what_a_briefing_suggests(saved, prose, suggested):
    found = catalog.suggestions(saved(briefed(prose, RIVER, *ARROWS)))
    assert {it.option: it.value for it in found} == suggested
    assert all(it.because in prose for it in found)


def test_options_that_stand_for_what_a_file_cannot_say(saved):
    hills = [{"row": row, "col": 2 + row % 2, "terrain": {"name": "hills"}} for row in (1, 3)]
    medal = {"row": 0, "col": 8, "tags": [{"name": "medal1"}], "unit": {"name": "inf2us"}}
    file = saved(editors(RIVER, *ARROWS, *hills, medal, board={"face": "BEACH"}))
    options = {"rivers": "frozen", "hills": "cliffs", "exits": "axis", "permanent": "allies", "resistance": "allies"}
    data = catalog.resolve(file, options=options).data
    assert {at: it["terrain"] for at, it in data["hexes"].items()} == {
        "G5": "frozen river",
        "b8": "hill",
        "b6": "cliff",
    }
    assert [(it["kind"], it["hexes"]) for it in data["objectives"]] == [
        ("permanent", ["E9"]),
        ("exit", ["C1", "D1", "E1"]),
    ]
    assert data["units"]["E9"]["type"] == "resistance"
    with pytest.raises(Malformed, match="no special weapon"):
        catalog.resolve(file, options={"weapons": "late"})


PROSE = "Night Attacks are in force. British Commonwealth Forces rules apply."


def test_the_inviter_confirms_by_command_and_the_joiner_sees_both(saved, tmp_path, monkeypatch):
    alice, bob, file = Person(tmp_path, "Alice"), Person(tmp_path, "Bob"), saved(briefed(PROSE))
    terms = " ".join(
        bob.ok(
            "join", alice.send("new", file, "--name", "g", "--suggested", "--option", "night=no"), "-o", tmp_path / "a"
        )["terms"]
    )
    assert 'suggests night=allies ("Night Attacks are in force."), and the inviter has NOT switched it on' in terms
    assert "the inviter chose british=allies" in terms and 'Special rule "british", enforced' in terms
    assert "--suggested" in alice.run("new", file, "--name", "h", "-o", tmp_path / "b").out
    monkeypatch.setattr("adjudicator.cli.shell.interactive", lambda: True)
    monkeypatch.setattr("builtins.input", lambda question: "y" if "night=allies" in question else "")
    asked = alice.run("new", file, "--name", "i", "-o", tmp_path / "c").out
    assert "Options: Night: Allies\n" in asked


def test_the_lobby_offers_the_suggestions_and_knows_what_the_first_release_lacks(tmp_path):
    alice, files = Client(tmp_path, "Alice"), [upload("battle.m44", json.dumps(briefed(PROSE)).encode())]
    assert [it["option"] for it in alice.post("scenarios", files=files)["suggested"]] == ["night", "british"]
    assert "Version 0.1" in alice.refused("briefing", files=files, options={"british": "yes"}, first_release=True)


def test_format_1_leaves_out_the_later_rules_and_refuses_the_later_pieces(saved, tmp_path):
    wide = middle(terrain={"name": "river", "behavior": "WIDE_RIVER"})
    file = saved(briefed(PROSE, wide, info={"options": {"british_commonwealth": True}}))
    scenario = catalog.resolve(file, format=1)
    assert (scenario.data["hexes"], "rules" in scenario.data) == ({"G5": {"terrain": "river"}}, False)
    assert 'Not enforced, as version 0.1 lacks it: the special rule "british".' in scenario.terms
    assert [it.option for it in catalog.suggestions(file, format=1)] == ["night"]
    with pytest.raises(Unsupported, match="the ridge on G5"):
        catalog.resolve(saved(editors(middle(terrain={"name": "dridge"}))), format=1)
    refused = Person(tmp_path, "Alice").run("new", "memoir44/long-road", "--name", "g", "--format", "1")
    assert "the Breakthrough board" in refused.err
