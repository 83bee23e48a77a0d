"""Units that come from off the board: by parachute, to an airfield, or by train."""

from functools import partial

from adjudicator.games.memoir44.entering import arrive
from adjudicator.games.memoir44.grammar import Go
from adjudicator.games.memoir44.hexes import adjacent
from adjudicator.games.memoir44.losses import lose_unseen
from adjudicator.games.memoir44.sides import other
from adjudicator.games.memoir44.state import State
from adjudicator.games.memoir44.units import Unit
from adjudicator.hexkit.actions import Action, Bar, first_hex
from adjudicator.rulekit import Ask, Option, Order, Refusal, Roll, Turn

_SCATTER = (0, 1, 1, 2, 2, 3)  # hexes from the aim, by the second die


def room_for(game: State, unit: Unit, name: str) -> bool:
    """Whether a unit that comes from off the board may be stood here."""
    here = game.ground[name]
    return name not in game.occupant and unit.kind in here.admits and here.terrain != "ocean"


# By parachute


async def drop_paratroops(game: State, seat: str) -> None:
    """They are aimed at the scenario's hexes in turn, or else at one of their owner's choice."""
    aims = game.box.sites["paratroops"] or (await _ask_for_aim(game, seat),)
    for index, unit in enumerate(game.waiting(seat, "paratroops")):
        aim = aims[index % len(aims)]
        dice = await Roll(2, 6, f"The drop of {unit}, aimed at {aim}", colours=("direction", "distance"))
        direction, scatter = dice.values
        name = game.box.grid.step(aim, direction - 1, _SCATTER[scatter - 1])
        if name is not None and room_for(game, unit, name):
            await arrive(game, unit, name, "comes down by parachute on")
        else:
            lose_unseen(unit)
            where = f"on {name}, where it cannot land" if name else "off the board"
            game.tell("eliminated", f"{unit} comes down {where}, and is lost for no medal", piece=unit.id)


async def _ask_for_aim(game: State, seat: str) -> str:
    def check(order: Order[tuple[str, ...]]) -> str:
        return order.what[0]

    await Turn(seat, counts=False)
    return await Ask(
        seat=seat,
        prompt="Aim your paratroops: drop HEX",
        verbs=("drop",),
        check=check,
        rule="paratroops",
        options=lambda piece: (Option(f"drop {name}", at=name) for name in game.box.grid),
    )


# To an airfield


def cannot_reinforce(game: State, name: str) -> Bar | None:
    rule = "10.reinforcements"
    waiting = game.waiting(game.active, "airfield")
    if not waiting:
        return Bar(rule, "you have no reinforcements waiting for an airfield")
    if not game.in_force.spare or game.phase == "battle":
        return Bar(rule, "it takes a spare order of Direct from HQ, before any battle")
    airfields = game.sites("airfield")
    for airfield in airfields:
        if game.holds(other(game.active), airfield):
            return Bar(rule, f"the enemy is on the airfield at {airfield}")
    if name not in airfields or not room_for(game, waiting[0], name):
        return Bar(rule, f"{name} is not an empty airfield hex")
    return None


def check_reinforce(game: State, order: Order[tuple[str, ...]]) -> Action:
    name = first_hex(order, order.what, partial(cannot_reinforce, game))
    return partial(_reinforce, game, name)


async def _reinforce(game: State, name: str) -> None:
    game.in_force.spare -= 1
    await arrive(game, game.waiting(game.active, "airfield")[0], name, "lands on the airfield at")


# By train


def cannot_detrain(game: State, unit: Unit, name: str) -> Bar | None:
    rule = "10.supply-train"
    platform = _hexes_of_halted_trains(game)
    if not platform or game.phase == "battle":
        return Bar(rule, "units leave only an ordered train that stands at a station, before any battle")
    if not room_for(game, unit, name) or not any(adjacent(name, at) for at in platform):
        return Bar(rule, f"{name} is not an empty hex next to the train that {unit.kind} can enter")
    return None


def _hexes_of_halted_trains(game: State) -> list[str]:
    stations = game.sites("supply-train")
    hexes: list[str] = []
    for ordered in game.acts:
        unit = game.units[ordered]
        if unit.wagon and any(at in stations for at in unit.hexes):
            hexes += unit.hexes
    return hexes


def check_detrain(game: State, order: Order[Go]) -> Action:
    aboard = {unit.id: unit for unit in game.waiting(game.active, "supply-train")}
    unit = aboard.get(order.what.unit)
    if unit is None:
        raise Refusal("10.supply-train", "that unit is not aboard a train of yours")
    name = first_hex(order, [way[-1] for way in order.what.ways], partial(cannot_detrain, game, unit))
    return partial(arrive, game, unit, name, "leaves the train at")
