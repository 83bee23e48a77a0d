"""Measuring, and printing a figure beside its peer."""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

FLOOR = (sys.executable, "-c", "import typer, pydantic, cryptography")
PROGRAM = (sys.executable, "-m", "adjudicator")


def best(work: Callable[[], object], runs: int = 5, before: Callable[[], object] = lambda: None) -> float:
    """The least of several wall times, in seconds, which is the one that other load disturbed least."""
    times = []
    for _ in range(runs):
        before()
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def process(*command: str | Path) -> Callable[[], object]:
    return lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def beside_floor(*arguments: str | Path, before: Callable[[], object] = lambda: None) -> tuple[float, float]:
    """The times of a command and of the floor. They run by turns, so that other load falls on both alike."""
    pairs = [(best(process(*PROGRAM, *arguments), 1, before), best(process(*FLOOR), 1)) for _ in range(7)]
    return min(ours for ours, _ in pairs), min(floor for _, floor in pairs)


def shown(seconds: float) -> str:
    return (
        f"{seconds * 1e6:.0f} µs"
        if seconds < 2e-3
        else f"{seconds * 1e3:.0f} ms"
        if seconds < 1
        else f"{seconds:.1f} s"
    )


def row(cells: Sequence[str]) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def compare(figure: str, ours: float, peer: str, theirs: float, most: float) -> None:
    ratio = ours / theirs
    row(
        [
            figure,
            shown(ours),
            f"{peer}: {shown(theirs)}",
            f"{ratio:.3g}",
            f"{most:g}",
            "met" if ratio <= most else "MISSED",
        ]
    )
