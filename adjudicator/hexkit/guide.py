"""The words that the guides of hex games share. None of this affects replay."""

import re
from collections.abc import Sequence
from typing import Any, ClassVar, TypeVar

from adjudicator.rulekit import Ask
from adjudicator.rulekit.display import Guide, question

G = TypeVar("G")

HEX_PHRASES = {
    "place {units} at {hex}": "Set up {units} on {hex}",
    "move {units} via {text} to {hex}": "Move {units} to {hex}, by way of {text}",
    "move {units} to {path}": "Move {units} to {path}",
    "attack {hex} with {units}": "Attack {hex} with {units}",
    "retreat {units} to {path}": "Retreat {units} to {path}",
    "lose {units}": "{units} takes the loss",
    "advance": "Advance, if the hex is won",
    "advance {units} to {path}": "Advance {units} to {path}",
    "stay": "Stay, and do not advance",
}
_DUE = re.compile(r"(Now due from your own \w+)[^:]*: (.+?)(?:\. To |$)")


def interruption(ask: Ask[Any]) -> str | None:
    """The sentence for a loss, a retreat or an advance, or None for any other decision."""
    how = {
        "losses": "Click the unit.",
        "retreat": "Click the hex.",
        "advance": "Click the units that go.",
    }.get(ask.kind)
    return how and f"{question(ask.prompt)} {how}"


def by_way_of(pieces: Sequence[str], steps: Sequence[str]) -> str:
    via = f" via {' '.join(steps[:-1])}" if len(steps) > 1 else ""
    return f"move {', '.join(pieces)}{via} to {steps[-1]}"


class RemindingGuide(Guide[G]):
    """For a game that leaves some steps to the player's own copy. Its prompt adds those that are now due."""

    def task(self, ask: Ask[Any]) -> str:
        """One sentence that says what to do now."""
        return super().prompt(ask)

    def prompt(self, ask: Ask[Any]) -> str:
        sentence, due = self.task(ask), _DUE.search(ask.prompt)
        if due is None or due[1] in sentence:
            return sentence
        return f"{sentence} {due[1]}, with “Apply a rule myself…”: {due[2]}."


class HexGuide(Guide[Any]):
    """For a hex game that has no guide of its own."""

    phrases: ClassVar[dict[str, str]] = HEX_PHRASES

    def prompt(self, ask: Ask[Any]) -> str:
        if {"move", "attack"} <= set(ask.verbs):
            return "Click a stack to move it or to attack, and then end your turn."
        return interruption(ask) or super().prompt(ask)

    def route(self, pieces: Sequence[str], steps: Sequence[str]) -> str | None:
        return by_way_of(pieces, steps)
