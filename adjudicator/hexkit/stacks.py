"""Where counters stand, and the zones of control that they cast."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from adjudicator.board import Grid
from adjudicator.rulekit import Game, Rules

if TYPE_CHECKING:
    from adjudicator.rulekit.display import Guide

Stacks = dict[str, tuple[str, ...]]


def unstack(stacks: Stacks, unit: str, place: str) -> None:
    """Take a unit out of the stack in a hex. A hex with nothing left in it has no entry."""
    rest = tuple(other for other in stacks[place] if other != unit)
    if rest:
        stacks[place] = rest
    else:
        del stacks[place]


class HexGame(Game):
    """A game of two sides whose counters stand in stacks on a map of hexes. No hex holds both sides.

    `at` has the hex of each unit on the map, and `stacks` has the units in each occupied hex, in the order in which
    they came. Change them only through `put` and `lift`, which keep them and the zones of control in step.
    """

    def __init__(self, rules: Rules, grid: Grid, owners: Mapping[str, str]) -> None:
        """`owners` gives the seat of every unit, in the scenario's order."""
        super().__init__(rules)
        first, second = rules.seats
        self.grid = grid
        self.owners = MappingProxyType(owners)
        self.enemy_of = MappingProxyType({first: second, second: first})
        self.at: dict[str, str] = {}
        self.stacks: Stacks = {}
        self._occupied: dict[str, frozenset[str]] = {}
        self._zones: dict[str, frozenset[str]] = {}

    def guide(self) -> "Guide[Any]":
        from adjudicator.hexkit.guide import HexGuide  # no replay needs it

        return HexGuide(self)

    def put(self, unit: str, place: str, /) -> None:
        """Stand a unit in a hex, from wherever it was."""
        self.lift(unit)
        self.at[unit] = place
        self.stacks[place] = (*self.stacks.get(place, ()), unit)

    def lift(self, unit: str) -> None:
        """Take a unit off the map, if it is on it."""
        if unit in self.at:
            unstack(self.stacks, unit, self.at.pop(unit))
        self._occupied.pop(self.owners[unit], None)
        self._zones.pop(self.owners[unit], None)

    def on_map(self, side: str) -> list[str]:
        """A side's units on the map, in the scenario's order."""
        return [unit for unit, owner in self.owners.items() if owner == side and unit in self.at]

    def occupier(self, place: str) -> str | None:
        """The side whose units stand in a hex."""
        stack = self.stacks.get(place)
        return self.owners[stack[0]] if stack else None

    def occupied(self, side: str) -> frozenset[str]:
        """The hexes in which a side's units stand."""
        if side not in self._occupied:
            held = (place for place, stack in self.stacks.items() if self.owners[stack[0]] == side)
            self._occupied[side] = frozenset(held)
        return self._occupied[side]

    def zone_of(self, unit: str) -> Iterable[str]:
        """The hexes that one unit on the map controls: all six around it, unless a game overrides this.

        If the answer can change while the unit stands still, call `forget_zones` when it does.
        """
        return self.grid.neighbours(self.at[unit])

    def zones(self, side: str) -> frozenset[str]:
        """The hexes in the zones of control of a side's units."""
        if side not in self._zones:
            self._zones[side] = frozenset().union(*map(self.zone_of, self.on_map(side)))
        return self._zones[side]

    def forget_zones(self) -> None:
        self._zones.clear()

    def empty(self, place: str) -> bool:
        return place not in self.stacks
