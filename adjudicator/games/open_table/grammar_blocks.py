"""The verbs for hidden pieces. Their owner moves them with the ordinary verbs, which are signed as `secretly ...`."""

from collections.abc import Iterator
from functools import partial

from adjudicator.games.open_table import blocks
from adjudicator.games.open_table.box import Box
from adjudicator.games.open_table.grammar_board import read_path, read_pieces, read_place
from adjudicator.games.open_table.orders import TableOrder
from adjudicator.rulekit import Verb, Words
from adjudicator.rulekit.lists import comes_next, several

_ALL_AT = ("all at", "all in", "blocks at", "pieces at")
_MOST = 5000


def verbs(box: Box) -> Iterator[Verb[TableOrder]]:
    yield Verb(
        "hide PIECE[, PIECE] | all [at PLACE]",
        "Hide your pieces; one off the map joins your pool.",
        partial(_hide, box),
    )
    yield Verb(
        "draw blind [N] [with N steps] [except PIECE[, PIECE]] to PLACE[, PLACE]",
        "Draw hidden pieces at random from your pool. Only you learn which.",
        partial(_draw, box),
    )
    yield Verb(
        "single out a block of SEAT at PLACE", "Have a die pick one, for its owner to reveal.", partial(_pick, box)
    )
    yield Verb("defect PIECE[, PIECE] to SEAT", "Make pieces change sides.", partial(_defect, box))
    yield Verb(
        "secretly ORDER", "How your orders for hidden pieces are signed. You never type it.", partial(_secretly, box)
    )


def revealing(box: Box) -> Verb[TableOrder]:
    return Verb("reveal PIECE[, PIECE] | all at PLACE | picked", "Show your hidden pieces.", partial(_reveal, box))


def _reveal(box: Box, words: Words) -> TableOrder:
    if (words.peek(), words.peek(2)) == ("block", "as") or (words.peek(), words.peek(1)) == ("pool", "as"):  # as signed
        words.confide()
        numbers, faces = zip(*several(words, lambda: _shown(box, words), ","), strict=True)
        return blocks.ShowBlocks(numbers, faces, as_picked=words.take("as picked") is not None)
    if not comes_next(words, box.piece_names):
        if words.take(*_ALL_AT):
            return blocks.Reveal(place=read_place(box, words))
        if words.take("picked"):
            return blocks.Reveal()
        words.take("piece")
    return blocks.Reveal(read_pieces(box, words))


def _hide(box: Box, words: Words) -> blocks.Hide:
    if not comes_next(words, box.piece_names):
        if words.take(*_ALL_AT):
            return blocks.Hide((), read_place(box, words))
        if words.take("all"):
            return blocks.Hide(())
    return blocks.Hide(read_pieces(box, words))


def _draw(box: Box, words: Words) -> blocks.DrawBlind:
    words.confide()
    among, steps, barred, each, places = None, None, tuple[str, ...](), 1, list[str]()
    while not (words.done and places):
        if words.take("among"):
            among = words.number("how many there are to draw from", 0, _MOST)
        elif words.take("with"):
            steps = _steps(words)
        elif words.take("except"):
            barred = read_pieces(box, words)
        elif words.peek().isdigit() and not places:
            each = words.number("a number of pieces", 1, 100)
        else:
            words.expect("to", "at", "in")
            places = list(several(words, lambda: read_place(box, words), ", and", ",", "and"))
    return blocks.DrawBlind(tuple(places * each), steps, barred, among)


def _steps(words: Words) -> int:
    steps = words.number("a number of steps", 1, 99)
    words.take("steps", "step")
    return steps


def _pick(box: Box, words: Words) -> blocks.PickBlock:
    words.take("a block", "a piece", "one")
    words.expect("of")
    owner = words.name(box.seat_names)
    words.expect("at", "in")
    return blocks.PickBlock(owner, read_place(box, words))


def _defect(box: Box, words: Words) -> blocks.Defect:
    pieces = read_pieces(box, words)
    words.expect("to")
    return blocks.Defect(pieces, words.name(box.seat_names))


def _block(words: Words) -> int | None:
    return None if words.expect("block", "pool") == "pool" else words.number("the number of a block", 1, _MOST)


def _secretly(box: Box, words: Words) -> blocks.OnBlocks:
    words.confide()
    verb = words.expect("move", "retreat", "remove", "reduce", "restore")
    numbers = tuple(several(words, lambda: _block(words), ","))
    if verb == "remove":
        return blocks.MoveBlocks(numbers, (), "move")
    if verb in ("reduce", "restore"):
        words.expect("by")
        return blocks.StepBlocks(numbers, _steps(words) * (-1 if verb == "reduce" else 1))
    words.expect("to")
    *via, end = read_path(box, words)
    if box.kit:
        from adjudicator.games.open_table.module.grammar import read_berth

        end = read_berth(box.kit, end, words)
    return blocks.MoveBlocks(numbers, (*via, end), "retreat" if verb == "retreat" else "move")


def _shown(box: Box, words: Words) -> tuple[int | None, blocks.Face]:
    number = _block(words)
    words.expect("as")
    piece = words.name(box.piece_names)
    words.expect("with")
    return number, blocks.Face(piece, _steps(words))
