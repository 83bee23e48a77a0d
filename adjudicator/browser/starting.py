"""Starting quickly. Much of a start is work which gives the same result each time, such as compiling.

So the build does that work once, in the very Python that it ships (see `rehearse` in packaging/web/inside.py). Each
result is found by all that it was made from. Whatever the build did not meet is done in the ordinary way.
"""

import gc
import marshal
import operator
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from itertools import repeat
from typing import Any

REHEARSED = "/lib/rehearsed"


def prepare() -> None:
    """Python calls this first of all, through `sitecustomize`, so that Pyodide's own imports are quicker too."""
    gc.disable()
    _show_many_types()
    with open(REHEARSED, "rb") as rehearsed:  # noqa: PTH123, since pathlib would compile patterns too soon
        places, patterns, texts = marshal.loads(rehearsed.read())
    sys.meta_path.insert(0, _Finder(places))
    _reuse_patterns(patterns)
    _reuse_code(texts)


def program() -> Any:
    """The class `program.Program`."""
    loaded = import_module("adjudicator.browser.program")
    gc.freeze()
    gc.set_threshold(200_000, 3, 3)  # as the command line does: a replay makes many objects and few cycles
    gc.enable()
    return loaded.Program


def _show_many_types() -> None:
    """Chromium optimises Python's main loop on the guess that `len`, `in` and so on will meet no new type.

    At each wrong guess it begins that work again, which makes a start a tenth longer. It makes no guess about an
    operation that has been busy with more than four types. Its flag `--js-flags=--trace-deopt` shows the wrong guesses.
    """
    containers: Any = (b"a", (1,), [1], {1}, range(1), bytearray(1), {1: 1}) * 4500
    owners = (sys, int, list[int], int | str, super(int, 1), None) * 9000
    all(map(len, containers))
    all(map(iter, containers))
    any(map(operator.contains, containers * 3, repeat(2)))
    all(map(getattr, owners, repeat("__class__")))


class _Finder:
    """It knows where each module is, and so looks in no folder."""

    def __init__(self, places: dict[str, str]) -> None:
        self._places = places

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return spec_from_file_location(name, self._places[name]) if name in self._places else None


def _reuse_patterns(compiled: dict[tuple[Any, int], bytes]) -> None:
    compiler = vars(import_module("re"))["_compiler"]
    ordinary = compiler.compile

    def compile_pattern(pattern: Any, flags: int = 0) -> Any:
        known = compiled.get((pattern, flags))
        return compiler._sre.compile(pattern, *marshal.loads(known)) if known else ordinary(pattern, flags)

    compiler.compile = compile_pattern


def _reuse_code(compiled: dict[tuple[str, str], bytes]) -> None:
    def code(text: str, file: str, mode: str) -> Any:
        return marshal.loads(compiled[text, mode]) if (text, mode) in compiled else compile(text, file, mode)

    compile_with(code)


def compile_with(code: Any) -> None:
    """Named tuples, quoted annotations and dataclasses are written as text, and compiled. `code` is to do that."""
    vars(import_module("collections"))["eval"] = lambda text, names: eval(code(text, "<string>", "eval"), names)
    vars(import_module("annotationlib"))["compile"] = code
    vars(import_module("dataclasses"))["exec"] = lambda text, *names: exec(code(text, "<string>", "exec"), *names)
