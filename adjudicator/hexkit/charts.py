"""The map and the tables, as the views draw them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby

from adjudicator.board import Grid
from adjudicator.rulekit.display import Aid, Cell, Edge


def cells_of(
    grid: Grid,
    terrain: Callable[[str], str | None],
    label: Callable[[str], str | None] = lambda place: None,
    features: Callable[[str], Iterable[str] | None] = lambda place: None,
) -> list[Cell]:
    """Every hex of a grid, for a Chart. Each argument tells one thing about a hex, or None, so a dict's `get` will do.

    A hex with no terrain is drawn as unknown.
    """
    return [
        Cell(place, x, y, terrain(place) or "unknown", label=label(place) or "", features=tuple(features(place) or ()))
        for place, (x, y) in grid.places.items()
    ]


def edges_of(kinds: Mapping[tuple[str, str], str]) -> list[Edge]:
    """The sides or the links of a Chart, from their kinds by pair of hexes.

    A pair is drawn when its lower name comes first, as `board.side` puts it. One held both ways is drawn once.
    """
    return [Edge(a, b, kind) for (a, b), kind in kinds.items() if a < b]


def rolled_table(
    title: str,
    dice: str,
    rolls: Sequence[int],
    columns: Sequence[str],
    result: Callable[[int, int], str],
    *,
    key: Mapping[str, str] | None = None,
    note: str = "",
) -> Aid:
    """A table with the dice down its side. `result` is given a column's index and a roll.

    Rolls next to each other that give the same results share a row.
    """
    rows = []
    upto = []
    for cells, alike in groupby(rolls, lambda roll: [result(column, roll) for column in range(len(columns))]):
        first, *others = alike
        rows.append((f"{first}\u2013{others[-1]}" if others else str(first), *cells))
        upto.append(others[-1] if others else first)
    return Aid(title, (dice, *columns), rows, upto, key or {}, note)
