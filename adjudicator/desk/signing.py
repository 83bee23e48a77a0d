"""Everything that a player signs in a stored game. It is stored durably before any of it is handed back."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from adjudicator import limits
from adjudicator.advice import either
from adjudicator.authoring import draft, notices
from adjudicator.authoring.draft import Author, Checked, Draft, Newcomer
from adjudicator.authoring.rehearsal import Rehearsal
from adjudicator.authoring.thrift import Care, nothing_to_order, prepare_with
from adjudicator.catalog import find_ruleset
from adjudicator.desk import contacts, disclosing, disk, letter, prepared, replaced, upgrades
from adjudicator.desk.game import StoredGame, claim_of
from adjudicator.errors import AdjudicatorError, IllegalOrder, Malformed, OutOfTurn, Refusals, TooLarge, error_of
from adjudicator.fair import seeds
from adjudicator.log import armour
from adjudicator.log.bodies import NoticeKind, stamp
from adjudicator.log.keys import key_point
from adjudicator.log.lines import Attachment, Entry, Notice
from adjudicator.log.pool import Pool
from adjudicator.orders.script import Line
from adjudicator.replay import clock
from adjudicator.replay.history import DUTIES
from adjudicator.replay.judge import judge
from adjudicator.replay.judgement import Judgement
from adjudicator.ruleset.contract import Json
from adjudicator.text import count, one_line
from adjudicator.vassal import scrub

_SEND_AGAIN = "If a mail was lost, choose Send my last move again from the game's menu."


@dataclass(frozen=True)
class Sent:
    """A move file, ready to send. `entry` is None when it adds only a notice, or nothing."""

    game: StoredGame
    judgement: Judgement
    text: str
    entry: Entry | None = None
    events: Sequence[Json] = ()
    unsent: Sequence[str] = ()
    warnings: Sequence[str] = field(default_factory=list)
    rehearsal: Rehearsal = field(default_factory=Rehearsal)

    @property
    def filename(self) -> str:
        return f"{self.game.name}-{len(self.judgement.played.entries) - 1:04}.txt"


class Review(NamedTuple):
    """An entry that is ready to sign, with the contents of the files to attach, by name."""

    draft: Draft
    checked: Checked
    files: dict[str, bytes]
    rehearsal: Rehearsal


def fresh() -> str:
    return os.urandom(32).hex()


def now() -> datetime:
    return datetime.now(UTC)


def author_for(game: StoredGame) -> Author:
    """This home's player as the author of the next entry. Raises OutOfTurn unless it holds the pen."""
    judgement = game.judgement
    identity = game.profile.identity
    seat = game.seat
    pen = judgement.pen
    if (successor := replaced.successor(judgement, identity.key)) is not None:
        raise OutOfTurn(replaced.words(seat, successor))
    if name := game.taken_by():
        raise OutOfTurn(f"{one_line(name)} answered the invitation first, so you have no side in {game.name}.")
    if pen is not None and pen.seat != seat and (side := game.side_to_move()).seat != seat:
        raise OutOfTurn(f"It is the move of your other side, {side.seat}, which you play as {side.name}.")
    if pen is None or pen.seat != seat:
        advice = either(f"{letter.standing(judgement)} Use `resend` if mail was lost.", _SEND_AGAIN)
        raise OutOfTurn(f"It is not your move in {game.name}. {advice}")
    newcomer = Newcomer(identity.name, fresh(), identity.email) if pen.duty == "join" else None
    return Author(game.profile.signer(), seat, judgement.to_take_in(seat, identity.key), newcomer)


def pad(game: StoredGame) -> Draft:
    """The next entry with its dice rolled and no orders yet. Nothing is signed."""
    return Draft(game.judgement.played, author_for(game), fresh())


def why_empty(game: StoredGame) -> str | None:
    """Why this player must send a mail although they have no orders to give. None unless that is so."""
    if game.judgement.over:
        owes = game.judgement.owes_disclosure(game.seat)
        return "The game is over, and your secrets are needed to check it." if owes else None
    try:
        return nothing_to_order(pad(game))
    except OutOfTurn:
        return None


def check(game: StoredGame, orders: str, folder: Path | None = None) -> tuple[Draft, Checked, dict[str, bytes]]:
    """As `review`, with no rehearsal."""
    return review(game, orders, folder)[:3]


def review(game: StoredGame, orders: str, folder: Path | None = None, care: Care | None = None) -> Review:
    """All that `move` would do short of signing. The files to attach are looked for in `folder`."""
    judgement = game.judgement
    written, checked, rehearsal = prepare_with(care, judgement.played, author_for(game), orders, fresh())
    duty = written.applying.duty
    runner = judgement.played.runner
    verbs = {line.kind for line in runner.grammar.read(enumerate(checked.lines))[0] if isinstance(line, Line)}
    if duty == "proposal" and not verbs & {"agree", "decline"}:
        advice = either("Begin your orders with `agree` or `decline`.", "Click Agree or Decline first.")
        raise IllegalOrder(f"A proposal waits for your answer. {advice}")
    if duty == "decision" and not (checked.lines or written.evidence.policies or written.author.notices) and runner.ask:
        advice = either(f"See `adjudicator options {game.name}`.", "Do that, and then sign.")
        raise IllegalOrder(f"You owe {DUTIES[duty]}: {runner.ask.prompt} {advice}")
    upgrades.check(game, written)
    if remarks := list(filter(None, (upgrades.announcement(written), contacts.announcement(game, written)))):
        with suppress(TooLarge):
            longer = "\n".join([orders.rstrip(), *rehearsal.resumed, *remarks])
            written, checked = draft.prepare(judgement.played, written.author, longer, fresh(), rehearsal.tried)
    if (dice := len(written.history.rolls) - len(judgement.played.rolls)) > limits.DICE_PER_ENTRY:  # only in format 1
        checked.warnings.append(f"This answer rolls {dice:,} dice, which every later command would have to replay.")
    if dice := dice_given_back(written):
        checked.warnings.append(f"This correction takes back {count(dice, 'die', 'dice')} that both of you have seen.")
    files = {}
    for name, path in checked.files.items():
        files[name], warning = scrub(name, disk.read((folder or Path()) / path, limits.ATTACHMENT_BYTES))
        if warning:
            checked.warnings.append(warning)
    return Review(written, checked, files, rehearsal)


def dice_given_back(written: Draft) -> int:
    """Those that agreeing to a mended fact would undo. A player who dislikes a roll may own up to a slip before it."""
    new = written.history.corrections[len(written.base.corrections) :]
    return sum(it["dice_undone"] for it in new if (it["kind"], it["by"]) == ("set", "agreement"))


def object_to(reviewed: Review, care: Care | None) -> None:
    """Raise IllegalOrder if these orders should be signed only with `anyway`."""
    rehearsal, warnings = reviewed.rehearsal, list(reviewed.checked.warnings)
    if care is not None and care.refuses:
        if rehearsal.failing:
            mend = either("Put them right, or add --anyway.", "Put them right.")
            advice = f"These lines fail whatever the dice, so nothing was signed. {mend}"
            raise Refusals([*rehearsal.failing, *rehearsal.idle], advice)
        if rehearsal.loses_an_attack:
            warnings += rehearsal.warnings
    if warnings:
        advice = f"Nothing was signed. Put that right, {either('or add --anyway to sign as it is', 'and sign again')}."
        raise IllegalOrder("\n".join([*warnings, advice]))


def move(
    game: StoredGame,
    orders: str = "",
    *,
    folder: Path | None = None,
    anyway: bool = False,
    confirm: str | None = None,
    short: bool = False,
    care: Care | None = None,
) -> Sent:
    """Check, sign and store the next entry. With no orders it gives only what is owed: a reveal, shares, a disclosure.

    Orders that draw a warning are signed only with `anyway`. `confirm` is for the first move after a restore.
    With `care` the plan is rehearsed first.
    """
    with game.locked():
        _drop_invalid_entry(game)
        if game.judgement.owes_disclosure(game.seat):
            if not anyway and (reason := disclosing.reason_to_wait(game.judgement)):
                raise IllegalOrder(disclosing.refusal_to_disclose(reason))
            return commit(game, [], short=short)
        author_for(game)
        _confirm(game, confirm)
        if not orders.strip() and (ready := prepared.due(game)):
            orders, anyway = ready, True  # they were checked when they were prepared
        reviewed = review(game, orders, folder, care)
        if not anyway:
            object_to(reviewed, care)
        written, checked, files, rehearsal = reviewed
        signed = draft.sign(written, checked, now(), files)
        if signed.unsent:
            disk.write(game.draft_path, "\n".join([*signed.unsent, ""]).encode())
        before = game.judgement
        sent = commit(game, [signed.entry, *signed.attachments], short=short)
        with suppress(OSError):
            disk.remove(game.restored_path)
        warnings = [*signed.warnings, *upgrades.news(game), *letter.size_warnings(sent.text)]
        if written.applying.has_orders:
            prepared.drop(game)
        warnings += _absence_ended(before, sent.judgement, game.seat)
        return replace(sent, unsent=signed.unsent, warnings=warnings, rehearsal=rehearsal)


def commit(game: StoredGame, lines: Sequence[Entry | Notice | Attachment], *, short: bool = False) -> Sent:
    """Store lines just signed, with this seat's disclosure if the game is now over. The caller holds the lock."""
    before = len(game.replayed().events)
    judgement = game.extended(lines)
    if judgement.owes_disclosure(game.seat) and not (lines and disclosing.reason_to_wait(judgement)):
        author = _signatory(game, judgement)
        secret = notices.disclosed(judgement.played, author)
        judgement = game.extended(
            [*lines, notices.notice(judgement.played, author.signer, author.seat, "disclosure", now(), secret)]
        )
    if (fault := judgement.rejection) is not None:
        raise error_of(fault.kind, f"Nothing was stored or sent. {fault.message}")
    disk.remove(game.last_move_path)
    game.store(judgement)
    text = resend(game, short=short).text
    entry = next((line for line in lines if isinstance(line, Entry)), None)
    return Sent(game, judgement, text, entry=entry, events=judgement.story(before))


def resend(game: StoredGame, *, short: bool = False, latest: bool = False) -> Sent:
    """The last move file again. With `latest` it also holds what has been received since, such as a witness's dice."""
    with game.locked():
        judgement = game.judgement
        if short:
            return Sent(game, judgement, letter.move_file(judgement, game.seat, short=True))
        if game.last_move_path.exists() and not latest:
            return Sent(game, judgement, disk.read(game.last_move_path).decode())
        text = letter.move_file(judgement, game.seat)
        with suppress(AdjudicatorError):
            disk.write(game.last_move_path, text.encode())
        return Sent(game, judgement, text)


def give_notice(game: StoredGame, kind: NoticeKind, fields: Mapping[str, str]) -> Sent:
    """Sign a notice at the head, with or without the pen."""
    with game.locked():
        author = _signatory(game, game.judgement)
        judgement = game.judgement
        earlier = (it for it in judgement.notices if (it.body.notice, it.body.seat) == (kind, author.seat))
        time = notices.after(earlier, now())
        return commit(game, [notices.notice(judgement.played, author.signer, author.seat, kind, time, fields)])


def protest(game: StoredGame, entry: int, text: str) -> Sent:
    entries = game.judgement.played.entries
    if not 0 <= entry < len(entries) or not text.strip():
        raise Malformed(f"A protest needs an entry from 0 to {len(entries) - 1}, and a reason.")
    return give_notice(game, "protest", {"about": entries[entry].id, "text": text.strip()})


def claim_overdue(game: StoredGame, text: str = "") -> Sent:
    """Put it on the record that an answer is late, once its time and its grace have run out."""
    due = game.deadline()
    late = game.judgement.waiting_for
    if late is None or late == game.seat:
        raise OutOfTurn(f"Nobody else owes an answer in this game.{either(' See `adjudicator status`.', '')}")
    if due is not None and now() <= due.overdue:
        raise OutOfTurn(f"The answer of {late} is not overdue until {stamp(due.overdue)}. Claim it after that.")
    return give_notice(game, "overdue", {"target": late, "text": text})


def announce_absence(game: StoredGame, until: str, text: str = "") -> Sent:
    """`until` is the last day away, as YYYY-MM-DD. It replaces the date of any earlier absence."""
    try:
        end = datetime.strptime(until, "%Y-%m-%d").replace(tzinfo=UTC) + timedelta(days=1, seconds=-1)
    except (ValueError, OverflowError):
        raise Malformed(f'"{until}" is not a date. Write it as YYYY-MM-DD, such as 2027-08-15.') from None
    if not timedelta() < end - now() <= timedelta(days=366):
        raise Malformed(f"{until} is not within the coming year. Check the date.")
    sent = give_notice(game, "absence", {"until": stamp(end), "text": text})
    allowed = timedelta(hours=clock.limit_of(sent.judgement).away)
    spare = allowed - clock.time_used(sent.judgement, now(), game.arrivals())[game.seat].away
    if (end - now()).days <= spare.days:
        return sent
    more = " For more, the players must agree a new time limit." if game.judgement.played.invitation.format > 1 else ""
    warning = f"Absences hold a clock for {allowed.days} days in this game, and you have {max(spare.days, 0)} left."
    return replace(sent, warnings=[warning + more])


def _absence_ended(before: Judgement, after: Judgement, seat: str) -> list[str]:
    until = clock.away_until(before, seat) if before.pool.notices else None
    if until is None or until <= now() or after.over or clock.away_until(after, seat):
        return []
    return [f"This move ends your absence. If you will still be away until {until:%Y-%m-%d}, announce it again."]


def resign(game: StoredGame, text: str = "") -> Sent:
    """Dice that the player has been shown are signed first, so that they stand. Resigning again gives the same file."""
    if _owes_dice(game) and (answer := move(game, anyway=True)).judgement.over:
        return answer
    with game.locked():
        judgement = game.judgement
        if any((it.body.notice, it.body.seat) == ("resignation", game.seat) for it in judgement.notices):
            return resend(game)
        if judgement.over:
            raise OutOfTurn(f"There is nothing to resign. {letter.standing(judgement)}")
        secret = notices.disclosed(judgement.played, _signatory(game, judgement))
        return give_notice(game, "resignation", {"text": text, **secret})


def _owes_dice(game: StoredGame) -> bool:
    """Whether this player's next entry rolls dice, and can be signed with no question, to them or a witness."""
    history = game.judgement.played
    if history.invitation.dice != "players" or game.restored_path.exists():
        return False
    with suppress(OutOfTurn):
        return len(pad(game).history.rolls) > len(history.rolls)
    return False


def hand_over(game: StoredGame, key: str, name: str, email: str = "") -> Sent:
    """Give the seat to a substitute or a new key, with its secrets. This key then signs no more entries."""
    with game.locked():
        judgement = game.judgement
        history = judgement.played
        author = _signatory(game, judgement)
        key_point(key)
        if judgement.over or history.seat_of(key) or key in history.former_keys or key == history.referee:
            raise Malformed("A side can be handed over only during play, and to a key that has no part in the game.")
        if any(it.body.notice == "new-key" and it.signer == author.signer.key for it in judgement.notices):
            advice = either("Use `resend` to send that file again.", _SEND_AGAIN)
            raise Malformed(f"You have already handed your side over. {advice}")
        root = seeds.hand_over(author.root(history), author.signer, key, history.id, os.urandom(24))
        return give_notice(game, "new-key", {"key": key, "name": name, "email": email, "root": root})


def forking_logs(game: StoredGame) -> list[bytes]:
    """The files kept as evidence that hold another side of a fork."""
    return [log for log in game.evidence() if game.extended(logs=[log]).forks]


def pick_branch(game: StoredGame, entry: str) -> Sent:
    """Say which side of a fork should stand. The game moves to it once every player, or the referee, has said so."""
    with game.locked():
        stored = game.judgement
        author = _signatory(game, game.judgement)
        forked = forking_logs(game)
        whole = game.extended(logs=forked)
        found = [limb.id for fork in whole.forks for limb in fork.branches if limb.id.startswith(entry.lower())]
        if len(found) != 1:
            ids = ", ".join(limb.id[:12] for fork in whole.forks if not fork.chosen for limb in fork.branches)
            raise Malformed(f"Name one branch by its id: {ids}." if ids else f"No fork waits in {game.name}.")
        notice = notices.notice(whole.played, author.signer, author.seat, "branch", now(), {"about": found[0]})
        judgement = game.extended([notice], forked)
        if judgement.faults:
            game.keep_evidence(judgement.log())
        else:
            disk.remove(game.last_move_path)
            game.store(judgement)
        summary = (
            f"{author.seat} picks {found[0][:12]}, of the rival versions of a move in game {stored.played.id[:12]}."
        )
        return Sent(game, judgement, armour.wrap(judgement.log(), summary))


def _signatory(game: StoredGame, judgement: Judgement) -> Author:
    key = game.profile.identity.key
    claim = claim_of(judgement, key)
    if claim is None or key in judgement.played.former_keys:
        raise OutOfTurn(f"Your key no longer has a side in {game.name}.")
    if claim.by is not None:
        raise OutOfTurn(
            either(
                f"Your key signs notices only once it has written an entry: `adjudicator move {game.name}`.",
                "You are new to this game, so you can do that only once you have signed your first move in it.",
            )
        )
    return Author(game.profile.signer(), claim.seat)


def confirm_restored(game: StoredGame, given: str) -> None:
    """Take the player's word, by the id of their last entry, that a restored log is their latest."""
    with game.locked():
        _confirm(game, given)
        disk.remove(game.restored_path)


def _confirm(game: StoredGame, given: str | None) -> None:
    """An opponent who supplied an older log could steer a roll whose seed is already out (see docs/format.md)."""
    if not game.restored_path.exists():
        return
    keys = game.own_keys()
    mine = [entry for entry in game.judgement.played.entries if entry.signer in keys]
    given = (given or "").strip().lower()
    if mine and len(given) >= 8 and mine[-1].id.startswith(given):
        return
    if not mine and given == "none":
        return
    if given:
        raise OutOfTurn(
            either(
                "That is not your last entry in this log, so the log may be an old one. Do not sign: "
                "`receive` the last move file that you sent, or a referee's copy, and try again.",
                "That is not the code of your last move here, so this copy of the game may be an old one. Drop the "
                "last move file that you sent onto this page, or a referee's copy, and try again.",
            )
        )
    advice = either(
        'Open the last move file that you yourself sent, or ask a third party for it, and find "id ..." on its '
        "second line. Then move again with --confirm and that id (--confirm none if this key has sent none).",
        "Click Check that it is up to date, above the game.",
    )
    raise OutOfTurn(
        f"{game.name} was restored from a file, and signing on an old log would let an opponent choose dice. {advice}"
    )


def _drop_invalid_entry(game: StoredGame) -> None:
    """An entry of mine may be replaced only if this very program finds it invalid, and nobody has built on it."""
    judgement = game.replayed()
    if len(judgement.faults) == len(judgement.invalid) == 1 and judgement.faults[0].seat and judgement.history:
        entry = judgement.invalid[0]
        if entry.signer == game.profile.identity.key and entry.id not in judgement.pool.children:
            game.keep_evidence(disk.read(game.log_path))
            game.store(judge(Pool([judgement.log()]), find_ruleset))
