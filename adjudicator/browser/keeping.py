"""The routes that only a browser needs, because what it stores can be put back as it once was."""

from flask import Blueprint

from adjudicator.desk import disk
from adjudicator.desk.backup import is_practice
from adjudicator.desk.game import StoredGame
from adjudicator.desk.home import Home
from adjudicator.page.bodies import Body
from adjudicator.page.room import body, room
from adjudicator.ruleset.contract import Json

routes = Blueprint("keeping", __name__)


@routes.get("/last-signed")
def last_signed() -> Json:
    """Only the player can know whether this is really the latest move that they signed here."""
    games = [game for game in _real_games(room().home) if game.last_move_path.exists()]
    time, name = max(((game.last_move_path.stat().st_mtime, game.name) for game in games), default=(None, None))
    return {"game": name, "time": time}


@routes.post("/doubt")
def doubted() -> Json:
    body(Body)
    doubt(room().home)
    return {}


def doubt(home: Home) -> None:
    """Treat every game as restored, so that its last entry is confirmed before the next is signed."""
    for game in _real_games(home):
        disk.write(game.restored_path, b"")


def _real_games(home: Home) -> list[StoredGame]:
    return [home.game_in(name) for name in home.names() if not is_practice(home, name)]
