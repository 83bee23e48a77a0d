"""The verbs that a module adds, and those that it widens."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from adjudicator.board.pixels import FAR, Point
from adjudicator.games.open_table.grammar_board import read_pieces
from adjudicator.games.open_table.module.data import Layer
from adjudicator.games.open_table.module.kit import Kit
from adjudicator.games.open_table.module.orders import Add, Flip, Label, MoveTo, Pick, Rotate, checked_berth
from adjudicator.games.open_table.orders import TableOrder
from adjudicator.games.open_table.pieces import Move, Toggle
from adjudicator.rulekit import Names, Verb, Words
from adjudicator.rulekit.unpublished import Unreadable
from adjudicator.text import listed, one_line

_LABEL_LENGTH = 200


def verbs(kit: Kit, places: Names, plain: Mapping[str, Verb[TableOrder]]) -> Iterator[Verb[TableOrder]]:
    """`plain` are the verbs that any table would have."""
    for how in ("move", "retreat", "place"):
        verb = plain[how]
        yield replace(verb, usage=f"{verb.usage} [@X,Y]", parse=partial(_move, kit, verb))
    yield Verb("flip PIECE[, PIECE][: LAYER] [to FACE]", "Show the next face, or the one named.", partial(_flip, kit))
    yield Verb(
        "rotate PIECE[, PIECE] [left|right] [N] | to DEGREES", "Turn by facings, or to an angle.", partial(_rotate, kit)
    )
    yield Verb("label PIECE [N]: TEXT", "Write on a counter that has a label.", partial(_label, kit), free_text=True)
    yield Verb("pick [N] from PLACE", "Draw at random among the counters at a place.", partial(_pick, kit, places))
    tracks = plain.get("add")
    if kit.palette:
        usage = "add SPARE at PLACE [@X,Y]" + (" | N to TRACK [for SEAT]" if tracks else "")
        yield Verb(usage, "Add a counter from the palette.", partial(_add, kit, places, tracks))


def read_berth(kit: Kit, place: str, words: Words) -> str:
    """The place, with the point in it if one comes next."""
    return checked_berth(kit, place, read_point(words))


def read_point(words: Words) -> Point | None:
    across = re.fullmatch("@(-?[0-9]{1,6})", words.peek())
    if across is None:
        return None
    words.word("a point")
    words.expect(",")
    if abs(int(across[1])) > FAR:
        raise Unreadable(f"{across[0]} is beyond the edge of any map")
    return int(across[1]), words.number("how far down the point is", -FAR, FAR)


def _move(kit: Kit, plain: Verb[TableOrder], words: Words) -> TableOrder:
    given = plain.parse(words)
    assert isinstance(given, Move)
    return MoveTo(given.pieces, given.path, given.how, kit, read_point(words))


def _add(kit: Kit, places: Names, tracks: Verb[TableOrder] | None, words: Words) -> TableOrder:
    if tracks and words.peek().lstrip("+-").isdigit() and words.peek(1) == "to":
        return tracks.parse(words)
    spare = words.name(kit.palette_names)
    words.take("at", "to", "in", "on")
    return Add(kit, spare, words.name(places), read_point(words))


def _pick(kit: Kit, places: Names, words: Words) -> Pick:
    number = 1 if words.peek() in ("from", "at") else words.number("a number of counters", 1, 100)
    words.take("at random")
    words.expect("from")
    return Pick(kit, words.name(places), number)


def _flip(kit: Kit, words: Words) -> TableOrder:
    pieces = read_pieces(kit, words)
    if words.done and all(kit.look(piece).flips is None for piece in pieces):
        return Toggle(pieces, "flipped")
    start, changes = words.at, []
    for piece in pieces:
        words.at = start
        changes.append(_change(kit, piece, words))
        words.finish()
    return Flip(pieces, kit, tuple(changes))


def _change(kit: Kit, piece: str, words: Words) -> tuple[int, int | None]:
    look = kit.look(piece)
    layers = {layer.name: number for number, layer in enumerate(look.layers) if len(layer.pictures) > 1}
    number = layers[_one_of(words, f"a layer of {piece}", list(layers))] if words.take(":") else look.flips
    if number is None:
        raise Unreadable(f"{piece} has only one face")
    return number, _level(look.layers[number], piece, words) if words.take("to") else None


def _level(layer: Layer, piece: str, words: Words) -> int:
    return layer.names.index(_one_of(words, f"a face of {piece}", layer.names))


def _one_of(words: Words, what: str, names: list[str]) -> str:
    found = words.maybe_name(Names(what, (), {name: name for name in names}))
    return words.fail(what, f"it has {listed(names) or 'none'}") if found is None else found


def _rotate(kit: Kit, words: Words) -> Rotate:
    pieces = read_pieces(kit, words)
    if words.take("to"):
        degrees = words.number("an angle", 0, 360) % 360
        words.take("degrees")
        return Rotate(pieces, kit, 0, degrees)
    sign = -1 if words.take("left", "right") == "left" else 1
    return Rotate(pieces, kit, sign * (1 if words.done else words.number("a number of facings", 1, 359)), None)


def _label(kit: Kit, words: Words) -> Label:
    piece = words.name(kit.piece_names)
    editable = [number for number, text in enumerate(kit.look(piece).lettering) if text.editable]
    if not editable:
        raise Unreadable(f"{piece} has no label to write on", hint=f'write "mark {piece}: TEXT"')
    which = 1 if words.peek() == ":" else words.number("the number of a label", 1, len(editable))
    words.expect(":")
    text = one_line(words.rest())
    if len(text) > _LABEL_LENGTH:
        raise Unreadable(f"a label has at most {_LABEL_LENGTH} characters")
    return Label((piece,), kit, editable[which - 1], text)
