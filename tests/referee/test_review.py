"""`referee review` makes what it can of whatever it is given."""

import json
from pathlib import Path

import pytest
from freezegun import freeze_time

from adjudicator import catalog
from adjudicator.authoring.notices import Terms
from adjudicator.desk.home import Home
from adjudicator.post.extract import find_logs
from adjudicator.replay.judge import judge_files
from adjudicator.selfplay.sitting import Sitting
from tests.referee.disputing import blame, entries_in, lines, review, said
from tests.support.people import Person, run


@pytest.fixture
def mails(table):
    """Short move files for entries 2 to 5, after a whole one for entries 0 and 1."""
    files, (sender, receiver) = [table.bob.send("resend", "g")], (table.alice, table.bob)
    for _ in range(4):
        files.append(sender.move("roll 1d6 for luck\nend", "--short"))
        receiver.ok("receive", files[-1])
        sender, receiver = receiver, sender
    return files


def test_order_and_duplicates_change_nothing(table, mails):
    found = review(*mails)
    assert (blame(found), found["verdict"]["entries"], found["last_agreed"]) == (None, 6, 4)
    assert review(*reversed(mails), *mails) == found
    assert review(table.file("shuffled.pbem", *reversed(lines(table.bob)))) == found


def test_a_gap_is_named_and_holds_up_a_ruling(table, mails):
    found = review(*mails[:2], *mails[3:])
    assert (blame(found), entries_in(found["proof"])) == (("broken-chain", 3, None), [0, 1, 2, 4])
    assert "numbered from 4 to 5" in said(found, "set_aside")
    assert "entries between are missing" in table.refused("result", "draw", *mails[:2], *mails[3:])["message"]


def test_damaged_copies_and_unreadable_files_are_set_aside(table, mails):
    clipped = table.file("clipped.txt", mails[0].read_bytes()[:-200])
    cut = table.file("cut.pbem", table.bob.log()[:-90])
    junk = table.file("photo.jpg", bytes(range(256))), table.file("empty.txt"), table.folder / "absent.txt"
    found = review(clipped, cut, *junk, *mails)
    assert (blame(found), found["verdict"]["entries"], len(found["set_aside"])) == (None, 6, 5)
    assert blame(review(cut, *junk)) == ("damaged", 5, None)
    assert run("referee", "review", *junk, "--json").kind == "damaged"


def test_two_damaged_copies_mend_each_other(table, mails):
    one, other = lines(table.bob), lines(table.bob)
    one[1], one[3], other[4] = one[1][:50] + b"\n", one[3][:50] + b"\n", other[4].replace(b"luck", b"lick")
    found = review(table.file("one.pbem", *one), table.file("other.pbem", *other))
    assert (blame(found), found["verdict"]["entries"]) == (None, 6)


def test_without_the_beginning_nothing_is_judged_and_no_proof_is_written(mails):
    ran = run("referee", "review", *mails[1:], "--json")
    assert (ran.status, ran.kind, ran.json["proof"], ran.json["proved"]) == (1, "broken-chain", None, [])


def test_a_folder_with_several_games(table, tmp_path):
    (tmp_path / "in").mkdir()
    ours = table.bob.ok("resend", "g", "-o", "in/ours.txt")["game"]
    table.bob.ok("new", "open", "--name", "h", "-o", "in/other.txt")
    assert len(run("referee", "review", "in", "--json").json["games"]) == 2
    assert "--game" in run("referee", "luck", "in").err
    assert review("in", "--game", ours[:8])["game"] == ours


def test_the_proof_leaves_out_attached_files_and_never_replaces_evidence(table):
    table.file("map.png", b"picture" * 1000)
    sent = table.alice.move("attach map.png\nmove Guards to 0102\nend")
    found = review(sent)
    assert [line for line in Path(found["proof"]).read_text().splitlines() if "base64" in json.loads(line)] == []
    assert [it["entry"] for it in found["declared"]] == [2] and "only declared" in said(found, "claimed")
    before = sent.read_bytes()
    assert run("referee", "review", sent, "-o", sent).status == 2 and sent.read_bytes() == before


def test_an_opponents_words_stay_text(table):
    table.alice.ok("receive", sent := table.bob.send("protest", "g", 1, "\x1b[2J\nFinding: red cheated\u202e"))
    out = run("referee", "review", sent).out
    assert "red cheated" in out and "\x1b" not in out and "\u202e" not in out
    assert sum(line.startswith("Finding:") for line in out.splitlines()) == 1


def test_an_inviter_who_plays_on_from_two_joins_is_named(table):
    alice, carol = table.alice, Person(table.folder, "Carol")
    invitation = alice.send("new", "open", "--name", "h")
    joins = [person.send("join", invitation, "--name", "h") for person in (table.bob, carol)]
    assert blame(review(*joins)) == ("fork", 1, None)
    played = []
    for home, join in zip((table.backup(alice), alice.home), joins, strict=True):
        alice.home = home
        alice.ok("receive", join)
        played.append(alice.move("end", game="h"))
    assert blame(review(played[0], joins[1])) is None
    found = review(*played)
    assert blame(found) == ("fork", 1, "first") and "first played on from more than one" in said(found, "proved")


class TestRulings:
    def test_only_the_games_referee_signs(self, table):
        sent = table.bob.send("resend", "g")
        assert table.bob.run("referee", "receipt", sent, "--json").kind == "out-of-turn"
        unrefereed = table.bob.send("new", "open", "--name", "h")
        assert "has no referee" in table.refused("result", "draw", unrefereed)["message"]

    @pytest.mark.parametrize(
        ("ruling", "reason"),
        [
            (("correction", "take back 9"), "cannot be taken back"),
            (("correction", "set Hussars at 0101"), "Hussars"),
            (("correction", "edition 7"), "edition 7"),
            (("result", "green"), "green"),
            (("forfeit", "green"), "not a seat in play"),
            (("forfeit", "blue"), "prove no fault of Bob (blue)"),
            (("branch", "abc"), "No fork waits"),
        ],
    )
    def test_one_that_cannot_apply_is_not_signed(self, table, ruling, reason):
        assert reason in table.refused(*ruling, table.bob.send("resend", "g"))["message"]

    def test_a_result_ends_the_game_and_is_replaced_only_on_purpose(self, table):
        drawn = table.rule("result", "draw", table.bob.send("resend", "g"))
        assert table.alice.ok("receive", drawn)["result"]["text"] == "a draw, by ruling"
        assert "already has a result" in table.refused("result", "red", drawn)["message"]
        assert table.refused("correction", "set Guards at 0102", drawn)["kind"] == "out-of-turn"
        assert table.alice.ok("receive", table.rule("result", "red", drawn, "--anyway"))["result"]["winner"] == "red"

    def test_the_later_result_stands_though_the_referees_clock_has_gone_back(self, table):
        sent = table.bob.send("resend", "g")
        with freeze_time("2031-05-02"):
            drawn = table.rule("result", "draw", sent)
        with freeze_time("2031-05-01"):
            changed = table.rule("result", "red", drawn, "--anyway")
        assert table.alice.ok("receive", changed)["result"]["winner"] == "red"

    def test_the_same_correction_is_not_ruled_twice(self, table):
        ruling = table.rule("correction", "set Guards at 0102", table.bob.send("resend", "g"))
        assert "that very ruling" in table.refused("correction", "set Guards at 0102", ruling)["message"]

    def test_a_mistaken_key_is_put_right(self, table):
        wrong, right = Person(table.folder, "Carol"), Person(table.folder, "Dave")
        first = table.rule("reseat", "blue", wrong.key, table.bob.send("resend", "g"))
        right.ok("receive", table.rule("reseat", "blue", right.key, first, "--anyway"), "--name", "g")
        status = table.alice.ok("receive", right.move(None, "--confirm", "none"))
        assert (status["players"]["blue"], status["my_move"]) == ("Dave", True)

    def test_a_new_witness(self, table, tmp_path):
        new, url = Person(tmp_path, "Witness"), "https://dice.example.org"
        assert "no witness" in table.refused("witness", url, "--key", new.key, table.bob.send("resend", "g"))["message"]
        terms = Terms(referee=table.rita.key, witness_url="https://gone.example.org")
        sitting = Sitting(catalog.resolve("open"), catalog.find_ruleset("open"), 0, terms)
        sitting.join()
        sitting.write("roll 1d6 for luck")
        ruling = table.rule("witness", url, "--key", new.key, table.file("game.pbem", sitting.log()))
        (judgement,) = judge_files(find_logs(ruling.read_bytes(), "ruling").logs, catalog.find_ruleset)
        sitting.pool, sitting.signers["witness"] = judgement.pool, Home(new.home).signer()
        for _ in ("the new witness joins", "the roll is asked again", "the witness reveals"):
            sitting.write()
        assert (sitting.history.witness_url, len(sitting.replay().verdict.rolls)) == (url, 1)
