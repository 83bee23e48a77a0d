"""The director's file, the tickets, and games that are not on the terms."""

import email

import pytest

from adjudicator.errors import Malformed
from adjudicator.events.reading import entrants_in
from adjudicator.log import armour
from adjudicator.log.lines import Attachment
from adjudicator.log.pool import Pool
from tests.events.directing import Club, pairing, table
from tests.support.people import Person, run

HEAD = 'event = "Two"\nscenario = "open"\npairing = "knock-out"\n'


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path, 2, 'scenario = "open"\npairing = "round robin"\ndays = 5')


def founded(club, text, sheet=b""):
    (club.folder / "two.toml").write_text(text.format(a=club["Ann"].key, b=club["Bob"].key), "utf-8")
    (club.folder / "Two.csv").write_bytes(sheet)
    return club.director.run("event", "new", club.folder / "two.toml", "--json")


def test_entrants_are_read_as_people_save_them(club):
    a, b = club["Ann"].key, club["Bob"].key
    sheet = (
        f"Entries so far;;\r\n\r\nPlayer;E-mail;Public key\r\nZoë;zoe@example.org;{a} zoe@laptop\r\n;;\r\nBob;;{b}\r\n"
    )
    text = 'Event = “Two”\nscenario = "OPEN"\npairing = "Knock out"\nmatch = "Yes"\nentrants = "two.csv"'
    report = founded(club, text, sheet.encode("cp1252")).json
    assert report["entrants"] == ["Zoë", "Bob"] and report["terms"]["Pairing"].startswith("knock-out, each pair")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('dayz = 3\nentrants = "entrants.csv"', "did you mean days?"),
        ('days = "a week"\nentrants = "entrants.csv"', "whole number of days"),
        ("", 'begins "entrants ="'),
        (f'overlay = "{"a" * 300}"\nentrants = "entrants.csv"', "There is no file"),
        ('[[entrants]]\nname = "Ann"\nkey = "{a}"', "this one has 1"),
        ('entrants = [{{name = "Ann", key = "{a}"}}, {{name = "Bob"}}]', "Bob has no key"),
        ('entrants = [{{name = "Ann", key = "{a}"}}, {{name = "Bob", key = "{a}"}}]', "same key as Ann"),
        ('entrants = [{{name = "Ann", key = "{a}"}}, {{name = "ann", key = "{b}"}}]', "Two entrants are called"),
        ('entrants = [{{name = "Ann", key = "{a}"}}, {{name = "Bob", key = "{b}", email = "b"}}]', "Bob: "),
        ('referee = "{a}"\nentrants = "entrants.csv"', "same key as the referee"),
    ],
)
def test_a_wrong_file_is_refused_with_the_cause(club, text, words):
    assert words in founded(club, HEAD + text).json["fault"]["message"]
    assert club.director.ok("event", "list") == ["cup"]


def test_an_event_is_never_replaced_by_one_of_its_name(club):
    assert "already direct" in club.director.run("event", "new", club.folder / "cup.toml").err


def test_only_its_entrants_can_take_the_seats_of_a_ticket(club, tmp_path):
    ((players, ticket),) = club.pair().items()
    first, second, stranger = club[players[0]], club[players[1]], Person(tmp_path, "Eve")
    assert "is not for your key" in stranger.run("join", ticket).err
    assert f"{players[0]} starts this game" in second.run("join", ticket).err
    assert "Give it to `adjudicator join`" in first.run("receive", ticket).err
    first.ok("join", ticket, "--name", "g", "-o", draft := tmp_path / "invitation.eml")
    assert email.message_from_bytes(draft.read_bytes())["To"] == f"{players[1]}@example.org, dora@example.org"
    assert "already started this game, as g" in first.run("join", ticket).err
    assert stranger.run("join", draft).status != 0
    verdict = run("verify", second.send("join", draft), "--json").json
    assert verdict["event"] == {"name": "Cup", "director": club.director.key}
    assert verdict["referee"] == club.director.key


def test_a_ticket_that_was_changed_is_refused(club):
    ((players, ticket),) = club.pair().items()
    (block,) = armour.blocks(ticket.read_text("utf-8"))
    parts = [it.data.replace(b"Bob@example", b"Eve@example") for it in Pool([block.open()]).attachments.values()]
    ticket.write_text(armour.wrap(b"\n".join(Attachment.of(it, as_text=True).line for it in parts), ""), "utf-8")
    assert club[players[0]].run("join", ticket, "--json").kind == "bad-signature"


@pytest.mark.parametrize(
    ("options", "reasons"),
    [
        (["--days", "400"], ["Time for a move: 400 days, where the event has 5 days.", "Referee: none, where"]),
        (["--days", "5", "--referee", "DIRECTOR"], ["It was not begun from the pairing"]),
    ],
)
def test_a_game_on_other_terms_is_flagged_and_does_not_score(club, options, reasons):
    options = [club.director.key if it == "DIRECTOR" else it for it in options]
    club["Bob"].send("join", club["Ann"].send("new", "open", "--name", "g", *options), "--name", "g")
    report = club.event("add", club["Bob"].send("resign", "g", "--yes"))
    (flagged,) = report["flagged"]
    assert [found[: len(wanted)] for found, wanted in zip(flagged["reasons"], reasons, strict=True)] == reasons
    assert table(report, "points") == [(1, "Ann", 0), (1, "Bob", 0)]


def test_a_second_game_for_one_pairing_does_not_replace_the_first(club, tmp_path):
    ((players, ticket),) = club.pair().items()
    club.lose("Ann", players, ticket)
    again = Person(tmp_path, players[0], "--key", club[players[0]].home / "identity.key", home="laptop")
    club[players[1]].send("join", again.send("join", ticket), "--name", "h")
    report = club.event("add", club[players[1]].send("resign", "h", "--yes"))
    assert "Only the first" in report["flagged"][0]["reasons"][0]
    assert table(report, "points") == [(1, "Bob", 1), (2, "Ann", 0)]


def test_a_strangers_game_is_left_out(club, tmp_path):
    ran = club.director.run("event", "add", "cup", Person(tmp_path, "Eve").send("new", "open", "--name", "g"))
    assert ran.status == 1 and "None of its players is an entrant" in ran.err and not club.event("status")["flagged"]


def test_an_entrant_with_a_new_key_keeps_their_results(tmp_path):
    club = Club(tmp_path, 3)
    club.lose("Cy", *club.pair().popitem())
    club.people["Bob"] = Person(tmp_path, "Bob", home="new-computer")
    club.event("rekey", "bo", club["Bob"].key)
    club.lose("Ann", *club.pair("--round", "3").popitem())
    report = club.event("status")
    assert table(report, "points")[0] == (1, "Bob", 2) and pairing(report, "Ann", "Cy")["state"] == "unsent"


def test_an_entrants_key_file_gives_one_row_and_an_endless_key_is_refused():
    row = {"key": "ssh-ed25519 AAAA+/=", "name": "Ann Lee", "email": "ann@example.org"}
    assert entrants_in(b"ssh-ed25519 AAAA+/= Ann Lee <ann@example.org>\r\n", "ann.txt") == [row]
    with pytest.raises(Malformed, match=r"ann\.txt"):
        entrants_in(b"ssh-ed25519 " + b"A" * 100_000 + b"\nAnn", "ann.txt")
