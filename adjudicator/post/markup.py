"""Other ways to read a text whose blocks did not come out whole: as HTML, rich text or raw mail source."""

import binascii
import html
import re
from collections.abc import Iterator

# A block needs only the characters outside tags, in order. `html.parser` would give the same, but on some supported
# versions of Python it takes quadratic time over unclosed tags.
_TAG = re.compile(r"<(?:/?[A-Za-z]|[!?])[^<>]*+>")
_ENTITY = re.compile(r"&(?:#[0-9]{1,7}(?![0-9])|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});?")
_ESCAPE = re.compile(r"=(?:[0-9A-F]{2}|\r?\n)")
_RTF_CONTROL = re.compile(r"\\'[0-9a-fA-F]{2}|\\[a-z]{1,32}-?[0-9]{0,10}")
_INITIALS = re.compile(r"^[ \t>]*+(?:[A-Za-z]{1,12}>[ \t>]*+)++", re.M)
_MOST_MARKS = 500_000


def readings(text: str) -> Iterator[str]:
    """Each reading that the text gives some ground for. The block's checksum decides which one is right."""
    if any(text.count(mark) > _MOST_MARKS for mark in "<&=\\\n"):
        return  # no mail program writes so many, and each costs time and memory
    if text.lstrip().startswith("{\\rtf"):
        yield _RTF_CONTROL.sub("", text)
        return
    yield from _without_markup(text)
    if _ESCAPE.search(text):
        unquoted = binascii.a2b_qp(text.encode("ascii", "ignore")).decode("latin-1")
        yield unquoted
        yield from _without_markup(unquoted)
    if _INITIALS.search(text):
        yield _INITIALS.sub("", text)


def _without_markup(text: str) -> Iterator[str]:
    if _TAG.search(text) or _ENTITY.search(text):
        yield _ENTITY.sub(lambda entity: html.unescape(entity[0]), _TAG.sub("", text))
