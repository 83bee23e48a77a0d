"""The public record of hidden things: masked cards, shares and sealed notes, and who owes what.

It holds no secret of a player in the game, and checks nothing: `replay.entry_dealer` admits each item first. See
docs/format.md, "Hidden things".
"""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, Protocol

from adjudicator.fair import decks, seals
from adjudicator.fair.decks import Masked, Point
from adjudicator.fair.seeds import derive
from adjudicator.log.bodies import Seal
from adjudicator.protocol.chain import Flat

Place = tuple[str, int]  # a deck and a slot


class Layout(Protocol):
    """Where one deck's slots lie, which is for the rules to say."""

    hands: dict[str, list[int]]
    faces: dict[int, str]

    def slots(self) -> list[int]: ...


class OwedShuffle(NamedTuple):
    """A shuffle that some seats still owe. In a `fresh` deal each adds its key as it shuffles."""

    deck: str
    inputs: tuple[int, ...]
    outputs: tuple[int, ...]
    waiting: tuple[str, ...]
    cards: tuple[Masked, ...] | None = None  # as the last shuffler left them
    fresh: bool = False


class Origin(NamedTuple):
    """Where a shuffle or a seal came from: an entry's salt, and its place among that entry's shuffles or seals."""

    seat: str
    entry: int
    salt: str
    place: int

    def note_secret(self, hidden: bytes) -> bytes:
        return derive(hidden, "note secret", self.salt, self.place)


class Shuffling(NamedTuple):
    """One seat's turn at a shuffle."""

    origin: Origin
    deck: str
    before: tuple[Masked, ...]
    key: Point
    fresh: bool

    def done_with(self, hidden: bytes) -> tuple[Masked, ...]:
        """What an honest seat with this secret makes of the cards."""
        seed = derive(hidden, "shuffle", self.origin.salt, self.origin.place)
        adding = decks.scalar_of(hidden) if self.fresh else None
        return tuple(decks.shuffle(self.before, self.key, seed, adding))


class Sealing(NamedTuple):
    origin: Origin
    seal: Seal

    def text(self, hidden: bytes) -> str | None:
        """What its box holds. None if this secret did not lock it."""
        return seals.unlock(self.origin.note_secret(hidden), self.seal.box)


class Hand(NamedTuple):
    """What a seat could read at some moment: each slot's public face, or its mask with the others' shares."""

    size: int  # of the deck's list of cards
    cards: Mapping[int, int | tuple[Masked, tuple[Point, ...]]]

    def read(self, hidden: bytes) -> dict[int, int | None]:
        """Each slot's place in the deck's list of cards; None for a false card."""
        faces: dict[int, int | None] = {}
        for slot, card in self.cards.items():
            if isinstance(card, int):
                faces[slot] = card
            else:
                faces[slot] = decks.read(hidden, *card, self.size)
        return faces


class HiddenRecord(Flat):
    def __init__(self, names: Mapping[str, Sequence[str]]) -> None:
        self.names = names  # each deck's list of cards
        self.keys: dict[str, Point] = {}  # each seat's deck key
        self.players: list[str] = []  # whose keys mask the cards, once they have all joined
        self.sizes: dict[str, int] = {}  # how many slots each deck has had
        self.cards: dict[Place, Masked] = {}  # those whose shuffles are finished
        self.faces: dict[Place, int] = {}
        self.shares: dict[Place, Mapping[str, Point]] = {}
        self.owed_shares: dict[tuple[str, Place], None] = {}  # by seat, in the order that they fell due
        self.owed_shuffles: list[OwedShuffle] = []
        self.departed: dict[str, bytes] = {}  # the secrets of resigned seats, from which anyone makes their shares
        self.redealt: list[Place] = []  # the slots that were in hands when the cards were last dealt afresh
        self.seen = 0  # how many times a card has been dealt or turned up
        self.notes: list[Sealing] = []
        self.opened: dict[tuple[int, str], str] = {}  # by note and trigger
        self.shufflings: list[tuple[Shuffling, tuple[Masked, ...]]] = []  # each with the cards that were signed
        self.lost: dict[str, int] = {}  # by seat, the entry before which its secrets went with a lost key

    def deal_afresh(self, table: Mapping[str, Layout], players: Collection[str]) -> None:
        """Have `players` mask and shuffle every card that is not face up, into the slots where such cards lie."""
        seen_faces = self.faces
        self.players = list(players)
        self.cards, self.faces, self.shares, self.owed_shares, self.departed = {}, {}, {}, {}, {}
        self.owed_shuffles, self.redealt = [], []
        for deck, layout in table.items():
            self._deal_deck(deck, layout, seen_faces)
            for seat, hand in layout.hands.items():
                for slot in hand:
                    self.redealt.append((deck, slot))
                    self.call_for_shares((deck, slot), seat)

    def _deal_deck(self, deck: str, layout: Layout, seen_faces: Mapping[Place, int]) -> None:
        names, slots = self.names[deck], sorted(layout.slots())
        self.sizes[deck] = max(self.sizes.get(deck, 0), max(slots, default=-1) + 1)
        left, unseen = list(range(len(names))), []
        for slot in slots:
            name = names[seen_faces[deck, slot]] if (deck, slot) in seen_faces else layout.faces.get(slot)
            index = next((index for index in left if names[index] == name), None)
            if index is None:
                unseen.append(slot)
            else:
                left.remove(index)
                self.faces[deck, slot] = index
                self.cards[deck, slot] = decks.face_up(index)
        if unseen:
            cards = tuple(map(decks.face_up, left[: len(unseen)]))
            self.owed_shuffles.append(
                OwedShuffle(
                    deck, inputs=(), outputs=tuple(unseen), waiting=tuple(self.players), cards=cards, fresh=True
                )
            )

    def call_for_shares(self, place: Place, reader: str | None) -> None:
        """Those that let one seat, or everyone, read a slot."""
        for seat in self.missing_shares(place, reader):
            self.owed_shares[seat, place] = None

    def missing_shares(self, place: Place, reader: str | None) -> list[str]:
        if place in self.faces:
            return []
        return [seat for seat in self.players if seat != reader and seat not in self.shares.get(place, ())]

    def add_share(self, place: Place, seat: str, share: Point) -> None:
        self.shares[place] = {**self.shares.get(place, {}), seat: share}
        self.owed_shares.pop((seat, place), None)

    def call_for_shuffle(self, deck: str, slots: tuple[int, ...], by: str | None) -> tuple[int, ...]:
        """By one seat, or by all. Returns the slots that the cards will come to."""
        outputs = tuple(range(self.sizes[deck], self.sizes[deck] + len(slots)))
        self.sizes[deck] += len(slots)
        waiting = (by,) if by else tuple(self.players)
        self.owed_shuffles.append(OwedShuffle(deck, inputs=slots, outputs=outputs, waiting=waiting))
        return outputs

    def cards_for(self, owed: OwedShuffle) -> tuple[Masked, ...] | None:
        """The cards for the next shuffler, or None while an earlier shuffle still has some of them."""
        if owed.cards is not None:
            return owed.cards
        if any((owed.deck, slot) not in self.cards for slot in owed.inputs):
            return None
        return tuple(self.cards[owed.deck, slot] for slot in owed.inputs)

    def add_shuffle(self, owed: OwedShuffle, seat: str, cards: tuple[Masked, ...]) -> None:
        at = next(at for at, other in enumerate(self.owed_shuffles) if other is owed)
        waiting = tuple(other for other in owed.waiting if other != seat)
        if waiting:
            self.owed_shuffles[at] = owed._replace(waiting=waiting, cards=cards)
        else:
            del self.owed_shuffles[at]
            self.cards.update({(owed.deck, slot): card for slot, card in zip(owed.outputs, cards, strict=True)})

    def awaited(self, deck: str, slots: Collection[int], reader: str | None) -> set[str]:
        """The seats that can now bring these slots nearer to being read. Empty once they can be."""
        seats: set[str] = set()
        for slot in slots:
            if (deck, slot) in self.cards:
                seats.update(self.missing_shares((deck, slot), reader))
            elif any(owed.deck == deck and slot in owed.outputs for owed in self.owed_shuffles):  # else a lost copy
                ready = next(owed for owed in self.owed_shuffles if owed.deck == deck and self.cards_for(owed))
                seats.update(ready.waiting)
        return seats

    def hand(self, deck: str, slots: Collection[int], seat: str) -> Hand:
        """Those of these slots that `seat` can read."""
        cards: dict[int, int | tuple[Masked, tuple[Point, ...]]] = {}
        for slot in slots:
            place = (deck, slot)
            if place in self.faces:
                cards[slot] = self.faces[place]
            elif place in self.cards and not self.missing_shares(place, seat):
                others = tuple(share for other, share in self.shares.get(place, {}).items() if other != seat)
                cards[slot] = (self.cards[place], others)
        return Hand(len(self.names[deck]), cards)

    def is_current(self, origin: Origin) -> bool:
        """Whether its seat's present secret is the one that it came from."""
        return origin.entry >= self.lost.get(origin.seat, 0)

    def secretive(self, seat: str) -> bool:
        """Whether the seat has anything to disclose."""
        return seat in self.keys or any(it.origin.seat == seat and self.is_current(it.origin) for it in self.notes)
