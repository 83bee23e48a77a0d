"""A module's extensions: their parts join the module's, and each player adds their own copy."""

import hashlib
from pathlib import Path

import pytest

from adjudicator import catalog, limits
from adjudicator.errors import Malformed, TooLarge
from tests.vassal.making import MODULE, ford, slot, stack, vmdx, winter
from tests.vassal.test_habits import kit, places


@pytest.fixture
def module(tmp_path):
    return ford(tmp_path / "ford.vmod")


def extended(module, *extensions, **more):
    return catalog.resolve(module, extensions={it.name: it for it in extensions}, **more)


def test_an_extension_adds_a_map_a_set_up_and_spares(module, tmp_path):
    extension = winter(tmp_path / "Winter.vmdx")
    scenario = extended(module, extension, setup="Frost")
    assert places(scenario) == {"Skis": "2202"}
    assert (kit(scenario).palette["Snow"].palette, kit(scenario).look("Skis").width) == ("Markers", 60)
    sha256 = hashlib.sha256(extension.read_bytes()).hexdigest()
    assert scenario.data["module"]["extensions"] == [{"name": "Winter", "version": "2", "sha256": sha256}]
    assert f"with 1 extension, Winter 2 ({sha256[:12]})" in scenario.terms[1]
    assert "lacks" not in " ".join(scenario.terms)
    assert "Rifles" in places(extended(module, extension, setup="New game"))


def test_the_extensions_in_vassals_own_folder_are_taken_unless_others_are_named(module, tmp_path):
    (kept := module.with_name("ford_ext") / "inactive").mkdir(parents=True)
    winter(kept.parent / "Winter.VMDX"), vmdx(kept / "Spring.vmdx", version="3")
    (kept.parent / "._Winter.VMDX").write_bytes(b"\0\5\x16\7")  # as macOS leaves beside each file on a memory stick
    assert [it.name for it in kit(catalog.resolve(module, setup="1")).module.extensions] == ["Winter"]
    assert [it.name for it in kit(extended(module, kept / "Spring.vmdx")).module.extensions] == ["Spring"]


def test_a_part_is_found_though_it_has_been_renamed(module, tmp_path):
    extension = vmdx(tmp_path / "a.vmdx", (f"{MODULE}.Map:Old name", stack(90, 70, slot("Mules"))))
    assert places(extended(module, extension))["Mules"] == "0201"


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda path: vmdx(path, module="Bridge"), "an extension to Bridge, and not to Ford"),
        (lambda path: vmdx(path, (f"{MODULE}.ChartWindow", slot("A"))), "made for version 0.9 of Ford"),
        (ford, "is a module, and no extension"),
        (lambda path: path, "There is no file"),
    ],
)
def test_an_extension_that_does_not_fit_is_named(module, tmp_path, make, words):
    with pytest.raises(Malformed, match=words):
        extended(module, make(tmp_path / "a.vmdx"))


def test_there_is_a_limit_to_extensions(module, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MODULE_EXTENSIONS", 1)
    with pytest.raises(TooLarge, match="extensions"):
        extended(module, vmdx(tmp_path / "a.vmdx"), vmdx(tmp_path / "b.vmdx"))


def test_the_parts_of_all_the_extensions_count_together_however_briefly_they_are_written(module, tmp_path, monkeypatch):
    monkeypatch.setattr("adjudicator.vassal.module._WORK", 100_000)
    crowded = [vmdx(tmp_path / f"{n}.vmdx", ("", f"<a>{'<a/>' * 10_000}</a>"), version=str(n)) for n in range(3)]
    extended(module, crowded[0])
    with pytest.raises(TooLarge, match="too many"):
        extended(module, *crowded)


def test_each_player_adds_their_own_copy_of_an_extension(run, module):
    run("--home a init Alice"), run("--home b init Bob")
    winter("Winter.vmdx")
    run("--home a new ford.vmod --extension Winter.vmdx --setup Frost --name g -o 0.txt")
    assert "the very file" in run("--home a module")
    assert "also uses 1 extension, such as Winter 2" in run("--home b join 0.txt --name g -o 1.txt")
    assert "You have no copy of the extension Winter 2" in run("--home b module ford.vmod")
    Path("newer").mkdir()
    assert "your copy is Winter 3" in run(f"--home b module {winter('newer/Winter.vmdx', '3').as_posix()}")
    Path("Winter.vmdx").rename("renamed.vmdx")
    assert "g: Your copy of Ford 1.0 is the very file" in run("--home b module renamed.vmdx")
