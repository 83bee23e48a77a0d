"""A game from a VASSAL module between two homes, by clicks alone."""

import io
import json

import pytest
from PIL import Image, ImageColor

from adjudicator import cli
from tests.page.player import verified
from tests.page.pusher import Pusher, pusher_at
from tests.vassal.making import (
    BLOCKS,
    COLOURS,
    ROSTER,
    centre,
    ford,
    layer,
    piece,
    slot,
    stack,
    vlog,
    vmod,
    winter,
    zipped,
)
from tests.views.browser import tab


def colour_at(player, point):
    """Once the pictures in sight have loaded."""
    player.page.wait_for_function("() => !document.querySelector('.module-sheet img.loading')")
    shot = player.page.screenshot(clip={"x": point[0] - 2, "y": point[1] - 2, "width": 4, "height": 4})
    return Image.open(io.BytesIO(shot)).convert("RGB").getpixel((0, 0))


def shows(player, name, picture):
    return colour_at(player, player.middle(name)) == ImageColor.getrgb(COLOURS[picture])


def test_two_homes_play_from_a_module(browser, tmp_path, capsys):
    module = ford(tmp_path / "ford.vmod", BLOCKS)
    with pusher_at(browser, tmp_path / "a", "Alice") as alice, pusher_at(browser, tmp_path / "b", "Bob") as bob:
        alice.drop_files(module)
        alice.click("Next")
        assert "7 pieces, a palette of 1" in alice.text
        alice.invite(bob)

        alice.carry(alice.middle("Rifles (2)"), alice.point(*centre("0402")))
        assert (alice.place_of("Rifles"), alice.place_of("Rifles (2)")) == ("0402", "0402")
        alice.pick_up("Rifles (2)")
        alice.click(alice.page.locator('[data-held="Rifles (2)"]'))
        alice.click("Flip")
        assert shows(alice, "Rifles (2)", "rifles-back")
        assert alice.serious() == []
        alice.click("Move…")
        alice.press(alice.point(701, 93))
        alice.add("Pinned", alice.point(*centre("0101")))
        tab_box = alice.page.locator('[data-map="Turns"]').bounding_box()
        alice.carry(alice.middle("Rifles"), (tab_box["x"] + 9, tab_box["y"] + 9), lambda: alice.point(290, 55))
        assert alice.place_of("Rifles") == "Turn 3"
        alice.click("Main")
        alice.pick_up("Bows")
        alice.click("Hide")
        alice.click(alice.page.locator('[data-held="Spears"]'))
        alice.click("Take a step off")
        alice.click("Move…")
        alice.press(alice.point(660, 200))
        alice.click(alice.page.locator('[data-thing="Pile"]'))
        alice.click("Draw a card")
        alice.send(bob)

        assert "You have no copy of the VASSAL module Ford 1.0" in bob.text
        assert bob.counter("Rifles (2)").inner_text().split() == ["Rifles", "Spent"]
        assert bob.counter("Spears").count() == 0
        bob.drop_files(ford(tmp_path / "newer.vmod", version="1.1"))
        assert "your copy is Ford 1.1" in bob.text
        bob.drop_files(module)
        assert "your copy" not in bob.text
        assert shows(bob, "red-army block 2", "pinned")
        assert bob.place_of("red-army block 2") == "Dead Pile"
        bob.pick_up("Blue Tank")
        bob.click("Turn right")
        bob.click("Mark…")
        bob.fill("Marker", "bogged")
        bob.click("Add to my move")
        bob.page.locator(".window").press("Escape")
        bob.pick_up("Blue Guards")
        bob.click("Dug in")
        bob.click("Remove")
        bob.add("Blue Guards", bob.point(*centre("0801")))
        bob.click(bob.page.locator('[data-thing="Combat"]'))
        bob.send(alice)

        alice.click(alice.page.locator(".held button[data-pictured]"))
        assert alice.page.locator(".close-up img").count() == 1
        alice.click("Play it")
        alice.pick_up("Spears")
        alice.click("Reveal")
        alice.send(bob)
        orders = verified(bob, tmp_path)
        assert orders[:2] == ["move Rifles (2), Rifles to 0402", "flip Rifles (2)"]
        assert "reveal block 2 as Spears with 3 steps" in orders
        capsys.readouterr()
        cli.run(["replay", str(tmp_path / "saved.pbem"), "--json"])
        pieces = {it["id"]: it for it in json.loads(capsys.readouterr().out)["position"]["pieces"]}
        assert [pieces["Rifles (2)"][key] for key in ("at", "x", "y")] == [
            "Dead Pile",
            *[pytest.approx(it, abs=2) for it in (701, 93)],
        ]
        assert (pieces["Spears"]["at"], pieces["Spears"]["facing"]) == ("Dead Pile", 270)
        assert (pieces["Blue Tank"]["facing"], pieces["Blue Tank"]["markers"]) == (60, ["bogged"])
        assert (pieces["Pinned (new 1)"]["at"], pieces["Blue Guards"]["at"]) == ("0101", "0801")
        bob.click("Game menu")
        (replay := tmp_path / "replay.html").write_bytes(bob.download("Save the replay"))

    assert b"PNG" not in replay.read_bytes()
    assert b"iVBORw0KGgo" not in replay.read_bytes()  # the same, in base64
    with tab(browser) as page:
        page.goto(replay.as_uri())
        reader = Pusher(page, None)
        assert reader.counter("Blue Guards").inner_text().startswith("Blue Guards")
        page.locator(".module-notice input").set_input_files(module)
        page.wait_for_selector('[data-piece="Blue Tank"] img')
        assert shows(reader, "Blue Tank", "tank")


SCRIPTED = """<svg xmlns="http://www.w3.org/2000/svg" width="50" height="50" onload="top.ran = true">
<script>top.ran = true</script><use href="parts.svg#square"/></svg>"""
PARTS = '<svg xmlns="http://www.w3.org/2000/svg"><rect id="square" width="50" height="50" fill="#33c"/></svg>'


def test_a_save_is_dropped_by_itself_and_nothing_in_a_module_runs(browser, tmp_path):
    label = "label;76,130;Change;12", "&lt;img src=x onerror='top.ran = true'&gt;"
    module = ford(tmp_path / "ford.vmod", files={"images/scripted.svg": SCRIPTED, "images/parts.svg": PARTS})
    (save := tmp_path / "turn 9.vsav").write_bytes(
        vlog([ROSTER, piece("Spy", "scripted.svg", label, id=1, at=("Main", *centre("0303")))])
    )
    with pusher_at(browser, tmp_path / "a", "Alice") as alice:
        alice.drop_files(save)
        assert "needs its VASSAL module, River 1.0" in alice.text
        alice.scope.get_by_label("The .vmod file").set_input_files(module)
        alice.click("Next")
        assert (alice.place_of("Spy"), shows(alice, "Spy", "guards")) == ("0303", True)
        assert alice.counter("Spy").inner_text() == "<img src=x onerror='top.ran = true'>"
        assert alice.page.evaluate("window.ran") is None
        (broken := tmp_path / "broken.vmod").write_bytes(zipped({"readme.txt": "hello"}))
        alice.drop_files(broken)
        assert "broken.vmod is not a VASSAL module" in alice.complaint


def test_two_people_play_a_module_that_has_more_sides(browser, tmp_path):
    module = vmod(tmp_path / "four.vmod", sides=("Red", "Blue", "Green", "Black"))
    with pusher_at(browser, tmp_path / "a", "Alice") as alice:
        alice.drop_files(module)
        for side in ("Blue", "Green", "Black"):
            alice.page.get_by_label(side).uncheck()
        alice.click("Next")
        assert "Tick at least two sides" in alice.complaint
        alice.page.get_by_label("Black").check()
        alice.click("Next")
        assert [side in alice.text for side in ("Red", "Blue", "Green", "Black")] == [True, False, False, True]


def test_a_save_that_is_dropped_by_itself_offers_a_choice_of_sides(browser, tmp_path):
    module = vmod(tmp_path / "three.vmod", sides=("Red", "Green", "Black"))
    (save := tmp_path / "turn 9.vsav").write_bytes(vlog())
    with pusher_at(browser, tmp_path / "a", "Alice") as alice:
        alice.drop_files(save)
        alice.scope.get_by_label("The .vmod file").set_input_files(module)
        alice.click("Next")
        alice.page.get_by_label("Green").uncheck()
        alice.click("Next")
        assert [side in alice.text for side in ("Red", "Green", "Black")] == [True, False, True]


def test_an_extension_brings_its_set_ups_and_its_pictures(browser, tmp_path):
    module, extension = ford(tmp_path / "ford.vmod"), winter(tmp_path / "Winter.vmdx")
    with pusher_at(browser, tmp_path / "a", "Alice") as alice, pusher_at(browser, tmp_path / "b", "Bob") as bob:
        alice.drop_files(extension)
        assert "now drop the module Ford here" in alice.text
        alice.drop_files(module)
        alice.page.get_by_label("Winter 2").check()
        alice.scope.get_by_label("Start from").select_option(label="Frost")
        alice.click("Next")
        alice.invite(bob)
        alice.send(bob)
        bob.drop_files(module)
        assert "You have no copy of the extension Winter 2" in bob.text
        bob.drop_files(extension)
        for player in (alice, bob):
            player.sit()
            player.click(player.page.locator('[data-map="North"]'))
            assert shows(player, "Skis", "dug")
        assert "You have no copy" not in bob.text


def test_a_terrain_tile_is_dragged_only_once_it_has_been_clicked(browser, tmp_path):
    control = stack(330, 420, slot("Control", "", layer(",pinned.png", up="Take"), ("immob;;V;R", "")))
    module = ford(tmp_path / "ford.vmod", stack(210, 350, slot("Hill", "tank.png", ("immob;i;I;R", ""))), control)
    with pusher_at(browser, tmp_path / "a", "Alice") as alice, pusher_at(browser, tmp_path / "b", "Bob") as bob:
        alice.drop_files(module)
        alice.click("Next")
        alice.invite(bob)
        alice.carry(alice.middle("Hill"), alice.point(*centre("0505")))
        assert alice.place_of("Hill") == "0405"
        assert colour_at(alice, alice.middle("Control")) == ImageColor.getrgb("#dec")  # it shows nothing yet
        alice.pick_up("Hill")
        alice.carry(alice.middle("Hill"), alice.point(*centre("0505")))
        assert alice.place_of("Hill") == "0505"
