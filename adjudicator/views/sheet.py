"""One position laid out as a still picture: heading, map, pieces, legend and caption."""

import math
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, replace

from adjudicator.ruleset.scene import Chart, Face, Scene
from adjudicator.text import one_line
from adjudicator.views import counters, terrain
from adjudicator.views.art.pen import line
from adjudicator.views.counters import Position
from adjudicator.views.shapes import Box, Figure, Label, Shape, around, moved, rectangle
from adjudicator.views.text import heading, occupied_part

_LEAST_WIDTH = 720
_PITCH = 66
_BIG = 400  # hexes
_GLIMPSE = 640  # half the width of what a thumbnail shows of a big map
_OFF_MAP = 120  # counters drawn of each box


@dataclass(frozen=True)
class Still:
    title: str
    box: Box
    shapes: list[Shape]


def _map(chart: Chart, position: Position, scene: Scene, *, numbered: bool = True) -> list[Shape]:
    sides = counters.sides_of([position])
    where = terrain.centres(chart)
    rim = terrain.rim(chart)
    mount = rectangle(*around(list(where.values()), 200)), *(loop[::-1] for loop in rim)
    shapes: list[Shape] = [*terrain.ground(chart), Figure(mount, terrain.PAPER, holed=True)]
    shapes.append(line("#4a4332", 2, *((*loop, loop[0]) for loop in rim)))
    if numbered:
        shapes += terrain.hex_numbers(chart)
    markers = [it for it in counters.markers(scene, sides) if it[0].at in where]
    for marker, under, _ in markers:
        shapes += moved(under, *where[marker.at])
    for place, pieces in counters.stacks(position).items():
        if place in where:
            shapes += moved(counters.stack(pieces, scene, sides), *where[place])
    for marker, _, over in markers:
        shapes += moved(over, *where[marker.at])
    return shapes


def _safe(shapes: Iterable[Shape]) -> list[Shape]:
    return [replace(shape, text=one_line(shape.text)) if isinstance(shape, Label) else shape for shape in shapes]


def thumbnail(chart: Chart | None, position: Position, scene: Scene) -> Still:
    """The board with nothing round it. Of a big map it shows the busiest part, and with no map some of the counters."""
    title = heading(position, scene)
    if chart is None or not chart.cells:
        sides = counters.sides_of([position])
        stacks = [counters.stack([piece], scene, sides) for piece in position.get("pieces", ())[:15]]
        rows = [shape for n, it in enumerate(stacks) for shape in moved(it, 70 + 75 * (n % 5), 65 + 75 * (n // 5))]
        return Still(title, (0, 0, 440, 280), _safe(rows))
    where = terrain.centres(chart)
    if len(where) > _BIG:
        held = [where[place] for place in counters.stacks(position) if place in where] or list(where.values())[::23]
        x, y = max(held, key=lambda point: sum(math.dist(point, other) < _GLIMPSE for other in held))
        left, top, right, bottom = around(list(where.values()), 0)
        x, y = (
            max(left + _GLIMPSE, min(right - _GLIMPSE, x)),
            max(top + _GLIMPSE / 1.5, min(bottom - _GLIMPSE / 1.5, y)),
        )
        near = {name for name, (a, b) in where.items() if max(abs(a - x), 1.5 * abs(b - y)) <= _GLIMPSE}
        chart = replace(chart, cells=[cell for cell in chart.cells if cell.name in near] or chart.cells)
    shapes = [*_map(chart, position, scene, numbered=False), *terrain.names(chart)]
    return Still(title, around(list(terrain.centres(chart).values()), 0 if len(where) > _BIG else 60), _safe(shapes))


def still(chart: Chart | None, position: Position, scene: Scene, *, whole: bool = True) -> Still:
    """Unless `whole`, a big map is cut down to the part that pieces stand on."""
    sides = counters.sides_of([position])
    places = counters.stacks(position)
    if chart and not whole and len(chart.cells) > _BIG:
        chart = replace(chart, cells=occupied_part(chart, places, margin=2))
    where = terrain.centres(chart)
    shapes = [*_map(chart, position, scene), *terrain.names(chart)] if chart and where else []

    left, top, right, y = around(list(where.values()), 70 if where else 0)
    right = max(right, left + _LEAST_WIDTH)
    size = max(18.0, round((right - left) / 70))
    title = heading(position, scene)
    letters = int((right - left - 40) / (0.55 * size))
    for words in reversed(textwrap.wrap(title, int(letters / 1.3))):
        top -= 1.7 * size
        shapes.append(Label(left + 20, top + size, words, 1.2 * size, terrain.INK, bold=True, left=True))

    for place, pieces in places.items():
        if place is not None and place not in where:
            shapes.append(Label(left + 20, y + size, f"{place} ({len(pieces)})", size, terrain.INK, True, left=True))
            across = int((right - left - 40) // _PITCH)
            for index, piece in enumerate(pieces[:_OFF_MAP]):
                x, down = left + 50 + _PITCH * (index % across), y + 2 * size + 30 + _PITCH * (index // across)
                shapes += moved(counters.stack([piece], scene, sides), x, down)
            y += 2 * size + _PITCH * -(-min(len(pieces), _OFF_MAP) // across)

    keys = [terrain.Key(side, counters.counter(Face(""), counters.livery(side, sides))) for side in sides]
    if chart:
        keys += terrain.legend(chart)
    x, y = left + 20, y + 55
    for key in keys:
        room = 125 + 0.55 * size * len(key.word)
        if x + room > right and x > left + 20:
            x, y = left + 20, y + 106
        shapes += [*moved(key.sample, x + 48, y), Label(x + 104, y, key.word, size, terrain.INK, left=True)]
        x += room
    y += 55
    for words in textwrap.wrap(chart.caption if chart else "", letters):
        y += 1.4 * size
        shapes.append(Label(left + 20, y - 0.4 * size, words, size, "#7a2d12", left=True))
    return Still(title, (left, top - 10, right, y + 20), _safe(shapes))
