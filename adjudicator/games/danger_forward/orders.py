"""What each order asks for, once `grammar.py` has read it."""

from dataclasses import dataclass
from typing import NamedTuple

ANY = "any"  # for an Assist: whichever unit may
Targets = tuple[str, ...]  # hexes or pieces, in order of preference


class Activate(NamedTuple):
    formation: str
    prepared: bool | None  # whether to set or lift Prepared Defense; None leaves it as it is


class Again(NamedTuple):
    prepared: bool | None


class Flip(NamedTuple):
    unit: str
    moving: bool | None  # the side asked for; None is whichever is face down


class Screen(NamedTuple):
    unit: str
    on: bool


@dataclass(frozen=True)
class Move:
    piece: str
    via: tuple[str, ...]
    ends: Targets
    toward: bool = False


class Retreat(NamedTuple):
    piece: str
    ends: Targets  # none means off the map


class Fire(NamedTuple):
    """The guns of a barrage. `kind` is `suppress` or `destroy`."""

    kind: str
    arty: int
    ships: tuple[str, ...]


class Barrage(NamedTuple):
    targets: Targets
    fire: Fire
    spotter: str | None


class Aim(NamedTuple):
    """One unit against a target."""

    unit: str
    targets: Targets


class Assault(NamedTuple):
    """A Regular Attack or a Shock Attack, as ordered."""

    unit: str
    targets: Targets
    assist: str | None
    follow: bool
    fire: Fire | None


@dataclass(frozen=True)
class Arrive:
    """A reinforcement's entry area, or its hex, or both."""

    piece: str
    area: str | None
    at: str | None
    join: str | None


@dataclass(frozen=True)
class ArriveAtHq:
    piece: str
    formation: str


class Return(NamedTuple):
    """A unit that may come back on the map beside its HQ."""

    unit: str
    at: str | None


class Sail(NamedTuple):
    ship: str
    sector: str


@dataclass(frozen=True)
class Attach:
    unit: str
    formation: str


@dataclass(frozen=True)
class ArtyTransfer:
    points: int
    formation: str


class SetHex(NamedTuple):
    piece: str
    at: str


class SetSteps(NamedTuple):
    piece: str
    steps: int
