"""Where things lie on the game table: the map stays still and clear, and a double click does one thing."""

import pytest

from tests.page.client import paired, upload
from tests.page.player import player_at
from tests.page.skirmish import SCENARIO


def box(player, selector):
    return player.page.locator(selector).first.bounding_box()


def overlap(a, b):
    return all(
        min(a[edge] + a[span], b[edge] + b[span]) - max(a[edge], b[edge]) > 1
        for edge, span in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize(("width", "height"), [(900, 700), (820, 1100)])
def test_the_map_stays_still_and_clear_through_a_turn(browser, tmp_path, width, height):
    first, _ = paired(tmp_path, files=[upload("skirmish.toml", SCENARIO)])
    card = next(
        it["card"] for it in first.draft()["options"] if it["order"].endswith(("Probe Centre", "Attack Centre"))
    )
    with player_at(browser, first.home.path, width=width, height=height) as alice:
        alice.sit()
        window = box(alice, ".window")

        def still(*words):
            assert box(alice, ".window") == window
            for selector in (*words, ".medals", ".log .chat"):
                if alice.page.locator(selector).first.is_visible() or selector in words:
                    found = box(alice, selector)
                    assert not overlap(found, window) and found["y"] + found["height"] <= height + 1, selector

        alice.click(alice.page.locator(f'.held [data-card="{card}"]').first)
        play = box(alice, ".prompt .primary")
        still(".medals", ".log .chat")
        alice.page.locator(".prompt .primary").dblclick(delay=150)
        alice.settle()
        assert alice.steps == [f"Play {card}"] and not overlap(play, box(alice, "[data-order=end]"))

        alice.hex("H5")
        assert "You may pick 1 more" in alice.sentence
        alice.hex("f6")
        alice.click("Order this unit")
        alice.hex("F5")
        still(".reason", ".under")
        alice.hex("H5")
        alice.hex("h6")
        alice.click("Add to my move")
        still(".ribbon", ".my-move")
        alice.choose("end")
        alice.sign()
        still(".banner", ".medals")
