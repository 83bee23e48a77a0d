"""Publishing the archive as a site, once its owner has seen what that would make public."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from adjudicator.archive import queries, site, store
from adjudicator.archive.cores import Progress, counted, spread
from adjudicator.archive.privacy import Exposure, Policy
from adjudicator.archive.queries import Query
from adjudicator.archive.rows import Row
from adjudicator.archive.site import Contents
from adjudicator.cli import shell
from adjudicator.cli.archive.common import DEFAULT, Db, Event, Jobs, Round, progress_bar
from adjudicator.errors import Malformed
from adjudicator.text import count, one_line, printable

app = typer.Typer()

Site = Annotated[Path, typer.Argument(metavar="DIR", help="A new folder, or one that this command wrote.")]
Packs = Annotated[bool, typer.Option("--packs", help="Include owners' packs, and replays of them.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Only list what would become public.")]
Yes = Annotated[bool, typer.Option("--yes", help="Do not ask, even on a terminal.")]


@app.command()
def publish(
    folder: Site,
    db: Db = DEFAULT,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="The site's heading.")] = None,
    event: Event = None,
    round: Round = None,
    finished: Annotated[bool, typer.Option("--finished", help="Only games that have a result.")] = False,
    packs: Packs = False,
    files: Annotated[bool, typer.Option("--files", help="Include attached files, but none with a password.")] = False,
    dry_run: DryRun = False,
    yes: Yes = False,
    jobs: Jobs = None,
) -> None:
    """List the addresses and chat that would become public, then write a static site of replays and logs."""
    site.check_folder(folder)
    query = Query(event=event, round=round, result="finished" if finished else None, begun=True)
    with store.opened(db) as archive:
        archive.execute("begin")  # what is written is what was listed, whatever is added meanwhile
        games = queries.search(archive, query)
        if not games:
            raise Malformed("There are no such games to publish. See `adjudicator archive list`.")
        heading, standings = printable(title or event or "Games"), queries.standings(archive, query)
        contents = Contents(heading, games, standings, partial(store.sound_log, archive))
        write_site(contents, folder, Policy(packs, files), dry_run=dry_run, yes=yes, jobs=jobs)


def write_site(contents: Contents, folder: Path, policy: Policy, *, dry_run: bool, yes: bool, jobs: int | None) -> None:
    games = contents.games

    def each(doing: str, bar: Progress) -> site.Each:
        return lambda work, tasks: (it for _, it in counted(spread(work, tasks, jobs), doing, len(games), bar))

    with progress_bar() as bar:
        exposures = site.survey(contents, policy, each("Reading", bar))
    addresses = sorted({address for it in exposures for address in it.addresses})
    _show(addresses, games, exposures)
    writes = not dry_run and (yes or not shell.interactive() or shell.agrees("Write the site?"))
    data = {"published": writes, "folder": folder, "addresses": addresses, "games": [asdict(it) for it in exposures]}
    if not writes:
        shell.emit(data, "Nothing was written.", "Next: ask the players, then publish.")
        return
    with progress_bar() as bar:
        site.publish(contents, folder, policy, each("Writing", bar))
    done = f"Wrote {count(len(games), 'game')} to {folder}."
    shell.emit(data, done, f"Next: if the players agree to all that, upload {folder}.")


def _show(addresses: list[str], games: Sequence[Row], exposures: list[Exposure]) -> None:
    shell.say("These addresses would become public:" if addresses else "No addresses would become public.")
    shell.say(*(f"  {one_line(address)}" for address in addresses))
    for game, it in zip(games, exposures, strict=True):
        parts = (("Public", it.chat), ("Public file", it.files), ("Left out", it.withheld))
        lines = [f"  {name}: {one_line(text)}" for name, texts in parts for text in texts]
        if lines:
            shell.say(one_line(f"Game {game['id'][:12]}, {game['players']}:"), *lines)
    shell.say("Names, keys and all orders become public too. Signed lines cannot be edited without breaking them.")
