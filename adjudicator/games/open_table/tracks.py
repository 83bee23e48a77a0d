"""Orders for tracks and the score. With `relative` their number is added, and otherwise it is the new value."""

from adjudicator.games.open_table.data import Track
from adjudicator.games.open_table.orders import TableOrder
from adjudicator.games.open_table.state import State
from adjudicator.rulekit import Order, Refusal


class Adjust(TableOrder):
    track: Track
    whose: str | None  # None for the author's own marker
    number: int
    relative: bool

    def check(self, game: State, seat: str, order: Order) -> None:
        track, marker = self.track, self.track.marker(self.whose or seat)
        if not track.least <= self._value(game, marker) <= track.most:
            ends = f"{track.shown(track.least)} to {track.shown(track.most)}"
            wanted = f"move by {self.number:+}" if self.relative else f"be {self.number}"
            now = track.shown(game.tracks[marker])
            raise Refusal("tracks", f"{marker} is at {now} and runs from {ends}, so it cannot {wanted}")
        order.declare("effects", "the table does not know what moves a track")

    def apply(self, game: State, seat: str) -> None:
        track, marker = self.track, self.track.marker(self.whose or seat)
        value = self._value(game, marker)
        game.tell("track", f"{marker} goes from {track.shown(game.tracks[marker])} to {track.shown(value)}.")
        game.set_track(track, self.whose or seat, value)

    def _value(self, game: State, marker: str) -> int:
        return game.tracks[marker] + self.number if self.relative else self.number


class Score(TableOrder):
    whose: str | None  # None for the author's own
    number: float  # a float holds halves exactly
    relative: bool

    def check(self, game: State, seat: str, order: Order) -> None:
        order.declare("effects", "the table does not know what scores")

    def apply(self, game: State, seat: str) -> None:
        scorer = self.whose or seat
        before = game.scores[scorer]
        after = before + self.number if self.relative else self.number
        game.scores[scorer] = after if after % 1 else int(after)
        game.tell("score", f"The score of {scorer} goes from {before} to {game.scores[scorer]}.")
