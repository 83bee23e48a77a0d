"""The ways that printed maps number their hexes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from adjudicator.board.grid import Grid, Place


def ccrr(column: int, row: int) -> str:
    """`0412`."""
    return f"{column:02}{row:02}"


def dotted(column: int, row: int) -> str:
    """`04.12`."""
    return f"{column:02}.{row:02}"


def lettered(column: int, row: int) -> str:
    """`A1` for column 0, and after `Z` come `AA`, `BB` and so on."""
    return f"{chr(65 + column % 26) * (column // 26 + 1)}{row}"


@dataclass(frozen=True)
class Layout:
    """How numbered hexes lie on the page.

    A column is a straight line of hexes, and the row counts along it. Columns stand upright, unless `pointy` lays them
    across the page. The `shifted` columns sit half a hex toward the higher row numbers, so that a hex in one touches
    rows r and r + 1 of the columns beside it. Numbers rise rightward and downward unless reversed.
    """

    shifted: Literal["odd", "even"]
    name: Callable[[int, int], str] = ccrr
    pointy: bool = False
    columns_reversed: bool = False
    rows_reversed: bool = False

    def place(self, column: int, row: int) -> Place:
        along = 2 * row + ((column & 1) if self.shifted == "odd" else -(column & 1))
        across = -column if self.columns_reversed else column
        along = -along if self.rows_reversed else along
        return (along, across) if self.pointy else (across, along)

    def grid_of(self, hexes: Iterable[tuple[int, int]]) -> Grid:
        """A grid of these (column, row) pairs."""
        return Grid({self.name(column, row): self.place(column, row) for column, row in hexes}, pointy=self.pointy)

    def grid(self, columns: range, rows: range) -> Grid:
        """A grid of every row in every column."""
        return self.grid_of((column, row) for column in columns for row in rows)


def geomorphic(columns: int = 33, rows: int = 10) -> Grid:
    """A lettered board with flat tops: A, C ... hold rows 1 and up, and B, D ... also a half hex at row 0."""
    hexes = ((column, row) for column in range(columns) for row in range(1 - column % 2, rows + 1))
    return Layout("odd", lettered).grid_of(hexes)


def staggered(width: int = 13, rows: int = 9) -> Grid:
    """A board with pointy tops and row 1 at the bottom. Long rows are lettered `A1` on, short rows `a2` on.

    The top row is a long one, with its first hex at (0, 0).
    """
    places = {}
    for y in range(rows):
        for index in range(width - y % 2):
            name = lettered(index, rows - y)
            places[name.lower() if y % 2 else name] = (2 * index + y % 2, y)
    return Grid(places, pointy=True)
