"""The map as one moving piece finds it, and the search of where it can get to."""

from collections.abc import Mapping
from functools import lru_cache

from adjudicator.board import reach
from adjudicator.frozen import frozen
from adjudicator.games.danger_forward.terrain import Terrain

Path = tuple[str, ...]


@frozen
class Going:
    terrain: Terrain
    mode: str
    closed: frozenset[str]
    zone: frozenset[str]  # the enemy zones of control that affect this class
    halts: frozenset[str]
    slowed: frozenset[str]

    def cost(self, here: str, there: str) -> int | None:
        """In half points, or None if the step is barred."""
        cost = self.terrain.exits(here, self.mode).get(there)
        if cost is None or there in self.closed or (there in self.zone and here in self.zone):
            return None
        return cost + 2 if there in self.slowed else cost


@lru_cache(maxsize=256)
def explore(going: Going, start: str, budget: int) -> Mapping[str, tuple[int, Path]]:
    """The cost and the hexes entered to each hex in reach. Drafting, signing and storing a move share one search."""
    ways = reach(going.terrain.grid, start, going.cost, budget, stops=going.halts.__contains__)
    found: dict[str, tuple[int, Path]] = {}
    for at, cost in ways.costs.items():
        found[at] = (cost, () if at == start else (*found[ways.before[at]][1], at))
    return found
