"""A route that the player clicks a hex at a time, where the cheapest way is not the one that they want."""

from collections.abc import Sequence

from adjudicator.errors import Malformed
from adjudicator.page.table import offers
from adjudicator.page.table.sketch import Sketch
from adjudicator.ruleset.contract import Json
from adjudicator.ruleset.guide import Offer


def can_trace(sketch: Sketch, pieces: Sequence[str]) -> bool:
    """Whether these pieces stand in one hex, and can move from it now."""
    places = {sketch.guide.game.facts(piece).at for piece in pieces if sketch.offers(piece)}
    order = len(places) == 1 and all(map(sketch.offers, pieces)) and sketch.guide.route(pieces, [places.pop() or ""])
    verb = f"{order.partition(' ')[0]} " if order else None
    return verb is not None and all(
        any(it.path and it.order.startswith(verb) for it in sketch.offers(p)) for p in pieces
    )


def traced(sketch: Sketch, pieces: Sequence[str], steps: Sequence[str], here: str, ending: str) -> Json:
    """Every neighbour may come next, since a route can pass through a hex in which it could not end."""
    rules, guide = sketch.runner.grammar.rules, sketch.guide
    if here not in rules.places or not can_trace(sketch, pieces):
        raise Malformed("Those units cannot be given a route now. Put them down, and pick them up again.")
    order = f"{guide.route(pieces, steps)}{ending}" if steps else ""
    refusal = offers.refusal_of(sketch, order) if steps else None
    onward = [Offer(at, at=at, path=(at,), label=at) for at in rules.places if rules.adjacent(here, at)]
    return {
        "order": order,
        "reason": refusal and offers.explained(sketch, refusal, order),
        "next": [offers.as_sent(guide, step) for step in (*onward, *guide.manoeuvres(pieces, here))],
    }
