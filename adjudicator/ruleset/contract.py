"""The contract: a Ruleset is a published game, Rules are that game at one scenario, a Game is one play of it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, is_dataclass
from functools import cached_property
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Protocol, Self

from adjudicator.errors import Refusal, Unsupported
from adjudicator.ruleset.cards import Deck
from adjudicator.ruleset.errata import Erratum, Fixes
from adjudicator.ruleset.requests import Ask
from adjudicator.ruleset.sources import Folder, Form, Listing, Row, Scenario, Sheet, Source, Suggestion
from adjudicator.ruleset.verbs import NoteKind, Policy, Rule, Standing, Verb
from adjudicator.ruleset.words import Names

if TYPE_CHECKING:  # a replay loads nothing that draws a game or puts it into words
    from adjudicator.ruleset.guide import Guide
    from adjudicator.ruleset.scene import Aid, CardFace, Chart, Scene

Json = dict[str, Any]

_NOTHING: Mapping[str, Any] = MappingProxyType({})


@dataclass(frozen=True)
class Result:
    """How a game ended. `winner` is None for a draw, and for a win that two or more `sharers` have together."""

    winner: str | None
    text: str
    sharers: tuple[str, ...] = ()

    @classmethod
    def won_by(cls, seats: Sequence[str], text: str) -> Self:
        return cls(seats[0], text) if len(seats) == 1 else cls(None, text, tuple(seats))

    @property
    def winners(self) -> tuple[str, ...]:
        return (self.winner,) if self.winner else self.sharers


@dataclass(frozen=True)
class Note:
    """A sealed note, by its number in the log. `text` is None until it is opened whole."""

    number: int
    text: str | None = None


@dataclass(frozen=True)
class Facts:
    """What a plan's conditions may ask about a piece. `states` are words from `Rules.states`."""

    at: str | None
    steps: int = 1
    gone: bool = False
    retreated: bool = False  # in the present player turn or activation
    states: Collection[str] = ()


class Game(ABC):
    """The public state of one game, and the rules that move it on.

    Between segments everything must live in its attributes. `copy` copies lists, dicts, sets and dataclasses that
    are not frozen, and shares all else: so keep the map and the counters' printed values in frozen dataclasses,
    tuples or plain objects, and keep nothing that changes in those.
    """

    excused: str | None = None  # the seat that a referee is skipping. The engine answers for it with `end`

    def __init__(self, rules: Rules) -> None:
        self.result: Result | None = None  # setting it ends the game at the next await, or at the segment's end
        self.named: dict[str, str] = {}  # the named results of `Rules.results`, as they now stand
        self.decks = {
            name: Deck(name, list(range(len(cards))), {seat: [] for seat in rules.seats})
            for name, cards in rules.decks.items()
        }
        self.notes: dict[tuple[str, str], Note] = {}  # by seat and label; the engine keeps it
        self.resigned: list[str] = []  # the engine keeps it, and answers these seats' decisions with `end`
        self.told: list[Json] = []
        self.fixes = rules.fixes  # the engine keeps it

    @abstractmethod
    async def segment(self) -> None:
        """Play the next stretch: a set-up, a player turn or an activation, with what leads up to it."""

    @abstractmethod
    def position(self) -> Json:
        """The public position, which every entry hashes and an edition fixes. Keep it small, with ASCII keys.

        It has `turn`, `phase`, `score` (by seat) and `pieces`: every counter, each with `id`, `side` and `at` (a hex,
        a named box or None). It is fresh JSON that shares nothing mutable with the game.
        """

    def scene(self) -> Scene:
        from adjudicator.ruleset.scene import Scene

        return Scene()

    def guide(self) -> Guide[Any]:
        """The game in a player's words, for the play page. It never affects replay."""
        from adjudicator.ruleset.guide import Guide

        return Guide(self)

    def fixed(self, erratum: str) -> bool:
        """Whether the edition now in force has this fix from `Ruleset.errata`. It can change between segments."""
        return self.fixes.fixed(erratum)

    def tell(self, type: str, text: str, **fields: Any) -> None:
        """Add to the story. Views draw `piece` with `path` (from the first hex on), and `sources` with `at`.

        Playing a card has type `card` and `card`.
        """
        self.told.append({"type": type, "text": text, **fields})

    def looked_up(self, table: str, column: str, roll: int, result: str, text: str = "") -> None:
        """Tell of a look-up in a table, spelt as printed. `roll` is after modifiers."""
        where = f"{table}, column {column}" if column else table
        story = f"{where}, roll {roll}: {result}" + (f" ({text})" if text else "")
        self.tell("table", story, table=table, column=column, roll=roll, result=result)

    def facts(self, piece: str) -> Facts:
        """For conditions. `piece` is one of `Rules.pieces`."""
        return Facts(None)

    def empty(self, place: str) -> bool:
        """For conditions: no piece that everyone can see is there."""
        return all(piece["at"] != place for piece in self.position()["pieces"])

    def score(self, seat: str) -> float:
        return int(self.position()["score"].get(seat, 0))

    def tallies(self, seat: str, winner: str | None) -> Mapping[str, int]:
        """What a match adds up over its two games, by name, the one that decides it first. It never affects replay.

        `winner` has won this game by any means, such as a resignation. With no tallies, a match counts games won.
        """
        return {}

    def remarks(self) -> Sequence[str]:
        """What the verdict should point out, such as a breach that showed only later. It never affects replay."""
        return ()

    def admit(self, seat: str, label: str) -> None:
        """Raise Refusal unless `seat` may seal a note under this label now. A note admitted replaces the last."""
        if (note := self.notes.get((seat, label))) is not None and note.text is None:
            raise Refusal(None, f'your note "{label}" is still sealed', hint="open it first, or use another label")

    def sealing(self, seat: str) -> tuple[str, str] | None:
        """If all are sealing orders and `seat` has yet to: the note's label, and a name that no other round has.

        `seal LABEL: TEXT` and `end` must be a whole turn in that round. It never affects replay.
        """
        return None

    def vet(self, seat: str, label: str, text: str) -> list[Refusal]:
        """What its author should be warned of before sealing a note. It never affects replay."""
        return []

    def audit(self, seat: str, notes: Sequence[tuple[str, str]]) -> list[str]:
        """At the close: what `seat`'s notes, as (label, text) in the order sealed, show it to have got wrong."""
        return []

    def correct(self, correction: object) -> None:
        """Apply what `Rules.correction` parsed, between segments. Raise Refusal, changing nothing, if it cannot be."""
        raise Refusal(None, "this game has no way to set a piece right")

    def contradicts(self, correction: object) -> bool:
        """Whether a correction replaces a fact that a player has stated. If so, recent dice are read again under it."""
        return False

    def place_names(self) -> Mapping[str, Sequence[str]]:
        """The hexes of each place that orders may name. The hex is what is signed, so it never affects replay."""
        return {}

    def adopt(self, rules: Rules) -> None:
        """Take up a newer edition's rules, between segments. `fixed` follows the edition whatever this does."""
        self.__dict__.update({name: rules for name, value in vars(self).items() if isinstance(value, Rules)})

    def stated(self) -> Mapping[str, Sequence[Row]]:
        """The facts that the players have stated in this game, as rows of an owner's pack."""
        return {}

    def forms(self) -> Sequence[Form]:
        """The kinds of fact that a `state` order may give, for the play page. It never affects replay."""
        return ()

    def copy(self) -> Self:
        twin = copy(self)
        twin.__dict__ = _copied(self.__dict__, {id(self): twin})
        return twin


class _Changing(dict[type, bool]):
    """For each kind of value, whether a copy of the game needs its own."""

    def __missing__(self, kind: type) -> bool:
        record = is_dataclass(kind) and not kind.__dataclass_params__.frozen  # type: ignore[attr-defined]
        return self.setdefault(kind, record or issubclass(kind, dict | list | set))


_CHANGES = _Changing()


def _copied(value: Any, seen: dict[int, Any]) -> Any:
    """Of a value that changes."""
    if id(value) in seen:
        return seen[id(value)]
    twin: Any
    if isinstance(value, dict):
        twin = seen[id(value)] = value.copy()
        for key, item in value.items():
            if _CHANGES[type(item)]:
                twin[key] = _copied(item, seen)
    elif isinstance(value, list):
        twin = seen[id(value)] = [_copied(item, seen) if _CHANGES[type(item)] else item for item in value]
    elif isinstance(value, set):
        twin = seen[id(value)] = set(value)
    else:
        twin = seen[id(value)] = object.__new__(type(value))
        for name in value.__dataclass_fields__:
            item = getattr(value, name)
            setattr(twin, name, _copied(item, seen) if _CHANGES[type(item)] else item)
    return twin


class Pad(Protocol):
    """One seat's next entry, written a line at a time. It shows only what that seat may see."""

    seat: str

    @property
    def game(self) -> Game:
        """The game after the dice and the lines so far. It is a copy: do not keep it, and do not change it."""

    @property
    def ask(self) -> Ask[Any] | None:
        """The decision that this seat faces, or None once play has stopped for dice or for another seat."""

    @property
    def planning(self) -> bool:
        """Whether play has stopped within this seat's own turn, so that further lines become its plan."""

    def hand(self, deck: str) -> dict[int, str]:
        """The cards that this seat can read, by slot."""

    def note(self, label: str) -> str | None:
        """The text of this seat's own note."""

    def give(self, line: str) -> Refusal | None:
        """Add a line. It is carried out if play reaches it, and else planned. If it is refused nothing changes.

        Give a whole `if ... end if` block as one string with line breaks.
        """


class Bot(Protocol):
    def write(self, pad: Pad) -> None:
        """Write one entry. Called whenever this seat may give orders, even if only standing ones."""


class Rules(ABC):
    """A ruleset at one scenario and edition. It never changes once built."""

    seats: tuple[str, ...]
    verbs: Mapping[str, Verb]  # by one word or two. The engine adds `end` if it is missing, and `roll NdS`, and `say`
    pieces: Names = Names("piece", ())
    places: Names = Names("hex", ())  # hexes and boxes
    standing: Mapping[str, Standing] = _NOTHING  # by kind, in one word
    results: Mapping[str, tuple[str, ...]] = _NOTHING  # for `if NAME is VALUE`
    states: tuple[str, ...] = ()  # for `if PIECE is STATE`
    decks: Mapping[str, tuple[str, ...]] = _NOTHING  # every card by name, repeated for each copy
    card_help: Mapping[str, str] = _NOTHING  # what a card does, by its name, for a player who holds it
    note_kinds: Mapping[str, NoteKind] = _NOTHING  # by lower-case label
    correction: Verb | None = None  # what follows `propose set`
    overridable: bool = False  # whether an author may `override` an unverified rule, as with a printed pack
    rehearsals: bool = True  # False where trying a plan on made-up dice would tell what the rules forbid asking
    tables: tuple[str, ...] = ()  # the names given to `looked_up`, so that a soak can say which never came up
    fixes: Fixes = Fixes()  # `load_rules` sets it once `Ruleset.load` has returned

    @abstractmethod
    def start(self) -> Game: ...

    def chart(self) -> Chart | None:
        return None

    def spelt(self, text: str) -> str:
        """A sentence of the story as people read it. The event itself keeps its text."""
        return text

    def aids(self) -> Sequence[Aid]:
        """The charts that a player keeps to hand."""
        return ()

    def card_faces(self) -> Mapping[str, CardFace]:
        """How the cards look, by name."""
        from adjudicator.ruleset.scene import CardFace

        return {name: CardFace(text) for name, text in self.card_help.items()}

    def unchecked(self) -> Mapping[str, str]:
        """The rules that this pack leaves to the players' word, wholly or in part, each with what the pack lacks."""
        return {}

    def adjacent(self, a: str, b: str) -> bool:
        """For conditions. Either may be a box, which is next to nothing."""
        return False

    def reacts(self, kind: str, policy: Policy, facts: object) -> bool:
        """Whether a hidden standing order plays its card, if held. See `React`."""
        return False

    def bot(self, seat: str, random: Random) -> Bot:
        """A player for selfplay, whose only chance comes from `random`."""
        raise Unsupported("This game has no bot.")


class Ruleset(ABC):
    """What the `adjudicator.games` entry point names. Its methods are pure: files come to it through a Folder."""

    name: str
    title: str
    catalogue: tuple[Rule, ...]  # as it stands in the latest edition
    errata: tuple[Erratum, ...] = ()  # every fix that has changed a replay since edition 1
    suffixes: tuple[str, ...] = ()  # of other programs' scenario files that `resolve` reads, such as ".m44"
    mails: Mapping[str, str] = _NOTHING  # by dice mode, roughly what a turn costs: "about 1.2 mails a turn"

    @cached_property
    def editions(self) -> tuple[int, ...]:
        """Every edition that it can replay. New games use the last."""
        return tuple(sorted({1, *(erratum.edition for erratum in self.errata)}))

    @abstractmethod
    def scenarios(self, builtin: Folder) -> Sequence[Listing]: ...

    @abstractmethod
    def resolve(self, source: Source) -> Scenario:
        """Gather all that a game needs. Raises Malformed or Unsupported, naming the file and what to do."""

    @abstractmethod
    def load(self, scenario: Scenario, edition: int) -> Rules:
        """Open a scenario from a log. It is untrusted: bound its sizes, and raise Malformed if it is unsound.

        A pydantic ValidationError counts as Malformed. Raise Unsupported if the scenario needs a later edition.
        """

    def suggestions(self, source: Source) -> Sequence[Suggestion]:
        """The options that a player's own file asks for only in prose."""
        return ()

    def sheets(self, builtin: Folder) -> Sequence[Sheet]:
        """The files of an owner's pack."""
        return ()

    def import_board(self, name: str, data: bytes) -> Mapping[str, Sequence[Row]]:
        """Rows for an owner's pack, by sheet, from another program's board file."""
        raise Unsupported(f"{self.title} has no importer for board files.")
