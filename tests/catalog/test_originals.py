"""A scenario under a built-in name, held against today's version of it and every released one."""

import copy
import json

import pytest

from adjudicator import catalog, verify
from adjudicator.catalog import originals
from adjudicator.desk import exchange
from adjudicator.desk.home import Home
from adjudicator.log.pool import pools_of
from adjudicator.ruleset.editions import read_scenario
from corpus.cases import read_cases
from corpus.program import CORPUS
from tests.support.people import Person, run

CROSSROADS = "memoir44/crossroads"


def edited(scenario, change=lambda data: None, **fields):
    data = copy.deepcopy(scenario.data)
    change(data)
    return scenario.model_copy(update={"data": data, **fields})


def scenario_in(pool):
    return read_scenario(pool.attachments[pool.children[""][0].body.invitation.scenario].data)


def test_no_built_in_scenario_of_today_differs():
    for _, listing in catalog.listings():
        assert catalog.differences(catalog.resolve(listing.name, prefer="printed")) == []


def test_no_game_that_the_release_began_on_a_built_in_scenario_differs(tmp_path):
    cases = read_cases(CORPUS / "logs" / "3c2aec3" / "bots.jsonl.xz")
    scenarios = [scenario_in(*pools_of(path.read_bytes() for path in it.write_files(tmp_path))) for it in cases]
    assert {it.pack for it in scenarios} == {None, "printed", "practice", "owner"}
    assert {it.name: found for it in scenarios if (found := catalog.differences(it))} == {}


def test_an_old_game_is_held_against_its_release_when_today_s_scenario_has_changed(monkeypatch):
    old = next(originals._released(CROSSROADS))

    def revised(name, pack, options):
        return edited(catalog.resolve(name, options=options), lambda data: data["axis"].update(cards=6))

    monkeypatch.setattr(originals, "resolve", revised)
    assert catalog.differences(old) == []
    with_option = edited(old, lambda data: data.update(first="axis"), options={"first": "axis"})
    assert catalog.differences(with_option)[1:] == ["Its option first is axis."]


def test_an_option_is_named_and_hides_no_edit():
    chosen = catalog.resolve(CROSSROADS, options={"first": "axis"})
    assert catalog.differences(chosen)[1:] == ["Its option first is axis."]
    found = catalog.differences(edited(chosen, lambda data: data["axis"].update(medals=1)))
    assert found[1:] == ["Its option first is axis.", "It differs in axis: medals is 1, not 5."]


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"terms": []}, "Its terms leave out"),
        ({"name": "Memoir44/Crossroads ", "seats": ["axis", "allies"]}, "its seats"),
        ({"name": "crossroads", "terms": ["Anything goes."]}, "Anything goes."),
        ({"name": "memoir44/crossr0ads", "title": "The Crossroads"}, "no built-in scenario"),
    ],
)
def test_other_changes_and_near_names(fields, said):
    assert said in " ".join(catalog.differences(edited(catalog.resolve(CROSSROADS), **fields)))


def test_a_player_s_own_scenario_is_not_compared():
    assert catalog.differences(edited(catalog.resolve(CROSSROADS), name="my-battle", title="My battle")) == []


def test_an_owner_s_pack_does_not_excuse_a_change_to_what_is_printed():
    scenario = catalog.resolve("guards-armoured/campaign", pack="printed")
    found = catalog.differences(edited(scenario, lambda data: data["results"].reverse(), pack="owner"))
    assert found[1:] == ["It differs in results: it is changed."]


def test_join_verify_the_review_the_replay_and_the_archive_all_say_so(tmp_path):
    alice, bob = Person(tmp_path, "Alice"), Person(tmp_path, "Bob")
    doctored = edited(catalog.resolve(CROSSROADS), lambda data: data["allies"].update(cards=7, medals=2))
    (invitation := tmp_path / "invitation.txt").write_text(exchange.new(Home(alice.home), doctored, "g").text)
    answer, db, page = tmp_path / "answer.txt", tmp_path / "archive.db", tmp_path / "replay.html"
    outputs = [
        bob.run("join", invitation, "-o", answer).out,
        run("verify", answer).out,
        json.dumps(verify(answer).differences),
        bob.run("referee", "review", answer, "-o", tmp_path / "proof.pbem").out,
        run("replay", answer, "--html", page) and page.read_text("utf-8"),
        run("archive", "add", answer, "--db", db, "--jobs", 1).out,
        run("archive", "list", "--db", db).out,
    ]
    for output in outputs:
        assert "cards is 7, not 5; medals is 2, not 5" in " ".join(output.split())
