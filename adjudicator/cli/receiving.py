"""Receiving a move, and telling what it brought."""

from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from adjudicator.cli import shell
from adjudicator.cli.common import Files, PassedOver
from adjudicator.cli.company import message_lines
from adjudicator.desk import exchange, messages, prepared, signing
from adjudicator.desk.game import StoredGame
from adjudicator.desk.letter import new_deal, standing
from adjudicator.desk.telling import as_read, worth_telling
from adjudicator.errors import AdjudicatorError, Malformed, OutOfTurn, exit_status
from adjudicator.log.bodies import WITNESS
from adjudicator.log.pool import game_of
from adjudicator.post import answering, witness
from adjudicator.ruleset.contract import Json
from adjudicator.text import one_line

app = typer.Typer()


@app.command()
def receive(
    files: Files,
    name: Annotated[str | None, typer.Option(metavar="GAME", help="A name for a game that this restores.")] = None,
    passed_over: PassedOver = False,
    reply: Annotated[
        bool, typer.Option("--reply", help="If you have nothing to order, also write the move file to send back.")
    ] = False,
) -> None:
    """Verify and store what is new, and tell what happened."""
    logs = shell.logs_in(files)
    if not any(map(game_of, logs)):
        _refuse_a_pairing(logs)
    reports = []
    for received in witness.receive(shell.home(), logs, name):
        replies = reply and received.judgement.fault is None and signing.why_empty(received.game) is not None
        if replies and (reason := answering.reason_to_hold(received.game, (), 0)):
            shell.warn(one_line(f"Warning: no reply was written, because {reason}. Read the move first."))
            replies = False
        ready = prepared.due(received.game) is not None
        reports.append(tell(received, advise=not (replies or ready), passed_over=passed_over))
        if replies:
            reports[-1] |= _reply(received.game)
        elif ready:
            reports[-1] |= _send_prepared(received.game)
    shell.emit(reports[0] if len(reports) == 1 else {"games": reports})


def _refuse_a_pairing(logs: list[bytes]) -> None:
    from adjudicator.events.tickets import ticket_in  # no ordinary move needs it

    if (ticket := ticket_in(logs)) is not None:
        raise Malformed(f"This is no move, but a pairing ({ticket.title}). Give it to `adjudicator join`.")


def _reply(game: StoredGame) -> dict[str, Any]:
    reason = signing.why_empty(game)
    sent = witness.move(game, "", partial(signing.move, game))
    return _send_back(sent, f"You have no orders to give. {reason}") | {"why_empty": reason}


def _send_prepared(game: StoredGame) -> dict[str, Any]:
    try:
        sent = answering.sign_prepared(game)
    except AdjudicatorError as error:
        shell.warn(one_line(f"Warning: {error} See `adjudicator prepare {game.name}`."))
        return {}
    if sent is None:
        return {}
    shell.say(*shell.events(as_read(worth_telling(sent.events), game.judgement.played.rules.spelt)))
    return _send_back(witness.complete(sent), "The orders that you prepared are now sealed and signed.")


def _send_back(sent: signing.Sent, words: str) -> dict[str, Any]:
    path = Path(sent.filename)
    shell.write(path, sent.text.encode())
    waiting = sent.judgement.waiting_for
    side = sent.game.side_to_move()
    step = f"see `adjudicator options {side.name}`, as it is your move" if side.seat == waiting else f"send {path} back"
    shell.say(one_line(words), f"Move file: {path}", f"Next: {step}.")
    return {"file": path, "my_move": waiting == sent.game.seat, "waiting_for": waiting}


def tell(received: exchange.Received, *, advise: bool = True, passed_over: bool = False) -> dict[str, Any]:
    """Print what was received, and return it for --json. Without `advise`, only a step that needs a person is named."""
    game = received.game
    judgement = received.judgement
    for warning in received.warnings:
        shell.warn(f"Warning: {warning}")
    lines = _story(received, passed_over)
    new = {notice.id for notice in received.notices}
    mine = {message.id: message for message in messages.read(game) if message.id in new} if new else {}
    noticed = [notice for notice in judgement.brief.notices if notice.id in new] if new else []
    lines += [one_line(f"Notice from {it.seat}: {it.kind}. {it.text}").rstrip() for it in noticed if it.id not in mine]
    lines += [line for message in mine.values() for line in message_lines(message)]
    lines += [f"Attached file: {path}" for path in received.files]
    coming, prompt = _my_answer(received)
    if to_come := as_read(worth_telling(coming, passed_over=passed_over), judgement.played.rules.spelt):
        lines += ["With your answer, this happens (it is fixed, whatever you order):", *shell.events(to_come)]
    to_order = prompt is not None and judgement.played.proposal is None
    lines += [f"{new_deal(judgement)} It is your move.".strip() if to_order else standing(judgement)]
    lines += [f"State file: {game.state_path}"]
    if judgement.fault is not None:
        shell.settings.status = exit_status(judgement.fault.kind)
        lines.append(one_line(judgement.fault.message))
    if judgement.played.proposal is not None and judgement.waiting_for == game.seat:
        lines.append(f"Next: `adjudicator agree {game.name}` or `adjudicator decline {game.name}`.")
    elif prompt is not None and prepared.due(game) is None:
        lines.append(f"Next: {one_line(prompt)}")
        lines.append(
            f"See `adjudicator options {game.name}`, write your orders, and run `adjudicator move {game.name} FILE`."
        )
    elif advise:
        lines.append(f"Next: {_advice(received)}.")
    shell.say(*lines)
    received.told()
    return {
        **{key: value for key, value in game.summary().items() if key != "standing"},
        "changed": received.changed,
        "restored": received.restored,
        "events": [*received.events, *coming],
        "notices": [notice.model_dump() for notice in noticed],
        "messages": list(map(asdict, mine.values())),
        "prompt": prompt,
        "files": received.files,
        "state": game.state_path,
        "warnings": received.warnings,
        "fault": judgement.fault and judgement.fault.model_dump(),
    }


def _story(received: exchange.Received, passed_over: bool) -> list[str]:
    name = received.game.name
    entries = received.judgement.played.entries
    lines = []
    if not received.changed and received.warnings:
        lines.append(f"{name} is unchanged.")
    elif not received.changed:
        lines.append(f"{name}: you already hold all of this.")
    elif received.restored:
        lines.append(f"{name} is restored, up to entry {len(entries) - 1}.")
    events = as_read(
        worth_telling(received.events, passed_over=passed_over), received.game.judgement.played.rules.spelt
    )
    for n in sorted({event["entry"] for event in events}):
        lines.append(f"{name}, entry {n}, by {entries[n].body.seat}:")
        lines += shell.events(event for event in events if event["entry"] == n)
    return lines


def _my_answer(received: exchange.Received) -> tuple[list[Json], str | None]:
    """What this player's next entry will reveal, and what they are then asked."""
    game = received.game
    judgement = received.judgement
    if not game.summary()["my_move"] or judgement.over:
        return [], None
    try:
        pad = signing.pad(game)
    except (Malformed, OutOfTurn) as error:
        shell.warn(f"Warning: what your answer will show cannot be told yet. {error}")
        return [], None
    coming = [{"entry": len(judgement.played.entries), **event} for event in pad.events]
    return coming, pad.ask.prompt if pad.ask else None


def _advice(received: exchange.Received) -> str:
    """The next step when there are no orders to write."""
    game = received.game
    judgement = received.judgement
    if game.summary()["replaced_by"]:
        return "nothing more is needed from you in this game"
    if prepared.round_of(game) and judgement.waiting_for != game.seat and prepared.text_of(game) is None:
        return f"all are sealing orders. You can write yours now, with `adjudicator prepare {game.name} FILE`"
    if judgement.waiting_for == WITNESS:
        return f"the dice have not come yet. Get them with `adjudicator witness sync {game.name}`"
    if judgement.waiting_for == game.seat or judgement.owes_disclosure(game.seat):
        with suppress(Malformed):  # a locked key has been warned of
            if reason := signing.why_empty(game):
                return one_line(f"no orders are needed. {reason} Run `adjudicator move {game.name}`, and send the file")
        return f"no orders are needed. Run `adjudicator move {game.name}`, and send the file"
    if judgement.stage == "closed":
        return f"keep the game with `adjudicator export {game.name} -o FILE`"
    return "wait for the next move file"
