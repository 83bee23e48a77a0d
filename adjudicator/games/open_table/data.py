"""The open table's scenario as a log carries it. It is all lists, because a log does not keep the order of keys."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from adjudicator.rulekit.unpublished import Json, limits, squash
from adjudicator.text import one_line

NAME_LENGTH = 60
PLACES = 20_000
MOST = 999_999
WHOLE = re.compile(r"[+-]?[0-9]{1,6}")


def name_fault(name: str) -> str | None:
    """Why this could not be typed in an order."""
    if not squash(name):
        return "is blank"
    if len(name) > NAME_LENGTH:
        return f"is longer than {NAME_LENGTH} characters"
    if "#" in name:
        return "has a #, which starts a comment in orders"
    if one_line(name) != name:
        return "has a line break or a control character"
    return None


def _typable(name: str) -> str:
    fault = name_fault(name)
    if fault:
        raise ValueError(f"a name {fault}")
    return name


Name = Annotated[str, AfterValidator(_typable)]
Short = Annotated[str, Field(max_length=200)]
Text = Annotated[str, Field(max_length=2000)]
Number = Annotated[int, Field(ge=-MOST, le=MOST)]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", strict=True, defer_build=True)


class Hexes(Part):
    """A block of hexes, from its top left corner to its bottom right."""

    first: Name
    last: Name
    shifted: Literal["odd", "even"] = "even"
    pointy: bool = False
    swapped: bool = False


class Place(Part):
    """What is known of one hex or area."""

    name: Name
    terrain: Short = ""
    label: Short = ""
    next: Annotated[list[Name], Field(max_length=100)] = []


class Piece(Part):
    name: Name
    side: str | None = None
    at: Name | None = None
    steps: Annotated[int, Field(ge=1, le=99)] = 1
    type: Short = ""
    values: Annotated[list[Short], Field(max_length=99)] = []  # from full strength down
    formation: Short = ""
    text: Text = ""


class Track(Part):
    """Numbers from `least` to `most`. With `values`, each number is an index into them."""

    name: Name
    least: Number = 0
    most: Number = MOST
    start: Number = 0
    values: Annotated[list[Name], Field(max_length=1000)] = []
    each: bool = False  # seat has a marker of its own

    def marker(self, seat: str) -> str:
        """The name of the marker that a seat uses."""
        return f"{seat} {self.name}" if self.each else self.name

    def shown(self, value: int) -> str:
        return self.values[value] if self.values else str(value)


class Die(Part):
    name: Name
    faces: Annotated[list[Name], Field(min_length=2, max_length=1000)]

    @property
    def numbered(self) -> bool:
        return all(map(WHOLE.fullmatch, self.faces))


class Modifier(Part):
    name: Name
    roll: Number = 0
    shift: Number = 0


class TableRow(Part):
    roll: Name
    cells: Annotated[list[Short], Field(min_length=1, max_length=100)]


class Meaning(Part):
    name: Short
    text: Text


class Table(Part):
    name: Name
    dice: Name
    columns: Annotated[list[Name], Field(max_length=100)] = []
    rows: Annotated[list[TableRow], Field(min_length=1, max_length=1000)]
    modifiers: Annotated[list[Modifier], Field(max_length=200)] = []
    results: Annotated[list[Meaning], Field(max_length=1000)] = []


class CardKind(Part):
    name: Name
    count: Annotated[int, Field(ge=1, le=limits.CARDS)] = 1
    text: Text = ""


Cards = Annotated[list[Name], Field(max_length=limits.CARDS)]


def run_of(cards: Sequence[str], first: str, last: str) -> list[str]:
    """The cards from one to another, in the deck's order. There are none unless the deck has both."""
    if first not in cards or last not in cards:
        return []
    return list(dict.fromkeys(cards[cards.index(first) : cards.index(last) + 1]))


class Group(Part):
    """Cards that orders can name together, such as an era or the scoring cards."""

    name: Name
    cards: Cards


class Held(Part):
    """A card that a seat starts with. A permanent one lies face up apart from the hand, and is never shuffled."""

    seat: str
    card: Name
    permanent: bool = False


class Pile(Part):
    """A deck. Each seat's hand is filled to `hand` cards at the start, or only its `owner`'s if it has one."""

    name: Name
    cards: Annotated[list[CardKind], Field(min_length=1, max_length=limits.CARDS)]
    owner: str | None = None
    hand: Annotated[int, Field(ge=0, le=limits.CARDS)] = 0
    limit: Annotated[int, Field(ge=1, le=limits.CARDS)] | None = None
    groups: Annotated[list[Group], Field(max_length=100)] = []
    later: Cards = []  # every copy of these waits outside the pile
    held: Annotated[list[Held], Field(max_length=limits.CARDS)] = []
    spread: Cards = []  # every copy of these is shuffled into its own part of the pile
    discarded: Cards = []  # for a scenario that begins in mid-game: one copy for each time that a card is listed
    laid: Cards = []
    retired: Cards = []

    @property
    def size(self) -> int:
        return sum(card.count for card in self.cards)

    def every_card(self) -> tuple[str, ...]:
        return tuple(card.name for card in self.cards for _ in range(card.count))

    def placed(self) -> list[str]:
        """The cards that begin in a hand, or face up somewhere."""
        return [*(held.card for held in self.held), *self.discarded, *self.laid, *self.retired]

    def outside(self) -> list[str]:
        """The others that miss the first shuffle."""
        left = Counter(self.every_card()) - Counter(self.placed())
        apart = {*self.later, *self.spread}
        return [card for card in left.elements() if card in apart]


class Cup(Part):
    """The counters that start `aside` follow the others in the cup's order."""

    name: Name
    counters: Annotated[list[Name], Field(max_length=1000)]
    aside: Annotated[list[Name], Field(max_length=1000)] = []


class Phase(Part):
    name: Name
    simultaneous: bool = False


class Data(Part):
    turns: Annotated[int, Field(ge=1, le=9999)] | None = None
    phases: Annotated[list[Phase], Field(max_length=50)] = []
    hexes: Hexes | None = None
    places: Annotated[list[Place], Field(max_length=PLACES)] = []
    boxes: Annotated[list[Name], Field(max_length=200)] = []
    pieces: Annotated[list[Piece], Field(max_length=5000)] = []
    hidden: Annotated[list[Name], Field(max_length=1000)] = []  # the pieces that start hidden, and can hide again
    states: Annotated[list[Name], Field(max_length=100)] = []
    tracks: Annotated[list[Track], Field(max_length=100)] = []
    dice: Annotated[list[Die], Field(max_length=50)] = []
    tables: Annotated[list[Table], Field(max_length=200)] = []
    decks: Annotated[list[Pile], Field(max_length=limits.DECKS)] = []
    cups: Annotated[list[Cup], Field(max_length=50)] = []
    module: Json | None = None  # a `module.data.Module`, which has the map and the pieces in place of those above
