"""A player at the game table, who only ever clicks."""

import json
from contextlib import contextmanager

from adjudicator import cli
from tests.page.visitor import Visitor, visitor_at

_SPOT = """(selector) => {
  const box = document.querySelector(selector).getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  return document.elementFromPoint(x, y)?.matches(".window") ? [x, y] : null;
}"""


@contextmanager
def player_at(browser, folder, name=None, **size):
    """With a name, the player has been here before."""
    with visitor_at(browser, folder, name, Player, **size) as player:
        yield player


class Player(Visitor):
    def sit(self, name="g"):
        """Come to a game's table, and skip whatever plays back."""
        self.go("#/")
        self.go(f"#/game/{name}")
        self.skip()

    def skip(self):
        if self.page.locator("[data-mood=watching]").count():
            self.page.keyboard.press("Escape")
            self.page.wait_for_selector(".game-table:not([data-mood=watching])")
            self.settle()

    def counted(self):
        """Wait for the chances."""
        self.page.wait_for_function("() => !document.querySelector('.game-table [aria-busy=true]')")

    @property
    def sentence(self):
        return self.page.locator(".prompt > h2").text_content()

    @property
    def steps(self):
        return self.page.locator(".my-move .said").all_text_contents()

    @property
    def reason(self):
        return " ".join(self.page.locator(".reason p").all_text_contents())

    def has(self, words):
        return self.control(words).count() > 0

    def _each(self, selector, attribute):
        return self.page.locator(selector).evaluate_all(f"all => all.map(it => it.getAttribute('{attribute}'))")

    def marked(self, kind):
        return self._each(f"[data-kind={kind}]", "data-mark")

    @property
    def stacks(self):
        return self._each("[data-stack]", "data-stack")

    @property
    def ready(self):
        """The hexes whose pieces can be clicked."""
        return self._each("[data-stack]:has(.ready)", "data-stack")

    def put_down(self):
        while self.page.locator(".callout, .composer, [data-kind=chosen]").count() or self.has("Put down"):
            self.page.keyboard.press("Escape")
            self.settle()

    @property
    def orders(self):
        """Those that have a button."""
        return self._each(".game-table [data-order]", "data-order")

    def choose(self, order):
        self.click(self.page.locator(".game-table [data-order]").nth(self.orders.index(order)))

    def chip(self, piece):
        self.click(self.page.locator(f'[data-chip="{piece}"]').last)

    def spot(self, name):
        """Where a hex that is marked or occupied is on the screen. The whole map is shown if it is out of sight."""
        selector = f'[data-mark="{name}"], [data-stack="{name}"]'
        if (found := self.page.evaluate(_SPOT, selector)) is None:
            self.click(self.page.get_by_label("Show the whole map"))
            self.page.locator(".window").scroll_into_view_if_needed()
            found = self.page.evaluate(_SPOT, selector)
        return found

    def hex(self, name):
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*self.spot(name))
        self.settle()

    def bare_hex(self, near):
        """An empty hex with no mark, a little above an occupied one."""
        x, y = self.spot(near)
        self.page.mouse.click(x, y - 45)
        self.settle()

    def drag(self, start, hex):
        """From a point of the screen to the hex that `hex` picks among those marked once the piece is lifted."""
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(start[0] - 12, start[1] + 3, steps=2)
        self.settle()
        hex = hex(self.marked("reach"))
        self.page.mouse.move(*self.spot(hex), steps=2)
        self.page.mouse.up()
        self.settle()
        return hex

    def sign(self):
        """From the account of a move, if there is one, to its file, if there is one to send."""
        if self.page.locator("dialog.signing").count():
            self.click(self.page.locator("dialog.signing .closing .primary"))
        assert self.complaint == ""
        return self.sent() if self.page.locator("dialog[open]").count() else None


def verified(player, folder):
    """Every order in the log that the page gives out, once the `verify` command has accepted it."""
    player.click("Game menu")
    (path := folder / "saved.pbem").write_bytes(player.download("Save the log"))
    assert cli.run(["verify", str(path)]) == 0
    return [
        order for line in path.read_bytes().splitlines() for order in json.loads(line).get("body", {}).get("orders", ())
    ]
