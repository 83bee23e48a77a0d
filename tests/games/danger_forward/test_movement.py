"""Movement, zones of control, Screens and voluntary retreats."""

import pytest

from tests.games.danger_forward.ground import acting, at, rule_of, steps

# Each on its Move side.
MOVERS = {"Leg": ("TF Kool", "1/18"), "Tac": ("TF Kool", "I/67"), "Truck": ("LW Pz KG", "HG Pioneer")}


def cost(mode, **chart):
    formation, unit = MOVERS[mode]
    bench = acting(formation, {unit: "25.10"}, moving=[unit], **chart)
    bench.give(f"try move {unit} to 25.11")
    return bench.game.doings(unit).spent / 2 if at(bench, unit) == "25.11" else None


@pytest.mark.rule("50")
@pytest.mark.parametrize(
    ("chart", "costs"),
    [
        ({}, (1, 1, 1)),
        ({"ground": {"25.11": "beach"}}, (1, 2, 4)),
        ({"ground": {"25.11": "rough"}}, (2, 5, None)),
        ({"ground": {"25.11": "mountain"}}, (8, None, None)),
        ({"ground": {"25.11": "ocean"}}, (None, None, None)),
        ({"ground": {"25.11": "orchard"}, "streams": ["25.10/25.11"]}, (2, 3, 8)),
        ({"ground": {"25.11": "rough"}, "streams": ["25.10/25.11"], "roads": ["25.10 25.11"]}, (0.5, 0.5, 0.5)),
        ({"ground": {"25.11": "mountain"}, "tracks": ["25.10 25.11"]}, (0.5, 1, 1)),
        ({"ground": {"25.11": "rough"}, "routes": {"railroad": ["25.10 25.11"]}}, (1, 1, 1)),
        (
            {
                "sides": {
                    "barrier": ["25.09/26.09 25.10/25.11 24.10/25.11 26.10/25.11 24.11/25.11 26.11/25.11 25.12/25.11"]
                }
            },
            (None,) * 3,
        ),
    ],
)
def test_the_terrain_effects_chart(chart, costs):
    assert tuple(cost(mode, **chart) for mode in MOVERS) == costs


@pytest.mark.rule("C7.1", "C14.7")
def test_the_allowance_and_the_one_hex_minimum():
    bench = acting("1 Inf", {"1/16": "22.10", "2/16": "24.10"}, ground={"24.11": "mountain", "24.12": "mountain"})
    refusal = bench.refused("move 1/16 to 22.15")
    assert (refusal.rule, refusal.message) == ("C7.1", "the move costs 5 MP, and 1/16 has 4")
    assert rule_of(bench, "move 2/16 23.11 24.11") == "50"
    bench.give("move 2/16 to 24.11")
    slow = acting("TF Kool", {"I/67": "22.10"}, (1, 2), ground={"22.11": "rough"})
    slow.give("move I/67 to 22.11")
    assert rule_of(slow, "move I/67 to 22.12") == "C7.1"


@pytest.mark.rule("C7.1")
def test_a_truck_cannot_leave_the_road_where_it_could_not_come_back():
    chart = {"ground": {"30.12": "rough"}, "moving": ["HG Pioneer"]}
    bench = acting("LW Pz KG", {"HG Pioneer": "30.11"}, **chart)
    assert rule_of(bench, "move HG Pioneer 30.12 31.12") == "50"


@pytest.mark.rule("C7.3", "C5.2", "C14.4")
def test_zones_of_control():
    pieces = {"1/18": "23.10", "3/18": "24.09", "I/67": "23.11", "I/33": "25.10", "Dirillo": "22.07"}
    bench = acting("TF Kool", pieces, moving=["I/67"])
    assert rule_of(bench, "move 1/18 24.10 24.11") == "C7.3"
    assert rule_of(bench, "move 3/18 23.09 22.08 22.07") == "C7.1"
    assert rule_of(bench, "move 3/18 25.09 25.08") == "C7.3"
    bench.give("move I/67 24.10 25.11 25.12", "move 3/18 23.09 22.08 21.08")
    unprepared = acting("TF Kool", pieces, moving=["I/33"])
    unprepared.give("move 1/18 24.10 25.11 25.12")


@pytest.mark.rule("C7.4")
def test_entering_an_av_zone_forces_an_engagement():
    bench = acting("TF Kool", {"I/67": "22.10", "A/41": "22.09", "1/E": "25.10"}, moving=["A/41"])
    bench.give("move A/41 to 24.09")
    assert "finished" in bench.game.facts("A/41").states
    bench.give("move I/67 to 24.10")
    assert bench.waiting.purpose == "I/67 engages 1/E in 25.10"
    bench.dice(6, 6)
    bench.give("move I/67 to 24.11")  # The zone has gone with the retreat.


@pytest.mark.rule("C7.5")
def test_an_engagement_zone_stops_trucks_and_bars_hqs():
    pieces = {"HG Pioneer": "30.09", "I/67": "28.06"}
    bench = acting("LW Pz KG", pieces, moving=["HG Pioneer"])
    assert rule_of(bench, "move HG Pioneer 30.08 30.07 31.07") == "C7.5"
    assert rule_of(bench, "move Pz KG HQ to 30.07") == "C7.5"
    hidden = acting("LW Pz KG", pieces, moving=["HG Pioneer"], ground={"29.07": "orchard"})
    hidden.give("move HG Pioneer 30.08 30.07 31.07")


@pytest.mark.rule("C7.2")
def test_an_over_stacked_unit_cannot_attack():
    bench = acting("1 Inf", {"1/16": "24.10", "2/16": "24.10", "3/16": "23.10", "I/33": "25.10"}, obj="25.10")
    assert rule_of(bench, "move 3/16 to 24.10", "attack 1/16 at 25.10") == "C7.2"


@pytest.mark.rule("C7.6")
def test_traffic_stops_and_then_closes_a_hex():
    pieces = {"1/16": "24.10", "2/16": "24.09", "3/16": "23.10", "Dirillo": "25.10"}
    bench = acting("1 Inf", pieces, obj="25.10")
    bench.give("attack 1/16 at 25.10")
    bench.dice(3, 3)
    assert rule_of(bench, "move 2/16 25.10 26.10") == "C7.6"
    bench.give("move 2/16 to 25.10")
    assert rule_of(bench, "move 3/16 to 25.10") == "C7.6"


@pytest.mark.rule("C5.1")
def test_flipping():
    bench = acting("TF Kool", {"1/18": "22.10", "3/18": "22.11", "A/41": "25.12", "I/33": "25.13", "II/33": "25.11"})
    assert rule_of(bench, "flip 1/18", "flip 1/18") == "C5.1"
    assert rule_of(bench, "move 3/18 to 22.12", "flip 3/18") == "C5.1"
    assert "Safe Path" in bench.refused("flip A/41").message


@pytest.mark.rule("C5.3")
def test_units_act_one_at_a_time_with_two_fire_events():
    bench = acting("TF Kool", {"1/18": "22.10", "3/18": "22.11", "I/67": "24.10", "I/33": "25.10"}, obj="25.10")
    bench.give("move 1/18 to 22.09", "move 1/18 to 22.08", "move 3/18 to 22.12")
    assert rule_of(bench, "move 1/18 to 22.07") == "C5.3"
    bench.give("fire I/67 at 25.10", "fire I/67 at 25.10")
    bench.dice(1, 1)
    assert rule_of(bench, "fire I/67 at 25.10") == rule_of(bench, "move I/67 to 23.10") == "C5.3"


@pytest.mark.rule("C7.7")
def test_voluntary_retreats():
    bench = acting("1 Inf", {"1/16": "24.10", "I/33": "25.10"})
    assert rule_of(bench, "withdraw 1/16 to 22.10") == "C7.7"
    bench.give("withdraw 1/16 to 21.10", "withdraw 1 Inf HQ to 20.07")
    assert (at(bench, "1/16"), steps(bench, "1/16"), bench.game.units["1/16"].moving) == ("21.10", 5, True)
    assert (at(bench, "1 Inf HQ"), bench.game.formations["1 Inf"].fatigue) == ("20.07", 0)


@pytest.mark.rule("C7.8")
def test_a_screen_slows_the_enemy_until_it_is_pushed_back():
    pieces = {"HG Recon": "26.10", "1/18": "22.10", "3/18": "25.10", "I/67": "22.11"}
    bench = acting("LW Pz KG", pieces, moving=["1/18", "I/67"])
    bench.give("screen HG Recon", "end", "done")
    bench.give("activate TF Kool", "obj 26.10")
    bench.dice(6, 6)
    assert rule_of(bench, "move 1/18 to 23.10") == rule_of(bench, "attack 3/18 at 26.10") == "C7.8"
    bench.give("move I/67 23.11 24.11")
    assert bench.game.doings("I/67").spent == 8
    bench.give("push 3/18 at HG Recon")
    assert at(bench, "3/18") == "26.10"
    assert bench.game.grid.distance(at(bench, "HG Recon"), "26.10") == 3


@pytest.mark.rule("C13.3")
def test_static_units_never_move_and_die_if_they_must_retreat():
    assert rule_of(acting("Livorno", {"526 NAP": "29.10"}), "move 526 NAP to 29.11") == "C13.3"
    bench = acting("1 Inf", {"1/16": "24.10", "Ponte Olivo": "25.10"}, obj="25.10")
    bench.give("attack 1/16 at 25.10")
    bench.dice(4, 4)
    assert at(bench, "Ponte Olivo") == "Eliminated"


def test_toward_goes_as_far_as_it_can_and_takes_the_road():
    bench = acting("1 Inf", {"1/16": "21.10", "2/16": "23.10", "I/33": "25.10"})
    bench.give("move 1/16 toward 20.27", "move 2/16 toward I/33")
    assert at(bench, "1/16") == "20.16"  # One point to the road, and six hexes along it.
    assert bench.game.grid.adjacent(at(bench, "2/16"), "25.10")


@pytest.mark.rule("C6.1")
def test_a_unit_coming_on_stays_in_command():
    bench = acting("TF Kool", {"C/82": "Entry F"}, areas={"F": "20.08"})
    assert rule_of(bench, "move C/82 to 20.19") == "C6.1"
    bench.give("move C/82 toward 20.27")
    assert at(bench, "C/82") == "20.18"
