"""Playing on one's own map with one's own counters, in a browser."""

import re

import pytest

from adjudicator.desk import backup
from tests.dress.making import SIZE, click_picture, line_up, module, scan, vasl_board
from tests.dress.test_wardrobe import send, wear
from tests.page.client import Client, upload
from tests.page.player import player_at
from tests.views.browser import chromium, tab

# The pixel of the map's picture that lies under each stack, and which way up the picture is.
_UNDER_STACKS = """(n) => {
  const picture = document.querySelectorAll(".sheet > :first-child image")[n].getScreenCTM();
  const under = [...document.querySelectorAll("[data-stack]")].map((stack) => {
    const { x, y } = new DOMPoint().matrixTransform(picture.inverse().multiply(stack.getScreenCTM()));
    return [stack.dataset.stack, [x, y]];
  });
  return [Object.fromEntries(under), [picture.a, picture.b, picture.d].map((it) => Math.sign(Math.round(it * 100)))];
}"""
_DROP_MODULE = """(bytes) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], "m.vmod"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
UPRIGHT, UPSIDE_DOWN = [1, 0, 1], [-1, 0, -1]


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def under_stacks(page, picture=0):
    return page.evaluate(_UNDER_STACKS, picture)


def own_counters(page):
    return page.locator("[data-piece]:has(.own image)").evaluate_all("all => all.map(it => it.dataset.piece)")


def test_a_module_dresses_the_game_screen_and_a_replay_page(browser, tmp_path):
    alice = Client(tmp_path / "alice", "Alice")
    alice.post("games", name="g", scenario="danger-forward/cent-beach", pack="practice")
    pieces = alice.home.game("g").judgement.played.game.position()["pieces"]
    alone = [it for it in pieces if it["at"] and [other["at"] for other in pieces].count(it["at"]) == 1]
    sure, doubtful = [it for it in alone if re.fullmatch("[0-9]+/[0-9]+", it["id"])][:2]
    vmod = module(tmp_path / "m.vmod", f"{sure['id']} Bn", "/".join(doubtful["id"].split("/")[::-1]))
    with player_at(browser, alice.home.path) as player:
        page = player.page
        player.go("#/game/g")
        player.click("My pictures")
        player.upload("Add a VASSAL module…", "m.vmod", vmod.read_bytes())
        assert own_counters(page) == [sure["id"]]
        assert f"Which is {doubtful['id']}?" in player.text and player.serious() == []
        player.click(page.locator(".doubt", has_text=f"Which is {doubtful['id']}?").locator(".offer"))
        lent = player.download("Save them for a replay page")
        player.click("Back to the game")
        player.skip()
        assert sorted(own_counters(page)) == sorted([sure["id"], doubtful["id"]])
        assert "stand-in terrain" in player.text
        player.click("Hide my pictures")
        assert page.locator(".board image").count() == 0
    (replay := tmp_path / "replay.html").write_bytes(alice.file("replay"))
    with tab(browser) as page:
        page.goto(replay.as_uri())
        assert page.locator("image").count() == 0
        page.locator("input[type=file]").set_input_files(vmod)
        page.get_by_text("That is not a file of your pictures").wait_for()
        page.locator("input[type=file]").set_input_files({"name": "my.pictures", "mimeType": "a/b", "buffer": lent})
        page.get_by_text("Hide my pictures").wait_for()
        page.keyboard.press("End")
        assert sorted(own_counters(page)) == sorted([sure["id"], doubtful["id"]])
        assert page.locator(".sheet > :first-child image").count() == 1


def test_a_scan_that_lies_on_its_side_is_lined_up_and_shown_upright(browser, tmp_path):
    alice = Client(tmp_path, "Alice")
    alice.post("games", name="g", scenario="sicily/historical", pack="practice")

    def sideways(hex):
        """Sicily's even columns are the lower. Here they run across the picture, and the last is off its edge."""
        column, row = int(hex[:2]), int(hex[2:])
        return 20 + 16 * row + 8 * (column % 2 == 0), SIZE[1] - 30 - 13.8 * column

    with player_at(browser, tmp_path) as player:
        player.go("#/pictures/g")
        player.upload("Add a scan…", "map.png", scan())
        line_up(player, "5903", "5830", "1004", at=lambda hex: sideways(hex.replace("1004", "3020")))
        assert "do not fit a grid" in player.text and player.serious() == []
        player.click("Start again")
        line_up(player, "5903", "5830", "1004", at=sideways)
        player.click("Yes, use it")
        stacks, way_up = under_stacks(player.page)
        assert len(stacks) > 20 and way_up == UPRIGHT
        assert stacks == {hex: pytest.approx(sideways(hex), abs=4) for hex in stacks}


def test_vasl_boards_show_where_a_scenario_lays_them_and_nowhere_else(browser, tmp_path):
    boards = {"bdW": vasl_board({3, 4}), "bdE": vasl_board({20, 21}, "#c2b276")}
    scenario = """ruleset = "beachhead"
turns = 1
boards = [{ name = "W", vasl = "bdW" }, { name = "E", vasl = "bdE", place = [1, 0], turned = true }]
sides = [
    { seat = "allies", units = [{ id = "Able", type = "american squad", at = "WC3" }] },
    { seat = "axis", units = [{ id = "Anton", type = "german squad", at = "EC3" }] },
]"""
    alice = Client(tmp_path, "Alice")
    files = [upload("two.toml", scenario.encode()), *(upload(name, data) for name, data in boards.items())]
    alice.post("games", name="g", scenario="two.toml", files=files)
    alice.post("games", name="ours", scenario="beachhead/the-far-hedge")
    with player_at(browser, tmp_path) as player:
        player.go("#/pictures/g")
        (west, west_way), (east, east_way) = (under_stacks(player.page, picture) for picture in (0, 1))
        assert (west_way, east_way) == (UPRIGHT, UPSIDE_DOWN)
        assert [*west["WC3"], *east["EC3"]] == pytest.approx([2 * 56.25, 2.5 * 64.5] * 2, abs=1)
        player.go("#/pictures/ours")
        assert player.page.locator(".board image").count() == 0
        assert player.text.count("Not shown here") == 2


def test_a_bare_board_takes_three_clicks_and_has_each_scenarios_terrain_laid_on_it(browser, tmp_path):
    alice = Client(tmp_path / "alice", "Alice")
    alice.post("games", name="g", scenario="memoir44/crossroads")
    forests = [it for it in alice.home.game("g").judgement.played.rules.chart().cells if it.terrain == "forest"]
    vmod = module(tmp_path / "m.vmod", ("Allies", "Infantry"), "Forest", grid="")
    with player_at(browser, alice.home.path) as player:
        page = player.page
        player.go("#/game/g")
        page.evaluate(_DROP_MODULE, list(vmod.read_bytes()))
        player.click("Use another of the module’s maps…")
        player.click("Use it")
        for corner in ((50, 50), (890, 50), (50, 530)):
            click_picture(player, corner)
        player.click("Yes, use it")
        assert alice.get("dress/memoir44")["maps"][0]["hexes"]["M1"] == pytest.approx([890, 530], abs=5)
        assert page.locator(".sheet > :first-child image").count() == 1 + len(forests) > 1
        assert own_counters(page)


def test_a_restored_game_asks_for_the_module_that_its_backup_left_out(browser, tmp_path):
    alice, again = Client(tmp_path / "alice", "Alice"), Client(tmp_path / "again")
    alice.post("games", name="g", scenario="danger-forward/cent-beach", pack="practice")
    wear(alice, "danger-forward", vmod := module(tmp_path / "m.vmod"))
    send(alice, "dress/danger-forward/pictures", scan(), name="My scan")
    backup.restore(again.home, backup.written(alice.home, "four unrelated words"), "four unrelated words")
    assert [it.name for it in (again.home.path / "dress/danger-forward").iterdir()] == ["dress.json"]
    with player_at(browser, again.home.path) as player:
        player.go("#/game/g")
        assert "Your pictures from the VASSAL module" in player.text
        player.click("My pictures")
        player.upload("Add that file again…", "m.vmod", vmod.read_bytes())
        assert "missing" not in player.text and player.page.locator(".board image").count() == 1
