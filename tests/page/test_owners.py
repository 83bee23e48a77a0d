"""What owners give from their own copy of a game, by clicking."""

import re

from tests.games.guards_armoured.test_facts import BRITISH, GERMAN
from tests.page.client import paired
from tests.page.player import player_at, verified
from tests.page.test_forms import at_the_first_orders
from tests.page.test_games_by_clicking import carry_on, look

PROPOSE = "Propose it for my opponent to agree"


def open_form(player, words, under="Enter printed values…"):
    player.click(under)
    player.click(player.scope.locator(".choice").filter(has_text=words).first)


def test_a_combat_table_is_pasted_from_a_spreadsheet(browser, tmp_path):
    alice = at_the_first_orders(tmp_path, "printed")
    with player_at(browser, alice.home.path) as player:
        player.sit()
        assert "with “Apply a rule myself…”: scatter and loss for the drops" in player.sentence
        open_form(player, "The whole combat table")
        player.fill("Paste it", "\t1-1\t2-1\n2\tA1\t-\n3\t-\tD2(1)\n")
        player.click("Add to my move")
        assert player.steps == ["From my copy of the game: the combat table"]
    cells = alice.ask("forms")["forms"][1]["known"]
    assert (len(cells), {"odds": "2-1", "roll": 3, "result": "D2(1)"} in cells) == (4, True)


def test_sicily_from_the_first_attack_to_the_retreat(browser, tmp_path):
    home = at_the_first_orders(tmp_path, "printed").home.path
    with player_at(browser, home) as alice, player_at(browser, tmp_path / "bob") as bob:
        alice.sit()
        open_form(alice, "A unit scatters", "Apply a rule myself…")
        for number, place in enumerate(("3926", "3925")):
            alice.click(alice.scope.get_by_text("Pick it on the map").nth(number))
            alice.hex(place)
        alice.click("Add to my move")
        assert alice.steps == ["By my own charts, 179/45 goes to 3925"]

        alice.hex("3922")
        alice.hex("4021")
        alice.scope.get_by_label("Air points").select_option("1")
        alice.settle()
        alice.click("Give the missing values…")
        assert "Its printed strength" in alice.text and "movement allowance" not in alice.text
        alice.click("Cancel")
        assert carry_on(alice).steps[-1].endswith("air points: 1") and "opponent will read" in alice.text
        alice.click("End the turn")
        assert "Read the combat table" in alice.text and '"' not in alice.text
        alice.click("Give it now")
        alice.click(alice.scope.locator(".choice").filter(has_text="first column"))
        alice.fill("The number", "3")
        alice.click("Add to my move")
        assert alice.steps[-2].endswith("worst odds 3"), "it comes before the dice"
        alice.click("End the turn")

        bob.drop("move.txt", alice.sign())
        bob.skip()
        bob.click("Another result…")
        bob.fill("As it is printed", "D1")
        bob.click("Add to my move")
        assert bob.sentence == "Retreat MG E 1 hex from 4021, or hold and lose steps. Click the hex."
        bob.hex(place := bob.marked("option")[0])
        assert look(bob).steps == ["D1", f"Retreat to {place}"]
        bob.click("End the turn")
        bob.sign()
        assert {"result D1", f"retreat {place}"} <= set(verified(bob, tmp_path))


def in_contact(folder):
    """Guards Armoured, as a British formation is activated, with a German unit next to one of its own."""
    mover, other = paired(folder, "guards-armoured/campaign", pack="printed", seat="german")
    while not (draft := mover.draft(text=""))["sentence"].startswith("2AR is active"):
        placing = any(it["order"] == "place rest" for it in draft["options"])
        other.receive(mover.sign("place rest\n" * placing + "end" * draft["asking"]))
        mover, other = other, mover
    mover.draft(text="put 1/II 6P at 1610")
    return mover, other


def test_guards_armoured_from_an_attack_at_stated_odds_to_the_retreat(browser, tmp_path):
    british, german = in_contact(tmp_path)
    with player_at(browser, british.home.path) as player:
        player.sit()
        player.hex("1609")
        player.hex("1610")
        player.click("Give the missing values…")
        assert player.scope.locator("legend").all_text_contents() == ["1 2AR", "1/II 6P"]
        player.click("Cancel")
        player.scope.get_by_label("give the odds").select_option(label="2-1")
        player.settle()
        player.click(player.scope.get_by_label("Advance into the hex"))
        player.click("Add to my move")
        player.counted()
        player.click(player.page.locator(".outcome").filter(has_text=re.compile("36AR")))
        player.hex("1609")
        player.hex(place := player.marked("reach")[0])
        player.click("End the activation")
        german.receive(player.sign().encode())
        assert verified(player, tmp_path)[-6:] == [
            *("attack 1610 with 1 2AR at 2-1", "if result is ar", f"retreat 1 2AR to {place}", "end if"),
            *("advance", "end"),
        ]


def test_a_victory_condition_is_proposed_once_the_set_up_is_over(browser, tmp_path):
    mover, other = paired(tmp_path, "guards-armoured/campaign", pack="printed", seat="german")
    for orders in (GERMAN, BRITISH):
        other.receive(mover.sign(orders))
        mover, other = other, mover
    while not mover.draft(text="")["states"]:
        other.receive(mover.sign(""))
        mover, other = other, mover
    with player_at(browser, mover.home.path) as player:
        player.sit()
        open_form(player, "The hexes of the victory conditions")
        player.fill("Its number", "4617")
        player.fill("The British victory points", "10")
        player.click("Add to my move")
        assert "only by agreement" in player.complaint
        player.click(player.scope.get_by_label(PROPOSE))
        player.click("Add to my move")
    other.receive(mover.sign(mover.draft()["text"]))
    assert "set fact objective 4617 british 10" in other.draft(text="")["sentence"]


def test_written_orders_are_sealed_on_the_map(browser, tmp_path):
    alice, _ = paired(tmp_path, "danger-forward/gela", pack="practice", seat="allies", options={"orders": "on"})
    with player_at(browser, alice.home.path) as player:
        player.sit()
        player.click("Orders…")
        player.chip("1 Inf HQ")
        player.hex(place := player.stacks[0])
        player.click("Keep this secret")
    assert alice.draft()["text"] == f"seal orders:\n1 Inf: move {place}\nend seal\n"
