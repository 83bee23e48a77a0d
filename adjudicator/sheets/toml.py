"""TOML as editors and word processors really save it."""

import re
import tomllib
from typing import Any

from adjudicator import limits
from adjudicator.errors import Malformed, TooLarge
from adjudicator.sheets.formats import SPACES, text_of
from adjudicator.text import one_line

_DOUBLE_QUOTES = dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb", '"')
_SINGLE_QUOTES = dict.fromkeys("\u2018\u2019\u201a", "'")
_STRAIGHT_STRING = re.compile(r'''("""[\s\S]*?"""|"(?:[^"\\\n]|\\.)*")''')
_WHERE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_TOML_FIXES = (
    ("Invalid value", 'Put text in quotes, as in name = "Red Army", and write true and false in lower case.'),
    ("Unescaped", "Write a path with / between its folders."),
    ("Invalid hex", "Write a path with / between its folders."),
    ("Cannot overwrite", "Give each key only once."),
    ("Cannot declare", "Give each [section] only once."),
    ("Expected '='", 'Write key = value, with quotes round a key that has spaces: "Red Army" = 3.'),
    ("Unclosed array", "Put a comma between items, and ] after the last."),
    ("Illegal character", "Close the quotes on this line."),
    ("Expected newline", "Put text in quotes, and each key on its own line."),
)


def read_toml(data: bytes, name: str) -> dict[str, Any]:
    """Keys at the top, and those of `[[rows]]`, come in lower case. Others keep their case, as they may be names."""
    text = text_of(data, name, "plain text")
    try:
        document = _parse(text)
    except tomllib.TOMLDecodeError as error:
        raise Malformed(_explain(error, text, name)) from None
    except (RecursionError, ValueError):
        raise TooLarge(f"{name} has brackets nested too deeply, or a number that is too long.") from None
    document = _lower_keys(document, name)
    for key, value in document.items():
        if isinstance(value, list):
            document[key] = [_lower_keys(row, name) if isinstance(row, dict) else row for row in value]
    return document


def _parse(text: str) -> dict[str, Any]:
    """Curly quotes count as quotes only if the file cannot be read otherwise, and then only outside straight ones."""
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        failure = error
    double = str.maketrans(SPACES | _DOUBLE_QUOTES)
    single = str.maketrans(_SINGLE_QUOTES)
    mended = _outside_strings(text, double)
    for candidate in (mended, _outside_strings(mended, single), text.translate(double)):
        try:
            return tomllib.loads(candidate)
        except tomllib.TOMLDecodeError as error:
            failure = max(failure, error, key=_line_of)
    raise failure


def _outside_strings(text: str, table: dict[int, str]) -> str:
    parts = _STRAIGHT_STRING.split(text)
    return "".join(part if index % 2 else part.translate(table) for index, part in enumerate(parts))


def _line_of(error: tomllib.TOMLDecodeError) -> int:
    where = _WHERE.search(str(error))
    return int(where[1]) if where and where[1] else limits.LINES


def _explain(error: tomllib.TOMLDecodeError, text: str, name: str) -> str:
    lines = text.rstrip("\n").split("\n")
    number = min(_line_of(error), len(lines))
    problem = one_line(_WHERE.sub("", str(error)))[:120]
    fix = next((fix for start, fix in _TOML_FIXES if problem.startswith(start)), "Check its quotes and brackets.")
    return f"{name}, line {number}: cannot read `{one_line(lines[number - 1].strip())[:80]}` ({problem}). {fix}"


def _lower_keys(table: dict[str, Any], name: str) -> dict[str, Any]:
    lowered: dict[str, Any] = {}
    for key, value in table.items():
        low = key.strip().lower()
        if low not in lowered:
            lowered[low] = value
        elif isinstance(value, dict) and isinstance(lowered[low], dict) and not value.keys() & lowered[low].keys():
            lowered[low] |= value
        elif isinstance(value, list) and value and isinstance(value[0], dict) and isinstance(lowered[low], list):
            lowered[low] += value
        else:
            raise Malformed(f'{name} gives "{one_line(low)}" twice, in different letter case. Keep one.')
    return lowered
