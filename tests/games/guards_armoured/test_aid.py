"""The player aid's rules. Every expected value is the aid's own."""

import pytest

from adjudicator.games.guards_armoured.data import turn_label, turn_number
from tests.games.guards_armoured.field import arranged, fresh, rules, told, two_dice

ATTACKERS = ["A 5CG", "B 5CG", "C 5CG", "Eng 5CG", "Rcn 5CG"]
DEFENDERS = ["1/I 6P", "2/I 6P"]
ODDS = ["1-4", "1-3", "1-2", "1-1", "2-1", "3-1", "4-1", "5-1"]


def battle(odds, total, attackers=3, defenders=2, pack="printed", **more):
    units = dict.fromkeys(ATTACKERS[:attackers], "2009") | dict.fromkeys(DEFENDERS[:defenders], "2010")
    bench = arranged(pack, units, "5CG", **more)
    bench.give(f"attack 2010 with {', '.join(ATTACKERS[:attackers])} at {odds}")
    bench.dice(*two_dice(total))
    return bench


def result(bench):
    return told(bench, "table")[-1]["result"]


@pytest.mark.rule("7")
@pytest.mark.parametrize("column", range(8))
def test_every_cell_follows_the_tables_one_scale(column):
    scale = ["DD", "DC", "DC", "DR", "-", "AR", "AC", "AC", "AD", "AP", "AP", "AE", "AE"]
    for total in range(2, 13):
        event = told(battle(ODDS[column], total), "table")[-1]
        expected = "DE" if total < column else scale[total - column]
        assert (event["column"], event["roll"], event["result"]) == (ODDS[column], total, expected)


@pytest.mark.rule("12", "13", "14")
def test_case_1_even_odds():
    still = battle("1-1", 7)
    assert still.ask.kind == "orders" and not still.game.depleted and not still.game.gone
    assert set(still.game.at.values()) == {"2009", "2010"}

    defenders = battle("1-1", 6)
    assert (defenders.ask.seat, defenders.ask.kind) == ("german", "retreat")
    for too in ("2011", "2013"):
        assert defenders.refused(f"retreat 1/I 6P to {too}").rule == "14"
    defenders.give("retreat 1/I 6P to 2012")
    assert defenders.ask.piece == "2/I 6P"
    defenders.give("retreat 2/I 6P via 2011 to 2012")
    assert defenders.game.stacks["2012"] == tuple(DEFENDERS)

    attackers = battle("1-1", 8)
    assert attackers.refused("retreat A 5CG to 2008").rule == "12"
    attackers.give("retreat A 5CG, B 5CG, C 5CG to 2007")
    assert set(attackers.game.stacks) == {"2007", "2010"} and attackers.ask.kind == "orders"


@pytest.mark.rule("15", "16", "17")
@pytest.mark.parametrize(("total", "depleted", "gone"), [(7, 1, 0), (5, 0, 1), (4, 0, 2)])
def test_case_2_one_defender_hit(total, depleted, gone):
    game = (bench := battle("3-1", total)).game
    assert (len(game.depleted), len(game.gone)) == (depleted, gone) and game.depleted | game.gone <= set(DEFENDERS)
    assert bench.ask.kind == "orders" and not game.retreated


@pytest.mark.rule("9")
@pytest.mark.parametrize(("attackers", "lost"), [(5, 2), (4, 2), (3, 1), (1, 0)])
def test_case_3_pulverized(attackers, lost):
    bench = battle("1-2", 11, attackers)
    assert result(bench) == "AP" and len(bench.game.gone) == lost and bench.game.gone <= set(ATTACKERS)


def test_the_house_rule_makes_a_lone_attacker_pay():
    assert battle("1-2", 11, 1, pack=rules(pulverized="at-least-one")).game.gone == {"A 5CG"}


@pytest.mark.rule("10", "11")
@pytest.mark.parametrize(("total", "depleted", "gone"), [(10, 1, 0), (12, 0, 1)])
def test_case_4_attacker_hit(total, depleted, gone):
    game = battle("2-1", total).game
    assert (len(game.depleted), len(game.gone)) == (depleted, gone) and game.depleted | game.gone <= set(ATTACKERS)


@pytest.mark.rule("7", "8")
def test_case_5_corners():
    corners = [("1-4", 2), ("1-4", 11), ("5-1", 2), ("5-1", 12)]
    assert [result(battle(*corner)) for corner in corners] == ["DC", "AE", "DE", "AR"]
    assert battle("1-4", 11).game.gone == set(ATTACKERS[:3])
    for total in range(2, 13):
        game = battle("5-1", total).game
        assert not (game.gone | game.depleted) & set(ATTACKERS)


@pytest.mark.rule("2", "3", "4")
@pytest.mark.parametrize(
    ("die", "weather", "modifier"),
    [(1, "clear", -1), (2, "overcast", 0), (3, "fog", 1), (4, "rain", 2), (5, "storm", 3), (6, "snow", 3)],
)
def test_case_6_weather(die, weather, modifier):
    units = {"HQ Art": "2005", "(A)153rd Art": "2004", "1/I 6P": "2010"}
    bench = arranged("printed", units, depleted=["HQ Art"])
    bench.dice(die)
    assert bench.game.weather == weather
    bench.give("replace HQ Art", "end")
    assert list(bench.waiting.modifiers) == [(weather, modifier)]
    bench.dice(3)
    bench.dice(bench.waiting.faces.index("Art") + 1)
    from_six = "barrage 2010 with (A)153rd Art spotted by (A)153rd Art"
    if die >= 3:
        assert bench.refused(from_six).rule == "3"
    bench.give("barrage 2010 with (A)153rd Art spotted by HQ Art" if die >= 3 else from_six)
    assert bench.waiting.purpose == "barrage on 2010"


@pytest.mark.rule("19")
def test_case_7_german_set_up():
    bench = fresh()
    bench.give("place 1/I 6P at 2610", "place HQ I 6P at 2605")
    assert not bench.declared
    for order in ("place 1/I 6P at 2611", "place 3/I 6P at 2610", "place HQ I 6P at 2606"):
        assert bench.refused(order).rule == "19"
    assert "within 5 hexes of Bourg-Leopold (2605), but 2611 is 6 away" in str(bench.refused("place 1/I 6P at 2611"))
    assert "did you mean 1/I 6P?" in str(bench.refused("place 1/I 6B at 2610"))
    assert "must still set up" in str(bench.refused("end"))


@pytest.mark.rule("18", "27")
def test_case_8_a_town_of_two_hexes():
    bench = fresh()
    bench.give("place rest", "end")
    bench.give("place 4 2AR at 1509", "place 4 2AR at 1510", "place 3 2AR at 1511")
    assert bench.refused("place 4 2AR at 1511").rule == "27"
    assert (bench.game.at["4 2AR"], bench.game.at["3 2AR"]) == ("1510", "1511")


@pytest.mark.rule("18", "22")
def test_case_9_de_groote():
    bench = fresh()
    for place in ("4415", "4515", "4516", "4617"):
        bench.give(f"place HQ Art 6P at {place}")
    assert bench.refused("place HQ Art 6P at 4111").rule == "22" and not bench.declared
    bench.give("place HQ Art 6P at 4416")
    assert bench.declared == ["18"]


@pytest.mark.rule("26", "32")
def test_case_10_arrivals():
    early = arranged("printed", {}, "Division", turn="7th Day")
    assert early.refused("enter 5CG at C to 1305").rule == "32"
    on_time = arranged("printed", {}, "5CG", turn="7th Evening")
    on_time.give("enter 5CG at C to 1305")
    assert len(on_time.game.stacks["1305"]) == 9
    walther = arranged("printed", {}, "KGW", turn="9th Evening")
    assert walther.refused("enter KGW at A to 4020").rule == "26"
    walther.give("enter KGW at B to 4020")
    assert len(walther.game.stacks["4020"]) == 4


@pytest.mark.rule("6")
@pytest.mark.parametrize("kind", ["trench", "dragon's teeth"])
def test_case_11_fortifications(kind):
    bench = arranged("printed", {"A 5CG": "2009", "B 5CG": "2009"}, "5CG")
    bench.give(f"fortify 2010 {kind}", "state A 5CG class third", "state B 5CG class first movement 0")
    assert bench.refused("move A 5CG to 2010").rule == "6"
    assert "costs 1 MP, and it has 0" in str(bench.refused("move B 5CG to 2010"))


@pytest.mark.rule("6")
@pytest.mark.parametrize(
    ("kind", "costs"),
    [("trench", (1, 1, None)), ("minefield", (2.5, 3, 3)), ("dragon's teeth", (1, None, None)), ("bunker", (4, 0, 1))],
)
def test_each_fortification_costs_each_class_its_own(kind, costs):
    for unit, cost in zip(("A 5CG", "(A)SPG 5CG", "AT 5CG"), costs, strict=True):
        bench = arranged("practice", {unit: "1510"}, "5CG", forts={"1511": kind})
        details = {option.at: option.detail for option in bench.ask.options(unit)}
        if cost is None:
            assert bench.refused(f"move {unit} to 1511").rule == "6" and "1511" not in details
        else:
            total = cost + 0.5
            assert details["1511"] == f"{int(total) or ''}{' 1/2' if total % 1 else ''} MP".strip()


@pytest.mark.rule("1")
def test_case_12_phase_order():
    bench = arranged(rules(weather="stated"), {"A 5CG": "2009", "1/I 6P": "2015"}, depleted=["A 5CG"])
    assert bench.game.phase == "weather" and bench.refused("move A 5CG to 2010").rule == "1"
    bench.give("weather rain")
    assert bench.game.phase == "supply"
    bench.give("standing supply: ask")
    assert bench.refused("move A 5CG to 2010").rule == "1"
    bench.give("end")
    assert bench.game.phase == "activation"
    bench.dice(bench.waiting.faces.index("5CG") + 1)
    bench.give("move A 5CG to 2010", "end")
    assert bench.game.at["A 5CG"] == "2010"


@pytest.mark.rule("5", "odds")
@pytest.mark.parametrize(
    ("kind", "dice", "total"),
    [("trench", 5, 6), ("minefield", 5, 7), ("dragon's teeth", 5, 8), ("bunker", 5, 9), ("bunker", 11, 12)],
)
def test_fortifications_add_to_the_dice(kind, dice, total):
    assert told(battle("2-1", dice, forts={"2010": kind}), "table")[-1]["roll"] == total


# The hex of each place from which a column can be walked, and each counter's printed distance.
SET_UP = {
    "19": ("2605", {"HQ I 6P": 0, "1/I 6P": 5, "2/I 6P": 5, "3/I 6P": 4, "4/I 6P": 3}),
    "20": ("4111", {"HQ II 6P": 0, "1/II 6P": 3, "2/II 6P": 2, "3/II 6P": 1, "4/II 6P": 1}),
    "21": ("2620", {"HQ Flak 16P": 0, "(2)20/Flak 16P": 2, "(1)75/Flak 16P": 1, "88/Flak 16P": 1, "57/Flak 16P": 2}),
    "22": ("4617", {"HQ Art 6P": 0, "(1)105/Art 6P": 2, "(2)105/Art 6P": 1, "170/Art 6P": 1}),
    "23": ("1118", {"HQ I 2P": 0, "1/I 2P": 5, "2/I 2P": 5, "3/I 2P": 5, "4/I 2P": 5, "88/I 2P": 5}),
    "24": ("1118", {"HQ Art 2P": 5, "(1)105/Art 2P": 5, "(2)105/Art 2P": 5}),
    "27": ("1510", {"HQ 2AR": 0, "1 2AR": 3, "2 2AR": 2, "3 2AR": 1, "4 2AR": 0}),
    "28": ("1305", {"HQ 1WG": 0, "A 1WG": 3, "B 1WG": 2, "C 1WG": 1, "AT 1WG": 2}),
    "29": ("1602", {"HQ Eng": 0, "3 Eng": 3, "4 Eng": 1}),
    "30": ("1602", {"HQ 94AA": 2, "1 94AA": 2}),
}


@pytest.mark.rule("18", "19", "20", "21", "22", "23", "24", "27", "28", "29", "30")
@pytest.mark.parametrize("rule", SET_UP)
def test_every_counter_sets_up_at_its_limit_and_no_further(rule):
    (place, limits), bench = SET_UP[rule], fresh(rules(first_setup="german" if rule < "27" else "british"))
    for unit, limit in limits.items():
        assert bench.refused(f"place {unit} at {int(place) + limit + 1}").rule == rule
        bench.give(f"place {unit} at {int(place) + limit}")
    assert set(bench.game.at) == set(limits)


ARRIVALS = [
    ("25", "16 7P", "9th Evening", "A", 6),
    ("26", "KGW", "9th Evening", "B", 4),
    ("31", "Division", "7th Morning", "C", 1),
    ("32", "5CG", "7th Evening", "C", 9),
    ("33", "2SG", "7th Night", "C", 9),
    ("34", "2IG", "8th Morning", "C", 8),
    ("35", "MG", "8th Day", "C", 9),
    ("36", "Art", "8th Night", "C", 2),
]


@pytest.mark.rule("25", "26", "31", "32", "33", "34", "35", "36")
@pytest.mark.parametrize(("rule", "formation", "turn", "entry", "counters"), ARRIVALS)
def test_every_formation_arrives_when_and_where_printed(rule, formation, turn, entry, counters):
    others = {"A 1WG": "1305", "1/I 6P": "2605"}
    early = arranged("printed", others, "1WG" if entry == "C" else "I 6P", turn=turn_label(turn_number(turn) - 1))
    assert early.refused(f"enter {formation} at {entry} to 3010").rule == rule
    bench = arranged("printed", {}, formation, turn=turn)
    assert bench.refused(f"enter {formation} at {'A' if entry != 'A' else 'B'} to 3010").rule == rule
    bench.give(f"enter {formation} at {entry} to 3010")
    assert len(bench.game.stacks["3010"]) == counters


def test_the_position_lists_all_91_counters():
    sides = [piece["side"] for piece in fresh().game.position()["pieces"]]
    assert (sides.count("german"), sides.count("british")) == (38, 53)
