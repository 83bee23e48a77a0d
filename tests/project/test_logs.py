"""The finished games in logs/ replay to their recorded verdicts, anywhere, in every release."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from adjudicator import catalog
from tests.support import stranger

LOGS = sorted((Path(__file__).parents[2] / "logs").glob("*.pbem"))


def recorded(log):
    return json.loads(log.with_suffix(".verdict.json").read_bytes())


def holds(old, new):
    """A later release may add fields to a verdict, and change none."""
    if isinstance(old, dict):
        return isinstance(new, dict) and all(key in new and holds(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(holds, old, new))
    return old == new


@pytest.mark.parametrize(("seed", "log"), list(enumerate(LOGS)), ids=[log.stem for log in LOGS])
def test_a_game_replays_under_another_hash_seed_locale_and_time_zone(seed, log):
    elsewhere = {"PYTHONHASHSEED": str(seed + 1), "LC_ALL": "C", "PYTHONUTF8": "0", "TZ": "Pacific/Chatham"}
    command = [sys.executable, "-m", "adjudicator", "verify", log, "--json"]
    verdict = json.loads(subprocess.run(command, env=os.environ | elsewhere, capture_output=True).stdout)
    rolls = verdict.pop("rolls")
    assert holds(recorded(log), verdict | {"dice_rolled": len(rolls)}), verdict
    assert (verdict["valid"], verdict["stage"]) == (True, "closed")
    stranger.check(log.read_bytes(), rolls)


def test_there_is_a_game_of_every_ruleset_and_one_each_with_a_witness_a_correction_and_a_new_key():
    verdicts = [recorded(log) for log in LOGS]
    ours = {it.name for it in catalog.rulesets() if type(it).__module__.startswith("adjudicator.")}
    assert {verdict["rules"]["name"] for verdict in verdicts} == ours
    assert any(verdict["dice"] == "witness" for verdict in verdicts)
    assert any(it["kind"] == "take back" for verdict in verdicts for it in verdict["corrections"])
    assert any(it["kind"] == "new-key" for verdict in verdicts for it in verdict["notices"])


@pytest.mark.parametrize("game", ["memoir44", "open"])
def test_verify_loads_nothing_that_only_playing_needs(game):
    """Loading modules is most of its time, and one careless import adds a tenth."""
    command = [sys.executable, "-X", "importtime", "-m", "adjudicator", "verify", LOGS[0].with_stem(game)]
    loaded = {
        line.rpartition("|")[2].strip()
        for line in subprocess.run(command, capture_output=True, text=True).stderr.splitlines()
    }
    assert "adjudicator.replay.judge" in loaded
    assert not loaded & {"cryptography", "flask", "httpx", "jinja2", "PIL", "rich", "typer", "adjudicator.authoring"}
    assert [name for name in loaded if name.endswith((".scene", ".guide", ".aids", ".bench"))] == []
