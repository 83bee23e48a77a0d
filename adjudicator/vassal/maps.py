"""A module's maps, with their boards laid out as one saved game has them."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from xml.etree.ElementTree import Element, SubElement

from pydantic import ValidationError

from adjudicator.board.pixels import (
    CELL,
    FAR,
    MILLION,
    Axis,
    Board,
    Lattice,
    Numbering,
    Point,
    Region,
    Spot,
    Window,
    Zone,
    filled,
    half_up,
)
from adjudicator.errors import Malformed
from adjudicator.text import listed
from adjudicator.vassal.commands import decimal, fields, plain, split, whole
from adjudicator.vassal.module import Module, Size, children, flag, is_a, within
from adjudicator.vassal.saves import BOARDS, Save

_MARGIN = 100  # round the last thing on a board whose size is not known
_MOST_CELLS = 120_000  # a finer grid than this only lines pieces up
_MOST_UNNUMBERED = 10_000  # and so does one with no numbers that has more hexes than this, or smaller ones
_SMALLEST_HEX = 30
_STANDARD_BOARD = re.compile("r?([0-9]{1,3}|[p-z])")


class Unplaced(Exception):
    """Why a point has no name."""


@dataclass(frozen=True)
class Map:
    """`doubt` says why its places may not have the names that VASSAL gives them."""

    element: Element
    window: Window
    doubt: str = ""


@dataclass(frozen=True)
class _Chosen:
    board: Element
    column: int = 0
    row: int = 0
    reversed: bool = False


class Maps:
    def __init__(self, module: Module, save: Save) -> None:
        """Raises Malformed."""
        self.every: list[Map] = []
        self._by_id: dict[str, Map] = {}
        named: Counter[str] = Counter()
        former = _former_names(module, save)
        for number, element in enumerate(module.maps):
            own = element.get("mapName", "")
            name = plain(own)[:100] or f"Map {number + 1}"
            named[name] += 1
            ids = (f"Map{number}", *(id for id, it in former.items() if it is element))
            try:
                laid = _Layout(module, save, element, (own, *ids))
                map = laid.map(name if named[name] == 1 else f"{name} ({named[name]})")
            except ValidationError:
                raise Malformed(f'The map "{name}" of {module.file} is larger than any that can be read.') from None
            self.every.append(map)
            self._by_id |= dict.fromkeys(ids, map)
        self._by_id |= {map.element.get("mapName", ""): map for map in reversed(self.every)}

    def get(self, id: str) -> Map | None:
        """A saved game knows a map by its name, and an old one by its number."""
        return self._by_id.get(id)

    def name_at(self, spot: Spot) -> str:
        """The name of the hex, square, region or zone. Raises Unplaced."""
        map = self.get(spot.map)
        if map is None:
            raise Unplaced(f'the module has no map "{spot.map}"')
        if map.doubt:
            raise Unplaced(map.doubt)
        if name := map.window.name_at((spot.x, spot.y)):
            return name
        if any(board.holds((spot.x, spot.y)) for board in map.window.boards):
            raise Unplaced("the module has no numbered grid, region or zone there")
        raise Unplaced(f'it is off the boards of "{spot.map}"')


def _former_names(module: Module, save: Save) -> dict[str, Element]:
    """A map that has been renamed since the save was made is known by its board."""
    ids = {id for number, map in enumerate(module.maps) for id in (map.get("mapName", ""), f"Map{number}")}
    owners: dict[str, list[Element]] = {}
    for number, map in enumerate(module.maps):
        if map.get("mapName") not in save.boards and f"Map{number}" not in save.boards:
            for board in children(children(map, "BoardPicker")[0], "Board"):
                owners.setdefault(board.get("name", ""), []).append(map)
    boards = {id: split(fields(command, "\t", 2)[1], "/")[0] for id, command in save.boards.items() if id not in ids}
    return {id: owners[board][0] for id, board in boards.items() if len(owners.get(board, ())) == 1}


def origin(window: Window, element: Element, part: Element) -> Point | None:
    """Where a pile or a starting stack lies on its map. None if it belongs to a board that is not in use."""
    x, y = whole(part.get("x")), whole(part.get("y"))
    owner = part.get("owningBoard")
    if board := next((board for board in window.boards if owner and board.name == owner[:200]), None):
        return _near(x + board.x), _near(y + board.y)
    if owner and owner != "<any>":
        return None
    return _near(x + whole(element.get("edgeWidth"))), _near(y + whole(element.get("edgeHeight")))


class _Layout:
    def __init__(self, module: Module, save: Save, element: Element, ids: Sequence[str]) -> None:
        self.module = module
        self.save = save
        self.element = element
        self.ids = ids
        self.doubt = ""
        self.spots = [it.at for it in save.pieces.values() if it.at and it.at.map in ids]

    def map(self, name: str) -> Map:
        across, down = (max(0, whole(self.element.get(edge))) for edge in ("edgeWidth", "edgeHeight"))
        chosen = list(self._chosen(name))
        sizes = [self._size(it, alone=len(chosen) == 1) for it in chosen]
        boards = []
        for it, size in zip(chosen, sizes, strict=True):
            others = list(zip(chosen, sizes, strict=True))
            left = sum(width for other, (width, _) in others if other.row == it.row and other.column < it.column)
            top = sum(height for other, (_, height) in others if other.column == it.column and other.row < it.row)
            boards.append(self._board(it, (across + left, down + top), size))
        width = max((board.x + board.width + across for board in boards), default=self._reach([])[0])
        height = max((board.y + board.height + down for board in boards), default=self._reach([])[1])
        window = Window(name=name, width=width, height=height, boards=boards)
        piles = [
            Region(name=plain(pile.get("name", ""))[:200] or "Pile", x=at[0], y=at[1])
            for pile in within(self.element, "DrawPile")
            if (at := origin(window, self.element, pile))
        ]
        return Map(self.element, Window(name=name, width=width, height=height, boards=boards, piles=piles), self.doubt)

    def _chosen(self, name: str) -> Iterator[_Chosen]:
        picker = children(self.element, "BoardPicker")[0]
        known = {board.get("name", ""): board for board in reversed(children(picker, "Board"))}
        command = next((self.save.boards[id] for id in self.ids if id in self.save.boards), picker.findtext("setup"))
        words = split(command or "", "\t")[1 : 3 * BOARDS]
        if not known and self.save.outside_boards:
            outside = self.save.outside_boards
            boards = listed([it[2][:20] for it in outside[:9]])
            self.doubt = f"VASL keeps its boards ({boards}) in files of their own, so the module has no grid for them"
            if all(_STANDARD_BOARD.fullmatch(it[2]) for it in outside):
                yield from (_standard_board(it, alone=len(outside) == 1) for it in outside)
        elif is_a(picker, "ASLBoardPicker"):
            self.doubt = (
                "this module keeps its boards in files of their own. Lay them out in VASSAL, and start from that save"
            )
        elif not words and len(known) != 1:
            self.doubt = f'the log does not say which boards "{name}" has'
        if not words:
            yield from map(_Chosen, children(picker, "Board")[:1])
        for chosen, column, row in zip(words[::3], words[1::3], words[2::3], strict=False):
            board, *turned = split(chosen, "/")
            if board in known:
                yield _Chosen(known[board], whole(column), whole(row), turned == ["rev"])
                continue
            self.doubt = f'the module has no board "{board}"'
            if len(known) == 1 and len(words) == 3:  # most likely it has been renamed
                yield from map(_Chosen, known.values())

    def _size(self, chosen: _Chosen, *, alone: bool) -> Size:
        board = chosen.board
        picture = self.module.picture(board.get("image", ""))
        stated = whole(board.get("width")), whole(board.get("height"))
        if size := self.module.size(picture) if picture else (stated if min(stated) > 0 else None):
            return size
        numberings = within(board, "GridNumbering")
        counts_down = any(flag(it, "hDescend") or flag(it, "vDescend") for it in numberings)
        if counts_down or chosen.reversed or not alone:
            self.doubt = f'the size of the board "{board.get("name")}" is not in the module'
        points = [point for zone in within(board, "Zone") for point in _corners(zone)]
        points += [(region.x, region.y) for region in _regions(board)]
        points += [(whole(it.get("x")), whole(it.get("y"))) for it in within(self.element, "SetupStack", "DrawPile")]
        return self._reach(points)

    def _reach(self, points: list[Point]) -> Size:
        """Room for these points, and for every piece that the save has on the map."""
        across, down = zip((700, 500), *points, *(spot[1:] for spot in self.spots), strict=True)
        return min(max(across) + _MARGIN, FAR // 2), min(max(down) + _MARGIN, FAR // 2)

    def _board(self, chosen: _Chosen, corner: Point, size: Size) -> Board:
        board = chosen.board
        parts = sum(1 + len(part.get("path", "")) // 20 for part in board.iter())
        self.module.spend(parts + parts * len(within(board, "Zone")) // 30)
        return Board(
            name=board.get("name", "")[:200],
            picture=self.module.picture(board.get("image", ""))[:200],
            colour=colour(board.get("color", "")),
            x=corner[0],
            y=corner[1],
            width=size[0],
            height=size[1],
            reversed=chosen.reversed,
            zones=zones_of(board, size),
        )


def _standard_board(words: list[str], *, alone: bool) -> _Chosen:
    """A board of 33 by 10 hexes with no picture, from what a VASL save says of it: its place, its name and its crop."""
    column, row, name, *crop = words
    turned, name = (True, name[1:]) if name[0] == "r" and name != "r" else (False, name)
    zoom = min(max(decimal(dict(pairwise(words)).get("ZOOM"), 1), 0.1), 10)
    left, top, width, height = map(whole, crop[:4] if crop[0].isdecimal() else ("0",) * 4)
    width, height = (width if width > 0 else 1800 - left), (height if height > 0 else 645 - top)
    board = Element("Board", name=name, width=str(round(width * zoom)), height=str(round(height * zoom)))
    places = {"x0": -left, "y0": 32.25 - top, "dx": 56.25, "dy": 64.5}
    grid = SubElement(board, "HexGrid", {key: f"{value * zoom:.3f}" for key, value in places.items()})
    form = CELL if alone else (name.lstrip("0") or name) + CELL
    SubElement(grid, "GridNumbering", hType="A", hOff="0", vLeading="0", stagger="false", locationFormat=form)
    return _Chosen(board, whole(column), whole(row), turned)


def colour(text: str) -> str:
    found = re.match("[0-9]{1,3},[0-9]{1,3},[0-9]{1,3}", text)
    return found[0] if found else ""


# Zones and grids


def zones_of(board: Element, size: Size) -> list[Zone]:
    holder = next(iter(children(board, "ZonedGrid")), board)
    background = _gridded(holder, size)
    zones: list[Zone] = []
    for element in reversed(children(holder, "Zone")):
        zone = _zone(element, background)
        # One that names its points as the background does matters only if it covers another.
        same = flag(element, "useParentGrid") and zone.format == CELL
        if len(zone.corners) > 2 and not (same and not any(_overlap(zone, later) for later in zones)):
            zones.insert(0, zone)
    return [*zones, background] if background.lattice or background.regions else zones


def _zone(element: Element, background: Zone) -> Zone:
    outline = [number for corner in _corners(element) for number in corner]
    shape = Zone(name=plain(element.get("name", ""))[:200], outline=outline)
    left, top, right, bottom = shape.bounds
    form = element.get("locationFormat", "$name$")
    if form.startswith("{"):  # a script, which is not run
        form = CELL if "gridLocation" in form else "$name$"
    if flag(element, "useParentGrid"):
        grid = background
        regions = [region for region in grid.regions if shape.holds((region.x, region.y))]
    else:
        grid = _gridded(element, (right - left, bottom - top))
        regions = grid.regions
        if CELL not in form and grid.lattice and grid.lattice.numbering:
            form = CELL  # or else a move within the zone would be no move at all
    form = plain(form)[:200]
    return Zone(name=shape.name, outline=outline, format=form, lattice=grid.lattice, regions=regions, snaps=grid.snaps)


def _corners(zone: Element) -> list[Point]:
    pairs = re.findall(r"(-?[0-9]{1,7}),(-?[0-9]{1,7})", zone.get("path", ""))
    return [(_near(int(x)), _near(int(y))) for x, y in pairs]


def _overlap(a: Zone, b: Zone) -> bool:
    return all(a.bounds[axis] < b.bounds[axis + 2] and b.bounds[axis] < a.bounds[axis + 2] for axis in (0, 1))


def _gridded(holder: Element, size: Size) -> Zone:
    """The grid of a board or a zone, as a zone with no outline."""
    for grid in children(holder, "HexGrid", "SquareGrid"):
        return Zone(lattice=lattice(grid, size), snaps=flag(grid, "snapTo", default=True))
    for grid in children(holder, "RegionGrid"):
        return Zone(regions=_regions(grid), snaps=flag(grid, "snapto", default=True))
    return Zone()


def _regions(holder: Element) -> list[Region]:
    return [
        Region(
            name=plain(it.get("name", ""))[:200], x=_near(whole(it.get("originx"))), y=_near(whole(it.get("originy")))
        )
        for it in within(holder, "Region")
    ]


def lattice(grid: Element, size: Size) -> Lattice | None:
    """`size` is that of the board or zone. None if the grid's cells have no size."""
    hexes = grid.tag.endswith("HexGrid")
    dy = decimal(grid.get("dy"), 64 if hexes else 48)
    dx = decimal(grid.get("dx"), dy * math.sqrt(3) / 2 if hexes else 48)
    if not (1 <= dx <= FAR and 1 <= dy <= FAR):
        return None
    sideways = hexes and flag(grid, "sideways")
    # For hexes the divisors look swapped, but they are the ones that VASSAL uses.
    across, down = (size[0] / dy, size[1] / dx) if hexes else (size[0] / dx, size[1] / dy)
    numberings = children(grid, "GridNumbering") if across * down <= _MOST_CELLS else []
    return Lattice(
        shape="hex" if hexes else "square",
        x=_near(whole(grid.get("x0"), 0 if hexes else 24)),
        y=_near(whole(grid.get("y0"), 32 if hexes else 24)),
        dx=round(dx * MILLION),
        dy=round(dy * MILLION),
        sideways=sideways,
        ink=_ink(grid),
        edges=flag(grid, "edgesLegal"),
        corners=flag(grid, "cornersLegal"),
        numbering=_numbering(numberings[0], half_up(across), half_up(down), hexes, sideways) if numberings else None,
    )


def with_hexes_named(window: Window) -> Window:
    """A board's hexes that the module does not number go by column and row, as `C3 R4`, so that moves can be read."""

    def named(board: Board, zone: Zone) -> Zone:
        grid = zone.lattice
        if grid is None or grid.numbering or grid.shape != "hex" or CELL not in zone.format:
            return zone
        columns, rows = grid.covering((0, 0, board.width, board.height))
        if len(columns) * len(rows) > _MOST_UNNUMBERED or grid.dy < _SMALLEST_HEX * MILLION:
            return zone
        numbering = Numbering(
            columns=Axis(digits=1, first=1 - columns.start),
            rows=Axis(digits=1, first=-rows.start),
            format="R$column$ C$row$" if grid.sideways else "C$column$ R$row$",
        )
        return zone.model_copy(update={"lattice": grid.model_copy(update={"numbering": numbering})})

    boards = [it.model_copy(update={"zones": [named(it, zone) for zone in it.zones]}) for it in window.boards]
    return window.model_copy(update={"boards": boards})


def _numbering(element: Element, across: int, down: int, hexes: bool, sideways: bool) -> Numbering:
    lasts = [across if flag(element, "hDescend") else None, down if flag(element, "vDescend") else None]
    last_column, last_row = lasts[::-1] if sideways else lasts
    parts = ("$column$", "$row$") if element.get("first", "H") == "H" else ("$row$", "$column$")
    cell = element.get("sep", "")[:20].join(parts)
    form = element.get("locationFormat", CELL)
    form = cell if form.startswith("{") else filled(plain(form), gridLocation=cell, column="$column$", row="$row$")
    return Numbering(
        columns=_axis(element, "h", last_column),
        rows=_axis(element, "v", last_row),
        format=form[:200] or cell,
        stagger=hexes and flag(element, "stagger", default=True),
        oblique="Oblique" in element.tag,
        ink=_ink(element),
    )


def _ink(element: Element) -> str:
    """The colour in which VASSAL draws a grid or its numbers over the board, if it does."""
    return colour(element.get("color", "")) or "0,0,0" if flag(element, "visible") else ""


def _axis(numbering: Element, axis: str, last: int | None) -> Axis:
    return Axis(
        letters=numbering.get(f"{axis}Type", "N") == "A",
        digits=max(1, min(whole(numbering.get(f"{axis}Leading"), 1) + 1, 9)),
        first=_near(whole(numbering.get(f"{axis}Off"), 1)),
        last=last,
    )


def _near(pixel: int) -> int:
    return max(-FAR, min(pixel, FAR))
