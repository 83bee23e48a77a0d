"""Entry areas and beaches: where a piece may come on to the map, and how many may (2.1)."""

from adjudicator.games.danger_forward.counters import SECTORS
from adjudicator.games.danger_forward.state import State
from adjudicator.hexkit.actions import Bar
from adjudicator.rulekit import Order
from adjudicator.rulekit.unpublished import squash


def area_rule(game: State) -> str:
    """The rule that gives this scenario its playing area and arrivals."""
    return {"east": "67", "west": "68"}.get(game.terrain.playing or "", "66")


def entry_cap(game: State, area: str) -> int | None:
    """How many units each hex of an entry area takes this turn, if there is a limit."""
    due = (it for it in game.box.script.arrivals if it.turn == game.turn and area in it.at)
    return min((it.cap for it in due if it.cap is not None), default=None)


def entry_problem(game: State, piece: str, area: str, at: str, ahead: int = 0) -> Bar | None:
    """Why a piece cannot come on in a hex, behind `ahead` others in the same order, if anything is known against it."""
    terrain = game.terrain
    if at not in terrain.areas.get(area, ()) and game.beach(at) != area and (at in terrain.mapped or game.beach(at)):
        hexes = ", ".join(terrain.areas.get(area, ())) or "not on record"
        return Bar("15" if area in SECTORS else "C1.2", f"{at} is not a hex of entry area {area} ({hexes})")
    if not game.dry(at):
        return Bar("C1.2", f"{at} is not land in the playing area")
    cap = entry_cap(game, area)
    units = game.entered.get(at, 0) + ahead + 1
    if cap is not None and units > cap:
        return Bar("56", f"this would make {units} units to arrive in {at}, and an entry hex takes {cap}")
    return beach_problem(game, piece, at)


def _beachhead(game: State, piece: str) -> str | None:
    """The hex whose named beach a piece must keep to: that of the HQ with which it arrives by sea (2.1b)."""
    arrival = game.box.arrivals.get(piece)
    if arrival is None or game.box.script.whole_sector or not game.fixed("named-beaches"):
        return None
    return next((game.formations[game.box.hqs[it]].beachhead for it in arrival.pieces if it in game.box.hqs), None)


def beach_problem(game: State, piece: str, at: str) -> Bar | None:
    first = _beachhead(game, piece)
    ours, there = first and game.beach_name(first), game.beach_name(at)
    if ours and there and squash(ours) != squash(there):
        return Bar("15b", f"{at} is part of {there}, and the formation of {piece} has landed on {ours} ({first})")
    return None


def declare_beach(game: State, order: Order, piece: str, at: str) -> None:
    """On a whole map that names no beach, each sector is one beach."""
    first = _beachhead(game, piece)
    names = [game.beach_name(it) for it in (first, at) if it]
    if first not in (None, at) and not all(names) and (any(names) or not game.terrain.complete):
        order.declare("15b", f"it is not known whether {at} and {first} are parts of one named beach")


def count_entry(game: State, at: str) -> None:
    game.entered[at] = game.entered.get(at, 0) + 1
