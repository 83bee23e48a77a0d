"""The main prompt of each phase, and which rule checks each of its orders."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from adjudicator.games.beachhead.advance import check_advance
from adjudicator.games.beachhead.combat import check_fire, check_give
from adjudicator.games.beachhead.concealment import check_reveal
from adjudicator.games.beachhead.declared import DECLARATIONS, nothing
from adjudicator.games.beachhead.movement import check_move
from adjudicator.games.beachhead.options import options
from adjudicator.games.beachhead.prompts import Check
from adjudicator.games.beachhead.set_up import check_hide, check_place, check_set_up_complete
from adjudicator.games.beachhead.state import ADVANCE, ADVANCING, DEFENSIVE, MOVEMENT, PREP, SETTING_UP, State
from adjudicator.games.beachhead.wall_advantage import check_claim, check_drop
from adjudicator.games.beachhead.whole_moves import check_breach, check_dismount, check_free, check_mount
from adjudicator.hexkit.actions import Action
from adjudicator.hexkit.options import legal_line
from adjudicator.rulekit import Ask, Order

_ALWAYS = ("claim", "drop", "reveal", "give", *DECLARATIONS, "end")
MOVES = ("move", "free", "breach", "mount", "dismount")
_PROMPTS = {
    SETTING_UP: (
        'Set up: place or hide your units, seal your "set-up" and "fire plan", then end.',
        ("place", "hide", "give", "claim", "drop", "end"),
    ),
    PREP: ("Prep Fire, then move; end finishes both.", ("fire", *MOVES, "next", *_ALWAYS)),
    MOVEMENT: ("Movement Phase: move, then end.", ("fire", *MOVES, *_ALWAYS)),
    DEFENSIVE: ("Defensive Fire Phase: fire, then end.", ("fire", *_ALWAYS)),
    ADVANCING: (
        'Advancing Fire, then advance. Seal your "fire plan" before you end your turn.',
        ("fire", "advance", "next", *_ALWAYS),
    ),
    ADVANCE: ('Advance Phase: advance. Seal your "fire plan" before you end your turn.', ("fire", "advance", *_ALWAYS)),
}


class Accepted(NamedTuple):
    """An order that has passed its check, and has not yet been carried out."""

    verb: str
    action: Action


def ask_for_order(game: State, seat: str) -> Ask[Accepted]:
    prompt, verbs = _PROMPTS[game.phase]
    check = partial(_check, game, seat)
    offer = partial(options, game, seat, verbs, partial(is_legal, game, seat))
    return Ask(seat, prompt, verbs=verbs, check=check, rule="phases", options=offer)


def is_legal(game: State, seat: str, line: str) -> bool:
    return legal_line(partial(_check, game, seat), game.box.verbs, line)


def _check(game: State, seat: str, order: Order) -> Accepted:
    return Accepted(order.verb, _CHECKS[order.verb](game, seat, order))


def _check_end(game: State, seat: str, order: Order[None]) -> Action:
    if game.phase == SETTING_UP:
        check_set_up_complete(game, seat)
    return nothing


_CHECKS: Mapping[str, Check] = {
    "place": check_place,
    "hide": check_hide,
    "give": check_give,
    "fire": check_fire,
    "move": check_move,
    "free": check_free,
    "breach": check_breach,
    "mount": check_mount,
    "dismount": check_dismount,
    "claim": check_claim,
    "drop": check_drop,
    "reveal": check_reveal,
    "advance": check_advance,
    "next": _check_end,
    "end": _check_end,
    **DECLARATIONS,
}
