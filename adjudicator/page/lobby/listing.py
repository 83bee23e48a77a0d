"""A game's line in the list, and what the page remembers about a game besides its log."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Literal

from adjudicator.desk import signing, summaries
from adjudicator.desk.game import StoredGame
from adjudicator.errors import Damaged
from adjudicator.log.bodies import WITNESS
from adjudicator.page.room import room
from adjudicator.post import records
from adjudicator.ruleset.contract import Json
from adjudicator.text import capitalised, who_wins

State = Literal["unsent", "move", "waiting", "over", "taken", "broken"]

_MEMO = "page.json"


class Memo(records.Record):
    """Losing it loses only a reminder."""

    unsent: str = ""  # the head at which something was signed that the player has not yet sent
    fork_mail: tuple[str, str] | None = None  # a head, and the move file that says which side of its fork I picked
    put_away: bool = False
    read: tuple[str, ...] = ()  # the ids of the private messages that the player has seen
    guided: bool = False


def memo_of(folder: Path) -> Memo:
    with suppress(Damaged):
        return records.load(folder / _MEMO, Memo) or Memo()
    return Memo()


@contextmanager
def noting(game: StoredGame) -> Iterator[Memo]:
    with game.locked():
        memo = memo_of(game.path)
        before = memo.model_copy()
        yield memo
        if memo != before:
            records.save(game.path / _MEMO, memo)


def listed(summary: Mapping[str, Any]) -> Json:
    """It needs no replay. `state` and `standing` say the same thing, for a script and for a player."""
    name = summary["name"]
    memo = memo_of(room().home.folder_of(name))
    if "problem" in summary:
        words = "Cannot be read"
        broken = {"title": summary["problem"], "status": words, "standing": words, "state": "broken"}
        return {"name": name, **broken, "put_away": memo.put_away}
    own = (summary["seat"], *summary.get("other_seats", ()), WITNESS)
    others = {seat: it for seat, it in summary["players"].items() if seat not in own}
    bot = bool(others) and all(room().bots.holds(seat, summary["game"]) for seat in others)
    state, standing = _standing(summary, memo)
    timed = state in ("unsent", "move", "waiting") and not (bot or memo.guided or summary["stage"] == "joining")
    kept = ("name", "title", "scenario", "seat", "stage", "due", "head", "entries", "away_until")
    return {
        **{key: summary[key] for key in kept},
        "mine": summary["my_move"],
        "status": _status(summary),
        "against": ", ".join(others.values()),
        "state": state,
        "standing": standing,
        "lateness": summaries.lateness(summary, signing.now()) if timed else None,
        "away_claimed": summary.get("away_claimed"),
        "taken_by": summary.get("taken_by") or "",
        "replaced_by": summary.get("replaced_by") or "",
        "continued_as": summary.get("continued_as", ""),
        "hides": _hides(summary),
        "bot": bot,
        "guided": memo.guided,
        "put_away": memo.put_away,
        "removable": (bot or memo.guided or not others) and summary.get("stored_as", name) == name,
    }


def _status(summary: Mapping[str, Any]) -> str:
    if result := summary["result"]:
        return f"Over: {result['text']}" + (". I owe a disclosure" if summary["my_move"] else "")
    if summary["stage"] == "joining":
        return "Waiting for an opponent to join"
    return "My move" if summary["my_move"] else f"Waiting for {_name(summary, summary['waiting_for'])}"


def _standing(summary: Mapping[str, Any], memo: Memo) -> tuple[State, str]:
    waiting = summary["waiting_for"]
    if summary.get("taken_by") and summary["stage"] != "closed":
        return "taken", "That side is taken"
    if summary.get("replaced_by") and memo.unsent != summary["head"]:
        return "taken", "Your side has passed to another key"
    if later := summary.get("continued_as"):
        return "over", f"It goes on as {later}"
    if memo.put_away and summary["stage"] == "joining":
        return "over", "Invitation withdrawn"
    if summary["result"] and summary["my_move"]:
        return "move", f"Game over: show your {_hides(summary)}"
    if memo.unsent == summary["head"]:
        return "unsent", "Invitation not sent yet" if _invites(summary) else "Not sent yet"
    if summary["result"] and waiting:
        return "waiting", f"Game over: waiting for {_name(summary, waiting)} to show their {_hides(summary)}"
    if summary["result"]:
        return "over", _ending(summary)
    if summary["my_move"]:
        return "move", "Your move"
    if waiting == WITNESS:
        return "waiting", "Waiting for the dice"
    if waiting in summary.get("other_seats", ()):
        return "waiting", "Your other side is to move"
    if summary["stage"] == "joining":
        return "waiting", "Waiting for an opponent to join"
    return "waiting", f"Waiting for {_name(summary, waiting)}"


def _hides(summary: Mapping[str, Any]) -> str:
    return str(summary.get("hides", "cards and notes"))  # a summary that was kept earlier may not say


def _invites(summary: Mapping[str, Any]) -> bool:
    return set(summary["players"]) <= {summary["seat"], WITNESS}


def _ending(summary: Mapping[str, Any]) -> str:
    winner, sharers = summary["result"]["winner"], summary["result"].get("sharers")
    if sharers:
        return capitalised(who_wins(["you" if it == summary["seat"] else _name(summary, it) for it in sharers]))
    if winner is None:
        return "Ended with no winner"
    return "You won" if winner == summary["seat"] else f"{_name(summary, winner)} won"


def _name(summary: Mapping[str, Any], seat: str) -> str:
    return str(summary["players"].get(seat, seat))
