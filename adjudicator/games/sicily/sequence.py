"""The sequence of play, from the set-up to the final count."""

from collections.abc import Callable
from functools import partial

from adjudicator.games.sicily import (
    campaign,
    combat,
    deployment,
    engagement,
    invasion,
    landings,
    movement,
    options,
    plots,
    reminders,
    rubble,
    shipping,
    stating,
    supply,
)
from adjudicator.games.sicily.box import ALLIES, AXIS
from adjudicator.games.sicily.state import State
from adjudicator.hexkit.actions import Action, carry_out, until_answered
from adjudicator.hexkit.prompts import ask_winner
from adjudicator.rulekit import Ask, Option, Order, Refusal, Result, Roll, Turn
from adjudicator.rulekit.unpublished import either

Check = Callable[[State, Order], Action]

_BEFORE_COMBAT: dict[str, Check] = {
    "move": movement.move,
    "march": movement.move,
    "land": landings.land,
    "drop": landings.drop,
    "sail": landings.sail,
    "end-run": landings.end_run,
    "pack": supply.pack,
    "airlift": supply.airlift,
    "replace": supply.replace,
    "evacuate": campaign.evacuate,
}
_ANY_TIME: dict[str, Check] = {"attack": combat.attack, "bomb": campaign.bomb, "interdict": campaign.interdict}
_BY_HAND: dict[str, Check] = {"state": stating.state, "adjust": stating.adjust}


async def segment(game: State) -> None:
    if game.phase == "plots":
        await _plots(game)
    elif game.phase == "set-up":
        await _set_up(game)
    elif game.side == ALLIES:
        await _allied_turn(game)
    else:
        await _axis_turn(game)


async def _plots(game: State) -> None:
    def check(order: Order) -> None:
        if (ALLIES, plots.LABEL) not in game.notes:
            hint = either(
                'put "seal plot:", its lines and "end seal" before "end"; `adjudicator options` lists samples',
                "make your invasion plot first",
            )
            raise Refusal("31", "the invasion plots must be sealed before the Axis deploys", hint=hint)

    await Turn(ALLIES, counts=False)
    hints = [Option(plots.sealing(text), f"the sample plot, {name.title()}") for name, text in game.box.samples.items()]
    prompt = 'seal your invasion plots, then "end"'
    await Ask(
        ALLIES, prompt, ("end",), check, rule="31", options=lambda _: [*hints, Option("end", "once it is sealed")]
    )
    game.phase = "set-up"


async def _set_up(game: State) -> None:
    campaign.open_accounts(game)
    number = (await Roll(2, 6, "how many of the variable coastal units appear", seat=AXIS, good="high")).total
    for name in await campaign.draw_units(game, "coastal", number, "which coastal unit"):
        place = game.counters[name].at or ""
        game.put(name, place)
        game.tell("set-up", f"Coastal unit {name} stands at {game.island.title(place)}", piece=name, path=[place])
    if not game.box.historical:
        await _deployment(game)
    game.turn = game.round = 1
    _hand_over(game, ALLIES)


async def _deployment(game: State) -> None:
    def check(order: Order) -> Action | None:
        return None if order.verb == "end" else deployment.deploy(game, order)

    if "par 3" in game.numbers:
        await campaign.variable_reinforcements(game, 5, "for seeing through the Allied deceptions")
    game.side = AXIS
    game.phase = "deployment"
    await Turn(AXIS, counts=False)
    prompt = 'deploy any units that you want elsewhere than their historical hexes, then "end"'
    hints = partial(options.deployment, game)
    await until_answered(Ask(AXIS, prompt, ("deploy", "end"), check, rule="deployment", options=hints))


def _hand_over(game: State, side: str) -> None:
    game.side = side
    game.phase = "movement"


async def _begin(game: State) -> None:
    await Turn(game.side)
    game.phase = "movement"
    for record in (game.moved, game.fought, game.retreated, game.attacked, game.fronts, game.tally, game.named):
        record.clear()
    impulse = ""
    if game.turn == 1:
        impulse = ", first impulse" if game.round == 1 else ", second impulse"
    game.tell("turn", f"Turn {game.turn}{impulse}: the {game.side.title()}", seat=game.side)


async def _allied_turn(game: State) -> None:
    await _begin(game)
    if game.round != 2:
        await campaign.begin_turn(game)
        await invasion.invade(game)
        if game.result:
            return
    campaign.allied_support(game)
    supply.trace(game, ALLIES)
    await _orders(game)
    game.raided.clear()
    _hand_over(game, AXIS)


async def _axis_turn(game: State) -> None:
    await _begin(game)
    await campaign.axis_support(game)
    await campaign.bombard_guns(game)
    supply.trace(game, AXIS)
    await campaign.desertion(game)
    await _orders(game)
    if game.round > 1:
        game.phase = "indication"
        for side in (AXIS, ALLIES):
            await rubble.clear(game, side)
        campaign.review(game)
    if game.turn == game.box.extent.turns:
        await _finish(game)
        return
    game.turn = game.round
    game.round += 1
    _hand_over(game, ALLIES)


async def _orders(game: State) -> None:
    dice = game.numbers.get(reminders.DICE[game.side])
    if dice:
        await Roll(
            dice,
            6,
            "dice for this turn's charts; use them in turn, from the left",
            seat=game.side,
            faces=tuple("123456"),
        )
    checks = _BEFORE_COMBAT | _ANY_TIME
    if not game.box.complete:
        checks |= _BY_HAND
    if game.side == AXIS and shipping.available(game):
        checks["anti-ship"] = shipping.raid

    def check(order: Order) -> Action | None:
        if order.verb == "end":
            engagement.check_end(game, order)
            return None
        if order.verb == "clear":
            hint = 'to be asked then, give "standing rubble: ask"'
            raise Refusal(
                "6", "rubble is cleared only in the Game-Turn Indication Stage, after the Axis turn", hint=hint
            )
        if order.verb in _BEFORE_COMBAT and game.phase == "combat":
            order.breach("sequence", f'"{order.verb}" must come before the first attack of the turn')
        return checks[order.verb](game, order)

    def ask() -> Ask[Action | None]:
        prompt = f"turn {game.turn}: move, then attack, then end{reminders.due(game)}"
        verbs = (*checks, "clear", "end")
        return Ask(game.side, prompt, verbs, check, rule="sequence", options=partial(options.turn, game))

    # A drop in a plan falls after its owner has signed, so the reminder waits for their next turn.
    reminded = [name for name in game.dropped if game.owners[name] == game.side]
    while (action := await ask()) is not None:
        await carry_out(action)
    game.dropped = [name for name in game.dropped if name not in reminded]


async def _finish(game: State) -> None:
    total = campaign.take_count(game)
    game.phase = "victory"
    game.result = campaign.judge(game) or await _declared_result(total)


async def _declared_result(total: int) -> Result:
    prompt = f'the Allies have {total} tactical points: read the winner from your rulebook, as in "victory allies"'
    winner = await ask_winner(AXIS, (ALLIES, AXIS), prompt=prompt, why="the pack lacks the victory conditions")
    outcome = {ALLIES: "The Allies win", AXIS: "The Axis wins", None: "A draw"}[winner]
    return Result(winner, f"{outcome}, as declared, on {total} tactical points")
