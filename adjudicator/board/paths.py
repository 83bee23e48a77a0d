"""Cheapest paths with whole-number costs. Ties break the same way on every machine."""

from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import chain
from threading import Lock

from adjudicator.board.grid import Grid

Cost = Callable[[str, str], int | None]
"""What it costs to go from a hex to its neighbour: zero or more, or None if that step is barred."""


@dataclass(frozen=True)
class Reach:
    """`costs` has every hex reached, the starts included, cheapest first and then by name."""

    costs: dict[str, int]
    before: dict[str, str]

    def __contains__(self, name: object) -> bool:
        return name in self.costs

    def path(self, goal: str) -> tuple[str, ...]:
        """The hexes entered on the way to a hex that was reached: without the start, and with the goal."""
        if goal not in self.costs:
            raise KeyError(goal)
        entered = []
        while goal in self.before:
            entered.append(goal)
            goal = self.before[goal]
        return tuple(reversed(entered))


def reach(
    grid: Grid,
    start: str | Iterable[str],
    cost: Cost,
    budget: int | None = None,
    *,
    stops: Callable[[str], bool] | None = None,
    until: Callable[[str], bool] | None = None,
) -> Reach:
    """Every hex that can be reached within `budget` from one start, or from the nearest of several.

    A hex for which `stops` holds can be entered but not left, unless it is a start. The search ends early at the first
    hex for which `until` holds, which is then the last in `costs`.
    """
    best = {start: 0} if isinstance(start, str) else dict.fromkeys(start, 0)
    queue = sorted((0, name) for name in best)
    costs: dict[str, int] = {}
    before: dict[str, str] = {}
    neighbours = grid.neighbours
    while queue:
        spent, here = heappop(queue)
        if here in costs:
            continue
        costs[here] = spent
        if until is not None and until(here):
            break
        if stops is not None and here in before and stops(here):
            continue
        for there in neighbours(here):
            if there in costs or (step := cost(here, there)) is None:
                continue
            total = spent + step
            if (budget is None or total <= budget) and (there not in best or total < best[there]):
                best[there], before[there] = total, here
                heappush(queue, (total, there))
    return Reach(costs, before)


class Search:
    """`reach` over a table of step costs, which goes only as far as it is asked to and can be asked again."""

    def __init__(self, start: str, exits: Callable[[str], Mapping[str, int]]) -> None:
        self._exits = exits
        self._best = {start: 0}
        self._queue = [(0, start)]
        self._costs: dict[str, int] = {}
        self._before: dict[str, str] = {}
        self._lock = Lock()  # games on one map share their searches

    def cost(self, goal: str, budget: int | None = None) -> int | None:
        """The cost of the cheapest way there, or None if there is none within `budget`."""
        if goal not in self._costs:
            self._extend(goal, budget)
        cost = self._costs.get(goal)
        return None if cost is None or (budget is not None and cost > budget) else cost

    def within(self, budget: int) -> Reach:
        self._extend(None, budget)
        with self._lock:
            return Reach({name: cost for name, cost in self._costs.items() if cost <= budget}, self._before)

    def _extend(self, goal: str | None, budget: int | None) -> None:
        best, queue, costs, before = self._best, self._queue, self._costs, self._before
        with self._lock:
            while queue and goal not in costs and (budget is None or queue[0][0] <= budget):
                spent, here = heappop(queue)
                if here in costs:
                    continue
                costs[here] = spent
                for there, step in self._exits(here).items():
                    if there not in best or spent + step < best[there]:
                        best[there], before[there] = spent + step, here
                        heappush(queue, (spent + step, there))


def cheapest(
    grid: Grid,
    start: str,
    goal: str,
    cost: Cost,
    budget: int | None = None,
    *,
    stops: Callable[[str], bool] | None = None,
    least: int = 0,
) -> tuple[int, tuple[str, ...]] | None:
    """The cost of the cheapest way and the hexes entered, or None if there is none within `budget`.

    `least` is a floor on the cost of any one step. The higher it is, the less of the map is searched.
    """
    best = {start: 0}
    before: dict[str, str] = {}
    queue = [(0, 0, start)]
    while queue:
        _, owed, here = heappop(queue)
        spent = -owed
        if spent > best[here]:
            continue
        if here == goal:
            return spent, Reach(best, before).path(goal)
        if stops is not None and here != start and stops(here):
            continue
        for there in grid.neighbours(here):
            if (step := cost(here, there)) is None:
                continue
            total = spent + step
            if there in best and total >= best[there]:
                continue
            hope = total + least * grid.distance(there, goal)
            if budget is None or hope <= budget:
                best[there], before[there] = total, here
                heappush(queue, (hope, -total, there))
    return None


def spread(
    grid: Grid, start: str | Iterable[str], passable: Callable[[str, str], bool], limit: int | None = None
) -> dict[str, int]:
    """How many steps away each connected hex is, nearest first. A faster `reach`, where every step costs one."""
    steps = {start: 0} if isinstance(start, str) else dict.fromkeys(start, 0)
    edge, distance = list(steps), 0
    while edge and (limit is None or distance < limit):
        distance += 1
        last, edge = edge, []
        for here in last:
            for there in grid.neighbours(here):
                if there not in steps and passable(here, there):
                    steps[there] = distance
                    edge.append(there)
    return steps


def flood(
    starts: Iterable[str], exits: Callable[[str], Iterable[str]], shut: Set[str], limit: int | None = None
) -> set[str]:
    """The hexes within `limit` steps that avoid `shut`. A faster `spread`, where the distances do not matter."""
    reached = set(starts)
    edge, steps = set(reached), 0
    while edge and (limit is None or steps < limit):
        edge, steps = set(chain.from_iterable(map(exits, edge))) - reached - shut, steps + 1
        reached |= edge
    return reached
