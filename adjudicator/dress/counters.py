"""The counters that a module has."""

import re
from collections.abc import Sequence

from adjudicator.dress.model import Counter, Layer
from adjudicator.games.open_table.module.data import KINDS, Look
from adjudicator.vassal.faces import Faces
from adjudicator.vassal.module import Module, slots_in


def counters_in(module: Module) -> list[Counter]:
    """Those of the palette and of the starting stacks that have pictures, each once."""
    found: dict[object, Counter] = {}
    faces = Faces(module, module.properties)
    for slot in (*module.palette, *(slot for map in module.maps for slot in slots_in(map))):
        it = faces.seen(module.traits(slot.piece), slot.name)
        look, levels = it.look, [*it.levels, *[0] * len(it.look.layers)]
        if (front := _side(module, look, levels)) and len(found) < KINDS:
            turned = _turned(look, levels)
            counter = Counter(
                name=_name(look, levels),
                headings=" / ".join(slot.headings)[-200:],
                front=front,
                back=_side(module, look, turned) if turned else [],
            )
            found.setdefault((counter.name, *front), counter)
    return list(found.values())


def _name(look: Look, levels: Sequence[int]) -> str:
    """One piece may serve for several counters, each a level that is named for its values."""
    names = [] if look.flips is None else look.layers[look.flips].names
    level = names[levels[look.flips or 0]] if names else ""
    if not re.match("[0-9]+[-+][0-9]", level) or level in look.name:
        return look.name
    return level if look.name in names else f"{look.name} {level}"


def _turned(look: Look, levels: Sequence[int]) -> list[int] | None:
    """The levels that show its back. VASL has a layer of broken sides, with one for each level of the front."""
    if look.flips is None:
        return None
    broken = next((number for number, it in enumerate(look.layers) if it.names[1:2] == ["broken"]), look.flips)
    turned = list(levels)
    turned[broken] = levels[look.flips] + 1
    count = len(look.layers[broken].pictures)
    turned[broken] = turned[broken] % count if broken == look.flips else min(turned[broken], count - 1)
    return turned


def _side(module: Module, look: Look, levels: Sequence[int]) -> list[Layer]:
    layers: list[Layer] = []
    unit = max(look.width, look.height)
    for layer, level in zip(look.layers, levels, strict=False):
        if size := module.size(layer.pictures[level]):
            width, height = (side * layer.percent / 100 for side in size)
            left, top, wide, high = (
                round(it / unit, 3) for it in (layer.x - width / 2, layer.y - height / 2, width, height)
            )
            layers.append((layer.pictures[level], left, top, wide, high))
    return layers
