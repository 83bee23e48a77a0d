"""Hints at what may be ordered. Each is tried against the rules before it is offered.

An attack or `end` is offered even while some compulsory move remains, because its refusal names that move.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from adjudicator.board.tables import net
from adjudicator.games.sicily import attacks, campaign, engagement, landings, odds, shipping, supply
from adjudicator.games.sicily.box import ALLIES, AXIS, WAITING, heading
from adjudicator.games.sicily.grammar import Attack, Move
from adjudicator.games.sicily.island import MESSINA
from adjudicator.games.sicily.movement import Mover, counterattacks, held_back, move
from adjudicator.games.sicily.state import State
from adjudicator.hexkit.grammar import Going
from adjudicator.hexkit.options import legal, selectable
from adjudicator.hexkit.wording import half_points
from adjudicator.rulekit import Ask, Option, Order, Refusal
from adjudicator.rulekit.lists import distinct
from adjudicator.text import listed

_UNKNOWN_REACH = 6


def _allowed(game: State, check: Callable[[State, Order], object], verb: str, what: object = None) -> bool:
    return legal(partial(check, game), verb, what)


def _deployable(game: State) -> list[str]:
    released = (name for name, box in game.off.items() if box == WAITING and game.counters[name].entry == "variable")
    return [*(name for name in game.on_map(AXIS) if game.counters[name].kind != "coastal"), *released]


def deployment(game: State, piece: str | None) -> Iterator[Option]:
    if piece is None:
        yield Option("end", "leave the rest at their historical hexes")
        yield from selectable(_deployable(game))
    elif piece in _deployable(game):
        for place in game.grid:
            if game.room(place, AXIS) > 0 and not game.closed_to([piece], place):
                yield Option(f"deploy {piece} at {place}", piece=piece, at=place)


def turn(game: State, piece: str | None) -> Iterator[Option]:
    if piece is None:
        yield from _general(game)
    elif piece in game.counters and game.counters[piece].side == game.side:
        if game.phase == "movement":
            yield from _on_map(game, piece) if piece in game.at else _arrivals(game, piece)
        if game.alive(piece):
            for target in engagement.targets(game, piece):
                yield from _attacks(game, piece, target)


def _general(game: State) -> Iterator[Option]:
    owing = engagement.owed(game)
    if owing:
        yield Option("attack rest", f"{listed(list(owing))} must attack")
    yield Option("end", "after the compulsory attacks" if owing else "")
    if _allowed(game, campaign.bomb, "bomb"):
        yield Option("bomb", "more air points, for victory points and 8 Axis support points")
    if _allowed(game, campaign.interdict, "interdict"):
        yield Option("interdict", "attack the ferries and the guns across the strait, for victory points")
    if game.side == AXIS and shipping.available(game) and game.points.get(shipping.KIND):
        yield from (Option(f"anti-ship {name}", "one point") for name in shipping.at_sea(game))
    for name, unit in game.counters.items():
        if unit.side != game.side:
            continue
        if name in game.at:
            free = name not in game.moved and not held_back(game, name)
        else:
            free = landings.wait(game, name) is None and (unit.entry != "port" or landings.spare_ports(game) > 0)
        if (free and game.phase == "movement") or (game.alive(name) and engagement.targets(game, name)):
            yield Option("", piece=name)


def _arrivals(game: State, name: str) -> Iterator[Option]:
    if landings.wait(game, name):
        return
    harbours = landings.harbours(game, name)
    for place in harbours:
        if _allowed(game, landings.land, "land", Going((name,), goals=(place,))):
            yield Option(f"land {name} at {place}", "by sea", piece=name, at=place)
    if not game.counters[name].airborne:
        return
    for place in game.island.rows:
        if place not in harbours and _allowed(game, landings.drop, "drop", Going((name,), goals=(place,))):
            yield Option(f"drop {name} at {place}", "by air", piece=name, at=place)


def _on_map(game: State, name: str) -> Iterator[Option]:
    for verb, check in (("pack", supply.pack), ("airlift", supply.airlift), ("replace", supply.replace)):
        if (verb == "replace" or name in game.short) and _allowed(game, check, verb, name):
            yield Option(f"{verb} {name}", piece=name)
    if _allowed(game, campaign.evacuate, "evacuate", (name,)):
        yield Option(f"evacuate {name}", piece=name)
    if name in game.moved or held_back(game, name):
        return
    offered = {game.at[name]}
    yield from _moves(game, name, offered)
    if game.side == ALLIES:
        yield from _voyages(game, name, offered)


def _moves(game: State, name: str, offered: set[str]) -> Iterator[Option]:
    """One way to each hex, which is then added to `offered`."""
    closing = counterattacks(game, name) and Mover(game, name).contact()
    for verb in ("move", "march"):
        mover = Mover(game, name, march=verb == "march")
        found = mover.reach()
        for place, cost in found.costs.items():
            if closing and mover.enemy.isdisjoint(game.grid.neighbours(place)):
                continue
            if place not in offered and game.room(place, game.side) > 0:
                offered.add(place)
                path = found.path(place)
                order = f"{verb} {name} to {' '.join(path)}"
                yield Option(order, f"{half_points(cost)} MP", piece=name, at=place, path=path)
    allowance = game.counters[name].move
    if not game.island.whole or allowance is None:
        for place in game.grid.within(game.at[name], allowance or _UNKNOWN_REACH):
            if place not in offered and _allowed(game, move, "move", Move((name,), (place,))):
                yield Option(f"move {name} to {place}", "declared", piece=name, at=place, path=(place,))


def _voyages(game: State, name: str, offered: set[str]) -> Iterator[Option]:
    voyages = [("sail", landings.sail, list(game.island.ports))]
    if game.counters[name].kind in ("ranger", "commando"):
        voyages.append(("end-run", landings.end_run, sorted(game.island.coast)))
    for verb, check, places in voyages:
        for place in places:
            if place not in offered and _allowed(game, check, verb, Going((name,), goals=(place,))):
                offered.add(place)
                yield Option(f"{verb} {name} to {place}", "by sea", piece=name, at=place)


def _attacks(game: State, name: str, target: str) -> Iterator[Option]:
    """With every unit that can join, and alone."""

    def rival(other: str) -> bool:
        regiments = game.counters[name].regiment and game.counters[other].regiment
        return regiments and engagement.front(game, other) == engagement.front(game, name)

    together = distinct([name, *(other for other in engagement.able(game, target) if not rival(other))])
    for units in dict.fromkeys([together, (name,)]):
        try:
            detail = _likely_odds(game, target, units)
        except Refusal as refusal:
            if refusal.rule != "stated":
                continue
            detail = refusal.hint or ""
        order = f"attack {target} with {', '.join(units)}"
        yield Option(order, detail, piece=name, at=target, target=target, extras=tuple(_support(game, target, units)))


def _likely_odds(game: State, target: str, units: tuple[str, ...]) -> str:
    """Raises Refusal if these units cannot make the attack."""
    battle = attacks.plan(game, Order("attack", None, ""), Attack((target,), units), target)
    likely = heading(odds.column(game, *odds.strengths(game, battle), net(battle.shifts)))
    return likely if all(game.strength(name) for name in (*units, *battle.defenders)) else f"about {likely}"


def _support(game: State, target: str, units: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """What may be added to an attack, each with its label."""
    for guns in odds.batteries(game, game.side, target)[:1]:
        yield f"{guns} in support", f" artillery {guns}"
    if game.side == ALLIES:
        air = min(game.points.get("air", 1), game.numbers.get("most air", 1))
        if air:
            yield f"air points: {air}", f" air {air}"
        if game.points.get(odds.fleet(game, units), 1) and odds.within_naval_range(game, target):
            yield "a naval point", " naval 1"
    elif game.has("axis air hit") and game.points.get("axis air", 1):
        yield "an air point", " air 1"
    yield "save the support points, at half strength", " unsupported"


def widened(game: State, ask: Ask[Any], piece: str | None, plain: list[Option]) -> Iterator[Option]:
    """For the play page: the `plain` options, with the rest of an advance or of the rubble, and late evacuations."""
    for option in plain:
        if ask.kind == "advance" and option.path and ask.options:
            others = [it.piece for it in ask.options(None) if it.piece not in (None, piece)]
            yield replace(option, extras=tuple((f"{it} advances into {option.path[0]}", f"; {it}") for it in others))
        elif ask.kind == "rubble" and option.at:
            others = [it.at for it in plain if it.at not in (None, option.at)]
            yield replace(option, extras=tuple((f"also {it}", f", {it}") for it in others))
        else:
            yield option
    if piece is None and "evacuate" in ask.verbs and game.phase == "movement":
        moved = [name for name in game.stacks.get(MESSINA, ()) if all(it.piece != name for it in plain)]
        yield from selectable(name for name in moved if _allowed(game, campaign.evacuate, "evacuate", (name,)))
