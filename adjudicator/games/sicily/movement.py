"""Tactical and strategic movement, zones of control, and the lines that hold each army back."""

from collections.abc import Callable
from itertools import pairwise

from adjudicator.board import Reach, cheapest, reach
from adjudicator.games.sicily.box import ALLIES, ARMIES, AXIS
from adjudicator.games.sicily.grammar import Move
from adjudicator.games.sicily.island import UNKNOWN, Gait
from adjudicator.games.sicily.state import State
from adjudicator.hexkit.actions import Action
from adjudicator.hexkit.movement import check_not_enemy, zone_breach
from adjudicator.hexkit.wording import half_points
from adjudicator.rulekit import Order, Refusal

REVIEW = ("link-up", "road boundary", "catania boundary", "stalled turns")
_RUBBLE = 2  # one movement point (24.54)
_COUNTERATTACK = ("PGR/HG", "1/HGP/HG", "2/HGP/HG")


def yellow_line(game: State) -> bool:
    """Whether it is in force. A pack that cannot say when it is lifted leaves it to the players."""
    if game.yellow_until is None:
        return game.has(*REVIEW)
    return game.turn <= game.yellow_until


def line_crossed(game: State, nation: str, here: str, there: str) -> str | None:
    """The rule that bars this step to an Allied army. A unit already over a line may come back, or move along it."""
    if nation == "us" and here in game.island.yellow and there not in game.island.yellow and yellow_line(game):
        return "44"
    first = game.numbers.get("boundary first row", 99)
    if game.boundary is not None and int(there[2:]) >= first:
        east = 1 if nation == "us" else -1
        over = (int(there[:2]) - game.boundary) * east
        if over > 0 and (over > (int(here[:2]) - game.boundary) * east or int(here[2:]) < first):
            return "45"
    return None


def check_lines(game: State, order: Order, name: str, here: str, there: str) -> None:
    nation = game.counters[name].nation
    rule = line_crossed(game, nation, here, there) if nation in ARMIES else None
    if rule == "44":
        hint = "until it is lifted, US units cross it only by advancing after combat"
        order.breach(rule, f"{there} is beyond the Yellow Line", piece=name, hint=hint)
    elif rule:
        zone = f"column {game.boundary} and {'west' if nation == 'us' else 'east'}"
        order.breach(rule, f"{there} is over the army boundary: the {ARMIES[nation]} army has {zone}", piece=name)


def held_back(game: State, name: str) -> bool:
    """Whether a western Axis unit is still waiting for a landing near Palermo."""
    unit = game.counters[name]
    if not (game.box.historical and unit.side == AXIS and unit.at and game.has("western column", "western last turn")):
        return False
    return unit.at[:2] <= f"{game.numbers['western column']:02}" and game.turn <= game.numbers["western last turn"]


def counterattacks(game: State, name: str) -> bool:
    """Whether this is one of the Hermann Goering units that must attack on turn 1."""
    return game.round == 1 and name in _COUNTERATTACK and game.box.historical and "western last turn" in game.numbers


class Mover:
    """One unit about to move. Costs are in half movement points."""

    def __init__(self, game: State, name: str, march: bool = False) -> None:
        self.game = game
        self.name = name
        self.march = march
        self.rule = "strategic" if march else "movement"
        self.unit = unit = game.counters[name]
        self.start = game.at[name]
        tactical: Gait = "mechanized" if unit.mechanized else "foot"
        self.exits = game.island.exits["march" if march else tactical]
        self.enemy = game.occupied(game.enemy_of[unit.side])
        self.zones = game.zones(game.enemy_of[unit.side])
        halves = 1 if name in game.short else 2
        self.budget = None if unit.move is None else unit.move * halves
        self.known = self.budget is not None and (march or unit.mechanized is not None)

    def cost(self) -> Callable[[str, str], int | None]:
        """For searches: None for a step that is barred or unknown."""
        game = self.game
        exits = self.exits
        enemy = self.enemy
        zones = self.zones
        march = self.march
        nation = self.unit.nation
        rubble = () if march else game.rubble
        bounded = self.unit.side == ALLIES

        def step(here: str, there: str) -> int | None:
            cost = exits[here].get(there, UNKNOWN)
            if cost == UNKNOWN or there in enemy or (there in zones and (march or here in zones)):
                return None
            if bounded and line_crossed(game, nation, here, there):
                return None
            return cost + _RUBBLE if there in rubble else cost

        return step

    def reach(self) -> Reach:
        """Where it can surely go, whether or not there is room to stop."""
        step = self.cost()
        if not (self.known and self.budget) or (self.march and self.start in self.zones):
            return Reach({self.start: 0}, {})
        found = reach(self.game.grid, self.start, step, self.budget, stops=self.zones.__contains__)
        if not self.march:
            for there in self.exits[self.start]:  # a unit may always move one hex
                cost = step(self.start, there)
                if there not in found and cost is not None:
                    found.costs[there] = cost
                    found.before[there] = self.start
        return found

    def route(self, waypoints: tuple[str, ...]) -> list[str]:
        """The path, with each gap filled where the map allows. If no way is legal it is one that `walk` can fault."""
        grid = self.game.grid
        path = [self.start]
        for goal in waypoints:
            here = path[-1]
            if goal == here:
                continue
            if grid.adjacent(here, goal) or not (self.game.island.whole and self.known):
                path.append(goal)
                continue
            if self.game.closed_to([self.name], goal):
                raise self.game.impassable(self.name, goal)
            found = cheapest(grid, here, goal, self.cost(), self.budget, stops=self.zones.__contains__, least=1)
            if found is None:
                found = cheapest(grid, here, goal, self._bare, 3 * (self.budget or 0) + 12, least=1)
            if found is None:
                by = "by road " if self.march else ""
                raise Refusal(self.rule, f"{self.name} cannot get {by}to {goal} this turn")
            path += found[1]
            if len(path) > 2 * (self.budget or 0) + 12:
                break
        return path

    def _bare(self, here: str, there: str) -> int | None:
        cost = self.exits[here].get(there)
        return None if cost is None else max(cost, 1)

    def walk(self, order: Order, path: list[str]) -> None:
        """Refuse the first step that breaks a rule."""
        if self.march and self.start in self.zones:
            order.breach("strategic", f"{self.name} starts in an enemy zone of control", hint='use "move"')
        costs = [
            self._checked_step(order, path[index - 1], path[index], under_way=index > 1)
            for index in range(1, len(path))
        ]
        if self.budget is None or not self.known or UNKNOWN in costs:
            self._check_possible(order, path, costs)
            order.declare(self.rule, "the pack lacks the terrain or the allowance")
            return
        spent = sum(costs)
        rubbled = 0 if self.march else sum(_RUBBLE for there in path[1:] if there in self.game.rubble)
        one_hex = len(path) <= 2 and not self.march and self.budget > 0
        if spent + rubbled <= self.budget or one_hex:
            return
        message = f"the way to {path[-1]} costs {half_points(spent + rubbled)} movement points"
        if rubbled:
            message += f", with {half_points(rubbled)} for rubble"
        message += f", and {self.name} has {half_points(self.budget)}"
        if self.name in self.game.short:
            message += " while out of supply"
        order.breach("7" if spent <= self.budget else self.rule, message)

    def _check_possible(self, order: Order, path: list[str], costs: list[int]) -> None:
        """What is known binds: no hex costs less than half a point, whatever its terrain."""
        if self.budget is None or not self.game.fixed("allowance-binds"):
            return
        legs = [self.game.grid.distance(here, there) for here, there in pairwise(path)]
        sure = self.known  # else the costs are those of a unit on foot, which it may not be
        least = sum(cost if sure and cost != UNKNOWN else hexes for cost, hexes in zip(costs, legs, strict=True))
        if least > self.budget and (sum(legs) > 1 or self.march or not self.budget):
            message = f"{path[-1]} is {sum(legs)} hexes away, which costs at least {half_points(least)} movement points"
            order.breach(self.rule, f"{message} on any map, and {self.name} has {half_points(self.budget)}")

    def _checked_step(self, order: Order, here: str, there: str, *, under_way: bool) -> int:
        """What the ground costs, or UNKNOWN. Where the pack lacks the map, the two hexes need not touch."""
        game = self.game
        check_not_enemy(game, self.name, there, rule="zones")
        if game.island.barred(there):
            raise game.impassable(self.name, there)
        touching = game.grid.adjacent(here, there)
        breach = zone_breach(self.zones, here, there, under_way=under_way)
        if breach is not None and (touching or under_way):
            order.breach("zones", breach, piece=self.name)
        if self.march and there in self.zones:
            order.breach("strategic", f"{there} is in an enemy zone of control", piece=self.name, hint='use "move"')
        check_lines(game, order, self.name, here, there)
        cost = self.exits[here].get(there) if touching else UNKNOWN
        if cost is not None:
            return cost
        if not self.march:
            raise game.impassable(self.name, there)
        stateable = game.fixed("any-fact") and not game.box.complete
        hint = 'use "move"' + (f', or "state hexside {here} {there} road"' if stateable else "")
        order.breach("strategic", f"no road joins {here} and {there}", piece=self.name, hint=hint)
        return UNKNOWN

    def contact(self) -> str | None:
        """The nearest hex that it can reach and attack from."""
        game = self.game
        for place in self.reach().costs:
            free = place == self.start or game.room(place, self.unit.side)
            if free and not self.enemy.isdisjoint(game.grid.neighbours(place)):
                return place
        return None


def check_unmoved(game: State, order: Order, name: str) -> str:
    """The hex of a unit that is free to move."""
    place = game.standing(name)
    if name in game.moved:
        order.breach("sequence", f"{name} has already moved this turn")
    if held_back(game, name):
        last = game.numbers["western last turn"]
        order.breach("43", f"{name} guards the west, and may not move until turn {last + 1}")
    return place


def move(game: State, order: Order[Move]) -> Action:
    what = order.what
    march = order.verb == "march"
    paths = {}
    for name in what.units:
        check_unmoved(game, order, name)
        mover = Mover(game, name, march)
        path = paths[name] = mover.route(what.path)
        if len(path) == 1:
            raise Refusal("movement", f"{name} is already at {path[0]}")
        mover.walk(order, path)
        if game.side == ALLIES and "boundary first row" not in game.numbers:
            order.declare("45", "the pack does not give the army boundary")
        elif game.side == AXIS and game.turn == 1 and game.box.historical and "western last turn" not in game.numbers:
            order.declare("43", "the pack does not give the early limits on Axis movement")
        if counterattacks(game, name) and mover.enemy.isdisjoint(game.grid.neighbours(path[-1])):
            check_counterattack(game, order, name)
    game.check_room(order, what.path[-1], what.units, game.side)

    def act() -> None:
        for name, path in paths.items():
            game.put(name, *path[1:])
            game.moved.add(name)
            verb = "marches" if march else "moves"
            game.tell("move", f"{name} {verb} from {path[0]} to {game.island.title(path[-1])}", piece=name, path=path)

    return act


def check_counterattack(game: State, order: Order, name: str) -> None:
    place = Mover(game, name).contact()
    in_contact = order.verb in ("attack", "end") and place == game.at[name]
    if place is not None and not in_contact:
        order.breach("43", f"{name} must close with the Allies and attack on turn 1", hint=f"it can reach {place}")


def check_movement_over(game: State, order: Order) -> None:
    """Refuse to end movement while a unit that must attack is out of contact and could close."""
    if game.side != AXIS or game.phase != "movement":
        return
    for name in _COUNTERATTACK:
        if counterattacks(game, name) and name in game.at and name not in game.moved:
            check_counterattack(game, order, name)
