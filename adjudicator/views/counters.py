"""Pieces and markers, as counters, miniatures and tags. Sides differ in outline and lightness as well as in hue."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import cycle
from typing import Any
from zlib import crc32

from adjudicator.ruleset.scene import Face, Marker, Scene
from adjudicator.views.art.miniatures import Paint, model, troop
from adjudicator.views.art.pen import Drawing, blob, curve, line, oval, placed, solid
from adjudicator.views.art.works import work
from adjudicator.views.shapes import Figure, Label, Shape, Stroke, arc, fitted, moved, rectangle, stroke
from adjudicator.views.terrain import INK

Position = Mapping[str, Any]

SHOWN = 3  # counters drawn of one stack; a badge counts them all
FAN = 5
_TAG_ROWS = (-37, -50, 52, 65)  # clear of the counters, and of a place's name


@dataclass(frozen=True)
class Livery:
    """A side's counters, the paint of its miniatures, and its brackets in a terminal."""

    fill: str
    ink: str
    outline: Stroke
    paint: Paint
    brackets: str
    faces_left: bool = False


def _rounded(size: int, corner: int, step: int) -> Stroke:
    reach = size - corner
    corners = ((reach, reach, 0), (-reach, reach, 90), (-reach, -reach, 180), (reach, -reach, 270))
    return tuple(point for x, y, start in corners for point in arc(x, y, corner, corner, start, start + 90, step))


_DARK, _LIGHT = "#1d1a14", "#ffffff"
_SHIELD = stroke(-29, -29, 29, -29, 29, 22, 0, 32, -29, 22)
_GABLED = stroke(-29, -23, 0, -32, 29, -23, 29, 29, -29, 29)
_LIVERIES = (
    Livery("#d9b96a", _DARK, _rounded(29, 9, 30), Paint("#2f5a1c", "#4f8f2a", "#a3d45e", "#f4fbdc8c"), "[]"),
    Livery(
        "#435a73",
        _LIGHT,
        _rounded(29, 2, 90),
        Paint("#4a5d75", "#8199b8", "#d3e0f0", "#e6eefa8c"),
        "()",
        faces_left=True,
    ),
    Livery("#9c3528", _LIGHT, _rounded(29, 9, 90), Paint("#6e2018", "#b5432f", "#eb9a7f"), "{}"),
    Livery("#e9b5d2", _DARK, _rounded(30, 17, 15), Paint("#7d4566", "#c583ab", "#f4d3e6"), "<>", faces_left=True),
    Livery("#2f2f33", _LIGHT, _SHIELD, Paint("#222226", "#4a4a50", "#9a9aa2"), "||"),
    Livery("#9fd4f3", _DARK, _GABLED, Paint("#23688f", "#4fa6d6", "#c4e6f8"), "!!", faces_left=True),
)
_COLOURS = {"yellow": 0, "blue": 1, "red": 2, "pink": 3, "black": 4}  # each with its livery
_NEUTRAL = Livery("#f4f1ea", _DARK, _rounded(29, 5, 90), Paint("#6d6a60", "#a9a597", "#e6e2d6"), "::")
_NATIONS = {
    "US": ("#a9bd68", _DARK),
    "British": ("#dfbb72", _DARK),
    "German": ("#454f5a", _LIGHT),
    "Italian": ("#2f6577", _LIGHT),
}
_FORMATIONS = ("#ffffff", "#f08a4b", "#7cc4ef", "#5cc79d", "#f5e663", "#e9a0c6", "#c9c9c9", "#b79fdd", "#e8655a")
_WEAKENED = ("reduced", "depleted", "broken")  # badges that also put a stripe across a counter

_FRAME = rectangle(-14, -9, 14, 9)
_CROSS = (stroke(-14, -9, 14, 9), stroke(-14, 9, 14, -9))
_TRACKS = (*arc(4, 0, 5, 5, -90, 90), *arc(-4, 0, 5, 5, 90, 270), (4, -5))

# The lines, and then the solid parts, of each symbol.
_SYMBOLS: Mapping[str, tuple[tuple[Stroke, ...], tuple[Stroke, ...]]] = {
    "infantry": ((_FRAME, *_CROSS), ()),
    "armour": ((_FRAME, _TRACKS), ()),
    "artillery": ((_FRAME,), (arc(0, 0, 4, 4),)),
    "recon": ((_FRAME, _CROSS[1]), ()),
    "cavalry": ((_FRAME,), (stroke(-14, 9, 14, -9, 14, 9),)),
    "engineer": ((_FRAME, stroke(-8, 4, -8, -3, 8, -3, 8, 4), stroke(0, -3, 0, 4)), ()),
    "hq": ((stroke(-10, 10, -10, -9),), (stroke(-10, -9, 12, -9, 7, -3.5, 12, 2, -10, 2),)),
    "airborne": ((_FRAME, *_CROSS, arc(-3, 8, 3, 3.5, 180, 360), arc(3, 8, 3, 3.5, 180, 360)), ()),
    "antitank": ((_FRAME, stroke(-14, 9, 0, -9, 14, 9)), ()),
    "antiair": ((_FRAME, arc(0, 9, 14, 10, 180, 360)), ()),
    "supply": ((_FRAME, stroke(-14, 4, 14, 4)), ()),
    "ship": ((stroke(0, -4, 0, -9),), (stroke(-16, 1, -6, 1, -6, -4, 6, -4, 6, 1, 16, 1, 11, 8, -12, 8),)),
    "train": ((arc(-8, 6, 3, 3), arc(8, 6, 3, 3)), (stroke(-14, -8, 5, -8, 5, -4, 14, -4, 14, 2, -14, 2),)),
    "leader": ((), (stroke(0, -10, 2.6, -3, 10, -3, 4, 1.6, 6.2, 9, 0, 4.5, -6.2, 9, -4, 1.6, -10, -3, -2.6, -3),)),
    "weapon": ((stroke(-13, -3, 14, -5), stroke(-8, 8, -2, -3, 5, 8)), (rectangle(-12, -6, -1, -1),)),
}


def sides_of(positions: Iterable[Position]) -> tuple[str, ...]:
    """Every side, in the order of their liveries: those that keep a score first, and each lot by name."""
    scoring: set[str] = set()
    others: set[str] = set()
    for position in positions:
        scoring.update(position.get("score") or ())
        others.update(piece["side"] for piece in position.get("pieces", ()) if piece.get("side"))
    return (*sorted(scoring), *sorted(others - scoring))


def livery(side: str | None, sides: Sequence[str]) -> Livery:
    """A side that is called by a colour wears it. Its brackets go by its place among the sides."""
    if side is None or side not in sides:
        return _NEUTRAL
    usual = _LIVERIES[sides.index(side) % len(_LIVERIES)]
    taken = {name: _LIVERIES[_COLOURS[name]] for name in sides if name in _COLOURS}
    if not taken:
        return usual
    free = cycle(it for it in _LIVERIES if it not in taken.values())
    worn = taken | dict(zip((name for name in sides if name not in taken), free, strict=False))
    return replace(worn[side], brackets=usual.brackets)


def face_of(piece: Mapping[str, Any], scene: Scene) -> Face:
    return scene.faces.get(piece["id"]) or Face(str(piece["id"]))


def stacks(position: Position) -> dict[str | None, list[Mapping[str, Any]]]:
    """The pieces at each place, the top of the stack first."""
    places: dict[str | None, list[Mapping[str, Any]]] = defaultdict(list)
    for piece in position.get("pieces", ()):
        places[piece.get("at")].append(piece)
    return dict(places)


@lru_cache(maxsize=4096)
def counter(face: Face, colours: Livery) -> tuple[Shape, ...]:
    """One piece, centred on the origin."""
    if face.nation in _NATIONS:
        fill, ink = _NATIONS[face.nation]
        colours = replace(colours, fill=fill, ink=ink)
    if face.figures:
        badges = _badges([it for it in face.badges if it != "ordered"], -33, 10)
        return (*_figures(face, colours), *badges, *_count(face, colours))
    printing = [Label(0, 0, "?", 36, colours.ink, bold=True)] if face.hidden else _printing(face, colours)
    return (
        *_cardboard(colours),
        *printing,
        *_badges([it for it in face.badges if not (face.hidden and it == "concealed")], 29, -6),
    )


def _figures(face: Face, colours: Livery) -> Iterator[Shape]:
    yield blob(colours.paint.base, oval(0, 1, 33), ink=f"{colours.paint.dark}90", width=1.5)
    if "ordered" in face.badges:
        yield from (curve("#5a2a00", 6.5, oval(0, 1, 36)), curve("#ff9d2e", 4, oval(0, 1, 36)))
    yield from troop(face.symbol, face.figures, colours.paint, flip=colours.faces_left)


def _count(face: Face, colours: Livery) -> Iterator[Shape]:
    """These two shapes end a miniature's drawing, so that a page can enlarge them on a small map."""
    yield from placed([solid(colours.fill, colours.outline, ink=_DARK, width=4)], 30, -18, 0.36)
    yield Label(30, -18, str(face.figures), 18, colours.ink, bold=True)


@cache
def _cardboard(colours: Livery) -> Drawing:
    card = solid(colours.fill, colours.outline, ink="#15161a", width=1.2)
    bevel = line("#ffffff55", 1.6, (*colours.outline, colours.outline[0]))
    return (*placed([solid("#15161a70", colours.outline)], 2, 3), card, *placed([bevel], scale=0.94))


def _printing(face: Face, colours: Livery) -> Iterator[Shape]:
    ink = colours.ink
    band = _FORMATIONS[crc32(face.formation.encode(errors="replace")) % len(_FORMATIONS)] if face.formation else None
    if face.symbol in _SYMBOLS:
        yield fitted(face.label, -19.5, 12, 50, ink)
        sign = model(face.symbol, colours.paint) if face.pictured else _symbol(face.symbol, band, ink)
        yield from sign if face.values else placed(sign, 0, 9, 1.35)
    else:
        if band:
            yield solid(band, rectangle(-20, -24, 20, -18), ink=_DARK, width=0.8)
        yield fitted(face.label, -4 if face.values else 0, 20, 50, ink)
    if any(badge in _WEAKENED for badge in face.badges):
        yield solid("#fbf3e0", rectangle(-27, 10, 27, 25))
        ink = "#9a1d12"
    if face.values:
        yield fitted(face.values, 18, 17, 50, ink)


@cache
def _symbol(symbol: str, band: str | None, ink: str) -> Drawing:
    """The box is filled with its formation's colour, as on a printed counter."""
    lines, solids = _SYMBOLS[symbol]
    boxed = _FRAME in lines or band is not None
    ink = _DARK if boxed else ink
    box = [solid(band or "#f6f0dc", _FRAME, ink=_DARK)] if boxed else []
    parts = [*box, line(ink, 1.5, *lines), solid(ink, *solids)]
    return placed((part for part in parts if part.lines), 0, -2)


def _badges(badges: Sequence[str], x: int, middle: int) -> Iterator[Shape]:
    shown = badges[:3]
    for row, badge in enumerate(shown):
        y = middle + 14 * row - 7 * (len(shown) - 1)
        yield blob("#9a1d12", oval(x, y, 7), ink=_LIGHT, width=1.2)
        yield Label(x, y, badge[:1].upper(), 10, _LIGHT, bold=True)


def badges_of(face: Face) -> Iterator[Shape]:
    """What is laid over a player's own picture of a counter."""
    return _badges(face.badges, 29, -6)


def is_turned(face: Face) -> bool:
    """Whether the printed counter would lie on its other side."""
    return any(badge in (*_WEAKENED, "move") for badge in face.badges)


def tally(size: int) -> list[Shape]:
    return [blob(INK, oval(-31, -4, 9), ink=_LIGHT, width=1.5), Label(-31, -4, str(size), 13, _LIGHT, bold=True)]


def tag(marker: Marker, row: int, sides: Sequence[str]) -> list[Shape]:
    """A marker, as a tag at the edge of its hex. `row` counts the tags before it there."""
    colours = livery(marker.side, sides)
    label = fitted(marker.text, 0, 10.5, 70, colours.ink)
    half = round(0.29 * label.size * len(label.text) + 4)
    return moved(
        [Figure((rectangle(-half, -6.5, half, 6.5),), colours.fill, INK), label],
        0,
        _TAG_ROWS[min(row, len(_TAG_ROWS) - 1)],
    )


def markers(scene: Scene, sides: Sequence[str]) -> Iterator[tuple[Marker, Sequence[Shape], Sequence[Shape]]]:
    """Each marker, with what is drawn of it under the pieces and over them."""
    rows: dict[str, int] = defaultdict(int)
    for marker in scene.markers:
        if drawn := work(marker.look, livery(marker.side, sides).fill, marker.angle):
            yield marker, *drawn
        else:
            yield marker, (), tag(marker, rows[marker.at], sides)
            rows[marker.at] += 1


def stack(pieces: Sequence[Mapping[str, Any]], scene: Scene, sides: Sequence[str]) -> list[Shape]:
    shown = pieces[:SHOWN]
    shapes: list[Shape] = []
    for depth, piece in reversed(list(enumerate(shown))):
        shift = FAN * (depth - (len(shown) - 1) / 2)
        shapes += moved(counter(face_of(piece, scene), livery(piece.get("side"), sides)), shift, shift)
    if len(pieces) > 1:
        shapes += tally(len(pieces))
    return shapes
