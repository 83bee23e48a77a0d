"""Memoir '44's later units, its Breakthrough board and its match, on the page."""

import json
from fractions import Fraction

from tests.games.memoir44.test_files import editors
from tests.page.client import paired
from tests.page.player import player_at
from tests.page.test_chances import memoir, shown


def test_the_chance_of_destroying_a_tiger_is_exact(tmp_path):
    """A die hits on armor or a grenade, and the hit stands on a grenade: 1 in 18, for each of three dice."""
    found = memoir(tmp_path, 'infantry = "g4"', 'tiger = "G5"')
    assert found["exact"]
    assert shown(found["outcomes"])["The Tiger on G5 is destroyed"] == 1 - Fraction(17, 18) ** 3


def test_a_commonwealth_units_one_die_back_is_counted(tmp_path):
    """It must survive three dice with neither a hit nor a flag, and then roll a flag."""
    found = memoir(tmp_path, 'infantry = "g4"', 'infantry = "G5"\n[axis.figures]\nG5 = 1\n[rules]\nbritish = "axis"')
    assert found["exact"]
    assert shown(found["outcomes"])["The infantry on G4 retreats"] == Fraction(2, 6) ** 3 / 6


def test_a_breakthrough_file_is_dropped_confirmed_and_played_by_clicks(browser, tmp_path):
    units = [{"row": 10, "col": col, "unit": {"name": "infus"}} for col in (2, 10, 12, 14)]
    text = {"en": {"name": "Deep Field", "rules": "Heavy Fog covers the field. Blitz rules apply."}}
    file = editors(*units, board={"type": "BRKTHRU"}, info={"cards_player2": 12}, text=text)
    with player_at(browser, tmp_path, "Alice") as alice:
        alice.drop("deep.m44", json.dumps(file))
        alice.click(alice.page.get_by_label("Blitz: Axis"))
        assert 'Special rule "fog", enforced' in alice.text and 'Special rule "blitz"' not in alice.text
        alice.fill("Save this game as", "g")
        alice.click("Play the bot")
        alice.skip()
        cards = alice.page.locator(".held").locator('[data-card="Probe Centre"], [data-card="Attack Centre"]')
        card = cards.first.get_attribute("data-card")
        cards.first.focus()
        alice.page.keyboard.press("Enter")
        alice.settle()
        alice.choose(f"play {card}")
        for name in ("B7", "G7"):
            alice.hex(name)
        alice.click(alice.page.locator(".game-table .primary").first)
        alice.hex("B7")
        assert "moves only" in alice.text
        alice.hex("B9")
        assert "B9" in alice.stacks


def test_a_finished_game_becomes_a_match_in_one_step(browser, tmp_path):
    alice, bob = paired(tmp_path, "memoir44/castle")
    bob.post("games/g/resign")
    alice.receive(bob.file("move"))
    with player_at(browser, tmp_path / "alice") as player:
        player.sit()
        player.click("Show my cards")
        player.sent()
        player.click("Swap sides and play again…")
        player.click("Write the invitation")
        player.sent()
        assert player.home.game("g-return").seat == "axis"
        player.sit()
        assert "half of a match" in player.page.locator(".ending .banner").inner_text()
        player.click("Open the other game")
        assert player.page.url.endswith("g-return")
