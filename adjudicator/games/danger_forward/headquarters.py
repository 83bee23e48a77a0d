"""An HQ that retreats, and what happens to an HQ or trains that an enemy unit jumps."""

from collections.abc import Sequence
from functools import partial

from adjudicator.games.danger_forward import retreat, supply
from adjudicator.games.danger_forward.counters import ENEMY, OFF_MAP
from adjudicator.games.danger_forward.pieces import Formation
from adjudicator.games.danger_forward.state import State
from adjudicator.hexkit.actions import Bar, refuse_if
from adjudicator.rulekit import Order, Refusal


async def jump(game: State, side: str, entered: Sequence[str], behind: dict[str, tuple[str, ...]]) -> None:
    """Displace the enemy HQs and trains in hexes that `side` has entered. `behind` is from `lines_behind`."""
    for formation in game.formations.values():
        if formation.side == side:
            continue
        if formation.trains in entered:
            _jump_trains(game, formation, behind.get(formation.name, ()))
        if formation.hq is not None and formation.hq in entered:
            await _jump_hq(game, formation, formation.hq)


def _jump_trains(game: State, formation: Formation, way: Sequence[str]) -> None:
    """They go at least ten hexes back along their MSR, or else off the map."""
    piece = formation.trains_piece
    start = formation.trains
    back = next((at for at in way[10:] if not supply.contested(game, formation.side, at)), OFF_MAP)
    formation.trains = back
    formation.ghost = True
    where = "off the map" if back == OFF_MAP else f"back to {back}"
    game.tell("jumped", f"{piece} are jumped in {start}, and go {where}", piece=piece, at=start)


async def _jump_hq(game: State, formation: Formation, start: str) -> None:
    piece = formation.hq_piece
    game.tell("jumped", f"{piece} is jumped in {start}", piece=piece, at=start)
    hexes = hq_ends(game, formation, start)
    if hexes:
        prompt = f"Move {piece} at least 3 hexes, to a Legal Hex"
        allow = partial(check_end, game, formation, start)
        end = await retreat.choose_end(game, piece, hexes, prompt=prompt, allow=allow)
        displace(game, formation, start, end or start)


def lines_behind(game: State, side: str, entered: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """For enemy trains about to be jumped, the way back to their source."""
    threatened = (it for it in game.formations.values() if it.side != side and it.trains in entered)
    return {it.name: supply.way_back(game, it) for it in threatened}


def hq_ends(game: State, formation: Formation, start: str) -> list[str]:
    """The nearer hexes that an HQ may retreat to."""
    for nearest in range(3, 60, 3):
        ring = (at for distance in range(nearest, nearest + 3) for at in game.grid.ring(start, distance))
        found = [at for at in ring if _hq_problem(game, formation, start, at) is None]
        if found:
            return found
    return []


def _hq_problem(game: State, formation: Formation, start: str, at: str) -> Bar | None:
    side = formation.side
    distance = game.grid.distance(start, at)
    if distance < 3:
        return Bar("C6.4", f"{at} is only {distance} from {start}, and a retreating HQ goes at least 3 hexes")
    if not game.dry(at) or not (formation.airborne or supply.legal_hex(game, side, at)):  # 2.2b
        return Bar("C6.3", f"{at} is not a Legal Hex: it has no road or track")
    if supply.contested(game, side, at) or at in game.zones(ENEMY[side]).fire or at in game.rear(ENEMY[side]):
        return Bar("C6.3", f"{at} is held by the enemy, or lies in an enemy zone")
    return None


def check_end(game: State, formation: Formation, start: str, order: Order, at: str | None) -> None:
    if at is None:
        raise Refusal("C6.4", "an HQ stays on the map")
    refuse_if(_hq_problem(game, formation, start, at), formation.hq_piece)
    if at not in game.terrain.mapped:
        order.declare("C6.3", f"it is not known whether {at} is a Legal Hex")


def displace(game: State, formation: Formation, start: str, end: str) -> None:
    formation.hq = end
    formation.coordination = True
    formation.prepared = False
    formation.ghost = not formation.airborne
    piece = formation.hq_piece
    game.tell("retreat", f"{piece} falls back to {end} and takes a Coordination marker", piece=piece, path=[start, end])
