"""Two people go from their first visit to a game's close, and meet every step of the exchange on the way."""

import email
import email.policy
import re

from adjudicator import cli
from adjudicator.desk import signing
from tests.page.client import paired
from tests.page.visitor import visitor_at

HOSTILE = "<script>alert(1)</script><b>Bob"
JARGON = re.compile(r"\b(entry|entries|pen|seats?|reveals?|audit(ed)?)\b|adjudicator [a-z]|--[a-z]", re.IGNORECASE)

_SHARE_SHEET = "void Object.assign(navigator, { canShare: () => true, share: (it) => (window.shared = it.files[0]) })"


def plain(visitor):
    """Nothing of the lobby that shows has jargon in it, or advice to run a command."""
    parts = visitor.page.locator("dialog[open], .banner, .page, .toast").all_inner_texts()
    assert parts
    assert JARGON.findall(" ".join(parts)) == []


def banner(visitor):
    return " ".join(visitor.page.locator(".banner").all_inner_texts())


def test_from_the_first_visit_to_the_close(browser, tmp_path):
    with visitor_at(browser, tmp_path / "alice") as alice, visitor_at(browser, tmp_path / "bob", width=390) as bob:
        alice.fill("Your name", "Alice")
        alice.fill("Your email address", "alice@example.org")
        alice.click("Begin")
        assert alice.download("Save my key") == alice.home.key_path.read_bytes()
        assert "Keep a copy of your key" not in alice.text
        alice.click("Settings")
        fingerprint = alice.page.locator(".fingerprint").text_content()
        alice.click("My games")
        alice.click("New game")
        alice.click("The Crossroads")
        assert "hold 5 cards, need 5 medals" in alice.text
        alice.click("Invite a friend")
        plain(alice)
        invitation = alice.download("Save the file").decode()
        alice.page.keyboard.press("Escape")
        alice.click("My games")
        assert "Invitation not sent yet" in alice.text
        alice.click("Send it")
        assert alice.sent() == invitation
        assert "Waiting for an opponent to join" in alice.text

        bob.paste("Fancy a game?\n\n" + invitation)
        assert "Alice invites you to play Axis" in bob.text
        assert fingerprint in bob.text and "hold 5 cards, need 5 medals" in bob.text
        assert bob.page.locator(".map-picture img").evaluate("it => it.decode().then(() => it.naturalWidth)") > 0
        assert not bob.home.exists
        plain(bob)
        bob.fill("Your name", HOSTILE)
        bob.click("Join the game")
        mail = bob.download("Make a mail draft")
        assert email.message_from_bytes(mail, policy=email.policy.default)["To"] == "alice@example.org"
        bob.sent()

        alice.upload("Choose the file…", "answer.eml", mail)
        alice.click("My games")
        line = alice.page.locator(".game-line").inner_text()
        assert HOSTILE in line and "Your move" in line and "Due by" in line
        assert alice.page.locator("main script, main bdi b").count() == 0

        bob.menu("Resign…")
        bob.fill("A parting word", "Well played")
        bob.click("Resign")
        alice.drop("move.txt", bob.sent())
        assert alice.complaint == ""
        assert f"{HOSTILE} has resigned" in banner(alice) and "Well played" in banner(alice)
        assert "waiting for Alice to show their cards" in banner(bob)
        assert "audit" not in alice.text + bob.text
        plain(alice)
        alice.click(alice.page.locator(".banner").get_by_role("button", name="Show my cards"))
        bob.drop("move.txt", alice.sent())
        bob.click("Game menu")
        (log := tmp_path / "game.pbem").write_bytes(bob.download("Save the log"))
        assert cli.run(["verify", str(log)]) == 0
        for player, ending in ((alice, "You won"), (bob, "Alice won")):
            player.click("My games")
            assert ending in player.page.locator(".game-line.over").inner_text()


def test_a_move_is_taken_back_though_it_is_not_its_authors_turn(browser, tmp_path):
    first, second = paired(tmp_path, "open")
    second.receive(first.sign("score 3\nend"))
    with visitor_at(browser, first.home.path) as alice, visitor_at(browser, second.home.path) as bob:
        alice.open("g")
        alice.menu("Take back a move…")
        goes = alice.page.locator(".undone li").all_inner_texts()
        assert any("3" in line for line in goes)
        plain(alice)
        assert alice.serious() == []
        alice.fill("A word of explanation", "I meant 2")
        alice.click("Ask to take it back")

        bob.drop("move.txt", alice.sent())
        assert "Alice asks to take a move back" in banner(bob) and "I meant 2" in banner(bob)
        bob.click("See what goes…")
        assert bob.page.locator(".undone li").all_inner_texts() == goes
        bob.click("Offer it back")
        offer = bob.sent()
        assert "Waiting for Alice" in banner(bob) and "You propose to take back a move" in banner(bob)

        alice.drop("move.txt", offer)
        alice.click("See what goes, and agree…")
        assert alice.page.locator(".undone li").all_inner_texts() == goes
        alice.click("Agree")
        assert alice.complaint == ""
    judgement = first.home.game("g").judgement
    assert (judgement.played.game.score("first"), judgement.waiting_for) == (0, "first")


def test_a_draw_is_declined_and_notices_and_files_arrive(browser, tmp_path):
    first, second = paired(tmp_path, "open")
    with visitor_at(browser, first.home.path) as alice, visitor_at(browser, second.home.path) as bob:
        alice.open("g")
        alice.menu("Propose a draw or a correction…")
        assert "Play stops until your opponent agrees or declines" in alice.text
        alice.click("Sign the proposal")
        bob.drop("move.txt", alice.sent())
        assert "Alice proposes a draw" in banner(bob)
        bob.page.evaluate(_SHARE_SHEET)
        bob.click("Decline")
        bob.click("Share it")
        bob.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        bob.click("Copy the text")
        gone = bob.page.evaluate("Promise.all([window.shared.text(), navigator.clipboard.readText()])")
        assert gone == [second.file("move").decode()] * 2
        bob.sent()
        bob.menu("Protest a move…")
        bob.fill("What is wrong", "<i>too soon</i>")
        bob.click("Sign the protest")
        bob.sent()
        bob.menu("I will be away…")
        bob.fill("My last day away", "2099-02-03")
        bob.click("Sign it")
        alice.drop("move.txt", bob.sent())
        assert "<i>too soon</i>" in banner(alice) and "Bob is away until Tuesday 3 February" in banner(alice)
        plain(alice)

        alice.go("#/game/g/")
        alice.drop("turn.txt", "the first")
        alice.drop("turn.txt", "the second")
        assert alice.complaint == ""
        bob.drop("move.txt", first.sign(first.draft()["text"] + "\nend"))
        assert "turn.txt" in banner(bob) and "turn-2.txt" in banner(bob)
        bob.page.reload()
        bob.settle()
        bob.menu("Attached files")
        assert bob.download("turn.txt") == b"the first"
        assert bob.download("turn-2.txt") == b"the second"


def test_a_stale_tab_is_told_what_to_click(browser, tmp_path):
    first, _ = paired(tmp_path, "open")
    with visitor_at(browser, first.home.path) as alice:
        alice.open("g")
        alice.menu("Propose a draw or a correction…")
        signing.move(first.home.game("g"), "end")
        alice.click("Sign the proposal")
        assert "moved on" in alice.complaint
        alice.click("Bring this page up to date")
        assert "Waiting for Bob" in banner(alice)
