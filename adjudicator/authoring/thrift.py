"""Writing an entry so that it wastes no mail. What the program adds is signed like any other line."""

from contextlib import suppress
from textwrap import shorten
from typing import NamedTuple

from adjudicator.authoring.draft import Author, Checked, Draft, prepare
from adjudicator.authoring.rehearsal import Rehearsal, rehearse
from adjudicator.errors import Refusal, Refusals, TooLarge
from adjudicator.orders.script import SetRight, source_of
from adjudicator.replay.history import History
from adjudicator.ruleset.requests import MAIN


class Care(NamedTuple):
    """What the program may do about a rehearsal's findings."""

    refuses: bool = True  # a line that must fail is refused, and so is an attack that can never be made
    tries: bool = True  # each planned attack gets a `try`
    resumes: bool = True  # orders that only answer a question are followed by the rest of their author's plan


REPORT_ONLY = Care(refuses=False, tries=False, resumes=False)


def prepare_with(
    care: Care | None, history: History, author: Author, orders: str, salt: str
) -> tuple[Draft, Checked, Rehearsal]:
    """As `prepare`, with a rehearsal. With no `care` there is none, and the orders stand as they were written."""
    draft, checked = prepare(history, author, orders, salt)
    if care is None:
        return draft, checked, Rehearsal()
    resumed = plan_left(draft) if care.resumes else []
    if resumed:
        longer = "\n".join([orders.rstrip(), *resumed])
        try:
            draft, checked = prepare(history, author, longer, salt)
            orders = longer
        except (Refusals, TooLarge) as error:
            checked.warnings.append(f"Your earlier plan cannot go on, so write the rest of your turn again: {error}")
            resumed = []
    found = rehearse(draft, tries=care.tries)
    found.resumed = resumed
    if resumed:  # nobody can mend those lines now, and they have been warned of once
        first = orders.count("\n") + 2 - len(resumed)
        found.idle = [refusal for refusal in found.idle if (refusal.line or 0) < first]
        found.loses_an_attack &= bool(found.idle)
    tried, found.tried = found.tried, {}
    if tried:
        with suppress(TooLarge):
            draft, checked = prepare(history, author, orders, salt, tried=tried)
            found.tried = tried
    if care.refuses:
        checked.warnings += _hopeless_proposals(draft)
    return draft, checked, found


def _hopeless_proposals(draft: Draft) -> list[str]:
    """Corrections that the rules would turn down, even if every player agreed."""
    settings = [it for it in draft.applying.proposing.proposed if isinstance(it, SetRight)]
    if not settings:
        return []
    game, found = draft.game.copy(), []
    for correction in settings:
        try:
            game.correct(correction.what)
        except Refusal as refusal:
            found.append(f'As things stand, "{shorten(correction.text, 80)}" could not be applied: {refusal}')
    return found


def plan_left(draft: Draft) -> list[str]:
    """The author's plan, if these orders would replace it although they neither plan nor move anything."""
    runner, writing = draft.history.runner, draft.applying.writing
    if not draft.applying.has_orders or runner.turn != draft.seat or runner.turns_begun != draft.first_turn:
        return []
    if draft.applying.proposing.proposed:  # a plan that asked for dice would make the proposal lapse
        return []
    if writing.lines is not None or writing.stopped or MAIN in writing.answered:
        return []
    return [text for _, text in source_of(draft.first_plan)]


def nothing_to_order(draft: Draft) -> str | None:
    """Why a fresh draft must be sent although its author has no orders to give. None if they have."""
    history, duty = draft.history, draft.applying.duty
    runner = history.runner
    if draft.ask is not None or duty in ("join", "proposal") or history.proposal is not None:
        return None
    reason = _OWED.get(duty, "The game needs your program's answer")
    rolls = list(dict.fromkeys(event["purpose"] for event in draft.first_events if event["type"] == "roll"))
    if rolls:
        more = f", and {len(rolls) - 2} more" if len(rolls) > 2 else ""
        reason += f" ({'; '.join(rolls[:2])}{more})"
    if runner.stop.kind == "over":
        return f"{reason}, and then the game is over."
    if runner.ask is not None:
        return f"{reason}, and then {runner.ask.seat} must decide: {runner.ask.prompt.partition('. ')[0].rstrip('.')}."
    return f"{reason}, and you have nothing to decide yet."


_OWED = {
    "reveal": "The dice cannot fall without your answer",
    "ask again": "The dice must be asked for again",
    "skip": "The referee has skipped a late player, and your mail carries the game on",
    "opening": "One of your sealed orders must be opened",
    "cards": "The cards cannot be shuffled or shown without your answer",
}
