"""The facts that only the printed game gives. A pack supplies them, or the players state them as they are needed.

Each family is one sheet of an owner's pack, and its docstring is the help that the owner reads.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Annotated, Any, Literal

from pydantic import Field

from adjudicator.board.grid import FLAT_COMPASS
from adjudicator.games.danger_forward.counters import AREAS, SECTORS, SIDES
from adjudicator.games.danger_forward.terrain import LETTERS, Ground
from adjudicator.hexkit.facts import Family, columns, key, key_fields, value
from adjudicator.hexkit.known import Known
from adjudicator.rulekit import Malformed, Names
from adjudicator.rulekit.unpublished import Json, Row, Value

RULE_VALUES = {  # the least and the most of each
    "static zoc": (0, 1),
    "support range": (1, 6),
    "yellow dots": (0, 1),
    "outline": (0, 1),
    "refuge": (0, 1),
}
_SIDES = Names("side", SIDES)
_COMPASS = Names("direction", FLAT_COMPASS)
_RATINGS = 'such as "arrow Red 3 r2 AR4 Tac 5"'


def _hexsides(kind: str) -> Any:
    return value(f"the hexsides with a {kind}, such as N, SE", of=_COMPASS, several=True, adds=True)


class HexFacts(Family, file="hexes.csv"):
    """The map, a row a hex. Supply is traced once every hex of columns 1 to 47 is mapped, ocean or off."""

    hex: str = key("column.row", of="hex")
    terrain: str | None = value(
        "what is in it; off is beyond the map's edge", of=Names("terrain", LETTERS.values()), unlocks=("24",)
    )
    works: str | None = value("city, fort or both", of=Names("work", ("city", "fort")), several=True)
    roads: str | None = _hexsides("road")
    tracks: str | None = _hexsides("track")
    railroads: str | None = _hexsides("railroad")
    streams: str | None = _hexsides("stream")
    barriers: str | None = _hexsides("barrier")
    area: str | None = value("its entry area or Beach Sector", of=Names("entry area", AREAS))
    source: str | None = value("the side whose supply source it is", of=_SIDES)
    mapped: bool | None = value(
        "yes once the columns before this one give all that the hex has", unlocks=("15", "50", "52", "C6.3")
    )
    bank: Literal["west", "east"] | None = value("its side of the Acate and the Terrana", unlocks=("67", "68"))
    naval: bool | None = value("whether it is on or within the Naval Gunfire Limit", unlocks=("35",))
    name: Annotated[str, Field(max_length=40)] | None = value(
        "the named beach that it is part of, such as Red 2, or else a place's name", unlocks=("15b",)
    )

    @property
    def ground(self) -> Ground | None:
        if self.terrain is None:
            return None
        works = names_in(self.works)
        return Ground(self.terrain, city="city" in works, fort="fort" in works)


class HqValues(Family, file="formations.csv", unlocks=("C14.1",)):
    """Each HQ's Command Radius, Arty Points, Second Activation number and movement allowance."""

    formation: str = key("the formation", of="formation")
    radius: int | None = value("its Command Radius", 1, 40)
    arty: int | None = value("its Arty Points", 0, 9)
    second: int | None = value("the least die that gives it a Second Activation", 1, 7)
    ma: int | None = value("the movement allowance of its HQ", 1, 40)


class ShipValue(Family, file="ships.csv", unlocks=("C14.2",)):
    """Each ship's Barrage value."""

    ship: str = key("the ship", of="ship")
    barrage: int | None = value("its Barrage value", 1, 2)


class DailySnafu(Family, file="snafu.csv", unlocks=("11",)):
    """The daily SNAFU modifiers, from the turn track."""

    side: str = key("the side", of=_SIDES)
    day: int = key("the day of July", 10, 12)
    modifier: int | None = value("what is added to its SNAFU rolls", -9, 9)


class ReplacementRow(Family, file="replacements.csv", unlocks=("4",)):
    """The AV and other replacements for each roll of one die, before any halving."""

    side: str = key("the side", of=_SIDES)
    roll: int = key("the die", 1, 6)
    av: int | None = value("the replacements for AV units", 0, 20)
    other: int | None = value("the replacements for other units", 0, 20)


class RuleValue(Family, file="settings.csv"):
    """static zoc: 1 if static units have a zone of control. support range: the range of the 753rd.

    yellow dots: 1 once counters.csv marks every such unit irreplaceable.
    outline, refuge: 1 to have mixed formations, or retreats to the HQ, judged by this program's stand-ins.
    """

    setting: str = key("the setting", of=Names("setting", RULE_VALUES))
    value: int | None = value("0 or 1, or for support range from 1 to 6", 0, 6)


class CounterValues(Family, file="counters.csv"):
    """The combat units, to correct against your own."""

    unit: str = key("the unit", of="unit")
    steps: int | None = value("at full strength", 1, 12)
    deployed: str | None = value(f"its Deployed side, {_RATINGS}")
    move: str | None = value("its Move side; blank if it has one side")
    irreplaceable: bool | None = value("whether it has a yellow dot")


class SupplyClaim(Family):
    """A supply route as its owner states it, where the map is not known. It may change, so no pack holds it."""

    formation: str = key("the formation, or Fargo", of="formation")
    complete: bool = value("whether its MSR is Complete", default=True)
    tracks: bool = value("whether it uses tracks", default=False)
    crossed: bool = value("whether it shares a hex with another formation's", default=False)
    sector: str | None = value("the Beach Sector that it draws on", of=Names("sector", SECTORS))


NUMBERS = (HqValues, ShipValue, DailySnafu, ReplacementRow, RuleValue)
"""The families that a scenario and a position carry as one table, under names such as `1 Inf:radius`."""


def flat_name(*keys_and_field: Value) -> str:
    return ":".join(map(str, keys_and_field))


def names_in(cell: Value) -> list[str]:
    """The names in a cell that holds several."""
    return str(cell).split(", ") if cell else []


def corrections(row: Row, traits: Sequence[str]) -> Json:
    """What a row of counters.csv changes in a counter that has these traits."""
    changes: Json = {field: row[field] for field in ("steps", "deployed", "move") if row.get(field)}
    if row.get("irreplaceable") is not None:
        others = [trait for trait in traits if trait != "irreplaceable"]
        changes["traits"] = [*others, "irreplaceable"] if row["irreplaceable"] else others
    return changes


def row_keys(family: type[Family], subjects: Mapping[str, Sequence[str]]) -> list[tuple[Value, ...]]:
    """The keys of every row that a family of numbers can have. `subjects` has the formations and the ships."""
    choices: list[Iterable[Value]] = []
    for field in key_fields(family):
        column = columns(family)[field]
        if field in subjects:
            choices.append(dict.fromkeys(subjects[field]))
        else:
            choices.append(column.names or range(column.least, column.most + 1))
    return list(product(*choices))


def flattened(tables: Mapping[str, Sequence[Row]]) -> dict[str, Value]:
    """The numbers in a pack's sheets, as a scenario carries them."""
    found: dict[str, Value] = {}
    for family in NUMBERS:
        for row in tables.get(family.file, ()):
            cells = family.from_cells(row)
            keys = [cells.pop(name) for name in key_fields(family)]
            found |= {flat_name(*keys, field): number for field, number in cells.items()}
    return found


def known_from(numbers: Mapping[str, int], subjects: Mapping[str, Sequence[str]]) -> Known:
    """Open a scenario's numbers, which are untrusted. Raises Malformed."""
    unread = dict(numbers)
    rows = []
    for family in NUMBERS:
        fields = {field: column for field, column in columns(family).items() if not column.key}
        for keys in row_keys(family, subjects):
            row: dict[str, Any] = dict(zip(key_fields(family), keys, strict=True))
            for field, column in fields.items():
                name = flat_name(*keys, field)
                least, most = RULE_VALUES[row["setting"]] if family is RuleValue else (column.least, column.most)
                row[field] = unread.pop(name, None)
                if row[field] is not None and not least <= row[field] <= most:
                    raise Malformed(f'The pack gives "{name}" as {row[field]}. It must be from {least} to {most}.')
            rows.append(family.model_construct(**row))
    if unread:
        raise Malformed(f'The pack gives a value for "{next(iter(unread))}", which this game does not have. Remove it.')
    return Known(rows)


def stated_position(known: Known) -> Json:
    """What the position holds of the facts stated: the numbers, the terrain and the supply routes."""
    found: Json = {}
    for said in known.stated():
        row = known.get(said.family, *said.keys)
        if isinstance(row, SupplyClaim):
            found[row.formation] = [row.complete, row.tracks, row.crossed, row.sector]
        elif isinstance(row, HexFacts):
            if row.terrain is not None:
                found[row.hex] = str(row.ground)
        elif said.family in NUMBERS:
            for field, number in said.values:
                found[flat_name(*said.keys, field)] = number
    return found
