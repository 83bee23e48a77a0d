"""This runs in Pyodide. It makes the archives that adjudicator/browser/worker/runtime.js opens."""

import io
import json
import marshal
import re
import sys
import zipfile
from importlib import import_module, invalidate_caches
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType, ModuleType, SimpleNamespace

from compression import zstd

_LEVELS = {"theirs": 18, "bare": 18, "ours": 12}  # ours is packed again after every change, and so more quickly
# Others' docstrings and assertions are dropped, to save room. Ours are kept, so that our code is the same everywhere.
_OPTIMISING = {"theirs": 2, "ours": 0}
_COMPILERS = {"re", "collections", "namedtuple", "dataclasses", "dataclass"}  # a module with one of these may compile


def pack(given: str, how: str) -> bytes:
    """`how` says what the zip `given` holds, and so what to make of it.

    "theirs" or "ours" is files, whose Python is compiled. "bare" is one file, which needs no archive. "rehearsal" is
    the archives that have been made of theirs and ours.
    """
    with zipfile.ZipFile(given) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    if how == "bare":
        return zstd.compress(b"".join(files.values()), _LEVELS[how])
    if how == "rehearsal":
        return _archive(rehearse({name: data for it in files.values() for name, data in _unpacked(it).items()}), 12)
    for name in [name for name in files if name.endswith(".py")]:
        code = compile(files.pop(name), name, "exec", dont_inherit=True, optimize=_OPTIMISING[how])
        files[f"{name}c"] = MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
    return _archive(files, _LEVELS[how])


def rehearse(files: dict[str, bytes]) -> dict[str, bytes]:
    """Import all our modules, and keep what adjudicator/browser/starting.py reuses. One that cannot load stops this."""
    places = {}
    for path, data in files.items():
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_bytes(data)
        if found := re.fullmatch(r"/lib/python[^/]+/(?:site-packages/)?(.+?)(?:/__init__)?\.pyc", path):
            places[found[1].replace("/", ".")] = path
    invalidate_caches()
    sys.modules["worker"] = SimpleNamespace(sodium=None)
    start = import_module("adjudicator.browser.starting")
    patterns, texts = _watch_patterns(), _watch_code(start)
    re.purge()
    for name, module in sorted(sys.modules.items()):  # those that Pyodide has loaded before there was a watch
        if name in places and name.partition(".")[0] in sys.stdlib_module_names and _COMPILERS & set(vars(module)):
            exec(module.__loader__.get_code(module.__name__), dict(vars(module)))
    for name in sorted(name for name in places if name.startswith("adjudicator.")):
        import_module(name)
    return {start.REHEARSED: marshal.dumps((places, patterns, texts))}


def _watch_code(start: ModuleType) -> dict[tuple[str, str], bytes]:
    compiled = {}

    def code(text: str, file: str, mode: str) -> CodeType:
        made = compile(text, file, mode, dont_inherit=True)
        compiled[text, mode] = marshal.dumps(made)
        return made

    start.compile_with(code)
    return compiled


def _watch_patterns() -> dict[tuple[str | bytes, int], bytes]:
    compiled, made = {}, []
    whole, last_step = re._compiler.compile, re._compiler._sre.compile

    def finish(pattern: str | bytes, flags: int, code: list[int], *groups: object) -> re.Pattern:
        made.append(marshal.dumps((int(flags), list(map(int, code)), *groups)))
        return last_step(pattern, flags, code, *groups)

    def compile_pattern(pattern: str | bytes, flags: int = 0) -> re.Pattern:
        result = whole(pattern, flags)
        compiled[pattern, int(flags)] = made.pop()
        return result

    re._compiler.compile, re._compiler._sre.compile = compile_pattern, finish
    return compiled


def _archive(files: dict[str, bytes], level: int) -> bytes:
    index = json.dumps([(name, len(data)) for name, data in files.items()]).encode()
    return zstd.compress(b"".join([len(index).to_bytes(4), index, *files.values()]), level)


def _unpacked(archive: bytes) -> dict[str, bytes]:
    data = io.BytesIO(zstd.decompress(archive))
    return {name: data.read(size) for name, size in json.loads(data.read(int.from_bytes(data.read(4))))}
