"""Orders for a deck's pile: drawing from it, and shuffling cards into it."""

from itertools import zip_longest
from typing import Literal

from adjudicator.games.open_table.box import CardList
from adjudicator.games.open_table.card_choice import check_enough, check_may_use, only_deck, pile_meant
from adjudicator.games.open_table.cards import SHUFFLING, check_room, declare_timing, with_text
from adjudicator.games.open_table.holdings import PERMANENT
from adjudicator.games.open_table.orders import TableOrder
from adjudicator.games.open_table.state import State
from adjudicator.rulekit import Deck, Order, Refusal
from adjudicator.text import count, listed


async def set_up(game: State) -> None:
    """Deal the first hands round the table, and then stack each pile."""
    for pile in game.box.piles.values():
        deck, holdings, holders = game.decks[pile.name], game.cards[pile.name], game.box.holders(pile)
        for held in pile.held:
            game.tell("draw", f"{held.seat} starts with {held.card}.")
        for seat in holders * pile.hand:
            if len(holdings.held(seat)) < pile.hand:
                await deck.draw(seat)
        if pile.hand:
            game.tell("draw", f"Hands of {pile.hand} are dealt from {pile.name} to {listed(holders)}.")
        if pile.spread:
            await _spread(game, deck, [slot for slot in holdings.waiting if deck.faces[slot] in pile.spread])


async def _spread(game: State, deck: Deck, slots: list[int]) -> None:
    """Cut the pile into one part for each card, the larger parts on top, and shuffle each part with its card."""
    cards = [deck.faces[slot] for slot in slots]
    _bring_in(game, deck, slots)
    rest, stacked = list(deck.pile), list[int]()
    for index, slot in enumerate(slots):
        size = -(-len(rest) // (len(slots) - index))
        stacked += await deck.mix([*rest[:size], slot])
        del rest[:size]
    deck.pile = stacked
    parts = count(len(slots), "part")
    game.tell("reshuffle", f"The pile of {deck.name} is stacked in {parts}, which hold in turn {listed(cards)}.")


def _bring_in(game: State, deck: Deck, slots: list[int]) -> None:
    holdings = game.cards[deck.name]
    holdings.waiting = [slot for slot in holdings.waiting if slot not in slots]
    game.retired[deck.name] = [slot for slot in game.retired[deck.name] if slot not in slots]


class FromPile(TableOrder):
    deck: str | None

    def _deck(self, game: State, seat: str) -> Deck:
        return pile_meant(game, seat, self.deck)

    def _check_pile(self, game: State, seat: str, order: Order) -> Deck:
        deck = self._deck(game, seat)
        check_may_use(game, seat, order, deck)
        return deck


class Draw(FromPile):
    """Cards for the author, or dealt `to` other seats. With `up_to`, as many as fill each hand to `count`."""

    count: int
    up_to: bool
    to: tuple[str, ...] = ()

    def check(self, game: State, seat: str, order: Order) -> None:
        deck = self._check_pile(game, seat, order)
        shares = self._shares(game, seat, deck)
        check_enough(deck, sum(shares.values()))
        for drawer, number in shares.items():
            check_room(game, order, deck, drawer, more=number)
        declare_timing(order)

    async def run(self, game: State, seat: str) -> None:
        deck = self._deck(game, seat)
        shares = self._shares(game, seat, deck)
        runs = [[drawer] * number for drawer, number in shares.items()]
        for run in zip_longest(*runs) if game.box.fixed("card-play") else runs:
            for drawer in filter(None, run):
                await deck.draw(drawer)
        gets = "is dealt" if self.to else "draws"
        for drawer, number in shares.items():
            game.tell("draw", f"{drawer} {gets} {count(number, 'card')} from {deck.name}.")

    def _shares(self, game: State, seat: str, deck: Deck) -> dict[str, int]:
        drawers = [drawer for drawer in self.to or (seat,) if drawer not in game.resigned]
        if self.up_to:
            return {drawer: max(0, self.count - len(game.cards[deck.name].held(drawer))) for drawer in drawers}
        return dict.fromkeys(drawers, self.count)


class Reveal(FromPile):
    """The top card goes face up to the discards."""

    def check(self, game: State, seat: str, order: Order) -> None:
        check_enough(self._check_pile(game, seat, order), 1)
        declare_timing(order)

    async def run(self, game: State, seat: str) -> None:
        deck = self._deck(game, seat)
        slot = deck.pile[0]
        card = await deck.expose(slot)
        game.named[deck.name] = card
        deck.discard(slot)
        game.tell("card", f"{seat} turns up {with_text(game, deck, card)} from {deck.name}.", card=card)


class Reshuffle(FromPile):
    how: Literal["", "under the pile", "with hands"] = ""

    @property
    def effort(self) -> int:
        return SHUFFLING if self.how else 0

    def check(self, game: State, seat: str, order: Order) -> None:
        deck = self._check_pile(game, seat, order)
        if not deck.discards and not self._from_hands(game, deck):
            raise Refusal("draw", f"{deck.name} has no discards, and nobody knows the order of its pile")
        declare_timing(order)

    async def run(self, game: State, seat: str) -> None:
        deck = self._deck(game, seat)
        for slot in self._from_hands(game, deck):
            deck.discard(slot)
        await deck.reshuffle(with_pile=self.how != "under the pile")
        what = "hands and discards" if self.how == "with hands" else "discards"
        where = "and put under" if self.how == "under the pile" else "into"
        size = count(len(deck.pile), "card")
        game.tell("reshuffle", f"The {what} of {deck.name} are shuffled {where} its pile, now {size}.")

    def _from_hands(self, game: State, deck: Deck) -> list[int]:
        held = [slot for hand in deck.hands.values() for slot in hand] if self.how == "with hands" else []
        return [slot for slot in held if game.cards[deck.name].heap_of(slot) != PERMANENT]


class ShuffleIn(FromPile):
    """Cards that wait outside the pile join it. If none of the list waits, those that lie face up elsewhere do."""

    cards: CardList
    how: Literal["", "with the discards", "spread"]

    @property
    def effort(self) -> int:
        return SHUFFLING

    def _deck(self, game: State, seat: str) -> Deck:
        decks = [name for name, deck in game.decks.items() if self.deck in (None, name) and self._slots(game, deck)]
        own = [name for name in decks if game.box.piles[name].owner in (seat, None)]
        return only_deck(game, own or decks, "draw", f"no card of {self.cards} lies face up outside the pile")

    def _slots(self, game: State, deck: Deck) -> list[int]:
        wanted = set(game.box.listed(deck.name, self.cards))
        waiting = [slot for slot in game.cards[deck.name].waiting if deck.faces[slot] in wanted]
        return waiting or [slot for slot in (*deck.table, *deck.discards) if deck.faces.get(slot) in wanted]

    def check(self, game: State, seat: str, order: Order) -> None:
        self._check_pile(game, seat, order)
        declare_timing(order)

    async def run(self, game: State, seat: str) -> None:
        deck = self._deck(game, seat)
        slots = self._slots(game, deck)
        if self.how == "spread":
            await _spread(game, deck, slots)
            return
        cards = [deck.faces[slot] for slot in slots]
        _bring_in(game, deck, slots)
        discards = [slot for slot in deck.discards if slot not in slots] if self.how else []
        deck.pile = await deck.mix([*deck.pile, *discards, *slots])
        what = listed(cards) if len(cards) < 6 else f"{len(cards)} cards of {self.cards}"
        also = f", {self.how}" if self.how else ""
        size = count(len(deck.pile), "card")
        game.tell("reshuffle", f"{seat} shuffles {what} into {deck.name}{also}. Its pile is now {size}.", cards=cards)


class Look(TableOrder):
    async def run(self, game: State, seat: str) -> None:
        await game.read_hands(seat)
        for holdings in game.cards.values():
            for (_, viewer), glimpse in holdings.glimpses.items():
                if viewer == seat:
                    await holdings.deck.ready(seat, glimpse.slots)
