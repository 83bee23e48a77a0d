"""A player's own copies of VASSAL modules, and choosing a set-up from one."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from adjudicator import catalog
from adjudicator.cli import shell
from adjudicator.desk.modules import Shelf

app = typer.Typer()


@app.command()
def module(
    file: Annotated[Path | None, typer.Argument(help="Your .vmod or .vmdx file; leave it out for a list.")] = None,
) -> None:
    """Add your own copy of a VASSAL module or extension, for its pictures, or list those that you have."""
    home = shell.home()
    shelf = Shelf(home.path)
    added = shelf.add(file) if file else None
    beside = [shelf.add(it) for it in catalog.extensions_of(file).values()] if file else []
    games = {name: held for name, held in shelf.games(home) if added is None or held.is_of(added)}
    copies = shelf.copies()
    if added:
        lines = [f"Added {it}. It stays on this computer, and is never sent." for it in (added, *beside)]
    else:
        lines = [f"{copy}  ({copy.sha256[:12]})" for copy in copies] or ["You have added no VASSAL modules."]
    lines += [f"{name}: {held}" for name, held in games.items()]
    if added and not games:
        files = f'"{file}"' if added.extends is None else f'FILE.vmod --extension "{file}"'
        lines.append(f"None of your games uses it yet. To start one: adjudicator new {files} --name GAME")
    data = {
        "added": added and asdict(added),
        "modules": [asdict(copy) for copy in copies],
        "games": [{"name": name, "module": asdict(held.wanted), "copy": held.state} for name, held in games.items()],
    }
    shell.emit(data, *lines)


def asked_set_up(file: Path, extensions: dict[str, Path]) -> str | None:
    """The set-up that the player picks from the module's own, if it has several."""
    from adjudicator.vassal.module import Module  # only a game from a module needs the reader

    with Module(file, extensions=extensions) as opened:
        offered = opened.set_ups
    if len(offered) < 2:
        return None
    shell.say(f"{opened.name} has these set-ups:", *(f"{n:>4}  {it.name}" for n, it in enumerate(offered, 1)))
    return input("Type a number, or the name of a saved game: ").strip().strip('"') or None
