"""`adjudicator pack`."""

import json
from xml.etree import ElementTree

import pytest

from adjudicator import catalog
from adjudicator.cli import run
from adjudicator.games.guards_armoured import RULESET
from adjudicator.selfplay.sitting import Sitting
from tests.games.beachhead.test_vasl import Canvas, archive


@pytest.fixture
def pack(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def command(*arguments, status=0):
        assert run(["pack", *arguments, "--json", "--home", "home"]) == status
        return json.loads(capsys.readouterr().out)

    return command


def checked(report):
    return {rule["id"] for rule in report["rules"] if not rule["lacking"]}


@pytest.mark.parametrize("game", ["guards-armoured", "sicily/historical", "danger-forward/cent-beach", "beachhead"])
def test_a_new_pack_is_sound_and_claims_nothing(pack, game):
    pack("new", game, "-o", "mine")
    report = pack("check", "mine")
    assert report["valid"] and report["rules"] and not checked(report)


def test_each_fact_unlocks_only_its_own_rules(pack, tmp_path):
    pack("new", "guards-armoured", "-o", "mine")
    (tmp_path / "mine/rules.toml").write_text("stacking = 2\ncommand_range = 5\n")
    (tmp_path / "mine/counters.csv").write_text("counter;attack\nA 5CG;4\n")
    assert checked(pack("check", "mine")) == {"stacking", "strength"}


def test_problems_within_and_between_files(pack, tmp_path):
    pack("new", "guards-armoured", "-o", "mine")
    (tmp_path / "mine/terrain.csv").write_text("kind,foot\nroad,2-Jan\n")
    report = pack("check", "mine", status=2)
    assert [(it["file"], it["row"], it["column"]) for it in report["problems"]] == [("terrain.csv", 2, "foot")]
    assert report["fault"]["kind"] == "malformed"
    (tmp_path / "mine/terrain.csv").write_text("kind,foot\nroad,1/2\n")
    (tmp_path / "mine/hexes.csv").write_text("hex,terrain\n805,woods\n")
    assert "0805" in pack("check", "mine", status=2)["problems"][0]["message"]


def test_new_overwrites_nothing(pack, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/roads.csv").write_text("hours of work")
    assert "already holds roads.csv" in pack("new", "guards-armoured", "-o", "mine", status=2)["fault"]["message"]
    assert [(it.name, it.read_text()) for it in (tmp_path / "mine").iterdir()] == [("roads.csv", "hours of work")]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("new", "-o", "x"), "Say which game"),
        (("new", "open", "-o", "x"), "takes no owner's pack"),
        (("new", "sicily/historic", "-o", "x"), "did you mean sicily/historical?"),
        (("new", "--vasl", "absent", "-o", "x"), "absent"),
        (("check", "absent"), "not a folder"),
        (("check", "."), "--for"),
    ],
)
def test_mistakes_are_explained(pack, tmp_path, arguments, message):
    assert message in pack(*arguments, status=2)["fault"]["message"] and not (tmp_path / "x").exists()


def test_show_draws_the_packs_terrain(pack, tmp_path):
    (tmp_path / "hexes.csv").write_text("hex,terrain\n3010,woods\n3011,woods\n")
    shown = pack("show", ".", "--for", "guards-armoured", "-o", "map.svg")
    assert shown["terrain"]["woods"] == 2
    assert "woods" in "".join(ElementTree.parse(tmp_path / "map.svg").getroot().itertext())


def test_a_vasl_board_becomes_a_pack_that_is_drawn_alone(pack, tmp_path):
    canvas = Canvas()
    for a, b, code in (("K5", "K6", 74), ("C3", "C4", 74), ("E3", "E4", 72)):
        canvas.side(a, b, code)
    (tmp_path / "bdMine").write_bytes(archive(canvas.pixels))
    counts = {"bocage": 2, "wall": 1}
    assert pack("new", "--vasl", "bdMine", "-o", "board")["hexsides"] == counts
    assert "bocage" in checked(pack("check", "board")) and pack("show", "board")["hexsides"] == counts


def test_facts_stated_in_one_game_are_known_in_the_next(pack, tmp_path):
    sitting = Sitting(catalog.resolve("guards-armoured/campaign", pack="printed"), RULESET)
    sitting.join()
    (tmp_path / "game.pbem").write_bytes(sitting.log())
    assert "No facts" in pack("export", "game.pbem", "-o", "next", status=2)["fault"]["message"]
    sitting.write("state 1/16 7P attack 4 class first\nstate entry A at 4917\nstate cup 144\nfortify 2610 bunker")
    (tmp_path / "game.pbem").write_bytes(sitting.log())
    (tmp_path / "old").mkdir()
    (tmp_path / "old/counters.csv").write_text("counter,defence\n1/16 7P,6\n")
    pack("export", "game.pbem", "-o", "next", "--pack", "old")
    data = catalog.resolve("guards-armoured/campaign", pack=tmp_path / "next").data
    assert data["values"] == {"1/16 7P": {"attack": 4, "defence": 6, "mobility": "foot"}}
    assert (data["entries"], data["forts"], data["settings"]["event_chits"]) == ({"A": "4917"}, {"2610": "bunker"}, 144)
