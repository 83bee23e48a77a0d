"""The manual and the examples say what the program does."""

import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from adjudicator import catalog
from adjudicator.cli import COMMANDS
from adjudicator.rulekit import Bench, load_rules
from tests.support.people import run
from tests.support.plug_ins import register

ROOT = Path(__file__).parents[2]
PAGES = sorted(
    [ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/**/*.md"), *ROOT.glob("logs/*.md")]
)
WALK_THROUGHS = ("docs/players/command-line.md", "examples/exchange/README.md", "logs/README.md")
EXAMPLES = [
    ROOT / "docs/owners/packs.md",
    ROOT / "docs/players/replay.md",
    ROOT / "docs/referees/archive.md",
    ROOT / "docs/referees/refereeing.md",
    *sorted(ROOT.glob("docs/games/*.md")),
]
# These need another program's file or a particular fork. Like the commands for mail and the witness,
# they are checked here only by name and flag.
NOT_RUN = (".m44", "--vasl", "--pack board-d", "check lanes", "--pack lanes", "rule branch")
NAMES = {name for names in COMMANDS.values() for name in names}


def text_of(page):
    return page.read_text(encoding="utf-8")


def named(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.relative_to(ROOT).as_posix())


@cache
def help_of(*command):
    ran = run(*command, "--help")
    return ran.out if ran.status == 0 else None


@named([ROOT / page for page in WALK_THROUGHS])
def test_the_commands_of_a_walk_through_run(page, tmp_path, monkeypatch):
    if "examples" in page.parts:
        shutil.copytree(page.parent, tmp_path, dirs_exist_ok=True)
    for folder in ("logs", "examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ADJUDICATOR_HOME", str(tmp_path / "home"))
    blocks = re.findall(r"^```(\w+) ?(.*)\n((?s:.*?))^```", text_of(page), re.MULTILINE)
    assert "sh" in [language for language, _, _ in blocks]
    for language, label, content in blocks:
        if language == "text":  # the reader types it into Notepad, and saves it under this name
            Path(label).write_text(content, encoding="utf-8", newline="\r\n")
            continue
        for line in content.splitlines():
            program, *arguments = shlex.split(line)
            assert program == "adjudicator", "any other command may work differently in PowerShell"
            ran = run(*arguments)
            assert ran.status == (1 if label == "refused" else 0), f"{line}\n{ran.err}"


@named(EXAMPLES)
def test_the_example_commands_of_a_page_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ADJUDICATOR_HOME", str(tmp_path / "home"))
    run("init", "Alice")
    Path("saved-mails").mkdir()
    shutil.copy(ROOT / "examples/open-table/convoy.toml", "my-game.toml")
    for name in ("game.pbem", "final.pbem", "alice.eml", "bob.txt", "saved-mails/1.txt"):
        shutil.copy(ROOT / "logs/memoir44.pbem", name)
    lines = re.findall(r"^ *adjudicator .*", text_of(page), re.MULTILINE)
    lines = [line for line in lines if not any(words in line for words in NOT_RUN)]
    assert lines
    for line in lines:
        if "adjudicator new" in line:  # a page may show two ways to begin one game
            shutil.rmtree("home/games")
        ran = run(*shlex.split(line, comments=True)[1:])
        assert ran.status == 0, f"{line}\n{ran.err}"


def test_the_open_tables_example_turn_is_played_with_its_example_file(tmp_path):
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", text_of(ROOT / "docs/games/open.md"), re.DOTALL))
    (tmp_path / "ford.toml").write_text(blocks["toml"], encoding="utf-8")
    bench = Bench(load_rules(catalog.find_ruleset("open"), catalog.resolve(tmp_path / "ford.toml")))
    for _ in ("red", "blue"):
        bench.give("seal orders: none", "end")
    bench.give(blocks["orders"])
    bench.dice(5)  # less 1 for the woods, this is the lowest roll that gives DR
    assert "marker" in [event["type"] for event in bench.events]
    assert bench.ask.seat == "blue"


@named(PAGES)
def test_every_command_and_flag_that_is_named_exists(page):
    for words in re.findall(r"(?:^ *|`)adjudicator (?:--home \S+ )?([a-z][^`\n#|]*)", text_of(page), re.MULTILINE):
        first, *rest = words.split()
        assert first in NAMES, words
        grouped = "Commands:" in help_of(first) and rest and rest[0].isalpha() and rest[0].islower()
        shown = help_of(first, rest[0]) if grouped else help_of(first)
        assert shown is not None, words
        flags = set(re.findall(r"--[a-z][a-z-]*", words)) - {"--json", "--home"}
        assert "Commands:" in shown or flags <= set(re.findall(r"--[a-z][a-z-]*", shown)), words


def test_every_command_is_in_the_manual():
    manual = "\n".join(map(text_of, PAGES))
    assert [name for name in sorted(NAMES) if not re.search(rf"(`|adjudicator ){name}\b", manual)] == []


@named(PAGES)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings], anchor


def test_the_index_links_to_every_page():
    index = ROOT / "docs/README.md"
    linked = {index.parent / path for path in re.findall(r"\]\(([^)#]+)", text_of(index))}
    assert set(ROOT.glob("docs/**/*.md")) - linked == {index}


def test_the_generated_parts_are_fresh():
    made = runpy.run_path(str(ROOT / "docs" / "generate.py"))["pages"]()
    assert [page.name for page, text in made.items() if text != text_of(page)] == [], "run python docs/generate.py"


def test_the_api_example(capsys):
    runpy.run_path(str(ROOT / "examples" / "api.py"))
    printed = capsys.readouterr().out
    assert ("Refused as illegal-order" in printed, "Valid: True" in printed) == (True, True)


def test_the_plug_in_example_is_found_played_and_verified(tmp_path):
    """It is laid out as pip would install it, from the entry points that its pyproject.toml declares."""
    import tomllib

    source = ROOT / "examples" / "plugin"
    project = tomllib.loads(text_of(source / "pyproject.toml"))["project"]
    register(tmp_path, project["name"], project["entry-points"]["adjudicator.games"])
    shutil.copy(source / "pbem_pig.py", tmp_path)
    command = [sys.executable, "-m", "adjudicator", "selfplay", "pig", "-o", tmp_path / "pig.pbem"]
    played = subprocess.run(command, env=os.environ | {"PYTHONPATH": str(tmp_path)}, capture_output=True, text=True)
    assert re.search(r"Result: (north|south) wins with", played.stdout), played.stderr
    assert run("verify", tmp_path / "pig.pbem", "--json").kind == "unsupported"
