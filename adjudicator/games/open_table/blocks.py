"""Orders for hidden pieces, as they are signed. `ledger` says how they stay secret, and how the audit checks them."""

from collections import Counter
from typing import NamedTuple

from adjudicator.games.open_table import ledger
from adjudicator.games.open_table.ledger import Where, is_in, where_is
from adjudicator.games.open_table.orders import TableOrder, not_while_sealing
from adjudicator.games.open_table.pieces import How, OnPieces
from adjudicator.games.open_table.state import State, block_id
from adjudicator.rulekit import Order, Refusal, Roll
from adjudicator.rulekit.unpublished import Confide
from adjudicator.text import count, listed

_EFFORT = 100  # for each piece, as the ledger searches them all


def check_not_sealing(game: State) -> None:
    if game.mode == "plot":
        raise not_while_sealing("hidden pieces cannot be given orders while everyone is sealing theirs")


def _hidden(number: int) -> str:
    return "a hidden piece" if number == 1 else f"{number} hidden pieces"


async def _die(sides: int, purpose: str) -> int:
    return 1 if sides == 1 else (await Roll(1, sides, purpose)).total


class Confided(TableOrder):
    """An order of the pieces' owner that comes with a note."""

    def check(self, game: State, seat: str, order: Order) -> None:
        check_not_sealing(game)
        self._check(game, seat)
        order.declare("movement", "the table knows no rules, and the audit checks which pieces these were")

    def _check(self, game: State, seat: str) -> None:
        raise NotImplementedError

    async def _confide(self, game: State, seat: str) -> int:
        blocks = game.blocks[seat]
        blocks.notes += 1
        await Confide(seat, f"{ledger.LABEL} {blocks.notes}")
        return blocks.notes


class OnBlocks(Confided):
    blocks: tuple[int | None, ...]  # by number; None is one in the pool

    @property
    def effort(self) -> int:
        return _EFFORT * len(self.blocks)

    def _check(self, game: State, seat: str) -> None:
        own = game.blocks[seat]
        for number, times in Counter(self.blocks).items():
            if number is None and times > own.pool:
                raise Refusal("hidden", f"the pool of {seat} has {count(own.pool, 'piece')}, not {times}")
            if number is not None and (number not in own.at or times > 1):
                raise Refusal("hidden", f"{seat} has no block {number}, or names it twice")

    def places(self, game: State, seat: str) -> tuple[Where, ...]:
        return tuple((number and game.blocks[seat].at[number]) or None for number in self.blocks)

    def deed(self, game: State, seat: str, note: int) -> list[ledger.Deed]:
        raise NotImplementedError

    async def run(self, game: State, seat: str) -> None:
        game.blocks[seat].deeds += self.deed(game, seat, await self._confide(game, seat))
        self.apply(game, seat)


class MoveBlocks(OnBlocks):
    path: tuple[str, ...]  # with none, they go to the pool
    how: How

    @property
    def effort(self) -> int:
        return super().effort + len(self.blocks) * len(self.path)

    def deed(self, game: State, seat: str, note: int) -> list[ledger.Deed]:
        return [ledger.Moved(self.places(game, seat), self.path[-1] if self.path else None, note=note)]

    def apply(self, game: State, seat: str) -> None:
        own, moved = game.blocks[seat], dict[Where, list[int]]()
        for number, start in zip(self.blocks, self.places(game, seat), strict=True):
            if number is not None:
                del own.at[number]
            if self.path:
                number = number or own.stand(self.path[-1])
                own.at[number] = self.path[-1]
            moved.setdefault(start, []).append(number or 0)
        for start, numbers in moved.items():
            self._tell(game, seat, start, numbers)

    def _tell(self, game: State, seat: str, start: Where, numbers: list[int]) -> None:
        some, piece = _hidden(len(numbers)), block_id(seat, numbers[0])
        if not self.path:
            game.tell("eliminated", f"{seat} returns {some} {where_is(start)} to the pool.", at=start)
        elif start is None:
            game.tell("place", f"{seat} places {some} at {self.path[-1]}.", piece=piece, at=self.path[-1])
        else:
            *via, end = self.path
            way = f" by way of {listed(via)}" if via else ""
            story = f"{seat} {self.how}s {some} from {start}{way} to {end}."
            game.tell(self.how, story, piece=piece, path=[start, *self.path])


class StepBlocks(OnBlocks):
    change: int

    def deed(self, game: State, seat: str, note: int) -> list[ledger.Deed]:
        return [ledger.Stepped(self.places(game, seat), self.change, note=note)]

    def apply(self, game: State, seat: str) -> None:
        steps = count(abs(self.change), "step")
        for place, many in Counter(self.places(game, seat)).items():
            some = ("each of " if many > 1 else "") + _hidden(many)
            does = f"adds {steps} to" if self.change > 0 else f"takes {steps} from"
            game.tell("steps", f"{seat} {does} {some} {where_is(place)}.", at=place)


class Face(NamedTuple):
    piece: str
    steps: int


class ShowBlocks(OnBlocks):
    faces: tuple[Face, ...]  # one for each block
    as_picked: bool

    def _check(self, game: State, seat: str) -> None:
        super()._check(game, seat)
        own = game.blocks[seat]
        for piece, times in Counter(face.piece for face in self.faces).items():
            if piece not in own.names or times > 1:
                raise Refusal("hidden", f"{piece} is not a hidden piece of {seat}, or is named twice")
        for piece, steps in self.faces:
            if steps > game.box.pieces[piece].steps:
                raise Refusal("steps", f"{piece} never has {steps} steps")
        if self.as_picked and (
            own.picked is None or [is_in(it, own.picked) for it in self.places(game, seat)] != [True]
        ):
            raise Refusal("hidden", f"no die has picked that block of {seat}")

    def deed(self, game: State, seat: str, note: int) -> list[ledger.Deed]:
        shown = zip(self.faces, self.places(game, seat), strict=True)
        return [ledger.Shown(piece, place, steps, self.as_picked, note=note) for (piece, steps), place in shown]

    def apply(self, game: State, seat: str) -> None:
        own = game.blocks[seat]
        if self.as_picked:
            own.picked = None
        for (piece, steps), number in zip(self.faces, self.blocks, strict=True):
            place = None if number is None else own.at.pop(number)
            own.names.remove(piece)
            game.steps[piece] = steps
            game.put(piece, place)
            picked = ", which the die picked" if self.as_picked else ""
            story = f"{seat} reveals {piece} {where_is(place)}, with {count(steps, 'step')}{picked}."
            game.tell("revealed", story, piece=piece, at=place)


class DrawBlind(Confided):
    """Each place gets a piece from the pool. `among` is how many are not barred, which only the owner knows."""

    places: tuple[str, ...]
    steps: int | None
    barred: tuple[str, ...]
    among: int | None

    @property
    def effort(self) -> int:
        return _EFFORT * len(self.places)

    def _check(self, game: State, seat: str) -> None:
        pool = game.blocks[seat].pool
        if self.among is None or not pool - len(self.barred) <= self.among <= pool:
            raise Refusal("hidden", f"the pool of {seat} has {count(pool, 'piece')}, and the draw must be among those")
        if self.among < len(self.places):
            raise Refusal("hidden", f"{seat} has {count(self.among, 'piece')} to draw from, not {len(self.places)}")

    async def run(self, game: State, seat: str) -> None:
        own, note = game.blocks[seat], await self._confide(game, seat)
        strength = f", with {count(self.steps, 'step')}" if self.steps else ""
        for drawn, place in enumerate(self.places):
            among = (self.among or 0) - drawn
            die = await _die(among, f"a blind draw from the pool of {seat}")
            own.deeds.append(ledger.Drawn(place, self.barred, among, die, self.steps, note=note))
            piece = block_id(seat, own.stand(place))
            game.tell("place", f"{seat} draws a hidden piece blind to {place}{strength}.", piece=piece, at=place)


# Orders that need no note


class Hide(TableOrder):
    """The pieces named, or else all of the author's that can hide: at `place`, or anywhere on the map."""

    pieces: tuple[str, ...]
    place: str | None = None

    @property
    def effort(self) -> int:
        return _EFFORT * max(1, len(self.pieces))

    def _meant(self, game: State, seat: str) -> tuple[str, ...]:
        on_the_map = (it for it, at in game.at.items() if at and self.place in (None, at) and game.box.can_hide(it))
        return self.pieces or tuple(piece for piece in on_the_map if game.side(piece) == seat)

    def check(self, game: State, seat: str, order: Order) -> None:
        if not self._meant(game, seat):
            raise Refusal("hidden", f"{seat} has no piece to hide {f'at {self.place}' if self.place else 'on the map'}")
        for piece in self.pieces:
            if not game.box.can_hide(piece) or game.side(piece) not in (seat, None):
                raise Refusal("hidden", f"{piece} is not a piece that {seat} can hide", piece=piece)
            if game.is_hidden(piece):
                raise Refusal("hidden", f"{piece} is hidden already", piece=piece)
        order.declare("effects", "the table does not know when pieces hide")

    def apply(self, game: State, seat: str) -> None:
        for piece in self._meant(game, seat):
            place = game.at[piece]
            if game.side(piece) is None:  # a module need not say whose it is
                game.sides[piece] = seat
            game.hide(piece)
            game.tell("hidden", f"{seat} hides {piece} {where_is(place)}.", at=place)


class PickBlock(TableOrder):
    """A die picks one of a seat's blocks in a place. Its owner then writes `reveal picked`."""

    owner: str
    place: str

    effort = _EFFORT

    def check(self, game: State, seat: str, order: Order) -> None:
        if not game.blocks[self.owner].there(self.place):
            raise Refusal("hidden", f"{self.owner} has no hidden piece at {self.place}")
        order.declare("effects", "the table does not know when a piece is picked")

    async def run(self, game: State, seat: str) -> None:
        blocks = game.blocks[self.owner]
        die = await _die(len(blocks.there(self.place)), f"a hidden piece of {self.owner} at {self.place}")
        blocks.deeds.append(ledger.Picked(self.place, die))
        blocks.picked = self.place
        story = f"The die picks a hidden piece of {self.owner} at {self.place}, for its owner to reveal."
        game.tell("hidden", story, at=self.place)


class Defect(OnPieces):
    to: str

    def check(self, game: State, seat: str, order: Order) -> None:
        game.check_playing(self.to)
        order.declare("effects", self._reason(game, seat, "the table does not know when pieces change sides"))

    def apply(self, game: State, seat: str) -> None:
        for piece in self.pieces:
            game.sides[piece] = self.to
            game.tell("defected", f"{piece} goes over to {self.to}.", piece=piece, at=game.at[piece])


class Reveal(TableOrder):
    """As its author types it: the pieces named, or all at `place`, or with neither the one that a die has picked."""

    pieces: tuple[str, ...] = ()
    place: str | None = None

    def check(self, game: State, seat: str, order: Order) -> None:
        raise Refusal("hidden", "only its owner's program can say what a hidden piece is")
