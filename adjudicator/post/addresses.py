"""Mail addresses that are safe to put in a header and an envelope."""

import re

from adjudicator.errors import Malformed
from adjudicator.text import one_line

_ATOM = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
_ADDRESS = re.compile(rf"{_ATOM}(?:\.{_ATOM})*@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)*")
_NAMED = re.compile(r"[^<>@\r\n]*<([^<>]*)>")


def parse_address(text: str) -> str:
    """The one bare address in `bob@example.org` or `Bob <bob@example.org>`. Raises `Malformed` for anything else."""
    bare = text.strip()
    if named := _NAMED.fullmatch(bare):
        bare = named[1].strip()
    local, _, domain = bare.removeprefix("mailto:").rpartition("@")
    try:
        address = f"{local}@{domain.encode('idna').decode().lower()}"
    except UnicodeError:
        address = ""
    # A mail program would decode `=?...?=` into some other address.
    if len(address) > 254 or "=?" in address or not _ADDRESS.fullmatch(address):
        raise Malformed(f'"{one_line(text[:100])}" is not a mail address. Give one address, such as bob@example.org.')
    return address
