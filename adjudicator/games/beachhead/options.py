"""Hints at what may be ordered. A shot is offered whether or not its line is clear, unless the scenario says so."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

from adjudicator.board import reach
from adjudicator.games.beachhead.routes_by_vehicle import drive_estimate
from adjudicator.games.beachhead.routes_on_foot import allowance, foot_cost
from adjudicator.games.beachhead.state import State
from adjudicator.games.beachhead.tables import HEDGEROWS
from adjudicator.games.beachhead.units import ELIMINATED, WAITING, Unit
from adjudicator.hexkit.grammar import distinct
from adjudicator.hexkit.options import selectable
from adjudicator.hexkit.wording import half_points
from adjudicator.rulekit import Option

_STOPS = (("stop if broken or pinned", " stop if broken or pinned"), ("stop if fired on", " stop if fired on"))
_ROAD, _DOUBLE = 2, 4  # in half MF
_ASSAULT = ("Assault Movement", " assault")


def options(
    game: State, seat: str, verbs: Collection[str], legal: Callable[[str], bool], piece: str | None
) -> list[Option]:
    def offered(unit: Unit) -> Iterator[Option]:
        reached = set()  # a hex that a plain move reaches is not offered again at Double Time
        for option in _candidates(game, unit, verbs):
            if not (option.path and option.path in reached) and legal(option.order):
                reached.add(option.path)
                yield option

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
        for vehicle in (it for it in game.force(unit.side) if it.vehicle and unit.personnel):
            yield Option(f"place {name} on {vehicle.id}", piece=name)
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


def _moves(game: State, unit: Unit) -> Iterator[Option]:
    blocked = {enemy.at for enemy in game.force(game.defender) if enemy.known}

    def cost(origin: str, at: str) -> int | None:
        if unit.vehicle:
            return drive_estimate(game, unit, origin, at)
        return None if at in blocked else foot_cost(game, origin, at)

    budget = 2 * unit.counter.mp or allowance(game, unit, [unit], _ROAD + _DOUBLE)
    ways = reach(game.ground.grid, unit.at, cost, budget - unit.spent)
    points = "MP, and more to start, turn and stop" if unit.vehicle else "MF"
    for at, spent in ways.costs.items():
        path = ways.path(at)
        if path:
            extras = (*_STOPS, _ASSAULT) if len(path) == 1 and not unit.vehicle else _STOPS
            order = f"move {unit.id} {' '.join(path)}"
            option = Option(order, f"{half_points(spent)} {points}", piece=unit.id, at=at, path=path, extras=extras)
            spare = budget - unit.spent - spent
            if unit.vehicle or spare >= _DOUBLE:
                yield option
            if not unit.vehicle and spare < _ROAD + _DOUBLE:
                yield replace(option, order=f"{order} double", detail=f"CX: {option.detail}, at Double Time")


def _whole_moves(game: State, unit: Unit) -> Iterator[Option]:
    for other in game.here(unit.at, unit.side):
        if other.vehicle:
            yield Option(f"mount {unit.id} on {other.id}", piece=unit.id)
    if unit.counter.cutter:
        for beyond in game.ground.grid.neighbours(unit.at):
            if game.ground.barrier(unit.at, beyond) in HEDGEROWS and not game.gap(unit.at, beyond):
                yield Option(f"breach {unit.id} {unit.at}-{beyond}", "declared", piece=unit.id)
