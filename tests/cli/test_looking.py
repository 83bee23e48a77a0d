"""The commands that only tell a player something, and the Python API's counterparts."""

import json
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

import adjudicator
from adjudicator import catalog
from tests.support.people import Person, pair, run


def test_options_lists_orders_that_move_accepts(tmp_path):
    alice, bob = pair(tmp_path, "guards-armoured/campaign", "--pack", "practice")
    assert "no orders to give now" in alice.run("options", "g").out
    general = bob.ok("options", "g")
    assert [it["verb"] for it in general["verbs"]] == ["place", "end"] and "1/I 6P" in general["pieces"]
    (option, *_) = bob.ok("options", "g", "1/i", "6p")["options"]
    assert option["order"] in bob.run("options", "g", "1/I 6P").out
    bob.move(f"{option['order']}\nplace rest\nend")
    state = json.loads((bob.home / "games/g/g.state.json").read_text())
    assert next(it["at"] for it in state["position"]["pieces"] if it["id"] == "1/I 6P") == option["at"]


def test_options_gives_the_near_miss_for_a_piece(tmp_path):
    _, bob = pair(tmp_path, "guards-armoured/campaign", "--pack", "practice")
    assert "did you mean 1/I 6P?" in bob.run("options", "g", "1/I 6PP").err


def test_a_hand_is_shown_with_what_each_card_does(tmp_path):
    alice, _ = pair(tmp_path, "memoir44/crossroads")
    helps = catalog.find_ruleset("memoir44").load(catalog.resolve("memoir44/crossroads"), 1).card_help
    assert helps["Pincer Move"] == "Orders 2 units in your left section, 2 units in your right section."
    assert (helps["Assault Centre"], helps["Move Out"]) == (
        "Orders every unit in your centre section.",
        "Orders 4 infantry units, in any sections.",
    )
    shown = alice.run("show", "g").out
    assert all(helps[card] in shown for card in adjudicator.Player(alice.home).hand("g"))


def test_every_listed_scenario_can_be_invited_to(tmp_path):
    alice, listed = Person(tmp_path, "Alice"), run("scenarios", "--json").json
    games = {"open", "memoir44", "guards-armoured", "danger-forward", "sicily", "beachhead"}
    assert {it["ruleset"] for it in listed} >= games
    for it in listed:
        for pack in [("--pack", name) for name in it["packs"]] or [()]:
            invitation = alice.send("new", it["name"], "--name", " ".join([it["name"], *pack]), *pack)
            assert run("verify", invitation, "--json").json["scenario"] == it["name"]


@pytest.mark.parametrize(("ruleset", "items"), [("guards-armoured", 36), ("danger-forward", 71), ("sicily", 54)])
def test_rules_accounts_for_every_item(ruleset, items):
    assert {rule["id"] for rule in run("rules", ruleset, "--json").json} >= {str(n + 1) for n in range(items)}


def test_a_schema_names_the_fields_of_its_file(tmp_path):
    alice, _ = pair(tmp_path)
    files = {
        "verdict": run("verify", alice.send("resend", "g"), "--json").json,
        "state": json.loads((alice.home / "games/g/g.state.json").read_text()),
    }
    for name, file in files.items():
        assert set(run("schema", name).json["properties"]) == set(file)
    assert run("schema", "moves", "--json").kind == "malformed"


def test_status_is_the_same_with_and_without_the_parser(tmp_path):
    alice, _ = pair(tmp_path)
    assert alice.ok("status") == [alice.ok("status", "g")]
    assert alice.ok("whoami")["key"] == alice.key


def test_a_soak_says_what_never_occurred():
    counts = run("soak", "open", "--games", "1", "--json").json
    assert (counts["games"], counts["failed_seeds"], sum(counts["wins"].values())) == (1, [], 1)
    assert counts["never"]["wins"] == [seat for seat in ("first", "second") if not counts["wins"][seat]]


def test_play_serves_the_page_at_the_address_that_it_prints(tmp_path):
    command = [sys.executable, "-m", "adjudicator", "--home", tmp_path, "play", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:")
            with build_opener(ProxyHandler({})).open(address) as page:
                assert page.headers.get_content_type() == "text/html"
        finally:
            server.terminate()


def test_the_api_reads_and_resigns_a_game_begun_at_the_command_line(tmp_path):
    alice, _ = pair(tmp_path, "memoir44/crossroads")
    player = adjudicator.Player(alice.home)
    assert player.export("g") == alice.log() and player.state("g").waiting_for == "allies"
    assert len(player.hand("g")) == 5 and "?" not in player.hand("g")
    assert adjudicator.verify(player.resign("g")).result.claimant == "axis"
