"""Counters that flip or lose a step by being replaced with another piece. Here each stays one counter, with faces."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from adjudicator.vassal.looks import GAIN, LOSS, Seen, is_back, seen, trimmed
from adjudicator.vassal.module import Module
from adjudicator.vassal.naming import Namer, latin
from adjudicator.vassal.traits import Trait, fired_by

_FLIP = re.compile(r"\b(flip|turn over|other side|revers|retourn|umdreh|wende|volte|vuelta)")
_MOST_CHANGES = 20
_MOST_PIECES = 6  # that one counter passes through in either direction


@dataclass(frozen=True)
class _Stage:
    """One of the pieces. `changes` has the words of each command that replaces it, and the definition of what with."""

    seen: Seen
    changes: list[tuple[str, str]]

    @cached_property
    def still(self) -> dict[int, str]:
        """The picture of each layer that never changes."""
        return {number: it.pictures[0] for number, it in enumerate(self.seen.look.layers) if len(it.pictures) == 1}


class Faces:
    def __init__(self, module: Module, variables: Mapping[str, str]) -> None:
        self.module = module
        self.variables = variables
        self._stages: dict[str, _Stage | None] = {}

    def seen(self, traits: Sequence[Trait], name: str) -> Seen:
        own = _Stage(seen(traits, self.module, self.variables, name), list(_changes(traits)))
        if not own.changes or own.seen.look.fixed:
            return own.seen
        stronger = self._onward([own], GAIN)[:0:-1]
        stages = self._onward([*stronger, own], LOSS)
        if len(stages) == 1 and own.seen.look.flips is None:
            stages = self._two_sides(own)
        return _joined(own, stages) if len(stages) > 1 else own.seen

    def _stage(self, definition: str) -> _Stage | None:
        if definition not in self._stages:
            piece = self.module.piece(definition)
            traits = self.module.traits(piece) if piece else []
            stage = _Stage(seen(traits, self.module, self.variables), list(_changes(traits))) if traits else None
            self._stages[definition] = stage
        return self._stages[definition]

    def _others(self, stage: _Stage, way: re.Pattern[str] | None = None) -> Iterator[tuple[str, _Stage]]:
        """What it can become that is of its own size, each with the command. "Add a step" is a gain, and no loss."""
        self.module.spend(len(stage.changes))
        for words, definition in stage.changes:
            meant = way is None or (way.search(words) and (way is GAIN or not GAIN.search(words)))
            if meant and (other := self._stage(definition)) and other.seen.pictures:
                ours, theirs = stage.seen.look, other.seen.look
                if abs(ours.width - theirs.width) + abs(ours.height - theirs.height) <= ours.width / 4:
                    yield words, other

    def _onward(self, stages: list[_Stage], way: re.Pattern[str]) -> list[_Stage]:
        for _ in range(_MOST_PIECES):
            passed = [it.seen.pictures for it in stages]
            stages = stages + [it for _, it in self._others(stages[-1], way) if it.seen.pictures not in passed][:1]
        return stages

    def _two_sides(self, own: _Stage) -> list[_Stage]:
        """A command that says so is a flip, and so is any that the other piece undoes. The front comes first."""
        for words, other in self._others(own):
            undoing = [words for words, it in self._others(other) if it.seen.pictures == own.seen.pictures]
            if (_FLIP.search(words) or undoing) and other.seen.look.flips is None:
                differing = ((ours, other.still.get(number, ours)) for number, ours in own.still.items())
                reduced = any(LOSS.search(it) and not GAIN.search(it) for it in undoing)
                if pairs := [pair for pair in differing if pair[0] != pair[1]]:
                    return [other, own] if reduced or is_back(*pairs[0]) else [own, other]
        return [own]


def _changes(traits: Sequence[Trait]) -> Iterator[tuple[str, str]]:
    """Those that are in its menu, under their own name or under that of a trigger."""
    for trait in [it for it in traits if it.kind == "replace"][:_MOST_CHANGES]:
        _, command, key, definition, *_ = trait.fields(4)
        if words := command or " ".join(fired_by(traits, key)):
            yield latin(words), definition


def _joined(own: _Stage, stages: Sequence[_Stage]) -> Seen:
    """The others' faces go on its own layer of faces, or else on the lowest layer that they differ in."""
    look = own.seen.look
    differing = [n for n, picture in own.still.items() if any(it.still.get(n, picture) != picture for it in stages)]
    body = next(iter(differing or own.still), None)
    number = body if look.flips is None else look.flips
    if number is None:
        return own.seen
    layer, levels = look.layers[number], [*own.seen.levels, *[0] * len(look.layers)]
    faces = [layer.pictures if it is own else _faces(it, body or 0) for it in stages]
    pictures = [picture for each in faces for picture in each]
    if not all(faces) or not 1 < len(set(pictures)) == len(pictures) <= 2 * _MOST_PIECES:
        return own.seen
    levels[number] += sum(map(len, faces[: [it is own for it in stages].index(True)]))
    names = list(dict.fromkeys(it.seen.look.name for it in stages))
    if len(names) < len(pictures):
        names = ["front", "back"] if len(pictures) == 2 else [f"face {n}" for n in range(1, len(pictures) + 1)]
    title = layer.name or Namer(it.name for it in look.layers).fresh("Face")
    fresh = Namer().fresh
    whole = layer.model_copy(update={"pictures": pictures, "name": title, "names": list(map(fresh, names))})
    layers = [*look.layers[:number], whole, *look.layers[number + 1 :]]
    return replace(own.seen, look=look.model_copy(update={"layers": layers, "flips": number}), levels=trimmed(levels))


def _faces(stage: _Stage, body: int) -> list[str]:
    """Where its layer of faces shows nothing, the face is the picture under that."""
    look, under = stage.seen.look, stage.still.get(body) or next(iter(stage.still.values()), "")
    return list(
        filter(None, [under] if look.flips is None else [it or under for it in look.layers[look.flips].pictures])
    )
