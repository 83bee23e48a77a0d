"""Who owes what, and by when. It replays a game only if its log has changed."""

from datetime import UTC, datetime
from typing import Annotated, Any

import typer

from adjudicator.cli import shell
from adjudicator.desk.summaries import lateness
from adjudicator.text import one_line

app = typer.Typer()


@app.command()
def status(game: Annotated[str | None, typer.Argument(help="One game; by default, all.")] = None) -> None:
    """Say who owes what in your games, and when it is due."""
    home = shell.home()
    me = home.identity
    names = [home.find(game)] if game else home.sides()
    rows = [home.summary(name) for name in names]
    for row in rows:
        state = lateness(row, datetime.now(UTC))
        row |= {"late": state in ("late", "overdue"), "overdue": state == "overdue"}
        row["restored"] = (home.games_path / row.get("stored_as", row["name"]) / "restored").exists()
        shell.say(*map(one_line, _lines(row)))
    if not rows:
        shell.say(f"{me.name} has no games.")
    shell.emit(rows[0] if game else rows, f"Next: {_next_step(rows)}.")


def _next_step(rows: list[dict[str, Any]]) -> str:
    for row in rows:
        if row.get("my_move"):
            return f"`adjudicator show {row['name']}`, then `adjudicator move {row['name']}`"
    return "`adjudicator receive FILE` when a move comes" if rows else "adjudicator scenarios"


def _lines(row: dict[str, Any]) -> list[str]:
    if "problem" in row:
        return [f"{row['name']}: {row['problem']}"]
    pack = f", {row['pack']} pack" if row["pack"] else ""
    if lost_to := row.get("replaced_by") or row.get("taken_by"):
        how = f"has passed to {lost_to}" if row["replaced_by"] else f"went to {lost_to}, who answered first"
        return [f"{row['name']}: {row['title']}{pack}; your side, {row['seat']}, {how}. Your key cannot move in it."]
    lines = [f"{row['name']}: {row['title']}{pack}; you are {row['seat']}; {row['entries']} entries"]
    lines.append(f"  {'YOUR MOVE. ' if row['my_move'] else ''}{row['standing']}")
    if row["due"]:
        away = f"; away until {_day(row['away_until'])}" if row["away_until"] else ""
        due = "Overdue: it was due" if row["overdue"] else "Late, but within the grace: due" if row["late"] else "Due"
        lines.append(f"  {due} {_day(row['due'])}, by the clock of {row['clock']}{away}.")
    if row.get("away_claimed"):
        claim = f"{row['waiting_for']} claims to be away until {_day(row['away_claimed'])}"
        lines.append(f"  {claim}. That came too late, or is too long, to hold the clock.")
    if row["restored"]:
        lines.append("  Restored from a file: your next move needs --confirm.")
    return lines


def _day(time: str) -> str:
    return f"{time[:10]} {time[11:16]} UTC"
