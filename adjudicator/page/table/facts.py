"""Forms for what a pack lacks: the facts that a player states from their own copy of the game."""

import re
from dataclasses import asdict, replace

from adjudicator.page.table.sketch import Sketch
from adjudicator.replay.history import History
from adjudicator.ruleset.contract import Json
from adjudicator.ruleset.sources import Blank, Form
from adjudicator.ruleset.words import Words, fold

_QUOTED = re.compile(r'\bstate [^";]+')
_ON_SHEETS = re.compile(r"(?<=\.) [^.]*\.csv[^.]*\.")
_BLANK = re.compile(r"\{\w+\}")


def _forms(sketch: Sketch) -> list[Form]:
    return list(sketch.runner.game.forms()) if sketch.ask is not None and "state" in sketch.ask.verbs else []


def _as_sent(form: Form) -> Json:
    """A fact's help also heads its sheet in a pack, and what it says of the sheets is no use here."""
    return asdict(form) | {"help": _ON_SHEETS.sub("", form.help)}


def forms(sketch: Sketch) -> list[Json]:
    """The kinds of fact that this seat may state at the point that its draft has reached. See `Form`."""
    return [_as_sent(form) for form in _forms(sketch)]


def declarations(sketch: Sketch) -> list[Json]:
    return [asdict(form) for form in sketch.guide.declarations(sketch.ask)] if sketch.ask else []


def corrections(history: History) -> list[Form]:
    rules, guide = history.rules, history.game.guide()
    blanks = {
        "unit": Blank("unit", "the unit", choices=tuple(rules.pieces)),
        "hex": Blank("hex", "where it should be", choices=tuple(rules.places)),
        "number": Blank("number", "how many it should have", bounds=(0, 99)),
    }
    found = []
    for words, shape in guide.corrections.items() if rules.pieces.names else ():
        names = re.findall(r"\{(.+?)\}", shape)
        asked = [blanks.get(it) or Blank("state", "it should be", choices=tuple(it.split("|"))) for it in names]
        found.append(Form(words, re.sub(r"\{[^{}]*\|[^{}]*\}", "{state}", shape), tuple(asked)))
    return [replace(form, order=f"propose set {form.order}") for form in (*found, *guide.further_corrections())]


def quotes_facts(hint: str) -> bool:
    return _QUOTED.search(hint) is not None


def wanted(sketch: Sketch, hint: str) -> list[Json]:
    """The forms for the `state` orders that a refusal's hint quotes, each with the answers that the hint gives."""
    quoted = [each for order in _QUOTED.findall(hint) for each in _for_each_piece(sketch, order)]
    known = _forms(sketch) if quoted else []
    found = []
    for order in quoted:
        fitting = [(form, answers) for form in known if (answers := _answers(form, order)) is not None]
        if fitting:
            form, answers = max(fitting, key=lambda it: _shared_words(it[0], order))
            named = [it.name for it in form.optional if it.text.split()[0] in re.findall(r"[\w-]+", order)]
            found.append(_as_sent(form) | {"answers": answers, "needed": named})
    return found


def _for_each_piece(sketch: Sketch, order: str) -> list[str]:
    """An order may state the same values of several pieces, which each need a form."""
    words, pieces = Words(order.removeprefix("state ")), []
    while piece := words.maybe_name(sketch.draft.history.rules.pieces):
        pieces.append(piece)
        words.take(",")
    values = words.rest()
    return [f"state {piece} {values}" for piece in pieces] if len(pieces) > 1 else [order]


def _answers(form: Form, order: str) -> dict[str, str] | None:
    """None unless the order begins as the form's does. The first blank is answered if the order names a choice."""
    opening = _BLANK.split(form.order)[0]
    if not fold(order).startswith(fold(opening)):
        return None
    rest = f"{fold(order[len(opening) :])} "
    if not form.required or not form.required[0].choices:
        return {}
    named = [choice for choice in form.required[0].choices if rest.startswith(f"{fold(choice)} ")]
    if not named:
        return {} if opening.strip() != "state" else None
    return {form.required[0].name: max(named, key=len)}


def _shared_words(form: Form, order: str) -> int:
    words = " ".join([form.order, *(blank.text for blank in form.optional)]).split()
    return len(set(words) & set(order.split()))
