"""Simultaneous orders. A sealed text may hold anything: what reads as an order for the board is carried out."""

from collections.abc import Iterator

from adjudicator.games.open_table.grammar import ON_THE_BOARD, SEALABLE
from adjudicator.games.open_table.orders import TableOrder, not_while_sealing
from adjudicator.games.open_table.pieces import OnPieces, check_in_sight
from adjudicator.games.open_table.slips import named_in
from adjudicator.games.open_table.state import State
from adjudicator.rulekit import Open, Order, Refusal, Words
from adjudicator.rulekit.unpublished import Unreadable, limits, near
from adjudicator.text import listed

LABEL = "orders"
_LINES = 500
_FAILURES = 20  # each looks for a near miss, which is slow on a large map


# Sealing


def is_fresh(game: State, seat: str) -> bool:
    """Whether the seat has sealed orders that no round has carried out."""
    note = game.notes.get((seat, LABEL))
    return note is not None and note.number != game.spent.get(seat)


def check_plotting(game: State, seat: str, order: Order) -> None:
    """An order given in the open while everyone is sealing."""
    if order.verb in ON_THE_BOARD:
        hint = f'write "seal {LABEL}: {order.text.strip()}"'
        raise Refusal("sealed", "everyone gives these orders at once, in secret", hint=hint)
    if order.verb == "end" and seat not in (*game.resigned, game.excused):
        if not is_fresh(game, seat):
            hint = f'write "seal {LABEL}: ..." first, or "seal {LABEL}: none" to stand fast'
            raise Refusal("sealed", f'you have sealed no note called "{LABEL}" for this round', hint=hint)
        order.declare("movement", "sealed orders are carried out as written")


def vet(game: State, seat: str, text: str) -> list[Refusal]:
    """The lines that look like orders for the board, and would not be carried out, and any that give a piece away."""
    warnings: list[Refusal] = []
    for number, line in enumerate(_lines(text), 1):
        if number > _LINES:
            return [*warnings, Refusal("sealed", f"only the first {_LINES} lines would be carried out")]
        try:
            if (hidden := game.blocks[seat].names) and (named := named_in(game.box, line, hidden)):
                raise not_while_sealing(f"this names your hidden {listed(named)}, and sealed orders are opened to all")
            if _read(game, seat, line, hints=True) is None:
                _vet_prose(game, line)
        except Refusal as refusal:
            refusal.order = line
            warnings.append(refusal)
    return warnings


def _vet_prose(game: State, line: str) -> None:
    words = Words(line)
    hint = near(words.word("an order"), [verb for verb in game.rules.verbs if verb in SEALABLE])
    if hint and words.maybe_name(game.box.piece_names):
        raise Unreadable("this would be shown, but not carried out", hint=hint)


def rehearse(game: State, seat: str, text: str) -> State:
    """A copy of the game, as one seat's sealed orders alone would leave it."""
    later = game.copy()
    _carry_out(later, seat, text)
    return later


# Opening


async def open_all(game: State, plays_next: str | None) -> str:
    """Open every seat's orders, and carry them out in seat order. Returns the seat that opened last.

    The last to seal opens at once, and the seat that plays next opens last: that takes the fewest mails.
    """
    first, *others = game.playing_from(game.plotted[-1])
    openers = [first, *sorted(others, key=lambda seat: seat == plays_next)]
    texts = {}
    for seat in openers:
        if seat not in game.resigned and is_fresh(game, seat):
            game.spent[seat] = game.notes[seat, LABEL].number
            texts[seat] = await Open(seat, LABEL)
    game.plotted = []
    for seat in game.box.seats:
        _carry_out(game, seat, texts.get(seat) or "")
    return openers[-1]


def _carry_out(game: State, seat: str, text: str) -> None:
    failures = 0
    for number, line in enumerate(_lines(text)):
        if number == _LINES or failures == _FAILURES:
            why = f"a note is read for {_LINES} lines, or until {_FAILURES} have failed"
            game.tell("sealed", f"The other sealed orders of {seat} have no effect: {why}.")
            return
        try:
            given = _read(game, seat, line, hints=False)
            if given is not None:
                given.check_and_apply(game, seat)
        except Refusal as refusal:
            failures += 1
            game.tell("sealed", f'The sealed order "{line[:200]}" of {seat} has no effect: {refusal.message}.')


def _lines(text: str) -> Iterator[str]:
    """Those that hold more than a comment."""
    return (line.strip() for line in text.split("\n") if not Words(line.partition("#")[0]).done)


def _read(game: State, seat: str, line: str, *, hints: bool) -> TableOrder | None:
    """None for a line of the players' own words, which the opening of the note has already shown."""
    name = Words(line).peek()
    if name not in game.rules.verbs or name == "end":
        return None
    if name not in SEALABLE:
        raise Refusal("sealed", f'"{name}" cannot be sealed', hint="give it after the orders are opened")
    if len(line) > limits.ORDER_CHARACTERS:
        raise Unreadable(f"an order has at most {limits.ORDER_CHARACTERS} characters")
    verb = game.rules.verbs[name]
    words = Words(line if verb.free_text else line.partition("#")[0], hints=hints)
    words.word("an order")
    given: TableOrder = verb.parse(words)
    words.finish()
    check_in_sight(game, given)
    others = given.not_owned(game, seat) if isinstance(given, OnPieces) else []
    if others:
        raise Refusal("sealed", f"a sealed order is for your own pieces, not {listed(others)}")
    return given
