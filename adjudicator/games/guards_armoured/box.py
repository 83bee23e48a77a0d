"""The map, counters and tables of one scenario, checked and indexed. Nothing here changes during a game."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from adjudicator.board import Grid, Layout
from adjudicator.games.guards_armoured.data import RESULTS, Data, Formation, Settings, turn_number
from adjudicator.games.guards_armoured.facts import (
    CLASSES,
    CounterRow,
    EntryRow,
    EventRow,
    HexRow,
    HexsideRow,
    RoadRow,
    Rulebook,
    TerrainRow,
    Values,
)
from adjudicator.hexkit.facts import Family
from adjudicator.hexkit.known import Known
from adjudicator.hexkit.odds import CombatTable
from adjudicator.rulekit import Malformed, Names

POINT = 6  # costs are kept in sixths of a movement point
LEAST = 2  # no step is free, so that every search is bounded
BARRED = -1
UNKNOWN = -2
HALF = -3  # the player aid's +H, which a pack may read as half the allowance or as a halt
FIRST_TURN = "7th Morning"


def sixths(cost: str | None) -> int:
    if cost is None:
        return UNKNOWN
    if cost == "NA":
        return BARRED
    if cost == "H":
        return HALF
    above, _, below = cost.partition("/")
    return int(above) * POINT // int(below or 1)


def points(cost: int) -> str:
    """Sixths of a point, as a player would write them."""
    whole, part = divmod(cost, POINT)
    fraction = ("", "1/6", "1/3", "1/2", "2/3", "5/6")[part]
    return f"{whole} {fraction}".strip() if whole or not part else fraction


def grid_for(settings: Settings) -> Grid:
    """Where an edge is not known, the grid is made larger than any printed sheet."""
    columns = range(settings.first_column or 0, 1 + (63 if settings.last_column is None else settings.last_column))
    rows = range(settings.first_row or 0, 1 + (35 if settings.last_row is None else settings.last_row))
    return _grid(settings.grid_shift or "odd", columns, rows)


@lru_cache(maxsize=8)
def _grid(shifted: Literal["odd", "even"], columns: range, rows: range) -> Grid:
    return Layout(shifted).grid(columns, rows)


def _both_ways(kinds: Iterable[tuple[str, Iterable[tuple[str, str]]]]) -> dict[tuple[str, str], str]:
    """The kind of each pair of hexes, in either order. Where two share a pair, the later counts."""
    found = {}
    for kind, pairs in kinds:
        for a, b in pairs:
            found[a, b] = found[b, a] = kind
    return found


class Counter(NamedTuple):
    id: str
    side: str
    formation: Formation
    hq: bool
    within: int | None  # of its formation's place; None if it arrives
    arrives: int | None


class Box:
    def __init__(self, data: Data, pack: "Box | None" = None) -> None:
        """Raises Malformed if the parts do not fit together.

        `pack` is the box that the game began with. Orders may name any hex of its grid, so edges that have been
        stated since do not shrink the grid: they put hexes `outside`.
        """
        self.data = data
        self.settings = data.settings
        self.stand_ins = data.stand_ins
        self._frame = pack.settings if pack else self.settings
        self.grid = grid_for(self._frame.model_copy(update={"grid_shift": self.settings.grid_shift}))
        self.outside = frozenset(self.grid).difference(grid_for(self.settings)) if pack else frozenset[str]()
        self.first_turn = turn_number(self.settings.first_turn or FIRST_TURN)
        self.last_turn = turn_number(self.settings.last_turn) if self.settings.last_turn else None
        self.places = {place.name: place for place in data.places}
        self.formations = {formation.name: formation for formation in data.formations}
        self.counters = {counter.id: counter for formation in data.formations for counter in self._counters(formation)}
        self.owners = {name: counter.side for name, counter in self.counters.items()}
        self.weather = {weather.name: weather for weather in data.weather}
        self.fortifications = {kind.name: kind for kind in data.fortifications}
        self.fort_costs = {kind.name: tuple(map(sixths, kind.costs)) for kind in data.fortifications}
        self.chart = {kind.name: kind for kind in data.chart}
        self.terrain = {name: kind for kind, hexes in sorted(data.terrain.items()) for name in hexes}
        self.sides = _both_ways(sorted(data.sides.items()))
        self.roads = _both_ways((kind, pairwise(hexes)) for kind, hexes in reversed(data.roads))
        self.odds = CombatTable("Combat Results Table", data.odds, data.results, RESULTS, first_roll=2)
        self.entries = tuple(sorted({formation.entry for formation in data.formations if formation.entry}))
        self._check_rules()
        self._check_map()

        self._costs = {kind.name: tuple(map(sixths, kind.costs)) for kind in data.chart}
        self.known_steps: tuple[dict[str, dict[str, int]], ...] = ({}, {}, {})
        barred = {pair for pair, kind in self.sides.items() if self._costs.get(kind) == (BARRED,) * 3}
        self.parted = barred.difference(self.roads)  # the pairs of hexes between which nobody can cross
        self.by_road = cache(self._by_road)
        self.touching = cache(self._touching)
        self.least = min([POINT, *(max(cost, LEAST) for costs in self._costs.values() for cost in costs if cost >= 0)])
        self.mapped = self._whole_map_is_known()

        self.hex_names: Names = pack.hex_names if pack else Names("hex", self.grid)
        bare = {name.replace("(", "").replace(")", "").replace(".", ""): name for name in self.counters}
        self.counter_names = Names("unit", self.counters, bare)
        self.formation_names = Names("formation", self.formations)
        self.entry_names = Names("entry", self.entries, {f"entry {name}": name for name in self.entries})
        teeth = {name.replace("'", ""): name for name in self.fortifications if "'" in name}
        self.fort_names = Names("fortification", self.fortifications, teeth)

    @property
    def scores(self) -> bool:
        """Whether an owner has given any of the victory conditions."""
        kills = (self.settings.british_kill, self.settings.german_kill)
        return bool(self.data.objectives or self.data.levels or kills != (None, None))

    def span(self, a: str, b: str) -> tuple[int, int]:
        """The least and the greatest that a distance can be. They differ only while the grid's parity is unknown."""
        distance = self.grid.distance(a, b)
        if self.settings.grid_shift is not None:
            return distance, distance
        other = self._other_grid.distance(a, b)
        return min(distance, other), max(distance, other)

    def steps(self, mobility: int, here: str) -> dict[str, int]:
        """What it costs a class to enter each neighbour, before fortifications: sixths, BARRED or UNKNOWN."""
        found = self.known_steps[mobility].get(here)
        if found is None:
            found = {there: self._step(mobility, here, there) for there in self.grid.neighbours(here)}
            self.known_steps[mobility][here] = found
        return found

    def ground_cost(self, mobility: int, kind: str | None) -> int:
        costs = self._costs.get(kind or "")
        return UNKNOWN if costs is None or costs[mobility] == HALF else costs[mobility]

    def _touching(self, here: str) -> tuple[str, ...]:
        """The neighbours that zones of control and attacks reach: all but those across a side that nobody can cross."""
        return tuple([there for there in self.grid.neighbours(here) if (here, there) not in self.parted])

    def _by_road(self, here: str) -> tuple[str, ...]:
        return tuple([there for there in self.grid.neighbours(here) if (here, there) in self.roads])

    @cached_property
    def _other_grid(self) -> Grid:
        return grid_for(self._frame.model_copy(update={"grid_shift": "even"}))

    def _step(self, mobility: int, here: str, there: str) -> int:
        if there in self.outside:
            return BARRED
        road = self.roads.get((here, there))
        if road is not None and self.ground_cost(mobility, road) != BARRED:
            parts = [self.ground_cost(mobility, road)]
        else:
            parts = [self.ground_cost(mobility, self.terrain.get(there))]
            if (here, there) in self.sides:
                parts.append(self.ground_cost(mobility, self.sides[here, there]))
        if BARRED in parts:
            return BARRED
        return UNKNOWN if UNKNOWN in parts else max(sum(parts), LEAST)

    def _whole_map_is_known(self) -> bool:
        settings = self.settings
        edges = (settings.first_column, settings.last_column, settings.first_row, settings.last_row)
        if settings.grid_shift is None or None in edges or len(self.terrain) != len(self.grid) - len(self.outside):
            return False
        kinds = {*self.terrain.values(), *self.sides.values(), *self.roads.values()}
        return all(kind in self._costs and UNKNOWN not in self._costs[kind] for kind in kinds)

    @cached_property
    def known(self) -> Known:
        """The pack's facts as rows, already validated. Every counter has a row."""
        values = dict.fromkeys(self.counters, Values.model_construct()) | self.data.values
        counters = [CounterRow.model_construct(counter=name, **vars(values[name])) for name in self.counters]
        entries = [EntryRow.model_construct(entry=name, hex=place) for name, place in sorted(self.data.entries.items())]
        rulebook = Rulebook.model_construct(**{name: getattr(self.settings, name) for name in Rulebook.model_fields})
        return Known([*counters, *entries, rulebook, *(() if self.stand_ins else self._map_rows())])

    def _map_rows(self) -> Iterator[Family]:
        """A place has no row, as the player aid may have lost some of its hexes."""
        data = self.data
        for kind in data.chart:
            costs: dict[str, Any] = dict(zip(CLASSES, kind.costs, strict=True))
            yield TerrainRow.model_construct(kind=kind.name, modifier=kind.modifier, **costs)
        for place in self.terrain | data.forts:
            yield HexRow.model_construct(
                hex=place, terrain=self.terrain.get(place), fortification=data.forts.get(place)
            )
        for (a, b), side in self.sides.items():
            if a < b:
                yield HexsideRow.model_construct(hex=a, neighbour=b, kind=side)
        for road, hexes in data.roads:
            yield RoadRow.model_construct(kind=road, hexes=", ".join(hexes))
        for chit, effect in data.events.items():
            if chit.isdecimal():
                yield EventRow.model_construct(chit=int(chit), effect=effect)
        yield from (*(data.effects or ()), *(data.objectives or ()), *(data.levels or ()))

    def _counters(self, formation: Formation) -> list[Counter]:
        placed = formation.place in self.places and len(formation.within) == len(formation.counters)
        if placed == bool(formation.arrives and formation.entry):
            raise Malformed(
                f"{formation.name} needs a known place and a `within` for each counter, or `arrives` and `entry`."
            )
        arrives = None if placed else turn_number(formation.arrives or "")
        return [
            Counter(
                id=name,
                side=formation.side,
                formation=formation,
                hq=index == 0,
                within=formation.within[index] if placed else None,
                arrives=arrives,
            )
            for index, name in enumerate(formation.counters)
        ]

    def _check_rules(self) -> None:
        data, settings = self.data, self.settings
        counters = sum(len(formation.counters) for formation in data.formations)
        if len(self.formations) != len(data.formations) or len(self.counters) != counters:
            raise Malformed("Two formations or two counters have the same name. Rename one.")
        if len(self.weather) != 6 or settings.weather not in ("roll", "lower", "stated", *self.weather):
            raise Malformed(f"The weather must be roll, lower, stated or one of six kinds: {', '.join(self.weather)}.")
        if self.last_turn is not None and self.last_turn < self.first_turn:
            raise Malformed(f"The last turn, {settings.last_turn}, is before the first. Choose a later one.")
        if data.stand_ins and (self.last_turn is None or not set(self.entries) <= set(data.entries)):
            raise Malformed("The stand-in rules need a last turn and a hex for every entry.")

    def _check_map(self) -> None:
        data = self.data
        named = [*self.terrain, *data.forts, *data.entries.values(), *(pair[0] for pair in (*self.sides, *self.roads))]
        named += [name for place in data.places for name in (*place.hexes, *place.doubtful)]
        named += [row.hex for row in data.objectives or ()]
        if data.stand_ins:
            named.append(data.stand_ins.objective)
        off = [name for name in named if name not in self.grid or name in self.outside]
        if off:
            raise Malformed(f"Hex {min(off)} is off the map. Correct it, or the map's first and last column and row.")
        apart = [pair for pair in (*self.sides, *self.roads) if not self.grid.adjacent(*pair)]
        if apart:
            raise Malformed(
                f"A road or hexside joins {' and '.join(min(apart))}, which are not adjacent when the "
                f"{self.settings.grid_shift or 'odd'} columns are shifted. Correct the hexes, or `grid_shift`."
            )
        unknown = set(data.forts.values()) - set(self.fortifications)
        if unknown:
            raise Malformed(f"{min(unknown)} is not a fortification. Use {', '.join(self.fortifications)}.")
