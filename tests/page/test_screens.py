"""The screens around the table: for a stranger, on a phone, by keyboard alone, and as axe-core sees them."""

import json
from pathlib import Path

from tests.games.memoir44.test_files import editors
from tests.page.client import Client, paired, upload
from tests.page.test_two_players import banner, plain
from tests.page.visitor import visitor_at

LOG = next((Path(__file__).parents[2] / "logs").glob("memoir*.pbem"))
_FOCUSED = "document.activeElement.matches('button') ? document.activeElement.innerText : ''"
_SPILLS = "(it) => it.scrollWidth > it.clientWidth || it.getBoundingClientRect().right > innerWidth"


def sound(visitor):
    assert visitor.complaint == ""
    assert not visitor.page.locator(".page, dialog[open]").last.evaluate(_SPILLS)
    assert visitor.serious() == []


def test_a_stranger_checks_a_log_on_a_phone(browser, tmp_path):
    with visitor_at(browser, tmp_path / "nobody", width=390, touch=True) as stranger:
        plain(stranger)
        sound(stranger)
        stranger.page.locator("input[type=file]:visible").set_input_files(LOG)
        assert stranger.page.locator(".verdict h2").text_content() == "Valid"
        plain(stranger)
        stranger.click("Watch the replay")
        stranger.click("Next")
        assert "Step 2 of" in stranger.text and stranger.page.locator("[data-stack]").count() > 10
        sound(stranger)
        stranger.drop("game.pbem", LOG.read_text(encoding="utf-8").replace('"end"', '"and"', 1))
        assert stranger.page.locator(".verdict h2").text_content() == "Not valid"
        assert "changed after signing" in stranger.text
        plain(stranger)
        stranger.click("Read the review")
        assert "Proved by signatures" in stranger.text
        assert not stranger.home.path.exists()


def test_a_move_dropped_on_the_first_screen_leads_back_to_its_game(browser, tmp_path):
    alice, bob = paired(tmp_path, "open")
    with visitor_at(browser, tmp_path / "new") as again:
        again.drop("move.txt", bob.file("move"))
        again.click("Is this your own game?")
        plain(again)
        again.upload("Choose my key file…", "adjudicator-identity.key", alice.home.key_path.read_bytes())
        again.fill("Your name", "Alice")
        again.click("Use this key")
        again.click("Check that it is up to date…")
        plain(again)
        code = alice.file("move").decode().splitlines()[1].rpartition(" id ")[2]
        again.fill("The code of your last move", code)
        again.click("Check it")
        assert again.complaint == "" and "restored" not in banner(again)


def test_a_dropped_scenario_is_seen_and_set_up_before_it_is_signed(browser, tmp_path):
    m44 = json.dumps(editors(text={"en": {"name": "Ridge", "rules": "<b>Night</b> falls."}}))
    with visitor_at(browser, tmp_path / "alice", "Alice", width=390, touch=True) as alice:
        sound(alice)
        alice.click("New game")
        alice.page.locator(".tile img").first.wait_for()
        sound(alice)
        alice.drop("Ridge.m44", m44, "extra.toml", "[axis]\ncards = 3")
        assert "<b>Night</b> falls." in alice.text and "hold 3 cards" in alice.text and "extra.toml" in alice.text
        assert alice.page.locator("[name^=option]:not(select)").count() == 0
        alice.click("Special rules")
        alice.page.get_by_label("Night").select_option("axis")
        alice.settle()
        assert 'Special rule "night", enforced for the Axis' in alice.text
        plain(alice)
        sound(alice)
        assert alice.home.names() == []
        alice.click("Invite a friend")
        sound(alice)
        scenario = alice.home.game("ridge").judgement.played.scenario
        assert (scenario.options, scenario.data["axis"]["cards"]) == ({"night": "axis"}, 3)

        alice.click("Later")
        alice.click("Withdraw…")
        alice.click("Withdraw it")
        alice.click("Put away (1)")
        alice.click("Delete…")
        alice.click("Delete it")
        assert alice.home.names() == []


def test_the_guided_game_by_keyboard_alone(browser, tmp_path):
    with visitor_at(browser, tmp_path / "alice") as alice:
        keys = alice.page.keyboard

        def press(words):
            for _ in range(40):
                keys.press("Tab")
                if alice.page.evaluate(_FOCUSED).startswith(words):
                    keys.press("Enter")
                    return alice.settle()
            raise AssertionError(f"Tab never reaches {words}")

        keys.press("Tab")
        keys.type("Alice")
        keys.press("Enter")
        alice.settle()
        press("Guided first game")
        assert "Lesson 1" in banner(alice)
        press("Send it")
        press("Send it to the tutor")
        plain(alice)
        sound(alice)
        keys.press("Escape")
        assert "Lesson 2" in banner(alice)
        press("Open the practice mailbox")
        with alice.page.expect_download() as saved:
            press("tutor-")
        with alice.page.expect_file_chooser() as chooser:
            press("Choose the saved file")
        chooser.value.set_files(saved.value.path())
        alice.page.get_by_text("Lesson 3").wait_for()
        press("Game menu")
        sound(alice)


def test_a_second_answer_and_a_shared_folder(browser, tmp_path):
    first, bob, carol = (Client(tmp_path / name, name) for name in ("Alice", "Bob", "Carol"))
    (shared := tmp_path / "shared").mkdir()
    first.post("games", name="g", scenario="open")
    for joiner in (bob, carol):
        joiner.post("join", name="g", files=[upload("invitation.txt", first.file("move"))])
    bob.post("post", folder=str(shared))
    bob.post("games/g/send", way="folder")
    with visitor_at(browser, first.home.path, width=820) as alice:
        alice.click("Settings")
        sound(alice)
        plain(alice)
        alice.click("Choose the folder…")
        alice.fill("The folder", str(shared))
        alice.click("Use this folder")
        alice.click("My games")
        alice.page.locator(".game-line.move").wait_for()
        alice.drop("answer.txt", carol.file("move"))
        assert "That side is taken" in alice.text and "Bob answered first" in alice.text
        alice.click("Close")
        first.sign("end")
        alice.go("#/home/")
        sound(alice)
        alice.click("Send it")
        alice.click("Put it in the shared folder")
        assert "Waiting for Bob" in alice.text
    assert [it["game"] for it in bob.post("post/round", way="folder")["arrived"]] == ["g"]


def test_a_game_against_the_bot_begins_with_its_briefing(browser, tmp_path):
    with visitor_at(browser, tmp_path / "alice", "Alice") as alice:
        alice.go("#/new/beachhead")
        alice.click("Set it up")
        alice.click("Make or open my pack")
        assert alice.complaint == "" and alice.page.get_by_label("For").input_value() == "beachhead/my-card"
        alice.click("My games")
        alice.click("Play the bot")
        assert "Two columns meet" in alice.text and alice.control("Play Axis").count() == 1
        alice.click("Play Allies")
        judgement = alice.home.game("the-crossroads").judgement
        assert (judgement.stage, judgement.waiting_for) == ("playing", "allies")
        assert alice.page.url.endswith("#/game/the-crossroads") and not alice.page.locator("dialog").count()
