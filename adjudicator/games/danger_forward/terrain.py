"""The map, as far as the pack knows it."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from adjudicator.board import Grid, Layout, Search, side
from adjudicator.board.grid import FLAT_COMPASS
from adjudicator.games.danger_forward.counters import LEG, SECTORS, TAC, TRUCK
from adjudicator.games.danger_forward.data import MapData
from adjudicator.games.danger_forward.tables import ROUTE_COST, STREAM_COST, TERRAIN_COST, WHOLE
from adjudicator.rulekit import Malformed

ROWS = 28
LETTERS = {".": "open", "b": "beach", "o": "orchard", "r": "rough", "m": "mountain", "~": "ocean", "x": "off"}
_LAST_CITED_COLUMN = 47


def hex_name(column: int, row: int) -> str:
    return f"{column}.{row:02}"


@cache
def grid_of(columns: int) -> Grid:
    """Rows number northward, and even columns sit half a hex north: the booklet's scatter example fixes both."""
    return Layout("even", hex_name, rows_reversed=True).grid(range(1, columns + 1), range(ROWS))


class Ground(NamedTuple):
    """What is in a hex, and what the Terrain Effects Chart makes of it."""

    terrain: str
    city: bool = False
    fort: bool = False

    @property
    def land(self) -> bool:
        return self.terrain not in ("ocean", "off")

    @property
    def blocks(self) -> bool:
        return self.city or self.terrain in ("orchard", "rough", "mountain")

    @property
    def covers(self) -> bool:
        return self.fort or self.blocks

    @property
    def key(self) -> bool:
        return self.city or self.fort or self.terrain == "mountain"

    @property
    def works(self) -> list[str]:
        return [name for name, present in (("city", self.city), ("fort", self.fort)) if present]

    def __str__(self) -> str:
        return " ".join((self.terrain, *self.works))


def read_layer(text: str, columns: int, letters: str, what: str) -> Iterator[tuple[str, str]]:
    """Each hex of a layer with its letter, but for those marked `?`."""
    lines = text.split()
    if lines and (len(lines) != ROWS or any(len(line) != columns or line.strip(letters + "?") for line in lines)):
        raise Malformed(f"The map's {what} must be {ROWS} lines of {columns} characters, each one of {letters}?")
    for row, line in enumerate(reversed(lines)):
        for column, letter in enumerate(line, start=1):
            if letter != "?":
                yield hex_name(column, row), letter


def write_layer(letters: dict[str, str], columns: int) -> str:
    rows = range(ROWS - 1, -1, -1) if letters else ()
    return "\n".join("".join(letters.get(hex_name(c, row), "?") for c in range(1, columns + 1)) for row in rows)


class Terrain:
    """One map and playing area. It never changes, and remembers the step costs that it has worked out."""

    def __init__(self, data: MapData, playing: str | None) -> None:
        """Raises Malformed."""
        self.grid = grid_of(data.columns)
        self.playing = playing
        self.labels = dict(zip(self._hexes(" ".join(data.labels)), data.labels.values(), strict=False))
        cities = set(self._hexes(data.cities))
        forts = set(self._hexes(data.forts))
        plain = {letter: Ground(terrain) for letter, terrain in LETTERS.items()}
        self.ground = {
            at: Ground(LETTERS[letter], at in cities, at in forts) if at in cities or at in forts else plain[letter]
            for at, letter in read_layer(data.terrain, data.columns, "".join(LETTERS), "terrain")
        }
        self.mapped = {at for at, _ in read_layer(data.mapped, data.columns, "y", "mapped layer") if at in self.ground}
        self.mapped.update(at for at, ground in self.ground.items() if not ground.land)
        self.complete = all(at in self.mapped for at in self.grid.names[: _LAST_CITED_COLUMN * ROWS])
        if self.complete:
            self.ground |= {at: plain["x"] for at in self.grid if at not in self.mapped}
            self.mapped = set(self.grid)
        banks = read_layer(data.bank, data.columns, "we", "banks")
        self.bank = {at: "west" if letter == "w" else "east" for at, letter in banks}
        self.naval = {at: letter == "y" for at, letter in read_layer(data.naval, data.columns, "yn", "gunfire limit")}
        self.outside = {at for at, bank in self.bank.items() if playing and bank != playing}
        self._closed = self.outside | {at for at, ground in self.ground.items() if not ground.land}
        self.areas: dict[str, tuple[str, ...]] = {area: self._hexes(hexes) for area, hexes in data.areas.items()}
        self.beaches = {at: sector for sector in SECTORS for at in self.areas.get(sector, ())}
        self.sources: dict[str, tuple[str, ...]] = {seat: self._hexes(hexes) for seat, hexes in data.sources.items()}
        self.routes = self._routes(data)  # by hex and neighbour, the kinds that join them
        self.sides = self._sides(data)
        self.roads = self._network({"road"})
        self.ways = self._network({"road", "track"})
        self._exits: dict[str, dict[str, dict[str, int]]] = {LEG: {}, TAC: {}, TRUCK: {}}
        self._entered: dict[str, dict[str, dict[str, int]]] = {LEG: {}, TAC: {}, TRUCK: {}}
        self.in_sight: dict[tuple[str, int], tuple[str, ...]] = {}  # by hex and range, if the map is complete
        self.distances = lru_cache(maxsize=256)(self._distances)

    def _hexes(self, text: str) -> tuple[str, ...]:
        hexes = tuple(text.split())
        for at in hexes:
            if at not in self.grid:
                raise Malformed(f'The map has no hex "{at[:20]}". Write hexes as column.row, such as 9.05.')
        return hexes

    def _pair(self, a: str, b: str) -> tuple[str, str]:
        if a not in self.grid or not self.grid.adjacent(a, b):
            raise Malformed(f'The map joins "{a[:20]}" and "{b[:20]}", which are not neighbouring hexes.')
        return side(a, b)

    def _routes(self, data: MapData) -> dict[str, dict[str, set[str]]]:
        routes: dict[str, dict[str, set[str]]] = {}
        for kind, chains in data.routes.items():
            for a, b in (self._pair(*pair) for chain in chains for pair in pairwise(self._hexes(chain))):
                routes.setdefault(a, {}).setdefault(b, set()).add(kind)
                routes.setdefault(b, {}).setdefault(a, set()).add(kind)
        return routes

    def _sides(self, data: MapData) -> dict[tuple[str, str], str]:
        sides: dict[tuple[str, str], str] = {}
        for feature, lists in data.sides.items():
            for pair in " ".join(lists).split():
                a, _, b = pair.partition("/")
                sides[self._pair(a, b)] = feature
        return sides

    def _network(self, kinds: set[str]) -> dict[str, tuple[str, ...]]:
        network = {
            at: tuple(sorted(there for there, joins in exits.items() if joins & kinds and there not in self.outside))
            for at, exits in self.routes.items()
            if at not in self.outside
        }
        return {at: exits for at, exits in network.items() if exits}

    def exits(self, at: str, mode: str) -> dict[str, int]:
        """The half points to each neighbour that is not barred. Where the map is not known, the least they can be."""
        found = self._exits[mode].get(at)
        if found is None:
            costs = ((there, self._cost(at, there, mode)) for there in self.grid.neighbours(at))
            found = self._exits[mode][at] = {there: cost for there, cost in costs if cost is not None}
        return found

    def _cost(self, a: str, b: str, mode: str) -> int | None:
        if b in self._closed:
            return None
        if a not in self.mapped or b not in self.mapped:
            return 1
        if a in self.routes and b in self.routes[a]:
            return min(ROUTE_COST[kind][mode] for kind in self.routes[a][b])
        cost = TERRAIN_COST[self.ground[b].terrain][mode]
        feature = self.sides.get(side(a, b))
        if cost is None or feature == "barrier" or TERRAIN_COST[self.ground[a].terrain][mode] is None:
            return None  # A step must be legal in reverse, too.
        return cost + STREAM_COST[mode] if feature == "stream" and cost != WHOLE else cost

    def entry_cost(self, at: str, mode: str) -> int | None:
        """To come on from off the map: along the hex's best route, if it has one."""
        if at not in self.mapped:
            return 1
        if at in self.routes:
            return min(ROUTE_COST[kind][mode] for kinds in self.routes[at].values() for kind in kinds)
        return TERRAIN_COST[self.ground[at].terrain][mode]

    def bearing(self, a: str, b: str) -> tuple[str, str]:
        """A hexside as a sheet has it: one of its hexes, and the direction from there to the other."""
        low, high = side(a, b)
        return low, FLAT_COMPASS[self.grid.direction(low, high) or 0]

    def on_edge(self, at: str) -> bool:
        near = self.grid.neighbours(at)
        return len(near) < 6 or any(there in self.ground and self.ground[there].terrain == "off" for there in near)

    def _distances(self, goal: str, mode: str) -> Search:
        """The half points from each hex to `goal` over the empty map. A goal that cannot be entered counts as ten."""
        last = dict.fromkeys(self.grid.neighbours(goal), 20) | self._entrances(goal, mode)
        return Search(goal, lambda at: last if at == goal else self._entrances(at, mode))

    def _entrances(self, at: str, mode: str) -> dict[str, int]:
        """The half points from each neighbour that is not barred. A mountain counts as four points."""
        found = self._entered[mode].get(at)
        if found is None:
            costs = ((there, self._cost(there, at, mode)) for there in self.grid.neighbours(at))
            found = {there: 8 if cost == WHOLE else cost for there, cost in costs if cost is not None}
            self._entered[mode][at] = found
        return found


@lru_cache(maxsize=6)
def terrain_of(data: str, playing: str | None) -> Terrain:
    """Games on one map share its Terrain. `data` is a MapData as JSON."""
    return Terrain(MapData.model_validate_json(data), playing)
