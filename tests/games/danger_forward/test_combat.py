"""Attacks, Engagements, barrages, naval gunfire and retreats."""

import pytest

from adjudicator.games.danger_forward.terrain import grid_of, write_layer
from tests.games.danger_forward.ground import acting, at, field, modifiers, pass_turn, rule_of, rules, steps

# 1/179 and I/33 both have an Action Rating of 3, so that the dice are the total.
EVEN = {"1/179": "24.10", "I/33": "25.10"}


def attack(pieces=None, order="attack 1/179 at 25.10", formation="45 Inf", obj="25.10", **options):
    bench = acting(formation, EVEN if pieces is None else pieces, obj=obj, **options)
    bench.give(order)
    return bench


def prepared(name):
    return lambda game: setattr(game.formations[name], "prepared", True)


@pytest.mark.rule("C8.1")
@pytest.mark.parametrize(
    ("dice", "left", "advances", "traffic"),
    [
        ((2, 2), (4, 6), False, False),
        ((2, 3), (5, 6), False, False),
        ((3, 3), (5, 6), False, False),
        ((3, 4), (5, 6), True, True),
        ((4, 4), (5, 6), True, True),
        ((4, 5), (6, 6), True, True),
        ((5, 5), (6, 6), True, True),
        ((5, 6), (6, 5), True, False),
        ((6, 6), (6, 5), True, False),
    ],
)
def test_the_combat_table(dice, left, advances, traffic):
    bench = attack()
    bench.dice(*dice)
    assert steps(bench, "1/179", "I/33") == left
    assert (at(bench, "1/179") == "25.10", bool(bench.game.act.traffic)) == (advances, traffic)


@pytest.mark.rule("C8.1")
def test_the_defender_names_who_leads_and_who_takes_the_second_loss():
    bench = field(EVEN | {"II/33": "25.10", "2/179": "24.09"})
    bench.give("standing lead: weakest", "standing loss: ask", "standing lead: units II/33", seat="axis")
    bench.give("activate 45 Inf", "obj 25.10, 25.10", "attack 1/179 at 25.10 assist any")
    bench.dice(6, 6)
    assert modifiers(bench)["AR of II/33"] == -2
    bench.dice(6, 5)
    bench.give("lose I/33")
    assert steps(bench, "I/33", "II/33") == (5, 5)


@pytest.mark.rule("C8.2", "52")
def test_the_modifiers_of_a_regular_attack():
    pieces = EVEN | {"2/179": "24.09", "753": "Support", "II/33": "25.10"}
    order = "attack 1/179 at 25.10 assist 2/179 suppress"
    chart = {"ground": {"25.10": "orchard"}, "arrange": prepared("Livorno")}
    assert modifiers(attack(pieces, order, obj="25.10, 25.10", streams=["24.10/25.10"], **chart)) == {
        "AR of 1/179": 3,
        "Red Support": 1,
        "Double OBJ": 1,
        "Suppression": 2,
        "Assist": 1,
        "AR of I/33": -3,
        "Prepared Defense": -1,
        "two defenders": -1,
        "stream": -1,
        "terrain": -1,
    }
    found = modifiers(attack(pieces | {"I/34": "25.10"}, order, streams=["24.09/25.10"], cities="25.10"))
    assert "stream" not in found
    assert (found["city"], found["over-stacked defenders"]) == (-2, 2)


@pytest.mark.rule("51")
def test_hard_red_av_defends_best_in_the_open():
    pieces = {"1/179": "24.10", "I/HG": "25.10"}
    assert modifiers(attack(pieces))["Hard Red AV in the open"] == -2
    assert modifiers(attack(pieces, ground={"25.10": "orchard"})) == {"AR of 1/179": 3, "AR of I/HG": -4}


@pytest.mark.rule("C8.3", "C5.2")
def test_who_may_attack_and_assist():
    pieces = EVEN | {"2/179": "26.10", "3/179": "24.09", "1/180": "23.10"}
    bench = acting("45 Inf", pieces, obj="25.10", moving=["3/179"])
    assert rule_of(bench, "attack 1/180 at 25.10") == rule_of(bench, "attack 1/179 at 25.10 assist 2/179") == "C8.3"
    assert rule_of(bench, "attack 3/179 at 25.10") == rule_of(bench, "attack 1/179 at 25.10 assist 3/179") == "C5.2"
    bench.give("attack 1/179 at 26.09 else I/33")
    bench.dice(1, 1)
    assert rule_of(bench, "attack 2/179 at 25.10") == "C8.3"


@pytest.mark.rule("C8.1")
def test_an_assist_follows_and_a_dead_attacker_wins_no_retreat():
    bench = attack(EVEN | {"2/179": "24.10"}, "attack 1/179 at 25.10 assist 2/179 follow")
    bench.dice(6, 6)
    assert at(bench, "1/179") == at(bench, "2/179") == "25.10"
    bench = attack({"G/504": "24.10", "I/33": "25.10"}, "attack G/504 at 25.10", "82 Abn")
    bench.dice(3, 3)
    assert (at(bench, "G/504"), at(bench, "I/33")) == ("Eliminated", "25.10")


@pytest.mark.rule("C1.2", "C8.2")
def test_an_occupied_entry_hex_is_attacked_from_off_the_map():
    bench = attack({"2/157": "Entry F", "I/33": "25.10"}, "attack 2/157 at 25.10", areas={"F": "25.10"})
    assert modifiers(bench)["from off the map"] == 2
    bench.dice(6, 6)
    assert at(bench, "2/157") == "25.10"


@pytest.mark.rule("C8.4", "C10.3")
def test_a_shock_attack_after_an_attack_by_fire():
    pieces = {"I/67": "24.10", "1/18": "24.09", "I/33": "25.10", "1/E": "23.11", "II/33": "25.11"}
    bench = acting("TF Kool", pieces, obj="25.10", ground={"25.11": "rough"})
    for line in ("shock 1/18 at 25.10", "shock I/67 at 23.11", "shock I/67 at 25.11"):
        assert rule_of(bench, line) == "C8.4"
    assert rule_of(bench, "fire I/67 at 23.11") == rule_of(bench, "fire 1/18 at 25.10") == "C10.3"
    bench.give("fire I/67 at 25.10", "shock I/67 at 25.10")
    bench.dice(4)
    assert steps(bench, "I/33") == 5
    assert modifiers(bench) == {"AR of I/67": 4, "after its Attack by Fire": 1, "Hard Red AV": 1, "AR of I/33": -3}
    tiger = attack({"2/504 Tiger": "26.10", "1/179": "25.10"}, "shock Tiger at 25.10 suppress", "LW PG KG")
    assert modifiers(tiger) == {"AR of 2/504 Tiger": 4, "Suppression": 1, "Breakthrough": 2, "AR of 1/179": -3}


@pytest.mark.rule("C9")
@pytest.mark.parametrize(
    ("dice", "left", "retreats"),
    [((2, 3), (1, 4), False), ((3, 3), (1, 3), False), ((4, 4), (1, 3), False), ((4, 5), (2, 3), True)],
)
def test_the_engagement_table(dice, left, retreats):
    bench = attack(
        {"I/67": "23.10", "I/HG": "25.10"}, "engage I/67 at 25.10", "TF Kool", obj=None, streams=["24.10/25.10"]
    )
    assert sum(modifiers(bench).values()) == 0
    bench.dice(*dice)
    assert (steps(bench, "I/67", "I/HG"), at(bench, "I/HG") != "25.10") == (left, retreats)
    assert bench.game.act.traffic == ["23.10"] * (sum(dice) <= 5)


@pytest.mark.rule("C9", "50")
def test_range_and_sight():
    pieces = {"I/67": "25.08", "HG Recon": "25.10"}
    for chart in ({"ground": {"25.09": "orchard"}}, {"forts": "25.10"}, {"cities": "25.09"}):
        assert rule_of(acting("TF Kool", pieces, **chart), "engage I/67 at 25.10") == "C9"
    assert rule_of(acting("TF Kool", pieces, moving=["I/67"]), "engage I/67 at 25.10") == "C9"
    bench = attack(pieces, "engage I/67 at 25.10", "TF Kool", forts="25.09")
    bench.dice(1, 1)
    assert steps(bench, "I/67") == 2  # It was beyond the target's range.
    along = {"I/67": "23.10", "I/HG": "25.10"}
    attack(along, "engage I/67 at 25.10", "TF Kool", ground={"24.10": "rough"})
    both = acting("TF Kool", along, ground={"24.10": "rough", "24.09": "rough"})
    assert rule_of(both, "engage I/67 at 25.10") == "C9"


@pytest.mark.rule("C5.4", "C9")
@pytest.mark.parametrize(
    ("dice", "left", "dropped"),
    [
        ((1, 1), (3, 6), False),
        ((2, 2), (4, 6), False),
        ((2, 3), (4, 6), True),
        ((4, 5), (4, 6), True),
        ((5, 5), (4, 5), True),
    ],
)
def test_support_shields_its_hosts_until_it_is_dropped(dice, left, dropped):
    bench = acting("LW Pz KG", {"I/HG": "26.10", "1/179": "25.10", "753": "Support"}, obj="25.10")
    assert rule_of(bench, "fire I/HG at 25.10") == rule_of(bench, "shock I/HG at 25.10") == "C5.4"
    bench.give("engage I/HG at 25.10")
    assert sum(modifiers(bench).values()) == 1
    bench.dice(*dice)
    assert steps(bench, "I/HG", "753") == left
    bench.give("try fire I/HG at 25.10")
    assert (bench.waiting is not None) == dropped


@pytest.mark.rule("C10.1")
@pytest.mark.parametrize(
    ("unit", "chart", "needed"),
    [
        ("I/33", {}, 3),
        ("I/33", {"forts": "25.10"}, 4),
        ("I/33", {"arrange": prepared("Livorno")}, 4),
        ("I/33", {"cities": "25.10"}, 5),
        ("I/HG", {}, 6),
    ],
)
def test_the_barrage_table(unit, chart, needed):
    bench = attack({"1/179": "24.10", unit: "25.10"}, "attack 1/179 at 25.10 destroy 3", **chart)
    before = steps(bench, unit)
    bench.dice(needed - 1, needed, 6)
    assert steps(bench, unit) == before - 2


@pytest.mark.rule("12", "C10.1")
def test_the_limits_on_a_barrage():
    pieces = EVEN | {"II/33": "25.11", "Dirillo": "24.09"}
    bench = acting("45 Inf", pieces, obj="25.10")
    assert rule_of(bench, "barrage 25.10 2 arty") == "C10.1"
    bench.give("barrage 25.10")
    bench.dice(1)
    assert (
        rule_of(bench, "attack 1/179 at 25.10 suppress") == rule_of(bench, "attack 1/179 at 25.11 destroy 3") == "C10.1"
    )
    bench.give("attack 1/179 at 24.09 destroy 2")
    bench.dice(6, 6)
    assert at(bench, "1/179") == "24.09"  # The barrage emptied the hex, so there was no roll.
    assert "0 Arty Points left" in bench.refused("barrage 25.11").message  # No Air Points stand in for them.


@pytest.mark.rule("3", "C10.2")
def test_spotting():
    pieces = {"1/179": "25.05", "2/179": "25.14", "I/33": "25.10"}
    assert rule_of(acting("45 Inf", pieces, obj="25.10", ground={"25.12": "orchard"}), "barrage 25.10") == "C10.2"
    bench = acting("45 Inf", pieces, obj="25.10")
    assert rule_of(bench, "barrage 25.10 by 1/179") == "3"
    bench.give("barrage 25.10")
    bench.dice(1)
    assert rule_of(bench, "move 2/179 to 25.15") == "C5.3"


def naval(formation, unit, sector="Dime", within="25.10"):
    limit = write_layer(dict.fromkeys(grid_of(49), "n") | {within: "y"}, 49)
    pieces = {unit: "24.10", "I/33": "25.10", "II/33": "25.11"}
    return acting(formation, pieces, obj="25.10", naval=limit, areas={sector: "20.00"})


@pytest.mark.rule("31", "37", "39", "40", "41", "C14.2")
def test_who_may_call_on_a_ship():
    assert rule_of(naval("82 Abn", "G/504"), "barrage 25.10 with Boise") == "40"
    assert rule_of(naval("45 Inf", "1/179", "Cent"), "barrage 25.10 with Boise") == "39"
    bench = naval("1 Inf", "1/16")
    bench.give("barrage 25.10 with USS Boise")
    assert bench.waiting.count == 2
    bench.dice(3, 3)
    assert steps(bench, "I/33") == 4
    assert rule_of(bench, "barrage 25.11 with Boise") == "41"
    bench.give("end", "done")
    bench.dice(6)
    pass_turn(bench)
    assert (bench.game.turn, bench.game.fired) == (2, [])


@pytest.mark.rule("35", "36")
def test_only_abercrombie_fires_beyond_the_limit():
    bench = naval("45 Inf", "1/179", "Cent")
    assert rule_of(bench, "barrage 25.11 with Philadelphia") == "35"
    assert rule_of(bench, "barrage 25.11 with Abercrombie by 45 Inf Trains") == "3"
    bench.give("barrage 25.11 with Abercrombie")


@pytest.mark.rule("38")
def test_naval_points_are_capped_only_in_an_attack():
    bench = naval("1 Inf", "1/16")
    assert rule_of(bench, "attack 1/16 at 25.10 destroy with Boise, Savannah") == "38"
    bench.give("barrage 25.10 arty with Boise, Savannah, DesRon 17")
    assert bench.waiting.count == 6
    assert rule_of(naval("TF Kool", "I/67"), "shock I/67 at 25.10 destroy with Boise") == "38"


@pytest.mark.rule("16")
def test_on_the_beach_a_retreat_costs_each_unit_a_step():
    pieces = {"1/26": "13.17", "3/26": "13.17", "I/33": "13.18", "Livorno HQ": "14.21", "Livorno Trains": "19.27"}
    bench = attack(pieces, "attack I/33 at 13.17 suppress", "Livorno", "13.17", on=rules())
    bench.dice(6, 6)
    assert at(bench, "1/26") == at(bench, "3/26") == "13.17"
    assert sorted(steps(bench, "1/26", "3/26")) == [4, 5]


@pytest.mark.rule("16")
def test_a_retreat_from_an_unknown_hex_declares_that_it_is_no_beach():
    bench = field({"I/67": "17.15", "I/HG": "17.16"}, "axis", on=rules("gela", "printed"))
    bench.give("standing retreat: hexes 20.15", seat="allies")
    bench.give("state Pz KG radius 20 arty 2 second 6", "state snafu 0", "state Pz KG supply complete")
    bench.give("activate Pz KG", "engage I/HG at 17.15")
    bench.dice(6, 6, 6, 6)
    assert at(bench, "I/67") == "20.15"
    assert "16" in bench.declared


@pytest.mark.rule("C5.4")
def test_dropping_the_enemys_support_does_not_drop_ones_own():
    pieces = {"I/HG": "26.10", "II/HG": "Support", "HG Pioneer": "26.09", "753": "Support"}
    bench = acting("LW Pz KG", pieces | {"1/179": "25.10", "2/179": "24.10"}, obj="25.10", arrange=worn_down)
    bench.give("engage I/HG at 25.10", "fire I/HG at 25.10", "move HG Pioneer to 25.10", "attack HG Pioneer at 24.10")
    bench.dice(3, 3, 6)
    assert modifiers(bench)["Red Support"] == 1


def worn_down(game):
    game.units["1/179"].steps = 1


@pytest.mark.rule("C11", "C14.5")
def test_where_retreats_go():
    situational, full = attack(), attack()
    situational.dice(4, 5)
    full.dice(6, 6)
    assert situational.game.grid.distance(at(situational, "I/33"), "25.10") == 3
    assert situational.game.units["I/33"].moving
    assert at(full, "I/33") == "30.10"
    near = attack(EVEN | {"Livorno HQ": "26.10"})
    near.dice(6, 6)
    assert (at(near, "I/33"), near.game.units["I/33"].due) == ("Waiting", 2)


@pytest.mark.rule("C11")
def test_units_that_stay_pay_a_step():
    for chart, dice in (({"forts": "25.10"}, (5, 5)), ({"arrange": prepared("Livorno")}, (5, 5))):
        bench = attack(**chart)
        bench.dice(*dice)
        assert (at(bench, "I/33"), steps(bench, "I/33")) == ("25.10", 5)
    cut_off = attack(EVEN | {"2/179": "26.09"})
    cut_off.dice(6, 6)
    assert (at(cut_off, "I/33"), steps(cut_off, "I/33")) == ("25.10", 4)


@pytest.mark.rule("C11")
@pytest.mark.parametrize(
    ("policy", "end", "left"),
    [
        ("hexes 22.10, 25.13", "22.10", 6),
        ("toward 25.27", "25.13", 6),
        ("cover", "25.07", 6),
        ("hexes 28.10", "28.10", 5),
    ],
)
def test_standing_orders_choose_the_retreat(policy, end, left):
    bench = field(EVEN | {"2/179": "28.11"}, ground={"25.07": "rough"})
    bench.give(f"standing retreat for I/33: {policy}", seat="axis")
    bench.give("activate 45 Inf", "obj 25.10", "attack 1/179 at 25.10")
    bench.dice(6, 6, 4, 5)
    assert (at(bench, "I/33"), steps(bench, "I/33")) == (end, left)
