"""The Infantry Fire Table, with its working shown."""

from typing import NamedTuple

from adjudicator.board.tables import net
from adjudicator.games.beachhead.aiming import Shot, fire_mark
from adjudicator.games.beachhead.cover import View
from adjudicator.games.beachhead.morale import judge, suffer
from adjudicator.games.beachhead.shots import (
    announce,
    direction,
    moving_modifiers,
    sighted,
    spend,
    struck,
    targets_of,
    tell_blocked,
)
from adjudicator.games.beachhead.state import ADVANCING, Exposure, Modifiers, State, working
from adjudicator.games.beachhead.tables import (
    COLUMNS,
    FIRE_TABLE,
    NO_EFFECT,
    SIDE_TEM,
    WHOLE,
    column_for,
    fire_result,
    firepower,
)
from adjudicator.games.beachhead.units import Unit, named


class _Volley(NamedTuple):
    """One attack's figures against those of its targets that share them."""

    strength: int
    parts: str
    modifiers: tuple[tuple[str, int], ...]
    thinning: int  # columns that Residual FP loses


def strength(game: State, shot: Shot, unit: Unit, *, concealed: bool) -> tuple[int, str]:
    """One firer's firepower in sixteenths, and how it came to that."""
    distance = game.ground.grid.distance(unit.at, shot.at)
    user = game.user(unit)
    halvings = {
        "long range": distance > unit.range,
        "concealed target": concealed,
        "advancing fire": game.phase == ADVANCING,
        "pinned": "pinned" in user.marks,
        "fired before": fire_mark(unit, small_arms=True) is not None,
        "snap shot": "snap" in shot.words,
        "in motion": "motion" in unit.marks,
        "fired by a leader": unit.weapon and user.kind == "leader",
    }
    factor = {0: 3, 1: 2}.get(distance, 1)
    reasons = []
    if factor > 1:
        reasons.append(f"x{factor} at range {distance}")
    reasons += [f"halved for {reason}" for reason, applies in halvings.items() if applies]
    value = unit.fp * WHOLE * factor >> sum(halvings.values())
    return value, f"{unit.id} {unit.fp}" + (f" ({', '.join(reasons)})" if reasons else "")


async def _view(game: State, shot: Shot, firer: Unit, target: Unit) -> View:
    exposure = shot.exposure
    if "snap" not in shot.words or exposure is None or exposure.entry.origin is None:
        return await sighted(game, shot, firer, target)
    side = game.ground.grid.direction(shot.at, exposure.entry.origin) or 0
    ends = [await sighted(game, shot, firer, target, (corner % 6,)) for corner in (side - 1, side)]
    return max(ends, key=lambda end: (end.block is not None, end.tem + end.line.hindrance))


async def _attacks(game: State, shot: Shot, powers: dict[bool, list[tuple[int, str]]]) -> dict[_Volley, list[Unit]]:
    attacks: dict[_Volley, list[Unit]] = {}
    told = set()
    tired = any("cx" in game.user(unit).marks for unit in shot.firers)
    targets = targets_of(game, shot)
    for target in targets:
        views = [await _view(game, shot, firer, target) for firer in shot.firers]
        for firer, seen in zip(shot.firers, views, strict=True):
            if seen.block is not None and (firer.at, seen.block) not in told and (target.id or len(targets) == 1):
                told.add((firer.at, seen.block))
                tell_blocked(game, firer, shot.at, seen.block)
        clear = [seen for seen in views if seen.block is None]
        if not clear:
            continue
        parts = [part for part, seen in zip(powers[not target.known], views, strict=True) if seen.block is None]
        worst = max(clear, key=lambda seen: (seen.tem, not seen.open_ground))
        hindrance = max(seen.line.hindrance for seen in clear)
        modifiers = [(worst.cover, worst.tem), ("hindrance", hindrance), *direction(shot), ("CX", int(tired))]
        modifiers += moving_modifiers(game, shot, target, worst)
        attack = _Volley(
            strength=sum(value for value, _ in parts),
            parts=" + ".join(text for _, text in parts),
            modifiers=tuple(modifiers),
            thinning=hindrance + (worst.tem if worst.cover in SIDE_TEM else 0),
        )
        attacks.setdefault(attack, []).append(target)
    return attacks


def cowering(game: State, shot: Shot, values: tuple[int, ...]) -> int:
    infantry = [game.user(unit) for unit in shot.firers if not unit.vehicle]
    if values[0] != values[1] or direction(shot) or not game.box.sides[shot.seat].cowers:
        return 0
    if all(unit.kind == "leader" for unit in infantry):
        return 0
    return 2 if any(unit.counter.inexperienced for unit in infantry) else 1


async def fire_small_arms(game: State, shot: Shot) -> None:
    announce(game, shot, "a Snap Shot" if "snap" in shot.words else "")
    desperate = [game.user(unit) for unit in shot.firers if fire_mark(unit, small_arms=True) == "final"]
    powers = {hid: [strength(game, shot, unit, concealed=hid) for unit in shot.firers] for hid in (False, True)}
    # The dice come before any word on the line, so that a draft of the order cannot test it.
    dice = await game.dice(f"fire by {named(shot.firers)} at {shot.at}", shot.seat, sniper=True)
    attacks = await _attacks(game, shot, powers)
    if not attacks:
        game.tell("fire", "The shot is spent")
    shift = cowering(game, shot, dice.values)
    if shift:
        columns = "two columns" if shift == 2 else "one column"
        game.tell("reminder", f"Doubles with no leader: the fire cowers, {columns} to the left")
    for unit in shot.firers:
        if not unit.vehicle:
            game.volleys.setdefault((unit.at, shot.at), tuple(firer.id for firer in shot.firers))
    await spend(game, shot, dice.total, dice.values[0], keeps_rate=not shift and game.phase != ADVANCING)
    for attack, targets in attacks.items():
        column = column_for(attack.strength) - shift
        unfelt = fire_result(column, dice.total + net(attack.modifiers)) == NO_EFFECT
        if unfelt and len(attacks) > 1 and not any(unit.id for unit in targets):
            continue
        figures = f"{attack.parts} = {firepower(attack.strength)} FP"
        await read_fire_table(game, targets, column, dice.total, modifiers=attack.modifiers, figures=figures)
        if shot.exposure is not None and "snap" not in shot.words and column >= 0:
            _leave_residual(game, shot.at, column, attack.thinning)
    if any(unit.vehicle and unit.counter.hull is None for unit in game.here(shot.at, game.enemy(shot.seat))):
        game.tell("reminder", "The effect of small arms on an unarmoured vehicle is left to the players")
    for unit in dict.fromkeys(desperate):
        if unit.on_map and unit.personnel:
            game.tell("reminder", f"Final Protective Fire: the same roll is a morale check on {unit.id}")
            judge(game, unit, dice.total, dice.total + net(direction(shot)))


async def read_fire_table(
    game: State, targets: list[Unit], column: int, roll: int, *, modifiers: Modifiers = (), figures: str
) -> None:
    """Read the table, and carry the result out."""
    total = net(modifiers)
    result = fire_result(column, roll + total)
    against = named([unit for unit in targets if unit.id]) or "anything hidden"
    if column < 0:
        game.tell("fire", f"{figures} falls off the table: no effect on {against}")
        return
    story = f"{figures}; Original {roll}, {working(modifiers)}; against {against}"
    game.looked_up(FIRE_TABLE, str(COLUMNS[column]), roll + total, result, story)
    if fire_result(column, 2 + total) not in (NO_EFFECT, "PTC"):
        for unit in targets:
            if "broken" in unit.marks:
                unit.marks.add("dm")
    if result != NO_EFFECT:
        await suffer(game, await struck(game, targets), result)


def _leave_residual(game: State, at: str, column: int, thinning: int) -> None:
    left = column_for(min(12 * WHOLE, COLUMNS[column] * WHOLE // 2)) - thinning
    if left > game.residual.get(at, -1):
        game.residual[at] = left
        game.tell("residual", f"{COLUMNS[left]} Residual FP is left in {at}", at=at, firepower=COLUMNS[left])


async def residual_attack(game: State, exposure: Exposure) -> None:
    """Fire that was laid on a hex earlier in the phase meets infantry as it enters."""
    column = game.residual.get(exposure.at)
    targets = [unit for unit in exposure.movers() if unit.on_foot]
    if column is None or not targets:
        return
    terrain = game.ground.terrain(exposure.at)
    bypassing = bool(exposure.entry.corners)
    tem = 0 if bypassing else terrain.tem
    covered = terrain.conceals and not bypassing
    modifiers = [(game.ground.names[exposure.at], tem), ("not assault moving", 0 if game.assault_moving else -1)]
    modifiers.append(("moving in the open", 0 if covered else -1))
    game.happen("fired on")
    dice = await game.dice(f"Residual FP in {exposure.at}", game.defender, sniper=True)
    await read_fire_table(
        game, targets, column, dice.total, modifiers=modifiers, figures=f"{COLUMNS[column]} Residual FP"
    )
