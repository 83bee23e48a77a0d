"""What the routes share: the player's home, the drafts being written, and reading a request."""

import io
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import RLock
from typing import Annotated, Any, TypeVar

from flask import Blueprint, Response, current_app, request, send_file
from pydantic import Field

from adjudicator import limits
from adjudicator.authoring.draft import Draft
from adjudicator.desk import disk, prepared, signing
from adjudicator.desk.game import StoredGame
from adjudicator.desk.home import Home
from adjudicator.errors import OutOfTurn
from adjudicator.page.bodies import Body
from adjudicator.page.practice import Bots
from adjudicator.page.table import ahead
from adjudicator.page.table.plan import statements_of
from adjudicator.page.table.sketch import Sketch
from adjudicator.text import decode

_DRAFT = "page-draft.json"


class Drafted(Body):
    """The draft as the page has it, and the head that it was written at. With no text, it is the one last saved."""

    head: str
    text: Annotated[str, Field(max_length=limits.ORDERS_BYTES)] | None = None
    luck: dict[int, int] = Field(default_factory=dict)
    at: Annotated[tuple[int, ...], Field(max_length=2 * limits.PLAN_DEPTH + 1)] | None = None  # see page/table/plan.py


B = TypeVar("B", bound=Body)


def body(model: type[B]) -> B:
    return model.model_validate(request.get_json())


def room() -> "Room":
    found: Room = current_app.extensions["room"]
    return found


class Routes(Blueprint):
    """A route under `/games/NAME` is given that game, and has the room to itself."""

    def of_game(self, path: str, model: type[Body] | None = None) -> Callable[[Callable[..., object]], None]:
        """With a `model` it is a POST, and is given its body too, unless the model has no fields."""

        def register(view: Callable[..., object]) -> None:
            def answer(name: str, **parts: str) -> Any:
                given = model and body(model)
                with room().lock:
                    return view(room().home.game(name), *([given] if model and model.model_fields else []), **parts)

            self.add_url_rule(f"/games/<name>/{path}", view.__name__, answer, methods=["POST" if model else "GET"])

        return register


def download(name: str, data: bytes, kind: str = "application/octet-stream") -> Response:
    return send_file(io.BytesIO(data), kind, as_attachment=True, download_name=name)


class Room:
    def __init__(self, home: Home) -> None:
        self.home = home
        self.bots = Bots(home)
        self.lock = RLock()
        self.revision = 0  # counts the changes to any draft
        self._open: tuple[object, Sketch] | None = None  # the last draft used, and the judgement that it is on

    @contextmanager
    def sketch(self, game: StoredGame, drafted: Drafted) -> Iterator[Sketch]:
        """The draft, for one request at a time."""
        with self.lock:
            judgement = game.judgement
            held, self._open = self._open, None  # put back only if the request leaves it sound
            sketch = (
                held[1] if held and held[0] is judgement and held[1].draft.seat == game.seat else self.new_sketch(game)
            )
            self.bring(sketch, game, drafted)
            yield sketch
            self._open = (judgement, sketch)

    def new_sketch(self, game: StoredGame) -> Sketch:
        sealing = ahead.sealing(game)
        history, author = ahead.supposed(game) if sealing else (game.judgement.played, signing.author_for(game))
        salt = signing.fresh()
        return Sketch(lambda: Draft(history, author, salt), ahead=sealing)

    def bring(self, sketch: Sketch, game: StoredGame, drafted: Drafted) -> None:
        check_head(game, drafted.head)
        saved = drafted if drafted.text is not None else _saved(game)
        sketch.set(statements_of(saved.text or ""), saved.luck, saved.at)


def check_head(game: StoredGame, head: str) -> None:
    if head != game.judgement.played.head:
        raise OutOfTurn("This game has moved on since the page was drawn, so nothing was done. Reload the page.")


def save(game: StoredGame, sketch: Sketch) -> None:
    draft = {"head": _my_last(game), "text": sketch.text, "luck": sketch.luck, "at": sketch.at}
    disk.write(game.path / _DRAFT, json.dumps(draft).encode())


def discard_draft(game: StoredGame) -> None:
    disk.remove(game.path / _DRAFT)


@contextmanager
def keeping_draft(game: StoredGame) -> Iterator[None]:
    """Let the turn being written outlast an entry that is signed in the meantime, such as a proposal."""
    saved = _saved(game)
    yield
    if saved.text:
        disk.write(game.path / _DRAFT, saved.model_copy(update={"head": _my_last(game)}).model_dump_json().encode())


def _my_last(game: StoredGame) -> str:
    seat = game.seat
    return next((entry.id for entry in reversed(game.judgement.played.entries) if entry.body.seat == seat), "")


def _saved(game: StoredGame) -> Drafted:
    """A draft lasts until its author signs. Then the lines that could not be sent, if any, begin the next.

    So do orders that have been prepared ahead.
    """
    with suppress(OSError, ValueError):
        saved = Drafted.model_validate_json((game.path / _DRAFT).read_bytes())
        if saved.head == _my_last(game):
            return saved
    unsent = decode(disk.read(game.draft_path), game.draft_path.name) if game.draft_path.exists() else ""
    return Drafted(head="", text="\n".join(prepared.lines_of(game)) or unsent)
