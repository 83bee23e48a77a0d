"""A plan played on under imagined dice, so that a player can go on clicking past a roll. It never affects an entry.

A `Point` is the game at one moment, and never changes. It remembers the points that have been reached from it, so
going back, or over to another branch, costs nothing that has been worked out before.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import count
from typing import Any

from adjudicator.authoring.draft import Draft
from adjudicator.authoring.trials import Dice, Trial, affordable, trial_dice
from adjudicator.errors import Refusal
from adjudicator.orders.as_typed import logical_lines
from adjudicator.orders.conditions import Condition, Conditions, Moment
from adjudicator.orders.dealer import CardRequest
from adjudicator.orders.progress import Writing
from adjudicator.orders.runner import Runner
from adjudicator.orders.script import Line, Node, Plan
from adjudicator.ruleset.contract import Facts, Game, Json
from adjudicator.ruleset.requests import MAIN, Ask, Expose, Pick, Roll
from adjudicator.ruleset.words import Words

Throw = tuple[int, ...]

_MOST_INTERRUPTIONS = 200  # in a row, of which the opponent's answer is supposed
_FACES_TRIED = (5, 4, 3, 6, 2, 1)
_EASIEST = (True, 0, 0)  # see `Point._ease`; no other dice can do better, unless some are luckier than others
_ALIKE = 8  # rolls in a row that show one face; after that they vary, or a tie would be rolled again for ever


class _WithMyHand(Trial):
    """The seat's own cards may be named and shown. `hands` gives each deck's cards by slot."""

    def __init__(self, slots: int, hands: Mapping[str, Mapping[int, str]]) -> None:
        super().__init__(slots)
        self._hands = hands

    def pick(self, request: Pick, line: Line) -> int:
        for slot in request.among:
            if slot == request.card.slot or self._hands.get(request.deck, {}).get(slot, "") == request.card.name:
                return slot
        raise Refusal(None, f"{request.card.name} is not a card that you can use here")

    def cards(self, request: CardRequest) -> Any:
        held = self._hands.get(request.deck, {}).get(request.slot) if isinstance(request, Expose) else None
        return held or super().cards(request)


@dataclass(frozen=True)
class _Turn:
    """What all the points of one plan share."""

    seat: str
    number: int
    dealer: Callable[[], Trial]
    blind: bool  # the rules forbid trying things out, so dice only carry the prompt along, and are never shown


def read(runner: Runner, text: str) -> list[Node]:
    nodes, refusals = runner.grammar.read(logical_lines(text))
    if refusals:
        raise refusals[0]
    return nodes


def condition(runner: Runner, text: str) -> Condition:
    words = Words(text)
    found = Conditions(runner.grammar.rules).read(words)
    words.finish()
    return found


class Point:
    def __init__(self, turn: _Turn, runner: Runner, writing: Writing, events: Sequence[Json] = ()) -> None:
        self._turn = turn
        self.runner = runner
        self.lines: Plan = writing.lines  # what a roll has kept waiting
        self.stopped = writing.stopped
        self.refusals: Sequence[Refusal] = writing.refusals or ()
        self.events = events  # since the plan began
        self._next: dict[object, Point] = {}

    @classmethod
    def of(cls, draft: Draft, left: Plan = None) -> "Point":
        """The draft as it stands, until it is next given a line. `left` is what play did not reach of the last."""
        history = draft.history
        hands = {deck: draft.hand(deck) for deck in draft.game.decks}
        dealer = partial(_WithMyHand, max(history.hidden_record.sizes.values(), default=0), hands)
        turn = _Turn(draft.seat, history.runner.turns_begun, dealer, not history.rules.rehearsals)
        return cls(turn, history.runner, Writing(draft.seat, [], left))

    @property
    def game(self) -> Game:
        return self.runner.game

    @property
    def seat(self) -> str:
        return self._turn.seat

    @property
    def moment(self) -> Moment:
        return Moment(self.game, self.seat, self.runner.total)

    @property
    def within_turn(self) -> bool:
        return self._within(self.runner)

    def _within(self, runner: Runner) -> bool:
        return runner.turns_begun == self._turn.number and runner.turn == self.seat

    @property
    def ask(self) -> Ask[Any] | None:
        """The decision that the plan's next line would answer."""
        ask = self.runner.ask
        return ask if ask and ask.seat == self.seat and self.within_turn and not self.stopped else None

    @property
    def interrupted(self) -> bool:
        return self.ask is not None and self.ask.kind != MAIN

    @property
    def roll(self) -> Roll | None:
        """The dice that play is waiting for."""
        request = self.runner.request
        waits = self.runner.stop.kind == "roll" and self.within_turn
        return request if waits and isinstance(request, Roll) else None

    def _on(self, play: Callable[[Runner, Writing], object], *, pauses: bool = True) -> "Point":
        runner = self.runner.copy()
        runner.plan = None
        writing = Writing(self.seat, [], self.lines, pauses=pauses, stopped=self.stopped)
        try:
            play(runner, writing)
        except Refusal as refusal:
            writing.refuse(refusal)
        return Point(self._turn, runner, writing, [*self.events, *runner.events])

    def after(self, text: str) -> "Point":
        """Once a statement is carried out, as far as its first roll. With no order in it, standing orders answer."""
        if text not in self._next:
            self._next[text] = self._weighed(text) or self._carry_out(read(self.runner, text))
        return self._next[text]

    def _weighed(self, text: str) -> "Point | None":
        """An attack is looked at before it is added with a `try`, which makes no difference to one that is legal."""
        known = self._next.get(text.removeprefix("try "))
        return known if known and not known.refusals else None

    def _carry_out(self, nodes: Sequence[Node]) -> "Point":
        return self._on(lambda runner, writing: runner.write(self._turn.dealer(), writing, nodes), pauses=bool(nodes))

    def under(self, dice: Callable[[Roll], Throw | None]) -> "Point":
        """Once these dice have fallen. No die is thrown beyond the end of the turn."""

        def play(runner: Runner, writing: Writing) -> None:
            runner.advance(self._turn.dealer(), writing, dice=lambda roll: dice(roll) if self._within(runner) else None)

        return self._on(play)

    def thrown(self, throws: Sequence[Throw], face: int = 4) -> "Point":
        """Under these throws, and any that follow with every die showing one face, which is a middling one."""
        given, rest, key = iter(throws), _showing(face), (*throws, face)
        if key not in self._next:
            self._next[key] = self.under(lambda roll: next(given, None) or rest(roll))
        return self._next[key]

    @cached_property
    def quietly(self) -> "Point":
        """Under the dice that let the turn go on and disturb the board least, which are the best to plan from."""
        if self._turn.blind:
            return self.under(_harmless)
        if self.roll is None:
            return self.thrown(())
        faces = _FACES_TRIED[: affordable(self.runner, 240, 1, len(_FACES_TRIED))]
        eases = {}
        for after in (self.thrown((), face) for face in faces):
            eases[after] = self._ease(after) if len(faces) > 1 else _EASIEST
            if eases[after] == _EASIEST and not self.roll.good:
                break
        return max(eases, key=eases.__getitem__)

    @cached_property
    def _facts(self) -> Mapping[str, Facts]:
        return {piece: self.game.facts(piece) for piece in self.runner.grammar.rules.pieces}

    def _ease(self, after: "Point") -> tuple[int, ...]:
        changes = sum(was != after.game.facts(piece) for piece, was in self._facts.items())
        hopes = {"high": 1, "low": -1}
        rolled = after.events[len(self.events) :]
        fortune = sum(hopes.get(event.get("good") or "", 0) * event.get("total", 0) for event in rolled)
        return after.ask is not None and not after.interrupted, -changes, fortune

    def settle(self) -> None:
        """Let standing orders answer every interruption that needs no dice. Nobody else may hold this point."""
        told = len(self.runner.events)
        if self.interrupted:
            self.runner.advance(self._turn.dealer(), Writing(self.seat, [], self.lines))
        self.events = [*self.events, *self.runner.events[told:]]

    @cached_property
    def unhindered(self) -> "Point":
        """Past any interruption that the opponent would be asked about, with the first answer on offer supposed.

        That includes a table that the pack lacks, which is read by whoever first sees the dice.
        """
        point = self
        for _ in range(_MOST_INTERRUPTIONS):
            ask = point.runner.ask
            if ask is None or (ask.seat == self.seat and not ask.reads) or ask.kind == MAIN or not point.within_turn:
                break
            if (answer := _first_answer(ask)) is None:
                break
            point = point._on(partial(point._answer, ask.seat, answer))
            if point.runner.stop.kind == "roll" or point.lines is not None:
                point = point.quietly
        return point

    def _answer(self, seat: str, order: str, runner: Runner, writing: Writing) -> None:
        runner.write(self._turn.dealer(), Writing(seat, [], pauses=True), read(runner, order))


def _first_answer(ask: Ask[Any]) -> str | None:
    if ask.options is None:
        return None
    for option in ask.options(None):
        for own in (option,) if option.order else ask.options(option.piece):
            return own.order
    return None


def _showing(face: int) -> Dice:
    """Dice that all show this face, or its like on a die that has not six sides."""
    rolls, varied = count(), trial_dice(face)
    return lambda roll: (max(1, face * roll.sides // 6),) * roll.count if next(rolls) < _ALIKE else varied(roll)


def _harmless(roll: Roll) -> Throw:
    """A poor roll for its seat, but not the very worst, which often has a rule of its own."""
    if roll.good == "high":
        worst, poor = 1, min(2, roll.sides)
    else:
        worst, poor = roll.sides, max(1, roll.sides - 1)
    return (poor, *[worst] * (roll.count - 1))
