"""What every command shares: the home, input and output. All that is printed passes through here and is made safe."""

import json
import os
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from io import TextIOWrapper
from pathlib import Path
from typing import TYPE_CHECKING, Any

from adjudicator import limits
from adjudicator.cli import keeping
from adjudicator.desk import disk
from adjudicator.errors import AdjudicatorError, Malformed, Refusals, TooLarge, exit_status
from adjudicator.post.extract import find_logs
from adjudicator.text import decode, one_line, printable

if TYPE_CHECKING:
    from adjudicator.desk.home import Home


@dataclass
class Settings:
    json: bool = False
    home: Path | None = None
    status: int = 0  # the exit status of a command that ends without raising
    inputs: list[Path] = field(default_factory=list)  # the files that it has read, other than move files


settings = Settings()


def begin(*, json: bool) -> None:
    settings.json = json
    settings.home = None
    settings.status = 0
    settings.inputs = []
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            # Windows would write to a file or a pipe in its old code page, which lacks most of the world's letters.
            chosen = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if chosen else "utf-8", errors="replace")


def debugging() -> bool:
    return bool(os.environ.get("ADJUDICATOR_DEBUG"))


def interactive() -> bool:
    """Whether a person is there to be asked."""
    return not settings.json and all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


def agrees(question: str) -> bool:
    return input(f"{question} [y/N] ").strip().lower() in ("y", "yes")


def home() -> "Home":
    from getpass import getpass

    # A profile brings the library for private keys, which would add a tenth to the time of `verify`.
    from adjudicator.desk.home import Home
    from adjudicator.desk.profile import passphrase_from_environment

    def passphrase() -> str | None:
        if given := passphrase_from_environment():
            return given
        return getpass("Passphrase for your key: ") if interactive() else None

    return Home(settings.home, passphrase)


def say(*lines: str) -> None:
    """Print for people; under --json, nothing. Pass an opponent's text through `text.one_line` first."""
    if not settings.json and lines:
        print(printable("\n".join(lines)))


def emit(data: object, *lines: str) -> None:
    """A command's result: `data` under --json, and else the lines."""
    if settings.json:
        print(json.dumps(data, indent=1, default=str))
    say(*lines)


def warn(text: str) -> None:
    print(printable(text), file=sys.stderr)


def events(told: Iterable[dict[str, Any]]) -> list[str]:
    """Lines for a story. Every line is indented, so no text in an event can pose as ours."""
    lines = []
    for event in told:
        first, *more = event["text"].split("\n")
        lines.append(f"  {one_line(first)}")
        lines += [f"    {one_line(line)}" for line in more]
    return lines


def table(rows: Sequence[Sequence[object]]) -> list[str]:
    cells = [[one_line(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in cells]


def standings(rows: Sequence[dict[str, Any]], without: str = "") -> list[str]:
    cells = (
        [f"{it:g}" if isinstance(it, float) else it for name, it in row.items() if name != without] for row in rows
    )
    return table([[name.capitalize() for name in rows[0] if name != without], *cells])


def fault_of(error: AdjudicatorError) -> dict[str, Any]:
    return {"kind": error.kind, "entry": error.entry, "seat": error.seat, "rule": error.rule, "message": str(error)}


def report(error: AdjudicatorError) -> int:
    data: dict[str, Any] = {"fault": fault_of(error)}
    if isinstance(error, Refusals):
        data["refusals"] = [refusal.fields() for refusal in error.refusals]
    if settings.json:
        emit(data)
    elif isinstance(error, Refusals):
        for refusal in error.causes:
            warn(one_line(str(refusal)))
        if len(error.causes) < len(error.refusals):
            warn("Some later lines cannot be checked until that is put right.")
        warn(error.advice)
    else:
        warn(str(error).replace("\n", "\n  "))
    return exit_status(error.kind)


def read(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    """A file, or standard input for `-`."""
    if (path / "mbox").is_file():  # Apple Mail exports a mailbox as a folder
        path /= "mbox"
    if str(path) != "-":
        data = disk.read(path, most)
        if not keeping.holds_a_move(data):
            settings.inputs.append(path)
        return data
    data = sys.stdin.buffer.read(most + 1)
    if len(data) > most:
        raise TooLarge(f"The input is larger than the limit of {most // limits.MIB} MB.")
    return data


def read_orders(path: Path | None) -> str:
    return decode(read(path, 4 * limits.ORDERS_BYTES), str(path)) if path else ""


def name_of(path: Path) -> str:
    return "the input" if str(path) == "-" else str(path)


def read_named(path: Path) -> tuple[bytes, str]:
    return read(path), name_of(path)


def logs_in(paths: Sequence[Path]) -> list[bytes]:
    """The logs in move files, mails or plain logs. A damaged block beside a whole one is only warned of."""
    logs = []
    for path in paths:
        found = find_logs(*read_named(path))
        for damage in found.damage:
            warn(f"Warning: {damage}")
        logs += found.logs
    return logs


def check_output(path: Path | None) -> Path | None:
    """Refuse an output that cannot be written, or would destroy an input, a key or a game, before any work is done."""
    if path is None or str(path) == "-":
        return path
    if path.is_dir() or not path.parent.is_dir():
        raise Malformed(f"{path} cannot be written: give a file's name, in a folder that exists.")
    if path.is_file() and any(it.is_file() and it.samefile(path) for it in settings.inputs):
        raise Malformed(f"{path} is also what this command reads, so it would be lost. Give the output another name.")
    if path.name in ("identity.key", "identity.json", "game.pbem") and any(
        (folder / "identity.json").exists() for folder in path.resolve().parents[:3]
    ):
        raise Malformed(f"{path} is part of a player's home. Choose another name.")
    return path


def write(path: Path, data: bytes) -> None:
    """A file, or standard output for `-`. A stranger's file of that name is kept under another."""
    check_output(path)
    if str(path) == "-":
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    elif path.exists() and not path.is_file():
        path.write_bytes(data)
    else:
        disk.sweep(path.parent, path.name)
        if kept := keeping.set_aside(path, data):
            warn(f"Note: another file was called {path}. It is kept as {kept}.")
        disk.write(path, data, private=False)
