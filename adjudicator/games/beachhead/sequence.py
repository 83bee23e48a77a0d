"""The sequence of play, and the game as the engine sees it."""

from collections.abc import Sequence
from typing import Any

from adjudicator.games.beachhead.advance import settle_concealment
from adjudicator.games.beachhead.close_combat import close_combat_phase
from adjudicator.games.beachhead.concealment import gain_concealment
from adjudicator.games.beachhead.declared import check_change
from adjudicator.games.beachhead.first_fire import plan_faults
from adjudicator.games.beachhead.notes import FIRE_PLAN, SET_UP, TANK_PLAN
from adjudicator.games.beachhead.orders import MOVES, Accepted, ask_for_order
from adjudicator.games.beachhead.rally import rally_phase
from adjudicator.games.beachhead.retreat import rout_phase
from adjudicator.games.beachhead.set_up import set_up_faults, set_up_slips
from adjudicator.games.beachhead.state import ADVANCE, ADVANCING, DEFENSIVE, MELEE, MOVEMENT, PREP, RALLY, ROUT, State
from adjudicator.games.beachhead.units import ELIMINATED, PASSING, UNSEEN
from adjudicator.games.beachhead.wall_advantage import settle_walls
from adjudicator.hexkit.actions import carry_out
from adjudicator.hexkit.prompts import ask_winner
from adjudicator.rulekit import Refusal, Result, Turn
from adjudicator.rulekit.displayed import DisplayedGame


class Battle(DisplayedGame, State):
    async def segment(self) -> None:
        if self.turn == 0:
            await self._set_up()
        else:
            await self._player_turn()

    async def _player_turn(self) -> None:
        """The eight phases (ASL A3)."""
        attacker = self.attacker
        self.tell("turn", f"Turn {self.turn} of {self.box.data.turns}: {attacker}", turn=self.turn, seat=attacker)
        self._begin(RALLY)
        await rally_phase(self)

        await Turn(attacker)
        self._begin(PREP)
        for unit in self.force(attacker):
            unit.marks.discard("cx")
        closing = await self._take_orders(attacker, until=MOVES)

        self._begin(MOVEMENT)
        await self._go_on_from(closing)
        self._end_movement()

        await Turn(self.defender, counts=False)
        self._begin(DEFENSIVE)
        await self._take_orders(self.defender)

        await Turn(attacker, counts=False)
        self._begin(ADVANCING)
        closing = await self._take_orders(attacker, until=("advance",))

        self._begin(ROUT)
        await rout_phase(self)

        self._begin(ADVANCE)
        await self._go_on_from(closing)
        await settle_concealment(self)

        self._begin(MELEE)
        await close_combat_phase(self)
        await self._end_player_turn()

    async def _set_up(self) -> None:
        """One side's set-up. The side that moves second sets up first."""
        seat = self.attacker
        await Turn(seat, counts=False)
        await self._take_orders(seat)
        self.unseen_at_start[seat] = tuple(unit.id for unit in self.here(UNSEEN, seat))
        self.stacks_at_start |= {unit.id for unit in self.force(seat) if unit.kind == "stack"}
        settle_walls(self)
        self.take_ground()
        self.attacker = self.box.seats[0]
        if seat == self.attacker:
            self.turn = 1
            self.phase = RALLY

    def _begin(self, phase: str) -> None:
        self.phase = phase
        self.volleys.clear()
        self.tell("phase", f"{phase} Phase", phase=phase)

    async def _take_orders(self, seat: str, until: tuple[str, ...] = ()) -> Accepted:
        """Carry out a phase's orders. The one that closes it is returned undone, since it may belong to the next."""
        while True:
            order = await ask_for_order(self, seat)
            closes_rally = self.phase == PREP and order.verb in ("claim", "drop")
            if not closes_rally:
                self.committed = self.turn > 0
            self.routes_sent = self.phase in (PREP, MOVEMENT)
            if order.verb in ("end", "next", *until):
                return order
            await carry_out(order.action)

    async def _go_on_from(self, closing: Accepted) -> None:
        """Play a phase that starts with the order that closed the attacker's fire. An `end` finishes both."""
        await carry_out(closing.action)
        if closing.verb != "end":
            await self._take_orders(self.attacker)

    def _end_movement(self) -> None:
        self.residual.clear()
        self.mover = None
        self.passing = None
        self.routes_sent = False
        self.read_ahead = False

    async def _end_player_turn(self) -> None:
        for unit in self.units.values():
            unit.marks -= PASSING
            unit.spent = 0
        settle_walls(self)
        self.take_ground()
        gain_concealment(self, self.attacker)
        self.committed = False
        self.turned.clear()

        ends_game_turn = self.attacker == self.box.seats[1]
        self.result = self._wiped_out()
        if self.result is None and ends_game_turn and self.turn == self.box.data.turns:
            self.result = await self._victory()
        if self.result is not None:
            return
        if ends_game_turn:
            self.turn += 1
        self.attacker = self.defender
        self.phase = RALLY

    def _wiped_out(self) -> Result | None:
        survivors = [unit for unit in self.units.values() if unit.at != ELIMINATED]
        sides = {unit.side for unit in survivors if unit.personnel or unit.vehicle}
        if len(sides) == 2:
            return None
        if not sides:
            return Result(None, "Neither side has a unit left")
        winner = sides.pop()
        return Result(winner, f"Victory for {winner}: the enemy has no units left")

    async def _declared_victory(self) -> Result:
        seats = self.box.seats
        prompt = f'The last turn is over. Read the winner from the scenario card, as in "victory {seats[0]}".'
        why = "the victory conditions are on the scenario card"
        winner = await ask_winner(self.attacker, seats, prompt=prompt, why=why, reads="the victory conditions")
        return Result(winner, f"Victory for {winner}, as declared" if winner else "A draw, as declared")

    async def _victory(self) -> Result:
        victory = self.box.data.victory
        if victory is None and self.fixed("card-victory"):
            return await self._declared_victory()
        if victory is None:
            return Result(None, "The last turn is over. The scenario has no victory conditions that can be checked")
        held = self.score(victory.side)
        winner = victory.side if held >= victory.need else self.enemy(victory.side)
        reason = f"{victory.side} held {held} of the hexes, and needed {victory.need}"
        return Result(winner, f"Victory for {winner}: {reason}")

    # What the engine asks of a game, outside the sequence of play.

    def admit(self, seat: str, label: str) -> None:
        if label in (FIRE_PLAN, TANK_PLAN):
            if seat == self.defender and self.routes_sent:
                hint = "seal one in your own turn, or in your Defensive Fire Phase"
                raise Refusal("fire-plan", "the attacker has begun this turn's orders, so it is too late", hint=hint)
        elif label == SET_UP:
            if seat in self.unseen_at_start:
                raise Refusal("concealment", "your set-up is over, and its note cannot be replaced")
        else:
            super().admit(seat, label)

    def vet(self, seat: str, label: str, text: str) -> list[Refusal]:
        if label == SET_UP:
            problems = set_up_faults(self, seat, text) + set_up_slips(self, seat, text)
            return [Refusal("concealment", problem) for problem in problems]
        if label in (FIRE_PLAN, TANK_PLAN):
            return plan_faults(self, seat, label, text)
        return []

    def audit(self, seat: str, notes: Sequence[tuple[str, str]]) -> list[str]:
        texts = [text for label, text in notes if label == SET_UP]
        return set_up_faults(self, seat, texts[-1]) if texts else []

    def correct(self, correction: Any) -> None:
        apply = check_change(self, correction)
        apply()
