"""Two players play each game for several turns by clicks alone, each in a home of their own.

They know nothing of the game. They click what the table marks, and the log then shows what they managed to order.
"""

import re
from importlib.metadata import EntryPoint
from pathlib import Path
from types import SimpleNamespace

import pytest

from adjudicator.catalog import plugins
from tests.page.client import paired, upload
from tests.page.player import player_at, verified
from tests.page.skirmish import SCENARIO

JARGON = re.compile(r"\b(entry(?! area)|entries|pen|seat|reveal|audit|UNIT|HEX|CARD)\b")

_LOOK = """() => {
  const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);
  const texts = (selector) => all(selector, (it) => it.textContent);
  const marked = (kind) => all(`[data-kind=${kind}]`, (it) => it.dataset.mark);
  const stacks = all("[data-stack]", (it) => it.dataset.stack);
  return {
    words: texts(".prompt > h2, .prompt button, .my-move .said, .tool h3, .log .line").join(" "),
    sentence: texts(".prompt > h2")[0],
    steps: texts(".my-move .said"),
    buttons: texts(".game-table button:enabled"),
    orders: all(".game-table [data-order]", (it) => it.dataset.order),
    cards: all(".held button", (it) => it.dataset.card),
    due: all(".due [data-chip]", (it) => it.dataset.chip),
    ready: all("[data-stack]:has(.ready)", (it) => it.dataset.stack),
    reach: marked("reach").sort((a, b) => stacks.includes(a) - stacks.includes(b)),
    targets: marked("target"),
    options: marked("option"),
    owing: marked("warning"),
    menu: texts(".callout .choice"),
    dialog: Boolean(document.querySelector("dialog[open]")),
  };
}"""


def look(player):
    seen = SimpleNamespace(**player.page.evaluate(_LOOK))
    assert not JARGON.search(seen.words), seen.words
    return seen


def give_values(player):
    """Each blank gets the first thing that it will take."""
    player.click("Give the missing values…")
    for control in player.scope.locator("fieldset :is(input, select):visible").all():
        if control.input_value():
            continue
        if control.get_attribute("name").endswith("chits"):
            control.fill("6-4-2, 9-6-4")
        elif (most := control.get_attribute("max")) is None:
            control.select_option(index=1)
        else:
            control.fill(str(min(1 if "back" in control.locator("..").text_content() else 2, int(most))))
    player.click("Add to my move")


def carry_on(player):
    """Through whatever a click has opened: a form, a menu, or an attack to confirm."""
    seen = look(player)
    if "Give the missing values…" in seen.buttons:
        give_values(player)
    elif seen.menu:
        player.click(player.page.locator(".callout .choice").first)
    elif "Add to my move" in seen.buttons:
        player.click("Add to my move")
    else:
        return seen
    return carry_on(player)


def act_with(player, hex, wanted):
    """Returns whether the units there did what is wanted: go to a hex in "reach", or attack one of the "targets"."""
    before = look(player).steps
    player.hex(hex)
    seen = carry_on(player)
    if activation := next((it for it in seen.orders if it.startswith("activate")), None):
        player.choose(activation)
    elif getattr(seen, wanted):
        player.hex(getattr(seen, wanted)[0])
    after = carry_on(player).steps
    player.put_down()
    return after != before and not activation


def take_a_turn(player):
    """One move and one attack, with whatever the game insists on, up to the account of the move."""
    tried, done = set(), set()
    for _ in range(40):
        seen = look(player)
        wanted = "targets" if "reach" in done else "reach"
        untried = [hex for hex in seen.ready if (hex, wanted) not in tried]
        at_once = [it for it in ("order all", "place rest") if it in seen.orders]
        if seen.dialog:
            return
        if seen.cards:
            card = max(seen.cards, key=lambda it: "Centre" in it and "Recon" not in it)
            player.click(player.page.locator(f'.held button[data-card="{card}"]').first)
            player.click(player.page.locator(".actions .primary").first)
        elif at_once:
            player.choose(at_once[0])
        elif "to order" in seen.sentence and seen.ready:
            player.hex(seen.ready[0])
            player.click("Order this unit")
        elif seen.due and "place your" in seen.sentence:
            player.chip(seen.due[0])
            if (seen := look(player)).reach:
                player.hex(seen.reach[0])
            elif at_an_hq := [it for it in seen.orders if it.startswith("arrive")]:
                player.choose(at_an_hq[0])
            else:
                player.bare_hex(player.stacks[0])
            carry_on(player)
            player.put_down()
        elif "must close" in seen.sentence:
            hex = next(it for it in seen.owing if (it, "close") not in tried)
            tried |= set() if act_with(player, hex, "reach") else {(hex, "close")}
        elif "objective" in seen.sentence and seen.options and "objective" not in done:
            player.hex(seen.options[0])
            carry_on(player)
            done.add("objective")
        elif untried and wanted not in done and sum(it[1] == wanted for it in tried) < 3:
            hex = next((it for it in untried if it in seen.owing and wanted == "targets"), untried[0])
            tried.add((hex, wanted))
            done |= {wanted} if act_with(player, hex, wanted) else set()
        elif wanted == "reach":
            done.add("reach")
        elif seen.orders:
            player.choose(next((it for it in ("attack rest", "end") if it in seen.orders), seen.orders[-1]))
            carry_on(player)
        elif seen.options:
            player.hex(seen.options[0])
        else:
            player.click(player.page.locator(".actions .primary"))
    raise AssertionError(f"No way on from “{player.sentence}” {player.reason}")


GAMES = {
    "memoir": ({"files": [upload("skirmish.toml", SCENARIO)]}, 4, {"play", "order", "move", "battle"}),
    "guards": ({"scenario": "guards-armoured/campaign", "pack": "practice"}, 5, {"place", "move"}),
    "danger forward, printed": (
        {"scenario": "danger-forward/cent-beach", "pack": "printed"},
        6,
        {"arrive", "state", "activate", "move"},
    ),
    "danger forward": ({"scenario": "danger-forward/cent-beach", "pack": "practice"}, 4, {"arrive", "activate"}),
    "sicily": ({"scenario": "sicily/historical", "pack": "practice"}, 3, {"move", "attack"}),
    "beachhead": ({"scenario": "beachhead/crossroads-farm"}, 5, {"place", "move", "fire"}),
    "a plug-in": ({"scenario": "millford", "pack": "practice"}, 3, {"move"}),
}


@pytest.fixture
def with_millford(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "examples" / "hex-plugin")
    points = plugins._entry_points() | {"millford": EntryPoint("millford", "pbem_millford:RULESET", "")}
    monkeypatch.setattr(plugins, "_entry_points", lambda: points)


@pytest.mark.usefixtures("with_millford")
@pytest.mark.parametrize("game", GAMES)
def test_several_turns_by_clicks_alone(browser, tmp_path, game):
    terms, moves, verbs = GAMES[game]
    alice, bob = paired(tmp_path, **terms)
    with player_at(browser, alice.home.path) as first, player_at(browser, bob.home.path) as second:
        mover, other = (first, second) if alice.home.summary("g")["my_move"] else (second, first)
        mover.sit()
        for _ in range(moves):
            take_a_turn(mover)
            if (move := mover.sign()) is not None:
                other.drop("move.txt", move)
                mover, other = other, mover
            mover.skip()
        ordered = {order.removeprefix("try ").split()[0] for order in verified(mover, tmp_path)}
    assert verbs | {"end"} <= ordered
