"""Reinforcements: the scenario's arrival rolls, and the choices that they leave to the players (2.1, BCS 2.1)."""

from functools import partial

from adjudicator.games.danger_forward import drops, supply
from adjudicator.games.danger_forward.box import ANY_HQ
from adjudicator.games.danger_forward.counters import AREA_OF, AREAS, ENEMY, SECTORS, SUPPORT, WAITING, entry_box
from adjudicator.games.danger_forward.data import Arrival
from adjudicator.games.danger_forward.entry import area_rule, count_entry, declare_beach, entry_problem
from adjudicator.games.danger_forward.orders import Arrive, ArriveAtHq
from adjudicator.games.danger_forward.pieces import Formation, Unit
from adjudicator.games.danger_forward.state import State
from adjudicator.hexkit.actions import Action, breach_if
from adjudicator.rulekit import Order, Refusal, Roll


async def roll_arrivals(game: State) -> None:
    """Find what arrives this turn, and place whatever leaves its owner no choice."""
    dice: dict[str, int] = {}
    late = game.late
    game.late = []
    for arrival in game.box.script.arrivals:
        first = arrival.pieces[0]
        if (arrival.turn != game.turn and first not in late) or (arrival.needs_company and not drops.landed(game)):
            continue
        if arrival.die is not None and first not in late:
            if arrival.die not in dice:
                purpose = f"Arrival of {arrival.die} ({first} comes on {', '.join(map(str, arrival.on))})"
                dice[arrival.die] = (await Roll(1, 6, purpose, seat=game.box.side_of(first))).total
            if dice[arrival.die] not in arrival.on:
                if arrival.late:
                    game.late.append(first)
                when = "delayed to the next turn" if arrival.late else "not in this game"
                game.tell("arrival", f"{', '.join(arrival.pieces)}: {when}")
                continue
        _dispatch(game, arrival)
    for formation in game.formations.values():
        join_hq(game, formation)


def _dispatch(game: State, arrival: Arrival) -> None:
    leader = next((piece for piece in arrival.pieces if piece in game.box.hqs), None)
    places = (entry_box(place) if place in AREAS else place for place in arrival.at)
    game.tell("arrival", f"Arriving at {' or '.join(places)}: {', '.join(arrival.pieces)}")
    if leader is not None:
        game.pending.append(leader)
        place = arrival.at[0]
        hexes = (place,) if place in game.grid else game.terrain.areas.get(place, ())
        sure = place in game.grid or game.terrain.complete
        if len(arrival.at) == len(hexes) == 1 and sure and _free(game, game.box.side_of(leader), hexes[0]):
            _bring_formation(game, leader, place if place in AREAS else None, hexes[0])
    elif len(arrival.at) > 1 or arrival.at == [ANY_HQ] or len(arrival.joins) > 1:
        game.pending += arrival.pieces
    else:
        hq = game.box.hqs.get(arrival.at[0])
        for unit in (game.units[name] for name in arrival.pieces):
            unit.formation = unit.formation or hq or next(iter(arrival.joins), None)
            unit.due = game.turn
            game.put(unit, WAITING if hq else entry_box(arrival.at[0]))


def _free(game: State, side: str, at: str) -> bool:
    return not game.stack(at, ENEMY[side]) and at not in game.rear(ENEMY[side])


def _bring_formation(game: State, leader: str, area: str | None, at: str) -> None:
    """The HQ and trains are placed at once. The units wait to come on, unless there is no entry area."""
    game.pending.remove(leader)
    formation = game.formations[game.box.hqs[leader]]
    formation.area = area
    formation.beachhead = at if area in SECTORS else None
    for piece in game.box.arrivals[leader].pieces:
        game.set_up(piece, entry_box(area) if area and piece in game.units else at)
        if piece in game.units:
            game.units[piece].due = game.turn
    game.tell("arrival", f"{leader} is placed in {at}", piece=leader, at=at)


def _by_hq(game: State, formation: Formation, unit: Unit) -> list[str]:
    """The hexes on and beside an HQ that a unit can be placed in, those with room first."""
    if formation.hq is None:
        return []
    hexes = (formation.hq, *game.terrain.exits(formation.hq, unit.ratings.mode))
    free = [at for at in hexes if _free(game, unit.side, at) and game.dry(at)]
    return sorted(free, key=lambda at: (at not in game.terrain.mapped and at != formation.hq) or game.full(at))


def beside_hq(game: State, formation: Formation, unit: Unit, at: str | None) -> str:
    """Where a unit comes back on the map: the hex asked for, or else the best."""
    hexes = _by_hq(game, formation, unit)
    if not hexes or (at is not None and at not in hexes):
        hint = "it may go in " + ", ".join(hexes) if hexes else None
        raise Refusal("C1.3", f"{unit.name} returns on or beside its HQ", piece=unit.name, hint=hint)
    return at or hexes[0]


def join_hq(game: State, formation: Formation) -> None:
    """Units that wait to appear at an HQ do so once it has a Complete MSR."""
    waiting = [unit for unit in game.members(formation.name) if unit.at == WAITING and unit.due <= game.turn]
    if waiting and supply.route(game, formation).complete:
        for unit in waiting:
            hexes = [SUPPORT] if unit.counter.support_only else _by_hq(game, formation, unit)
            if hexes:
                game.put(unit, hexes[0])
                where = "in Support" if hexes[0] == SUPPORT else f"in {hexes[0]}"
                game.tell("arrival", f"{unit.name} joins {formation.name} {where}", piece=unit.name)


def areas_for(game: State, piece: str) -> list[str]:
    """The entry areas that a piece may still choose."""
    place = game.where(piece)
    if place in AREA_OF:
        return [AREA_OF[place]]
    arrival = game.box.arrivals[piece]
    areas = [place for place in arrival.at if place in AREAS]
    if arrival.apart:
        areas = [area for area in areas if area != game.formations[arrival.apart].area]
    return [area for area in areas if not arrival.follows or area == game.formations[arrival.follows].area]


def parents_for(game: State, unit: Unit, area: str) -> list[str]:
    """The formations that an arriving independent unit may join in an area."""
    arrival = game.box.arrivals[unit.name]
    if not arrival.joins:
        others = (name for it in game.box.script.arrivals if area in it.at for name in it.pieces if name in game.units)
        parents = (game.box.counters[name].formation for name in others)
        return [parent for parent in parents if parent][:1]
    ready = (game.formations[name] for name in arrival.joins if game.formations[name].hq)
    return [it.name for it in ready if area not in SECTORS or area == (game.box.formations[it.name].sector or it.area)]


def _placeable(game: State, piece: str) -> bool:
    """Whether a pending piece has anywhere to go. If not, it waits for the next turn."""
    arrival = game.box.arrivals[piece]
    side = game.box.side_of(piece)
    terrain = game.terrain
    areas = areas_for(game, piece)
    if piece in game.units:
        at_hq = ANY_HQ in arrival.at and any(it.hq and it.side == side for it in game.formations.values())
        return at_hq or any(game.units[piece].formation or parents_for(game, game.units[piece], it) for it in areas)
    hexes = [at for area in areas for at in terrain.areas.get(area, ())] + [it for it in arrival.at if it in game.grid]
    open_hexes = (at for at in hexes if _free(game, side, at) and supply.legal_hex(game, side, at))
    return bool(areas and not terrain.complete) or any(open_hexes)


def still_to_place(game: State, side: str) -> list[str]:
    return [piece for piece in game.pending if game.box.side_of(piece) == side and _placeable(game, piece)]


def check_arrive(game: State, seat: str, order: Order[Arrive | ArriveAtHq]) -> Action:
    arrive = order.what
    piece = arrive.piece
    if game.box.side_of(piece) != seat:
        raise Refusal("1", f"{piece} is the other side's", piece=piece)
    if piece not in game.pending and (piece not in game.units or game.where(piece) not in AREA_OF):
        waiting = ", ".join(it for it in game.pending if game.box.side_of(it) == seat)
        hint = f"still to be placed: {waiting}" if waiting else None
        raise Refusal("C1.2", f"{piece} is not waiting to arrive", piece=piece, hint=hint)
    if isinstance(arrive, ArriveAtHq):
        return _at_hq(game, arrive)
    if piece in game.box.hqs:
        return _check_formation(game, order, arrive)
    area = _area(game, arrive)
    if arrive.at is not None:
        _check_entry(game, order, piece, area, arrive.at)
    unit = game.units[piece]
    parent = _parent(game, unit, area, arrive.join)
    return partial(_bring_unit, game, unit, parent, area=area, at=arrive.at)


def _check_formation(game: State, order: Order, arrive: Arrive) -> Action:
    """An HQ arrives, in a hex that the scenario offers or in one of an entry area."""
    hq, at = arrive.piece, arrive.at
    if at is not None and at in game.box.arrivals[hq].at:
        if not _free(game, game.box.side_of(hq), at):
            raise Refusal("C1.2", f"{at} holds an enemy piece", piece=hq)
        return partial(_bring_formation, game, hq, area=None, at=at)
    area = _area(game, arrive)
    if at is None:
        hexes = game.terrain.areas.get(area, ())
        if len(hexes) != 1 or not game.terrain.complete:
            listed = f" ({', '.join(hexes)})" if hexes else ""
            raise Refusal("C1.2", f"{hq} is placed at once", hint=f"name its hex in {area}{listed}")
        at = hexes[0]
    _check_entry(game, order, hq, area, at)
    return partial(_bring_formation, game, hq, area=area, at=at)


def _area(game: State, arrive: Arrive) -> str:
    """The entry area that an order names, or else the one that its hex implies."""
    piece, at = arrive.piece, arrive.at
    arrival = game.box.arrivals[piece]
    allowed = areas_for(game, piece)
    known = [it for it in AREAS if at in game.terrain.areas.get(it, ()) or game.beach(at or "") == it]
    fitting = [it for it in known if it in allowed] or known
    if not fitting and len(allowed) == 1:
        fitting = allowed
    area = arrive.area or next(iter(fitting), None)
    if area is not None and area in allowed:
        return area
    choice = " or ".join(allowed or [it for it in arrival.at if it not in AREAS]) or f"the sector of {arrival.follows}"
    hint = None
    if allowed and not game.terrain.complete:
        hint = f'name the area too: "arrive {piece} at {allowed[0]} HEX"'
    raise Refusal(area_rule(game), f"{piece} arrives at {choice}, not {arrive.area or at}", piece=piece, hint=hint)


def _check_entry(game: State, order: Order, piece: str, area: str, at: str) -> None:
    side = game.box.side_of(piece)
    if not _free(game, side, at):
        raise Refusal("C1.2", f"{at} holds an enemy piece", hint="use another hex, or wait and attack it", piece=piece)
    breach_if(order, entry_problem(game, piece, area, at), piece)
    if piece in game.box.hqs and not supply.legal_hex(game, side, at):
        order.breach("10", f"{at} is not a Legal Hex for an HQ and trains: it has no road or track", piece=piece)
    if at not in game.terrain.areas.get(area, ()) and game.beach(at) != area:
        order.declare("15" if area in SECTORS else "C1.2", f"it is not known whether {at} is a hex of {area}")
    declare_beach(game, order, piece, at)


def _parent(game: State, unit: Unit, area: str, wanted: str | None) -> str:
    parents = [unit.formation] if unit.formation else parents_for(game, unit, area)
    if wanted in parents or (wanted is None and len(parents) == 1):
        return wanted or parents[0]
    found = f", not {wanted}" if wanted else ""
    hint = f'add "join {parents[0]}"' if parents and not wanted else None
    raise Refusal(area_rule(game), f"{unit.name} joins {' or '.join(parents) or 'nothing'} at {area}{found}", hint=hint)


def _bring_unit(game: State, unit: Unit, formation: str, area: str, at: str | None) -> None:
    game.pending = [piece for piece in game.pending if piece != unit.name]
    unit.formation = formation
    unit.due = game.turn
    game.put(unit, at or entry_box(area))
    if at is not None:
        count_entry(game, at)
    where = f"arrives in {at}" if at else f"waits at entry area {area}"
    game.tell("arrival", f"{unit.name} of {formation} {where}", piece=unit.name, at=at)


def _at_hq(game: State, arrive: ArriveAtHq) -> Action:
    piece = arrive.piece
    arrival = game.box.arrivals[piece]
    formation = game.formations[arrive.formation]
    offered = ANY_HQ in arrival.at or formation.hq_piece in arrival.at
    if not offered or piece not in game.pending or formation.side != game.box.side_of(piece):
        raise Refusal(area_rule(game), f"{piece} does not arrive at {formation.name} HQ", piece=piece)
    if formation.hq is None:
        raise Refusal("C1.2", f"{formation.name} HQ is not on the map", piece=piece)

    def join() -> None:
        unit = game.units[piece]
        game.pending.remove(piece)
        unit.formation = unit.formation or formation.name
        unit.due = game.turn
        game.put(unit, WAITING)
        join_hq(game, formation)
        if unit.at == WAITING:
            game.tell("arrival", f"{piece} waits until {formation.name} has a Complete MSR", piece=piece)

    return join
