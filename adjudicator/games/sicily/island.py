"""The map, as far as the pack knows it, and what each step across it costs."""

from collections.abc import Callable
from functools import cache
from typing import Literal

from adjudicator.board import Grid, Layout, side
from adjudicator.games.sicily.data import Data
from adjudicator.games.sicily.facts import COLUMNS, ROWS, HexRow
from adjudicator.rulekit import Malformed

Gait = Literal["foot", "mechanized", "march"]

MESSINA, PALERMO, CATANIA, SYRACUSE = "5903", "2203", "5116", "5423"
AIRFIELDS = 24
UNKNOWN = -1


@cache
def sheet() -> Grid:
    """Every hex of the map sheet, land and sea."""
    return Layout("even").grid(COLUMNS, ROWS)


def under_fighter_cover(place: str) -> bool:
    """Whether a hex is south of the line from Sciacca (1715) to just below Catania (5117)."""
    column, row = int(place[:2]), int(place[2:])
    return column >= 17 and 17 * (row - 15) >= min(column, 51) - 17


class Exits(dict[str, dict[str, int]]):
    """By hex, the half movement points to each neighbour that can be entered, or UNKNOWN. Filled as it is read."""

    def __init__(self, cost: Callable[[str, str], int | None]) -> None:
        self._cost = cost

    def __missing__(self, here: str) -> dict[str, int]:
        costs = ((there, self._cost(here, there)) for there in sheet().neighbours(here))
        found = self[here] = {there: cost for there, cost in costs if cost is not None}
        return found


class Island:
    """`whole` says that the pack has all the land: then a hex that it does not list is sea."""

    def __init__(self, data: Data, whole: bool) -> None:
        self.grid = sheet()
        self.whole = whole
        self.rows: dict[str, HexRow] = {row.hex: row for row in data.hexes}
        self.places = {row.hex: row for row in data.places}
        self.chart = {row.terrain: row for row in data.terrain}
        named = [*self.rows, *self.places, *(end for row in data.hexsides for end in (row.hex, row.neighbour))]
        for place in named:
            if place not in self.grid:
                raise Malformed(f"Hex {place} is off the map, which runs from 0401 to 6233. Correct it.")
        for row in data.hexsides:
            if not self.grid.adjacent(row.hex, row.neighbour):
                raise Malformed(f"hexsides.csv joins {row.hex} and {row.neighbour}, which do not touch.")
        self.terrain = {row.hex: row.terrain for row in data.hexes if row.terrain}
        self.levels = {row.hex: row.level for row in data.hexes if row.level is not None}
        self.towns = {row.hex: row.town for row in data.hexes if row.town}
        self.coast = frozenset(row.hex for row in data.hexes if row.coast)
        self.yellow = frozenset(row.hex for row in data.hexes if row.yellow)
        self.airfields: dict[str, str] = {row.hex: row.airfield for row in data.hexes if row.airfield}
        if len(self.airfields) > AIRFIELDS:
            raise Malformed(f"hexes.csv has {len(self.airfields)} airfields, but the game has {AIRFIELDS}.")
        self.ports = {row.hex: row.port for row in data.places if row.port}
        self.rivers = frozenset(side(row.hex, row.neighbour) for row in data.hexsides if row.river)
        self.roads: dict[str, dict[str, str]] = {}
        for row in data.hexsides:
            if row.road:
                self.roads.setdefault(row.hex, {})[row.neighbour] = row.road
                self.roads.setdefault(row.neighbour, {})[row.hex] = row.road
        self.barred = cache(self._barred)
        self.exits: dict[Gait, Exits] = {
            "foot": Exits(lambda here, there: self._tactical("foot", here, there)),
            "mechanized": Exits(lambda here, there: self._tactical("mechanized", here, there)),
            "march": Exits(self._strategic),
        }

    def title(self, place: str) -> str:
        """`Nicosia (3911)`, or just the number."""
        name = self.name(place)
        return f"{name} ({place})" if name else place

    def name(self, place: str) -> str:
        row = self.places.get(place) or self.rows.get(place)
        return (row.name or "") if row else ""

    def sea(self, place: str) -> bool:
        return self.terrain.get(place, "sea" if self.whole else None) == "sea"

    def _barred(self, place: str) -> bool:
        """Whether no unit at all can be there."""
        return self.sea(place) or self.figure(self.terrain.get(place), "foot") == 0

    def too_steep(self, place: str) -> bool:
        """Whether the pack shows it to be a mountain that is neither on a road nor beside one."""
        return self.terrain.get(place) == "mountain" and not any(
            near in self.roads or not (self.whole or near in self.terrain)
            for near in (place, *self.grid.neighbours(place))
        )

    def figure(self, row: str | None, column: str) -> int | None:
        """A cell of the terrain chart."""
        found: int | None = getattr(self.chart.get(row or ""), column, None)
        return found

    def _strategic(self, here: str, there: str) -> int | None:
        if self.barred(there):
            return None
        road = self.roads.get(here, {}).get(there)
        if road:
            return self.figure(road, "march") or UNKNOWN
        return None if here in self.terrain and there in self.terrain else UNKNOWN

    def _tactical(self, gait: Gait, here: str, there: str) -> int | None:
        ground = self.figure(self.terrain.get(there), gait)
        if self.sea(there) or ground == 0 or (gait == "mechanized" and self.too_steep(there)):
            return None
        road = self.roads.get(here, {}).get(there)
        if road:
            parts = [self.figure(road, gait)]
        elif here in self.levels and there in self.levels:
            parts = [ground]
            if side(here, there) in self.rivers:
                parts.append(self.figure("river", gait))
            if self.levels[there] > self.levels[here]:
                parts.append(self.figure("uphill", gait))
        else:
            return UNKNOWN
        if there in self.towns:
            parts.append(self.figure(self.towns[there], gait))
        return UNKNOWN if None in parts else max(1, sum(part or 0 for part in parts))
