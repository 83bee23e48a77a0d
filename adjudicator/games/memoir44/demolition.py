"""What a unit may do in place of battling: clear wire or mines, sabotage a landmark, or seal a cave. Also the dam."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from adjudicator.games.memoir44.combat import find_fighter, must_clear, spend_battle
from adjudicator.games.memoir44.dice import STAR, throw
from adjudicator.games.memoir44.entering import cut_wire, lift_mines
from adjudicator.games.memoir44.forces import ENGINEERS, INFANTRY
from adjudicator.games.memoir44.medals import award, settle
from adjudicator.games.memoir44.sides import ALLIES
from adjudicator.games.memoir44.state import Act, State
from adjudicator.games.memoir44.terrain import CAVES, ground
from adjudicator.games.memoir44.units import Unit
from adjudicator.hexkit.actions import Action, Bar, refuse_if
from adjudicator.rulekit import Order

DAM_HITS = 4
_DAM_MEDALS = 4


def _on_road_block(game: State, unit: Unit) -> bool:
    blocked = unit.force is ENGINEERS and "road block" in game.ground[unit.here].obstacles
    return blocked and game.fixed("engineers-clear-road-blocks")


def _cannot_clear(game: State, unit: Unit, act: Act) -> Bar | None:
    if must_clear(game, unit) or _on_road_block(game, unit):
        return None
    if unit.kind != INFANTRY or "wire" not in game.ground[unit.here].obstacles:
        return Bar("10.wire", "only infantry on wire, or engineers on an enemy minefield, have anything to clear")
    if act.close_only and not game.fixed("japanese-cut-wire"):
        return Bar("10.japanese", "after two hexes only a close assault is allowed")
    return None


async def _clear(game: State, unit: Unit, act: Act) -> None:
    if must_clear(game, unit):
        lift_mines(game, unit)
    elif _on_road_block(game, unit):
        game.ground[unit.here] = game.ground[unit.here].without("road block")
        game.tell("clear", f"{unit} removes the road block", piece=unit.id, at=unit.at)
    else:
        cut_wire(game, unit)


def _cannot_sabotage(game: State, unit: Unit, act: Act) -> Bar | None:
    name, box = unit.here, game.box
    enemy_depot = name in game.sites("supply") and box.owner("supply", name) != unit.side
    landmark = name in game.sites("sabotage") and box.applies("sabotage", unit.side)
    if not (enemy_depot or landmark):
        return Bar("10.sabotage", f"there is nothing on {name} that this scenario lets you sabotage")
    if not unit.force.dice or act.close_only:
        return Bar("10.sabotage", f"{unit} has no dice for it")
    return None


async def _sabotage(game: State, unit: Unit, act: Act) -> None:
    name, box = unit.here, game.box
    here = game.ground[name]
    if not await _attempt(game, unit, act, "destroy"):
        return
    bare = box.data.printed(name)
    game.ground[name] = ground("open" if bare == "ocean" else bare, here.obstacles)
    game.wrecked.append(name)
    if name in box.sites["sabotage"] and box.applies("sabotage", unit.side):
        award(game, unit.side, 1, f"the {here.terrain} on {name}")
    settle(game)


def _cannot_seal(game: State, unit: Unit, act: Act) -> Bar | None:
    if game.ground[unit.here].terrain not in CAVES or unit.kind != INFANTRY or unit.side != ALLIES:
        return Bar("10.caves", "only Allied infantry standing on a cave can seal it")
    enemy = game.enemy_beside(unit)
    if enemy:
        return Bar("10.caves", f"a cave is sealed only with no enemy adjacent, and {enemy} is")
    return None


async def _seal(game: State, unit: Unit, act: Act) -> None:
    here = game.ground[unit.here]
    if await _attempt(game, unit, act, "seal"):
        game.ground[unit.here] = ground(CAVES[here.terrain], here.obstacles)


async def _attempt(game: State, unit: Unit, act: Act, verb: str) -> bool:
    """Roll a unit's close assault dice for a star, and tell how it went."""
    what = f"the {game.ground[unit.here].terrain} on {unit.at}"
    dice = unit.force.dice[0] + act.bonus + act.bonus_up_close
    succeeded = STAR in await throw(dice, f"{unit.title} tries to {verb} {what}", unit.side)
    story = f"{unit.title} {verb}s {what}" if succeeded else f"No star: {what} stands"
    game.tell("sabotage", story, piece=unit.id, at=unit.at)
    return succeeded


class Task(NamedTuple):
    barred: Callable[[State, Unit, Act], Bar | None]
    carry_out: Callable[[State, Unit, Act], Awaitable[None]]


TASKS = {
    "clear": Task(_cannot_clear, _clear),
    "sabotage": Task(_cannot_sabotage, _sabotage),
    "collapse": Task(_cannot_seal, _seal),
}


def check_task(game: State, order: Order[str]) -> Action:
    task = TASKS[order.verb]
    unit, act = find_fighter(game, order, order.what)
    refuse_if(task.barred(game, unit, act), unit.id)

    async def action() -> None:
        spend_battle(game, unit, act)
        await task.carry_out(game, unit, act)

    return action


async def sabotage_dam(game: State, seat: str) -> None:
    """At the end of its turn, a side rolls for each hex of the dam that it holds."""
    if not game.box.applies("dam", seat):
        return
    sites = game.sites("dam")
    for name in sites:
        if game.holds(seat, name) and STAR in await throw(2, f"sabotage of the dam on {name}", seat):
            game.dam += 1
            game.tell("sabotage", f"The dam has taken {game.dam} of {DAM_HITS} hits", at=name)
        if game.dam == DAM_HITS:
            game.dam = 0
            game.wrecked += sites
            award(game, seat, _DAM_MEDALS, "destroying the dam")
            settle(game)
            return
