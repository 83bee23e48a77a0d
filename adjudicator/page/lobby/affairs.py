"""All that a player signs besides a turn: proposals and their answers, notices, and the pick of a fork."""

from typing import Annotated

from flask import Blueprint, request
from pydantic import Field

from adjudicator.catalog import compared
from adjudicator.desk import disclosing, exchange, matches, signing, swapping
from adjudicator.desk.game import StoredGame
from adjudicator.desk.profile import correction_in, public_key_in
from adjudicator.desk.terms import terms_of
from adjudicator.errors import Malformed
from adjudicator.log.bodies import WITNESS
from adjudicator.page.lobby import disputes
from adjudicator.page.lobby.attachments import attached
from adjudicator.page.lobby.company import company
from adjudicator.page.lobby.listing import listed, noting
from adjudicator.page.lobby.sending import answered
from adjudicator.page.room import Body, body, check_head, keeping_draft, room
from adjudicator.post import records, witness
from adjudicator.ruleset.contract import Json
from adjudicator.text import one_line
from adjudicator.views import findings

routes = Blueprint("affairs", __name__)

Words = Annotated[str, Field(max_length=20_000)]


class Remark(Body):
    text: Words = ""


class Protest(Remark):
    entry: Annotated[int, Field(ge=0)]


class Absence(Remark):
    until: str


class AtHead(Body):
    head: str


class Proposal(AtHead):
    correction: Words  # what follows `propose`


class Disclosure(AtHead):
    anyway: bool = False


class Answer(AtHead):
    agree: bool


class TakeBack(AtHead, Protest):
    pass


class Handover(Body):
    key: Words
    name: str
    email: str = ""


class Swap(Body):
    seat: Words


class NewWitness(Body):
    url: Words


class Pick(Body):
    id: Annotated[str, Field(min_length=8, max_length=64)]


class Confirmation(Body):
    code: Annotated[str, Field(min_length=1, max_length=64)]


def _game(name: str) -> StoredGame:
    return room().home.game(name)


@routes.get("/games/<name>/affairs")
def affairs(name: str) -> Json:
    """What the game's menu and its banners show."""
    with room().lock:
        game = _game(name)
        judgement = game.judgement
        history = judgement.played
        latest = history.ruleset.editions[-1]
        newer = {"number": latest, "fixes": disputes.fixes(history)} if history.runner.latest_edition < latest else None
        return {
            **listed(room().home.summary(game.name)),
            **company(game),
            "players": [(seat, player.name) for seat, player in history.players.items() if seat != WITNESS],
            "can_propose": judgement.holds_pen(game.seat),
            "witness": witness.has_witness(judgement),
            "waits_for_dice": judgement.waiting_for == WITNESS,
            "restored": game.restored_path.exists(),
            "turns": history.runner.player_turns,
            "proposal": disputes.proposal(game),
            "request": disputes.request(game),
            "notices": disputes.notices(game),
            "fork": disputes.fork(game),
            "files": attached(game),
            "edition": newer,
            "match": _match(game),
            "no_swap": swapping.obstacle(game),
            "hold_cards": disclosing.reason_to_wait(judgement),
            "allowed": records.record_of(game).allowed.model_dump(),
            "correction": history.rules.correction and history.rules.correction.usage,
        }


def _match(game: StoredGame) -> Json | None:
    """None if the game cannot be part of one. With no `other` game, one may be begun."""
    if not matches.can_begin(game):
        return None
    other = matches.partner(room().home, game)
    found = other and matches.standing(game, other)
    return {"other": other and other.name, "text": found and found.text, "over": bool(found and found.over)}


@routes.post("/games/<name>/rematch")
def rematch(name: str) -> Json:
    body(Body)
    with room().lock:
        game = exchange.rematch(room().home, _game(name)).game
        return {"game": game.name, **answered(game)}


@routes.post("/games/<name>/swap")
def swap(name: str) -> Json:
    given = body(Swap)
    with room().lock:
        game = swapping.swap(room().home, _game(name), [given.seat]).game
        return {"game": game.name, **answered(game)}


@routes.get("/games/<name>/terms")
def terms(name: str) -> Json:
    with room().lock:
        judgement = _game(name).judgement
        return {
            "terms": judgement.played.scenario.terms,
            "conditions": terms_of(judgement),
            "facts": list(findings.facts(compared(judgement))),
        }


@routes.get("/games/<name>/moves")
def moves(name: str) -> Json:
    with room().lock:
        return {"moves": disputes.moves(_game(name).judgement)}


@routes.get("/games/<name>/undone")
def undone(name: str) -> Json:
    with room().lock:
        return disputes.undone(_game(name), request.args.get("entry", -1, type=int))


def _sign(name: str, head: str, *lines: str, anyway: bool = False) -> Json:
    game = _game(name)
    with room().lock, game.locked():
        check_head(game, head)
        sent = witness.signed(game, lambda: signing.move(game, "\n".join(map(one_line, lines)), anyway=anyway))
    return answered(game, warnings=sent.warnings)


@routes.post("/games/<name>/propose")
def propose(name: str) -> Json:
    given = body(Proposal)
    with room().lock, keeping_draft(_game(name)):
        return _sign(name, given.head, f"propose {correction_in(given.correction)}")


@routes.post("/games/<name>/answer")
def answer(name: str) -> Json:
    given = body(Answer)
    warned = disputes.dice_given_back(_game(name)) > 0  # the proposal's own words say so
    return _sign(name, given.head, "agree" if given.agree else "decline", anyway=warned)


@routes.post("/games/<name>/take-back")
def take_back(name: str) -> Json:
    """Propose it if this player can, and else ask the others to."""
    given = body(TakeBack)
    game = _game(name)
    with room().lock:
        check_head(game, given.head)
        disputes.undone(game, given.entry)
        if game.judgement.holds_pen(game.seat):
            remarks = [f"say {given.text}"] if given.text.strip() else []
            return _sign(name, given.head, *remarks, f"propose take back {given.entry}")
        if game.judgement.played.entries[given.entry].body.seat != game.seat:
            raise Malformed("You can ask for another player's move to be taken back only when it is your move.")
        signing.protest(game, given.entry, given.text.strip() or "I would like to take this move back.")
        return answered(game, notice=True)


@routes.post("/games/<name>/show-cards")
def show_cards(name: str) -> Json:
    """After the result, disclose this seat's hidden things."""
    given = body(Disclosure)
    if not _game(name).judgement.over:
        raise Malformed("The game is not over, so your cards stay hidden.")
    return _sign(name, given.head, anyway=given.anyway)


@routes.post("/games/<name>/resign")
def resign(name: str) -> Json:
    with room().lock:
        return answered(signing.resign(_game(name), body(Remark).text).game)


@routes.post("/games/<name>/protest")
def protest(name: str) -> Json:
    game = _game(name)
    given = body(Protest)
    with room().lock:
        if given.entry >= (entries := len(game.judgement.played.entries)):
            raise Malformed(f"There is no entry {given.entry}. The last is {entries - 1}.")
        return answered(signing.protest(game, given.entry, given.text).game, notice=True)


@routes.post("/games/<name>/away")
def away(name: str) -> Json:
    given = body(Absence)
    with room().lock:
        return answered(signing.announce_absence(_game(name), given.until, given.text).game, notice=True)


@routes.post("/games/<name>/overdue")
def overdue(name: str) -> Json:
    with room().lock:
        return answered(signing.claim_overdue(_game(name), body(Remark).text).game, notice=True)


@routes.post("/games/<name>/handover")
def handover(name: str) -> Json:
    given = body(Handover)
    with room().lock:
        sent = signing.hand_over(_game(name), public_key_in(given.key), given.name, given.email)
        return answered(sent.game, notice=True)


@routes.post("/games/<name>/witness")
def new_witness(name: str) -> Json:
    game = _game(name)
    with room().lock:
        if not witness.has_witness(game.judgement):
            raise Malformed("This game has no witness: its dice come from the players.")
        return answered(witness.ask_for(game, body(NewWitness).url).game, notice=True)


@routes.post("/games/<name>/sync")
def sync(name: str) -> Json:
    """Get what the witness holds of this game. It signs nothing."""
    body(Body)
    game = _game(name)
    with room().lock:
        if not witness.has_witness(game.judgement):
            raise Malformed("This game has no witness: its dice come from the players.")
        received = witness.consult(game)
    return {"since": received.since if received.changed else None, "send": False, "notes": list(received.warnings)}


@routes.post("/games/<name>/pick")
def pick(name: str) -> Json:
    game = _game(name)
    with room().lock:
        sent = signing.pick_branch(game, body(Pick).id)
        with noting(game) as memo:
            memo.fork_mail = (game.judgement.played.head, sent.text) if sent.judgement.faults else None
        return answered(game, notice=True)


@routes.post("/games/<name>/confirm")
def confirm(name: str) -> Json:
    with room().lock:
        signing.confirm_restored(_game(name), body(Confirmation).code.strip(" .") or "?")
    return {}
