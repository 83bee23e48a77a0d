from types import SimpleNamespace

import pytest

from adjudicator import catalog
from adjudicator.catalog import plugins
from adjudicator.errors import InternalError, Malformed, Unsupported
from adjudicator.games.open_table import RULESET as OPEN
from adjudicator.ruleset.contract import Ruleset
from adjudicator.ruleset.sources import Listing, Scenario


class Duel(Ruleset):
    name, title, catalogue, suffixes = "duel", "Duel", (), (".duel",)

    def scenarios(self, builtin):
        packs, options = ("printed", "practice"), {"long-game": "yes or no"}
        return [Listing(f"duel/{name}", name, ("a", "b"), packs, options) for name in ("dawn", "dusk")]

    def resolve(self, source):
        fields = {"pack": source.pack, "options": dict(source.options), "data": dict(source.overlay)}
        return Scenario(name=source.name, title="Duel", ruleset="duel", seats=["a", "b"], **fields)

    def load(self, scenario, edition):
        return OPEN.load(scenario, 1)


@pytest.fixture(autouse=True)
def imported(monkeypatch):
    """Installs three plug-ins, one broken, and lists those that have been imported."""
    names = []

    def point(name, make):
        return SimpleNamespace(name=name, value=f"{name}:RULESET", load=lambda: names.append(name) or make())

    points = [point("broken", lambda: 1 / 0), point("duel", Duel), point("open", lambda: OPEN)]
    monkeypatch.setattr(plugins, "_entry_points", lambda: {each.name: each for each in points})
    monkeypatch.setattr(plugins, "_own_entry_points", dict)
    return names


def test_only_the_ruleset_that_is_needed_is_imported(imported):
    assert catalog.resolve("open").seats == ["first", "second"]
    assert imported == ["open"]


def test_a_broken_plug_in_breaks_only_itself():
    assert [listing.name for _, listing in catalog.listings()] == ["duel/dawn", "duel/dusk", "open"]
    assert ["ZeroDivisionError" in str(error) for error in catalog.broken()] == [True]
    with pytest.raises(InternalError):
        catalog.find_ruleset("broken")


def test_an_unknown_ruleset_is_unsupported():
    with pytest.raises(Unsupported, match="did you mean duel"):
        catalog.find_ruleset("dual")


def test_names_packs_and_options_in_any_case():
    scenario = catalog.resolve("Duel\\Dawn", pack="Printed", options={"Long_Game": "yes"})
    assert (scenario.name, scenario.pack, scenario.options) == ("duel/dawn", "printed", {"long-game": "yes"})


def test_a_preferred_pack_applies_only_where_there_is_one():
    assert [catalog.resolve(name, prefer="practice").pack for name in ("duel/dawn", "open")] == ["practice", None]


@pytest.mark.parametrize(
    ("name", "text", "ruleset"),
    [("mine.DUEL", "", "duel"), ("mine.toml", 'Ruleset = "Duel"', "duel"), ("mine.toml.txt", "turns = 1", "open")],
)
def test_a_file_finds_its_ruleset(tmp_path, name, text, ruleset):
    (tmp_path / name).write_text(text)
    scenario = catalog.resolve(str(tmp_path / name), prefer="printed")
    assert (scenario.name, scenario.ruleset) == ("mine", ruleset)


@pytest.mark.parametrize(
    ("name", "given", "message"),
    [
        ("duel", {}, "Choose one: duel/dawn, duel/dusk"),
        ("duel/dwan", {}, "did you mean duel/dawn"),
        ("dusk", {}, "did you mean duel/dusk"),
        ("x" * 5000, {}, "no scenario or file"),
        ("duel/dawn", {}, "(?s)--pack printed.*--pack practice"),
        ("duel/dawn", {"pack": "practise"}, "did you mean practice"),
        ("duel/dawn", {"pack": "."}, "takes no owner's pack"),
        ("open", {"pack": "practice"}, "has no packs"),
        ("open", {"options": {"seat": "a,b"}}, "did you mean seats"),
        (__file__, {}, r"should end in \.toml or \.vmod or \.duel"),
    ],
    ids=lambda value: value[-20:] if isinstance(value, str) else "",
)
def test_mistakes_say_what_to_do(name, given, message):
    with pytest.raises(Malformed, match=message):
        catalog.resolve(name, **given)


@pytest.mark.parametrize(
    ("overlay", "message"),
    [("turns = 0", "extra.toml needs correcting. turns"), ("turns = 1.5", "1.5"), ("turns = 1944-06-06", "1944")],
)
def test_what_would_not_load_from_a_log_is_refused(tmp_path, overlay, message):
    (tmp_path / "extra.toml").write_text(overlay)
    with pytest.raises(Malformed, match=message):
        catalog.resolve("duel/dawn", pack="printed", overlay=tmp_path / "extra.toml")
