"""The pack editor's routes. A pack is the same folder of sheets that `adjudicator pack` reads and writes."""

import json
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from flask import Blueprint, Response, current_app
from pydantic import Field, FiniteFloat

from adjudicator import catalog
from adjudicator.desk import disk
from adjudicator.dress.pictures import kind_of
from adjudicator.errors import AdjudicatorError, Malformed
from adjudicator.packs.checking import check_pack, subject_in, subject_named
from adjudicator.packs.editing import Cells, Change, Clash, WrittenSheet
from adjudicator.packs.grids import charts
from adjudicator.packs.pack import Pack
from adjudicator.packs.painting import Layer
from adjudicator.packs.writing import write_pack
from adjudicator.page.bodies import Body, Upload
from adjudicator.page.room import body, room
from adjudicator.ruleset.contract import Json
from adjudicator.ruleset.scene import Chart
from adjudicator.ruleset.sources import Column
from adjudicator.views import terrain
from adjudicator.views.wire import chart_json, shape_json

routes = Blueprint("packs", __name__)

# A pack's readers pass over names that begin with a dot, so a scan never travels with a game.
_SCAN = ".scan"
_PLACING = ".scan.json"
_CHOICES = 130  # the most names that are offered as a list


class NewPack(Body):
    name: str
    scenario: str
    board: Upload | None = None  # another program's file, which fills in the map


class Stroke(Body):
    layer: Annotated[int, Field(ge=0)]
    value: Annotated[str, Field(max_length=200)]
    places: Annotated[list[list[str]], Field(max_length=10_000)]


class Edits(Body):
    changes: Annotated[list[Change], Field(max_length=50_000)]


class WholeSheet(Body):
    file: str
    rows: Annotated[list[Cells], Field(max_length=50_000)]


class Scan(Body):
    file: Upload | None = None
    matrix: Annotated[list[FiniteFloat], Field(min_length=6, max_length=6)] | None = None


def stored() -> list[Json]:
    found = []
    for path in sorted((room().home.path / "packs").glob("*")):
        with suppress(AdjudicatorError):
            ruleset = subject_in(path).ruleset
            found.append({"name": path.name, "ruleset": ruleset.name, "game": ruleset.title})
    return found


def folder(name: str) -> Path:
    path = room().home.path / "packs" / disk.safe_name(name, "-")
    if not path.is_dir():
        raise Malformed(f'You have no pack called "{name[:80]}".')
    return path


def _openable(path: Path) -> str | None:
    """Inside a browser, the program has no folder that a player could open."""
    return str(path) if current_app.config.get("HAS_POST", True) else None


@routes.get("/packs")
def listed() -> Json:
    taking = {it.name for it in catalog.rulesets() if it.sheets(catalog.builtin(it.name))}
    offered = [
        (it.name, f"{ruleset.title}: {it.title}") for ruleset, it in catalog.listings() if ruleset.name in taking
    ]
    return {"packs": stored(), "scenarios": offered, "folder": _openable(room().home.path / "packs")}


@routes.post("/packs")
def create() -> Json:
    given = body(NewPack)
    if given.scenario not in (listing.name for _, listing in catalog.listings()):
        raise Malformed("Choose one of the built-in scenarios.")
    name = disk.safe_name(given.name, "")
    if not name:
        raise Malformed("A pack's name needs some letters or digits.")
    path = room().home.path / "packs" / name
    if path.exists():
        raise Malformed(f'You already have a pack called "{name}". Choose another name.')
    subject = subject_named(given.scenario)
    imported = subject.ruleset.import_board(given.board.name, given.board.data) if given.board else {}
    write_pack(subject.ruleset, subject.sheets, subject.scenario, path, imported)
    return {"pack": name}


@routes.get("/packs/<name>")
def opened(name: str) -> Json:
    with room().lock:
        pack = Pack(folder(name))
        chart = pack.chart()
    example = charts(pack.subject.scenarios[0])[1]
    placing = None
    with suppress(OSError, ValueError):
        placing = json.loads((pack.path / _PLACING).read_bytes())
    return {
        "game": pack.subject.ruleset.title,
        "ruleset": pack.subject.ruleset.name,
        "scenario": pack.subject.scenarios[0],
        "folder": _openable(pack.path),
        "chart": chart_json(chart),
        "painted": sorted({name for layer in pack.layers for place, _ in layer.values() for name in place}),
        "layers": [_layer(layer, chart, example) for layer in pack.layers],
        "sheets": list(map(_sheet, pack.sheets)),
        "scan": (pack.path / _SCAN).exists() and {"matrix": placing},
    }


def _layer(layer: Layer, chart: Chart, example: Chart) -> Json:
    def sample(value: str) -> list[object]:
        return [shape_json(shape) for shape in terrain.tile(chart, value)] if layer.title == "terrain" else []

    column = layer.column
    return {
        "title": layer.title,
        "shape": layer.shape,
        "help": column.help if column and layer.form != "compass" else "" if column else layer.written.sheet.help,
        "free": column is not None and column.kind == "text",
        "values": [(value, sample(value)) for value in layer.palette(example)],
    }


def _sheet(written: WrittenSheet) -> Json:
    sheet = written.sheet
    own = [Column(name, "text", "your own") for name in written.headings if name not in (c.name for c in sheet.columns)]
    return {
        "file": sheet.file,
        "help": sheet.help,
        "settings": written.is_settings,
        "columns": [(column.name, column.help) for column in sheet.columns],
        "fields": list(map(_field, (*sheet.columns, *own))),
        "rows": written.rows,
        "numbers": written.numbers,
        "fault": written.fault,
    }


def _field(column: Column) -> Json:
    listed = column.kind == "name" and column.names and len(column.names.names) <= _CHOICES
    return {
        "name": column.name,
        "help": column.help,
        "key": column.key,
        "bounds": (column.least, column.most) if column.kind == "number" else None,
        "choices": ["yes", "no"] if column.kind == "yes-no" else list(column.names or ()) if listed else [],
    }


def _changed(name: str, undo: list[Change], clashes: list[Clash]) -> Json:
    return {**opened(name), "undo": list(map(vars, undo)), "clashes": list(map(asdict, clashes))}


@routes.post("/packs/<name>/paint")
def paint(name: str) -> Json:
    stroke = body(Stroke)
    with room().lock:
        pack = Pack(folder(name))
        if stroke.layer >= len(pack.layers):
            raise Malformed("This pack has nothing of that kind to paint. Reload the page.")
        return _changed(name, *pack.change(pack.layers[stroke.layer].changes(stroke.value.strip(), stroke.places)))


@routes.post("/packs/<name>/edit")
def edit(name: str) -> Json:
    changes = body(Edits).changes
    with room().lock:
        return _changed(name, *Pack(folder(name)).change(changes))


@routes.post("/packs/<name>/restagger")
def restagger(name: str) -> Json:
    with room().lock:
        pack = Pack(folder(name))
        change = pack.grid.restagger()
        return _changed(name, *pack.change([change] if change else []))


@routes.post("/packs/<name>/sheet")
def replace_sheet(name: str) -> Json:
    whole = body(WholeSheet)
    with room().lock:
        Pack(folder(name)).replace(whole.file, whole.rows)
        return opened(name)


@routes.get("/packs/<name>/check")
def check(name: str) -> Json:
    path = folder(name)
    with room().lock:
        report = check_pack(subject_in(path), path)
    return {
        "problems": [str(problem) for problem in report.problems[:30]],
        "cells": [asdict(problem) for problem in report.problems[:500]],
        "notes": report.notes,
        "facts": sum(file.facts for file in report.files),
        "rules": [rule.summary for rule in report.rules if rule.files and not rule.lacking],
    }


# A scan that is kept with a pack, and placed by a matrix. The editor takes it into the game's dress.


@routes.post("/packs/<name>/scan")
def keep_scan(name: str) -> Json:
    path = folder(name)
    scan = body(Scan)
    if scan.file is not None:
        kind_of(scan.file.data, scan.file.name)
        disk.write(path / _SCAN, scan.file.data)
    disk.write(path / _PLACING, json.dumps(scan.matrix).encode())
    return {"matrix": scan.matrix}


@routes.get("/packs/<name>/scan")
def scan(name: str) -> Response:
    picture = disk.read(folder(name) / _SCAN)
    return Response(picture, mimetype=kind_of(picture, "The pack's scan"))
