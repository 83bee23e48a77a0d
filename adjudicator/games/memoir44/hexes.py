"""The two boards: their hexes, rows and sections."""

import re

from adjudicator.board import staggered
from adjudicator.rulekit import Names

STANDARD, BREAKTHROUGH = "standard", "breakthrough"
ALL_SIDES = (0, 1, 2, 3, 4, 5)


class Board:
    """Row 1 is at the bottom. On the beach face, the ocean is that many rows deep, and three rows of beach follow."""

    def __init__(self, rows: int, ocean: int) -> None:
        self.rows = rows
        self.ocean = ocean
        self.grid = staggered(rows=rows)
        self.names = Names("hex", self.grid.names)
        self.next_to = {name: self.grid.neighbours(name) for name in self.grid}

    def printed(self, face: str, name: str) -> str:
        """The terrain of a hex with no tile on it."""
        if face == "beach" and ROW[name] <= self.ocean:
            return "ocean"
        if face == "beach" and ROW[name] <= self.ocean + 3:
            return "beach"
        return "flooded field" if face == "flooded" else "open"


BOARDS = {STANDARD: Board(rows=9, ocean=2), BREAKTHROUGH: Board(rows=17, ocean=3)}

# The standard board is the bottom of the larger one, under the same names. So one geometry serves both.
GEOMETRY = BOARDS[BREAKTHROUGH].grid
ROW = {name: int(name[1:]) for name in GEOMETRY}

distance = GEOMETRY.distance
adjacent = GEOMETRY.adjacent

# Each player has a left, a centre and a right of their own. A "part" is a section as the bottom player sees it, so
# that part 0 is the left of the page. A hex on a dividing line lies in two parts.
SECTIONS = ("left", "centre", "right")
_COLUMNS_OF_PARTS = ((0, 7), (7, 17), (17, 24))


def _parts_at(x: int) -> tuple[int, ...]:
    return tuple(part for part, (first, last) in enumerate(_COLUMNS_OF_PARTS) if first <= x <= last)


PARTS = {name: _parts_at(x) for name, (x, _) in GEOMETRY.places.items()}


def in_capitals(text: str) -> str:
    """The short rows are lettered in lower case, but people read every hex in capitals."""
    return re.sub(r"\b[a-l]\d\d?\b", lambda name: name[0].upper(), text)
