"""All that a scenario fixes: the counters, the island, the tables and the options."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass

from adjudicator.games.sicily.data import Data, Extent, Options
from adjudicator.games.sicily.facts import ChitRow, UnitRow
from adjudicator.games.sicily.island import AIRFIELDS, Island, under_fighter_cover
from adjudicator.games.sicily.numbers import NUMBERS, REQUIRED
from adjudicator.hexkit.known import Known
from adjudicator.hexkit.loading import check_seats
from adjudicator.rulekit import Malformed, Names, Scenario
from adjudicator.rulekit.unpublished import near

ALLIES, AXIS = "allies", "axis"
LAST_TURN = 20
STACK = 3
MORALES = (1, 2, 3)
ARMIES = {"us": "US", "uk": "UK"}

# Where a unit is when it is not on the map. The first three are no place at all.
WAITING, ABSENT, ELIMINATED = "waiting", "absent", "eliminated"
FIRST_WAVE, SECOND_WAVE, AFLOAT, POOL, EVACUATED = "first wave", "second wave", "afloat", "pool", "evacuated"


@dataclass(frozen=True)
class Counter:
    """A unit as printed. It has a `rating` (its class) and a `morale`, or else a `strength`."""

    name: str
    side: str
    nation: str
    kind: str
    regiment: bool
    division: str | None
    entry: str
    at: str | None
    turn: int | None
    rating: str | None
    morale: int | None
    strength: int | None
    reduced: int | None
    steps: int | None
    move: int | None
    mechanized: bool | None
    doubt: str | None

    @property
    def valued(self) -> bool:
        """Whether enough is known of it to fight with."""
        return bool(self.strength or (self.rating and self.morale))

    @property
    def airborne(self) -> bool:
        return self.kind in ("paratroop", "glider")

    @property
    def fights(self) -> bool:
        """Artillery and depots have no zone of control, and only defend."""
        return self.kind not in ("artillery", "depot")


@dataclass(frozen=True)
class Chit:
    """Strengths for classes A, B and C."""

    front: tuple[int, ...]
    back: tuple[int, ...]

    @classmethod
    def read(cls, front: str, back: str | None) -> "Chit":
        full = tuple(map(int, front.split("-")))
        return cls(full, tuple(map(int, back.split("-"))) if back else tuple((value + 1) // 2 for value in full))

    def strength(self, rating: str, lost: int) -> int:
        """For a unit of this class that has lost so many steps."""
        if lost > 1:
            return 1
        return (self.back if lost else self.front)["ABC".index(rating)]

    def __str__(self) -> str:
        return "-".join(map(str, self.front))


class Box:
    """Raises Malformed if the scenario is unsound. `complete` says that it leaves nothing to the players' word."""

    def __init__(self, scenario: Scenario) -> None:
        check_seats(scenario, (ALLIES, AXIS))
        data = Data.model_validate(scenario.data, strict=True)
        self.options = Options.model_validate(scenario.options)
        self.pack = scenario.pack
        self.historical = data.campaign == "historical"
        self.landing = data.landing is not None
        self.extent = data.landing or Extent(turns=LAST_TURN)
        self.victory = "landing victory" if self.landing else "victory"  # the figure that decides the game
        self.numbers = {row.name: bounded(row.name, row.value) for row in data.numbers}
        self.island = Island(data, "whole map" in self.numbers)
        self.counters = {row.unit: counter_of(row) for row in data.units}
        self.samples = data.samples
        self.wave_beaches = {row.box: tuple(row.beaches.split()) for row in data.boxes}
        self.cups = cups_of(data.chits)
        ground = [*data.hexes, *data.hexsides, *data.terrain]
        self.known = Known([*data.units, *ground, *data.combat, *data.chits, *data.numbers])
        self.data = data
        self.combat = {(row.odds, row.roll): row.result for row in data.combat}
        self.units = Names("unit", self.counters)
        self.hexes = Names("hex", self.island.grid, {row.name: row.hex for row in data.places})
        self.owners = {name: unit.side for name, unit in self.counters.items()}
        self.complete = self._complete()
        if len(self.counters) != len(data.units):
            raise Malformed("Two units have the same name. Rename one.")
        self._check_set_up()

    def _complete(self) -> bool:
        if REQUIRED - self.numbers.keys() or len(self.cups) < len(MORALES) or len(self.island.airfields) < AIRFIELDS:
            return False
        for unit in self.counters.values():
            if not unit.valued or unit.move is None or unit.mechanized is None:
                return False
        return whole_table(self.numbers, self.combat)

    def _check_set_up(self) -> None:
        island = self.island
        stacks: dict[tuple[str, str], int] = {}
        for place in (*island.places, *(beach for beaches in self.wave_beaches.values() for beach in beaches)):
            if place not in island.grid or island.barred(place):
                raise Malformed(f"The game needs land at {place}. Give its terrain in hexes.csv.")
        for unit in self.counters.values():
            allied = ("assault", "drop", "wave", "optional", "port")
            if unit.entry != "schedule" and (unit.entry in allied) != (unit.side == ALLIES):
                raise Malformed(f'{unit.name} is on the wrong side to enter by "{unit.entry}".')
            if unit.entry in ("schedule", "optional") and unit.turn is None:
                raise Malformed(f"{unit.name} is a reinforcement, and needs a turn.")
            if unit.entry == "wave" and unit.at not in self.wave_beaches:
                raise Malformed(f"{unit.name} needs a second-wave box: one of {', '.join(self.wave_beaches)}.")
            if unit.entry not in ("set-up", "coastal", "assault", "drop"):
                continue
            if unit.at is None or unit.at not in island.grid or island.barred(unit.at):
                raise Malformed(f"{unit.name} cannot be set up at {unit.at}. Give it a land hex.")
            if not self.extent.holds(unit.at):
                raise Malformed(f"{unit.name} is set up at {unit.at}, outside the playing area. Widen the area.")
            if unit.side == ALLIES and not under_fighter_cover(unit.at):
                raise Malformed(f"{unit.name} lands at {unit.at}, north of the line from Sciacca to Catania (rule 40).")
            stacks[unit.side, unit.at] = stacks.get((unit.side, unit.at), 0) + 1
            if stacks[unit.side, unit.at] > STACK:
                raise Malformed(f"More than {STACK} units are set up at {unit.at}. Move {unit.name}.")


def heading(column: int) -> str:
    """The heading of a column of the combat table, counted from 1-1."""
    return f"{column + 1}-1" if column >= 0 else f"1-{1 - column}"


def whole_table(numbers: Mapping[str, int], cells: Container[tuple[str, int]]) -> bool:
    """Whether the ends of the combat table are known, and every cell between them."""
    if "worst odds" not in numbers or "best odds" not in numbers:
        return False
    columns = range(1 - numbers["worst odds"], numbers["best odds"])
    return all((heading(column), roll) in cells for column in columns for roll in range(2, 13))


def cups_of(rows: Iterable[ChitRow]) -> dict[int, tuple[Chit, ...]]:
    chits = sorted(rows, key=lambda row: row.chit)
    cups = {m: tuple(Chit.read(row.front, row.back) for row in chits if row.morale == m) for m in MORALES}
    return {morale: cup for morale, cup in cups.items() if cup}


def bounded(name: str, value: int) -> int:
    if name not in NUMBERS:
        raise Malformed(f'There is no figure "{name}"; {near(name, NUMBERS) or "numbers.csv lists them."}')
    _, least, most = NUMBERS[name]
    if not least <= value <= most:
        raise Malformed(f'The figure "{name}" must be from {least} to {most}, not {value}.')
    return value


def counter_of(row: UnitRow) -> Counter:
    if row.rating and row.strength:
        raise Malformed(f"{row.unit} has both a class and a strength. Give it one or the other.")
    return Counter(
        name=row.unit,
        side=ALLIES if row.nation in ARMIES else AXIS,
        regiment=row.size == "regiment",
        **row.model_dump(exclude={"unit", "size"}),
    )
