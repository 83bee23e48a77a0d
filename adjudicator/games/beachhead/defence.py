"""Defensive First Fire by mail: a sealed fire plan, opened one hex at a time, or a question at each expenditure."""

from adjudicator.engine.orders import Option, Order
from adjudicator.engine.requests import Ask, Open
from adjudicator.engine.words import Words
from adjudicator.errors import Refusal
from adjudicator.games.beachhead.aiming import Shot, aim, fire_mark
from adjudicator.games.beachhead.cover import settle_walls, view
from adjudicator.games.beachhead.grammar import Fire, Planned
from adjudicator.games.beachhead.ordnance import fire_ordnance
from adjudicator.games.beachhead.prompts import by_piece
from adjudicator.games.beachhead.secrets import note_lines, reveal
from adjudicator.games.beachhead.setting import FIRE_PLAN
from adjudicator.games.beachhead.small_arms import fire_small_arms, residual_attack
from adjudicator.games.beachhead.state import Exposure, State
from adjudicator.games.beachhead.tables import points
from adjudicator.games.beachhead.units import UNSEEN, listed

_MOST_LINES = 24  # read for one hex


async def shoot(game: State, shot: Shot) -> None:
    await (fire_small_arms if shot.ammunition is None else fire_ordnance)(game, shot)
    settle_walls(game)


def _read(game: State, row: str) -> Planned | str:
    words = Words(row.partition("#")[0])
    verb = "hold" if words.done else words.expect("fire", "hold", "ask")
    found = game.setting.grammar.planned(words) if verb == "fire" else verb
    words.finish()
    return found


def plan_faults(game: State, seat: str, text: str) -> list[Refusal]:
    """The lines of a fire plan that could never be carried out."""
    problems = []
    for _, row in note_lines(text):
        try:
            planned = _read(game, row)
            if isinstance(planned, Planned):
                for name in planned.fire.units:
                    if game.own(seat, name, anywhere=True).at == UNSEEN and planned.source is None:
                        raise Refusal(None, f"{name} is unseen", hint="add from HEX or from STACK to uncover it")
                if "seen" in planned.only and not game.setting.special.free_sight:
                    raise Refusal("no-testing", '"if seen" tests the line, which this scenario does not allow')
        except Refusal as refusal:
            problems.append(Refusal(refusal.rule, f'"{row[:80]}": {refusal.message}', hint=refusal.hint))
    return problems


async def chance(game: State, moving: Exposure) -> None:
    """Give the defender the chance that follows one expenditure."""
    seat = game.defender
    if moving.origin is not None:
        await residual_attack(game, moving)
        settle_walls(game)
    if not moving.movers() or not any(unit.ready for unit in (*game.force(seat), *game.here(UNSEEN, seat))):
        return
    game.volleys.clear()
    plan = await Open(seat, FIRE_PLAN, moving.at)
    if plan is None:
        await _ask(game, moving, "defence")
        return
    for row in plan.splitlines()[:_MOST_LINES]:
        try:
            planned = _read(game, row)
        except Refusal:
            game.tell("plan", f"A line of the fire plan for {moving.at} cannot be read, and is passed over")
            continue
        if planned == "ask":
            await _ask(game, moving, "first fire")
        elif isinstance(planned, Planned) and moving.movers():
            await _carry_out(game, moving, planned, row)


def _wanted(game: State, moving: Exposure, planned: Planned) -> bool:
    """A line's conditions. They are judged before anything is uncovered, and never test a line of sight."""
    movers, only, source = moving.movers(), planned.only, planned.source
    if ("vehicle" in only and not movers[0].vehicle) or ("infantry" in only and movers[0].vehicle):
        return False
    if "open" in only and game.ground.terrain(moving.at).conceals and not moving.corners:
        return False
    firers = [game.units[name] for name in planned.fire.units]
    if "unfired" in only and any(fire_mark(unit, small_arms="mg" in planned.fire.words) for unit in firers):
        return False
    at = firers[0].at if firers[0].on_map else game.units[source].at if source in game.units else source
    if at is None or at not in game.ground.grid:
        return False
    return planned.within is None or game.ground.grid.distance(at, moving.at) <= planned.within


async def _carry_out(game: State, moving: Exposure, planned: Planned, row: str) -> None:
    if not _wanted(game, moving, planned):
        return
    if planned.source is not None and any(game.units[name].at == UNSEEN for name in planned.fire.units):
        await reveal(game, game.defender, planned.source)
    # Those who have broken or fallen since the plan was sealed leave the rest of their group to fire.
    able = [unit for name in planned.fire.units if (unit := game.units[name]).on_map and game.user(unit).ready]
    able = [unit for unit in able if not (unit.weapon and (unit.holder is None or "jammed" in unit.marks))]
    if not able:
        return
    if "seen" in planned.only and (
        not game.setting.special.free_sight or view(game, able[0], moving.movers()[0]).block is not None
    ):
        return
    fire = Fire(tuple(unit.id for unit in able), (), planned.fire.words)
    order = Order("fire", fire, row)
    try:
        shot = aim(game, order, game.defender, fire, moving)
    except Refusal as refusal:
        game.tell("plan", f"The fire plan's shot at {moving.at} is passed over: {refusal}", rule=refusal.rule)
        return
    for rule, why in order.declared:
        game.tell("declared", f"Not checked: {why} (rule {rule})", rule=rule)
    await shoot(game, shot)


async def _ask(game: State, moving: Exposure, kind: str) -> None:
    seat = game.defender
    if game.passing == moving.at:
        game.passing = None

    def check(order: Order) -> tuple[str, object]:
        if order.verb == "fire" and isinstance(order.what, Fire):
            return "fire", aim(game, order, seat, order.what, moving)
        return order.verb, order.what

    def offer(name: str) -> list[Option]:
        orders = [f"fire {name}{word}" for word in ("", " mg", " snap", " final", " faust")]
        return [Option(text, piece=name, at=moving.at) for text in orders if _legal(game, text, moving)]

    def options(piece: str | None) -> list[Option]:
        ours = [unit.id for unit in game.units.values() if unit.side == seat and unit.on_map and offer(unit.id)]
        passes = [Option(text) for text in ("pass", "pass stack", "pass all")] if piece is None else []
        return passes + by_piece(ours, offer)(piece)

    while game.passing is None and moving.movers():
        unit = "MP" if moving.units[0].vehicle else "MF"
        prompt = f"{listed(moving.movers())} spent {points(moving.cost)} {unit} in {moving.at}. Fire, or pass?"
        verb, what = await Ask(
            seat,
            prompt,
            ("fire", "pass", "reveal"),
            check,
            kind=kind,
            rule="first-fire",
            standing=lambda policy: "pass all" if policy.name == "hold" else None,
            options=options,
        )
        if isinstance(what, Shot):
            _own_up(game, moving)
            await shoot(game, what)
        elif verb == "reveal":
            await reveal(game, seat, str(what))
        else:
            if what != "all":
                _own_up(game, moving)
            game.passing = None if what is None else str(what)
            return


def _own_up(game: State, moving: Exposure) -> None:
    if not game.read_ahead:
        game.read_ahead = True
        text = f"{game.defender} chooses fire without a sealed plan, so the attacker's routes were visible"
        game.tell("unsealed", text, at=moving.at)


def _legal(game: State, text: str, moving: Exposure) -> bool:
    words = Words(text)
    words.take("fire")
    fire = game.setting.grammar.fire(words)
    unit = game.units[fire.units[0]]
    if ("mg" in fire.words and not unit.vehicle) or ("final" in fire.words and "final" not in unit.marks):
        return False
    try:
        aim(game, Order("fire", fire, text), game.defender, fire, moving)
    except Refusal:
        return False
    return True
