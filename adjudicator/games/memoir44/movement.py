"""Where a unit may go, by which way, and whether it may still battle when it gets there."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from adjudicator.games.memoir44.forces import ARMOR, ARTILLERY, INFANTRY, SHIP
from adjudicator.games.memoir44.hexes import adjacent, distance
from adjudicator.games.memoir44.state import Act, State
from adjudicator.games.memoir44.terrain import BRIDGES, CAVES, TERRAIN
from adjudicator.games.memoir44.units import Unit
from adjudicator.hexkit.actions import Bar
from adjudicator.text import count


class Cap(NamedTuple):
    """A limit that terrain puts on the length of a whole move."""

    hexes: int
    bar: Bar


class Route(NamedTuple):
    """A move so far."""

    path: tuple[str, ...]
    cost: int = 0
    on_road: bool = False  # all the way, which earns one more hex
    cap: Cap | None = None  # the tightest yet
    halt: Bar | None = None  # why it can go no further
    behind: str | None = None  # for a train


_BLUFFS = ("bluff", "cliff")
_ONE_ON_OCEAN = Cap(1, Bar("10.ocean", "a move onto the ocean is of one hex only"))
_TWO_IN_CRAFT = Cap(2, Bar("10.landing-craft", "a landing craft moves two hexes at most"))
_TWO_ON_BEACH = Cap(2, Bar("10.beach", "a move that enters a beach hex is of two hexes at most"))


# One step


def fixed(game: State, unit: Unit) -> Bar | None:
    """Why a gun can never leave its hex."""
    if unit.kind == ARTILLERY:
        for tile in game.ground[unit.here].tiles:
            if tile.fixes_guns:
                return Bar(tile.rule, f"artillery set up in a {tile.name} hex cannot leave it")
    return None


def afloat(game: State, name: str) -> bool:
    """Whether a hex is a river with no bridge or ford."""
    return game.ground[name].tiles[0].name == "river"


def ice_crossed(game: State, path: Sequence[str]) -> int:
    return sum(game.ground[name].tiles[0].name == "frozen river" for name in path[1:])


def closed(game: State, unit: Unit, a: str, b: str) -> Bar | None:
    """Why a unit cannot step between two adjacent hexes, by any kind of move."""
    there = game.occupant.get(b)
    if there is not None and there is not unit:
        return Bar("4", f"{b} is occupied by {there.title}")
    return impassable(game, unit, a, b)


def impassable(game: State, unit: Unit, a: str, b: str) -> Bar | None:
    start, end = game.ground[a], game.ground[b]
    kind = unit.force.kind
    if kind == SHIP:
        if kind not in end.admits or any(game.ground[near].terrain == "beach" for near in game.box.next_to[b]):
            return Bar("10.destroyer", f"a warship keeps to ocean hexes that are not next to a beach, unlike {b}")
        return None
    if kind not in end.admits and not (unit.boats and afloat(game, b)):
        tile = next(tile for tile in end.tiles if kind not in tile.admits)
        return Bar(tile.rule, f"{kind} cannot enter the {tile.name} on {b}")
    if start is end and not start.walled:  # the usual case: like ground on both sides
        return None
    if unit.boats and afloat(game, a) and any(map(end.has, BRIDGES)) and game.fixed("boats-avoid-bridges"):
        return Bar("10.boats", f"a unit in boats cannot climb from the river onto the bridge on {b}")
    if "mountain" in (start.height, end.height) and not (start.height and end.height):
        return Bar("10.mountain", f"a mountain is entered and left only by a hill or a mountain, not from {a} to {b}")
    for one, two in ((a, b), (b, a)):
        terrain = game.ground[one].terrain
        if (wall := game.ground[one].walled) and not game.box.runs(one, two):
            return Bar(wall.rule, f"the side of the {wall.name} on {one} bars the way; use its open ends")
        if terrain in _BLUFFS and kind != INFANTRY and game.ground[two].terrain == "beach":
            return Bar(TERRAIN[terrain].rule, f"{kind} cannot pass between the beach and the {terrain} on {one}")
    if end.terrain == "pier" and start.terrain == "ocean":
        return Bar("10.pier", f"the pier on {b} cannot be entered from the ocean")
    return None


def halt(game: State, unit: Unit, name: str) -> Bar | None:
    """Why a unit that enters this hex must stop."""
    here = game.ground[name]
    kind = unit.force.kind
    if kind in here.stops:
        tile = next(tile for tile in here.tiles if kind in tile.stops)
        return Bar(tile.rule, f"{kind} must stop in the {tile.name} on {name}")
    if name in game.mines:
        return Bar("10.minefield", f"every unit must stop in the minefield on {name}")
    if unit.boats and afloat(game, name):
        return Bar("10.boats", "a unit in boats must stop on the river")
    return None


def _cost(game: State, a: str, b: str) -> int:
    start, end = game.ground[a], game.ground[b]
    if start.terrain in _BLUFFS and end.terrain == "beach":
        return 2
    if end.terrain in _BLUFFS and start.terrain == "beach":
        return 2
    if end.terrain == "steep hill" and not start.height:
        return 2
    return 1


def _along_road(game: State, a: str, b: str) -> bool:
    """A bridge carries any road that leads to it."""
    start, end = game.ground[a], game.ground[b]
    if "road" not in end.carries or not (TERRAIN[start.terrain].carries or TERRAIN[end.terrain].carries):
        return False
    return game.box.joins(a, b)


def setting_out(game: State, unit: Unit, act: Act) -> Route:
    here = game.ground[unit.here]
    cap = None
    if here.slow_exit and not act.raids:
        cap = Cap(1, Bar(here.tiles[0].rule, f"a unit that starts in a {here.terrain} hex moves one hex at most"))
    return Route((unit.here,), on_road="road" in here.carries, cap=cap)


def _step(game: State, unit: Unit, act: Act, route: Route, to: str) -> Route | Bar:
    """The route one hex further."""
    at, end = route.path[-1], game.ground[to]
    bar = route.halt or closed(game, unit, at, to)
    if bar:
        return bar
    cap = route.cap
    if act.raids:  # terrain neither slows nor stops it
        cost = route.cost + 1
        stop = None
    else:
        if end.first_step and route.cost:
            return Bar(end.tiles[0].rule, f"the {end.terrain} on {to} can be entered only as the first step of a move")
        if end.terrain == "ocean" and unit.force.kind != SHIP:
            cap = _TWO_IN_CRAFT if unit.craft else _ONE_ON_OCEAN
        elif end.terrain == "beach":
            cap = cap or _TWO_ON_BEACH
        cost = route.cost + _cost(game, at, to)
        stop = halt(game, unit, to)
    if cap is not None and cost > cap.hexes:
        return cap.bar
    on_road = route.on_road and _along_road(game, at, to)
    allowed = act.moves + on_road * act.road_bonus
    if cost > allowed:
        return Bar("4", f"that move takes {count(cost, 'hex', 'hexes')}, and {unit} has {allowed}")
    return Route((*route.path, to), cost, on_road=on_road, cap=cap, halt=stop)


# A whole move


def follow(game: State, unit: Unit, act: Act, hexes: Sequence[str]) -> Route | Bar:
    """The route through exactly these hexes."""
    route = setting_out(game, unit, act)
    for name in hexes:
        if not adjacent(route.path[-1], name):
            return Bar("4", f"{name} is not next to {route.path[-1]}; after via, name every hex on the way")
        further = _step(game, unit, act, route, name)
        if isinstance(further, Bar):
            return further
        route = further
    return route


def routes(game: State, unit: Unit, act: Act) -> dict[str, Route]:
    """The best route to each hex within reach."""
    best = {route.path[-1]: route for route in _tunnels(game, unit)}
    found, _ = _explore(game, unit, act, goal=None)
    for route in found:
        rival = best.get(route.path[-1])
        if rival is None or _drawbacks(game, unit, act, route) < _drawbacks(game, unit, act, rival):
            best[route.path[-1]] = route
    return best


def route_to(game: State, unit: Unit, act: Act, goal: str, *, leaving: bool = False) -> Route | Bar:
    """The best route to one hex, or what stands in the straightest way. `leaving` needs a hex to spare."""
    there = game.occupant.get(goal)
    if there is unit:
        return Bar("4", f"{unit.title} is already on {goal}")
    if there is not None:
        return Bar("4", f"{goal} is occupied by {there.title}")

    def rank(route: Route) -> tuple[bool, tuple[bool, int, int]]:
        return leaving and cannot_leave(act, route) is not None, _drawbacks(game, unit, act, route)

    found, obstacles = _explore(game, unit, act, goal)
    arriving = [route for route in (*_tunnels(game, unit), *found) if route.path[-1] == goal]
    if arriving:
        return min(arriving, key=rank)
    far = distance(unit.here, goal)
    if obstacles and far <= act.moves + act.road_bonus * ("road" in game.ground[unit.here].carries):
        return obstacles[min(obstacles)]
    return Bar("4", f"{goal} is {count(far, 'hex', 'hexes')} away, and {unit} may move {act.moves}")


def _explore(game: State, unit: Unit, act: Act, goal: str | None) -> tuple[list[Route], dict[int, Bar]]:
    """Every route worth having, shortest first. With a goal, only those that could still reach it.

    Beside them come the obstacles on the way to the goal: the first that was met, by the length of the way it barred.
    """
    found = [setting_out(game, unit, act)]
    obstacles: dict[int, Bar] = {}
    seen = set()
    for route in found:
        left = act.moves + route.on_road * act.road_bonus - route.cost
        if left <= 0:
            continue
        for to in game.box.next_to[route.path[-1]]:
            still_to_go = 0 if goal is None else distance(to, goal)
            if to in route.path or still_to_go >= left:
                continue
            further = _step(game, unit, act, route, to)
            if isinstance(further, Bar):
                length = len(route.path) + still_to_go
                first = obstacles.setdefault(length, further)
                if to == goal and first.rule == "4":  # the goal's own terrain says more than a unit on one way there
                    obstacles[length] = Bar("4", further.why)
                continue
            what_matters = (to, further.cost, further.on_road, further.cap, ice_crossed(game, further.path))
            if what_matters not in seen:
                seen.add(what_matters)
                found.append(further)
    return found[1:], obstacles


def _tunnels(game: State, unit: Unit) -> Iterator[Route]:
    if game.ground[unit.here].terrain in CAVES and game.japanese(unit):
        for name, there in game.ground.items():
            if there.terrain in CAVES and name not in game.occupant:
                yield Route((unit.here, name), 1, halt=Bar("10.caves", "going from cave to cave is a whole move"))


def _drawbacks(game: State, unit: Unit, act: Act, route: Route) -> tuple[bool, int, int]:
    """The best route keeps the right to battle, then avoids ice, then is short."""
    return after_moving(game, unit, act, route) is not None, ice_crossed(game, route.path), route.cost


def cannot_leave(act: Act, route: Route) -> Bar | None:
    """Why a unit at the end of this route cannot spend one more hex to leave the board."""
    if route.halt:
        return route.halt
    if route.cap and route.cost >= route.cap.hexes:
        return route.cap.bar
    if route.cost >= act.moves + route.on_road * act.road_bonus:
        return Bar("9.exit", f"leaving the board takes one more hex of movement, and none is left at {route.path[-1]}")
    return None


# What a move leaves a unit free to do


def after_moving(game: State, unit: Unit, act: Act, route: Route) -> Bar | None:
    """Why a unit that took this route cannot battle."""
    allowed = 0 if unit.force.sets_up else act.moves_to_battle
    if allowed and route.on_road:
        allowed += 1
    if route.cost > allowed and not charges(game, unit, act, route):
        moved = f"{unit.title} moved {count(route.cost, 'hex', 'hexes')} to {route.path[-1]}"
        if not allowed:
            return Bar("3", f"{moved}, and may move or battle but not both")
        return Bar("3", f"{moved}, and may battle only after {allowed} at most")
    return after_entering(game, unit, route.path)


def charges(game: State, unit: Unit, act: Act, route: Route) -> bool:
    """Whether the unit has moved so far that only the Japanese close assault is left to it."""
    if unit.force.sets_up:
        return False
    return act.moves_to_battle + route.on_road < route.cost <= 2 + route.on_road and game.japanese(unit)


def after_entering(game: State, unit: Unit, path: Sequence[str]) -> Bar | None:
    """Why the terrain at either end of a path keeps a unit from battling."""
    start, end = game.ground[path[0]], game.ground[path[-1]]
    kind = unit.force.kind
    if kind == ARMOR and start.tiles[0].wet:
        return Bar(start.tiles[0].rule, f"armor cannot battle on the turn that it leaves a {start.terrain} hex")
    if unit.force.battles_on_entry:
        return None
    for tile in end.tiles:
        if kind in tile.no_battle:
            return Bar(tile.rule, f"{unit.title} entered the {tile.name} on {path[-1]} this turn, and so cannot battle")
    if end.terrain == "jungle" and not adjacent(path[0], path[-1]):
        return Bar("10.jungle", f"{unit.title} may battle from the jungle only if it began the turn next to it")
    return None


def pinned_by_entry(game: State, unit: Unit, name: str) -> bool:
    """Whether entering this hex bars taking ground for the rest of the turn."""
    stopping = [tile for tile in game.ground[name].tiles if unit.kind in tile.stops]
    return any(not tile.presses_on for tile in stopping) or name in game.mines or afloat(game, name)
