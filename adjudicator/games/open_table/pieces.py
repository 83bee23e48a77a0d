"""Orders for pieces and markers. The table sees that they exist; whether the game allows them is declared."""

from typing import Literal

from adjudicator.games.open_table.orders import TableOrder
from adjudicator.games.open_table.state import State
from adjudicator.rulekit import Order, Refusal
from adjudicator.rulekit.unpublished import squash
from adjudicator.text import count, listed

How = Literal["move", "retreat", "place"]

_MARKERS_EACH = 20
_MARKED_PLACES = 2000
_LOSSES = "the table does not work out losses"


class OnPieces(TableOrder):
    pieces: tuple[str, ...]

    @property
    def effort(self) -> int:
        return len(self.pieces)

    def not_owned(self, game: State, seat: str) -> list[str]:
        """Those of the pieces that are another seat's."""
        return [piece for piece in self.pieces if game.side(piece) not in (seat, None)]

    def _check_present(self, game: State) -> None:
        for piece in self.pieces:
            if not game.steps[piece]:
                hint = f'"place {piece} at ..." returns it'
                raise Refusal("pieces", f"{piece} is eliminated", piece=piece, hint=hint)

    def _reason(self, game: State, seat: str, why: str) -> str:
        """Why the order is declared. The opponent is told if it handles pieces that are not its author's."""
        others = self.not_owned(game, seat)
        return f"{why}; {listed(others)}: not {seat}'s own" if others else why


# Moving


class Move(OnPieces):
    path: tuple[str, ...]  # without the place that it starts from
    how: How

    @property
    def end(self) -> str:
        """On a module's map, it may name a point too."""
        return self.path[-1]

    @property
    def effort(self) -> int:
        return len(self.pieces) * len(self.path)

    def check(self, game: State, seat: str, order: Order) -> None:
        if self.how != "place":
            self._check_present(game)
        order.declare("movement", self._reason(game, seat, "the table knows no movement rules"))

    def apply(self, game: State, seat: str) -> None:
        end = self.path[-1]
        for piece in self.pieces:
            start, left = game.at[piece], game.berth(piece)
            game.at[piece] = end
            if not game.steps[piece]:  # it comes back at full strength
                game.steps[piece] = game.box.pieces[piece].steps
            if self.how == "place" or start is None:
                game.tell("place", f"{piece} is placed at {end}.", piece=piece, at=end)
                continue
            if self.how == "retreat":
                game.retreated.add(piece)
            game.tell(self.how, self._story(game, piece, start), piece=piece, path=[left, *self.path[:-1], self.end])

    def _story(self, game: State, piece: str, start: str) -> str:
        *via, end = self.path
        story = f"{piece} {self.how}s from {start}"
        if via:
            story += f" by way of {listed(via)}"
        story += f" to {end}"
        away = game.box.board.distance(start, end)
        if away:
            story += f", {count(away, 'hex', 'hexes')} away"
        return story + "."


# Steps


class ChangeSteps(OnPieces):
    change: int

    def check(self, game: State, seat: str, order: Order) -> None:
        self._check_present(game)
        for piece in self.pieces:
            has, full = game.steps[piece], game.box.pieces[piece].steps
            if has + self.change > full:
                raise Refusal("steps", f"{piece} has {has} of its {count(full, 'step')}, and cannot gain {self.change}")
        order.declare("effects", self._reason(game, seat, _LOSSES))

    def apply(self, game: State, seat: str) -> None:
        for piece in self.pieces:
            _set_steps(game, piece, max(0, game.steps[piece] + self.change))


class Eliminate(OnPieces):
    def check(self, game: State, seat: str, order: Order) -> None:
        self._check_present(game)
        order.declare("effects", self._reason(game, seat, _LOSSES))

    def apply(self, game: State, seat: str) -> None:
        for piece in self.pieces:
            _set_steps(game, piece, 0)


class CorrectSteps(TableOrder):
    piece: str
    steps: int

    def apply(self, game: State, seat: str) -> None:
        _set_steps(game, self.piece, self.steps)


def _set_steps(game: State, piece: str, steps: int) -> None:
    game.steps[piece] = steps
    if steps:
        game.tell("steps", f"{piece} now has {count(steps, 'step')}.", piece=piece, at=game.at[piece])
    else:
        game.tell("eliminated", f"{piece} is eliminated.", piece=piece, at=game.at[piece])
        game.at[piece] = None
        game.marks.pop(piece, None)


# Markers


class Toggle(OnPieces):
    """A marker comes off whatever has it, and goes on whatever does not. With no pieces, that is `place`."""

    text: str
    place: str | None = None

    def check(self, game: State, seat: str, order: Order) -> None:
        self._check_present(game)
        for holder in self._holders():
            self._check_holder(game, holder)
        order.declare("effects", self._reason(game, seat, "the table does not know what markers mean"))

    def apply(self, game: State, seat: str) -> None:
        marks = self._marks(game)
        for holder in self._holders():
            held = marks.pop(holder, ())
            lifted = self._among(held)
            if lifted:
                held = tuple(mark for mark in held if mark not in lifted)
                story = f"{holder} is no longer marked {listed(lifted)}."
            else:
                held += (self.text,)
                story = f"{holder} is marked {self.text}."
            if held:
                marks[holder] = held
            if self.place:
                game.tell("marker", story, at=holder)
            else:
                game.tell("marker", story, piece=holder)

    def _check_holder(self, game: State, holder: str) -> None:
        """A plain toggle suits every holder."""

    def _holders(self) -> tuple[str, ...]:
        return (self.place,) if self.place else self.pieces

    def _marks(self, game: State) -> dict[str, tuple[str, ...]]:
        return game.markers if self.place else game.marks

    def _among(self, held: tuple[str, ...]) -> list[str]:
        """The markers that the order means. With no text, that is all of them."""
        return [mark for mark in held if not self.text or squash(mark) == squash(self.text)]


class Mark(Toggle):
    def _check_holder(self, game: State, holder: str) -> None:
        held = self._marks(game).get(holder, ())
        if self._among(held):
            raise Refusal("markers", f"{holder} is already marked {self.text}")
        map_is_full = self.place is not None and not held and len(game.markers) >= _MARKED_PLACES
        if len(held) >= _MARKERS_EACH or map_is_full:
            raise Refusal("markers", f"there is no room for another marker on {holder}", hint="unmark one first")


class Unmark(Toggle):
    def _check_holder(self, game: State, holder: str) -> None:
        held = self._marks(game).get(holder, ())
        if not self._among(held):
            hint = f"it has {listed(held)}" if held else None
            raise Refusal("markers", f"{holder} has no {self.text or 'such'} marker", hint=hint)


def check_in_sight(game: State, given: TableOrder) -> None:
    """An ordinary order cannot name a hidden piece. Its owner's program puts one from `blocks` in its place."""
    named = given.pieces if isinstance(given, OnPieces) else (given.piece,) if isinstance(given, CorrectSteps) else ()
    for piece in named:
        if game.is_hidden(piece):
            raise Refusal("hidden", f"{piece} is hidden", piece=piece, hint=f"{game.side(piece)} must reveal it first")
