"""The Close Combat Phase."""

from typing import NamedTuple

from adjudicator.board.tables import net
from adjudicator.games.beachhead.armour import wreck
from adjudicator.games.beachhead.concealment import expose, unstack
from adjudicator.games.beachhead.grammar import Attack
from adjudicator.games.beachhead.morale import casualty, victims
from adjudicator.games.beachhead.prompts import by_piece
from adjudicator.games.beachhead.state import Modifiers, State, working
from adjudicator.games.beachhead.tables import MELEE_TABLE, melee_odds
from adjudicator.games.beachhead.units import Unit, does, named, written
from adjudicator.rulekit import Ask, Option, Order, Policy, Refusal

_AGAINST_VEHICLES = {"squad": 5, "crew": 4, "half-squad": 3, "leader": 2}
_TARGET_MODIFIERS = {"broken": -2, "cx": -1, "motion": 2, "immobile": -1, "bogged": -1}


class _Bout(NamedTuple):
    """One declared attack. A unit that is skipped attacks nobody."""

    by: tuple[Unit, ...]
    on: tuple[Unit, ...]


def _fp(unit: Unit) -> int:
    return 1 if unit.kind == "leader" else max(unit.fp, 1)


def _troops(game: State, at: str, seat: str) -> list[Unit]:
    return [unit for unit in game.here(at, seat) if unit.personnel]


async def close_combat_phase(game: State) -> None:
    ours = {unit.at for unit in game.force(game.attacker)}
    for at in dict.fromkeys(unit.at for unit in game.force(game.defender) if unit.at in ours):
        await _fight(game, at)
    for seat in game.box.seats:
        foes = {unit.at for unit in game.force(game.enemy(seat)) if unit.personnel and "broken" not in unit.marks}
        for unit in game.force(seat):
            unit.set_mark("melee", unit.personnel and unit.at in foes)


async def _fight(game: State, at: str) -> None:
    seats = (game.attacker, game.defender)
    for unit in [unit for seat in seats for unit in game.here(at, seat) if unit.kind == "stack"]:
        await unstack(game, unit)
    if not all(game.here(at, seat) for seat in seats):
        return
    ambusher = await _ambush(game, at)
    if ambusher is None:
        declared = [attack for seat in seats for attack in await _declare(game, at, seat)]
        await _strike(game, declared, None)
    else:
        for seat in (ambusher, game.enemy(ambusher)):
            await _strike(game, await _declare(game, at, seat), ambusher)
    await expose(game, [unit for seat in seats for unit in game.here(at, seat)])


async def _ambush(game: State, at: str) -> str | None:
    sides = [_troops(game, at, seat) for seat in (game.attacker, game.defender)]
    units = [*sides[0], *sides[1]]
    if not all(sides) or any("melee" in unit.marks for unit in units) or not any("advanced" in u.marks for u in units):
        return None
    if not game.ground.terrain(at).shelter and all(unit.known for unit in units):
        return None
    ours, theirs = [await game.die(f"ambush in {at}, for {seat}", seat) for seat in (game.attacker, game.defender)]
    if abs(ours - theirs) < 3:
        game.tell("melee", f"No ambush in {at}", at=at)
        return None
    ambusher = game.attacker if ours < theirs else game.defender
    game.tell("melee", f"{ambusher} ambushes the enemy in {at}", at=at)
    return ambusher


async def _declare(game: State, at: str, seat: str) -> list[_Bout]:
    free = [unit for unit in _troops(game, at, seat) if "broken" not in unit.marks]
    targets = game.here(at, game.enemy(seat))
    attacks: list[_Bout] = []

    def check(order: Order) -> _Bout:
        names: Attack = order.what if order.verb == "attack" else Attack(by=(order.what,), on=())
        by = tuple(game.units[name] for name in names.by)
        on = tuple(game.units[name] for name in names.on)
        stray = [unit for unit in by if unit not in free] + [unit for unit in on if unit not in targets]
        if stray:
            message = f"in {at}, {named(free)} may still attack {named(targets)}, each once"
            raise Refusal("close-combat", message, piece=stray[0].id)
        if any(unit.vehicle for unit in on) and (len(on) > 1 or sum(unit.kind != "leader" for unit in by) > 1):
            raise Refusal("close-combat", "a vehicle is attacked alone, by one unit and any leader")
        return _Bout(by, on)

    def standing(policy: Policy) -> str:
        troops = [unit for unit in targets if unit.personnel]
        if not troops:
            leaders = [unit for unit in free if unit.kind == "leader"][:1]
            return f"attack {written([u for u in free if u.kind != 'leader'][:1] + leaders)} on {targets[0].id}"
        weakest = min(troops, key=lambda unit: (unit.kind == "leader", _fp(unit)))
        return f"attack {written(free)} on {written([weakest] if policy.name == 'weakest' else troops)}"

    def offer(name: str) -> list[Option]:
        orders = [standing(Policy("together")), *(f"attack {name} on {unit.id}" for unit in targets), f"skip {name}"]
        return [Option(text, piece=name) for text in dict.fromkeys(orders)]

    while free and targets:
        attack = await Ask(
            seat,
            f"Close combat in {at}: {named(free)} may attack {named(targets)}.",
            verbs=("attack", "skip"),
            check=check,
            kind="melee",
            rule="close-combat",
            piece=free[0].id,
            standing=standing,
            options=by_piece(free, offer),
        )
        free[:] = [unit for unit in free if unit not in attack.by]
        targets[:] = [unit for unit in targets if unit not in attack.on or unit.vehicle]
        if attack.on:
            attacks.append(attack)
    return attacks


def _kill_number(attack: _Bout) -> tuple[str, int]:
    if attack.on[0].vehicle:
        return "vehicle", max(_AGAINST_VEHICLES[unit.kind] for unit in attack.by) + (len(attack.by) > 1)
    halved = any(not unit.known for unit in attack.on)
    quarters = sum(4 * _fp(unit) >> (halved + ("pinned" in unit.marks)) for unit in attack.by)
    return melee_odds(quarters, 4 * sum(map(_fp, attack.on)))


async def _strike(game: State, attacks: list[_Bout], ambusher: str | None) -> None:
    """Roll every attack, and only then take the losses."""
    losses = []
    for attack in attacks:
        losses += await _roll(game, attack, ambusher)
    for unit, killed in losses:
        if not unit.on_map:
            continue
        if unit.vehicle and killed:
            wreck(game, unit, "is destroyed")
        elif unit.vehicle:
            unit.marks = (unit.marks - {"motion"}) | {"immobile"}
            game.tell("hit", f"{unit.id} is immobilised", piece=unit.id, at=unit.at)
        elif killed:
            game.eliminate(unit)
        else:
            casualty(game, unit)


async def _roll(game: State, attack: _Bout, ambusher: str | None) -> list[tuple[Unit, bool]]:
    """Each unit that an attack hurts, and whether it is killed outright."""
    at = attack.by[0].at
    odds, number = _kill_number(attack)
    game.tell("melee", f"{does(attack.by, 'attacks')} {named(attack.on)} in {at}", at=at, sources=[at])
    dice = await game.dice(f"close combat by {named(attack.by)}", attack.by[0].side)
    alike: dict[Modifiers, list[Unit]] = {}
    for unit in attack.on:
        alike.setdefault(_modifiers(attack, unit, ambusher), []).append(unit)
    losses = []
    for modifiers, units in alike.items():
        roll = dice.total + net(modifiers)
        story = f"kill number {number}; Original {dice.total}, {working(modifiers)}; against {named(units)}"
        if roll < number:
            game.looked_up(MELEE_TABLE, odds, roll, "eliminated", story)
            losses += [(unit, True) for unit in units]
        elif roll == number:
            game.looked_up(MELEE_TABLE, odds, roll, "casualty", story)
            losses += [(unit, False) for unit in await victims(units, 1)]
        else:
            game.looked_up(MELEE_TABLE, odds, roll, "no effect", story)
    return losses


def _modifiers(attack: _Bout, target: Unit, ambusher: str | None) -> Modifiers:
    modifiers = []
    leaders = [unit.leadership for unit in attack.by if unit.kind == "leader" and "pinned" not in unit.marks]
    if leaders and len(attack.by) > 1:
        modifiers.append(("leadership", min(leaders)))
    if any("cx" in unit.marks for unit in attack.by):
        modifiers.append(("CX", 1))
    if ambusher is not None:
        modifiers.append(("ambush", 1 if ambusher == target.side else -1))
    modifiers += [(f"target {mark}", amount) for mark, amount in _TARGET_MODIFIERS.items() if mark in target.marks]
    return tuple(modifiers)
