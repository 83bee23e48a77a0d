"""What a referee signs: a receipt, and each kind of ruling."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from adjudicator.cli import shell
from adjudicator.cli.common import Files, Output, public_key
from adjudicator.cli.referee.cases import Game, one_case
from adjudicator.desk.letter import standing
from adjudicator.desk.profile import correction_in
from adjudicator.log.bodies import stamp
from adjudicator.referee import rulings
from adjudicator.replay import clock
from adjudicator.text import one_line

app = typer.Typer()
rule = typer.Typer(name="rule", help="Sign a ruling, as the game's referee.")
app.add_typer(rule)

Seat = Annotated[str, typer.Argument(metavar="SEAT")]
Correction = Annotated[
    str, typer.Argument(metavar="CORRECTION", help='In quotes, as after `propose`, such as "take back 12".')
]
Winner = Annotated[str, typer.Argument(metavar="SEAT|draw")]
Branch = Annotated[str, typer.Argument(metavar="ID", help="The branch that stands, as `review` names it.")]
Reason = Annotated[str, typer.Option("--text", metavar="TEXT", help="Your reason, which is signed with it.")]
Anyway = Annotated[bool, typer.Option("--anyway", help="Sign in spite of a warning.")]


def _sign(
    kind: rulings.Kind, files: Files, output: Output, text: str, anyway: bool, game: Game, **details: str
) -> None:
    home = shell.home()
    case = one_case(files, game)
    ruling = rulings.decide(case, home.identity.key, datetime.now(UTC), kind, **details)
    ruled = rulings.sign(case, ruling, home.signer(), datetime.now(UTC), text=text, anyway=anyway)
    judgement = ruled.judgement
    path = output or Path(f"{ruling.kind}-{case.game[:8]}-{ruled.notice.id[:6]}.txt")
    shell.write(path, ruled.text.encode())
    for warning in ruling.doubts:
        shell.warn(f"Warning: {one_line(warning)}")
    if str(path) == "-":
        return
    outcome = judgement.closed[0]
    due = clock.deadline(judgement)
    lines = [one_line(ruling.says), *ruling.effects, standing(judgement)]
    if due and not outcome:
        lines.append(f"It is due by {stamp(due.due)}, and overdue after {stamp(due.overdue)}.")
    lines += [f"Still open: {one_line(fault.message)}" for fault in judgement.faults if fault.kind == "fork"]
    data = {
        "game": case.game,
        "notice": ruled.notice.id,
        "kind": ruling.kind,
        "head": judgement.played.head,
        "file": path,
        "stage": judgement.stage,
        "result": outcome and outcome.model_dump(),
        "waiting_for": judgement.waiting_for,
        "due": due and stamp(due.due),
        "overdue_after": due and stamp(due.overdue),
        "effects": ruling.effects,
        "warnings": ruling.doubts,
    }
    shell.emit(data, *lines, f"Next: send {path} to every player, and keep it with the game's other files.")


@app.command()
def receipt(files: Files, output: Output = None, text: Reason = "", anyway: Anyway = False, game: Game = None) -> None:
    """Sign that you have the latest entry. The clock of whoever owes the next one starts now."""
    _sign("receipt", files, output, text, anyway, game)


@rule.command()
def correction(
    what: Correction, files: Files, output: Output = None, text: Reason = "", anyway: Anyway = False, game: Game = None
) -> None:
    """Take entries back, set a piece right, allow an order, or name an edition, a time limit or a referee."""
    _sign("correction", files, output, text, anyway, game, what=correction_in(what, public_key))


@rule.command()
def result(
    winner: Winner, files: Files, output: Output = None, text: Reason = "", anyway: Anyway = False, game: Game = None
) -> None:
    """End the game with a winner, or a draw. For a shared win, write the seats as red,blue."""
    _sign("correction", files, output, text, anyway, game, what=f"result {winner}")


@rule.command()
def branch(
    entry: Branch, files: Files, output: Output = None, text: Reason = "", anyway: Anyway = False, game: Game = None
) -> None:
    """Pick one side of a fork."""
    _sign("branch", files, output, text, anyway, game, what=entry)


@rule.command()
def reseat(
    seat: Seat,
    key: Annotated[str, typer.Argument(metavar="KEY", help="The new public key, or its file.")],
    files: Files,
    output: Output = None,
    text: Reason = "",
    anyway: Anyway = False,
    game: Game = None,
) -> None:
    """Give a seat to a new key, when the old one is lost or its player has gone."""
    _sign("reseat", files, output, text, anyway, game, seat=seat, what=public_key(key))


@rule.command()
def witness(
    url: Annotated[str, typer.Argument(metavar="URL", help="The new witness's address.")],
    files: Files,
    key: Annotated[
        str | None, typer.Option("--key", metavar="KEY", help="Its public key; by default the witness is asked.")
    ] = None,
    output: Output = None,
    text: Reason = "",
    anyway: Anyway = False,
    game: Game = None,
) -> None:
    """Replace the dice witness."""
    _sign("witness", files, output, text, anyway, game, what=url, key=public_key(key) if key else "")


@rule.command()
def forfeit(
    seat: Seat, files: Files, output: Output = None, text: Reason = "", anyway: Anyway = False, game: Game = None
) -> None:
    """Put a seat out of the game, as if it had resigned."""
    _sign("forfeit", files, output, text, anyway, game, seat=seat)


@rule.command()
def skip(
    seat: Seat, files: Files, output: Output = None, text: Reason = "", anyway: Anyway = False, game: Game = None
) -> None:
    """Let the others play on past a late player's turn. The player stays in the game."""
    _sign("skip", files, output, text, anyway, game, seat=seat)
