"""Mail addresses that are safe to put in a header and an envelope."""

import re
from contextlib import suppress

from adjudicator.desk.addresses import checked_address, not_an_address
from adjudicator.errors import Malformed

_NAMED = re.compile(r"[^<>@\r\n]*<([^<>]*)>")


def parse_address(text: str) -> str:
    """The one bare address in `bob@example.org` or `Bob <bob@example.org>`. Raises `Malformed` for anything else."""
    bare = text.strip()
    if named := _NAMED.fullmatch(bare):
        bare = named[1].strip()
    address = checked_address(bare.removeprefix("mailto:"))
    # Not every server takes other letters before the @, and a mail program would decode `=?...?=` into another address.
    if not address.isascii() or "=?" in address:
        raise not_an_address(text)
    return address


def usable(text: str) -> str:
    """As `parse_address`, but empty for what is no address."""
    with suppress(Malformed):
        return parse_address(text)
    return ""
