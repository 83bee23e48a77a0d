"""Which of a game's events a story tells, and how. JSON always has them all, as they are."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from adjudicator.ruleset.contract import Json

_PLAYERS_OWN = ("say", "attachment", "join", "resignation", "sealed", "opened", "disclosed")


def is_aside(event: Mapping[str, Any]) -> bool:
    """An order that was passed over changed nothing, and one plan may have dozens."""
    return bool(event["type"] == "passed-over")


def worth_telling(events: Iterable[Json], *, passed_over: bool = False) -> list[Json]:
    return [event for event in events if passed_over or not is_aside(event)]


def as_read(events: Iterable[Json], spelt: Callable[[str], str]) -> list[Json]:
    """With the rules' own words as `Rules.spelt` gives them. What a player wrote stays as it was written."""
    told = []
    for event in events:
        words: Json = {part: spelt(event[part]) for part in ("text", "purpose") if part in event}
        if event["type"] == "roll" and event.get("modifiers"):
            words["modifiers"] = [[spelt(why), amount] for why, amount in event["modifiers"]]
        told.append(event if event["type"] in _PLAYERS_OWN else event | words)
    return told
