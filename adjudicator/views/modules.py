"""The pages' JavaScript modules, which need no build step: served one by one, or packed into a page of their own.

A module is named by its path in the package, such as "views/assets/draw.js". It imports others by relative path, at
its head or when it needs them, and the style sheet of the same name, if there is one, goes with it.
"""

import base64
import json
import posixpath
import re
from collections.abc import Callable
from importlib.resources import files

from markupsafe import Markup

_IMPORT = re.compile(
    r'(^(?:import|(?:import|export|\}) [^"\n]*from) |(?:await|\(\) =>) import\()"(\.\.?/[^"]+)"', re.MULTILINE
)


def needed_by(entry: str) -> list[str]:
    """The entry and all that it imports, each after its own imports, and each followed by its style sheet."""
    seen: set[str] = set()
    names: list[str] = []

    def visit(name: str) -> None:
        if name in seen:
            return
        seen.add(name)
        for _, path in _IMPORT.findall(_read(name)):
            visit(_beside(name, path))
        names.append(name)
        style = name.removesuffix(".js") + ".css"
        if files("adjudicator").joinpath(style).is_file():
            names.append(style)

    visit(entry)
    return names


def source(name: str, address: Callable[[str], str]) -> str:
    """A file's text, in which each import names the `address` of its module."""
    return _IMPORT.sub(lambda found: f'{found[1]}"{address(_beside(name, found[2]))}"', _read(name))


def packed(entry: str, nonce: str) -> Markup:
    """The elements that style a page and run `entry` with no other file. Its policy must allow `nonce` for both."""
    names = needed_by(entry)
    style = style_of(*(name for name in names if name.endswith(".css")))
    imports = {name: _data_address(name) for name in names if name.endswith(".js")}
    return Markup(
        f'<style nonce="{nonce}">{style}</style>\n'
        f'<script type="importmap" nonce="{nonce}">{json.dumps({"imports": imports})}</script>\n'
        f'<script type="module" nonce="{nonce}">import "{entry}";</script>'
    )


def style_of(*sheets: str) -> Markup:
    return Markup("\n".join(map(_read, sheets)))


def _data_address(name: str) -> str:
    text = f"{source(name, str)}\n//# sourceURL={name}"
    return "data:text/javascript;base64," + base64.b64encode(text.encode()).decode()


def _beside(name: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), path))


def _read(name: str) -> str:
    return files("adjudicator").joinpath(name).read_text(encoding="utf-8")
