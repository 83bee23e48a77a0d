"""One battle, from the `battle` order to its hits and flags, the taking of ground and the overrun."""

from collections.abc import Sequence

from adjudicator.games.memoir44 import advance, ambush
from adjudicator.games.memoir44.dice import FLAG, count_hits, throw
from adjudicator.games.memoir44.entering import cut_wire
from adjudicator.games.memoir44.fire import Shot, aim, battle_back, declare, marks_targets, silenced
from adjudicator.games.memoir44.forces import ARMOR, ENGINEERS
from adjudicator.games.memoir44.grammar import Battle
from adjudicator.games.memoir44.losses import hit
from adjudicator.games.memoir44.retreat import obey_flags
from adjudicator.games.memoir44.state import Act, State
from adjudicator.games.memoir44.units import Unit
from adjudicator.hexkit.actions import Action, Bar, breach_if
from adjudicator.rulekit import Order

_TARGETING_MARKERS = 3  # of each gun


def cannot_battle(game: State, unit: Unit, act: Act) -> Bar | None:
    if act.fought >= act.battles:
        return Bar("5.1", f"{unit} has already battled this turn")
    return act.barred or silenced(game, unit)


def must_clear(game: State, unit: Unit) -> bool:
    return unit.force is ENGINEERS and game.mined(unit, unit.here)


def find_fighter(game: State, order: Order[object], name: str) -> tuple[Unit, Act]:
    """The ordered unit of this name, which must still be free to battle."""
    unit, act = game.find_ordered(name)
    breach_if(order, cannot_battle(game, unit, act), unit.id)
    return unit, act


def spend_battle(game: State, unit: Unit, act: Act) -> None:
    game.phase = "battle"
    unit.camouflaged = False
    act.fought += 1


def check_battle(game: State, order: Order[Battle]) -> Action:
    unit, act = find_fighter(game, order, order.what.unit)
    if must_clear(game, unit):
        order.breach("10.engineers", "engineers on a minefield must clear it", piece=unit.id, hint=f"clear {unit.at}")
    shot = declare(game, order, unit, act, order.what.targets)

    async def action() -> None:
        spend_battle(game, unit, act)
        await _battle(game, shot, act)

    return action


async def _battle(game: State, shot: Shot, act: Act) -> None:
    """A battle, and the one overrun that may follow it."""
    unit = shot.unit
    took_ground = await _attack(game, shot, act, overrun=False)
    if took_ground and unit.at is not None and unit.force.overruns and act.barred is None:
        second = await advance.offer_overrun(game, unit, act)
        if second is not None:
            await _attack(game, second, act, overrun=True)


async def _attack(game: State, shot: Shot, act: Act, *, overrun: bool) -> bool:
    """Any Ambush, then the attacker's dice, then the taking of ground. True if ground was taken."""
    unit = shot.unit
    stood = unit.at
    reply = await ambush.offer(game, shot)
    if reply is not None:
        await _shoot(game, reply, "ambushes")
        again = aim(game, unit, act, shot.target, shot.at, overrun=overrun) if unit.at == stood else None
        if not isinstance(again, Shot):
            game.tell("ambush", f"{unit} loses its attack", piece=unit.id)
            if unit.at != stood and game.fixed("ambush-ends-bombard"):
                act.fought = act.battles
            return False
        shot = again
    if shot.range > 1:
        await _shoot(game, shot, "overruns" if overrun else "fires at")
        return False
    await _shoot(game, shot, "overruns" if overrun else "assaults")
    if (reply := battle_back(game, shot)) is not None:
        await _shoot(game, reply, "battles back at")
        return False
    return await advance.offer_ground(game, unit, act, shot.at)


async def _shoot(game: State, shot: Shot, verb: str) -> None:
    unit, target = shot.unit, shot.target
    stood, figures = target.at, target.figures
    unit.camouflaged = False
    what = f"{unit} {verb} {shot.aimed_at}"
    game.tell("battle", f"{what} with {shot.working()}", piece=unit.id, sources=[unit.here], at=shot.at, dice=shot.dice)
    cuts_wire = unit.force is ENGINEERS or (unit.kind == ARMOR and game.fixed("armor-battles-out-of-wire"))
    if cuts_wire and "wire" in game.ground[unit.here].obstacles:
        cut_wire(game, unit)
    faces = await throw(shot.dice, what, unit.side)
    hits = await suffer(game, target, faces, hit_by=shot.hitting, at=shot.at, may_ignore_flags=True)
    struck = hits or (target.figures < figures and game.fixed("marker-for-blocked-retreat"))
    if struck and target.at == stood and marks_targets(game, unit):
        _mark(game, unit, target)


async def suffer(
    game: State, target: Unit, faces: Sequence[str], *, hit_by: Sequence[str], at: str, may_ignore_flags: bool
) -> int:
    """Apply a roll to its target: the hits, and then the flags. Returns the number of hits."""
    hits = count_hits(faces, hit_by)
    flags = faces.count(FLAG)
    if not hits and not flags:
        game.tell("miss", f"{target} is unharmed", piece=target.id)
    await hit(game, target, hits, "in battle")
    if flags and target.at is not None:
        await obey_flags(game, target, flags, at, may_ignore=may_ignore_flags)
    return hits


def _mark(game: State, gun: Unit, target: Unit) -> None:
    if target.id not in gun.marks and len(gun.marks) < _TARGETING_MARKERS:
        gun.marks += (target.id,)
        game.tell("marker", f"{gun} puts a targeting marker on {target}", at=target.at)
