"""The sequence of play. A game turn is a run of phases; in each, the seats play in turn or all seal their orders."""

from functools import partial

from adjudicator.games.open_table import piles, sealed
from adjudicator.games.open_table.flow import End, PassTo, Simultaneous, Skip, Wait
from adjudicator.games.open_table.grammar import ORDER_OF_PLAY
from adjudicator.games.open_table.options import options
from adjudicator.games.open_table.orders import MOST_EFFORT, TableOrder
from adjudicator.games.open_table.pieces import check_in_sight
from adjudicator.games.open_table.state import Mode, State
from adjudicator.rulekit import Ask, Order, Refusal, Result, Turn
from adjudicator.text import who_wins


async def segment(game: State) -> None:
    """One seat's part in a phase."""
    if not game.dealt:
        game.dealt = True
        await piles.set_up(game)
    game.seat = game.playing_from(game.seat)[0]
    game.retreated.clear()
    if game.box.phases[game.phase].simultaneous:
        await _simultaneous_turn(game, game.seat)
    else:
        await _open_turn(game, game.seat)


async def _open_turn(game: State, seat: str) -> None:
    await Turn(seat)
    end = await _take_orders(game, seat, 'Give your orders, then "end".', "turn")
    round_the_table = game.seats_from(game.lead)
    yet_to_play = [other for other in round_the_table[round_the_table.index(seat) + 1 :] if other not in game.resigned]
    if isinstance(end, PassTo):
        game.seat = end.seat
        game.tell("pen", f"{seat} passes to {end.seat}.")
    elif isinstance(end, Skip):
        _next_phase(game, whole_turn=end.rest_of == "turn")
    elif yet_to_play:
        game.seat = yet_to_play[0]
    else:
        _next_phase(game)


async def _simultaneous_turn(game: State, seat: str) -> None:
    """A seat seals its orders. Once the last has done so, all are carried out."""
    await _plot(game, seat, counts=True)
    yet_to_plot = [other for other in game.playing_from(seat) if other not in game.plotted]
    if yet_to_plot:
        game.seat = yet_to_plot[0]
        return
    phases = game.box.phases
    sealed_again = phases[(game.phase + 1) % len(phases)].simultaneous
    opened_last = await sealed.open_all(game, plays_next=None if sealed_again else game.initiative)
    _next_phase(game)
    if sealed_again:
        game.seat = opened_last  # it has the pen, and has seen the outcome: sealing first saves a mail


def _next_phase(game: State, *, whole_turn: bool = False) -> None:
    phases = game.box.phases
    if not whole_turn and game.phase + 1 < len(phases):
        game.phase += 1
    elif game.turn == game.box.data.turns:
        _end_game(game)
        return
    else:
        game.turn += 1
        game.phase = 0
        game.tell("turn", f"Turn {game.turn} begins.")
    game.seat = game.lead = game.initiative
    if len(phases) > 1:
        game.tell("phase", f"Phase: {phases[game.phase].name}.")


def _end_game(game: State) -> None:
    winners = game.winners()
    outcome = who_wins(winners) or "A draw"
    scores = ", ".join(f"{seat} {game.scores[seat]}" for seat in game.playing_from(game.box.seats[0]))
    game.result = Result.won_by(winners, f"{outcome} after turn {game.turn}, on the declared scores: {scores}.")


# Within a turn


async def _take_orders(game: State, seat: str, prompt: str, mode: Mode) -> End:
    """Carry out a seat's orders, up to the one that ends them."""
    await game.read_hands(seat)
    # While plotting, orders for the board are let through so that `_check` can say how to seal them.
    verbs = [verb for verb in game.rules.verbs if mode == "turn" or verb not in ORDER_OF_PLAY]
    effort = 0
    while True:
        game.mode = mode
        given = await Ask(
            seat=seat,
            prompt=prompt,
            verbs=verbs,
            check=partial(_check, game, seat, effort),
            rule="pen",
            options=partial(options, game, seat),
        )
        effort += given.effort
        match given:
            case End():
                return given
            case Wait():
                await _lend_the_pen(game, seat, given)
            case Simultaneous():
                await _round_of_sealed_orders(game, seat)
            case _:
                await given.run(game, seat)


def _check(game: State, seat: str, effort: int, order: Order[TableOrder]) -> TableOrder:
    given = order.what
    if effort + given.effort > MOST_EFFORT:
        raise Refusal(None, "this is more moving and drawing than one turn can hold", hint='go on after "end"')
    if game.mode != "turn" and isinstance(given, PassTo):
        raise Refusal("pen", "only the seat whose turn it is can name who plays next", hint='say just "end"')
    if game.mode == "plot":
        sealed.check_plotting(game, seat, order)
    check_in_sight(game, given)
    given.check(game, seat, order)
    return given


async def _lend_the_pen(game: State, seat: str, wait: Wait) -> None:
    asking = f": {wait.question}" if wait.question else "."
    game.tell("pen", f"{seat} waits for {wait.other}{asking}")
    await Turn(wait.other, counts=False)
    await _take_orders(game, wait.other, f'Give your orders, then "end" to hand back. {seat} waits{asking}', "reply")
    await Turn(seat, counts=False)


async def _round_of_sealed_orders(game: State, seat: str) -> None:
    game.tell("sealed", f"{seat} calls for sealed orders from everyone.")
    for plotter in game.playing_from(seat):
        await _plot(game, plotter, counts=False)
    await sealed.open_all(game, plays_next=seat)
    await Turn(seat, counts=False)


async def _plot(game: State, seat: str, *, counts: bool) -> None:
    await Turn(seat, counts=counts)
    await _take_orders(game, seat, f'Seal your orders with "seal {sealed.LABEL}: ...", then "end".', "plot")
    game.plotted.append(seat)
