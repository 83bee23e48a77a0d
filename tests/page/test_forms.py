"""The forms from which a page can write a `state` order."""

from dataclasses import asdict

import pytest

from adjudicator.page.table import facts
from tests.page.client import paired
from tests.page.drafts import sketches


def at_the_first_orders(folder, pack):
    """The Allies in Sicily, once the set-up has been rolled."""
    alice, bob = paired(folder, "sicily/historical", pack=pack, seat="allies")
    while not alice.draft(text="")["asking"]:
        bob.receive(alice.sign(""))
        alice.receive(bob.sign(""))
    return alice


def filled_in(form, text):
    def answer(blank):
        if blank["bounds"]:
            return blank["bounds"][1]
        return blank["choices"][0] if blank["choices"] else text[blank["name"]]

    order = form["order"].format(**{blank["name"]: answer(blank) for blank in form["required"]})
    return " ".join([order, *(blank["text"].format(answer(blank)) for blank in form["optional"][-2:])])


def test_every_form_writes_an_order_that_is_accepted_and_is_then_known(tmp_path):
    alice = at_the_first_orders(tmp_path, "printed")
    text = {"odds": "3-1", "result": "D2(1)", "chits": "12-8-7/6-4-4, 9-6-4"}
    forms = alice.ask("forms", text="")["forms"][:13]
    orders = "\n".join(filled_in(form, text) for form in forms)
    lines = alice.draft(text=orders)["lines"]
    assert [line["refusal"] for line in lines] == [None] * 13  # units, cells, airfields, three cups, seven figures
    _, cells, airfields, *_ = alice.ask("forms", text=orders)["forms"]
    assert cells["known"] == [{"odds": "3-1", "roll": 12, "result": "D2(1)"}]
    assert airfields["known"] == [{"hex": "0401", "airfield": "east"}]


def test_a_pack_that_lacks_nothing_has_no_forms(tmp_path):
    assert at_the_first_orders(tmp_path, "practice").ask("forms", text="")["forms"] == []


@pytest.mark.parametrize(
    "name",
    [
        "memoir44/river",
        "sicily/us-landing",
        "guards-armoured/campaign",
        "danger-forward/gela",
        "beachhead/the-far-hedge",
    ],
)
def test_every_correction_can_be_read(name):
    sketch = next(sketches(name))
    forms = [asdict(it) for it in facts.corrections(sketch.draft.history)]
    for form in forms:
        first = {it["name"]: it["choices"][0] if it["choices"] else 1 for it in form["required"]}
        states = [it["choices"] for it in form["required"] if it["name"] == "state"]
        for state in states[0] if states else [""]:
            assert sketch.read(form["order"].format(**first | {"state": state}))
    assert len(forms) == 2
