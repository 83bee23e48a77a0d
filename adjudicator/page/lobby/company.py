"""At a table of several: private messages, sealed orders written ahead, a second side, and a new address."""

from dataclasses import asdict
from typing import Annotated

from pydantic import Field

from adjudicator import limits
from adjudicator.desk import messages, prepared, second_seats, signing
from adjudicator.desk.game import StoredGame
from adjudicator.errors import AdjudicatorError
from adjudicator.log.bodies import stamp
from adjudicator.page.bodies import Body
from adjudicator.page.lobby.listing import memo_of, noting
from adjudicator.page.lobby.sending import answered, begun, not_yet_sent, noticed
from adjudicator.page.room import Routes, body, discard_draft, room
from adjudicator.post import answering
from adjudicator.replay import clock
from adjudicator.ruleset.contract import Json

routes = Routes("company", __name__)


class Message(Body):
    to: str
    text: str


class Orders(Body):
    text: Annotated[str, Field(max_length=limits.ORDERS_BYTES)] | None = None  # None drops them


class Address(Body):
    email: str


def company(game: StoredGame) -> Json:
    """This module's part of what the game's menu and its banners show."""
    judgement = game.judgement
    history, side = judgement.played, game.side_to_move()
    modern = history.invitation.format > 1
    read = memo_of(game.first.path).read
    away = clock.away_until(judgement, game.seat)
    sealing = prepared.round_of(game) and {"text": prepared.text_of(game), "due": prepared.due(game) is not None}
    return {
        "correspondents": messages.correspondents(game) if modern else [],
        "messages": [
            {**asdict(it), "fresh": it.id not in read and it.to in game.own_seats()} for it in messages.read(game)
        ],
        "sealing": sealing,
        "free_side": None if second_seats.obstacle(game) else history.unjoined[0],
        "other_side": {"side": side.seat, "game": side.name} if side.seat != game.seat else None,
        "away_myself": stamp(away) if away and away > signing.now() else None,
        "limit": clock.limit_of(judgement).days(),
        "limit_is_fixed": not modern or history.invitation.event is not None,
    }


def send_prepared(game: StoredGame) -> Json:
    """Sign what is prepared, if its turn has come. It is what `answered` gives, or else nothing."""
    try:
        sent = answering.sign_prepared(game)
    except AdjudicatorError as error:
        return {"notes": [str(error)]}
    if sent is None:
        return {}
    return answered(game, warnings=["The orders that you prepared are now sealed and signed.", *sent.warnings])


@routes.of_game("message", Message)
def message(game: StoredGame, given: Message) -> Json:
    return noticed(messages.send(game, given.to, given.text))


@routes.of_game("messages-read", Body)
def messages_read(game: StoredGame) -> Json:
    with noting(game.first) as memo:
        memo.read = tuple(it.id for it in messages.read(game.first))
    return {}


@routes.of_game("prepare", Orders)
def prepare(game: StoredGame, given: Orders) -> Json:
    if given.text is None:
        prepared.drop(game)
    else:
        prepared.keep(game, given.text)
    discard_draft(game)
    return send_prepared(game)


@routes.of_game("second-side", Body)
def second_side(game: StoredGame) -> Json:
    return begun(second_seats.take(game))


@routes.post("/email")
def email() -> Json:
    home = room().home
    with room().lock:
        told = messages.change_address(home, body(Address).email)
        for game in (home.game(name) for name, how in told.items() if how == "signed"):
            if game.judgement.waiting_for not in game.own_seats():  # or else it goes with the next move
                not_yet_sent(game)
    return {"told": told}
