"""Hints at what may be ordered. A shot is offered whether or not its line is clear, unless the scenario says so."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from adjudicator.board import reach
from adjudicator.games.beachhead.routes_by_vehicle import drive_estimate
from adjudicator.games.beachhead.routes_on_foot import allowance, foot_cost
from adjudicator.games.beachhead.state import State
from adjudicator.games.beachhead.tables import HEDGEROWS
from adjudicator.games.beachhead.units import ELIMINATED, WAITING, Unit
from adjudicator.hexkit.options import legal_line, selectable
from adjudicator.hexkit.wording import half_points
from adjudicator.rulekit import Ask, Option
from adjudicator.rulekit.lists import distinct

_STOPS = (("stop if broken or pinned", " stop if broken or pinned"), ("stop if fired on", " stop if fired on"))
_ROAD, _DOUBLE = 2, 4  # in half MF
_ASSAULT = ("Assault Movement", " assault")


def options(
    game: State, seat: str, verbs: Collection[str], legal: Callable[[str], bool], piece: str | None
) -> list[Option]:
    def offered(unit: Unit) -> Iterator[Option]:
        return (option for option in _candidates(game, unit, verbs) if legal(option.order))

    ours = [unit for unit in game.units.values() if unit.side == seat and unit.at != ELIMINATED]
    if piece is not None:
        return [option for unit in ours if unit.id == piece for option in offered(unit)]
    general = [Option(verb) for verb in ("next", "end") if verb in verbs and legal(verb)]
    return selectable(unit.id for unit in ours if next(offered(unit), None)) + general


def _candidates(game: State, unit: Unit, verbs: Collection[str]) -> Iterator[Option]:
    """Orders that are worth trying against the rules."""
    name = unit.id
    for verb in ("claim", "drop", "free", "dismount", "reveal", "hide"):
        if verb in verbs and not (verb == "claim" and "wa" in unit.marks):
            yield Option(f"{verb} {name}", piece=name)
    if "place" in verbs:
        for at in game.box.sides[unit.side].setup:
            yield Option(f"place {name} at {at}", piece=name, at=at)
    if "fire" in verbs and unit.on_map:
        yield from _shots(game, unit)
    if "advance" in verbs and unit.on_map:
        for at in game.ground.grid.neighbours(unit.at):
            yield Option(f"advance {name} to {at}", piece=name, at=at, path=(at,))
    if "move" in verbs and (unit.on_foot or unit.vehicle):
        if unit.at == WAITING:
            for at in game.box.sides[unit.side].entry:
                yield Option(f"move {name} {at}", piece=name, at=at)
        elif unit.on_map:
            yield from _moves(game, unit)
            yield from _whole_moves(game, unit)


def _shots(game: State, unit: Unit) -> Iterator[Option]:
    words = []
    if unit.vehicle:
        words.append("mg")
    if unit.counter.faust:
        words.append("faust")
    for at in distinct(enemy.at for enemy in game.force(game.enemy(unit.side))):
        detail = f"range {game.ground.grid.distance(unit.at, at)}"
        yield Option(f"fire {unit.id} at {at}", detail, piece=unit.id, at=at, target=at)
        for word in words:
            yield Option(f"fire {unit.id} {word} at {at}", f"{word}, {detail}", piece=unit.id, at=at, target=at)


def _moves(game: State, unit: Unit, bonus: int = _ROAD) -> Iterator[Option]:
    blocked = {enemy.at for enemy in game.force(game.defender) if enemy.known}

    def cost(origin: str, at: str) -> int | None:
        if unit.vehicle:
            return drive_estimate(game, unit, origin, at)
        return None if at in blocked else foot_cost(game, origin, at)

    budget = 2 * unit.counter.mp or allowance(game, unit, [unit], bonus)
    ways = reach(game.ground.grid, unit.at, cost, budget - unit.spent)
    points = "MP, and more to start, turn and stop" if unit.vehicle else "MF"
    for at, spent in ways.costs.items():
        path = ways.path(at)
        if path:
            extras = (*_STOPS, _ASSAULT) if len(path) == 1 and not unit.vehicle else _STOPS
            order = f"move {unit.id} {' '.join(path)}"
            yield Option(order, f"{half_points(spent)} {points}", piece=unit.id, at=at, path=path, extras=extras)


def _whole_moves(game: State, unit: Unit) -> Iterator[Option]:
    for other in game.here(unit.at, unit.side):
        if other.vehicle:
            yield Option(f"mount {unit.id} on {other.id}", piece=unit.id)
    if unit.counter.cutter:
        for beyond in game.ground.grid.neighbours(unit.at):
            if game.ground.barrier(unit.at, beyond) in HEDGEROWS and not game.gap(unit.at, beyond):
                yield Option(f"breach {unit.id} {unit.at}-{beyond}", "declared", piece=unit.id)


def widened(game: State, ask: Ask[Any], piece: str | None, plain: list[Option]) -> Iterator[Option]:
    """For the play page: the `plain` options, and then setting up as Riders and moving at Double Time."""
    yield from plain
    legal = partial(legal_line, ask.check, game.box.verbs)
    if piece is None:
        moving = game.mover.units if game.mover and "move" in ask.verbs else []
        spent = [name for name in moving if all(option.piece != name for option in plain)]
        yield from selectable(name for name in spent if any(widened(game, ask, name, [])))
        return
    unit = game.units[piece]
    if "place" in ask.verbs and unit.personnel:
        lines = (f"place {piece} on {it.id}" for it in game.force(unit.side) if it.vehicle)
        yield from (Option(line, piece=piece) for line in lines if legal(line))
    if "move" in ask.verbs and unit.on_foot and unit.on_map:
        reached = {option.path for option in plain}
        for option in _moves(game, unit, _ROAD + _DOUBLE):
            if option.path not in reached and legal(f"{option.order} double"):
                yield replace(option, order=f"{option.order} double", detail=f"CX: {option.detail}, at Double Time")
