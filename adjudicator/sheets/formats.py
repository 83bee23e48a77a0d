"""CSV as editors, word processors and spreadsheets really save it."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from adjudicator import limits
from adjudicator.advice import remark
from adjudicator.errors import Damaged, Malformed, TooLarge
from adjudicator.sheets.cells import damage, is_error
from adjudicator.text import count, decode, one_line

SPACES = dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " ") | dict.fromkeys("\u200b\u2060\ufeff", "")
_PLAIN_SPACES = str.maketrans(SPACES)
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_FENCE = re.compile(r"^```[a-z]* *$", re.MULTILINE)  # around text pasted from a forum or a chat
_NUMBERED = re.compile(r"# ?(?=[0-9]{1,3}\b)")  # as cards are: "#1 Guns of August"
_SEPARATORS = ",;\t|"
_NOT_TEXT = {
    b"PK\x03\x04": "a spreadsheet or word-processor file",
    b"\xd0\xcf\x11\xe0": "a spreadsheet or word-processor file",
    b"{\\rtf": "rich text",
}


class Line(NamedTuple):
    """One row of a CSV file. `cells` has every column of the header, in lower case, with stripped values."""

    number: int
    cells: dict[str, str]


class Rows(NamedTuple):
    header: tuple[str, ...]
    header_line: int
    lines: list[Line]
    separator: str = ","


def read_rows(data: bytes, name: str, expect: Collection[str] = (), *, informal: bool = False) -> Rows:
    """The rows under the header, without blank rows and `#` comments.

    The header is the first row that names one of the columns in `expect`, or else the first that is not a title.
    In an `informal` list, a `#` before a number is dropped, and begins no comment.
    """
    rows, separator = _rows_from_header(data, name, expect, informal)
    if not rows:
        return Rows((), 0, [])
    header_line, headings = rows[0]
    header = [_key(cell) for cell in headings]
    twice = [key for key, times in Counter(header).items() if key and times > 1]
    if twice:
        raise Malformed(f'{name}, line {header_line}: two columns are called "{one_line(twice[0])}". Rename one.')
    lines = []
    for number, cells in rows[1:]:
        if [_key(cell) for cell in cells] == header:
            continue
        stray = [cell for index, cell in enumerate(cells) if cell and not "".join(header[index : index + 1])]
        if stray:
            raise Malformed(
                f'{name}, line {number}: "{one_line(stray[0])[:40]}" is under no heading; line {header_line} names '
                f"{count(sum(map(bool, header)), 'column')}. Give it one, or put quotes round a value that holds "
                f"{'a tab' if separator.isspace() else repr(separator)}."
            )
        padded = cells + [""] * (len(header) - len(cells))
        lines.append(Line(number, {key: cell for key, cell in zip(header, padded, strict=False) if key}))
    return Rows(tuple(filter(None, header)), header_line, lines, separator)


def read_grid(data: bytes, name: str) -> list[list[str]]:
    """A table whose headings are data: the header and every row as written, all of one width."""
    rows, _ = _rows_from_header(data, name, (), informal=False)
    for number, cells in rows:
        for cell in filter(is_error, cells):
            raise Malformed(f"{name}, row {number}: {damage(cell)}")
    width = max((len(cells) for _, cells in rows), default=0)
    return [
        cells + [""] * (width - len(cells)) for index, (_, cells) in enumerate(rows) if not index or cells != rows[0][1]
    ]


def _rows_from_header(
    data: bytes, name: str, expect: Collection[str], informal: bool
) -> tuple[list[tuple[int, list[str]]], str]:
    """Each row with its line number, and the separator."""
    text = text_of(data, name, "CSV UTF-8").translate(_PLAIN_SPACES)
    skipped = 0
    declared = _SEPARATOR_LINE.match(text)
    if declared:
        separator = declared[1]
        text = text[declared.end() :]
        skipped = 1
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _fit(text, candidate))
    rows = _split(text, separator, name, skipped)
    if informal:
        rows = _unnumbered(rows, name)
    rows = [(number, cells) for number, cells in rows if not _is_comment(cells) or (informal and is_error(cells[0]))]
    if rows and max(len(cells) for _, cells in rows) * len(rows) > limits.SCENARIO_BYTES:
        raise TooLarge(f"{name} has too many cells. Delete the rows and columns that the game does not need.")
    return rows[_header_index(rows, expect) :] if rows else [], separator


def _is_comment(cells: list[str]) -> bool:
    return cells[0].startswith("# ") or (cells[0].startswith("#") and len(cells) == 1)


def _unnumbered(rows: list[tuple[int, list[str]]], name: str) -> list[tuple[int, list[str]]]:
    def bare(cell: str) -> str:
        return cell[1:].lstrip() if _NUMBERED.match(cell) else cell

    if first := next((cell for _, cells in rows for cell in cells if _NUMBERED.match(cell)), None):
        remark(f'{name}: names such as "{one_line(first)[:60]}" lose their #, which would start a comment in orders.')
    return [(number, [bare(cell) for cell in cells]) for number, cells in rows]


def _key(cell: str) -> str:
    return " ".join(cell.lower().split())


def _fit(text: str, separator: str) -> tuple[int, int]:
    """How many of the first rows this separator splits into the same number of cells, and that number."""
    try:
        sample = csv.reader(io.StringIO(text[:20_000]), delimiter=separator, skipinitialspace=True)
        widths = [len(row) for row in sample if "".join(row).strip() and not row[0].startswith("#")]
    except csv.Error:
        return (0, 0)
    # A header is split by the true separator, and only a title or two can come before it.
    return max(((widths.count(width), width) for width in widths[:3] if width > 1), default=(0, 0))


def _split(text: str, separator: str, name: str, skipped: int) -> list[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text + '\n""'), delimiter=separator, skipinitialspace=True)
    rows = []
    number = skipped + 1
    row = [""]
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows.append((number, cells))
            number = skipped + reader.line_num + 1
    except csv.Error:
        raise Malformed(f'{name}, line {number}: a cell is too long. Look for a " that is never closed.') from None
    if row != [""]:  # the empty row added above was swallowed
        raise Malformed(f'{name}, line {rows[-1][0] if rows else number}: a " is never closed. Close or remove it.')
    return rows


def _header_index(rows: list[tuple[int, list[str]]], expect: Collection[str]) -> int:
    first = [cells for _, cells in rows[:10]]
    for index, cells in enumerate(first):
        if any(_key(cell) in expect for cell in cells) and (len(cells) > 1 or max(map(len, first)) == 1):
            return index
    return next((index for index, cells in enumerate(first[:4]) if sum(map(bool, cells)) > 1), 0)


def text_of(data: bytes, name: str, wanted: str) -> str:
    for mark, kind in _NOT_TEXT.items():
        if data.startswith(mark):
            raise Malformed(f"{name} is {kind}. Open it, choose Save As, and save it as {wanted}.")
    try:
        text = decode(data, name)
    except Damaged as error:
        raise Malformed(error.message) from None
    if text.count("\n") > limits.LINES:
        raise TooLarge(f"{name} has more than {limits.LINES:,} lines.")
    # A name saved with its accents as separate characters must match the same name when it is typed.
    return unicodedata.normalize("NFC", _FENCE.sub("", text))
