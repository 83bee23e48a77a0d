"""A counter in play."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from adjudicator.games.beachhead.data import Counter

WAITING, UNSEEN, ELIMINATED = "waiting", "unseen", "eliminated"
BOXES = (WAITING, UNSEEN, ELIMINATED)

# The marks that a player may name, in `mark`, `propose set` and conditions.
MARKS = (
    *("broken", "dm", "pinned", "cx", "concealed", "wa", "melee", "half", "wounded", "jammed"),
    *("motion", "bogged", "mired", "immobile", "shocked", "schuerzen", "exposed"),
)
# These last until the player turn ends. A vehicle's machine guns have fire marks of their own.
FIRED = ("prep", "first", "final")
PASSING = frozenset(("pinned", "moved", "advanced", "tried", "faust", *FIRED, *(f"mg {mark}" for mark in FIRED)))
_PERSONNEL = ("squad", "half-squad", "crew", "leader")


@dataclass(eq=False)
class Unit:
    id: str
    side: str
    counter: Counter
    at: str  # a hex or a box
    marks: set[str] = field(default_factory=set)
    holder: str | None = None  # who has this weapon, or which vehicle this unit rides
    facing: int = 0
    turret: int = 0
    corner: int | None = None  # where it stands while in Bypass
    spent: int = 0  # half MF or MP, in this Movement Phase
    acquired: tuple[str, int] | None = None  # the hex that a gun has ranged in on, and by how much
    became: list["Unit"] = field(default_factory=list)  # what a concealed stack turned out to hold

    @property
    def kind(self) -> str:
        return "half-squad" if "half" in self.marks else self.counter.kind

    @property
    def on_map(self) -> bool:
        return self.at not in BOXES

    @property
    def personnel(self) -> bool:
        return self.counter.kind in _PERSONNEL

    @property
    def on_foot(self) -> bool:
        """Infantry, or a concealed stack that passes for it."""
        return (self.personnel or self.counter.kind == "stack") and self.holder is None

    @property
    def weapon(self) -> bool:
        return self.counter.kind in ("mg", "scw", "gun")

    @property
    def vehicle(self) -> bool:
        return self.counter.kind == "vehicle"

    @property
    def ready(self) -> bool:
        """In good order."""
        return self.marks.isdisjoint(("broken", "melee", "shocked"))

    @property
    def known(self) -> bool:
        return not self.weapon and "concealed" not in self.marks

    @property
    def armed(self) -> bool:
        return self.fp > 0 or self.counter.gun is not None

    def _values(self) -> tuple[int, int, int, int]:
        c = self.counter
        if "half" in self.marks and c.half:
            return c.half
        return c.fp, c.range, c.morale, c.morale if c.broken is None else c.broken

    @property
    def fp(self) -> int:
        return self._values()[0]

    @property
    def range(self) -> int:
        return self._values()[1]

    @property
    def morale(self) -> int:
        return self._values()[3 if "broken" in self.marks else 2] - ("wounded" in self.marks)

    @property
    def leadership(self) -> int:
        return self.counter.leadership + ("wounded" in self.marks)


def opened(units: Iterable[Unit]) -> list[Unit]:
    """The same units, with each stack that has been opened since replaced by its contents."""
    return [real for unit in units for real in unit.became or [unit]]


def listed(units: Iterable[Unit]) -> str:
    return ", ".join(unit.id for unit in units)


def does(units: Sequence[Unit], phrase: str) -> str:
    """`Able enters K5`, or `Able, Baker enter K5`."""
    verb, space, rest = phrase.partition(" ")
    plural = verb.removesuffix("es" if verb.endswith(("sses", "ches")) else "s")
    return f"{listed(units)} {verb if len(units) == 1 else plural}{space}{rest}"
