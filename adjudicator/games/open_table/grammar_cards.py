"""The verbs for decks and hands."""

from collections.abc import Iterator
from functools import partial

from adjudicator.games.open_table import cards, grammar_cups, piles
from adjudicator.games.open_table.box import Box
from adjudicator.games.open_table.card_choice import Heap, Named, Top, Wanted
from adjudicator.games.open_table.cups import DrawCounters
from adjudicator.games.open_table.grammar_board import read_place
from adjudicator.games.open_table.grammar_choice import (
    AT_RANDOM,
    card_list,
    chosen,
    how_many,
    names_seat_to,
    says_face_down,
)
from adjudicator.games.open_table.holdings import ASIDE, AT, COMMITTED, HAND, LOOKED_AT
from adjudicator.games.open_table.orders import TableOrder
from adjudicator.rulekit import Verb, Words
from adjudicator.rulekit.lists import comes_next
from adjudicator.rulekit.unpublished import Unreadable

Verbs = Iterator[Verb[TableOrder]]

_CARDS = (
    " CARDS is one or more names, or: at random, hand, committed, aside, the rest (of those looked at), top N, all LIST"
    " or first of LIST. LIST has groups, cards or runs such as 15 to 34. Add from SEAT for another's cards."
)


def verbs(box: Box, for_blocks: Verb[TableOrder] | None) -> Verbs:
    """`for_blocks` is what `reveal` means for hidden pieces, if there are any."""
    if box.piles or box.cups:
        usage = "draw [N | up to N] [from DECK|CUP]"
        yield Verb(usage, "Draw hidden cards, or counters for all to see.", partial(_draw, box))
    yield from grammar_cups.verbs(box)
    if box.piles:
        yield Verb("deal [N | up to N] [from DECK] to SEAT|all", "Deal hidden cards.", partial(_deal, box))
        yield from _with_any_choice(box) if box.fixed("card-play") else _with_one_card(box)
        yield Verb("clear CARD", "Discard a card from the table.", partial(_face_up, box, cards.Clear))
        yield Verb("retire CARD", "Put a face-up card out of the game.", partial(_face_up, box, cards.Retire))
        yield from _for_the_pile(box, for_blocks)
    elif for_blocks:
        yield for_blocks


def _with_one_card(box: Box) -> Verbs:
    yield Verb("look", "Wait until you can read the cards that you have just drawn.", lambda words: piles.Look())
    yield Verb("play CARD [for PURPOSE]", "Show a card, and discard it.", partial(_play, box, stays=False))
    yield Verb("lay CARD [for PURPOSE]", "Play a card that stays on the table.", partial(_play, box, stays=True))
    yield Verb("show CARD | at random [from SEAT]", "Show a card that stays in hand.", partial(_show, box))
    yield Verb("discard CARD | at random [from SEAT] [face down]", "Discard.", partial(_discard, box))
    yield Verb("give CARD | at random to SEAT", "Pass a card that no third seat sees.", partial(_give, box))
    yield Verb("take CARD | at random from SEAT", "Take a face-up card, or one from a hand.", partial(_take, box))


def _with_any_choice(box: Box) -> Verbs:
    yield Verb("look [at top N]", "Wait to read your new cards, or the top of the pile.", partial(_look, box))
    yield Verb("play CARDS [for PURPOSE]", "Show cards, and discard them." + _CARDS, partial(_play, box, stays=False))
    yield Verb("lay CARDS [for PURPOSE | face down at PLACE]", "Leave cards on the table or map.", partial(_lay, box))
    yield Verb("show CARDS [to SEAT]", "Show cards that stay where they are.", partial(_show, box))
    yield Verb("discard CARDS [face down]", "Discard.", partial(_discard, box))
    yield Verb("give CARDS to SEAT", "Pass cards that no third seat sees.", partial(_give, box))
    yield Verb("take CARD | CARDS from SEAT", "Take a face-up card, or some from a hand.", partial(_take, box))
    yield Verb("commit CARDS", 'Play face down, until "reveal committed".', partial(_hold, box, COMMITTED))
    yield Verb("set aside CARDS", "Hold cards face down, apart from your hand.", partial(_hold, box, ASIDE))
    yield Verb("keep CARDS", "Take cards that you hold apart into your hand.", partial(_hold, box, HAND))
    yield Verb("put CARDS on top | under | back", "Return cards to the pile; back shuffles it.", partial(_put, box))
    yield Verb("hold no LIST", "Say that your hand has none of these. The audit checks.", partial(_hold_no, box))
    yield Verb("mix hand [from DECK]", "Shuffle your hand, so that no card can be followed.", partial(_mix, box))


def _for_the_pile(box: Box, for_blocks: Verb[TableOrder] | None) -> Verbs:
    reveal = partial(_reveal, box, for_blocks)
    if not box.fixed("card-play"):
        yield Verb("reveal [DECK]", "Turn up the top card, and discard it.", reveal)
        yield Verb("reshuffle [DECK]", "Shuffle the discards into the pile.", partial(_reshuffle, box))
        return
    pieces = for_blocks.usage.replace("reveal", " |") if for_blocks else ""
    yield Verb(
        f"reveal [DECK] | committed | cards at PLACE{pieces}",
        "Turn up the top card, or all that is named.",
        reveal,
    )
    yield Verb(
        "reshuffle [DECK] [under the pile | with hands]",
        "Shuffle the discards into the pile.",
        partial(_reshuffle, box),
    )
    yield Verb(
        "shuffle in LIST [to DECK] [with the discards | spread]",
        "Add cards to the pile. Spread cuts it into equal parts, and shuffles one into each.",
        partial(_shuffle_in, box),
    )


# The pile


def _draw(box: Box, words: Words) -> TableOrder:
    up_to = words.take("up to", "to") is not None
    if words.peek().isdigit() and box.source_names.get(words.peek()) and not words.peek(1):
        words.doubt(f"{words.peek()} could be how many, or where from", f'write "draw N from {words.peek()}"')
    number = how_many(words)
    words.take("from")
    source = _deck_or_cup(box, words)
    if source is None or source not in box.cups:
        return piles.Draw(source, number, up_to)
    if up_to:
        raise Unreadable(f"{source} is a cup, and nobody holds a hand of its counters", hint="say how many to draw")
    return DrawCounters(source, number)


def _deck_or_cup(box: Box, words: Words) -> str | None:
    """With none named, a deck is meant if there is any."""
    if not words.done:
        return words.maybe_name(box.source_names) or words.unknown(box.deck_names, box.cup_names)
    return None if box.piles else grammar_cups.cup_named(box, words)


def _deal(box: Box, words: Words) -> piles.Draw:
    up_to = words.take("up to") is not None
    number = how_many(words)
    deck = words.name(box.deck_names) if words.take("from") else None
    words.take("to")
    seats = box.seats if words.take("all", "each", "everyone") else words.names(box.seat_names)
    return piles.Draw(deck or _deck(box, words), number, up_to, to=seats)


def _deck(box: Box, words: Words) -> str | None:
    words.take("from")
    return None if words.done else words.name(box.deck_names)


def _look(box: Box, words: Words) -> TableOrder:
    if words.done:
        return piles.Look()
    words.expect("at the top", "at top")
    number = how_many(words)
    words.take("of")
    return cards.Hold(Top(number, deck=_deck(box, words)), LOOKED_AT)


def _reveal(box: Box, for_blocks: Verb[TableOrder] | None, words: Words) -> TableOrder:
    start = words.at
    names_a_deck = words.maybe_name(box.deck_names) is not None and words.done
    words.at = start
    if box.fixed("card-play") and not names_a_deck and not words.done:
        if words.take("committed cards", "committed"):
            return cards.TurnUp(COMMITTED)
        if words.take("cards at", "card at"):
            return cards.TurnUp(AT + read_place(box, words))
        if for_blocks and words.peek() != "from":
            return for_blocks.parse(words)
    if names_a_deck and box.hides and box.piece_names.get(words.text.partition(" ")[2]):
        words.doubt("that is the name of a deck and of a piece", 'write "reveal from DECK" or "reveal piece PIECE"')
    return piles.Reveal(_deck(box, words))


def _reshuffle(box: Box, words: Words) -> piles.Reshuffle:
    if not box.fixed("card-play"):
        return piles.Reshuffle(_deck(box, words))
    words.take("from")
    deck = words.maybe_name(box.deck_names)
    if words.take("under the pile", "under"):
        return piles.Reshuffle(deck, "under the pile")
    if words.take("with the hands", "with hands"):
        return piles.Reshuffle(deck, "with hands")
    return piles.Reshuffle(deck or _deck(box, words))


def _shuffle_in(box: Box, words: Words) -> piles.ShuffleIn:
    words.take("in")
    listed = card_list(box, words)
    deck = words.name(box.deck_names) if words.take("into", "to", "from") else None
    words.take("in", ",")
    if words.take("spread"):
        return piles.ShuffleIn(deck, listed, "spread")
    with_discards = words.take("with the discards", "with discards")
    return piles.ShuffleIn(deck, listed, "with the discards" if with_discards else "")


# Chosen cards


def _face_up(box: Box, kind: type[cards.FaceUp], words: Words) -> TableOrder:
    return kind(words.name(box.card_names), _deck(box, words))


def _play(box: Box, words: Words, *, stays: bool) -> cards.PlayCard:
    first = None if box.fixed("card-play") else Named((words.card(box.card_names),))
    which, _ = chosen(box, words, secret=False, face_up="played", permanent=True, which=first)
    purpose = words.rest("what it is played for") if words.take("for", "as", ":") else ""
    return cards.PlayCard(which, purpose, stays)


def _lay(box: Box, words: Words) -> TableOrder:
    if not says_face_down(words):
        return _play(box, words, stays=True)
    which, _ = chosen(box, words, secret=True)
    if not words.take("at", "in", "on"):
        words.fail('"at PLACE"', 'with no place, write "set aside CARD" or "commit CARD"')
    return cards.Hold(which, AT + read_place(box, words))


def _show(box: Box, words: Words) -> TableOrder:
    private = box.fixed("card-play") and names_seat_to(box, words)
    which, viewers = chosen(box, words, secret=private, to_seat=private, face_up="shown", permanent=True)
    if private or (isinstance(which, Heap) and which.heap == HAND):
        return cards.ShowTo(which, viewers)
    return cards.Show(which)


def _discard(box: Box, words: Words) -> cards.Discard:
    face_down = says_face_down(words)
    which, _ = chosen(box, words, secret=face_down, face_up=None if face_down else "played")
    return cards.Discard(which, face_down)


def _give(box: Box, words: Words) -> cards.Give:
    which, receivers = chosen(box, words, secret=True, to_seat=True, permanent=True)
    if len(receivers) != 1:
        words.fail('"to SEAT", with one seat')
    return cards.Give(which, receivers[0])


def _take(box: Box, words: Words) -> TableOrder:
    start = words.at
    if not box.fixed("card-play"):
        is_face_up = words.take(*AT_RANDOM) is None
    elif is_face_up := words.maybe_name(box.card_names) is not None:
        is_face_up = not words.take("from") or comes_next(words, box.deck_names)
    words.at = start
    if is_face_up:
        return _face_up(box, cards.Take, words)
    which, _ = chosen(box, words, secret=False)
    if which.holder is None:
        words.fail('"from SEAT"')
    return cards.Give(which, receiver=None)


def _hold(box: Box, heap: str, words: Words) -> cards.Hold:
    return cards.Hold(chosen(box, words, secret=True).which, heap)


def _put(box: Box, words: Words) -> cards.PutBack:
    which, _ = chosen(box, words, secret=True)
    where = words.expect("back on top", "on top", "under", "at the bottom", "on the bottom", "back", "into")
    words.take("of", "into", "in")
    words.take("the pile", "the deck")
    if where.endswith("on top"):
        return cards.PutBack(which, "on top of")
    return cards.PutBack(which, "into" if where in ("back", "into") else "under")


def _hold_no(box: Box, words: Words) -> cards.HoldNone:
    words.expect("no", "none of")
    return cards.HoldNone(Wanted(card_list(box, words), deck=_deck(box, words)))


def _mix(box: Box, words: Words) -> cards.Mix:
    words.take("my hand", "hand")
    return cards.Mix(Heap(HAND, deck=_deck(box, words)))
