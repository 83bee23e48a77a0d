"""The play half of the hex kit, on a bare game of four units.

The even columns sit half a hex lower, so 0303 touches 0302, 0402, 0403, 0304, 0203 and 0202.
"""

from random import Random

import pytest

from adjudicator import hexkit
from adjudicator.errors import Malformed, Refusal, Unreadable
from adjudicator.hexkit.bot import any_answer
from adjudicator.hexkit.charts import cells_of, edges_of
from adjudicator.hexkit.grammar import HexReader
from adjudicator.hexkit.options import legal, legal_line
from adjudicator.hexkit.prompts import choose_retreat
from adjudicator.hexkit.wording import half_points, printed
from adjudicator.rulekit import Ask, Bench, Edge, Option, Order, Policy, Turn, Words
from adjudicator.rulekit.lists import any_name, several
from adjudicator.text import listed

GRID = hexkit.Layout("even").grid(range(1, 7), range(1, 7))
OWNERS = {"Able": "red", "Baker": "red", "Charlie": "red", "Zulu": "blue"}
STRENGTH = {"Able": 2, "Baker": 5, "Charlie": 3}.__getitem__


class Game(hexkit.HexGame):
    """It puts one question, and keeps the answer."""

    question = answer = None

    async def segment(self):
        await Turn("red")
        self.answer = await self.question(self)
        await Ask("red", "wait", ("end",), lambda order: None)

    def position(self):
        return {}


class Rules(hexkit.HexRules):
    def start(self):
        return Game(self, GRID, OWNERS)


RULES = Rules(("red", "blue"), GRID, OWNERS)
READ = HexReader(RULES.places, RULES.pieces)


def game(**units):
    made = RULES.start()
    for unit, place in units.items():
        made.put(unit, place)
    return made


def asked(question, kind, policy, **units):
    """A bench on which red is asked a question while it has this standing order."""
    made = game(**units)

    async def after_an_end(game):
        await Ask("red", "begin", ("end",), lambda order: None)
        return await question(game)

    made.question = after_an_end
    bench = Bench(RULES, made)
    bench.give(f"standing {kind}: {policy}", "end")
    return bench


def test_stacks_keep_the_order_of_arrival_and_an_empty_hex_has_none():
    table = game(Baker="0101", Able="0101", Zulu="0505")
    assert (table.stacks["0101"], table.on_map("red")) == (("Baker", "Able"), ["Able", "Baker"])
    table.put("Baker", "0102")
    table.lift("Able")
    table.lift("Able")
    assert table.stacks == {"0505": ("Zulu",), "0102": ("Baker",)}
    assert (table.occupier("0101"), table.occupier("0505"), table.empty("0101")) == (None, "blue", True)


def test_zones_follow_the_units_and_a_copy_keeps_its_own():
    table = game(Zulu="0303")
    assert table.zones("blue") == {"0302", "0402", "0403", "0304", "0203", "0202"} and not table.zones("red")
    assert table.occupied("blue") == {"0303"}
    twin = table.copy()
    twin.put("Zulu", "0101")
    assert (twin.zones("blue"), twin.occupied("blue")) == ({"0102", "0201"}, {"0101"})
    assert "0304" in table.zones("blue") and table.at["Zulu"] == "0303"


def walker(start, allowance=3):
    """Zulu stands in 0303. 0102 costs three points, and 0105 is barred."""
    costs = {"0102": 3, "0105": None}
    table = game(Able=start, Zulu="0303")
    return hexkit.Walker(
        table, "Able", allowance=allowance, cost=lambda here, there: costs.get(there, 1), rule="move", zone_rule="zone"
    )


def walk(start, *hexes, allowance=3, order=None):
    return walker(start, allowance).path(order or Order("move", None, ""), hexes)


def test_a_gap_takes_the_cheapest_way_and_a_written_step_is_kept():
    assert walk("0101", "0301") == ("0101", "0201", "0301")
    assert walk("0101", "0102", "0103", allowance=4) == ("0101", "0102", "0103")
    assert walk("0202", "0201", "0302") == ("0202", "0201", "0302")  # out of a zone, and in again
    assert walk("0202", "0203") == ("0202", "0103", "0203")


@pytest.mark.parametrize(
    ("start", "hexes", "rule", "words"),
    [
        ("0101", ["0102", "0103"], "move", "costs 4 MP, and it has 3"),
        ("0104", ["0105"], "move", "no way"),
        ("0104", ["0105", "0106"], "move", "bars the step"),
        ("0101", ["0101"], "move", "already at"),
        ("0202", ["0303"], "zone", "holds the enemy's Zulu"),
        ("0201", ["0202", "0103"], "zone", "must stop at 0202"),
        ("0202", ["0203", "0104"], "zone", "straight from one"),
    ],
)
def test_a_bad_path_is_refused(start, hexes, rule, words):
    with pytest.raises(Refusal, match=words) as raised:
        walk(start, *hexes)
    assert raised.value.rule == rule


def test_a_waived_zone_is_declared():
    order = Order("move", None, "", waives=lambda rule: True)
    assert walk("0201", "0202", "0103", order=order)[-1] == "0103"
    assert [rule for rule, _ in order.declared] == ["zone"]


@pytest.mark.parametrize("start", ["0101", "0202", "0104", "0606"])
def test_the_moves_offered_are_exactly_those_accepted(start):
    def check(order):
        walker(start).path(order, [order.what])

    offered = {option.at: option.path for option in walker(start).options()}
    assert set(offered) == {place for place in GRID if legal(check, "move", place)}
    assert all(walk(start, *path[1:]) == path for path in offered.values())


def loss(game):
    return hexkit.ask_loss(game, game.stacks["0101"], rule="6", strength=STRENGTH)


@pytest.mark.parametrize(
    ("policy", "unit"), [("weakest", "Able"), ("ranked Charlie, Baker", "Baker"), ("ranked Charlie", "Able")]
)
def test_a_standing_order_picks_the_loss(policy, unit):
    assert asked(loss, "losses", policy, Baker="0101", Able="0101").game.answer == unit


def test_a_player_picks_one_loss_unless_there_is_no_choice():
    bench = asked(loss, "losses", "ask", Baker="0101", Able="0101")
    assert [bench.refused(line).rule for line in ("lose Charlie", "lose Able, Baker")] == ["6", "6"]
    bench.give("lose Baker")
    assert bench.game.answer == "Baker"
    assert asked(loss, "losses", "ask", Able="0101").game.answer == "Able"


def retreat(game):
    return hexkit.ask_retreat(game, "Able", ["0402", "0304", "0203"], rule="7")


@pytest.mark.parametrize(("policy", "end"), [("away", "0304"), ("toward 0601", "0402"), ("toward 0601, 0203", "0203")])
def test_a_standing_order_picks_the_retreat(policy, end):
    """From Zulu in 0201, 0304 is three hexes, and the others are two."""
    assert asked(retreat, "retreat", policy, Able="0303", Zulu="0201").game.answer == end


def test_a_player_retreats_to_the_first_legal_hex_of_a_list():
    bench = asked(retreat, "retreat", "ask", Able="0303", Baker="0303")
    assert [bench.refused(line).rule for line in ("retreat Able to 0302", "retreat Baker to 0304")] == ["7", "7"]
    bench.give("retreat Able to 0302 else 0203")
    assert bench.game.answer == "0203"


def test_a_retreat_answers_itself_only_if_it_is_forced():
    def prompt(ends, **more):
        return choose_retreat("red", "Able", ends, prompt="", rule="7", check=str, pick=lambda policy: None, **more)

    assert prompt(["0101"]).only == "retreat Able to 0101"
    assert prompt(["0101"], forced=False).only is prompt(["0101", "0102"]).only is None
    assert prompt([]).standing(Policy("away")) is prompt(["0101"]).standing(Policy("away")) is None


def advance(game):
    return hexkit.ask_advance(game, ["Able", "Baker", "Charlie"], "0303", rule="8", most=2, strength=STRENGTH)


@pytest.mark.parametrize(("policy", "units"), [("never", ()), ("strongest", ("Baker",)), ("all", ("Baker", "Charlie"))])
def test_a_standing_order_picks_who_advances(policy, units):
    assert asked(advance, "advance", policy).game.answer == units


def test_a_player_advances_no_more_than_there_is_room_for():
    bench = asked(advance, "advance", "ask")
    assert [bench.refused(line).rule for line in ("advance Zulu", "advance Able, Baker, Charlie")] == ["8", "8"]
    assert all(legal_line(bench.ask.check, RULES.verbs, option.order) for option in bench.ask.options(None))
    assert not legal_line(bench.ask.check, RULES.verbs, "advance Zulu")
    bench.give("advance Able")
    assert bench.game.answer == ("Able",)


def test_moves_and_attacks_are_read():
    going = hexkit.Going(("Able", "Baker"), ("0102", "0103"), ("0104", "0204"))
    assert READ.going(Words("able and baker via 0102, 0103 to 0104 else 0204")) == going
    assert READ.going(Words("Able 0102 0103")) == hexkit.Going(("Able",), ("0102",), ("0103",))
    attacking = hexkit.Attacking(("0101", "0102", "0103"), ("Able",))
    assert READ.attacking(Words("0101 else 0102 with Able else 0103")) == attacking
    words = Words("zulu; 0101")
    assert several(words, lambda: any_name(words, RULES.places, RULES.pieces), ";") == ("Zulu", "0101")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Able, Able to 0101", "named twice"),
        ("Able " + "0101 " * 61 + "to 0102", "at most 60"),
        ("Able to 0101" + " else 0102" * 12, "at most 12"),
        ("Abel to 0101", "did you mean Able"),
    ],
)
def test_a_move_that_cannot_be_read(text, words):
    with pytest.raises(Unreadable, match=words):
        READ.going(Words(text))


def test_a_combat_table_stops_at_its_edges_and_tells_its_look_up():
    meanings = {"A": "bad", "D": "good"}
    table, played = hexkit.CombatTable("Table", ["1-1", "3-2"], ["a a", "a d"], meanings, first_roll=2), game()
    assert [table.column(*strengths) for strengths in ((2, 3), (4, 3), (3, 2), (9, 1))] == [None, 0, 1, 1]
    assert (table.result(1, -5), table.look_up(played, 1, 9)) == ("A", "D")
    assert played.told[0]["text"] == "Table, column 3-2, roll 3: D (good)"
    for rows in ([], ["A"], ["A X"]):
        with pytest.raises(Malformed):
            hexkit.CombatTable("Table", ["1-1", "3-2"], rows, meanings)


def test_a_chart_has_every_hex_and_each_edge_once():
    cells = cells_of(GRID, {"0101": "town"}.get, {"0101": "Ford"}.get, {"0101": ["port"]}.get)
    assert (cells[0].terrain, cells[0].label, cells[0].features) == ("town", "Ford", ("port",))
    assert (len(cells), cells[1].terrain, cells[1].label) == (36, "unknown", "")
    assert edges_of({("0102", "0101"): "river", ("0101", "0102"): "river"}) == [Edge("0101", "0102", "river")]


def test_the_bot_answers_for_a_piece_when_the_side_is_offered_only_pieces():
    def options(piece):
        return [Option("", piece="Able")] if piece is None else [Option(f"lose {piece}")]

    assert any_answer(Ask("red", "", ("lose",), str, options=options), Random(0)) == "lose Able"


def test_wording():
    assert [listed(names) for names in ("", "a", "ab", "abc")] == ["", "a", "a and b", "a, b and c"]
    assert (listed("ab", "or"), half_points(5), half_points(4), printed(4, None, 0)) == ("a or b", "2.5", "2", "4-?-0")
