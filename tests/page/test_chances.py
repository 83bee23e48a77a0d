"""The chances that the page shows are those counted from each game's tables and dice."""

import csv
import tomllib
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from adjudicator.authoring.trials import fates_of, trial_dice
from adjudicator.page.table import offers
from adjudicator.page.table.chances import throws_of
from adjudicator.ruleset.requests import Roll
from tests.page.client import paired, upload
from tests.page.drafts import attacks, attacks_in, counted, sketches

SCENARIOS = Path(__file__).parents[2] / "scenarios"
TWO_DICE = list(product(range(1, 7), repeat=2))


def tally(results):
    results = list(results)
    return {result: Fraction(times, len(results)) for result, times in Counter(results).items()}


def shown(rows):
    return {row["text"]: Fraction(*row["chance"]) for row in rows}


def modifier(headline):
    return int(headline.partition("2d6")[2] or 0)


@pytest.mark.parametrize(
    "roll",
    [Roll(2, 6, ""), Roll(2, 6, "", colours=("red", "white")), Roll(4, 6, "", faces=("a", "a", "b", "c", "d", "e"))],
)
def test_the_throws_of_a_roll_stand_for_every_way_that_its_dice_fall(roll):
    def seen(values):
        faces = [roll.faces[it - 1] if roll.faces else it for it in values]
        return tuple(faces if roll.colours else sorted(faces))

    expected = tally(map(seen, product(range(1, 7), repeat=roll.count)))
    assert {seen(throw): chance for throw, chance in throws_of(roll)} == expected


def memoir(folder, allies, axis):
    text = 'ruleset = "memoir44"\ntitle = "T"\nfirst = "allies"\n[allies]\ncards = 12\nmedals = 5\n'
    text += f"[allies.units]\n{allies}\n"
    text += f"[axis]\ncards = 3\nmedals = 5\n[axis.units]\n{axis}\n"
    alice, _ = paired(folder, files=[upload("t.toml", text.encode())])
    card = next(it["order"] for it in alice.draft()["options"] if it["order"].endswith(" Centre"))
    alice.draft(text=f"{card}\norder all\n")
    (option,) = (it for it in alice.ask("options", piece="inf1")["options"] if it["kind"] == "attack")
    while not (found := alice.ask("chances", add=option["order"]))["done"]:
        pass
    return found


def test_memoir_two_dice_retreat_eleven_times_in_thirty_six(tmp_path):
    """A die has two infantry, a grenade and a flag. Infantry has two dice at range 2."""
    found = memoir(tmp_path, 'infantry = "G3"', 'infantry = "G5"')
    assert found["exact"]
    retreats, holds = found["outcomes"]
    assert (retreats["text"], retreats["chance"]) == ("The infantry on G5 retreats", [11, 36])
    assert shown(holds["parts"]) == {
        "loses 2 figures": Fraction(9, 36),
        "loses 1 figure": Fraction(12, 36),
        "no losses": Fraction(4, 36),
    }


def test_memoir_a_gun_is_destroyed_by_two_grenades_or_by_flags_that_it_cannot_obey(tmp_path):
    """Artillery has two figures. On its own baseline each flag costs it one, as each grenade does."""
    found = memoir(tmp_path, 'infantry = "f8"', 'artillery = "G9"')
    lost = [sum(face in (4, 6) for face in faces) for faces in product(range(1, 7), repeat=3)]
    assert shown(found["outcomes"])["The artillery on G9 is destroyed"] == Fraction(sum(it >= 2 for it in lost), 216)


def test_memoir_a_unit_that_dies_as_it_retreats_is_in_the_one_outcome_for_its_death(tmp_path):
    """One row from its baseline, it obeys one flag and loses a figure for each other. Two figures destroy a gun."""
    found = memoir(tmp_path, 'infantry = "G7"', 'artillery = "f8"')
    dead = [it for it in found["outcomes"] if "destroyed" in it["text"]]
    lost = [faces.count(4) + max(0, faces.count(6) - 1) for faces in product(range(1, 7), repeat=3)]
    assert [Fraction(*it["chance"]) for it in dead] == [Fraction(sum(it >= 2 for it in lost), 216)]


def test_guards_follows_its_combat_table_into_cover():
    table = tomllib.loads((SCENARIOS / "guards-armoured/campaign.toml").read_text(encoding="utf-8"))
    sketch, option = next(it for it in attacks("guards-armoured/campaign", "attack") if "+" in it[1]["detail"])
    headline = offers.preview(sketch, option["order"])["headline"]
    column = table["odds"].index(headline.partition(",")[0])
    rows = [row.split() for row in table["results"]]
    expected = tally(rows[min(len(rows) - 1, sum(dice) + modifier(headline) - 2)][column] for dice in TWO_DICE)
    found = counted(sketch, option["order"])
    assert modifier(headline) > 0 and found["exact"]
    assert shown(found["table"]["results"]) == expected
    assert {it["condition"]: Fraction(*it["chance"]) for it in found["outcomes"]} == {
        f"result is {'none' if result == '-' else result.lower()}": chance for result, chance in expected.items()
    }


def with_artillery():
    """Attacks that may be prepared by suppression, once a formation is active and has placed an objective."""
    for sketch in sketches("danger-forward/gela", "activate"):
        for activation in offers.options(sketch, None):
            sketch.set([activation["order"]], {})
            for objective in [it["order"] for it in offers.options(sketch, None) if it["order"].startswith("obj")]:
                sketch.set([activation["order"], objective], {})
                for option in attacks_in(sketch, "attack"):
                    if ["suppress", " suppress"] in map(list, option["extras"]):
                        yield sketch, option


def test_danger_forward_follows_its_combat_table_and_the_ticks():
    def result(total):
        bands = {4: "A2", 6: "A1", 8: "A1, Situational Retreat, Traffic", 10: "[A1], Situational Retreat, Traffic"}
        return next((it for most, it in {**bands, 12: "D1, Retreat"}.items() if total <= most), "D2, Retreat")

    sketch, option = next(with_artillery())
    plain = modifier(option["detail"])
    for order, net in ((option["order"], plain), (option["order"] + " suppress", plain + 2)):
        assert modifier(offers.preview(sketch, order)["headline"]) == net
        table = counted(sketch, order)["table"]
        assert table["exact"] and shown(table["results"]) == tally(result(sum(dice) + net) for dice in TWO_DICE)


def test_sicily_follows_its_combat_table_and_is_rough_only_until_the_chits_are_drawn():
    with (SCENARIOS / "sicily/practice/combat.csv").open(encoding="utf-8") as file:
        cells = {(odds, roll): result for odds, roll, result in csv.reader(it for it in file if it[0] != "#")}
    offered = attacks("sicily/historical", "attack")
    sketch, option = next(it for it in offered if len(it[1]["party"]) > 2 and it[1]["detail"].startswith("about"))
    assert not counted(sketch, option["order"])["exact"]
    sketch, option = next(it for it in offered if it[1]["detail"] in ("2-1", "3-1", "4-1"))
    columns = []
    for order in (option["order"], option["order"] + " unsupported"):
        columns.append(offers.preview(sketch, order)["headline"])
        table = counted(sketch, order)["table"]
        assert table["exact"]
        assert shown(table["results"]) == tally(cells[columns[-1], str(sum(dice))] for dice in TWO_DICE)
    assert columns[0] == option["detail"] != columns[1]


def test_beachhead_follows_its_fire_table_without_testing_the_line():
    """A squad of 6 FP at a stone building, +3. Doubles cower to the column of 4, as nobody directs the fire."""
    six = ["3KIA", "2KIA", "1KIA", "K/2", "2MC", "1MC", "1MC", "NMC", "PTC"]
    four = ["2KIA", "1KIA", "K/2", "2MC", "1MC", "1MC", "NMC", "PTC"]
    sketch = next(it for it in sketches("beachhead/the-far-hedge", "move") if not it.imagined)
    game = sketch.draft.game
    building = next(at for at, name in game.ground.names.items() if name == "stone building")
    game.put(game.units["Anton"], building)
    for unit in game.force("axis"):
        unit.marks.clear()
    game.put(game.units["Dog"], game.ground.grid.within(building, 3)[-1])

    def result(dice):
        column = four if dice[0] == dice[1] else six
        return column[sum(dice) + 3] if sum(dice) + 3 < len(column) else "No effect"

    outlook = sketch.guide.outlook("fire", sketch.runner.grammar.order(f"fire Dog at {building}").what)
    assert outlook.headline == "6 FP, 2d6+3"
    assert dict(outlook.results) == tally(map(result, TWO_DICE))
    assert counted(sketch, "fire MMG at J4")["outcomes"] == []


def test_the_open_table_follows_a_table_of_the_players_own(tmp_path):
    text = b'ruleset = "open"\ntitle = "T"\nseats = ["red", "blue"]\n[tables.Morale]\ndice = "2d6"\n'
    text += b'rows = { "2-5" = "rout", "6-9" = "stand", "10-12" = "charge" }\n'
    alice, _ = paired(tmp_path, files=[upload("t.toml", text)])
    while not (found := alice.ask("chances", add="roll on Morale"))["done"]:
        pass
    expected = {"rout": Fraction(10, 36), "stand": Fraction(20, 36), "charge": Fraction(6, 36)}
    assert shown(found["table"]["results"]) == expected


@pytest.mark.parametrize(("name", "verb"), [("memoir44/crossroads", "battle"), ("guards-armoured/campaign", "attack")])
def test_trials_that_share_their_dice_fare_as_they_would_alone(name, verb):
    sketch, option = next(attacks(name, verb))
    draft = sketch.draft
    for line in (*(it.text for it in sketch.statements if it.planned), option["order"]):
        draft.give(line)

    def told(fate):
        return fate.followed, fate.refused.keys(), [(halt.ask.prompt, halt.after) for halt in fate.halts]

    together = list(fates_of(draft, range(36), trial_dice, ()))
    alone = [next(fates_of(draft, [number], trial_dice, ())) for number in range(36)]
    assert list(map(told, together)) == list(map(told, alone))
    assert 1 < len(set(map(id, together))) < 36
