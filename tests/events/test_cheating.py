"""An entrant who tries to make a lost game not count, or an opponent look late."""

from datetime import timedelta

import pytest

from adjudicator.authoring.notices import Terms
from adjudicator.cli import event as command
from adjudicator.desk import exchange, signing
from adjudicator.desk.home import Home
from adjudicator.desk.signing import now
from adjudicator.events.bouts import Bout
from adjudicator.events.draw import Pairing
from adjudicator.events.games import Game, Side
from tests.cli.test_match import leg
from tests.events.directing import Club, pairing, table
from tests.support.people import Person


@pytest.fixture
def club(tmp_path):
    """Ann writes the invitation, and Bob cheats."""
    club = Club(tmp_path, 2, 'scenario = "open"\npairing = "round robin"\ndays = 5')
    club.ticket = club.pair()["Ann", "Bob"]
    return club


def accomplice(club):
    """Bob's key in another home, whose program knows nothing of what he has signed."""
    return Person(club.folder, "Bob", "--key", club["Bob"].home / "identity.key", home="other")


def own_invitation(club):
    """Bob invites Ann on the terms of her invitation, though the pairing leaves that to her."""
    history = Home(club["Ann"].home).game("g").judgement.played
    it = history.invitation
    terms = Terms(it.answer_hours, it.grace_hours, referee=it.referee, seat_keys=it.seat_keys, event=it.event)
    sent = exchange.new(Home(club["Bob"].home), history.scenario, "his", seat="second", terms=terms)
    (file := club.folder / "his.txt").write_text(sent.text, "utf-8")
    return file


def standing(club, monkeypatch, days=0):
    monkeypatch.setattr(command, "now", lambda: now() + timedelta(days=days))
    return pairing(club.event("status"), "Ann", "Bob")


def test_a_lost_game_is_not_replaced_by_answering_an_invitation_that_was_left_over(club):
    hers = club["Ann"].send("join", club.ticket, "--name", "g")
    club.event("add", hers)
    club["Bob"].ok("receive", club["Ann"].send("join", own_invitation(club), "--name", "his"))
    assert table(club.event("add", club["Bob"].send("resign", "his", "--yes")), "points")[0] == (1, "Ann", 1)
    report = club.event("add", accomplice(club).send("join", hers))
    assert table(report, "points")[0] == (1, "Ann", 1) and len(report["flagged"]) == 1


def test_a_lost_game_is_not_hidden_by_a_second_join_and_a_new_invitation(club, monkeypatch):
    hers = club["Ann"].send("join", club.ticket, "--name", "g")
    club["Bob"].send("join", hers, "--name", "g")
    club.event("add", club["Bob"].send("resign", "g", "--yes"))
    club.event("add", accomplice(club).send("join", hers), own_invitation(club))
    found = standing(club, monkeypatch)
    assert found["owes"] == "Bob" and "second signed 2 different moves" in found["disputes"][0]


@pytest.mark.parametrize("way", [1, -1])
def test_an_answer_that_is_owed_is_not_passed_back_by_writing_an_invitation(club, monkeypatch, way):
    for file in [club["Ann"].send("join", club.ticket, "--name", "g"), own_invitation(club)][::way]:
        club.event("add", file)
    assert standing(club, monkeypatch)["owes"] == "Bob"


@pytest.mark.parametrize("days", [-30, 3000])
def test_the_date_on_a_move_makes_nobody_late_or_early(club, monkeypatch, days):
    game, _ = club.begin(("Ann", "Bob"), club.ticket)
    club["Bob"].ok("receive", club["Ann"].move("end", game=game))
    monkeypatch.setattr(signing, "now", lambda: now() + timedelta(days=days))
    club.event("add", club["Bob"].move("end", game=game))
    found = standing(club, monkeypatch)
    assert (found["state"], found["owes"]) == ("waiting", "Ann")
    assert ("By the date on the last move" in found["text"]) == (days < 0)
    assert standing(club, monkeypatch, days=8)["state"] == "overdue"


def test_a_match_in_which_both_cheated_scores_nothing():
    def game(it):
        sides = [Side(seat=side.seat, key=side.name, name=side.name, outcome="lost") for side in it.sides]
        return Game.model_construct(sides=sides, leg=it)

    ann, bob = (("Ann", 1, 1, {"cheated": True}), ("Bob", 1, 1, {"cheated": True}))
    bout = Bout(Pairing(1, 0, 1), (game(leg("1", ann, bob)), game(leg("2", bob, ann))), None)
    assert bout.points == {0: 0, 1: 0}
