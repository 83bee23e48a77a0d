"""The orders that bring units by sea and air: second waves, reinforcements, end-runs and sea transport."""

from collections.abc import Sequence

from adjudicator.games.sicily import plots
from adjudicator.games.sicily.box import ABSENT, AFLOAT, ALLIES, AXIS, ELIMINATED, EVACUATED, POOL, WAITING
from adjudicator.games.sicily.invasion import come_ashore, come_down
from adjudicator.games.sicily.island import MESSINA, under_fighter_cover
from adjudicator.games.sicily.movement import check_lines, check_unmoved
from adjudicator.games.sicily.state import State
from adjudicator.hexkit.actions import Action
from adjudicator.hexkit.grammar import Going
from adjudicator.rulekit import Order, Refusal
from adjudicator.rulekit.lists import distinct
from adjudicator.text import listed


def wait(game: State, name: str) -> Refusal | None:
    """Why a unit cannot arrive in this player turn, if it cannot."""
    unit = game.counters[name]
    box = game.off.get(name)
    if box is None or box in (ELIMINATED, EVACUATED):
        return Refusal("25", f"{name} is {box or 'already on the map'}")
    if box == AFLOAT and game.room(game.afloat[name], ALLIES) > 0:
        return None
    if name in game.ready:
        if game.round >= game.ready[name]:
            return None
        rule = "23" if unit.nation == "us" else "24"
        return Refusal("assault" if box == AFLOAT else rule, f"{name} may land from the next Allied turn")
    if box == ABSENT:
        if unit.entry == "variable" and "par 3" not in game.numbers:
            return None
        return Refusal("32" if unit.entry == "variable" else "22", f"{name} is not in this game so far")
    if box == POOL and game.turn not in game.calls:
        turns = ", ".join(map(str, sorted(set(game.calls)))) or "none"
        return Refusal("31", f"{name} is in the pool, and the plotted reinforcement turns are {turns}")
    if box == WAITING and unit.turn is not None and game.turn < unit.turn:
        return Refusal("25", f"{name} is due on turn {unit.turn}, and this is turn {game.turn}")
    return None


def allowance(game: State) -> int | None:
    """How many more units may leave the pool this turn, if the pack says."""
    each = game.numbers.get("plotted reinforcements")
    return None if each is None else each * game.calls.count(game.turn) - game.tally.get("pool", 0)


def spare_ports(game: State) -> int:
    """Each captured port frees one port unit: our stand-in for 27.17."""
    landed = sum(unit.entry == "port" and game.off.get(name) != WAITING for name, unit in game.counters.items())
    return len(game.allied_ports()) - landed


def _check_due(game: State, order: Order, names: Sequence[str]) -> None:
    for name in names:
        unit = game.own(name)
        refusal = wait(game, name)
        if refusal:
            if refusal.rule != "assault" or game.box.complete:
                raise refusal
            order.declare("assault", "the pack does not say what becomes of a landing on a held beach")
        if game.off[name] == ABSENT:
            order.declare("32", "the pack has no table of variable reinforcements")
        if unit.entry == "optional" and "optional cost" not in game.numbers:
            order.declare("25", "the pack does not say what optional reinforcements cost")
    pooled = sum(game.off[name] == POOL for name in names)
    if pooled:
        left = allowance(game)
        if left is None:
            order.declare("31", "the pack does not say how many reinforcements an invasion brings")
        elif pooled > left:
            order.breach("plot-limits", f"{pooled} units would leave the pool, and {left} more may this turn")
    ported = sum(game.counters[name].entry == "port" for name in names)
    if ported:
        if not game.box.complete:
            order.declare("25", "the pack does not say when port units arrive")
        elif ported > spare_ports(game):
            spare = max(0, spare_ports(game))
            order.breach("port-units", f"each captured port frees one port unit, and {spare} are to spare")


def _arrive(game: State, name: str) -> None:
    if game.off[name] == POOL:
        game.count("pool")
    if game.counters[name].entry == "optional" and game.off[name] in (POOL, WAITING):
        game.spent += game.numbers.get("optional cost", 0)


def harbours(game: State, name: str) -> list[str]:
    """Where a unit may come ashore: its own beaches while one has room, and else its army's, or a captured port."""
    unit = game.counters[name]
    if unit.side == AXIS:
        return [] if MESSINA in game.allied else [MESSINA]
    ports = game.allied_ports()
    if unit.entry == "port":
        return ports
    own = [game.afloat[name]] if name in game.afloat else []
    if game.round < game.ready.get(name, 0):
        return own
    bound = [place for place in game.beaches.get(name, ()) if place in game.allied and game.room(place, ALLIES) > 0]
    if bound:
        return bound
    return list(distinct((*own, *(place for place in game.beachheads[unit.nation] if place in game.allied), *ports)))


def land(game: State, order: Order[Going]) -> Action:
    what = order.what
    _check_due(game, order, what.units)

    def check(place: str) -> str:
        for name in what.units:
            allowed = harbours(game, name)
            if place not in allowed:
                order.breach("beaches", f"{name} may land at {', '.join(allowed) or 'no hex just now'}, not at {place}")
        game.check_room(order, place, what.units, game.side)
        return place

    place = order.first(what.goals, check)

    def act() -> None:
        for name in what.units:
            _arrive(game, name)
            come_ashore(game, name, place, "lands at")

    return act


def _check_weather(game: State, order: Order, what: str) -> None:
    if game.weather == "storm":
        order.breach("54", f"there is no {what} in a storm")


def drop(game: State, order: Order[Going]) -> Action:
    what = order.what
    for name in what.units:
        if not game.own(name).airborne:
            raise Refusal("drops", f"{name} is not airborne")
    if game.turn == 1 and game.side == ALLIES:
        raise Refusal("15", "on turn 1 airborne units land only on the targets plotted beforehand", piece=what.units[0])
    _check_due(game, order, what.units)
    _check_weather(game, order, "air drop")
    total = game.tally.get("airborne", 0) + len(what.units)
    if game.side == ALLIES and total > plots.AIRBORNE and any(turn == game.turn for turn, _ in game.invasions):
        order.breach("14", f"that makes {total} airborne units in an invasion turn, and the limit is {plots.AIRBORNE}")

    def check(place: str) -> str:
        if game.island.barred(place):
            raise game.impassable(what.units[0], place)
        most = game.numbers.get("drop range")
        if most is None:
            order.declare("drops", "the pack has no Airborne Missions Chart")
        elif not any(game.grid.distance(place, held) <= most for held in game.occupied(game.side)):
            order.breach("drops", f"{place} is more than {most} hexes from any unit of the {game.side}")
        elif game.side == AXIS and (place in game.allied or place in game.zones(ALLIES)):
            order.breach("drops", f"the Axis drops only on its own ground, clear of Allied zones, and {place} is not")
        return place

    place = order.first(what.goals, check)

    async def act() -> None:
        for name in what.units:
            _arrive(game, name)
            await come_down(game, name, place)

    return act


def _check_embarks(game: State, order: Order, rule: str, name: str) -> str:
    if game.side != ALLIES:
        raise Refusal(rule, "only the Allies move by sea")
    place = check_unmoved(game, order, name)
    if place in game.zones(AXIS) and game.box.complete:
        order.breach(rule, f"{name} cannot embark in an enemy zone of control")
    return place


def sail(game: State, order: Order[Going]) -> Action:
    what = order.what
    ports = game.allied_ports()
    for name in what.units:
        start = _check_embarks(game, order, "transport", name)
        if start not in ports:
            order.breach("transport", f"{name} is at {start}, which is not a port")
    cost = game.price(order, "transport", len(what.units))

    def check(place: str) -> str:
        if place not in ports:
            order.breach("transport", f"{place} is not a port that the Allies hold", hint=f"they hold {listed(ports)}")
        for name in what.units:
            if game.at[name] == place:
                raise Refusal("transport", f"{name} is already at {place}")
            check_lines(game, order, name, game.at[name], place)
        game.check_room(order, place, what.units, ALLIES)
        return place

    place = order.first(what.goals, check)

    def act() -> None:
        game.pay(cost)
        for name in what.units:
            come_ashore(game, name, place, "sails to")
            game.moved.add(name)

    return act


def end_run(game: State, order: Order[Going]) -> Action:
    what = order.what
    name, *others = what.units
    start = _check_embarks(game, order, "46", name)
    island = game.island
    if others or game.counters[name].kind not in ("ranger", "commando"):
        raise Refusal("46", "an end-run is made by one ranger or commando battalion", piece=name)
    _check_weather(game, order, "end-run")
    cost = game.price(order, "46", 1)

    def check(place: str) -> str:
        if game.box.historical and game.turn == 1 and not under_fighter_cover(place):
            order.breach("40", f"{place} is north of the line from Sciacca to Catania, which bounds the first landings")
        most = game.numbers.get("end-run range")
        inland = [it for it in (start, place) if it not in island.coast]
        distance = game.grid.distance(start, place)
        if most is None or not island.whole:
            order.declare("46", "the pack does not give the coast, or the range of an end-run")
        elif inland:
            order.breach("46", f"{inland[0]} is not on the coast", piece=name)
        elif not 0 < distance <= most:
            order.breach("46", f"{place} is {distance} hexes away, and an end-run goes from 1 to {most}", piece=name)
        check_lines(game, order, name, start, place)
        game.check_room(order, place, (name,), ALLIES)
        return place

    place = order.first(what.goals, check)

    def act() -> None:
        game.pay(cost)
        come_ashore(game, name, place, "makes an end-run to")
        game.moved.add(name)

    return act
