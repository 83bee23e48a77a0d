"""The page's routes, one request at a time, with no server between."""

import io
from pathlib import Path
from typing import Any

from werkzeug.routing import Rule
from werkzeug.test import EnvironBuilder, run_wsgi_app

from adjudicator.browser import keeping
from adjudicator.desk.home import Home
from adjudicator.desk.identity import key_file, read_key
from adjudicator.desk.profile import Identity
from adjudicator.page.app import program

_compile_builder = Rule._compile_builder


def _put_off(rule: Rule, append_unknown: bool) -> Any:
    """Werkzeug compiles two functions for each route, which only `url_for` calls. That would slow the start."""
    return lambda *values, **named: _compile_builder(rule, append_unknown)(*values, **named)


Rule._compile_builder = _put_off  # type: ignore[method-assign,assignment]


class _Home(Home):
    def init(self, name: str, email: str = "", *, key: bytes | None = None, passphrase: str | None = None) -> Identity:
        """A key that is brought in loses its own passphrase, since the whole home is sealed under one."""
        return super().init(name, email, key=key and key_file(read_key(key, self.passphrase)))


class Routes:
    def __init__(self, folder: str) -> None:
        self._home = _Home(Path(folder))
        self._app = program(self._home)
        self._app.config["HAS_POST"] = False
        self._app.register_blueprint(keeping.routes, url_prefix="/api")

    def answer(self, method: str, path: str, query: str, kind: str, body: bytes) -> tuple[int, list[Any], bytes]:
        data = io.BytesIO(body)
        request = EnvironBuilder(
            f"/api/{path}", method=method, query_string=query, content_type=kind, input_stream=data
        )
        chunks, status, headers = run_wsgi_app(self._app, request.get_environ(), buffered=True)
        return int(status[:3]), list(headers), b"".join(chunks)

    def doubt(self) -> None:
        keeping.doubt(self._home)
