"""From the first visit to a planned turn that arrives: in Firefox, on a phone by touch, and by keyboard alone."""

import re
from contextlib import ExitStack

import pytest

from tests.page.player import Player
from tests.page.skirmish import SCENARIO
from tests.page.visitor import visitor_at
from tests.support.firefox import firefox
from tests.views.browser import chromium

_TOWARD = """(it) => {
  const [here, there] = [document.activeElement, it.closest("button, a") ?? it];
  if (here === there) return null;
  return here.compareDocumentPosition(there) & Node.DOCUMENT_POSITION_FOLLOWING ? "Tab" : "Shift+Tab";
}"""
_SPILLS = "() => document.documentElement.scrollWidth > innerWidth"


class Typist(Player):
    """Never touches the mouse."""

    def _tab_to(self, target):
        target = target.element_handle()
        for _ in range(80):
            if (key := target.evaluate(_TOWARD)) is None:
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"Tab never reaches {target.text_content()}")

    def click(self, target):
        self._tab_to(self.control(target) if isinstance(target, str) else target)
        self.page.keyboard.press("Enter")
        self.settle()

    def fill(self, label, text):
        self._tab_to(self.scope.get_by_label(label))
        self.page.keyboard.insert_text(text)

    def hex(self, name):
        self._tab_to(self.page.locator(".window"))
        for _ in range(60):
            if self.page.locator(".under").text_content().startswith(f"{name.upper()},"):
                self.page.keyboard.press("Enter")
                return self.settle()
            self.page.keyboard.press("n")
        raise AssertionError(f"N never reaches {name}")


def read_mail(player, text):
    player.click("Paste a mail…")
    player.fill("The mail’s text", text)
    player.click("Read it")


WAYS = {
    "Firefox": (firefox, Player, {"scale": 1}),
    "touch": (chromium, Player, {"width": 390, "height": 760, "touch": True}),
    "keyboard": (chromium, Typist, {}),
}


@pytest.mark.parametrize("way", WAYS)
def test_from_the_first_visit_to_a_planned_turn(tmp_path, way):
    launch, kind, size = WAYS[way]
    with launch() as browser, ExitStack() as tabs:
        alice, bob = (tabs.enter_context(visitor_at(browser, tmp_path / it, None, kind, **size)) for it in "ab")
        for player, name in ((alice, "Alice"), (bob, "Bob")):
            player.fill("Your name", name)
            player.click("Begin")
        alice.drop("skirmish.toml", SCENARIO)
        alice.click("Invite a friend")
        read_mail(bob, alice.sent())
        bob.click("Join the game")
        read_mail(alice, bob.sent())
        alice.skip()

        card = alice.page.locator(".held button").filter(has_text=re.compile("^(Probe|Attack|Assault) Centre")).first
        alice.click(card)
        alice.click(alice.page.locator(".actions .primary"))
        alice.hex("F5")
        alice.hex("H5")
        alice.click("Order these 2 units")
        alice.hex("H5")
        alice.hex("I5")
        alice.hex("F5")
        alice.hex("e6")
        alice.counted()  # the chances move the button
        alice.click("Add to my move")
        alice.counted()
        alice.click(alice.page.locator(".outcome").filter(has_text="retreats"))
        assert "has retreated" in alice.page.locator(".imagined .ribbon").text_content()
        alice.choose("stay tank1")
        alice.click(alice.page.locator(".branch").filter(has_text="Otherwise"))
        alice.hex("I5")
        alice.hex("h6")
        alice.counted()  # the chances move the button
        alice.click("Add to my move")
        assert not alice.page.evaluate(_SPILLS)
        alice.choose("end")
        assert "could still act" in alice.text

        read_mail(bob, alice.sign())
        bob.skip()
        assert bob.sentence == "Play a card from your hand."
        assert bob.page.locator(".log .die").count() >= 3 and not bob.page.evaluate(_SPILLS)
        assert "I5" in bob.stacks
        orders = [entry.body.orders for entry in bob.home.game("skirmish").judgement.played.entries][-1]
    assert [it.strip() for it in orders][2:] == [
        "move tank2 to I5",
        "battle tank1 at inf21",
        "if inf21 has retreated",
        "stay tank1",
        "else",
        "try battle tank2 at inf23 else any",
        "end if",
        "end",
    ]
