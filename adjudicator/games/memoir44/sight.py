"""Line of sight."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations

from adjudicator.board import sight
from adjudicator.games.memoir44.hexes import GRID, NEXT_TO
from adjudicator.games.memoir44.state import State

_Line = Sequence[str | None]


@cache
def _trace(a: str, b: str) -> tuple[_Line, _Line, _Line]:
    line = sight(GRID, a, b)
    return line.through, line.left, line.right


def same_heights(game: State, a: str, b: str) -> bool:
    """Whether two hexes belong to one connected group of hills, or to one range of mountains."""
    height = game.ground[a].height
    if height is None or game.ground[b].height != height:
        return False
    group = [a]
    for name in group:
        if name == b:
            return True
        group += [near for near in NEXT_TO[name] if game.ground[near].height == height and near not in group]
    return False


def obstruction(game: State, a: str, b: str) -> str | None:
    """What blocks the sight between two hexes, in words, or None if it is clear."""

    def obstructs(name: str | None) -> str | None:
        if name is None:
            return "the edge of the board"
        if (unit := game.occupant.get(name)) is not None:
            return f"{unit.id} on {name}"
        here = game.ground[name]
        if here.blocks:
            return f"the {next(tile.name for tile in here.tiles if tile.blocks)} on {name}"
        if here.height and not (same_heights(game, a, name) and same_heights(game, name, b)):
            return f"the {here.height} on {name}"
        return None

    def beside(hexes: _Line) -> str | None:
        lakes = [name for name in hexes if name is not None and game.ground[name].terrain == "lake"]
        wide = (f"the lake on {one} and {two}" for one, two in combinations(lakes, 2) if two in NEXT_TO[one])
        return next(filter(None, map(obstructs, hexes)), None) or next(wide, None)

    return _blocked(a, b, beside)


def peak_between(game: State, a: str, b: str) -> str | None:
    """The one thing that artillery cannot fire over."""

    def beside(hexes: _Line) -> str | None:
        peaks = (name for name in hexes if name is not None and game.ground[name].terrain == "impassable peak")
        return next((f"the impassable peak on {name}" for name in peaks), None)

    return _blocked(a, b, beside)


def _blocked(a: str, b: str, beside: Callable[[_Line], str | None]) -> str | None:
    through, left, right = _trace(a, b)
    if (crossed := beside(through)) or not (left and right):
        return crossed
    one = beside((*through, *left))
    two = one and beside((*through, *right))
    return f"{one} and {two}" if two else None
