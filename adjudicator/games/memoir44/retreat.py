"""Flags: the retreats open to a unit, and its owner's choice among them."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from adjudicator.games.memoir44.cover import Ignored, flags_ignored, shelter
from adjudicator.games.memoir44.entering import travel
from adjudicator.games.memoir44.forces import SHIP, TRAIN
from adjudicator.games.memoir44.grammar import Go, Way
from adjudicator.games.memoir44.hexes import ROW, distance
from adjudicator.games.memoir44.losses import hit
from adjudicator.games.memoir44.movement import Route, afloat, closed, fixed, ice_crossed
from adjudicator.games.memoir44.sides import other
from adjudicator.games.memoir44.state import State
from adjudicator.games.memoir44.trains import journeys
from adjudicator.games.memoir44.units import Unit
from adjudicator.hexkit.prompts import choose_retreat
from adjudicator.rulekit import Ask, Option, Order, Policy, Refusal
from adjudicator.text import capitalised, count


class Retreat(NamedTuple):
    path: tuple[str, ...]
    losses: int  # a figure for each step that it cannot make
    behind: str | None  # for a train


async def obey_flags(game: State, unit: Unit, flags: int, at: str, *, may_ignore: bool) -> None:
    """`at` is the hex in which the unit was attacked."""
    ignored = flags_ignored(game, unit, at) if may_ignore else Ignored()
    chosen = await _ask(game, unit, flags, _retreats(game, unit, flags, ignored))
    if len(chosen.path) > 1:
        game.retreated.append(unit.id)
        await travel(game, unit, chosen.path, "retreat", behind=chosen.behind)
    elif not chosen.losses:
        game.tell("stand", f"{unit} ignores {count(flags, 'flag')}", piece=unit.id, at=unit.at)
    if unit.at is not None:
        await hit(game, unit, chosen.losses, "because it cannot retreat")


# Where it may go


def _retreats(game: State, unit: Unit, flags: int, ignored: Ignored) -> list[Retreat]:
    """Every legal outcome. For each number of flags obeyed, as many steps as possible must be made."""
    ways = _ways_back(game, unit, flags * unit.retreats)
    furthest = ways[-1].cost
    found = []
    for obeyed in range(max(0, flags - ignored.most), max(0, flags - ignored.least) + 1):
        least = min(obeyed, furthest)
        for way in ways:
            if least <= way.cost <= obeyed * unit.retreats:
                found.append(Retreat(way.path, losses=obeyed - least, behind=way.behind))
    return found


def _ways_back(game: State, unit: Unit, most: int) -> list[Route]:
    """Staying put, then every path toward the baseline, shortest first."""
    found = [Route((unit.here,), behind=unit.behind)]
    if unit.kind == TRAIN:
        return found + journeys(game, unit, most, forward=False)
    if fixed(game, unit) or afloat(game, unit.here):
        return found
    for route in found:
        at = route.path[-1]
        if route.cost < most:
            back = (to for to in game.box.next_to[at] if _leads_back(game, unit, at, to))
            found += [Route((*route.path, to), route.cost + 1) for to in back]
    return found


def _leads_back(game: State, unit: Unit, at: str, to: str) -> bool:
    homeward = -1 if game.box.baseline[unit.side] == 1 else 1
    if ROW[to] != ROW[at] + homeward:
        return False
    if afloat(game, to) or (game.ground[to].terrain == "ocean" and unit.kind != SHIP and not unit.craft):
        return False
    return closed(game, unit, at, to) is None


def _least_harmful(game: State, retreats: list[Retreat]) -> dict[str, Retreat]:
    """One retreat for each hex on which the unit may end."""
    ends: dict[str, Retreat] = {}
    for retreat in sorted(retreats, key=lambda each: (each.losses, ice_crossed(game, each.path))):
        ends.setdefault(retreat.path[-1], retreat)
    return ends


# The owner's choice


def _ask(game: State, unit: Unit, flags: int, retreats: list[Retreat]) -> Ask[Retreat]:
    ends = _least_harmful(game, retreats)

    def check_way(way: Way) -> Retreat:
        if len(way) == 1:
            found = ends.get(way[0])
        else:
            exact = [each for each in retreats if each.path[1:] == way]
            found = min(exact, key=lambda each: each.losses, default=None)
        if found is None:
            message = f"with {count(flags, 'flag')} it cannot go to {' then '.join(way)}"
            raise Refusal("7", message, piece=unit.id, hint=f"it may end on {', '.join(ends)}")
        return found

    def check(order: Order[Go]) -> Retreat:
        if order.what.unit not in (unit.id, *unit.hexes):
            raise Refusal("7", f"it is {unit} that must retreat")
        return order.first(order.what.ways, check_way)

    def options(piece: str | None) -> Iterator[Option]:
        for name, retreat in ends.items():
            detail = "stays" if name == unit.at else count(len(retreat.path) - 1, "hex", "hexes")
            if retreat.losses:
                detail += f", and loses {count(retreat.losses, 'figure')}"
            yield Option(f"retreat {unit.id} to {name}", detail, piece=unit.id, at=name, path=retreat.path)

    prompt = capitalised(f"{unit} has {count(flags, 'flag')} against it: retreat {unit.at} to {' or '.join(ends)}")
    pick = partial(_by_policy, game, unit, ends)
    return choose_retreat(unit.side, unit.id, ends, prompt=prompt, rule="7", check=check, pick=pick, options=options)


def _by_policy(game: State, unit: Unit, ends: dict[str, Retreat], policy: Policy) -> str:
    """The hex that a standing order chooses, if it lists none that is legal."""
    enemies = [enemy.here for enemy in game.army(other(unit.side))]

    def rank(name: str) -> tuple[int, ...]:
        losses, path = ends[name].losses, ends[name].path
        room = min((distance(name, enemy) for enemy in enemies), default=0)
        by_cover = (name != unit.at, ice_crossed(game, path), -shelter(game, unit, name), len(path), -room)
        if policy.name == "away":
            return losses, -room, *by_cover
        if policy.name == "hold":
            return losses, min((distance(name, prize) for prize in game.box.prizes), default=0), *by_cover
        return losses, *by_cover

    return min(ends, key=rank)
