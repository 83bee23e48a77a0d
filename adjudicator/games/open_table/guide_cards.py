"""The decks as things on the table, and what can be done with each card of a hand."""

import re
from collections.abc import Iterator, Sequence

from adjudicator.games.open_table.guide_things import place_blank
from adjudicator.games.open_table.holdings import ASIDE, AT, COMMITTED, HAND, LOOKED_AT, PERMANENT, Holdings
from adjudicator.games.open_table.state import State
from adjudicator.rulekit.display import Offer, Thing, asking
from adjudicator.rulekit.unpublished import Blank, limits, squash
from adjudicator.text import capitalised

_NUMBER = Blank("number", "how many cards", bounds=(1, limits.CARDS))


def _waiting_or_not(order: str, label: str) -> Iterator[Offer]:
    """Nothing can be clicked after an order that waits for cards, so it comes with and without the end of the turn."""
    yield Offer(f"{order}\nend", label=f"{label}, and end my turn")
    yield Offer(order, "It takes two more mails.", label=f"{label}, and wait to see it")


def committed(game: State) -> set[str]:
    """The seats that have a card committed."""
    return {seat for it in game.cards.values() for seat, heap in it.heaps() if seat and heap == COMMITTED}


def is_headline(game: State, seat: str) -> bool:
    """Whether a card is likelier to be committed than played."""
    called_for = bool(committed(game)) or "headline" in game.box.phases[game.phase].name.lower()
    return game.box.fixed("card-play") and called_for and seat not in committed(game)


def for_hand(game: State, seat: str) -> Iterator[Offer]:
    """The likeliest first."""
    for deck, holdings in game.cards.items():
        known = game.known.get(deck, {})
        held = sorted(holdings.deck.hands[seat], key=lambda slot: holdings.heap_of(slot) == HAND)
        heaps = {known[slot]: holdings.heap_of(slot) for slot in held if slot in known}  # of copies, the one in hand
        for name, heap in heaps.items():
            # "Card 16" would be taken for a slot.
            card = squash(name) if re.fullmatch(r"card \d+", name, re.IGNORECASE) else name
            card += f" from {deck}" if len(game.decks) > 1 else ""
            yield from (Offer.of(offer, card=name) for offer in _for_card(game, seat, card, heap))


def _for_card(game: State, seat: str, card: str, heap: str) -> Iterator[Offer]:
    others = game.playing_from(seat)[1:]
    commit = Offer(f"commit {card}", label="Commit it face down")
    if heap == HAND and is_headline(game, seat):
        yield commit
    yield Offer(f"play {card}", label="Play it")
    if heap != PERMANENT:
        yield Offer(f"discard {card}", label="Discard it")
        yield Offer(f"lay {card}", label="Lay it on the table")
        yield Offer(f"discard {card} face down", label="Discard it face down")
    yield asking("Play it for…", f"play {card} for {{purpose}}", Blank("purpose", "what it is played for"))
    yield Offer(f"show {card}", label="Show it to everyone")
    yield from (Offer(f"give {card} to {other}", label=f"Give it to {other}") for other in others)
    if heap == PERMANENT or not game.box.fixed("card-play"):
        return
    if heap == HAND:
        yield from () if is_headline(game, seat) else [commit]
        yield Offer(f"set aside {card}", label="Set it aside for later")
    else:
        yield Offer(f"keep {card}", label="Take it into my hand")
    yield from (Offer(f"show {card} to {it}", label=f"Show it to {it} alone") for it in others if len(others) > 1)
    yield asking("Lay it face down on the map…", f"lay {card} face down at {{place}}", place_blank(game))
    yield Offer(f"put {card} on top", label="Put it on top of the pile")
    yield Offer(f"put {card} under", label="Put it under the pile")
    yield Offer(f"put {card} back", label="Shuffle it into the pile")


def things(game: State, seat: str) -> Iterator[Thing]:
    for name, holdings in game.cards.items():
        deck = holdings.deck
        yield Thing("pile", "Pile", name, count=len(deck.pile), offers=list(_for_pile(game, seat, holdings)))
        faces = _faces(game, holdings, deck.discards[::-1])
        yield Thing(
            "cards", "Discards", name, faces=faces, offers=list(_for_discards(game, name, faces)) if faces else []
        )
        for card in game.on_table(name):
            verbs = {"clear": "Discard it", "take": "Take it into my hand", "retire": "Put it out of the game"}
            offers = [Offer(f"{verb} {card} from {name}", label=label) for verb, label in verbs.items()]
            yield Thing("cards", "In play", name, faces=[card], offers=offers)
        yield from _apart(game, seat, holdings)
        yield from _hands(game, seat, holdings)
        yield from _outside(game, holdings)


def _faces(game: State, holdings: Holdings, slots: Sequence[int]) -> list[str | None]:
    faces = game.known.get(holdings.deck.name, {}) | holdings.deck.faces
    return [faces.get(slot) for slot in slots]


def _for_pile(game: State, seat: str, holdings: Holdings) -> Iterator[Offer]:
    deck, name = holdings.deck, holdings.deck.name
    pile, held = game.box.piles[name], len(holdings.held(seat))
    if pile.owner not in (seat, None):
        return
    if len(deck.pile) < max(1, pile.hand - held) and deck.discards:
        under = " under the pile" if deck.pile and game.box.fixed("card-play") else ""
        yield Offer(f"reshuffle {name}{under}", "The pile has run short.", label="Shuffle the discards, to draw on")
    if deck.pile:
        yield Offer(f"draw from {name}", label="Draw a card")
        if 1 < pile.hand - held <= len(deck.pile):
            yield Offer(f"draw up to {pile.hand} from {name}", label=f"Fill my hand to {pile.hand}")
        yield asking("Draw several…", f"draw {{number}} from {name}", _NUMBER)
        yield asking("Fill every hand to…", f"deal up to {{number}} from {name} to all", _NUMBER)
        yield from _waiting_or_not(f"reveal from {name}", "Turn up the top card")
    if deck.pile and game.box.fixed("card-play"):
        yield asking("Look at the top cards…", f"look at top {{number}} from {name}", _NUMBER)
        order = f"lay top from {name} face down at {{place}}"
        yield asking("Lay the top card unseen on the map…", order, place_blank(game))
    if game.box.fixed("card-play") and any(deck.hands.values()):
        yield Offer(f"reshuffle {name} with hands", label="Gather all hands and discards, and shuffle")


def _for_discards(game: State, deck: str, faces: Sequence[str | None]) -> Iterator[Offer]:
    yield Offer(f"reshuffle {deck}", label="Shuffle them into the pile")
    if game.box.fixed("card-play"):
        yield Offer(f"reshuffle {deck} under the pile", label="Shuffle them, and put them under the pile")
    cards = Blank("card", "which card", choices=tuple(dict.fromkeys(filter(None, faces))))
    if cards.choices:
        yield asking("Take one into my hand…", f"take {{card}} from {deck}", cards)
        yield asking("Put one out of the game…", f"retire {{card}} from {deck}", cards)


def _apart(game: State, seat: str, holdings: Holdings) -> Iterator[Thing]:
    deck, name = holdings.deck, holdings.deck.name
    for holder, heap in holdings.heaps():
        slots = [slot for slot in (deck.hands[holder] if holder else deck.table) if holdings.heap_of(slot) == heap]
        offers: list[Offer] = []
        if heap == COMMITTED:
            if all(it in committed(game) or not holdings.held(it) for it in game.playing_from(seat)):
                offers += _waiting_or_not("reveal committed", "Turn up every committed card")
            if holder != seat:
                offers += _waiting_or_not(f"play committed from {name} from {holder}", "Turn up only theirs")
        elif heap.startswith(AT):
            offers += _waiting_or_not(f"reveal cards {heap}", "Turn up what lies there")
        elif heap == ASIDE and holder == seat:
            offers.append(Offer(f"keep aside from {name}", label="Take them into my hand"))
        elif heap == LOOKED_AT and holder == seat:
            ways = {
                "back": "Shuffle them into the pile",
                "on top": "Put them back on top",
                "under": "Put them underneath",
            }
            offers += (Offer(f"put the rest from {name} {where}", label=label) for where, label in ways.items())
        if offers or holder != seat or heap == COMMITTED:
            whose = "Mine" if holder == seat else capitalised(holder or "")
            yield Thing("cards", capitalised(heap), name, whose, faces=_faces(game, holdings, slots), offers=offers)
    for (holder, viewer), glimpse in holdings.glimpses.items():
        if viewer == seat:
            faces = _faces(game, holdings, glimpse.slots)
            card = Blank("card", "which card", choices=tuple(dict.fromkeys(filter(None, faces))))
            theirs = f"first of {{card}} from {name} from {holder}"
            offers = [asking("Have them discard…", f"discard {theirs}", card), asking("Take…", f"take {theirs}", card)]
            if not card.choices:
                offers = [Offer("look", "It takes two more mails.", label="Wait until I can read them")]
            elif not holdings.held(holder):
                offers = []
            yield Thing("cards", f"Shown by {holder}", name, f"On turn {glimpse.turn}", faces=faces, offers=offers)


def _hands(game: State, seat: str, holdings: Holdings) -> Iterator[Thing]:
    name = holdings.deck.name
    groups = tuple(group.name for group in game.box.piles[name].groups)
    cards = Blank("cards", "which card or group", choices=(*groups, *dict.fromkeys(game.box.decks[name])))
    for holder in game.playing_from(seat):
        if held := holdings.held(holder):
            offers = _for_own_hand(game, name, cards) if holder == seat else _for_their_hand(game, name, holder, cards)
            title, whose = ("My hand", "") if holder == seat else ("Their hand", capitalised(holder))
            yield Thing("cards", title, name, whose, faces=[None] * len(held), offers=list(offers))


def _for_own_hand(game: State, deck: str, cards: Blank) -> Iterator[Offer]:
    yield Offer(f"discard at random from {deck}", label="Discard one at random")
    yield Offer("look", "It takes two more mails.", label="Wait until I can read my new cards")
    if game.box.fixed("card-play"):
        yield Offer(f"show hand from {deck}", label="Show it to the other players")
        yield asking("Say that I hold none of…", f"hold no {{cards}} from {deck}", cards)
        yield Offer(
            f"mix hand from {deck}", "You can read it again next turn.", label="Mix it, so no card can be followed"
        )


def _for_their_hand(game: State, deck: str, holder: str, cards: Blank) -> Iterator[Offer]:
    theirs = f"from {deck} from {holder}"
    yield Offer(f"take at random {theirs}", label="Take one at random")
    yield Offer(f"discard at random {theirs}", label="Have them discard one at random")
    if game.box.fixed("card-play"):
        yield Offer(f"show hand {theirs}", "You see it when they answer.", label="Have them show it")
        yield asking("Have them show all of…", f"show all {{cards}} {theirs}", cards)
        yield asking("Have them discard…", f"discard first of {{cards}} {theirs}", cards)
        yield asking("Take from them…", f"take first of {{cards}} {theirs}", cards)


def _outside(game: State, holdings: Holdings) -> Iterator[Thing]:
    """The cards that wait, a heap for each era, and those that are out of the game."""
    deck, name = holdings.deck, holdings.deck.name
    pile = game.box.piles[name]
    waiting = [deck.faces[slot] for slot in holdings.waiting]
    eras = {group.name: group.cards for group in pile.groups if set(pile.later).issuperset(group.cards)}
    eras |= {card: [card] for card in waiting if not any(card in cards for cards in eras.values())}
    for era, cards in eras.items():
        if faces := [card for card in waiting if card in cards]:
            offers = [
                Offer(f"shuffle in {era} to {name}", label="Shuffle them into the pile"),
                Offer(f"shuffle in {era} to {name} with the discards", label="Shuffle them in with the discards"),
                Offer(f"shuffle in {era} to {name} spread", label="Spread them evenly through the pile"),
                asking(
                    "Take one into my hand…",
                    f"take {{card}} from {name}",
                    Blank("card", "which", choices=tuple(dict.fromkeys(faces))),
                ),
            ]
            yield Thing("cards", era, name, "Waiting", faces=faces, offers=offers)
    if game.retired[name]:
        yield Thing("cards", "Out of the game", name, faces=_faces(game, holdings, game.retired[name]))
