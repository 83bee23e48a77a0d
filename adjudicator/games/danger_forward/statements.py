"""The `state` order as it is read, and the forms from which a page can write it. `stating.py` checks what it says."""

from dataclasses import dataclass, replace
from functools import partial

from adjudicator.games.danger_forward.box import Box
from adjudicator.games.danger_forward.counters import SECTORS
from adjudicator.games.danger_forward.facts import (
    NUMBERS,
    RULE_VALUES,
    CounterValues,
    DailySnafu,
    HexFacts,
    HqValues,
    ReplacementRow,
    RuleValue,
    ShipValue,
    SupplyClaim,
)
from adjudicator.games.danger_forward.terrain import LETTERS, Ground
from adjudicator.hexkit.known import Known, Statement, statement
from adjudicator.hexkit.rows import RowSpelling, read_each, read_row
from adjudicator.hexkit.stating import Spelling, read_value
from adjudicator.rulekit import Words
from adjudicator.rulekit.unpublished import Form, Unreadable, Value

_HQ = Spelling(HqValues, "{formation}", {name: name for name in ("radius", "arty", "second", "ma")})
_SHIP = Spelling(ShipValue, "{ship} barrage {barrage}")
_SNAFU = Spelling(DailySnafu, "snafu {modifier}")
_REPLACEMENTS = Spelling(ReplacementRow, "replacements {av} av {other} other")
_RULE = Spelling(RuleValue, "{setting} {value}")
_HEX = Spelling(
    HexFacts,
    "{hex}",
    {terrain: ("terrain", terrain) for terrain in LETTERS.values()}
    | {work: ("works", work) for work in ("city", "fort")}
    | {bank: ("bank", bank) for bank in ("west", "east")}
    | {sector.lower(): ("area", sector) for sector in SECTORS},
)
_HEX_ROW = RowSpelling(HexFacts, "hex", {terrain: ("terrain", terrain) for terrain in LETTERS.values()})
_ROWS = (_HEX_ROW, RowSpelling(CounterValues, "counter"), *(RowSpelling(it, it.file) for it in NUMBERS))
_SUPPLY = Spelling(
    SupplyClaim,
    "{formation} supply",
    {
        "complete": ("complete", True),
        "cut": ("complete", False),
        "tracks": ("tracks", True),
        "crossed": ("crossed", True),
        "from dime": ("sector", "Dime"),
        "from cent": ("sector", "Cent"),
    },
)


@dataclass(frozen=True)
class SnafuToday:
    """The daily modifier of the side that states it."""

    modifier: Value


@dataclass(frozen=True)
class ReplacementsRolled:
    """What the Replacement Table gives for the die just rolled by the side that states it."""

    av: Value
    other: Value


@dataclass(frozen=True)
class Survey:
    """Whatever is said of one hex."""

    at: str
    ground: Ground | None
    bank: str | None
    sector: str | None


@dataclass(frozen=True)
class Stream:
    a: str
    b: str


@dataclass(frozen=True)
class Mixed:
    """That a formation is, or is not, Mixed with another."""

    formation: str
    other: str
    mixed: bool


@dataclass(frozen=True)
class Rows:
    """Rows of a pack, in the spelling that all games share."""

    statements: tuple[Statement, ...]


@dataclass(frozen=True)
class Several:
    """The facts of one line, which bind one after the other."""

    facts: tuple["Fact", ...]


Fact = Statement | SnafuToday | ReplacementsRolled | Survey | Stream | Mixed | Rows | Several

_MOST_FACTS = 60  # in one line, besides rows


def read_any_fact(box: Box, words: Words) -> Fact:
    """Rows, and facts in this game's own words, with semicolons between them."""
    facts = read_each(words, partial(_read_part, box))
    rows = tuple(said for fact in facts if isinstance(fact, Rows) for said in fact.statements)
    others = [fact for fact in facts if not isinstance(fact, Rows)]
    if len(others) > _MOST_FACTS:
        raise Unreadable(f"a line states at most {_MOST_FACTS} such facts", hint="split it")
    found = (Rows(rows), *others) if rows else tuple(others)
    return found[0] if len(found) == 1 else Several(found)


def _read_part(box: Box, words: Words) -> list[Fact]:
    rows = read_row(words, _ROWS, box.hex_names, box.formation_names, box.ship_names, box.unit_names)
    if rows:
        return [Rows(tuple(rows))]
    hexes = []
    while at := words.maybe_name(box.hex_names):
        hexes.append(at)
        words.take(",", "and")
    if not hexes:
        return [read_fact(box, words)]
    survey = _survey(words, hexes[0])
    return [replace(survey, at=at) for at in hexes]


def read_fact(box: Box, words: Words) -> Fact:
    if words.take("snafu"):
        return SnafuToday(read_value(words, DailySnafu, "modifier"))
    if words.take("replacements"):
        av = read_value(words, ReplacementRow, "av")
        words.expect("av")
        other = read_value(words, ReplacementRow, "other")
        words.take("other", "non-av")
        return ReplacementsRolled(av, other)
    name = words.take(*RULE_VALUES)
    if name:
        return statement(RuleValue, name, value=words.number(f'"{name}"', *RULE_VALUES[name]))
    if words.take("stream"):
        return Stream(words.name(box.hex_names), words.name(box.hex_names))
    if words.take("fargo supply"):
        return _claim(words, "Fargo")
    ship = words.maybe_name(box.ship_names)
    if ship:
        words.expect("barrage")
        return statement(ShipValue, ship, barrage=read_value(words, ShipValue, "barrage"))
    at = words.maybe_name(box.hex_names)
    if at:
        return _survey(words, at)
    formation = words.maybe_name(box.formation_names)
    if formation is None:
        words.unknown(box.hex_names, box.formation_names, box.ship_names)
    if words.take("supply"):
        return _claim(words, formation)
    link = words.take("mixed with", "clear of")
    if link:
        return Mixed(formation, words.name(box.formation_names), mixed=link == "mixed with")
    return statement(HqValues, formation, **_HQ.read_values(words))


def _claim(words: Words, subject: str) -> Statement:
    """It gives every value, so that it replaces the last claim whole."""
    complete = words.expect("complete", "cut") == "complete"
    said = []
    while complete and not words.done:
        said.append(words.expect("tracks", "crossed", "from dime", "from cent", ","))
    sector = next((word.removeprefix("from ").title() for word in said if word.startswith("from")), None)
    return statement(
        SupplyClaim, subject, complete=complete, tracks="tracks" in said, crossed="crossed" in said, sector=sector
    )


def _survey(words: Words, at: str) -> Survey:
    """Of two words that contradict each other, the first counts."""
    said: list[str] = []
    while not said or not words.done:
        words.take("is", ",")
        said.append(words.expect(*_HEX.words))
    terrain = next((word for word in said if word in LETTERS.values()), None)
    bank = next((word for word in said if word in ("west", "east")), None)
    sector = next((word.title() for word in said if word.title() in SECTORS), None)
    if terrain is None and sector:
        terrain = "beach"
    elif terrain is None and ("city" in said or "fort" in said):
        terrain = "open"
    ground = Ground(terrain, city="city" in said, fort="fort" in said) if terrain else None
    return Survey(at, ground=ground, bank=bank, sector=sector)


def forms(box: Box, known: Known, *, any_fact: bool) -> list[Form]:
    spellings = [_HQ, _SHIP, _SNAFU, _REPLACEMENTS, _RULE]
    if not box.terrain.complete:
        spellings += [_HEX, _SUPPLY]
    found = [it.form(known, box.hex_names, box.formation_names, box.ship_names) for it in spellings]
    if any_fact:
        naming = Spelling(HexFacts, "hex {hex} name {name}").form(known, box.hex_names)
        found.append(replace(naming, help="The name of a beach, or of a place."))
    return found
