"""Two games with the sides swapped, between two homes."""

from random import Random

import pytest

from adjudicator.desk import exchange, signing
from adjudicator.desk.home import Home
from adjudicator.replay.match import Leg, Side, decide, leg_of, matches_among
from adjudicator.selfplay.bots import orders_from
from tests.page.client import paired, upload
from tests.support.people import Person, pair, run

SKIRMISH = """
ruleset = "memoir44"
allies = { cards = 5, medals = 2, units = { infantry = "d4 G5 i4" }, figures = { "d4 G5 i4" = 1 } }
axis = { cards = 5, medals = 2, units = { infantry = "D5 g6 J5" }, figures = { "D5 g6 J5" = 1 } }
"""


def play_out(people, name):
    """Bots write the orders, and the two homes exchange the files. Returns each player's final score."""
    while True:
        games = [Home(person.home).game(name) for person in people]
        due = games[0].judgement.waiting_for
        if due is None:
            return [game.judgement.played.game.score(game.seat) for game in games]
        index = [game.seat for game in games].index(due)
        game = games[index]
        bot = game.judgement.played.rules.bot(due, Random(1))
        orders = "" if game.judgement.over else orders_from(bot, signing.pad(game))
        file = people[index].folder / "move.txt"
        file.write_text(signing.move(game, orders, anyway=True).text, "utf-8")
        people[1 - index].ok("receive", file)


def logs(person, *names):
    return [person.home / "games" / name / "game.pbem" for name in names]


def test_a_match_is_played_to_its_result_between_two_homes(tmp_path):
    (tmp_path / "skirmish.toml").write_text(SKIRMISH, "utf-8")
    alice, bob = people = pair(tmp_path, tmp_path / "skirmish.toml", "--days", "1")
    first = play_out(people, "g")
    invitation = bob.send("rematch", "g")
    assert bob.run("resend", "g-return", "-o", tmp_path / "again.txt").out.endswith("again.txt to Alice.\n")
    assert bob.ok("match", "g") == {"names": ["g", "g-return"], "match": None}
    joined = alice.ok("join", invitation, "--name", "g-return", "-o", answer := tmp_path / "answer.txt")
    assert "Time for a move: 1 day\n" in alice.run("join", invitation, "-o", answer).out
    assert joined["seat"] == "axis" and "second game of a match that began with g" in joined["match"]
    bob.ok("receive", answer)
    assert not bob.ok("match", "g")["match"]["over"]
    assert Home(bob.home).game("g-return").judgement.played.invitation.answer_hours == 24
    totals = [one + two for one, two in zip(first, play_out(people, "g-return"), strict=True)]

    (match,) = run("verify", *logs(alice, "g-return", "g"), "--json").json["matches"]
    assert match == alice.ok("match", "g-return")["match"] == bob.ok("match", "g")["match"]
    # Every unit is one figure, and worth one medal.
    assert [it["tallies"] for it in match["players"]] == [{"medals": n, "figures destroyed": n} for n in totals]
    assert [it["seats"] for it in match["players"]] == [["allies", "axis"], ["axis", "allies"]]
    leader = None if totals[0] == totals[1] else people[totals.index(max(totals))].key
    assert (match["over"], match["winner"]) == (True, leader)
    assert f"MATCH: {match['text']}" in run("verify", *logs(alice, "g", "g-return")).out


@pytest.mark.parametrize("format", ["1", "2"])
def test_a_match_has_one_second_game_and_a_game_without_tallies_counts_wins(tmp_path, format):
    alice, bob = pair(tmp_path, "open", "--format", format)
    assert "adjudicator rematch g" in alice.run("match", "g").err
    hers, his = alice.send("rematch", "g", "--name", "h"), bob.send("rematch", "g", "--name", "mine")
    assert "part of a match already" in alice.run("rematch", "g").err
    answer = tmp_path / "answer.txt"
    assert "Only one of them" in bob.ok("join", hers, "--name", "h", "-o", answer)["match"]
    alice.ok("receive", answer)
    assert "has its other game already: h" in alice.run("join", his, "--name", "other").err
    for name in "gh":
        alice.ok("receive", bob.send("resign", name, "--yes"))
    assert Home(alice.home).game("h").judgement.verdict.format == int(format)
    assert bob.ok("match", "g")["match"]["text"] == "Alice wins the match on games won, 2 to 0."


def test_the_page_begins_the_second_game_and_scores_a_resignation_as_full_medals(tmp_path):
    alice, bob = paired(tmp_path, "memoir44/crossroads")
    assert alice.get("games/g/affairs")["match"] == {"other": None, "text": None, "over": False}
    assert alice.post("games/g/rematch")["game"] == "g-return"
    files = [upload("i.txt", alice.home.game("g-return").judgement.log())]
    assert "second game" in dict(bob.post("files", files=files)["invitation"]["conditions"])["Match"]
    bob.post("join", name="h", files=files)
    for name in "gh":
        bob.post(f"games/{name}/resign")
    needed = [bob.home.game("g").judgement.played.scenario.data[seat]["medals"] for seat in ("allies", "axis")]
    text = bob.get("games/h/affairs")["match"]["text"]
    assert text.startswith(f"Alice is set to win the match on medals, {sum(needed)} to 0.")
    both = [upload(name, bob.home.game(name).judgement.log()) for name in "gh"]
    assert [it["match"]["text"] for it in bob.post("verdict", files=both)["games"] if it["match"]] == [text]


def leg(game, allies, axis, nonce="", scenario="s"):
    """Each side is a name, its medals and its figures, and then any other fields."""
    sides = [
        Side(seat=seat, name=name, keys=[name], tallies={"medals": medals, "figures": figures}, **dict(*more))
        for seat, (name, medals, figures, *more) in (("allies", allies), ("axis", axis))
    ]
    return Leg(game=game, nonce=nonce, scenario=scenario, over=True, sides=tuple(sides))


FIRST = leg("1", ("Alice", 6, 20), ("Bob", 3, 15))


@pytest.mark.parametrize(
    ("bob", "alice", "winner", "claimant", "ground"),
    [
        ((6, 30), (4, 1), "Alice", None, "medals"),
        ((6, 20), (2, 30), "Bob", None, "medals"),
        ((6, 21), (3, 15), "Bob", None, "figures"),
        ((6, 20), (3, 15), None, None, None),
        ((6, 20), (4, 15, {"undisclosed": True}), None, "Alice", "medals"),
        ((6, 20), (5, 15, {"cheated": True}), "Bob", None, "fair play"),
        ((6, 20, {"cheated": True}), (5, 15, {"cheated": True}), None, None, None),
    ],
)
def test_the_first_tally_that_differs_decides(bob, alice, winner, claimant, ground):
    match = decide(FIRST, leg("2", ("Bob", *bob), ("Alice", *alice), "1"))
    assert (match.winner, match.claimant, match.decided_on) == (winner, claimant, ground)


def test_only_a_game_that_cites_the_first_with_its_scenario_and_the_sides_swapped_makes_a_match():
    alice, bob = ("Alice", 1, 1), ("Bob", 6, 6)
    second, third = leg("2", bob, alice, "1"), leg("7", alice, bob, "2")
    strays = [leg("3", bob, alice), leg("4", alice, bob, "1"), leg("5", bob, alice, "1", "other"), None]
    assert [match.games for match in matches_among([*strays, second, FIRST, third])] == [["1", "2"]]
    assert matches_among([FIRST, second, leg("6", bob, alice, "1")]) == []


def test_a_lost_match_is_not_undone_by_answering_the_invitation_that_crossed(tmp_path):
    alice, bob = pair(tmp_path)
    hers, his = alice.send("rematch", "g", "--name", "unanswered"), bob.send("rematch", "g", "--name", "h")
    bob.ok("receive", alice.send("join", his, "--name", "h"))
    lost = [bob.send("resign", name, "--yes") for name in "gh"]
    afterwards = Person(tmp_path, "Bob", "--key", bob.home / "identity.key", home="other").send("join", hers)
    (match,) = run("verify", *lost, afterwards, "--json").json["matches"]
    assert match["winner"] == alice.key


def test_a_game_that_begins_from_a_position_of_its_inviter_s_making_is_no_second_game(tmp_path):
    alice, bob = pair(tmp_path)
    (tmp_path / "puppets").mkdir()
    puppet, _ = pair(tmp_path / "puppets")
    puppet.move("score 9\nend")
    made_up, first = (Home(it.home).game("g").judgement for it in (puppet, bob))
    sent = exchange.new(Home(bob.home), first.played.scenario, "h", continues=made_up, follows=first)
    joined = alice.ok("join", alice.orders(sent.text), "--name", "h", "-o", tmp_path / "answer.txt")
    assert "It is a single game" in joined["match"]
    assert not run("verify", *logs(alice, "g", "h"), "--json").json.get("matches")


def test_a_player_who_resigns_to_stop_the_count_of_figures_does_not_win_on_them(tmp_path):
    second = leg("2", ("Bob", 6, 2), ("Alice", 3, 12, {"gave_up": True}), "1")
    assert (decide(FIRST, second).winner, decide(FIRST, second).decided_on) == ("Bob", "playing on")
    _, bob = pair(tmp_path)
    bob.send("resign", "g", "--yes")
    assert [side.gave_up for side in leg_of(Home(bob.home).game("g").judgement).sides] == [False, True]
