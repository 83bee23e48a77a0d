"""What a player meets at the game table, in the browser. axe-core looks at each state on the way."""

import re

from tests.page.client import Client, paired, upload
from tests.page.player import player_at
from tests.page.skirmish import SCENARIO, skirmish
from tests.page.test_secrets import whoever_moves


def headline(player):
    return player.page.locator(".odds b").text_content()


def test_a_planned_turn_its_account_its_playback_and_its_log(browser, tmp_path):
    first, second = skirmish(tmp_path)
    with player_at(browser, first.home.path) as alice, player_at(browser, second.home.path) as bob:
        alice.sit()
        for start, end in (("H5", "I5"), ("F5", "G5")):
            alice.drag(alice.spot(start), lambda reach, end=end: end)
        assert alice.steps[2:] == ["The armor on H5 moves to I5", "The armor on F5 moves to G5"]
        alice.page.locator(".my-move .remove").nth(2).dblclick()
        alice.settle()
        assert alice.steps[2:] == ["The armor on F5 moves to G5"]

        alice.hex("G5")
        assert alice.serious() == []
        alice.hex("f6")
        alice.counted()
        assert headline(alice) == "3 dice" and alice.serious() == []
        alice.click("Add to my move")
        alice.counted()
        alice.click(alice.page.locator(".outcome").filter(has_text="retreats"))
        assert alice.orders == ["advance tank1", "stay tank1"] and alice.serious() == []
        alice.choose("stay tank1")
        alice.fill("Say something", "<b>Good luck</b>")
        alice.click("Say")
        alice.choose("end")
        assert "The armor on H5 could still act" in alice.text and alice.serious() == []
        alice.click("Give it an order")
        assert "h6" in alice.marked("target") and "End the turn" not in alice.steps
        alice.put_down()
        alice.choose("end")
        move = alice.sign()
        assert "If the infantry on F6 has retreated:" in alice.text and alice.serious() == []

        bob.page.emulate_media(reduced_motion="no-preference")
        bob.drop("move.txt", move)
        assert bob.page.locator(".newsreel").count() == 1 and bob.page.locator(".log .die").count() == 0
        bob.click("Pause")
        step = int(re.search(r"Step (\d+) of", bob.text)[1])
        for control, expected in (("Next ▶", step + 1), ("◀ Back", step)):
            bob.click(control)
            assert f"Step {expected} of" in bob.text and bob.has("Play")
        bob.click("Skip")
        assert bob.page.locator(".log .die").count() == 3 and bob.page.locator(".past .arrow.move").count() >= 1
        assert "<b>Good luck</b>" in bob.text and bob.page.locator(".log .speaker").last.text_content() == "Alice"
        assert bob.spot("G5")[1] < bob.spot("h6")[1], "his own side is at the bottom"
        assert bob.serious() == []
        bob.fill("Search the log", "order the armor")
        bob.click(bob.page.locator(".log .line"))
        assert "F5" in bob.stacks and bob.has("Take back from here…") and bob.serious() == []
        bob.click("Back to the game")
        for reference in ("Charts", "Rules"):
            bob.click(reference)
            assert bob.serious() == []
            bob.page.keyboard.press("Escape")


def test_the_winner_is_asked_to_show_her_cards_and_nobody_is_accused(browser, tmp_path):
    objective = b'[[objective]]\nside = "allies"\nhexes = "G5"\nmedals = 5\n'
    first, second = skirmish(tmp_path, SCENARIO + objective)
    second.receive(first.sign(first.draft(add="move tank1 to G5")["text"]))
    for client, words in ((second, "Alice wins"), (first, "You win")):
        with player_at(browser, client.home.path) as player:
            player.sit()
            assert player.page.locator(".ending > h2").text_content() == words
            assert "show" in player.page.locator(".ending").text_content() and "audit" not in player.text
            assert player.page.locator(".log .line[data-type=result]").count() == 1
            assert player.complaint == "" and player.serious() == []


def test_against_the_bot_the_dice_fall_at_once_and_nothing_is_imagined(browser, tmp_path):
    client = Client(tmp_path, "Alice")
    client.post("games", name="g", files=[upload("skirmish.toml", SCENARIO)], bot=True)
    card = next(it["order"] for it in client.draft()["options"] if re.search("(Probe|Attack) Centre", it["order"]))
    client.draft(text=f"{card}\norder all\n")
    with player_at(browser, tmp_path) as alice:
        alice.sit()
        alice.hex("H5")
        alice.hex("h6")
        alice.click("Roll the dice")
        alice.skip()
        assert alice.page.locator(".log .die").count() == 3 and alice.page.locator(".imagined").count() == 0
        alice.menu("Resign…")
        alice.click("Resign")
        alice.skip()
        assert "Alice resigned." in alice.page.locator(".ending").text_content() and alice.has("Play again")


def test_attackers_are_picked_one_by_one_and_the_odds_follow_the_ticks(browser, tmp_path):
    first, _ = whoever_moves(*paired(tmp_path, "sicily/historical", seat="allies", pack="practice"))
    owing = first.draft()["owing"]
    attacks = (it for piece in owing for it in first.ask("options", piece=piece)["options"] if it["kind"] == "attack")
    attack = max(attacks, key=lambda it: len(it["party"]))
    places = {name: at for name, at, *_ in first.draft()["reel"]["frames"][0]["set"]}
    with player_at(browser, first.home.path) as alice:
        alice.sit()
        assert places[attack["piece"]] in alice.marked("warning")
        alice.hex(places[attack["piece"]])
        alice.hex(attack["at"])

        def strength():
            return int(re.match(r"\d+", alice.page.locator(".odds span").text_content())[0])

        whole = strength()
        alice.chip(attack["party"][-1])
        assert alice.reason.startswith(f"{attack['party'][-1]} must attack")
        alice.chip(attack["party"][-1])
        alice.click(alice.page.get_by_label("half strength"))
        assert whole / 2 - len(attack["party"]) < strength() < whole / 2 + len(attack["party"])


def test_a_fire_plan_is_painted_a_fire_group_is_picked_and_a_route_is_traced(browser, tmp_path):
    first, second = whoever_moves(*paired(tmp_path, "beachhead/the-far-hedge", seat="axis"))
    with player_at(browser, first.home.path) as alice, player_at(browser, second.home.path) as bob:
        alice.sit()
        alice.click("Fire plan…")
        alice.click("+ Fire")
        alice.hex("I8")
        alice.page.mouse.move(*alice.spot("E8"))
        alice.page.mouse.down()
        alice.page.mouse.move(*alice.spot("E4"), steps=3)
        alice.page.mouse.up()
        alice.settle()
        assert alice.marked("paint") == ["E8", "E7", "E6", "E5", "E4"] and alice.serious() == []
        alice.click("Keep this secret")
        assert "E8 E7 E6 E5 E4: fire Dora" in first.draft()["text"]
        alice.choose("end")

        bob.drop("move.txt", alice.sign())
        bob.skip()
        bob.choose("end")
        bob.hex("E8")
        bob.hex("I8")
        together = headline(bob)
        bob.chip("Fox")
        assert headline(bob) != together
        bob.click("Add to my move")
        assert re.fullmatch(r"Fire Easy.* at I8", bob.steps[-1]) and "Fox" not in bob.steps[-1]

        bob.click("Undo")
        bob.hex("E8")
        bob.click("Choose the route hex by hex…")
        for hex in ("E7", "D7", "D8"):
            bob.hex(hex)
        bob.click("Back")
        bob.click("Add to my move")
        assert second.draft()["text"].endswith("move Easy, Fox, Sgt E7 D7\n")
