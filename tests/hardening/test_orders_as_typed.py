"""Orders as editors and word processors save them."""

import pytest

from adjudicator import catalog
from adjudicator.errors import Refusals
from adjudicator.selfplay.sitting import Sitting


def signed(orders):
    scenario = catalog.resolve("open")
    scenario = scenario.model_copy(update={"data": scenario.data | {"pieces": [{"name": "L\u00e9gion"}]}})
    sitting = Sitting(scenario, catalog.find_ruleset("open"))
    sitting.join()
    return sitting.sign(orders).entry.body.orders


@pytest.mark.parametrize(
    "orders",
    [
        "say Hello\nmove Le\u0301gion to Paris\nend",
        "say Hello\u2028move L\u00e9gion to Paris\u2029end",
        "say Hello\vmove L\u00e9gion to Paris # first\x85end\f",
        "- say Hello\n  * move L\u00e9gion to Paris\n\u2022\tend",
        "1. say Hello\n2) move L\u00e9gion to Paris\n10.\tend",
        "```text\nsay Hello\nmove L\u00e9gion to Paris\nend\n```\n",
        "say Hello\nmove L\u00e9\u00adgion to Paris\u200e\nend",
        "say Hello\nmove L\u00e9gion to Paris\nend.",
    ],
    ids=["separate accent", "soft breaks", "other breaks", "bullets", "numbers", "code fence", "unseen", "full stop"],
)
def test_the_same_orders_are_signed(orders):
    assert signed(orders) == ["say Hello", "move L\u00e9gion to Paris", "end"]


def test_a_full_stop_stays_where_it_is_part_of_the_order():
    assert signed("say Hello.\nmove L\u00e9gion to St P.\nend;") == ["say Hello.", "move L\u00e9gion to St P.", "end"]


def test_a_comment_after_a_label_does_not_make_the_note_public():
    assert signed("seal plot: # for later\nsay the ford\nend seal\nend") == ["seal plot", "end"]
    with pytest.raises(Refusals, match="never ends"):
        signed("seal plot: # for later\nsay the ford\nend")


def test_a_quoted_line_is_not_taken_for_an_order():
    with pytest.raises(Refusals, match="line 1"):
        signed("> end")


def test_rich_text_is_named_as_the_cause():
    with pytest.raises(Refusals, match="rich text; save it as plain text"):
        signed("{\\rtf1\\ansi\nend\\\n}")
