"""Directing a tournament."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from adjudicator.archive import site
from adjudicator.archive.privacy import Policy
from adjudicator.archive.rows import as_csv
from adjudicator.cli import shell
from adjudicator.cli.archive.common import Jobs
from adjudicator.cli.archive.publishing import DryRun, Packs, Site, Yes, write_site
from adjudicator.cli.common import expanded, public_key
from adjudicator.desk import disk
from adjudicator.desk.signing import now
from adjudicator.errors import Malformed
from adjudicator.events.folder import EventFolder, names_in
from adjudicator.events.publishing import contents
from adjudicator.events.reading import read_event
from adjudicator.events.report import Report
from adjudicator.post.extract import find_in_each
from adjudicator.ruleset.contract import Json
from adjudicator.text import count, one_line

app = typer.Typer(name="event", help="Direct a tournament: sign its terms, pair its entrants and keep its standings.")

Name = Annotated[str, typer.Argument(metavar="EVENT", help="The event's name.")]
Player = Annotated[str, typer.Argument(help="An entrant's name, or a part of it.")]

_ALARMS = {"late": "LATE: ", "overdue": "OVERDUE: ", "tied": "FOR YOU: "}


def _report(name: str) -> Report:
    return Report(EventFolder.find(shell.home(), name), now())


@app.command()
def new(file: Annotated[Path, typer.Argument(help="The event's file.")]) -> None:
    """Sign an event's terms. Its file is like this one, and entrants.csv has the columns name, email and key.

    \b
    event = "Spring Cup 2027"
    scenario = "memoir44/crossroads"
    pairing = "round robin"   # or "knock-out"
    match = true              # two games, with the sides swapped
    days = 5
    entrants = "entrants.csv"
    """
    director = shell.home()
    event = EventFolder.create(director, *read_event(file, director))
    report = Report(event, now()).json()
    lines = [f"{label}: {words}" for label, words in report["terms"].items()]
    lines.append(f"{count(len(report['entrants']), 'entrant')}: {', '.join(report['entrants'])}")
    step = f"Next: `adjudicator event pair {event.name} -o FOLDER` writes the first round's pairings."
    shell.emit(report, f"You have signed the terms of {report['event']}.", *map(one_line, lines), step)


@app.command("list")
def list_events() -> None:
    """List the events that you direct."""
    names = names_in(shell.home())
    step = "`adjudicator event status EVENT`" if names else "`adjudicator event new --help` shows how to start one"
    shell.emit(names, *names or ["You direct no events."], f"Next: {step}.")


@app.command()
def pair(
    name: Name,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER", help="Where to write the files.")],
    round: Annotated[int | None, typer.Option(metavar="N", help="By default the next round.")] = None,
) -> None:
    """Write a file for each pair in a round. Send it to both of them."""
    report = _report(name)
    bouts = report.to_tell(round)
    if output.is_file():
        raise Malformed(f"{output} is a file. Give -o a folder.")
    output.mkdir(parents=True, exist_ok=True)
    files, lines = [], []
    for bout in bouts:
        if bout.pairing.is_bye:
            lines.append(f"{report.name(bout.pairing.first)} has a bye.")
            continue
        ticket = report.event.ticket(bout, report.now)
        shell.write(path := output / ticket.filename, ticket.text(report.event.director.signer()).encode())
        whom = [f"{it.name} <{it.email}>" if it.email else it.name for it in ticket.pair.sides]
        files.append({"file": path, "sides": [it.model_dump() for it in ticket.pair.sides]})
        lines.append(f"{path}: send it to {' and '.join(whom)}")
    step = f"Next: send each file. Give the moves that come to `adjudicator event add {report.event.name} FILE...`."
    shell.emit({"round": bouts[0].pairing.round, "pairings": files}, *map(one_line, lines), step)


@app.command()
def add(
    name: Name,
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", callback=expanded, help="Move files, mails, or folders of them.")
    ],
) -> None:
    """Take in the moves that you were copied on, in any order, and say how the event stands."""
    event = EventFolder.find(shell.home(), name)
    logs, unread = find_in_each(disk.files_in(paths), shell.read_named)
    intake = event.add([(path.name, log) for path, log in logs], now())
    problems = [*map(str, unread), *intake.problems]
    for problem in problems:
        shell.warn(f"Warning: {one_line(problem)}")
    shell.settings.status = int(bool(problems))
    report = Report(event, now()).json()
    data = {**report, "changed": sorted(intake.changed), "problems": problems}
    shell.emit(data, f"There is news of {count(len(intake.changed), 'game')}.", "", *_lines(report))


@app.command()
def status(name: Name) -> None:
    """Show who owes a move, who is late, what does not count, and the standings."""
    report = _report(name).json()
    shell.emit(report, *_lines(report))


def _lines(report: Json) -> Iterator[str]:
    yield one_line(f"{report['event']}: {report['terms']['Pairing']}")
    for round in report["rounds"]:
        if all(it["state"] in ("unsent", "bye") for it in round["pairings"]):
            continue
        yield round["title"]
        for it in round["pairings"]:
            yield one_line(f"  {' v '.join(it['players'])}: {_ALARMS.get(it['state'], '')}{it['text']}")
            yield from (one_line(f"    DISPUTE: {dispute}") for dispute in it["disputes"])
    for game in report["flagged"]:
        yield one_line(f"FLAGGED, and does not score: {game['players']}, game {game['game'][:12]}")
        yield from (one_line(f"    {reason}") for reason in game["reasons"])
    yield ""
    yield from shell.standings(report["standings"], without="fingerprint")
    yield f"Next: {_next_step(report)}."


def _next_step(report: Json) -> str:
    name = report["name"]
    pairings = [it for round in report["rounds"] for it in round["pairings"]]
    states = {it["state"] for it in pairings}
    if report["finished"]:
        return f"`adjudicator event results {name} -o FILE`, or `adjudicator event publish {name} FOLDER`"
    if any(it["disputes"] and it["state"] != "decided" for it in pairings):
        return f"`adjudicator event export {name} -o FOLDER` gives the logs, for `adjudicator referee review`"
    if states & {"overdue", "tied"}:
        return f"if a pairing cannot be played out, decide it with `adjudicator event award {name} WINNER LOSER`"
    if not states & {"waiting", "late"}:
        return f"`adjudicator event pair {name} -o FOLDER` writes the pairings of round {report['next_round']}"
    return f"give new moves to `adjudicator event add {name} FILE...`"


@app.command()
def award(
    name: Name,
    winner: Player,
    loser: Player,
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why. It is shown with the result.")] = "",
    draw: Annotated[bool, typer.Option("--draw", help="Give each half a point.")] = False,
    neither: Annotated[bool, typer.Option("--neither", help="Both lose.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Go by the games again.")] = False,
) -> None:
    """Decide a pairing yourself, as when a player never comes, or a knock-out game is drawn."""
    event = EventFolder.find(shell.home(), name)
    if draw + neither + undo > 1:
        raise Malformed("Give at most one of --draw, --neither and --undo.")
    if not (reason.strip() or undo):
        raise Malformed('Say why, as in --reason "Bob has not answered for a month".')
    event.award(winner, loser, "draw" if draw else "neither" if neither else "win", "" if undo else reason)
    status(name)


@app.command()
def rekey(
    name: Name, entrant: Player, key: Annotated[str, typer.Argument(help="Their new public key, or its file.")]
) -> None:
    """Sign the terms again with an entrant's new key. Their games so far still count."""
    event = EventFolder.find(shell.home(), name)
    entrant = event.change_key(entrant, public_key(key))
    shell.emit(
        {"entrant": entrant},
        f"{entrant} has a new key for the games that have not begun.",
        f"Next: if they have not started their game, `adjudicator event pair {event.name} --round N` writes it afresh.",
    )


@app.command()
def results(
    name: Name,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The CSV file to write.")],
    standings: Annotated[bool, typer.Option("--standings", help="A row for each entrant, not each pairing.")] = False,
) -> None:
    """Write the results for a spreadsheet, or for a keeper of ratings."""
    report = _report(name)
    rows = report.standings() if standings else list(report.results())
    shell.write(output, as_csv(list(rows[0]), rows))
    if str(output) != "-":
        shell.emit(rows, f"Wrote {count(len(rows), 'row')}.", f"Next: open {output} in a spreadsheet.")


@app.command()
def export(
    name: Name, output: Annotated[Path, typer.Option("--output", "-o", metavar="FOLDER", help="Where to write them.")]
) -> None:
    """Write the log of each game, with the flagged games in a folder of their own."""
    report = _report(name)
    places: list[tuple[str, int | None, Path]] = [
        (game.id, bout.pairing.round, output / report.file_name(bout, leg, game))
        for bout in report.schedule.bouts
        for leg, game in enumerate(bout.games)
        if game is not None
    ]
    places += [(game.id, None, output / "flagged" / f"{game.id[:12]}.pbem") for game, _ in report.schedule.flagged]
    for id, _, path in places:
        path.parent.mkdir(parents=True, exist_ok=True)
        shell.write(path, report.event.log(id))
    shell.emit(
        {"games": [{"game": id, "round": round, "file": path} for id, round, path in places]},
        f"Wrote {count(len(places), 'log')} to {output}.",
        "Next: `adjudicator referee review FILE` weighs one, and `adjudicator archive add FILE...` keeps them.",
    )


@app.command()
def publish(
    name: Name, folder: Site, packs: Packs = False, dry_run: DryRun = False, yes: Yes = False, jobs: Jobs = None
) -> None:
    """List what would become public, then write a site of the standings and of every game that counts."""
    site.check_folder(folder)
    write_site(contents(_report(name)), folder, Policy(packs), dry_run=dry_run, yes=yes, jobs=jobs)
