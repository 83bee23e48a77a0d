"""A counter in play."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from adjudicator.games.beachhead.data import Counter
from adjudicator.text import listed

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

    @property
    def threatening(self) -> bool:
        """Known, armed and in good order, so that the enemy must reckon with it."""
        return self.known and self.armed and self.ready

    def marked(self, *marks: str) -> str | None:
        """The first of these marks that it has."""
        return next((mark for mark in marks if mark in self.marks), None)

    def set_mark(self, mark: str, wanted: bool) -> None:
        if wanted:
            self.marks.add(mark)
        else:
            self.marks.discard(mark)

    def _values(self) -> tuple[int, int, int, int]:
        """Firepower, range, morale, and morale when broken."""
        counter = self.counter
        if "half" in self.marks and counter.half:
            return counter.half
        broken = counter.morale if counter.broken is None else counter.broken
        return counter.fp, counter.range, counter.morale, broken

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


def without_loads(units: Sequence[Unit]) -> list[Unit]:
    """The same units, less each weapon whose holder is among them."""
    ids = [unit.id for unit in units]
    return [unit for unit in units if not (unit.weapon and unit.holder in ids)]


def named(units: Iterable[Unit]) -> str:
    """`Able, Baker and Lt`, for the story. A unit's id is the name on its counter."""
    return listed(unit.id for unit in units)


def written(units: Iterable[Unit]) -> str:
    """`Able, Baker, Lt`, for an order."""
    return ", ".join(unit.id for unit in units)


def does(units: Sequence[Unit], phrase: str) -> str:
    """`Able enters K5`, or `Able and Baker enter K5`."""
    verb, space, rest = phrase.partition(" ")
    if len(units) > 1:
        verb = verb.removesuffix("es" if verb.endswith(("sses", "ches")) else "s")
    return f"{named(units)} {verb}{space}{rest}"


def nobody(at: str, seat: str) -> Unit:
    """A stand-in for whatever may be hidden in a hex. It is the only unit with no id."""
    return Unit("", seat, Counter.model_construct(id="", side=seat, kind="stack"), at, marks={"concealed"})
