"""How long a click on the play page takes to answer, late in a Sicily campaign.

    python benchmarks/play_click.py [--turn 15] [--moves 25]

Bots play up to that game-turn. Headless Chromium then writes the Allied turn through the real page and server: it picks
up a stack, moves it, and so on, then attacks, takes orders back, and drags the map. A click is timed in the page, from
the button's release to the first frame after the answer is drawn, and chances are counted between clicks. The processor
time of the server and of the page's main thread is given too, since it is little affected by whatever else the machine
is doing.
"""

import argparse
import os
import shutil
import threading
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time, thread_time

from playwright.sync_api import Page, sync_playwright

from adjudicator import catalog
from adjudicator.authoring.draft import Draft
from adjudicator.cli import collect_seldom
from adjudicator.desk import exchange, signing
from adjudicator.desk.home import Home
from adjudicator.desk.identity import key_file
from adjudicator.page.server import PlayServer
from adjudicator.selfplay import bots

STOPWATCH = """() => addEventListener("pointerup", () => {
  const start = performance.now();
  window.answered = new Promise((done, fail) => {
    setTimeout(() => fail(new Error("The page did not answer a click.")), 20_000);
    const drawn = () => requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    const watcher = new MutationObserver(() => document.body.ariaBusy === "false" && (watcher.disconnect(), drawn()));
    watcher.observe(document.body, { attributeFilter: ["aria-busy"] });
  });
}, true)"""

IN_SIGHT = """(selector) => [...document.querySelectorAll(selector)].map((mark) => {
  const { x, y, width, height } = mark.getBoundingClientRect();
  return [x + width / 2, y + height / 2, width];
}).filter(([x, y]) => document.elementFromPoint(x, y)?.matches(".window"))"""


def attackers(pad: Draft) -> set[str]:
    """The hexes from which the seat to move can attack."""
    if pad.ask is None or pad.ask.options is None:
        return set()
    pieces = [option.piece for option in pad.ask.options(None) if option.piece and not option.order]
    able = (piece for piece in pieces if any(option.target for option in pad.ask.options(piece)))
    return {pad.game.facts(piece).at or "" for piece in able}


def late_game(folder: Path, turn: int) -> Home:
    """The first Allied turn from this one on that begins in contact with the enemy."""
    for seed in range(1, 6):
        sitting = bots.start(
            catalog.resolve("sicily/historical", pack="practice"), catalog.find_ruleset("sicily"), seed
        )
        bots.play(sitting, turns=2 * turn - 2)
        while sitting.history.game.result is None:
            pad = sitting.pad()
            if pad.seat == "allies" and pad.game.position()["turn"] >= turn and len(attackers(pad)) >= 3:
                home = Home(folder)
                home.init("Alice", key=key_file(sitting.signer(pad.seat)))
                exchange.receive(home, [sitting.log()], "late")
                home.game("late").restored_path.unlink()  # as if its holder had checked that it is up to date
                return home
            sitting.write(bots.orders_from(pad.history.rules.bot(pad.seat, Random(seed)), pad))
    raise SystemExit("No game had a battle that late. Try an earlier --turn.")


class Clicker:
    def __init__(self, page: Page) -> None:
        self.page, self.times = page, defaultdict[str, list[tuple[float, float, float]]](list)
        self.tools = page.context.new_cdp_session(page)
        self.tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def processor(self) -> tuple[float, float]:
        metrics = {it["name"]: it["value"] for it in self.tools.send("Performance.getMetrics")["metrics"]}
        return process_time() - thread_time(), metrics["ThreadTime"]

    def rest(self) -> None:
        self.page.wait_for_function("() => !document.querySelector('[aria-busy=true]')", timeout=90_000)

    def click(self, what: str, x: float, y: float) -> None:
        self.rest()
        self.page.mouse.move(x, y)
        before = self.processor()
        self.page.mouse.click(x, y)
        waited = self.page.evaluate("window.answered")
        server, page = (1000 * (new - old) for new, old in zip(self.processor(), before, strict=True))
        self.times[what].append((waited, server, page))

    def press(self, what: str, selector: str) -> None:
        self.rest()
        (button := self.page.locator(selector).first).scroll_into_view_if_needed()
        box = button.bounding_box()
        assert box is not None
        self.click(what, box["x"] + 8, box["y"] + 8)

    def spots(self, selector: str) -> list[tuple[float, float, float]]:
        return list(self.page.evaluate(IN_SIGHT, selector))

    def pick_up(self, hex: str) -> None:
        """Put down what is held, find the hex, and click it."""
        for _ in range(2):
            self.page.keyboard.press("Escape")
            self.page.wait_for_selector("body[aria-busy=false]")
        if not self.spots(f'[data-stack="{hex}"]'):
            self.page.get_by_label("Show the whole map").click()
        for x, y, width in self.spots(f'[data-stack="{hex}"]'):
            self.click("pick up, zooming in" if width < 35 else "pick up a stack", x, y)

    def move(self, hex: str) -> None:
        self.pick_up(hex)
        taken = self.page.locator("[data-stack]").evaluate_all("all => all.map((it) => it.dataset.stack)")
        empty = "[data-kind=reach]" + "".join(f':not([data-mark="{it}"])' for it in taken)
        for x, y, _ in self.spots(empty)[:1]:
            self.click("move", x, y)
            if self.page.locator(".callout .choice").count():
                self.press("move", ".callout .choice")

    def attack(self, hex: str) -> None:
        self.pick_up(hex)
        for x, y, _ in self.spots("[data-kind=target]")[:1]:
            self.click("choose a target", x, y)
            if self.page.locator(".composer .primary:enabled").count():
                self.press("attack, and imagine the dice", ".composer .primary")

    def drag(self, steps: int = 60) -> float:
        before = self.processor()[1]
        self.page.mouse.move(20, 200)
        self.page.mouse.down()
        self.page.mouse.move(420, 400, steps=steps)
        self.page.mouse.up()
        return 1000 * (self.processor()[1] - before) / steps


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--turn", type=int, default=15)
    parser.add_argument("--moves", type=int, default=25)
    given = parser.parse_args()
    collect_seldom()  # as `adjudicator play` does
    with TemporaryDirectory() as folder, sync_playwright() as driver:
        home = late_game(Path(folder), given.turn)
        fighting = attackers(signing.pad(home.game("late")))
        server = PlayServer(home)
        threading.Thread(target=server.run, daemon=True).start()
        flags = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        page = browser.new_page(viewport={"width": 1366, "height": 768}, reduced_motion="reduce")
        page.goto(f"{server.address}#/game/late")
        page.wait_for_selector("body[aria-busy=false] [data-mood=writing]", timeout=90_000)
        page.evaluate(STOPWATCH)
        clicker = Clicker(page)
        print(f"{page.locator('.when').text_content()}; {page.locator('[data-stack]').count()} stacks")
        ready = page.locator("[data-stack]:has(.ready)").evaluate_all("all => all.map((it) => it.dataset.stack)")
        for hex in sorted(set(ready) - fighting)[: given.moves]:
            clicker.move(hex)
        for hex in sorted(fighting):
            clicker.attack(hex)
        for _ in range(5):
            clicker.press("undo", ".actions button >> text=Undo")
        dragging = clicker.drag()
        browser.close()

    print(f"{'ms, median / worst':<30}{'clicks':>6}{'answered':>14}{'server CPU':>14}{'page CPU':>14}")
    for what, times in clicker.times.items():
        cells = "".join(f"{f'{median(column):.0f} / {max(column):.0f}':>14}" for column in zip(*times, strict=True))
        print(f"{what:<30}{len(times):>6}{cells}")
    print(f"dragging the map: {dragging:.1f} ms of page CPU for each move of the mouse")
    if hasattr(os, "getloadavg"):
        print(f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
