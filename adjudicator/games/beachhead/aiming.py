"""Whether a shot may be declared. Unless the scenario allows it, nothing here depends on whether the line is clear."""

from functools import partial
from typing import NamedTuple

from adjudicator.board.corners import in_arc
from adjudicator.games.beachhead.cover import view
from adjudicator.games.beachhead.data import Counter
from adjudicator.games.beachhead.grammar import Fire
from adjudicator.games.beachhead.sight import line
from adjudicator.games.beachhead.state import ADVANCING, DEFENSIVE, MOVEMENT, Exposure, State
from adjudicator.games.beachhead.tables import ARMOUR_PIERCING, HEDGEROWS, HEXSIDE_BUILDING, WALL
from adjudicator.games.beachhead.units import Unit, nobody, written
from adjudicator.rulekit import Order, Refusal
from adjudicator.rulekit.lists import distinct
from adjudicator.text import listed

FAUST_RANGE = 2


class Shot(NamedTuple):
    seat: str
    firers: tuple[Unit, ...]
    leaders: tuple[Unit, ...]
    at: str
    words: frozenset[str]
    ammunition: str | None = None  # ap, he, heat or faust; None for small arms
    vehicle: Unit | None = None
    exposure: Exposure | None = None


def fire_mark(unit: Unit, *, small_arms: bool) -> str | None:
    """How it has fired in this player turn."""
    prefix = "mg " if unit.vehicle and small_arms else ""
    return next((mark for mark in ("prep", "final", "first") if prefix + mark in unit.marks), None)


def piercing(counter: Counter) -> int:
    return counter.kill if counter.kill is not None else ARMOUR_PIERCING.get(counter.gun or "", 0)


def aim(game: State, order: Order, seat: str, fire: Fire, exposure: Exposure | None = None) -> Shot:
    """The shot that an order declares. With `exposure` it is Defensive First Fire, at whoever is moving."""
    units = game.own_all(seat, fire.units)
    aim_at = partial(_aim, game, order, units, words=fire.words, exposure=exposure)
    if exposure is not None:
        for target in fire.targets:
            if (game.units[target].at if target in game.units else target) != exposure.at:
                raise Refusal("first-fire", f"only the units moving in {exposure.at} can be fired at now")
        return aim_at(exposure.at)
    if not fire.targets:
        raise Refusal(None, "say what to fire at", hint=f"fire {written(units)} at HEX")
    if fire.words & {"snap", "final"}:
        raise Refusal("first-fire", "snap and final are for Defensive First Fire, at a unit that is moving")
    return order.first(fire.targets, aim_at)


def _aim(
    game: State, order: Order, units: list[Unit], target: str, *, words: frozenset[str], exposure: Exposure | None
) -> Shot:
    seat = units[0].side
    chosen = game.units.get(target)
    if chosen is not None and (chosen.side == seat or not chosen.on_map):
        raise Refusal(None, f"{target} is not an enemy on the board", piece=target)
    at = chosen.at if chosen else target
    firers, leaders = _fire_group(game, order, units)
    present = exposure.movers() if exposure else game.here(at, game.enemy(seat))
    vehicles = [unit for unit in present if unit.vehicle and (chosen is None or chosen is unit)]
    ammunition = _ammunition(firers, words, at_vehicle=bool(vehicles))
    vehicle = vehicles[0] if vehicles and ammunition not in (None, "he") else None
    shot = Shot(seat, firers, leaders, at=at, words=words, ammunition=ammunition, vehicle=vehicle, exposure=exposure)
    for unit in firers:
        _may_fire_again(game, order, shot, unit)
    if "snap" in words:
        _snap(game, order, shot)
    if ammunition is None:
        _small_arms(game, order, shot)
    else:
        _ordnance(game, order, shot, present)
    if game.here(at, seat):
        order.declare("anything-else", f"the effect on the firer's own side in {at} is left to the players")
    if game.box.special.free_sight and "snap" not in words:
        _test_line(game, order, shot, present or [nobody(at, game.enemy(seat))])
    return shot


def _fire_group(game: State, order: Order, units: list[Unit]) -> tuple[tuple[Unit, ...], tuple[Unit, ...]]:
    """Those who fire, and the leaders who direct them."""
    leaders = tuple(unit for unit in units if unit.kind == "leader")
    firers = tuple(unit for unit in units if unit.kind != "leader")
    if not firers:
        raise Refusal("fire", "a leader has no firepower: name the units whose fire he directs", piece=units[0].id)
    for unit in units:
        _able(game, order, unit)
    for leader in leaders:
        if all(unit.at != leader.at for unit in firers):
            raise Refusal("fire", f"{leader.id} is in {leader.at}, with none of the firers", piece=leader.id)
    return firers, leaders


def _test_line(game: State, order: Order, shot: Shot, targets: list[Unit]) -> None:
    blocks = [view(game, firer, target).block for firer in shot.firers for target in targets]
    if all(blocks) and blocks[0]:
        order.breach(blocks[0].rule, f"the line to {shot.at} is blocked by {blocks[0].why}", piece=shot.firers[0].id)


def _able(game: State, order: Order, unit: Unit) -> None:
    user = game.user(unit)
    if unit.kind == "stack":
        raise Refusal("concealment", "a concealed stack cannot fire", piece=unit.id, hint=f"reveal {unit.id} first")
    if unit.weapon and unit.holder is None:
        raise Refusal("weapons", f"nobody has {unit.id}", piece=unit.id, hint=f"give {unit.id} to UNIT")
    barring = user.marked("broken", "melee", "shocked")
    if barring:
        order.breach("fire", f"{user.id} is marked {barring}, and cannot fire", piece=unit.id)
    if unit.weapon and "jammed" in unit.marks:
        order.breach("weapons", f"{unit.id} has broken down", piece=unit.id)
    if user.holder is not None:
        order.declare("anything-else", f"{user.id} fires as a Rider, whose penalties are left to the players")


def _ammunition(firers: tuple[Unit, ...], words: frozenset[str], *, at_vehicle: bool) -> str | None:
    asked = [word for word in ("ap", "he", "heat", "faust") if word in words]
    guns = [unit for unit in firers if unit.kind == "scw" or (unit.counter.gun and "mg" not in words)]
    if not guns and not asked:
        return None
    unit = (guns or firers)[0]
    if len(firers) > 1:
        raise Refusal("to-hit", f"{unit.id} fires alone", piece=unit.id, hint="give each weapon its own order")
    counter = unit.counter
    has = {"ap": piercing(counter) > 0, "he": bool(counter.gun), "heat": bool(counter.heat), "faust": counter.faust}
    choice = "heat" if unit.kind == "scw" else "he"
    if asked:
        choice = asked[0]
    elif at_vehicle:
        choice = next((kind for kind in ("ap", "heat") if has[kind]), choice)
    if not has[choice] or len(asked) > 1:
        offered = " or ".join(kind for kind in has if has[kind]) or "small arms"
        raise Refusal("to-hit", f"{unit.id} fires {offered}, not {' and '.join(asked)}", piece=unit.id)
    return choice


def _may_fire_again(game: State, order: Order, shot: Shot, unit: Unit) -> None:
    small = shot.ammunition is None
    mark = fire_mark(unit, small_arms=small)
    distance = game.ground.grid.distance(unit.at, shot.at)
    if shot.ammunition == "faust" and "faust" in unit.marks:
        order.breach("heat", f"{unit.id} has looked for a Panzerfaust already this turn", piece=unit.id)
    if shot.exposure is not None:
        made = shot.exposure.shots.get(unit.id, 0)
        if made >= max(1, shot.exposure.cost // 2):
            order.breach("first-fire", f"{unit.id} has had all {made} of its shots at this expenditure", piece=unit.id)
    if game.phase == ADVANCING and "prep" in game.user(unit).marks and unit.weapon:
        order.breach("phases", f"{unit.holder} has fired already this turn", piece=unit.id)
    if mark is None:
        return
    if game.phase not in (MOVEMENT, DEFENSIVE):
        order.breach("phases", f"{unit.id} has fired already this turn", piece=unit.id)
    elif not small:
        order.breach("first-fire", f"{unit.id} has fired already this turn, and lost its rate of fire", piece=unit.id)
    elif game.phase == DEFENSIVE:
        if mark != "first" or distance > 1:
            why = "fires only at an adjacent hex" if mark == "first" else "cannot fire again"
            order.breach("first-fire", f"{unit.id} is marked {mark} fire, so it {why}", piece=unit.id)
    elif mark == "first":
        _subsequent(game, order, unit, distance)
    elif distance > 1 or "final" not in shot.words or unit.vehicle:
        hint = "add the word final for Final Protective Fire, whose roll is also its own morale check"
        message = f"{unit.id} is marked final fire, so it fires only as infantry at an adjacent mover"
        order.breach("first-fire", message, piece=unit.id, hint=hint if distance <= 1 else None)


def _subsequent(game: State, order: Order, unit: Unit, distance: int) -> None:
    if distance > unit.range:
        order.breach("first-fire", f"a second shot reaches {unit.range} hexes, not {distance}", piece=unit.id)
    enemies = [enemy for enemy in game.force(game.attacker) if enemy.threatening]
    ranges = {enemy.id: game.ground.grid.distance(unit.at, enemy.at) for enemy in enemies}
    nearest = min(ranges, key=ranges.__getitem__, default=None)
    if nearest is not None and ranges[nearest] < distance:
        if ranges[nearest] <= 1:
            order.breach("first-fire", f"a second shot cannot reach past {nearest}, which is nearer", piece=unit.id)
        else:
            order.declare("artwork", f"that {unit.id} cannot see {nearest}, which is nearer than its target")


def _snap(game: State, order: Order, shot: Shot) -> None:
    exposure = shot.exposure
    if (
        exposure is None
        or exposure.entry.origin is None
        or shot.ammunition
        or not any(u.on_foot for u in exposure.movers())
    ):
        raise Refusal("snap-shot", "a Snap Shot is small-arms fire at infantry as it crosses a hexside")
    if game.ground.built_on(exposure.entry.origin, exposure.at) == HEXSIDE_BUILDING:
        order.breach("28", f"{exposure.entry.origin}-{exposure.at} has a hexside building, so it allows no Snap Shot")


def _small_arms(game: State, order: Order, shot: Shot) -> None:
    grid = game.ground.grid
    for unit in shot.firers:
        distance = grid.distance(unit.at, shot.at)
        user = game.user(unit)
        if not unit.fp:
            raise Refusal("fire", f"{unit.id} has no firepower", piece=unit.id)
        if distance > 2 * unit.range:
            order.breach("fire", f"{shot.at} is {distance} hexes off, and it reaches {2 * unit.range}", piece=unit.id)
        if unit.weapon and user.kind != "squad" and user in shot.firers:
            order.breach("weapons", f"{user.id} fires {unit.id} or its own firepower, not both", piece=user.id)
        earlier = game.volleys.get((unit.at, shot.at))
        if earlier and unit.id not in earlier and not unit.vehicle:
            message = f"{listed(earlier)} fired from {unit.at} at {shot.at} already, and a hex fires as one group"
            order.breach("fire", message, piece=unit.id)
    hexes = distinct(unit.at for unit in shot.firers)
    joined = [hexes[0]]
    for at in joined:
        joined += [other for other in hexes if other not in joined and grid.adjacent(at, other)]
    apart = [unit for unit in shot.firers if unit.at not in joined]
    if apart:
        order.breach("fire", f"{apart[0].at} does not adjoin the rest of the fire group", piece=apart[0].id)
    vehicles = [unit for unit in shot.firers if unit.vehicle]
    if vehicles and len(shot.firers) > 1:
        order.breach("fire", "a vehicle's machine guns join no fire group", piece=vehicles[0].id)


def _ordnance(game: State, order: Order, shot: Shot, present: list[Unit]) -> None:
    unit = shot.firers[0]
    ground = game.ground
    distance = ground.grid.distance(unit.at, shot.at)
    between = line(ground, unit.at, shot.at)
    reach = None
    if shot.ammunition == "faust":
        reach = FAUST_RANGE
    elif unit.kind == "scw":
        reach = len(unit.counter.to_hit) - 1
    if reach is not None and distance > reach:
        raise Refusal("heat", f"{shot.at} is {distance} hexes off, and it reaches {reach}", piece=unit.id)
    if distance > 12:
        order.declare("long-shots", f"no barrel or calibre modifier is applied at {distance} hexes")
    if unit.vehicle and "jammed" in unit.marks:
        order.breach("weapons", f"the gun of {unit.id} has broken down", piece=unit.id, hint="add mg")
    turning = not in_arc(ground.grid, unit.at, unit.turret, shot.at)
    if unit.kind == "gun" and between.near in HEDGEROWS and (turning or game.turned.get(unit.id) == game.phase):
        order.breach("gun-bocage", f"it cannot turn and fire through {between.near} in one phase", piece=unit.id)
    if turning and unit.vehicle and unit.counter.traverse == "none" and unit.marks & {"bogged", "immobile"}:
        order.breach("bog", f"it has no turret and cannot turn toward {shot.at}", piece=unit.id)
    if shot.vehicle is not None:
        return
    if shot.ammunition == "ap":
        raise Refusal("to-hit", f"there is no vehicle to be seen in {shot.at}", piece=unit.id, hint="fire he")
    if shot.ammunition == "he" or ground.terrain(shot.at).building or ground.rubble(shot.at) or between.far == WALL:
        return
    if between.far not in HEDGEROWS:
        message = f"HEAT needs infantry in a building or rubble, or behind a wall or bocage, and {shot.at} has none"
        order.breach("heat", message + " toward the firer", piece=unit.id)
    elif not any("wa" in target.marks for target in present):
        message = f"HEAT may cross {between.far} only at a unit with Wall Advantage, and none in {shot.at} has it"
        order.breach("29", message, piece=unit.id)
