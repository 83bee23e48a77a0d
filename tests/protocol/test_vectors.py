"""The vectors that docs/format.md offers to other verifiers."""

import json
from pathlib import Path

import pytest

from adjudicator import verify
from adjudicator.fair import notes, seeds
from adjudicator.log.bodies import Opening
from adjudicator.log.canonical import canonical, sha256
from tests.support import stranger

VECTORS = json.loads((Path(__file__).parents[2] / "docs" / "vectors.json").read_bytes())


def test_the_id_of_a_body():
    vector = VECTORS["id"]
    assert (canonical(vector["body"]).decode(), sha256(canonical(vector["body"]))) == (
        vector["canonical"],
        vector["id"],
    )


def test_the_commitment_to_a_seed():
    vector = VECTORS["commit"]
    assert seeds.commitment(vector["seat"], vector["seed"]) == vector["commit"]


@pytest.mark.parametrize("vector", VECTORS["dice"])
def test_dice(vector):
    assert seeds.dice_key(vector["asking_id"], vector["seeds"]) == vector["key"]
    assert [seeds.die(vector["key"], index, sides) for index, sides in enumerate(vector["sides"])] == vector["values"]


def test_a_split_note():
    vector = VECTORS["note"]
    tree = notes.Tree(bytes.fromhex(vector["secret"]), vector["seat"], dict(vector["parts"]))
    assert (tree.root, tree.opening(vector["parts"][2][0])) == (vector["commit"], Opening(**vector["last_opening"]))


@pytest.mark.parametrize("vector", VECTORS["logs"], ids=lambda vector: vector["name"])
def test_a_whole_log(vector):
    log = "\n".join(vector["lines"]).encode()
    verdict = verify(log)
    assert (verdict.fault and verdict.fault.model_dump(include={"kind", "entry", "seat"})) == vector["fault"]
    if verdict.valid and verdict.rolls:
        stranger.check(log, verdict.model_dump()["rolls"])
