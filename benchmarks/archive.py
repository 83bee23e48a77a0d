"""`archive add` on one core and on two, its memory as the games mount up, and searches.

    python benchmarks/archive.py [--games 1000] [--scenario memoir44/crossroads] [--logs DIR]

Bots first play the games, which takes longer than all the rest; `--logs` keeps them for the next run. Each add is a
whole command, into a new archive. Memory is the peak resident size of its largest process. It needs Linux or macOS.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timing import PROGRAM, best, shown

from adjudicator import catalog
from adjudicator.archive import queries, store
from adjudicator.archive.cores import spread
from adjudicator.archive.queries import Query
from adjudicator.selfplay import bots


def play(task: tuple[str, int, Path]) -> None:
    name, seed, file = task
    scenario = catalog.resolve(name, prefer="practice")
    file.write_bytes(bots.play(bots.start(scenario, catalog.find_ruleset(scenario.ruleset), seed)).log())


def add(db: Path, files: list[Path], jobs: int) -> tuple[float, float]:
    """Seconds, and megabytes. A small process starts the command, as a child's peak includes its parent's."""
    (folder := db.with_suffix("")).mkdir()
    for file in files:
        (folder / file.name).symlink_to(file.resolve())
    measure = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [*PROGRAM, "archive", "add", str(folder), "--db", str(db), "--jobs", str(jobs)]
    seconds, peak = map(float, subprocess.check_output([sys.executable, "-c", measure, *command]).split())
    return seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--scenario", default="memoir44/crossroads")
    parser.add_argument("--logs", type=Path)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        (logs := given.logs or work / "logs").mkdir(parents=True, exist_ok=True)
        files = [logs / f"{given.scenario.replace('/', '-')}-{seed}.pbem" for seed in range(given.games)]
        start = time.perf_counter()
        unplayed = ((given.scenario, seed, file) for seed, file in enumerate(files) if not file.exists())
        played = sum(1 for _ in spread(play, unplayed, None))
        size = sum(file.stat().st_size for file in files) / 2**20
        print(f"{given.games} games of {given.scenario}, {size:.1f} MB, on {os.cpu_count()} cores", end="")
        print(f" ({played} played in {shown(time.perf_counter() - start)})", flush=True)

        one, two = add(work / "one.db", files, 1), add(work / "two.db", files, 2)
        print(f"add: {shown(one[0])} on one core, {shown(two[0])} on two: {one[0] / two[0]:.2f} times as fast")
        fewer = files[: max(given.games // 4, 1)]
        print(f"memory: {add(work / 'few.db', fewer, 2)[1]:.0f} MB for {len(fewer)} games, {two[1]:.0f} MB for all")

        with store.opened(work / "two.db") as db:
            key, orders = db.execute("select key, orders from players join entries using (game) where n = 3").fetchone()
            searches = {
                "player": Query(player="bot"),
                "key": Query(key=key),
                "scenario and date": Query(scenario=given.scenario, since="2026"),
                "result": Query(result="won"),
                "common word": Query(text=orders.split()[0]),
                "absent word": Query(text="zeppelin"),
            }
            times = {name: best(lambda query=query: queries.search(db, query, 100)) for name, query in searches.items()}
        print("search, first 100 games:", ", ".join(f"{name} {shown(seconds)}" for name, seconds in times.items()))


if __name__ == "__main__":
    main()
