"""The mail account and the shared folder. The page asks for each round of the post, so nothing here runs by itself."""

from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Literal

from flask import abort, current_app, request
from pydantic import NonNegativeInt

from adjudicator.desk import disk, exchange
from adjudicator.desk.game import StoredGame
from adjudicator.desk.home import Home
from adjudicator.errors import AdjudicatorError, Malformed
from adjudicator.page.bodies import Body, Upload
from adjudicator.page.lobby.inbox import since
from adjudicator.page.lobby.sending import handed_over
from adjudicator.page.room import Routes, body, room
from adjudicator.post import records
from adjudicator.post.errors import LoginRefused
from adjudicator.ruleset.contract import Json

# The modules that speak to mail servers are imported where they are used, since a browser has no sockets for them.
if TYPE_CHECKING:
    from adjudicator.post.courier import Courier

routes = Routes("mailroom", __name__)

Way = Literal["mail", "folder"]

_CHOICES = "page-post.json"
_INVITATIONS_SHOWN = 20


class Choices(records.Record):
    folder: str = ""
    answers: bool = False  # whether to answer at once when the answer needs no choice


class Login(Body):
    address: str
    password: str
    smtp: str = ""
    imap: str = ""
    user: str = ""
    mailbox: str = ""
    authority: Upload | None = None


class Choosing(Body):
    folder: str | None = None
    answers: bool | None = None


class Round(Body):
    way: Way


class Sending(Round):
    to: tuple[str, ...] = ()


class Allowing(Body):
    cards: NonNegativeInt
    notes: bool


class Invitation(Body):
    file: str


class Mailroom:
    """What lasts from one round to the next."""

    def __init__(self, home: Home) -> None:
        self.home = home
        self.lock = Lock()
        self.password = ""  # kept only here, on a computer with no keyring
        self.refused: LoginRefused | None = None  # a login is not tried again, lest the account be locked
        self.couriers: dict[Way, Courier] = {}

    @property
    def choices(self) -> Choices:
        return records.load(self.home.path / _CHOICES, Choices) or Choices()

    def courier(self, way: Way) -> "Courier":
        from adjudicator.post.courier import Courier
        from adjudicator.post.routes import FolderRoute, MailRoute

        if way == "mail" and self.refused:
            raise LoginRefused(self.refused.message)
        if way == "folder" and not self.choices.folder:
            raise Malformed("No shared folder is chosen. Choose one under Settings.")
        if way not in self.couriers:
            folder = Path(self.choices.folder)
            route = MailRoute(self.home, password=self.password) if way == "mail" else FolderRoute(self.home, folder)
            self.couriers[way] = Courier(self.home, route)
        return self.couriers[way]


def _mailroom() -> Mailroom:
    found: Mailroom = current_app.extensions.setdefault("mailroom", Mailroom(room().home))
    return found


@routes.before_request
def only_with_post() -> None:
    if not current_app.config.get("HAS_POST", True):
        abort(404, "This copy of the program cannot use a mail account or a shared folder.")


@routes.errorhandler(LoginRefused)
def stop_trying(error: LoginRefused) -> tuple[Json, int]:
    if request.endpoint and not request.endpoint.endswith("account"):
        _mailroom().refused = error
    return {"fault": {"kind": error.kind, "message": str(error)}}, 400


@routes.get("/post")
def settings() -> Json:
    from adjudicator.post.routes import account_of

    account = account_of(room().home)
    shown = account and {
        **account.model_dump(include={"address", "user", "mailbox"}),
        "smtp": f"{account.smtp.security}://{account.smtp}",
        "imap": f"{account.imap.security}://{account.imap}",
    }
    return {"account": shown, **_mailroom().choices.model_dump()}


@routes.post("/post")
def choose() -> Json:
    given = body(Choosing)
    mailroom = _mailroom()
    with mailroom.lock:
        choices = mailroom.choices
        if given.folder is not None:
            choices.folder = given.folder and str(_folder(given.folder))
            mailroom.couriers.pop("folder", None)
        if given.answers is not None:
            choices.answers = given.answers
        records.save(mailroom.home.path / _CHOICES, choices)
    return settings()


def _folder(typed: str) -> Path:
    path = Path(typed.strip().strip('"')).expanduser()  # Windows puts quotes round a path that it copies
    if not path.is_absolute() or not path.is_dir():
        raise Malformed(f"There is no folder {path}. Choose the one that you share with your opponent.")
    return path.resolve()


@routes.get("/post/folders")
def folders() -> Json:
    """The folders in one folder, since a browser will not tell a page where a folder is."""
    path = _folder(request.args.get("in") or str(Path.home()))
    inside = []
    with suppress(OSError):
        inside = [it for it in path.iterdir() if not it.name.startswith(".") and it.is_dir()]
    return {
        "path": str(path),
        "up": str(path.parent) if path.parent != path else None,
        "folders": [(it.name, str(it)) for it in sorted(inside, key=lambda it: it.name.casefold())],
    }


@routes.post("/post/account")
def account() -> Json:
    from adjudicator.post.account import describe_account
    from adjudicator.post.routes import set_up

    given = body(Login)
    mailroom = _mailroom()
    authority = mailroom.home.path / "mail-authority.pem"
    with mailroom.lock:
        if given.authority:
            disk.write(authority, given.authority.data)
        account = describe_account(
            given.address,
            smtp=given.smtp or None,
            imap=given.imap or None,
            user=given.user or None,
            mailbox=given.mailbox or "INBOX",
            ca_file=authority if given.authority else None,
        )
        notes = set_up(mailroom.home, account, given.password)
        mailroom.password = given.password
        mailroom.refused = None
        mailroom.couriers.pop("mail", None)
    return {**settings(), "notes": notes}


@routes.post("/post/forget")
def forget() -> Json:
    from adjudicator.post.routes import forget_account

    body(Body)
    mailroom = _mailroom()
    with mailroom.lock:
        forget_account(mailroom.home)
        mailroom.password = ""
        mailroom.couriers.pop("mail", None)
    return settings()


@routes.post("/post/round")
def one_round() -> Json:
    """Take in what has come. Nothing is sent but automatic answers, and those only if they are switched on."""
    way = body(Round).way
    mailroom = _mailroom()
    arrived = []
    news = []
    with mailroom.lock:
        for item in mailroom.courier(way).round(answer=mailroom.choices.answers):
            if not isinstance(item, exchange.Received):
                news.append({"kind": item.kind, "text": item.text, "game": item.game})
            elif item.changed:
                item.told()
                arrived.append({"game": item.game.name, "since": since(item), "notes": list(item.warnings)})
    return {"arrived": arrived, "news": news}


@routes.post("/games/<name>/send")
def send(name: str) -> Json:
    given = body(Sending)
    game = room().home.game(name)
    with _mailroom().lock:
        news = _mailroom().courier(given.way).send(game, given.to)
    handed_over(game)
    return {"text": news.text}


@routes.of_game("allow", Allowing)
def allow(game: StoredGame, given: Allowing) -> Json:
    """What this game's automatic answers may give away, on orders that the program cannot check."""
    with records.changing(game) as record:
        record.allowed = records.Allowed(cards=given.cards, notes=given.notes)
    return {}


def _waiting_invitations() -> dict[str, Path]:
    home = room().home
    mine = {home.summary(name).get("game", "")[:12] for name in home.names()}
    return {it.name: it for it in sorted(home.path.glob("invitations/*.pbem")) if it.name[:12] not in mine}


@routes.get("/post/invitations")
def invitations() -> Json:
    """Those that a round has found, and that the player has not answered."""
    found = []
    with room().lock:
        for name, path in list(_waiting_invitations().items())[:_INVITATIONS_SHOWN]:
            with suppress(AdjudicatorError):
                log = disk.read(path)
                history = exchange.one_game([log]).played
                inviter = history.players[history.entries[0].body.seat].name
                found.append({"file": name, "title": history.scenario.title, "name": inviter, "log": log.decode()})
    return {"invitations": found}


@routes.post("/post/invitations")
def dismiss() -> Json:
    with room().lock:
        if path := _waiting_invitations().get(body(Invitation).file):
            disk.remove(path)
    return {}
