"""Whatever `options` offers, in any game and at any kind of decision, is an order that the rules then accept."""

from collections import Counter
from random import Random

import pytest

from adjudicator import catalog
from adjudicator.ruleset.requests import MAIN
from adjudicator.selfplay import bots


def offered(guide, ask, random):
    """All but `end`, which is always on offer, and says what remains to be done if it comes too soon."""
    first = list(guide.options(ask, None))
    pieces = [option.piece for option in first if option.piece and not option.order]
    further = [it for piece in random.sample(pieces, min(len(pieces), 3)) for it in guide.options(ask, piece)]
    return [option.order for option in (*first, *further) if option.order not in ("", "end")]


def ask_always(pad):
    if pad.applying.silent is None and pad.history.runner.stop.kind not in ("joining", "over"):
        return "".join(f"\nstanding {kind}: ask" for kind, it in pad.history.rules.standing.items() if not it.hidden)
    return ""


def play(name, seed, entries):
    """Bots finish the turns that chance begins, and are asked at every interruption. Counts the orders tried."""
    scenario, random, tried = catalog.resolve(name, prefer="practice"), Random(seed), Counter()
    sitting = bots.start(scenario, catalog.find_ruleset(scenario.ruleset), seed)
    sitting.join()
    players = {seat: sitting.history.rules.bot(seat, random) for seat in scenario.seats}
    while sitting.history.runner.stop.kind != "over" and len(sitting.history.entries) < entries:
        pad = sitting.pad()
        while (ask := pad.ask) is not None and ask.options and (orders := offered(pad.game.guide(), ask, random)):
            for order in random.sample(orders, min(len(orders), 4)):
                refusal = pad.give(order)
                if refusal and "must close with the Allies" in refusal.message:  # too soon, as `end` may be
                    continue
                assert refusal is None, f"{name}, seed {seed}: {ask.prompt}: {order}: {refusal}"
                pad.undo()
                tried[ask.kind] += 1
            if ask.kind == MAIN and random.random() < 0.5:
                break
            pad.give(order)
        sitting.write(bots.orders_from(players[pad.seat], pad) + ask_always(pad))
    assert sitting.replay().fault is None
    return tried


@pytest.mark.parametrize(
    ("name", "entries"),
    [
        ("memoir44/landing", 40),
        ("guards-armoured/campaign", 120),
        ("danger-forward/gela", 60),
        ("sicily/historical", 40),
        ("beachhead/the-far-hedge", 80),
    ],
)
def test_every_order_on_offer_is_accepted(name, entries):
    tried = play(name, 1, entries)
    assert tried[MAIN] and len(tried) > 1, tried
