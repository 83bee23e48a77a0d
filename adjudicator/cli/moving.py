"""Making a move, and writing its file."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from adjudicator.authoring.thrift import REPORT_ONLY, Care
from adjudicator.cli import shell
from adjudicator.cli.common import Eml, GameName, Output, PassedOver
from adjudicator.cli.delivering import deliver
from adjudicator.desk import signing
from adjudicator.desk.game import StoredGame
from adjudicator.desk.signing import Review, why_empty
from adjudicator.desk.telling import as_read
from adjudicator.post import witness
from adjudicator.text import one_line

app = typer.Typer()

Short = Annotated[bool, typer.Option("--short", help="Leave out the entries that your opponent has answered.")]


@app.command()
def move(
    game: GameName,
    orders: Annotated[Path | None, typer.Argument(help="A text file of orders; - is standard input.")] = None,
    output: Output = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Check, and list what the plan misses. Sign nothing.")
    ] = False,
    short: Short = False,
    eml: Eml = False,
    anyway: Annotated[bool, typer.Option("--anyway", help="Sign in spite of a warning.")] = False,
    confirm: Annotated[str | None, typer.Option(metavar="ID", help="After a restore: your last entry's id.")] = None,
    passed_over: PassedOver = False,
    ask: Annotated[bool, typer.Option("--ask", help="If the dice spoil a planned attack, stop and ask me.")] = False,
    careful: Annotated[
        bool | None,
        typer.Option(
            "--careful/--as-written",
            help="Refuse a line that must fail, and add what saves mail. With --json, the default is --as-written.",
            show_default=False,
        ),
    ] = None,
) -> None:
    """Check your orders, sign them, and write the move file. With no orders, give only what you owe."""
    stored = shell.home().game(game)
    text = shell.read_orders(orders)
    folder = orders.parent if orders else None
    if careful is None:
        careful = not shell.settings.json
    care = Care(tries=not ask) if careful else REPORT_ONLY
    if dry_run:
        _dry_run(stored, signing.review(stored, text, folder, care), care, anyway=anyway)
        return
    shell.check_output(output)  # again, since it may be the file of orders
    shown = shell.interactive() and bool(text.strip()) and not anyway and stored.judgement.waiting_for == stored.seat
    if shown and not _still_wanted(signing.review(stored, text, folder, care), care):
        shell.say("Nothing was signed.")
        return
    reason = None if text.strip() else why_empty(stored)
    sign = partial(signing.move, stored, text, folder=folder, anyway=anyway, confirm=confirm, short=short, care=care)

    def hand_over(sent: signing.Sent) -> None:
        found = sent.rehearsal
        for refusal in (*found.failing, *found.idle):
            shell.warn(one_line(f"Warning: this fails whatever the dice: {refusal}"))
        notes = [] if shown else found.notes()
        if reason is not None and sent.entry is not None:
            notes.append(f"This move has no orders. {reason}")
        lines = map(one_line, notes)
        deliver(sent, output, *lines, eml=eml, passed_over=passed_over, rehearsal=found.json(), why_empty=reason)

    witness.move(stored, text, sign, short=short, hand_over=hand_over)


def _still_wanted(reviewed: Review, care: Care) -> bool:
    """Show a person what the program adds and what the plan may cost, and let them think again."""
    signing.object_to(reviewed, care)
    found = reviewed.rehearsal
    shell.say(*map(one_line, [*found.warnings, *found.notes()]))
    if found.tried:
        shell.say("To be asked instead, answer no, and move again with --ask.")
    return shell.agrees("Sign?") if found.tried or found.idle or found.worth_a_look else True


def _dry_run(game: StoredGame, reviewed: Review, care: Care, *, anyway: bool) -> None:
    draft, checked, _, found = reviewed
    if care.refuses and found.failing and not anyway:
        signing.object_to(reviewed, care)
    lines = shell.events(as_read(draft.events, draft.history.rules.spelt))
    if checked.plan:
        lines += ["Then your plan:", *(f"  {line}" for line in checked.plan)]
    if checked.unsent:
        lines += ["Not sent:", *(f"  {line}" for line in checked.unsent.values())]
    lines += map(one_line, found.notes(whole=True))
    warnings = [*checked.warnings, *(f"This fails whatever the dice: {it}" for it in found.failing), *found.warnings]
    lines += [one_line(f"Warning: {warning}") for warning in warnings]
    if warnings:
        lines.append("Nothing was signed. Next: put that right, or move again with --anyway and without --dry-run.")
    elif found.costly:
        lines.append("The orders are legal, but will often cost more mail. Nothing was signed.")
        lines.append("Next: cover those cases, or move again without --dry-run.")
    else:
        lines.append("The orders pass. Nothing was signed. Next: move again without --dry-run.")
    data = {
        "name": game.name,
        "signed": False,
        "orders": checked.lines,
        "events": draft.events,
        "plan": checked.plan,
        "unsent": list(checked.unsent.values()),
        "uncovered": list(map(asdict, found.gaps)),
        "warnings": checked.warnings,
        "rehearsal": found.json(),
    }
    shell.emit(data, *lines)


@app.command()
def resign(
    game: GameName,
    output: Output = None,
    text: Annotated[str, typer.Option(help="A parting word.")] = "",
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
) -> None:
    """Give the game up, with or without the pen."""
    stored = shell.home().game(game)
    if shell.interactive() and not yes and not shell.agrees("Resigning is final. Resign?"):
        shell.say("Nothing was signed.")
        return
    deliver(signing.resign(stored, text), output)


@app.command()
def resend(game: GameName, output: Output = None, short: Short = False, eml: Eml = False) -> None:
    """Write your last move file again."""
    deliver(signing.resend(shell.home().game(game), short=short), output, eml=eml)


@app.command()
def export(
    game: GameName,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="Where to write the log.")],
    files: Annotated[bool, typer.Option(help="Whether to keep attached files in it.")] = True,
) -> None:
    """Write the game's plain .pbem log."""
    judgement = shell.home().game(game).judgement
    shell.write(output, judgement.log(files=files))
    if str(output) != "-":
        data = {"game": judgement.played.id, "head": judgement.played.head, "file": output}
        shell.emit(data, f"Wrote {output}.", f"Next: anyone can check it with `adjudicator verify {output}`.")
