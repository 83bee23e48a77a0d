"""The lines of one game, gathered from any number of files, with repeats dropped."""

import codecs
from collections.abc import Container, Iterable, Iterator, Sequence
from copy import copy
from io import BytesIO
from itertools import islice
from typing import Self

from adjudicator import limits
from adjudicator.errors import AdjudicatorError, BrokenChain, Malformed, TooLarge
from adjudicator.log.lines import Attachment, Entry, Notice, read_line

_ADVICE = {
    "unsupported": "Upgrade the program to read it.",
    "too-large": "No real game needs this; ask the sender what happened.",
}
_RESEND = "Ask the sender to send the file again."
_FAULTS_KEPT = 100

Files = bool | Container[str]
"""Which attached files a log is to hold: all, none, or those with these hashes."""


def lines_in(log: bytes) -> Iterator[bytes]:
    """A log's lines, whatever line ends and byte-order mark it has picked up."""
    for raw in BytesIO(log.removeprefix(codecs.BOM_UTF8)):
        if line := raw.strip():
            yield line


def game_of(log: bytes) -> str | None:
    """The game that a log's first readable lines belong to."""
    opening = None
    for line in islice(lines_in(log), 12):
        try:
            item = read_line(line) if line.startswith(b'{"body"') else None
        except AdjudicatorError:
            continue
        if isinstance(item, Entry | Notice):
            if item.body.game:
                return item.game
            opening = opening or item.game
    return opening


class Pool:
    """Every line here is well formed and validly signed by some key. The others are in `faults`."""

    def __init__(self, logs: Iterable[bytes] = ()) -> None:
        self.children: dict[str, tuple[Entry, ...]] = {}  # by `prev`; invitations are under ""
        self.entries: dict[str, Entry] = {}
        self.notices: dict[str, Notice] = {}
        self.impostors: list[Notice] = []  # a notice's body again, under another key
        self.attachments: dict[str, Attachment] = {}
        self.faults: list[AdjudicatorError] = []
        self._read: dict[bytes, Entry | Notice] = {}
        for log in logs:
            self.add(log)

    def copy(self) -> Self:
        twin = copy(self)
        twin.__dict__ = {name: value.copy() for name, value in vars(self).items()}
        return twin

    def add(self, log: bytes) -> None:
        """Read one file's lines. Its entries must be in order, though they need not start at 0."""
        if len(log) > limits.EXPANDED_BYTES or log.count(b"\n") > limits.LINES:  # File 1
            most = f"{limits.EXPANDED_BYTES // limits.MIB} MB and {limits.LINES:,} lines"
            self.faults.append(TooLarge(f"A log holds at most {most}. {_ADVICE['too-large']}"))
            return
        self.add_any_size(log)

    def add_any_size(self, log: bytes) -> None:
        """`add`, for a log that this program stored itself."""
        last = -1  # the number of the file's last entry so far
        seen: set[str] = set()
        for number, line in enumerate(lines_in(log), start=1):
            if len(self.faults) >= _FAULTS_KEPT:
                return
            try:
                item = self._read.get(line) or self.admit(read_line(line))
            except AdjudicatorError as error:  # File 2
                if _looks_like_an_entry(line):
                    last += 1
                    error.entry = last
                self.faults.append(_located(error, number))
                continue
            if isinstance(item, Entry) and item.id not in seen:  # File 3
                self._check_order(item, last, first=not seen)
                seen.add(item.id)
                last = item.body.n

    def _check_order(self, entry: Entry, last: int, *, first: bool) -> None:
        n, reordered = entry.body.n, f"the lines have been reordered. {_RESEND}"
        if 0 < n < last and not self.faults:  # File 4
            self.faults.append(BrokenChain(f"Entry {n} comes after entry {last}: {reordered}", entry=n))
        if n == 0 and entry.id in self.children and not first:  # File 5
            self.faults.append(BrokenChain(f"Entry 0 is not first: {reordered}", entry=0))

    def admit(self, item: Entry | Notice | Attachment) -> Entry | Notice | Attachment:
        if isinstance(item, Attachment):
            return self.attachments.setdefault(item.id, item)
        self._read[item.line] = item
        if isinstance(item, Notice):
            if self.notices.setdefault(item.id, item).signer != item.signer:
                self.impostors.append(item)
        else:
            self.entries.setdefault(item.id, item)
            siblings = self.children.get(item.body.prev, ())
            if not any((other.id, other.signer) == (item.id, item.signer) for other in siblings[: limits.RIVALS + 1]):
                self.children[item.body.prev] = (*siblings[: limits.RIVALS], item)
        return item

    def descendants(self, entry: Entry) -> list[Entry]:
        """The entry and all that follow from it."""
        found, ids = [entry], set()
        for parent in found:
            if parent.id not in ids:
                ids.add(parent.id)
                found += self.children.get(parent.id, ())
        return found

    def export(self, entries: Sequence[Entry], notices: Iterable[Notice], *, files: Files = True) -> bytes:
        """A log in its one order: each entry, then the attachments that it names, then the notices made at it.

        Notices made at entries that are not among these come first if they lead up to them, and else last.
        """
        made_at: dict[str, list[bytes]] = {}
        for notice in sorted(notices, key=lambda notice: notice.id):
            made_at.setdefault(notice.body.prev, []).append(notice.line)
        lines: list[bytes] = []
        written: set[str] = set()
        for entry in sorted(entries, key=lambda entry: entry.body.n):
            lines += made_at.pop(entry.body.prev, ())
            lines.append(entry.line)
            for name in named_by(entry, files=files):
                if name in self.attachments and name not in written:
                    written.add(name)
                    lines.append(self.attachments[name].line)
            lines += made_at.pop(entry.id, ())
        lines += (line for rest in made_at.values() for line in rest)
        return b"\n".join([*lines, b""])


def _looks_like_an_entry(line: bytes) -> bool:
    return not line.startswith((b'{"sha256"', b'{"base64"')) and b'"notice":' not in line


def _located(error: AdjudicatorError, line: int) -> AdjudicatorError:
    where = f"Line {line}" if error.entry is None else f"Entry {error.entry} (line {line})"
    error.message = f"{where} cannot be accepted: {error.message}. {_ADVICE.get(error.kind, _RESEND)}"
    return error


def pools_of(logs: Iterable[bytes]) -> list[Pool]:
    """One pool for each game among these logs."""
    pools: dict[str | None, Pool] = {}
    for log in logs:
        pools.setdefault(game_of(log), Pool()).add(log)
    return list(pools.values())


def named_by(entry: Entry, *, files: Files = True) -> list[str]:
    """The hashes of the attachments that an entry names."""
    names, invitation = [], entry.body.invitation
    if invitation is not None:
        names.append(invitation.scenario)
    if invitation is not None and invitation.continues is not None:
        names.append(invitation.continues.log)
    if files:
        names += [file.sha256 for file in entry.body.files if files is True or file.sha256 in files]
    return names


def one_pool(logs: Iterable[bytes]) -> Pool:
    pools = pools_of(logs)
    if len(pools) != 1:
        raise Malformed(f"These files hold {len(pools)} games. Give the files of just one.")
    return pools[0]
