"""The table's hexes, areas and boxes."""

import re
from collections.abc import Callable
from string import ascii_uppercase
from typing import TYPE_CHECKING, NamedTuple

from adjudicator.board import Grid, Layout
from adjudicator.games.open_table.data import PLACES, Data, Hexes, Place, name_fault
from adjudicator.rulekit import Malformed, Names
from adjudicator.rulekit.unpublished import near

if TYPE_CHECKING:
    from adjudicator.games.open_table.module.atlas import Atlas

_LETTERED = re.compile(r"(([A-Z])\2{0,3})([0-9]{1,3})")
_DOTTED = re.compile(r"([0-9]{1,3})\.([0-9]{1,3})")
_PLAIN = re.compile(r"(?:[0-9]{2}){2,3}")


class Places:
    """With no hexes or areas, `free` is true: pieces then go to places that the players name as they please."""

    def __init__(self, data: Data, atlas: "Atlas | None" = None) -> None:
        if atlas and (data.hexes or data.places or data.boxes or data.pieces):
            raise Malformed("A game from a VASSAL module has the module's map and pieces, and cannot list others.")
        self._atlas = atlas
        self.grid = _grid(data.hexes) if data.hexes else None
        mapped = self.grid.names if self.grid else tuple(atlas.spots if atlas else (it.name for it in data.places))
        self.free = not mapped
        what = "hex" if self.grid else "place"
        # A hex may lose its first zero, and a place may go by its label.
        aliases = {name.lstrip("0"): name for name in mapped if self.grid and not name.startswith("00")}
        aliases |= {place.label: place.name for place in data.places if not name_fault(place.label)}
        self.names = Names(what, (*mapped, *data.boxes), aliases)
        self.facts: dict[str, Place] = {self.find(place.name, "The map"): place for place in data.places}
        # Only now can each label be tied to the map's own spelling of its place.
        aliases |= {place.label: name for name, place in self.facts.items() if not name_fault(place.label)}
        self.names = Names(what, self.names, aliases)
        self._links: set[frozenset[str]] = set()
        for name, place in self.facts.items():
            for other in place.next:
                self._links.add(frozenset((name, self.find(other, f'The list of what is next to "{name}"'))))

    def find(self, written: str, who: str) -> str:
        """A place named in the scenario. Raises Malformed."""
        found = self.names.get(written)
        if found:
            return found
        if self.free:
            return written
        if self.grid and re.fullmatch(r"[0-9]+\.[0-9]", written) and self.names.get(written + "0"):
            hint = f"a spreadsheet makes that of {written}0. Format the column as text."
        else:
            hint = near(written, self.names) or "add it to the map, or to boxes."
        raise Malformed(f'{who} names "{written}", which is no {self.names.what} on this map; {hint}')

    def distance(self, a: str | None, b: str) -> int | None:
        """None unless both are hexes."""
        if self.grid and a and a in self.grid and b in self.grid:
            return self.grid.distance(a, b)
        return self._atlas.distance(a, b) if self._atlas else None

    def adjacent(self, a: str, b: str) -> bool:
        return self.distance(a, b) == 1 or (a != b and frozenset((a, b)) in self._links)


class _Numbering(NamedTuple):
    """The two numbers of each corner, and how this map spells a pair of numbers."""

    first: tuple[int, int]
    last: tuple[int, int]
    spell: Callable[[int, int], str]


def _grid(hexes: Hexes) -> Grid:
    first, last, spell = _numbering(hexes.first, hexes.last)
    if hexes.swapped:
        first, last = first[::-1], last[::-1]
    lines = range(min(first[0], last[0]), max(first[0], last[0]) + 1)
    alongs = range(min(first[1], last[1]), max(first[1], last[1]) + 1)
    if len(lines) * len(alongs) > PLACES:
        raise Malformed(f"{hexes.first} to {hexes.last} is more than {PLACES:,} hexes. Make the map smaller.")

    def name(line: int, along: int) -> str:
        return spell(along, line) if hexes.swapped else spell(line, along)

    layout = Layout(
        hexes.shifted, name, hexes.pointy, columns_reversed=first[0] > last[0], rows_reversed=first[1] > last[1]
    )
    return layout.grid(lines, alongs)


def _lettered(first: str, last: str) -> _Numbering | None:
    """A1 to GG10. A is 1, and after Z come AA and BB."""
    one, two = _LETTERED.fullmatch(first), _LETTERED.fullmatch(last)
    if not (one and two):
        return None
    width = min(len(one[3]), len(two[3]))

    def numbers(corner: re.Match[str]) -> tuple[int, int]:
        return ascii_uppercase.index(corner[2]) + 1 + 26 * (len(corner[1]) - 1), int(corner[3])

    def spell(a: int, b: int) -> str:
        repeats, letter = divmod(a - 1, 26)
        return f"{ascii_uppercase[letter] * (repeats + 1)}{b:0{width}}"

    return _Numbering(numbers(one), numbers(two), spell)


def _dotted(first: str, last: str) -> _Numbering | None:
    """1.01 to 12.08."""
    one, two = _DOTTED.fullmatch(first), _DOTTED.fullmatch(last)
    if not (one and two):
        return None
    left, right = (min(len(one[part]), len(two[part])) for part in (1, 2))
    return _Numbering((int(one[1]), int(one[2])), (int(two[1]), int(two[2])), lambda a, b: f"{a:0{left}}.{b:0{right}}")


def _plain(first: str, last: str) -> _Numbering | None:
    """0101 to 1208."""
    if not (_PLAIN.fullmatch(first) and _PLAIN.fullmatch(last) and len(first) == len(last)):
        return None
    half = len(first) // 2
    start, stop = ((int(corner[:half]), int(corner[half:])) for corner in (first, last))
    return _Numbering(start, stop, lambda a, b: f"{a:0{half}}{b:0{half}}")


def _numbering(first: str, last: str) -> _Numbering:
    numbering = _lettered(first, last) or _dotted(first, last) or _plain(first, last)
    if numbering is not None:
        return numbering
    raise Malformed(
        f'The hexes "{first} to {last}" are not numbered like 0101 to 1208, 1.01 to 12.08 or A1 to GG10. '
        "For any other numbering, list them as areas."
    )
