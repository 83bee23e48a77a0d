"""What every game's bot shares, and a bot that knows no game: it picks among the options that the rules offer."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, Generic, TypeVar, cast

from adjudicator.hexkit.stacks import HexGame
from adjudicator.rulekit import Ask, Option, Pad
from adjudicator.rulekit.unpublished import MAIN

G = TypeVar("G")

_WHIM = 3  # how many hexes a unit may go out of its way, so that no two games are alike


def offered(ask: Ask[Any], piece: str | None) -> list[Option]:
    return list(ask.options(piece)) if ask.options else []


def any_answer(ask: Ask[Any], random: Random) -> str:
    """One of the orders offered to the side, or if it is offered only pieces, to the first of those."""
    options = offered(ask, None)
    if not options:
        return "end"
    if not any(option.order for option in options):
        options = offered(ask, options[0].piece)
    return random.choice([option.order for option in options if option.order])


def give_first(pad: Pad, lines: Iterable[str]) -> None:
    """The first of these orders that the rules accept, if any."""
    for line in lines:
        if pad.give(line) is None:
            return


class GameBot(Generic[G]):
    """The base of a game's own bot, which adds `write`."""

    def __init__(self, seat: str, random: Random) -> None:
        self.seat = seat
        self.random = random

    def game(self, pad: Pad) -> G:
        """A pad is typed for any game, and a bot is only ever given its own."""
        return cast(G, pad.game)


class OptionBot:
    """In its turn it moves each unit toward one of `goals`, or the enemy, and then attacks with all that can join in.

    An option with a `path` is a move, and options that share a `group` are one attack. It sends the attacks as a plan,
    and answers any other decision at random. It plays badly: it is there to exercise the rules.
    """

    def __init__(self, random: Random, goals: Sequence[str] = ()) -> None:
        self.random = random
        self.goals = goals

    def write(self, pad: Pad) -> None:
        while pad.ask is not None and pad.ask.kind != MAIN:
            if pad.give(any_answer(pad.ask, self.random)) is not None:
                return
        if pad.ask is None:
            return
        if "end" not in pad.ask.verbs:
            pad.give(any_answer(pad.ask, self.random))
            return
        for piece in _pieces(pad.ask):
            self._move(pad, piece)
        for line in self._attacks(pad):
            pad.give(f"try {line}")
        pad.give("end")

    def _move(self, pad: Pad, piece: str) -> None:
        game = cast(HexGame, pad.game)
        goals = self.goals or sorted(game.occupied(game.enemy_of[pad.seat]))
        if pad.ask is None or not goals or game.at.get(piece) in goals:
            return

        def remoteness(move: Option) -> int:
            return min(game.grid.distance(move.path[-1], goal) for goal in goals) + self.random.randrange(_WHIM)

        moves = [option for option in offered(pad.ask, piece) if option.path]
        give_first(pad, (move.order for move in sorted(moves, key=remoteness)))

    def _attacks(self, pad: Pad) -> list[str]:
        """Each unit joins the attack that the most units can."""
        ask = pad.ask
        if ask is None:
            return []
        choices = {piece: [it.group for it in offered(ask, piece) if it.group] for piece in _pieces(ask)}
        support = Counter(group for groups in choices.values() for group in groups)
        attacks: dict[str, list[str]] = {}
        for piece, groups in choices.items():
            if groups:
                attacks.setdefault(max(groups, key=support.__getitem__), []).append(piece)
        return [f"{group} {', '.join(pieces)}" for group, pieces in attacks.items()]


def _pieces(ask: Ask[Any]) -> list[str]:
    return [option.piece for option in offered(ask, None) if option.piece and not option.order]
