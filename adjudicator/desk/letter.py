"""The move file that a player sends: a summary for people, which nothing trusts, above the log."""

from itertools import accumulate

from adjudicator import limits
from adjudicator.desk.telling import as_read, worth_telling
from adjudicator.desk.wording import plain
from adjudicator.errors import TooLarge
from adjudicator.log import armour
from adjudicator.log.bodies import WITNESS
from adjudicator.log.keys import spoken_fingerprint
from adjudicator.replay import admission
from adjudicator.replay.judgement import Judgement
from adjudicator.text import one_line
from adjudicator.version import __version__

_MOST_EVENTS = 200
_MOST_BYTES = limits.EXPANDED_BYTES * 9 // 10  # of a log in a move file, whose armour adds a little
_MAILABLE = 7_000_000  # a mail holds its move file up to three times, and one of them in base64

_TO_READ = "To read this move, drop this file on the program's page, or run: adjudicator receive THIS-FILE"
_TO_JOIN = """
To play, you need the free program pbem-adjudicator. Get it from your club or from someone else who is
not in this game, and never from an opponent, who could have changed it.

With nothing to install: open pbem-adjudicator.html in your browser, and drop this file on the page.

Or, with Python 3.11 or later, open a terminal in the program's folder, and run:

    python -m pip install .
    adjudicator init "YOUR NAME"
    adjudicator join THIS-FILE

Or, after the first line, run `adjudicator play` and drop this file on the page that opens."""


def standing(judgement: Judgement) -> str:
    """Who owes what, or the result."""
    outcome = judgement.closed[0]
    if outcome:
        return f"The game is over: {one_line(outcome.text)}. {_waiting(judgement)}".strip()
    return f"{new_deal(judgement)} {_waiting(judgement)}".strip()


def new_deal(judgement: Judgement) -> str:
    """A warning, while a forfeit that will change every hand waits to be taken in."""
    for body in (notice.body for notice in judgement.noticeboard.waiting if notice.body.leaves):
        if admission.deals_again(judgement.played, body.about_seat, bytes.fromhex(body.secret)):
            return (
                f"Every hand will be dealt again, because {body.about_seat} has left and no card can be read without "
                "them. Cards that lie face up stay as they are."
            )
    return ""


def _waiting(judgement: Judgement) -> str:
    seat = judgement.waiting_for
    if not seat:
        return ""
    if judgement.owes == "to join":
        return f"Waiting for {seat} to join."
    player = judgement.played.players.get(seat)
    who = f"{seat} ({one_line(player.name)})" if player else seat
    return f"Waiting for {who}: {judgement.owes}."


def first_unanswered(judgement: Judgement, seat: str, *, in_play: bool = False) -> int:
    """The first entry that some other player has not shown that it holds. With `in_play`, one who has not left."""
    history = judgement.played
    last = {entry.body.seat: entry.body.n for entry in history.entries}
    seats = history.active if in_play else history.invitation.seats
    return min(last.get(other, -1) for other in seats if other != seat) + 1


def account(judgement: Judgement, seat: str) -> str:
    history = judgement.played
    mine = [entry for entry in history.entries if entry.body.seat == seat]
    pack = f" ({history.scenario.pack} pack)" if history.scenario.pack else ""
    lines = [f"{one_line(history.scenario.title)}{pack}, game {history.id[:12]}"]
    if mine:
        name = one_line(history.players[seat].name)
        key = history.players[seat].key
        lines.append(f"From {name} ({seat}). My last move is number {mine[-1].body.n}, id {mine[-1].id[:12]}.")
        if mine[-1].body.join:
            lines.append(f"My fingerprint: {spoken_fingerprint(key)}")
    others = [entry.body.n for entry in history.entries if entry.body.seat not in (seat, WITNESS)]
    events = as_read(worth_telling(judgement.story(max(others, default=-1) + 1)), history.rules.spelt)
    told = (plain(judgement, it["text"]) if it["type"] == "join" else it["text"] for it in events[:_MOST_EVENTS])
    lines += ["", *(f"  {one_line(text)}" for text in told)]
    if len(events) > _MOST_EVENTS:
        lines.append(f"  ... and {len(events) - _MOST_EVENTS} more")
    if judgement.pool.notices:  # or there is no need to work the verdict out
        for notice in judgement.brief.notices:
            if notice.taken_in is None and notice.seat == seat:
                lines.append(f"  Notice from {seat}: {notice.kind} {one_line(notice.text)}".rstrip())
    lines += ["", plain(judgement, standing(judgement))]
    lines.append(_TO_JOIN if judgement.stage == "joining" else _TO_READ)
    lines.append(f"Written by pbem-adjudicator {__version__}, in format {history.invitation.format}.")
    lines.append("The words above are only a summary. The program trusts nothing but the signed block below.")
    return "\n".join(lines)


def move_file(judgement: Judgement, seat: str, *, short: bool = False) -> str:
    """The whole log, or with `short` only what the others have not yet answered.

    An attached file rides only until its entry is answered. So the next mail still mends a lost one.
    """
    files = _riding(judgement, first_unanswered(judgement, seat, in_play=True))
    log = judgement.log(since=first_unanswered(judgement, seat) if short else 0, files=files)
    return armour.wrap(log, account(judgement, seat))


def _riding(judgement: Judgement, since: int) -> set[str]:
    """The files attached from entry `since` on. If a move file cannot hold them all, the newest."""
    attachments = judgement.pool.attachments
    named = (file.sha256 for entry in reversed(judgement.played.entries[since:]) for file in entry.body.files)
    held = [attachments[id] for id in dict.fromkeys(named) if id in attachments]
    room = (_MOST_BYTES - len(judgement.log(files=False))) * 3 // 4 if held else 0  # they travel as base64
    return {it.id for it, total in zip(held, accumulate(it.size for it in held), strict=True) if total <= room}


def check_files_fit(before: Judgement | None, judgement: Judgement, seat: str) -> None:
    """Raise TooLarge if this seat's new entry attaches more than its move file can carry."""
    entries = judgement.played.entries
    last = entries[-1]
    if before is None or last.id in before.pool.entries or last.body.seat != seat or not last.body.files:
        return
    since = first_unanswered(judgement, seat, in_play=True)
    mine = {file.sha256 for entry in entries[since:] if entry.body.seat == seat for file in entry.body.files}
    if mine.intersection(judgement.pool.attachments) - _riding(judgement, since):
        raise TooLarge(
            "Nothing was stored or sent, because one move file cannot carry all these attached files. "
            "Attach fewer now, and the rest once your opponent has answered."
        )


def size_warnings(text: str) -> list[str]:
    """What to say of a move file that mail may not carry."""
    if len(text) <= _MAILABLE:
        return []
    return [
        f"This move file is {len(text) / 1e6:.0f} MB. As a mail it may pass the 25 MB that many providers allow. "
        "If so, send it through a shared folder or a download link. Its attached files will not ride in later moves, "
        "once it has been answered."
    ]
