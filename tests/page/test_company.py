"""A table of three, on the page."""

import pytest

from tests.games.open_table.conftest import EXAMPLES
from tests.page.client import Client, paired, upload
from tests.page.player import player_at
from tests.page.test_screens import sound
from tests.page.test_two_players import banner, plain
from tests.page.visitor import visitor_at


@pytest.fixture
def people(tmp_path):
    """Alice has invited two players to a game of sealed orders, and Bob has answered."""
    alice, bob, carol = (Client(tmp_path / name, name) for name in ("Alice", "Bob", "Carol"))
    alice.post("games", name="g", scenario="open", options={"seats": "red,blue,green", "simultaneous": "yes"})
    invitation = alice.file("move")
    bob.post("join", name="g", files=[upload("invitation.txt", invitation)])
    alice.receive(bob.file("move"))
    return alice, bob, carol, invitation


def test_a_second_friend_joins_again_and_prepares_orders_and_writes_in_private(browser, people):
    alice, bob, carol, invitation = people
    carol.post("join", name="g", files=[upload("invitation.txt", invitation)])
    with visitor_at(browser, alice.home.path) as inviter:
        inviter.drop("carol.txt", carol.file("move"))
        assert "they can join as Green" in inviter.text
        plain(inviter)
        sound(inviter)
        inviter.click("Send the invitation again")
        again = inviter.sent()
    with visitor_at(browser, carol.home.path, width=390) as friend:
        friend.drop("again.txt", again)
        assert "Nobody has done anything wrong" in friend.text
        sound(friend)
        friend.click("Join the game")
        joined = friend.sent().encode()
        friend.click("Write mine now…")
        friend.click("Keep these orders")
        assert "Give some, or stand fast" in friend.complaint
        friend.click(friend.page.get_by_label("Green: +1 point"))
        friend.click("Keep these orders")
        assert "Your sealed orders are ready" in banner(friend)
        plain(friend)

        alice.receive(joined)
        bob.receive(alice.sign("seal orders: none\nend"))
        bob.post("games/g/message", to="green", text="Shall we <b>both</b> turn on Alice?")
        friend.drop("bob.txt", bob.sign("seal orders: none\nend"))
        assert 'green opens "orders": score 1 for green' in friend.sent()
        assert "Shall we <b>both</b> turn on Alice?" in banner(friend)
        friend.click("Answer…")
        friend.fill("My message", "Gladly")
        plain(friend)
        sound(friend)
        friend.click("Sign it")
        answer = friend.sent().encode()
    for player, heard in ((alice, []), (bob, ["Gladly"])):
        player.receive(answer)
        assert [it["text"] for it in player.get("games/g/affairs")["messages"] if it["fresh"]] == heard


def test_one_person_takes_a_second_side_and_changes_address_and_time_limit(browser, people):
    alice, bob, _, _ = people
    with visitor_at(browser, alice.home.path, width=820) as player:
        player.open("g")
        player.menu("Play a second side…")
        plain(player)
        sound(player)
        player.click("Take it")
        assert "Your other side is to move" in banner(player)
        player.click("Play it")
        player.menu("Propose a draw or a correction…")
        player.click(player.scope.get_by_label("A new time limit"))
        player.fill("Days for a move", "14")
        sound(player)
        player.click("Sign the proposal")
        bob.receive(player.sent().encode())
        player.go("#/settings/")
        player.click("Give my email address…")
        player.fill("My new address", "alice@example.org")
        player.click("Change it")
        player.go("#/home/")
        assert player.page.locator(".game-line").count() == 2
        sound(player)
    bob.receive(alice.file("move"))
    affairs = bob.get("games/g/affairs")
    assert dict(affairs["players"])["green"] == "Alice (also red)"
    assert "14 days for a move" in affairs["proposal"]["parts"][0]["words"]
    assert bob.get("games/g/mail")["to"] == ["alice@example.org"]


def test_coming_back_early(browser, people):
    alice, bob, carol, _ = people
    carol.post("join", name="g", files=[upload("invitation.txt", bob.file("move"))])
    carol.post("games/g/away", until="2099-02-01")
    with visitor_at(browser, carol.home.path) as player:
        player.page.clock.set_fixed_time("2099-01-05T12:00:00Z")
        player.open("g")
        assert "away until Sunday 1 February" in banner(player)
        player.click("I am back")
        alice.receive(player.sent().encode())
    assert alice.get("games/g/affairs")["notices"][-1]["until"] == "2099-01-05T23:59:59Z"


def test_a_key_that_was_replaced_is_told(people):
    _, bob, carol, _ = people
    bob.post("games/g/handover", key=carol.home.identity.key, name="Carol")
    bob.post("games/g/sent")
    (line,) = bob.get("home")["games"]
    assert (line["standing"], line["replaced_by"]) == ("Your side has passed to another key", "Carol")


class TestOrdersClickedAhead:
    @pytest.fixture
    def convoy(self, tmp_path):
        return paired(tmp_path, files=[upload("convoy.toml", (EXAMPLES / "convoy.toml").read_bytes())])

    def test_on_the_map_and_changed_later(self, browser, convoy):
        alice, bob = convoy
        with player_at(browser, bob.home.path) as player:
            player.sit()
            player.click("Write mine now…")
            player.hex("H1")
            player.hex("G1")
            player.click("Keep these orders")
            assert "Your sealed orders are ready" in banner(player)
            player.click("Change them…")
            assert player.page.locator('[data-stack="G1"] .ghost').count() == 1
            player.click("Undo")
            player.hex("H1")
            player.hex("F2")
            player.click("Keep these orders")
            player.drop("alice.txt", alice.sign("seal orders: none\nend"))
            alice.receive(player.sent().encode())
        pieces = alice.draft()["reel"]["frames"][0]["set"]
        assert "F2" in str(pieces) and "G1" not in str(pieces)

    @pytest.mark.parametrize("order", ["roll 1d6 for luck", "say Hello", "seal plan: north", "end"])
    def test_nothing_else_can_be_given(self, convoy, order):
        _, bob = convoy
        assert "only secret orders" in bob.refused("games/g/draft", head=bob.get("games/g")["head"], add=order)

    def test_nothing_can_be_signed(self, convoy):
        _, bob = convoy
        text = bob.draft(add="seal orders: none")["text"] + "end"
        assert "not your move" in bob.refused("games/g/sign", head=bob.get("games/g")["head"], text=text)

    def test_by_the_last_of_three_before_the_cards_can_be_read(self, tmp_path):
        alice, bob, carol = (Client(tmp_path / name, name) for name in ("Alice", "Bob", "Carol"))
        options = {"seats": "x,y,z", "simultaneous": "yes", "cards": "9", "hand": "2"}
        alice.post("games", name="g", scenario="open", options=options)
        bob.post("join", name="g", files=[upload("invitation.txt", alice.file("move"))])
        carol.post("join", name="g", files=[upload("invitation.txt", bob.file("move"))])
        move = carol.file("move")
        while not carol.get("games/g/affairs")["sealing"]:
            for player in (alice, bob, carol):
                player.receive(move)
            writer = next(it for it in (alice, bob, carol) if it.get("games/g")["mine"])
            move = move if carol.get("games/g/affairs")["sealing"] else writer.sign("")
        carol.post("games/g/prepare", text=carol.draft(add="seal orders: score 2")["text"])
        assert carol.get("games/g/affairs")["sealing"] == {"text": "score 2", "due": False}
