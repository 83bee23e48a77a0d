"""The verbs, and what each parses. A scenario has only the verbs that its components call for."""

import re
from collections.abc import Iterator
from functools import partial

from adjudicator.games.open_table import grammar_cards, grammar_rolls
from adjudicator.games.open_table.box import Box
from adjudicator.games.open_table.data import MOST, Track
from adjudicator.games.open_table.flow import End, Initiative, PassTo, Simultaneous, Skip, Wait
from adjudicator.games.open_table.grammar_board import new_name, read_path, read_pieces, read_place
from adjudicator.games.open_table.orders import Declare, TableOrder
from adjudicator.games.open_table.pieces import ChangeSteps, CorrectSteps, Eliminate, How, Mark, Move, Toggle, Unmark
from adjudicator.games.open_table.tracks import Adjust, Score
from adjudicator.rulekit import Verb, Words
from adjudicator.rulekit.unpublished import Unreadable

ORDER_OF_PLAY = frozenset({"pass", "next", "wait", "initiative", "simultaneous"})
ON_THE_BOARD = frozenset(
    {"move", "retreat", "place", "reduce", "restore", "remove", "flip", "mark", "unmark", "rotate", "label"}
)
SEALABLE = ON_THE_BOARD | {"set", "add", "subtract", "score", "declare"}
_HALF = re.compile(r"(?P<sign>[+-]?)(?P<whole>[0-9]{0,6}?)(?:\.50?| , 5| ?½|(?:(?<![0-9])| )1/2)")
_TWO_WORDS = ("set aside", "draw blind", "single out")

Verbs = Iterator[Verb[TableOrder]]


def verbs(box: Box) -> dict[str, Verb[TableOrder]]:
    for_blocks, reveal = _for_blocks(box) if box.hides else ((), None)
    every = (
        *_for_every_table(box),
        *_for_pieces(box),
        *_for_tracks(box),
        *grammar_rolls.verbs(box),
        *grammar_cards.verbs(box, reveal),
        *for_blocks,
    )
    plain = {_name(verb): verb for verb in every}
    if box.kit is None:
        return plain
    from adjudicator.games.open_table.module.grammar import verbs as widened

    return plain | {_name(verb): verb for verb in widened(box.kit, box.place_names, plain)}


def _for_blocks(box: Box) -> tuple[Verbs, Verb[TableOrder]]:
    """The second is `reveal`, a word that they share with cards."""
    from adjudicator.games.open_table import grammar_blocks

    return grammar_blocks.verbs(box), grammar_blocks.revealing(box)


def _name(verb: Verb[TableOrder]) -> str:
    return next((name for name in _TWO_WORDS if verb.usage.startswith(name)), verb.usage.split()[0])


def correction(box: Box) -> Verb[TableOrder]:
    return Verb(
        "PIECE at PLACE | PIECE gone | PIECE steps N | TRACK [for SEAT] to VALUE | score of SEAT to N",
        "Set a piece, a track or a score right.",
        partial(_correction, box),
    )


def _for_every_table(box: Box) -> Verbs:
    yield Verb("end", "End your turn, or hand back the pen that you were lent.", partial(_end, box))
    yield Verb("pass to SEAT", "End your turn, and name the seat that plays next.", partial(_pass, box))
    yield Verb("next phase | next turn", "End your turn, and skip the rest of the phase or game turn.", _skip)
    yield Verb(
        "wait for SEAT[: QUESTION]", "Lend the pen in mid-turn, for a retreat or a reaction.", partial(_wait, box)
    )
    yield Verb("initiative to SEAT", "Make that seat play first, from the next phase on.", partial(_initiative, box))
    yield Verb("simultaneous", "Call one round of sealed orders from every seat.", lambda words: Simultaneous())
    yield Verb("declare TEXT", "Put on record something done on your own board.", _declare, free_text=True)
    halves = " Halves count too." if box.fixed("half-points") else ""
    yield Verb("score N [for SEAT]", f"Add points, or take them away with -N.{halves}", partial(_score, box))
    yield Verb("move PIECE[, PIECE] to PLACE [via PLACE...]", "Move, on your word.", partial(_move, box, "move"))


def _for_pieces(box: Box) -> Verbs:
    if box.has_pieces:
        yield Verb("retreat PIECE[, PIECE] to PLACE", "Move, as a retreat.", partial(_move, box, "retreat"))
        yield Verb("place PIECE[, PIECE] at PLACE", "Set up, bring on or bring back.", partial(_move, box, "place"))
        yield Verb("reduce PIECE[, PIECE] [by N]", "Take steps away; the last eliminates.", partial(_steps, box, -1))
        yield Verb("remove PIECE[, PIECE]", "Eliminate.", lambda words: Eliminate(read_pieces(box, words)))
        yield Verb("flip PIECE[, PIECE]", 'Put on or take off the marker "flipped".', partial(_flip, box))
    if box.kit or any(piece.steps > 1 for piece in box.pieces.values()):
        yield Verb("restore PIECE[, PIECE] [by N]", "Give steps back.", partial(_steps, box, 1))
    if box.pieces or box.place_names.names:
        yield Verb("mark PIECE|PLACE MARKER", "Put on a marker, called what you like.", partial(_mark, box))
        yield Verb("unmark PIECE|PLACE [MARKER]", "Take off one marker, or all.", partial(_unmark, box))


def _for_tracks(box: Box) -> Verbs:
    if box.tracks:
        yield Verb("set TRACK [for SEAT] to VALUE", "Put a track's marker on a value.", partial(_set, box))
        yield Verb("add N to TRACK [for SEAT]", "Move a track's marker up.", partial(_add, box, 1))
        yield Verb("subtract N from TRACK [for SEAT]", "Move a track's marker down.", partial(_add, box, -1))


# The order of play


def _end(box: Box, words: Words) -> End:
    words.take("turn", "of turn", "phase")
    return _pass(box, words)


def _pass(box: Box, words: Words) -> End:
    if words.done:
        return End()
    words.take("to", "the pen to", "pen to")
    return PassTo(words.name(box.seat_names))


def _skip(words: Words) -> Skip:
    return Skip(words.expect("phase", "turn"))


def _wait(box: Box, words: Words) -> Wait:
    words.take("for")
    other = words.name(box.seat_names)
    words.take(":", ",")
    return Wait(other, words.rest())


def _initiative(box: Box, words: Words) -> Initiative:
    words.take("to")
    return Initiative(words.name(box.seat_names))


def _declare(words: Words) -> Declare:
    return Declare(words.rest("what you do"))


# Pieces and markers


def _move(box: Box, how: How, words: Words) -> TableOrder:
    if not box.has_pieces:
        return Declare(f"{how} {words.rest('what moves, and where to')}", "movement")
    pieces = read_pieces(box, words)
    words.take("to", "at", "in", "on", "via", ":")
    return Move(pieces, (read_place(box, words),) if how == "place" else read_path(box, words), how)


def _steps(box: Box, sign: int, words: Words) -> ChangeSteps:
    pieces = read_pieces(box, words)
    words.take("by")
    steps = 1 if words.done else words.number("a number of steps", 1, 99)
    words.take("steps", "step")
    return ChangeSteps(pieces, sign * steps)


def _flip(box: Box, words: Words) -> Toggle:
    return Toggle(read_pieces(box, words), "flipped")


def _mark(box: Box, words: Words) -> Mark:
    pieces, place = _pieces_or_place(box, words)
    words.take(":", "as")
    return Mark(pieces, _marker(box, words), place)


def _unmark(box: Box, words: Words) -> Unmark:
    pieces, place = _pieces_or_place(box, words)
    words.take(":", "as")
    return Unmark(pieces, "" if words.done else _marker(box, words), place)


def _marker(box: Box, words: Words) -> str:
    written = new_name(words, "marker")
    return box.state_names.get(written) or written


def _pieces_or_place(box: Box, words: Words) -> tuple[tuple[str, ...], str | None]:
    """The longer name wins, and a piece wins a tie."""
    start = words.at
    piece = words.maybe_name(box.piece_names)
    after_piece = words.at
    words.at = start
    place = words.maybe_name(box.place_names)
    if place is not None and words.at > after_piece:
        return (), place
    words.at = start
    if piece is None:
        words.unknown(box.piece_names, box.place_names)
    return read_pieces(box, words), None


# Tracks and the score


def _whose(box: Box, words: Words) -> str | None:
    return words.name(box.seat_names) if words.take("for", "of") else None


def _track(box: Box, words: Words) -> tuple[Track, str | None]:
    track = box.tracks[words.name(box.track_names)]
    return track, _whose(box, words) if track.each else None


def _set(box: Box, words: Words) -> Adjust:
    track, whose = _track(box, words)
    words.take("to", "at", ":", "=")
    if track.values:
        number = track.values.index(words.name(box.track_values[track.name]))
    else:
        number = words.number("a number", -MOST)
    return Adjust(track, whose, number, relative=False)


def _add(box: Box, sign: int, words: Words) -> Adjust:
    number = words.number("a number", -MOST)
    words.take("to", "from")
    track, whose = _track(box, words)
    return Adjust(track, whose, sign * number, relative=True)


def _points(box: Box, words: Words, what: str) -> float:
    """A half may be written as in 2.5, 2,5, 2½ or 2 1/2."""
    ahead = [words.peek(n) for n in range(3)]
    for length in (3, 2, 1):
        if half := _HALF.fullmatch(" ".join(ahead[:length])):
            if not box.fixed("half-points"):
                raise Unreadable("half points need edition 2 of the open table", hint="count double points instead")
            words.at += length
            return (int(half["whole"] or 0) + 0.5) * (-1 if half["sign"] == "-" else 1)
    if box.fixed("half-points") and re.fullmatch(r"[+-]?[0-9]*[./][0-9]+", ahead[0]):
        raise Unreadable(f"{ahead[0]} is neither a whole number nor a half", hint="write it like 2 or 2.5")
    return words.number(what, -MOST)


def _score(box: Box, words: Words) -> Score:
    points = _points(box, words, "a number of points")
    words.take("points", "point")
    return Score(_whose(box, words), points, relative=True)


# Corrections


def _correction(box: Box, words: Words) -> TableOrder:
    if words.take("score of", "score for"):
        seat = words.name(box.seat_names)
        words.take("to")
        return Score(seat, _points(box, words, "a score"), relative=False)
    piece = words.maybe_name(box.piece_names)
    if piece is None:
        return _track_correction(box, words)
    match words.expect("at", "gone", "steps"):
        case "at":
            return Move((piece,), (read_place(box, words),), "place")
        case "gone":
            return CorrectSteps(piece, 0)
        case _:
            return CorrectSteps(piece, words.number(f"the steps of {piece}", 1, box.pieces[piece].steps))


def _track_correction(box: Box, words: Words) -> Adjust:
    if box.track_names.match([words.peek(ahead) for ahead in range(30)], 0) is None:
        words.unknown(box.piece_names, box.track_names)
    adjust = _set(box, words)
    if adjust.track.each and adjust.whose is None:
        words.fail(f'"{adjust.track.name} for SEAT to VALUE"')
    return adjust
