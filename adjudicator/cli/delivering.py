"""Handing a move file over to the player who signed it."""

from pathlib import Path
from typing import Any

from adjudicator.cli import shell
from adjudicator.desk import contacts
from adjudicator.desk.letter import standing
from adjudicator.desk.signing import Sent
from adjudicator.desk.telling import as_read, worth_telling
from adjudicator.errors import AdjudicatorError
from adjudicator.post import witness
from adjudicator.post.records import record_of
from adjudicator.text import count, one_line


def deliver(
    sent: Sent, output: Path | None, *lines: str, eml: bool = False, passed_over: bool = False, **fields: Any
) -> None:
    """Get any dice that a witness now owes, write the move file, tell what happened, and say what to do next.

    With `eml`, or an output named `.eml`, the file is a mail draft, which `receive` reads as well. `fields` join the
    JSON.
    """
    if sent.entry is not None:
        sent = witness.complete(sent)
    game = sent.game
    judgement = sent.judgement
    path = output or Path(sent.filename).with_suffix(".eml" if eml else ".txt")
    eml = eml or path.suffix.lower() == ".eml"
    try:
        shell.write(path, _as_mail(sent) if eml else sent.text.encode())
    except AdjudicatorError as error:
        error.message += f" Your move is signed and stored: get its file with `adjudicator resend {game.name}`."
        raise
    for warning in sent.warnings:
        shell.warn(f"Warning: {warning}")
    if str(path) == "-":
        return
    events = as_read(worth_telling(sent.events, passed_over=passed_over), game.judgement.played.rules.spelt)
    told = [*shell.events(events), *lines]
    if sent.unsent:
        told.append(f"Not sent, as play did not reach them in your turn: {count(len(sent.unsent), 'line')}.")
        told.append(f"They are kept in {game.draft_path}")
    told += [standing(judgement), f"State file: {game.state_path}", f"{'Draft' if eml else 'Move file'}: {path}"]
    data = {
        "name": game.name,
        "game": judgement.played.id,
        "seat": game.seat,
        "entry": sent.entry and sent.entry.body.n,
        "head": judgement.played.head,
        "file": path,
        "state": game.state_path,
        "stage": judgement.stage,
        "waiting_for": judgement.waiting_for,
        "events": sent.events,
        "unsent": sent.unsent,
        "warnings": sent.warnings,
    }
    shell.emit(data | fields, *told, f"Next: {_next_step(sent, path, eml)}.")


def _as_mail(sent: Sent) -> bytes:
    from adjudicator.post.letters import draft_of, left_out  # mail and pictures would add 0.1 s to every move

    if missed := left_out(sent.game):
        shell.warn(f"Warning: {missed}")
    return draft_of(sent)


def _next_step(sent: Sent, path: Path, eml: bool) -> str:
    game = sent.game
    if sent.judgement.waiting_for == game.seat and not sent.judgement.over:
        return f"it is still your move. See `adjudicator options {game.name}`; your next file will hold this one"
    if (side := game.side_to_move()).seat != game.seat:
        return f"your other side is to move. See `adjudicator options {side.name}`; its file will hold this one"
    if eml:
        return f"open {path} in your mail program, and send it to {_recipients(sent)}"
    return f"send {path} to {_recipients(sent)}"


def _recipients(sent: Sent) -> str:
    history = sent.judgement.played
    whom = ", ".join(f"{it.name} <{it.email}>" if it.email else it.name for it in contacts.addressees(sent.game))
    if history.unjoined and (given := record_of(sent.game).to):
        whom = ", ".join(given)
    if (event := history.invitation.event) is not None:
        whom += f", with a copy to the director of {event.terms.event} {event.terms.email and f'<{event.terms.email}>'}"
    return one_line(whom).rstrip()
