"""Who a player is: their name, their key, and the keys that they have met."""

import json
import os
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any
from unicodedata import normalize

from platformdirs import user_data_path

from adjudicator.advice import either
from adjudicator.desk import disk
from adjudicator.desk.identity import key_file, read_key
from adjudicator.errors import Damaged, Malformed, Unsupported
from adjudicator.fair.seeds import second_key
from adjudicator.log.keys import Signer, key_point, spoken_fingerprint
from adjudicator.text import one_line

LAYOUT = 1


@dataclass(frozen=True)
class Identity:
    name: str
    email: str
    key: str


def default_path() -> Path:
    if chosen := os.environ.get("ADJUDICATOR_HOME"):
        return Path(chosen).expanduser()
    return user_data_path("pbem-adjudicator", appauthor=False)


def passphrase_from_environment() -> str | None:
    return os.environ.get("ADJUDICATOR_PASSPHRASE")


def public_key_in(text: str) -> str:
    """The public key that a player has pasted, or that a `.pub` file holds."""
    if "PRIVATE KEY" in text:
        where = either("see `adjudicator whoami`", "it is under Settings")
        raise Malformed(f"That is a private key, which must stay secret. Give the public one: {where}.")
    key = " ".join(text.split()[:2])
    key_point(key)
    return key


def correction_in(text: str, key_in: Callable[[str], str] = public_key_in) -> str:
    """A correction as it is signed. The key that follows `referee` is read by `key_in`."""
    kind, _, rest = text.strip().partition(" ")
    return f"referee {key_in(rest)}" if kind.lower() == "referee" and rest else text


class Profile:
    def __init__(self, path: Path | None, passphrase: Callable[[], str | None]) -> None:
        self.path = path or default_path()
        self.key_path = self.path / "identity.key"
        self.games_path = self.path / "games"
        self.passphrase = passphrase
        self._signer: Signer | None = None

    @property
    def exists(self) -> bool:
        return (self.path / "identity.json").is_file()

    def init(self, name: str, email: str = "", *, key: bytes | None = None, passphrase: str | None = None) -> Identity:
        """Make an identity, or adopt the private key file `key`. A key that is already here is never replaced."""
        name = " ".join(name.split())
        email = email.strip()
        if not 0 < len(name) <= 100 or name != one_line(name):
            raise Malformed("A name has 1 to 100 characters of ordinary text.")
        if email:
            _check_address(email)
        disk.make_folder(self.path)
        disk.make_folder(self.games_path)
        with disk.locked(self.path):
            if self.exists:
                advice = either("Use --home for another player.", "Reload this page to see the games.")
                raise Malformed(f"{self.path} already belongs to {self.identity.name}. {advice}")
            if self.key_path.exists():  # left by an interrupted run, or copied in from a backup
                if key is not None and read_key(key, self.passphrase).key != self.signer().key:
                    advice = either("Move it away, or use --home for another folder.", "Move it away first.")
                    raise Malformed(f"{self.key_path} is another key. {advice}")
            else:
                self._signer = Signer(os.urandom(32)) if key is None else read_key(key, self.passphrase)
                disk.write(self.key_path, key if key and not passphrase else key_file(self._signer, passphrase))
            identity = Identity(name, email, self.signer().key)
            disk.write(self.path / "identity.pub", f"{identity.key}\n".encode())
            self._write_json("identity.json", {"layout": LAYOUT, **asdict(identity)})
        return identity

    def set_email(self, email: str) -> None:
        identity = replace(self.identity, email=email.strip())
        _check_address(identity.email)
        with disk.locked(self.path):
            self._write_json("identity.json", {"layout": LAYOUT, **asdict(identity)})

    @property
    def identity(self) -> Identity:
        if not self.exists:
            advice = either('Make one with: adjudicator init "YOUR NAME"', "Give your name on the first screen.")
            raise Malformed(f"There is no player in {self.path} yet. {advice}")
        fields = self._read_json("identity.json")
        if fields.get("layout") != LAYOUT:
            raise Unsupported(
                f"{self.path} has layout {fields.get('layout')}, and this program has {LAYOUT}. Upgrade it."
            )
        return Identity(fields["name"], fields["email"], fields["key"])

    @cached_property
    def key(self) -> str:
        """The public key. It never changes, and reading a file is slow on Windows."""
        return self.identity.key

    def signer(self) -> Signer:
        if self._signer is None:
            signer = read_key(disk.read(self.key_path), self.passphrase)
            if self.exists and signer.key != self.identity.key:
                raise Malformed(f"{self.key_path} is not the key of {self.identity.name}. Put the right one back.")
            self._signer = signer
        return self._signer

    def meet(self, people: list[tuple[str, str]]) -> list[str]:
        """Remember each name with its key. Returns a warning for each known name that has come with a new one."""
        warnings = self.strangers(people)
        known = self.known()
        if any(key not in known.get(_plain(name), ()) for name, key in people):
            with disk.locked(self.path):
                known = self.known()
                for name, key in people:
                    known[_plain(name)] = list(dict.fromkeys((*known.get(_plain(name), ()), key)))
                self._write_json("known.json", known)
        return warnings

    def strangers(self, people: list[tuple[str, str]]) -> list[str]:
        known = self.known()
        return [
            f'You know "{one_line(name)}" by another key. It may be a new computer, or somebody else. '
            f"Ask them to read you their fingerprint, which should be {spoken_fingerprint(key)}."
            for name, key in people
            if key not in known.get(_plain(name), (key,))
        ]

    def known(self) -> dict[str, list[str]]:
        known = self._read_json("known.json") if (self.path / "known.json").exists() else {}
        known.setdefault(_plain(self.identity.name), [self.identity.key])
        return known

    def _read_json(self, name: str) -> dict[str, Any]:
        try:
            return dict(json.loads(disk.read(self.path / name)))
        except (ValueError, TypeError):
            raise Damaged(f"{self.path / name} is damaged. Restore it from a backup.") from None

    def _write_json(self, name: str, value: object) -> None:
        disk.write(self.path / name, json.dumps(value, indent=1).encode())


class SecondProfile(Profile):
    """The same person in a further seat of one game, with the key that follows from their own."""

    def __init__(self, first: Profile, key: str, game: str, seat: str) -> None:
        super().__init__(first.path, first.passphrase)
        self._first = first
        self._key = key
        self._place = (game, seat)

    @property
    def identity(self) -> Identity:
        return replace(self._first.identity, key=self._key)

    def signer(self) -> Signer:
        return second_key(self._first.signer(), *self._place)


def second_name(name: str, first_seat: str) -> str:
    return f"{name} (also {first_seat})"


def _check_address(email: str) -> None:
    from adjudicator.desk.addresses import checked_address  # it would add a fifth to the time of `status`

    checked_address(email)


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, normalize("NFKC", name).casefold())) or name
