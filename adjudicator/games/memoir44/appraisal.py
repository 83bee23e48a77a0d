"""A bot's judgement of a position: what each unit could do, and what that is worth."""

from functools import cache
from math import comb
from typing import NamedTuple

from adjudicator.board import spread
from adjudicator.games.memoir44 import actions, movement
from adjudicator.games.memoir44.fire import Shot, shots
from adjudicator.games.memoir44.forces import ARTILLERY, INFANTRY, SHIP, TRAIN
from adjudicator.games.memoir44.hexes import GRID, ROW, distance, other
from adjudicator.games.memoir44.movement import Route
from adjudicator.games.memoir44.retreat import shelter
from adjudicator.games.memoir44.state import Act, State, Unit
from adjudicator.games.memoir44.terrain import CAVES


class Idea(NamedTuple):
    """One use of an order. `verb` follows the move, if there is one; `gain` is in figures, roughly."""

    gain: float
    route: Route | None = None
    verb: str = ""


@cache
def _at_least(hits: int, dice: int, chance: float) -> float:
    return sum(comb(dice, n) * chance**n * (1 - chance) ** (dice - n) for n in range(hits, dice + 1))


def harm(target: Unit, dice: int, chance: float) -> float:
    killed = _at_least(target.figures, dice, chance)
    return min(dice * chance, target.figures) * 4 / max(2, target.full) + 2.5 * killed * target.medals + 0.1 * dice


def worth(shot: Shot) -> float:
    return harm(shot.target, shot.dice, shot.chance)


class Appraisal:
    """It moves units about on `game` to try them, and puts them back; so give it a copy."""

    def __init__(self, game: State, seat: str) -> None:
        self.game, self.seat = game, seat
        self.enemies = game.army(other(seat))
        self.prizes = self._prizes()
        self._maps: dict[object, dict[str, int]] = {}
        self._standings: dict[tuple[str, str], float] = {}
        self._ideas: dict[object, Idea] = {}

    def _prizes(self) -> dict[str, float]:
        game, seat, plan = self.game, self.seat, self.game.plan
        found: dict[str, float] = {}
        for index, part in enumerate(plan.setup.objectives):
            if part.kind != "exit" and part.serves(seat) and (index, seat) not in game.taken:
                for name in part.hexes:
                    found[name] = found.get(name, 0) + 3 * part.medals / (1 + (len(part.hexes) > 1))
            elif part.kind != "exit" and (index, other(seat)) not in game.taken:
                for name in part.hexes:
                    found[name] = found.get(name, 0) + (2.0 if game.holds(other(seat), name) else 1.0)
        for rule, value in (("sabotage", 2.0), ("dam", 3.0), ("observers", 0.6), ("radar", 0.5)):
            found |= dict.fromkeys(game.sites(rule) if plan.on(rule, seat) else (), value)
        found |= dict.fromkeys(game.captives if plan.on("prisoners", seat) else (), 2.0)
        found |= {name: 1.2 for name, here in game.ground.items() if here.terrain in CAVES}
        found |= {name: 1.5 for name in game.sites("supply") if plan.owner("supply", name) != seat}
        found |= {n: 1.5 for n in game.sites("hq") if (plan.owner("hq", n) == seat) == (n in game.captured)}
        return found

    def _way(self, unit: Unit) -> dict[str, int]:
        """How far each hex is from something that this unit wants."""
        game = self.game
        key = unit.kind, unit.boats, unit.prisoners > 0
        if key not in self._maps:
            goals = [name for name, value in self.prizes.items() if value > 1 and not game.holds(self.seat, name)]
            goals += [*actions.exits(game, self.seat), *(enemy.here for enemy in self.enemies if enemy.kind != SHIP)]
            if unit.prisoners:
                goals = [name for name in GRID if ROW[name] == game.plan.baseline[self.seat]]
            starts = set(goals)
            self._maps[key] = spread(GRID, goals, lambda a, b: a in starts or not movement.impassable(game, unit, b, a))
        return self._maps[key]

    def standing(self, unit: Unit, name: str) -> float:
        """The worth of being on a hex, apart from battling."""
        if (unit.id, name) not in self._standings:
            self._standings[unit.id, name] = self._standing(unit, name)
        return self._standings[unit.id, name]

    def _standing(self, unit: Unit, name: str) -> float:
        game = self.game
        if unit.kind == TRAIN:
            stations = game.sites("supply-train") if game.waiting(self.seat, "supply-train") else []
            return 2.0 * (name in stations) - 0.8 * min((distance(name, station) for station in stations), default=0)
        far = self._way(unit).get(name, 12)
        pull = 1.0 if unit.prisoners else 0.05 if unit.kind in (ARTILLERY, SHIP) and far < 5 else 0.38
        threat = sum(
            enemy.force.dice[gap - 1]
            for enemy in self.enemies
            if (gap := distance(name, enemy.here)) <= min(2, len(enemy.force.dice)) and gap
        )
        # The longer a game lasts the bolder the bots grow, so that none is left unfinished.
        caution = max(0.0, 1 - game.turn / 80)
        exposed = threat * caution * 0.2 / unit.figures / (1 + shelter(game, unit, name) / 3)
        hurt = unit.figures < unit.full and (name in game.plan.sites["hospital"] or name in game.plan.sites["oasis"])
        return self.prizes.get(name, 0) - pull * far - exposed + 0.05 * caution * shelter(game, unit, name) + hurt

    def deed(self, unit: Unit, act: Act) -> tuple[float, str]:
        """The best use of a unit's battle where it stands."""
        game = self.game
        if actions.cannot_battle(game, unit, act):
            return 0.0, ""
        if actions.must_clear(game, unit):
            return 0.5, "clear"
        choices = [(max(map(worth, shots(game, unit, act)), default=0.0) * act.battles, "battle")]
        for verb, value in (("sabotage", 2.5), ("collapse", 1.2), ("clear", 0.45)):
            if not actions.IN_PLACE_OF_BATTLE[verb](game, unit, act):
                choices.append((value, verb))
        return best if (best := max(choices))[0] else (0.0, "")

    def idea(self, unit: Unit, act: Act) -> Idea:
        key = (
            unit.id,
            act.moves,
            act.moves_to_battle,
            act.bonus,
            act.bonus_up_close,
            act.rooted,
            act.barred,
            act.battles,
        )
        if key not in self._ideas:
            self._ideas[key] = self.think(unit, act)
        return self._ideas[key]

    def think(self, unit: Unit, act: Act) -> Idea:
        game, home, behind = self.game, unit.here, unit.behind
        base = self.standing(unit, home)
        value, verb = self.deed(unit, act)
        best = Idea(value, None, verb)
        if not actions.cannot_recover(game, unit, act) and (mend := 1.1 * (unit.full - unit.figures)) > best.gain:
            best = Idea(mend, None, "recover")
        if unit.kind == TRAIN and game.waiting(self.seat, "supply-train") and base > 0:
            return Idea(3.0)
        for door in () if actions.cannot_move(game, unit, act) else actions.exits(game, self.seat):
            if distance(home, door) <= act.moves and isinstance(
                out := actions.way_out(game, unit, act, (door,)), Route
            ):
                return Idea(4.0, out, "exit")
        dug_in = 0.3 * ("sandbags" in game.ground[home].obstacles)
        places = []
        for name, route in actions.reach(game, unit, act).items():
            risk = 0.5 * (game.mined(unit, name) and unit.force.name != "engineers")
            risk += 0.2 * sum(game.ground[step].has("frozen river") for step in route.path[1:])
            places.append((self.standing(unit, name) - base - dug_in - risk, name, route))
        tried = 0
        for gain, name, route in sorted(places, key=lambda place: -place[0]):
            verb = ""
            if tried < 6 and unit.force.dice and not movement.after_moving(game, unit, act, route):
                tried += 1
                game.put(unit, name)
                moved = Act(0, 0, bonus=act.bonus, bonus_up_close=act.bonus_up_close, barred=act.barred)
                moved.close_only = movement.charges(game, unit, act, route)
                value, verb = self.deed(unit, moved)
                game.put(unit, home, behind)
                gain += value
            if gain > best.gain:
                best = Idea(gain, route, verb)
        return best

    def digging(self, unit: Unit) -> float:
        bare = unit.kind == INFANTRY and not shelter(self.game, unit, unit.here)
        return 0.2 + 0.6 * bare + 0.5 * (unit.at in self.prizes)
