"""After a close assault empties a hex: taking the ground, and the overrun."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from adjudicator.games.memoir44 import movement, moving
from adjudicator.games.memoir44.cover import shelter
from adjudicator.games.memoir44.entering import How, travel
from adjudicator.games.memoir44.fire import Shot, declare, shots
from adjudicator.games.memoir44.forces import ARMOR
from adjudicator.games.memoir44.grammar import ANY, Overrun
from adjudicator.games.memoir44.hexes import adjacent
from adjudicator.games.memoir44.state import Act, State
from adjudicator.games.memoir44.units import Unit
from adjudicator.hexkit.actions import Bar, refuse_if
from adjudicator.rulekit import Ask, Option, Order, Policy, Refusal
from adjudicator.text import capitalised


def _check_is_winner(unit: Unit, named: str | None) -> None:
    if named not in (None, unit.id, unit.at):
        raise Refusal("8", f"it is {unit} that has just won a close assault")


async def _enter(game: State, unit: Unit, act: Act, to: str, how: How) -> None:
    path = (unit.here, to)
    act.advanced = True
    act.stopped = movement.pinned_by_entry(game, unit, to)
    act.barred = movement.after_entering(game, unit, path)
    await travel(game, unit, path, how)


# Taking ground


async def offer_ground(game: State, unit: Unit, act: Act, to: str) -> bool:
    """True if the unit may take the hex that it assaulted, and does."""
    if not _may_take_ground(game, unit, act, to):
        return False

    def check(order: Order[str | None]) -> bool:
        _check_is_winner(unit, order.what)
        return order.verb == "advance"

    def standing(policy: Policy) -> str:
        return f"advance {unit.id}" if _wants_ground(game, unit, to, policy) else f"stay {unit.id}"

    def options(piece: str | None) -> Iterator[Option]:
        yield Option(f"advance {unit.id}", f"to {to}", piece=unit.id, at=to)
        yield Option(f"stay {unit.id}", piece=unit.id, at=unit.at)

    advances = await Ask(
        seat=unit.side,
        prompt=capitalised(f"{unit} may take the ground on {to}: advance or stay"),
        verbs=("advance", "stay"),
        check=check,
        kind="advance",
        rule="8",
        piece=unit.id,
        standing=standing,
        options=options,
    )
    if advances:
        await _enter(game, unit, act, to, "advance")
    return advances


def _may_take_ground(game: State, unit: Unit, act: Act, to: str) -> bool:
    terrain = game.ground[to].terrain
    if not unit.force.takes_ground or act.stopped:
        return False
    only_from_a_standstill = terrain == "hedgerow" or (terrain == "jungle" and unit.kind == ARMOR)
    if only_from_a_standstill and (act.moved or act.advanced):
        return False
    if terrain == "cliff" and game.ground[unit.here].terrain == "beach":
        return False
    return movement.closed(game, unit, unit.here, to) is None


def _wants_ground(game: State, unit: Unit, to: str, policy: Policy) -> bool:
    if policy.name in ("always", "never"):
        return policy.name == "always"
    if game.box.is_objective(unit.here, unit.side):
        return False
    if game.box.is_objective(to, unit.side):
        return True
    as_safe = shelter(game, unit, to) >= shelter(game, unit, unit.here) and not game.mined(unit, to)
    return policy.name == "cover" and as_safe


# The overrun


class _Choice(NamedTuple):
    """Under the desert rules armor may go `via` one more hex, with a shot to follow or without, or it `leaves`."""

    via: str | None
    shot: Shot | None
    leaves: bool = False


async def offer_overrun(game: State, unit: Unit, act: Act) -> Shot | None:
    """The second battle that a unit chooses after taking ground, once it has made any move that comes first."""
    legal = shots(game, unit, act, overrun=True)
    onward = [to for to in game.box.next_to[unit.here] if not _cannot_push_on(game, unit, act, to)]
    may_leave = _may_leave(game, unit, act)
    if not (legal or onward or may_leave):
        return None

    def standing(policy: Policy) -> str:
        return f"overrun {unit.id} at any" if legal and policy.name == ANY else f"stay {unit.id}"

    def options(piece: str | None) -> Iterator[Option]:
        for shot in legal:
            target = shot.target.id
            yield Option(f"overrun {unit.id} at {target}", shot.odds(), piece=unit.id, at=shot.at, target=target)
        for to in onward:
            line, extras = f"overrun {unit.id} via {to}", (("then battle", " at any"),)
            yield Option(line, "one more hex", piece=unit.id, at=to, path=(unit.here, to), extras=extras)
        if may_leave:
            yield Option(f"exit {unit.id} from {unit.at}", "leave the board", piece=unit.id, at=unit.at)
        yield Option(f"stay {unit.id}", "no overrun", piece=unit.id, at=unit.at)

    choice = await Ask(
        seat=unit.side,
        prompt=capitalised(f"{unit} may overrun: name a target, {'exit, ' if may_leave else ''}or stay"),
        verbs=("overrun", "stay", "exit") if may_leave else ("overrun", "stay"),
        check=partial(_check_choice, game, unit, act),
        kind="overrun",
        rule="8",
        piece=unit.id,
        standing=standing,
        options=options,
    )
    if choice.leaves:
        moving.leave(game, unit)
    if choice.via is not None:
        await _enter(game, unit, act, choice.via, "move")
    return None if unit.at is None else choice.shot


def _check_choice(game: State, unit: Unit, act: Act, order: Order) -> _Choice:
    if order.verb == "stay":
        _check_is_winner(unit, order.what)
        return _Choice(via=None, shot=None)
    if order.verb == "exit":
        _check_is_winner(unit, order.what.unit)
        if order.what.ways and (unit.at,) not in order.what.ways:
            raise Refusal("10.desert", f"with its one hex {unit} can leave only from where it stands", piece=unit.id)
        return _Choice(via=None, shot=None, leaves=True)
    return _check_overrun(game, unit, act, order)


def _check_overrun(game: State, unit: Unit, act: Act, order: Order[Overrun]) -> _Choice:
    via, targets = order.what.via, order.what.targets
    _check_is_winner(unit, order.what.unit)
    if via is None:
        return _Choice(via=None, shot=declare(game, order, unit, act, targets, overrun=True))
    refuse_if(_cannot_push_on(game, unit, act, via), unit.id)
    if not targets:
        return _Choice(via, shot=None)
    refuse_if(movement.after_entering(game, unit, (unit.here, via)), unit.id)
    # The shot is judged from the new hex, and a check may change nothing: so it is tried on a copy.
    trial = game.copy()
    trial.put(trial.units[unit.id], via)
    shot = declare(trial, order, trial.units[unit.id], replace(act), targets, overrun=True)
    return _Choice(via, shot._replace(unit=unit, target=game.units[shot.target.id]))


def _cannot_push_on(game: State, unit: Unit, act: Act, to: str) -> Bar | None:
    """Why a unit that has taken ground cannot go one hex further."""
    if not adjacent(unit.here, to):
        return Bar("10.desert", f"{to} is not next to {unit.at}")
    bar = _has_no_extra_hex(game, unit, act) or movement.closed(game, unit, unit.here, to)
    if bar:
        return bar
    if game.ground[to].first_step:
        return Bar("4", f"{to} can be entered only as the first step of a move")
    return None


def _has_no_extra_hex(game: State, unit: Unit, act: Act) -> Bar | None:
    if unit.kind != ARMOR or not game.box.applies("desert", unit.side):
        return Bar("10.desert", "only armor under the desert rules moves on before an overrun")
    stopped = Bar("10.desert", f"{unit.title} had to stop on {unit.at}") if act.stopped else None
    return movement.halt(game, unit, unit.here) or stopped


def _may_leave(game: State, unit: Unit, act: Act) -> bool:
    on_an_exit = unit.at in game.box.exits(unit.side)
    return on_an_exit and not _has_no_extra_hex(game, unit, act) and game.fixed("desert-exit")
