"""Defensive First Fire by mail: a sealed fire plan, opened one hex at a time, or a question at each expenditure."""

from functools import partial
from typing import NamedTuple

from adjudicator.games.beachhead.aiming import Shot, aim, fire_mark
from adjudicator.games.beachhead.combat import shoot
from adjudicator.games.beachhead.concealment import reveal, seen_moving
from adjudicator.games.beachhead.cover import view
from adjudicator.games.beachhead.declared import DECLARATIONS
from adjudicator.games.beachhead.grammar import Fire
from adjudicator.games.beachhead.notes import FIRE_PLAN, TANK_PLAN, Planned, note_lines
from adjudicator.games.beachhead.prompts import by_piece, fixed
from adjudicator.games.beachhead.small_arms import residual_attack
from adjudicator.games.beachhead.state import Exposure, State
from adjudicator.games.beachhead.units import UNSEEN, Unit, named
from adjudicator.games.beachhead.wall_advantage import settle_walls
from adjudicator.hexkit.actions import Action, carry_out
from adjudicator.hexkit.wording import half_points
from adjudicator.rulekit import Ask, Open, Option, Order, Refusal

_MOST_LINES = 24  # read for one hex


class _Pass(NamedTuple):
    until: str | None  # a hex, "stack" or "all"; None passes just this expenditure


async def offer_first_fire(game: State, exposure: Exposure) -> None:
    """Give the defender the chance that follows one expenditure."""
    seat = game.defender
    able = any(unit.ready for unit in (*game.force(seat), *game.here(UNSEEN, seat)))
    label = TANK_PLAN if exposure.units[0].vehicle and (seat, TANK_PLAN) in game.notes else FIRE_PLAN
    # Play stops here for the defender, so a draft of the move shows nothing of who can see it.
    plan = await Open(seat, label, exposure.at) if able else ""
    await seen_moving(game, exposure.movers(), careful=game.assault_moving)
    if exposure.entry.origin is not None:
        await residual_attack(game, exposure)
        settle_walls(game)
    game.volleys.clear()
    if plan is None:
        await _ask(game, exposure, "defence")
        return
    for row in plan.splitlines()[:_MOST_LINES]:
        planned = game.box.reader.plan(row)
        if isinstance(planned, Refusal):
            game.tell("plan", f"A line of the fire plan for {exposure.at} cannot be read, and is passed over")
        elif planned == "ask":
            await _ask(game, exposure, "first fire")
        elif isinstance(planned, Planned) and exposure.movers():
            await _follow_plan(game, exposure, planned)


def _wanted(game: State, exposure: Exposure, planned: Planned) -> bool:
    """A line's conditions. They are judged before anything is uncovered, and never test a line of sight."""
    movers = exposure.movers()
    only = planned.only
    if ("vehicle" in only and not movers[0].vehicle) or ("infantry" in only and movers[0].vehicle):
        return False
    if "open" in only and game.ground.terrain(exposure.at).conceals and not exposure.entry.corners:
        return False
    firers = [game.units[name] for name in planned.fire.units]
    if "unfired" in only and any(fire_mark(unit, small_arms="mg" in planned.fire.words) for unit in firers):
        return False
    at = planned.source
    if firers[0].on_map:
        at = firers[0].at
    elif at is not None and at in game.units:
        at = game.units[at].at
    if at is None or at not in game.ground.grid:
        return False
    return planned.within is None or game.ground.grid.distance(at, exposure.at) <= planned.within


async def _follow_plan(game: State, exposure: Exposure, planned: Planned) -> None:
    if not _wanted(game, exposure, planned):
        return
    if planned.source is not None and any(game.units[name].at == UNSEEN for name in planned.fire.units):
        await reveal(game, game.defender, planned.source)
    # Those who have broken, fallen or fired since the plan was sealed leave the rest of their group to fire.
    units = [game.units[name] for name in planned.fire.units]
    tried = [(unit, _attempt(game, exposure, [unit], planned.fire.words)) for unit in units if unit.kind != "leader"]
    able = [unit for unit, outcome in tried if not isinstance(outcome, Refusal)]
    hexes = {unit.at for unit in able}
    able += [unit for unit in units if unit.kind == "leader" and unit.ready and unit.at in hexes]
    if not tried or (able and "seen" in planned.only and not _tests_clear(game, able[0], exposure)):
        return
    outcome = _attempt(game, exposure, able, planned.fire.words) if able else tried[0][1]
    if isinstance(outcome, Refusal):
        if outcome.rule != "first-fire" and units[0].on_map and game.user(units[0]).ready:
            text = f"The plan's shot by {units[0].id} at {exposure.at} is passed over: {outcome.message}"
            game.tell("plan", text + (f" (rule {outcome.rule})" if outcome.rule else ""), rule=outcome.rule)
        return
    shot, order = outcome
    for rule, why in order.declared:
        game.tell("declared", f"The plan's shot is not checked in this: {why}", seat=game.defender, rules=[rule])
    await shoot(game, shot)


def _tests_clear(game: State, unit: Unit, exposure: Exposure) -> bool:
    return game.box.special.free_sight and view(game, unit, exposure.movers()[0]).block is None


def _attempt(game: State, exposure: Exposure, units: list[Unit], words: frozenset[str]) -> tuple[Shot, Order] | Refusal:
    fire = Fire(tuple(unit.id for unit in units), (), words)
    order = Order("fire", fire, "")
    try:
        return aim(game, order, game.defender, fire, exposure), order
    except Refusal as refusal:
        return refusal


async def _ask(game: State, exposure: Exposure, kind: str) -> None:
    """Let the defender fire as often as it likes at one expenditure, unless it has passed for longer."""
    seat = game.defender
    if not game.read_ahead:
        game.read_ahead = True
        text = f"No sealed order of {seat} decides its fire at {exposure.at}, so it answers with the routes visible"
        game.tell("unsealed", text, at=exposure.at)
    if game.passing == exposure.at:
        game.passing = None

    def check(order: Order) -> Action | _Pass:
        if order.verb == "pass":
            return _Pass(order.what)
        if order.verb == "fire":
            return partial(shoot, game, aim(game, order, seat, order.what, exposure))
        if order.verb == "reveal":
            return partial(reveal, game, seat, order.what)
        return DECLARATIONS[order.verb](game, seat, order)

    spent = f"{half_points(exposure.cost)} {'MP' if exposure.units[0].vehicle else 'MF'}"
    while game.passing is None and exposure.movers():
        answer = await Ask(
            seat,
            f"{named(exposure.movers())} spent {spent} in {exposure.at}. Fire, or pass?",
            verbs=("fire", "pass", "reveal", *DECLARATIONS),
            check=check,
            kind=kind,
            rule="first-fire",
            standing=lambda policy: "pass all" if policy.name == "hold" else None,
            options=partial(_options, game, exposure),
        )
        if isinstance(answer, _Pass):
            game.passing = answer.until
            return
        await carry_out(answer)


def _options(game: State, exposure: Exposure, piece: str | None) -> list[Option]:
    offer = partial(_shots_by, game, exposure)
    able = [unit for unit in game.units.values() if unit.side == game.defender and unit.on_map and offer(unit.id)]
    return fixed("pass", "pass stack", "pass all")(piece) + by_piece(able, offer)(piece)


def _shots_by(game: State, exposure: Exposure, name: str) -> list[Option]:
    unit = game.units[name]
    words = ["", "snap", "faust"]
    if unit.vehicle:
        words.append("mg")
    if "final" in unit.marks:
        words.append("final")
    legal = [
        word for word in words if not isinstance(_attempt(game, exposure, [unit], frozenset(word.split())), Refusal)
    ]
    return [Option(f"fire {name} {word}".strip(), piece=name, at=None if word else exposure.at) for word in legal]


def plan_faults(game: State, seat: str, label: str, text: str) -> list[Refusal]:
    """The lines of a fire plan that could never be carried out, or that could give a hidden unit away for nothing."""
    problems = []
    for row in dict.fromkeys(row for _, row in note_lines(game.ground.grid.names, text)):
        planned = game.box.reader.plan(row, hints=True)
        refusal = _vet(game, seat, label, planned) if isinstance(planned, Planned) else planned
        if isinstance(refusal, Refusal):
            problems.append(Refusal(refusal.rule, f'"{row[:80]}": {refusal.message}', hint=refusal.hint))
    return problems


def _vet(game: State, seat: str, label: str, planned: Planned) -> Refusal | None:
    for unit in (game.units[name] for name in planned.fire.units):
        if unit.side != seat:
            return Refusal(None, f"{unit.id} is not yours")
        if unit.at == UNSEEN and planned.source is None:
            return Refusal(None, f"{unit.id} is unseen", hint="add from HEX or from STACK to uncover it")
    if "seen" in planned.only and not game.box.special.free_sight:
        return Refusal("no-testing", '"if seen" tests the line, which this scenario does not allow')
    if planned.source is not None and label == FIRE_PLAN and "vehicle" in planned.only:
        hint = f'seal it in your "{TANK_PLAN}", which only vehicles open'
        return Refusal(None, "infantry would open this line too, and so learn where the firer is", hint=hint)
    if planned.source is not None and (planned.within is not None or "open" in planned.only):
        hint = "list just the hexes at which it should fire"
        return Refusal(None, "the line is opened even where it does not fire, and shows where the firer is", hint=hint)
    return None
