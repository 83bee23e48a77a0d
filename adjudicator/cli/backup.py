"""Saving the key and all the games in one file, and restoring them."""

from getpass import getpass
from pathlib import Path
from typing import Annotated

import typer

from adjudicator.cli import shell
from adjudicator.cli.identity import new_passphrase
from adjudicator.desk import backup as backups
from adjudicator.desk.profile import passphrase_from_environment
from adjudicator.errors import Malformed
from adjudicator.text import count

app = typer.Typer()


@app.command()
def backup(
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="By default, your name and the date.")
    ] = None,
) -> None:
    """Save your key and all your games in one file, under a passphrase. A browser can restore it too."""
    home = shell.home()
    path = output or Path(backups.file_name(home))
    home.signer()
    shell.write(path, backups.written(home, new_passphrase("Passphrase for the backup")))
    if str(path) != "-":
        shell.emit(
            {"file": path, "games": home.names()},
            f"Saved your key and {count(len(home.names()), 'game')} in {path}.",
            "It leaves out your mail account, VASSAL modules and pictures, so keep your own copies of those.",
            "Next: keep it away from this computer. `adjudicator restore FILE` reads it, and so does the play page.",
        )


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="From `adjudicator backup`, or from the play page.")],
    passphrase: Annotated[
        bool, typer.Option("--passphrase", help="Protect the restored key with the backup's passphrase.")
    ] = False,
) -> None:
    """Add the key and the games of a backup to your home. No game goes backwards."""
    data = shell.read(file, backups.MOST_BYTES)
    given = passphrase_from_environment() or (getpass("Passphrase of the backup: ") if shell.interactive() else None)
    if not given:
        raise Malformed("A backup has a passphrase. Run this in a terminal, or set ADJUDICATOR_PASSPHRASE.")
    found = backups.restore(shell.home(), data, given, key_passphrase=given if passphrase else None)
    lists = {"Added": found.added, "Brought up to date": found.updated, "Already here": found.unchanged}
    shell.emit(
        vars(found),
        f"Restored the backup of {found.name}.",
        *(f"{title}: {', '.join(names)}" for title, names in lists.items() if names),
        *found.problems,
        "Next: `adjudicator receive` the last move file that you sent in each game, and play each on one device only.",
    )
    if found.problems:
        shell.settings.status = 1
