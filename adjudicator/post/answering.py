"""When the program may write an entry unasked.

The log alone decides this, never the arrival of a mail. So a repeat, a bounce or an out-of-office notice, none of which
adds to the log, cannot set off an answer. Two limits stand behind that.
"""

from collections.abc import Sequence

from adjudicator.desk.game import StoredGame
from adjudicator.engine.match import Duty
from adjudicator.log.bodies import WITNESS

IDLE_ENTRIES = 24
ANSWERS_AN_HOUR = 120

_NO_CHOICE: tuple[Duty, ...] = ("reveal", "opening", "cards", "ask again")


def owes_no_choice(game: StoredGame) -> bool:
    """Whether the next step is mine, and is the same whatever I might wish."""
    judgement = game.judgement
    if judgement.over:
        return game.seat in judgement.closed[1].undisclosed
    pen = judgement.pen
    # An entry that asks for dice would make a waiting proposal lapse, which is an answer to it.
    return pen is not None and pen.seat == game.seat and pen.duty in _NO_CHOICE and judgement.played.proposal is None


def reason_to_hold(game: StoredGame, answered: Sequence[int], now: float) -> str | None:
    """Why a person must look first, if one must. `answered` has the times of earlier automatic answers."""
    if game.restored_path.exists():
        return "it was restored from a file, so your next move needs --confirm"
    recent = [entry.body for entry in game.judgement.played.entries if entry.body.seat != WITNESS][-IDLE_ENTRIES:]
    if len(recent) == IDLE_ENTRIES and not any(body.orders or body.join for body in recent):
        return f"its last {IDLE_ENTRIES} entries had no orders, so two programs may be answering each other"
    if len(within_the_hour(answered, now)) >= ANSWERS_AN_HOUR:
        return f"it has had {ANSWERS_AN_HOUR} automatic answers in an hour"
    return None


def within_the_hour(times: Sequence[int], now: float) -> list[int]:
    return [time for time in times if abs(now - time) < 3600]
