"""The advance after combat."""

from collections.abc import Iterator, Sequence

from adjudicator.games.sicily.box import STACK
from adjudicator.games.sicily.grammar import Move
from adjudicator.games.sicily.retreat import Path
from adjudicator.games.sicily.state import State
from adjudicator.hexkit.movement import check_adjacent, check_not_enemy
from adjudicator.hexkit.options import legal, selectable
from adjudicator.rulekit import Ask, Option, Order, Policy, Refusal
from adjudicator.text import count, listed

_FARTHEST = 9  # further hexes, where nobody has said how far a breakthrough goes


class Advance:
    """Into the hex won, and on for as many hexes as the defender gave. The Yellow Line does not hinder it."""

    def __init__(
        self, game: State, units: tuple[str, ...], *, target: str, hexes: int, retreat: Path, breakthrough: bool
    ) -> None:
        self.game = game
        self.units = units
        self.target = target
        self.retreat = retreat
        self.breakthrough = breakthrough
        further = game.numbers.get("breakthrough hexes") if breakthrough else 0
        self.sure = hexes + (further or 0)
        self.hexes = hexes + (_FARTHEST if further is None else further)

    def _check_zone(self, order: Order, name: str, here: str) -> None:
        stops = self.game.numbers.get("breakthrough zones") if self.breakthrough else 1
        if stops is None:
            order.declare("breakthrough", "the pack does not say whether enemy zones stop a breakthrough")
        elif stops:
            order.breach("advance", f"{name} must end its advance at {here}, in an enemy zone of control")

    def _check_path(self, order: Order, name: str, path: Path) -> None:
        game = self.game
        zones = game.zones(game.enemy_of[game.side])
        for index, there in enumerate(path):
            here = path[index - 1]
            if index and here in game.rubble:
                order.breach("10", f"{name} must end its advance at {here}, which is rubble")
            if index:
                check_adjacent(game.grid, here, there, rule="advance", piece=name)
            check_not_enemy(game, name, there, rule="zones")
            if game.closed_to((name,), there):
                raise game.impassable(name, there)
            if index > 1 and here in zones:
                self._check_zone(order, name, here)
            if index and there not in game.island.terrain:
                order.declare("advance", "the pack lacks the terrain")
        if len(path) > self.hexes:
            order.breach(
                "advance", f"this advance is at most {count(self.hexes, 'hex', 'hexes')}, not {len(path)}", piece=name
            )
        elif len(path) > self.sure:
            order.declare("breakthrough", "the pack does not say how far a breakthrough goes")

    def check(self, order: Order[tuple[Move, ...]]) -> dict[str, Path]:
        paths: dict[str, Path] = {}
        for group in order.what:
            path = group.path if group.path[:1] == (self.target,) else (self.target, *group.path)
            for name in group.units:
                if name not in self.units or name in paths:
                    raise Refusal("advance", f"{name} cannot advance", hint=f"name any of {listed(self.units)}, once")
                self._check_path(order, name, path)
                paths[name] = path
        for end in dict.fromkeys(path[-1] for path in paths.values()):
            self.game.check_room(order, end, [name for name, path in paths.items() if path[-1] == end], self.game.side)
        return paths

    def _able(self) -> list[str]:
        game = self.game
        able = [name for name in self.units if not game.closed_to((name,), self.target)]
        return sorted(able, key=lambda name: (name not in game.afloat, -game.likely_strength(name)))[:STACK]

    def _legal(self, units: Sequence[str], path: Path) -> bool:
        return legal(self.check, "advance", (Move(tuple(units), path),))

    def standing(self, policy: Policy) -> str:
        units = self._able()
        if policy.name == "strongest":
            units = [name for name in units if name in self.game.afloat] or units[:1]
        if policy.name == "never" or not units:
            return "advance none"
        path = (self.target, *self.retreat[:-1]) if policy.name == "pursue" else (self.target,)
        while len(path) > 1 and not self._legal(units, path):
            path = path[:-1]
        return f"advance {', '.join(units)} to {' '.join(path)}"

    def options(self, piece: str | None) -> Iterator[Option]:
        if piece is None:
            yield Option("advance none")
            units = self._able()
            if units:
                yield Option(f"advance {', '.join(units)}", "as many as can", at=self.target)
            yield from selectable(self.units)
            return
        paths: dict[str, Path] = {self.target: (self.target,)} if self._legal((piece,), ()) else {}
        for _ in range(min(self.hexes, self.sure + 3) - 1):
            for path in list(paths.values()):
                for there in self.game.grid.neighbours(path[-1]):
                    if there not in paths and self._legal((piece,), (*path, there)):
                        paths[there] = (*path, there)
        for end, path in paths.items():
            yield Option(f"advance {piece} to {' '.join(path)}", piece=piece, at=end, path=path)

    async def resolve(self) -> None:
        game = self.game
        prompt = f"advance any of {listed(self.units)} into {self.target}, up to {count(self.hexes, 'hex', 'hexes')}"
        if self.hexes > self.sure:
            prompt = f"advance any of {listed(self.units)} into {self.target}, as far as your breakthrough rule allows"
        leader = max(self.units, key=game.likely_strength)
        paths = await Ask(
            game.side,
            prompt,
            ("advance",),
            self.check,
            kind="advance",
            rule="advance",
            piece=leader,
            standing=self.standing,
            options=self.options,
        )
        for name, path in paths.items():
            start = [game.at[name]] if name in game.at else []
            if not start:
                game.rations[name] = game.round + 2
            game.put(name, *path)
            verb = "advances to" if start else "fights its way ashore at"
            game.tell("advance", f"{name} {verb} {game.island.title(path[-1])}", piece=name, path=[*start, *path])
