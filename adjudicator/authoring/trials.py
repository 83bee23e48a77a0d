"""Playing a plan once on made-up dice. It never affects replay."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

from adjudicator.authoring.draft import Draft
from adjudicator.errors import Refusal
from adjudicator.fair.seeds import die
from adjudicator.orders.dealer import WAIT, CardRequest, Dealer, Wait
from adjudicator.orders.deciding import Decision
from adjudicator.orders.progress import Stop, Stretch
from adjudicator.orders.runner import Runner
from adjudicator.orders.script import Line, Plan
from adjudicator.ruleset import sealed_text
from adjudicator.ruleset.requests import MAIN, Ask, Expose, Pick, React, Roll, Shuffle

Dice = Callable[[Roll], tuple[int, ...]]


class Trial(Dealer):
    """Sealed orders are taken to be blank, and no hidden card to be played."""

    def __init__(self, slots: int) -> None:
        self._slots = slots

    def seal(self, seat: str, label: str, text: str | None) -> int:
        return -1

    def open(self, note: int, trigger: str | None) -> str:
        return ""

    def react(self, request: React, note: int | None) -> None:
        return None

    def pick(self, request: Pick, line: Line) -> int:
        raise Refusal(None, "an order that names a card cannot be planned")

    def cards(self, request: CardRequest) -> tuple[int, ...] | Wait | None:
        if isinstance(request, Shuffle):
            self._slots += len(request.slots)
            return tuple(range(self._slots - len(request.slots), self._slots))
        return WAIT if isinstance(request, Expose) else None

    def vet(self, seat: str, line: Line) -> None:
        return None


class _WithMyNotes(Trial):
    """The author's own notes are read. Once another seat's has been taken for blank, the trial is only a guess."""

    def __init__(self, draft: Draft) -> None:
        super().__init__(max(draft.history.hidden_record.sizes.values(), default=0))
        self.guessing = False
        self._draft = draft

    def open(self, note: int, trigger: str | None) -> str:
        history = self._draft.history
        sealing = history.hidden_record.notes[note]
        if sealing.origin.seat != self._draft.seat:
            self.guessing = True
            return ""
        parts = sealed_text.parts_of(history.rules, sealing.seal.label, self._draft.evidence.text(note) or "")
        return parts[trigger or ""]


def trial_dice(trial: int) -> Dice:
    """Made-up dice that are the same each time for one number."""
    index = count()
    return lambda roll: tuple(die(f"trial {trial}", next(index), roll.sides) for _ in range(roll.count))


def affordable(runner: Runner, steps: int, least: int, most: int) -> int:
    """How many copies of a run cost about this many steps of play, as each copy replays its segment."""
    play = runner.driver
    each = len(play.tape) - play.began + sum(1 for _ in play.rules.pieces) // 4 + 10
    return max(least, min(most, steps // each))


class Halt(NamedTuple):
    """A question that costs mail. `refusal` is of the line that had become illegal, if that was its cause."""

    ask: Ask[Any]
    refusal: Refusal | None
    after: str  # the last look-up in a table
    wished: bool  # the plan said `ask`


@dataclass
class Fate:
    """How the lines of a plan fared in one trial, by their numbers, and the questions that cost mail."""

    followed: set[int] = field(default_factory=set)
    refused: dict[int, Refusal] = field(default_factory=dict)
    halts: list[Halt] = field(default_factory=list)
    guessing: bool = False


_Throws = tuple[object, ...]


def _told_apart(roll: Roll, values: tuple[int, ...]) -> object:
    """Dice that show symbols, and have no colours, are in no order."""
    return tuple(sorted(roll.faces[it - 1] for it in values)) if roll.faces and not roll.colours else values


def fates_of(
    draft: Draft, numbers: Iterable[int], dice: Callable[[int], Dice], tried: Collection[int]
) -> Iterator[Fate]:
    """A trial is played only if its dice fall as no earlier one's did. The lines in `tried` count as if tried."""
    known: dict[_Throws, Roll | Fate] = {}
    for number in numbers:
        throws: _Throws = ()
        throw = dice(number)
        while isinstance(following := known.get(throws), Roll):
            throws += (_told_apart(following, throw(following)),)
        yield following or _Run(draft, number, dice(number), tried, known).play()


class _Run:
    """One trial. It goes on past whatever would stop a real game, so that the lines after that are tried too."""

    def __init__(
        self, draft: Draft, number: int, dice: Dice, tried: Collection[int], known: dict[_Throws, Roll | Fate]
    ) -> None:
        """It notes in `known` what follows each run of its throws."""
        self._known = known
        self._throws: _Throws = ()
        self._seat = draft.seat
        self._number = number
        self._dice = dice
        self._tried = tried
        self._dealer = _WithMyNotes(draft)
        self._runner = draft.history.runner.copy()
        self._runner.driver.checkpoints = False  # nobody will copy it
        self._turn = self._runner.turns_begun
        self._fate = Fate()
        self._dropped: tuple[Line, Refusal, Plan] | None = None  # with what was left of the plan
        self._wished = False
        self._answered: list[Halt] = []  # by another seat, whose mail is its next move unless my turn goes on
        self._runner.observer = self._observe
        if draft.applying.writing.lines is not None:
            self._runner.plan = draft.applying.writing.lines

    def play(self) -> Fate:
        runner = self._runner
        runner.advance(self._dealer, dice=self._roll)
        while runner.ask is not None and runner.turns_begun == self._turn and self._get_past(runner.ask):
            runner.stop = Stop("start")
            runner.advance(self._dealer, dice=self._roll)
        runner.observer = None  # or the game would wait for the collector of cycles
        self._fate.guessing = self._dealer.guessing
        self._known[self._throws] = self._fate
        return self._fate

    def _roll(self, roll: Roll) -> tuple[int, ...]:
        if self._runner.turns_begun == self._turn:
            self._count(*self._answered)
        values = self._dice(roll)
        self._known[self._throws] = roll
        self._throws += (_told_apart(roll, values),)
        return values

    def _observe(self, line: Line, refusal: Refusal | None) -> None:
        if line.kind == "ask":
            self._wished = True
        elif refusal is None:
            self._fate.followed.add(line.number)
        else:
            self._fate.refused[line.number] = self._runner.located(refusal, line)
            if not line.attempt and not self._runner.grammar.verbs[line.verb].lapses:
                self._dropped = (line, refusal, self._runner.plan)

    def _get_past(self, ask: Ask[Any]) -> bool:
        """Note what this question costs, and say whether the trial can go on."""
        runner, fate = self._runner, self._fate
        tables = (f"{it['table']}: {it['result']}" for it in reversed(runner.events) if it["type"] == "table")
        halt = Halt(ask, None, next(tables, ""), self._wished)
        if self._dropped is not None:
            line, refusal, runner.plan = self._dropped
            self._dropped = None
            if line.number not in self._tried:
                self._count(*self._answered, halt._replace(refusal=refusal))
            return True
        if ask.seat == self._seat or ask.kind == MAIN:
            self._count(*self._answered, halt)
        else:
            self._answered.append(halt)
        if ask.kind == MAIN or (runner.plan is None and fate.halts):
            return False
        if self._suppose_an_answer(ask):
            return True
        self._count(*self._answered)
        return False

    def _count(self, *halts: Halt) -> None:
        """Nothing counts after a line that would have stopped the plan."""
        self._answered = []
        if not any(halt.refusal for halt in self._fate.halts):
            self._fate.halts += halts

    def _suppose_an_answer(self, ask: Ask[Any]) -> bool:
        if ask.options is None:
            return False
        answers = [it.order for piece in dict.fromkeys((None, ask.piece)) for it in ask.options(piece) if it.order]
        if not answers:
            return False
        self._known = {}  # what follows no longer depends on the dice alone
        answer = answers[die(f"answer {self._number}", len(self._runner.driver.tape), len(answers) + 1) % len(answers)]
        return Decision(self._runner, Stretch(self._dealer, None), ask).give(answer)
