"""A module as it is loaded: its counters and spares, and how each one lies."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from adjudicator.board.pixels import Spot, half_up
from adjudicator.games.open_table.data import Piece, name_fault
from adjudicator.games.open_table.module.atlas import Atlas
from adjudicator.games.open_table.module.data import Laid, Look, Module
from adjudicator.rulekit import Malformed, Names
from adjudicator.rulekit.unpublished import Json

SPARES_EACH = 999
SPARE = re.compile(r"(.+) \(new ([1-9][0-9]{0,2})\)")


@dataclass(frozen=True)
class Lie:
    """All that shows of a counter besides its place and its steps. `spot` holds only while it is at `place`."""

    place: str | None = None
    spot: Spot | None = None
    height: int = 0  # the greater lies on top
    levels: tuple[int, ...] = ()
    facing: int = 0
    labels: tuple[str, ...] = ()


class Pieces(dict[str, Piece]):
    """The pieces of the set-up. Looking up a spare, such as `Disrupted (new 2)`, finds it too."""

    def __init__(self, kit: "Kit") -> None:
        super().__init__((laid.name, _piece(laid.name, kit.look(laid.name), laid.at)) for laid in kit.counters.values())
        self._kit = kit

    def __missing__(self, spare: str) -> Piece:
        return _piece(spare, self._kit.look(spare), None)


class PieceNames(Names):
    """Orders are read without a position, so every spare that could ever be added has its name from the start."""

    def __init__(self, names: Sequence[str], palette: Names) -> None:
        super().__init__("piece", names)
        self._palette = palette

    def get(self, written: str) -> str | None:
        spare = SPARE.fullmatch(written)
        return written if spare and self._palette.get(spare[1]) == spare[1] else super().get(written)

    def match(self, tokens: list[str], start: int) -> tuple[str, int] | None:
        if spare := self._palette.match(tokens, start):
            name, end = spare
            ending = re.fullmatch(r"\( new ([1-9][0-9]{0,2}) \)", " ".join(tokens[end : end + 4]))
            if ending:
                return f"{name} (new {ending[1]})", end + 4
        return super().match(tokens, start)


class Kit:
    def __init__(self, module: Module, seats: Sequence[str]) -> None:
        """Raises Malformed or TooLarge."""
        self.module = module
        self.atlas = Atlas(module.maps)
        self.counters = {laid.name: laid for laid in module.laid if laid.name}
        self.palette = {look.name: look for look in module.looks if look.palette}
        self.palette_names = Names("spare", self.palette)
        self.backs = _backs(module.looks)
        self.told: dict[str, tuple[object, Json]] = {}  # what a position last said of each piece, and from what
        self._check(seats)
        self.pieces = Pieces(self)
        self.piece_names = PieceNames(list(self.pieces), self.palette_names)

    def look(self, piece: str) -> Look:
        return self.module.looks[self._look_number(piece)]

    def lie(self, piece: str) -> Lie:
        """As it is set up, or as it comes from the palette."""
        if piece in self._set_up:
            return self._set_up[piece]
        look = self.look(piece)
        return Lie(levels=_levels(look, look.levels), labels=tuple(look.labels))

    def steps(self, piece: str) -> int:
        """Those that it is set up with, or comes from the palette with."""
        look, lie = self.look(piece), self.lie(piece)
        if look.is_block:
            return steps_facing(lie.facing)
        return 1 if look.flips is None else look.steps - lie.levels[look.flips]

    def spares(self, name: str) -> Iterator[str]:
        return (f"{name} (new {number})" for number in range(1, SPARES_EACH + 1))

    def settled(self, piece: str, lie: Lie, place: str | None, steps: int) -> Lie:
        """With the spot and the face that go with the piece's place and steps as they now are."""
        look = self.look(piece)
        if lie.place != place:
            lie = replace(lie, place=place, spot=self.atlas.spots.get(place or ""))
        if look.is_block and steps:
            lie = replace(lie, facing=steps % 4 * 90)
        if look.flips is not None and steps:
            face = look.steps - steps
            if face != lie.levels[look.flips]:
                lie = replace(lie, levels=(*lie.levels[: look.flips], face, *lie.levels[look.flips + 1 :]))
        return lie

    def shown(self, piece: str, lie: Lie) -> Json:
        """What the position says of a piece, besides its place."""
        facts: Json = {"look": self._look_number(piece)}
        if lie.spot:
            facts |= {"map": lie.spot.map, "x": lie.spot.x, "y": lie.spot.y, "height": lie.height}
        if any(lie.levels):
            facts["levels"] = list(lie.levels)
        if lie.facing:
            facts["facing"] = lie.facing
        if any(lie.labels):
            facts["labels"] = list(lie.labels)
        return facts

    def hidden_at(self, seat: str, berth: str) -> Json:
        """The same, for a hidden piece. All of a side's look alike."""
        place, (map, x, y) = self.atlas.spot(berth)
        look = self.backs.get(seat, self.backs.get(None, min(self.backs.values(), default=0)))
        return {"at": place, "look": look, "map": map, "x": x, "y": y}

    def hideable(self) -> Iterator[str]:
        """Every piece that can hide, with the longest name that each spare can have."""
        yield from (name for name in self.counters if self.look(name).hides)
        yield from (f"{name} (new {SPARES_EACH})" for name, look in self.palette.items() if look.hides)

    def _look_number(self, piece: str) -> int:
        laid = self.counters.get(piece)
        return laid.look if laid else self._offered[piece.rpartition(" (new ")[0]]

    @cached_property
    def _offered(self) -> dict[str, int]:
        return {look.name: number for number, look in enumerate(self.module.looks) if look.palette}

    @cached_property
    def _set_up(self) -> dict[str, Lie]:
        lies = {}
        for height, laid in enumerate(self.counters.values(), -len(self.counters)):
            spot = Spot(self.module.maps[laid.map].name, laid.x, laid.y)
            levels = _levels(self.look(laid.name), laid.levels)
            lies[laid.name] = Lie(laid.at, spot, height, levels, laid.facing, tuple(laid.labels))
        return lies

    def _check(self, seats: Sequence[str]) -> None:
        module = self.module
        if len(self.atlas.maps) < len(module.maps):
            raise Malformed("Two of the module's maps have one name.")
        if len(self.counters) < sum(bool(laid.name) for laid in module.laid):
            raise Malformed("Two of the module's pieces have one name.")
        if any(name_fault(name) or SPARE.fullmatch(name) for name in (*self.counters, *self.palette)):
            raise Malformed("One of the module's pieces has a name that an order cannot use.")
        if any(card.look >= len(module.looks) for card in module.cards):
            raise Malformed("One of the module's cards has no look.")
        for look in module.looks:
            _check_look(look, seats)
        for laid in module.laid:
            self._check_laid(laid)

    def _check_laid(self, laid: Laid) -> None:
        if laid.look >= len(self.module.looks) or laid.map >= len(self.module.maps):
            raise Malformed(f'The piece "{laid.name}" has no look, or is on no map.')
        if laid.name and laid.at not in self.atlas.spots:
            raise Malformed(f'The piece "{laid.name}" is in no place of the module.')


def steps_facing(degrees: int) -> int:
    """The steps of a block that is turned so far to the right."""
    return half_up(degrees / 90) % 4 or 4


def _backs(looks: Sequence[Look]) -> dict[str | None, int]:
    """For each side, a look with the back that most of its counters have."""
    hiding = [(number, look) for number, look in enumerate(looks) if look.hides]
    worn = Counter((look.side, look.back) for _, look in hiding if look.back)
    return {look.side: number for number, look in sorted(hiding, key=lambda it: worn[it[1].side, it[1].back])}


def _check_look(look: Look, seats: Sequence[str]) -> None:
    if look.side is not None and look.side not in seats:
        raise Malformed(f'"{look.name}" belongs to a seat that the game does not have.')
    if look.flips is not None and look.flips >= len(look.layers):
        raise Malformed(f'"{look.name}" flips a layer that it does not have.')
    if any(len(layer.pictures) > 1 and len(layer.names) != len(layer.pictures) for layer in look.layers):
        raise Malformed(f'"{look.name}" has a picture with no name.')


def _levels(look: Look, given: Sequence[int]) -> tuple[int, ...]:
    """One for each layer, and each within its layer's pictures."""
    padded = (*given, *[0] * len(look.layers))
    return tuple(min(level, len(layer.pictures) - 1) for layer, level in zip(look.layers, padded, strict=False))


def _piece(name: str, look: Look, at: str | None) -> Piece:
    return Piece.model_construct(name=name, side=look.side, at=at, steps=look.steps, values=[])
