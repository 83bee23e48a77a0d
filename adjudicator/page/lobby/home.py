"""Who the player is, and their list of games."""

import shutil
from dataclasses import asdict

from flask import Response, current_app

from adjudicator.desk import disk
from adjudicator.desk.game import StoredGame
from adjudicator.errors import Malformed
from adjudicator.log.keys import spoken_fingerprint
from adjudicator.page.bodies import Body, Upload
from adjudicator.page.lobby.listing import listed, noting
from adjudicator.page.room import Routes, body, download, room
from adjudicator.ruleset.contract import Json

routes = Routes("home", __name__)

_KEY_SAVED = "key-saved"  # there once the player has a copy of their key
_FIRST = ("unsent", "move", "broken", "taken", "waiting", "over")


class Newcomer(Body):
    name: str
    email: str = ""
    key: Upload | None = None
    passphrase: str = ""  # of that key


class Shelving(Body):
    put_away: bool


@routes.get("/home")
def home() -> Json:
    home = room().home
    about = {"folder": str(home.path), "has_post": current_app.config.get("HAS_POST", True)}
    if not home.exists:
        return {"identity": None, **about}
    with room().lock:
        games = [listed(home.summary(name)) for name in home.sides()]
    return {
        "identity": {**asdict(home.identity), "fingerprint": spoken_fingerprint(home.identity.key)},
        "games": sorted(games, key=lambda game: (_FIRST.index(game["state"]), game.get("due") or "")),
        "key_saved": (home.path / _KEY_SAVED).exists(),
        **about,
    }


@routes.post("/identity")
def identity() -> Json:
    given = body(Newcomer)
    home = room().home
    if given.passphrase:
        home.passphrase = lambda: given.passphrase
    made = home.init(given.name, given.email, key=given.key.data if given.key else None)
    if given.key:
        disk.write(home.path / _KEY_SAVED, b"")
    return {"name": made.name}


@routes.get("/key")
def key() -> Response:
    home = room().home
    data = disk.read(home.key_path)
    disk.write(home.path / _KEY_SAVED, b"")
    return download("adjudicator-identity.key", data)


@routes.of_game("shelve", Shelving)
def shelve(game: StoredGame, given: Shelving) -> Json:
    """Put a game away, or bring it back. For an invitation, that withdraws it."""
    with noting(game) as memo:
        memo.put_away = given.put_away
    return {}


@routes.of_game("remove", Body)
def remove(game: StoredGame) -> Json:
    """A game that another person is in is never deleted: without its log, its player could sign twice on one parent."""
    if not listed(room().home.summary(game.name)).get("removable"):
        raise Malformed("A game with another person in it cannot be deleted. Put it away instead.")
    with game.locked():
        disk.remove(game.log_path)
    shutil.rmtree(game.path, ignore_errors=True)
    return {}
