"""Checking a move: each step is priced, and nothing is changed. No check here can know of a hidden unit.

This is what infantry and vehicles share. Their own rules are in `routes_on_foot.py` and `routes_by_vehicle.py`.
"""

from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple, TypeVar

from adjudicator.games.beachhead.grammar import Bypass, Move
from adjudicator.games.beachhead.state import Entry, Mover, State
from adjudicator.games.beachhead.tables import HEXSIDE_BUILDING, LIGHT
from adjudicator.games.beachhead.units import Unit
from adjudicator.hexkit.wording import half_points
from adjudicator.rulekit import Order, Refusal

_STUCK = ("broken", "pinned", "melee", "shocked", "immobile", "bogged")
_DOINGS = {
    "enter": "enters",
    "bypass": "bypasses",
    "occupy": "turns into",
    "search": "searches",
    "start": "starts in",
    "stop": "stops in",
}


@dataclass(frozen=True)
class Step:
    """One expenditure, in half MF or MP."""

    kind: Literal["enter", "bypass", "occupy", "search", "start", "turn", "stop"]
    at: str
    cost: int
    entry: Entry = field(default_factory=Entry)

    @property
    def path(self) -> list[str]:
        return [self.entry.origin, self.at] if self.entry.origin else [self.at]

    def described(self) -> str:
        how = ""
        if self.entry.crossed:
            how = f" over {self.entry.crossed}"
        elif self.entry.by_road:
            how = " by road"
        return f"{_DOINGS[self.kind]} {self.at}{how}"


class Route(NamedTuple):
    units: tuple[Unit, ...]
    steps: tuple[Step, ...]
    move: Move
    doubled: int = 0  # half MF gained by Double Time


def continuing(game: State, units: list[Unit]) -> Mover | None:
    """The move that these units have begun, if they may still go on with it."""
    mover = game.mover
    if mover is None or mover.ended or any(unit.id not in mover.units for unit in units):
        return None
    return mover


def check_mobile(game: State, order: Order, unit: Unit, *, but: str = "") -> None:
    barring = unit.marked(*(mark for mark in _STUCK if mark != but))
    if barring == "bogged":
        order.breach("bog", f"{unit.id} is marked bogged, and cannot move", piece=unit.id, hint=f"use free {unit.id}")
    elif barring:
        order.breach("movement", f"{unit.id} is marked {barring}, and cannot move", piece=unit.id)
    if "moved" in unit.marks and not unit.spent:
        order.breach("phases", f"{unit.id} has fired or acted this turn, and cannot move", piece=unit.id)
    elif unit.spent and continuing(game, [unit]) is None:
        order.breach("one-stack", f"{unit.id} has finished its move", piece=unit.id)


S = TypeVar("S", bound=Step)


class Way(Generic[S]):
    """What walking and driving share."""

    def __init__(self, game: State, order: Order, unit: Unit, move: Move) -> None:
        self.game = game
        self.order = order
        self.unit = unit
        self.move = move
        self.ground = game.ground
        self.grid = game.ground.grid
        self.at = unit.at if unit.on_map else None
        self.corner = unit.corner
        self.found: list[S] = []

    def refuse(self, rule: str, message: str, hint: str | None = None) -> Refusal:
        return Refusal(rule, message, piece=self.unit.id, hint=hint)

    def breach(self, rule: str, message: str, hint: str | None = None) -> None:
        self.order.breach(rule, message, piece=self.unit.id, hint=hint)

    def approach(self, to: str) -> None:
        if self.at is None:
            entry = self.game.box.sides[self.unit.side].entry
            if to not in entry:
                raise self.refuse("set-up", f"{to} is not an entry hex", f"enter at {', '.join(entry[:12])}")
        elif not self.grid.adjacent(self.at, to):
            hint = f"next to {self.at} are {', '.join(self.grid.neighbours(self.at))}"
            raise self.refuse("movement", f"{to} is not next to {self.at}: name every hex of the route", hint)
        elif self.corner is not None:
            exits = [self.grid.step(self.at, side) for side in (self.corner, self.corner + 1)]
            if to not in exits:
                self.breach("bypass", f"this Bypass leads to {' or '.join(filter(None, exits))}, not {to}")
        if self.ground.names[to] == "unknown":
            self.order.declare("terrain", f"the terrain of {to} is not known, and is charged as 1")

    def skirt(self, leg: Bypass) -> tuple[tuple[int, ...], int]:
        """The corners passed in Bypass, and the facing at the last."""
        to = leg.hex
        ground = self.ground
        if self.at is None or not ground.terrain(to).shelter:
            raise self.refuse("bypass", f"only woods or a building can be bypassed, from a hex beside it, not {to}")
        entry = self.grid.direction(to, self.at) or 0
        sides = [self.grid.direction(to, name) for name in leg.along]
        way = next((way for way in (1, -1) if sides == [(entry + way * n) % 6 for n in range(1, len(sides) + 1)]), 0)
        if not way or len(sides) > 5:
            starts = " or ".join(filter(None, (self.grid.step(to, entry + way) for way in (1, -1))))
            raise self.refuse("bypass", f"name the hexes beyond each side of {to} in turn, beginning with {starts}")
        for name in leg.along:
            built = ground.built_on(to, name)
            if built:
                rule = "27" if built == HEXSIDE_BUILDING else "bypass"
                self.breach(rule, f"{to}-{name} has a {built} on it, so it cannot be bypassed")
        enemies = [enemy for enemy in self.game.here(to, self.game.defender) if enemy.threatening]
        if enemies and not self.unit.vehicle:
            self.breach("bypass", f"{to} holds {enemies[0].id}, so infantry cannot bypass it")
        self.order.declare("bypass-room", f"that the drawing in {to} leaves room along {', '.join(leg.along)}")
        corners = tuple((entry + way * n - (way < 0)) % 6 for n in range(len(sides) + 1))
        return corners, (entry + way * len(sides) + (1 if way > 0 else 4)) % 6

    def crossing(self, to: str) -> str | None:
        return None if self.at is None or self.game.gap(self.at, to) else self.ground.barrier(self.at, to)

    def costs(self) -> str:
        """`K5 1, L5 3 over bocage`."""
        parts = []
        for step in self.found:
            name = step.at if step.kind == "enter" else step.kind
            over = f" over {step.entry.crossed}" if step.entry.crossed else ""
            parts.append(f"{name} {half_points(step.cost)}{over}")
        return ", ".join(parts)

    def priced_by(self, light: str, otherwise: str) -> str:
        """The rule to cite for a move that costs too much: Light Bocage has its own."""
        return light if any(step.entry.crossed == LIGHT for step in self.found) else otherwise


def check_stacking(game: State, order: Order, units: list[Unit], at: str) -> None:
    present = dict.fromkeys([*game.here(at, units[0].side), *units])
    halves = sum({"squad": 2, "half-squad": 1, "crew": 1}.get(unit.kind, 0) for unit in present)
    if halves > 6 or sum(unit.kind == "leader" for unit in present) > 4:
        order.declare("stacking", f"{at} is overstacked, and the penalties are left to the players")
