"""The server's guards and routes, without a browser."""

import base64
import json
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from adjudicator.desk import signing
from adjudicator.desk.home import Home
from adjudicator.errors import Malformed
from adjudicator.log.keys import fingerprint
from adjudicator.page.server import PlayServer, application
from adjudicator.witness.seat import Witness
from adjudicator.witness.server import Rate, make_app
from adjudicator.witness.store import Store
from tests.page.client import Client, paired, upload
from tests.page.visitor import serving
from tests.post.players import serving as serving_app

RIVER = Path(__file__).parents[2] / "examples" / "open-table" / "river-crossing.toml"


@pytest.fixture
def alice(tmp_path):
    return Client(tmp_path / "alice", "Alice")


def every_route(app):
    for rule in app.url_map.iter_rules():
        for method in rule.methods & {"GET", "POST"}:
            yield method, rule.rule.replace("<name>", "draw.js")


def test_no_route_answers_without_the_secret(alice):
    routes = list(every_route(alice.app))
    assert len(routes) > 25
    for method, path in [*routes, ("GET", "/nothing")]:
        for query in ("", "?secret=", "?secret=wrong", "?secret=%C3%A9"):
            assert alice.http.open(path + query, method=method, json={}).status_code == 403, path


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.org"},
        {"Host": "localhost.example.org"},
        {"Host": "localhost:1"},
        {"Origin": "null"},
        {"Origin": "http://localhost:1"},
    ],
)
def test_another_host_or_origin_is_refused_even_with_the_secret(alice, headers):
    assert alice.http.get("/api/key?secret=s", headers={"Origin": "http://localhost"}).status_code == 200
    assert alice.http.get("/api/key?secret=s", headers=headers).status_code == 403


def test_the_page_runs_only_its_own_scripts_and_is_never_cached(alice):
    headers = alice.http.get("/?secret=s").headers
    policy = headers["Content-Security-Policy"]
    assert "default-src 'none'; script-src 'self';" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy and headers["Cache-Control"] == "no-store"
    assert alice.http.get("/static/index.html?secret=s").status_code == 404
    assert alice.http.post("/api/identity?secret=s", data='{"name": "x"}').status_code == 415


def test_the_command_prints_a_loopback_address_that_serves_the_page(tmp_path):
    command = [
        sys.executable,
        "-c",
        "from adjudicator.cli import main; main()",
        "--home",
        tmp_path,
        "play",
        "--no-browser",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address, opener = process.stdout.readline().strip(), build_opener(ProxyHandler({}))
            assert address.startswith("http://127.0.0.1:")
            with opener.open(address) as page:
                assert b"<main>" in page.read()
            with pytest.raises(HTTPError, match="403"):
                opener.open(address.partition("?")[0])
        finally:
            process.terminate()


def test_a_port_in_use_is_explained(tmp_path):
    with serving(Home(tmp_path)) as first, pytest.raises(Malformed, match="Choose another"):
        PlayServer(Home(tmp_path), first.port)


@pytest.mark.parametrize(
    ("path", "body", "words"),
    [
        ("inbox", {"files": [upload("note.txt", b"Dear Alice")]}, "note.txt"),
        ("inbox", {"files": []}, "Drop a move file"),
        ("scenarios", {"files": [upload("../../x.toml", b"= =")]}, "x.toml"),
        ("games", {"name": "g", "scenario": "/etc/hostname"}, "None of these is a scenario file"),
        ("games", {"name": "g", "scenario": "open", "days": 0}, "days"),
        ("games", {"name": "g", "scenario": "open", "seat": "third"}, "no seat"),
        ("games/none/draft", {"head": ""}, "no game called"),
        ("identity", {"name": "Bob"}, "already belongs"),
    ],
)
def test_bad_input_is_explained(alice, path, body, words):
    assert words in alice.refused(path, **body)
    assert alice.home.names() == []


def test_a_dropped_scenario_file_starts_a_game(alice):
    assert "drop them all together" in alice.refused("scenarios", files=[upload(RIVER.name, RIVER.read_bytes())])
    files = [upload(path.name, path.read_bytes()) for path in RIVER.parent.glob("river-crossing*")]
    assert alice.post("scenarios", files=files)["seats"] == ["red", "blue"]
    alice.post("games", name="g", files=files, seat="blue", days=3)
    invitation = alice.home.game("g").judgement.played.invitation
    assert (alice.get("games/g")["seat"], invitation.answer_hours) == ("blue", 72)


def test_only_this_seats_cards_are_sent(tmp_path):
    alice, bob = paired(tmp_path, "memoir44/crossroads")
    bob.receive(alice.sign(alice.draft()["options"][0]["order"] + "\nend"))
    mine, theirs = alice.get("games/g")["private"][0][1], bob.draft()["private"][0][1]
    public = json.dumps(alice.home.game("g").judgement.story())
    secret = {card for card in theirs if card not in mine and card not in public}
    assert len(secret) >= 2
    about = {name: it for name, it in alice.get("games/g").items() if name not in ("verbs", "terms")}
    table = {name: it for name, it in alice.get("games/g/table").items() if name not in ("kit", "rules")}
    seen = json.dumps([about, table, alice.get("games/g/story"), alice.get("games/g/journal"), alice.get("home")])
    assert [card for card in secret if card in seen] == []
    assert "not your move" in alice.refused("games/g/draft", head=about["head"])


def test_a_page_drawn_before_the_game_moved_on_cannot_sign(tmp_path):
    alice, _ = paired(tmp_path, "open")
    head = alice.get("games/g")["head"]
    signing.move(alice.home.game("g"), "say from the command line")
    assert "moved on" in alice.refused("games/g/sign", head=head, text="end")


def test_a_draft_outlives_the_program_but_not_its_signing(tmp_path):
    alice, _ = paired(tmp_path, "open")
    alice.draft(text="say hello\n")
    alice.http = application(Home(alice.home.path), "s").test_client()
    assert alice.draft()["text"] == "say hello\n"
    alice.sign("say hello")
    assert alice.draft()["text"] == ""


def test_a_restored_game_signs_only_with_the_id_of_the_last_entry(tmp_path):
    alice, bob = paired(tmp_path, "open")
    again = Client(tmp_path / "again")
    again.post(
        "identity", name="Alice", key={"name": "k", "data": base64.b64encode(alice.home.key_path.read_bytes()).decode()}
    )
    name = again.receive(bob.file("move"))["game"]
    head = again.get(f"games/{name}")["head"]
    assert again.post(f"games/{name}/check", head=head, text="end")["restored"]
    assert "restored from a file" in again.refused(f"games/{name}/sign", head=head, text="end")
    assert again.post(
        f"games/{name}/sign", head=head, text="end", confirm=alice.home.game("g").judgement.played.id[:12]
    )["send"]


def test_with_a_witness_the_dice_come_back_in_place(tmp_path):
    store = Store(tmp_path / "witness")
    with closing(store), serving_app(make_app(Witness(store), Rate(1000))) as url:
        alice, bob = Client(tmp_path / "alice", "Alice"), Client(tmp_path / "bob", "Bob")
        assert alice.post("games", name="g", scenario="open", witness=url)["notes"]
        store.allow(fingerprint(alice.home.identity.key))
        assert alice.post("games/g/nudge") == {"since": 1, "send": True, "notes": []}
        bob.post("join", name="g", files=[upload("invitation.txt", alice.file("move"))])
        alice.receive(bob.file("move"))
        assert alice.ask("sign", text="roll 2d6 for the weather") == {"since": 4, "send": False, "notes": []}
    events = [event for frame in alice.get("games/g/story")["reel"]["frames"] for event in frame.get("events", ())]
    rolled = [die.value for die in alice.home.game("g").judgement.verdict.rolls]
    assert [event["dice"] for event in events if event["type"] == "roll"] == [rolled] and len(rolled) == 2


def test_an_attached_file_travels_with_the_move(tmp_path):
    alice, bob = paired(tmp_path, "open")
    order = alice.post("games/g/attachment", **upload("../turn #1.txt", b"my notes"))["order"]
    (note,) = bob.receive(alice.sign(alice.draft(add=order)["text"]))["notes"]
    assert Path(note.partition(" saved as ")[2]).read_bytes() == b"my notes"


def test_protest_correction_and_resignation(tmp_path):
    alice, bob = paired(tmp_path, "open")
    bob.receive(alice.sign("propose result draw"))
    view = bob.draft(text="say no thanks")
    assert "proposes: result draw" in view["prompt"] and [it["order"] for it in view["options"]] == ["agree", "decline"]
    alice.receive(bob.sign(bob.draft(add="decline")["text"]))
    assert "from 0 to 3" in alice.refused("games/g/protest", entry=99, text="late")
    alice.post("games/g/protest", entry=3, text="rather late")
    assert "rather late" in bob.receive(alice.file("move"))["notes"][0]
    bob.post("games/g/resign")
    alice.receive(bob.file("move"))
    verdict = alice.home.game("g").judgement.verdict
    assert (verdict.result.winner, verdict.result.by, verdict.corrections) == ("first", "resignation", [])
    assert alice.get("home")["games"][0]["status"].startswith("Over")


def test_agreeing_puts_a_proposal_into_effect(tmp_path):
    alice, bob = paired(tmp_path, "open")
    bob.receive(alice.sign("propose result draw"))
    view = bob.draft(add="agree")
    assert "The game is over" in view["prompt"]
    alice.receive(bob.sign(view["text"]))
    assert alice.home.game("g").judgement.verdict.result.by == "agreement"
