"""The guided first game. Its opponent is a bot that is reached only by move files, as a friend would be."""

from importlib.resources import as_file, files

from adjudicator import catalog
from adjudicator.desk import exchange, signing
from adjudicator.desk.game import StoredGame
from adjudicator.errors import Malformed
from adjudicator.page.bodies import Body
from adjudicator.page.lobby.listing import memo_of, noting
from adjudicator.page.lobby.sending import begun, handed_over
from adjudicator.page.room import Routes, body, room
from adjudicator.ruleset.contract import Json

routes = Routes("tutor", __name__)

_NAME = "The tutor"


@routes.post("/first-game")
def first_game() -> Json:
    body(Body)
    with as_file(files(__package__) / "first-game.toml") as path:
        scenario = catalog.resolve(path)
    with room().lock:
        sent = exchange.new(room().home, scenario, room().home.name_for(scenario.title))
        with noting(sent.game) as memo:
            memo.guided = True
        return begun(sent)


@routes.of_game("tutor", Body)
def reply(game: StoredGame) -> Json:
    """Send the player's last move to the tutor, and give the mail that comes back. Asking again gives it again."""
    if not memo_of(game.path).guided:
        raise Malformed("The tutor plays only the guided first game.")
    theirs = room().bots.delivered(game, "tutor", _NAME)
    while theirs.judgement.waiting_for == theirs.seat:
        room().bots.move(theirs)
    handed_over(game)
    sent = signing.resend(theirs)
    fresh = theirs.judgement.log() != game.judgement.log()
    return {"name": _NAME, "file": f"tutor-{sent.filename[-8:]}", "text": sent.text if fresh else None}
