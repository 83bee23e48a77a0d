"""Set-ups, arrivals, assignment, replacements and victory."""

import pytest

from tests.games.danger_forward.ground import (
    acting,
    at,
    field,
    morning,
    opening,
    pass_turn,
    rule_of,
    rules,
    steps,
)

SET_UP = {
    "53": "San Pietro 35.23; 1/389 30.00; 2/389 30.03; 3/389 25.10; 4/389 27.07; 457 NAP 36.14; 458 NAP 40.06; "
    "459 NAP 47.06",
    "54": "Dirillo 27.15; Ponte Olivo 18.25; 1/429 12.18; 2/429 11.19; 3/429 16.16; 4/429 23.19; 616 MG 10.19; "
    "455 NAP 24.20; 456 NAP 25.27",
    "55": "Livorno HQ 16.24; 526 NAP 16.24; III/33 10.25; 1/E 25.25; 2/E 26.25; Livorno Trains 19.27",
    "60": "Force X HQ 11.18; 4 Rgr 11.18; 1/39 Eng 11.18; Force X Trains 11.18; 1 Rgr 10.18",
    "61": "1 Inf HQ 15.16; 2/16 15.16; 3/16 15.16; 1 Inf Trains 15.16; 1/16 16.15; 1/26 13.17; 3/26 13.17; 2/26 14.16",
    "62": "45 Inf HQ 26.05; 1/179 26.05; 45 Inf Trains 26.05; 2/179 24.07; 3/179 26.06; 1/180 21.11; 2/180 22.09; "
    "3/180 22.10",
    "65": "DesRon 17 Dime; Boise Dime; Savannah Dime; Abercrombie Cent; Philadelphia Cent",
    "70": "G/504 31.22; H/504 29.23; I/504 26.24; A/505 23.20; G/505 33.09; H/505 35.04; I/505 22.18; 82 Abn HQ 22.19",
}
KOOL = ("arrive TF Kool at 15.16", *(f"arrive {it} at Dime join 1 Inf" for it in ("3/67", "2/18", "1/41")))


def hexes_of(*items):
    return dict(entry.rsplit(" ", 1) for item in items for entry in SET_UP[item].split("; "))


@pytest.mark.rule("14", "53", "54", "55", "60", "61", "62", "65", "70")
@pytest.mark.parametrize(
    ("name", "items"),
    [
        ("gela", "53 54 55 60 61 62 65"),
        ("american-husky", "53 54 55 60 61 62 65"),
        ("bitter-victory", "53 54 55 60 61 62 65 70"),
        ("cent-beach", "53 62"),
        ("dime-beach", "54 55 60 61"),
    ],
)
def test_set_up(name, items):
    bench, expected = opening(name), hexes_of(*items.split())
    bench.give("end")
    found = {piece["id"]: piece["at"] for piece in bench.game.position()["pieces"]}
    assert {piece: found[piece] for piece in expected} == expected
    assert not (set(hexes_of("53", "54", "55", "60", "61", "62")) - set(expected)) & set(found)


@pytest.mark.rule("C12")
def test_the_counters_agree_with_what_the_booklet_says_of_them():
    bench = opening()
    bench.give("flip 1/16")
    units = bench.game.units
    assert len(units) == 76
    assert [units[it].counter.deployed.av for it in ("3/67", "I/67", "I/HG", "Fargo", "C/82")] == [3, 3, 3, 2, 1]
    assert {unit.steps for unit in units.values() if unit.formation == "82 Abn"} == {1}
    assert [units[it].counter.move.mode for it in ("I/33", "I/34", "1/41", "A/41")] == ["Leg", "Leg", "Leg", "Tac"]
    assert str(units["1/16"].ratings) == "AR3 Leg 8"


@pytest.mark.rule("57", "58", "66", "C1.2")
def test_the_german_groups_take_one_entry_each():
    bench = opening()
    bench.give("end")
    assert rule_of(bench, "end") == "C1.2"
    bench.give("arrive Pz KG at 39.27")
    assert rule_of(bench, "arrive PG KG at 35.27") == "66"
    bench.give("arrive PG KG at C", "end")
    assert [at(bench, f"LW {it}") for it in ("Pz KG HQ", "Pz KG Trains", "PG KG HQ")] == ["39.27", "39.27", "26.27"]
    assert {at(bench, it) for it in ("HG Recon", "I/HG", "II/HG", "HG Pioneer")} == {"Entry D"}
    assert {at(bench, it) for it in ("2/504 Tiger", "I/HG 1", "II/HG 2")} == {"Entry C"}
    bench.dice(1, 1, 6, 6)
    bench.give("activate Pz KG", "move I/HG to 35.26")
    bench.dice(6, 6)
    assert at(bench, "I/HG") == "35.26"


@pytest.mark.rule("2", "C1.1")
def test_the_higher_roll_goes_first_and_the_sides_alternate():
    bench = opening("bitter-victory")
    bench.give("end")
    bench.give("arrive PG KG at 35.27", "end")
    bench.dice(3, 4, 5, 2, 1, 2, 2, 2)  # A tie, and then the Axis.
    assert {event["purpose"].split(",")[0] for event in bench.events if event["type"] == "roll"} == {"First player"}
    order = []
    for name in ("Livorno", "1 Inf", "LW Pz KG", "45 Inf", "LW PG KG", "Force X"):
        order.append(bench.ask.seat)
        if name == "LW Pz KG":
            assert rule_of(bench, "activate Livorno") == "C1.1"
            assert rule_of(bench, "end") == "C1.1"
        bench.give(f"recover {name}")
    assert order == ["axis", "allies"] * 3
    assert bench.ask.prompt.endswith(": 82 Abn")


@pytest.mark.rule("1")
def test_each_side_orders_only_its_own():
    bench = opening()
    assert rule_of(bench, "flip III/33") == "1"
    bench.give("end")
    assert rule_of(bench, "ship Boise to Cent") == "1"


@pytest.mark.rule("67", "68")
@pytest.mark.parametrize(
    ("name", "die", "comes", "where"),
    [
        ("cent-beach", 2, "I/HG", "D"),
        ("cent-beach", 3, "I/HG 1", "D"),
        ("dime-beach", 4, "I/HG", "C"),
        ("dime-beach", 5, "I/HG 1", "C"),
    ],
)
def test_a_die_picks_the_german_group(name, die, comes, where):
    bench = opening(name, 3, 3, 3, 3, 3, die)
    bench.give("end")
    bench.give("try arrive Pz KG at 35.27", "try arrive PG KG at 35.27", "end")
    assert {it: at(bench, it) for it in ("I/HG", "I/HG 1") if at(bench, it)} == {comes: f"Entry {where}"}


@pytest.mark.rule("64", "67", "68")
def test_the_same_arrival_dice_in_different_scenarios():
    cent = morning("cent-beach", 1, 1, 3, 1, 3)  # H Mech, Comiso, TF Kool
    assert cent.game.pending == ["H Mech"]
    assert rule_of(cent, "arrive TF Kool at 26.05") == "C1.2"
    dime = morning("dime-beach", 1, 1, 3, 3)  # H Mech, TF Kool
    assert dime.game.pending == ["TF Kool HQ", "3/67", "2/18", "1/41"]
    dime.give(*KOOL)
    assert {at(dime, it) for it in ("C/82", "I/67", "A/41", "1/18", "3/18")} == {"Dime"}


@pytest.mark.rule("59", "66")
def test_comiso_comes_a_day_late_on_a_two():
    assert at(morning("gela", 1, 1, 3), "Comiso HQ") == "49.06"
    bench = morning("gela", 1, 1, 2)
    assert at(bench, "Comiso HQ") is None
    bench.give(*KOOL, "end")
    bench.give("arrive H Mech at Livorno", "end")
    bench.dice(6, 6, 1, 1)
    pass_turn(bench)
    bench.dice(1, 1)
    assert (bench.game.turn, at(bench, "Comiso HQ"), at(bench, "Com-Isp")) == (3, "49.06", "Entry E")
    assert bench.game.formations["Comiso"].fatigue == 0


@pytest.mark.rule("10", "13", "15", "64", "66")
def test_tf_kool_picks_a_sector_and_its_units_join_a_formation_there():
    bench = morning("gela", 1, 1, 1)
    assert rule_of(bench, "arrive TF Kool at Cent 30.06") == "15"
    assert rule_of(bench, "arrive TF Kool at 21.11") == "10"
    bench.give("arrive TF Kool at 26.05")
    assert at(bench, "TF Kool Trains") == "26.05"
    for line in ("arrive 3/67 at 24.07 join 1 Inf", "arrive 3/67 at 24.07 join 82 Abn", "arrive 3/67 at 14.16"):
        assert rule_of(bench, line) == "66"
    bench.give("arrive 3/67 at 24.07 join 45 Inf", "arrive 2/18 at Cent join TF Kool", "arrive 1/18 at 22.09")
    assert [(at(bench, it), bench.game.units[it].formation) for it in ("3/67", "2/18", "1/18")] == [
        ("24.07", "45 Inf"),
        ("Cent", "TF Kool"),
        ("22.09", "TF Kool"),
    ]


@pytest.mark.rule("56")
def test_an_entry_hex_takes_two_of_livorno_counting_h_mech():
    bench = morning("gela", 1, 1, 1)
    bench.give(*KOOL, "end")
    bench.give("arrive I/33 at 9.27", "arrive H Mech at 9.27")
    assert bench.game.units["H Mech"].formation == "Livorno"
    assert rule_of(bench, "arrive II/33 at 9.27") == "56"
    bench.give("arrive II/33 at 10.27", "end")
    bench.dice(1, 1, 6, 6)
    bench.give("activate Livorno")
    bench.dice(6, 6)
    assert rule_of(bench, "move I/34 9.27 9.26") == "56"
    bench.give("move I/34 10.27 11.27")


@pytest.mark.rule("56")
def test_an_advance_from_off_the_map_counts_against_the_entry_hex():
    pieces = dict.fromkeys(("I/33", "II/33", "I/34"), "Entry B") | {"G/504": "28.10"}
    options = {"obj": "28.10", "turn": 2, "areas": {"B": "28.10"}}
    order = "attack I/33 at 28.10 assist II/33 follow"
    bench = acting("Livorno", pieces, **options)
    bench.give(order)
    bench.dice(6, 6)
    assert at(bench, "I/33") == at(bench, "II/33") == "28.10"
    assert rule_of(bench, "move I/34 28.10 29.10") == "56"
    bench = acting("Livorno", pieces, arrange=lambda game: game.entered.update({"28.10": 1}), **options)
    assert rule_of(bench, order) == "56"
    bench.give("attack I/33 at 28.10 assist II/33")


@pytest.mark.rule("49", "56")
def test_without_a_map_sudden_death_and_the_cap_on_an_entry_hex_are_declared():
    bench = field({"I/33": "Entry B", "Livorno HQ": "16.24"}, "axis", turn=2, on=rules("gela", "printed"))
    bench.give("state Livorno radius 10 arty 2 second 6", "state snafu 0", "state Livorno supply complete")
    bench.give("activate Livorno")
    bench.dice(6, 6)
    assert "49" in bench.declared
    assert "56" not in bench.declared
    bench.give("move I/33 to 10.26")
    assert "56" in bench.declared


@pytest.mark.rule("55", "57", "58", "59", "60", "61", "62", "63", "64", "70")
def test_how_the_hqs_and_the_historical_paratroops_begin():
    bench = opening("bitter-victory")
    bench.give("end")
    pieces = bench.game.position()["pieces"]
    tired = {it["id"]: (it["fatigue"], it["used"]) for it in pieces if it.get("fatigue", -1) != -1 or it.get("used")}
    assert tired == {"82 Abn HQ": (0, True), "Comiso HQ": (0, False)}
    companies = {it["id"]: it.get("mode") for it in pieces if it.get("formation") == "82 Abn"}
    assert companies == dict.fromkeys(("G/504", "H/504", "I/504", "A/505", "G/505", "H/505", "I/505"), "move")


@pytest.mark.rule("42", "60", "62", "69")
def test_the_historical_entries():
    bench = morning("american-husky", 1, 1, arrange=lambda game: game.set_up("LW PG KG HQ", "35.27"))
    bench.give("arrive TF Kool at 11.18", "end")
    units = bench.game.units
    assert [units[it].formation for it in ("3/67", "2/18", "1/41", "H Mech")] == [
        "1 Inf",
        "1 Inf",
        "Force X",
        "LW PG KG",
    ]
    assert [at(bench, it) for it in ("Fargo", "753", "2/157", "3/157")] == ["Entry A", "Support", "Entry F", "Entry F"]
    assert at(bench, "H Mech") == "Waiting"  # Its HQ has no trains here, and so no MSR.
    assert at(bench, "Comiso HQ") is None


@pytest.mark.rule("32", "33", "34")
def test_ships_change_sector():
    assert rule_of(opening(), "ship Philadelphia to Dime") == "32"
    bench = morning("gela", 1, 1, 1)
    bench.give("ship Philadelphia to Dime")
    assert at(bench, "Philadelphia") == "Dime"
    assert rule_of(bench, "ship HMS Abercrombie to Dime") == "33"
    bench = acting("1 Inf", {"1/16": "22.10"}, turn=2)
    assert "cannot be ordered now" in bench.refused("ship Boise to Cent").message


def weakened(*names):
    def arrange(game):
        for name in names:
            game.units[name].steps = 1

    return arrange


@pytest.mark.rule("4", "C1.3", "C14.3")
def test_replacements_come_from_each_sides_own_table():
    bench = morning("gela", 2, 2, 1, arrange=weakened("1/16", "2/16", "3/16", "III/33", "1/E"))
    bench.give("replace 1/16")
    assert rule_of(bench, "replace 1/16") == "C1.3"
    bench.give("replace 2/16")
    assert rule_of(bench, "replace 3/16") == "4"
    bench.give(*KOOL, "end")
    assert rule_of(bench, "replace 1/E") == "4"
    bench.give("replace III/33")
    assert steps(bench, "1/16", "2/16", "3/16", "III/33") == (2, 2, 1, 2)


@pytest.mark.rule("67", "68")
@pytest.mark.parametrize(
    ("name", "arrivals", "units"), [("cent-beach", 3, ("1/179", "2/179")), ("dime-beach", 2, ("1/16", "2/16"))]
)
def test_a_result_of_three_is_halved_to_one(name, arrivals, units):
    bench = morning(name, 5, 1, *[1] * arrivals, arrange=weakened(*units))
    bench.give(f"replace {units[0]}")
    assert rule_of(bench, f"replace {units[1]}") == "4"


@pytest.mark.rule("C1.3")
def test_a_dead_unit_returns_by_its_hq_but_the_tigers_never():
    def arrange(game):
        game.hurt(game.units["1/16"], 6, "earlier")
        game.hurt(game.units["2/504 Tiger"], 2, "earlier")

    bench = morning("bitter-victory", 6, 6, turn=3, arrange=lambda it: (it.set_up("LW PG KG HQ", "35.27"), arrange(it)))
    assert rule_of(bench, "replace 1/16 at 18.18") == "C1.3"
    bench.give("replace 1/16 at 15.17", "end")
    assert (at(bench, "1/16"), steps(bench, "1/16")) == ("15.17", 1)
    assert "yellow dot" in bench.refused("replace Tiger").message


@pytest.mark.rule("C1.4")
def test_assignment_takes_a_turn_between_formations():
    assert rule_of(opening(), "unassign 1 arty from 1 Inf") == "C1.4"
    bench = morning("bitter-victory", 1, 1)
    bench.give("unassign 2 arty from 1 Inf")
    assert rule_of(bench, "assign 1 arty to Force X") == "C1.4"
    bench.give("arrive TF Kool at 11.18", "end")
    bench.give("unassign 526 NAP", "assign Dirillo to Livorno")
    assert rule_of(bench, "assign 526 NAP to Livorno") == "C1.4"
    assert rule_of(bench, "unassign III/33") == "C1.4"
    bench.give("end")
    bench.dice(6, 6, 1, 1)
    pass_turn(bench)
    bench.dice(1, 1)
    bench.give("assign 2 arty to Force X")
    assert [bench.game.arty(bench.game.formations[it]) for it in ("1 Inf", "Force X")] == [1, 3]


@pytest.mark.rule("8")
def test_german_av_enters_support_and_italian_does_not():
    bench = field({"I/HG": "29.10", "II/HG": "Support", "IV AT": "29.11"}, turn=3, phase="reinforcement")
    bench.dice(1, 1)
    bench.give("end")
    assert rule_of(bench, "support IV AT") == "8"
    bench.give("support I/HG")
    assert at(bench, "I/HG") == "Support"
    assert rule_of(bench, "unsupport I/HG") == "C5.4"
    bench.give("unsupport II/HG at 30.11")
    assert at(bench, "II/HG") == "30.11"


@pytest.mark.rule("67", "68")
def test_the_rivers_bound_the_small_scenarios():
    pieces = {"1/180": "21.12", "45 Inf HQ": "22.10", "45 Inf Trains": "22.10"}
    assert rule_of(acting("45 Inf", pieces, on=rules("cent-beach")), "move 1/180 to 20.12") == "67"
    pieces = {"1/16": "20.12", "1 Inf HQ": "15.16", "1 Inf Trains": "15.16"}
    assert rule_of(acting("1 Inf", pieces, on=rules("dime-beach")), "move 1/16 to 21.12") == "68"


@pytest.mark.rule("45", "46", "47")
def test_a_victory_hex_needs_an_obj_in_it_and_a_unit_in_command():
    pieces = {"1/16": "28.12", "2/16": "27.12", "3/16": "19.18", "1/26": "36.14"}
    bench = acting("1 Inf", pieces, obj="29.12, 36.14")
    bench.give("move 3/16 to 18.18", "move 1/16 29.12 28.11")
    assert [at for at, side in bench.game.held.items() if side == "allies"] == ["29.12"]
    assert sorted(bench.game.held) == ["10.25", "12.18", "18.18", "18.25", "25.27", "29.12", "36.14", "47.11"]


def ending(name, held):
    def arrange(game):
        game.held.update(dict.fromkeys(held.split(), "allies"))

    bench = field(
        {"45 Inf HQ": "26.05", "45 Inf Trains": "26.05"} if name != "dime-beach" else {"1 Inf HQ": "15.16"},
        turn=3,
        on=rules(name),
        arrange=arrange,
    )
    pass_turn(bench)
    return bench.game.result


@pytest.mark.rule("48", "67", "68")
@pytest.mark.parametrize(
    ("name", "held", "winner", "text"),
    [
        ("gela", "12.18 18.18 29.12 47.11 36.14 18.25 10.25 25.27", "allies", "Allied Major"),
        ("gela", "12.18 18.18 29.12 47.11 36.14 18.25 10.25", "allies", "Allied Minor"),
        ("gela", "12.18 18.18 29.12 47.11 36.14 18.25", "allies", "Allied Minor"),
        ("gela", "12.18 18.18 29.12 47.11 36.14", None, "Draw"),
        ("gela", "12.18 18.18 29.12 47.11", "axis", "Axis Minor"),
        ("gela", "12.18 18.18 29.12", "axis", "Axis Minor"),
        ("gela", "12.18 18.18", "axis", "Axis Major"),
        ("cent-beach", "29.12", "axis", "Axis"),
        ("cent-beach", "29.12 36.14", None, "Draw"),
        ("cent-beach", "29.12 36.14 47.11", "allies", "Allied"),
        ("dime-beach", "12.18 18.18", "axis", "Axis"),
        ("dime-beach", "12.18 18.18 18.25", None, "Draw"),
        ("dime-beach", "12.18 18.18 18.25 10.25", "allies", "Allied"),
    ],
)
def test_the_victory_scales(name, held, winner, text):
    result = ending(name, held)
    assert result.winner == winner
    assert result.text.startswith(text)


@pytest.mark.rule("49")
@pytest.mark.parametrize(
    ("changes", "over"),
    [
        ({}, True),
        ({"LW Pz KG HQ": "16.24"}, False),  # 16.15 is 9 hexes off, and the radius is 8.
        ({"II/HG": "14.16"}, False),
        ({"G/504": "18.26", "G/505": "19.26", "LW Pz KG Trains": "18.25", "H/505": "20.25"}, False),
    ],
)
def test_sudden_death(changes, over):
    pieces = {"I/HG": "14.16", "II/HG": "16.15", "LW Pz KG HQ": "14.18", "LW Pz KG Trains": "18.25"} | changes

    def arrange(game):
        game.activated = [name for name in game.formations if name != "LW Pz KG"]
        game.held.update(dict.fromkeys(game.held, "allies"))

    bench = field(pieces, turn=2, on=rules(), arrange=arrange)
    bench.give("activate Pz KG", "end", "done")
    bench.dice(1, 1)
    result = bench.game.result
    assert (result is not None and result.winner == "axis" and "Major" in result.text) == over
    assert bench.game.turn == (2 if over else 3)
