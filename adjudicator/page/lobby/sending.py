"""What follows a signature: the bot's or the witness's answer, and the files that leave."""

from collections.abc import Sequence
from dataclasses import replace

from flask import Response, request

from adjudicator.catalog import find_ruleset
from adjudicator.desk import contacts, signing
from adjudicator.desk.game import StoredGame
from adjudicator.log.bodies import WITNESS
from adjudicator.page.bodies import Body
from adjudicator.page.lobby.listing import memo_of, noting
from adjudicator.page.room import Routes, download, room
from adjudicator.post import witness
from adjudicator.post.errors import Undelivered
from adjudicator.post.letters import draft_of, recipients
from adjudicator.post.records import record_of
from adjudicator.replay.story import story_of
from adjudicator.ruleset.contract import Json
from adjudicator.views.page import replay_html

routes = Routes("sending", __name__)


def answered(game: StoredGame, *, notice: bool = False, warnings: Sequence[str] = ()) -> Json:
    """Let the bot or the witness answer what has just been signed. `send` says whether there is mail to send.

    A `notice` is sent even when it is the player's own move. The list shows the game as unsent until `handed_over`.
    """
    with room().lock:
        before = len(game.judgement.events)
        practice = room().bots.plays(game)
        if practice:
            room().bots.answer(game)
        notes = [*warnings, *_consulted(game)]
        judgement = game.judgement
        goes_on = judgement.waiting_for in (*game.own_seats(), WITNESS) and not judgement.over
        send = not practice and (notice or not goes_on)
        if send:
            not_yet_sent(game)
        return {"since": before if len(judgement.events) > before else None, "send": send, "notes": notes}


def noticed(sent: signing.Sent) -> Json:
    return answered(sent.game, notice=True)


def begun(sent: signing.Sent) -> Json:
    """As `answered`, for a game or a side that is new to this player."""
    return {"game": sent.game.name, **answered(sent.game, warnings=sent.warnings)}


def _consulted(game: StoredGame) -> list[str]:
    """Fetch the witness's entry, if the game waits for one. Returns what the player should be told."""
    if not witness.has_witness(game.judgement):
        return []
    try:
        return list(witness.complete(signing.resend(game)).warnings)
    except Undelivered as error:
        return [str(error)]


def not_yet_sent(game: StoredGame) -> None:
    with noting(game) as memo:
        memo.unsent = game.judgement.played.head


def handed_over(game: StoredGame) -> None:
    for side in game.sides():
        with noting(side) as memo:
            memo.unsent = ""


def fork_mail(game: StoredGame) -> str | None:
    """The move file with this player's pick of a fork that still waits. The stored log cannot hold that pick."""
    head, text = memo_of(game.path).fork_mail or ("", None)
    return text if head == game.judgement.played.head else None


def outgoing(game: StoredGame) -> signing.Sent:
    sent = signing.resend(game, latest=witness.has_witness(game.judgement))
    return replace(sent, text=fork_mail(game) or sent.text)


@routes.of_game("nudge", Body)
def nudge(game: StoredGame) -> Json:
    """Ask the bot or the witness again."""
    return answered(game)


@routes.of_game("sent", Body)
def sent(game: StoredGame) -> Json:
    handed_over(game)
    return {}


@routes.of_game("mail")
def mail(game: StoredGame) -> Json:
    sent = outgoing(game)
    history = sent.judgement.played
    return {
        "text": sent.text,
        "file": sent.filename,
        "title": history.scenario.title,
        "invites": bool(history.unjoined),
        "names": [it.name for it in contacts.addressees(game)],
        "event": history.invitation.event and history.invitation.event.terms.event,
        "to": recipients(game),
        "by_hand": fork_mail(game) is not None,
        "ways": [key.partition(" ")[0] for key, way in record_of(game).ways.items() if way.follow],
        "guided": memo_of(game.path).guided,
    }


@routes.of_game("move")
def move_file(game: StoredGame) -> Response:
    sent = outgoing(game)
    return download(sent.filename, sent.text.encode())


@routes.of_game("letter")
def letter(game: StoredGame) -> Response:
    sent = outgoing(game)
    return download(sent.filename.removesuffix(".txt") + ".eml", draft_of(sent), "message/rfc822")


@routes.of_game("log")
def log(game: StoredGame) -> Response:
    return download(f"{game.name}.pbem", game.judgement.log(files=request.args.get("files") != "no"))


@routes.of_game("replay")
def replay(game: StoredGame) -> Response:
    story = story_of(game.judgement.pool, find_ruleset, chat=request.args.get("chat") != "no")
    return download(f"{game.name}.html", replay_html(story).encode())
