"""All that a player signs besides a turn: proposals and their answers, notices, and the pick of a fork."""

from typing import Annotated

from flask import request
from pydantic import Field

from adjudicator.catalog import compared
from adjudicator.desk import disclosing, exchange, matches, signing, swapping
from adjudicator.desk.game import StoredGame
from adjudicator.desk.profile import correction_in, public_key_in
from adjudicator.desk.terms import terms_of
from adjudicator.errors import Malformed
from adjudicator.log.bodies import WITNESS
from adjudicator.page.bodies import Body
from adjudicator.page.lobby import disputes
from adjudicator.page.lobby.attachments import attached
from adjudicator.page.lobby.company import company
from adjudicator.page.lobby.listing import listed, noting
from adjudicator.page.lobby.sending import answered, begun, noticed
from adjudicator.page.room import Routes, check_head, keeping_draft, room
from adjudicator.post import records, witness
from adjudicator.ruleset.contract import Json
from adjudicator.text import one_line
from adjudicator.views import findings

routes = Routes("affairs", __name__)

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


@routes.of_game("affairs")
def affairs(game: StoredGame) -> Json:
    """What the game's menu and its banners show."""
    judgement = game.judgement
    history = judgement.played
    return {
        **listed(room().home.summary(game.name)),
        **company(game),
        **disputes.corrections_open(history),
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
        "match": _match(game),
        "no_swap": swapping.obstacle(game),
        "hold_cards": disclosing.reason_to_wait(judgement),
        "allowed": records.record_of(game).allowed.model_dump(),
    }


def _match(game: StoredGame) -> Json | None:
    """None if the game cannot be part of one. With no `other` game, one may be begun."""
    if not matches.can_begin(game):
        return None
    other = matches.partner(room().home, game)
    found = other and matches.standing(game, other)
    return {"other": other and other.name, "text": found and found.text, "over": bool(found and found.over)}


@routes.of_game("rematch", Body)
def rematch(game: StoredGame) -> Json:
    return begun(exchange.rematch(room().home, game))


@routes.of_game("swap", Swap)
def swap(game: StoredGame, given: Swap) -> Json:
    return begun(swapping.swap(room().home, game, [given.seat]))


@routes.of_game("terms")
def terms(game: StoredGame) -> Json:
    facts = list(findings.facts(compared(game.judgement)))
    return {"terms": game.judgement.played.scenario.terms, "conditions": terms_of(game.judgement), "facts": facts}


@routes.of_game("moves")
def moves(game: StoredGame) -> Json:
    return {"moves": disputes.moves(game.judgement)}


@routes.of_game("undone")
def undone(game: StoredGame) -> Json:
    return disputes.undone(game, request.args.get("entry", -1, type=int))


def _sign(game: StoredGame, head: str, *lines: str, anyway: bool = False) -> Json:
    with game.locked():
        check_head(game, head)
        sent = witness.signed(game, lambda: signing.move(game, "\n".join(map(one_line, lines)), anyway=anyway))
    return answered(game, warnings=sent.warnings)


@routes.of_game("propose", Proposal)
def propose(game: StoredGame, given: Proposal) -> Json:
    with keeping_draft(game):
        return _sign(game, given.head, f"propose {correction_in(given.correction)}")


@routes.of_game("answer", Answer)
def answer(game: StoredGame, given: Answer) -> Json:
    warned = disputes.dice_given_back(game) > 0  # the proposal's own words say so
    return _sign(game, given.head, "agree" if given.agree else "decline", anyway=warned)


@routes.of_game("take-back", TakeBack)
def take_back(game: StoredGame, given: TakeBack) -> Json:
    """Propose it if this player can, and else ask the others to."""
    check_head(game, given.head)
    disputes.undone(game, given.entry)
    if game.judgement.holds_pen(game.seat):
        remarks = [f"say {given.text}"] if given.text.strip() else []
        return _sign(game, given.head, *remarks, f"propose take back {given.entry}")
    if game.judgement.played.entries[given.entry].body.seat != game.seat:
        raise Malformed("You can ask for another player's move to be taken back only when it is your move.")
    return noticed(signing.protest(game, given.entry, given.text.strip() or "I would like to take this move back."))


@routes.of_game("show-cards", Disclosure)
def show_cards(game: StoredGame, given: Disclosure) -> Json:
    """After the result, disclose this seat's hidden things."""
    if not game.judgement.over:
        raise Malformed("The game is not over, so your cards stay hidden.")
    return _sign(game, given.head, anyway=given.anyway)


@routes.of_game("resign", Remark)
def resign(game: StoredGame, given: Remark) -> Json:
    return answered(signing.resign(game, given.text).game)


@routes.of_game("protest", Protest)
def protest(game: StoredGame, given: Protest) -> Json:
    return noticed(signing.protest(game, given.entry, given.text))


@routes.of_game("away", Absence)
def away(game: StoredGame, given: Absence) -> Json:
    return noticed(signing.announce_absence(game, given.until, given.text))


@routes.of_game("overdue", Remark)
def overdue(game: StoredGame, given: Remark) -> Json:
    return noticed(signing.claim_overdue(game, given.text))


@routes.of_game("handover", Handover)
def handover(game: StoredGame, given: Handover) -> Json:
    return noticed(signing.hand_over(game, public_key_in(given.key), given.name, given.email))


@routes.of_game("witness", NewWitness)
def new_witness(game: StoredGame, given: NewWitness) -> Json:
    return noticed(witness.ask_for(witness.with_witness(game), given.url))


@routes.of_game("sync", Body)
def sync(game: StoredGame) -> Json:
    """Get what the witness holds of this game. It signs nothing."""
    received = witness.consult(witness.with_witness(game))
    return {"since": received.since if received.changed else None, "send": False, "notes": list(received.warnings)}


@routes.of_game("pick", Pick)
def pick(game: StoredGame, given: Pick) -> Json:
    sent = signing.pick_branch(game, given.id)
    with noting(game) as memo:
        memo.fork_mail = (game.judgement.played.head, sent.text) if sent.judgement.faults else None
    return noticed(sent)


@routes.of_game("confirm", Confirmation)
def confirm(game: StoredGame, given: Confirmation) -> Json:
    signing.confirm_restored(game, given.code.strip(" .") or "?")
    return {}
