"""Text as people save it, and text that is safe to print."""

import codecs
import re

from adjudicator.errors import Damaged

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def decode(data: bytes, name: str = "the file") -> str:
    """Read UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark, and give `\\n` line ends."""
    encoding = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    if encoding is None and (head := data[:400]).count(0) > len(head) // 4:
        encoding = "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    for candidate in (encoding,) if encoding else ("utf-8", "cp1252"):
        try:
            text = data.decode(candidate)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")
    raise Damaged(f"{name} is not plain text. Save it as plain text (UTF-8) and try again.")


def printable(text: str) -> str:
    """Replace what could steer a terminal or reorder a line. Line ends and tabs stay."""
    return _CONTROL.sub("\ufffd", text)


def one_line(text: str) -> str:
    """`printable`, on a single line, so that an opponent's text cannot pose as a line of ours."""
    return printable(text).replace("\n", " ").replace("\t", " ")


def count(number: int, noun: str, plural: str | None = None) -> str:
    """`1 entry`, `2 entries`."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"
