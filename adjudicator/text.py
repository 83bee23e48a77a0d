"""Text as people save it, and text that is safe to print."""

import re
from collections.abc import Iterable, Sequence

from adjudicator.advice import remark
from adjudicator.errors import Damaged

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_OLDER = {"cp1252": "Windows-1252 (Western European)", "cp850": "DOS code page 850 (Western European)"}
_NOT_IN_1252 = re.compile(rb"[\x81\x8d\x8f\x90\x9d]")
_VISIBLE = bytes(range(33, 127)) + b"\t\r\x1a"
_INVISIBLE = bytes(set(range(1, 32)) - set(b"\t\n\r\x1a"))
_BLANKED = bytes.maketrans(_VISIBLE + _INVISIBLE, b"\n" * len(_VISIBLE) + b"\x7f" * len(_INVISIBLE))
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def decode(data: bytes, name: str | None = None) -> str:
    """Read Unicode or a Western code page, and give `\\n` line ends. A named file's code page gets a remark."""
    encoding = _encoding_of(data)
    try:
        text = data.decode(encoding)
    except (LookupError, UnicodeDecodeError):
        text = None
    if text is None or "\0" in text or (encoding == "cp850" and any(byte in data for byte in _INVISIBLE)):
        raise Damaged(f"{name or 'the file'} is not plain text. Save it as plain text (UTF-8) and try again.")
    if name and encoding in _OLDER and not data.isascii():
        word = one_line(next(word for word in re.split(r"[ \t\r\n,;]", text) if not word.isascii())[:30])
        remark(
            f"{one_line(name)} is not Unicode, and was read as {_OLDER[encoding]}. "
            f'If "{word}" is wrong, save the file as UTF-8.'
        )
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")


def _encoding_of(data: bytes) -> str:
    import chardet  # with its tables it takes 85 ms, and `verify` reads no text

    # chardet takes digits in UTF-16 for Chinese, and a text with Ctrl+Z in it, or one that begins "BM", for binary. So
    # its sample has the ASCII blanked out, which leaves the bytes that tell these encodings apart. The sample is
    # repeated because chardet needs a dozen bytes, and overlooks a fault in the very last ones.
    sample = data.translate(_BLANKED) * (8 if len(data) < 64 else 2)
    # A few lines are too few to tell code pages apart, so it is offered only one.
    offered = (*_UNICODE, "cp850" if _NOT_IN_1252.search(data) else "cp1252")
    found = chardet.detect(sample, max_bytes=len(sample) + 1, include_encodings=offered, compat_names=False)
    return found["encoding"] or "binary"


def printable(text: str) -> str:
    """Replace what could steer a terminal or reorder a line. Line ends and tabs stay."""
    return _CONTROL.sub("\ufffd", text)


def one_line(text: str) -> str:
    """`printable`, on a single line, so that an opponent's text cannot pose as a line of ours."""
    return printable(text).replace("\n", " ").replace("\t", " ")


def capitalised(text: str) -> str:
    """With a capital first letter. Unlike `str.capitalize`, it leaves the rest as it is."""
    return text[:1].upper() + text[1:]


def count(number: int, noun: str, plural: str | None = None) -> str:
    """`1 entry`, `2 entries`."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listed(names: Iterable[str], last: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`. With `last="or"`, `a, b or c`."""
    *others, final = list(names) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def days(hours: int) -> str:
    """`2 days`, or `36 hours` if they make no whole number of days."""
    return count(hours, "hour") if hours % 24 else count(hours // 24, "day")


def who_wins(seats: Sequence[str]) -> str:
    """`red wins`, or `red and blue share the win`. With no seats, it is empty."""
    if len(seats) < 2:
        return f"{seats[0]} wins" if seats else ""
    return f"{listed(seats)} share the win"
