"""The two ways across that need no person: a mail account and a synced folder."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from adjudicator.advice import either
from adjudicator.desk import disk, signing
from adjudicator.desk.game import StoredGame
from adjudicator.desk.home import Home
from adjudicator.desk.signing import Sent
from adjudicator.errors import AdjudicatorError, Malformed, Unsupported
from adjudicator.post import bounces, records
from adjudicator.post.account import Account, find_password, keep_password
from adjudicator.post.draft import as_mail
from adjudicator.post.errors import PartlyDelivered
from adjudicator.post.folder import SyncedFolder
from adjudicator.post.letters import left_out, letter_of, mark_of, recipients
from adjudicator.post.transport import imap_session, send_mail, smtp_session

_ACCOUNT_FILE = "mail.json"
_SEEN_FILE = "mail-seen.json"
_DAYS_BACK = 60


@dataclass(frozen=True)
class Parcel:
    """One mail or file. `returned` is the start of a game's id if this is the bounce of a mail of that game."""

    name: str
    data: bytes
    settled: bool = True
    returned: str | None = None


class Route(ABC):
    key: str  # what a game's record calls this route
    sends_every_move = False  # whether a game that is found here has its moves sent here without being asked

    @abstractmethod
    def collect(self) -> Iterator[Parcel]:
        """What has come and is not yet `done`, oldest first."""

    @abstractmethod
    def done(self, name: str) -> None: ...

    @abstractmethod
    def remember(self) -> None:
        """Keep, for later runs, which parcels are done."""

    @abstractmethod
    def destination(self, game: StoredGame) -> str:
        """Where this game's moves go. Raises `Malformed` if that is not known."""

    @abstractmethod
    def carry(self, sent: Sent, *, automatic: bool, again: bool) -> None: ...

    def left_out(self, game: StoredGame) -> str | None:
        """A warning, if this game has a player whom the route cannot reach."""
        return None

    def has_lost(self, game: StoredGame) -> bool:
        """Whether what was last sent is known to be gone."""
        return False


def account_of(home: Home) -> Account | None:
    return records.load(home.path / _ACCOUNT_FILE, Account)


def set_up(home: Home, account: Account, typed: str) -> list[str]:
    """Try the login, and keep the account only if it works. A `typed` password goes in the keyring. Gives warnings."""
    password = typed or find_password(account)
    with imap_session(account, password), smtp_session(account, password):
        records.save(home.path / _ACCOUNT_FILE, account)
    try:
        if typed:
            keep_password(account, typed)
    except Unsupported as error:
        return [str(error)]
    return []


def forget_account(home: Home) -> None:
    disk.remove(home.path / _ACCOUNT_FILE)


class MailRoute(Route):
    key = "mail"

    def __init__(self, home: Home, *, everything: bool = False, password: str = "") -> None:
        """With `everything`, mails are read however old they are, and whether or not they were read before."""
        if (account := account_of(home)) is None:
            how = either(
                "Run `adjudicator mail setup ADDRESS`, or use a synced folder with --folder DIR",
                "Set one up under Settings",
            )
            raise Malformed(f"No mail account is set up. {how}, or attach the move files to your mails yourself.")
        self.home = home
        self.account = account
        self.password = password or find_password(account)
        self._everything = everything
        self._stored = records.Seen()
        if not everything:
            self._stored = records.load(home.path / _SEEN_FILE, records.Seen) or records.Seen()
        self._mailbox = self._stored.mailbox
        self._done = set(self._stored.uids)
        self._given: dict[str, int] = {}

    def collect(self) -> Iterator[Parcel]:
        account = self.account
        senders = set()
        for name in self.home.names():
            with suppress(AdjudicatorError):
                senders.update(recipients(self.home.game_in(name)))
        since = None if self._everything else (signing.now() - timedelta(days=_DAYS_BACK)).date()
        with imap_session(account, self.password) as mailbox:
            identity = f"{account.user} {account.imap} {account.mailbox} {mailbox.validity}"
            if identity != self._mailbox:
                self._mailbox = identity
                self._done = set()
                self._given = {}
            uids = mailbox.candidates(sorted(senders), since)
            self._done &= set(uids)
            for uid in uids:
                name = f"mail {uid}"
                if uid in self._done or name in self._given:
                    continue
                mail = mailbox.read(uid)
                if mail is None:
                    continue
                self._given[name] = uid
                if bounces.is_report(mail, senders):
                    yield Parcel(name, b"", returned=bounces.returned_game(mail))
                else:
                    yield Parcel(name, mail)

    def done(self, name: str) -> None:
        if name in self._given:
            self._done.add(self._given.pop(name))

    def remember(self) -> None:
        if (seen := records.Seen(mailbox=self._mailbox, uids=sorted(self._done))) != self._stored:
            records.save(self.home.path / _SEEN_FILE, seen)
            self._stored = seen

    def destination(self, game: StoredGame) -> str:
        if not (addresses := recipients(game)):
            how = either(f": adjudicator mail send {game.name} --to ADDRESS", ", when you send your move.")
            raise Malformed(f"No address that can be used is known for {game.name}. Give it once{how}")
        return ", ".join(addresses)

    def carry(self, sent: Sent, *, automatic: bool, again: bool) -> None:
        """After a mail that only some addresses took, the same move goes just to the others."""
        mark = mark_of(sent.judgement, sent.game.seat)
        reached = records.record_of(sent.game).ways[self.key].reached.get(mark, [])
        to = [address for address in recipients(sent.game) if address not in reached]
        sender = self.account.address
        name = self.home.identity.name
        mail = as_mail(
            letter_of(sent), sender=sender, name=name, to=to, now=signing.now(), automatic=automatic, again=again
        )
        try:
            if to:
                send_mail(self.account, self.password, to, mail)
        except PartlyDelivered as error:
            self._note_reached(sent.game, {mark: [*reached, *error.reached]})
            raise
        self._note_reached(sent.game, {})

    def left_out(self, game: StoredGame) -> str | None:
        return left_out(game)

    def _note_reached(self, game: StoredGame, reached: dict[str, list[str]]) -> None:
        with records.changing(game) as record:
            record.ways[self.key].reached = reached


class FolderRoute(Route):
    sends_every_move = True

    def __init__(self, home: Home, path: Path) -> None:
        if not path.is_dir():
            raise Malformed(f"{path} is not a folder. Give the one that you share with your opponent.")
        self.folder = SyncedFolder(path.resolve())
        self.key = f"folder {self.folder.path}"
        self._home = home
        self._games = home.names()

    def collect(self) -> Iterator[Parcel]:
        if (games := self._home.names()) != self._games:
            # A file that was an invitation may now belong to a game of mine, whose moves then go here.
            self._games = games
            self.folder.start_again()
        for arrival in self.folder.arrivals(time.time()):
            yield Parcel(arrival.name, arrival.data, arrival.settled)

    def done(self, name: str) -> None:
        self.folder.done(name)

    def remember(self) -> None:
        """A folder holds few files, so each run reads them all."""

    def destination(self, game: StoredGame) -> str:
        return str(self._file(game))

    def carry(self, sent: Sent, *, automatic: bool, again: bool) -> None:
        self.folder.put(sent.judgement.played.id, sent.game.seat, sent.text)

    def has_lost(self, game: StoredGame) -> bool:
        return not self._file(game).exists() and game.judgement.stage != "closed"

    def _file(self, game: StoredGame) -> Path:
        return self.folder.file_of(game.judgement.played.id, game.seat)
