"""Hints at what may be ordered. None of this affects replay."""

from collections.abc import Iterator
from contextlib import suppress

from adjudicator.games.guards_armoured import set_up, works
from adjudicator.games.guards_armoured.activation import actors
from adjudicator.games.guards_armoured.barrage import plan_barrage
from adjudicator.games.guards_armoured.box import POINT, points
from adjudicator.games.guards_armoured.combat import plan_attack
from adjudicator.games.guards_armoured.grammar import Strike
from adjudicator.games.guards_armoured.movement import Mover, entry_hex
from adjudicator.games.guards_armoured.state import State
from adjudicator.hexkit.options import attack_option, move_option, selectable
from adjudicator.rulekit import Option, Order, Refusal

_GUESSED_REACH = 6  # hexes offered to a unit whose allowance is not known


def offered(game: State, seat: str, piece: str | None) -> Iterator[Option]:
    if game.phase == "set-up":
        yield from _set_up(game, seat, piece)
    elif game.active is None:
        yield from _supply(game, seat, piece)
    elif piece is None:
        yield from _activation(game, seat)
    elif piece in actors(game):
        yield from _moves(game, piece)
        if piece in game.at:
            yield from _strikes(game, seat, piece)
            yield from _works(game, piece)


def _set_up(game: State, seat: str, piece: str | None) -> Iterator[Option]:
    units = set_up.starters(game, seat)
    if piece is None:
        yield from selectable(units)
        yield Option("place rest", "each near its place") if set_up.unplaced(game, seat) else Option("end")
    elif piece in units:
        for place in set_up.set_up_area(game, piece):
            if game.occupier(place) != game.enemy_of[seat] and game.fits(place, [piece]):
                yield Option(f"place {piece} at {place}", piece=piece, at=place)


def _supply(game: State, seat: str, piece: str | None) -> Iterator[Option]:
    worn = []
    if game.phase == "supply":
        worn = [unit for unit, side in game.owners.items() if side == seat and unit in game.depleted | game.gone]
    if piece is None:
        yield from selectable(worn)
        yield Option("end")
    elif piece in worn:
        yield Option(f"replace {piece}", "roll with the weather's modifier", piece, game.where(piece))
        if piece in game.depleted:
            yield Option(f"restore {piece}", "declared", piece, game.at[piece])


def _activation(game: State, seat: str) -> Iterator[Option]:
    yield from selectable(actors(game))
    if game.event_chits and len(game.drawn) < game.event_chits and not game.box.stand_ins:
        yield Option("draw", "an event chit")
    for name in game.holding:
        if game.box.formations[name].side == seat:
            yield Option(f"wake {name}")
    yield Option("hold", "end, and pass until the enemy is within 3 hexes")
    yield Option("end")


def _moves(game: State, unit: str) -> Iterator[Option]:
    if unit in game.moved:
        return
    verb = "move" if unit in game.at else "enter"
    start = game.at.get(unit) or entry_hex(game, unit)
    if start is None:
        for place in game.grid:
            if game.empty(place) and place not in game.forts and place not in game.box.terrain:
                yield Option(f"enter {unit} to {place}", "declared", unit, place)
        return
    mover = Mover(game, unit)
    reach = mover.reach(start, _GUESSED_REACH * POINT if mover.allowance is None else mover.allowance)
    for place, cost in reach.costs.items():
        if (place != start or verb == "enter") and game.fits(place, [unit]):
            detail = f"{points(cost)} MP" if game.box.mapped and mover.mobility is not None else "declared"
            yield move_option(verb, unit, (start, *reach.path(place)), detail)


def _strikes(game: State, seat: str, unit: str) -> Iterator[Option]:
    gun_range = game.values(unit).range
    for place in sorted(game.occupied(game.enemy_of[seat])):
        distance = game.box.span(game.at[unit], place)[0]
        if distance == 1:
            yield from _attacks(game, seat, unit, place)
        if gun_range and distance <= gun_range:
            with suppress(Refusal):
                barrage = plan_barrage(game, seat, Order("barrage", Strike((place,), (unit,)), ""))
                detail = f"spotted by {barrage.spotter}"
                yield attack_option(unit, place, detail, opening=f"barrage {place} with", advances=False)


def close_barrages(game: State, seat: str, unit: str) -> Iterator[Option]:
    """For a unit whose range is not known. Each is a button, so that a click on the enemy is still an attack."""
    here = game.at.get(unit)
    if here is None or game.values(unit).range is not None:
        return
    for place in sorted(game.occupied(game.enemy_of[seat])):
        if game.box.span(here, place)[0] == 1:
            with suppress(Refusal):
                plan_barrage(game, seat, Order("barrage", Strike((place,), (unit,)), ""))
                opening = f"barrage {place} with"
                yield Option(f"{opening} {unit}", "if it has guns", unit, here, target=place, group=opening)


def _attacks(game: State, seat: str, unit: str, place: str) -> Iterator[Option]:
    """At the counters' own odds, or if those are not known, at each that may be stated."""
    labels = game.box.odds.labels
    for odds in (None, *labels):
        try:
            battle = plan_attack(game, seat, Order("attack", Strike((place,), (unit,), odds), ""))
        except Refusal:
            continue
        modifiers = "".join(f", {name} {amount:+}" for name, amount in battle.modifiers)
        if odds is None:
            yield attack_option(unit, place, f"{labels[battle.column]} alone{modifiers}")
            return
        yield attack_option(unit, place, f"{odds}{modifiers}", opening=f"attack {place} at {odds} with")


def _works(game: State, unit: str) -> Iterator[Option]:
    if not game.box.stand_ins:
        return
    if works.cannot_dig(game, unit) is None:
        yield Option(f"dig {unit}", "a trench", unit, game.at[unit])
    for place, kind in game.forts.items():
        if works.cannot_clear(game, unit, place) is None:
            yield Option(f"clear {place} with {unit}", kind, unit, place)
