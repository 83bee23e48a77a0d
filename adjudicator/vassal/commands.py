"""VASSAL's command text: sequences within sequences, where a separator gains a backslash at each level."""

import html
import re
from collections.abc import Callable, Iterator

from adjudicator.errors import TooLarge

ESC = "\x1b"
LOG = "LOG\t"
_DEPTH = 200
_SEPARATORS = 1_000_000
_LINE = 2000
_INLINE_TAG = re.compile(r"</?(?:b|i|u|em|strong|font|span|img|html|sub|sup|small|big)(?:\s[^<>]*)?/?>", re.IGNORECASE)
_TAG = re.compile(r"</?(?:br|p|div|table|tr|td|th|body|center|h[1-6])(?:\s[^<>]*)?/?>", re.IGNORECASE)


def _raw(text: str, separator: str) -> list[str]:
    mark = re.escape(separator)
    return re.split(rf"{mark}(?<!\\{mark})", text)


def _decoded(token: str, separator: str) -> str:
    return _unquoted(token.replace("\\" + separator, separator))


def _unquoted(token: str) -> str:
    return token[1:-1] if _quoted(token) else token


def _quoted(token: str) -> bool:
    return len(token) > 1 and token[0] == token[-1] == "'"


def _encoded(token: str, separator: str) -> str:
    escaped = token.replace(separator, "\\" + separator)
    return f"'{escaped}'" if token.startswith("\\") or _quoted(token) else escaped


def split(text: str, separator: str) -> list[str]:
    if "\\" not in text and "'" not in text:
        return text.split(separator)
    return [_decoded(token, separator) for token in _raw(text, separator)]


def join(tokens: list[str], separator: str) -> str:
    return separator.join(_encoded(token, separator) for token in tokens)


def replace_field(text: str, separator: str, index: int, value: str) -> str:
    tokens = _raw(text, separator)
    tokens[index] = _encoded(value, separator)
    return separator.join(tokens)


def groups(text: str) -> Iterator[list[str]]:
    """The commands of each top-level token, in order. In a log, a group that begins with LOG is one step."""
    if text.count(ESC) > _SEPARATORS:
        raise TooLarge(f"The file holds more than {_SEPARATORS:,} commands, which is the limit.")
    for token in split(text, ESC):
        if group := list(_leaves(token, 0)):
            yield group


def _leaves(text: str, depth: int) -> Iterator[str]:
    if depth > _DEPTH:
        raise TooLarge(f"The file's commands are nested more than {_DEPTH} deep, which is the limit.")
    if ESC in text or _quoted(text):
        for token in split(text, ESC):
            yield from _leaves(token, depth + 1)
    elif text:
        yield text


def rewrite(text: str, change: Callable[[str], str]) -> str:
    """Change commands in place, keeping every other byte. `groups` must already have accepted the text."""
    if ESC not in text and not _quoted(text):
        return change(text)
    tokens = []
    for raw in _raw(text, ESC):
        token = _decoded(raw, ESC)
        changed = rewrite(token, change)
        tokens.append(raw if changed == token else _encoded(changed, ESC))
    return ESC.join(tokens)


def chain(text: str) -> list[str]:
    """A piece's type or state, a trait at a time, from the outermost to the basic piece.

    Each trait wraps the rest in a sequence of its own, so the nth tab that parts two traits has n backslashes, and a
    tab within a trait has more. A piece can have hundreds of traits, so this reads them in one pass.
    """
    found: list[str] = []
    begun: list[str] = []
    *parts, last = text.split("\t")
    for part in parts:
        depth = len(found)
        if depth and not begun and part.startswith("'") and last.endswith("'"):
            part, last = part[1:], last[:-1]
        if part.endswith("\\" * (depth + 1)):
            begun.append(part[: -depth - 1])
        else:
            found.append(_unquoted("\t".join((*begun, part[: len(part) - depth]))))
            begun = []
    return [*found, _unquoted("\t".join((*begun, last)))]


def fields(text: str, separator: str, least: int) -> list[str]:
    """Files of an older VASSAL stop short of the newer fields, which are then blank."""
    found = split(text, separator)
    return found + [""] * (least - len(found))


def whole(text: str | None, default: int = 0) -> int:
    return int(decimal(text, default))


def decimal(text: str | None, default: float = 0) -> float:
    return float(text) if text and re.fullmatch(r"-?[0-9]{1,7}(\.[0-9]*)?", text) else default


def plain(text: str) -> str:
    """VASSAL lets a module write HTML in names, labels and chat. This keeps only the words."""
    return " ".join(html.unescape(_TAG.sub(" ", _INLINE_TAG.sub("", text[:_LINE]))).split())
