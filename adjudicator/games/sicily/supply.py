"""Supply lines, and the orders that spend support points outside combat."""

from adjudicator.board import flood, reach
from adjudicator.games.sicily.box import ALLIES, AXIS
from adjudicator.games.sicily.island import MESSINA, PALERMO
from adjudicator.games.sicily.state import ISOLATED, UNSUPPLIED, State
from adjudicator.hexkit.actions import Action
from adjudicator.rulekit import Order, Refusal


def traced(game: State) -> bool:
    return game.island.whole and "supply path" in game.numbers


def sources(game: State, side: str) -> list[str]:
    """Allied ports and depots on the coast; for the Axis, Messina and Palermo."""
    if side == AXIS:
        return [place for place in (MESSINA, PALERMO) if place not in game.allied]
    depots = (game.at[name] for name in game.on_map(ALLIES) if game.counters[name].kind == "depot")
    return [*game.allied_ports(), *(place for place in depots if place in game.island.coast)]


def _supplied_roads(game: State, side: str, blocked: frozenset[str]) -> set[str]:
    """A side's sources, and every hex that an open road joins to one."""
    starts = [place for place in sources(game, side) if game.occupier(place) != game.enemy_of[side]]
    return flood(starts, lambda place: game.island.roads.get(place, ()), blocked)


def trace(game: State, side: str) -> None:
    """Mark a side's units that are out of supply or isolated. Without the map, the players keep the marks."""
    if not traced(game):
        return
    barred, terrain = game.island.barred, game.island.terrain
    enemy = game.enemy_of[side]
    blocked = game.occupied(enemy) | (game.zones(enemy) - game.occupied(side))
    roads = _supplied_roads(game, side, blocked)

    def cost(here: str, there: str) -> int | None:
        if there in blocked or barred(there):
            return None
        return 2 if terrain.get(here) == "mountain" else 1

    lengths: dict[str, int | None] = dict.fromkeys(roads, 0)
    for name in game.on_map(side):
        place = game.at[name]
        if place not in lengths:
            costs = reach(game.grid, place, cost, until=roads.__contains__).costs
            last = next(reversed(costs))
            if last in roads:
                lengths[place] = costs[last]
            else:
                lengths |= dict.fromkeys(costs)
        _mark(game, name, lengths[place])


def _mark(game: State, name: str, length: int | None) -> None:
    """`length` is that of its path to a supplied road, or None if it has none."""
    was = game.short.pop(name, None)
    if game.rations.get(name, 0) >= game.round:
        return
    mules = game.counters[name].kind == "mountain"
    if length is not None and (mules or length <= game.numbers["supply path"]):
        return
    game.short[name] = ISOLATED if length is None else UNSUPPLIED
    if game.short[name] != was:
        story = f"{name} is {'isolated' if length is None else 'out of supply'}"
        game.tell("supply", story, piece=name, at=game.at[name])


def _resupply(game: State, name: str, cost: int, how: str) -> Action:
    def act() -> None:
        game.pay(cost)
        game.short.pop(name, None)
        game.tell("supply", f"{name} is supplied by {how}", piece=name, at=game.at[name])

    return act


def _check_short(game: State, rule: str, name: str) -> None:
    game.standing(name)
    if name not in game.short and traced(game):
        raise Refusal(rule, f"{name} is already in supply")


def pack(game: State, order: Order[str]) -> Action:
    name = order.what
    _check_short(game, "47", name)
    unit = game.counters[name]
    if traced(game) and game.short[name] == ISOLATED:
        raise Refusal("47", f"{name} is isolated, so no mules can reach it")
    if traced(game) and unit.mechanized:
        raise Refusal("47", f"{name} is mechanized, and mules cannot keep it going")
    free = (unit.nation, unit.division) == ("us", "3") or unit.kind == "mountain"
    if not traced(game):
        order.declare("47", "the pack does not trace supply")
    cost = 0 if free else game.price(order, "47", game.numbers.get("pack cost"))
    return _resupply(game, name, cost, "pack transport")


def airlift(game: State, order: Order[str]) -> Action:
    name = order.what
    if game.side != AXIS:
        raise Refusal("42", "only the Axis has air supply", hint=f'try "pack {name}"')
    _check_short(game, "42", name)
    last = game.numbers.get("air supply last turn")
    if last is None:
        order.declare("42", "the pack does not say when air supply ends")
    elif game.turn > last:
        order.breach("42", f"Axis air supply ended with turn {last}, and this is turn {game.turn}", piece=name)
    return _resupply(game, name, game.price(order, "42", game.numbers.get("pack cost")), "air")


def replace(game: State, order: Order[str]) -> Action:
    name = order.what
    place = game.standing(name)
    unit = game.counters[name]
    if not game.losses.get(name):
        raise Refusal("51", f"{name} is at full strength")
    most = game.numbers.get("replacements a turn")
    if most is None:
        order.declare("51", "the pack has no replacement rates")
    elif unit.nation == "italian":
        order.breach("51", f"{name} is Italian, and the Italians get no replacements")
    elif game.tally.get("replacements", 0) >= most:
        order.breach("51", f"the {game.side} have had this turn's {most} replacements", piece=name)
    elif name in game.moved or name in game.short or place in game.zones(game.enemy_of[game.side]):
        order.breach("51", f"{name} must be in supply, out of enemy zones of control, and not move this turn")
    cost = game.price(order, "51", game.numbers.get("replacement cost"))

    def act() -> None:
        game.pay(cost)
        game.count("replacements")
        game.moved.add(name)
        game.losses[name] -= 1
        story = f"{name} takes replacements and regains a step"
        if unit.side == ALLIES and (game.morale(name) or 1) > 1:
            game.morale_lost[name] = game.morale_lost.get(name, 0) + 1
            game.chits.pop(name, None)
            story += f"; its morale falls to {game.morale(name)}, and it will draw a new chit"
        game.tell("replacement", story, piece=name, at=place)

    return act
