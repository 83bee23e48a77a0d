"""Where a unit may go, by which way, and whether it may still battle when it gets there."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from adjudicator.games.memoir44.forces import ARMOR, ARTILLERY, ENGINEERS, INFANTRY, SHIP
from adjudicator.games.memoir44.hexes import NEXT_TO, distance
from adjudicator.games.memoir44.state import Act, Bar, State, Unit
from adjudicator.games.memoir44.terrain import CAVES, TERRAIN
from adjudicator.text import count

_BLUFFS = ("bluff", "cliff")
_BOATS_STOP = Bar("10.boats", "a unit in boats must stop on the river")
_ONE_ON_OCEAN = (1, Bar("10.ocean", "a move onto the ocean is of one hex only"))
_TWO_ON_BEACH = (2, Bar("10.beach", "a move that enters a beach hex is of two hexes at most"))


class Route(NamedTuple):
    """A move so far. `cap` is the tightest limit that terrain has put on it; `halt` is why it can go no further."""

    path: tuple[str, ...]
    cost: int = 0
    on_road: bool = False
    cap: tuple[int, Bar] | None = None
    halt: Bar | None = None
    behind: str | None = None  # for a train


def fixed(game: State, unit: Unit) -> Bar | None:
    for tile in game.ground[unit.here].tiles if unit.kind == ARTILLERY else ():
        if tile.fixes_guns:
            return Bar(tile.rule, f"artillery set up in a {tile.name} hex cannot leave it")
    return None


def afloat(game: State, name: str) -> bool:
    return game.ground[name].tiles[0].name == "river"


def closed(game: State, unit: Unit, a: str, b: str) -> Bar | None:
    """Why a unit cannot step between two adjacent hexes, by any kind of move."""
    if (there := game.occupant.get(b)) is not None and there is not unit:
        return Bar("4", f"{b} is occupied by {there.id}")
    return impassable(game, unit, a, b)


def impassable(game: State, unit: Unit, a: str, b: str) -> Bar | None:
    start, end, kind = game.ground[a], game.ground[b], unit.force.kind
    if kind == SHIP:
        if kind not in end.admits or any(game.ground[near].terrain == "beach" for near in NEXT_TO[b]):
            return Bar("10.destroyer", f"a warship keeps to ocean hexes that are not next to a beach, unlike {b}")
        return None
    if kind not in end.admits and not (unit.boats and afloat(game, b)):
        tile = next(tile for tile in end.tiles if kind not in tile.admits)
        return Bar(tile.rule, f"{kind} cannot enter the {tile.name} on {b}")
    if start is end and start.terrain != "wadi":
        return None
    if "mountain" in (start.height, end.height) and not (start.height and end.height):
        return Bar("10.mountain", f"a mountain is entered and left only by a hill or a mountain, not from {a} to {b}")
    for one, two in ((a, b), (b, a)):
        terrain = game.ground[one].terrain
        if terrain == "wadi" and not game.plan.runs(one, two):
            return Bar("10.wadi", f"the side of the wadi on {one} bars the way; use its open ends")
        if terrain in _BLUFFS and kind != INFANTRY and game.ground[two].terrain == "beach":
            return Bar(TERRAIN[terrain].rule, f"{kind} cannot pass between the beach and the {terrain} on {one}")
    if end.terrain == "pier" and start.terrain == "ocean":
        return Bar("10.pier", f"the pier on {b} cannot be entered from the ocean")
    return None


def _cost(game: State, a: str, b: str) -> int:
    start, end = game.ground[a], game.ground[b]
    bluff = (start.terrain in _BLUFFS and end.terrain == "beach") or (
        end.terrain in _BLUFFS and start.terrain == "beach"
    )
    return 2 if bluff or (end.terrain == "steep hill" and not start.height) else 1


def _road(game: State, a: str, b: str) -> bool:
    """A bridge carries any road that leads to it."""
    start, end = game.ground[a], game.ground[b]
    if "road" not in end.carries or not (TERRAIN[start.terrain].carries or TERRAIN[end.terrain].carries):
        return False
    return game.plan.runs(a, b) and game.plan.runs(b, a)


def halt(game: State, unit: Unit, name: str) -> Bar | None:
    """Why a unit that enters this hex must stop."""
    here, kind = game.ground[name], unit.force.kind
    if kind in here.stops:
        tile = next(tile for tile in here.tiles if kind in tile.stops)
        return Bar(tile.rule, f"{kind} must stop in the {tile.name} on {name}")
    if name in game.mines:
        return Bar("10.minefield", f"every unit must stop in the minefield on {name}")
    return _BOATS_STOP if unit.boats and afloat(game, name) else None


def setting_out(game: State, unit: Unit, act: Act) -> Route:
    here = game.ground[unit.here]
    cap = None
    if here.slow_exit and not act.raids:
        cap = (1, Bar(here.tiles[0].rule, f"a unit that starts in a {here.terrain} hex moves one hex at most"))
    return Route((unit.here,), on_road="road" in here.carries, cap=cap)


def step(game: State, unit: Unit, act: Act, route: Route, to: str) -> Route | Bar:
    """The route one hex further."""
    at = route.path[-1]
    if bar := route.halt or closed(game, unit, at, to):
        return bar
    on_road = route.on_road and _road(game, at, to)
    end, cap, stop, cost = game.ground[to], route.cap, None, route.cost + 1
    if not act.raids:
        if end.first_step and route.cost:
            return Bar(end.tiles[0].rule, f"the {end.terrain} on {to} can be entered only as the first step of a move")
        if end.terrain == "ocean" and unit.force.kind != SHIP:
            cap = _ONE_ON_OCEAN
        elif end.terrain == "beach":
            cap = cap or _TWO_ON_BEACH
        cost, stop = route.cost + _cost(game, at, to), halt(game, unit, to)
    if cap is not None and cost > cap[0]:
        return cap[1]
    if cost > act.moves + on_road:
        return Bar("4", f"that move takes {count(cost, 'hex', 'hexes')}, and {unit.id} has {act.moves + on_road}")
    return Route((*route.path, to), cost, on_road, cap, stop)


def follow(game: State, unit: Unit, act: Act, hexes: Sequence[str]) -> Route | Bar:
    """The route through exactly these hexes."""
    route = setting_out(game, unit, act)
    for name in hexes:
        if name not in NEXT_TO[route.path[-1]]:
            return Bar("4", f"{name} is not next to {route.path[-1]}; after via, name every hex on the way")
        further = step(game, unit, act, route, name)
        if isinstance(further, Bar):
            return further
        route = further
    return route


def _explore(game: State, unit: Unit, act: Act, goal: str | None, bars: list[tuple[int, Bar]]) -> Iterator[Route]:
    """Every route worth having, shortest first. With a goal, only those that could still reach it."""
    routes, seen = [setting_out(game, unit, act)], set()
    for route in routes:
        left = act.moves + route.on_road - route.cost
        for to in NEXT_TO[route.path[-1]] if left > 0 else ():
            if to in route.path or (goal is not None and distance(to, goal) >= left):
                continue
            further = step(game, unit, act, route, to)
            if isinstance(further, Bar):
                bars.append((len(route.path) + distance(to, goal) if goal else 0, further))
            elif (key := (*further[1:4], to, _ice(game, further))) not in seen:
                seen.add(key)
                routes.append(further)
                yield further


def _ice(game: State, route: Route) -> int:
    return sum(game.ground[name].tiles[0].name == "frozen river" for name in route.path[1:])


def _tunnels(game: State, unit: Unit) -> Iterator[Route]:
    if game.ground[unit.here].terrain in CAVES and game.japanese(unit):
        for name, there in game.ground.items():
            if there.terrain in CAVES and name not in game.occupant:
                yield Route((unit.here, name), 1, halt=Bar("10.caves", "going from cave to cave is a whole move"))


def _merit(game: State, unit: Unit, act: Act, route: Route) -> tuple[bool, int, int]:
    return after_moving(game, unit, act, route) is not None, _ice(game, route), route.cost


def routes(game: State, unit: Unit, act: Act) -> dict[str, Route]:
    """The best route to each hex within reach: one that keeps the right to battle, then avoids ice, then is short."""
    found = {route.path[-1]: route for route in _tunnels(game, unit)}
    for route in _explore(game, unit, act, None, []):
        rival = found.setdefault(route.path[-1], route)
        if rival is not route and _merit(game, unit, act, route) < _merit(game, unit, act, rival):
            found[route.path[-1]] = route
    return found


def route_to(game: State, unit: Unit, act: Act, goal: str, *, leaving: bool = False) -> Route | Bar:
    """The best route to one hex, or what stands in the straightest way. `leaving` needs a hex to spare."""
    if (there := game.occupant.get(goal)) is not None:
        return Bar("4", f"{unit.id} is already on {goal}" if there is unit else f"{goal} is occupied by {there.id}")
    bars: list[tuple[int, Bar]] = []
    found = [
        route for route in (*_tunnels(game, unit), *_explore(game, unit, act, goal, bars)) if route.path[-1] == goal
    ]
    if found:
        return min(
            found, key=lambda route: (leaving and bool(cannot_leave(act, route)), _merit(game, unit, act, route))
        )
    far = distance(unit.here, goal)
    if bars and far <= act.moves + ("road" in game.ground[unit.here].carries):
        return min(bars, key=lambda entry: entry[0])[1]
    return Bar("4", f"{goal} is {count(far, 'hex', 'hexes')} from {unit.here}, and {unit.id} may move {act.moves}")


def cannot_leave(act: Act, route: Route) -> Bar | None:
    """Why a unit at the end of this route cannot spend one more hex to leave the board."""
    if route.halt:
        return route.halt
    if route.cap and route.cost >= route.cap[0]:
        return route.cap[1]
    if route.cost >= act.moves + route.on_road:
        return Bar("9.exit", f"leaving the board takes one more hex of movement, and none is left at {route.path[-1]}")
    return None


def after_moving(game: State, unit: Unit, act: Act, route: Route) -> Bar | None:
    """Why a unit that took this route cannot battle."""
    allowed = act.moves_to_battle + (route.on_road and act.moves_to_battle > 0)
    if route.cost > allowed and not charges(game, unit, act, route):
        if not allowed:
            return Bar("3", f"{unit.id} has moved, and may move or battle but not both")
        return Bar("3", f"{unit.id} moved {route.cost} hexes, and may battle only after {allowed} at most")
    return after_entering(game, unit, route.path)


def charges(game: State, unit: Unit, act: Act, route: Route) -> bool:
    """Whether the unit has moved so far that only the Japanese close assault is left to it."""
    return act.moves_to_battle + route.on_road < route.cost <= 2 + route.on_road and game.japanese(unit)


def after_entering(game: State, unit: Unit, path: Sequence[str]) -> Bar | None:
    kind, start, end = unit.force.kind, game.ground[path[0]], game.ground[path[-1]]
    if kind == ARMOR and start.tiles[0].wet:
        return Bar(start.tiles[0].rule, f"armor cannot battle on the turn that it leaves a {start.terrain} hex")
    if unit.force.battles_on_entry:
        return None
    for tile in end.tiles:
        if kind in tile.no_battle:
            return Bar(tile.rule, f"{unit.id} entered the {tile.name} on {path[-1]} this turn, and so cannot battle")
    if end.terrain == "jungle" and path[0] not in NEXT_TO[path[-1]]:
        return Bar("10.jungle", f"{unit.id} may battle from the jungle only if it began the turn next to it")
    return None


def pinned_by_entry(game: State, unit: Unit, name: str) -> bool:
    """Whether entering this hex bars taking ground for the rest of the turn."""
    stopping = [tile for tile in game.ground[name].tiles if unit.kind in tile.stops]
    return any(not tile.presses_on for tile in stopping) or name in game.mines or afloat(game, name)


def cannot_advance(game: State, unit: Unit, act: Act, to: str) -> Bar | None:
    """Why a unit cannot take the ground that its close assault has emptied."""
    end, fresh = game.ground[to], not (act.moved or act.advanced)
    if not unit.force.takes_ground or act.stopped:
        return Bar("8", f"{unit.id} cannot take ground this turn")
    if not fresh and (end.terrain == "hedgerow" or (end.terrain == "jungle" and unit.kind == ARMOR)):
        return Bar("8", f"only a unit that has not moved may advance into the {end.terrain}")
    if end.terrain == "cliff" and game.ground[unit.here].terrain == "beach":
        return Bar("11.cliff", "no unit takes ground up a cliff")
    return closed(game, unit, unit.here, to)


def clears_mines(unit: Unit, act: Act) -> bool:
    return unit.force is ENGINEERS and act.barred is None and act.fought < act.battles
