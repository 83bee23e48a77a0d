"""Who owes what, and by when. It replays a game only if its log has changed."""

from datetime import UTC, datetime
from typing import Annotated, Any

import typer

from adjudicator.cli import shell
from adjudicator.text import one_line

app = typer.Typer()


@app.command()
def status(game: Annotated[str | None, typer.Argument(help="One game; by default, all.")] = None) -> None:
    """Say who owes what in your games, and when it is due."""
    home = shell.home()
    me, now = home.identity, datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    rows = [home.summary(name) for name in ([home.find(game)] if game else home.names())]
    lines = [] if rows else [f"{me.name} has no games."]
    for row in rows:
        row["late"], row["overdue"] = (bool(row.get(key)) and now > row[key] for key in ("due", "overdue_after"))
        row["restored"] = (home.games_path / row["name"] / "restored").exists()
        lines += map(one_line, _lines(row))
    mine = next((row["name"] for row in rows if row.get("my_move")), None)
    step = (
        f"`adjudicator show {mine}`, then `adjudicator move {mine}`"
        if mine
        else "`adjudicator receive FILE` when a move comes"
    )
    shell.emit(rows[0] if game else rows, *lines, f"Next: {step if rows else 'adjudicator scenarios'}.")


def _lines(row: dict[str, Any]) -> list[str]:
    if "problem" in row:
        return [f"{row['name']}: {row['problem']}"]
    pack = f", {row['pack']} pack" if row["pack"] else ""
    lines = [f"{row['name']}: {row['title']}{pack}; you are {row['seat']}; {row['entries']} entries"]
    lines.append(f"  {'YOUR MOVE. ' if row['my_move'] else ''}{row['standing']}")
    if row["due"]:
        state = "Overdue: it was due" if row["overdue"] else "Late, but within the grace: due" if row["late"] else "Due"
        away = f"; away until {_day(row['away_until'])}" if row["away_until"] else ""
        lines.append(f"  {state} {_day(row['due'])}, by the clock of {row['clock']}{away}.")
    return lines + (["  Restored from a file: your next move needs --confirm."] if row["restored"] else [])


def _day(time: str) -> str:
    return f"{time[:10]} {time[11:16]} UTC"
