"""The one-file program: double-clicked, it opens the play page; given arguments, it is the command line."""

import multiprocessing
import sys

from adjudicator.cli import run

if __name__ == "__main__":
    multiprocessing.freeze_support()
    sys.exit(run(sys.argv[1:] or ["play"]))
