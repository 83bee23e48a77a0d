"""What a plan will cost, found by trying it on made-up dice before it is signed. It never affects replay."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import asdict, dataclass, field, replace

from adjudicator.authoring.draft import Draft
from adjudicator.authoring.trials import Dice, Fate, Halt, Trial, affordable, fates_of, trial_dice
from adjudicator.errors import Refusal, Unstated
from adjudicator.orders.script import Line, lines_of, nodes_of
from adjudicator.ruleset.contract import Json
from adjudicator.ruleset.requests import MAIN
from adjudicator.ruleset.verbs import Verb
from adjudicator.text import count

__all__ = ["Gap", "Rehearsal", "Trial", "gaps", "rehearse", "trial_dice"]

_STEPS = 4000  # of play, in all the trials together
_SECOND_LOOK = 3  # times as many trials, before a line is said never to run
_ENOUGH = 4  # refusals, below which a line in a rare branch may only have been unlucky
_OFTEN = 6  # one trial in so many


@dataclass(frozen=True)
class Gap:
    """A decision at which play would stop within the author's turn, in `trials` out of `of`."""

    seat: str
    prompt: str
    why: str  # the line that had become illegal, or the last look-up before the stop
    trials: int
    of: int
    advice: str = ""  # how to save the mail
    line: int | None = None  # the one that had become illegal
    avoidable: bool = False  # a fact that is stated now would save the mail

    def __str__(self) -> str:
        after = f" after {self.why}" if self.why else ""
        question = self.prompt.partition(". ")[0].rstrip(".")
        asked = f"{count(self.trials, 'time')} in {self.of}{after}: {self.seat} is asked: {question}."
        return f"{asked} {self.advice}".rstrip()


@dataclass
class Rehearsal:
    """Each refusal has its line, its rule, and a hint at what to write."""

    trials: int = 0
    stopped: int = 0  # the trials that cost more mail
    failing: list[Refusal] = field(default_factory=list)  # illegal whatever the dice, or in want of a fact
    idle: list[Refusal] = field(default_factory=list)  # passed over whatever the dice
    loses_an_attack: bool = False  # one of those is an attack
    gaps: list[Gap] = field(default_factory=list)  # the likeliest first
    tried: dict[int, str] = field(default_factory=dict)  # by number, the attacks that get a `try` from the program
    resumed: list[str] = field(default_factory=list)  # the rest of an earlier plan, which the program signs again

    @property
    def costly(self) -> bool:
        """Whether the plan will often cost more mail."""
        return 0 < self.trials <= _OFTEN * self.stopped

    @property
    def worth_a_look(self) -> bool:
        """Whether it is costly, or risks a mail that a stated fact would save."""
        return self.costly or any(gap.avoidable for gap in self.gaps)

    @property
    def warnings(self) -> list[str]:
        return [f"This is passed over whatever the dice: {refusal}" for refusal in self.idle]

    def notes(self, *, whole: bool = False) -> list[str]:
        """What the program adds to the orders, and what they may cost. Unless `whole`, a rare cost is left out."""
        lines = []
        if self.resumed:
            lines.append("Your earlier plan goes on after these orders:")
            lines += [f"  {line}" for line in self.resumed]
        if self.tried:
            attacks = count(len(self.tried), "planned attack")
            lines.append(f'The program writes "try" before {attacks}, so that the plan goes on if the dice spoil one:')
            lines += [f"  try {line}" for line in self.tried.values()]
        if self.worth_a_look or (whole and self.gaps):
            lines.append(f"With made-up dice, your turn cost more mail {count(self.stopped, 'time')} in {self.trials}:")
            lines += _told(self.gaps)
        return lines

    def json(self) -> Json:
        return {
            "trials": self.trials,
            "stopped": self.stopped,
            "failing": [refusal.fields() for refusal in self.failing],
            "idle": [refusal.fields() for refusal in self.idle],
            "gaps": [asdict(gap) for gap in self.gaps],
            "tried": [{"line": number, "order": order} for number, order in self.tried.items()],
            "resumed": self.resumed,
        }


def _told(found: Sequence[Gap]) -> list[str]:
    """Gaps whose advice differs only in the line to write are told once, with those lines ready to be copied."""
    alike: dict[object, list[Gap]] = {}
    for gap in found:
        alike.setdefault(gap.advice.partition('"')[0] if gap.avoidable else gap, []).append(gap)
    lines = []
    for first, *others in alike.values():
        if others:
            more = (
                f"That is one of {len(others) + 1} such questions. These lines cover them, once you have checked them:"
            )
            lines += [f"  {replace(first, advice=first.advice.partition('. ')[0])}. {more}"]
            lines += dict.fromkeys("    " + gap.advice.split('"')[1] for gap in (first, *others))
        else:
            lines.append(f"  {first}")
    return lines


def rehearse(
    draft: Draft, *, tries: bool = False, trials: int | None = None, dice: Callable[[int], Dice] = trial_dice
) -> Rehearsal:
    """Try the plan of a draft. With `tries`, it names the attacks that should get a `try`, and counts as if they had.

    Where the rules forbid rehearsal no die is thrown, as even a line that always fails could answer a question.
    """
    runner, writing = draft.history.runner, draft.applying.writing
    verbs = runner.grammar.verbs
    found = Rehearsal()
    for line, refusal in writing.passed_over:
        _judge(found, line, verbs[line.verb], [refusal], enough=1)
    if runner.turn != draft.seat or runner.stop.kind not in ("roll", "sealed", "decision"):
        return found
    plan = [line for line in lines_of(nodes_of(writing.lines)) if line.kind == "order"]
    if tries:
        found.tried = {line.number: line.text for line in plan if verbs[line.verb].attacks and not line.attempt}
    if not draft.history.rules.rehearsals:
        return found
    if runner.ask is not None and runner.ask.seat == draft.seat:
        return found

    def play(numbers: range) -> list[Fate]:
        return list(fates_of(draft, numbers, dice, found.tried))

    fates = play(range(trials or affordable(runner, _STEPS, 12, 36)))
    # An attack that wants a fact is not impossible, so its author would rather be asked than have it passed over.
    wanting = {number for fate in fates for number, it in fate.refused.items() if isinstance(it, Unstated)}
    if wanting & found.tried.keys():
        found.tried = {number: text for number, text in found.tried.items() if number not in wanting}
        fates = play(range(len(fates)))
    if trials is None and any(_refusals(line, fates) for line in plan):
        fates += play(range(len(fates), _SECOND_LOOK * len(fates)))
    for line in plan:
        _judge(found, line, verbs[line.verb], _refusals(line, fates), enough=_ENOUGH)
    found.trials = len(fates)
    found.stopped = sum(bool(fate.halts) for fate in fates)
    found.gaps = _gaps(draft, fates)
    return found


def gaps(draft: Draft, trials: int = 36, dice: Callable[[int], Dice] = trial_dice) -> list[Gap]:
    """Where the plan and the standing orders run out, most likely first."""
    return rehearse(draft, trials=trials, dice=dice).gaps


def _refusals(line: Line, fates: Collection[Fate]) -> list[Refusal]:
    """Why a line failed in each trial that reached it. There are none if it ran even once."""
    if any(line.number in fate.followed for fate in fates):
        return []
    return [fate.refused[line.number] for fate in fates if line.number in fate.refused and not fate.guessing]


def _judge(found: Rehearsal, line: Line, verb: Verb, refusals: Sequence[Refusal], *, enough: int) -> None:
    unstated = [refusal for refusal in refusals if isinstance(refusal, Unstated)]
    if unstated:
        found.failing.append(_commonest(unstated))
    elif len(refusals) < enough:
        return
    elif line.attempt or verb.lapses:
        found.idle.append(_commonest(refusals))
        found.loses_an_attack |= verb.attacks
    else:
        found.failing.append(_commonest(refusals))


def _commonest(refusals: Sequence[Refusal]) -> Refusal:
    times = Counter(refusal.message for refusal in refusals)
    return max(refusals, key=lambda refusal: times[refusal.message])


def _gaps(draft: Draft, fates: Sequence[Fate]) -> list[Gap]:
    causes: dict[object, list[Halt]] = {}
    for fate in fates:
        for cause, halt in {_cause(halt): halt for halt in reversed(fate.halts)}.items():
            causes.setdefault(cause, []).append(halt)
    found = []
    for halts in sorted(causes.values(), key=len, reverse=True):
        halt = max(halts, key=lambda it: len(it.ask.advice))
        why = halt.after if all(it.after == halt.after for it in halts) else ""
        line = None
        if halt.refusal is not None:
            refusal = _commonest([it.refusal for it in halts if it.refusal])
            why, line = str(refusal), refusal.line
        advice = _advice(draft, halt)
        avoidable = '"' in advice and advice == halt.ask.advice
        found.append(Gap(halt.ask.seat, halt.ask.prompt, why, len(halts), len(fates), advice, line, avoidable))
    return found


def _cause(halt: Halt) -> object:
    return halt.ask.seat, halt.ask.kind, halt.ask.piece, halt.wished, halt.refusal and halt.refusal.line


def _advice(draft: Draft, halt: Halt) -> str:
    ask = halt.ask
    if isinstance(halt.refusal, Unstated):
        return "State that fact first."
    if halt.refusal is not None:
        return 'Write "try" before that line, or put it under an "if".'
    if halt.wished:
        return 'Your plan says "ask" there.'
    if ask.advice:
        return ask.advice
    if ask.seat != draft.seat:
        return ""
    if ask.kind == MAIN:
        return 'Your plan has run out by then. If you have no more orders, close it with "end".'
    lines = " or ".join(f'"{verb}"' for verb in ask.verbs)
    standing = f', or give a "standing {ask.kind}" order' if ask.kind in draft.history.rules.standing else ""
    return f"Answer it in your plan with {lines}{standing}."
