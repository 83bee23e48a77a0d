"""What the worker calls. A stranger's verdict needs no home and no Flask, so the routes are loaded after the judge."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from adjudicator import limits
from adjudicator.advice import for_the_page
from adjudicator.page.verdicts import for_a_stranger
from adjudicator.text import printable

if TYPE_CHECKING:
    from adjudicator.browser.app import Routes


class Program:
    """The worker makes a new one whenever the home's files have changed behind its back."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._routes: Routes | None = None

    def load(self) -> "Routes":
        """The worker calls this as soon as it is idle, so that a player seldom waits for it."""
        from adjudicator.browser.app import Routes

        self._routes = self._routes or Routes(self._folder)
        return self._routes

    def answer(self, method: str, path: str, query: str, kind: str, body: Any) -> tuple[int, list[Any], bytes]:
        """The status, headers and body. The request's `body` is a Uint8Array."""
        data = body.to_bytes()
        if path == "files" and len(data) <= limits.FILE_BYTES and not any(Path(self._folder).glob("*")):
            with for_the_page():
                told = for_a_stranger(data)
            if told is not None:
                text = printable(json.dumps(told, ensure_ascii=False))
                return 200, [("Content-Type", "application/json")], text.encode()
        return self.load().answer(method, path, query, kind, data)

    def doubt(self) -> None:
        self.load().doubt()
