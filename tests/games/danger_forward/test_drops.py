"""Air drops and scatter."""

import pytest

from adjudicator.selfplay.bench import Bench
from tests.games.danger_forward.ground import at, field_rules, opening, rule_of

# The zone, the direction die, and the hex at each distance. Worked out from the booklet's example, apart from the code.
SCATTER = """
Q 1 27.25 27.26 27.27 off off off
Q 2 28.24 29.25 30.25 31.26 32.26 33.27
Q 3 28.23 29.23 30.22 31.22 32.21 33.21
Q 4 27.23 27.22 27.21 27.20 27.19 27.18
Q 5 26.23 25.23 24.22 23.22 22.21 21.21
Q 6 26.24 25.25 24.25 23.26 22.26 21.27
S 1 22.20 22.21 22.22 22.23 22.24 22.25
S 2 23.20 24.20 25.21 26.21 27.22 28.22
S 3 23.19 24.18 25.18 26.17 27.17 28.16
S 4 22.18 22.17 22.16 22.15 22.14 22.13
S 5 21.19 20.18 19.18 18.17 17.17 16.16
S 6 21.20 20.20 19.21 18.21 17.22 16.22
T 1 23.19 23.20 23.21 23.22 23.23 23.24
T 2 24.18 25.19 26.19 27.20 28.20 29.21
T 3 24.17 25.17 26.16 27.16 28.15 29.15
T 4 23.17 23.16 23.15 23.14 23.13 23.12
T 5 22.17 21.17 20.16 19.16 18.15 17.15
T 6 22.18 21.19 20.19 19.20 18.20 17.21
M1 1 36.11 36.12 36.13 36.14 36.15 36.16
M1 2 37.11 38.11 39.12 40.12 41.13 42.13
M1 3 37.10 38.09 39.09 40.08 41.08 42.07
M1 4 36.09 36.08 36.07 36.06 36.05 36.04
M1 5 35.10 34.09 33.09 32.08 31.08 30.07
M1 6 35.11 34.11 33.12 32.12 31.13 30.13
M2 1 33.06 33.07 33.08 33.09 33.10 33.11
M2 2 34.05 35.06 36.06 37.07 38.07 39.08
M2 3 34.04 35.04 36.03 37.03 38.02 39.02
M2 4 33.04 33.03 33.02 33.01 33.00 off
M2 5 32.04 31.04 30.03 29.03 28.02 27.02
M2 6 32.05 31.06 30.06 29.07 28.07 27.08
"""
ZONES = {"Q": "Q", "S": "S", "T": "T", "M1": "Misdrop #1", "M2": "Misdrop #2"}


@pytest.mark.rule("20", "22", "23")
@pytest.mark.parametrize("zone", ZONES)
def test_the_scatter_table(zone):
    script = {"setup": {"22.19": ["82 Abn HQ"]}, "arrivals": [], "drop_table": "scatter only"}
    rules = field_rules(script=script | {"drops": [{"zone": ZONES[zone], "pieces": ["G/505"]}]})
    rows = [line.split()[1:] for line in SCATTER.strip().splitlines() if line.split()[0] == zone]
    assert len(rows) == 6
    for direction, *hexes in rows:
        for distance, expected in enumerate(hexes, start=1):
            bench = Bench(rules)
            bench.dice(int(direction), distance)
            assert (at(bench, "G/505") or "off") == expected


@pytest.mark.rule("18", "19", "22", "24", "26", "63")
def test_the_booklets_own_example():
    bench = opening("gela", 3, 3, 3, 4, 3, 5, 1, 1, 3)
    assert at(bench, "G/505") == "28.15"
    assert bench.game.units["G/505"].moving
    assert at(bench, "H/505") == "Eliminated"
    assert at(bench, "82 Abn HQ") == "22.19"
    assert rule_of(bench, "flip G/505") == "26"


@pytest.mark.rule("21", "24")
def test_a_misdrop_scatters_from_the_misdrop_hex():
    bench = opening("gela", 1, 1, 4, 3, 2, 1, 1)
    assert [at(bench, f"{company}/504") for company in "GHI"] == ["Eliminated", "38.09", "36.11"]


@pytest.mark.rule("21", "68", "69")
def test_the_same_die_in_different_scenarios():
    assert at(opening("gela", 3, 2, 1, 1), "A/505") == "33.06"
    for name, die in (("dime-beach", 2), ("dime-beach", 1), ("gela", 3)):
        bench = opening(name, 3, die)
        assert at(bench, "A/505") is None
        assert bench.waiting.purpose.startswith("Air Drop of D/505")
    bench = opening("american-husky", *[4, 1] * 3, *[1, 1] * 3, *[1, 4] * 2, 6, 1)
    assert [at(bench, it) for it in ("G/504", "A/505", "G/505", "I/505")] == ["27.23", "22.20", "33.09", "22.18"]
    assert "D/505" not in bench.game.units


@pytest.mark.rule("24", "25")
def test_landing_beside_the_enemy_is_safe_and_on_it_is_not():
    bench = opening("gela", 3, 4, 2, 1, 3, 1)
    assert (at(bench, "A/505"), at(bench, "B/505")) == ("23.20", "Eliminated")
    in_the_zone_of_group_e = opening("gela", 4, 6, 1)
    assert at(in_the_zone_of_group_e, "G/504") == "26.24"


@pytest.mark.rule("24")
def test_landing_in_the_ocean_eliminates():
    rules = field_rules(ground={"27.20": "ocean"})
    bench = Bench(rules)
    bench.dice(4, 4, 4)
    assert at(bench, "G/504") == "Eliminated"


@pytest.mark.rule("67", "71")
def test_at_cent_the_airborne_hq_comes_only_with_a_company():
    bench = opening("cent-beach", 4, 1, 1, 1, 1, 1, 1, 3, 3, 3, 3, 1)
    assert at(bench, "G/504") is None  # It came down west of the rivers.
    bench.give("end")
    bench.give("arrive LW Pz KG at 35.27", "end")
    bench.dice(6, 6, 1, 1)
    assert rule_of(bench, "activate 82 Abn") == "71"

    bench = opening("cent-beach", 3, 3, 3, 3, 1, 1, 1, 1)
    assert rule_of(bench, "end") == "C1.2"
    assert rule_of(bench, "arrive 82 Abn at 22.19") == "67"
    bench.give("arrive 82 Abn at 33.05", "end")
    assert at(bench, "82 Abn HQ") == "33.05"


def test_without_a_map_the_allies_state_where_the_sea_is():
    bench = opening("gela", 3, 3, 3, 4, 4, 6, 4, 1, 3, pack="printed")
    bench.give("state 23.12 ocean", "end")
    assert (at(bench, "G/505"), at(bench, "H/505")) == ("Eliminated", "23.17")
    assert "24" in bench.declared
