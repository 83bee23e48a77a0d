"""Which files go into the browser, and where. Each function gives their contents by path."""

import ast
import io
import re
import tarfile
import tomllib
import zipfile
from collections.abc import Iterator
from pathlib import Path

from adjudicator.browser import STAND_INS
from adjudicator.version import __version__
from web.parts import PYTHON, Part

Files = dict[str, bytes]

ROOT = Path(__file__).parents[2]
STANDARD = f"/lib/python{PYTHON}"
INSTALLED = f"{STANDARD}/site-packages"

# The page loads these only for routes that a browser never offers.
FOR_MAIL_ACCOUNTS = {f"adjudicator.post.{name}" for name in ("account", "courier", "routes", "tls", "transport")}
# Modules and packages that nothing in a browser imports. A test fails if that stops being true.
STANDARD_LEFT_OUT = (
    *("_pydatetime", "_pyio", "_pyrepl", "antigravity", "argparse", "bdb", "cProfile", "cmd", "compileall", "ctypes"),
    *("doctest", "ftplib", "mailbox", "modulefinder", "multiprocessing", "optparse", "pdb", "pickletools"),
    *("plistlib", "poplib", "profile", "pstats", "pyclbr", "pydoc", "sqlite3", "ssl", "symtable"),
    *("tabnanny", "tarfile", "trace", "unittest", "wave", "xmlrpc"),
)
THEIRS_LEFT_OUT = (
    "pydantic.v1",
    "pydantic.mypy",
    "olefile.olefile2",
    "werkzeug.debug",
    "chardet.models.training_metadata",
)


def npm_files(archive: Path) -> Files:
    with tarfile.open(archive) as package:
        members = ((member, package.extractfile(member)) for member in package if member.isfile())
        return {member.name.removeprefix("package/"): file.read() for member, file in members if file}


def zip_files(archive: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(archive)) as package:
        return {name: package.read(name) for name in package.namelist() if not name.endswith("/")}


def third_party(pyodide: Files, wheels: list[Files]) -> Files:
    files = _placed(zip_files(pyodide["python_stdlib.zip"]), STANDARD, STANDARD_LEFT_OUT)
    for wheel in wheels:
        wanted = {
            name: data
            for name, data in wheel.items()
            if not re.search(r"\.dist-info/|linux-gnu\.so$|\.pyi$|\.c$", name)
        }
        files |= _placed(wanted, INSTALLED, THEIRS_LEFT_OUT)
    return files


def ours() -> Files:
    """The package as its wheel has it, with the stand-ins in their places, and only the modules that can be reached."""
    files = _tree(ROOT / "adjudicator", "adjudicator") | _tree(ROOT / "scenarios", "adjudicator/scenarios")
    for module, stand_in in STAND_INS.items():
        files[_path_of(module)] = files.pop(_path_of(stand_in))
    files["sitecustomize.py"] = b"from adjudicator.browser.starting import prepare\nprepare()\n"
    sources = {module_at(name): data for name, data in files.items() if name.endswith(".py")}
    reached = _reached(sources)
    return _entry_points() | {
        f"{INSTALLED}/{name}": data
        for name, data in files.items()
        if module_at(name) in reached or not name.endswith(".py")
        # The page carries its own scripts. Those of views/ stay, since a saved replay is made from them.
        if not re.match(r"adjudicator/(page|browser)/.*\.(js|css|ts)$", name)
    }


def imported_by(source: bytes | str, members: bool = True) -> Iterator[str]:
    """Even within a function. For `from a import b` that is `a`, and with `members` `a.b`, which may be no module."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names if members))


def module_at(path: str) -> str:
    return path.removeprefix(f"{INSTALLED}/").removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _reached(sources: Files) -> set[str]:
    """From the worker, the Python API and the games, which are loaded by name."""
    games = (name for name in sources if name.startswith("adjudicator.games."))
    waiting = ["sitecustomize", "adjudicator.browser.program", "adjudicator.api", *games]
    reached: set[str] = set()
    while waiting:
        if (name := waiting.pop()) in sources and name not in reached and name not in FOR_MAIL_ACCOUNTS:
            reached.add(name)
            waiting += [name.rpartition(".")[0], *imported_by(sources[name])]
    return reached


def scripts(pyodide: Files, sodium: Files, bcrypt: Files) -> Files:
    """The JavaScript of others, by the names under which worker/runtime.js loads it."""
    as_module = b"export default (require) => { const module = {};\n%s\nreturn module.exports; };"
    return {
        "pyodide": pyodide["pyodide.mjs"],
        "emscripten": pyodide["pyodide.asm.mjs"],
        "lock": pyodide["pyodide-lock.json"],
        "sodium": sodium["dist/modules-sumo-esm/libsodium-sumo.mjs"],
        "bcrypt": as_module % bcrypt["index.js"],
    }


def licences(parts: dict[Part, Files]) -> str:
    """Our licence, and that of each part as the part gives it."""
    texts = [
        (ROOT / "LICENSE").read_text(encoding="utf-8"),
        "This file also holds Pyodide, under the Mozilla Public License 2.0, with its source at "
        "https://github.com/pyodide/pyodide, and Python, which is Copyright (c) 2001 Python Software Foundation, "
        "under the licence at https://docs.python.org/3/license.html. These are its parts.",
    ]
    for part, files in parts.items():
        texts.append(f"== {part.name} {part.version} ==")
        texts += [data.decode() for name, data in files.items() if re.search(r"(^|dist-info/.*)LICEN[CS]E[^/]*$", name)]
    return "\n\n".join(texts).replace("\r\n", "\n")


def _entry_points() -> Files:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = [f"{name} = {value}" for name, value in project["entry-points"]["adjudicator.games"].items()]
    folder = f"{INSTALLED}/pbem_adjudicator-{__version__}.dist-info"
    return {
        f"{folder}/METADATA": f"Metadata-Version: 2.1\nName: {project['name']}\nVersion: {__version__}\n".encode(),
        f"{folder}/entry_points.txt": "\n".join(["[adjudicator.games]", *lines, ""]).encode(),
    }


def _tree(folder: Path, top: str) -> Files:
    names = {f"{top}/{path.relative_to(folder).as_posix()}": path for path in folder.rglob("*") if path.is_file()}
    return {name: path.read_bytes() for name, path in names.items() if not re.search(r"/(\.|__pycache__)", name)}


def _path_of(module: str) -> str:
    return module.replace(".", "/") + ".py"


def _placed(files: Files, folder: str, left_out: tuple[str, ...]) -> Files:
    starts = tuple(f"{module}." for module in left_out)
    return {f"{folder}/{name}": data for name, data in files.items() if not name.replace("/", ".").startswith(starts)}
