"""Files that travel with a move, out and in."""

from pathlib import Path

from flask import Response

from adjudicator import limits
from adjudicator.desk import disk
from adjudicator.desk.game import StoredGame, harmless_name
from adjudicator.errors import Malformed, TooLarge
from adjudicator.page.bodies import Upload
from adjudicator.page.room import Routes, download
from adjudicator.ruleset.contract import Json

routes = Routes("attachments", __name__)


@routes.of_game("attachment", Upload)
def attach(game: StoredGame, file: Upload) -> Json:
    """Keep a copy of a file in the game's folder, and give the order that attaches it."""
    if len(file.data) > limits.ATTACHMENT_BYTES:
        raise TooLarge(f"A move can carry files of at most {limits.ATTACHMENT_BYTES // limits.MIB} MB each.")
    if b"PRIVATE KEY-----" in file.data:
        raise Malformed("That file holds a private key, which must stay secret. It was not attached.")
    folder = game.path / "outbox" / str(len(game.judgement.played.entries))
    path = _place_for(file, folder)
    disk.make_folder(folder)
    disk.write(path, file.data)
    return {"order": f"attach {path.relative_to(game.path).as_posix()}", "name": path.name}


def _place_for(file: Upload, folder: Path) -> Path:
    """A second file of one name gets a number, so that both arrive."""
    first = folder / disk.safe_name(file.name, "file")
    paths = map(first.with_stem, disk.numbered(first.stem))
    return next(path for path in paths if not path.exists() or disk.read(path) == file.data)


def attached(game: StoredGame) -> list[Json]:
    """Every file that this copy of the game holds, newest first. A `fresh` one came since this player's last entry."""
    judgement = game.judgement
    history = judgement.played
    mine = history.last_by(game.seat)
    return [
        {
            "entry": entry.body.n,
            "name": harmless_name(file.name),
            "called": file.name,
            "fresh": entry.body.n > mine,
            "id": file.sha256,
            "bytes": judgement.pool.attachments[file.sha256].size,
            "side": entry.body.seat,
        }
        for entry in reversed(history.entries)
        for file in entry.body.files
        if file.sha256 in judgement.pool.attachments
    ]


@routes.of_game("files/<id>")
def saved(game: StoredGame, id: str) -> Response:
    for file in attached(game):
        if file["id"] == id:
            return download(file["name"], game.judgement.pool.attachments[id].data)
    raise Malformed("This game holds no such file.")
