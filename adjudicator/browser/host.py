"""Calling the JavaScript of `worker/main.js`, which Python sees as the module `worker`."""

from typing import Any

import worker
from pyodide.ffi import JsException, can_run_sync, run_sync, to_js

from adjudicator.errors import Unsupported


class Failed(Exception):
    """The browser could not do what it was asked. The message is its own."""


def wait(name: str, *values: object, to: str) -> Any:
    """Ask for work that the browser does in its own time. `to` says what the player is trying to do.

    Bytes arrive there as a Uint8Array. A Uint8Array that comes back has `to_bytes`.
    """
    if not can_run_sync():
        raise Unsupported(f"This browser is too old to {to}. Update it, or use a recent Chrome, Edge or Firefox.")
    try:
        return run_sync(getattr(worker, name)(*to_js(values)))
    except JsException as error:
        raise Failed(error.message) from None
