"""The routes of a draft: changing it, and asking what may be clicked and what would come of it."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated

from flask import Blueprint
from pydantic import Field

from adjudicator.authoring.thrift import REPORT_ONLY, Care
from adjudicator.desk import signing
from adjudicator.errors import OutOfTurn, Refusal
from adjudicator.page.room import Drafted, body, check_head, room, save
from adjudicator.page.table import account, editing, facts, forecast, offers, plan, routing, secrets
from adjudicator.page.table.sketch import Sketch
from adjudicator.page.table.view import view
from adjudicator.ruleset.contract import Json
from adjudicator.ruleset.secrecy import Stroke

routes = Blueprint("drafting", __name__)

Words = Annotated[str, Field(max_length=20_000)]
Place = Annotated[tuple[Annotated[int, Field(ge=0)], ...], Field(min_length=1, max_length=40)]
Strokes = Annotated[tuple[Stroke, ...], Field(max_length=300)]


class Change(Drafted):
    add: Words | None = None
    early: bool = False  # `add` goes before the dice
    condition: Words | None = None  # with `add`, it goes in that branch; alone, the branch is opened
    after: Place | None = None  # the statement on whose dice that branch hangs
    drop: int | None = None
    remove: Place | None = None
    secret: Words | None = None
    strokes: Strokes = ()
    explain: bool = False  # a refusal is answered with its `reason`, and not as a fault
    known: int | None = None  # the revision of the view that the page has, or 0 if it has none yet


class Question(Drafted):
    piece: Words | None = None
    others: Annotated[tuple[Words, ...], Field(max_length=100)] = ()
    hex: Words | None = None
    group: Words = ""
    add: Words = ""
    step: Place | None = None
    secret: Words = ""
    strokes: Strokes | None = None
    steps: Annotated[tuple[Words, ...], Field(max_length=100)] = ()  # of a route

    @property
    def pieces(self) -> tuple[str, ...]:
        return (self.piece, *self.others) if self.piece else ()


class Checking(Drafted):
    careful: bool = False


def _apply(sketch: Sketch, change: Change) -> None:
    if change.add is not None and change.early:
        editing.add_early(sketch, change.add)
    elif change.add is not None:
        editing.add(sketch, change.add, change.condition)
    elif change.condition is not None:
        editing.branch(sketch, change.condition, change.after)
    elif change.secret is not None:
        secrets.make(sketch, change.secret, change.strokes)
    elif change.remove is not None:
        editing.remove(sketch, change.remove)
    elif change.drop is not None and change.drop >= 0:
        editing.remove(sketch, (change.drop,))


@routes.post("/games/<name>/draft")
def draft(name: str) -> Json:
    game = room().home.game(name)
    change = body(Change)
    with room().sketch(game, change) as sketch:
        try:
            _apply(sketch, change)
        except Refusal as refusal:
            refused = refusal
            if change.explain:
                return {"reason": offers.explained(sketch, refusal, change.add)}
        else:
            shown = view(sketch, sequel=change.known is not None and change.known == sketch.revision)
            sketch.revision = room().revision = room().revision + 1
            save(game, sketch)
            return shown if change.known is None else shown | {"revision": sketch.revision}
    raise refused


def _answers(path: str) -> Callable[[Callable[[Sketch, Question], Json]], None]:
    """A route that asks about the draft, and changes nothing."""

    def register(answer: Callable[[Sketch, Question], Json]) -> None:
        def route(name: str) -> Json:
            question = body(Question)
            with room().sketch(room().home.game(name), question) as sketch:
                return answer(sketch, question)

        routes.add_url_rule(f"/games/<name>/{path}", path, route, methods=["POST"])

    return register


@_answers("options")
def _options(sketch: Sketch, question: Question) -> Json:
    options = offers.options(sketch, question.piece, question.others)
    return {"options": options, "traces": routing.can_trace(sketch, question.pieces)}


@_answers("route")
def _route(sketch: Sketch, question: Question) -> Json:
    return routing.traced(sketch, question.pieces, question.steps, question.hex or "", question.add)


@_answers("forms")
def _forms(sketch: Sketch, question: Question) -> Json:
    return {
        "forms": facts.forms(sketch),
        "declarations": facts.declarations(sketch),
        "corrections": [asdict(form) for form in facts.corrections(sketch.draft.history)],
    }


@_answers("joiners")
def _joiners(sketch: Sketch, question: Question) -> Json:
    return {"pieces": offers.joiners(sketch, question.group, question.piece)}


@_answers("preview")
def _preview(sketch: Sketch, question: Question) -> Json:
    longest, room = question.add, 0
    for piece in question.others:
        if offers.refusal_of(sketch, f"{longest}, {piece}") is None:
            longest, room = f"{longest}, {piece}", room + 1
    return offers.preview(sketch, question.add) | {"room": room}


@_answers("why")
def _why(sketch: Sketch, question: Question) -> Json:
    return offers.why_not(sketch, question.piece or "", question.hex)


@_answers("chances")
def _chances(sketch: Sketch, question: Question) -> Json:
    return forecast.of_step(sketch, question.step) if question.step else forecast.of_order(sketch, question.add)


@_answers("secret")
def _secret(sketch: Sketch, question: Question) -> Json:
    if question.strokes is None:
        return secrets.described(sketch, question.secret)
    return {"faults": secrets.faults(sketch, question.secret, question.strokes)}


@routes.post("/games/<name>/outcomes")
def outcomes(name: str) -> Json:
    """This is slow, so it works on a draft of its own, and waits while a click is answered."""
    game = room().home.game(name)
    with room().lock:
        sketch = room().new_sketch(game)
        revision = room().revision

    def give_way() -> None:
        with room().lock:
            if room().revision != revision:
                raise OutOfTurn("The draft has changed since this was asked. Reload the page to see its outcomes.")

    room().bring(sketch, game, body(Drafted))
    return forecast.of_plan(sketch, give_way)


@routes.post("/games/<name>/check")
def check(name: str) -> Json:
    """What signing would sign, and what the player should know first. With `careful`, `text` is what to sign."""
    game = room().home.game(name)
    given = body(Checking)
    with room().lock:
        check_head(game, given.head)
        texts = plan.statements_of(given.text or "")
        text = "\n".join(plan.pruned(texts)) if given.careful else given.text or ""
        reviewed = signing.review(game, text, game.path, Care() if given.careful else REPORT_ONLY)
        found = {
            "lines": reviewed.checked.lines,
            "cautions": account.cautions(reviewed),
            "restored": game.restored_path.exists(),
        }
        if not given.careful:
            return found
        with room().sketch(game, Drafted(head=given.head, text=text)) as sketch:
            return found | {"text": text, **account.account(sketch, reviewed)}
