"""A chart laid out as a map: patches of ground, their signs, the waters and roads, the grid and the names."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from adjudicator.ruleset.scene import Cell, Chart, Edge
from adjudicator.views.art import tracing, ways
from adjudicator.views.art.pen import blob, line, oval, placed, solid, stamped
from adjudicator.views.art.scenery import BARE, SCENERY
from adjudicator.views.art.tracing import Pair
from adjudicator.views.shapes import Figure, Label, Point, Shape, Stroke, stroke

RADIUS = 50
HALF = 44  # from a hex's middle to the middle of a side
PAPER = "#f6f2e7"
INK = "#26282b"

_GRID = "#3a35222e"
_TINTS = ("#fffbd014", "#fffbd00a", "#3d5a1409")  # so that no plain is all one shade
_POINTY = stroke(0, -50, 44, -25, 44, 25, 0, 50, -44, 25, -44, -25)
_FLAT = tuple((y, x) for x, y in reversed(_POINTY))
_LEVEL = re.compile(r"level ([1-9])")
_BADGE = blob("#27405a", oval(0, 0, 9), ink="#fffdf7", width=1.2)
_SIGNS = {
    "port": (_BADGE, line("#fffdf7", 1.5, "0 -5.5, 0 5.5", "-3 -2.5, 3 -2.5", "-5 1.5, -3 4.5, 0 5.5, 3 4.5, 5 1.5")),
    "airfield": (_BADGE, line("#fffdf7", 1.9, "0 -6, 0 5", "-6 1, 0 -2, 6 1", "-2.4 5.4, 2.4 5.4")),
}


@dataclass(frozen=True)
class Key:
    """One line of a legend: the game's own word, and a sample centred on the origin."""

    word: str
    sample: tuple[Shape, ...]


def outline(chart: Chart) -> Stroke:
    return _POINTY if chart.pointy else _FLAT


def centre(chart: Chart, cell: Cell) -> Point:
    return (cell.x * HALF, cell.y * 75) if chart.pointy else (cell.x * 75, cell.y * HALF)


def centres(chart: Chart | None) -> dict[str, Point]:
    return {cell.name: centre(chart, cell) for cell in chart.cells} if chart else {}


def letters(chart: Chart, terrain: str) -> str:
    return SCENERY[_look(chart, terrain, SCENERY, "unknown")].letters


def side_letter(chart: Chart, kind: str) -> str:
    return ways.SIDE_LETTERS[_look(chart, kind, ways.SIDES, "boundary")]


def _look(chart: Chart, word: str, known: Collection[str], otherwise: str) -> str:
    return next((look for look in (chart.looks.get(word), word) if look is not None and look in known), otherwise)


def tile(chart: Chart, terrain: str) -> list[Shape]:
    """One hex by itself."""
    scenery = SCENERY[_look(chart, terrain, SCENERY, "unknown")]
    return [solid(scenery.colour, outline(chart), ink="#8f8a74"), *(scenery.signs[0] if scenery.signs else ())]


def rim(chart: Chart) -> list[Stroke]:
    """The edge of the map. The ground runs a little past it, and whoever paints the map cuts it off there."""
    return tracing.loops(tracing.border(centres(chart).values(), outline(chart)))


def ground(chart: Chart) -> list[Figure]:
    """The whole map but for its words."""
    where = centres(chart)
    patches: dict[str, list[Point]] = defaultdict(list)
    for cell in chart.cells:
        patches[_look(chart, cell.terrain, SCENERY, "unknown")].append(where[cell.name])
    return [
        *_land(chart, patches),
        *(figure for look, places in patches.items() for figure in _signs(look, places)),
        *stamped([line(_GRID, 1, (*outline(chart), outline(chart)[0]))], where.values()),
        *_ways(chart, where),
        *_dividers(chart, where.values()),
        *_features(chart, where),
    ]


def _land(chart: Chart, patches: Mapping[str, Sequence[Point]]) -> Iterator[Figure]:
    edge = rim(chart)
    corners = {point for loop in edge for point in loop}

    def patch(places: Iterable[Point], colour: str, ink: str | None) -> Figure:
        loops = tracing.loops(tracing.border(places, outline(chart)))
        return Figure(tuple(tracing.softened(it, corners) for it in loops), colour, ink, 1.6, smooth=True, holed=True)

    bare = max(BARE, key=lambda look: len(patches.get(look, ())))
    yield Figure(tuple(edge), SCENERY[bare].colour, holed=True)
    for number, tint in enumerate(_TINTS):
        tinted = (place for place in patches.get(bare, ()) if tracing.dither(place) % 5 == number)
        yield from stamped([solid(tint, outline(chart))], tinted)
    for look, scenery in SCENERY.items():
        if look in patches and look not in (bare, "river", "water", "sea"):
            yield patch(patches[look], scenery.colour, scenery.edge)
    levels = {centre(chart, cell): _level(cell) for cell in chart.cells}
    for level in range(1, max(levels.values(), default=0) + 1):
        yield patch((place for place, height in levels.items() if height >= level), "#7a4d1a14", "#7a4d1a70")
    yield from _rivers(chart, patches)
    if "water" in patches:
        yield patch(patches["water"], SCENERY["water"].colour, SCENERY["water"].edge)
    if "sea" in patches:
        loops = tracing.loops(tracing.border(patches["sea"], outline(chart)))

        def shore(distance: float, ink: str, width: float) -> Figure:
            lines = tuple(part for loop in loops for part in tracing.offshore(loop, corners, distance))
            return Figure(lines, None, ink, width, smooth=True)

        sea = [shore(0, SCENERY["sand"].colour, 16), patch(patches["sea"], SCENERY["sea"].colour, None)]
        sea += [shore(24, "#7db3ce", 30), shore(10, "#95c5d8", 18), shore(0, "#f4fafa", 3)]
        yield from (figure for figure in sea if figure.lines)


def _level(cell: Cell) -> int:
    return next((int(found[1]) for found in map(_LEVEL.fullmatch, cell.features) if found), 0)


def _signs(look: str, places: Sequence[Point]) -> Iterator[Figure]:
    signs = SCENERY[look].signs
    for number, sign in enumerate(signs):
        yield from stamped(sign, (place for place in places if tracing.dither(place) % len(signs) == number))


def _rivers(chart: Chart, patches: Mapping[str, Sequence[Point]]) -> list[Figure]:
    """A river that fills its hexes winds from each to the next, and on into a lake, the sea or the map's edge."""
    river = set(patches.get("river", ()))
    land = {place for look, places in patches.items() if look not in ("water", "sea") for place in places}
    corners = outline(chart)
    steps = [(a + c, b + d) for (a, b), (c, d) in zip(corners, (*corners[1:], corners[0]), strict=True)]
    pairs: list[Pair] = []
    for x, y in sorted(river):
        around = [(x + a, y + b) for a, b in steps]
        joined = [near for near in around if near in river]
        outlets = [near for near in around if near not in land]
        if len(joined) == 1 and outlets:
            upstream = joined[0]
            joined.append(max(outlets, key=lambda it: (it[0] - upstream[0]) ** 2 + (it[1] - upstream[1]) ** 2))
        pairs += [((x, y), near) for near in joined or [(x + 20, y)]]
    bends = [(tracing.wobbled(a, 11), tracing.wobbled(b, 11)) for a, b in tracing.untangled(pairs)]
    return ways.links("river", bends)


def _by_look(
    chart: Chart, edges: Iterable[Edge], known: Collection[str], otherwise: str, where: Mapping[str, Point]
) -> dict[str, list[Pair]]:
    looks: dict[str, list[Pair]] = {look: [] for look in known}
    for edge in edges:
        if edge.a in where and edge.b in where and edge.a != edge.b:
            looks[_look(chart, edge.kind, known, otherwise)].append((where[edge.a], where[edge.b]))
    return looks


def _ways(chart: Chart, where: Mapping[str, Point]) -> Iterator[Figure]:
    sides = _by_look(chart, chart.sides, ways.SIDES, "boundary", where)
    bridges = sides.pop("bridge")
    sides["river"] += [pair for pair in bridges if pair not in sides["stream"] and pair not in sides["canal"]]
    for look in ways.WATERS:
        yield from ways.sides(look, sides.pop(look, ()), outline(chart))
    for look, pairs in _by_look(chart, chart.links, ways.LINKS, "track", where).items():
        yield from ways.links(look, [*pairs, *tracing.exits(pairs, set(where.values()))])
    yield from ways.bridges(bridges)
    for look, pairs in sides.items():
        yield from ways.sides(look, pairs, outline(chart))


def _dividers(chart: Chart, places: Collection[Point]) -> Iterator[Figure]:
    heights = [y for _, y in places] or [0]
    for column, _ in chart.dividers:
        across = column * (HALF if chart.pointy else 75)
        yield line("#b3261a", 3, stroke(across, min(heights) - RADIUS, across, max(heights) + RADIUS), dash=(11, 10))


def _sign_of(feature: str) -> str | None:
    last = feature.rpartition(" ")[2]
    return last if last in _SIGNS else None


def _features(chart: Chart, where: Mapping[str, Point]) -> Iterator[Figure]:
    """Ports and airfields, beside the counters and not under them."""
    for (word, sign), across in zip(_SIGNS.items(), (-38, 38), strict=True):
        places = [where[cell.name] for cell in chart.cells if word in map(_sign_of, cell.features)]
        yield from stamped(placed(sign, across), places)


def names(chart: Chart) -> list[Label]:
    """The words on the map. They are drawn over the pieces, at the foot of their hexes."""
    labels = []
    for cell in chart.cells:
        x, y = centre(chart, cell)
        words = [it for it in cell.features if not _sign_of(it) and not _LEVEL.fullmatch(it) and it not in BARE]
        if cell.label:
            labels.append(Label(x, y + 39, cell.label[:40], 14, INK, bold=True, halo=PAPER, drop=39))
        for row, feature in enumerate(words[:2]):
            drop = (52 if cell.label else 37) + 11 * row
            labels.append(Label(x, y + drop, feature[:24], 10, "#27405a", halo=PAPER, drop=drop))
    return labels


def hex_numbers(chart: Chart) -> list[Label]:
    """Each hex's name, with its height if it has one."""
    labels = []
    for cell in chart.cells:
        x, y = centre(chart, cell)
        height = f" L{_level(cell)}" if _level(cell) else ""
        labels.append(Label(x, y - 36, cell.name.upper() + height, 9.5, "#35321fc0", drop=-36))
    return labels


def legend(chart: Chart) -> list[Key]:
    keys = [Key(word, tuple(tile(chart, word))) for word in sorted({cell.terrain for cell in chart.cells})]
    pair = (0, -HALF), (0, HALF)
    for word in sorted({edge.kind for edge in chart.sides}):
        look = _look(chart, word, ways.SIDES, "boundary")
        keys.append(Key(word, (*ways.sides(look, [pair], _FLAT), *ways.bridges([pair] * (look == "bridge")))))
    for word in sorted({edge.kind for edge in chart.links}):
        keys.append(Key(word, tuple(ways.links(_look(chart, word, ways.LINKS, "track"), [((-36, 0), (36, 0))]))))
    signs = {_sign_of(feature) for cell in chart.cells for feature in cell.features}
    return keys + [Key(word, placed(sign, scale=2.6)) for word, sign in _SIGNS.items() if word in signs]
