"""The keys of one section of a player's TOML file, with errors that say where and what to write."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn, Self

from adjudicator.games.open_table.data import MOST, name_fault
from adjudicator.rulekit import Malformed
from adjudicator.rulekit.sheets import is_date, whole_number
from adjudicator.rulekit.unpublished import fold, near
from adjudicator.text import one_line

# Fewer words than a spreadsheet's cell may use, because `simultaneous = "X"` names a phase.
_YES_NO = {"yes": True, "true": True, "y": True, "1": True, "no": False, "false": False, "n": False, "0": False}


def key_of(written: str) -> str:
    return " ".join(fold(written).replace("_", " ").split())


def switch(value: Any) -> bool | None:
    """None if this is neither yes nor no."""
    return _YES_NO.get(str(value).strip().lower())


def as_list(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list) else [value]


class Section:
    """Keys match in any case, and an empty text counts as not given. `where` begins every message."""

    def __init__(self, where: str, given: Mapping[str, Any]) -> None:
        self.where = where
        self.written = given
        self._given = {key_of(key): value for key, value in given.items() if value != ""}

    @classmethod
    def of_item(cls, where: str, item: Any) -> Self:
        """An item of a list is a table of keys, or just a name."""
        return cls(where, item if isinstance(item, dict) else {"name": item})

    def fail(self, problem: str) -> NoReturn:
        raise Malformed(one_line(f"{self.where}: {problem}")[:600])

    def only(self, *keys: str) -> Self:
        """Refuse any other key."""
        seen = set()
        for key in map(key_of, self.written):
            if key not in keys:
                self.fail(f'there is no key "{key}" here; {near(key, keys) or "the keys are " + ", ".join(keys) + "."}')
            if key in seen:
                self.fail(f'"{key}" is given twice. Keep one.')
            seen.add(key)
        return self

    def get(self, key: str, default: Any = None) -> Any:
        return self._given.get(key, default)

    def need(self, key: str, example: str) -> Any:
        if key not in self._given:
            self.fail(f'"{key}" is missing. Give it, as in {example}.')
        return self._given[key]

    def own_name(self, example: str) -> str:
        return self.name(self.need("name", example))

    def section(self, key: str) -> "Section":
        value = self.get(key, {})
        if not isinstance(value, dict):
            self.fail(f'"{key}" must be a section of its own, under a line that reads [{key}].')
        return Section(f"{self.where}, {key}", value)

    def named(self) -> list[tuple[str, Any]]:
        """Every key as a name, spelt as written, with its value."""
        return [(self.name(key), value) for key, value in self.written.items()]

    def part(self, name: str, value: Any, *, short: str, keys: Sequence[str]) -> "Section":
        """The part called `name`. A value that has none of `keys` is short for the key `short`."""
        whole = isinstance(value, dict) and any(key_of(key) in keys for key in value)
        return Section(f'{self.where} "{name}"', value if whole else {short: value}).only(*keys)

    def text(self, key: str, default: str = "") -> str:
        return self.plain(self.get(key, default), key)

    def plain(self, value: Any, what: str) -> str:
        if isinstance(value, bool) or not isinstance(value, str | int):
            self.fail(f"{what} must be text in quotes, not {str(value)[:40]}.")
        return " ".join(str(value).split())

    def name(self, value: Any) -> str:
        name = self.plain(value, "a name")
        fault = name_fault(name)
        if fault:
            self.fail(f'the name "{name[:80]}" {fault}. Change it.')
        return name

    def one_or_more(self, key: str) -> list[Any]:
        return as_list(self.get(key, []))

    def items(self, key: str) -> list[Any]:
        """A list, or the parts of a text between its commas or semicolons."""
        value = self.get(key, [])
        if isinstance(value, str):
            return [part for part in re.split("[,;]", value) if part.strip()]
        return as_list(value)

    def names(self, key: str) -> list[str]:
        return [self.name(item) for item in self.items(key)]

    def number(self, key: str, default: int, least: int = -MOST, most: int = MOST) -> int:
        return self.whole(self.get(key), key, least, most) if key in self._given else default

    def whole(self, value: Any, what: str, least: int = -MOST, most: int = MOST) -> int:
        number = whole_number(value)
        if number is None or not least <= number <= most:
            self.fail(f'{what} must be a whole number from {least} to {most}, not "{str(value)[:40]}".')
        return number

    def flag(self, key: str) -> bool:
        answer = switch(self.get(key, False))
        if answer is None:
            self.fail(f"{key} must be true or false.")
        return answer

    def undated(self, text: str) -> str:
        if is_date(text):
            self.fail(
                f'"{text}" looks like a date or time, which a spreadsheet makes of 1-2, 4-3-8 or 3:1. '
                "Format those cells as text and type them again."
            )
        return text
