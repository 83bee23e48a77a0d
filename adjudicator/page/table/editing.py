"""What a click does to the draft. Each change is all or nothing."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from adjudicator.errors import Malformed, Refusal
from adjudicator.orders.script import Line, StandingOrder
from adjudicator.page.table import plan
from adjudicator.page.table.imagining import LEAVE
from adjudicator.page.table.plan import Path, statements_of
from adjudicator.page.table.sketch import Sketch
from adjudicator.page.table.trial import condition

END = "end"


def line_of(sketch: Sketch, text: str) -> Line | None:
    """The statement as parsed, if it is one line that can be read."""
    try:
        nodes = sketch.read(text)
    except Refusal:
        return None
    return nodes[0] if nodes and isinstance(nodes[0], Line) else None


def _become(sketch: Sketch, texts: Sequence[str], at: Path | None, new: Collection[str]) -> None:
    """Raises the Refusal of any `new` statement, or of the `if` that holds it, with the draft as it was."""
    before = (sketch.texts, sketch.luck, sketch.at)
    faulty = {statement.text for statement in sketch.statements if statement.refusal} - set(new)
    sketch.set(texts, sketch.luck, at)
    for statement in sketch.statements:
        if statement.refusal and statement.text not in faulty and (statement.text in new or "\n" in statement.text):
            sketch.set(*before)
            raise statement.refusal


def _next(gap: Path, by: int) -> Path:
    return (*gap[:-1], gap[-1] + by)


def add(sketch: Sketch, orders: str, only_if: str | None = None) -> None:
    """Add what was clicked, at the gap. In a plan it is tried, so that bad dice do not stop what follows."""
    lines = statements_of(orders)
    if lines in (["agree"], ["decline"]):  # an answer comes before the orders that depend on it
        sketch.set([*lines, *sketch.texts], {})
    elif lines == [END] and only_if is None:
        _end(sketch)
    elif not all(_plays(sketch, line) for line in lines):
        _add_aside(sketch, lines)
    elif sketch.first_planned and sketch.guide.sees_hand and any(_uses_a_secret(sketch, line) for line in lines):
        replace(sketch, (), lines, sketch.first_planned - 1)
    else:
        texts, gap = sketch.texts, sketch.gap
        if only_if is not None:
            last = len(texts) - bool(texts and plan.arms_of(texts[-1]))
            texts, gap = plan.with_arm(texts, (last,), only_if)
        lines = [_tried(sketch, line) if sketch.imagined else line for line in lines]
        at = None if sketch.at is None else _next(gap, len(lines))
        _become(sketch, plan.spliced(texts, gap, lines), at, lines)


def add_early(sketch: Sketch, orders: str) -> None:
    """Before the first roll if the rules take it there, as a fact that the roll may need."""
    if sketch.first_planned:
        with suppress(Refusal):
            return replace(sketch, (), statements_of(orders), sketch.first_planned - 1)
    return add(sketch, orders)


def _plays(sketch: Sketch, text: str) -> bool:
    line = line_of(sketch, text)
    return text == LEAVE or line is None or line.kind in ("order", "roll", "ask")


def _uses_a_secret(sketch: Sketch, text: str) -> bool:
    """Such an order cannot be planned. Where the rules let it come at any time, it goes before the dice."""
    line = line_of(sketch, text)
    return line is not None and (bool(line.cards) or sketch.draft.needs_a_disguise(line))


def _tried(sketch: Sketch, text: str) -> str:
    line = line_of(sketch, text)
    if line is None or line.kind != "order" or line.attempt or line.cards or line.verb == END:
        return text
    return text if sketch.runner.grammar.verbs[line.verb].lapses else f"try {text}"


def _end(sketch: Sketch) -> None:
    """Wherever the gap is, the turn is ended on every branch."""
    texts = sketch.texts
    if END in texts[sketch.gap[0] :]:
        sketch.set(texts, sketch.luck)
        return
    lines = [*(f"try {line}" for line in sketch.guide.closing()), END]
    _become(sketch, [*texts, *lines], None, lines)


def before_the_end(sketch: Sketch) -> int:
    """The index at which the closing statements begin, or the number of statements if there are none."""
    texts = sketch.texts
    ends = [index for index, text in enumerate(texts) if text == END]
    index = ends[-1] if ends and not any(it.plays for it in sketch.statements[ends[-1] + 1 :]) else len(texts)
    closing = [f"try {line}" for line in sketch.draft.game.guide().closing()]
    while len(texts) > index > 0 and texts[index - 1] in closing:
        index -= 1
    return index


def _add_aside(sketch: Sketch, lines: Sequence[str]) -> None:
    """A remark, a note or a standing order belongs to no branch. A standing order replaces the draft's last."""
    subjects = [_subject(line_of(sketch, line)) for line in lines]
    stale = [n for n, text in enumerate(sketch.texts) if _subject(line_of(sketch, text)) in filter(None, subjects)]
    replace(sketch, stale, lines, len(sketch.statements) if sketch.at is None else before_the_end(sketch))


def _subject(line: Line | None) -> object:
    return line.what[:2] if line is not None and isinstance(line.what, StandingOrder) else None


def replace(sketch: Sketch, stale: Collection[int], lines: Sequence[str], index: int) -> None:
    """Take these statements out, and put the lines in before the one at `index`. The gap keeps its place."""
    texts = [text for n, text in enumerate(sketch.texts[:index]) if n not in stale]
    texts += [*lines, *(text for n, text in enumerate(sketch.texts) if n >= index and n not in stale)]
    at = sketch.at
    if at is not None:
        at = (at[0] - sum(n < at[0] for n in stale) + len(lines) * (index <= at[0]), *at[1:])
    _become(sketch, texts, at, lines)


def remove(sketch: Sketch, path: Path) -> None:
    """Take out the statement at a path, or the arm if the path ends with one."""
    if not path:
        raise Malformed("Say which order to remove.")
    texts = sketch.texts
    texts = plan.spliced(texts, path, (), drop=1) if len(path) % 2 else plan.without_arm(texts, path)
    at = path if len(path) > 1 and len(path) % 2 else None
    luck = {index: number for index, number in sketch.luck.items() if index < path[0]}
    sketch.set(texts, luck, at and (*at[:-1], len(plan.siblings(texts, at))))


def fork_after(sketch: Sketch, path: Path) -> Path:
    """Where the `if` on a statement's dice is, or would go: past the lines that are tied to its battle."""
    among = plan.siblings(sketch.texts, path)
    index = path[-1] + 1
    verbs = sketch.runner.grammar.verbs
    while index < len(among) and (line := line_of(sketch, among[index])) is not None:
        if line.kind in ("order", "roll", "ask") and not (line.verb in verbs and verbs[line.verb].lapses):
            break
        index += 1
    return (*path[:-1], index)


def branch(sketch: Sketch, when: str, after: Path | None) -> None:
    """Open the arm for a condition, on the dice of the statement `after`, or else at the gap."""
    if sketch.imagined is None:
        raise Refusal(None, "nothing is left to chance so far, so there is nothing to branch on")
    condition(sketch.runner, when)
    before = sketch.texts
    _become(sketch, *plan.with_arm(before, sketch.gap if after is None else fork_after(sketch, after), when), ())
    if after is not None and sketch.point.interrupted and sketch.point.lines is not None:
        # A tied line, such as an advance, would keep the arm from answering a question, such as where to retreat.
        _become(sketch, *plan.with_arm(before, _next(after, 1), when), ())
