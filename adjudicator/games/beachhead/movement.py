"""Carrying a move out, one expenditure at a time, under the defender's fire."""

from adjudicator.board import side
from adjudicator.games.beachhead.cover import settle_walls, why_no_claim
from adjudicator.games.beachhead.defence import chance
from adjudicator.games.beachhead.routes import Route, Step, allowance, continuing, described
from adjudicator.games.beachhead.secrets import expose, uncover
from adjudicator.games.beachhead.state import Column, Exposure, State
from adjudicator.games.beachhead.tables import HEDGEROWS, points
from adjudicator.games.beachhead.units import Unit, does, listed, opened

_PRESSURE = {"low": 0, "normal": 1, "high": 2}
_HALTED = frozenset(("broken", "pinned", "shocked", "immobile", "bogged"))


def begin(game: State, units: list[Unit]) -> Column:
    column = continuing(game, units)
    if column is None:
        column = game.column = Column([unit.id for unit in units])
        if game.passing == "stack":
            game.passing = None
    column.happened.clear()
    return column


def _pay(game: State, column: Column, units: list[Unit], step: Step, what: str, path: list[str]) -> None:
    for unit in units:
        unit.spent += step.cost
        unit.marks.add("moved")
    first = units[0]
    column.trail.append((first.at, step.cost))
    column.on_road &= step.by_road
    cost = f"{points(step.cost)} {'MP' if first.vehicle else 'MF'}, {points(first.spent)} in all"
    pieces = [unit.id for unit in units]
    game.tell("move", f"{does(units, what)} ({cost})", piece=first.id, pieces=pieces, path=path, cost=points(step.cost))


async def travel(game: State, route: Route) -> None:
    units, manner = list(route.units), route.move.manner
    column = begin(game, units)
    column.assault, column.claims, column.doubled = "assault" in manner, "wa" in manner, route.doubled
    for unit in units if route.doubled else ():
        unit.marks.add("cx")
    halting = _HALTED.difference(*(unit.marks for unit in units))  # all of them, unless the order overrode one
    for index, step in enumerate(route.steps):
        if step.kind == "search":
            await _search(game, column, units, step)
        elif units[0].vehicle:
            await _drive(game, column, units[0], step)
        else:
            units = await _walk(game, column, units, step)
        going = [unit for unit in units if unit.on_map and unit.marks.isdisjoint(halting)]
        ahead = route.steps[index + 1 :]
        reasons = sorted(column.happened & route.move.stops)
        if going and ahead and not reasons and not going[0].vehicle and len(going) < len(route.units):
            left = min(allowance(game, u, going, column.doubled + 2 * column.on_road) - u.spent for u in going)
            reasons = ["too few MF are left"] if left < ahead[0].cost else []
        if going and ahead and reasons:
            game.tell("stop", f"{does(going, 'stops')} in {going[0].at}: {' and '.join(reasons)}", at=going[0].at)
        if not going or reasons or column.ended:
            break
        units = going
    for unit in (game.units[name] for name in column.units):
        if not unit.vehicle:
            unit.corner = None  # infantry stopped in Bypass is in the obstacle
        if "minimum" in manner and unit.on_map and unit.ready:
            unit.marks |= {"pinned", "cx"}
    column.ended |= column.assault
    settle_walls(game)
    game.take_ground()


async def _search(game: State, column: Column, units: list[Unit], step: Step) -> None:
    _pay(game, column, units, step, described(step), [units[0].at])
    await uncover(game, game.defender, step.at)
    if not await expose(game, game.here(step.at, game.defender)):
        game.tell("reveal", f"{step.at} is empty", at=step.at)
    column.ended = True
    await chance(game, Exposure(units, units[0].at, step.cost))


async def _bumps(game: State, step: Step) -> list[Unit]:
    """The concealed or hidden enemies that turn out to be in a hex that infantry tries to enter."""
    await uncover(game, game.defender, step.at)
    unknown = [enemy for enemy in game.here(step.at, game.defender) if not enemy.known]
    return await expose(game, unknown)


async def _walk(game: State, column: Column, units: list[Unit], step: Step) -> list[Unit]:
    start = units[0].at
    if step.kind != "occupy" and (enemies := await _bumps(game, step)):
        what = f"finds {listed(enemies)} in {step.at}, which ends the move"
        _pay(game, column, units, step, what, [start] if units[0].on_map else [])
        column.ended = True
        if units[0].on_map:
            await chance(game, Exposure(units, start, step.cost))
            await expose(game, [unit for unit in opened(units) if unit.on_map])
        return opened(units)
    for unit in units:
        leave_guns(game, unit)
        _arrive(game, column, unit, step)
    _pay(game, column, units, step, described(step), [step.origin, step.at] if step.origin else [step.at])
    settle_walls(game)
    await chance(game, Exposure(units, step.at, step.cost, step.origin, step.crossed, step.by_road, step.corners))
    game.take_ground()
    return opened(units)


def _arrive(game: State, column: Column, unit: Unit, step: Step) -> None:
    game.put(unit, step.at)
    unit.corner = step.corners[-1] if step.corners else None
    if column.claims and why_no_claim(game, unit) is None:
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
        ("soft ground", int(game.setting.special.soft_ground)),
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


async def _drive(game: State, column: Column, unit: Unit, step: Step) -> None:
    unit.turret, unit.facing = (unit.turret + step.facing - unit.facing) % 6, step.facing
    (unit.marks.discard if step.kind == "stop" else unit.marks.add)("motion")
    entering = step.kind in ("enter", "bypass")
    if step.bog_leaving and await bog_check(game, unit, step.crossed or ""):  # in the hex being left (BtB 3.2)
        _pay(game, column, [unit], step, f"fails to cross into {step.at}", [unit.at])
        await chance(game, Exposure([unit], unit.at, step.cost))
        return
    if entering:
        _arrive(game, column, unit, step)
    _pay(game, column, [unit], step, described(step), [step.origin, step.at] if step.origin else [step.at])
    if step.crossed in HEDGEROWS or step.bog_entering is not None:
        _lose_skirts(game, unit)
    if step.bog_entering is not None:
        climbing = step.origin is not None and game.ground.level[step.at] > game.ground.level[step.origin]
        await bog_check(game, unit, game.ground.names[step.at], step.bog_entering + climbing)
    if entering and not step.corners:
        await uncover(game, game.defender, step.at)
    settle_walls(game)
    await chance(game, Exposure([unit], step.at, step.cost, step.origin, step.crossed, step.by_road, step.corners))


async def free(game: State, unit: Unit) -> None:
    column = begin(game, [unit])
    dice = await game.dice(f"freeing {unit.id}: a coloured 1-4 frees it", unit.side)
    coloured, white = dice.values
    outcome = coloured + ("mired" in unit.marks)
    if outcome <= 4:
        unit.marks -= {"bogged", "mired"}
        unit.marks.add("motion")
    else:
        unit.marks.add("mired" if outcome == 5 else "immobile")
        column.ended = True
    what = "gets free" if outcome <= 4 else "is mired" if outcome == 5 else "is immobilised"
    step = Step("start", unit.at, 2 * coloured * white)
    _pay(game, column, [unit], step, f"{what} in {unit.at}", [unit.at])
    await chance(game, Exposure([unit], unit.at, step.cost))


async def cut_breach(game: State, unit: Unit, beyond: str) -> None:
    column = begin(game, [unit])
    column.ended = True
    step = Step("start", unit.at, 2 * unit.counter.mp if unit.vehicle else allowance(game, unit, [unit]))
    _pay(game, column, [unit], step, f"works at a Breach in {unit.at}-{beyond}", [unit.at])
    if not (unit.vehicle and await bog_check(game, unit, "a Breach")):
        game.breaches.add(side(unit.at, beyond))
        game.tell("breach", f"{unit.at}-{beyond} is breached", at=unit.at)
    await chance(game, Exposure([unit], unit.at, step.cost))


async def ride(game: State, unit: Unit, vehicle: Unit | None) -> None:
    """Mount a vehicle, or with None get off."""
    column = begin(game, [unit])
    column.ended = True
    what = f"mounts {vehicle.id}" if vehicle else f"gets off {unit.holder}"
    unit.holder = vehicle.id if vehicle else None
    unit.marks -= {"wa", "concealed"}
    leave_guns(game, unit)
    _pay(game, column, [unit], Step("start", unit.at, 2), what, [unit.at])
    settle_walls(game)
    await chance(game, Exposure([unit], unit.at, 2))
