"""The routes for VASSAL modules: keeping a player's copy, handing it to the page to draw from, and starting a game."""

import shutil
from collections import Counter
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from flask import Blueprint, Response, request, send_file
from pydantic import Field

from adjudicator import catalog, limits
from adjudicator.board.pixels import Pixel, Words
from adjudicator.desk import disk
from adjudicator.desk.modules import Edition, Shelf, editions_in
from adjudicator.errors import Malformed
from adjudicator.page.bodies import Body, Upload
from adjudicator.page.room import body, room
from adjudicator.ruleset.contract import Game, Json
from adjudicator.ruleset.scene import Chart
from adjudicator.ruleset.sources import Scenario
from adjudicator.text import one_line
from adjudicator.views.counters import sides_of
from adjudicator.views.wire import Reel, chart_json

routes = Blueprint("modules", __name__)

Hash = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]


class Chosen(Body):
    """One of the player's modules, and the number of one of its set-ups. With none, a saved game comes with it."""

    sha256: Hash
    extensions: Annotated[tuple[Hash, ...], Field(max_length=limits.MODULE_EXTENSIONS)] = ()
    setup: Annotated[str, Field(pattern="^[0-9]{0,4}$")] = ""
    seats: Annotated[tuple[Words, ...], Field(max_length=100)] = ()  # those that are played, unless all are


class File(Body):
    name: Words
    version: Words
    sha256: Hash


class Wanted(File):
    extensions: Annotated[tuple[File, ...], Field(max_length=limits.MODULE_EXTENSIONS)] = ()


class Dropped(Body):
    map: Words
    x: Pixel
    y: Pixel
    exact: bool = False


def _shelf() -> Shelf:
    return Shelf(room().home.path)


def _copy(sha256: str) -> Edition:
    found = next((it for it in _shelf().copies() if it.sha256 == sha256), None)
    if found is None:
        raise Malformed("That module is not among your copies. Drop its .vmod file on this page again.")
    return found


@routes.post("/modules")
def add() -> Json:
    """The body is the file itself, which can be far larger than any other."""
    request.max_content_length = limits.MODULE_BYTES
    name = one_line(request.args.get("name", "The module"))[:200]
    with TemporaryDirectory() as folder:
        path = Path(folder, "module.vmod")
        with path.open("wb") as file:
            shutil.copyfileobj(request.stream, file)
        with room().lock:
            added = _shelf().add(path, name)
            games = [f"{game}: {held}" for game, held in _shelf().games(room().home) if held.is_of(added)]
    base = None if added.extends is None else _shelf().holding([Edition(added.extends, "", "")]).copy
    return {**asdict(added), "games": games, "module": base and base.sha256}


@routes.post("/modules/offering")
def offering() -> Json:
    """What there is to choose from, with these extensions."""
    from adjudicator.vassal.module import Module  # only a player who has a module needs the reader
    from adjudicator.vassal.naming import seats_of

    chosen = body(Chosen)
    copy = _copy(chosen.sha256)
    extensions = (it for it in _shelf().copies() if it.extends == copy.name or it.sha256 in chosen.extensions)
    with Module(_shelf().file(copy), copy.name, dict(_extensions(chosen))) as module:
        return {
            "module": str(copy),
            "set_ups": [it.name for it in module.set_ups],
            "seats": [(seat, side) for side, seat in seats_of(module.sides).items()],
            "extensions": [(it.sha256, str(it)) for it in sorted(extensions, key=str)],
        }


def _extensions(chosen: Chosen) -> tuple[tuple[str, Path], ...]:
    copies = [_copy(sha256) for sha256 in dict.fromkeys(chosen.extensions)]
    if twice := [name for name, times in Counter(it.name for it in copies).items() if times > 1]:
        raise Malformed(f"Two of those extensions are versions of {twice[0]}. Tick just one of them.")
    return tuple((f"{it.name}.vmdx", _shelf().file(it)) for it in copies)


@routes.post("/modules/holding")
def holding() -> Json:
    held = _shelf().holding(editions_in(body(Wanted).model_dump()))
    copies = [it.copy.sha256 for it in (held, *held.extensions) if it.copy]
    return {"state": held.state, "words": str(held), "copies": copies}


@routes.post("/modules/fitting")
def fitting() -> Json:
    """The copies that a saved game may be from, the likeliest first. An old one does not name its module."""
    from adjudicator.vassal.record import read_record
    from adjudicator.vassal.saves import Save

    save = body(Upload)
    record = read_record(save.data, one_line(save.name))
    wanted = Edition(*record.made_with, "") if record.made_with else None
    copies = _shelf().fitting(wanted) if wanted else [it for it in _shelf().copies() if it.extends is None]
    used = Save(it for it in record.commands if it.startswith("EXT\t")).extensions
    extensions = {
        it.name: it.sha256 for it in reversed(_shelf().copies()) if it.extends is not None and it.name in used
    }
    return {
        "made_with": str(wanted or ""),
        "copies": [(it.sha256, str(it)) for it in copies],
        "extensions": list(extensions.values()),
    }


@routes.get("/modules/<sha256>")
def whole(sha256: str) -> Response:
    return send_file(_shelf().file(_copy(sha256)).resolve(), "application/octet-stream", conditional=False)


@routes.post("/games/<name>/landing")
def landing(name: str) -> Json:
    dropped = body(Dropped)
    with room().lock:
        chart = room().home.game(name).judgement.played.rules.chart()
    if chart is None or chart.tabletop is None:
        raise Malformed("This game has no module, so its pieces go from hex to hex.")
    return chart.tabletop.landing(dropped.map, dropped.x, dropped.y, exact=dropped.exact)


def opening(chart: Chart | None, game: Game) -> Json:
    """The table as play begins, for a briefing."""
    position = game.position()
    reel = Reel(sides_of([position]))
    reel.add(position, game.scene())
    return {"chart": chart_json(chart), "reel": reel.json()}


def resolved(chosen: Chosen, save: Upload | None, overlay: Upload | None, options: dict[str, str]) -> Scenario:
    copy = _copy(chosen.sha256)
    options = options | {"seats": ",".join(chosen.seats)} if chosen.seats else options
    scenario = _imported(_shelf().file(copy), _extensions(chosen), chosen.setup, save, overlay, tuple(options.items()))
    return scenario.model_copy(update={"name": copy.name})


@lru_cache(maxsize=1)  # a large module takes seconds, and the page asks for it at each step of setting up
def _imported(
    module: Path,
    extensions: tuple[tuple[str, Path], ...],
    setup: str,
    save: Upload | None,
    overlay: Upload | None,
    options: tuple[tuple[str, str], ...],
) -> Scenario:
    with TemporaryDirectory() as folder:
        paths = {it: Path(folder, disk.safe_name(it.name, "file")) for it in (save, overlay) if it}
        for upload, path in paths.items():
            path.write_bytes(upload.data)
        return catalog.resolve(
            module,
            setup=paths[save] if save else setup or None,
            extensions=dict(extensions),
            options=dict(options),
            overlay=paths[overlay] if overlay else None,
        )
