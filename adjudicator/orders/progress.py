"""How far play has got: the game, why it has stopped, and the plan and standing orders that wait to move it on."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Self

from adjudicator import limits
from adjudicator.errors import Refusal, TooLarge
from adjudicator.orders.dealer import Dealer
from adjudicator.orders.grammar import Grammar
from adjudicator.orders.script import Line, Plan
from adjudicator.protocol.chain import Flat
from adjudicator.ruleset.contract import Game, Json, Result, Rules
from adjudicator.ruleset.driver import Driver
from adjudicator.ruleset.requests import Ask, Request, Roll, Turn
from adjudicator.ruleset.verbs import Policy, Rule


class Stop(NamedTuple):
    """Why play has stopped, and for whom."""

    kind: Literal["joining", "start", "roll", "decision", "sealed", "cards", "over"]
    seat: str | None = None


class Delegated(dict[str, Any]):
    """An event that a standing order chose. It equals the plain event, because an old game's story may not change."""

    seat: str


class Edition(NamedTuple):
    """The orders and the catalogue of one edition of the rules."""

    number: int
    grammar: Grammar
    catalogue: Mapping[str, Rule]

    @classmethod
    def of(cls, rules: Rules, latest: Iterable[Rule]) -> Self:
        return cls(rules.fixes.edition, Grammar(rules), rules.fixes.catalogue(latest))


class Amendment(NamedTuple):
    """A correction that applies between segments. It may move the game to another edition."""

    text: str
    change: Callable[[Game], object]
    edition: Edition | None = None


@dataclass
class Writing:
    """An author's own orders, being carried out. With `refusals` it gathers what is illegal; without, it raises."""

    seat: str
    refusals: list[Refusal] | None = None
    lines: Plan = None
    pauses: bool = False  # wait at the author's own interruptions, as more lines may come
    followed: list[Line] = field(default_factory=list)  # the game's own orders that have been carried out
    answered: set[str] = field(default_factory=set)  # the kinds of decision that its lines have answered
    passed_over: list[tuple[Line, Refusal]] = field(default_factory=list)  # each `try` that was not legal, and why
    stopped: bool = False  # by an `ask` line
    spoilt: bool = False  # by a refusal that the rules could not recover from

    def refuse(self, refusal: Refusal) -> None:
        if self.refusals is None:
            raise refusal
        self.refusals.append(refusal)


@dataclass
class Stretch:
    """Play from one stop to the next. It has `writing` if an author's own orders are feeding it."""

    dealer: Dealer
    writing: Writing | None
    steps: int = 0

    def count_step(self) -> None:
        self.steps += 1
        if self.steps > limits.STEPS_PER_ENTRY:  # Entry 20, Entry 33
            raise TooLarge(f"One entry set off more than {limits.STEPS_PER_ENTRY} steps of play. It cannot be judged.")


class Progress(Flat):
    def __init__(self, rules: Rules, catalogue: Iterable[Rule], game: Game | None = None) -> None:
        self.edition = Edition.of(rules, catalogue)
        self.driver = Driver(rules, game)
        self.stop = Stop("start")
        self.turn: str | None = None
        self.plan: Plan = None  # only the seat whose turn it is has one
        # By seat, kind and piece: a policy with its text, or the number of the note that seals one.
        self.standing: dict[tuple[str, str, str | None], tuple[Policy, str] | int] = {}
        self.allowed: list[Line] = []  # orders that the players have agreed to let through, once each
        self.corrections: list[Amendment] = []  # waiting for the segment's end
        self.loose_roll: Roll | None = None  # asked for by a `roll` line, which the rules never see
        self.total = 0  # of the last roll
        self.player_turns = 0
        self.turns_begun = 0  # those that do not count as player turns too
        self.checked = 0
        self.declared = 0
        self.verbs: Counter[str] = Counter()
        self.events: list[Json] = []
        self.watch: Callable[[], None] | None = None  # called whenever there are new events
        self.observer: Callable[[Line, Refusal | None], None] | None = None  # told how each line that is reached fares
        self._former_editions: list[tuple[Edition, int]] = []  # each with the place on the tape where it was replaced
        self._turns_before_segment = 0

    @property
    def game(self) -> Game:
        return self.driver.game

    @property
    def grammar(self) -> Grammar:
        return self.edition.grammar

    @property
    def latest_edition(self) -> int:
        """The one in force, or one that has been agreed and waits for the segment's end."""
        agreed = [amendment.edition.number for amendment in self.corrections if amendment.edition]
        return max([self.edition.number, *agreed])

    @property
    def request(self) -> Request[Any] | None:
        return self.loose_roll or self.driver.request

    @property
    def ask(self) -> Ask[Any] | None:
        """The decision that play has stopped at."""
        request = self.request
        if self.stop.kind != "decision" or not isinstance(request, Ask):
            return None
        return replace(request, seat=self.stop.seat) if request.reads and self.stop.seat else request

    def copy(self) -> Self:
        twin = super().copy()
        twin.driver = self.driver.copy()
        twin.events = []
        twin.watch = twin.observer = None
        return twin

    def tell(self, type: str, text: str, **fields: Any) -> None:
        self.game.tell(type, text, **fields)
        self.gather_events()

    def gather_events(self) -> None:
        if told := self.driver.game.told:
            self.events += told
            told.clear()
            if self.watch:
                self.watch()

    def located(self, refusal: Refusal, line: Line) -> Refusal:
        """The refusal, with its line and the publisher's number for its rule."""
        refusal.line, refusal.order = line.number, line.text[:100]
        if rule := self.edition.catalogue.get(refusal.rule or ""):
            refusal.section = rule.section
        return refusal

    def policy(self, seat: str, kind: str, piece: str | None = None) -> str:
        """A standing order as it now stands, in words."""
        setting = self.standing.get((seat, kind, piece), self.standing.get((seat, kind, None)))
        if setting is None:
            return self.grammar.rules.standing[kind].default
        return "(sealed)" if isinstance(setting, int) else setting[1]

    def end(self, result: Result) -> None:
        self.driver.effect(lambda game: setattr(game, "result", result))
        self.stop = Stop("over")
        self.plan = self.turn = self.loose_roll = None
        self.tell("result", result.text, winner=result.winner)

    def begin_segment(self) -> None:
        """Apply the corrections that were waiting, and start the next stretch of the sequence of play."""
        self.excuse(None)
        for amendment in self.corrections:
            self._amend(amendment)
        self.corrections = []
        self.start_segment()

    def start_segment(self) -> None:
        self.turn = self.plan = None
        self._turns_before_segment = self.player_turns
        if self.game.result is None:
            self.driver.begin()

    def excuse(self, seat: str | None) -> None:
        """Answer for this seat, until the present turn ends."""
        if self.game.excused != seat:
            self.driver.effect(lambda game: setattr(game, "excused", seat))

    def begin_turn(self, turn: Turn) -> None:
        self.excuse(None)
        self.turn = turn.seat
        self.plan = None
        self.turns_begun += 1
        if turn.counts:
            self.player_turns += 1
        self.driver.answer(None)

    def _amend(self, amendment: Amendment) -> None:
        place = len(self.driver.tape)
        try:
            self.driver.effect(amendment.change)
        except Refusal as refusal:
            self.tell("correction", f'"{amendment.text}" could not be applied: {refusal}')
            return
        if amendment.edition is not None:
            self._former_editions.append((self.edition, place))
            self.edition = amendment.edition
        self.tell("correction", f"The correction takes effect: {amendment.text}")

    def correct(self, amendment: Amendment) -> None:
        """Set the position right: at once if nothing has happened in this segment, and else at its end."""
        self.corrections.append(amendment)
        if self.driver.segment_is_untouched:
            self.rewind(self.driver.began, None, self._turns_before_segment)

    def rewind(self, length: int, turn: str | None, player_turns: int) -> None:
        """Go back to an earlier point of the tape, and to its edition. Plans are dropped; standing orders stay."""
        self.driver = self.driver.copy(length)
        while self._former_editions and self._former_editions[-1][1] >= length:
            self.edition, _ = self._former_editions.pop()
        self.stop = Stop("start")
        self.plan = self.loose_roll = None
        self.turn = turn
        self.player_turns = player_turns

    def forget_secrets(self, seats: Iterable[str]) -> None:
        """Drop these seats' sealed notes and sealed standing orders, which nobody can open any more."""
        lost = frozenset(seats)

        def forget(game: Game) -> None:
            game.notes = {key: note for key, note in game.notes.items() if key[0] not in lost or note.text is not None}

        self.driver.effect(forget)
        self.standing = {key: it for key, it in self.standing.items() if key[0] not in lost or not isinstance(it, int)}
