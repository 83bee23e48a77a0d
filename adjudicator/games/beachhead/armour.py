"""What a hit does to a vehicle: where it strikes, the To Kill roll, and the wreck."""

from typing import NamedTuple

from adjudicator.board.corners import bearings
from adjudicator.board.tables import net
from adjudicator.games.beachhead.aiming import Shot, piercing
from adjudicator.games.beachhead.concealment import expose
from adjudicator.games.beachhead.morale import break_unit
from adjudicator.games.beachhead.state import State, working
from adjudicator.games.beachhead.tables import HEAT, KILL_TABLE
from adjudicator.games.beachhead.units import Unit
from adjudicator.rulekit.unpublished import Dice


class _Plate(NamedTuple):
    """Where a shot strikes."""

    place: str  # hull, turret or belly
    aspect: str  # front, side or rear
    armour: int | None  # None for a belly that the scenario does not give


def calibre(unit: Unit) -> int:
    return int((unit.counter.gun or "0").rstrip("L*"))


def charge(shot: Shot) -> tuple[int, int]:
    """A shaped charge's kill number, and its firepower against infantry."""
    return HEAT["panzerfaust" if shot.ammunition == "faust" else shot.firers[0].counter.heat or ""]


async def strike(game: State, shot: Shot, target: Unit, to_hit: Dice, *, hull_down: bool, belly: bool) -> None:
    """`belly` is a shot at a vehicle that is rearing over a wall or Bocage."""
    counter = target.counter
    coloured, white = to_hit.values
    high = coloured < white
    await expose(game, [target])
    if hull_down and not high:
        game.tell("hit", f"{target.id} is hull down, and the shot strikes the wall", piece=target.id)
        return
    if counter.hull is None:
        wreck(game, target, "is unarmoured, and is destroyed")
        return
    if belly and high:
        plate = _Plate("belly", "front", counter.belly)
    else:
        spine = target.turret if high else target.facing
        aspect = "front" if belly else _aspect(game, target, spine, shot.firers[0].at)
        front, flank = counter.turret if high and counter.turret else counter.hull
        plate = _Plate("turret" if high else "hull", aspect, front if aspect == "front" else flank)
    where = "belly" if plate.place == "belly" else f"{plate.aspect} {plate.place}"
    game.tell("hit", f"{target.id} is hit on the {where}", piece=target.id, at=target.at, place=where)
    result = await _roll_to_kill(game, shot, target, plate, critical=to_hit.total == 2)
    if result in ("burns", "destroyed", "immobilised", "shocked"):
        if belly and shot.exposure is not None and shot.exposure.entry.origin is not None:
            game.put(target, shot.exposure.entry.origin)
        _disable(game, target, result)


async def _roll_to_kill(game: State, shot: Shot, target: Unit, plate: _Plate, *, critical: bool) -> str:
    firer = shot.firers[0]
    dice = await game.dice(f"{firer.id} to kill {target.id}", shot.seat)
    if plate.armour is None:
        game.tell("reminder", f"The scenario gives {target.id} no belly armour: read the roll, and use mark")
        return "no effect"
    shaped = shot.ammunition != "ap"
    basic = charge(shot)[0] if shaped else piercing(firer.counter)
    close = game.ground.grid.distance(firer.at, shot.at) <= (2 if 37 <= calibre(firer) <= 57 else 1)
    terms = [
        ("critical hit", basic if critical else 0),
        ("close range", 1 if close and not shaped else 0),
        ("rear", 1 if plate.aspect == "rear" else 0),
        ("armour", -plate.armour),
    ]
    number = basic + net(terms)
    roll = dice.total
    story = f"basic {basic}, {working(terms)}"
    if shaped and _skirted(target, plate):
        roll += min(dice.values)
        story += f"; Schuerzen double the lower die, +{min(dice.values)}"
    result = "dud" if dice.total == 12 else _damage(roll, number, plate.place)
    game.looked_up(KILL_TABLE, str(number), roll, result, story)
    if result == "possible shock":
        check = await game.dice(f"the crew of {target.id}, morale {target.morale}, against shock", target.side)
        if check.total > target.morale:
            return "shocked"
    return result


def _skirted(target: Unit, plate: _Plate) -> bool:
    """Schuerzen guard the sides, and the back of a turret that turns."""
    turret_rear = plate.aspect == "rear" and plate.place == "turret" and target.counter.traverse != "none"
    return "schuerzen" in target.marks and (plate.aspect == "side" or turret_rear)


def _aspect(game: State, target: Unit, spine: int, source: str) -> str:
    """The face that a shot meets. Along a hexspine it is the better one for the target."""
    sides = {(side - spine) % 6 for side in bearings(game.ground.grid, target.at, source)}
    if sides & {0, 1}:
        return "front"
    return "side" if sides & {2, 5} else "rear"


def _damage(roll: int, number: int, place: str) -> str:
    if roll < number:
        return "burns" if 2 * roll <= number else "destroyed"
    if roll == number:
        return "shocked" if place == "turret" else "immobilised"
    return "possible shock" if roll == number + 1 else "no effect"


def _disable(game: State, target: Unit, result: str) -> None:
    if result in ("burns", "destroyed"):
        wreck(game, target, "burns" if result == "burns" else "is destroyed")
        return
    target.marks.discard("motion")
    target.marks.add("shocked" if result == "shocked" else "immobile")
    game.tell("hit", f"{target.id} is {result} in {target.at}", piece=target.id, at=target.at)


def wreck(game: State, vehicle: Unit, why: str) -> None:
    riders = game.held(vehicle)
    game.eliminate(vehicle, f"{why} in {vehicle.at}")
    for rider in riders:
        break_unit(game, rider)
