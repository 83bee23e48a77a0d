"""One game in a player's home. Replacing its log is the single step by which anything in it changes."""

import json
from collections.abc import Container, Hashable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from threading import RLock
from typing import Any, NamedTuple

from adjudicator.catalog import find_ruleset
from adjudicator.desk import disk, letter, quota, replaced, summaries
from adjudicator.desk.memo import Memo
from adjudicator.desk.profile import Profile, SecondProfile
from adjudicator.desk.shelf import Shelf
from adjudicator.errors import AdjudicatorError, Damaged, Malformed, error_of
from adjudicator.log.bodies import stamp
from adjudicator.log.canonical import sha256
from adjudicator.log.lines import Attachment, Entry, Notice
from adjudicator.log.pool import Pool
from adjudicator.replay import clock
from adjudicator.replay.judge import judge
from adjudicator.replay.judgement import Judgement

_HARMLESS = (".vlog", ".vsav", ".txt", ".png", ".jpg", ".jpeg", ".gif", ".pdf", ".toml")
_NAME_BYTES = 120  # file systems allow 255, and a character takes up to four
_ABSENCES = "absences"
_TAKEN = "taken"


@dataclass(frozen=True)
class Claim:
    """The seat that a key holds, or is about to by the notice `by`."""

    seat: str
    by: Notice | None = None


def claim_of(judgement: Judgement, key: str) -> Claim | None:
    history = judgement.played
    if (seat := history.seat_of(key)) is not None:
        return Claim(seat)
    for seat in history.players:
        for notice in judgement.to_take_in(seat, key):
            if notice.body.key == key and key not in history.former_keys:
                return Claim(seat, notice)
    return Claim(history.former_keys[key][0]) if key in history.former_keys else None


def harmless_name(name: str) -> str:
    """For an attached file: opening it by a double click must run nothing."""
    name = disk.safe_name(name, "file").encode()[-_NAME_BYTES:].decode(errors="ignore")
    return name if name.lower().endswith(_HARMLESS) else f"{name}.bin"


class _Known(NamedTuple):
    mark: Hashable
    log: bytes
    judgement: Judgement


class StoredGame:
    def __init__(self, profile: Profile, name: str) -> None:
        self.profile = profile
        self.name = name
        self.first = self  # a person's further seats share the log of their first
        self.path = profile.games_path / name
        self.log_path = self.path / summaries.LOG
        self.state_path = self.path / f"{name}.state.json"
        self.draft_path = self.path / "draft.txt"  # orders not yet sent
        self.restored_path = self.path / "restored"  # there until the player confirms that the log is their latest
        self.last_move_path = self.path / "last-move.txt"
        self.shelf = Shelf(self.path / "attachments")
        self._known: _Known | None = None
        self._threads = RLock()
        self._held = False

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold this from reading the log to storing what follows from it. It is re-entrant."""
        with self._threads:
            if self._held:
                yield
                return
            with disk.locked(self.path):
                self._held = True
                try:
                    yield
                finally:
                    self._held = False

    def replayed(self) -> Judgement:
        """The stored log as it now is, valid or not. It is replayed again only if it has changed."""
        mark = self._mark()
        known = self._known
        if known is None or known.mark != mark:
            log = self.shelf.take_files_from(self.log_path)
            known = self._known = _Known(mark, log, self._judged(log))
        return known.judgement

    def _mark(self) -> Hashable:
        """It changes whenever the log is replaced, or a file is shelved."""
        try:
            status = self.log_path.stat()
        except OSError as error:
            raise Damaged(f"{self.log_path} cannot be read ({error.strerror}). Check its folder.") from None
        return status.st_ino, status.st_size, status.st_mtime_ns, self.shelf.names()

    def _judged(self, log: bytes) -> Judgement:
        pool = Pool()
        pool.add_any_size(log)
        self.shelf.lend_to(pool)
        return judge(pool, find_ruleset)

    @property
    def judgement(self) -> Judgement:
        judgement = self.replayed()
        if (fault := judgement.rejection) is not None:
            if fault.kind in ("unsupported", "internal-error"):
                raise error_of(fault.kind, fault.message)
            raise Damaged(
                f"The stored log of {self.name} does not verify ({fault.message}) "
                f"Move {self.path} away, and restore the game by receiving its latest move file."
            )
        return judgement

    @property
    def seat(self) -> str:
        if (claim := claim_of(self.judgement, self.profile.key)) is None:
            raise Malformed(f"Your key has no seat in {self.name}.")
        return claim.seat

    def sides(self) -> list["StoredGame"]:
        """The game as each seat of this player has it, their first seat first."""
        first = self.first
        return [
            first,
            *(SecondSeat(first, file.parent.name) for file in sorted(first.path.glob(summaries.SECOND_KEYS))),
        ]

    def own_seats(self) -> list[str]:
        return [side.seat for side in self.sides()]

    def own_keys(self) -> set[str]:
        return {side.profile.key for side in self.sides()}

    def side_to_move(self) -> "StoredGame":
        """The side of this player's that the game waits for, or else this one."""
        return next((side for side in self.sides() if side.seat == self.judgement.waiting_for), self)

    def add_side(self, seat: str, key: str) -> "StoredGame":
        file = self.first.path / summaries.SECOND_KEYS.replace("*", seat)
        disk.make_folder(file.parent)
        disk.write(file, json.dumps({"key": key, "game": self.judgement.played.id}).encode())
        self.first.summary()
        return SecondSeat(self.first, seat)

    def taken_by(self) -> str:
        """Whose answer to the invitation the players have gone on with, if not with this player's."""
        return str(self.memo(_TAKEN).read().get("name", ""))

    def note_taken(self, name: str) -> None:
        if name != self.taken_by():
            self.memo(_TAKEN).write({"name": name})
            self.first.summary()

    def forget_answer(self) -> None:
        """Clear away what belongs to an answer to the invitation, before another takes its place."""
        disk.remove(self.last_move_path)
        self.memo(_TAKEN).clear()
        for file in self.path.glob(summaries.SECOND_KEYS):
            disk.remove(file)

    def extended(self, lines: Iterable[Entry | Notice | Attachment] = (), logs: Iterable[bytes] = ()) -> Judgement:
        """The game with more lines, not yet stored."""
        before = self.replayed()
        pool = before.pool.copy()
        for line in lines:
            pool.admit(line)
        for log in logs:
            pool.add(log)
        return judge(pool, find_ruleset, start=before)

    def store(self, judgement: Judgement) -> None:
        """Make this the game. What is written after the log can all be made again from it."""
        before = self._known and self._known.judgement
        for claim in filter(None, (claim_of(judgement, key) for key in self.own_keys())):
            quota.check(before, judgement, of=claim.seat)
            letter.check_files_fit(before, judgement, claim.seat)
        self.shelf.keep_files_of(judgement)
        log = judgement.log(files=False)
        if judgement.forks or judgement.invalid:  # the log leaves some lines out, so it must be seen to stand alone
            judgement = self._judged(log)
            if (fault := judgement.rejection) is not None:
                raise error_of(fault.kind, f"Nothing was stored. {fault.message}", fault.entry)
        self._note_absences(before, judgement)
        disk.write(self.log_path, log)
        self._known = _Known(self._mark(), log, judgement)
        self.write_state()

    def memo(self, name: str) -> Memo:
        return Memo(self.first.path / f"{name}.memo")

    def _note_absences(self, before: Judgement | None, judgement: Judgement) -> None:
        """Note when each new absence came. That proves nothing to others, but it is what this player goes by."""
        held = before.pool.notices if before else {}
        new = [it.id for it in judgement.notices if it.body.notice == "absence" and it.id not in held]
        if new:
            memo = self.memo(_ABSENCES)
            memo.write(dict.fromkeys(new, stamp(datetime.now(UTC))) | memo.read())

    def arrivals(self) -> dict[str, str]:
        """When each absence reached this home, by id."""
        return self.memo(_ABSENCES).read() if self.judgement.pool.notices else {}

    def deadline(self) -> clock.Deadline | None:
        """When the next answer is due, counting the absences that reached this home in time."""
        return clock.deadline(self.judgement, self.arrivals())

    def write_state(self) -> Path:
        judgement = self.judgement
        state = judgement.state.model_dump_json(indent=1).encode() + b"\n"
        with suppress(OSError, AdjudicatorError):  # the log is safe, and these are written again by the next command
            if not self.state_path.exists() or self.state_path.read_bytes() != state:
                disk.write(self.state_path, state)
            self.summary()
        return self.state_path

    def keep_evidence(self, log: bytes) -> Path:
        path = self.first.path / "evidence" / f"{sha256(log)[:12]}.pbem"
        disk.make_folder(path.parent)
        disk.write(path, log)
        return path

    def evidence(self) -> list[bytes]:
        return [disk.read(path) for path in sorted((self.first.path / "evidence").glob("*.pbem"))]

    def write_files(self, judgement: Judgement, since: int, late: Container[str] = ()) -> list[Path]:
        """Write out the files attached from entry `since` on, and the earlier ones whose hashes are in `late`."""
        written = []
        for entry in judgement.played.entries:
            for index, file in enumerate(entry.body.files, start=1):
                attachment = judgement.pool.attachments.get(file.sha256)
                if attachment is not None and (entry.body.n >= since or file.sha256 in late):
                    path = self.first.path / "files" / f"{entry.body.n:04}-{index}-{harmless_name(file.name)}"
                    disk.make_folder(path.parent)
                    disk.write(path, attachment.data)
                    written.append(path)
        return written

    def summary(self) -> dict[str, Any]:
        """What `status` shows. Its times are as the log claims them; the caller says whether they have passed."""
        judgement = self.judgement
        history = judgement.played
        due = self.deadline()
        outcome = judgement.closed[0]
        owing = self.seat == judgement.waiting_for or judgement.owes_disclosure(self.seat)
        successor, taken_by = replaced.successor(judgement, self.profile.key), self.taken_by()
        summary = {
            "name": self.name,
            "stored_as": self.first.name,
            "game": history.id,
            "head": history.head,
            "entries": len(history.entries),
            "scenario": history.scenario.name,
            "title": history.scenario.title,
            "pack": history.scenario.pack,
            "seat": self.seat,
            "players": {seat: player.name for seat, player in history.players.items()},
            "stage": judgement.stage,
            "waiting_for": judgement.waiting_for,
            "owes": judgement.owes,
            "hides": "cards" if history.rules.decks else "sealed notes",
            "my_move": owing and not successor and not taken_by,
            "other_seats": {side.seat: side.name for side in self.sides() if side.name != self.name},
            "replaced_by": successor,
            "taken_by": taken_by or None,
            "result": outcome and outcome.model_dump(),
            "standing": letter.standing(judgement),
            "since": due and stamp(due.since),
            "clock": due and due.by,
            "due": due and stamp(due.due),
            "overdue_after": due and stamp(due.overdue),
            "away_until": due and due.away_until and stamp(due.away_until),
            "away_claimed": due and due.away_claimed and stamp(due.away_claimed),
        }
        if self._known is not None and self._known.judgement is judgement:
            summaries.keep(self.path, self._known.log, summary)
        return summary


class SecondSeat(StoredGame):
    """A game as a further seat of the same person has it. Only its key and its drafts are its own."""

    def __init__(self, first: StoredGame, seat: str) -> None:
        super().__init__(first.profile, first.name)
        file = first.path / summaries.SECOND_KEYS.replace("*", seat)
        kept = Memo(file).read()
        self.profile = SecondProfile(first.profile, str(kept.get("key")), str(kept.get("game")), seat)
        self.name = f"{first.name}.{seat}"
        self.first = first
        self.path = file.parent
        self.draft_path = self.path / "draft.txt"

    def locked(self) -> AbstractContextManager[None]:  # type: ignore[override]
        return self.first.locked()

    def replayed(self) -> Judgement:
        return self.first.replayed()

    def store(self, judgement: Judgement) -> None:
        self.first.store(judgement)
