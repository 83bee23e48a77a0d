"""The order to move: checking the way that it names, or finding one, and carrying it out (BCS 4)."""

from functools import partial

from adjudicator.board import cheapest
from adjudicator.games.danger_forward import checks, headquarters, mixing, written_orders
from adjudicator.games.danger_forward.counters import ENEMY, TAC
from adjudicator.games.danger_forward.engagement import stopping_engagement
from adjudicator.games.danger_forward.entry import (
    area_rule,
    beach_problem,
    count_entry,
    declare_beach,
    entry_cap,
    entry_problem,
)
from adjudicator.games.danger_forward.mover import Mover, Path
from adjudicator.games.danger_forward.orders import Move
from adjudicator.games.danger_forward.pieces import Unit
from adjudicator.games.danger_forward.state import State
from adjudicator.games.danger_forward.tables import WHOLE
from adjudicator.hexkit.actions import Action, Bar, breach_if
from adjudicator.hexkit.wording import half_points
from adjudicator.rulekit import Order, Refusal


def ready(game: State, order: Order, piece: str) -> Mover:
    """A piece that may move now."""
    if piece in game.box.trains and game.box.trains[piece] == game.active.formation:
        raise Refusal("C6.2", "Combat Trains are placed, not moved", hint='write "trains HEX"')
    if piece != f"{game.active.formation} HQ":
        if piece in game.box.hqs:
            raise Refusal("C2.1", f"{game.active.formation} is active, not {game.box.hqs[piece]}", piece=piece)
        if checks.actor(game, order, piece, waiting=True).ratings.ma == 0:
            order.breach("C13.3", f"{piece} is static, and never moves", piece=piece)
    checks.not_failed(game, order)
    checks.unstopped(game, order, piece)
    mover = Mover(game, piece)
    if not mover.rested and mover.start in mover.halts:
        order.breach(*_halt(mover, mover.start or ""), piece=piece)
    return mover


def _halt(mover: Mover, at: str) -> Bar:
    if at in mover.zone:
        return Bar("C7.3", f"{mover.piece} must stop in {at}, in an enemy zone of control")
    if at in mover.game.active.traffic:
        return Bar("C7.6", f"{mover.piece} must stop in {at}, in Traffic")
    return Bar("C7.5", f"{mover.piece} is in trucks, and must stop in {at}, in an enemy Engagement Zone")


def check_move(game: State, order: Order[Move]) -> Action:
    move = order.what
    mover = ready(game, order, move.piece)
    if mover.ma is None:
        order.declare("C14.1", f"the movement allowance of {move.piece} is not known")

    def to(target: str) -> Action:
        end = checks.locate(game, target)
        cost, path = _toward(mover, end) if move.toward else _follow(mover, order, (*move.via, end))
        breach_if(order, mover.end_problem(path[-1]), move.piece)
        other = mover.cuts(path[-1])
        if other:
            order.breach("C6.1", f"{move.piece} began out of command, so it cannot cut the only MSR of {other}")
        if mover.unit is None:
            written_orders.check_route(game, order, mover.formation, path)
        if mover.unit is None and path[-1] not in game.terrain.mapped:
            order.declare("C6.3", f"it is not known whether {path[-1]} is a Legal Hex")
        return partial(go, mover, path, cost)

    return order.first(move.ends, to)


def _toward(mover: Mover, goal: str) -> tuple[int, Path]:
    """As far along the way to a hex as the piece can legally end, in command if it can, and never over-stacked."""
    game = mover.game
    if not game.terrain.complete:
        raise Refusal("C14.7", '"toward" needs the whole map', hint=f'name the hex: "move {mover.piece} to HEX"')
    distances = game.terrain.distances(goal, mover.mode)
    beside = game.grid.neighbours(goal)

    def rank(at: str, furthest: int | None = None) -> int:
        if at == goal or at in beside:
            return int(at != goal)
        cost = distances.cost(at, furthest)
        return 2 + (WHOLE + game.grid.distance(at, goal) if cost is None else cost)

    now = 2 * WHOLE if mover.start is None else rank(mover.start)
    best = 1 if goal in mover.closed else 0
    ways = mover.destinations() if now > best else {}
    furthest = now if now < WHOLE else None  # a hex that is no nearer than the start needs no exact rank
    ranked = sorted((rank(at, furthest), cost, at) for at, (cost, _) in ways.items())
    nearer = [at for nearness, _, at in ranked if nearness < now]
    unit = mover.unit
    strays = unit is None or not any(game.in_command(unit, at) for at in ways)
    for at in nearer:
        if unit is not None and (game.full(at) or not (strays or game.in_command(unit, at))):
            continue
        if not mover.end_problem(at) and not mover.cuts(at):
            return ways[at]
    raise Refusal("C7.1", f"{mover.piece} can get no nearer to {goal}", piece=mover.piece)


def _follow(mover: Mover, order: Order, stops: Path) -> tuple[int, Path]:
    """Walk the hexes that an order names. A gap between two is filled by the cheapest legal way."""
    game, piece = mover.game, mover.piece
    stops = tuple(at for at, last in zip(stops, (mover.start, *stops), strict=False) if at != last)
    if not stops:
        raise Refusal("C7.1", f"{piece} is already in {mover.start}", piece=piece)
    spent, path = (0, ()) if mover.start else _come_on(mover, order, stops[0])
    onward = stops[1:] if path else stops
    for at in onward:
        here = path[-1] if path else mover.start or at
        if path and here in mover.halts:
            order.breach(*_halt(mover, here), piece=piece)
        cost, more = _leg(mover, order, here, at, left=mover.left - spent, alone=len(stops) == 1)
        spent += cost
        path += more
    one_hex = len(path) == 1 and (mover.start is None or game.grid.adjacent(mover.start, path[0]))
    if spent > mover.left and not (mover.rested and one_hex):
        half = " (half, on a Partial)" if game.active.snafu == "partial" else ""
        has = f"{piece} has {half_points(max(0, mover.left))}{half}"
        if WHOLE <= spent < 2 * WHOLE:
            order.breach("50", f"a mountain takes the whole allowance, so {piece} must start beside it", piece=piece)
        else:
            least = "" if game.terrain.complete else "at least "
            order.breach("C7.1", f"the move costs {least}{half_points(spent % WHOLE)} MP, and {has}", piece=piece)
    return min(spent, mover.left), path


def _come_on(mover: Mover, order: Order, first: str) -> tuple[int, Path]:
    game = mover.game
    area = mover.area or ""
    if game.terrain.complete and first not in game.terrain.areas.get(area, ()):
        way = mover.destinations().get(first)
        if way is None:
            hexes = ", ".join(game.terrain.areas.get(area, ()))
            raise Refusal("C1.2", f"{mover.piece} cannot reach {first} from entry area {area} ({hexes})")
        return way
    if game.terrain.complete or first in game.terrain.areas.get(area, ()):
        breach_if(order, entry_problem(game, mover.piece, area, first), mover.piece)
        declare_beach(game, order, mover.piece, first)
    else:
        if game.beach(first) == area:
            breach_if(order, beach_problem(game, mover.piece, first), mover.piece)
        order.declare("C1.2", f"the hexes of entry area {area} are not known")
        if entry_cap(game, area) is not None:
            order.declare("56", f"it is not known how many units have come on by the same hex of {area}")
    _enterable(mover, order, first)
    cost = game.terrain.entry_cost(first, mover.mode)
    if cost is None:
        raise Refusal("50", f"{first} is {game.ground(first)}, barred to {mover.mode} movement", piece=mover.piece)
    return cost + mover.delay(first), (first,)


def _enterable(mover: Mover, order: Order, at: str) -> None:
    game = mover.game
    ground = game.ground(at)
    if ground is not None and not ground.land:
        raise Refusal("50", f"{at} is {'in the ocean' if ground.terrain == 'ocean' else 'off the map'}")
    if game.outside(at):
        raise Refusal(area_rule(game), f"{at} is outside the playing area, {game.terrain.playing} of the rivers")
    if at in mover.enemy.held:
        raise Refusal("C7.1", f"{at} holds an enemy unit", piece=mover.piece)
    if at in mover.closed:
        rule, why = mover.closed[at]
        order.breach(rule, f"{at} {why}", piece=mover.piece)
    if game.terrain.playing and game.bank(at) is None:
        order.declare(area_rule(game), f"it is not known which side of the rivers {at} is on")


def _leg(mover: Mover, order: Order, here: str, at: str, left: int, alone: bool) -> tuple[int, Path]:
    """From one named hex to the next. If that is the only hex named, a way round may be taken even to a neighbour."""
    game = mover.game
    terrain = game.terrain
    halts = mover.halts.__contains__
    _enterable(mover, order, at)
    distance = game.grid.distance(here, at)
    if not terrain.complete and (distance > 1 or here not in terrain.mapped or at not in terrain.mapped):
        order.declare("50", f"the terrain between {here} and {at} is not known")
        if distance > 1 or (alone and mover.cost(here, at) is None):
            return max(2, distance), (at,)
    direct = mover.cost(here, at) if distance == 1 else None
    if direct is not None and (direct <= left or not alone):
        return direct, (at,)
    if terrain.complete and (distance > 1 or alone):
        way = cheapest(game.grid, here, at, mover.cost, left, stops=halts, least=1)
        if way:
            return way
    if distance > 1:
        way = cheapest(game.grid, here, at, mover.cost, stops=halts, least=1)
        if way:
            return (way[0], way[1]) if way[0] < 2 * WHOLE else (WHOLE + 1, way[1])
        raise Refusal("C7.1", f"no way from {here} to {at} is open to {mover.mode} movement", piece=mover.piece)
    cost = terrain.exits(here, mover.mode).get(at)
    if cost is None:
        between = f"{here} ({game.ground(here)}) and {at} ({game.ground(at)})"
        raise Refusal("50", f"the way between {between} is barred to {mover.mode} movement", piece=mover.piece)
    if here in mover.zone and at in mover.zone:
        order.breach("C7.3", f"{here} and {at} are both in enemy zones of control", piece=mover.piece)
    return cost + mover.delay(at), (at,)


async def go(mover: Mover, path: Path, cost: int) -> None:
    game, piece, unit = mover.game, mover.piece, mover.unit
    game.begin(piece).spend(cost)
    way = f"moves from {mover.start}" if mover.start else f"comes on from entry area {mover.area}"
    drawn = [mover.start, *path] if mover.start else list(path)
    game.tell("move", f"{piece} {way} to {path[-1]}", piece=piece, path=drawn)
    if unit is None:
        mover.formation.hq = path[-1]
        mover.formation.route = written_orders.left_after(mover.formation, tuple(drawn))
        if mover.formation.prepared:
            mover.formation.prepared = False
            game.tell("prepared", f"{mover.formation.name} leaves Prepared Defense, as its HQ has moved")
        return
    if mover.start is None and (game.terrain.complete or path[0] in game.terrain.areas.get(mover.area or "", ())):
        count_entry(game, path[0])
    await enter(game, unit, path)
    if mover.mode == TAC and path[-1] in game.zones(ENEMY[unit.side]).real:
        await stopping_engagement(game, unit, path[-1])


async def enter(game: State, unit: Unit, path: Path) -> None:
    """An active unit passes through these hexes and stays in the last."""
    behind = headquarters.lines_behind(game, unit.side, path)
    game.put(unit, path[-1])
    for at in path:
        game.seize(unit, at)
    mixing.mix(game, game.active_formation, path)
    await headquarters.jump(game, unit.side, path, behind)
