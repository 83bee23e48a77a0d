"""Finding games in the archive, and counting them."""

from pathlib import Path
from typing import Annotated

import typer

from adjudicator.archive import queries, store
from adjudicator.archive.queries import Query
from adjudicator.archive.rows import Row, as_csv
from adjudicator.cli import shell
from adjudicator.cli.archive.common import DEFAULT, Db, Event, Round, check_output
from adjudicator.text import count, one_line

app = typer.Typer()

Player = Annotated[str | None, typer.Option(metavar="NAME", help="A part of a player's name, or their address.")]
Scenario = Annotated[str | None, typer.Option(metavar="NAME", help="A part of a scenario's name or title.")]
Since = Annotated[str | None, typer.Option(metavar="DATE", help="In play on or after this: 2027, 2027-08, 2027-08-15.")]
Until = Annotated[str | None, typer.Option(metavar="DATE", help="Begun on or before this.")]


def _show(games: list[Row], more: bool = False) -> None:
    if not games:
        shell.emit(games, "No games.", "Next: add games, or search more widely.")
        return
    headings = ("Game", "Begun", "Scenario", "Players", "Entries", "Result", "Event")
    head, *rows = shell.table([headings, *map(_row, games)])
    lines = [head]
    for game, row in zip(games, rows, strict=True):
        lines.append(row)
        if game["differences"]:
            lines.append(one_line(f"    {game['differences'][:300]}"))
        if part := game["part_of"]:
            lines.append(one_line(f"    Game {part['number']} of a match, with {part['other'][:12]}. {part['text']}"))
        if match := game.get("match"):
            lines.append(one_line(f"    entry {match['entry']}: {match['text'][:200]}"))
    if more:
        lines.append("There are more: narrow the search, or raise --limit.")
    shell.emit(games, *lines, "Next: `adjudicator archive export GAME -o FILE` gives a game's log.")


def _row(game: Row) -> tuple[object, ...]:
    unfinished = "forked" if game["fault"] else game["stage"]
    result = f"{game['won_by']} won: {game['result']}"[:70] if game["won_by"] else (game["result"] or unfinished)[:70]
    return (
        game["id"][:12],
        game["started"][:10],
        game["scenario"][:40],
        " v ".join(f"{side['name'][:25]} ({side['seat']})" for side in game["sides"])[:70],
        game["entries"],
        result if game["valid"] else f"FLAGGED: {result}",
        " ".join(filter(None, (game["event"], game["round"]))),
    )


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
    query = Query(
        text=text,
        player=player,
        key=key,
        scenario=scenario,
        result=result,
        since=since,
        until=until,
        event=event,
        round=round,
        forked=forked,
    )
    with store.opened(db) as archive:
        games = queries.search(archive, query, limit and limit + 1)
    more = 0 < limit < len(games)
    if more and shell.settings.json:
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
    lines = [
        f"{count(it['games'], 'game')} by {count(it['players'], 'player')}: {it['finished']} finished, "
        f"{it['forked']} with a fork.",
        f"{count(it['entries'], 'entry', 'entries')}, {count(it['dice_rolled'], 'die', 'dice')}, "
        f"{count(it['orders_checked'], 'order')} checked and {it['orders_declared']} only declared.",
    ]
    if rows:
        lines += shell.table([("Scenario", "Pack", "Games", "Finished", "Mails a turn", "Wins"), *rows])
    shell.emit(it, *lines, "Next: `adjudicator archive standings` ranks the players.")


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
    check_output(output, db)
    with store.opened(db) as archive:
        query = Query(scenario=scenario, since=since, until=until, event=event, round=round)
        rows = queries.standings(archive, query)
        for game in queries.odd_ones_out(archive, query) if event else ():
            shell.warn(_on_other_terms(game))
    if output is not None:
        shell.write(output, as_csv(queries.STANDINGS, rows))
    if str(output) != "-":
        step = f"open {output} in a spreadsheet" if output else "add -o FILE for CSV"
        shell.emit(rows, *(shell.standings(rows) if rows else ["No games."]), f"Next: {step}.")


def _on_other_terms(game: Row) -> str:
    referee = f"the referee {game['referee']}" if game["referee"] else "no referee"
    return one_line(
        f"Warning: game {game['id'][:12]} ({game['players']}) is counted, but is not on the terms of most of this "
        f"event's games. It has {game['days_a_move'] or 0:g} days a move and {referee}. To take it out, run "
        f'`adjudicator archive tag {game["id"][:12]} --event ""`.'
    )
