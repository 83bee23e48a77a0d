"""Writes that are atomic, durable and private, and the lock that keeps two processes apart."""

import glob
import os
import re
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path

from adjudicator import limits
from adjudicator.errors import Damaged, InternalError, TooLarge

_PAUSES = (0.01, 0.05, 0.2, 0.5, 1, 2)
_DEVICES = re.compile(r"(con|prn|aux|nul|com[0-9]|lpt[0-9])(\..*)?", re.IGNORECASE)


def write(path: Path, data: bytes, *, private: bool = True) -> None:
    """After a crash at any moment the file is wholly old or wholly new; once this returns it is new for good."""
    try:
        for pause in _PAUSES:
            # Windows denies a replacement while a virus scanner or a sync service has either file open. And the
            # scratch file is gone if another process has just swept it away.
            with suppress(PermissionError, FileNotFoundError):
                return _replace(path, data, private)
            if not os.access(path.parent, os.W_OK):
                break
            time.sleep(pause)
        _replace(path, data, private)
    except OSError as error:
        raise InternalError(f"{path} could not be written ({error.strerror}). Put that right and try again.") from None


def _replace(path: Path, data: bytes, private: bool) -> None:
    # Our own readers pass over a name like this one, and so do services that sync folders.
    scratch = path.with_name(f"{_scratch_for(path.name)}{os.urandom(4).hex()}.tmp")
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    try:
        with os.fdopen(os.open(scratch, flags, 0o600 if private else 0o666), "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(path)
    except BaseException:
        with suppress(OSError):
            scratch.unlink()
        raise
    _sync(path.parent)


def _scratch_for(name: str) -> str:
    return f".~{name[:50]}."  # cut short, since a name may be as long as the system allows


def sweep(folder: Path, name: str | None = None) -> None:
    """Remove what killed writes have left in a folder: those of the file `name`, or else all."""
    start = glob.escape(_scratch_for(name)) if name else ".~*."
    with suppress(OSError):
        for scratch in folder.glob(f"{start}{'[0-9a-f]' * 8}.tmp"):
            scratch.unlink()


def make_folder(path: Path) -> None:
    if not path.is_dir():
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        _sync(path.parent)


def remove(path: Path) -> None:
    if path.exists():
        path.unlink()
        _sync(path.parent)


def _sync(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and some file systems cannot sync one
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def read(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            # A huge file is not read. A pipe has no size, and only for that do we ask for as much as the limit, since
            # Windows sets aside all that is asked for.
            size = os.fstat(file.fileno()).st_size
            if size <= most:
                data = file.read(size + 1)
                if len(data) > size:
                    data += file.read(most - size)
                if len(data) <= most:
                    return data
    except OSError as error:
        raise Damaged(f"{path} cannot be read ({error.strerror}). Check its name and its folder.") from None
    raise TooLarge(f"{path} is larger than the limit of {most // limits.MIB} MB. Check that it is the right file.")


def files_in(paths: Iterable[Path], unlisted: Callable[[OSError], None] | None = None) -> Iterator[Path]:
    """Each path, with a folder standing for all the files under it, in order. Hidden ones are passed over."""
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        for folder, folders, names in os.walk(path, onerror=unlisted):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            yield from filter(Path.is_file, (Path(folder, name) for name in sorted(names) if not name.startswith(".")))


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system frees the lock if its holder dies. It is not re-entrant."""
    from adjudicator.desk.locks import held  # `verify` reads files but locks none, and this would add 5% to its time

    with held(folder):
        for place in (folder, *folder.glob("*/")):
            sweep(place)
        yield


def numbered(stem: str) -> Iterator[str]:
    """`stem`, `stem-2`, `stem-3` and so on, for finding a name that is free."""
    return chain([stem], (f"{stem[:55]}-{number}" for number in count(2)))


def safe_name(text: str, fallback: str) -> str:
    """A file name that is harmless on every system, whoever chose the text."""
    name = re.sub(r"[^\w.-]+", "-", text).strip(".-")[-60:].strip(".-")
    return name if name and not _DEVICES.fullmatch(name) else fallback
