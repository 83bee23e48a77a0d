"""A route that is clicked a hex at a time is the one that the pieces take."""

import re

import pytest

from adjudicator.page.table import offers, routing
from tests.page.client import paired
from tests.page.drafts import sketches


def movers(name):
    for sketch in sketches(name, "activate" if name.startswith("danger") else "move"):
        if activations := [it["order"] for it in offers.options(sketch, None) if it["order"].startswith("activate")]:
            sketch.set([*sketch.texts, activations[0]], {})
        pieces = (it["piece"] for it in offers.options(sketch, None) if it["kind"] == "piece")
        for piece in pieces:
            if routing.can_trace(sketch, [piece]):
                yield sketch, piece, sketch.guide.game.facts(piece).at


def legal(sketch, piece, here, steps=()):
    """Each step that may follow, with the order that would end there."""
    for step in routing.traced(sketch, [piece], steps, here, "")["next"]:
        found = routing.traced(sketch, [piece], [*steps, step["order"]], step.get("at", here), "")
        if found["reason"] is None:
            yield step, found["order"]


@pytest.mark.parametrize(
    "name", ["sicily/historical", "guards-armoured/campaign", "danger-forward/cent-beach", "beachhead/the-far-hedge"]
)
def test_a_roundabout_way_to_the_next_hex(name):
    def detours():
        for sketch, piece, here in movers(name):
            beside = [step["order"] for step, _ in legal(sketch, piece, here) if step["order"] == step.get("at")]
            for first in beside:
                for step, order in legal(sketch, piece, first, [first]):
                    if step["order"] in beside:
                        yield sketch, order, [here, first, step["order"]]

    sketch, order, path = next(detours())
    events = sketch.point.after(order).events[len(sketch.point.events) :]
    assert list(dict.fromkeys(at for event in events for at in event.get("path", ()))) == path


def test_beachhead_offers_a_search_a_turn_and_a_way_past_an_obstacle():
    taken = set()
    for sketch, piece, here in movers("beachhead/the-far-hedge"):
        taken |= {step["order"].split()[0] for step, _ in legal(sketch, piece, here)}
        for step in routing.traced(sketch, [piece], [], here, "")["next"]:
            if step["order"].startswith("bypass") and any(legal(sketch, piece, step["at"], [step["order"]])):
                taken.add("bypass")
        if {"search", "turn", "bypass"} <= taken:
            break
    assert {"search", "turn", "bypass"} <= taken


def test_beachhead_marks_the_hexes_that_double_time_or_a_leader_brings_in_reach():
    """A squad has 4 MF, and one more by road. Double Time gives it two more, and so does a leader."""

    def costs(sketch, piece, others, ending):
        moves = [it for it in offers.options(sketch, piece, others) if it["order"].startswith("move ")]
        assert [it["order"] for it in moves if offers.refusal_of(sketch, it["order"])] == []
        return {
            float(re.search(r"[\d.]+", it["detail"])[0]) for it in moves if it["order"].endswith("double") == ending
        }

    def stacks():
        for sketch, piece, here in movers("beachhead/the-far-hedge"):
            game = sketch.guide.game
            leaders = [it.id for it in game.here(here, sketch.draft.seat) if it.kind == "leader" and not it.spent]
            if leaders and game.units[piece].kind == "squad" and not game.held(game.units[piece]):
                yield sketch, piece, leaders[:1]

    sketch, squad, leader = next(stacks())
    assert max(costs(sketch, squad, [], False)) in (4, 5) and max(costs(sketch, squad, [], True)) in (6, 7)
    assert max(costs(sketch, squad, leader, False)) in (6, 7)


def test_a_unit_whose_way_onto_the_map_is_not_in_the_pack_enters_at_any_hex(tmp_path):
    alice, bob = paired(tmp_path, "guards-armoured/campaign", pack="printed")
    while True:
        mover, other = (alice, bob) if alice.home.summary("g")["my_move"] else (bob, alice)
        draft = mover.draft()
        if draft["sentence"].startswith("Division is active"):
            break
        orders = [it["order"] for it in draft["options"] if it["order"] == "place rest"]
        other.receive(mover.sign("\n".join([*orders, "end"]) if draft["asking"] else ""))
    (option,) = mover.ask("options", piece="HQ Div.")["options"]
    assert option["anywhere"]
    entered = mover.draft(add=option["order"].replace("{hex}", "0705"))
    assert ["HQ Div.", "0705"] in [it[:2] for it in entered["reel"]["frames"][0]["set"]]
