"""The routes for dressing a game that has rules in the player's own map and counters.

A dress belongs to a ruleset. A request may name a `game` or a `pack`, whose map and counters it is then about.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated

from flask import Blueprint, Response, request
from pydantic import Field

from adjudicator import catalog
from adjudicator.board.pixels import Words
from adjudicator.desk.modules import Shelf
from adjudicator.dress.matching import Match, matches
from adjudicator.dress.model import Dress, Hexes, Map, Printed
from adjudicator.dress.pictures import kind_of
from adjudicator.dress.wanted import Wanted, tiles_in, wanted_in
from adjudicator.dress.wardrobe import Wardrobe
from adjudicator.errors import AdjudicatorError, Malformed
from adjudicator.packs.grids import charts
from adjudicator.packs.pack import Pack
from adjudicator.page import packs
from adjudicator.page.bodies import Body, Upload
from adjudicator.page.modules import Hash, opening
from adjudicator.page.room import body, room
from adjudicator.ruleset.contract import Json, Ruleset
from adjudicator.ruleset.scene import Chart
from adjudicator.text import one_line
from adjudicator.views import counters, terrain
from adjudicator.views.wire import shape_json

routes = Blueprint("dress", __name__)

Number = Annotated[int, Field(ge=0)]


class Wearing(Body):
    sha256: Hash | None


class Placing(Body):
    """One of the maps in use, or else one of the module's boards, which is then taken into use."""

    picture: Words
    hexes: Hexes | None = None
    printed: Printed | None = None
    remove: bool = False


class Settling(Body):
    chosen: Annotated[dict[Words, Number | None], Field(max_length=2000, default_factory=dict)]
    bare: bool | None = None


@dataclass(frozen=True)
class _Usual:
    """What a ruleset's own scenarios have."""

    charts: list[Chart]
    wanted: list[Wanted]


@cache
def _usual(ruleset: str) -> _Usual:
    usual = _Usual([], [])
    for listing in (listing for it, listing in catalog.listings() if it.name == ruleset):
        with suppress(AdjudicatorError):
            rules = catalog.rules_of(catalog.resolve(listing.name, prefer="practice"))
            usual.wanted.extend(wanted_in(rules.start()))
            usual.charts.append(charts(listing.name)[0])
    return usual


def _has_boards(ruleset: Ruleset) -> bool:
    """Whether its scenarios each put a map together from boards."""
    return type(ruleset).import_board is not Ruleset.import_board


def _wardrobe(ruleset: str) -> Wardrobe:
    return Wardrobe(room().home.path, catalog.find_ruleset(ruleset).name)


@contextmanager
def _changing(ruleset: str) -> Iterator[Dress]:
    with room().lock, _wardrobe(ruleset).changing() as dress:
        yield dress


def _in_hand(ruleset: str) -> tuple[list[Chart], list[Wanted]]:
    """The maps and the counters that the request is about."""
    if "game" in request.args:
        played = room().home.game(request.args["game"]).judgement.played
        return list(filter(None, [played.rules.chart()])), list(wanted_in(played.game))
    if "pack" in request.args:
        return [Pack(packs.folder(request.args["pack"])).grid.chart], _usual(ruleset).wanted
    return _usual(ruleset).charts, _usual(ruleset).wanted


@routes.get("/games/<name>/position")
def position(name: str) -> Json:
    with room().lock:
        return opening(None, room().home.game(name).judgement.played.game)


@routes.get("/dress/<ruleset>")
def described(ruleset: str) -> Json:
    rules = catalog.find_ruleset(ruleset)
    with room().lock:
        dress = _wardrobe(ruleset).read()
        ground = _commonest(ruleset) if (dress.maps or dress.module) and _is_bare(rules, dress) else ""
        return {
            "ruleset": rules.name,
            "title": rules.title,
            "module": dress.module and vars(dress.module),
            "maps": [_traced(map).model_dump() for map in dress.maps],
            "boards": [(it.picture, it.name, len(it.hexes)) for it in dress.boards],
            "counters": [counter.model_dump() for counter in dress.counters],
            "wanted": _matched(ruleset, dress, ground) if dress.counters else [],
            "bare": ground,
            "geomorphic": _has_boards(rules),
            "adopted": dress.adopted,
        }


def _is_bare(ruleset: Ruleset, dress: Dress) -> bool:
    """Unless the player says otherwise, a game that takes no pack has its terrain from each scenario."""
    return not ruleset.sheets(catalog.builtin(ruleset.name)) if dress.bare is None else dress.bare


def _commonest(ruleset: str) -> str:
    terrains = Counter(cell.terrain for chart in _usual(ruleset).charts for cell in chart.cells)
    return next((word for word, _ in terrains.most_common(1)), "unknown")


def _traced(map: Map) -> Map:
    """A board that is traced in a pack has the terrain that has been painted there."""
    with suppress(AdjudicatorError):
        if map.pack and map.printed is None:
            cells = Pack(packs.folder(map.pack)).chart().cells
            return map.model_copy(update={"printed": {cell.name: cell.terrain for cell in cells}})
    return map


def _matched(ruleset: str, dress: Dress, ground: str) -> list[Json]:
    """Every counter of the ruleset has its say in the matching, so that each game gets the same pictures."""
    maps, here = _in_hand(ruleset)
    tiles = [it for chart in maps for it in tiles_in(chart) if ground and it.terrain != ground]
    shown = {it.name: it for it in (*tiles, *here)}
    found = matches(({it.name: it for it in _usual(ruleset).wanted} | shown).values(), dress.counters)
    sides = sorted({it.side for it in here if it.side})

    def described(it: Wanted, match: Match) -> Json:
        art = terrain.tile(maps[0], it.terrain) if it.terrain else counters.counter(it.face, livery(it.side))
        settled = it.name in dress.chosen
        return {
            "name": it.name,
            "side": it.side,
            "tile": bool(it.terrain),
            "art": [shape_json(shape) for shape in art],
            "counter": dress.chosen[it.name] if settled else match.likely[0] if match.sure else None,
            "state": "chosen" if settled else "matched" if match.sure else "doubtful" if match.likely else "missing",
            "likely": match.likely,
        }

    def livery(side: str | None) -> counters.Livery:
        return counters.livery(side, sides)

    return [described(it, found[name]) for name, it in shown.items()]


@routes.post("/dress/<ruleset>/module")
def wear(ruleset: str) -> Json:
    """One of the player's modules takes the place of any other. Scans stay, and so do choices that still apply."""
    sha256 = body(Wearing).sha256
    shelf = Shelf(room().home.path)
    copy = next((it for it in shelf.copies() if it.sha256 == sha256), None)
    if sha256 and copy is None:
        raise Malformed("That module is not among your copies. Choose its .vmod file again.")
    with _changing(ruleset) as dress:
        if copy != dress.module:
            before, dress.boards, dress.counters, dress.module = dress.counters, [], [], copy
            dress.maps = [map for map in dress.maps if map.own]
            if copy:
                _take_in(ruleset, dress, shelf.file(copy), copy.name)
            numbers = {(it.name, *it.front): number for number, it in enumerate(dress.counters)}
            kept = {key: (before[it].name, *before[it].front) for key, it in dress.chosen.items() if it is not None}
            plain = {key: None for key, it in dress.chosen.items() if it is None and copy}
            dress.chosen = {**plain, **{key: numbers[it] for key, it in kept.items() if it in numbers}}
    return described(ruleset)


def _take_in(ruleset: str, dress: Dress, file: Path, name: str) -> None:
    from adjudicator.dress.counters import counters_in  # only a player who has a module needs its reader
    from adjudicator.dress.maps import boards_in, in_use
    from adjudicator.vassal.module import Module

    maps = [chart for chart in (*_in_hand(ruleset)[0], *_usual(ruleset).charts) if chart.cells]
    with Module(file, name) as module:
        dress.boards = boards_in(module, maps) if maps else []
        dress.counters = counters_in(module)
        if not dress.boards and not dress.counters:
            raise Malformed(f"{module.name} has no pictures of a map or of counters, so nothing was changed.")
    if not _has_boards(catalog.find_ruleset(ruleset)):
        dress.maps += in_use(dress.boards)


@routes.post("/dress/<ruleset>/pictures")
def add(ruleset: str) -> Json:
    """The body is a scan or a VASL board. It is added beside the other maps, and replaces none."""
    name = one_line(request.args.get("name", "The picture"))[:200]
    rules = catalog.find_ruleset(ruleset)
    with room().lock:
        added = _keep(rules, name, request.get_data(), request.args.get("pack", ""))
        if "adopted" in request.args:
            with _changing(ruleset) as dress:
                dress.adopted.append(request.args["adopted"][:200])
    return {**described(ruleset), "added": added.picture}


def keep_boards(ruleset: str, files: Sequence[Upload]) -> None:
    """The VASL boards that a game is started with lend it their artwork. It starts just as well without."""
    rules = catalog.find_ruleset(ruleset)
    for file in files:
        with suppress(AdjudicatorError):
            if _has_boards(rules) and file.data.startswith(b"PK"):
                _keep(rules, file.name, file.data)


def _keep(ruleset: Ruleset, name: str, data: bytes, pack: str = "") -> Map:
    """Raises Damaged, Malformed, TooLarge or Unsupported, having changed nothing."""
    from adjudicator.dress.maps import vasl_hexes, vasl_picture

    wardrobe = _wardrobe(ruleset.name)
    if _has_boards(ruleset) and data.startswith(b"PK"):
        printed = {str(row["hex"]): str(row["terrain"]) for row in ruleset.import_board(name, data)["hexes.csv"]}
        map = wardrobe.keep(vasl_picture(name, data), name)
        map.hexes, map.printed = dict(vasl_hexes()), printed
    else:
        map = wardrobe.keep(data, name)
    with wardrobe.changing() as dress:
        known = next((it for it in dress.maps if it.picture == map.picture), None)
        dress.maps += [] if known else [map]
        if pack and _has_boards(ruleset):
            (known or map).pack = pack[:200]
    return map


@routes.get("/dress/<ruleset>/pictures/<sha256>")
def picture(ruleset: str, sha256: str) -> Response:
    data = _wardrobe(ruleset).picture(sha256)
    return Response(data, mimetype=kind_of(data, "Your picture"))


@routes.post("/dress/<ruleset>/maps")
def place(ruleset: str) -> Json:
    given = body(Placing)
    with _changing(ruleset) as dress:
        map = next((it for it in (*dress.maps, *dress.boards) if it.picture == given.picture), None)
        if map is None:
            raise Malformed("That map is no longer there. Reload the page.")
        map = map.model_copy()
        if given.hexes is not None:
            map.hexes, map.printed, map.guessed = given.hexes, map.printed or given.printed, False
        if _has_boards(catalog.find_ruleset(ruleset)):
            map.pack = request.args.get("pack", map.pack)[:200]
        dress.maps = [it for it in dress.maps if it.picture != map.picture] + ([] if given.remove else [map])
    return described(ruleset)


@routes.post("/dress/<ruleset>/choices")
def settle(ruleset: str) -> Json:
    given = body(Settling)
    with _changing(ruleset) as dress:
        if any(number is not None and number >= len(dress.counters) for number in given.chosen.values()):
            raise Malformed("The module has no such counter. Reload the page.")
        dress.chosen |= given.chosen
        dress.bare = dress.bare if given.bare is None else given.bare
    return described(ruleset)
