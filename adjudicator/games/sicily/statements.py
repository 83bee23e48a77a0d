"""The `state` order as it is read, and the forms from which a page can write it. `stating.py` checks what it says."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from adjudicator.games.sicily.box import MORALES, Box, Chit, heading
from adjudicator.games.sicily.facts import (
    CHIT,
    ODDS,
    RESULT,
    CellRow,
    ChitRow,
    HexRow,
    NumberRow,
    SideRow,
    TerrainRow,
    UnitRow,
)
from adjudicator.games.sicily.numbers import NUMBERS, OPTIONAL, STATED
from adjudicator.games.sicily.state import State
from adjudicator.hexkit.known import Statement, statement
from adjudicator.hexkit.rows import RowSpelling, read_each, read_row
from adjudicator.hexkit.stating import Spelling
from adjudicator.rulekit import Words
from adjudicator.rulekit.lists import comes_next, several
from adjudicator.rulekit.unpublished import Blank, Form, Unreadable

MOST_CHITS = 99

UNIT_VALUES = Spelling(
    UnitRow,
    "{unit}",
    {
        "class": "rating",
        **{name: name for name in ("morale", "strength", "reduced", "steps", "move")},
        "mechanized": ("mechanized", True),
        "foot": ("mechanized", False),
    },
    separators=(",", ":"),
)
_HEX = RowSpelling(
    HexRow,
    "hex",
    {name: ("terrain", name) for name in ("clear", "rough", "mountain", "volcano", "sea")}
    | {name: ("town", name) for name in ("town", "city")}
    | {name: (name, True) for name in ("coast", "yellow")},
)
_SIDE = RowSpelling(
    SideRow, "hexside", {"road": ("road", "road"), "highway": ("road", "highway"), "river": ("river", True)}
)
_TERRAIN = RowSpelling(TerrainRow, "terrain")
_ROWS = (
    _HEX,
    _SIDE,
    _TERRAIN,
    RowSpelling(UnitRow, "counter"),
    RowSpelling(CellRow, "cell"),
    RowSpelling(ChitRow, "chit"),
    RowSpelling(NumberRow, "number"),
)
_FIGURES = sorted(NUMBERS, key=len, reverse=True)


class Cup(NamedTuple):
    """Every chit of one cup, which is stated whole."""

    morale: int
    chits: tuple[Chit, ...]


class Stating(NamedTuple):
    facts: tuple[Statement | Cup, ...]


def _shaped(words: Words, pattern: str, what: str) -> str:
    return words.word(what) if re.fullmatch(pattern, words.peek()) else words.fail(what)


def read_result(words: Words, *, breakthroughs: bool = True) -> str:
    """A breakthrough is marked with a B, a star or the word itself."""
    shape = r"-|[ad][0-9]" + ("|d[0-9][b*]" if breakthroughs else "")
    result = _shaped(words, shape, "a result such as D2(1), A1 or -").upper().replace("*", "B")
    if len(result) == 2 and words.take("("):
        result += f"({words.number('the steps lost', 0, 9)})"
        words.expect(")")
    if breakthroughs and words.take("b", "*", "breakthrough"):
        result += "B"
    return (
        result if re.fullmatch(RESULT, result) else words.fail("a result such as D2(1), or D2(1)B for a breakthrough")
    )


def read_one_fact(box: Box, words: Words) -> Stating:
    """As it was before the erratum any-fact."""
    fact = _needed_by_a_roll(words, box, STATED, breakthroughs=False)
    return Stating((fact or UNIT_VALUES.read(words, box.units),))


def read_facts(box: Box, words: Words) -> Stating:
    return Stating(read_each(words, lambda part: _facts(box, part)))


def _facts(box: Box, words: Words) -> Sequence[Statement | Cup]:
    if words.take("table"):
        return _table(words)
    if fact := _needed_by_a_roll(words, box, _FIGURES, breakthroughs=True):
        return [fact]
    if rows := read_row(words, _ROWS, box.hexes, box.units):
        return rows
    if comes_next(words, box.units):
        units = words.names(box.units)
        values = UNIT_VALUES.read_values(words)
        return [statement(UnitRow, unit, **values) for unit in units]
    if not comes_next(words, box.hexes):
        words.unknown(box.units, box.hexes)
    return _HEX.read(words, box.hexes)


def _needed_by_a_roll(words: Words, box: Box, figures: Sequence[str], *, breakthroughs: bool) -> Statement | Cup | None:
    if name := words.take(*figures):
        _, least, most = NUMBERS[name]
        return statement(NumberRow, name, value=words.number(name, least, most))
    if words.take("cup"):
        return _cup(words)
    if words.take("combat"):
        odds = _shaped(words, ODDS, "odds such as 3-1")
        words.expect("roll")
        roll = words.number("the roll", 2, 12)
        words.take(":")
        return statement(CellRow, odds, roll, result=read_result(words, breakthroughs=breakthroughs))
    if words.take("airfield"):
        return statement(HexRow, words.name(box.hexes), airfield=words.expect("east", "south-east", "west"))
    return None


def _cup(words: Words) -> Cup:
    morale = words.number("the morale of the cup", 1, 3)
    words.take(":")
    chits = several(words, lambda: _shaped(words, f"{CHIT}(/{CHIT})?", "a chit such as 12-8-7/6-4-4"), ",")
    if len(chits) > MOST_CHITS:
        raise Unreadable(f"a cup holds at most {MOST_CHITS} chits, not {len(chits)}")
    return Cup(morale, tuple(Chit.read(*chit.partition("/")[::2]) for chit in chits))


def _table(words: Words) -> list[Statement]:
    """The whole combat table: its headings, and then each roll with its results, after a slash."""
    while words.peek()[:1].isalpha() or words.peek() == "2d6":  # whatever stands above the rolls
        words.word("a heading")
    headings = [_odds(words)]
    while not words.done and words.peek() != "/":
        headings.append(_odds(words))
    worst, best = int(headings[0].partition("-")[2]), int(headings[-1].partition("-")[0])
    if headings != [heading(column) for column in range(1 - worst, best)] or max(worst, best) > 20:
        raise Unreadable("the columns must run from the worst odds to the best, as in 1-3 1-2 1-1 2-1, with no gap")
    cells = [statement(NumberRow, "worst odds", value=worst), statement(NumberRow, "best odds", value=best)]
    while words.take("/"):
        roll = words.number("the roll at the start of a row", 2, 12)
        results = []
        while not words.done and words.peek() != "/":
            results.append(read_result(words))
        if len(results) != len(headings):
            message = f"the row for roll {roll} has {len(results)} results, and the table has {len(headings)} columns"
            raise Unreadable(message, hint='write "-" in a cell that has no effect')
        cells += [statement(CellRow, odds, roll, result=it) for odds, it in zip(headings, results, strict=True)]
    return cells


def _odds(words: Words) -> str:
    odds = words.word("odds such as 3-1")
    if words.take(":"):
        odds += "-" + words.word("odds such as 3:1")
    if not re.fullmatch(ODDS, odds):
        hint = "if your spreadsheet has made it a date, format that row as Text and type it again"
        raise Unreadable(f'"{odds[:20]}" is not a heading such as 3-1', hint=hint)
    return odds


def forms(game: State) -> list[Form]:
    """Each kind of fact that can be stated, less the cups and figures that are already known."""
    box, known = game.box, game.known
    if box.complete:
        return []
    airfield = Spelling(HexRow, "airfield {hex} {airfield}").form(known, box.hexes)
    found = [
        UNIT_VALUES.form(known, box.units),
        Spelling(CellRow, "combat {odds} roll {roll}: {result}").form(known),
        replace(airfield, help="An airfield on the map."),
    ]
    chits = Blank("chits", "every chit, as in 12-8-7/6-4-4, 9-6-4; a back that is left out is half the front")
    for morale in MORALES:
        if morale not in game.cups:
            found.append(Form(f"The strength chits for morale {morale}.", f"state cup {morale}: {{chits}}", (chits,)))
    figures = (*STATED, *OPTIONAL) if game.fixed("any-fact") else STATED
    for name in figures:
        if name not in game.numbers and (box.landing or name != "landing victory"):
            help, least, most = NUMBERS[name]
            figure = Blank("value", "the number", bounds=(least, most))
            found.append(Form(f"{help}.", f"state {name} {{value}}", (figure,)))
    if game.fixed("any-fact"):
        found += [spelling.form(known, box.hexes) for spelling in (_HEX, _SIDE, _TERRAIN)]
        table = Blank(
            "table", "paste it from a spreadsheet, with the odds above and the rolls at the left", "\n{}\nend table"
        )
        found.append(Form("The whole combat table, which saves mail.", "state table", (), (table,)))
    return found
