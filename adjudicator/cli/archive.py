"""Keeping games for good, in one SQLite file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from adjudicator.archive import queries, store
from adjudicator.archive.cores import Progress, quietly
from adjudicator.archive.queries import Query
from adjudicator.cli import shell
from adjudicator.desk.disk import safe_name
from adjudicator.errors import AdjudicatorError, Damaged, Malformed
from adjudicator.text import count, one_line, printable

app = typer.Typer(name="archive", help="Keep games for good: verify, search and publish them.")

DEFAULT = Path("archive.db")

Db = Annotated[Path, typer.Option("--db", metavar="FILE", envvar="ADJUDICATOR_ARCHIVE", help="The archive.")]
Jobs = Annotated[int | None, typer.Option(metavar="N", min=1, help="How many cores to use; by default all.")]
Event = Annotated[str | None, typer.Option(metavar="NAME", help="A tournament or a ladder.")]
Round = Annotated[str | None, typer.Option(metavar="R", help="A round of the event.")]
Player = Annotated[str | None, typer.Option(metavar="NAME", help="A part of a player's name, or their address.")]
Scenario = Annotated[str | None, typer.Option(metavar="NAME", help="A part of a scenario's name or title.")]
Since = Annotated[str | None, typer.Option(metavar="DATE", help="In play on or after this: 2027, 2027-08, 2027-08-15.")]
Until = Annotated[str | None, typer.Option(metavar="DATE", help="Begun on or before this.")]


@contextmanager
def _bar() -> Iterator[Progress]:
    if not shell.interactive():
        yield quietly
        return
    from rich import progress
    from rich.console import Console

    columns = (
        "{task.description}",
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        tasks: dict[str, progress.TaskID] = {}

        def show(doing: str, done: int, total: int) -> None:
            if doing not in tasks:
                tasks[doing] = bar.add_task(doing)
            bar.update(tasks[doing], completed=done, total=total)

        yield show


def _read(path: Path) -> tuple[Sequence[bytes], Sequence[AdjudicatorError]]:
    from adjudicator.post.extract import find_logs

    found = find_logs(shell.read(path), path.name)
    return found.logs, found.damage


def _tag(text: str | None) -> str | None:
    return text and one_line(text).strip()


def _check_output(output: Path | None, db: Path) -> None:
    if output is not None and output.exists() and db.exists() and output.samefile(db):
        raise Malformed(f"{output} is the archive itself. Choose another name.")


@app.command()
def add(
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="PATH...", help="Logs, move files, mails, or folders of them.")
    ] = None,
    db: Db = DEFAULT,
    event: Event = None,
    round: Round = None,
    jobs: Jobs = None,
) -> None:
    """Verify games and keep them. After an interruption, run it again: it goes on from where it stopped."""
    from adjudicator.archive import adding

    try:
        with store.opened(db, create=bool(paths)) as archive, _bar() as bar:
            report = adding.add(
                archive, paths or [], _read, event=_tag(event), round=_tag(round), jobs=jobs, progress=bar
            )
            total = archive.table("games").count
    except KeyboardInterrupt:
        shell.warn("Stopped. What was verified is kept: run the same command again to go on.")
        shell.settings.status = 130
        return
    lines = [
        f"Read {count(report.files, 'file')}: {count(report.added, 'new game')}, {report.extended} extended, "
        f"{count(report.duplicates, 'log')} already held. {db} has {count(total, 'game')}."
    ]
    lines += [f"Passed over {count(report.passed_over, 'file')} of other kinds."] if report.passed_over else []
    lines += [one_line(f"Flagged: game {id[:12]}. {fault}") for id, fault in report.flagged.items()]
    lines += [one_line(f"Waiting: {it.file}: {it.message}") for it in report.waiting]
    lines += [one_line(f"Not added: {it.file}: {it.message}") for it in report.refused]
    shell.settings.status = int(bool(report.refused or report.waiting or report.flagged))
    step = "`adjudicator referee review FILE...` weighs a bad file" if shell.settings.status else None
    data = {**asdict(report), "games": total, "flagged": _by_game(report.flagged)}
    shell.emit(data, *lines, f"Next: {step or f'`adjudicator archive list --db {db}`'}.")


def _by_game(messages: dict[str, str]) -> list[dict[str, str | None]]:
    return [{"game": id or None, "message": message} for id, message in messages.items()]


def _show(games: list[store.Row], more: bool = False) -> None:
    rows = [
        (
            game["id"][:12],
            game["started"][:10],
            game["scenario"][:40],
            game["players"][:50],
            game["entries"],
            ("" if game["valid"] else "FLAGGED: ")
            + (game["result"] or ("forked" if game["fault"] else game["stage"]))[:60],
            " ".join(filter(None, (game["event"], game["round"]))),
        )
        for game in games
    ]
    head, *table = shell.table([("Game", "Begun", "Scenario", "Players", "Entries", "Result", "Event"), *rows])
    lines = [head] if games else ["No games."]
    for game, row in zip(games, table, strict=True):
        match = game.get("match")
        lines += [row, *([one_line(f"    entry {match['entry']}: {match['text'][:200]}")] if match else [])]
    lines += ["There are more: narrow the search, or raise --limit."] if more else []
    step = (
        "`adjudicator archive export GAME -o FILE` gives a game's log" if games else "add games, or search more widely"
    )
    shell.emit(games, *lines, f"Next: {step}.")


@app.command("list")
def list_games(db: Db = DEFAULT, event: Event = None, round: Round = None) -> None:
    """List the games, the newest first."""
    with store.opened(db) as archive:
        _show(queries.search(archive, Query(event=event, round=round)))


@app.command()
def search(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="WORDS...", help="In orders, chat, names or opened notes.")
    ] = None,
    db: Db = DEFAULT,
    player: Player = None,
    key: Annotated[
        str | None, typer.Option("--key", metavar="KEY", help="A public key, or the start of its fingerprint.")
    ] = None,
    scenario: Scenario = None,
    result: Annotated[
        str | None, typer.Option(metavar="R", help="The winning seat, draw, finished, unfinished; or won or lost.")
    ] = None,
    since: Since = None,
    until: Until = None,
    event: Event = None,
    round: Round = None,
    forked: Annotated[bool, typer.Option("--forked", help="Only games with a fork, open or settled.")] = False,
    limit: Annotated[int, typer.Option(metavar="N", min=0, max=10**9, help="At most so many; 0 for all.")] = 100,
) -> None:
    """Find games. Everything that you give must hold."""
    text = " ".join(f'"{word}"' if " " in word and '"' not in word else word for word in words or ())
    query = Query(text, player, key, scenario, result, since, until, event, round, forked)
    with store.opened(db) as archive:
        games = queries.search(archive, query, limit and limit + 1)
    if (more := 0 < limit < len(games)) and shell.settings.json:
        shell.warn(f"Only the newest {limit} are given: raise --limit for more.")
    _show(games[: limit or None], more)


@app.command()
def stats(
    db: Db = DEFAULT,
    player: Player = None,
    scenario: Scenario = None,
    since: Since = None,
    until: Until = None,
    event: Event = None,
) -> None:
    """Count games, orders and dice, and each scenario's wins by seat."""
    with store.opened(db) as archive:
        it = queries.stats(archive, Query(player=player, scenario=scenario, since=since, until=until, event=event))
    rows = [
        (
            row["scenario"],
            row["pack"] or "",
            row["games"],
            row["finished"],
            row["mails_a_turn"] or "",
            ", ".join(f"{seat} {wins}" for seat, wins in row["wins"].items()),
        )
        for row in it["scenarios"]
    ]
    shell.emit(
        it,
        f"{count(it['games'], 'game')} by {count(it['players'], 'player')}: {it['finished']} finished, "
        f"{it['forked']} with a fork.",
        f"{count(it['entries'], 'entry', 'entries')}, {count(it['dice_rolled'], 'die', 'dice')}, "
        f"{count(it['orders_checked'], 'order')} checked and {it['orders_declared']} only declared.",
        *(shell.table([("Scenario", "Pack", "Games", "Finished", "Mails a turn", "Wins"), *rows]) if rows else ()),
        "Next: `adjudicator archive standings` ranks the players.",
    )


@app.command()
def standings(
    db: Db = DEFAULT,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write them as CSV.")] = None,
    event: Event = None,
    round: Round = None,
    scenario: Scenario = None,
    since: Since = None,
    until: Until = None,
) -> None:
    """Rank the players: a point for a win, and half for a draw."""
    _check_output(output, db)
    with store.opened(db) as archive:
        rows = queries.standings(archive, Query(scenario=scenario, since=since, until=until, event=event, round=round))
    if output is not None:
        shell.write(output, queries.as_csv(queries.STANDINGS, rows))
    if str(output) != "-":
        table = shell.table([[name.capitalize() for name in queries.STANDINGS], *(list(it.values()) for it in rows)])
        step = f"open {output} in a spreadsheet" if output else "add -o FILE for CSV"
        shell.emit(rows, *(table if rows else ["No games."]), f"Next: {step}.")


@app.command()
def tag(
    games: Annotated[list[str], typer.Argument(metavar="GAME...", help="Ids, or their beginnings.")],
    db: Db = DEFAULT,
    event: Event = None,
    round: Round = None,
) -> None:
    """Put games in an event or a round. An empty name takes them out."""
    if event is None and round is None:
        raise Malformed("Give --event, --round or both.")
    with store.opened(db) as archive, store.transaction(archive):
        ids = list(dict.fromkeys(queries.game_id(archive, game) for game in games))
        for id in ids:
            store.tag(archive, id, _tag(event), _tag(round))
    shell.emit(
        {"games": ids}, f"Tagged {count(len(ids), 'game')}.", "Next: `adjudicator archive standings --event NAME`."
    )


@app.command()
def export(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="PATH", help="A file, or a folder for several.")],
    games: Annotated[list[str] | None, typer.Argument(metavar="GAME...", help="Ids; by default every game.")] = None,
    db: Db = DEFAULT,
    event: Event = None,
    round: Round = None,
) -> None:
    """Write games' logs, byte for byte as they were kept."""
    _check_output(output, db)
    files: dict[str, Path] = {}
    with store.opened(db) as archive:
        ids = [queries.game_id(archive, game) for game in games or ()]
        single = len(ids) == 1 and not output.is_dir()
        if not single and (str(output) == "-" or output.is_file()):
            raise Malformed("Name one game, or give -o a folder.")
        for id in ids or [game["id"] for game in queries.search(archive, Query(event=event, round=round))]:
            try:
                log = store.sound_log(archive, id)
            except Damaged as error:
                if single:
                    raise
                shell.warn(f"Warning: {error}")
                shell.settings.status = 2
                continue
            if not single:
                output.mkdir(parents=True, exist_ok=True)
            files[id] = output if single else output / f"{safe_name(id[:24], 'game')}.pbem"
            shell.write(files[id], log)
    if str(output) != "-":
        data = {"games": [{"game": id, "file": file} for id, file in files.items()]}
        shell.emit(
            data, f"Wrote {count(len(files), 'log')} to {output}.", "Next: `adjudicator verify FILE` checks one."
        )


@app.command()
def check(
    db: Db = DEFAULT,
    refresh: Annotated[bool, typer.Option("--refresh", help="Write rows again that do not match their log.")] = False,
    jobs: Jobs = None,
) -> None:
    """Verify everything again."""
    from adjudicator.archive import checking

    with store.opened(db) as archive, _bar() as bar:
        it = checking.check(archive, refresh=refresh, jobs=jobs, progress=bar)
    lines = [f"Verified {count(it.games, 'game')} again: {count(len(it.problems), 'problem')}."]
    lines += [one_line(f"Problem: {f'game {id[:12]}. ' if id else ''}{text}") for id, text in it.problems.items()]
    lines += [one_line(f"Flagged, as before: game {id[:12]}. {fault}") for id, fault in it.flagged.items()]
    lines += [f"Wrote the rows of {count(len(it.refreshed), 'game')} again."] if it.refreshed else []
    lines += [f"Waiting for earlier entries: {count(it.waiting, 'log')}."] if it.waiting else []
    lines += [f"Left by an interruption: {count(it.unfinished, 'log')}. Run `archive add`."] if it.unfinished else []
    shell.settings.status = int(bool(it.problems))
    data = {"valid": not it.problems, **asdict(it), "problems": _by_game(it.problems), "flagged": _by_game(it.flagged)}
    shell.emit(data, *lines, f"Next: {'do as each problem says' if it.problems else f'keep a copy of {db} elsewhere'}.")


@app.command()
def publish(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new folder, or one that this command wrote.")],
    db: Db = DEFAULT,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="The site's heading.")] = None,
    event: Event = None,
    round: Round = None,
    finished: Annotated[bool, typer.Option("--finished", help="Only games that have a result.")] = False,
    packs: Annotated[bool, typer.Option("--packs", help="Include owners' packs, and replays of them.")] = False,
    files: Annotated[bool, typer.Option("--files", help="Include attached files, but none with a password.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only list what would become public.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask, even on a terminal.")] = False,
    jobs: Jobs = None,
) -> None:
    """List the addresses and chat that would become public, then write a static site of replays and logs."""
    from adjudicator.archive import site
    from adjudicator.archive.privacy import Policy

    site.check_folder(folder)
    policy, query = Policy(packs, files), Query(event=event, round=round, result="finished" if finished else None)
    with store.opened(db) as archive:
        archive.execute("begin")  # what is written is what was listed, whatever is added meanwhile
        if not (games := queries.search(archive, query)):
            raise Malformed("There are no such games to publish. See `adjudicator archive list`.")
        with _bar() as bar:
            exposures = site.survey(archive, games, policy, jobs, bar)
        addresses = sorted({address for it in exposures for address in it.addresses})
        shell.say("These addresses would become public:" if addresses else "No addresses would become public.")
        shell.say(*(f"  {one_line(address)}" for address in addresses))
        for game, it in zip(games, exposures, strict=True):
            parts = (("Public", it.chat), ("Public file", it.files), ("Left out", it.withheld))
            if lines := [f"  {name}: {one_line(text)}" for name, texts in parts for text in texts]:
                shell.say(one_line(f"Game {game['id'][:12]}, {game['players']}:"), *lines)
        shell.say("Names, keys and all orders become public too. Signed lines cannot be edited without breaking them.")
        asks = shell.interactive() and not (yes or dry_run)
        if writes := not dry_run and (not asks or input("Write the site? [y/N] ").strip().lower() in ("y", "yes")):
            heading, ranked = printable(title or event or "Games"), queries.standings(archive, query)
            with _bar() as bar:
                site.publish(archive, games, ranked, folder, heading, policy, jobs, bar)
    data = {"published": writes, "folder": folder, "addresses": addresses, "games": [asdict(it) for it in exposures]}
    done = f"Wrote {count(len(games), 'game')} to {folder}." if writes else "Nothing was written."
    step = f"if the players agree to all that, upload {folder}" if writes else "ask the players, then publish"
    shell.emit(data, done, f"Next: {step}.")
