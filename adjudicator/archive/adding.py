"""Adding files, in two steps that each survive an interruption.

First every log that holds anything new is stored as `pending`. Then each game's pending logs are verified together
with what is held of it, and leave `pending` in the same transaction that stores the result.
"""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from sqlite_utils import Database

from adjudicator import limits
from adjudicator.archive import store
from adjudicator.archive.cores import Progress, counted, quietly, spread
from adjudicator.archive.merging import Merged, Status, Task, merge
from adjudicator.desk import disk
from adjudicator.errors import AdjudicatorError
from adjudicator.log.canonical import sha256
from adjudicator.log.pool import Pool, game_of, lines_in
from adjudicator.text import printable

T = TypeVar("T")

# The logs in a file, and what looked like a log and was lost. It raises if there is nothing at all.
Reader = Callable[[Path], tuple[Sequence[bytes], Sequence[AdjudicatorError]]]

_BATCH_BYTES = 2 * limits.MIB
_BATCH_SECONDS = 1.0
_SUFFIXES = (".pbem", ".txt", ".eml", ".emlx", ".docx", ".mbox", ".msg", ".zip", ".htm", ".html", ".rtf", ".jsonl", "")


@dataclass(frozen=True)
class Problem:
    file: str
    message: str


@dataclass
class Report:
    """`added` and `extended` count games, and `duplicates` logs that held nothing new."""

    files: int = 0
    added: int = 0
    extended: int = 0
    duplicates: int = 0
    passed_over: int = 0  # files in folders that are of no kind that holds a game
    flagged: dict[str, str] = field(default_factory=dict)  # games kept with an open fork or a failed audit
    differing: dict[str, str] = field(default_factory=dict)  # games whose scenario is not the built-in one of its name
    waiting: list[Problem] = field(default_factory=list)
    refused: list[Problem] = field(default_factory=list)


def add(
    db: Database,
    paths: Sequence[Path],
    read: Reader,
    *,
    event: str | None = None,
    round: str | None = None,
    jobs: int | None = None,
    progress: Progress = quietly,
) -> Report:
    """Add files and folders, and finish whatever an earlier call left pending."""
    adding = _Adding(db, (event, round), progress)
    adding.stage(paths, read)
    adding.settle(jobs)
    return adding.report


def _batches(items: Iterable[T], size: Callable[[T], int]) -> Iterator[list[T]]:
    """A commit waits for the disk, so each takes in as much as is cheap to hold, and to do again."""
    batch: list[T] = []
    held = 0
    began = time.monotonic()
    for item in items:
        batch.append(item)
        held += size(item)
        if held >= _BATCH_BYTES or time.monotonic() - began >= _BATCH_SECONDS:
            yield batch
            batch = []
            held = 0
            began = time.monotonic()
    if batch:
        yield batch


def _size(result: tuple[Task, Merged]) -> int:
    return len(result[0].held or b"") + sum(map(len, result[0].logs.values()))


class _Adding:
    def __init__(self, db: Database, tags: tuple[str | None, str | None], progress: Progress) -> None:
        self.db = db
        self.tags = tags
        self.progress = progress
        self.report = Report()
        self.waiting: dict[int, Problem] = {}

    def stage(self, paths: Sequence[Path], read: Reader) -> None:
        total = sum(1 for _ in self._files(paths, Report()))

        def logs() -> Iterator[tuple[str, bytes | str]]:
            for path in self._files(paths, self.report):
                name = printable(str(path))
                try:
                    found, damage = read(path)
                except AdjudicatorError as error:
                    found = []
                    damage = [error]
                yield from ((name, log) for log in found)
                yield from ((name, printable(str(error))) for error in damage)
                self.report.files += 1
                self.progress("Reading", self.report.files, total)

        for batch in _batches(logs(), lambda item: len(item[1])):
            with store.transaction(self.db):
                for name, log in batch:
                    self._stage(name, log)

    def _files(self, paths: Sequence[Path], report: Report) -> Iterator[Path]:
        def unlisted(error: OSError) -> None:
            report.refused.append(Problem(str(error.filename), f"This folder cannot be read ({error.strerror})."))

        named = set(paths)
        for file in disk.files_in(paths, unlisted):
            if file in named or file.suffix.lower() in _SUFFIXES:
                yield file
            else:
                report.passed_over += 1

    def _stage(self, name: str, log: bytes | str) -> None:
        """`log` is a message where a file gave none."""
        game = None if isinstance(log, str) else game_of(log)
        digest = "" if isinstance(log, str) else sha256(log)
        (source,) = self.db.execute(
            "insert into sources (path, sha256, game, status, event, round, added) "
            "values (?, ?, ?, 'pending', ?, ?, ?) "
            "on conflict (path, sha256) do update set "
            "event = coalesce(excluded.event, iif(status in ('pending', 'waiting'), event, null)), "
            "round = coalesce(excluded.round, iif(status in ('pending', 'waiting'), round, null)), "
            "status = iif(status = 'kept', status, 'pending') returning id",
            [name, digest, game, *self.tags, store.now()],
        ).fetchall()[0]
        if isinstance(log, str):
            self._close(source, "refused", log)
        elif game is None:
            faults = Pool([log]).faults
            self._close(source, "refused", str(faults[0]) if faults else "There is no game in it.")
        elif (held := store.whole_log(self.db, game)) and set(lines_in(log)) <= set(lines_in(held)):
            self._close(source, "duplicate", None)
        else:
            self.db.execute("update sources set status = 'pending' where id = ?", [source])
            self.db.execute("insert or replace into pending (source, log) values (?, ?)", [source, log])

    def settle(self, jobs: int | None) -> None:
        """A round leaves out the logs that another one covers, since most of those then prove to be duplicates."""
        new: set[str] = set()  # games that have logs left over for another round
        pending = "select count(distinct game) from sources where status = 'pending'"
        while total := self.db.execute(pending).fetchone()[0]:
            results = spread(merge, self._tasks(), jobs)
            for batch in _batches(counted(results, "Verifying", total, self.progress), _size):
                with store.transaction(self.db):
                    for task, merged in batch:
                        self._store(task, merged, new)
        self.report.waiting = list(self.waiting.values())

    def _tasks(self) -> Iterator[Task]:
        game, following = "", "select min(game) from sources where status = 'pending' and game > ?"
        while game := self.db.execute(following, [game]).fetchone()[0]:
            held = store.whole_log(self.db, game)
            logs: dict[int, bytes] = {}
            covered = set(lines_in(held or b""))
            sources = self.db.execute(
                "select id, status from sources join pending on source = id "
                "where status in ('pending', 'waiting') and game = ? order by status, length(log) desc, id",
                [game],
            ).fetchall()
            for source, status in sources:
                for (log,) in self.db.execute("select log from pending where source = ?", [source]).fetchall():
                    lines = set(lines_in(log))
                    if status == "waiting" or not logs or not lines <= covered:
                        logs[source] = log
                        covered |= lines
            yield Task(game, held, logs)

    def _store(self, task: Task, merged: Merged, new: set[str]) -> None:
        db = self.db
        game = task.game
        record = merged.record
        if store.whole_log(db, game) != task.held:
            return  # another process has changed the game meanwhile, so the next round verifies it afresh
        known = db.execute("select entries from games where id = ?", [game]).fetchone()
        if record is not None and task.held is None and known and record.game["entries"] < known[0]:
            short = f"The stored log of this game is damaged, and only one with its {known[0]} entries can replace it."
            merged = Merged(dict.fromkeys(task.logs, ("refused", short)), None)
            record = None
        if record is not None:
            if game not in new and known:
                self.report.extended += 1
            elif game not in new:
                self.report.added += 1
            store.put(db, record.game, record.log, record.rows)
            self.report.flagged.pop(game, None)
            if record.game["fault"]:
                self.report.flagged[game] = record.game["fault"]
            if record.game["differences"]:
                self.report.differing[game] = record.game["differences"]
        for source, (status, message) in merged.statuses.items():
            self._close(source, status, message)
        held = set(lines_in(record.log if record else task.held or b""))
        pending = "select id from sources where status = 'pending' and game = ?"
        for (source,) in db.execute(pending, [game]).fetchall():
            row = db.execute("select log from pending where source = ?", [source]).fetchone()
            if row is None:
                self._close(source, "refused", "Its pending copy is gone from the archive. Add the file again.")
            elif set(lines_in(row[0])) <= held:
                self._close(source, "duplicate", None)
            elif record is not None:
                new.add(game)

    def _close(self, source: int, status: Status, message: str | None) -> None:
        db = self.db
        report = self.report
        path, game, event, round, was = db.execute(
            "select path, game, event, round, status from sources where id = ?", [source]
        ).fetchone()
        shown = was if (was, status) == ("kept", "duplicate") else status
        db.execute("update sources set status = ?, message = ? where id = ?", [shown, message, source])
        self.waiting.pop(source, None)
        if status == "waiting":
            self.waiting[source] = Problem(path, str(message))
            return
        db.execute("delete from pending where source = ?", [source])
        if status == "refused":
            report.refused.append(Problem(path, str(message)))
        else:
            if status == "duplicate":
                report.duplicates += 1
            store.tag(db, game, event, round)
