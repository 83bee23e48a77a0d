"""Orders for a module's counters: to an exact point, from the palette, turned over, turned round and written on."""

from dataclasses import replace

from adjudicator.board.pixels import Point, Spot, half_up
from adjudicator.games.open_table.module.data import Look
from adjudicator.games.open_table.module.kit import SPARES_EACH, Kit, steps_facing
from adjudicator.games.open_table.orders import TableOrder
from adjudicator.games.open_table.pieces import Move, OnPieces
from adjudicator.games.open_table.state import State
from adjudicator.rulekit import Order, Refusal, draw_from
from adjudicator.text import count

FREELY = 360  # the facings of a counter that turns to any angle


def checked_berth(kit: Kit, place: str, point: Point | None) -> str:
    """A point must be in its place, so that what the page draws is what the log says. Raises Refusal."""
    if point is not None:
        found = kit.atlas.locate(Spot(kit.atlas.spots[place].map, *point))
        if found != place:
            raise Refusal("pieces", f"the point @{point[0]},{point[1]} is in {found}, not in {place}")
    return _berth(kit, place, point)


def _berth(kit: Kit, place: str, point: Point | None) -> str:
    return kit.atlas.berth(place, Spot(kit.atlas.spots[place].map, *point)) if point else place


class MoveTo(Move):
    """With no `point`, the pieces go to the middle of the place."""

    kit: Kit
    point: Point | None

    @property
    def end(self) -> str:
        return _berth(self.kit, self.path[-1], self.point)

    @property
    def effort(self) -> int:
        return super().effort + (self.kit.atlas.effort(self.kit.atlas.spots[self.path[-1]].map) if self.point else 0)

    def check(self, game: State, seat: str, order: Order) -> None:
        checked_berth(self.kit, self.path[-1], self.point)
        super().check(game, seat, order)

    def apply(self, game: State, seat: str) -> None:
        super().apply(game, seat)
        for piece in sorted(self.pieces, key=lambda piece: game.lie(piece).height):
            game.put(piece, self.end)

    def _story(self, game: State, piece: str, start: str) -> str:
        return f"{piece} moves within {start}." if self.path == (start,) else super()._story(game, piece, start)


class Add(TableOrder):
    """A counter from the palette. It takes the lowest number that none of its kind on the table has."""

    kit: Kit
    spare: str
    place: str
    point: Point | None

    @property
    def effort(self) -> int:
        return 10 + self.kit.atlas.effort(self.kit.atlas.spots[self.place].map)

    def check(self, game: State, seat: str, order: Order) -> None:
        if self._name(game) is None:
            raise Refusal("pieces", f"{SPARES_EACH} of {self.spare} have been added", hint="remove one first")
        checked_berth(self.kit, self.place, self.point)
        order.declare("effects", "the table does not know when the game adds a counter")

    def apply(self, game: State, seat: str) -> None:
        piece = self._name(game) or ""
        game.lies.pop(piece, None)
        game.sides.pop(piece, None)
        game.steps[piece] = self.kit.steps(piece)
        game.put(piece, _berth(self.kit, self.place, self.point))
        game.tell("place", f"{piece} is placed at {self.place}.", piece=piece, at=self.place)

    def _name(self, game: State) -> str | None:
        return next((name for name in self.kit.spares(self.spare) if not game.steps[name]), None)


class Pick(TableOrder):
    """Counters drawn by fair dice from those at one place, as from a cup. They are laid out beside it."""

    kit: Kit
    place: str
    count: int

    @property
    def effort(self) -> int:
        return 200 * self.count

    def check(self, game: State, seat: str, order: Order) -> None:
        there = len(self._there(game))
        if there < self.count:
            raise Refusal("cups", f"{self.place} holds {count(there, 'counter')}, not {self.count}")
        order.declare("timing", "the table does not know when a draw is due")

    async def run(self, game: State, seat: str) -> None:
        map, x, y = self.kit.atlas.spots[self.place]
        left = self._there(game)
        for _ in range(self.count):
            piece = await draw_from(left, f"a draw from {self.place}", seat)
            left.remove(piece)
            x += self.kit.look(piece).width + 4
            beside = Spot(map, min(x, self.kit.atlas.maps[map].width), y)
            place = self.kit.atlas.locate(beside)
            game.put(piece, self.kit.atlas.berth(place, beside))
            game.tell("cup", f"{seat} draws {piece} from {self.place}.", piece=piece, at=place)

    def _there(self, game: State) -> list[str]:
        return [piece for piece, at in game.at.items() if at == self.place]


class Restyle(OnPieces):
    """An order that changes how counters show, and leaves them where they are."""

    kit: Kit

    def check(self, game: State, seat: str, order: Order) -> None:
        self._check_present(game)
        order.declare("effects", self._reason(game, seat, "the table does not know what a counter's look means"))


class Flip(Restyle):
    """`changes` has, for each piece, a layer and the picture to show. With no picture, the next one shows."""

    changes: tuple[tuple[int, int | None], ...]

    def apply(self, game: State, seat: str) -> None:
        for piece, (number, level) in zip(self.pieces, self.changes, strict=True):
            look, lie = self.kit.look(piece), game.lie(piece)
            layer = look.layers[number]
            shown = (lie.levels[number] + 1) % len(layer.pictures) if level is None else level
            if number == look.flips:
                game.steps[piece] = len(layer.pictures) - shown
                story = f"{piece} is flipped to {layer.names[shown]}."
            else:
                game.lies[piece] = replace(lie, levels=(*lie.levels[:number], shown, *lie.levels[number + 1 :]))
                story = f"{piece}: {layer.name} is now {layer.names[shown]}."
            game.tell("marker", story, piece=piece, at=game.at[piece])


class Rotate(Restyle):
    """Clockwise by so many of the counter's facings, or else to an angle."""

    turns: int
    to: int | None

    def apply(self, game: State, seat: str) -> None:
        for piece in self.pieces:
            lie, facings = game.lie(piece), facings_of(self.kit.look(piece))
            turned = half_up(lie.facing * facings / 360) + self.turns
            facing = half_up(turned * 360 / facings) % 360 if self.to is None else self.to
            game.lies[piece] = replace(lie, facing=facing)
            if self.kit.look(piece).is_block:
                game.steps[piece] = steps_facing(facing)
            game.tell("marker", f"{piece} now faces {game.lie(piece).facing} degrees.", piece=piece, at=game.at[piece])


def facings_of(look: Look) -> int:
    """One that turns freely goes by 15 degrees at a time, and one that the module never turns, by quarters."""
    return {1: 4, FREELY: 24}.get(look.facings, look.facings)


class Label(Restyle):
    number: int  # among the counter's texts
    text: str

    def apply(self, game: State, seat: str) -> None:
        (piece,) = self.pieces
        lie = game.lie(piece)
        labels = [*lie.labels, *[""] * (self.number + 1 - len(lie.labels))]
        labels[self.number] = self.text
        game.lies[piece] = replace(lie, labels=tuple(labels))
        story = f'{piece} is labelled "{self.text}".' if self.text else f"{piece} has its label taken off."
        game.tell("marker", story, piece=piece, at=game.at[piece])
