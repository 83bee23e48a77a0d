"""What may be ordered now. Every candidate goes through the rules' own check, so none offered is refused."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from adjudicator.board.tables import net
from adjudicator.games.danger_forward import (
    activation,
    arrivals,
    checking,
    combat,
    engagement,
    grammar,
    headquarters,
    movement,
    retreat,
    supply,
    written_orders,
)
from adjudicator.games.danger_forward.counters import AREA_OF, DEAD, ENEMY, SECTORS, SUPPORT
from adjudicator.games.danger_forward.pieces import Unit
from adjudicator.games.danger_forward.state import State
from adjudicator.hexkit.options import legal_line, selectable
from adjudicator.hexkit.wording import half_points, signed
from adjudicator.rulekit import Ask, Option, Order, Refusal
from adjudicator.rulekit.lists import distinct

Legal = Callable[[str], bool]


def _tester(game: State, check: Callable[[Order], object]) -> Legal:
    return partial(legal_line, check, grammar.verbs(grammar.Reader(game.box)))


def reinforcing(game: State, side: str, piece: str | None) -> Iterator[Option]:
    legal = _tester(game, partial(checking.reinforcing, game, side))
    if piece is not None:
        yield from (option for option in _preparations(game, side, piece) if legal(option.order))
        return
    for name in game.box.piece_names:
        if game.box.side_of(name) == side and any(legal(it.order) for it in _preparations(game, side, name)):
            yield Option("", "arrives now" if name in game.pending else "", piece=name)
    for it in game.formations.values():
        lines = (f"unassign 1 arty from {it.name}", f"assign 1 arty to {it.name}")
        yield from map(Option, filter(legal, lines))
    if legal("end"):
        yield Option("end")


def _preparations(game: State, side: str, piece: str) -> Iterator[Option]:
    """What a piece might be told as a turn begins, legal or not."""
    unit = game.units.get(piece)
    parents = [it.name for it in game.formations.values() if it.side == side and it.hq]
    if piece in game.ships:
        yield from (Option(f"ship {piece} to {sector}", piece=piece) for sector in SECTORS)
    elif piece in game.pending or (unit and unit.at in AREA_OF):
        yield from _entries(game, piece)
        yield from (Option(f"arrive {piece} at {it}", piece=piece) for it in parents)
    if unit is not None:
        for verb in ("flip", "replace", "support", "unsupport", "unassign"):
            yield Option(f"{verb} {piece}", piece=piece)
        yield from (Option(f"assign {piece} to {it}", piece=piece) for it in parents)


def _entries(game: State, piece: str) -> Iterator[Option]:
    unit = game.units.get(piece)
    for at in game.box.arrivals[piece].at:
        if at in game.grid:
            yield Option(f"arrive {piece} at {at}", piece=piece, at=at)
    for area in arrivals.areas_for(game, piece):
        hexes = game.terrain.areas.get(area, ())
        if unit is None or unit.formation is not None:
            yield from (Option(f"arrive {piece} at {area} {at}", piece=piece, at=at) for at in hexes)
            continue
        for parent in arrivals.parents_for(game, unit, area):
            yield from (Option(f"arrive {piece} at {area} {at} join {parent}", piece=piece, at=at) for at in hexes)
            yield Option(f"arrive {piece} at {area} join {parent}", "wait off the map", piece=piece)


def choosing(game: State, side: str, piece: str | None) -> Iterator[Option]:
    legal = _tester(game, partial(checking.choosing, game, side))
    for formation in activation.unused(game, side):
        name = formation.name
        if piece not in (None, formation.hq_piece):
            continue
        lines = activation.missing_facts(game, formation)
        if lines:
            yield Option("", "first " + "; ".join(lines), piece=formation.hq_piece)
            continue
        modifiers = activation.snafu_modifiers(game, formation, supply.route(game, formation))
        detail = "; ".join([f"SNAFU {net(modifiers):+}", *signed(modifiers)])
        for line in (f"activate {name}", f"activate {name} {'lift' if formation.prepared else 'prepared'}"):
            if legal(line):
                yield Option(line, detail, piece=piece)
        if legal(f"recover {name}"):
            yield Option(f"recover {name}", "do nothing" if formation.used else "shed a level of Fatigue", piece=piece)


def acting(game: State, piece: str | None) -> Iterator[Option]:
    act = game.active
    formation = game.active_formation
    legal = _tester(game, partial(checking.acting, game))
    if piece is not None:
        yield from _of_piece(game, piece, legal)
        return
    targets = [at for at in game.stacks if game.stack(at, ENEMY[formation.side])]
    for at in distinct([*game.held, *targets]):
        if act.objectives_left and legal(f"obj {at}"):
            yield Option(f"obj {at}", at=at, target=at)
    if act.marked:
        for at in targets:
            lines = [f"barrage {at}", *(f"barrage {at} with {ship}" for ship in game.ships)]
            yield from (Option(line, at=at) for line in lines if legal(line))
    pieces = [*(unit.name for unit in game.members(formation.name)), formation.hq_piece, formation.trains_piece]
    yield from selectable(it for it in pieces if game.where(it) is not None and any(_of_piece(game, it, legal)))
    if legal("recover"):
        yield Option("recover", "shed a level of Fatigue")
    yield Option("end")


def _of_piece(game: State, piece: str, legal: Legal) -> Iterator[Option]:
    formation = game.active_formation
    unit = game.units.get(piece)
    here = game.hex_of(piece)
    if piece == formation.trains_piece:
        sites = supply.trains_sites(game, formation) if game.terrain.complete else []
        yield from (Option(f"trains {at}", piece=piece, at=at) for at in sites if legal(f"trains {at}"))
    elif piece == formation.hq_piece:
        yield from _moves(game, piece, legal)
        if here is not None:
            yield from _withdrawals(piece, headquarters.hq_ends(game, formation, here), "costs Fatigue", legal)
    elif unit is not None and unit.formation == formation.name:
        lines = (f"flip {piece}", f"screen {piece}", f"screen {piece} off")
        yield from (Option(line, piece=piece) for line in lines if legal(line))
        yield from _moves(game, piece, legal)
        yield from _strikes(game, unit, legal)
        if here is not None:
            yield from _withdrawals(piece, retreat.ends(game, unit, here), "costs a step", legal)


def _withdrawals(piece: str, ends: list[str], detail: str, legal: Legal) -> Iterator[Option]:
    for at in ends:
        if legal(f"withdraw {piece} to {at}"):
            yield Option(f"withdraw {piece} to {at}", detail, piece=piece, at=at)


def _moves(game: State, piece: str, legal: Legal) -> Iterator[Option]:
    try:
        mover = movement.ready(game, Order("move", None, ""), piece)
    except Refusal:
        return
    if game.terrain.complete:
        for at, (cost, path) in mover.destinations().items():
            strays = mover.unit is None and written_orders.strays(game, mover.formation, path)
            if not strays and not mover.end_problem(at) and not mover.cuts(at):
                drawn = (mover.start, *path) if mover.start else path
                yield Option(
                    f"move {piece} {' '.join(path)}", f"{half_points(cost)} MP", piece=piece, at=at, path=drawn
                )
        return
    start = mover.start or mover.formation.hq or ""
    for at in game.grid.within(start, min(12, max(1, mover.left))):
        ahead = mover.formation.route if mover.unit is None else ()
        via = ahead[: ahead.index(at)] if at in ahead else ()
        line = f"move {piece} {' '.join((*via, at))}" if via else f"move {piece} to {at}"
        if legal(line):
            yield Option(line, "declared", piece=piece, at=at)


def _strikes(game: State, unit: Unit, legal: Legal) -> Iterator[Option]:
    name = unit.name
    here = game.hex_of(name)
    near = game.grid.within(here, 3) if here else game.terrain.areas.get(AREA_OF.get(unit.at or "", ""), ())
    for at in near:
        if not game.stack(at, ENEMY[unit.side]):
            continue
        for verb in ("attack", "shock", "engage", "fire", "push"):
            option = Option(f"{verb} {name} at {at}", piece=name, at=at, target=at)
            if not legal(option.order):
                continue
            if verb == "engage":
                option = replace(option, detail=f"2d6{engagement.odds(game, unit, at):+}")
            elif verb in ("attack", "shock"):
                odds = combat.odds(game, combat.Attack(unit, here, at, shock=verb == "shock"))
                extras = tuple((it, f" {it}") for it in _help_for(game, verb) if legal(f"{option.order} {it}"))
                option = replace(option, detail=f"2d6{odds:+}", extras=extras)
            yield option
    if "recon" in unit.counter.traits:
        for at in distinct([*game.held, *game.stacks]):
            if legal(f"recon {name} at {at}"):
                yield Option(f"recon {name} at {at}", f"on {unit.ratings.ar} or less", piece=name, at=at, target=at)


def _help_for(game: State, verb: str) -> Iterator[str]:
    """What might be added to an attack, legal or not."""
    if verb == "attack":
        yield from (f"assist {unit.name}" for unit in game.members(game.active.formation))
    yield from ("suppress", "destroy 1", "destroy 2", "destroy 3")
    yield from (f"{kind} with {ship}" for ship in game.ships for kind in ("suppress", "destroy"))


def widened(game: State, ask: Ask[Any], piece: str | None, plain: list[Option]) -> Iterator[Option]:
    """For the play page: the `plain` options, with fleets of ships, the hex that a unit returns in, and `lift`."""
    legal = _tester(game, ask.check)
    for option in plain:
        yield _with_fleets(game, option, legal) if option.order.startswith(("attack ", "shock ")) else option
        if option.order == "again" and legal("again lift"):
            yield replace(option, order="again lift")
    if piece is None and "barrage" in ask.verbs:
        offered = [option.order for option in plain]
        for at in distinct(option.at for option in plain if option.at and option.order.startswith("barrage ")):
            fleets = _fleets(game, f"barrage {at}", legal)
            lines = (f"barrage {at}{arty} with {ships}" for arty in ("", " arty") for ships in fleets)
            yield from (Option(line, at=at) for line in lines if line not in offered and legal(line))
    elif piece in game.units and "replace" in ask.verbs:
        yield from (option for option in _returns(game, game.units[piece]) if legal(option.order))


def _fleets(game: State, order: str, legal: Legal) -> list[str]:
    """Each ship that may fire for this order, and then more and more of them together."""
    ships = [ship for ship in game.ships if legal(f"{order} with {ship}")]
    return [*ships, *(", ".join(ships[:number]) for number in range(2, len(ships) + 1))]


def _with_fleets(game: State, attack: Option, legal: Legal) -> Option:
    fleets = _fleets(game, f"{attack.order} destroy", legal)
    fires = (f"destroy{arty} with {ships}" for arty in ("", " 1", " 2") for ships in fleets)
    more = [(fire, f" {fire}") for fire in fires if legal(f"{attack.order} {fire}")]
    return replace(attack, extras=(*(extra for extra in attack.extras if extra not in more), *more))


def _returns(game: State, unit: Unit) -> list[Option]:
    """Where a unit might come back on the map, legal or not."""
    verb = {DEAD: "replace", SUPPORT: "unsupport"}.get(unit.at or "")
    parent = game.parent(unit)
    if verb is None or parent is None or parent.hq is None:
        return []
    return [Option(f"{verb} {unit.name} at {at}", piece=unit.name, at=at) for at in game.grid.within(parent.hq, 1)]
