"""Starting quickly. Most of a start is importing, and two fifths of that is work which gives the same result each time.

So the build does that work once, in the very Python that it ships (see `rehearse` in packaging/web/inside.py). Each
result is found by all that it was made from. Whatever the build did not meet is done in the ordinary way.
"""

import dataclasses
import gc
import marshal
import re
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from typing import Any

REHEARSED = "/lib/rehearsed"


def program() -> Any:
    """The class `program.Program`."""
    gc.disable()
    places, methods, patterns = marshal.loads(Path(REHEARSED).read_bytes())
    sys.meta_path.insert(0, _Finder(places))
    _reuse_methods(methods)
    _reuse_patterns(patterns)
    loaded = import_module("adjudicator.browser.program")
    gc.freeze()
    gc.set_threshold(200_000, 3, 3)  # as the command line does: a replay makes many objects and few cycles
    gc.enable()
    return loaded.Program


class _Finder:
    """It knows where each module is, and so looks in no folder."""

    def __init__(self, places: dict[str, str]) -> None:
        self._places = places

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return spec_from_file_location(name, self._places[name]) if name in self._places else None


def _reuse_methods(compiled: dict[str, bytes]) -> None:
    """`dataclasses` writes each class's methods as text, and compiles that."""

    def run(text: str, *names: Any) -> None:
        exec(marshal.loads(compiled[text]) if text in compiled else text, *names)

    vars(dataclasses)["exec"] = run


def _reuse_patterns(compiled: dict[tuple[Any, int], bytes]) -> None:
    compiler = vars(re)["_compiler"]
    ordinary = compiler.compile

    def compile_pattern(pattern: Any, flags: int = 0) -> Any:
        known = compiled.get((pattern, flags))
        return compiler._sre.compile(pattern, *marshal.loads(known)) if known else ordinary(pattern, flags)

    compiler.compile = compile_pattern
