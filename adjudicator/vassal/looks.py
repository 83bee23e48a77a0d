"""From a piece's traits to how it looks: its layers of pictures, its labels and its facing."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from operator import eq
from pathlib import PurePosixPath
from typing import Any

from adjudicator.board.pixels import FAR, filled
from adjudicator.games.open_table.module.atlas import typable
from adjudicator.games.open_table.module.data import LEVELS, Layer, Lettering, Look, turns_like_a_block
from adjudicator.vassal.commands import decimal, fields, plain, split, whole
from adjudicator.vassal.maps import colour
from adjudicator.vassal.module import Module
from adjudicator.vassal.naming import Namer, latin
from adjudicator.vassal.traits import HIDING, Trait, fired_by

_FACES = re.compile(
    r"\b(flip|step|loss|reduc|strength|sides?\b|back(side)?\b|revers|spent|hits?\b"
    r"|retourn|verso\b|redui|umdreh|wende|ruckseite|reduz|volte|vuelta|ridu|ridot)"
)
GAIN = re.compile(r"\b(restor|increas|rebuil|recover|full|(re)?gain|add\b|reinforc|replenish|repair|augment|retabl)")
LOSS = re.compile(r"\b(step|los[es]|redu|rid[uo]|cadre|remnant|deplet|damag|decreas|weaken|perte|verlust|baja)")
_HARM = re.compile("hit|damag|loss|wound|fatig")
_BACK = re.compile(r"back|b|r|v|red(uced)?|rev(erse)?|verso|rear|flip(ped)?")
_MAGNIFIED = re.compile(r"DrawingMouseover(Index| ?[?] ?2 ?: ?1)")  # what shows only while the mouse rests on a piece
_BLANK = re.compile(r"transp|blank|empty|clear|invis|null|none|vide|leer|vacio", re.IGNORECASE)
_DICE = re.compile(r"dice|\b(die|roll|d ?[0-9]+|des?|dad[ios]s?|wurfeln?)\b")
_SIDES = {"off": "front", "on": "back"}
_MOST_LAYERS = 50
_MOST_LABELS = 20


@dataclass(frozen=True)
class Seen:
    """One piece as it shows now. `properties` are the values that the module has given it."""

    look: Look
    levels: list[int]
    facing: int
    labels: list[str]
    properties: Mapping[str, str]
    scenery: bool  # no player can move it or change it
    button: bool  # clicking it would run the module's automation
    dice: Sequence[tuple[str, ...]] = ()  # the faces of each die that it shows

    @cached_property
    def pictures(self) -> frozenset[str]:
        return frozenset(picture for layer in self.look.layers for picture in layer.pictures if picture)


@dataclass(frozen=True)
class _Layered:
    """A layer trait. `level` counts from 1, and is negative while the layer is switched off."""

    pictures: list[str]
    names: list[str]
    level: int
    title: str = ""
    commands: tuple[str, ...] = ()  # those in the piece's menu
    switches: bool = False  # it can be switched off
    follows: str = ""  # the property that sets its level
    first: int = 1  # that property's value at the first level
    x: int = 0
    y: int = 0
    scale: float = 1
    overlay: bool = False  # its first picture shows nothing of its own
    random: str = ""  # the command that shows any of its levels by chance
    keys: tuple[str, ...] = ()  # those that change it
    only: tuple[str, bool] | None = None  # it shows only while this property is true, or only while it is false


def seen(traits: Sequence[Trait], module: Module, variables: Mapping[str, str], name: str = "") -> Seen:
    """`variables` are the module's own. `name` is for a piece that gives itself none."""
    properties = dict(_properties(traits))
    known = {**variables, **properties}
    fixed = any("V" in it[2] or "n" in it[1] for it in _settings(traits, "immob", 4))
    base = module.picture(traits[-1].fields(5)[3])[:200]
    drawn = [(_Layered([base], [""], 1), 0)] if base else []
    drawn += [(it, _level(it, known)) for trait in reversed(traits) if (it := _layered(trait))]
    drawn = [(it, level) for it, level in drawn if any(it.pictures)][:_MOST_LAYERS]
    name = _name(traits, name, drawn)
    titles = Namer()
    drawn[1:] = [(_as_overlay(module, it), level) for it, level in drawn[1:]]
    made = [_layer(module, it, level, titles, fixed=fixed and not _controlled(it, traits)) for it, level in drawn]
    layers, levels = [layer for layer, _ in made], [level for _, level in made]
    size = _size(module, layers, levels)
    facings, facing = _facing(traits)
    hides = not fixed and any(trait.kind in HIDING for trait in traits)
    flips = _flips(layers, [it for it, _ in drawn], traits, block=hides and turns_like_a_block(facings, *size))
    if flips is not None:
        layers[flips], levels[flips] = _from_full_strength(layers[flips], levels[flips], drawn[flips][0])
    texts = list(_texts(traits, size, {**known, "pieceName": name, "BasicName": name}))[:_MOST_LABELS]
    look = Look(
        name=name,
        layers=layers,
        width=size[0],
        height=size[1],
        flips=flips,
        facings=facings,
        lettering=[lettering for lettering, _ in texts],
        back=next((module.picture(it[2])[:200] for it in _settings(traits, "obs", 3)), ""),
        hides=hides,
        loose=any(it[3] != "L" for it in _settings(traits, "immob", 4)),
        free=any("g" in it[1] for it in _settings(traits, "immob", 4)),
        fixed=fixed,
        anchored=not fixed and any(set(it[1]) & set("itc") or "I" in it[2] for it in _settings(traits, "immob", 4)),
    )
    changes = any(len(layer.pictures) > 1 for layer in layers) or any(it.editable for it in look.lettering)
    button = fixed and any(trait.kind == "button" for trait in traits)
    labels = trimmed([text for _, text in texts])
    scenery = fixed and not changes
    dice = [faces for it, _ in drawn if (faces := _die(it, name, traits))]
    return Seen(look, trimmed(levels), facing, labels, properties, scenery, button and scenery, dice)


def with_back(it: Seen, *, showing: bool, own: bool) -> Seen:
    """With its mask as a top layer that anyone can turn over. One that is its `own` is a face, and hides it no more."""
    look = it.look
    if not look.back or len(look.layers) >= _MOST_LAYERS:
        return it
    name = Namer(layer.name for layer in look.layers).fresh("Face" if own else "Face down")
    layer = Layer(pictures=["", look.back], name=name, names=["front", "back"] if own else ["off", "on"])
    changes: dict[str, Any] = {"layers": [*look.layers, layer]}
    if own:
        changes |= {"back": "", "hides": False, "flips": len(look.layers)}
    levels = [*it.levels, *[0] * (len(look.layers) - len(it.levels)), int(showing)]
    return replace(it, look=look.model_copy(update=changes), levels=trimmed(levels))


def _settings(traits: Sequence[Trait], kind: str, least: int) -> Iterator[list[str]]:
    return (trait.fields(least) for trait in traits if trait.kind == kind)


def trimmed(values: list[Any]) -> list[Any]:
    """Without the noughts and blanks at the end, which a scenario leaves out."""
    return values[: max((number for number, value in enumerate(values, 1) if value), default=0)]


def _properties(traits: Sequence[Trait]) -> Iterator[tuple[str, str]]:
    """From the inside out, so that the outermost comes last, and counts."""
    for trait in reversed(traits):
        yield from trait.marks
        if trait.kind == "PROP":
            yield trait.fields(2)[1], trait.state


def _name(traits: Sequence[Trait], given: str, drawn: Sequence[tuple[_Layered, int]]) -> str:
    """The name that stays with it, whichever face shows."""
    names = [it[1] for it in _settings(traits, "basicName", 2)]
    names += [traits[-1].fields(5)[4], given]
    names += [name.strip("+") for it, _ in drawn for name in it.names[:1]]
    names += [PurePosixPath(picture).stem for it, _ in drawn for picture in it.pictures[:1]]
    return next(filter(None, (typable(plain(name)) for name in names)), "Counter")


# Layers


def _layered(trait: Trait) -> _Layered | None:
    level = whole(trait.state.partition(";")[0], -1)
    if trait.kind == "emb":  # as VASSAL 2 wrote it
        it = trait.fields(9)
        levels = [fields(each, ",", 2) for each in it[9:]]
        pictures, names = [each[0] for each in levels], [each[1] for each in levels]
        switches = bool(split(it[1], ";")[0])
        return _Layered(pictures, names, level, "", (it[2], it[4], it[6]), switches, x=whole(it[7]), y=whole(it[8]))
    if trait.kind != "emb2":
        return None
    it = trait.fields(34)
    follows = it[23].strip("{}$ ") if it[22] == "true" else ""
    pictures = split(it[16], ",")[: 1 if _MAGNIFIED.fullmatch(follows) else None]
    only = (it[32], it[33] != "false") if it[22] == "true" and it[32] else None
    switches = it[26] == "false" if whole(it[25]) else bool(it[3])
    return _Layered(
        pictures,
        fields(it[17], ",", len(pictures)),
        level,
        it[19] or it[32],
        (it[1] if switches else "", it[4], it[7]),
        switches or bool(only),
        follows,
        whole(it[24], 1),
        whole(it[14]),
        whole(it[15]),
        decimal(it[31], 1),
        random=(it[21] or "random") if it[20] else "",
        keys=(it[27] if switches else "", it[28], it[29]),
        only=only,
    )


def _level(layered: _Layered, properties: Mapping[str, str]) -> int:
    """From 1, or 0 if it is switched off. One that follows a script stays at the level that was saved."""
    if layered.level < 0 and layered.switches:
        return 0
    if layered.only and (properties.get(layered.only[0], "") not in ("", "false", "0")) != layered.only[1]:
        return 0
    level = abs(layered.level)
    if layered.follows in properties and layered.follows:
        level = whole(properties[layered.follows], layered.first) - layered.first + 1
    return max(1, min(level, len(layered.pictures), LEVELS - 1))


def _controlled(layered: _Layered, traits: Sequence[Trait]) -> bool:
    """Whether a player changes it, by a command of its own or through a property of the piece."""
    if layered.follows:
        return any(it[1] == layered.follows for it in _settings(traits, "PROP", 2))
    return any(layered.commands)


def _layer(module: Module, layered: _Layered, level: int, titles: Namer, *, fixed: bool) -> tuple[Layer, int]:
    """With the index of the picture that shows. A `fixed` layer keeps only that one."""
    pictures = [module.picture(picture)[:200] for picture in layered.pictures[: LEVELS - 1]]
    names = [plain(name).strip("+ ") for name in layered.names[: len(pictures)]]
    if layered.switches:
        pictures, names = ["", *pictures], ["", *names]
    elif level:
        level -= 1
    place: dict[str, Any] = {
        "x": max(-FAR, min(layered.x, FAR)),
        "y": max(-FAR, min(layered.y, FAR)),
        "percent": max(1, min(round(layered.scale * 100), 10_000)),
    }
    if fixed or len(set(pictures)) == 1:
        return Layer(pictures=[pictures[level]], **place), 0
    title = next(filter(None, (typable(plain(it)) for it in (layered.title, *layered.commands))), "layer")
    unnamed = [f"face {number}" for number in range(1, len(pictures) + 1)]
    if len(pictures) == 2:
        unnamed = ["front", "back"] if all(pictures) and not layered.overlay else ["off", "on"]
    faces = Namer()
    names = [faces.fresh(typable(name) or other) for name, other in zip(names, unnamed, strict=True)]
    return Layer(pictures=pictures, name=titles.fresh(title), names=names, **place), level


def is_back(picture: str, front: str) -> bool:
    """Whether a picture is named as another's back, as `12b.png` is of `12.png`, and `12-back.png` of `12-f.png`."""
    stem, other = PurePosixPath(picture).stem, PurePosixPath(front).stem
    shared = len(list(takewhile(bool, map(eq, stem, other))))
    return shared > 1 and bool(_BACK.fullmatch(latin(stem[shared:])))


def speaks_of_dice(words: str) -> bool:
    return bool(_DICE.search(latin(words)))


def _as_overlay(module: Module, layered: _Layered) -> _Layered:
    """Many modules take a marker off a counter by showing a clear picture in its place."""
    first = module.picture(layered.pictures[0])
    return replace(layered, overlay=bool(_BLANK.search(first)) or max(module.size(first) or (50,)) < 5)


def _die(layered: _Layered, piece: str, traits: Sequence[Trait]) -> tuple[str, ...]:
    """The faces of a layer that is rolled, by a command of its own or through a property of the piece."""
    if not (layered.random or layered.follows) or not speaks_of_dice(f"{piece} {layered.title} {layered.random}"):
        return ()
    shown = list(zip(layered.names, layered.pictures, strict=False))
    if layered.follows:
        setting = next((it.type for it in traits if it.type.startswith(f"PROP;{layered.follows};")), "")
        rolled = re.search(r"Random\(([0-9]{1,3})\)", setting)
        if not rolled or layered.first > 1 or len(shown) <= int(rolled[1]) - layered.first:
            return ()
        shown = shown[1 - layered.first :][: int(rolled[1])]
    return tuple(plain(name).strip("+ ") or PurePosixPath(picture).stem for name, picture in shown)


def _flips(layers: Sequence[Layer], sources: Sequence[_Layered], traits: Sequence[Trait], *, block: bool) -> int | None:
    """The layer that speaks of flips or steps, or else the lowest that always shows. A `block` is turned instead."""
    changing = [(number, sources[number]) for number, layer in enumerate(layers) if len(layer.pictures) > 1]
    faces = [number for number, it in changing if _FACES.search(latin(" ".join((it.title, *it.commands))))]
    if not block:
        faces += [number for number, it in changing if all(layers[number].pictures) and not it.overlay]
        backs = (number for number, it in changing if number and _is_other_side(it, sources[0].pictures[0], traits))
        faces = faces or list(backs)
    return faces[0] if faces else None


def _from_full_strength(layer: Layer, level: int, source: _Layered) -> tuple[Layer, int]:
    """A counter's faces run from the strongest down, but a module may count its levels up."""
    up, down = (latin(command) for command in source.commands[1:])
    if len(layer.pictures) > 2 and GAIN.search(up) and LOSS.search(down) and not _HARM.search(up):
        turned = layer.model_copy(update={"pictures": layer.pictures[::-1], "names": layer.names[::-1]})
        return turned, len(layer.pictures) - 1 - level
    if {"front", "back"} & set(map(str.lower, layer.names)):
        return layer, level
    return layer.model_copy(update={"names": [_SIDES.get(it, it) for it in layer.names]}), level


def _is_other_side(layered: _Layered, front: str, traits: Sequence[Trait]) -> bool:
    """It has no telling command of its own, but its picture, its property or a trigger gives it away."""
    if len(layered.pictures) + layered.switches != 2:
        return False
    triggers = [] if any(layered.commands) else [it for key in layered.keys for it in fired_by(traits, key)]
    words = latin(" ".join((layered.follows if layered.follows.isalnum() else "", *triggers)))
    return is_back(layered.pictures[-1], front) or bool(_FACES.search(words))


def _size(module: Module, layers: Sequence[Layer], levels: Sequence[int]) -> tuple[int, int]:
    """That of the largest picture that is not set off from the middle, as shadows and badges are."""
    sizes = []
    for layer, level in zip(layers, levels, strict=True):
        if size := module.size(layer.pictures[level] or layer.pictures[-1]):
            width, height = (max(1, min(side * layer.percent // 100, FAR)) for side in size)
            sizes.append((bool(layer.pictures[0]), not (layer.x or layer.y), width * height, width, height))
    return max(sizes)[3:] if sizes else (50, 50)


# Labels and facing


def _texts(
    traits: Sequence[Trait], size: tuple[int, int], properties: Mapping[str, str]
) -> Iterator[tuple[Lettering, str]]:
    """A label that showed a property is fixed as it now reads, and a player can then write over it."""
    for trait in reversed(traits):
        if trait.kind != "label":
            continue
        it, written = trait.fields(16), trait.state.strip()
        if written.startswith("{"):
            text = properties.get(written.strip("{} "), "")
        elif all(name in properties for name in written.split("$")[1:-1:2]):
            text = filled(written, **properties)
        else:
            text = ""  # only the module's automation knows
        x = whole(it[9]) + {"l": -1, "r": 1}.get(it[8], 0) * size[0] // 2
        y = whole(it[7]) + {"t": -1, "b": 1, "c": 0}.get(it[6], -1) * size[1] // 2
        across, down = it[11] if it[11] in ("l", "r") else "c", it[10] if it[10] in ("t", "c") else "b"
        lettering = Lettering.model_validate(
            {
                "x": max(-FAR, min(x, FAR)),
                "y": max(-FAR, min(y, FAR)),
                "anchor": across + down,
                "size": max(1, min(whole(it[3], 10), 999)),
                "ink": colour(it[5]),
                "paper": colour(it[4]),
                "bold": whole(it[14]) % 2 == 1,
                "turn": whole(it[15]) % 360,
                "editable": bool(it[1] and it[2]) or (bool(text) and text != written),
            }
        )
        if lettering.editable or text:
            yield lettering, plain(text)[:200]


def _facing(traits: Sequence[Trait]) -> tuple[int, int]:
    """How many facings it has, and its angle. VASSAL counts a free angle anticlockwise."""
    most, degrees = 1, 0.0
    for trait in traits:
        if trait.kind == "rotate":
            facings = whole(trait.fields(2)[1], 1)
            most = max(most, facings if 1 < facings < 360 else 360)
            degrees += whole(trait.state) * 360 / facings if facings > 1 else -decimal(trait.state)
    return most, round(degrees) % 360
