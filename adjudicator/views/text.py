"""A position in a terminal. The map itself is plain ASCII, so that it lines up everywhere."""

import textwrap
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from adjudicator.ruleset.scene import Cell, Chart, Panel, Scene
from adjudicator.text import count, one_line
from adjudicator.views.counters import Position, face_of, livery, sides_of, stacks
from adjudicator.views.terrain import letters, side_letter

_TALLEST = 72  # lines of map; past that a list of pieces serves better

_POINTY = (".--'--.", "|     |", "|     |", "'--.--'")
_FLAT = ("  _____  ", " /     \\ ", "/       \\", "\\       /", " \\_____/ ")

# Where in a hex's frame its side toward a neighbour lies, by the step to that neighbour. The first spot takes a road.
_POINTY_SIDES = {(2, 0): ((6, 2), (6, 1)), (1, 1): ((4, 3), (5, 3)), (-1, 1): ((2, 3), (1, 3))}
_FLAT_SIDES = {
    (0, 2): ((4, 4), (2, 4), (3, 4), (5, 4), (6, 4)),
    (1, 1): ((8, 3), (7, 4)),
    (-1, 1): ((0, 3), (1, 4)),
}

_Pieces = Sequence[Mapping[str, Any]]


def board(chart: Chart | None, position: Position, scene: Scene, *, width: int = 100) -> str:
    """The heading, the map or as much of it as is occupied, every piece by its place, and the panels.

    A map whose occupied part does not fit in `width` columns is left out. No control character is passed on.
    """
    sides = sides_of([position])
    places = stacks(position)
    blocks = [[heading(position, scene)]]
    if chart and chart.cells:
        blocks.append(_map(chart, places, scene, sides, width))
    if chart and chart.caption:
        blocks.append(textwrap.wrap(chart.caption, width))
    blocks += [_roster(side, chart, places, scene, sides, width) for side in (*sides, None)]
    if scene.markers:
        hexes = {cell.name for cell in chart.cells} if chart else set()
        marked: dict[str, list[str]] = defaultdict(list)
        for marker in scene.markers:
            marked[marker.text + (f" ({marker.side})" if marker.side else "")].append(
                marker.at.upper() if marker.at in hexes else marker.at
            )
        blocks.append(["Markers", *(line for text, at in marked.items() for line in _row(text, at, width))])
    blocks += [_table(panel) for panel in scene.panels]
    return "\n\n".join("\n".join(one_line(line).rstrip() for line in block) for block in blocks if block)


def when(position: Position, scene: Scene) -> str:
    turn = f"Turn {position['turn']}" if position.get("turn") else ""
    words = scene.heading or ", ".join(part for part in (turn, str(position.get("phase") or "")) if part)
    return one_line(words.rstrip("."))


def heading(position: Position, scene: Scene) -> str:
    """Where the game stands, and the score."""
    score = ", ".join(f"{seat} {points}" for seat, points in (position.get("score") or {}).items())
    return one_line(". ".join(part for part in (when(position, scene), score and f"Score: {score}") if part))


def occupied_part(chart: Chart, places: Collection[str | None], margin: int) -> list[Cell]:
    """The cells within `margin` hexes of the rectangle round these places; the whole map if none is on it."""
    held = [cell for cell in chart.cells if cell.name in places] or chart.cells
    wide, high = (2 * margin, margin) if chart.pointy else (margin, 2 * margin)
    across = range(min(cell.x for cell in held) - wide, max(cell.x for cell in held) + wide + 1)
    down = range(min(cell.y for cell in held) - high, max(cell.y for cell in held) + high + 1)
    return [cell for cell in chart.cells if cell.x in across and cell.y in down]


def _map(
    chart: Chart, places: Mapping[str | None, _Pieces], scene: Scene, sides: Sequence[str], width: int
) -> list[str]:
    step_x, step_y, frame = (3, 3, _POINTY) if chart.pointy else (7, 2, _FLAT)
    for cells in (chart.cells, occupied_part(chart, places, 1), occupied_part(chart, places, 0)):
        left, top = min(cell.x for cell in cells), min(cell.y for cell in cells)
        columns = (max(cell.x for cell in cells) - left) * step_x + len(frame[0])
        rows = (max(cell.y for cell in cells) - top) * step_y + len(frame)
        if columns <= width and rows <= _TALLEST:
            break
    else:
        return ["The map is too big to draw here. The pieces are listed by hex."]

    page = [[" "] * columns for _ in range(rows + 1)]

    def put(x: int, y: int, text: str) -> None:
        for offset, letter in enumerate(text.encode("ascii", "replace").decode()):
            if letter != " " and 0 <= x + offset < columns:
                page[y][x + offset] = letter

    marked = {marker.at for marker in scene.markers}
    for cell in cells:
        x, y = (cell.x - left) * step_x, (cell.y - top) * step_y
        for down, line in enumerate(frame):
            put(x, y + down, line)
        sign = letters(chart, cell.terrain)
        star = "*" if cell.name in marked else ""
        pieces = places.get(cell.name, ())
        if chart.pointy:
            put(x + 1, y + 1, f"{cell.name.upper():<3.5}{star + sign[len(star) :]:>2}"[:5])
            put(x + 1, y + 2, f"{_token(pieces, scene, sides, 3) if pieces else sign * 2:^5}")
        else:
            put(x + 2, y + 1, f"{cell.name.upper():^5.5}")
            put(x + 1, y + 2, f"{sign * 2 + star:^7}")
            put(x + 1, y + 3, f"{_token(pieces, scene, sides, 5):^7}")
    crossed = set()
    for cell, spots, letter, kind in _edges(chart, cells):
        crossed.add(f"{letter} {kind}")
        for across, down in spots:
            put((cell.x - left) * step_x + across, (cell.y - top) * step_y + down, letter)
    for x, _ in chart.dividers:
        put((x - left) * step_x + len(frame[0]) // 2, rows, "^")

    signs = {cell.terrain: letters(chart, cell.terrain) for cell in cells}
    notes = [f"{livery(side, sides).brackets} {side}" for side in sides]
    notes += sorted(f"{sign.strip()} {terrain}" for terrain, sign in signs.items() if sign)
    if marked:
        notes.append("* marker")
    if chart.dividers:
        notes.append("^ (below the map) dividing line")
    notes += [f"{words} (on a side)" for words in sorted(crossed)]
    if len(cells) < len(chart.cells):
        notes.append("only the occupied part is shown")
    return [*("".join(row) for row in page), *_wrapped(notes, first="", indent="", width=width, between="   ")]


def _edges(chart: Chart, cells: Sequence[Cell]) -> Iterator[tuple[Cell, Sequence[tuple[int, int]], str, str]]:
    """What lies along each side, and then what crosses it: a cell, the spots in its frame, a letter and the kind."""
    named = {cell.name: cell for cell in cells}
    spots = _POINTY_SIDES if chart.pointy else _FLAT_SIDES
    for edges, along in ((chart.sides, True), (chart.links, False)):
        for edge in edges:
            if edge.a in named and edge.b in named:
                a, b = sorted((named[edge.a], named[edge.b]), key=lambda cell: (cell.y, cell.x))
                side = spots.get((b.x - a.x, b.y - a.y), ())
                if along:
                    yield a, side, side_letter(chart, edge.kind), edge.kind
                else:
                    yield a, side[:1], "o", edge.kind


def _token(pieces: _Pieces, scene: Scene, sides: Sequence[str], room: int) -> str:
    if not pieces:
        return ""
    face = face_of(pieces[0], scene)
    brief = "" if face.symbol == "unknown" else {"armour": "T"}.get(face.symbol, face.symbol[0].upper())
    choices = (face.label, brief + face.values, brief, face.label[:room])
    text = f"x{min(len(pieces), 99)}" if len(pieces) > 1 else next((c for c in choices if 0 < len(c) <= room), "?")
    first, last = (livery(piece.get("side"), sides).brackets for piece in (pieces[0], pieces[-1]))
    return first[0] + text + last[1]


def _roster(
    side: str | None,
    chart: Chart | None,
    places: Mapping[str | None, _Pieces],
    scene: Scene,
    sides: Sequence[str],
    width: int,
) -> list[str]:
    order = {cell.name: index for index, cell in enumerate(chart.cells)} if chart else {}
    lines = []
    for place in sorted(places, key=lambda place: (place is None, order.get(place or "", len(order)), place or "")):
        pieces = [piece for piece in places[place] if (piece.get("side") or None) == side]
        if pieces and place is None:
            lines.append(f"  and {count(len(pieces), 'piece')} out of play")
        elif pieces and place is not None:
            lines += _row(
                place.upper() if place in order else place, [_described(piece, scene) for piece in pieces], width
            )
    return [f"{side or 'no side'} {livery(side, sides).brackets}", *lines] if lines else []


def _described(piece: Mapping[str, Any], scene: Scene) -> str:
    face = face_of(piece, scene)
    words = (str(piece["id"]), "" if face.symbol == "unknown" else face.symbol, face.values)
    return " ".join(filter(None, words)) + (f" ({', '.join(face.badges)})" if face.badges else "")


def _row(head: str, items: Sequence[str], width: int) -> list[str]:
    return _wrapped(items, first=f"  {head + ':':<6} ", indent=" " * 9, width=width, between=", ")


def _wrapped(items: Sequence[str], *, first: str, indent: str, width: int, between: str) -> list[str]:
    """Lines that break only between items."""
    if not items:
        return []
    lines = [first + items[0]]
    for item in items[1:]:
        if len(lines[-1]) + len(between) + len(item) < width:
            lines[-1] += between + item
        else:
            lines[-1] += between
            lines.append(indent + item)
    return lines


def _table(panel: Panel) -> list[str]:
    if not panel.rows:
        return []
    rows = [[str(cell) for cell in row] for row in panel.rows]
    if any(panel.columns):
        rows.insert(0, [str(column) for column in panel.columns])
    widths = [max(len(row[n]) for row in rows if n < len(row)) for n in range(max(map(len, rows)))]
    return [panel.title, *("  " + "  ".join(map(str.ljust, row, widths)) for row in rows)]
