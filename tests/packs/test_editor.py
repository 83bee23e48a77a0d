"""The pack editor, used in a browser."""

from contextlib import contextmanager

import pytest

from adjudicator import catalog
from tests.dress.making import ON_SCREEN, line_up, middle, module, names, scan, terrain_of
from tests.page.client import Client, upload
from tests.page.player import player_at
from tests.views.browser import chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def alice(tmp_path):
    alice = Client(tmp_path / "alice", "Alice")
    alice.post("packs", name="mine", scenario="guards-armoured/campaign")
    edges = "first_column = 10\nlast_column = 27\nfirst_row = 0\nlast_row = 19\n"
    (alice.home.path / "packs/mine/rules.toml").write_text(edges)
    (alice.home.path / "packs/mine/hexes.csv").write_text("hex,terrain\n")
    return alice


@contextmanager
def editing(browser, alice):
    with player_at(browser, alice.home.path) as player:
        player.go("#/pack/mine")
        yield player


def rows(alice, file, pack="mine"):
    return catalog.folder(alice.home.path / "packs" / pack).csv(file)


def painted(alice):
    return {row["hex"]: row["terrain"] for row in rows(alice, "hexes.csv") if row["terrain"]}


def on_scan(player, hex, first=11):
    return player.page.locator(".board image").evaluate(ON_SCREEN, middle(hex, first))


def click_scan(player, hex, first=11):
    player.page.mouse.click(*on_scan(player, hex, first))
    player.settle()


def flick(player, start, end):
    """A drag so quick that the browser reports only its end."""
    player.page.mouse.move(*on_scan(player, start, 10))
    player.page.mouse.down()
    player.page.mouse.move(*on_scan(player, end, 10))
    player.page.mouse.up()
    player.settle()


def keep_scan_in_the_pack(alice):
    """As the routes for a scan have it: a matrix from its pixels to the chart, on which 1001 is at (750, 88)."""
    across, down = 75 / 60, 88 / 70
    matrix = [across, 0, 0, down, 750 - 30 * across, 88 - 35 * down]
    alice.post("packs/mine/scan", file=upload("map.png", scan(10)), matrix=matrix)


def test_paint_goes_into_the_hex_that_was_clicked_on_a_scan_whose_even_columns_sit_lower(browser, alice):
    with editing(browser, alice) as player:
        player.click("Add my map…")
        player.upload("Add a scan…", "map.png", scan())
        line_up(player, "1101", "2502", "1312")
        player.click("Yes, use it")
        assert "grid now matches" in player.complaint
        tabs, notice = (player.page.locator(it).bounding_box() for it in (".pack-tabs", ".toast"))
        assert notice["y"] >= tabs["y"] + tabs["height"]

        player.upload("Add a scan…", "cut.png", scan()[:3000])
        assert "cut short" in player.complaint and player.text.count("Lined up") == 1
        player.click("Close")

        player.click("Paint the map")
        player.click("woods")
        for hex in ("1406", "1506", "2612"):
            click_scan(player, hex)
        assert painted(alice) == dict.fromkeys(("1406", "1506", "2612"), "woods")
        assert catalog.folder(alice.home.path / "packs/mine").toml("rules.toml")["grid_shift"] == "even"


def test_a_quick_drag_paints_all_that_it_crosses_and_each_stroke_can_be_undone_and_redone(browser, alice):
    keep_scan_in_the_pack(alice)
    with editing(browser, alice) as player:
        player.click("marsh")
        flick(player, "1202", "1210")
        flick(player, "1402", "1403")
        column = [f"12{row:02}" for row in range(2, 11)]
        assert list(painted(alice)) == [*column, "1402", "1403"]
        player.click("Undo")
        assert list(painted(alice)) == column
        player.click("Undo")
        player.click("Redo")
        assert list(painted(alice)) == column

        player.page.get_by_label("What to paint").select_option(label="Road")
        player.click("road")
        flick(player, "1001", "1604")
        assert [row["hexes"] for row in rows(alice, "roads.csv")] == ["1001, 1101, 1202, 1302, 1403, 1503, 1604"]

        player.page.get_by_label("What to paint").select_option(label="Hexside")
        player.click("stream")
        (x, above), (_, below) = on_scan(player, "1805", 10), on_scan(player, "1806", 10)
        player.page.mouse.click(x, (above + below) / 2)
        player.settle()
        assert [{*row.values()} for row in rows(alice, "hexsides.csv")] == [{"1805", "1806", "stream"}]


def test_terrain_is_suggested_and_painted_only_once_it_is_accepted(browser, alice):
    keep_scan_in_the_pack(alice)
    with editing(browser, alice) as player:
        examples = {"field": "1203", "woods": "1204", "marsh": "1211"}
        for terrain, hex in examples.items():
            player.click(terrain)
            click_scan(player, hex, 10)
        player.click("Move the map")
        player.click("Suggest terrain")
        woods = {hex for hex in names(10) if terrain_of(hex) == "woods"} - {"1204"}
        player.page.get_by_label("Ring the hexes that look like").select_option("woods")
        ringed = player.page.locator("[data-suggested]").evaluate_all("all => all.map(it => it.dataset.suggested)")
        assert (set(ringed), len(painted(alice))) == (woods, 3)
        assert player.serious() == []
        click_scan(player, "1505", 10)
        player.click(f"Paint {len(woods) - 1} ringed hexes as woods")
        assert {hex for hex, terrain in painted(alice).items() if terrain == "woods"} == woods - {"1505"} | {"1204"}


def test_typing_is_never_lost_and_a_mistake_is_shown_by_its_row(browser, alice):
    def values():
        return {row["counter"]: (row["attack"], row["defence"]) for row in rows(alice, "counters.csv") if row["attack"]}

    with editing(browser, alice) as player:
        page = player.page
        player.click("Counters")
        file = alice.home.path / "packs/mine/counters.csv"
        file.write_text(file.read_text().replace("\n1/I 6P,,,,", "\n1/I 6P,,,9,"))
        page.get_by_label("attack of 1/I 6P", exact=True).click()
        page.keyboard.type("5\nsix\n7")
        page.keyboard.press("Escape")
        player.settle()
        assert values() == {"1/I 6P": ("5", "9"), "2/I 6P": ("six", ""), "3/I 6P": ("7", "")}
        assert page.get_by_label("defence of 1/I 6P", exact=True).input_value() == "9"

        page.locator(".cells").evaluate("it => it.scrollTo(0, 1500)")
        top = page.locator(".cells").bounding_box()["y"]
        assert page.get_by_role("columnheader", name="Attack", exact=True).bounding_box()["y"] == pytest.approx(
            top, abs=2
        )
        player.click("Row 4, attack")
        assert page.locator("tr:has([aria-invalid=true]:focus) th").text_content() == "4"

        player.click("Undo")
        assert list(values()) == ["1/I 6P", "2/I 6P"]
        player.click("Redo")
        file.write_text(file.read_text().replace("\n3/I 6P,,7,", "\n3/I 6P,,8,"))
        page.get_by_label("attack of 3/I 6P", exact=True).fill("4")
        page.keyboard.press("Tab")
        player.settle()
        assert 'changed elsewhere to "8"' in player.complaint and values()["3/I 6P"][0] == "8"
        player.click("Use mine instead")
        page.get_by_label("attack of 2/I 6P", exact=True).fill("6")
        player.go("#/packs/")
        assert values() == {"1/I 6P": ("5", "9"), "2/I 6P": ("6", ""), "3/I 6P": ("4", "")}


def test_rows_and_settings_are_added_from_the_games_own_columns(browser, alice):
    (alice.home.path / "packs/mine/rules.toml").unlink()
    with editing(browser, alice) as player:
        page = player.page
        player.click("Terrain")
        player.click("Add a row")
        page.keyboard.type("woods")
        page.keyboard.press("Tab")
        page.get_by_label("foot of").select_option("2")
        player.settle()
        assert [(row["kind"], row["foot"]) for row in rows(alice, "terrain.csv")] == [("woods", "2")]
        assert player.serious() == []
        player.click("Rules")
        player.fill("Stacking", "3")
        player.click("Check the pack")
        assert "can be played with" in player.text
        assert catalog.folder(alice.home.path / "packs/mine").toml("rules.toml")["stacking"] == 3
        player.click("Close")

        player.click("Paint the map")
        player.click("marsh")
        player.click(page.locator(".window"))
        assert 'is "marsh", which terrain.csv lacks' in page.locator(".pack-note span").text_content()


def test_a_pack_starts_from_a_module_with_each_counters_picture_beside_its_values(browser, alice, tmp_path):
    with player_at(browser, alice.home.path) as player:
        page = player.page
        player.click("My packs")
        page.locator("select").select_option("guards-armoured/campaign")
        player.fill("Call it", "real")
        page.locator("input[type=file]").set_input_files(module(tmp_path / "m.vmod", "German 1-I-6P", "Odd one"))
        player.click("Make the pack")
        assert catalog.folder(alice.home.path / "packs/real").toml("rules.toml") == {"grid_shift": "even"}
        player.click("Close")
        player.click("Counters")
        assert page.get_by_label("Change the picture of 1/I 6P").locator("image").count() == 2
        player.click(page.get_by_label("Choose the picture of 2/I 6P"))
        player.fill("Find a counter", "odd")
        assert player.serious() == []
        player.click("Odd one")
        assert page.get_by_label("Change the picture of 2/I 6P").count() == 1
