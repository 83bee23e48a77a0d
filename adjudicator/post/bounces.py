"""Tell a returned mail from a move. A bounce quotes our own mail, block and all, and must never be answered."""

import re
from email.parser import BytesHeaderParser

from adjudicator.post.draft import ID_DOMAIN

_DAEMON = re.compile(r"(?:^|<)(?:mailer-daemon|postmaster)\b", re.I)
_OUR_ID = re.compile(rb"\.([0-9a-f]{16})@" + re.escape(ID_DOMAIN.encode()))
_DELAYED = re.compile(rb"^Action:[ \t]*(?:delayed|delivered|relayed|expanded)", re.I | re.M)


def is_report(mail: bytes) -> bool:
    """Whether a mail system wrote this about another mail: a failure, a delay or a read receipt (RFC 6522)."""
    headers = BytesHeaderParser().parsebytes(mail[:65536])
    return headers.get_content_type() == "multipart/report" or bool(_DAEMON.search(str(headers["From"])))


def returned_game(report: bytes) -> str | None:
    """The start of the id of the game whose mail this report says was not delivered, if it says so."""
    if _DELAYED.search(report) or b"disposition-notification" in report[:65536]:
        return None
    match = _OUR_ID.search(report)
    return match[1].decode() if match else None
