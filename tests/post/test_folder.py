"""The synced folder, automatic answers, drafts, and a game over a careless post."""

import email
import json
import shutil
import time
from email.policy import default
from random import Random

import pytest

from adjudicator import cli
from adjudicator.desk.home import Home
from adjudicator.post import answering, folder
from adjudicator.post.courier import Courier
from adjudicator.post.routes import FolderRoute
from tests.post.players import FORD, Player, kinds, seated
from tests.support.people import copied


@pytest.fixture
def shared(tmp_path):
    (tmp_path / "shared").mkdir()
    return tmp_path / "shared"


@pytest.fixture
def table(tmp_path, shared):
    alice, bob = seated(tmp_path)
    bob.run("mail", "send", "g", "--folder", shared)
    return alice, bob


def watch(player, shared, *more, status=0):
    return player.run("mail", "watch", "--folder", shared, "--once", *more, status=status)


def courier_of(player, shared):
    home = Home(player.path)
    return Courier(home, FolderRoute(home, shared))


def test_a_game_joined_while_watching_goes_on_in_the_folder(tmp_path, shared):
    alice, bob = Player(tmp_path, "Alice"), Player(tmp_path, "Bob")
    alice.new()
    alice.run("mail", "send", "g", "--folder", shared)
    courier = courier_of(bob, shared)
    assert [news.kind for news in courier.round(answer=True, send=True)] == ["invitation"]
    bob.join(alice.out)
    assert [news.kind for news in courier.round(answer=True, send=True)] == ["sent"]
    assert watch(alice, shared)["received"][0]["stage"] == "playing"


def test_dice_come_back_through_a_folder_and_then_all_is_quiet(table, shared):
    alice, bob = table
    alice.move("roll 2d6 for the attack")
    assert kinds(watch(alice, shared)) == ["sent"]
    assert kinds(watch(bob, shared)) == []
    assert kinds(watch(bob, shared, "--answer")) == ["answered", "sent"]
    assert "the attack" in watch(alice, shared, "--answer")["received"][0]["events"][0]["text"]
    for player in (bob, alice):
        assert watch(player, shared, "--answer") == {"received": [], "news": [], "fault": None}
    assert len(list(shared.iterdir())) == 2


def test_a_move_is_sent_only_when_it_is_finished(table, shared):
    alice, _ = table
    watch(alice, shared)
    alice.move("say thinking")
    assert kinds(watch(alice, shared)) == []
    alice.move("end")
    assert kinds(watch(alice, shared)) == ["sent"]


def test_other_games_stay_out_of_the_folder(table, shared):
    alice, _ = table
    alice.run("new", "open", "--name", "private", "-o", alice.out)
    before = set(shared.iterdir())
    watch(alice, shared)
    assert set(shared.iterdir()) == before


def test_sealed_orders_are_opened_for_me(table, shared):
    alice, bob = table
    alice.move("simultaneous\nseal orders: hold the bridge\nend")
    bob.run("receive", alice.out)
    bob.move("seal orders: cross the river\nend")
    assert "hold the bridge" not in str(bob.game.judgement.story())
    for player in (bob, alice) * 2 + (bob,):
        watch(player, shared, "--answer")
    story = str(bob.game.judgement.story())
    assert ("hold the bridge" in story, "cross the river" in story) == (True, True)


@pytest.mark.parametrize(
    ("orders", "news"),
    [("draw 1\nlook", "answered"), ("take at random from second", "note"), ("show at random from second", "note")],
)
def test_shares_are_given_for_me_but_not_of_my_own_hand(tmp_path, shared, orders, news):
    scenario = tmp_path / "cards.toml"
    scenario.write_text('ruleset = "open"\n[[decks]]\nname = "events"\ncards = ["Rain", "Mud", "Fog", "Snow"]\n')
    alice, bob = seated(tmp_path, scenario)
    alice.move("deal 2 to second\nend")
    bob.run("receive", alice.out)
    bob.move("end")
    alice.run("receive", bob.out)
    alice.move(orders)
    alice.run("mail", "send", "g", "--folder", shared)
    bob.run("mail", "allow", "g", "--cards", 1)
    assert kinds(watch(bob, shared, "--answer"))[0] == news


@pytest.mark.parametrize("orders", ["end", "wait for second: retreat?", "propose result first wins"])
def test_no_decision_is_made_for_me(table, shared, orders):
    alice, bob = table
    alice.move(orders)
    watch(alice, shared)
    assert "answered" not in kinds(watch(bob, shared, "--answer"))
    assert (len(bob.entries), bob.status["my_move"]) == (3, True)


def test_a_resignation_is_answered_with_my_disclosure(table, shared):
    alice, bob = table
    alice.move("seal plan: hold the bridge\nend")
    bob.run("receive", alice.out)
    bob.run("resign", "g", "-o", bob.out)
    watch(bob, shared)
    assert kinds(watch(alice, shared, "--answer")) == ["answered", "sent"]
    watch(bob, shared)
    assert bob.status["stage"] == "closed"


def test_a_game_is_never_joined_restored_or_signed_in_after_a_restore(tmp_path, table, shared):
    alice, bob = table
    alice.move("roll 2d6 for the attack")
    watch(alice, shared)
    alice.run("new", "open", "--name", "another", "-o", shared / "invitation.txt")
    shutil.rmtree(bob.game.path)
    assert set(kinds(watch(bob, shared, "--answer"))) == {"invitation", "note"}
    assert bob.run("status") == []
    bob.run("receive", alice.out, "--name", "g")
    assert any("--confirm" in item["text"] for item in watch(bob, shared, "--answer")["news"])
    assert len(bob.entries) == 3


@pytest.mark.parametrize(
    ("limit", "value", "reason"), [("ANSWERS_AN_HOUR", 1, "an hour"), ("IDLE_ENTRIES", 1, "no orders")]
)
def test_automatic_answers_stop_at_their_limits(table, shared, monkeypatch, limit, value, reason):
    alice, bob = table
    alice.move("roll 1d6 for one")
    watch(alice, shared)
    watch(bob, shared, "--answer")
    monkeypatch.setattr(answering, limit, value)
    (way,) = json.loads((bob.game.path / "post.json").read_bytes())["ways"].values()
    assert reason in answering.reason_to_hold(bob.game, way["answered"], time.time())
    watch(alice, shared)
    alice.move("roll 1d6 for two")
    watch(alice, shared)
    assert kinds(watch(bob, shared, "--answer")) == (["note"] if limit == "ANSWERS_AN_HOUR" else ["answered", "sent"])


@pytest.mark.parametrize("name", ["move.txt", "game.pbem"])
def test_a_half_written_file_is_waited_for(table, shared, name):
    alice, bob = table
    alice.move("end")
    whole = (alice.out if name == "move.txt" else alice.game.log_path).read_bytes()
    courier = courier_of(bob, shared)
    for size in (0, 100, len(whole) // 2, len(whole) - 40):
        (shared / name).write_bytes(whole[:size])
        assert [news.kind for news in courier.round()] in ([], ["note"])
    (shared / name).write_bytes(whole)
    assert [received.since for received in courier.round()] == [2]


def test_a_file_that_stays_broken_is_reported_once_and_stops_nothing(table, shared, monkeypatch):
    alice, bob = table
    alice.move("end")
    (shared / "a.txt").write_bytes(alice.out.read_bytes()[:-100])
    (shared / "notes.txt").write_text("shopping")
    (shared / "move (Alice's conflicted copy 2026-01-02).txt").write_bytes(alice.out.read_bytes())
    (shared / "move.sync-conflict-1.txt").write_bytes(alice.out.read_bytes())
    before = {path: path.read_bytes() for path in shared.iterdir()}
    monkeypatch.setattr(folder, "SETTLE_SECONDS", -1)
    courier = courier_of(bob, shared)
    received, problem = courier.round()
    assert (received.since, problem.error.kind) == (2, "damaged")
    assert list(courier.round()) == []
    assert {path: path.read_bytes() for path in shared.iterdir()} == before


def test_a_conflict_copy_with_another_history_is_a_fork(tmp_path, table, shared):
    alice, bob = table
    copied(alice.path, tmp_path / "backup")
    alice.move("roll 2d6 for the attack")
    shutil.copy(alice.out, shared / "move.txt")
    alice.path = tmp_path / "backup"
    alice.move("end")
    shutil.copy(alice.out, shared / "move_conflict.txt")
    fault = watch(bob, shared, status=1)["fault"]
    assert (fault["kind"], fault["seat"]) == ("fork", "first")


def test_my_file_is_put_back_if_it_goes(table, shared):
    _, bob = table
    (mine,) = shared.iterdir()
    mine.unlink()
    assert kinds(watch(bob, shared)) == ["sent"]
    assert mine.exists()


def test_watching_outlasts_a_folder_that_goes_away(table, shared, monkeypatch, capsys):
    alice, bob = table
    alice.move("roll 2d6 for the attack")

    def interrupt():
        raise KeyboardInterrupt

    away = shared.with_name("away")
    steps = [lambda: shared.rename(away), lambda: (away.rename(shared), shutil.copy(alice.out, shared)), interrupt]
    monkeypatch.setattr("adjudicator.cli.mail.time", type("Clock", (), {"sleep": lambda seconds: steps.pop(0)()}))
    assert cli.run(["--home", str(bob.path), "mail", "watch", "--folder", str(shared), "--answer"]) == 0
    printed = capsys.readouterr()
    assert "The next try is in 10 seconds" in printed.err
    assert "answered for you with a reveal" in printed.out


def test_drafts_are_addressed_threaded_and_can_be_received(tmp_path):
    alice, bob = Player(tmp_path, "Alice"), Player(tmp_path, "Bob")
    alice.new(FORD, "--eml")
    bob.run("join", alice.out, "--name", "g", "-o", tmp_path / "join.eml")
    first, second = (
        email.message_from_bytes(path.read_bytes(), policy=default) for path in (alice.out, tmp_path / "join.eml")
    )
    assert (second["To"], second["In-Reply-To"]) == (alice.email, first["Message-ID"])
    assert "Bob plays " in second.get_body(["plain"]).get_content()
    assert next(it for it in second.walk() if it.get_content_type() == "image/png").get_content()[:4] == b"\x89PNG"
    assert alice.run("receive", tmp_path / "join.eml")["entries"] == 2


def test_a_game_survives_mails_that_are_dropped_repeated_and_reordered(tmp_path):
    alice, bob = seated(tmp_path)
    chance, other = Random(5), {alice: bob, bob: alice}
    flying, fates = {alice: [], bob: []}, set()
    script = ["roll 2d6 for an attack", "say noted", "roll 1d6 for a retreat\nend"] * 3 + ["resign"]
    for step, player in enumerate((alice, bob) * 200):
        if alice.status["stage"] == bob.status["stage"] == "closed":
            break
        chance.shuffle(flying[player])
        if flying[player]:
            letter = flying[player].pop()
            fates |= {"reordered"} if any(waiting < letter for waiting in flying[player]) else set()
            player.run("receive", letter)
        if not player.status["my_move"] or not script:
            player.run("resend", "g", "-o", player.out)
        elif player.status["owes"] != "orders":
            player.move()
        elif (orders := script.pop(0)) == "resign":
            player.run("resign", "g", "-o", player.out)
        else:
            player.move(orders)
        fate = chance.choice(["dropped", "repeated", "delivered"])
        fates.add(fate)
        letter = shutil.copy(player.out, tmp_path / f"{step:04}.txt")
        flying[other[player]] += [letter] * {"dropped": 0, "repeated": 3, "delivered": 1}[fate]

    assert fates == {"dropped", "repeated", "reordered", "delivered"}
    assert alice.game.log_path.read_bytes() == bob.game.log_path.read_bytes()
    verdict = alice.run("verify", *tmp_path.glob("*.txt"))
    assert (verdict["valid"], verdict["stage"], len(verdict["rolls"])) == (True, "closed", 9)
