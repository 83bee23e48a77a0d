"""The referee's screen: the finding on whatever the players sent, and the rulings that can follow from it.

The last ruling in each game is kept, with the whole game in it. So a receipt still counts when the next mails come.
"""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from flask import Blueprint, Response
from pydantic import Field

from adjudicator.catalog import find_ruleset
from adjudicator.desk import contacts, disk, signing
from adjudicator.desk.wording import plain
from adjudicator.errors import AdjudicatorError
from adjudicator.log.pool import game_of
from adjudicator.page.bodies import Files, Upload, named_logs
from adjudicator.page.lobby import disputes
from adjudicator.page.room import body, download, room
from adjudicator.post import witness
from adjudicator.post.addresses import usable
from adjudicator.replay import clock
from adjudicator.replay.judgement import Judgement
from adjudicator.replay.story import story_of
from adjudicator.ruleset.contract import Json
from adjudicator.views.page import replay_html

# Only a referee needs the package `referee`, which is slow to load. So it is imported where it is used.
if TYPE_CHECKING:
    from adjudicator.referee.case import Case
    from adjudicator.referee.rulings import Ruling

routes = Blueprint("refereeing", __name__)

_KEPT = "your last ruling"


class Papers(Files):
    """With no `game`, it is that of the last file."""

    game: Annotated[str, Field(pattern="^[0-9a-f]{0,64}$")] = ""


class Decision(Papers):
    kind: Literal["receipt", "skip", "forfeit", "reseat", "correction", "branch", "witness"]
    seat: str = ""
    what: Annotated[str, Field(max_length=2000)] = ""  # a correction, a key, a branch or an address
    text: Annotated[str, Field(max_length=2000)] = ""
    anyway: bool = False


def _kept(game: str) -> Path:
    return room().home.path / "rulings" / f"{game}.txt"


def _case(given: Papers) -> tuple["Case", list[str]]:
    """With what was wrong with the files that gave no log."""
    from adjudicator.referee import case

    logs, unread = named_logs(given.files) if given.files or not _kept(given.game).is_file() else ([], [])
    game = given.game or next(filter(None, (game_of(log) for _, log in reversed(logs))), "")
    if _kept(game).is_file():
        logs += named_logs([Upload.model_construct(name=_KEPT, data=disk.read(_kept(game)))])[0]
    return case.only(case.gather(logs, find_ruleset), game), unread


def referees(judgement: Judgement) -> bool:
    home, history = room().home, judgement.history
    return home.exists and history is not None and history.referee == home.identity.key


@routes.get("/cases")
def cases() -> Json:
    """The games that this referee has ruled on here, the latest first."""
    paths = sorted(room().home.path.glob("rulings/*.txt"), key=lambda path: -path.stat().st_mtime)
    heads = ((path, disk.read(path).decode(errors="replace").splitlines()[:2]) for path in paths)
    return {"cases": [{"game": path.stem, "title": lines[0], "last": lines[1]} for path, lines in heads if lines[1:]]}


@routes.post("/review")
def review() -> Json:
    """A finding on one game, with the proof that `verify` confirms by itself. It needs no key."""
    from adjudicator.referee import finding, proof

    one, unread = _case(body(Papers))
    judgement = one.judgement
    proved = proof.prove(one, find_ruleset) if judgement.history else None
    found = finding.find(one, proved, signing.now(), unread)
    return {
        "game": one.game,
        "title": judgement.history and judgement.played.scenario.title,
        "valid": found.valid,
        "summary": plain(judgement, found.summary),
        "players": [(it.seat, it.name) for it in found.verdict.players],
        "owed": found.owed and found.owed.model_dump(),
        "times": found.times if found.time_used else [],
        "sections": [(title, [plain(judgement, it) for it in points]) for title, points in found.sections],
        "proof": proved and proved.log.decode(errors="replace"),
        "has_referee": bool(found.verdict.referee),
        "bench": _bench(one) if referees(judgement) else None,
    }


@routes.post("/story")
def story() -> Response:
    """The replay page of the history that stands, without the players' chat."""
    one, _ = _case(body(Papers))
    page = replay_html(story_of(one.judgement.pool, find_ruleset, chat=False))
    return download(f"replay-{one.game[:8]}.html", page.encode())


def _bench(case: "Case") -> Json:
    """What this game's referee could rule now."""
    from adjudicator.referee import rulings

    judgement = case.judgement
    history, late = judgement.played, judgement.waiting_for
    fork = next((fork for fork in judgement.forks if not fork.chosen), None)
    can_receipt = False
    with suppress(AdjudicatorError):
        can_receipt = bool(rulings.receipt(case))
    return {
        "versions": fork and [disputes.version(judgement, limb) for limb in fork.branches],
        "receipt": can_receipt,
        "playing": judgement.stage == "playing",
        "over": judgement.over,
        "active": [seat for seat in history.active if seat in history.players],
        "no_skip": late and plain(judgement, rulings.why_not_skip(judgement, late) or ""),
        "moves": [move for move in disputes.moves(judgement) if move["undoable"]],
        "limit": clock.limit_of(judgement).days() if history.invitation.format > 1 else None,
        **disputes.corrections_open(history),
        "witness": witness.has_witness(judgement),
        "last": _mail(judgement) if _kept(case.game).is_file() else None,
    }


def _decided(given: Decision) -> tuple["Case", "Ruling"]:
    from adjudicator.referee import rulings

    case, _ = _case(given)
    return case, rulings.decide(case, room().home.identity.key, signing.now(), given.kind, given.seat, given.what)


@routes.post("/ruling")
def ruling() -> Json:
    """What a ruling would do, and what speaks against it. Nothing is signed."""
    _, decided = _decided(body(Decision))
    return {"says": decided.says, "effects": decided.effects, "doubts": decided.doubts}


@routes.post("/rule")
def rule() -> Json:
    from adjudicator.referee import rulings

    given = body(Decision)
    with room().lock:
        case, decided = _decided(given)
        ruled = rulings.sign(case, decided, room().home.signer(), signing.now(), text=given.text, anyway=given.anyway)
        disk.make_folder(_kept(case.game).parent)
        disk.write(_kept(case.game), ruled.text.encode())
    return _mail(ruled.judgement)


def _mail(judgement: Judgement) -> Json:
    history = judgement.played
    to = {usable(contacts.address_of(judgement, seat)) for seat in history.invitation.seats if seat in history.players}
    return {
        "file": f"ruling-{history.id[:8]}-{len(history.entries) - 1:04}.txt",
        "text": disk.read(_kept(history.id)).decode(errors="replace"),
        "title": history.scenario.title,
        "to": sorted(filter(None, to)),
    }
