"""A plain account of a move before it is signed: who would stand idle, and what would cost another mail.

Each warning has a `mend`: what the page does when it is clicked. See `Mend` in static/table/payloads.d.ts.
"""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from adjudicator.authoring.rehearsal import Gap
from adjudicator.authoring.trials import affordable
from adjudicator.desk.signing import Review
from adjudicator.errors import Refusal
from adjudicator.orders.script import lines_of
from adjudicator.page.table import editing, offers, plan, secrets
from adjudicator.page.table.outcomes import Outcomes
from adjudicator.page.table.plan import Assume, Do, Path
from adjudicator.page.table.sketch import Sketch
from adjudicator.ruleset.contract import Json
from adjudicator.ruleset.guide import question
from adjudicator.ruleset.requests import MAIN
from adjudicator.text import capitalised, count, listed

_MOST_NAMED = 4


def _warning(text: str, label: str | None = None, *, grave: bool = False, **mend: object) -> Json:
    return {"text": text, "grave": grave, "mend": label and {"label": label, **mend}}


def cautions(reviewed: Review) -> list[str]:
    """In the words of the command line."""
    draft, checked, _, rehearsal = reviewed
    found = list(checked.warnings)
    if checked.unsent:
        found.append(f"Play does not reach {count(len(checked.unsent), 'line')}, which will wait in your next draft.")
    ask = draft.history.runner.ask
    if ask is not None and ask.seat == draft.seat and draft.history.proposal is None:
        found.append(f"It will still be your move: {ask.prompt}")
    elif rehearsal.gaps:
        gap = rehearsal.gaps[0]
        stops = rehearsal.stopped
        found.append(f"In {stops} of {gap.of} trials this costs more mail, because {gap.seat} is asked: {gap.prompt}")
    return found


def account(sketch: Sketch, reviewed: Review) -> Json:
    """`sketch` holds the draft that was reviewed, and is spoilt."""
    draft, checked, _, rehearsal = reviewed
    history = draft.history
    names = {seat: player.name for seat, player in history.players.items()}
    others = " and ".join(name for seat, name in names.items() if seat not in (draft.seat, "witness"))
    warnings = [*_grave(sketch, reviewed), *(_gap(sketch, gap, names) for gap in rehearsal.gaps[:3])]
    ask = history.runner.ask
    if history.proposal is not None and history.proposal.waiting:
        then = f"The game then waits until {others} has answered the proposal."
    elif ask is not None and ask.seat == draft.seat:
        then = "It will still be your move."
    elif history.runner.stop.kind == "over":
        then = "This closes the game."
    elif sketch.imagined is None:
        then = f"It is then {names[ask.seat]}’s move." if ask else f"The game goes on when {others} opens your move."
    else:
        then = f"The dice are rolled when {others} opens your move, and your plan is then carried out."
        if rehearsal.trials and not rehearsal.gaps:
            then += " Your turn should need no further mail."
    if rehearsal.resumed:
        then += " The rest of your earlier plan goes on."
    if checked.unsent:
        warnings.append(
            _warning(f"{count(len(checked.unsent), 'order')} cannot go yet, and will wait for your next move.")
        )
    distinct = {warning["text"]: warning for warning in (*warnings, *_unfinished(sketch))}
    return {"then": then, "warnings": list(distinct.values())}


def _index_of(sketch: Sketch, line: int | None) -> int | None:
    """The statement that holds a line of the draft's text."""
    lines = 0
    for index, text in enumerate(sketch.texts):
        lines += text.count("\n") + 1
        if line is not None and line <= lines:
            return index
    return None


def _about(sketch: Sketch, refusal: Refusal, fate: str, *, grave: bool) -> Json:
    reason = offers.explained(sketch, refusal)
    index = _index_of(sketch, refusal.line)
    said = sketch.draft.game.guide().say(refusal.order or "")
    text = f"“{said}” {fate}. {reason['text']}"
    if index is None or plan.arms_of(sketch.texts[index]):
        return _warning(text, grave=grave)
    return _warning(text, "Take it out", grave=grave, remove=[index])


def _grave(sketch: Sketch, reviewed: Review) -> Iterator[Json]:
    """What is signed only by a deliberate second step."""
    _, checked, _, rehearsal = reviewed
    for words in checked.warnings:
        yield _warning(capitalised(words), grave=True)
    secrecy = sketch.draft.base.game.guide().secrecy(sketch.draft.seat, sketch.draft.note)
    if checked.warnings and any(secret.fatal for secret in secrecy.available()):
        yield _warning("A secret with such a fault loses the game when it is opened.", grave=True)
    known = sketch.draft.history.rules.note_kinds
    for line in lines_of(node for statement in sketch.statements for node in statement.nodes):
        if line.kind == "seal" and line.what not in known and (meant := get_close_matches(str(line.what), known, 1)):
            yield _warning(
                f"The rules will never read a note called “{line.what}”. They look for “{meant[0]}”.", grave=True
            )
    for refusal in rehearsal.failing:
        yield _about(sketch, refusal, "fails whatever the dice", grave=True)
    closing = sketch.draft.game.guide().closing()
    for refusal in rehearsal.idle:
        if (refusal.order or "").removeprefix("try ") not in closing and rehearsal.loses_an_attack:
            yield _about(sketch, refusal, "is passed over whatever the dice", grave=True)


def _gap(sketch: Sketch, gap: Gap, names: dict[str, str]) -> Json:
    often = "Whatever the dice" if gap.trials == gap.of else f"About {gap.trials} times in {gap.of}"
    index = _index_of(sketch, gap.line)
    if index is not None and not plan.arms_of(sketch.texts[index]):
        texts = plan.spliced(sketch.texts, (index,), [f"try {sketch.texts[index]}"], drop=1)
        text = f"{often}, “{sketch.statements[index].said}” is impossible by then, which costs another mail."
        return _warning(text, "Pass over it then", draft="\n".join(texts))
    if gap.avoidable:
        text = f"{often}, the game stops to ask, which may cost a mail. {question(gap.prompt)} {question(gap.advice)}"
        return _warning(text, "Give it now", values=True)
    if gap.seat != sketch.draft.seat:
        return _warning(f"{often}, {names[gap.seat]} has to decide something in your turn, which may cost a mail.")
    if sketch.ask is not None and sketch.ask.kind == MAIN and "end" in sketch.ask.verbs:
        return _warning("Your plan does not end the turn, which costs another mail.", "End the turn", add="end")
    asked = question(question(gap.prompt).partition(":")[0])
    text = f"{often}, the game stops to ask you, which costs another mail. {asked}"
    asks = any(sketch.runner.policy(gap.seat, kind) == "ask" for kind in sketch.draft.history.rules.standing)
    return _warning(text, "Let a standing order decide" if asks else None, standing=True)


def _unfinished(sketch: Sketch) -> Iterator[Json]:
    """What the player may have forgotten, as the game stands just before the turn is ended."""
    close = editing.before_the_end(sketch)
    if close == len(sketch.statements):
        return
    sketch.set(sketch.texts[:close], {})
    for secret in secrets.available(sketch):
        if secret.lacking and sketch.draft.note(secret.label) is None:
            yield _warning(secret.lacking, "Make one", secret=secret.label)
    always = _idle(sketch, sketch.way_to((close,)))
    branches = list(_idle_in_branches(sketch))
    if branches:
        always = [piece for piece in always if all(piece in idle for _, idle, _ in branches)]
    if always:
        yield _warning(f"{capitalised(_unused(sketch, always))}.", "Give it an order", piece=always[0])
    for when, idle, mend in branches:
        if idle := [piece for piece in idle if piece not in always]:
            yield _warning(f"{when}, {_unused(sketch, idle)}.", "Plan for that", piece=idle[0], **mend)


def _unused(sketch: Sketch, pieces: Sequence[str]) -> str:
    guide = sketch.draft.game.guide()
    names = [guide.name(piece) for piece in pieces[:_MOST_NAMED]]
    if len(pieces) > _MOST_NAMED:
        names.append(f"{len(pieces) - _MOST_NAMED} more")
    return f"{listed(names)} could still act, but {'stand' if len(pieces) > 1 else 'stands'} idle"


def _idle(sketch: Sketch, way: Sequence[Do | Assume]) -> list[str]:
    imagined = sketch.imagine(way)
    point = imagined.point if imagined else sketch.point
    ask = point.ask if imagined else sketch.ask
    return list(point.game.guide().idle(ask)) if ask is not None and ask.kind == MAIN else []


def _idle_in_branches(sketch: Sketch) -> Iterator[tuple[str, list[str], Json]]:
    """For each arm, and for each outcome of a roll that has no arms, if there is time."""
    if sketch.imagined is None or not sketch.draft.history.rules.rehearsals:
        return
    texts, guide = sketch.texts, sketch.draft.game.guide()
    rolls = sketch.imagined.rolls
    ends = [gap for gap in plan.ends_of_arms(texts) if sketch.is_planned(gap)]
    for gap in ends:
        way = sketch.way_to(gap)
        last = next(step for step in reversed(way) if isinstance(step, Assume))
        asked = [guide.named(it) for it in last.conditions]
        when = f"If {asked[last.arm]}" if last.arm < len(asked) else f"Unless {' or '.join(asked)}"
        yield when, _idle(sketch, [*way, *_rest(sketch, gap)]), {"at": gap}
    for path, waiting in list(rolls.items())[: affordable(sketch.runner, 200, 0, 6)]:
        fork = editing.fork_after(sketch, path)
        if any(gap[0] in (path[0], fork[0]) for gap in ends):
            continue
        for outcome in Outcomes(sketch.count(waiting)).listed():
            if outcome.condition:
                way = [*sketch.way_to(fork), Assume(fork, (outcome.condition,), 0), *_rest(sketch, fork)]
                yield (
                    f"If {guide.named(outcome.condition)}",
                    _idle(sketch, way),
                    {"when": outcome.condition, "after": path},
                )


def _rest(sketch: Sketch, gap: Path) -> list[Do]:
    return [step for step in plan.way_on(sketch.texts, gap) if sketch.is_planned(step.path)]
