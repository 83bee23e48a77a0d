"""One seat's hidden pieces: what everyone saw done to them, and the ledger that its sealed notes make of that.

In public a hidden piece is a block with no identity, and only the number of blocks in each place means anything. Each
deed has a note that names its pieces. The owner's program plays deeds and notes together to know which piece is
where, and the audit does the very same at the close. So what an honest program signs always passes.

A note has random digits on its first line, and then one name to a line.
"""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count as numbers
from typing import NamedTuple, Protocol

from adjudicator.games.open_table.data import Piece
from adjudicator.text import count, listed

LABEL = "hidden pieces"

Where = str | None  # a place, or None for the pool. On a module's map it may have a point: see `State.berth`


class Untrue(Exception):
    """A note does not bear out its deed."""


def where_is(place: Where) -> str:
    return f"at {place}" if place else "in the pool"


def is_in(where: Where, place: Where) -> bool:
    return where == place or (where or "").partition(" @")[0] == place


class Note(NamedTuple):
    lot: str
    names: list[str]

    @classmethod
    def read(cls, text: str) -> "Note":
        lot, *names = text.split("\n")
        return cls(lot, [name.strip() for name in names])

    def text(self, longest: int) -> str:
        """Each name takes `longest` bytes, so that the note's size tells nothing."""
        return "\n".join([self.lot, *(name + " " * (longest - len(name.encode())) for name in self.names)])


class Deed(Protocol):
    @property
    def note(self) -> int | None:
        """Its number among the seat's notes, if it has one."""

    def play(self, ledger: "Ledger", names: Sequence[str] | None) -> str:
        """Returns the whole truth of it, for the story at the close. `names` is None if its note has been lost."""


@dataclass
class Blocks:
    """What everyone knows of one seat's hidden pieces."""

    names: set[str] = field(default_factory=set)
    at: dict[int, str] = field(default_factory=dict)  # the place of each block on the map, by its number
    deeds: list[Deed] = field(default_factory=list)
    notes: int = 0
    picked: str | None = None  # where a die has picked one, which is yet to be revealed

    @property
    def pool(self) -> int:
        return len(self.names) - len(self.at)

    def there(self, place: str) -> list[int]:
        return [number for number, at in self.at.items() if is_in(at, place)]

    def stand(self, place: str) -> int:
        """Put one more block on the map."""
        number = next(number for number in numbers(1) if number not in self.at)
        self.at[number] = place
        return number

    def hide(self, name: str, place: Where, steps: int) -> None:
        self.names.add(name)
        self.deeds.append(Hidden(name, place, steps))
        if place:
            self.stand(place)


class Ledger:
    """Where each hidden piece truly is, and its steps."""

    def __init__(self, pieces: Mapping[str, Piece]) -> None:
        self.pieces = pieces
        self.at: dict[str, Where] = {}
        self.steps: dict[str, int] = {}
        self.picked: str | None = None
        self.story: list[str] = []
        self._lot = ""
        self._choices = 0

    def play(self, deeds: Iterable[Deed], notes: Iterable[tuple[str, str]]) -> None:
        """Raises Untrue. A take-back frees a number for a new note, so the last note with each label stands."""
        texts = dict(notes)
        for deed in deeds:
            text = texts.get(f"{LABEL} {deed.note}")
            note = None if text is None else Note.read(text)
            self._lot = note.lot if note else self._lot
            if truth := deed.play(self, note.names if note else None):
                self.story.append(truth)

    def there(self, place: Where) -> list[str]:
        return sorted(name for name, at in self.at.items() if at == place)

    def within(self, place: str) -> list[str]:
        return sorted(name for name, at in self.at.items() if is_in(at, place))

    def find(self, names: Sequence[str] | None, places: Sequence[Where]) -> list[str]:
        """The pieces that a note names, one in each of these places. Without a note, the first there stand in."""
        if names is None:
            left = {place: self.there(place) for place in places}
            return [left[place].pop(0) for place in places]
        if not len(set(names)) == len(names) == len(places):
            raise Untrue(f"a note names {count(len(set(names)), 'piece')}, where its order has {len(places)}")
        for name, place in zip(names, places, strict=True):
            if name not in self.at:
                raise Untrue(f"{name[:60]} is none of its hidden pieces")
            if self.at[name] != place:
                raise Untrue(f"{name} is {where_is(self.at[name])}, and not {where_is(place)}")
        return list(names)

    def choose(self, names: Sequence[str], die: int) -> str:
        """The die makes the choice fair. The latest note was sealed before it fell, and its digits make it secret."""
        self._choices += 1
        offset = int.from_bytes(hashlib.sha256(f"pbem lot v1:{self._lot}:{self._choices}".encode()).digest(), "big")
        return names[(offset + die) % len(names)]


class Hidden(NamedTuple):
    """A piece that everyone could see has been hidden where it lay."""

    name: str
    place: Where
    steps: int
    note: None = None

    def play(self, ledger: Ledger, names: Sequence[str] | None) -> str:
        ledger.at[self.name], ledger.steps[self.name] = self.place, self.steps
        return ""


class Moved(NamedTuple):
    places: tuple[Where, ...]
    to: Where
    note: int

    def play(self, ledger: Ledger, names: Sequence[str] | None) -> str:
        names = ledger.find(names, self.places)
        for name in names:
            ledger.at[name] = self.to
            if self.to is None:
                ledger.steps[name] = ledger.pieces[name].steps
        moved = [f"{name} from {place or 'the pool'}" for name, place in zip(names, self.places, strict=True)]
        return f"{listed(moved)} to {self.to or 'the pool'}"


class Stepped(NamedTuple):
    places: tuple[Where, ...]
    change: int
    note: int

    def play(self, ledger: Ledger, names: Sequence[str] | None) -> str:
        found = ledger.find(names, self.places)
        for name in found:
            has, full = ledger.steps[name], ledger.pieces[name].steps
            if names is not None and has + self.change > full:
                raise Untrue(f"{name} has {has} of its {count(full, 'step')}, and cannot gain {self.change}")
            if names is not None and has + self.change < 1:
                raise Untrue(f"{name} has {count(has, 'step')}, and cannot lose {-self.change} and stay on the map")
            ledger.steps[name] = max(1, min(full, has + self.change))
        return listed(f"{name} to {count(ledger.steps[name], 'step')}" for name in found)


class Drawn(NamedTuple):
    to: str
    barred: tuple[str, ...]
    among: int
    die: int
    steps: int | None  # None for full strength
    note: int

    def play(self, ledger: Ledger, names: Sequence[str] | None) -> str:
        pool = [name for name in ledger.there(None) if name not in self.barred]
        if names is not None and len(pool) != self.among:
            raise Untrue(f"its pool had {count(len(pool), 'piece')} to draw from, and not {self.among}")
        name = ledger.choose(pool or ledger.there(None), self.die)
        full = ledger.pieces[name].steps
        ledger.at[name], ledger.steps[name] = self.to, min(full, self.steps or full)
        return f"{name} drawn blind to {self.to}"


class Picked(NamedTuple):
    place: str
    die: int
    note: None = None

    def play(self, ledger: Ledger, names: Sequence[str] | None) -> str:
        ledger.picked = ledger.choose(ledger.within(self.place), self.die)
        return ""


class Shown(NamedTuple):
    name: str
    place: Where
    steps: int
    as_picked: bool
    note: int

    def play(self, ledger: Ledger, names: Sequence[str] | None) -> str:
        if names is not None:
            self._check(ledger)
        elif ledger.at[self.name] != self.place:  # what everyone saw counts for more than what stood in for a note
            ledger.at[ledger.there(self.place)[0]] = ledger.at[self.name]
        del ledger.at[self.name]
        return ""

    def _check(self, ledger: Ledger) -> None:
        ledger.find([self.name], [self.place])
        if ledger.steps[self.name] != self.steps:
            raise Untrue(f"{self.name} has {count(ledger.steps[self.name], 'step')}, and was shown with {self.steps}")
        if self.as_picked and ledger.picked != self.name:
            raise Untrue(f"the die picked {ledger.picked}, and {self.name} was shown")
