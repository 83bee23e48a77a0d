"""The `move` and `exit` orders. Where a unit may go is the business of movement.py and trains.py."""

from functools import partial

from adjudicator.games.memoir44 import movement, trains
from adjudicator.games.memoir44.entering import travel
from adjudicator.games.memoir44.forces import INFANTRY, TRAIN
from adjudicator.games.memoir44.grammar import Go, Way
from adjudicator.games.memoir44.hexes import distance
from adjudicator.games.memoir44.losses import remove
from adjudicator.games.memoir44.medals import award, settle
from adjudicator.games.memoir44.movement import Route
from adjudicator.games.memoir44.state import Act, State
from adjudicator.games.memoir44.units import EXITED, Unit
from adjudicator.hexkit.actions import Action, Bar, breach_if, refuse_if
from adjudicator.rulekit import Order, Refusal

_MOVES_OF_A_RAID = 2  # Behind Enemy Lines gives one move before the battle, and one after


def cannot_move(game: State, unit: Unit, act: Act) -> Bar | None:
    if act.raids:
        return _raid_is_over(unit) if act.moved >= _MOVES_OF_A_RAID else act.rooted
    if act.moved:
        return Bar("4", f"{unit} has already moved this turn")
    if game.phase == "battle":
        return Bar("2.3", "all movement comes before the first battle")
    return act.rooted


def _raid_is_over(unit: Unit) -> Bar:
    return Bar("9.behind-enemy-lines", f"{unit.title} has made its last move")


def reach(game: State, unit: Unit, act: Act) -> dict[str, Route]:
    """Everywhere that an ordered unit may move to now."""
    if cannot_move(game, unit, act):
        return {}
    if unit.kind == TRAIN:
        return trains.routes(game, unit, act.moves)
    return movement.routes(game, unit, act)


def _route(game: State, unit: Unit, act: Act, way: Way, *, leaving: bool = False) -> Route | Bar:
    if unit.kind == TRAIN:
        blocked = Bar("10.train", f"the locomotive cannot reach {way[-1]} by up to {act.moves} hexes of clear track")
        return trains.routes(game, unit, act.moves).get(way[-1], blocked)
    if len(way) > 1:
        return movement.follow(game, unit, act, way)
    return movement.route_to(game, unit, act, way[0], leaving=leaving)


def check_move(game: State, order: Order[Go]) -> Action:
    unit, act = game.find_ordered(order.what.unit)
    breach_if(order, cannot_move(game, unit, act), unit.id)

    def check_way(way: Way) -> Route:
        route = _route(game, unit, act, way)
        if isinstance(route, Route):
            return route
        goal = way[-1]
        hint = _nearest_within_reach(game, unit, act, goal)
        if goal in game.occupant or unit.kind == TRAIN:
            raise route.refusal(unit.id, hint)
        order.breach(*route, piece=unit.id, hint=hint)
        # The players have agreed to allow it, so the unit goes straight there.
        return Route((unit.here, goal), cost=min(act.moves, distance(unit.here, goal)))

    return partial(_move, game, unit, act, order.first(order.what.ways, check_way))


def _nearest_within_reach(game: State, unit: Unit, act: Act, goal: str) -> str | None:
    nearest = sorted(reach(game, unit, act), key=lambda name: distance(name, goal))[:3]
    if not nearest:
        return None
    return f"the nearest that it can reach {'are' if len(nearest) > 1 else 'is'} {', '.join(nearest)}"


async def _move(game: State, unit: Unit, act: Act, route: Route) -> None:
    note_move(game, unit, act, route)
    await travel(game, unit, route.path, "move", behind=route.behind, act=act)


def note_move(game: State, unit: Unit, act: Act, route: Route) -> None:
    """Record what a move costs a unit for the rest of the turn."""
    if act.raids and (act.moved or game.phase == "battle"):
        act.moved = _MOVES_OF_A_RAID
        act.barred = _raid_is_over(unit)
        return
    act.moved += 1
    act.barred = act.barred or movement.after_moving(game, unit, act, route)
    act.close_only = movement.charges(game, unit, act, route)
    act.stopped = not act.raids and movement.pinned_by_entry(game, unit, route.path[-1])


def way_out(game: State, unit: Unit, act: Act, way: Way) -> Route | Bar:
    """The route to an exit hex, with a hex of movement left over."""
    exits = game.box.exits(unit.side)
    if way[-1] not in exits:
        return Bar("9.exit", f"{way[-1]} is not one of your exits ({', '.join(exits) or 'you have none'})")
    already_there = way == (unit.at,)
    route = movement.setting_out(game, unit, act) if already_there else _route(game, unit, act, way, leaving=True)
    if isinstance(route, Bar):
        return route
    return movement.cannot_leave(act, route) or route


def check_exit(game: State, order: Order[Go]) -> Action:
    unit, act = game.find_ordered(order.what.unit)
    refuse_if(cannot_move(game, unit, act), unit.id)
    exits = game.box.exits(unit.side)
    if not exits:
        raise Refusal("9.exit", "this scenario gives you no exit", piece=unit.id)

    def check_way(way: Way) -> Route:
        route = way_out(game, unit, act, way)
        if isinstance(route, Bar):
            raise route.refusal(unit.id)
        return route

    nearest_first = [(name,) for name in sorted(exits, key=partial(distance, unit.here))]
    return partial(_exit, game, unit, act, order.first(order.what.ways or nearest_first, check_way))


async def _exit(game: State, unit: Unit, act: Act, route: Route) -> None:
    if len(route.path) > 1:
        await _move(game, unit, act, route)
    if unit.at is not None:  # it may have been lost on the way
        leave(game, unit)


def leave(game: State, unit: Unit) -> None:
    """Take a unit off the board from the exit that it stands on."""
    medals = game.box.exits(unit.side)[unit.here] + unit.prisoners
    medals += unit.kind == INFANTRY and game.box.applies("infantry-exits", unit.side)
    game.tell("exit", f"{unit.title} leaves the board from {unit.at}", piece=unit.id, at=unit.at)
    remove(game, unit, EXITED)
    award(game, unit.side, medals, f"the exit of {unit}")
    unit.prisoners = 0
    settle(game)
