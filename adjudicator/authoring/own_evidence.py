"""An author's own evidence: made from its hidden secret as play calls for it, and remembered for the entry."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any, TypeVar

from adjudicator.errors import Refusal
from adjudicator.fair import decks, seals
from adjudicator.fair.decks import Masked
from adjudicator.fair.seeds import derive
from adjudicator.log.bodies import Hidden, Opening, Seal, Share, Shuffled, Slot
from adjudicator.orders.script import Line
from adjudicator.protocol.hidden import Hand, Origin, Place, Shuffling
from adjudicator.replay.audit import card_played, own_notes
from adjudicator.replay.evidence import Evidence
from adjudicator.replay.history import History
from adjudicator.ruleset import sealed_text
from adjudicator.ruleset.cards import Deck
from adjudicator.ruleset.requests import Pick, React
from adjudicator.ruleset.secrets import Secrets

T = TypeVar("T")


class OwnEvidence(Evidence):
    def __init__(self, history: History, seat: str, hidden: bytes, salt: str = "") -> None:
        """With no `salt` it is only for reading the seat's own hand and notes."""
        self.salt = salt
        self.policies: dict[str, str] = {}  # hidden standing orders that this entry changes, by kind
        self.picked: dict[int, dict[tuple[int, int], int]] = {}  # by line and span, the slots of secret cards
        self._history = history
        self._record = history.hidden_record
        self._seat = seat
        self._hidden = hidden
        self._made: defaultdict[str, list[Any]] = defaultdict(list)
        self._trees: dict[int, seals.Tree] = {}

    def made(self) -> Hidden | None:
        return Hidden.model_validate({"salt": self.salt, **self._made}) if self._made else None

    def hand(self, deck: str, slots: Collection[int]) -> dict[int, str]:
        """The names of those of these slots that the seat can read."""
        faces = self._record.hand(deck, slots, self._seat).read(self._hidden)
        return {slot: self._record.names[deck][index] for slot, index in faces.items() if index is not None}

    def text(self, note: int | None) -> str | None:
        return None if note is None else self._record.notes[note].text(self._hidden)

    def notes(self) -> list[tuple[str, str]]:
        return own_notes(self._history, self._seat, self._hidden)

    def lot(self) -> str:
        return derive(self._hidden, "lot", self.salt, len(self._record.notes)).hex()[:32]

    def secrets(self, seat: str) -> Secrets | None:
        return self if seat == self._seat else None

    def _keep(self, name: str, item: T) -> T:
        self._made[name].append(item)
        return item

    def shuffle(self, shuffling: Shuffling) -> Shuffled:
        cards = [decks.masked_text(card) for card in shuffling.done_with(self._hidden)]
        return self._keep("shuffles", Shuffled(deck=shuffling.deck, cards=cards))

    def share(self, place: Place, card: Masked) -> Share:
        where = Slot(deck=place[0], slot=place[1])
        return self._keep("shares", decks.prove_share(self._hidden, self._history.id, self._seat, where, card))

    def seal(self, origin: Origin, label: str, text: str | None) -> Seal:
        if text is None:
            raise Refusal(None, "there is nothing to seal", hint="write a colon and then the text")
        size = sealed_text.padded_size(self._history.rules, label, text)
        box = seals.lock(origin.note_secret(self._hidden), text, size)
        return self._keep("seals", Seal(label=label, commit=self._tree(origin, label, text).root, box=box))

    def reseal(self, origin: Origin, kind: str, note: int | None) -> Seal:
        text = self.policies.get(kind) or self.text(note) or self._history.rules.standing[kind].default
        return self.seal(origin, f"standing {kind}", text)

    def opening(self, note: int, trigger: str) -> Opening:
        if note not in self._trees:
            sealing = self._record.notes[note]
            self._trees[note] = self._tree(sealing.origin, sealing.seal.label, self.text(note) or "")
        return self._keep("openings", self._trees[note].opening(trigger))

    def _tree(self, origin: Origin, label: str, text: str) -> seals.Tree:
        parts = sealed_text.parts_of(self._history.rules, label, text)
        return seals.Tree(origin.note_secret(self._hidden), self._seat, parts)

    def reaction(self, request: React, note: int | None, hand: Hand) -> int | None:
        slot = card_played(self._history.runner.grammar, request, self.text(note) or "", hand.read(self._hidden))
        self._keep("picks", -1 if slot is None else slot)
        return slot

    def pick(self, request: Pick, line: Line) -> int:
        card = request.card
        if card.slot is not None:
            return card.slot
        slot = next((slot for slot, name in self.hand(request.deck, request.among).items() if name == card.name), None)
        if slot is None:
            raise Refusal(None, f"you have no {card.name} that can be used here")
        if not card.secret:
            return self._keep("picks", slot)
        self.picked.setdefault(line.number, {})[card.span] = slot
        return slot

    def false_cards(self, table: Mapping[str, Deck]) -> list[Slot]:
        for name, deck in table.items():
            if slots := self._false_slots(name, deck):
                return [self._keep("false_cards", Slot(deck=name, slot=slot)) for slot in slots]
        return []

    def _false_slots(self, name: str, deck: Deck) -> list[int]:
        """A slot of the hand that is no card, or a copy of one face up; or else two that are the same card."""
        record = self._record
        unseen = [slot for slot in deck.hands[self._seat] if (name, slot) not in record.faces]
        face_up = {record.faces.get((name, slot)) for slot in deck.slots()}
        held: dict[int, int] = {}
        for slot, index in record.hand(name, unseen, self._seat).read(self._hidden).items():
            if index is None or index in face_up:
                return [slot]
            if index in held:
                return [held[index], slot]
            held[index] = slot
        return []

    def vet(self, table: Mapping[str, Deck], line: Line) -> None:
        if not line.cards:
            return
        held = [card for name, deck in table.items() for card in self.hand(name, deck.hands[self._seat]).values()]
        for card in line.cards:
            if card.name is not None and card.name not in held:
                raise Refusal(None, f"you do not hold {card.name}", hint="your hand is " + (", ".join(held) or "empty"))
