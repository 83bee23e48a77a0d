"""The example of a hex game works as an installed plug-in, on published names, and as docs/rulesets.md says."""

import ast
import os
import re
import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from adjudicator import hexkit, rulekit
from adjudicator.selfplay.soak import Soak
from tests.support.people import run
from tests.support.plug_ins import register

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "hex-plugin"
PACKAGE = EXAMPLE / "pbem_millford"
MANUAL = (ROOT / "docs" / "rulesets.md").read_text(encoding="utf-8")
RULESET = runpy.run_path(str(PACKAGE / "__init__.py"))["RULESET"]

RULEKIT = """Ask Bench Bot Cell Chart Deck Edge Erratum Face Facts Folder Game Listing Malformed Marker Names NoteKind
    Open Option Order Pad Panel Policy Refusal Result Roll Rule Rules Ruleset Scenario Scene Source Standing Turn Verb
    Words draw_from load_rules"""
HEXKIT = """Attacking CombatTable Family Going HexGame HexRules Layout Schema Walker ask_advance ask_loss ask_retreat
    attack_option key value"""


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)


def scenario(pack="practice", **owner):
    owner = {f"{name}.csv": rows for name, rows in owner.items()}
    return RULESET.resolve(rulekit.Source("millford", None, pack=pack, owner=owner))


def bench(units=None, pack="practice"):
    """Red's first turn, with only these units on the map if any are given."""
    rules = rulekit.load_rules(RULESET, scenario(pack))
    game = rules.start()
    for unit in game.owners if units else ():
        game.lift(unit)
    for unit, place in (units or {}).items():
        game.put(unit, place)
    return rulekit.Bench(rules, game)


@pytest.fixture
def site(tmp_path):
    """It is laid out as pip would install it, from the entry points that its pyproject.toml declares."""
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    register(tmp_path, project["name"], project["entry-points"]["adjudicator.games"])
    shutil.copytree(PACKAGE, tmp_path / PACKAGE.name)
    return tmp_path


def python(site, *arguments):
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(site), str(ROOT)]), "ADJUDICATOR_HOME": str(site / "home")}
    ran = subprocess.run([sys.executable, *arguments], env=env, cwd=site, capture_output=True, encoding="utf-8")
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def adjudicator(site, command):
    return python(site, "-m", "adjudicator", *command.split())


def test_the_published_names_of_both_kits():
    """A name may be added here, but never removed."""
    for kit, names in ((rulekit, RULEKIT), (hexkit, HEXKIT)):
        assert sorted(kit.__all__) == names.split()
        assert all(hasattr(kit, name) for name in kit.__all__)


def test_the_example_uses_only_published_names_and_all_of_the_hex_kit():
    nodes = list(ast.walk(ast.parse((PACKAGE / "__init__.py").read_text(encoding="utf-8"))))
    imports = {ast.unparse(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)}
    ours = {line for line in imports if line.split()[1].partition(".")[0] not in sys.stdlib_module_names}
    assert ours == {"from adjudicator import hexkit", "from adjudicator import rulekit as kit"}
    used = [node for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name)]
    assert {node.attr for node in used if node.value.id == "kit"} <= set(rulekit.__all__)
    assert {node.attr for node in used if node.value.id == "hexkit"} == set(hexkit.__all__)


def test_it_is_found_played_and_drawn(site):
    assert re.search(r"Result: (Red takes|Blue holds) Millford", adjudicator(site, "selfplay millford -o game.pbem"))
    adjudicator(site, "replay game.pbem --html game.html")
    assert "An invented map." in (site / "game.html").read_text(encoding="utf-8")
    assert run("verify", site / "game.pbem", "--json").kind == "unsupported"


def test_an_owner_fills_in_a_pack(site):
    adjudicator(site, "pack new millford -o mine")
    counters = site / "mine" / "counters.csv"
    counters.write_text(counters.read_text(encoding="utf-8").replace(",\n", ",7\n"), encoding="utf-8")
    adjudicator(site, "selfplay millford --pack mine -o game.pbem")
    assert re.findall(r"strength\W+(\d)", (site / "game.pbem").read_text(encoding="utf-8")) == ["7"] * 10


def test_both_sides_win_some_games_of_a_soak():
    soak = Soak()
    for seed in range(16):
        soak.play(scenario(), RULESET, seed)
    assert not soak.failures, soak.failures[0].error
    assert soak.wins["red"] and soak.wins["blue"] and not soak.declared
    assert all(soak.events[kind] for kind in ("move", "attack", "loss", "eliminated", "retreat", "advance"))


def test_the_manual_quotes_the_example_as_it_is():
    source = " ".join((PACKAGE / "__init__.py").read_text(encoding="utf-8").split())
    quoted = [block for block in blocks("python") if block.startswith(("class Terrain", "def cost"))]
    assert [" ".join(block.split()) in source for block in quoted] == [True, True]


def test_the_manuals_turn_of_orders():
    """10 to 2 is 4-1, and the woods make it 3-1, where a 3 is DR."""
    table = bench()
    table.give(*blocks("text")[0].splitlines())
    table.dice(3)
    assert (table.game.at["2 Foot"], table.game.at["1 Foot"], table.ask.seat) == ("0402", "0302", "blue")


def test_the_manuals_marsh_passes_the_manuals_test(site):
    files = ("terrain.csv", "hexes.csv", "__init__.py", "__init__.py")
    for file, diff in zip(files, blocks("diff"), strict=True):
        lines = diff.splitlines(keepends=True)
        before = "".join(line[1:] for line in lines if line[0] != "+")
        after = "".join(line[1:] for line in lines if line[0] != "-")
        text = (site / PACKAGE.name / file).read_text(encoding="utf-8")
        assert text.count(before) == 1, before
        (site / PACKAGE.name / file).write_text(text.replace(before, after), encoding="utf-8")
    test = next(block for block in blocks("python") if "def test_cavalry" in block)
    python(site, "-c", f"{test}\ntest_cavalry_cannot_enter_a_marsh()")
    bench().give("move Lancers to 0206")  # which is legal without the marsh


@pytest.mark.parametrize(
    ("orders", "rule"),
    [
        (["move Militia to 0705"], "1"),
        (["move 1 Foot to 0202", "move 1 Foot to 0102"], "1"),
        (["move 3 Foot to 0505"], "2"),
        (["move Dragoons via 0201 0302 to 0301"], "3"),
        (["move 1 Foot, 3 Foot to 0103"], "4"),
        (["attack 0402 with 1 Foot"], "5"),
        (["attack 0202 with 1 Foot"], "5"),
    ],
)
def test_an_illegal_order_is_refused_under_its_rule(orders, rule):
    assert bench().refused(*orders).rule == rule


def test_a_unit_with_no_retreat_loses_a_step():
    """10 to 3 is 3-1, where a 2 is DR. Both neighbours of the corner hold an attacker or lie in its zone."""
    table = bench({"Militia": "0101", "1 Foot": "0102", "2 Foot": "0102"})
    table.give("attack 0101 with 1 Foot, 2 Foot")
    table.dice(2)
    assert (table.game.at["Militia"], table.game.steps["Militia"], table.game.strength("Militia")) == ("0101", 1, 2)
    assert table.refused("move 1 Foot to 0103").rule == "1"


def test_a_missing_strength_is_stated_and_then_binds():
    table = bench({"Militia": "0704", "1 Foot": "0705"}, pack="printed")
    assert "state counter 1 Foot strength N" in str(table.refused("attack 0704 with 1 Foot"))
    table.give("state counter 1 Foot strength 9", "state counter Militia strength 3")
    assert table.refused("state counter Militia strength 1").rule == "stated"
    assert table.refused("state hex 0704 terrain clear").rule == "stated"
    table.give("attack 0704 with 1 Foot")
    assert table.events[-1]["text"].endswith("at 2-1")  # 3-1, less one column for the town
    assert table.game.stated()["counters.csv"] == [
        {"name": "1 Foot", "strength": 9},
        {"name": "Militia", "strength": 3},
    ]


@pytest.mark.parametrize(
    "owner",
    [
        {"hexes": [{"hex": "0101", "terrain": "lava"}]},
        {"counters": [{"name": "Militia", "start": "0101"}]},
        {"counters": [{"name": "Militia", "start": "2020"}]},
    ],
)
def test_facts_that_do_not_fit_together_are_refused(owner):
    with pytest.raises(rulekit.Malformed, match=f"{next(iter(owner))}.csv"):
        rulekit.load_rules(RULESET, scenario("owner", **owner))


_DRESSING = """
import json, pathlib
from tests.dress.making import module
from tests.page.client import Client

alice = Client(pathlib.Path("alice"), "Alice")
alice.post("games", name="g", scenario="millford", pack="practice")
piece = alice.home.game("g").judgement.played.game.position()["pieces"][0]["id"]
kept = alice.http.post("/api/modules?secret=s", data=module(pathlib.Path("m.vmod"), piece, first=1).read_bytes())
dress = alice.post("dress/millford/module", sha256=kept.json["sha256"])
alice.post("packs", name="mine", scenario="millford")
pack = alice.post("packs/mine/paint", layer=0, value="woods", places=[["0203"]])
matched = [it["name"] == piece for it in dress["wanted"] if it["state"] == "matched"]
print(json.dumps([dress["maps"][0]["hexes"]["0203"], matched, "0203" in pack["painted"]]))
"""


def test_an_owner_dresses_it_and_paints_its_map(site):
    assert python(site, "-c", _DRESSING).strip() == "[[90.0, 210.0], [true], true]"
