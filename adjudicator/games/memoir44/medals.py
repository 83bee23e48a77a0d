"""Winning medals, and the end of the game."""

from typing import NoReturn

from adjudicator.games.memoir44.sides import SEATS, other, title
from adjudicator.games.memoir44.state import State
from adjudicator.games.memoir44.units import Unit
from adjudicator.rulekit import Result
from adjudicator.text import capitalised, count, listed


class GameOver(Exception):
    """The game has its result, so the rest of the turn is not played."""


def award(game: State, seat: str, medals: int, why: str) -> None:
    if medals:
        game.medals[seat] += medals
        game.tell("medal", f"{title(seat)} gain {count(medals, 'medal')} for {why}")


def settle(game: State, *, turn_begins: bool = False) -> None:
    """Score the objectives that are remembered, and raise GameOver the instant that a side has won."""
    data = game.box.data
    seats = (game.active, other(game.active))
    for index, objective in enumerate(data.objectives):
        if not objective.turn_start:
            for seat in seats:
                _judge(game, index, seat)
        elif turn_begins:
            _judge(game, index, game.active)
    for seat in seats:
        if game.score(seat) == data.side(seat).medals:
            _win(game, seat, "")
    present = {unit.side for unit in game.occupant.values()}
    for seat in seats:
        if other(seat) not in present:
            _win(game, seat, f", as {title(other(seat))} have no unit left on the board")


def _judge(game: State, index: int, seat: str) -> None:
    objective = game.box.data.objectives[index]
    mine, theirs = (index, seat), (index, other(seat))
    if objective.kind == "permanent":
        if mine not in game.taken and game.meets(objective, seat):
            game.taken.append(mine)
            award(game, seat, objective.medals, f"taking {listed(objective.hexes)}")
        return
    if objective.kind == "last":
        defended = theirs in game.held and game.meets(objective, other(seat))
        has = mine in game.held or (game.meets(objective, seat) and not defended)
        if has and theirs in game.held:
            game.held.remove(theirs)
    elif objective.turn_start:
        has = game.meets(objective, seat)
    else:
        return
    if has != (mine in game.held):
        if has:
            game.held.append(mine)
        else:
            game.held.remove(mine)
        story = f"{'gain' if has else 'lose'} {count(objective.medals, 'medal')} for {listed(objective.hexes)}"
        game.tell("medal", f"{title(seat)} {story}")


def count_wrecks(game: State, unit: Unit, lost: int) -> None:
    """Trucks and half-tracks give medals by the figure."""
    if each := unit.force.figures_a_medal:
        enemy = other(unit.side)
        before = game.wrecks.get((enemy, unit.force.name), 0)
        game.wrecks[enemy, unit.force.name] = before + lost
        award(game, enemy, (before + lost) // each - before // each, f"destroying {each} {unit.force.name}")


def out_of_cards(game: State) -> None:
    for seat in SEATS:
        if game.box.applies("time-limit", seat) and not game.deck.pile:
            _win(game, seat, ", as the deck has run out")


def sudden_death(game: State, seat: str) -> None:
    for objective in game.box.data.objectives:
        if objective.kind == "sudden death" and game.meets(objective, seat):
            _win(game, seat, f", by holding {objective.needed} of {', '.join(objective.hexes)}")


def _win(game: State, seat: str, how: str) -> NoReturn:
    story = f"{title(seat)} win with {count(game.score(seat), 'medal')} to {game.score(other(seat))}{how}"
    game.result = Result(seat, capitalised(story))
    raise GameOver
