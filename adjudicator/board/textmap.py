"""Maps written as text: a letter a hex, and roads as the hexes where they bend."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise

from adjudicator.board.grid import Grid
from adjudicator.errors import Malformed


def read_map(
    lines: Iterable[str],
    legend: Mapping[str, str],
    name: Callable[[int, int], str],
    first_column: int = 0,
    first_row: int = 0,
) -> dict[str, str]:
    """Terrain by hex, from one line for each column with one letter for each row. A space is no hex.

    Raises Malformed for a letter that the legend lacks.
    """
    terrain = {}
    for column, line in enumerate(lines, first_column):
        for row, letter in enumerate(line, first_row):
            if letter in legend:
                terrain[name(column, row)] = legend[letter]
            elif letter != " ":
                raise Malformed(f'The map has "{letter}" at {name(column, row)}. Use one of: {" ".join(legend)}.')
    return terrain


def write_map(
    terrain: Mapping[str, str], legend: Mapping[str, str], name: Callable[[int, int], str], columns: range, rows: range
) -> list[str]:
    """The lines that `read_map` reads back."""
    letters = {word: letter for letter, word in legend.items()} | {"": " "}
    return ["".join(letters[terrain.get(name(column, row), "")] for row in rows).rstrip() for column in columns]


def chain(grid: Grid, bends: Sequence[str]) -> tuple[str, ...]:
    """Every hex of a line that runs as straight as it can from each of these hexes to the next.

    Raises Malformed if a bend is not on the map, or the map's edge is in the way.
    """
    if missing := [bend for bend in bends if bend not in grid]:
        raise Malformed(f"{missing[0]} is not a hex of the map.")
    hexes = list(bends[:1])
    for start, goal in pairwise(bends):
        (x, y), (to_x, to_y) = grid.places[start], grid.places[goal]
        for left in range(grid.distance(start, goal) - 1, -1, -1):
            closer = [(grid.places[n], n) for n in grid.neighbours(hexes[-1]) if grid.distance(n, goal) == left]
            if not closer:
                raise Malformed(f"The line from {start} to {goal} leaves the map. Add a bend.")
            hexes.append(min((abs((to_x - x) * (ny - y) - (to_y - y) * (nx - x)), n) for (nx, ny), n in closer)[1])
    return tuple(hexes)
