"""An entry's evidence about hidden things, handed out as play calls for it (docs/format.md, "Evidence")."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Mapping
from typing import TypeVar

from adjudicator.errors import FailedAudit, Malformed, Refusal
from adjudicator.fair.decks import Masked
from adjudicator.log.bodies import EntryBody, Hidden, Opening, Seal, Share, Shuffled, Slot
from adjudicator.orders.script import Line
from adjudicator.protocol.hidden import Hand, Origin, Place, Shuffling
from adjudicator.ruleset.cards import Deck
from adjudicator.ruleset.requests import Pick, React
from adjudicator.ruleset.secrets import Secrets

T = TypeVar("T")

_NOTHING = Hidden.model_construct(salt="")


class Evidence(ABC):
    """It is read from a received entry, or made by an author. Either way `EntryDealer` checks all that it gives."""

    salt: str

    @abstractmethod
    def shuffle(self, shuffling: Shuffling) -> Shuffled: ...

    @abstractmethod
    def share(self, place: Place, card: Masked) -> Share: ...

    @abstractmethod
    def seal(self, origin: Origin, label: str, text: str | None) -> Seal: ...

    @abstractmethod
    def reseal(self, origin: Origin, kind: str, note: int | None) -> Seal | None:
        """A hidden standing order, sealed afresh so that nobody can tell whether it has changed."""

    @abstractmethod
    def opening(self, note: int, trigger: str) -> Opening: ...

    @abstractmethod
    def reaction(self, request: React, note: int | None, hand: Hand) -> int | None: ...

    @abstractmethod
    def pick(self, request: Pick, line: Line) -> int: ...

    @abstractmethod
    def false_cards(self, table: Mapping[str, Deck]) -> list[Slot]:
        """Slots of the author's that show a deck to have been tampered with."""

    @abstractmethod
    def vet(self, table: Mapping[str, Deck], line: Line) -> None:
        """Raise Refusal if a card or a file that the line names is not there."""

    def secrets(self, seat: str) -> Secrets | None:
        """None for an entry that has been signed."""
        return None


class Received(Evidence):
    """The evidence that a signed entry carries. None of it is trusted."""

    def __init__(self, body: EntryBody) -> None:
        hidden = body.hidden or _NOTHING
        self.salt = hidden.salt
        self._files = {file.name for file in body.files}
        self._seals = deque(hidden.seals)
        self._openings = deque(hidden.openings)
        self._shuffles = deque(hidden.shuffles)
        self._shares = deque(hidden.shares)
        self._picks = deque(hidden.picks)
        self._false_cards = list(hidden.false_cards)

    def check_all_used(self) -> None:
        left = {
            "seals": self._seals,
            "openings": self._openings,
            "shuffles": self._shuffles,
            "shares": self._shares,
            "picks": self._picks,
            "false_cards": self._false_cards,
        }
        surplus = [name for name, items in left.items() if items]
        if surplus:  # Entry 42
            raise Malformed(f"it carries {' and '.join(surplus)} that play did not call for")

    def shuffle(self, shuffling: Shuffling) -> Shuffled:
        return _next(self._shuffles, f"its shuffle of {shuffling.deck}")

    def share(self, place: Place, card: Masked) -> Share:
        return _next(self._shares, f"its share of card {place[1]} of {place[0]}")

    def seal(self, origin: Origin, label: str, text: str | None) -> Seal:
        return _next(self._seals, f'the note "{label}" that it says it seals')

    def reseal(self, origin: Origin, kind: str, note: int | None) -> Seal | None:
        if self._seals and self._seals[0].label == f"standing {kind}":
            return self._seals.popleft()
        return None

    def opening(self, note: int, trigger: str) -> Opening:
        return _next(self._openings, "the opening of a sealed order that play has reached")

    def reaction(self, request: React, note: int | None, hand: Hand) -> int | None:
        slot = _next(self._picks, f"its answer for {request.kind}")
        return None if slot < 0 else slot

    def pick(self, request: Pick, line: Line) -> int:
        if not request.card.secret:
            return _next(self._picks, f"the proof that it holds {request.card.name}")
        if request.card.slot is None:  # Evidence 15
            raise Refusal(None, 'a secret card must be signed as "card N"')
        return request.card.slot

    def false_cards(self, table: Mapping[str, Deck]) -> list[Slot]:
        shown, self._false_cards = self._false_cards, []
        return shown

    def vet(self, table: Mapping[str, Deck], line: Line) -> None:
        if line.kind == "attach" and line.what not in self._files:  # Entry 35
            raise Refusal(None, "the entry names no such file")


def _next(items: deque[T], what: str) -> T:
    if not items:  # Evidence 1
        raise FailedAudit(f"it withholds {what}")
    return items.popleft()
