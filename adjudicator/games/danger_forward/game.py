"""The game as the engine sees it: playing on, drawing, answering the conditions of a plan, and corrections."""

from collections.abc import Mapping, Sequence

from adjudicator.games.danger_forward import sequence, statements, stating, written_orders
from adjudicator.games.danger_forward.counters import DEAD, ENEMY, SIDES, SUPPORT
from adjudicator.games.danger_forward.orders import SetHex, SetSteps
from adjudicator.games.danger_forward.pieces import Doings
from adjudicator.games.danger_forward.state import State
from adjudicator.games.danger_forward.statements import Fact
from adjudicator.rulekit import Facts, Refusal
from adjudicator.rulekit.displayed import DisplayedGame
from adjudicator.rulekit.unpublished import Form, Row

STATES = ("deployed", "moving", "screening", "prepared", "stopped", "finished", "in command")


class DangerForward(DisplayedGame, State):
    async def segment(self) -> None:
        await sequence.segment(self)

    def empty(self, place: str) -> bool:
        if place in self.grid:
            return place not in self.stacks and all(place not in self.rear(side) for side in SIDES)
        return super().empty(place)

    def facts(self, piece: str) -> Facts:
        retreated = self.act is not None and piece in self.act.retreated
        unit = self.units.get(piece)
        if unit is None:
            return Facts(self.where(piece), retreated=retreated)
        doings = Doings() if self.act is None else self.doings(piece)
        holds = {
            "deployed": not unit.moving,
            "moving": unit.moving,
            "screening": unit.screening,
            "prepared": self.prepared(unit),
            "stopped": doings.stopped,
            "finished": doings.finished,
            "in command": self.in_command(unit),
        }
        states = [state for state in STATES if holds[state]]
        return Facts(unit.at, steps=unit.steps, gone=unit.at == DEAD, retreated=retreated, states=states)

    def stated(self) -> Mapping[str, Sequence[Row]]:
        return self.known.exported()

    def contradicts(self, correction: object) -> bool:
        return self.fixed("any-fact") and isinstance(correction, Fact) and stating.contradicts(self, correction)

    def place_names(self) -> Mapping[str, Sequence[str]]:
        """Two sectors may each have a beach of one name, so its sector's name may come before it."""
        places: dict[str, list[str]] = {}
        for at, name in self.terrain.labels.items():
            places.setdefault(name, []).append(at)
            if sector := self.beach(at):
                places.setdefault(f"{sector} {name}", []).append(at)
        return {name: hexes for name, hexes in places.items() if len(set(map(self.beach, hexes))) == 1}

    def admit(self, seat: str, label: str) -> None:
        if label != written_orders.LABEL or not self.box.script.orders:
            super().admit(seat, label)
        elif self.phase != "reinforcement":
            raise Refusal("C1.5", "orders are changed only as a turn begins", hint="seal them with your arrivals")

    def vet(self, seat: str, label: str, text: str) -> list[Refusal]:
        return written_orders.vet(self, seat, text) if label == written_orders.LABEL and self.box.script.orders else []

    def forms(self) -> Sequence[Form]:
        return statements.forms(self.box, self.known, any_fact=self.fixed("any-fact"))

    def correct(self, correction: object) -> None:
        if isinstance(correction, SetHex):
            self._set_hex(correction.piece, correction.at)
        elif isinstance(correction, SetSteps):
            self._set_steps(correction.piece, correction.steps)
        elif isinstance(correction, Fact):
            stating.amend(self, correction)

    def _check_in_play(self, piece: str) -> None:
        if piece in self.ships or self.where(piece) is None:
            raise Refusal(None, f"{piece} is not a ground piece in play")

    def _set_hex(self, piece: str, at: str) -> None:
        self._check_in_play(piece)
        if not self.dry(at) or self.stack(at, ENEMY[self.box.side_of(piece)]):
            raise Refusal(None, f"{piece} cannot stand in {at}")
        unit = self.units.get(piece)
        if unit is None:
            self.set_up(piece, at)
        else:
            unit.steps = unit.steps or 1
            self.put(unit, SUPPORT if unit.counter.support_only else at)

    def _set_steps(self, piece: str, steps: int) -> None:
        self._check_in_play(piece)
        unit = self.units.get(piece)
        if unit is None or steps > unit.counter.steps or unit.at == DEAD:
            raise Refusal(None, f"{piece} cannot have {steps} steps", hint="put an eliminated unit in a hex first")
        unit.steps = steps
        if not steps:
            self.put(unit, DEAD)
