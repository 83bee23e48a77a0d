"""The map and a run of positions as the JSON that the pages' scripts draw. A frame holds only what changed."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from adjudicator.desk.telling import is_aside
from adjudicator.ruleset.contract import Json, Rules
from adjudicator.ruleset.scene import Aid, CardFace, Chart, Face, Scene, Track
from adjudicator.ruleset.sources import Scenario
from adjudicator.text import count
from adjudicator.views import counters, terrain
from adjudicator.views.art.emblems import EMBLEMS
from adjudicator.views.art.works import medal
from adjudicator.views.counters import Position
from adjudicator.views.shapes import Figure, Label, Shape, relative_path
from adjudicator.views.text import when

_DRAWN = ("piece", "path", "sources", "at", "card", "seat", "table", "column", "roll", "result")
_LIE = ("at", "steps", "look", "map", "x", "y", "height", "levels", "facing", "labels", "markers", "hidden")
_BLANK = Face("")


@lru_cache(maxsize=8192)
def _cached(shape: Shape) -> list[Any]:
    return shape_json(shape)


def shape_json(shape: Shape) -> list[Any]:
    if isinstance(shape, Label):
        return [shape.text, shape.x, shape.y, shape.size, shape.ink, int(shape.bold), shape.halo, shape.drop]
    at = [number for point in shape.at for number in point]
    return [relative_path(shape), at, shape.fill, shape.ink, shape.width, shape.dash]


def chart_json(chart: Chart | None) -> Json | None:
    if chart is not None and chart.tabletop is not None:
        blank: Json = {"outline": [], "terrains": [], "cells": [], "ground": [], "rim": "", "legend": [], "homes": {}}
        return blank | {"caption": chart.caption, "module": chart.tabletop.described()}
    if chart is None or not chart.cells:
        return None
    words = sorted({cell.terrain for cell in chart.cells})
    index = {word: number for number, word in enumerate(words)}
    return {
        "outline": terrain.outline(chart),
        "terrains": words,
        "cells": [
            [cell.name, *terrain.centre(chart, cell), index[cell.terrain], *filter(None, (cell.label, *cell.features))]
            for cell in chart.cells
        ],
        "ground": [*map(shape_json, terrain.ground(chart)), *map(shape_json, terrain.names(chart))],
        "rim": relative_path(Figure(tuple(terrain.rim(chart)), terrain.PAPER)),
        "legend": [[key.word, [shape_json(shape) for shape in key.sample]] for key in terrain.legend(chart)],
        "caption": chart.caption,
        "homes": dict(chart.homes),
    }


def subject_json(scenario: Scenario) -> Json:
    """What a page must know to dress a game in a player's own pictures."""
    return {"ruleset": scenario.ruleset, "practice": scenario.pack == "practice"}


def kit_json(rules: Rules) -> Json:
    """The charts and the cards, which never change in a game."""
    return {"aids": aids_json(rules.aids()), "cards": cards_json(rules.card_faces())}


def aids_json(aids: Iterable[Aid]) -> list[Json]:
    return [vars(aid) | {"key": list(aid.key.items())} for aid in aids]


def cards_json(cards: Mapping[str, CardFace]) -> Json:
    return {
        name: vars(face) | {"picture": [_cached(shape) for shape in EMBLEMS.get(face.picture, ())]}
        for name, face in cards.items()
    }


def event_json(event: Mapping[str, Any]) -> Json:
    kept = {name: event[name] for name in ("type", "text", *_DRAWN) if event.get(name) not in (None, "", [], ())}
    if is_aside(event):
        kept["aside"] = True
    if event["type"] == "roll" and "values" in event:
        faces = event.get("faces") or ()
        values = event["values"]
        kept |= {
            "text": event["purpose"],
            "dice": [faces[value - 1] for value in values] if faces else values,
            **{name: event[name] for name in ("sides", "modifiers", "colours") if event.get(name)},
        }
        if not faces and (len(values) > 1 or event.get("modifiers")):
            kept["total"] = event["total"]
    return kept


class Reel:
    """Frames in order. Whatever recurs (a drawing, a counter's face, a table) is stored once, in `pool`."""

    def __init__(self, sides: Sequence[str]) -> None:
        self._sides = sides
        self._pool: list[object] = []
        self._numbers: dict[object, int] = {}
        self._frames: list[Json] = []
        self._pieces: dict[str, list[object]] = {}
        self._dressing: Json = {}
        self._scene: Scene | None = None
        self._had = 0  # how much of the pool the reader has already
        self._drawn: dict[str, tuple[object, Face | None, list[object]]] = {}

    def add(self, position: Position, scene: Scene, events: Iterable[Mapping[str, Any]] = (), **fields: object) -> None:
        pieces = {str(piece["id"]): self._piece(piece, scene) for piece in position.get("pieces", ())}
        score = {} if any(track.medals for track in scene.tracks) else position.get("score") or {}
        dressing = self._dressing | {"heading": when(position, scene), "score": list(score.items())}
        if self._scene is None or scene.markers != self._scene.markers:
            dressing["markers"] = [
                self._keep([marker.at, marker.text, marker.side, self._art(over), self._art(under)])
                for marker, under, over in counters.markers(scene, self._sides)
            ]
        if self._scene is None or scene.tracks != self._scene.tracks:
            dressing["tracks"] = [self._track(track) for track in scene.tracks]
        if self._scene is None or scene.panels != self._scene.panels:
            dressing["panels"] = [self._keep([panel.title, panel.columns, panel.rows]) for panel in scene.panels]
        changes = {
            "events": [event_json(event) for event in events],
            "set": [[name, *piece] for name, piece in pieces.items() if self._pieces.get(name) != piece],
            "gone": [name for name in self._pieces if name not in pieces],
        }
        frame = fields | {name: value for name, value in changes.items() if value}
        shown = self._dressing if self._frames or self._had else {}
        self._frames.append(frame | {name: it for name, it in dressing.items() if shown.get(name) != it})
        self._pieces = pieces
        self._dressing = dressing
        self._scene = scene

    def clear(self, *, sequel: bool) -> None:
        """Drop the frames and keep the pool. A `sequel` goes on from them, for a reader who has all of that."""
        self._frames = []
        self._had = len(self._pool) if sequel else 0
        if not sequel:
            self._pieces = {}

    def json(self) -> Json:
        sides = [[side, self._look(Face(""), side)] for side in self._sides]
        whole = {"sides": sides, "pool": self._pool[self._had :], "frames": self._frames}
        return whole | {"sequel": True} if self._had else whole

    def _keep(self, value: object, key: object = None) -> int:
        number = self._numbers.setdefault(json.dumps(value) if key is None else key, len(self._pool))
        if number == len(self._pool):
            self._pool.append(value)
        return number

    def _art(self, shapes: Iterable[Shape]) -> list[int]:
        return [self._keep(_cached(shape), shape) for shape in shapes]

    def _track(self, track: Track) -> int:
        ribbon = counters.livery(track.side, self._sides).paint.body
        return self._keep(vars(track) | {"art": self._art(medal(ribbon) if track.medals else ())})

    def _look(self, face: Face, side: str | None) -> int:
        if (known := self._numbers.get((face, side))) is not None:
            return known
        art = self._art(counters.counter(face, counters.livery(side, self._sides)))
        look = [side, art, _words(face), face.name, face.spent, face.figures > 0]
        return self._keep([*look, None if face.hidden else self._print(face)], (face, side))

    def _print(self, face: Face) -> list[object]:
        """What a page needs to draw a piece in a player's own picture. Like counters are told apart by their labels."""
        slip = face.label if face.counter else face.values
        return [face.counter, slip, counters.is_turned(face), self._art(counters.badges_of(face))]

    def _piece(self, piece: Mapping[str, Any], scene: Scene) -> list[object]:
        given = scene.faces.get(piece["id"])
        last = self._drawn.get(piece["id"])
        if last is not None and last[:2] == (piece, given):
            return last[2]
        row = self._counter(piece) if "look" in piece else self._drawing(piece, scene)
        self._drawn[piece["id"]] = (piece, given, row)
        return row

    def _counter(self, piece: Mapping[str, Any]) -> list[object]:
        """The page draws a module's counter by itself."""
        lie = {name: piece[name] for name in _LIE if name in piece}
        return [piece["at"], self._look(_BLANK, piece["side"]), self._keep("", ("detail", "")), lie]

    def _drawing(self, piece: Mapping[str, Any], scene: Scene) -> list[object]:
        face = counters.face_of(piece, scene)
        detail = face.detail if piece["id"] in scene.faces else _facts(piece)
        plain = replace(face, badges=tuple(face.badges), detail="")
        return [piece.get("at"), self._look(plain, piece.get("side")), self._keep(detail, ("detail", detail))]


def _words(face: Face) -> str:
    if face.figures:
        return ", ".join((count(face.figures, "figure"), *face.badges))
    symbol = "" if face.symbol == "unknown" else face.symbol
    return ", ".join(filter(None, (symbol, face.values, face.formation, *face.badges)))


def _facts(piece: Mapping[str, Any]) -> str:
    """The game's own fields, for a piece that it gave no face."""
    own = {name: value for name, value in sorted(piece.items()) if name not in ("id", "side", "at") and value}
    return ", ".join(name if value is True else f"{name} {value}" for name, value in own.items())
