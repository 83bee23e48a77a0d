"""The map as one moving piece finds it, and where it can get to (BCS 4)."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from adjudicator.board import Search
from adjudicator.games.danger_forward import supply
from adjudicator.games.danger_forward.counters import AREA_OF, ENEMY, TRUCK
from adjudicator.games.danger_forward.entry import entry_problem
from adjudicator.games.danger_forward.facts import HqValues
from adjudicator.games.danger_forward.state import State
from adjudicator.games.danger_forward.tables import SCREEN_COST
from adjudicator.games.danger_forward.terrain import Terrain
from adjudicator.hexkit.actions import Bar

Path = tuple[str, ...]
_NO_LIMIT = 200  # the allowance of an HQ whose own is not known


class Country(NamedTuple):
    """The map as one piece finds it. Equal ones share a search."""

    terrain: Terrain
    mode: str
    closed: frozenset[str]
    zone: frozenset[str]  # the enemy zones of control that affect this class
    halts: frozenset[str]
    slowed: frozenset[str]

    def cost(self, here: str, there: str) -> int | None:
        """In half points, or None if the step is barred."""
        return self.exits(here).get(there)

    def exits(self, here: str) -> Mapping[str, int]:
        exits = self.terrain.exits(here, self.mode)
        held = here in self.zone
        if not held and self.closed.isdisjoint(exits) and self.slowed.isdisjoint(exits):
            return exits
        return {
            there: cost + SCREEN_COST if there in self.slowed else cost
            for there, cost in exits.items()
            if there not in self.closed and not (held and there in self.zone)
        }


@lru_cache(maxsize=256)
def explore(country: Country, start: str, budget: int) -> Mapping[str, tuple[int, Path]]:
    """The cost and the hexes entered to each hex in reach. Drafting, signing and storing a move share one search."""
    ways = Search(start, lambda at: {} if at in country.halts and at != start else country.exits(at)).within(
        max(budget, 0)
    )
    found: dict[str, tuple[int, Path]] = {}
    for at, cost in ways.costs.items():
        found[at] = (cost, () if at == start else (*found[ways.before[at]][1], at))
    return found


class Mover:
    """What one piece of the active formation may do now. Costs are in half points."""

    def __init__(self, game: State, piece: str) -> None:
        self.game = game
        self.piece = piece
        self.unit = unit = game.units.get(piece)  # None for the HQ
        self.formation = game.active_formation
        self.start = game.hex_of(piece)
        self.area = AREA_OF.get(game.where(piece) or "")  # if it has yet to come on
        self.enemy = enemy = game.zones(ENEMY[self.formation.side])
        self.mode = unit.ratings.mode if unit else TRUCK
        self.ma = unit.ratings.ma if unit else game.fact(HqValues, self.formation.name).ma
        self.left = self._allowance() - game.doings(piece).spent
        self.rested = not game.doings(piece).moved
        self.zone = enemy.stopping(self.mode) if unit else set()
        self.slowed = enemy.screen if unit and unit.moving else set()
        self.halts = self.zone.union(game.active.traffic)
        if unit and self.mode == TRUCK:
            self.halts |= enemy.fire
        self.closed = self._closed()
        self.country = Country(
            game.terrain,
            self.mode,
            closed=frozenset(self.closed),
            zone=frozenset(self.zone),
            halts=frozenset(self.halts),
            slowed=frozenset(self.slowed),
        )
        self.cost = self.country.cost

    def _allowance(self) -> int:
        if self.ma is None:
            return _NO_LIMIT
        return self.ma if self.game.active.snafu == "partial" else 2 * self.ma

    def _closed(self) -> dict[str, Bar]:
        """The hexes that it may not enter, each with the rule and the words that follow the hex in a refusal."""
        game, unit, enemy = self.game, self.unit, self.enemy
        closed: dict[str, Bar] = {}

        def close(hexes: Iterable[str], rule: str, why: str) -> None:
            closed.update(dict.fromkeys(hexes, Bar(rule, why)))

        if unit is None:
            close(enemy.fire, "C7.5", "is in an enemy Engagement Zone, closed to an HQ")
            close(enemy.zoc.difference(game.stacks), "C6.3", "is in an enemy zone of control, closed to an HQ")
        elif unit.ratings.unprepared:
            close(enemy.screen, "C7.8", "is screened, and closed to an Unprepared unit")
        if unit is None or unit.ratings.unprepared or unit.screening or self.piece in game.active.out_of_command:
            who = "an HQ, or a unit that is Unprepared, screening or began out of command"
            close(
                game.rear(ENEMY[self.formation.side]), "C6.4", f"holds an enemy HQ or trains: {who}, cannot jump them"
            )
        if unit is not None:
            close(filter(game.full, game.active.traffic), "C7.6", "is full, and closed by Traffic")
        close(enemy.held, "C7.1", "holds an enemy unit")
        return closed

    def delay(self, at: str) -> int:
        """What an enemy Screen adds to the cost of a hex."""
        return SCREEN_COST if at in self.slowed else 0

    def destinations(self) -> dict[str, tuple[int, Path]]:
        """Every hex that the piece could reach, with the cost and the way. It needs the whole map."""
        if self.start is None:
            return self._destinations_from_off_map()
        found = dict(explore(self.country, self.start, self.left))
        del found[self.start]
        if self.rested:  # It may always go one hex.
            for at in self.game.grid.neighbours(self.start):
                if at not in found and self.cost(self.start, at) is not None:
                    found[at] = (self.left, (at,))
        return found

    def _destinations_from_off_map(self) -> dict[str, tuple[int, Path]]:
        area = self.area or ""
        found: dict[str, tuple[int, Path]] = {}
        for first in self.game.terrain.areas.get(area, ()):
            paid = self.game.terrain.entry_cost(first, self.mode)
            if paid is None or first in self.closed or entry_problem(self.game, self.piece, area, first):
                continue
            paid += self.delay(first)
            left = 0 if first in self.halts else self.left - paid
            for at, (cost, path) in explore(self.country, first, left).items():
                if at not in found or paid + cost < found[at][0]:
                    found[at] = (paid + cost, (first, *path))
        return found

    def end_problem(self, at: str) -> Bar | None:
        """Why the move may not end in a hex, if it may not."""
        game = self.game
        hq = self.formation.hq
        if self.unit is None:
            legal = supply.legal_hex(game, self.formation.side, at)
            return None if legal else Bar("C6.3", f"{at} is not a Legal Hex for an HQ: it has no road or track")
        starts = (self.start,) if self.start else game.terrain.areas.get(self.area or "", ())
        if not starts or hq is None or game.in_command(self.unit, at):
            return None
        distance = game.grid.distance(at, hq)
        if distance < max(game.grid.distance(start, hq) for start in starts) + (self.start is None):
            return None
        radius = game.radius(self.formation)
        why = f"{at} is {distance} hexes from the HQ, beyond its Command Radius of {radius}, and no closer"
        return Bar("C6.1", why)

    def cuts(self, at: str) -> str | None:
        """The enemy formation whose MSR a unit that began out of command would cut from here."""
        game, unit = self.game, self.unit
        if unit is None or unit.name not in game.active.out_of_command or not game.terrain.complete:
            return None
        cut = (at,) if unit.ratings.unprepared or unit.screening else (at, *game.grid.neighbours(at))
        for other in game.formations.values():
            if other.side == unit.side:
                continue
            route = supply.route(game, other)
            if any(it in cut for it in route.ahead + route.behind) and not supply.route(game, other, cut=cut).complete:
                return other.name
        return None
