"""Regaining figures: at a hospital or an oasis, or by Medics & Mechanics."""

from collections.abc import Sequence
from functools import partial

from adjudicator.games.memoir44.dice import STAR, count_hits, throw
from adjudicator.games.memoir44.forces import INFANTRY
from adjudicator.games.memoir44.state import Act, State
from adjudicator.games.memoir44.units import Unit
from adjudicator.hexkit.actions import Action, Bar, refuse_if
from adjudicator.rulekit import Order
from adjudicator.text import count

_RULE = "10.recovery"
_HOSPITAL_DICE = 6


async def heal(game: State, unit: Unit, dice: int, source: str) -> int:
    """Roll for lost figures: each star, and each die with the unit's own symbol, regains one. Returns how many."""
    faces = await throw(dice, f"{source} for {unit}", unit.side)
    regained = max(0, min(count_hits(faces, (STAR, unit.kind)), unit.full - unit.figures))
    _restore(game, unit, regained)
    return regained


def share_out(game: State, units: Sequence[Unit], faces: Sequence[str]) -> list[Unit]:
    """Breakthrough's Medics: a figure to each unit in turn, for as long as the dice last. Returns those that gained."""
    left = list(faces)
    gains = [0] * len(units)
    for _ in faces:
        for index, unit in enumerate(units):
            face = unit.kind if unit.kind in left else STAR
            if face in left and unit.figures + gains[index] < unit.full:
                left.remove(face)
                gains[index] += 1
    for unit, regained in zip(units, gains, strict=True):
        _restore(game, unit, regained)
    return [unit for unit, regained in zip(units, gains, strict=True) if regained]


def _restore(game: State, unit: Unit, regained: int) -> None:
    unit.figures += regained
    game.tell("recover", f"{unit} regains {count(regained, 'figure')}, and has {unit.figures}", piece=unit.id)


def _refuge(game: State, unit: Unit) -> str | None:
    """The special rule that lets a unit recover where it stands."""
    for rule in ("hospital", "oasis"):
        if game.box.applies(rule, unit.side) and unit.at in game.sites(rule):
            return rule
    return None


def cannot_recover(game: State, unit: Unit, act: Act) -> Bar | None:
    if _refuge(game, unit) is None or unit.kind != INFANTRY:
        return Bar(_RULE, "only infantry recovers, at a hospital or an oasis for which the scenario allows it")
    if act.moved or act.fought or act.barred:
        return Bar(_RULE, f"{unit} has used its order this turn")
    enemy = game.enemy_beside(unit)
    if enemy:
        return Bar(_RULE, f"recovery needs no enemy adjacent, and {enemy} is")
    if not unit.damaged:
        return Bar(_RULE, f"{unit} has lost no figures")
    return None


def check_recover(game: State, order: Order[str]) -> Action:
    unit, act = game.find_ordered(order.what)
    refuse_if(cannot_recover(game, unit, act), unit.id)
    return partial(_recover, game, unit, act)


async def _recover(game: State, unit: Unit, act: Act) -> None:
    act.rooted = act.barred = Bar(_RULE, f"{unit} is recovering, and may neither move nor battle")
    refuge = _refuge(game, unit)
    dice = _HOSPITAL_DICE if refuge == "hospital" else game.in_force.held
    await heal(game, unit, dice, f"recovery at the {refuge}")
