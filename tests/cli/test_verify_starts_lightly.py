"""`verify FILE` takes a short cut past the parser, and loads only what a replay needs."""

import subprocess
import sys
from pathlib import Path

import pytest

from adjudicator.cli import run

LOGS = Path(__file__).parents[2] / "logs"
SCRIPT = "import sys; from adjudicator.cli import run; assert run(['verify', sys.argv[1]]) == 0; print(*sys.modules)"
NO_REPLAY_NEEDS = {
    *("chardet", "email_validator", "httpx", "jinja2", "tomllib", "typer"),
    *("adjudicator.sheets", "adjudicator.ruleset.scene", "adjudicator.games.open_table.module"),
    *("adjudicator.games.open_table.blocks", "adjudicator.replay.match"),
}


def loaded_by_verify(game):
    command = [sys.executable, "-c", SCRIPT, LOGS / f"{game}.pbem"]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()[-1].split())


@pytest.mark.parametrize("game", ["beachhead", "danger-forward", "guards-armoured", "memoir44", "open", "sicily"])
def test_it_loads_one_game_and_nothing_that_a_replay_does_not_need(game):
    loaded = loaded_by_verify(game)
    assert loaded & NO_REPLAY_NEEDS == set()
    assert len({name.split(".")[2] for name in loaded if name.startswith("adjudicator.games.")}) == 1
    assert ("adjudicator.hexkit" in loaded) == (game != "open")


@pytest.mark.parametrize("shared", [[], ["--json"]])
@pytest.mark.parametrize("names", [["memoir44"], ["event-match-1", "event-match-2"], ["open", "spoilt"]])
def test_the_short_cut_says_what_the_parsed_way_says(names, shared, tmp_path, capsys):
    spoilt = tmp_path / "spoilt.pbem"
    spoilt.write_bytes((LOGS / "open-correction.pbem").read_bytes().replace(b'"n":2,', b'"n":3,'))
    files = [str(spoilt if name == "spoilt" else LOGS / f"{name}.pbem") for name in names]
    direct = run([*shared, "verify", *files]), capsys.readouterr()
    parsed = run([*shared, "verify", "--", *files]), capsys.readouterr()
    assert direct == parsed
    assert direct[0] == (1 if "spoilt" in names else 0)
