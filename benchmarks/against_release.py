"""How long `verify` takes beside an earlier version, over that version's own games.

    python benchmarks/against_release.py PYTHON [--pairs 15] [GAME...]

PYTHON belongs to a virtual environment in which the earlier version is installed. Install this version too, and not as
an editable one, so that both start from compiled files.
"""

import argparse
import sys
from pathlib import Path
from statistics import median

from timing import best, process, row, shown

LOGS = Path(__file__).parents[1] / "logs"
GAMES = ("memoir44", "beachhead", "danger-forward", "sicily", "guards-armoured", "open")


def seconds(python: str, game: str) -> float:
    # With -P, a run from the checkout does not import the checkout.
    return best(process(python, "-P", "-m", "adjudicator", "verify", LOGS / f"{game}.pbem"), 1)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("python")
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--pairs", type=int, default=15)
    given = parser.parse_intermixed_args()
    row(["Game", "This version", "The earlier one", "Median ratio of a pair"])
    for game in given.games:
        pairs = [(seconds(sys.executable, game), seconds(given.python, game)) for _ in range(given.pairs)]
        ours, theirs = map(median, zip(*pairs, strict=True))
        row([game, shown(ours), shown(theirs), f"{median(now / then for now, then in pairs):.2f}"])


if __name__ == "__main__":
    main()
