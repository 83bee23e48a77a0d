"""The routes around the table, without a browser."""

import json
import shutil
from datetime import UTC, datetime
from pathlib import Path
from random import Random

import pytest

from adjudicator import catalog
from adjudicator.desk import signing
from adjudicator.errors import Malformed, Refusals
from adjudicator.page.verdicts import for_a_stranger
from adjudicator.selfplay.bots import orders_from
from tests.games.memoir44.test_files import editors
from tests.page.client import Client, paired, upload

LOGS = Path(__file__).parents[2] / "logs"
M44 = upload("Ridge.m44", json.dumps(editors(text={"en": {"name": "Ridge", "rules": "Night falls."}})).encode())


@pytest.fixture
def alice(tmp_path):
    return Client(tmp_path / "alice", "Alice")


def line(client):
    return next(game for game in client.get("home")["games"] if game["name"] == "g")


def dropped(client, *contents, name="move.txt"):
    return client.post("files", files=[upload(name, data) for data in contents])


def test_a_stranger_gets_a_verdict_a_review_and_a_replay_and_nothing_is_stored(tmp_path):
    stranger = Client(tmp_path / "nobody")
    log = next(LOGS.glob("memoir*.pbem")).read_bytes()
    (valid,) = dropped(stranger, log)["games"]
    assert (valid["headline"], valid["fault"]) == ("Valid", None)
    altered = log.replace(b'"end"', b'"and"', 1)
    (invalid,) = dropped(stranger, altered)["games"]
    assert invalid["headline"] == "Not valid" and "does not match its signature" in invalid["why"]
    both = {"files": [upload("a", log), upload("b", altered)], "game": valid["game"]}
    assert "A copy differs from what was signed" in stranger.post("review", **both)["summary"]
    assert len(stranger.post("replay", files=[upload("a", log)], game=valid["game"])["reel"]["frames"]) > 20
    (letter,) = stranger.post("verdict", files=[upload("note.txt", b"Dear Alice")])["games"]
    assert letter["headline"] == "Not valid" and "note.txt" in letter["fault"]
    assert not stranger.home.path.exists()


def test_each_kind_of_file_is_known(alice, tmp_path):
    bob = Client(tmp_path / "bob", "Bob")
    bob.post("games", name="g", scenario="open")
    invitation = bob.file("move")
    kinds = {
        "private key": ("key.txt", bob.home.key_path.read_bytes()),
        "public key": ("key.pub", bob.home.identity.key.encode()),
        "scenario": ("battle.M44", b"{}"),
        "invitation": ("mail.txt", invitation),
        "damaged": ("mail.txt", invitation[:-200]),
        "other": ("turn.vlog", b"PK"),
    }
    assert [dropped(alice, data, name=name)["kind"] for name, data in kinds.values()] == list(kinds)
    assert alice.home.names() == []


@pytest.mark.parametrize(
    "name", ["memoir44/river", "sicily/historical", "guards-armoured/campaign", "beachhead/crossroads-farm", "open"]
)
def test_every_choice_of_every_option_is_one_that_its_game_takes(name):
    listing = next(listing for _, listing in catalog.listings() if listing.name == name)
    assert listing.settings.keys() == listing.options.keys()
    for option, setting in listing.settings.items():
        values = list(setting.choices) if len(setting.choices) < 10 else list(setting.choices)[::23]
        if setting.group:  # most special rules need their own terrain
            continue
        for value in [*values, *map(str, setting.bounds or ())]:
            pack = "printed" if "printed" in listing.packs else None
            assert catalog.resolve(name, pack=pack, options={option: value}).options[option] == value
        assert setting.usual in ("", *setting.choices)


def test_an_editors_file_shows_its_briefing_and_uses_its_overlay(alice):
    overlay = upload("rules.toml", b"[allies]\nmedals = 2\n")
    plain = " ".join(alice.post("briefing", files=[M44])["terms"])
    assert "Night falls." in plain and "hold 5 cards, need 6 medals" in plain
    assert alice.post("scenarios", files=[overlay, M44])["overlay"] == "rules.toml"
    assert alice.home.names() == []
    for way in ({"files": [overlay, M44]}, {"files": [M44], "overlay": overlay}):
        assert "need 2 medals" in " ".join(alice.post("briefing", **way)["terms"])
        game = alice.home.game(alice.post("games", **way)["game"])
        assert game.judgement.played.scenario.data["allies"]["medals"] == 2
    assert alice.home.names() == ["ridge", "ridge-2"]
    assert "2 overlays" in alice.refused("briefing", files=[M44, overlay, upload("more.toml", b"")])


def test_advice_says_what_to_click_only_on_the_page(alice):
    alice.post("games", name="g", scenario="open")
    assert alice.refused("games", name="G", scenario="open").endswith("Choose another name.")
    assert "from the game's menu" in alice.refused("games/g/sign", head=line(alice)["head"], text="end")
    with pytest.raises(Malformed, match="adjudicator scenarios"):
        catalog.resolve("nothing")


def test_a_move_is_unsent_until_it_is_handed_over_or_answered(tmp_path):
    alice, bob = paired(tmp_path, "open")
    assert (line(alice)["state"], line(bob)["state"]) == ("move", "unsent")
    move = alice.sign("end")
    assert line(alice)["state"] == "unsent"
    alice.post("games/g/sent")
    assert line(alice)["standing"] == "Waiting for Bob"
    bob.receive(move)
    assert line(bob)["standing"] == "Your move"


@pytest.mark.parametrize(("day", "lateness"), [(7, "in time"), (9, "late"), (11, "overdue")])
def test_seven_days_to_answer_and_two_of_grace(tmp_path, monkeypatch, day, lateness):
    alice, bob = paired(tmp_path, "open")
    monkeypatch.setattr(signing, "now", lambda: datetime(2099, 1, day, tzinfo=UTC))
    assert line(bob)["lateness"] == lateness
    if lateness != "overdue":
        assert "not overdue until" in bob.refused("games/g/overdue")
        return
    assert bob.post("games/g/overdue", text="Are you well?")["send"]
    alice.receive(bob.file("move"))
    assert [(it["kind"], it["text"]) for it in alice.get("games/g/affairs")["notices"]] == [
        ("overdue", "Are you well?")
    ]


def test_a_second_answer_to_an_invitation_finds_the_side_taken(tmp_path):
    alice, bob, carol = (Client(tmp_path / name, name) for name in ("Alice", "Bob", "Carol"))
    alice.post("games", name="g", scenario="open")
    for joiner in (bob, carol):
        joiner.post("join", name="g", files=[upload("invitation.txt", alice.file("move"))])
    dropped(alice, bob.file("move"))
    late = {"kind": "late", "game": "g", "name": "Carol", "holder": "Bob", "scenario": "open"}
    late |= {"seat": "second", "contested": False, "free": None}
    assert dropped(alice, carol.file("move")) == late
    assert dropped(bob, carol.file("move"))["kind"] != "taken"  # anybody could have written that
    assert line(bob)["state"] != "taken" and bob.get("games/g/affairs")["fork"] is None
    move = alice.sign("end")
    assert dropped(alice, carol.file("move")) == late
    assert dropped(carol, move)["kind"] == "taken"
    assert (line(carol)["standing"], carol.get("games/g/affairs")["taken_by"]) == ("That side is taken", "Bob")
    assert dropped(bob, move)["kind"] == "received"


def test_an_invitation_is_withdrawn_and_deleted_but_a_game_with_a_person_is_kept(alice, tmp_path):
    bob = Client(tmp_path / "bob", "Bob")
    alice.post("games", name="g", scenario="open")
    alice.post("games", name="wrong", scenario="open")
    alice.post("games/wrong/remove")
    assert alice.home.names() == ["g"]
    bob.post("join", name="g", files=[upload("invitation.txt", alice.file("move"))])
    alice.post("games/g/shelve", put_away=True)
    assert dropped(alice, bob.file("move"))["kind"] == "withdrawn"
    assert line(alice)["standing"] == "Invitation withdrawn"
    alice.post("games/g/shelve", put_away=False)
    assert dropped(alice, bob.file("move"))["kind"] == "received"
    assert "cannot be deleted" in alice.refused("games/g/remove")


def test_both_players_pick_a_side_of_a_fork(tmp_path):
    alice, bob = paired(tmp_path, "open")
    shutil.copytree(alice.home.path, tmp_path / "backup")
    bob.receive(alice.sign("score 1\nend"))
    again = Client(tmp_path / "backup")
    assert dropped(bob, again.sign("score 2\nend"))["kind"] == "fork"
    fork = bob.get("games/g/affairs")["fork"]
    assert fork["name"] == "Alice" and not fork["picked"]
    assert {it["orders"][0]: it["held"] for it in fork["versions"]} == {"score 1": True, "score 2": False}
    wanted = next(it["id"] for it in fork["versions"] if not it["held"])
    assert bob.post("games/g/pick", id=wanted)["send"] and bob.get("games/g/affairs")["fork"]["picked"]
    dropped(again, bob.file("move"))
    assert [it["picked_by"] for it in again.get("games/g/affairs")["fork"]["versions"] if it["held"]] == [["Bob"]]
    again.post("games/g/pick", id=wanted)
    assert dropped(bob, again.file("move"))["kind"] == "received"
    assert bob.get("games/g/affairs")["fork"] is None
    assert bob.home.game("g").judgement.played.game.score("first") == 2
    assert dropped(again, bob.sign("end"))["changed"]


def test_a_take_back_tells_of_dice_that_only_one_player_has_seen(tmp_path):
    alice, bob = paired(tmp_path, "open")
    bob.receive(alice.sign("roll 2d6 for the weather"))
    assert alice.get("games/g/undone", entry=2)["dice"] == 0
    assert bob.get("games/g/undone", entry=2)["dice"] == 2
    assert "cannot be taken back" in bob.refused("games/g/take-back", head=line(bob)["head"], entry=0)


def test_the_bot_lets_a_move_be_taken_back(alice):
    alice.post("games", name="g", scenario="memoir44/crossroads", bot=True)
    game = alice.home.game("g")
    before = game.judgement.played.game.position()
    alice.ask(
        "sign",
        text=next(it["order"] for it in alice.draft()["options"] if it["order"].startswith("play")) + "\nend",
        anyway=True,
    )
    assert game.judgement.played.game.position() != before
    mine = [move["entry"] for move in alice.get("games/g/moves")["moves"] if move["side"] == "allies"]
    assert not alice.ask("take-back", entry=mine[-1])["send"]
    assert game.judgement.played.game.position()["pieces"] == before["pieces"]
    assert game.judgement.waiting_for == "allies" and line(alice)["bot"]


def test_a_side_is_handed_over_and_its_new_holder_confirms_the_game(tmp_path):
    alice, bob = paired(tmp_path, "open")
    carol = Client(tmp_path / "carol", "Carol")
    assert "must stay secret" in alice.refused("games/g/handover", key=carol.home.key_path.read_text(), name="Carol")
    alice.post("games/g/handover", key=carol.home.identity.key, name="Carol")
    name = dropped(carol, alice.file("move"))["game"]
    head = carol.get(f"games/{name}/affairs")["head"]
    assert "Check that it is up to date" in carol.refused(f"games/{name}/sign", head=head, text="end")
    assert "may be an old one" in carol.refused(f"games/{name}/confirm", code="0123456789ab")
    carol.post(f"games/{name}/confirm", code="None.")
    carol.post(f"games/{name}/sign", head=head, text="end")
    dropped(bob, carol.get(f"games/{name}/mail")["text"].encode())
    assert line(bob)["against"] == "Carol"


def test_a_game_goes_on_with_a_new_key(tmp_path):
    alice, bob = paired(tmp_path, "open")
    move = alice.sign("score 4\nend")
    bob.receive(move)
    anew = Client(tmp_path / "anew", "Alice again")
    anew.post("continue", name="g", seat="first", files=[upload("old.txt", move)])
    invitation = dropped(bob, anew.file("move"))["invitation"]
    assert "Continues" in dict(invitation["conditions"])
    assert anew.home.game("g").judgement.played.game.score("first") == 4


def test_two_files_of_one_name_both_arrive_or_are_refused(tmp_path):
    alice, bob = paired(tmp_path, "open")
    orders = [alice.post("games/g/attachment", **upload("map.exe", data))["order"] for data in (b"one", b"two", b"one")]
    assert orders[0] == orders[2] != orders[1]
    assert "private key" in alice.refused("games/g/attachment", **upload("k.txt", alice.home.key_path.read_bytes()))
    with pytest.raises(Refusals, match="two different files are called"):
        signing.check(alice.home.game("g"), "attach a/x.txt\nattach b/x.txt")
    bob.receive(alice.sign("\n".join([*orders[:2], "end"])))
    files = bob.get("games/g/affairs")["files"]
    assert {it["name"]: bob.file(f"files/{it['id']}") for it in files} == {
        "map.exe.bin": b"one",
        "map-2.exe.bin": b"two",
    }
    assert all(it["fresh"] for it in files)
    bob.sign("end")
    assert [it["fresh"] for it in bob.get("games/g/affairs")["files"]] == [False, False]


def test_the_guided_game_is_played_to_its_close_by_move_files(alice):
    name = alice.post("first-game")["game"]
    game = alice.home.game(name)
    for _ in range(60):
        if game.judgement.stage == "closed":
            break
        if game.judgement.waiting_for == "allies":
            bot = game.judgement.played.rules.bot("allies", Random(1))
            orders = "" if game.judgement.over else orders_from(bot, signing.pad(game))
            alice.post(f"games/{name}/sign", head=game.judgement.played.head, text=orders, anyway=True)
            continue
        before = game.judgement.log()
        reply = alice.post(f"games/{name}/tutor")
        assert reply == alice.post(f"games/{name}/tutor") and game.judgement.log() == before
        dropped(alice, reply["text"].encode())
    verdict = game.judgement.verdict
    assert (verdict.stage, verdict.result.by) == ("closed", "rules") and verdict.player_turns < 16


def test_moves_travel_by_a_shared_folder_and_dice_are_given_unasked(tmp_path):
    alice, bob = Client(tmp_path / "alice", "Alice"), Client(tmp_path / "bob", "Bob")
    (shared := tmp_path / "shared").mkdir()
    assert "no folder" in alice.refused("post", folder=str(tmp_path / "nowhere"))
    assert ["shared", str(shared)] in alice.get("post/folders", **{"in": str(tmp_path)})["folders"]
    alice.post("post", folder=f'"{shared}"')
    bob.post("post", folder=str(shared))
    alice.post("games", name="g", scenario="open")
    alice.post("games/g/send", way="folder")
    assert line(alice)["state"] == "waiting"
    bob.post("post/round", way="folder")
    (invitation,) = bob.get("post/invitations")["invitations"]
    bob.post("join", name="g", files=[upload("invitation", invitation["log"].encode())])
    assert bob.get("post/invitations")["invitations"] == []
    bob.post("games/g/send", way="folder")
    assert [it["game"] for it in alice.post("post/round", way="folder")["arrived"]] == ["g"]
    alice.sign("roll 2d6 for the weather")
    alice.post("games/g/send", way="folder")
    assert bob.post("post/round", way="folder")["news"] == [] and line(bob)["state"] == "move"
    bob.post("post", answers=True)
    assert [it["kind"] for it in bob.post("post/round", way="folder")["news"]] == ["answered", "sent"]
    alice.post("post/round", way="folder")
    assert len(alice.home.game("g").judgement.verdict.rolls) == 2


def test_a_program_with_no_post_says_so(alice):
    alice.app.config["HAS_POST"] = False
    assert alice.get("home")["has_post"] is False
    assert alice.http.get("/api/post?secret=s").status_code == 404


def test_a_turn_that_was_begun_outlasts_a_proposal(tmp_path):
    alice, bob = paired(tmp_path, "open")
    alice.draft(text="score 1\n")
    alice.ask("propose", correction="result draw")
    bob.receive(alice.file("move"))
    bob.ask("answer", agree=False)
    alice.receive(bob.file("move"))
    assert alice.draft()["text"] == "score 1\n"


def test_a_referee_and_a_newer_edition_are_proposed_and_agreed(tmp_path):
    alice, bob = paired(tmp_path, "open", first_release=True)
    referee = Client(tmp_path / "referee", "Rita").home.identity.key
    edition = alice.get("games/g/affairs")["edition"]
    assert edition["number"] == 2 and edition["fixes"]
    assert "Ask them to upgrade" in alice.refused("games/g/propose", head=line(alice)["head"], correction="edition 2")
    bob.receive(alice.sign("end"))
    alice.receive(bob.sign("end"))
    for correction, words in (("edition 2", "under edition 2"), (f"referee {referee} rita@club", "a referee")):
        alice.ask("propose", correction=correction)
        bob.receive(alice.file("move"))
        assert words in bob.get("games/g/affairs")["proposal"]["parts"][0]["words"]
        assert bob.ask("answer", agree=True)["send"]
        alice.receive(bob.file("move"))
    assert alice.home.game("g").judgement.played.referee == referee
    assert alice.get("games/g/affairs")["edition"] is None


def test_the_quick_way_to_a_strangers_verdict_answers_as_the_route_does_or_not_at_all(tmp_path):
    stranger = Client(tmp_path / "stranger")
    lines = (LOGS / "memoir44.pbem").read_bytes().splitlines(keepends=True)
    other = (LOGS / "open.pbem").read_bytes()

    def quickly(*contents):
        return for_a_stranger(json.dumps({"files": [upload("a", it) for it in contents]}).encode())

    for log in (b"".join(lines[:4]), b"".join([*lines[:3], lines[3].replace(b'"seat"', b'"sent"')])):
        assert json.loads(json.dumps(quickly(log))) == stranger.post("files", files=[upload("a", log)])
    assert [quickly(lines[0]), quickly(b"no log"), quickly(b"".join(lines), other), quickly()] == [None] * 4
