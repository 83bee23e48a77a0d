"""A director and two entrants, by clicks alone."""

import io
import re
import zipfile

from tests.page.client import Client, upload
from tests.page.visitor import visitor_at


def test_an_event_is_run_on_the_page(browser, tmp_path):
    bob = Client(tmp_path / "bob", "Bob")
    with (
        visitor_at(browser, tmp_path / "dora", "Dora", width=390, height=800) as dora,
        visitor_at(browser, tmp_path / "ann", "Ann") as ann,
    ):
        dora.click("Events")
        dora.click("Next: the terms")
        dora.click("Next: the entrants")
        dora.fill("The event’s name", "<b>Cup")
        ann.click("Settings")
        ann.click("Send my public key…")
        dora.drop("key.txt", ann.download("Save the file"))
        ann.click("Done")
        dora.upload(
            "Choose key files, or a CSV file…", "entrants.csv", f"Name;Key\nBob;{bob.home.identity.key}".encode()
        )
        assert not dora.serious()
        dora.click("Sign the terms")
        assert "<b>Cup" in dora.text and "They have not been sent their pairing." in dora.text
        dora.click("Send the pairing")
        ticket = dora.download("Save the file")
        dora.click("Done")
        assert "Ann owes the invitation, by " in dora.text

        assert not bob.post("files", files=[upload("pairing.txt", ticket)])["pairing"]["starts"]
        ann.drop("pairing.txt", ticket)
        assert "You play Allies, against Bob." in ann.text and not ann.serious()
        ann.click("Write the invitation")
        bob.post("join", name="g", files=[upload("invitation.txt", ann.sent().encode())])
        dora.drop("answer.txt", bob.file("move"))
        assert "Ann owes a move" in dora.text

        dora.click("Decide…")
        dora.click(dora.scope.get_by_label("Bob wins"))
        dora.fill("Why", "Ann has withdrawn")
        dora.click("Decide it")
        assert "Final standings" in dora.text and not dora.serious()
        assert (
            ",Bob,\"Bob won, by the director's decision" in dora.download("Save the results as a spreadsheet").decode()
        )
        dora.click("Publish as a web site…")
        site = zipfile.ZipFile(io.BytesIO(dora.download("Save the site")))
        index = site.read("index.html").decode()
        links = set(re.findall(r'href="((?:games|players)/[^"]*)"', index))
        assert "&lt;b&gt;Cup" in index and len(links) == 4 and links == set(site.namelist()) - {"index.html"}
        dora.page.keyboard.press("Escape")
        dora.click("My events")
        assert "Won by Bob" in dora.text


def test_an_events_file_that_is_dropped_is_not_taken_for_a_scenario(tmp_path):
    dora, *entrants = (Client(tmp_path / name, name) for name in ("Dora", "Ann", "Bob"))
    rows = "".join(f"{it.home.identity.name},{it.home.identity.key}\n" for it in entrants)
    terms = b'event = "Cup"\nscenario = "open"\npairing = "knock-out"\nentrants = "Our club.csv"'
    files = [upload("cup.toml", terms), upload("Our club.csv", f"name,key\n{rows}".encode())]
    assert dora.post("files", files=files)["kind"] == "event"
    assert "drop them all together" in dora.refused("event-file", files=files[:1])
    assert dora.get(f"events/{dora.post('event-file', files=files)['name']}")["entrants"] == ["Ann", "Bob"]
