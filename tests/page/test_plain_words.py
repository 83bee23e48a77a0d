"""What a player or a referee reads and clicks in place of the order language."""

import json

import pytest

from adjudicator import cli
from tests.page.client import Client, paired, upload
from tests.page.skirmish import SCENARIO, skirmish
from tests.page.test_owners import in_contact


@pytest.mark.parametrize(
    ("scenario", "orders", "hides"),
    [("memoir44/river", None, "cards"), ("open", "seal my plan: go left\nend", "sealed notes")],
)
def test_the_last_step_names_what_the_game_hides(tmp_path, scenario, orders, hides):
    alice, bob = paired(tmp_path, scenario)
    if orders:
        bob.receive(alice.sign(orders))
    bob.post("games/g/resign")
    alice.receive(bob.file("move"))
    line = alice.get("games/g/affairs")
    assert (line["standing"], line["hides"]) == (f"Game over: show your {hides}", hides)


def test_stories_have_hexes_in_capitals_but_json_and_chat_are_as_written(tmp_path, capsys):
    alice, _ = skirmish(tmp_path)
    alice.sign(alice.draft()["text"] + "say mind g6\nmove F5 to g6\nend")
    log, page = str(alice.home.game("g").log_path), tmp_path / "replay.html"

    def printed(*args):
        cli.run([*args])
        return capsys.readouterr().out

    printed("replay", log, "--html", str(page))
    for story in (printed("replay", log), page.read_text(encoding="utf-8")):
        assert "mind g6" in story and "to G6" in story and "to g6" not in story
    assert any("to g6" in it["text"] for it in json.loads(printed("replay", log, "--json"))["events"])


TABLE = b"""
ruleset = "open"
title = "Table"
seats = ["red", "blue"]
[map]
hexes = "0101 to 0404"
[pieces.red]
Guards = { at = "0203", values = ["6-6-4", "3-3-4"] }
[tracks]
Weather = ["Clear", "Mud"]
Supply = { min = 0, max = 9, start = 4, each = true }
"""


def test_every_form_that_puts_the_open_table_right_gives_a_ruling(tmp_path):
    rita = Client(tmp_path / "rita", "Rita")
    alice, _ = paired(tmp_path, files=[upload("table.toml", TABLE)], referee=rita.home.identity.key)
    on_the_table = alice.ask("forms")["corrections"]
    files = [upload("move.txt", alice.sign("end"))]
    forms = rita.post("review", files=files)["bench"]["correction_forms"]
    assert forms == on_the_table and len(forms) == 6
    for form in forms:
        answers = {it["name"]: it["choices"][-1] if it["choices"] else 1 for it in form["required"]}
        what = form["order"].format(**answers).removeprefix("propose ")
        assert what in rita.post("ruling", files=files, kind="correction", what=what)["says"]


def test_rival_versions_are_told_in_words(tmp_path):
    alice, bob = skirmish(tmp_path)
    begun, log = alice.draft()["text"], (stored := alice.home.game("g").log_path).read_bytes()
    bob.receive(alice.sign(f"{begun}move tank1 to g6\nend"))
    stored.write_bytes(log)
    bob.http.post("/api/inbox?secret=s", json={"files": [upload("two.txt", alice.sign(f"{begun}end"))]})
    shorter, longer = sorted((it["said"] for it in bob.get("games/g/affairs")["fork"]["versions"]), key=len)
    assert shorter[1:] == ["Order them all", "End the turn"]
    assert longer[2] == "The armor on F5 moves to G6"


def test_a_unit_whose_range_is_unknown_is_offered_a_barrage_next_door(tmp_path):
    british, _ = in_contact(tmp_path)
    offered = british.ask("options", piece="1 2AR")["options"]
    (order,) = (it["order"] for it in offered if it["order"].startswith("barrage"))
    assert order == "barrage 1610 with 1 2AR"
    british.sign(f"{british.draft()['text']}{order}\nend")


def test_sabotage_is_offered_on_the_unit(tmp_path):
    alice, _ = skirmish(tmp_path, SCENARIO + b'[map]\nfactory = "F5"\n[rules]\nsabotage = "allies"\n')
    offered = {it["order"]: it["label"] for it in alice.ask("options", piece="tank1")["options"]}
    assert offered["sabotage tank1"] == "The armor on F5 tries sabotage"
