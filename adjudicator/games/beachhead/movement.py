"""The Movement Phase. A move is checked whole, then made one expenditure at a time under the defender's fire."""

from functools import partial
from itertools import zip_longest

from adjudicator.games.beachhead.concealment import expose, uncover
from adjudicator.games.beachhead.first_fire import offer_first_fire
from adjudicator.games.beachhead.grammar import Move
from adjudicator.games.beachhead.routes import Route, Step, check_mobile, continuing
from adjudicator.games.beachhead.routes_by_vehicle import Drive, VehicleStep
from adjudicator.games.beachhead.routes_on_foot import March, allowance
from adjudicator.games.beachhead.state import Exposure, Mover, State
from adjudicator.games.beachhead.tables import HEDGEROWS
from adjudicator.games.beachhead.units import WAITING, Unit, does, named, opened, without_loads
from adjudicator.games.beachhead.wall_advantage import settle_walls, why_no_claim
from adjudicator.hexkit.actions import Action
from adjudicator.hexkit.wording import half_points
from adjudicator.rulekit import Order, Refusal
from adjudicator.text import listed

_PRESSURE = {"low": 0, "normal": 1, "high": 2}
_HALTED = frozenset(("broken", "pinned", "shocked", "immobile", "bogged"))


def check_move(game: State, seat: str, order: Order[Move]) -> Action:
    move = order.what
    units = without_loads(game.own_all(seat, move.units, anywhere=True))
    first = units[0]
    for unit in units:
        if unit.at != WAITING or not unit.counter.arrives:
            game.own(seat, unit.id)
        elif unit.counter.arrives > game.turn:
            raise Refusal("set-up", f"{unit.id} arrives on turn {unit.counter.arrives}", piece=unit.id)
        if not (unit.on_foot or unit.vehicle):
            how = f"dismount {unit.id}" if unit.personnel else "move the unit that holds it"
            raise Refusal("movement", f"{unit.id} does not move by itself", piece=unit.id, hint=how)
        if unit.at != first.at or (len(units) > 1 and unit.vehicle):
            raise Refusal("one-stack", "a move is by one vehicle, or by infantry from one hex", piece=unit.id)
        check_mobile(game, order, unit)
    if first.vehicle:
        route = Route((first,), Drive(game, order, first, move).steps(), move)
    else:
        route = March(game, order, units, move).route()
    return partial(_travel, game, route)


def begin(game: State, units: list[Unit]) -> Mover:
    mover = continuing(game, units)
    if mover is None:
        mover = game.mover = Mover([unit.id for unit in units])
        if game.passing == "stack":
            game.passing = None
    mover.happened.clear()
    return mover


def pay(game: State, mover: Mover, units: list[Unit], step: Step, what: str, *, path: list[str]) -> None:
    """Charge the units for one step, and tell `what` they did."""
    for unit in units:
        unit.spent += step.cost
        unit.marks.add("moved")
    first = units[0]
    mover.trail.append((first.at, step.cost))
    mover.on_road &= step.entry.by_road
    cost = f"{half_points(step.cost)} {'MP' if first.vehicle else 'MF'}, {half_points(first.spent)} in all"
    pieces = [unit.id for unit in units]
    game.tell(
        "move", f"{does(units, what)} ({cost})", piece=first.id, pieces=pieces, path=path, cost=half_points(step.cost)
    )


async def _travel(game: State, route: Route) -> None:
    units = list(route.units)
    manner = route.move.manner
    mover = begin(game, units)
    mover.assault = "assault" in manner
    mover.claims = "wa" in manner
    mover.doubled = route.doubled
    if route.doubled:
        for unit in units:
            unit.marks.add("cx")
    halting = _HALTED.difference(*(unit.marks for unit in units))  # all of them, unless the order overrode one
    for step, following in zip_longest(route.steps, route.steps[1:]):
        if isinstance(step, VehicleStep):
            await _drive(game, mover, units[0], step)
        elif step.kind == "search":
            await _search(game, mover, units, step)
        else:
            units = await _walk(game, mover, units, step)
        units = [unit for unit in units if unit.on_map and unit.marks.isdisjoint(halting)]
        if not units or following is None:
            break
        thinned = len(units) < len(route.units) and not units[0].vehicle
        reasons = sorted(mover.happened & route.move.stops)
        if not reasons and thinned and _mf_left(game, mover, units) < following.cost:
            reasons = ["too few MF are left"]
        if reasons:
            game.tell("stop", f"{does(units, 'stops')} in {units[0].at}: {listed(reasons)}", at=units[0].at)
        if reasons or mover.ended:
            break
    _end_move(game, mover, minimum="minimum" in manner)


def _mf_left(game: State, mover: Mover, units: list[Unit]) -> int:
    bonus = mover.doubled + (2 if mover.on_road else 0)
    return min(allowance(game, unit, units, bonus) - unit.spent for unit in units)


def _end_move(game: State, mover: Mover, *, minimum: bool) -> None:
    for name in mover.units:
        unit = game.units[name]
        if not unit.vehicle:
            unit.corner = None  # infantry stopped in Bypass is in the obstacle
        if minimum and unit.on_map and unit.ready:
            unit.marks |= {"pinned", "cx"}
    if mover.assault:
        mover.ended = True
    settle_walls(game)
    game.take_ground()


async def _search(game: State, mover: Mover, units: list[Unit], step: Step) -> None:
    pay(game, mover, units, step, step.described(), path=[units[0].at])
    await uncover(game, game.defender, step.at)
    if not await expose(game, game.here(step.at, game.defender)):
        game.tell("reveal", f"{step.at} is empty", at=step.at)
    mover.ended = True
    await offer_first_fire(game, Exposure(units, units[0].at, step.cost))


async def _bumps(game: State, step: Step) -> list[Unit]:
    """The concealed or hidden enemies that turn out to be in a hex that infantry tries to enter."""
    await uncover(game, game.defender, step.at)
    unknown = [enemy for enemy in game.here(step.at, game.defender) if not enemy.known]
    return await expose(game, unknown)


async def _walk(game: State, mover: Mover, units: list[Unit], step: Step) -> list[Unit]:
    start = units[0].at
    enemies = [] if step.kind == "occupy" else await _bumps(game, step)
    if enemies:
        what = f"finds {named(enemies)} in {step.at}, which ends the move"
        pay(game, mover, units, step, what, path=[start] if units[0].on_map else [])
        mover.ended = True
        if units[0].on_map:
            await offer_first_fire(game, Exposure(units, start, step.cost))
            await expose(game, [unit for unit in opened(units) if unit.on_map])
        return opened(units)
    for unit in units:
        leave_guns(game, unit)
        _arrive(game, mover, unit, step)
    pay(game, mover, units, step, step.described(), path=step.path)
    settle_walls(game)
    await offer_first_fire(game, Exposure(units, step.at, step.cost, step.entry))
    game.take_ground()
    return opened(units)


def _arrive(game: State, mover: Mover, unit: Unit, step: Step) -> None:
    game.put(unit, step.at)
    unit.corner = step.entry.corners[-1] if step.entry.corners else None
    if mover.claims and why_no_claim(game, unit) is None:
        unit.marks.add("wa")


def leave_guns(game: State, unit: Unit) -> None:
    for weapon in game.held(unit):
        if weapon.kind == "gun" and weapon.on_map:
            weapon.holder = None


async def bog_check(game: State, unit: Unit, cause: str, modifier: int = 0) -> bool:
    """Whether it bogs, in the hex where it stands."""
    counter = unit.counter
    modifiers = [
        (f"{counter.pressure} ground pressure", _PRESSURE[counter.pressure]),
        ("soft ground", int(game.box.special.soft_ground)),
        ("not fully tracked", int(counter.traction != "tracked")),
        ("truck", int(counter.traction == "truck")),
        (cause, modifier),
    ]
    dice = await game.dice(f"Bog Check on {unit.id} in {unit.at} for {cause}: 12 bogs", unit.side, modifiers)
    if dice.total >= 12:
        unit.marks.discard("motion")
        unit.marks.add("bogged")
        game.tell("bog", f"{unit.id} bogs in {unit.at}", piece=unit.id, at=unit.at)
    return dice.total >= 12


def _lose_skirts(game: State, unit: Unit) -> None:
    if "schuerzen" in unit.marks:
        unit.marks.discard("schuerzen")
        game.tell("schuerzen", f"{unit.id} loses its Schuerzen", piece=unit.id)


async def _drive(game: State, mover: Mover, unit: Unit, step: VehicleStep) -> None:
    unit.turret = (unit.turret + step.facing - unit.facing) % 6
    unit.facing = step.facing
    unit.set_mark("motion", step.kind != "stop")
    entering = step.kind in ("enter", "bypass")
    if step.bog_leaving and await bog_check(game, unit, step.entry.crossed or ""):  # in the hex being left (BtB 3.2)
        pay(game, mover, [unit], step, f"fails to cross into {step.at}", path=[unit.at])
        await offer_first_fire(game, Exposure([unit], unit.at, step.cost))
        return
    if entering:
        _arrive(game, mover, unit, step)
    pay(game, mover, [unit], step, step.described(), path=step.path)
    if step.entry.crossed in HEDGEROWS or step.bog_entering is not None:
        _lose_skirts(game, unit)
    if step.bog_entering is not None:
        climbing = step.entry.origin is not None and game.ground.level[step.at] > game.ground.level[step.entry.origin]
        await bog_check(game, unit, game.ground.names[step.at], step.bog_entering + climbing)
    if entering and not step.entry.corners:
        await uncover(game, game.defender, step.at)
    settle_walls(game)
    await offer_first_fire(game, Exposure([unit], step.at, step.cost, step.entry))
