"""How long a VASSAL module takes to import, to open again, and to answer a drag.

    python benchmarks/module.py FILE.vmod [--setup NAME|SAVE] [--drags 20]

The import is the `new` command, in a process of its own. The game is then opened on the play page, in headless
Chromium, by a server that has not read it before. A drag is timed as `play_click.py` times a click.
"""

import argparse
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from play_click import STOPWATCH, Clicker
from playwright.sync_api import sync_playwright
from timing import PROGRAM

from adjudicator.cli import collect_seldom
from adjudicator.desk.home import Home
from adjudicator.page.server import PlayServer

DRAWN = """() => document.body.ariaBusy === "false" && document.querySelector(".module-pieces .counter")
  && document.querySelector(".module-board > :not(.loading)")"""

PICTURED = """() => [...document.querySelectorAll(".counter:not([hidden]) .loading")].every((picture) => {
  const [it, map] = [picture.parentElement, picture.closest(".window")].map((node) => node?.getBoundingClientRect());
  return !map || it.right < map.left || it.left > map.right || it.bottom < map.top || it.top > map.bottom;
})"""

IN_SIGHT = """() => [...document.querySelectorAll(".module-pieces .counter-face")].map((face) => {
  const { x, y, width, height } = face.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}).filter(([x, y]) => [0, 60].every((by) => document.elementFromPoint(x + by, y + by)?.matches(".window")))"""


def run(home: Path, *arguments: str | Path) -> tuple[float, float, float]:
    """The wall time, the processor time and the peak megabytes of one command."""
    start = perf_counter()
    with subprocess.Popen([*PROGRAM, "--home", home, *arguments], stdout=subprocess.DEVNULL) as command:
        _, status, used = os.wait4(command.pid, 0)
    if status:
        raise SystemExit(1)
    return (
        perf_counter() - start,
        used.ru_utime + used.ru_stime,
        used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3),
    )


def started(folder: Path, module: Path, setup: str | None) -> Home:
    """Alice's home, with the first move hers to make."""
    alice, bob, invitation, answer = (folder / name for name in ("alice", "bob", "0.txt", "1.txt"))
    Home(alice).init("Alice")
    Home(bob).init("Bob")
    wall, processor, peak = run(
        alice, "new", module, *(("--setup", setup) if setup else ()), "--name", "g", "-o", invitation
    )
    print(f"import: {wall:.1f} s ({processor:.1f} s of CPU), {peak:.0f} MB at the peak")
    print(f"invitation: {invitation.stat().st_size / 1e3:.0f} kB")
    run(bob, "join", invitation, "--name", "g", "-o", answer)
    run(alice, "receive", answer)
    return Home(alice)


def drag(clicker: Clicker, x: float, y: float) -> None:
    mouse = clicker.page.mouse
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 60, y + 60, steps=3)
    clicker.page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
    before = clicker.processor()
    mouse.up()
    waited = clicker.page.evaluate("window.answered")
    server, page = (1000 * (new - old) for new, old in zip(clicker.processor(), before, strict=True))
    clicker.times["drag"].append((waited, server, page))


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("module", type=Path)
    parser.add_argument("--setup")
    parser.add_argument("--drags", type=int, default=20)
    given = parser.parse_args()
    collect_seldom()  # as `adjudicator play` does
    with TemporaryDirectory() as folder, sync_playwright() as driver:
        server = PlayServer(started(Path(folder), given.module, given.setup))
        threading.Thread(target=server.run, daemon=True).start()
        flags = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(f"{server.address}#/new/")
        page.wait_for_selector("body[aria-busy=false]")
        clicker = Clicker(page)
        before, start = clicker.processor(), perf_counter()
        page.evaluate("location.hash = '#/game/g'")
        for what, done, polling in (("opening again", DRAWN, "raf"), ("and every counter's picture", PICTURED, 50)):
            page.wait_for_function(done, timeout=120_000, polling=polling)
            waited = perf_counter() - start
            on_server, on_page = (new - old for new, old in zip(clicker.processor(), before, strict=True))
            print(f"{what}: {waited:.1f} s (server CPU {on_server:.1f} s, page CPU {on_page:.1f} s)")
        page.wait_for_timeout(3000)  # for the last of them to be painted
        page.evaluate(STOPWATCH)
        moves = set()
        for number in range(given.drags):
            points = page.evaluate(IN_SIGHT)
            drag(clicker, *points[number * len(points) // given.drags])
            moves |= set(page.locator(".my-move .said").all_text_contents())
        browser.close()

    columns = (f"{median(column):.0f} / {max(column):.0f}" for column in zip(*clicker.times["drag"], strict=True))
    print(
        "{} drags that made {} moves, in ms as median / worst: answered {}, server CPU {}, page CPU {}".format(
            given.drags, len(moves), *columns
        )
    )
    print(f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
