"""Maps that are measured in pixels, as a VASSAL module has them: boards, zones, grids and regions.

A scenario can carry these models, so they hold only whole numbers and bounded text. The formulas are VASSAL's own,
so that every point gets the name that VASSAL would report.
"""

import math
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

FAR = 200_000  # no map is wider or higher
MILLION = 1_000_000
CELL = "$gridLocation$"

Pixel = Annotated[int, Field(ge=-FAR, le=FAR)]
Length = Annotated[int, Field(ge=1, le=FAR)]
Spacing = Annotated[int, Field(ge=MILLION, le=FAR * MILLION)]  # in millionths of a pixel
Words = Annotated[str, Field(max_length=200)]

Point = tuple[int, int]
Index = tuple[int, int]  # a cell's column and row, counted from the grid's origin
Bounds = tuple[int, int, int, int]  # left, top, right and bottom


class Spot(NamedTuple):
    """A point on a named map."""

    map: str
    x: int
    y: int


class Shape(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", strict=True, defer_build=True)


def half_up(value: float) -> int:
    """Halves go up, as in Java."""
    return math.floor(value + 0.5)


def filled(form: str, /, **values: str) -> str:
    """A format such as `$name$ $gridLocation$`, with its blanks filled. One that has no value is left empty."""
    return re.sub(r"\$([^$]*)\$", lambda blank: values.get(blank[1], ""), form).strip()


class Axis(Shape):
    """How columns or rows are numbered. With a `last`, the numbers count down from it."""

    letters: bool = False
    digits: Annotated[int, Field(ge=1, le=9)] = 2
    first: Pixel = 1
    last: Pixel | None = None

    def counted(self, index: int) -> int:
        return index if self.last is None else self.last - index

    def spelt(self, counted: int) -> str:
        number = counted + self.first
        sign = "-" if number < 0 else ""
        repeats, letter = divmod(abs(number), 26)
        return sign + (chr(65 + letter) * min(repeats + 1, 20) if self.letters else str(abs(number)).zfill(self.digits))


class Numbering(Shape):
    columns: Axis = Axis()
    rows: Axis = Axis()
    format: Words = "$column$$row$"
    stagger: bool = False  # the rows of every other column count one further
    oblique: bool = False  # the rows slant
    ink: Words = ""  # as "red,green,blue", if the numbers are not in the board's picture

    def name(self, index: Index) -> str:
        column, row = self.columns.counted(index[0]), self.rows.counted(index[1])
        if self.stagger and index[0] % 2:
            row += 1 if self.rows.last is None else -1
        if self.oblique:
            row += int(column / 2) if self.stagger else 1 - int(column / 2)
        return self.format.replace("$column$", self.columns.spelt(column)).replace("$row$", self.rows.spelt(row))


class Lattice(Shape):
    """A grid of hexes or squares, with cell (0, 0) centred on x and y. If `sideways`, x and y change places."""

    shape: Literal["hex", "square"]
    x: Pixel = 0
    y: Pixel = 0
    dx: Spacing
    dy: Spacing
    sideways: bool = False
    numbering: Numbering | None = None
    ink: Words = ""  # the same, for its lines
    edges: bool = False  # a piece can rest between two cells
    corners: bool = False  # or where several meet

    def index(self, point: Point) -> Index:
        x, y = point[::-1] if self.sideways else point
        column = half_up((x - self.x) * MILLION / self.dx)
        return column, half_up((y - self.y) * MILLION / self.dy - self._drop(column))

    def centre(self, index: Index) -> Point:
        column, row = index
        x = int(self.x + column * self.dx / MILLION)
        y = int(self.y + (row + self._drop(column)) * self.dy / MILLION)
        return (y, x) if self.sideways else (x, y)

    def nearest(self, point: Point) -> Point:
        """Where a piece comes to rest. Near a hex's corner, the nearest middle is not that of the point's `index`."""
        column, row = self.index(point)
        around = ((column + across, row + down) for across in (0, -1, 1) for down in (0, -1, 1))
        near = sorted(map(self.centre, around), key=lambda centre: _apart(centre, point))
        meeting = [1, *[2] * self.edges, *[3 if self.shape == "hex" else 4] * self.corners]
        rests = (
            (sum(x for x, _ in near[:cells]) // cells, sum(y for _, y in near[:cells]) // cells) for cells in meeting
        )
        return min(rests, key=lambda rest: _apart(rest, point))

    def covering(self, bounds: Bounds) -> tuple[range, range]:
        """The columns and rows of every cell that reaches into a rectangle."""
        (left, top), (right, bottom) = self.index(bounds[:2]), self.index(bounds[2:])
        staggered = self.shape == "hex"
        return range(left, right + 1), range(top - staggered, bottom + staggered + 1)

    def distance(self, a: Index, b: Index) -> int:
        across = abs(a[0] - b[0])
        if self.shape == "square":
            return max(across, abs(a[1] - b[1]))
        half_rows = abs(2 * a[1] + a[0] % 2 - 2 * b[1] - b[0] % 2)
        return across + max(0, half_rows - across) // 2

    def _drop(self, column: int) -> float:
        return column % 2 / 2 if self.shape == "hex" else 0


class Region(Shape):
    """A named point, which gives its name to everything nearer to it than to any other."""

    name: Words
    x: Pixel
    y: Pixel


class Zone(Shape):
    """Part of a board. With no `outline`, it is all that the board's other zones leave."""

    name: Words = ""
    outline: Annotated[list[Pixel], Field(max_length=20_000)] = []  # x and y of each corner in turn
    format: Words = CELL
    lattice: Lattice | None = None
    regions: Annotated[list[Region], Field(max_length=10_000)] = []
    snaps: bool = False  # a piece that is let go here slides to the middle of its cell or region

    @cached_property
    def corners(self) -> list[Point]:
        return list(zip(self.outline[::2], self.outline[1::2], strict=False))

    @cached_property
    def bounds(self) -> Bounds:
        across, down = zip(*self.corners, strict=True) if self.corners else ((-FAR, FAR), (-FAR, FAR))
        return min(across), min(down), max(across), max(down)

    def holds(self, point: Point) -> bool:
        x, y = point
        left, top, right, bottom = self.bounds
        if not (left <= x <= right and top <= y <= bottom):
            return False
        return not self.corners or sum(x < crossing for crossing in self._crossings(y)) % 2 == 1

    def middle(self) -> Point:
        """A point inside the outline, whatever its shape."""
        left, top, right, bottom = self.bounds
        y = (top + bottom) // 2
        crossings = sorted(self._crossings(y)) or [left, right]
        start, stop = max(zip(crossings[::2], crossings[1::2], strict=True), key=lambda span: span[1] - span[0])
        return int((start + stop) / 2), y

    def region(self, point: Point) -> Region | None:
        return min(self.regions, key=lambda region: _apart((region.x, region.y), point), default=None)

    def cell(self, point: Point) -> str:
        """What the zone's grid calls a point, or an empty string."""
        if self.lattice and self.lattice.numbering:
            return self.lattice.numbering.name(self.lattice.index(point))
        region = self.region(point)
        return region.name if region else ""

    def named(self, cell: str) -> str:
        if self.format == CELL:
            return cell or self.name
        return filled(self.format, name=self.name, gridLocation=cell) or self.name

    def snapped(self, point: Point) -> Point:
        if not self.snaps:
            return point
        if self.lattice:
            return self.lattice.nearest(point)
        region = self.region(point)
        return (region.x, region.y) if region else point

    def _crossings(self, y: int) -> Iterator[float]:
        for (ax, ay), (bx, by) in pairwise((*self.corners, *self.corners[:1])):
            if (ay > y) != (by > y):
                yield ax + (y - ay) * (bx - ax) / (by - ay)


class Board(Shape):
    """One picture of a map, with its top left corner at x and y. Its zones are measured from that corner."""

    name: Words = ""
    picture: Words = ""  # the file's name in the module
    colour: Words = ""  # as "red,green,blue", for a board that has no picture
    x: Pixel = 0
    y: Pixel = 0
    width: Length
    height: Length
    reversed: bool = False
    zones: Annotated[list[Zone], Field(max_length=2000)] = []  # where they overlap, the earliest counts

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] - self.x < self.width and 0 <= point[1] - self.y < self.height

    def inward(self, point: Point) -> Point:
        """A point of the map, as the board's zones measure it."""
        return self._turned((point[0] - self.x, point[1] - self.y))

    def outward(self, point: Point) -> Point:
        x, y = self._turned(point)
        return x + self.x, y + self.y

    def _turned(self, point: Point) -> Point:
        return (self.width - point[0], self.height - point[1]) if self.reversed else point


class Window(Shape):
    """One map or display. Its `piles` are the points at which the module heaps up cards or counters."""

    name: Words
    width: Length
    height: Length
    boards: Annotated[list[Board], Field(max_length=200)] = []
    piles: Annotated[list[Region], Field(max_length=1000)] = []

    def under(self, point: Point) -> tuple[Board, Zone] | None:
        for board in self.boards:
            if board.holds(point):
                inward = board.inward(point)
                return next(((board, zone) for zone in board.zones if zone.holds(inward)), None)
        return None

    def pile(self, point: Point) -> Region | None:
        return next((pile for pile in self.piles if (pile.x, pile.y) == point), None)

    def name_at(self, point: Point) -> str:
        """The pile, cell, region or zone that a point is in, or an empty string."""
        if pile := self.pile(point):
            return pile.name
        found = self.under(point)
        return found[1].named(found[1].cell(found[0].inward(point))) if found else ""

    def snapped(self, point: Point) -> Point:
        """Where a piece that is let go at this point comes to rest."""
        found = self.under(point)
        return found[0].outward(found[1].snapped(found[0].inward(point))) if found else point


def _apart(a: Point, b: Point) -> int:
    """The square of the distance."""
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2
