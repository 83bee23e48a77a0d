"""Flipping a unit, and Screens."""

from adjudicator.games.danger_forward import checks, movement, retreat, supply
from adjudicator.games.danger_forward.counters import LEG
from adjudicator.games.danger_forward.orders import Aim, Flip, Screen
from adjudicator.games.danger_forward.pieces import Unit
from adjudicator.games.danger_forward.state import State
from adjudicator.hexkit.actions import Action, breach_if
from adjudicator.hexkit.wording import half_points
from adjudicator.rulekit import Order, Refusal


def check_flip(game: State, order: Order[Flip]) -> Action:
    name = order.what.unit
    unit = checks.actor(game, order, name, waiting=True)
    moving = check_side(unit, order.what.moving)
    doings = game.doings(name)
    if doings.flipped or doings.acted:
        order.breach("C5.1", f"{name} may flip once in an activation, before it acts", piece=name)
    other = unit.counter.move if moving else unit.counter.deployed
    if unit.ratings.mode == LEG and other.mode != LEG and not supply.safe_path(game, unit):
        order.breach("C5.1", f"{name} has no Safe Path, so it cannot change from Leg to {other.mode}", piece=name)

    def flip() -> None:
        doings = game.begin(name)
        doings.flipped = True
        doings.acted = False  # An OBJ may still be placed.
        turn_over(game, unit, moving)

    return flip


def check_side(unit: Unit, wanted: bool | None) -> bool:
    """Whether a flip leaves the unit on its Move side."""
    if not unit.counter.two_sided:
        raise Refusal("C5.1", f"{unit.name} has only one side", piece=unit.name)
    if wanted == unit.moving:
        raise Refusal("C5.1", f"{unit.name} is already on that side", piece=unit.name)
    return not unit.moving


def turn_over(game: State, unit: Unit, moving: bool) -> None:
    game.turn_over(unit, moving)
    side = "Move" if moving else "Deployed"
    game.tell("flip", f"{unit.name} flips to its {side} side ({unit.ratings})", piece=unit.name)


def check_screen(game: State, order: Order[Screen]) -> Action:
    name, on = order.what.unit, order.what.on
    unit = checks.actor(game, order, name)
    if "recon" not in unit.counter.traits:
        order.breach("7", f"{name} is not armored cavalry, so it cannot screen", piece=name)
    if on == unit.screening:
        raise Refusal("C7.8", f"{name} is {'already' if on else 'not'} screening", piece=name)
    if on and unit.counter.two_sided and not unit.moving:
        order.breach("C7.8", f"{name} must be on its Move side to screen", piece=name)
    if on and game.active.second:
        order.breach("C7.8", "a Screen cannot begin in a Second Activation", piece=name)

    def screen() -> None:
        game.begin(name)
        unit.screening = on
        game.touch(unit.side)
        game.tell("screen", f"{name} {'begins' if on else 'ends'} its Screen", piece=name, at=unit.at)

    return screen


def check_push(game: State, order: Order[Aim]) -> Action:
    unit = checks.actor(game, order, order.what.unit)
    mover = movement.ready(game, order, unit.name)
    here = checks.locate(game, unit.name)
    if unit.moving or unit.ratings.mode != LEG or not unit.ratings.arrow:
        order.breach("C7.8", f"only Deployed Leg infantry can push a Screen, and {unit.name} is not", piece=unit.name)

    def at_target(target: str) -> Action:
        at = checks.locate(game, target)
        screens = checks.enemies(game, at, "C7.8")
        cost = game.terrain.exits(here, unit.ratings.mode).get(at)
        if not all(screen.screening for screen in screens):
            raise Refusal("C7.8", f"{at} holds a unit that is not screening")
        if cost is None:
            raise Refusal("C7.8", f"{unit.name} must be able to step from {here} into {at}", piece=unit.name)
        if cost > mover.left and not mover.rested:
            order.breach("C7.1", f"{unit.name} has only {half_points(mover.left)} MP left", piece=unit.name)
        breach_if(order, mover.end_problem(at), unit.name)
        if at not in game.terrain.mapped:
            order.declare("50", f"the terrain between {here} and {at} is not known")

        async def push() -> None:
            game.begin(unit.name)
            game.tell("push", f"{unit.name} pushes the Screen in {at}", piece=unit.name, sources=[here], at=at)
            for screen in screens:
                await retreat.three_hexes(game, screen, at)
            if at in game.stacks:
                game.active.doings[unit.name].finished = True
            else:
                await movement.go(mover, (at,), min(cost, mover.left))

        return push

    return order.first(order.what.targets, at_target)
