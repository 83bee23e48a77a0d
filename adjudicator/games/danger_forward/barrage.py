"""Artillery, naval gunfire and Attacks by Fire (2.3, BCS 5.3 and 5.4)."""

from functools import partial

from adjudicator.games.danger_forward import checks, supply
from adjudicator.games.danger_forward.counters import ALLIES, ENEMY
from adjudicator.games.danger_forward.facts import ShipValue
from adjudicator.games.danger_forward.orders import Aim, Barrage, Fire
from adjudicator.games.danger_forward.pieces import Unit
from adjudicator.games.danger_forward.state import State
from adjudicator.games.danger_forward.tables import BARRAGE, VISIBILITY
from adjudicator.games.danger_forward.zones import sees
from adjudicator.hexkit.actions import Action
from adjudicator.rulekit import Order, Refusal, Roll
from adjudicator.rulekit.unpublished import Unstated
from adjudicator.text import count

UNLIMITED_SHIP = "Abercrombie"


def strength(game: State, fire: Fire) -> int:
    """A ship puts all its points on the one target (2.3)."""
    return fire.arty + sum(game.fact(ShipValue, ship).barrage or 0 for ship in fire.ships)


def check_fire(game: State, order: Order, at: str, fire: Fire, cap: int | None, spotter: str | None = None) -> str:
    """Check a barrage, with the most points that its attack allows, or None outside one. Returns its spotter."""
    act = game.active
    total = strength(game, fire)
    if at in act.barraged:
        order.breach("C10.1", f"{at} has already been barraged in this activation")
    if fire.arty > act.arty:
        order.breach("C10.1", f"{act.formation} has {count(act.arty, 'Arty Point')} left, not {fire.arty}")
    if len(set(fire.ships)) < len(fire.ships) or not (fire.arty or fire.ships):
        raise Refusal("C10.1", "a barrage needs at least one point, and each ship only once")
    if fire.ships:
        _check_ships(game, order, at, fire.ships)
    if fire.kind == "suppress" and len(fire.ships) > 1:
        raise Refusal("C10.1", "Suppression takes one point, so name one ship")
    if fire.kind == "destroy" and cap is None and fire.arty > 1:
        order.breach("C10.1", f"a barrage on its own takes 1 Arty Point, not {fire.arty}")
    if fire.kind == "destroy" and cap is not None and total > cap:
        order.breach("38" if fire.ships else "C10.1", f"this attack takes {count(cap, 'point')} at most, not {total}")
    if spotter is None:
        return _find_spotter(game, order, at)
    _check_spotter(game, order, at, spotter)
    return spotter


def _check_ships(game: State, order: Order, at: str, ships: tuple[str, ...]) -> None:
    formation = game.active_formation
    terrain = game.terrain
    if formation.side != ALLIES:
        raise Refusal("1", "the ships are all Allied")
    if formation.airborne:
        order.breach("40", f"{formation.name} never spots for ships")
    sector = supply.route(game, formation).sector
    for ship in ships:
        if ship in game.fired:
            order.breach("41", f"{ship} has fired, and is Used until the turn ends", piece=ship)
        if game.ships[ship] != sector:
            source = f"draws supply from {sector}" if sector else "draws supply from neither sector"
            order.breach("39", f"{ship} is at {game.ships[ship]}, and {formation.name} {source}", piece=ship)
        if ship != UNLIMITED_SHIP and at not in terrain.naval:
            order.declare("35", f"it is not known whether {at} is within the Naval Gunfire Limit")
        elif ship != UNLIMITED_SHIP and not terrain.naval[at]:
            order.breach("35", f"{at} is beyond the Naval Gunfire Limit", hint=f"only {UNLIMITED_SHIP} fires so far")
        if game.fact(ShipValue, ship).barrage is None:
            lines = [f'"state {it} barrage N"' for it in ships if game.fact(ShipValue, it).barrage is None]
            if game.ground(at) is None:
                lines.append(f'"state {at} TERRAIN"')
            hint = f"read it off your copy first: {', '.join(lines)}"
            raise Unstated("C14.2", f"the Barrage value of {ship} is not known", hint=hint)
    if not terrain.complete:
        order.declare("39", f"the supply source of {formation.name} is as stated")


def _spotters(game: State) -> list[str]:
    formation = game.active_formation
    return [formation.trains_piece, *(unit.name for unit in game.members(formation.name)), formation.hq_piece]


def _check_spotter(game: State, order: Order, at: str, piece: str) -> None:
    if piece not in _spotters(game):
        raise Refusal("C10.2", f"{piece} is not of {game.active.formation}, so it cannot spot", piece=piece)
    here = checks.locate(game, piece)
    distance = game.grid.distance(here, at)
    if piece in game.active.out_of_command:
        order.breach("C10.2", f"{piece} began out of Command Radius, so it cannot spot", piece=piece)
    if distance > VISIBILITY:
        order.breach("3", f"{at} is {distance} hexes from {piece}, and visibility is {VISIBILITY}", piece=piece)
    checks.in_sight(game, order, here, at, "C10.2")


def _find_spotter(game: State, order: Order, at: str) -> str:
    """The nearest piece that sees the hex. Spotting can stop a piece, so one that has made its move comes first."""
    act = game.active
    able = []
    for piece in _spotters(game):
        place = game.hex_of(piece)
        if place is None or piece in act.out_of_command:
            continue
        distance = game.grid.distance(place, at)
        if distance <= VISIBILITY and sees(game, place, at):
            doings = game.doings(piece)
            free = piece in game.box.trains or doings.moved or doings.stopped or doings.finished
            able.append((not free, distance, piece, place))
    if not able:
        order.breach("C10.2", f"no piece of {act.formation} that began in command sees {at} within {VISIBILITY} hexes")
        return game.active_formation.hq_piece
    *_, piece, place = min(able)
    checks.in_sight(game, order, place, at, "C10.2")
    return piece


def row(game: State, unit: Unit, at: str) -> str:
    """The row of the Barrage Table that is safest for a unit."""
    ground = game.ground(at)
    if "hard" in unit.counter.traits or (unit.ratings.kind == "Stand Off" and not unit.moving):
        return "Hard"
    if ground is not None and ground.city:
        return "City"
    if game.prepared(unit) or (ground is not None and ground.covers):
        return "Terrain"
    return "Open"


async def _roll(game: State, at: str, dice: int, by: str, direct: bool) -> None:
    side = game.active_formation.side
    for unit in game.stack(at, ENEMY[side]):
        if unit.screening:
            continue
        target = row(game, unit, at)
        needed = BARRAGE[target][direct]
        column = f"{'Attack by Fire' if direct else 'Barrage'} on {target}"
        purpose = f"{by} against {unit.name} in {at}, hitting on {needed}"
        if needed < 6:
            purpose += " or more"
        values = (await Roll(dice, 6, purpose, seat=side, good="high")).values
        for value in values:
            game.looked_up("Barrage Table", column, value, "Hit" if value >= needed else "Miss")
        game.hurt(unit, sum(value >= needed for value in values), "to fire" if direct else "to the barrage")


async def bombard(game: State, at: str, fire: Fire, spotter: str) -> None:
    act = game.active
    act.arty = max(0, act.arty - fire.arty)
    act.barraged.add(at)
    game.fired += fire.ships
    guns = list(fire.ships)
    if fire.arty:
        guns.insert(0, count(fire.arty, "Arty Point"))
    kind = "Suppression" if fire.kind == "suppress" else "Destruction"
    place = game.hex_of(spotter)
    text = f"{kind} barrage on {at} with {' and '.join(guns)}, spotted by {spotter}"
    game.tell("barrage", text, sources=[place] if place else [], at=at)
    if fire.kind == "destroy":
        await _roll(game, at, dice=strength(game, fire), by="Barrage", direct=False)


def check_barrage(game: State, order: Order[Barrage]) -> Action:
    fire = order.what.fire
    checks.not_failed(game, order)

    async def barrage(at: str, spotter: str) -> None:
        game.begin(spotter).stopped = True
        await bombard(game, at, fire, spotter)

    def at_target(target: str) -> Action:
        at = checks.locate(game, target)
        checks.exposed(game, order, at, "C10.1")
        spotter = check_fire(game, order, at, fire, cap=None, spotter=order.what.spotter)
        checks.known_ground(game, at)
        return partial(barrage, at, spotter)

    return order.first(order.what.targets, at_target)


def soft(game: State, order: Order, units: list[Unit], rule: str) -> None:
    """Shock Attacks and Attacks by Fire need a hex without AV."""
    for unit in units:
        if unit.ratings.kind is not None:
            order.breach(rule, f"{unit.name} in {unit.at} has AV", hint="engage it")
        supports = game.supports(unit)
        if supports:
            order.breach("C5.4", f"{unit.name} is shielded by {supports[0].name} in Support", hint="engage it first")


def check_attack_by_fire(game: State, order: Order[Aim]) -> Action:
    unit = checks.actor(game, order, order.what.unit)
    checks.not_failed(game, order)
    if not unit.ratings.fires:
        order.breach("C10.3", f"{unit.name} has no AV that can fire", piece=unit.name)
    checks.fit_to_fight(game, order, unit)
    checks.fire_event(game, order, unit)
    here = checks.locate(game, unit.name)

    async def attack_by_fire(at: str) -> None:
        checks.spend_fire_event(game, unit)
        game.strain(2)
        game.tell("fire", f"{unit.name} attacks {at} by fire", piece=unit.name, sources=[here], at=at)
        await _roll(game, at, dice=1, by=f"Fire of {unit.name}", direct=True)
        game.active.last_fire = (unit.name, at)

    def at_target(target: str) -> Action:
        at = checks.locate(game, target)
        if not game.grid.adjacent(here, at):
            raise Refusal("C10.3", f"{at} is not adjacent to {unit.name} in {here}", piece=unit.name)
        soft(game, order, checks.exposed(game, order, at, "C10.3"), "C10.3")
        checks.known_ground(game, at)
        return partial(attack_by_fire, at)

    return order.first(order.what.targets, at_target)
