"""Two players and their referee, at the command line."""

import json
import shutil
from pathlib import Path

from adjudicator.desk.home import Home
from adjudicator.log.lines import signed_line
from tests.support.people import Person, pair, run

SCENARIO = """
seats = ["red", "blue"]
[map]
hexes = "0101 to 0404"
[pieces.red]
Guards = "0101"
[pieces.blue]
Militia = "0404"
"""


class Table:
    """Alice is red and has the pen, after entries 0 and 1."""

    def __init__(self, folder, more=""):
        self.folder, self.rita = folder, Person(folder, "Rita")
        (folder / "ford.toml").write_text(SCENARIO + more)
        self.alice, self.bob = pair(folder, folder / "ford.toml", "--referee", self.rita.key, "--days", 3, "--grace", 1)

    def file(self, name, *parts):
        (self.folder / name).write_bytes(b"".join(parts))
        return self.folder / name

    def rule(self, *arguments):
        return self.rita.send("referee", "rule", *arguments)

    def refused(self, *arguments):
        """The fault of a ruling that must not be signed."""
        ran = self.rita.run("referee", "rule", *arguments, "-o", out := self.folder / "unsigned.txt", "--json")
        assert ran.status != 0 and not out.exists()
        return ran.json["fault"]

    def backup(self, person):
        return shutil.copytree(person.home, self.folder / "backup")


def lines(person):
    return person.log().splitlines(keepends=True)


def resigned(line, person, **fields):
    """The line with fields replaced, under this person's signature."""
    return signed_line(json.loads(line)["body"] | fields, Home(person.home).signer()) + b"\n"


def review(*files):
    """The finding, once `verify` has confirmed it from the proof file alone."""
    ran = run("referee", "review", *files, "--json")
    found = ran.json
    verified = run("verify", found["proof"], "--json")
    assert (verified.status, verified.json["fault"]) == (ran.status, found["fault"])
    assert found["fault"] or verified.json["head"] == found["verdict"]["head"]
    return found


def blame(found):
    return found["fault"] and (found["fault"]["kind"], found["fault"]["entry"], found["signed_by"])


def said(found, section):
    return "\n".join(found[section])


def entries_in(proof):
    parsed = map(json.loads, Path(proof).read_bytes().splitlines())
    return [line["body"]["n"] for line in parsed if "n" in line.get("body", ())]
