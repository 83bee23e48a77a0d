"""The sequence of play (BCS 2.0).

A turn is a day. Both sides take their reinforcements, replacements and assignments. Then they take turns to activate
one formation each, until every formation has had its activation.
"""

from functools import partial

from adjudicator.games.danger_forward import (
    activation,
    arrivals,
    checking,
    drops,
    options,
    replacements,
    victory,
    written_orders,
)
from adjudicator.games.danger_forward.counters import ALLIES, AXIS, ENEMY, SIDES, TITLE
from adjudicator.games.danger_forward.facts import HqValues
from adjudicator.games.danger_forward.orders import Again
from adjudicator.games.danger_forward.pieces import EXHAUSTED, Formation
from adjudicator.games.danger_forward.state import State
from adjudicator.hexkit.actions import carry_out, until_answered
from adjudicator.rulekit import Ask, Option, Order, Roll, Turn


async def segment(game: State) -> None:
    """Play the opening of a turn, or one activation, or the end of the turn."""
    if game.phase == "reinforcement":
        await _reinforcement_phase(game)
        await _roll_for_first_player(game)
        return
    for side in (game.next_side, ENEMY[game.next_side]):
        if activation.unused(game, side):
            await Turn(side)
            await _activation(game, side)
            game.named.clear()
            game.next_side = ENEMY[side]
            return
    game.result = victory.result(game)
    if game.result is None:
        _next_turn(game)


async def _reinforcement_phase(game: State) -> None:
    """Every roll comes before either side's orders, so that the phase costs each of them one mail."""
    game.tell("turn", f"Turn {game.turn}: {game.day} July 1943, clear and dry")
    if game.turn == 1:
        await drops.air_drops(game)
    else:
        for side in SIDES:
            await replacements.roll_replacements(game, side)
    await arrivals.roll_arrivals(game)
    first = game.next_side if game.fixed("reinforce-in-turn") else ALLIES  # the first to see those rolls
    for side in (first, ENEMY[first]):
        await Turn(side, counts=False)
        await _place_and_assign(game, side)
    game.replacement_die = {}
    game.replaced = []


async def _place_and_assign(game: State, side: str) -> None:
    drops.ask_about_landings(game, side)
    what = "Set up" if game.turn == 1 else "Reinforcement and Assignment"
    sealing = ', seal your "orders" if they are new or changed' if game.box.script.orders else ""
    while action := await Ask(
        seat=side,
        prompt=f"{what}, {game.day} July: place your arrivals{sealing}, then end",
        verbs=(*checking.REINFORCING, "end"),
        check=partial(checking.reinforcing, game, side),
        rule="C1.1",
        options=partial(options.reinforcing, game, side),
    ):
        await carry_out(action)
        if game.turn == 1 and side == ALLIES:
            drops.settle_drops(game)
    game.spare_arty[side] += game.freed_arty[side]
    game.freed_arty[side] = 0


async def _roll_for_first_player(game: State) -> None:
    totals = dict.fromkeys(SIDES, 0)
    while totals[ALLIES] == totals[AXIS]:
        for side in SIDES:
            dice = await Roll(2, 6, f"First player, for {TITLE[side]}", seat=side, good="high")
            totals[side] = dice.total
    game.next_side = ALLIES if totals[ALLIES] > totals[AXIS] else AXIS
    game.phase = "activations"
    game.tell("phase", f"The first activation of {game.day} July goes to {TITLE[game.next_side]}")


async def _activation(game: State, side: str) -> None:
    """A formation recovers, or has its Initial Activation and perhaps a Second (BCS 3).

    One that began the turn Used has no Initial Activation, and may only try for a Second.
    """
    choice = await _choose_formation(game, side)
    formation = choice.formation
    game.activated.append(formation.name)
    game.tell("activation", f"{formation.name} is activated", piece=formation.hq_piece, at=formation.hq)
    if game.box.script.orders and not choice.recovers:
        await written_orders.open_for(game, formation)
        prepared = written_orders.posture(game, formation) if choice.prepared is None else choice.prepared
        choice = checking.Choice(formation, written_orders.recovers(game, formation), prepared)
    if formation.used:
        if not choice.recovers:
            await _second_activation(game, formation, choice.prepared)
    elif choice.recovers:
        activation.prepare(game, formation, choice.prepared)
        activation.recover(game, formation)
    else:
        ending = await _operate(game, formation, choice.prepared, second=False)
        if ending == "end" and formation.fatigue < EXHAUSTED:
            await _offer_second_activation(game, formation)


async def _choose_formation(game: State, side: str) -> checking.Choice:
    prompt = "Activate a formation: " + ", ".join(it.name for it in activation.unused(game, side))
    if game.turn > 1 and not game.terrain.complete:
        prompt += ". Now due from your own map: state its supply and its mixing again, if either has changed"
    verbs = ("activate", "recover", "state")
    check, hints = partial(checking.choosing, game, side), partial(options.choosing, game, side)
    return await until_answered(Ask(side, prompt, verbs, check, rule="C1.1", options=hints))


async def _operate(game: State, formation: Formation, prepared: bool | None, second: bool) -> str:
    """One pass through the activation sequence. Returns the order that ended it: `end`, or `recover` after a Fail."""
    route = activation.prepare(game, formation, prepared)
    await activation.roll_snafu(game, formation, route, second)
    ending = await _activities(game, formation)
    if ending == "recover":
        game.act = None
        activation.recover(game, formation)
    else:
        done = activation.clean_up(game, formation)
        await activation.roll_fatigue(game, formation, done)
        activation.isolate(game, formation)
    return ending


async def _activities(game: State, formation: Formation) -> str:
    prompt = f"{formation.name}, {game.active.title}: give orders"
    verbs = (*checking.ACTIVITIES, "recover", "state", "end")
    check, hints = partial(checking.acting, game), partial(options.acting, game)
    return await until_answered(Ask(formation.side, prompt, verbs, check, rule="C2.1", options=hints))


async def _offer_second_activation(game: State, formation: Formation) -> None:
    def check(order: Order[Again]) -> Again | None:
        if order.verb == "done":
            return None
        activation.check_start(game, order, formation, second=True)
        return order.what

    needed = game.fact(HqValues, formation.name).second
    again = await Ask(
        seat=formation.side,
        prompt=f"Try for a Second Activation of {formation.name} (again), or not (done)",
        verbs=("again", "done"),
        check=check,
        kind="second",
        rule="C2.2",
        piece=formation.hq_piece,
        standing=lambda policy: "again" if policy.name == "always" else "done",
        options=lambda piece: [] if piece else [Option("again", f"on {needed} or more"), Option("done")],
    )
    if again is not None:
        await _second_activation(game, formation, again.prepared)


async def _second_activation(game: State, formation: Formation, prepared: bool | None) -> None:
    if await activation.roll_for_second(game, formation):
        await _operate(game, formation, prepared, second=True)


def _next_turn(game: State) -> None:
    game.turn += 1
    game.phase = "reinforcement"
    game.activated = []
    game.fired = []
    game.entered = {}
    for formation in game.formations.values():
        formation.used = False
