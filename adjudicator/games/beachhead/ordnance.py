"""Guns and shaped charges: the roll to hit. What a hit does to a vehicle is in `armour.py`."""

from adjudicator.board.corners import in_arc, turns
from adjudicator.board.tables import net
from adjudicator.games.beachhead.aiming import Shot
from adjudicator.games.beachhead.armour import calibre, charge, strike
from adjudicator.games.beachhead.cover import View, view
from adjudicator.games.beachhead.shots import (
    announce,
    direction,
    moving_modifiers,
    sighted,
    spend,
    targets_of,
    tell_blocked,
)
from adjudicator.games.beachhead.sight import line
from adjudicator.games.beachhead.small_arms import read_fire_table
from adjudicator.games.beachhead.state import ADVANCING, State, working
from adjudicator.games.beachhead.tables import (
    HEDGEROWS,
    HIT_TABLE,
    WALL,
    WHOLE,
    column_for,
    column_for_calibre,
    hit_number,
)
from adjudicator.games.beachhead.units import Unit

_FIRST_TURN = {"fast": 1, "slow": 2, "none": 3}
_SOLID = (WALL, *HEDGEROWS)


def _traverse(game: State, unit: Unit, at: str) -> int:
    """Bring a gun to bear, and return what that adds to the roll."""
    spines = [spine for spine in range(6) if in_arc(game.ground.grid, unit.at, spine, at)]
    spine = min(spines, key=lambda spine: turns(unit.turret, spine))
    turned = turns(unit.turret, spine)
    unit.turret = spine
    if turned:
        game.turned[unit.id] = game.phase
    if not unit.vehicle or unit.counter.traverse == "none":
        unit.facing = spine
    return _FIRST_TURN[unit.counter.traverse] + turned - 1 if turned else 0


def _target_moving(game: State, shot: Shot, target: Unit) -> int:
    if not target.vehicle:
        return 0
    if shot.exposure is None or game.mover is None:
        return 2 if "motion" in target.marks or (target.spent and game.phase != ADVANCING) else 0
    in_sight = 0
    for at, cost in reversed(game.mover.trail):
        if line(game.ground, shot.firers[0].at, at).block is not None:
            if in_sight <= 2:
                return 4
            return 3 if in_sight <= 6 else 2
        in_sight += cost
    return 2


async def _belly_view(game: State, shot: Shot) -> View | None:
    """The view of a vehicle as it rears over a wall or Bocage, if this shot can strike its underside (BtB 3.2)."""
    target = shot.vehicle
    firer = shot.firers[0]
    ground = game.ground
    if shot.exposure is None or target is None:
        return None
    entry = shot.exposure.entry
    if entry.origin is None or entry.crossed not in _SOLID:
        return None
    ahead = in_arc(ground.grid, entry.origin, target.facing, firer.at)
    if not ahead or ground.grid.distance(firer.at, shot.at) > 6 or ground.level[firer.at] > ground.level[shot.at]:
        return None
    side = ground.grid.direction(shot.at, entry.origin) or 0
    corners = ((side - 1) % 6, side)
    if any(view(game, firer, target, corner).block for corner in corners):  # the mover picks the vertex
        return None
    ends = [await sighted(game, shot, firer, target, (corner,)) for corner in corners]
    worst = max(ends, key=lambda end: (end.block is not None, end.line.hindrance))
    return None if worst.block else View(worst.line, None, tem=0, cover="", corner=worst.corner)


def _modifiers(game: State, shot: Shot, target: Unit, seen: View, hull_down: bool) -> list[tuple[str, int]]:
    unit = shot.firers[0]
    user = game.user(unit)
    distance = game.ground.grid.distance(unit.at, shot.at)
    moving = _target_moving(game, shot, target)
    still = not moving and shot.exposure is None and "motion" not in unit.marks
    gun = unit.counter.gun is not None
    acquired = unit.acquired[1] if unit.acquired and unit.acquired[0] == shot.at else 0
    return [
        (seen.cover, 0 if hull_down else seen.tem),
        ("hindrance", seen.line.hindrance),
        ("target size", target.counter.size),
        ("moving target", moving),
        ("concealed target", 0 if target.known else 2),
        ("buttoned up", int(unit.vehicle and "exposed" not in unit.marks)),
        ("advancing fire", 2 if game.phase == ADVANCING else 0),
        ("firer in motion", 4 if "motion" in unit.marks else 0),
        ("pinned", 2 if "pinned" in user.marks else 0),
        ("CX", int("cx" in user.marks)),
        ("point blank", {1: -2, 2: -1}.get(distance, 0) if gun and still else 0),
        ("acquired", -acquired),
        *([] if gun else direction(shot)),
        *moving_modifiers(game, shot, target, seen),
    ]


def _needed(game: State, shot: Shot) -> int:
    unit = shot.firers[0]
    distance = game.ground.grid.distance(unit.at, shot.at)
    if shot.ammunition == "faust":
        return 10 - 2 * distance
    if unit.kind == "scw":
        return unit.counter.to_hit[distance]
    return hit_number(distance, vehicle=shot.vehicle is not None, red=unit.counter.red)


async def fire_ordnance(game: State, shot: Shot) -> None:
    unit = shot.firers[0]
    announce(game, shot, "a Panzerfaust" if shot.ammunition == "faust" else (shot.ammunition or "").upper())
    if shot.ammunition == "faust":
        unit.marks.add("faust")
        if await game.die(f"{unit.id} looks for a Panzerfaust: 1-3 finds one", shot.seat) > 3:
            game.tell("fire", f"{unit.id} finds no Panzerfaust")
            return
    traverse = _traverse(game, unit, shot.at) if unit.counter.gun else 0
    dice = await game.dice(f"{unit.id} to hit {shot.at}", shot.seat, sniper=True)
    belly = await _belly_view(game, shot)
    needed = _needed(game, shot)
    hit = []
    told = set()
    hull_down = in_sight = False
    targets = [shot.vehicle] if shot.vehicle else targets_of(game, shot)
    for target in targets:
        seen = belly or await sighted(game, shot, unit, target)
        if seen.block is not None:
            if target.id or len(targets) == 1:
                tell_blocked(game, unit, shot.at, seen.block)
            continue
        in_sight = True
        hull_down = target.vehicle and seen.cover in _SOLID
        modifiers = (("traverse", traverse), *_modifiers(game, shot, target, seen, hull_down))
        roll = dice.total + net(modifiers)
        if modifiers not in told and (target.id or len(targets) == 1 or roll <= needed):
            told.add(modifiers)
            story = f"needs {needed}; Original {dice.total}, {working(modifiers)}"
            kind = "vehicle" if shot.vehicle else "infantry"
            game.looked_up(HIT_TABLE, kind, roll, "hit" if roll <= needed else "miss", story)
        if roll <= needed:
            hit.append(target)
    await spend(game, shot, dice.total, dice.values[0], keeps_rate=game.phase != ADVANCING)
    if not in_sight:
        game.tell("fire", "The shot is spent")
    elif unit.counter.gun:
        unit.acquired = (shot.at, 2 if unit.acquired and unit.acquired[0] == shot.at else 1)
    if hit and shot.vehicle:
        await strike(game, shot, shot.vehicle, dice, hull_down=hull_down, belly=belly is not None)
    elif hit:
        explosive = shot.ammunition == "he"
        column = column_for_calibre(calibre(unit)) if explosive else column_for(charge(shot)[1] * WHOLE)
        effect = await game.dice(f"the hit by {unit.id} on {shot.at}", shot.seat, sniper=True)
        await read_fire_table(game, hit, column, effect.total, figures=f"a hit by {unit.id}")
