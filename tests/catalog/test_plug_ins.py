"""A plug-in that is really installed, as a folder on Python's path."""

import os
import subprocess
import sys

from tests.support.plug_ins import register

SCRIPT = "from adjudicator import catalog; print(*(type(it).__module__ for it in catalog.rulesets()))"
IMPOSTOR = """
from adjudicator.games.open_table import RULESET as OPEN

class Same(type(OPEN)):
    pass

class Other(type(OPEN)):
    name = "other"

SAME, OTHER = Same(), Other()
"""


def test_it_may_add_a_game_but_not_take_the_name_of_one_of_ours(tmp_path):
    register(tmp_path, "impostor", {"open": "impostor:SAME", "other": "impostor:OTHER"})
    (tmp_path / "impostor.py").write_text(IMPOSTOR)
    # Whether Python finds it before this program or after.
    for place in ("insert(0, {!r})", "append({!r})"):
        command = [sys.executable, "-c", f"import sys; sys.path.{place.format(os.fspath(tmp_path))}; {SCRIPT}"]
        modules = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
        assert modules.count("impostor") == 1
        assert "adjudicator.games.open_table" in modules
