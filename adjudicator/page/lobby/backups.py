"""Saving a backup of the key and all the games, and restoring one."""

from collections.abc import Sequence

from flask import Blueprint, Response

from adjudicator.desk import backup
from adjudicator.page.bodies import Body, Upload
from adjudicator.page.room import body, download, room
from adjudicator.ruleset.contract import Json

routes = Blueprint("backups", __name__)


class Saving(Body):
    passphrase: str


class Restoring(Saving):
    file: Upload


def sorter(files: Sequence[Upload]) -> Json | None:
    return {"kind": "backup"} if files and files[0].data.startswith(backup.MAGIC) else None


@routes.post("/backup")
def save() -> Response:
    passphrase = body(Saving).passphrase
    with room().lock:
        return download(backup.file_name(room().home), backup.written(room().home, passphrase))


@routes.post("/backup/restore")
def restore() -> Json:
    given = body(Restoring)
    with room().lock:
        return vars(backup.restore(room().home, given.file.data, given.passphrase))
