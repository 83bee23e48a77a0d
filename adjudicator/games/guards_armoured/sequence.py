"""The sequence of play (3.1): set-up, then Weather, Supply, Activation and End of Turn."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from adjudicator.games.guards_armoured import (
    activation,
    barrage,
    combat,
    end_of_turn,
    events,
    movement,
    options,
    set_up,
    stating,
    supply,
    victory,
    works,
)
from adjudicator.games.guards_armoured.data import SEATS, turn_label
from adjudicator.games.guards_armoured.state import State
from adjudicator.hexkit.actions import Action, carry_out
from adjudicator.rulekit import Ask, Option, Order, Policy, Refusal, Result, Roll, Turn, draw_from

WEATHER_TABLE = "Weather"

_ACTING = ("move", "enter", "attack", "barrage", "hold")
_WORKS = ("dig", "clear")
_STATING = ("state", "fortify")
_EFFECTS = ("draw", "return", "restore", "deplete", "eliminate", "put", "supplied", "unsupplied")

_CHECKS: dict[str, Callable[[State, str, Order], Action]] = {
    "place": set_up.check_place,
    "move": movement.check_move,
    "enter": movement.check_enter,
    "attack": combat.check_attack,
    "barrage": barrage.check_barrage,
    "hold": activation.check_hold,
    "wake": activation.check_wake,
    "dig": works.check_dig,
    "clear": works.check_clear,
    "state": stating.check_state,
    "fortify": stating.check_fortify,
    "draw": events.check_draw,
    "return": events.check_return,
    "deplete": events.check_loss,
    "eliminate": events.check_loss,
    "put": events.check_put,
    "replace": supply.check_replace,
    "restore": supply.check_restore,
    "supplied": supply.check_supplied,
    "unsupplied": supply.check_supplied,
    "award": victory.check_award,
}


def _declarations(game: State) -> tuple[str, ...]:
    return (*_STATING, *_EFFECTS, "award") if game.fixed("owners-victory") else (*_STATING, *_EFFECTS)


async def segment(game: State) -> None:
    """A segment is one side's set-up, the Weather and Supply Phases, the draw of a chit, or one activation.

    The draw stands alone so that a correction agreed before a formation has acted applies at once.
    """
    if game.to_set_up:
        await _set_up(game, game.to_set_up[0])
        del game.to_set_up[0]
    elif game.phase == "game over":
        await _await_agreement(game)
    elif game.phase != "activation":
        await _weather_phase(game)
        await _supply_phase(game)
        _fill_the_cup(game)
    elif game.active is not None:
        await _activate(game, game.active)
    else:
        game.cup = [name for name in game.cup if _in_play(game, name)]
        if game.cup:
            await _draw_a_chit(game)
        else:
            _end_the_turn(game)


async def _set_up(game: State, seat: str) -> None:
    await Turn(seat, counts=False)
    verbs = ("place",) if game.box.stand_ins else ("place", *_STATING)
    prompt = "set up your units, then end"
    if not game.box.mapped:
        prompt += (
            '. Each retreat will cost mail, unless you give "standing retreat: away" or "standing retreat: toward HEX"'
        )
    await _take_orders(game, _prompt(game, seat, prompt, verbs))


async def _weather_phase(game: State) -> None:
    game.phase = "weather"
    game.tell("turn", f"{turn_label(game.turn)} begins")
    method = game.box.settings.weather
    if method in ("roll", "lower"):
        roll = Roll(1, 6, "weather") if method == "roll" else Roll(2, 6, "weather, lower die")
        die = min((await roll).values)
        game.weather = game.box.data.weather[die - 1].name
        game.looked_up(WEATHER_TABLE, "", die, game.weather.capitalize())
    elif method == "stated":
        game.weather = await _stated_weather(game)
        game.tell("weather", f"The weather is {game.weather}")
    else:
        game.weather = method
    game.named["weather"] = game.weather


async def _stated_weather(game: State) -> str:
    def check(order: Order[str]) -> str:
        order.declare("2", "how the weather is found is not known")
        return order.what

    choices = [Option(f"weather {name}") for name in game.box.weather]
    await Turn("british", counts=False)
    return await Ask("british", "state the weather", ("weather",), check, rule="1", options=lambda piece: choices)


async def _supply_phase(game: State) -> None:
    game.phase = "supply"
    if game.box.stand_ins:
        await supply.stand_in_phase(game, game.box.stand_ins)
        return
    for seat in SEATS:
        await Turn(seat, counts=False)
        verbs = ("replace", "wake", *_declarations(game))
        ask = _prompt(game, seat, "Supply Phase: declare supply and replacements, then end", verbs)
        # A standing order may pass the whole phase. An order that comes too early is refused, not planned.
        opening = replace(ask, verbs=(*ask.verbs, *_ACTING), kind="supply", standing=partial(_pass_supply, game, seat))
        action = await opening
        if action is not None:
            await carry_out(action)
            await _take_orders(game, ask)


def _pass_supply(game: State, seat: str, policy: Policy) -> str | None:
    needed = any(game.owners[unit] == seat for unit in game.depleted | game.unsupplied | game.gone)
    return None if needed and policy.name == "needed" else "end"


def _fill_the_cup(game: State) -> None:
    game.phase = "activation"
    game.idle = True
    game.cup = [name for name in game.box.formations if _in_play(game, name)]


def _in_play(game: State, formation: str) -> bool:
    return any(unit in game.at or game.due(unit) for unit in game.box.formations[formation].counters)


async def _draw_a_chit(game: State) -> None:
    name = await draw_from(game.cup, "the next HQ chit")
    game.cup.remove(name)
    if activation.stays_on_hold(game, name):
        game.tell("activation", f"{name} is drawn, and holds its ground")
        return
    game.holding.pop(name, None)
    game.active = name
    game.unspent.clear()
    game.idle = False


async def _activate(game: State, name: str) -> None:
    formation = game.box.formations[name]
    game.far = {unit for unit in formation.counters if activation.out_of_command(game, unit)}
    await Turn(formation.side)
    far = f" (out of command: {', '.join(sorted(game.far))})" if game.far else ""
    game.tell("activation", f"{name} activates{far}", seat=formation.side)
    verbs = (*_ACTING, "wake", *(_WORKS if game.box.stand_ins else _declarations(game)))
    await _take_orders(game, _prompt(game, formation.side, f"give orders to {name}, then end", verbs))
    game.active = None
    for marked in (game.moved, game.acted, game.retreated, game.far, game.attacked, game.barraged):
        marked.clear()
    for result in ("result", "barrage"):
        game.named.pop(result, None)


def _end_the_turn(game: State) -> None:
    box = game.box
    game.phase = "end of turn"
    game.suppressed.clear()
    if box.settings.events_return == "turn":
        game.drawn.clear()
    if game.idle:  # Otherwise a game with no last turn could run on for ever without asking anyone.
        game.holding.clear()
    if box.stand_ins:
        end_of_turn.reform_hqs(game)
        end_of_turn.judge_victory(game, box.stand_ins)
    elif result := victory.judge(game):
        game.result = result
    elif game.turn == box.last_turn:
        game.phase = "game over"
    elif not game.at and all(unit in game.gone or not counter.arrives for unit, counter in box.counters.items()):
        game.result = Result(None, "Neither side has a unit left.")
    if game.result is None and game.phase != "game over":
        game.turn += 1


async def _await_agreement(game: State) -> None:
    """The last turn is over, but only the players know the victory conditions."""
    prompt = 'the last turn is over: "propose result SEAT wins" or "propose result draw"'
    for seat in SEATS:
        await Turn(seat, counts=False)
        await _take_orders(game, _prompt(game, seat, prompt, ()))


async def _take_orders(game: State, ask: Ask[Action | None]) -> None:
    """Until the seat ends them, or puts the active formation on hold."""
    asking = ask
    while (action := await asking) is not None:
        barraged = set(game.barraged)
        await carry_out(action)
        if game.active in game.holding:
            return
        asking = ask
        if not game.box.stand_ins and (struck := game.barraged - barraged):
            due = f'Now due from your own table, with "deplete" or "eliminate": the barrage on {min(struck)}'
            asking = replace(ask, prompt=f"{ask.prompt}. {due}")


def _prompt(game: State, seat: str, prompt: str, verbs: tuple[str, ...]) -> Ask[Action | None]:
    """The decision that takes one of these orders, or `end`, whose action is None."""

    def check(order: Order) -> Action | None:
        if order.verb in verbs:
            return _CHECKS[order.verb](game, seat, order)
        if order.verb != "end":
            raise Refusal("1", f'"{order.verb}" must wait for the Activation Phase', hint='"end" ends this one')
        if game.phase == "set-up":
            set_up.check_all_placed(game, seat, order)
        return None

    return Ask(seat, prompt, (*verbs, "end"), check, rule="1", options=partial(options.offered, game, seat))
