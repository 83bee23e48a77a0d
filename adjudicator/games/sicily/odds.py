"""The column that an attack is fought on: the strengths, and the shifts for ground and support."""

from collections.abc import Sequence
from typing import NamedTuple

from adjudicator.board import side as between
from adjudicator.games.sicily.box import ALLIES, ARMIES
from adjudicator.games.sicily.engagement import front
from adjudicator.games.sicily.island import MESSINA
from adjudicator.games.sicily.state import ISOLATED, State

ARTILLERY_RANGE = 3
_FARTHEST = 998  # the last column that can be written, where the pack does not say where the table ends

Shifts = list[tuple[str, int]]


class Battle(NamedTuple):
    """A legal attack, before any die is rolled. `naval` is the fleet and its points; `cover`, the defender's guns."""

    target: str
    attackers: tuple[str, ...]
    defenders: tuple[str, ...]
    shifts: tuple[tuple[str, int], ...]
    supported: bool = True
    artillery: tuple[str, ...] = ()
    cover: str | None = None
    air: int = 0
    naval: tuple[str, int] = ("", 0)


def ground_shifts(game: State, target: str, attackers: Sequence[str]) -> Shifts | None:
    """What terrain, height and rivers give the defender, or None if the pack cannot say."""
    island = game.island
    terrain = island.terrain.get(target)
    places = [game.at.get(name, target) for name in attackers]
    ground, climb, river = (island.figure(row, "shift") for row in (terrain, "uphill", "river"))
    if ground is None or climb is None or river is None or not game.has("most height", "river and height"):
        return None
    if any(place not in island.levels for place in (target, *places)):
        return None
    rise = island.levels[target] - max(island.levels[place] for place in places)
    above = max(0, min(game.numbers["most height"], rise))
    shifts = [(terrain or "", -ground), ("height", -climb * above)]
    if all(between(place, target) in island.rivers for place in places):
        shifts.append(("river", -river))
        if above:
            shifts.append(("river and height", -game.numbers["river and height"]))
    return shifts


def other_shifts(game: State, target: str, attackers: Sequence[str]) -> Shifts:
    """Towns, rubble, divisional integrity, combined arms and the guns across the strait."""
    shifts: Shifts = []
    if target in game.island.towns:
        town = game.island.towns[target]
        printed = game.island.figure(town, "shift")
        shifts.append((town, -1 if printed is None else -printed))
    if target in game.rubble:
        shifts.append(("rubble", -1))
    units = [game.counters[name] for name in attackers]
    # Allied airborne units never count (25.2).
    divisions = [(it.nation, it.division) for it in units if it.division and not (it.airborne and it.side == ALLIES)]
    if any(divisions.count(division) >= 3 for division in divisions):
        shifts.append(("divisional integrity", 1))
    tanks = {front(game, unit.name) for unit in units if unit.kind == "tank"}
    if tanks and any(unit.kind != "tank" and front(game, unit.name) in tanks for unit in units):
        shifts.append(("combined arms", 1))
    if _under_guns(game, target):
        shifts.append(("off-map artillery", -1))
    return shifts


def _under_guns(game: State, target: str) -> bool:
    """Whether the artillery across the strait defends a hex."""
    if game.side != ALLIES or not game.has("off-map guns", "off-map range"):
        return False
    in_range = game.grid.distance(target, MESSINA) <= game.numbers["off-map range"]
    return in_range and game.numbers["off-map guns"] > game.guns_lost


def batteries(game: State, side: str, target: str) -> list[str]:
    """A side's artillery that could fire on a hex."""
    guns = [name for name in game.at if game.counters[name].kind == "artillery" and game.owners[name] == side]
    ready = [name for name in guns if name not in game.fought and name not in game.short]
    return [name for name in ready if game.grid.distance(game.at[name], target) <= ARTILLERY_RANGE]


def within_naval_range(game: State, target: str) -> bool:
    return not game.island.coast.isdisjoint(game.grid.within(target, game.numbers.get("naval range", 0)))


def air_force(game: State) -> str:
    """The kind of air points that the phasing side spends."""
    return "air" if game.side == ALLIES else "axis air"


def may_fly(game: State) -> bool:
    """The addenda give air points only to the Allies, but an owner may know better."""
    return game.side == ALLIES or (game.fixed("axis-air") and (game.has("axis air hit") or not game.box.complete))


def fleet(game: State, attackers: Sequence[str], points: int = 1) -> str:
    """Whose ships support these attackers: their own army's, and the US Navy's if both will serve."""
    fleets = [f"{army} naval" for army in ARMIES if any(game.counters[name].nation == army for name in attackers)]
    return next((name for name in fleets if game.points.get(name, points) >= points), fleets[0])


def price(game: State, attackers: Sequence[str]) -> int:
    """The support points for an attack: one for each regiment in it, and at least one."""
    return max(1, sum(game.counters[name].regiment for name in attackers))


def strengths(game: State, battle: Battle) -> tuple[int, int]:
    """The attack and the defence, with the mean of the cup for a chit not yet drawn. Halves round up."""

    def strength(name: str, halved: bool) -> int:
        return _half(game.likely_strength(name)) if halved else game.likely_strength(name)

    attack = sum(strength(name, name in game.short) for name in battle.attackers)
    defence = sum(strength(name, game.short.get(name) == ISOLATED) for name in battle.defenders)
    return max(1, attack if battle.supported else _half(attack)), max(1, defence)


def _half(strength: int) -> int:
    return (strength + 1) // 2


def column(game: State, attack: int, defence: int, shift: int) -> int:
    """Counted from 1-1. The odds round in the defender's favour, and are shifted before the table's ends apply."""
    plain = attack // defence - 1 if attack >= defence else 1 + defence // -attack
    worst = game.numbers.get("worst odds", _FARTHEST)
    best = game.numbers.get("best odds", _FARTHEST)
    return max(1 - worst, min(best - 1, plain + shift))
