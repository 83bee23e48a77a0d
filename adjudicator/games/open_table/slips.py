"""Text that names one of its author's hidden pieces. The others would read it, so its author is warned first."""

import re
from collections.abc import Collection, Iterable, Iterator

from adjudicator.games.open_table.box import Box
from adjudicator.games.open_table.state import State
from adjudicator.rulekit import Words
from adjudicator.text import listed

_WITHOUT_PIECES = ("secretly", "draw", "score", "set", "add", "subtract")  # a piece may be named like a number
_PUNCTUATION = re.compile(r"['\u2019]s\b|[.!?'\u2019]+(?!\S)|(?<!\S)['\u2018]")


def named_in(box: Box, text: str, among: Collection[str]) -> list[str]:
    found = (piece for spelling in (text, _PUNCTUATION.sub(" ", text)) for piece in _pieces(box, Words(spelling)))
    return [piece for piece in dict.fromkeys(found) if piece in among]


def _pieces(box: Box, words: Words) -> Iterator[str]:
    """A name that is also a place's means the place, unless a condition asks about the piece."""
    while not words.done:
        start = words.at
        words.maybe_name(box.place_names)
        after_place, words.at = words.at, start
        piece = words.maybe_name(box.piece_names)
        is_tested = words.peek() in ("is", "has") and "empty" not in (words.peek(1), words.peek(2))
        if piece and (words.at > after_place or (words.at == after_place and is_tested)):
            yield piece
        words.at = max(words.at, after_place, start + 1)


def slips(before: State, after: State, seat: str, lines: Iterable[str]) -> Iterator[str]:
    """A warning for each line, as it would be signed, that names a piece which is hidden by then."""
    hidden = set(before.blocks[seat].names)
    for line in lines if before.box.hides else ():
        verb = Words(line).peek()
        if verb == "hide":
            hidden |= after.blocks[seat].names
        elif verb == "reveal":
            hidden.difference_update(named_in(before.box, line, hidden))
        elif verb not in _WITHOUT_PIECES and (named := named_in(before.box, line, hidden)):
            instead = 'Call it "a block", and say where it stands.'
            if verb in ("if", "else"):
                instead = 'A plan cannot see it either. Test a place, as in "if PLACE is empty", or reveal it first.'
            yield f'"{line[:100]}" names your hidden {listed(named)}, and everyone would read that. {instead}'
