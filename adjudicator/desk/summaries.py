"""How each game stands, kept beside its log so that listing games need not replay them."""

import json
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from adjudicator.desk import disk
from adjudicator.errors import AdjudicatorError
from adjudicator.log.canonical import sha256
from adjudicator.version import __version__

LOG = "game.pbem"
SECOND_KEYS = "seats/*/key.json"  # in a game's folder, the public key of each further seat that its player holds
_SUMMARY = "summary.json"


def keep(folder: Path, log: bytes, summary: dict[str, Any]) -> None:
    with suppress(AdjudicatorError):
        disk.write(folder / _SUMMARY, json.dumps({"cache": _stamp(log), **summary}).encode())


def recall(folder: Path) -> dict[str, Any] | None:
    """None unless the log and the program are the same as when it was kept."""
    with suppress(OSError, ValueError, KeyError, AttributeError, TypeError):
        cached: dict[str, Any] = json.loads((folder / _SUMMARY).read_bytes())
        if cached.pop("cache") == _stamp((folder / LOG).read_bytes()):
            return cached
    return None


def lateness(summary: Mapping[str, Any], now: datetime) -> Literal["in time", "late", "overdue"] | None:
    """An answer is late once it is due, and overdue once its days of grace have gone too."""
    if not summary.get("due"):
        return None
    time = now.strftime("%Y-%m-%dT%H:%M:%SZ")
    return "overdue" if time > summary["overdue_after"] else "late" if time > summary["due"] else "in time"


def _stamp(log: bytes) -> str:
    return f"{__version__}:{sha256(log)}"
