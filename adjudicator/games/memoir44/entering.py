"""Taking a unit from hex to hex, and what ice, wire and mines do to it on the way."""

from collections.abc import Sequence
from typing import Literal

from adjudicator.games.memoir44 import landmarks
from adjudicator.games.memoir44.dice import STAR, count_hits, hitting, throw
from adjudicator.games.memoir44.fire import silenced
from adjudicator.games.memoir44.forces import ARMOR, ENGINEERS
from adjudicator.games.memoir44.losses import hit, vacate, wound
from adjudicator.games.memoir44.medals import award, settle
from adjudicator.games.memoir44.movement import afloat
from adjudicator.games.memoir44.sides import other, title
from adjudicator.games.memoir44.state import Act, State
from adjudicator.games.memoir44.terrain import MINES
from adjudicator.games.memoir44.units import Unit
from adjudicator.hexkit.actions import Bar
from adjudicator.rulekit import draw_from
from adjudicator.text import listed

How = Literal["move", "retreat", "advance"]

_VERBS = {"move": "moves", "retreat": "retreats", "advance": "takes ground"}


async def travel(
    game: State, unit: Unit, path: Sequence[str], how: How, *, behind: str | None = None, act: Act | None = None
) -> None:
    """Take a unit along a legal path, with all that the hexes do to it. Only an ordered move has an `act`."""
    story = f"{unit.title} {_VERBS[how]} from {path[0]} to {path[-1]}"
    if len(path) > 2:
        story += f" by way of {listed(path[1:-1])}"
    game.tell(how, story, piece=unit.id, path=list(path))
    # A path is the locomotive's, so it does not show which objectives a wagon takes or leaves.
    medals_at_stake = unit.wagon is not None or not game.box.prizes.isdisjoint(path)
    medals_at_stake = medals_at_stake or "cleared-section" in game.box.data.rules
    before = _scores(game, unit.side) if medals_at_stake else None
    raids = act is not None and act.raids
    vacate(game, unit)
    entered = path[-1:] if unit.wagon else path[1:]
    for name in entered:
        if afloat(game, unit.here) and not afloat(game, name):
            unit.boats = False
        unit.craft = unit.craft and game.ground[name].terrain == "ocean"
        game.put(unit, name, behind)
        if not raids:
            await _cross_ice(game, unit)
        if unit.at is not None and name == path[-1] and how != "retreat":
            await _meet_obstacles(game, unit, act)
        if unit.at is None:
            return
        if medals_at_stake:
            settle(game)
    if medals_at_stake and _scores(game, unit.side) != before:
        mine, theirs = _scores(game, unit.side)
        game.tell("medal", f"Medals are now {mine} for {title(unit.side)} and {theirs} for {title(other(unit.side))}")
    await landmarks.visit(game, unit, retreating=how == "retreat")


async def arrive(game: State, unit: Unit, name: str, how: str) -> None:
    """Bring a unit on from off the board. It enters its hex as if it had moved there."""
    game.put(unit, name)
    game.tell("arrive", f"{unit.title} {how} {name}", piece=unit.id, path=[name])
    await _cross_ice(game, unit)
    if unit.at is not None:
        await _meet_obstacles(game, unit, None)
    if unit.at is not None:
        settle(game)
        await landmarks.visit(game, unit, retreating=False)


def _scores(game: State, seat: str) -> tuple[int, int]:
    return game.score(seat), game.score(other(seat))


async def _cross_ice(game: State, unit: Unit) -> None:
    if game.ground[unit.here].has("frozen river"):
        faces = await throw(2, f"the ice under {unit}", other(unit.side))
        wound(game, unit, faces.count(STAR), "through the ice")


async def _meet_obstacles(game: State, unit: Unit, act: Act | None) -> None:
    if unit.kind == ARMOR and "wire" in game.ground[unit.here].obstacles:
        cut_wire(game, unit)
    if not game.mined(unit, unit.here) or (act is not None and act.raids and not game.fixed("raids-meet-mines")):
        return
    if act is not None and _may_clear_mines(game, unit, act):
        act.barred = Bar("10.engineers", f"{unit} has cleared a minefield in place of battling")
        lift_mines(game, unit)
    else:
        await _set_off_mines(game, unit)


def _may_clear_mines(game: State, unit: Unit, act: Act) -> bool:
    """Engineers do it in place of a battle, so they must be free to battle."""
    return unit.force is ENGINEERS and act.barred is None and act.fought < act.battles and not silenced(game, unit)


async def _set_off_mines(game: State, unit: Unit) -> None:
    name, enemy = unit.here, other(unit.side)
    layer, strength = game.mines[name]
    if strength is None:
        cup = list(game.cup or MINES)
        drawn = await draw_from(cup, f"The strength of the minefield on {name}", enemy)
        cup.remove(drawn)
        game.cup = tuple(cup)
        strength = int(drawn)
        game.mines[name] = layer, strength
    if not strength:
        del game.mines[name]
        game.tell("mines", f"The minefield on {name} is a decoy, and is removed", at=name)
        if game.box.applies("decoy-medal", unit.side) and unit.side not in game.decoys:
            game.decoys.append(unit.side)
            award(game, unit.side, 1, "opening a lane through the mines")
            settle(game)
        return
    game.tell("mines", f"{unit} sets off a minefield of strength {strength}", at=name)
    faces = await throw(strength, f"the minefield attacks {unit}", enemy)
    await hit(game, unit, count_hits(faces, hitting(unit.force)), "to mines")


def cut_wire(game: State, unit: Unit) -> None:
    game.ground[unit.here] = game.ground[unit.here].without("wire")
    game.tell("clear", f"{unit} removes the wire", piece=unit.id, at=unit.at)


def lift_mines(game: State, unit: Unit) -> None:
    del game.mines[unit.here]
    game.tell("clear", f"{unit} clears the minefield", piece=unit.id, at=unit.at)
