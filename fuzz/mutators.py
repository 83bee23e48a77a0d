"""Changes that keep enough of an input's structure to get past its outer checks."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from random import Random
from typing import Any

from fuzz.target import Mutate

Path = tuple[str | int, ...]

_NUMBERS = (-1, 0, 0, 1, 1, 2, 3, 7, 12, 20, 40, 99, 130, 999, 9999, 10**9, -(10**9), 10**30)
_TEXTS = (
    *("", " ", "-", "0", "00", "-1", "1/0", "1-0", "0-1", "0:0", "0d6", "1d0", "0000", "9999", "1e999", "nan", "inf"),
    *(
        "\u00b2",
        "\u0663",
        "\u0130",
        "\u00df",
        "\u2028",
        "\x00",
        "\n",
        "#",
        ":",
        ",",
        "(",
        ")",
        "*",
        "..",
        "../x",
        "{0}",
    ),
    *("9" * 5000, "a" * 300, "1-999999999", "and", "else", "to", "at"),
)
_VALUES = (None, True, False, [], {}, [[]], [None], [{}], "", 0)
_WORD = re.compile(rb"[\w.\x80-\xff]+|[^\w.\x80-\xff]")
_LITERAL = re.compile(rb'"[^"\n]*"|\b[0-9]+\b|\b(?:true|false)\b|\[[^\[\]\n]+\]|\{[^{}\n]*\}')


def of_text(samples: Iterable[bytes]) -> Mutate:
    """Swaps, drops and repeats words and lines, drawing new ones from the samples."""
    lines = sorted({line for sample in samples for line in sample.split(b"\n")})
    odd = [text.encode() for text in (*_TEXTS, *map(str, _NUMBERS))]
    odd_numbers = [text.encode() for text in ("\u00b2", "\u0663", "0", "-1", "+", "1.5", "1_0", "9" * 30)]

    def mutate(data: bytes, random: Random) -> bytes:
        rows = data.split(b"\n")
        at, other = random.randrange(len(rows)), random.choice(lines)
        words, spare = _WORD.findall(rows[at]) or [b""], _WORD.findall(other) or [b""]
        word = random.choice([index for index, it in enumerate(words) if it != b" "] or [0])
        match random.randrange(12):
            case 0:
                del rows[at]
            case 1:
                rows.insert(at, other)
            case 2:
                rows.insert(random.randrange(len(rows)), rows[at])
            case 3:
                rows[at] = b"".join(words[:word])
            case 4:
                rows[at] = b"".join(words[:word] + spare[random.randrange(len(spare)) :])
            case 5:
                rows[at] = b"".join(
                    [*words[:word], *words[word - 1 : word + 1] * random.choice((1, 40)), *words[word:]]
                )
            case 6:
                rows[at] = b"".join(words[:word] + words[word + 1 :])
            case 7 if numbers := [index for index, it in enumerate(words) if it[:1].isdigit()]:
                words[random.choice(numbers)] = random.choice(odd_numbers)
                rows[at] = b"".join(words)
            case 7 | 8:
                rows[at] = b"".join([*words[:word], random.choice(odd), *words[word + 1 :]])
            case _:
                alike = [it for it in spare if it[:1].isdigit() == words[word][:1].isdigit() and it != b" "]
                rows[at] = b"".join([*words[:word], random.choice(alike or spare), *words[word + 1 :]])
        return b"\n".join(rows)

    return mutate


def of_toml(sample: bytes) -> Mutate:
    """As `of_text`, or gives a value another type."""
    plain = of_text([sample])
    others = [json.dumps(it).encode() for it in (*_NUMBERS, *_TEXTS, True, 1.5, [], [[]], [1], ["x"], {}, [{}])]
    others += [b"1979-05-27", b"{ a = 1 }", b"nan", *_LITERAL.findall(sample)[:40]]

    def mutate(data: bytes, random: Random) -> bytes:
        found = list(_LITERAL.finditer(data))
        if not found or random.random() < 0.3:
            return plain(data, random)
        start, end = random.choice(found).span()
        if random.random() < 0.3 and (line := re.compile(rb"= *(.*)").search(data, data.rfind(b"\n", 0, start) + 1)):
            start, end = line.span(1)
        return data[:start] + random.choice(others) + data[end:]

    return mutate


def _walk(value: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, item in inner:
        yield (*path, key), item
        yield from _walk(item, (*path, key))


class Document:
    """A JSON document, and changes to it written one to a line: `[path, value]`, or `[path]` to delete."""

    def __init__(self, value: Any) -> None:
        self._text = json.dumps(value)
        # Grouped, so that a map's thousand hexes are changed no more often than a single setting.
        groups: dict[Path, list[tuple[Path, Any]]] = {}
        for path, item in _walk(value):
            shape = tuple(key if isinstance(key, str) and key.replace("_", "").isalpha() else "*" for key in path)
            groups.setdefault(shape, []).append((path, item))
        self._groups = list(groups.values())

    def edited(self, edits: bytes) -> Any:
        document = json.loads(self._text)
        for line in edits.splitlines():
            (*path, last), *value = json.loads(line)
            try:
                holder = document
                for key in path:
                    holder = holder[key]
                if value:
                    holder[last] = value[0]
                else:
                    del holder[last]
            except (LookupError, TypeError):
                continue  # an earlier change took that place away
        return document

    def mutate(self, edits: bytes, random: Random) -> bytes:
        group = random.choice(self._groups)
        path, item = random.choice(group)
        edit = [path] if random.random() < 0.12 else [path, self._changed(item, group, random)]
        return b"\n".join([*edits.splitlines()[-random.randint(1, 3) :], json.dumps(edit).encode()])

    def _changed(self, item: Any, group: Sequence[tuple[Path, Any]], random: Random) -> Any:
        chance = random.random()
        if chance < 0.3:
            return random.choice(group)[1]
        if chance < 0.42 or item is None:
            return random.choice((*_VALUES, None, random.choice(random.choice(self._groups))[1]))
        if isinstance(item, bool):
            return not item
        if isinstance(item, int):
            return random.choice(_NUMBERS)
        if isinstance(item, str):
            at = random.randint(0, len(item))
            spliced = item[:at] + random.choice("0019 -/.x\n\u00b2") + item[at + 1 :]
            stranger = random.choice(random.choice(self._groups))[1]
            return random.choice((random.choice(_TEXTS), item[:at], spliced, item.swapcase(), stranger))
        if isinstance(item, list):
            return random.choice(([], item[:1], item[1:], item[::-1], item[:1] + item, item[:1] * 30))
        changed = deepcopy(item)
        if changed:
            key = random.choice(list(changed))
            changed[random.choice((*_TEXTS, key.swapcase(), key + "0"))] = changed[key]
        return random.choice((changed, changed, {}))
