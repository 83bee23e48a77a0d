"""Who can attack a hex, and who must."""

from collections.abc import Sequence

from adjudicator.games.sicily.box import ALLIES
from adjudicator.games.sicily.movement import check_movement_over, counterattacks
from adjudicator.games.sicily.state import State
from adjudicator.rulekit import Order, Refusal


def front(game: State, name: str) -> str:
    """The hex that a unit attacks from. Units afloat off one beach count as one stack."""
    return game.at.get(name) or f"off {game.afloat[name]}"


def hindrance(game: State, name: str, target: str) -> Refusal | None:
    """Why a unit of the phasing side cannot attack this hex at all."""
    unit = game.counters[name]
    if not game.alive(name):
        return Refusal("combat", f"{name} is not on the map ({game.off[name]})")
    if game.afloat.get(name) != target and not (name in game.at and game.grid.adjacent(game.at[name], target)):
        where = f"at {game.at[name]}" if name in game.at else front(game, name)
        return Refusal("combat", f"{name} is {where}, not next to {target}")
    if unit.kind == "tank" and game.island.too_steep(target):
        return Refusal("36", f"{target} is a mountain away from any road, where tanks are useless", piece=name)
    return None


def _free(game: State, name: str) -> bool:
    unit = game.counters[name]
    return unit.fights and name not in game.fought and not (unit.regiment and front(game, name) in game.fronts)


def able(game: State, target: str) -> list[str]:
    """Every unit that could join an attack on a hex, with the best regiment of each stack."""
    stacks = [game.stacks.get(near, ()) for near in game.grid.neighbours(target)]
    stacks.append(tuple(name for name, beach in game.afloat.items() if beach == target))
    found: list[str] = []
    for stack in stacks:
        if stack and game.owners[stack[0]] == game.side:
            found += fighting(game, [name for name in stack if _free(game, name) and not hindrance(game, name, target)])
    return found


def fighting(game: State, stack: Sequence[str]) -> list[str]:
    """Only one regiment of a stack fights: the one likely to be strongest."""
    regiments = [name for name in stack if game.counters[name].regiment]
    if len(regiments) < 2:
        return list(stack)
    best = max(regiments, key=game.likely_strength)
    return [name for name in stack if name == best or name not in regiments]


def targets(game: State, name: str) -> list[str]:
    """The enemy hexes that a unit could still attack."""
    if not _free(game, name):
        return []
    near = (game.afloat[name],) if name in game.afloat else game.grid.neighbours(game.at[name])
    enemy = game.occupied(game.enemy_of[game.side])
    return [it for it in near if it in enemy and it not in game.attacked and not hindrance(game, name, it)]


def compulsory(game: State, name: str) -> list[str]:
    """Those of its targets that oblige a unit to attack: those that the pack shows to lie no lower than it does."""
    found = []
    levels = game.island.levels
    here = 0 if name in game.afloat else levels.get(game.at.get(name, ""))
    for target in targets(game, name):
        if game.retreated.issuperset(game.stacks[target]):
            continue
        there = levels.get(target)
        if counterattacks(game, name) or (here is not None and there is not None and there >= here):
            found.append(target)
    return found


def forces(game: State, side: str) -> list[str]:
    """A side's units on the map, and those that lie off a beach."""
    return [*game.on_map(side), *game.afloat] if side == ALLIES else game.on_map(side)


def owed(game: State) -> dict[str, list[str]]:
    """The units that must still attack, with the hexes that would do."""
    near_enemy = set().union(*map(game.grid.neighbours, game.occupied(game.enemy_of[game.side])))
    engaged = [name for name in forces(game, game.side) if name in game.afloat or game.at[name] in near_enemy]
    found = {name: compulsory(game, name) for name in engaged}
    return {name: places for name, places in found.items() if places}


def check_end(game: State, order: Order) -> None:
    check_movement_over(game, order)
    for name, places in owed(game).items():
        message = f"{name} must attack {' or '.join(places)}, as it is not on higher ground"
        order.breach("33", message, hint='order the attack, or "attack rest" for all that are compulsory')
    levels = game.island.levels
    for name in forces(game, game.side):
        if any(it not in levels or game.at.get(name, it) not in levels for it in targets(game, name)):
            order.declare("33", "the pack does not say who is on higher ground, and so need not attack")
            return
