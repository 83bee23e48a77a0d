"""The board that both pages share, driven by mouse, fingers and keyboard."""

from dataclasses import replace

import pytest

from adjudicator.views.page import replay_html
from tests.views.browser import chromium, tab
from tests.views.sample import chart, story

# A board of its own, in place of the replay, which notes what it is told.
_BOARD = """async () => {
  const [{ Board }, { Film }] = [await import("views/assets/board.js"), await import("views/assets/film.js")];
  window.data ??= JSON.parse(document.getElementById("game").textContent);
  Object.assign(window, { board: new Board(data.chart), film: new Film(data.reel), heard: [] });
  board.onpick = (hex, point, { piece }) => heard.push([hex, piece]);
  document.body.replaceChildren(board.element);
  board.show(film.at(2));
  board.open([]);
}"""


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    path = tmp_path_factory.mktemp("board") / "replay.html"
    sided = replace(story(), chart=replace(chart(), homes={"allies": "bottom", "axis": "top"}))
    path.write_text(replay_html(sided), encoding="utf-8")
    with chromium() as browser, tab(browser, 920, 600) as page:
        page.goto(path.as_uri())
        yield page


@pytest.fixture
def page(opened):
    opened.emulate_media(reduced_motion="reduce")
    opened.evaluate(_BOARD)
    return opened


def spot(page, hex):
    return tuple(page.evaluate("hex => board.spot(hex)", hex).values())


def drag(page, start, end):
    page.mouse.move(*spot(page, start))
    page.mouse.down()
    page.mouse.move(*spot(page, end))
    page.mouse.up()


def test_the_far_side_sees_the_map_turned_and_still_picks_the_hex_that_it_clicks(page):
    assert spot(page, "0.0") < spot(page, "12.8")
    page.evaluate("board.face('axis')")
    assert spot(page, "0.0") > spot(page, "12.8")
    page.locator("[data-piece=X1]").click(force=True)
    assert page.evaluate("heard") == [["4.1", "X1"]]


def test_no_hex_of_a_map_shown_whole_lies_under_the_buttons(page):
    covered = "[...board.cells.keys()].map((hex) => board.spot(hex)).filter(({x, y}) => document.elementFromPoint(x, y)"
    assert page.evaluate(covered + ".closest('.zoom'))") == []


def test_a_fanned_stack_lets_each_piece_be_picked_and_closes_on_escape(page):
    page.evaluate("board.fan('3.1')")
    page.locator(".fan [data-piece=A2]").click()
    page.evaluate("board.show(film.at(2), { selected: ['A2'] })")
    assert page.evaluate("heard") == [["3.1", "A2"]]
    assert page.locator(".fan [aria-pressed=true]").get_attribute("data-piece") == "A2"
    page.keyboard.press("Escape")
    assert page.locator(".fan").is_hidden()


def test_only_the_stack_that_changed_is_drawn_again(page):
    page.evaluate("document.querySelectorAll('[data-stack]').forEach((stack) => stack.classList.add('old'))")
    page.evaluate("board.show(film.at(2), { acted: ['X1'] })")
    assert page.locator(".old").count() == 2 and page.locator(".acted .tick").count() == 1
    page.evaluate("const next = film.at(2); next.pieces.get('X1').at = '5.1'; board.show(next)")
    assert page.locator(".old").get_attribute("data-stack") == "3.1" and not page.locator(".tick").count()
    assert page.locator("[data-stack='5.1'] [data-piece=X1]").count() == 1


def test_a_piece_is_dragged_and_a_quick_stroke_paints_every_hex(page):
    page.evaluate("() => { board.grab = (hex, piece) => piece; board.ondrop = (hex) => heard.push(hex) }")
    drag(page, "4.1", "6.4")
    assert page.evaluate("heard.splice(0)") == ["6.4"]
    page.evaluate("() => { board.onsweep = (hex) => hex && heard.push(hex) }")
    drag(page, "1.4", "9.4")
    assert page.evaluate("[...new Set(heard)]") == [f"{column}.4" for column in range(1, 10)]


def test_the_keyboard_goes_from_one_choice_to_the_next_and_each_is_spoken(page):
    page.evaluate("board.mark([{ at: '4.1', kind: 'target', text: '2-1' }, { at: '2.1', kind: 'reach', text: '2' }])")
    page.get_by_role("application").press("n")
    assert page.locator("output").text_content() == "2.1, forest. Within reach, 2"
    page.keyboard.press("n")
    assert page.locator("output").text_content() == "4.1, open. X1, armour, 6-8, depleted. A target, 2-1"
    page.keyboard.press("Enter")
    assert page.evaluate("heard") == [["4.1", "X1"]]


def test_two_fingers_zoom_and_pick_nothing(page):
    before = page.evaluate("board.viewport.view.scale")
    device = page.context.new_cdp_session(page)
    for kind, reach in (("touchStart", 50), ("touchMove", 100), ("touchEnd", None)):
        fingers = [{"id": n, "x": 400 + way * reach, "y": 300} for n, way in enumerate((-1, 1))] if reach else []
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert page.evaluate("board.viewport.view.scale") == pytest.approx(2 * before) and page.evaluate("heard") == []


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_a_turn_played_back_can_be_skipped_and_ends_on_its_last_position(page, motion):
    page.emulate_media(reduced_motion=motion)
    running = """async () => {
      const show = (await import("views/assets/animation.js")).playBack(board, film, { from: 2 });
      const sliding = board.layers.effects.childElementCount;
      show.skip();
      await show.done;
      return sliding;
    }"""
    assert page.evaluate(running) == (motion != "reduce")
    assert page.locator("[data-piece]").count() == 2
