"""The printed victory conditions, as far as an owner has given them."""

from collections.abc import Sequence

from adjudicator.games.guards_armoured.data import SEATS, turn_label
from adjudicator.games.guards_armoured.facts import LevelRow, ObjectiveRow, Rulebook
from adjudicator.games.guards_armoured.grammar import Awarding
from adjudicator.games.guards_armoured.state import State
from adjudicator.hexkit.actions import Action
from adjudicator.hexkit.known import Statement
from adjudicator.rulekit import Order, Refusal, Result
from adjudicator.text import count

RULE = "printed-victory"
_WINS = {"british": "The British win", "german": "The Germans win", "draw": "The game is drawn"}


def check_in_time(game: State, statements: Sequence[Statement]) -> None:
    """Once play has begun, one player alone could choose conditions that are already met."""

    def decides(said: Statement) -> bool:
        if said.family is Rulebook:
            ending = ["british_kill", "german_kill"]
            if game.box.data.levels:
                ending.append("last_turn")
            return any(name in ending and getattr(game.box.settings, name) is None for name, _ in said.values)
        return said.family in (ObjectiveRow, LevelRow)

    if game.phase != "set-up" and any(map(decides, statements)):
        hint = 'write "propose set fact" in place of "state"'
        raise Refusal(RULE, "after the set-up, the victory conditions are given only by agreement", hint=hint)


def check_award(game: State, seat: str, order: Order[Awarding]) -> Action:
    what = order.what
    order.declare(RULE, "the pack does not have this victory condition")

    def award() -> None:
        game.awarded[what.side] += what.points
        reason = f" for {what.reason}" if what.reason else ""
        game.tell("score", f"{what.side} is awarded {count(what.points, 'victory point')}{reason}")

    return award


def judge(game: State) -> Result | None:
    """At the end of a turn. None if play goes on, or if the winner is left to the players."""
    for row in game.box.data.objectives or ():
        if row.wins is None or game.holder(row) != row.wins:
            game.streaks.pop(row.hex, None)
            continue
        turns = game.streaks[row.hex] = game.streaks.get(row.hex, 0) + 1
        game.tell("objective", f"{row.wins} has held {row.hex} for {count(turns, 'turn')}", at=row.hex)
        if turns >= (row.turns or 1):
            return Result(row.wins, f"{_WINS[row.wins]}, as they hold {row.hex} on {turn_label(game.turn)}.")
    if game.turn != game.box.last_turn:
        return None
    british, german = map(game.score, SEATS)
    reached = [row for row in game.box.data.levels or () if row.lead <= british - german]
    if not reached:
        return None
    level = max(reached, key=lambda row: row.lead)
    name = f" ({level.name})" if level.name else ""
    story = f"{_WINS[level.winner]}{name}, with {british} British victory points to {german} German."
    return Result(None if level.winner == "draw" else level.winner, story)
