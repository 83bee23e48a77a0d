"""Which cards an order means. Any of these choices goes with any order that takes cards.

A choice's `deck` is None if it names none. It then means the only deck that it could mean.
"""

from abc import ABC, abstractmethod

from adjudicator.games.open_table.box import CardList
from adjudicator.games.open_table.holdings import HAND, LOOKED_AT, PERMANENT
from adjudicator.games.open_table.orders import Parsed
from adjudicator.games.open_table.state import State
from adjudicator.rulekit import Deck, Order, Refusal
from adjudicator.rulekit.unpublished import Card
from adjudicator.text import count


def only_deck(game: State, names: list[str], rule: str, if_none: str) -> Deck:
    if len(names) > 1:
        raise Refusal(rule, f"that could mean {' or '.join(names)}", hint=f'say which: "from {names[0]}"')
    if not names:
        raise Refusal(rule, if_none)
    return game.decks[names[0]]


def pile_meant(game: State, seat: str, deck: str | None) -> Deck:
    if deck:
        return game.decks[deck]
    usable = [name for name, pile in game.box.piles.items() if pile.owner in (seat, None)]
    return only_deck(game, usable, "private", f"every deck is another seat's, and none is {seat}'s")


def check_may_use(game: State, seat: str, order: Order, deck: Deck) -> None:
    owner = game.box.piles[deck.name].owner
    if owner not in (seat, None, *game.resigned):
        order.breach("private", f"{deck.name} is the private deck of {owner}")


def check_enough(deck: Deck, wanted: int) -> None:
    if len(deck.pile) < wanted:
        hint = f'"reshuffle {deck.name}" adds the discards' if deck.discards else None
        raise Refusal("draw", f"the pile of {deck.name} has {count(len(deck.pile), 'card')}, not {wanted}", hint=hint)


class Choice(Parsed, ABC, kw_only=True):
    deck: str | None = None
    holder: str | None = None  # None for the author

    how = ""  # as the story tells it
    effort = 0

    def check(self, game: State, seat: str, order: Order) -> Deck:
        if self.holder not in (seat, None):
            game.check_playing(str(self.holder))
        return self.find_deck(game, seat)

    def find_deck(self, game: State, seat: str) -> Deck:
        holder = self.holder or seat
        decks = [name for name in game.decks if self.deck in (None, name) and self._could_be(game, holder, name)]
        return only_deck(game, decks, "hand", f"{holder} holds no {self._wanted()}")

    def _could_be(self, game: State, holder: str, deck: str) -> bool:
        return bool(game.cards[deck].held(holder))

    def _wanted(self) -> str:
        return f"card of {self.deck}" if self.deck else "card"

    def size(self, game: State, seat: str, deck: Deck) -> int:
        """How many cards it means, as far as everyone can tell."""
        return 1

    @abstractmethod
    async def slots(self, game: State, seat: str, deck: Deck) -> list[int]:
        """They stay where they are."""


class Named(Choice):
    """Cards of the author's own, from whichever heap. A permanent one is among them only if `permanent` says so."""

    cards: tuple[Card, ...]
    permanent: bool = False

    @property
    def _public_names(self) -> list[str]:
        """A secret card is signed without its name, so its name must not help to choose the deck."""
        return [card.name for card in self.cards if card.name and not card.secret]

    def _among(self, game: State, seat: str, deck: str) -> list[int]:
        """Of several copies, one that has just been looked at is meant before one in hand, and that before others."""
        holdings = game.cards[deck]
        usable = [it for it in holdings.deck.hands[seat] if self.permanent or holdings.heap_of(it) != PERMANENT]
        return sorted(usable, key=lambda slot: {LOOKED_AT: 0, HAND: 1}.get(holdings.heap_of(slot), 2))

    def _could_be(self, game: State, holder: str, deck: str) -> bool:
        return bool(self._among(game, holder, deck)) and all(it in game.box.decks[deck] for it in self._public_names)

    def _wanted(self) -> str:
        return " with ".join(self._public_names) or super()._wanted()

    def size(self, game: State, seat: str, deck: Deck) -> int:
        return len(self.cards)

    async def slots(self, game: State, seat: str, deck: Deck) -> list[int]:
        among, picked = self._among(game, seat, deck.name), []
        for card in self.cards:
            picked.append(await deck.pick(seat, card, among))
            among.remove(picked[-1])
        return picked


class AtRandom(Choice):
    how = " at random"

    async def slots(self, game: State, seat: str, deck: Deck) -> list[int]:
        holder = self.holder or seat
        purpose = f"a card at random from the hand of {holder}"
        return [await deck.at_random(holder, purpose, game.cards[deck.name].held(holder))]


class Heap(Choice):
    """A whole hand, or all that a seat has committed, set aside or looked at."""

    heap: str

    effort = 500

    def _could_be(self, game: State, holder: str, deck: str) -> bool:
        return bool(game.cards[deck].held(holder, self.heap))

    def _wanted(self) -> str:
        return super()._wanted() + ("" if self.heap == HAND else f" that is {self.heap}")

    def size(self, game: State, seat: str, deck: Deck) -> int:
        return len(game.cards[deck.name].held(self.holder or seat, self.heap))

    async def slots(self, game: State, seat: str, deck: Deck) -> list[int]:
        return game.cards[deck.name].held(self.holder or seat, self.heap)


class Wanted(Choice):
    """Those of a list that a hand holds, or only the first. The holder's program answers, and the audit checks it."""

    cards: CardList
    first: bool = False

    effort = 500

    def _could_be(self, game: State, holder: str, deck: str) -> bool:
        return super()._could_be(game, holder, deck) and bool(game.box.listed(deck, self.cards))

    async def slots(self, game: State, seat: str, deck: Deck) -> list[int]:
        holder = self.holder or seat
        among, found = game.cards[deck.name].held(holder), list[int]()
        await deck.ready(holder, among)
        while (slot := await deck.demand(holder, game.box.listed(deck.name, self.cards), among)) is not None:
            found.append(slot)
            among.remove(slot)
            if self.first:
                return found
        held = f"just {count(len(found), 'card')}" if found else "no card"
        game.tell("claim", f"{holder} holds {held} of {self.cards}. That is checked when the game ends.", seat=holder)
        return found


class Top(Choice):
    """Cards off the top of the pile."""

    count: int

    how = " from the top of the pile"
    effort = 500

    def check(self, game: State, seat: str, order: Order) -> Deck:
        deck = self.find_deck(game, seat)
        check_may_use(game, seat, order, deck)
        check_enough(deck, self.count)
        return deck

    def find_deck(self, game: State, seat: str) -> Deck:
        return pile_meant(game, seat, self.deck)

    def size(self, game: State, seat: str, deck: Deck) -> int:
        return self.count

    async def slots(self, game: State, seat: str, deck: Deck) -> list[int]:
        return deck.pile[: self.count]
