"""A referee who types no command."""

from datetime import UTC, datetime

import pytest

from adjudicator.desk import signing
from tests.page.client import Client, paired, upload
from tests.page.test_screens import sound
from tests.page.test_two_players import banner, plain
from tests.page.visitor import visitor_at


@pytest.fixture
def table(tmp_path):
    """Alice has moved on 1 January, with a remark, and Bob has a week and two days of grace."""
    rita = Client(tmp_path / "rita", "Rita")
    alice, bob = paired(tmp_path, "open", referee=rita.home.identity.key)
    return rita, alice, bob, alice.sign("say How is the garden?\nend")


@pytest.fixture
def on(monkeypatch):
    return lambda day: monkeypatch.setattr(signing, "now", lambda: datetime(2099, 1, day, tzinfo=UTC))


def test_a_late_player_is_given_a_receipt_and_then_skipped(browser, table, on):
    rita, alice, bob, move = table
    with visitor_at(browser, rita.home.path, width=820) as referee:
        on(12)
        referee.drop("alice.eml", move)
        assert "overdue since" in referee.text and "only claimed: it goes by the clock of Alice" in referee.text
        referee.click("Skip the late turn")
        assert "A receipt would start it by yours" in referee.text
        sound(referee)
        referee.click("Cancel")
        referee.click("Sign a receipt")
        referee.click("Sign it")
        bob.receive(referee.download("Save the file"))

        on(25)
        referee.go("#/referee/")
        sound(referee)
        referee.click(referee.page.locator(".way"))  # the receipt was kept, so no mail is needed
        assert referee.page.locator(".times tbody tr").last.inner_text().split("\t")[:2] == ["Bob (second)", "13 days"]
        plain(referee)
        sound(referee)
        assert b"garden" not in referee.download("Save the replay without chat")
        referee.click("Skip the late turn")
        referee.fill("Your reason", "Two weeks without a word")
        referee.click("Sign it")
        sound(referee)
        ruling = referee.download("Save the file")
    with visitor_at(browser, alice.home.path) as player:
        player.drop("ruling.txt", ruling)
        assert "has skipped a late turn of Bob" in banner(player) and "Two weeks without a word" in banner(player)
        plain(player)
    bob.receive(alice.sign("end"))
    assert bob.get("games/g")["mine"]
    assert b"garden" in bob.file("replay")


@pytest.mark.parametrize(
    ("decision", "says"),
    [
        ({"kind": "forfeit", "seat": "second"}, "second forfeited"),
        ({"kind": "correction", "what": "result draw"}, "a draw, by ruling"),
    ],
)
def test_a_ruling_ends_the_game_and_a_doubtful_one_needs_insisting_on(table, decision, says):
    rita, alice, _, move = table
    given = {"files": [upload("move.txt", move)], **decision}
    if doubts := rita.post("ruling", **given)["doubts"]:
        assert doubts[0] in rita.refused("rule", **given)
        assert rita.get("cases") == {"cases": []}
    alice.receive(rita.post("rule", **given, anyway=bool(doubts))["text"].encode())
    assert says in alice.home.summary("g")["result"]["text"]


def test_a_fork_is_settled_before_anything_else(table, tmp_path):
    rita, _, bob, move = table
    bob.receive(move)
    log = (stored := bob.home.game("g").log_path).read_bytes()
    files = [upload("one.txt", bob.sign("say One\nend"))]
    stored.write_bytes(log)
    files.append(upload("two.txt", bob.sign("say Two\nend")))
    assert rita.post("files", files=files)["kind"] == "case"
    assert "click Pick a version" in rita.refused("ruling", files=files, kind="forfeit", seat="second")
    version = rita.post("review", files=files)["bench"]["versions"][0]
    rita.post("rule", files=files, kind="branch", what=version["id"])
    assert rita.post("review", files=files)["bench"]["versions"] is None


def test_only_the_game_s_referee_can_rule(table):
    _, alice, _, move = table
    files = [upload("move.txt", move)]
    assert alice.post("review", files=files)["bench"] is None
    assert "Only that key can rule" in alice.refused("rule", files=files, kind="receipt")
    assert "String should match" in alice.refused("review", game="../identity")


def test_the_rulings_that_need_a_form(browser, table):
    rita, _, bob, move = table
    with visitor_at(browser, rita.home.path, width=390) as referee:
        referee.drop("alice.eml", move)
        for ruling, label, says in (
            ("Change the time limit", None, "7 days for a move, 2 days of grace, and up to 90 days away"),
            ("Take back a move", None, "to take back a move by Alice"),
            ("End the game", "Bob (second)", "to end the game as a win for Bob"),
        ):
            referee.click(ruling)
            if label:
                referee.click(referee.scope.get_by_label(label))
                sound(referee)
            referee.click("Continue")
            assert says in referee.text
            plain(referee)
            referee.click("Sign it")
            text = referee.page.get_by_label("The move file").input_value()
            referee.click("Done")
        sound(referee)
    bob.receive(text.encode())
    assert bob.home.summary("g")["result"]["winner"] == "second"
