"""A player's scenario file as a whole: its top level, its seats, and the CSV files that lie beside it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any

from adjudicator.games.open_table.sections import Section
from adjudicator.rulekit import Folder
from adjudicator.rulekit.sheets import OWN, read_table
from adjudicator.rulekit.unpublished import Column, Sheet, fold, near

# The other headings that each column of a CSV may have.
_ALIASES = {
    "name": ("piece", "unit", "counter", "card", "chit", "area", "id"),
    "side": ("seat", "owner"),
    "at": ("location", "start", "setup"),
    "count": ("copies", "quantity", "qty"),
    "group": ("groups", "era"),
    "next": ("adjacent", "neighbours", "neighbors"),
    "text": ("notes", "description"),
}


def seat_name(written: str) -> str:
    """`Süd Armee` is `sud-armee`."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", written.casefold()) if not unicodedata.combining(c))
    return "-".join(re.findall("[a-z0-9]+", letters))


def names_a_file(value: Any) -> bool:
    return isinstance(value, str) and value.strip().lower().endswith((".csv", ".tsv", ".txt"))


class OwnFile:
    def __init__(self, top: Section, beside: Folder | None) -> None:
        self.top = top
        self.seats = _seats(top)
        self._beside = beside

    def seat(self, section: Section, key: str) -> str | None:
        """The seat that a key names, or None for nobody's."""
        written = section.text(key)
        seat = seat_name(written)
        if seat in self.seats:
            return seat
        if fold(written) not in ("", "-", "none", "neutral"):
            section.fail(f'there is no seat "{written}"; {near(seat, self.seats) or "use " + " or ".join(self.seats)}')
        return None

    def parts(self, kind: str, *keys: str) -> Iterator[tuple[str, Section]]:
        """`[kind.NAME]` sections, or named `[[kind]]` rows. `NAME = VALUE` is short for the first key."""
        if isinstance(self.top.get(kind), list):
            for row in self.numbered(kind):
                name = row.own_name('name = "Combat"')
                yield name, Section(f'{self.top.where}, {kind} "{name}"', row.written).only("name", *keys)
        else:
            section = self.top.section(kind)
            for name, value in section.named():
                yield name, section.part(name, value, short=keys[0], keys=keys)

    def numbered(self, kind: str) -> list[Section]:
        """The items of a list, each a table of keys or just a name."""
        return [
            Section.of_item(f"{self.top.where}, {kind}, item {number}", item)
            for number, item in enumerate(self.top.items(kind), 1)
        ]

    def folder(self, within: Section, file: str) -> Folder:
        if self._beside is None:
            within.fail(f"{file} can be named only by a scenario file of your own. Put it beside one.")
        return self._beside

    def sheet(self, within: Section, file: str, keys: Sequence[str], hex_column: str = "name") -> list[Section]:
        """The rows of a CSV, as if each were a section. Where a row has `text`, the player's own columns join it."""
        aliases = _ALIASES | {hex_column: (*_ALIASES[hex_column], "hex", "place")}
        columns = tuple(Column(key, "text", help="", aliases=aliases.get(key, ())) for key in keys)
        rows = read_table(Sheet(file, help="", columns=columns, informal=True), self.folder(within, file))
        if not rows:
            within.fail(f"{file} has no rows under its headings. Add some.")
        sections = []
        for number, row in enumerate(rows, 1):
            cells = {key: str(row[key] or "") for key in keys}
            if "text" in keys:
                cells["text"] = ", ".join(str(part) for part in (row[OWN], row["text"]) if part)
            which = f'"{cells["name"][:60]}"' if cells["name"] else f"row {number} under the headings"
            sections.append(Section(f"{file}, {which}", cells))
        return sections


def _seats(top: Section) -> list[str]:
    written = top.names("seats") or ["first", "second"]
    seats = [seat_name(name) for name in written]
    if not 2 <= len(seats) <= 8 or len(set(seats)) < len(seats):
        top.fail('seats must be 2 to 8 different names, as in seats = ["red", "blue"].')
    for seat, name in zip(seats, written, strict=True):
        if not seat[:1].isalpha() or len(seat) > 32 or seat in ("witness", "referee"):
            top.fail(
                f'"{name}" cannot name a seat. Use up to 32 Latin letters and digits, starting with a letter, '
                'other than "witness" and "referee".'
            )
    return seats
