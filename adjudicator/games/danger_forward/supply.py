"""Main Supply Routes (MSRs), Legal Hexes and Safe Paths."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from adjudicator.board import cheapest
from adjudicator.games.danger_forward.counters import ALLIES, ENEMY, OFF_MAP
from adjudicator.games.danger_forward.facts import SupplyClaim
from adjudicator.games.danger_forward.pieces import Formation, Unit
from adjudicator.games.danger_forward.state import State
from adjudicator.games.danger_forward.tables import OPTIMAL

FARGO, FARGO_SOURCE = "Fargo", "1.24"


class Route(NamedTuple):
    """A Main Supply Route. `ahead` runs from the HQ to the trains, and `behind` from the trains to the source."""

    complete: bool = False
    length: int = 0
    tracks: bool = False
    sector: str | None = None
    ahead: tuple[str, ...] = ()
    behind: tuple[str, ...] = ()

    @property
    def optimal(self) -> bool:
        return self.complete and self.length in OPTIMAL


def _search(
    game: State, side: str, starts: Iterable[str], tracks: bool, cut: Collection[str] = ()
) -> Iterator[list[str]]:
    """The shortest way to each hex of the network, nearest first.

    The Allies' includes the Beach hexes, where a friendly unit cancels an enemy zone of control (2.1c).
    """
    terrain = game.terrain
    enemy = game.zones(ENEMY[side])
    network = terrain.ways if tracks else terrain.roads
    beaches = terrain.beaches if side == ALLIES else {}
    ways = [[start] for start in starts]
    seen = {way[0] for way in ways}
    for way in ways:
        yield way
        here = way[-1]
        near = network.get(here, ())
        if here in beaches:
            near += tuple(there for there in game.grid.neighbours(here) if there in beaches)
        for there in near:
            cancelled = there in beaches and there in game.stacks
            if not (there in seen or there in enemy.held or there in cut or (there in enemy.zoc and not cancelled)):
                seen.add(there)
                ways.append([*way, there])


def _way(
    game: State, side: str, start: str, goals: Collection[str], tracks: bool, cut: Collection[str] = ()
) -> tuple[str, ...]:
    return next((tuple(way) for way in _search(game, side, [start], tracks=tracks, cut=cut) if way[-1] in goals), ())


def contested(game: State, side: str, at: str) -> bool:
    """Whether an enemy unit is in a hex, or an enemy zone of control that no friendly unit there cancels."""
    enemy = game.zones(ENEMY[side])
    return at in enemy.held or (at in enemy.zoc and at not in game.stacks)


def legal_hex(game: State, side: str, at: str) -> bool:
    """Whether the map lets an HQ or trains stand here: on a road or track, or at a supply source or entry hex."""
    terrain = game.terrain
    if not game.dry(at):
        return False
    return at not in terrain.mapped or at in terrain.ways or at in terrain.sources.get(side, ())


def route(game: State, formation: Formation, trains: str | None = None, cut: Collection[str] = ()) -> Route:
    """A formation's MSR as things stand, or with its trains elsewhere, or with more hexes `cut`."""
    trains = trains or formation.trains
    if formation.airborne:
        return Route(complete=True, tracks=True)  # 2.2b
    if formation.hq is None or trains is None or trains == OFF_MAP:
        return Route()
    if game.terrain.complete:
        return _traced(game, formation.side, hq=formation.hq, trains=trains, cut=cut)
    claim = game.fact(SupplyClaim, formation.name)
    if not claim.complete:
        return Route()
    sector = claim.sector or game.box.formations[formation.name].sector or formation.area
    return Route(complete=True, length=game.grid.distance(formation.hq, trains), tracks=claim.tracks, sector=sector)


def _traced(game: State, side: str, hq: str, trains: str, cut: Collection[str]) -> Route:
    if contested(game, side, hq) or contested(game, side, trains):
        return Route()
    cancellable = trains == hq or (side == ALLIES and trains in game.terrain.beaches)
    if not cancellable and (trains in game.zones(ENEMY[side]).zoc or trains in cut):
        return Route()
    behind = _way(game, side, trains, game.terrain.sources.get(side, ()), tracks=False, cut=cut)
    if not behind:
        return Route()
    sector = game.terrain.beaches.get(behind[-1])
    for tracks in (False, True):
        ahead = _way(game, side, hq, (trains,), tracks=tracks, cut=cut)
        if ahead:
            return Route(complete=True, length=len(ahead) - 1, tracks=tracks, sector=sector, ahead=ahead, behind=behind)
    return Route()


def blocked(game: State, formation: Formation) -> bool:
    """Whether its MSR is Blocked, or will be when it is next checked."""
    return not route(game, formation).complete and (formation.blocked > 0 or formation.trains == OFF_MAP)


def crosses(game: State, formation: Formation, own: Route) -> bool:
    """Crossing the Streams: the stretch from the HQ to the trains shares a hex with another formation's."""
    if not game.terrain.complete:
        return game.fact(SupplyClaim, formation.name).crossed
    others = (it for it in game.formations.values() if it.side == formation.side and it is not formation)
    return any(at in own.ahead for other in others for at in route(game, other).ahead)


def trains_sites(game: State, formation: Formation) -> list[str]:
    """Where the trains would complete the MSR, best first: at Optimal Distance, without tracks, well back."""
    side = formation.side
    enemy = game.zones(ENEMY[side])
    if formation.hq is None or contested(game, side, formation.hq):
        return []
    sources = [at for at in game.terrain.sources.get(side, ()) if at not in enemy.held and at not in enemy.zoc]
    fed = {way[-1]: len(way) for way in _search(game, side, sources, tracks=False)}
    ranks: dict[str, tuple[bool, bool, int, int]] = {}
    taken = game.rear(ENEMY[side])
    for tracks in (False, True):
        for way in _search(game, side, [formation.hq], tracks=tracks):
            at = way[-1]
            if at in fed and at not in taken and legal_hex(game, side, at):
                ranks.setdefault(at, (len(way) - 1 not in OPTIMAL, tracks, fed[at], len(way)))
    return sorted(ranks, key=lambda at: (ranks[at], at))


def fargo_supplied(game: State, unit: Unit) -> bool:
    """Fargo may trace straight to 1.24 (2.4)."""
    if unit.name != FARGO or unit.at is None or unit.at not in game.grid:
        return False
    if not game.terrain.complete:
        return game.fact(SupplyClaim, FARGO).complete
    return bool(_way(game, unit.side, unit.at, (FARGO_SOURCE,), tracks=True))


def safe_path(game: State, unit: Unit, mode: str | None = None) -> bool:
    """Whether a unit can trace a way to its HQ, by its own class of movement or by `mode`."""
    formation = game.parent(unit)
    at = unit.at
    terrain = game.terrain
    if formation is None or formation.hq is None or at is None or at not in game.grid:
        return True
    if game.grid.distance(at, formation.hq) <= 1 or terrain.on_edge(at):
        return True
    mode = mode or unit.ratings.mode
    hq = formation.hq
    radius = game.radius(formation)
    enemy = game.zones(ENEMY[unit.side])
    zone = enemy.cutting(mode)

    def step(here: str, there: str) -> int | None:
        if there in enemy.held or (there in zone and there not in game.stacks and there != hq):
            return None
        return 1 if there in terrain.exits(here, mode) else None

    return cheapest(game.grid, at, hq, step, None if radius is None else radius + 5, least=1) is not None


def way_back(game: State, formation: Formation) -> tuple[str, ...]:
    """From the trains to their supply source, if the map shows a way."""
    sources = game.terrain.sources.get(formation.side, ())
    return _way(game, formation.side, formation.trains, sources, tracks=False) if formation.trains else ()
