"""A player for selfplay. It masses for attacks at good odds, and otherwise makes for the bridge or stands before it."""

from dataclasses import dataclass, field
from random import Random

from adjudicator.board import Reach, reach
from adjudicator.games.guards_armoured import combat, works
from adjudicator.games.guards_armoured.activation import actors
from adjudicator.games.guards_armoured.barrage import spotting_range
from adjudicator.games.guards_armoured.bot_owner import Owner
from adjudicator.games.guards_armoured.box import BARRED, POINT, Box
from adjudicator.games.guards_armoured.movement import Mover, entry_hex
from adjudicator.games.guards_armoured.set_up import set_up_area, unplaced
from adjudicator.games.guards_armoured.state import State
from adjudicator.hexkit.bot import GameBot, any_answer
from adjudicator.rulekit import Pad


class Commander(GameBot[State]):
    def __init__(self, box: Box, seat: str, random: Random) -> None:
        self.box = box
        super().__init__(seat, random)
        self.goal = max(name for place in box.places.values() for name in place.hexes)
        if box.stand_ins:
            self.goal = box.stand_ins.objective
        self.owner = None if box.stand_ins else Owner(seat, random, self.goal)
        self.boldness = random.choice((0, 0, 1))
        self.raids = random.random() < 0.6
        self.standing = [
            f"standing retreat: {random.choice(('cover', 'cover', 'away', f'toward {self.goal}'))}",
            f"standing losses: {random.choice(('spare', 'spare', 'spare', 'weakest'))}",
            f"standing advance: {random.choice(('never', 'strongest'))}",
        ]
        self._fields: dict[tuple[str, int], dict[str, int]] = {}

    def write(self, pad: Pad) -> None:
        while self.standing:
            pad.give(self.standing.pop())
        for _ in range(60):
            ask = pad.ask
            if ask is None:
                return
            game = self.game(pad)
            if ask.kind in ("retreat", "losses", "advance", "event"):
                lines = [any_answer(ask, self.random)]
            elif game.phase == "set-up":
                lines = self._set_up(game)
            elif self.owner and (proposal := self.owner.proposal(game)):
                pad.give(proposal)
                return
            elif game.phase == "weather":
                lines = [f"weather {self.random.choice(list(self.box.weather))}"]
            elif game.active is None:
                lines = self.owner.supply(game) if self.owner else ["end"]
            else:
                lines = Activation(self, game).orders()
            for line in lines:
                pad.give(line)

    def to_go(self, place: str, goal: str, mobility: int | None) -> int:
        """The cost from a hex to a goal, in sixths of a point, ignoring every unit."""
        box = self.box
        if mobility is None or not box.mapped:
            return box.grid.distance(place, goal) * POINT
        if (goal, mobility) not in self._fields:

            def cost(here: str, there: str) -> int | None:
                step = box.steps(mobility, there)[here]
                return step if step >= 0 else None

            self._fields[goal, mobility] = reach(box.grid, goal, cost).costs
        return self._fields[goal, mobility].get(place, 999)

    def _set_up(self, game: State) -> list[str]:
        lines = self.owner.opening(game) if self.owner else []
        taken: dict[str, int] = {}
        for unit in unplaced(game, self.seat):
            merits = {
                place: self.random.random() * 2
                - taken.get(place, 0) * 1.5
                + (game.shelter(place) + on_road(game, place) if game.fights(unit) else 0)
                - (self.box.grid.distance(place, self.goal) * (0.4 if game.fights(unit) else 0.8))
                for place in set_up_area(game, unit)
            }
            place = max(merits, key=merits.__getitem__)
            taken[place] = taken.get(place, 0) + 1
            lines.append(f"place {unit} at {place}")
        return [*lines, "place rest", "end"]


def on_road(game: State, place: str) -> bool:
    return any((place, near) in game.box.roads for near in game.box.grid.neighbours(place))


@dataclass
class Assault:
    target: str
    column: int
    posts: dict[str, str] = field(default_factory=dict)


class Activation:
    """One activation's orders: moves first, as they need no dice, and then a plan of barrages and attacks."""

    def __init__(self, bot: Commander, game: State) -> None:
        self.bot = bot
        self.game = game
        self.box = game.box
        self.random = bot.random
        self.british = bot.seat == "british"
        self.formation = game.box.formations[game.active or ""]
        self.enemies = sorted(game.occupied(game.enemy_of[bot.seat]))
        units = actors(game)
        borrowed = [unit for unit in units if unit not in self.formation.counters and game.fights(unit)]
        borrowed.sort(key=lambda unit: -self._attack(unit))
        self.units = [unit for unit in units if unit in self.formation.counters]
        self.units += borrowed[: self.box.settings.division_units or 0]
        self.ends: dict[str, str] = {}
        self.crowds: dict[str, int] = {}
        self._reaches: dict[tuple[object, ...], Reach] = {}
        self.turns_left = 99 if self.box.last_turn is None else self.box.last_turn - game.turn

    def orders(self) -> list[str]:
        game, owner = self.game, self.bot.owner
        stating = owner.stating(game, self.units) if owner else []
        if stating:
            return stating
        for unit in self.units:
            if unit in game.at and not self.box.counters[unit].hq:
                self.crowds[game.at[unit]] = self.crowds.get(game.at[unit], game.crowd(game.at[unit]))
        self._seize()
        assaults = self._assaults()
        for unit in sorted(self.units, key=lambda unit: (self.box.counters[unit].hq, not game.fights(unit))):
            if unit not in self.ends:
                self._settle(unit, self._destination(unit))
        # The Division's HQ goes last, so that those it borrows are still near it.
        moves = [self._move(unit) for unit, end in self.ends.items() if end != game.at.get(unit)]
        plan = self._barrages(assaults) + [line for assault in assaults for line in self._assault(assault)]
        if self.box.stand_ins:
            plan += self._works(assaults)
        held = [name for name in game.holding if self.box.formations[name].side == self.bot.seat]
        waking = [f"wake {name}" for name in held if self._threatened()]
        quiet = not moves and not plan and not game.moved and not game.acted and not self._threatened()
        return [*waking, *moves, *plan, "hold until enemy within 5" if quiet else "end"]

    def _attack(self, unit: str) -> int:
        strength = combat.attack_strength(self.game, unit)
        if strength is not None:
            return strength
        return 0 if self.box.counters[unit].hq else 3

    def _defence(self, place: str) -> int:
        return sum(combat.defence_strength(self.game, unit) or 3 for unit in self.game.stacks[place])

    def _threatened(self) -> bool:
        return not self.british and any(self.box.grid.distance(place, self.bot.goal) <= 9 for place in self.enemies)

    def _reach(self, unit: str) -> Reach:
        game, values = self.game, self.game.values(unit)
        start = game.at.get(unit) or entry_hex(game, unit) or ""
        key = (start, values.mobility, values.movement, unit in game.far, unit in game.moved)
        if key not in self._reaches:
            mover = Mover(game, unit)
            allowance = 4 * POINT if mover.allowance is None else mover.allowance
            if unit in game.moved:
                allowance = 0
            self._reaches[key] = mover.reach(start, allowance) if start else Reach({}, {})
        return self._reaches[key]

    def _room(self, unit: str, place: str, extra: int = 0) -> bool:
        if self.box.counters[unit].hq or place == self.game.at.get(unit):
            return True
        crowd = self.crowds[place] if place in self.crowds else self.game.crowd(place)
        return crowd + extra < (self.box.settings.stacking or 3)

    def _settle(self, unit: str, place: str | None) -> None:
        if place is None:
            return
        self.ends[unit] = place
        start = self.game.at.get(unit)
        if not self.box.counters[unit].hq and place != start:
            self.crowds[place] = self.crowds.get(place, self.game.crowd(place)) + 1
            if start:
                self.crowds[start] -= 1

    def _move(self, unit: str) -> str:
        end = self.ends[unit]
        path = self._reach(unit).path(end)
        via = f" via {' '.join(path[:-1])}" if len(path) > 1 and self.box.mapped else ""
        return f"{'move' if unit in self.game.at else 'enter'} {unit}{via} to {end}"

    def _seize(self) -> None:
        """Whoever stands on the objective stays, and whoever can reach it goes there."""
        goal = self.bot.goal
        fighters = [unit for unit in self.units if self.game.fights(unit)]
        for unit in sorted(fighters, key=lambda unit: -(self.game.values(unit).defence or 0)):
            start = self.game.at.get(unit) or entry_hex(self.game, unit)
            if start and self.box.grid.distance(start, goal) <= 12:
                wanted = self.british or self._threatened() or start == goal
                if wanted and goal in self._reach(unit) and self._room(unit, goal):
                    self._settle(unit, goal)

    def _assaults(self) -> list[Assault]:
        free = [unit for unit in self.units if self._attack(unit) and self.game.fights(unit)]
        found: list[Assault] = []
        reached = {place for unit in free for place in self._reach(unit).costs}
        targets = [place for place in self.enemies if not reached.isdisjoint(self.box.touching(place))]
        while free:
            taken = [assault.target for assault in found] + list(self.game.attacked)
            plans = [self._plan(target, free) for target in targets if target not in taken]
            merits = [(self._merit(plan), plan) for plan in plans if plan.posts]
            merit, best = max(merits, key=lambda pair: pair[0], default=(-1.0, None))
            if best is None or merit < 0:
                break
            found.append(best)
            for unit, post in best.posts.items():
                if unit not in self.ends:
                    self._settle(unit, post)
                free.remove(unit)
        return found

    def _plan(self, target: str, free: list[str]) -> Assault:
        """The strongest attack on a hex, stopping at the table's last column."""
        plan = Assault(target, 0)
        defence = self._defence(target)
        total = 0
        around = self.box.touching(target)
        for unit in sorted(free, key=lambda unit: -self._attack(unit)):
            within = (self.ends[unit],) if unit in self.ends else self._reach(unit).costs
            used = list(plan.posts.values())
            posts = [p for p in around if p in within and (unit in self.ends or self._room(unit, p, used.count(p)))]
            if not posts:
                continue
            plan.posts[unit] = max(
                posts, key=lambda p: ((p, target) not in self.box.sides, p not in used, self.game.shelter(p))
            )
            total += self._attack(unit)
            plan.column = self.box.odds.column(total, defence) or 0
            if plan.column == len(self.box.odds.labels) - 1:
                break
        return plan

    def _merit(self, plan: Assault) -> float:
        """Below zero the attack is not worth making. Column 3 is even odds."""
        distance = self.box.grid.distance(plan.target, self.bot.goal)
        modifiers = combat.cover(self.game, plan.target, tuple(plan.posts.values()))[0]
        net = plan.column - sum(amount for _, amount in modifiers)
        needed = 4 - self.bot.boldness * self.british
        if distance == 0:
            needed = 0 if self.turns_left <= 1 or not self.british else 2
        elif distance <= 2 and self.british:
            needed = 3
        elif not self.british and self._threatened() and distance > 5:
            needed = 5
        if self.british and distance > 3:
            mine = min(
                self.box.grid.distance(self.game.at.get(unit, post), self.bot.goal) for unit, post in plan.posts.items()
            )
            if distance > mine + 3 and not self.game.unsupplied.intersection(plan.posts):
                return -1
        return -1 if net < needed else net + on_road(self.game, plan.target) + 6 / (1 + distance) + self.random.random()

    def _aim(self, unit: str, start: str) -> tuple[str, int]:
        """Where a unit is bound, and how near it wants to come."""
        game, goal, distance = self.game, self.bot.goal, self.box.grid.distance
        if self.british:
            if unit in game.unsupplied and game.fights(unit) and distance(start, goal) > 4:
                behind = [place for place in self.enemies if distance(place, goal) > distance(start, goal)]
                if behind:
                    return min(behind, key=lambda place: distance(place, start) - 4 * on_road(game, place)), 1
            return goal, 0
        ahead = [place for place in self.enemies if distance(place, goal) < distance(start, goal) - 1]
        if self.formation.arrives or distance(start, goal) <= 10:
            return goal, 1
        if len(ahead) < 4:
            return start, 0
        if self.bot.raids and game.fights(unit):
            highway = (b for (_, b), kind in self.box.roads.items() if kind == "highway" and b not in self.enemies)
            return min(highway, key=lambda place: distance(place, start), default=goal), 0
        return goal, 1

    def _destination(self, unit: str) -> str | None:
        game, distance = self.game, self.box.grid.distance
        start = game.at.get(unit) or entry_hex(game, unit)
        if start is None:
            return None
        aim, near = self._aim(unit, start)
        fights = game.fights(unit)
        mover = Mover(game, unit)
        front = [place for name, place in self.ends.items() if game.fights(name)]
        if not fights and front and (self.box.counters[unit].hq or self.british):
            aim, near = sorted(front, key=lambda place: distance(place, self.bot.goal))[len(front) // 2], 2
        threats = [place for place in self.enemies if distance(place, start) <= 14]
        if unit in game.at and distance(start, aim) <= near and (fights or start not in mover.zones):
            return start
        resting = unit in game.depleted and self.turns_left > 2

        def rough(place: str) -> float:
            if aim == self.bot.goal and fights:
                return self.bot.to_go(place, aim, mover.mobility) / POINT
            return max(distance(place, aim), near) + (self.bot.to_go(place, self.bot.goal, mover.mobility) / 60)

        def cost(place: str) -> float:
            closest = min((distance(place, threat) for threat in threats), default=9)
            danger = 0.0
            if closest == 1:
                danger = 0.5 if fights and not resting else 6
            elif closest == 2 and not fights:
                danger = 1.5
            alone = not fights and place not in front and closest <= 5
            return (
                rough(place)
                + danger
                + alone
                - game.shelter(place) * (0.6 if closest <= 4 else 0)
                + self.random.random() * 0.5
            )

        places = [place for place in sorted(self._reach(unit).costs, key=rough)[:30] if self._room(unit, place)]
        del places[14:]
        if unit in game.at:
            places.append(start)
        return min(places, key=cost, default=None)

    def _barrages(self, assaults: list[Assault]) -> list[str]:
        game, distance = self.game, self.box.grid.distance
        sight = spotting_range(game)[0] or 8
        guns = [u for u in self.ends if game.values(u).range and game.values(u).barrage and u not in game.unsupplied]
        eyes = {*(self.ends.get(unit, game.at[unit]) for unit in game.on_map(self.bot.seat)), *self.ends.values()}
        targets = [assault.target for assault in assaults]
        targets += sorted(self.enemies, key=lambda place: distance(place, self.bot.goal) + 2 * game.shelter(place))
        lines = []
        for target in dict.fromkeys(targets):
            firing = [gun for gun in guns if distance(self.ends[gun], target) <= (game.values(gun).range or 0)]
            if firing and target not in game.barraged and any(distance(eye, target) <= sight for eye in eyes):
                guns = [gun for gun in guns if gun not in firing]
                lines.append(f"try barrage {target} with {', '.join(firing)}")
                if self.bot.owner:
                    lines += self.bot.owner.barrage_effect(game, target)
        return lines

    def _assault(self, assault: Assault) -> list[str]:
        game, target = self.game, assault.target
        attack = f"try attack {target} with {', '.join(assault.posts)}"
        lines = [attack]
        if self.bot.owner:
            lines = self.bot.owner.attack(game, attack, assault.column, list(assault.posts), target)
        movers = [unit for unit, post in assault.posts.items() if post != self.bot.goal]
        movers = [unit for unit in movers if Mover(game, unit).fort(target) != BARRED][:2]
        wanted = movers and (self.british or self.box.grid.distance(target, self.bot.goal) <= 1)
        choice = f"advance {', '.join(movers)}" if wanted else "stay"
        return [*lines, f"if {target} is empty\n{'advance' if target == self.bot.goal else choice}\nend if"]

    def _works(self, assaults: list[Assault]) -> list[str]:
        game = self.game
        lines = []
        dug = set()
        for unit, place in self.ends.items():
            if unit not in game.at or any(unit in assault.posts for assault in assaults):
                continue
            if game.values(unit).symbol == "engineer":
                forts = [near for near in self.box.touching(place) if near in game.forts]
                if forts:
                    lines.append(f"try clear {forts[0]} with {unit}")
            elif not (self.british or place != game.at[unit] or place in dug or works.cannot_dig(game, unit)):
                dug.add(place)
                lines.append(f"try dig {unit}")
        return lines
