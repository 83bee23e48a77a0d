"""What the post remembers in a player's home. None of it is secret, and losing it only repeats a mail."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from adjudicator.desk import disk
from adjudicator.desk.game import StoredGame
from adjudicator.errors import Damaged

Model = TypeVar("Model", bound=BaseModel)


class Record(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Way(Record):
    """One game on one route."""

    sent: str = ""  # the mark of my last move that went this way
    reached: dict[str, list[str]] = {}  # by the mark of a move that some addresses refused, those that took it
    follow: bool = False  # `watch` sends my moves this way
    owed: bool = False  # an automatic answer may be signed and not yet sent
    answered: list[int] = []  # when the recent automatic answers were signed, in seconds since 1970


class Allowed(Record):
    """What automatic answers may give away, on orders that stand on an opponent's word."""

    cards: int = 0  # from a pile, between one move with orders of mine and the next
    notes: bool = False


class GameRecord(Record):
    allowed: Allowed = Allowed()
    to: list[str] = []
    ways: dict[str, Way] = {}


class Seen(Record):
    """The mails already dealt with. IMAP's numbers hold only for one mailbox and one UIDVALIDITY."""

    mailbox: str = ""
    uids: list[int] = []


def load(path: Path, model: type[Model]) -> Model | None:
    if not path.exists():
        return None
    try:
        return model.model_validate_json(disk.read(path))
    except ValidationError:
        raise Damaged(f"{path} is damaged. Delete it, and run the command again; no game is kept in it.") from None


def save(path: Path, record: BaseModel) -> None:
    disk.write(path, record.model_dump_json(indent=1).encode())


def record_of(game: StoredGame) -> GameRecord:
    return load(game.path / "post.json", GameRecord) or GameRecord()


@contextmanager
def changing(game: StoredGame) -> Iterator[GameRecord]:
    with game.locked():
        record = record_of(game)
        before = record.model_copy(deep=True)
        yield record
        if record != before:
            save(game.path / "post.json", record)
