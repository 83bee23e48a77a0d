"""A VASSAL piece, which is a chain of traits. Only those that say what it is, or who has hidden it, are read."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain as joined
from itertools import repeat
from typing import NamedTuple

from adjudicator.board.pixels import FAR, Spot
from adjudicator.errors import TooLarge
from adjudicator.vassal.commands import chain, fields, plain, split

HIDING = ("hide", "obs", "conceal")  # invisible, masked, and VASL's concealed
_OWNING = re.compile(r"(?:^|[\t'])(?:hide|obs|conceal|restrict);")
_MOST_TRAITS = 5000
_PROTOTYPE_DEPTH = 30


class Trait(NamedTuple):
    kind: str
    type: str
    state: str

    def fields(self, least: int) -> list[str]:
        """The trait's settings. The first is its kind."""
        return fields(self.type, ";", least)

    @property
    def marks(self) -> Iterator[tuple[str, str]]:
        """The fixed properties that it gives the piece."""
        if self.kind == "mark":
            yield from zip(split(self.type.partition(";")[2], ","), split(self.state, ","), strict=False)


class Owner(NamedTuple):
    """Who has hidden or claimed a piece: a side's name, or else a player's password."""

    id: str
    by_side: bool
    hides: bool


@dataclass(frozen=True)
class GamePiece:
    """`state` can hold a password: never show it. `entry` is what the module's slot for it is called."""

    type: str
    state: str
    entry: str = ""

    @classmethod
    def defined(cls, command: str | None) -> "GamePiece | None":
        """From the command that adds it, as a module writes a slot or a prototype."""
        parts = split((command or "").strip("\r\n "), "/")
        return cls(parts[2], parts[3]) if len(parts) > 3 and parts[0] == "+" else None

    @cached_property
    def traits(self) -> list[Trait]:
        """From the outermost to the basic piece."""
        states = joined(chain(self.state), repeat(""))
        return [Trait(kind, type, state) for (kind, type), state in zip(_types(self.type), states, strict=False)]

    @property
    def name(self) -> str:
        return plain(_basic(self.type, 5)[4])

    @property
    def picture(self) -> str:
        return _basic(self.type, 5)[3]

    @property
    def slot(self) -> str:
        """The id of the slot in the module that it came from. Old files have none."""
        return _basic(self.state, 4)[3]

    @property
    def spot(self) -> Spot | None:
        """Its own idea of where it is. That of its stack overrules it."""
        return spot_of(_basic(self.state, 3))

    @property
    def owners(self) -> list[Owner]:
        if not _OWNING.search(self.type):
            return []
        owning = (trait for trait in self.traits if trait.kind in (*HIDING, "restrict"))
        held = (
            (trait, trait.state if trait.kind in ("hide", "restrict") else split(trait.state, ";")[0])
            for trait in owning
        )
        return [
            Owner(id, bool(re.search(";sides?:", trait.type)), trait.kind in HIDING)
            for trait, id in held
            if id not in ("", "null")
        ]

    @property
    def hidden(self) -> bool:
        return any(owner.hides for owner in self.owners)

    def expanded(self, prototypes: Mapping[str, "GamePiece"]) -> list[Trait]:
        """Each trait that names a prototype is followed by that prototype's own. Raises TooLarge."""
        found: list[Trait] = []
        for trait in self._expanded(prototypes, ()):
            found.append(trait)
            if len(found) > _MOST_TRAITS:
                raise TooLarge(f"One of the module's pieces has more than {_MOST_TRAITS:,} traits, which is the limit.")
        return found

    def _expanded(self, prototypes: Mapping[str, "GamePiece"], within: tuple[str, ...]) -> Iterator[Trait]:
        for trait in self.traits[:-1] if within else self.traits:
            yield trait
            name = trait.fields(2)[1] if trait.kind == "prototype" else ""
            if name and name in prototypes and name not in within and len(within) < _PROTOTYPE_DEPTH:
                yield from prototypes[name]._expanded(prototypes, (*within, name))


def fired_by(traits: Sequence[Trait], key: str) -> Iterator[str]:
    """The commands in a piece's menu whose triggers press this key."""
    triggers = (_trigger(trait.type) for trait in traits if trait.kind == "macro")
    return (command for command, keys in triggers if command and key and _key(key) in keys)


@lru_cache(maxsize=2048)
def _trigger(type: str) -> tuple[str, frozenset[str]]:
    it = fields(type, ";", 7)
    return it[2], frozenset(map(_key, split(it[6], ",")))


def _key(written: str) -> str:
    """One that has a name goes by that, since its number changes whenever the module is saved."""
    return fields(written, ",", 3)[2] or written


def spot_of(words: list[str]) -> Spot | None:
    """From a map's name, x and y."""
    if len(words) < 3 or words[0] == "null" or not all(re.fullmatch("-?[0-9]{1,9}", word) for word in words[1:3]):
        return None
    x, y = (max(-FAR, min(int(word), FAR)) for word in words[1:3])
    return Spot(words[0], x, y)


@lru_cache(maxsize=256)  # many pieces share a type
def _types(type: str) -> tuple[tuple[str, str], ...]:
    return tuple((each.partition(";")[0], each) for each in chain(type))


def _basic(text: str, least: int) -> list[str]:
    """The fields of the basic piece, which is the last trait of a type or a state."""
    return fields(text.rpartition("\t")[2].rstrip("'") if "\t" in text else text, ";", least)
