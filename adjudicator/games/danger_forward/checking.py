"""Which check answers each order, at each of the three main prompts. A check changes nothing: it returns what to do."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from adjudicator.games.danger_forward import (
    activation,
    arrivals,
    assignment,
    barrage,
    combat,
    drops,
    engagement,
    movement,
    objectives,
    posture,
    replacements,
    stating,
    trains,
    withdrawal,
)
from adjudicator.games.danger_forward.pieces import Formation
from adjudicator.games.danger_forward.state import State
from adjudicator.hexkit.actions import Action
from adjudicator.rulekit import Order, Refusal

REINFORCING: dict[str, Callable[[State, str, Order], Action]] = {
    "arrive": arrivals.check_arrive,
    "flip": assignment.check_flip,
    "replace": replacements.check_replace,
    "ship": assignment.check_ship,
    "assign": assignment.check_assign,
    "unassign": assignment.check_unassign,
    "support": assignment.check_support,
    "unsupport": assignment.check_unsupport,
    "state": stating.check_state,
}
ACTIVITIES: dict[str, Callable[[State, Order], Action]] = {
    "obj": objectives.check_objectives,
    "flip": posture.check_flip,
    "move": movement.check_move,
    "trains": trains.check_trains,
    "engage": engagement.check_engage,
    "fire": barrage.check_attack_by_fire,
    "attack": combat.check_attack,
    "shock": combat.check_shock,
    "barrage": barrage.check_barrage,
    "recon": objectives.check_recon,
    "screen": posture.check_screen,
    "push": posture.check_push,
    "withdraw": withdrawal.check_withdraw,
}


class Choice(NamedTuple):
    """The formation whose activation it is, and how it spends it."""

    formation: Formation
    recovers: bool = False
    prepared: bool | None = None


def reinforcing(game: State, side: str, order: Order) -> Action | None:
    """An order of the Reinforcement and Assignment Phases. None ends them."""
    if order.verb != "end":
        return REINFORCING[order.verb](game, side, order)
    due = arrivals.still_to_place(game, side)
    if due:
        hint = f'write "arrive {due[0]} at ..."; it comes at {" or ".join(game.box.arrivals[due[0]].at)}'
        raise Refusal("C1.2", f"still to be placed: {', '.join(due)}", hint=hint)
    unsure = drops.unsure_landings(game, side)
    if unsure:
        order.declare("24", f"the paratroops in {', '.join(unsure)} are taken to be on land in the playing area")
    return None


def choosing(game: State, side: str, order: Order) -> Choice | Action:
    """The choice of a formation, or a fact that is stated before it."""
    if order.verb == "state":
        return stating.check_state(game, side, order)
    if order.verb == "recover":
        formation = activation.check_choice(game, side, order.what)
        if not formation.used:  # A Used one has no Initial Activation to spend, so it only does without a Second.
            activation.check_recovery(game, order, formation)
        return Choice(formation, recovers=True)
    formation = activation.check_choice(game, side, order.what.formation)
    activation.check_start(game, order, formation, second=formation.used)
    return Choice(formation, prepared=order.what.prepared)


def acting(game: State, order: Order) -> Action | Literal["end", "recover"]:
    """An order of the active formation."""
    formation = game.active_formation
    if order.verb == "end":
        return "end"
    if order.verb == "recover":
        if game.active.snafu != "fail" or game.active.begun or order.what not in (None, formation.name):
            raise Refusal("C4.2", "only a failed activation, with nothing done in it, becomes a Recovery")
        activation.check_recovery(game, order, formation)
        return "recover"
    if order.verb == "state":
        return stating.check_state(game, formation.side, order)
    return ACTIVITIES[order.verb](game, order)
