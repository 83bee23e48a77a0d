"""Reading which cards an order means, and the clauses that may follow them."""

from dataclasses import replace
from typing import NamedTuple

from adjudicator.games.open_table.box import Box, CardList
from adjudicator.games.open_table.card_choice import AtRandom, Choice, Heap, Named, Top, Wanted
from adjudicator.games.open_table.holdings import ASIDE, COMMITTED, HAND, LOOKED_AT
from adjudicator.rulekit import Words
from adjudicator.rulekit.lists import comes_next
from adjudicator.rulekit.unpublished import Unreadable, limits

AT_RANDOM = ("at random", "a card at random", "a random card", "random")
_FACE_DOWN = ("face down", "face-down", "facedown")
_LOOK_AHEAD = 80  # words
_MOST_LISTED = 100
_HEAPS = {
    **dict.fromkeys(("my hand", "the hand", "whole hand", "hand"), HAND),
    **dict.fromkeys(("committed cards", "committed"), COMMITTED),
    **dict.fromkeys(("set aside", "aside"), ASIDE),
    **dict.fromkeys(("looked at", "the rest"), LOOKED_AT),
}


class Chosen(NamedTuple):
    which: Choice
    to: tuple[str, ...]


def says_face_down(words: Words) -> bool:
    """Whether a card's name is a secret must be known before it is read."""
    return any(
        words.peek(ahead) in _FACE_DOWN or (words.peek(ahead), words.peek(ahead + 1)) == ("face", "down")
        for ahead in range(_LOOK_AHEAD)
    )


def names_seat_to(box: Box, words: Words) -> bool:
    """Whether "to SEAT" comes later in the line."""
    ahead = _ahead(words)
    return any(word == "to" and box.seat_names.match(ahead, at + 1) for at, word in enumerate(ahead))


def _ahead(words: Words) -> list[str]:
    return [word for ahead in range(_LOOK_AHEAD) if (word := words.peek(ahead))]


def chosen(
    box: Box,
    words: Words,
    *,
    secret: bool,
    to_seat: bool = False,
    face_up: str | None = None,
    permanent: bool = False,
    which: Choice | None = None,
) -> Chosen:
    """The cards, and what may follow in any order: `from DECK`, `from SEAT`, `to SEAT` and `face down`.

    `face_up` is what is done to a card that cannot be face down. With `permanent`, a permanent card may be named.
    Given `which`, only the clauses are read.
    """
    which = which or _choice(box, words, secret=secret, permanent=permanent)
    to: tuple[str, ...] = ()
    while True:
        if words.take("from"):
            which = _from(box, words, which)
        elif to_seat and words.take("to"):
            to = words.names(box.seat_names) if box.fixed("card-play") else (words.name(box.seat_names),)
        elif words.take(*_FACE_DOWN):
            if face_up:
                raise Unreadable(f"a card cannot be {face_up} face down", hint=_face_down_hint(box))
        else:
            return Chosen(which, tuple(dict.fromkeys(to)))


def _face_down_hint(box: Box) -> str:
    return 'write "commit CARD"' if box.fixed("card-play") else "seal a note that names it"


def _choice(box: Box, words: Words, *, secret: bool, permanent: bool) -> Choice:
    is_a_card = comes_next(words, box.card_names)
    if not box.fixed("card-play"):
        if words.peek() == "random" and box.card_names.get("random"):
            words.doubt("that could be the card of this name, or any card", 'write "at random", or else "card N"')
        return AtRandom() if words.take(*AT_RANDOM) else Named((words.card(box.card_names, secret=secret),))
    # A card's name always means that card, even if it reads like one of these words.
    if not is_a_card or (words.peek(), words.peek(1)) == ("at", "random"):
        which = _described(box, words)
        if which is not None:
            return which
    cards = [words.card(box.card_names, secret=secret)]
    while len(cards) < _MOST_LISTED and words.take(", and", ",", "and"):
        cards.append(words.card(box.card_names, secret=secret))
    return Named(tuple(cards), permanent)


def _described(box: Box, words: Words) -> Choice | None:
    if words.take(*AT_RANDOM):
        return AtRandom()
    if heap := words.take(*_HEAPS):
        return Heap(_HEAPS[heap])
    if words.take("the top", "top"):
        return Top(how_many(words))
    if words.take("the first of", "first of"):
        return Wanted(card_list(box, words), first=True)
    if words.take("all of", "all", "every"):
        return Wanted(card_list(box, words))
    return None


def _from(box: Box, words: Words, which: Choice) -> Choice:
    deck = words.maybe_name(box.deck_names)
    if deck is not None:
        owner = box.seat_names.get(deck)
        if owner is None or isinstance(which, Named | Top):
            return replace(which, deck=deck)
        if owner == box.piles[deck].owner:
            return replace(which, deck=deck, holder=owner if box.fixed("card-play") else which.holder)
        if which.holder is None and words.peek() != "from":
            words.doubt(f"{deck} is both a deck and a seat", "rename the deck, or leave this to the card's holder")
        return replace(which, deck=deck)
    if isinstance(which, Top) or (isinstance(which, Named) and not box.fixed("card-play")):
        words.unknown(box.deck_names)
    holder = words.name(box.seat_names)
    if isinstance(which, Named):
        return _asked_of(words, which, holder)
    return replace(which, holder=holder)


def _asked_of(words: Words, which: Named, holder: str) -> Wanted:
    """A card that is named in another hand is not the author's to prove, or to keep secret."""
    card, *others = which.cards
    if others or card.name is None:
        raise Unreadable(f"name one card to ask of {holder}", hint='for several, write "all" or "first of" before them')
    words.cards.clear()
    return Wanted(CardList(((card.name, card.name),)), first=True, deck=which.deck, holder=holder)


def card_list(box: Box, words: Words) -> CardList:
    """Groups, cards and runs such as `15 to 34`."""
    runs = [_run(box, words)]
    while len(runs) < _MOST_LISTED and words.take(", and", ", or", ",", "and", "or"):
        runs.append(_run(box, words))
    words.take("cards", "card")
    return CardList(tuple(runs))


def _run(box: Box, words: Words) -> tuple[str, str]:
    first = words.name(box.card_or_group_names)
    before = words.at
    if words.take("to") and (last := words.maybe_name(box.card_names)):
        return first, last
    words.at = before
    return first, first


def how_many(words: Words) -> int:
    number = words.number("a number of cards", 1, limits.CARDS) if words.peek().lstrip("+-").isdigit() else 1
    words.take("a card", "cards", "card", "counters", "counter")
    return number
