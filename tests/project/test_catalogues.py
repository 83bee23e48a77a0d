"""Every rule that a game says it checks has a test that names it."""

import ast
from pathlib import Path

import pytest

from adjudicator import catalog

GAMES = Path(__file__).parents[1] / "games"
OURS = [ruleset for ruleset in catalog.rulesets() if type(ruleset).__module__.startswith("adjudicator.")]


def named_by_tests(ruleset):
    folder = GAMES / type(ruleset).__module__.split(".")[2]
    nodes = (node for file in folder.rglob("*.py") for node in ast.walk(ast.parse(file.read_bytes())))
    marks = (node for node in nodes if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("mark.rule"))
    return {argument.value for mark in marks for argument in mark.args if isinstance(argument, ast.Constant)}


def test_every_built_in_ruleset_loads():
    assert (catalog.broken(), len(OURS)) == ([], 6)


@pytest.mark.parametrize("ruleset", OURS, ids=lambda ruleset: ruleset.name)
def test_each_checked_rule_has_a_test_and_each_test_names_a_real_rule(ruleset):
    ids, tested = [rule.id for rule in ruleset.catalogue], named_by_tests(ruleset)
    assert len(set(ids)) == len(ids)
    assert [rule.id for rule in ruleset.catalogue if rule.status == "checked" and rule.id not in tested] == []
    assert tested - set(ids) == set()
