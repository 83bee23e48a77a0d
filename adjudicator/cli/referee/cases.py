"""Reading the files that the sides sent."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from adjudicator.catalog import find_ruleset
from adjudicator.cli import shell
from adjudicator.desk import disk
from adjudicator.errors import error_of
from adjudicator.post.extract import find_in_each
from adjudicator.referee.case import Case, gather, only
from adjudicator.text import count

Game = Annotated[str | None, typer.Option(metavar="ID", help="Which game, if the files hold several.")]


def read_cases(files: Sequence[Path]) -> tuple[list[Case], list[str]]:
    """The cases, and what was wrong with the files that gave less than they should. A folder stands for its files."""
    logs, problems = find_in_each(disk.files_in(files), shell.read_named)
    if not logs and problems:
        raise problems[0]
    named = [(shell.name_of(path), log) for path, log in logs]
    return gather(named, find_ruleset), sorted({str(problem) for problem in problems})


def one_case(files: Sequence[Path], game: str | None) -> Case:
    cases, unread = read_cases(files)
    case = only(cases, game)
    if case.judgement.history is None and (fault := case.judgement.fault) is not None:
        raise error_of(fault.kind, fault.message, fault.entry)
    if lost := len(unread) + len(case.spoilt) + len(case.aside):
        things = count(lost, "file or line was", "files or lines were")
        shell.warn(f"Warning: {things} set aside. `adjudicator referee review` says why.")
    return case
