"""Verifying any game, with no home and no key."""

import json
from pathlib import Path
from typing import Annotated

import typer
from pydantic import BaseModel

from adjudicator.cli import shell, verifying
from adjudicator.cli.common import Files
from adjudicator.errors import Malformed
from adjudicator.log.bodies import EntryBody, NoticeBody
from adjudicator.replay.match import Match
from adjudicator.replay.verdict import State, Verdict
from adjudicator.ruleset.sources import Scenario

app = typer.Typer()


@app.command()
def verify(
    files: Files,
    state: Annotated[Path | None, typer.Option(metavar="OUT", help="Write the state file here.")] = None,
    no_rules: Annotated[
        bool, typer.Option("--no-rules", help="Check only the signatures, the links and the seed commitments.")
    ] = False,
) -> None:
    """Replay logs or move files, and give the verdict. Files of one game are merged, and a match is scored."""
    verifying.verify(files, state, no_rules=no_rules)


@app.command()
def schema(name: Annotated[str, typer.Argument(help="state, verdict, match, scenario, entry or notice.")]) -> None:
    """Print the JSON Schema of one of the program's files."""
    models: dict[str, type[BaseModel]] = {
        "state": State,
        "verdict": Verdict,
        "match": Match,
        "scenario": Scenario,
        "entry": EntryBody,
        "notice": NoticeBody,
    }
    if name not in models:
        raise Malformed(f"Choose one of {', '.join(models)}.")
    described = {"$schema": "https://json-schema.org/draft/2020-12/schema", **models[name].model_json_schema()}
    shell.emit(described, json.dumps(described, indent=1))
