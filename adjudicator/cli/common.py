"""Arguments that several commands take."""

import glob
import os
from pathlib import Path
from typing import Annotated

import typer

from adjudicator.cli import shell
from adjudicator.text import decode


def expanded(paths: list[Path] | None) -> list[Path]:
    """Windows leaves it to each program to find the files that a pattern such as `logs\\*.pbem` stands for."""
    found: list[Path] = []
    for path in paths or ():
        matches = [] if os.path.lexists(path) else sorted(glob.glob(os.path.expanduser(path)))  # noqa: PTH111, PTH207
        found += [Path(match) for match in matches] or [path]
    return found


GameName = Annotated[str, typer.Argument(metavar="GAME", help="The name that you gave the game.")]
Files = Annotated[
    list[Path],
    typer.Argument(metavar="FILE...", callback=expanded, help="Move files, mails or logs; - is standard input."),
]
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", callback=shell.check_output, help="Where to write the move file."),
]
Eml = Annotated[bool, typer.Option("--eml", help="Write a ready mail, with the map and the move file in it.")]
PassedOver = Annotated[bool, typer.Option("--passed-over", help="Also tell the orders that were passed over.")]
ScenarioName = Annotated[
    str, typer.Argument(metavar="SCENARIO", help="A name from `scenarios`, a scenario file, or a VASSAL module.")
]
Pack = Annotated[str | None, typer.Option(metavar="P", help="printed, practice, or the folder of your own pack.")]
Options = Annotated[
    list[str] | None, typer.Option("--option", metavar="NAME=VALUE", help="Switch a scenario's option.")
]
Overlay = Annotated[Path | None, typer.Option(metavar="FILE", help="A TOML file of special rules for the scenario.")]


def options_of(pairs: list[str] | None) -> dict[str, str]:
    """A name alone switches its option on."""
    options = {}
    for pair in pairs or ():
        name, _, value = pair.partition("=")
        options[name.strip().lower()] = value.strip() or "on"
    return options


def public_key(text: str) -> str:
    """A public key, given as itself or as the name of a `.pub` file."""
    from adjudicator.desk.profile import public_key_in  # it would add a tenth to the time of `verify`

    if not text.strip().startswith("ssh-"):
        text = decode(shell.read(Path(text)), text)
    return public_key_in(text)
