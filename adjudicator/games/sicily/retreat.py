"""The retreat after combat."""

from collections.abc import Iterator

from adjudicator.games.sicily import supply
from adjudicator.games.sicily.box import AXIS
from adjudicator.games.sicily.island import MESSINA
from adjudicator.games.sicily.state import State
from adjudicator.hexkit.movement import check_adjacent, check_not_enemy
from adjudicator.rulekit import Ask, Option, Order, Policy
from adjudicator.rulekit.lists import distinct
from adjudicator.text import count, listed

Path = tuple[str, ...]


class Retreat:
    """One stack's retreat. It may go one hex further than it must, to find room. Rubble has no effect (24.56)."""

    def __init__(self, game: State, stack: tuple[str, ...], hexes: int) -> None:
        self.game = game
        self.stack = stack
        self.hexes = hexes
        self.start = game.at[stack[0]]
        self.side = game.owners[stack[0]]
        self.enemy = game.occupied(game.enemy_of[self.side])
        self.zones = game.zones(game.enemy_of[self.side])

    def check(self, order: Order[Path | None]) -> Path:
        """`hold` is a retreat of no hexes."""
        game = self.game
        name = self.stack[0]
        here = self.start
        path = order.what or ()
        crowded = len(path) == self.hexes + 1 and game.room(path[-2], self.side) < len(self.stack)
        if len(path) > self.hexes and not crowded:
            order.breach("results", f"the retreat is {count(self.hexes, 'hex', 'hexes')}, not {len(path)}", piece=name)
        for distance, there in enumerate(path, start=1):
            check_adjacent(game.grid, here, there, rule="results", piece=name)
            check_not_enemy(game, name, there, rule="zones")
            if game.closed_to(self.stack, there):
                raise game.impassable(name, there)
            if game.grid.distance(self.start, there) != distance:
                order.breach("results", f"{there} is no farther from {self.start} than the hex before it", piece=name)
            if there in self.zones and there not in game.stacks:
                order.breach("zones", f"{there} is in an enemy zone of control, with no friend in it", piece=name)
            if there not in game.island.terrain:
                order.declare("results", "the pack lacks the terrain")
            here = there
        if path:
            game.check_room(order, here, self.stack, self.side)
        return path

    def paths(self) -> list[Path]:
        """One legal way to each hex where the stack could stop."""
        game = self.game
        found: list[Path] = []
        edge: dict[str, Path] = {self.start: ()}
        for distance in range(1, self.hexes + 2):
            last = edge
            edge = {}
            for here, path in last.items():
                if distance > self.hexes and game.room(here, self.side) >= len(self.stack):
                    continue
                for there in game.grid.neighbours(here):
                    if there in edge or there in self.enemy or (there in self.zones and there not in game.stacks):
                        continue
                    if game.grid.distance(self.start, there) == distance and not game.closed_to(self.stack, there):
                        edge[there] = (*path, there)
            found += [path for there, path in edge.items() if game.room(there, self.side) >= len(self.stack)]
        return found

    def standing(self, policy: Policy[str | None]) -> str | None:
        """A player who names a hex has looked at the map. The program has not, so it asks before it would guess."""
        path = self._preferred(policy)
        if not policy.what and self._unknown(path):
            return None
        return "retreat " + " ".join(path) if path else "hold"

    def _unknown(self, path: Path) -> list[str]:
        return [place for place in path if not self.game.is_land(place)] if self.game.fixed("no-blind-retreat") else []

    def _advice(self) -> str:
        """It covers a shorter retreat too, since it is given before the dice fall."""
        retreats = (Retreat(self.game, self.stack, hexes) for hexes in range(1, self.hexes + 1))
        unknown = distinct(place for it in retreats for place in self._unknown(it._preferred(Policy("fall back"))))
        if not unknown:
            return ""
        return f'The way back is not known to be land. Give the terrain, as in "state {" ".join(unknown)} clear".'

    def _preferred(self, policy: Policy[str | None]) -> Path:
        game = self.game
        island = game.island
        stubborn = policy.name == "hold" or (policy.name == "hold towns" and self.start in island.towns)
        paths = self.paths()
        if not paths or (stubborn and sum(map(game.steps, self.stack)) > self.hexes):
            return ()
        goals = [policy.what] if policy.what else self._home()
        # On a map that is only partly known, an attacker must not steer a retreat by what they choose to state.
        blind = game.fixed("no-blind-retreat") and not island.whole

        def rank(path: Path) -> tuple[int, ...]:
            end = path[-1]
            away = min(game.grid.distance(end, goal) for goal in goals)
            if policy.what:
                return (-min(len(path), self.hexes), away, len(path))
            if blind:
                return (-min(len(path), self.hexes), end in self.zones, away, len(path))
            cover = island.levels.get(end, 0) + (end in island.towns) + (end in island.roads)
            return (-min(len(path), self.hexes), end not in island.rows, end in self.zones, 2 * away - cover, len(path))

        return min(paths, key=rank)

    def _home(self) -> list[str]:
        """The hexes that it falls back toward, unless a standing order names one."""
        sources = supply.sources(self.game, self.side)
        if self.side == AXIS:
            return sources[:1] or [MESSINA]
        return sources or [self.start]

    def options(self, piece: str | None) -> Iterator[Option]:
        yield Option("hold", f"lose {count(self.hexes, 'step')}")
        for path in self.paths():
            short = f"lose {count(self.hexes - len(path), 'step')}" if len(path) < self.hexes else ""
            yield Option("retreat " + " ".join(path), short, at=path[-1], path=path)

    async def resolve(self) -> Path:
        game = self.game
        stack = self.stack
        prompt = (
            f"retreat {listed(stack)} {count(self.hexes, 'hex', 'hexes')} from {self.start}, or hold and lose steps"
        )
        advice = "" if game.island.whole else self._advice()
        if advice:
            prompt += '. To be asked no more, also give "standing retreat [for UNIT]: toward HEX"'
        leader = max(stack, key=lambda name: (game.counters[name].regiment, game.likely_strength(name)))
        path = await Ask(
            self.side,
            prompt,
            ("retreat", "hold"),
            self.check,
            kind="retreat",
            rule="results",
            piece=leader,
            standing=self.standing,
            options=self.options,
            advice=advice,
        )
        if not path:
            game.tell("hold", f"{listed(stack)} will not give up {game.island.title(self.start)}", at=self.start)
            return path
        for name in stack:
            game.put(name, *path)
            game.retreated.add(name)
            story = f"{name} retreats to {game.island.title(path[-1])}"
            game.tell("retreat", story, piece=name, path=[self.start, *path])
        return path
