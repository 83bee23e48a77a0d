"""Orders for the cards in hands and on the table. The engine keeps them hidden, and proves each one that is shown."""

from collections.abc import Sequence
from typing import Literal

from adjudicator.games.open_table.card_choice import Choice, Top, Wanted, only_deck
from adjudicator.games.open_table.holdings import ASIDE, AT, COMMITTED, HAND, LOOKED_AT, PERMANENT, Glimpse
from adjudicator.games.open_table.orders import TableOrder
from adjudicator.games.open_table.state import State
from adjudicator.rulekit import Deck, Order, Refusal
from adjudicator.text import count, listed

SHUFFLING = 2_500  # the effort of an order that has cards masked again, which may fall to another seat
_MOST_AT_ONCE = 100


def declare_timing(order: Order) -> None:
    order.declare("timing", "the table does not know when the game allows it")


def check_room(game: State, order: Order, deck: Deck, seat: str, more: int = 1) -> None:
    held = len(game.cards[deck.name].held(seat)) + more
    limit = game.box.piles[deck.name].limit
    if limit is not None and held > limit:
        order.breach("draw", f"{seat} would hold {held} cards of {deck.name}, and the limit is {limit}")


def with_text(game: State, deck: Deck, card: str) -> str:
    text = game.box.card_texts.get((deck.name, card))
    return f"{card} ({text})" if text else card


def _some(deck: Deck, slots: Sequence[int]) -> str:
    """It names those that everyone has followed here, so that their holder is not lulled."""
    known = [deck.faces[slot] for slot in slots if slot in deck.faces]
    followed = f" ({listed(known)}, as everyone knows)" if known else ""
    return f"{'a card' if len(slots) == 1 else count(len(slots), 'card')} of {deck.name}{followed}"


# Cards that are chosen from a hand or a pile


class OnCards(TableOrder):
    which: Choice

    @property
    def effort(self) -> int:
        return self.which.effort

    def check(self, game: State, seat: str, order: Order) -> None:
        deck = self.which.check(game, seat, order)
        if self.which.size(game, seat, deck) > _MOST_AT_ONCE:
            raise Refusal("hand", f"one order takes at most {_MOST_AT_ONCE} cards")
        self._check_cards(game, seat, order, deck)
        declare_timing(order)

    async def run(self, game: State, seat: str) -> None:
        deck = self.which.find_deck(game, seat)
        slots = await self.which.slots(game, seat, deck)
        if slots:
            await self._handle(game, seat, deck, slots)

    def _check_cards(self, game: State, seat: str, order: Order, deck: Deck) -> None:
        """Most orders need only that the cards are there."""

    async def _handle(self, game: State, seat: str, deck: Deck, slots: list[int]) -> None:
        raise NotImplementedError

    def _holder(self, seat: str) -> str:
        return self.which.holder or seat


class PlayCard(OnCards):
    purpose: str
    stays: bool  # on the table; or else it is discarded

    async def _handle(self, game: State, seat: str, deck: Deck, slots: list[int]) -> None:
        holdings, holder = game.cards[deck.name], self._holder(seat)
        why = f" for {self.purpose}" if self.purpose else ""
        for slot, card in zip(slots, await deck.expose_all(slots), strict=True):
            face = with_text(game, deck, card)
            if holdings.heap_of(slot) == PERMANENT:
                game.tell("card", f"{holder} plays {face}{why}, and keeps it.", card=card)
            elif self.stays:
                holdings.move(slot, HAND)
                deck.lay(slot)
                game.tell("card", f"{holder} lays {face} on the table{why}.", card=card)
            else:
                deck.discard(slot)
                game.tell("card", f"{holder} plays {face}{why}.", card=card)


class Show(OnCards):
    """To everyone, for good."""

    async def _handle(self, game: State, seat: str, deck: Deck, slots: list[int]) -> None:
        kept = "" if isinstance(self.which, Top) else ", and keeps it"
        for card in await deck.expose_all(slots):
            game.tell("show", f"{self._holder(seat)} shows {with_text(game, deck, card)}{self.which.how}{kept}.")


class ShowTo(OnCards):
    """To some seats, who read copies. So the log does not name the cards, and nobody can follow them afterwards."""

    viewers: tuple[str, ...]  # if none, every other seat

    @property
    def effort(self) -> int:
        return 10 * SHUFFLING

    def _check_cards(self, game: State, seat: str, order: Order, deck: Deck) -> None:
        for viewer in self.viewers:
            if viewer == self._holder(seat):
                raise Refusal("hand", f"{viewer} cannot be shown their own cards", hint='"look at top" reads the pile')
            game.check_playing(viewer)

    async def _handle(self, game: State, seat: str, deck: Deck, slots: list[int]) -> None:
        holder = self._holder(seat)
        for viewer in self.viewers or game.playing_from(holder)[1:]:
            copies = await deck.copies(holder, slots, viewer)
            game.cards[deck.name].glimpses[holder, viewer] = Glimpse(game.turn, copies)
            game.tell("show", f"{holder} shows {_some(deck, slots)}{self.which.how} to {viewer}, in private.")


class Discard(OnCards):
    face_down: bool

    async def _handle(self, game: State, seat: str, deck: Deck, slots: list[int]) -> None:
        if self.face_down:
            discarded = [f"{_some(deck, slots)}{self.which.how}, face down"]
        else:
            discarded = [card + self.which.how for card in await deck.expose_all(slots)]
        for slot in slots:
            deck.discard(slot)
        for what in discarded:
            game.tell("discard", f"{self._holder(seat)} discards {what}.")


class Give(OnCards):
    receiver: str | None  # None for the author, who takes them

    def _check_cards(self, game: State, seat: str, order: Order, deck: Deck) -> None:
        receiver = self.receiver or seat
        if receiver == self._holder(seat):
            raise Refusal("hand", f"{receiver} holds that card already")
        game.check_playing(receiver)
        check_room(game, order, deck, receiver, self.which.size(game, seat, deck))

    async def _handle(self, game: State, seat: str, deck: Deck, slots: list[int]) -> None:
        holdings, holder, receiver = game.cards[deck.name], self._holder(seat), self.receiver or seat
        for slot in slots:
            what = deck.faces.get(slot, f"A card of {deck.name}")
            fresh = await deck.give(holder, slot, receiver)
            if holdings.heap_of(slot) == PERMANENT:
                holdings.move(fresh, PERMANENT)
            game.tell("give", f"{what} passes{self.which.how} from {holder} to {receiver}.")


class Hold(OnCards):
    """The cards go face down to another of their holder's heaps. Those from the pile are drawn for it."""

    heap: str

    def _check_cards(self, game: State, seat: str, order: Order, deck: Deck) -> None:
        if self.heap == COMMITTED and self._holder(seat) != seat:
            raise Refusal("hand", f"only {self._holder(seat)} can commit their cards")
        if self.heap == HAND:
            check_room(game, order, deck, self._holder(seat), self.which.size(game, seat, deck))

    async def _handle(self, game: State, seat: str, deck: Deck, slots: list[int]) -> None:
        holder = self._holder(seat)
        for slot in slots:
            if slot in deck.pile and self.heap.startswith(AT):
                deck.lay(slot)  # so nobody knows it
            elif slot in deck.pile:
                await deck.draw(holder)
            game.cards[deck.name].move(slot, self.heap)
        some = _some(deck, slots) + self.which.how
        story = {
            HAND: f"takes {some} into hand",
            COMMITTED: f"commits {some}, face down",
            ASIDE: f"sets aside {some}, face down",
            LOOKED_AT: f"looks at {some}",
        }
        game.tell("apart", f"{holder} {story.get(self.heap, f'lays {some} face down {self.heap}')}.")
        if self.heap == LOOKED_AT:
            await deck.ready(holder)


class PutBack(OnCards):
    where: Literal["on top of", "under", "into"]  # the pile; on top, the first card is uppermost

    @property
    def effort(self) -> int:
        return SHUFFLING

    async def _handle(self, game: State, seat: str, deck: Deck, slots: list[int]) -> None:
        holder, some = self._holder(seat), _some(deck, slots)
        if self.where == "into":
            deck.pile = await deck.mix([*(slot for slot in deck.pile if slot not in slots), *slots])
        else:
            # Others have given their shares of these slots. Under a new mask, drawing one shows it to nobody else.
            masked = [fresh for slot in slots for fresh in await deck.mix([slot], by=holder)]
            deck.pile = [*masked, *deck.pile] if self.where == "on top of" else [*deck.pile, *masked]
        does = "shuffles" if self.where == "into" else "puts"
        game.tell("returned", f"{holder} {does} {some}{self.which.how} {self.where} the pile.")


class Mix(OnCards):
    """A hand is shuffled, so that a card which others have seen in it cannot be followed."""

    @property
    def effort(self) -> int:
        return SHUFFLING

    async def _handle(self, game: State, seat: str, deck: Deck, slots: list[int]) -> None:
        await deck.deal(await deck.mix(slots, by=seat), seat)
        game.tell("apart", f"{seat} mixes their hand of {deck.name}.")


class HoldNone(Show):
    """The same as showing them all, but its author's program will not sign it if there are any."""

    which: Wanted


# Cards that lie face up


class FaceUp(TableOrder):
    card: str
    deck: str | None

    where = "face up on the table or among the discards"

    def check(self, game: State, seat: str, order: Order) -> None:
        self._find(game)
        declare_timing(order)

    def _slots(self, game: State, deck: Deck) -> list[int]:
        return deck.discards + deck.table

    def _find(self, game: State) -> tuple[Deck, int]:
        """Of several copies, the last."""
        found = {}
        for name, deck in game.decks.items():
            if self.deck in (None, name):
                for slot in self._slots(game, deck):
                    if deck.faces.get(slot) == self.card and slot not in game.retired[name]:
                        found[name] = slot
        deck = only_deck(game, list(found), "hand", f"no {self.card} lies {self.where}")
        return deck, found[deck.name]

    def _lift(self, game: State) -> tuple[Deck, int]:
        deck, slot = self._find(game)
        holdings = game.cards[deck.name]
        holdings.waiting = [other for other in holdings.waiting if other != slot]
        return deck, slot


class Clear(FaceUp):
    where = "on the table"

    def _slots(self, game: State, deck: Deck) -> list[int]:
        return [slot for slot in deck.table if slot not in game.cards[deck.name].waiting]

    def apply(self, game: State, seat: str) -> None:
        deck, slot = self._find(game)
        deck.discard(slot)
        game.tell("discard", f"{seat} clears {self.card} to the discards.")


class Take(FaceUp):
    def check(self, game: State, seat: str, order: Order) -> None:
        deck, _ = self._find(game)
        check_room(game, order, deck, seat)
        declare_timing(order)

    async def run(self, game: State, seat: str) -> None:
        deck, slot = self._lift(game)
        await deck.give(seat, slot, seat)
        game.tell("draw", f"{seat} takes {self.card} into hand.")


class Retire(FaceUp):
    def apply(self, game: State, seat: str) -> None:
        deck, slot = self._lift(game)
        deck.lay(slot)
        game.retired[deck.name].append(slot)
        game.tell("discard", f"{seat} puts {self.card} out of the game.")


class TurnUp(TableOrder):
    """Every seat's cards of one heap are played together. The author's go first, so it cannot look and hold back."""

    heap: str

    @property
    def effort(self) -> int:
        return SHUFFLING

    def check(self, game: State, seat: str, order: Order) -> None:
        if not any(holdings.everyones(self.heap) for holdings in game.cards.values()):
            raise Refusal("hand", f"no card is {self.heap}")
        for other in game.playing_from(seat) if self.heap == COMMITTED else ():
            heaps = {holdings.heap_of(it) for holdings in game.cards.values() for it in holdings.deck.hands[other]}
            if HAND in heaps and COMMITTED not in heaps:
                hint = 'to see one seat\'s cards first, write "play committed from SEAT"'
                raise Refusal("hand", f"{other} has not committed a card yet", hint=hint)
        declare_timing(order)

    async def run(self, game: State, seat: str) -> None:
        for holdings in sorted(game.cards.values(), key=lambda it: not it.held(seat, self.heap)):
            deck = holdings.deck
            holders = {slot: holder for holder, hand in deck.hands.items() for slot in hand}
            slots = sorted(holdings.everyones(self.heap), key=lambda slot: holders.get(slot) != seat)
            for slot, card in zip(slots, await deck.expose_all(slots), strict=True):
                game.named[deck.name] = card
                deck.discard(slot)
                whose = f" by {holders[slot]}" if slot in holders else ""
                laid = "committed" if self.heap == COMMITTED else f"laid {self.heap}"
                game.tell("card", f"The card {laid}{whose} is {with_text(game, deck, card)}.", card=card)
