"""Changing a pack's sheet a cell at a time, so that whatever else is in its file, or has come into it since, stays."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from adjudicator.desk import disk
from adjudicator.errors import Malformed, TooLarge
from adjudicator.files.folders import DiskFolder
from adjudicator.files.packs import saved_as
from adjudicator.packs.writing import csv_cell, encoded, toml_key
from adjudicator.ruleset.sources import Sheet, Value
from adjudicator.sheets.cells import BadCell, CellReader, plain, whole_number, yes_or_no
from adjudicator.sheets.formats import Line, Rows
from adjudicator.sheets.reading import Problem, Reading, heading, read_sheet, rows_in
from adjudicator.sheets.toml import read_toml
from adjudicator.text import decode, one_line

Cells = dict[str, str]
Key = tuple[str, ...]


@dataclass(frozen=True)
class Change:
    """One row as its editor saw it, and as they want it. An empty one is no row. `at` is where in the sheet it was."""

    file: str
    was: Cells
    now: Cells
    at: int | None = None


@dataclass(frozen=True)
class Clash:
    """A cell that somebody else has changed meanwhile, and which is left as they have it. `insist` overrules them."""

    words: str
    insist: Change


def _filled(cells: Mapping[str, str]) -> Cells:
    return {name: cell.strip() for name, cell in cells.items() if cell.strip()}


class WrittenSheet:
    """A sheet's cells as they are written, sound or not, with the owner's own columns and remarks.

    `numbers` has each row's line in the file. If the file cannot be read, `fault` says why, and it is never written.
    """

    def __init__(self, sheet: Sheet, pack: Path) -> None:
        self.sheet = sheet
        self.is_settings = sheet.file.endswith(".toml")
        self.keys = [column.name for column in sheet.columns if column.key]
        self._folder = DiskFolder(pack)
        self._readers = {column.name: CellReader(column, ()) for column in sheet.columns}
        self._meant: dict[tuple[str, str], str] = {}
        self._read()

    def _read(self) -> None:
        self.fault = ""
        self._file = saved_as(self.sheet, self._folder)
        self._written = Rows((), 0, [])
        try:
            if self._file:
                self._written = rows_in(self._folder, self._file, self.sheet)
        except (Malformed, TooLarge) as error:
            self.fault = error.message
        ours = {heading(name): name for name in self._readers}
        names = {written: ours.pop(heading(written), written) for written in self._written.header}
        self.headings = [*names.values(), *ours.values()]
        self.rows = [
            {names[name]: self._shown(cell) for name, cell in line.cells.items()} for line in self._written.lines
        ]
        self.numbers = [line.number for line in self._written.lines]
        self._order: list[float] = list(range(len(self.rows)))
        self.__dict__.pop("_by_key", None)

    def _shown(self, cell: str) -> str:
        return {"True": "yes", "False": "no"}.get(cell, cell) if self.is_settings else plain(cell)

    def meant(self, name: str, cell: str) -> str:
        """A cell as the game spells it, such as 0412 for 412. One that cannot be read is left as it is."""
        if (name, cell) not in self._meant:
            value: Value = cell
            with suppress(BadCell):
                value = self._readers[name].read(cell)
            spelt = ("yes" if value else "no") if isinstance(value, bool) else "" if value is None else str(value)
            self._meant[name, cell] = spelt
        return self._meant[name, cell]

    def check(self, name: str, cell: str) -> None:
        """Raises Malformed unless the column can hold it."""
        try:
            self._readers[name].read(cell)
        except BadCell as error:
            raise Malformed(f"Nothing was saved. {self.sheet.file}, column {name}: {error}") from None

    def problems(self) -> list[Problem]:
        """Those of the rows as they now stand."""
        lines = [Line(number, row) for number, row in enumerate(filter(_filled, self.rows), 2)]
        header = tuple(dict.fromkeys([*self.headings, *(name for row in self.rows for name in row)]))
        whole = [Line(line.number, dict.fromkeys(header, "") | line.cells) for line in lines]
        read_sheet(self.sheet, Rows(header, 0 if self.is_settings else 1, whole), reading := Reading())
        return reading.problems

    # Finding and changing rows

    def _key(self, row: Mapping[str, str]) -> Key:
        """The side between two hexes is the same from either."""
        key = [self.meant(name, row.get(name, "")) for name in self.keys]
        kinds = {column.names for column in self.sheet.columns if column.key}
        return tuple(sorted(key) if len(kinds) == 1 and None not in kinds else key)

    @cached_property
    def _by_key(self) -> dict[Key, list[int]]:
        found: dict[Key, list[int]] = {}
        for index, row in enumerate(self.rows):
            found.setdefault(self._key(row), []).append(index)
        return found

    def find(self, cells: Mapping[str, str]) -> int | None:
        """The row that has just these cells, or else the first that has their key."""
        key = self._key(cells)
        same = [index for index in self._by_key.get(key, ()) if self._key(self.rows[index]) == key]
        same = [index for index in same if self.is_settings or _filled(self.rows[index])]
        exact = next((index for index in same if _filled(self.rows[index]) == _filled(cells)), None)
        return next(iter(same), None) if exact is None and all(key) else exact

    def apply(self, change: Change) -> tuple[Change, list[Clash]]:
        """Change only the cells that the editor changed. Gives the change that undoes it, and what was left alone."""
        was, now = _filled(change.was), _filled(change.now)
        just_a_key = not was and not self.is_settings and now.keys() <= set(self.keys) != self._readers.keys()
        index = None if just_a_key else self.find(was or now)
        if index is None:
            index, was = len(self.rows), {}
            self.rows.append({})
            self._order.append(index if change.at is None else change.at - 0.5)
        before = _filled(self.rows[index])
        after, theirs = dict(before), {}
        for name in dict.fromkeys([*was, *now]):
            old, new, found = (row.get(name, "") for row in (was, now, before))
            if old == new or (name in self.keys and before and not was):
                continue
            if found in (old, new) or name in self.keys:
                after[name] = new
            else:
                theirs[name] = new
        if not now and _filled(after):  # the row has gained something that its editor never saw
            after |= {name: before[name] for name in self.keys if name in before}
        self.rows[index] = after = _filled(after)
        self._by_key.setdefault(self._key(after), []).append(index)
        clashes = [self._clash(after, name, mine) for name, mine in theirs.items()]
        return Change(self.sheet.file, after, before, index), clashes

    def _clash(self, row: Cells, name: str, mine: str) -> Clash:
        where = " of ".join(filter(None, (name, " ".join(row.get(key, "") for key in self.keys))))
        kept, refused = (f'"{cell[:60]}"' if cell else "a blank" for cell in (row.get(name, ""), mine))
        words = f"In {self.sheet.file}, the {where} was changed elsewhere to {kept}. That is kept, and not {refused}."
        return Clash(one_line(words), Change(self.sheet.file, row, row | {name: mine}))

    def replace(self, rows: Iterable[Mapping[str, str]]) -> None:
        self.rows = [_filled(row) for row in rows]
        self._order = list(range(len(self.rows)))
        self.__dict__.pop("_by_key", None)

    # Writing

    def save(self) -> None:
        """Raises Malformed, having changed nothing."""
        if self.fault:
            raise Malformed(f"Nothing was saved, as the file cannot be read. {self.fault}")
        file = self._file or self.sheet.file
        old = decode(self._folder.read(file)).split("\n") if self._file else []
        data = encoded(self.sheet.file, self._toml(old) if self.is_settings else self._csv(old))
        if self.is_settings:
            read_toml(data, f"Nothing was saved: {file}")
        disk.write(self._folder.path / file, data, private=False)
        self._read()

    def _csv(self, old: list[str]) -> str:
        """Its title and its comments go at the top. A cell that has not changed is spelt as it was."""
        written = self._written
        within = {
            line.number + more for line in written.lines for more in range(1 + "".join(line.cells.values()).count("\n"))
        }
        remarks = [
            f"{text}\n"
            for number, text in enumerate(old, 1)
            if number < written.header_line or (number not in within and text.lstrip('" ').startswith("#"))
        ]
        spelt = {plain(cell): cell for line in written.lines for cell in line.cells.values()}
        rows = [self.rows[index] for index in sorted(range(len(self.rows)), key=self._order.__getitem__)]
        header = list(dict.fromkeys([*self.headings, *(name for row in rows for name in row)]))

        def cell(text: str) -> str:
            return spelt.get(text) or (text if re.fullmatch("-[0-9]+", text) else csv_cell(text))

        text = io.StringIO()
        writer = csv.writer(text, delimiter=written.separator, lineterminator="\n")
        writer.writerow(map(csv_cell, header))
        writer.writerows([cell(row.get(name, "")) for name in header] for row in rows if _filled(row))
        return "".join(remarks) + text.getvalue()

    def _toml(self, lines: list[str]) -> str:
        """Only the lines of the settings that have changed are touched."""
        before = {heading(name): self._shown(it) for line in self._written.lines for name, it in line.cells.items()}
        cells = {name: cell for row in self.rows for name, cell in row.items()}
        for name in dict.fromkeys([*self.headings, *cells]):
            cell = cells.get(name, "")
            if cell == before.get(heading(name), ""):
                continue
            line = f"{toml_key(name)} = {self._toml_value(name, cell)}" if cell else f"# {toml_key(name)} ="
            named = [n for n, text in enumerate(lines) if heading(text.partition("=")[0].strip('#" ')) == heading(name)]
            at = min(named, key=lambda n: lines[n].lstrip().startswith("#"), default=len(lines))
            lines[at : at + 1] = [line]
        return "\n".join(lines).strip("\n") + "\n"

    def _toml_value(self, name: str, cell: str) -> str:
        kind = self._readers[name].column.kind if name in self._readers else "text"
        typed = whole_number(cell) if kind == "number" else yes_or_no(cell) if kind == "yes-no" else None
        return json.dumps(one_line(cell) if typed is None else typed, ensure_ascii=False)
