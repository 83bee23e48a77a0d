"""One file that holds a player's key and all their games, for safe keeping or for another computer.

It is `MAGIC`, a salt of 16 bytes, a nonce of 24, and a zip of the home in a secretbox. The box's key is Argon2id of the
passphrase, with three passes over 64 MiB. Mail accounts, modules and pictures are left out. How the
pictures were lined up is kept, so a restored game asks for them by name.
"""

import io
import json
import os
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from unicodedata import normalize

from adjudicator.desk import disk, summaries
from adjudicator.desk.home import Home
from adjudicator.desk.identity import key_file, read_key
from adjudicator.errors import AdjudicatorError, Damaged, Malformed, TooLarge
from adjudicator.limits import MIB
from adjudicator.log import sodium
from adjudicator.log.keys import Signer

MAGIC = b"pbem-adjudicator backup 1\n"
MOST_BYTES = 512 * MIB
SHORTEST_PASSPHRASE = 10

# Each thing in these is restored whole, or left as it is here.
_WHOLE = ("packs", "invitations", "events", "rulings", "dress")
_KEPT = ("identity.json", "known.json", "games", "bots", *_WHOLE)
_ARGON2ID = 2


@dataclass
class Restored:
    name: str
    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def file_name(home: Home) -> str:
    return f"{disk.safe_name(home.identity.name, 'player')}-{date.today()}.pbem-backup"


def written(home: Home, passphrase: str) -> bytes:
    if len(passphrase) < SHORTEST_PASSPHRASE:
        raise Malformed(f"A backup needs a passphrase of at least {SHORTEST_PASSPHRASE} characters. Use a few words.")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("identity.key", key_file(home.signer()))
        for path in (path for name in _KEPT for path in _files(home.path / name) if path.suffix != ".picture"):
            archive.writestr(path.relative_to(home.path).as_posix(), disk.read(path, MOST_BYTES))
        _check_size(archive)
    salt, nonce = os.urandom(16), os.urandom(24)
    return MAGIC + salt + nonce + sodium.crypto_secretbox(packed.getvalue(), nonce, _key(passphrase, salt))


def restore(home: Home, backup: bytes, passphrase: str, *, key_passphrase: str | None = None) -> Restored:
    """Add what the home lacks. No game goes backwards, and one that changes must be confirmed before a move."""
    with TemporaryDirectory() as scratch:
        saved = Home(Path(scratch))
        signer = _unpack(_opened(backup, passphrase), saved.path)
        me = saved.identity
        if not home.exists:
            home.init(me.name, me.email, key=key_file(signer), passphrase=key_passphrase)
        if home.identity.key != signer.key:
            raise Malformed(f"This is a backup of {me.name}'s key, and the player here has another. Nothing changed.")
        restored = Restored(me.name)
        home.meet([(name, key) for name, keys in saved.known().items() for key in keys])
        for thing in (it for folder in _WHOLE for it in saved.path.glob(f"{folder}/*")):
            if not (target := home.path / thing.relative_to(saved.path)).exists():
                _copy(thing, target)
        for name in saved.names():
            try:
                _restore_game(home, saved, name, restored)
            except AdjudicatorError as error:
                restored.problems.append(f"{name}: {error}")
    return restored


def is_practice(home: Home, name: str) -> bool:
    return any(_bots_in(home, name))


def _bots_in(home: Home, name: str) -> Iterator[tuple[Home, str]]:
    """Each of the home's bots that plays in this game, with its own name for it."""
    for bot in map(Home, sorted((home.path / "bots").glob("*"))):
        if (theirs := _same_game(bot, home, name)) is not None:
            yield bot, theirs


def _same_game(here: Home, there: Home, name: str) -> str | None:
    wanted = there.first_line(name)
    return next((known for known in here.names() if here.first_line(known) == wanted), None)


def _restore_game(home: Home, saved: Home, name: str, restored: Restored) -> None:
    from adjudicator.desk import exchange  # the engine, which writing a backup does without

    source = saved.games_path / name
    bots = list(_bots_in(saved, name))
    if (known := _same_game(home, saved, name)) is not None:
        log = saved.game_in(name).judgement.log()
        changed = not bots and exchange.extend(home.game_in(known), [log]).changed
        if changed:  # the other computer may have moved since
            disk.write(home.game_in(known).restored_path, b"")
        (restored.updated if changed else restored.unchanged).append(known)
        return
    for bot, theirs in bots:
        _restore_bot(Home(home.path / "bots" / bot.path.name), bot, theirs)
    if not bots:
        disk.write(source / "restored", b"")
    with disk.locked(home.path):
        restored.added.append(_place(source, home))


def _restore_bot(bot: Home, saved: Home, game: str) -> None:
    if not bot.exists:
        bot.init(saved.identity.name, key=disk.read(saved.key_path))
    if bot.identity.key != saved.identity.key:
        raise Malformed("This practice game was left out, because it was played against another computer's bot.")
    if _same_game(bot, saved, game) is None:
        _place(saved.games_path / game, bot)


def _place(source: Path, home: Home) -> str:
    """Copy a game in under a name that is free. Its log goes last, since that is what makes it a game."""
    name = home.free_name(source.name)
    _copy(source, home.games_path / name)
    return name


def _copy(source: Path, target: Path) -> None:
    for path in sorted(_files(source), key=lambda path: path.name == summaries.LOG):
        if not (copy := target / path.relative_to(source)).exists():
            disk.make_folder(copy.parent)
            disk.write(copy, path.read_bytes())


def _files(path: Path) -> list[Path]:
    """Without locks and half-written files, whose names begin with a dot."""
    return [it for it in (path, *sorted(path.rglob("*"))) if it.is_file() and not it.name.startswith(".")]


def _key(passphrase: str, salt: bytes) -> bytes:
    return sodium.crypto_pwhash_alg(32, normalize("NFKC", passphrase).encode(), salt, 3, 64 * MIB, _ARGON2ID)


def _opened(backup: bytes, passphrase: str) -> bytes:
    if not backup.startswith(MAGIC):
        raise Malformed("That is not a backup that this program can read. Its name should end in .pbem-backup.")
    salt, nonce, box = (backup[len(MAGIC) :][part] for part in (slice(16), slice(16, 40), slice(40, None)))
    try:
        return sodium.crypto_secretbox_open(box, nonce, _key(passphrase, salt))
    except sodium.CryptoError:
        raise Malformed("That is not this backup's passphrase, or else the file is damaged. Try again.") from None


def _unpack(packed: bytes, folder: Path) -> Signer:
    """The key is handed back, and never written to `folder`."""
    try:
        with zipfile.ZipFile(io.BytesIO(packed)) as archive:
            _check_size(archive)
            # `extractall` drops drives and `..` from names, and makes no links.
            archive.extractall(folder, [name for name in archive.namelist() if name.partition("/")[0] in _KEPT])
            signer = read_key(archive.read("identity.key"), lambda: None)
        if json.loads((folder / "identity.json").read_bytes())["key"] != signer.key:
            raise KeyError
    except (zipfile.BadZipFile, zlib.error, LookupError, TypeError, ValueError, FileNotFoundError):
        raise Damaged("This backup opens, but does not hold a player. Use another.") from None
    return signer


def _check_size(archive: zipfile.ZipFile) -> None:
    if sum(member.file_size + 1024 for member in archive.infolist()) > MOST_BYTES:
        raise TooLarge(f"A backup holds at most {MOST_BYTES // MIB} MB. Move some finished games elsewhere.")
