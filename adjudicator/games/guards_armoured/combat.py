"""Attacks on the Combat Results Table (10.1)."""

from functools import partial
from typing import NamedTuple

from adjudicator.games.guards_armoured import effects
from adjudicator.games.guards_armoured.activation import check_may_act
from adjudicator.games.guards_armoured.grammar import Strike, Units
from adjudicator.games.guards_armoured.losses import take_losses
from adjudicator.games.guards_armoured.retreat import advance, retreat
from adjudicator.games.guards_armoured.state import State
from adjudicator.hexkit.actions import Action
from adjudicator.rulekit import Order, Refusal, Roll
from adjudicator.rulekit.unpublished import Unstated

Modifiers = tuple[tuple[str, int], ...]

_RULES = {"AP": "9", "AD": "10", "AC": "11", "AR": "12", "DR": "14", "DC": "15", "DD": "16"}


class Battle(NamedTuple):
    """A legal attack, before the dice. `detail` says how the column was found."""

    attackers: Units
    target: str
    column: int
    modifiers: Modifiers
    detail: str


def check_attack(game: State, seat: str, order: Order[Strike]) -> Action:
    return partial(_fight, game, plan_attack(game, seat, order))


def plan_attack(game: State, seat: str, order: Order[Strike]) -> Battle:
    what = order.what
    check_strikers(game, seat, order)
    effects.check_cup(game)
    if what.spotter or what.dice:
        raise Refusal("7", 'an attack rolls two dice and needs no spotter: leave out "dice" and "spotted by"')
    for unit in what.units:
        if game.values(unit).attack == 0:
            order.breach("strength", f"{unit} has no attack strength", piece=unit)

    def on(target: str) -> Battle:
        place = target_hex(game, seat, target)
        if place in game.attacked:
            order.breach("once", f"{place} has already been attacked in this activation")
        for unit in what.units:
            _check_adjacent(game, order, unit, place)
        column, detail = _column(game, order, place)
        modifiers, whole = cover(game, place, tuple(game.at[unit] for unit in what.units))
        if not whole:
            order.declare("terrain", "the effect of the terrain is not known")
        if what.shift:
            column = game.box.odds.shift(column, what.shift)
            detail += f", shifted {what.shift:+}"
        return Battle(what.units, place, column, modifiers=modifiers + stated_modifier(what), detail=detail)

    return order.first(what.targets, on)


async def _fight(game: State, battle: Battle) -> None:
    attackers, target = battle.attackers, battle.target
    defenders = game.stacks[target]
    odds = game.box.odds.labels[battle.column]
    game.acted.update(attackers)
    game.attacked.add(target)
    story = f"Attack on {target} ({', '.join(defenders)}) by {', '.join(attackers)} at {odds}{battle.detail}"
    game.tell("attack", story, sources=sorted({game.at[unit] for unit in attackers}), at=target)
    result = game.box.odds.look_up(game, *await _column_and_roll(game, battle))
    game.named["result"] = result_name(result)
    await _apply(game, result, attackers if result.startswith("A") else defenders)
    if game.empty(target):
        await advance(game, attackers, target)


async def _column_and_roll(game: State, battle: Battle) -> tuple[int, int]:
    """Where a chit must be read, the dice are rolled first, so that reading it costs one mail and not two."""
    seat, odds = game.owners[battle.attackers[0]], game.box.odds
    chits = await effects.gather(game, seat)

    def roll(column: int, modifiers: Modifiers) -> Roll:
        return Roll(2, 6, f"attack on {battle.target} at {odds.labels[column]}", modifiers, seat=seat, good="low")

    early = None if effects.all_known(game, seat, chits) else await roll(battle.column, battle.modifiers)
    effect = await effects.of_chits(game, seat, chits)
    column = odds.shift(battle.column, effect.shift)
    if chits:
        story = f"The event chits shift the attack {effect.shift:+} and add {effect.modifier:+} to its dice"
        game.tell("effect", story, shift=effect.shift, modifier=effect.modifier)
    if early is not None:
        return column, early.total + effect.modifier
    events = (("event chits", effect.modifier),) if effect.modifier else ()
    return column, (await roll(column, battle.modifiers + events)).total


async def _apply(game: State, result: str, hit: Units) -> None:
    if result in ("AE", "DE"):
        for unit in hit:
            game.eliminate(unit)
    elif result == "AP":
        least = 1 if game.box.settings.pulverized == "at-least-one" else 0
        number = max(len(hit) // 2, least)
        if not number:
            game.tell("no-loss", "Half of one attacker rounds down to none, so nothing is lost")
        await take_losses(game, hit, number, _RULES[result], eliminate=True)
    elif result in ("AD", "DD"):
        await take_losses(game, hit, 1, _RULES[result], eliminate=True)
    elif result in ("AC", "DC"):
        await take_losses(game, hit, 1, _RULES[result], eliminate=False)
    elif result in ("AR", "DR"):
        await retreat(game, hit, _RULES[result])


def result_name(result: str) -> str:
    """A result as a plan's condition names it."""
    return "none" if result == "-" else result.lower()


def attack_strength(game: State, unit: str) -> int | None:
    values = game.values(unit)
    strength = values.depleted_attack if unit in game.depleted else values.attack
    if strength is None or unit not in game.unsupplied:
        return strength
    return (strength + 1) // 2 if game.box.stand_ins else None


def defence_strength(game: State, unit: str) -> int | None:
    values = game.values(unit)
    strength = values.depleted_defence if unit in game.depleted else values.defence
    if strength is None or (unit in game.unsupplied and not game.box.stand_ins):
        return None
    return (strength + 1) // 2 if unit in game.suppressed else strength


def cover(game: State, place: str, sources: tuple[str, ...] = ()) -> tuple[Modifiers, bool]:
    """The modifiers for a hex, attacked from these hexes, and whether that is all of them.

    A hexside counts only if every attacker crosses one, and then the least of them does.
    """
    box = game.box

    def help_from(side: str | None) -> int:
        """One that the chart lacks comes lowest, since it may be the least."""
        if side not in box.chart:
            return -99
        return box.chart[side].modifier or 0

    kinds = [box.terrain.get(place)]
    crossed = [box.sides.get((source, place)) for source in sources]
    if crossed and all(crossed):
        kinds.append(min(crossed, key=help_from))
    grounds = [box.chart.get(kind or "") for kind in kinds]
    if place in game.forts:
        grounds.append(box.fortifications[game.forts[place]])
    modifiers = tuple((ground.name, ground.modifier) for ground in grounds if ground and ground.modifier)
    return modifiers, all(ground and ground.modifier is not None for ground in grounds)


def check_strikers(game: State, seat: str, order: Order[Strike]) -> None:
    """What an attack and a barrage both need."""
    what = order.what
    check_may_act(game, seat, order, what.units)
    if what.modifier or what.shift:
        if game.box.stand_ins:
            order.breach("events", "this pack has no event chits, so no modifier or shift may be stated")
        order.declare("events", what.reason or "a modifier or shift is stated")


def stated_modifier(what: Strike) -> Modifiers:
    return ((what.reason or "stated", what.modifier),) if what.modifier else ()


def target_hex(game: State, seat: str, target: str) -> str:
    place = game.at.get(target) if target in game.box.counters else target
    if place is None:
        raise Refusal("7", f"{target} is not on the map", piece=target)
    enemy = game.occupied(game.enemy_of[seat])
    if place not in enemy:
        near = [name for name in game.grid.neighbours(place) if name in enemy]
        raise Refusal("7", f"there is no enemy in {place}", hint=f"did you mean {near[0]}?" if near else None)
    return place


def _check_adjacent(game: State, order: Order, unit: str, place: str) -> None:
    here = game.at[unit]
    least, most = game.box.span(here, place)
    if least > 1:
        order.breach("adjacent", f"{unit} in {here} is {least} hexes from {place}", piece=unit)
    elif most > 1:
        order.declare("grid", f"{here} touches {place} with one parity of the grid only")
    elif (here, place) in game.box.parted:
        side = game.box.sides[here, place]
        order.breach("terrain", f"{unit} cannot attack {place} across the unbridged {side}", piece=unit)


def _totals(game: State, order: Order[Strike], place: str) -> tuple[int, int] | None:
    """The two sides' strengths: the counters' if all are known, else the order's. None if it states only the odds."""
    what = order.what
    attacks = {unit: attack_strength(game, unit) for unit in what.units}
    defences = {unit: defence_strength(game, unit) for unit in game.stacks[place]}
    missing = [unit for unit, strength in (attacks | defences).items() if strength is None]
    if missing:
        if what.strengths is None and what.odds is None:
            hint = f'add "at 2-1" or "strength 9 to 4", or first "state {", ".join(missing)} attack N defence N"'
            raise Unstated("strength", f"the strength of {', '.join(missing)} is not known", hint=hint)
        order.declare("strength", "the strengths are not all known")
        return what.strengths
    totals = sum(filter(None, attacks.values())), sum(filter(None, defences.values()))
    if what.strengths not in (None, totals):
        order.breach("strength", f"the counters make it {totals[0]} to {totals[1]}, not what the order states")
        return what.strengths
    return totals


def _column(game: State, order: Order[Strike], place: str) -> tuple[int, str]:
    """The column before any shift, and the strengths in words."""
    odds, stated = game.box.odds, order.what.odds
    totals = _totals(game, order, place)
    if totals is None:
        return odds.labels.index(stated or ""), ""
    column = odds.column(*totals) or 0
    if stated is not None and stated != odds.labels[column]:
        message = f"{totals[0]} to {totals[1]} is {odds.labels[column]}, not {stated}"
        shifting = None if game.box.stand_ins else 'for an event or the terrain, add "shift N"'
        order.breach("odds", message, hint=shifting)
        column = odds.labels.index(stated)
    return column, f" ({totals[0]} to {totals[1]})"
