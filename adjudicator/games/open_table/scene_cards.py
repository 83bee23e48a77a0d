"""How the decks are drawn. A card is named only if it is face up, or if the view's own seat can read it."""

from collections.abc import Iterator, Sequence

from adjudicator.games.open_table.holdings import AT, Holdings
from adjudicator.games.open_table.state import State
from adjudicator.rulekit.display import Marker, Panel
from adjudicator.rulekit.unpublished import squash
from adjudicator.text import count, listed


def panels(game: State) -> Iterator[Panel]:
    yield Panel(
        "Decks", ("Deck", "Pile", "Hands", "On the table", "Discards"), [_deck(game, it) for it in game.cards.values()]
    )
    yield Panel(
        "Cards apart",
        ("Deck", "Whose", "How", "Cards"),
        [row for it in game.cards.values() for row in _apart(game, it)],
    )
    shown = [
        (name, holder, str(glimpse.turn), _named(game, holdings, glimpse.slots, "not yet readable"))
        for name, holdings in game.cards.items()
        for (holder, viewer), glimpse in holdings.glimpses.items()
        if viewer == game.viewer
    ]
    yield Panel("Shown to you", ("Deck", "By", "Turn", "Cards"), shown)


def markers(game: State) -> Iterator[Marker]:
    for holdings in game.cards.values():
        for (seat, heap), cards in holdings.heaps().items():
            if heap.startswith(AT):
                yield Marker(heap.removeprefix(AT), f"{count(cards, 'card')} face down", seat)


def _deck(game: State, holdings: Holdings) -> tuple[str, ...]:
    deck = holdings.deck
    hands = ", ".join(f"{seat} {len(held)}" for seat in deck.hands if (held := holdings.held(seat)))
    on_table = ", ".join(game.on_table(deck.name))
    return deck.name, str(len(deck.pile)), hands, on_table, _named(game, holdings, deck.discards)


def _apart(game: State, holdings: Holdings) -> Iterator[tuple[str, ...]]:
    deck = holdings.deck
    for seat, heap in holdings.heaps():
        slots = [slot for slot in (deck.hands[seat] if seat else deck.table) if holdings.heap_of(slot) == heap]
        yield deck.name, seat or "", heap, _named(game, holdings, slots)
    if holdings.waiting:
        waiting = {deck.faces[slot] for slot in holdings.waiting}
        groups = [group.name for group in game.box.piles[deck.name].groups if waiting.issuperset(group.cards)]
        cards = count(len(holdings.waiting), "card")
        yield deck.name, "", "waiting", f"{cards}: {listed(groups)}" if groups else cards
    if game.retired[deck.name]:
        yield deck.name, "", "out of the game", _named(game, holdings, game.retired[deck.name])


def _named(game: State, holdings: Holdings, slots: Sequence[int], unseen: str = "face down") -> str:
    faces = game.known.get(holdings.deck.name, {}) | holdings.deck.faces
    names = sorted((faces[slot] for slot in slots if slot in faces), key=squash)
    if len(names) < len(slots):
        names.append(f"{len(slots) - len(names)} {unseen}")
    return listed(names)
