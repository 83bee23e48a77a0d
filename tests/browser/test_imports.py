"""The page's Python imports nothing that the one-file build lacks. This needs no build."""

import ast
import inspect
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from adjudicator.browser import STAND_INS

ROOT = Path(__file__).parents[2]
MAILROOM = "/adjudicator/page/lobby/mailroom.py"


def lacking(library, files):
    wheels = {part.name.replace("-", "_") for part in import_module("web.parts").pinned()}
    known = {"adjudicator", *sys.stdlib_module_names, *wheels, "pyodide", "worker"}
    left_out = tuple(f"{name}." for name in (*library.STANDARD_LEFT_OUT, *library.THEIRS_LEFT_OUT))
    return sorted(
        f"{library.module_at(path)} imports {name}"
        for path, source in files.items()
        if path.endswith(".py")
        for name in set(library.imported_by(source))
        if name.partition(".")[0] not in known
        or f"{name}.".startswith(left_out)
        or (name in library.FOR_MAIL_ACCOUNTS and not path.endswith(MAILROOM))
    )


def test_the_build_has_all_that_its_modules_import(library):
    """If this fails, keep that import out of the page's reach, give it a stand-in, or pin it in packaging/web."""
    assert lacking(library, library.ours()) == []


def test_the_page_starts_without_what_mail_accounts_need_and_without_any_game(library):
    command = [sys.executable, "-c", "import sys, adjudicator.page.app; print(*sys.modules)"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert "flask" in loaded
    assert [name for name in loaded if name in library.FOR_MAIL_ACCOUNTS or name.startswith("adjudicator.games.")] == []


def test_a_strangers_verdict_needs_neither_flask_nor_a_home():
    command = [sys.executable, "-c", "import sys, adjudicator.browser.program; print(*sys.modules)"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert "adjudicator.replay.judge" in loaded
    assert not {"flask", "adjudicator.desk.home"} & set(loaded)


@pytest.mark.parametrize("line", ["import PIL", "from adjudicator.post import courier", "def f():\n import sqlite3"])
def test_an_import_that_the_build_lacks_is_noticed(library, line):
    assert len(lacking(library, {"page.py": line})) == 1


@pytest.mark.parametrize(("module", "stand_in"), STAND_INS.items())
def test_a_stand_in_has_the_functions_of_its_module(module, stand_in):
    native = import_module(module)
    tree = ast.parse((ROOT / f"{stand_in.replace('.', '/')}.py").read_bytes())
    theirs = {
        node.name: [it.arg for it in (*node.args.args, *node.args.kwonlyargs)]
        for node in tree.body
        if isinstance(node, ast.FunctionDef) and not node.name.startswith("_")
    }
    ours = {
        name: list(inspect.signature(value).parameters)
        for name, value in vars(native).items()
        if inspect.isfunction(value) and not name.startswith("_")
        if value.__module__ == module or name in getattr(native, "__all__", ())
    }
    assert theirs == ours
