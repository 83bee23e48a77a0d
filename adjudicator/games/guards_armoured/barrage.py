"""Barrages. The player aid gives only how far a spotter sees (11.4): the effect is our stand-in, or is declared."""

from functools import partial
from typing import NamedTuple

from adjudicator.games.guards_armoured.activation import check_own
from adjudicator.games.guards_armoured.combat import Modifiers, check_strikers, cover, stated_modifier, target_hex
from adjudicator.games.guards_armoured.grammar import Strike, Units
from adjudicator.games.guards_armoured.losses import take_losses
from adjudicator.games.guards_armoured.state import State
from adjudicator.hexkit.actions import Action
from adjudicator.rulekit import Order, Refusal, Roll

BARRAGE_TABLE = "Barrage (stand-in)"


class Barrage(NamedTuple):
    guns: Units
    target: str
    spotter: str
    dice: int
    modifiers: Modifiers


def check_barrage(game: State, seat: str, order: Order[Strike]) -> Action:
    return partial(_fire, game, plan_barrage(game, seat, order))


def plan_barrage(game: State, seat: str, order: Order[Strike]) -> Barrage:
    box, what = game.box, order.what
    check_strikers(game, seat, order)
    if what.odds or what.strengths or what.shift or (what.dice and box.stand_ins):
        raise Refusal("barrage", "a barrage takes only its target, its guns and a spotter")
    if what.spotter:
        check_own(game, seat, what.spotter)
    for unit in what.units:
        if 0 in (game.values(unit).range, game.values(unit).barrage):
            order.breach("barrage", f"{unit} has no guns to barrage with", piece=unit)
        if box.stand_ins and unit in game.unsupplied:
            order.breach("supply", f"{unit} is out of supply, and cannot barrage", piece=unit)
    if not box.stand_ins:
        order.declare("barrage", "the barrage procedure is not known, so its effect must be stated")

    def on(target: str) -> Barrage:
        place = target_hex(game, seat, target)
        if box.stand_ins and place in game.barraged:
            order.breach("barrage", f"{place} has already been barraged in this activation")
        for unit in what.units:
            distance = box.span(game.at[unit], place)[0]
            limit = game.values(unit).range
            if limit is not None and distance > limit:
                order.breach("barrage", f"{place} is {distance} hexes from {unit}, whose range is {limit}", piece=unit)
        spotter = what.spotter or min(game.on_map(seat), key=lambda unit: box.span(game.at[unit], place))
        _check_spotter(game, order, spotter, place)
        modifiers = cover(game, place)[0] if box.stand_ins else ()
        return Barrage(what.units, place, spotter, dice=what.dice or 2, modifiers=modifiers + stated_modifier(what))

    return order.first(what.targets, on)


def spotting_range(game: State) -> tuple[int | None, str]:
    """How far a spotter sees in this weather, and the rule that says so."""
    limit = game.box.weather[game.weather].spotting if game.weather else None
    return (limit, "3") if limit is not None else (game.box.settings.spotting, "barrage")


def _check_spotter(game: State, order: Order, spotter: str, place: str) -> None:
    limit, rule = spotting_range(game)
    if limit is None:
        return
    least, most = game.box.span(game.at[spotter], place)
    if least > limit:
        message = f"{spotter} is {least} hexes from {place}, but in {game.weather} weather a spotter sees {limit}"
        order.breach(rule, message, piece=spotter)
    elif most > limit:
        order.declare("grid", f"{spotter} is {least} or {most} hexes from {place}, by the grid's parity")


async def _fire(game: State, barrage: Barrage) -> None:
    guns, target = barrage.guns, barrage.target
    game.acted.update(guns)
    game.barraged.add(target)
    story = f"Barrage on {target} by {', '.join(guns)}, spotted by {barrage.spotter}"
    game.tell("barrage", story, sources=sorted({game.at[unit] for unit in guns}), at=target)
    ours = game.box.stand_ins
    dice = await Roll(
        barrage.dice,
        6,
        f"barrage on {target}",
        modifiers=barrage.modifiers,
        seat=game.owners[guns[0]],
        good="low" if ours else None,
    )
    if ours is None:
        return
    strength = sum(_strength(game, unit) for unit in guns)
    result = _result(dice.total, strength, ours.barrage_margin)
    game.looked_up(BARRAGE_TABLE, str(strength), dice.total, result)
    game.named["barrage"] = result
    if result != "miss":
        game.suppressed.update(game.stacks[target])
        game.tell("suppressed", f"The units in {target} defend at half for the rest of the turn", at=target)
    if result == "hit":
        await take_losses(game, game.stacks[target], 1, "barrage", eliminate=False)


def _strength(game: State, unit: str) -> int:
    strength = game.values(unit).barrage or 0
    return (strength + 1) // 2 if unit in game.depleted else strength


def _result(roll: int, strength: int, margin: int) -> str:
    if roll <= strength:
        return "hit"
    return "suppressed" if roll <= strength + margin else "miss"
