"""The director's one short file: an event's terms and its entrants. docs/referees/events.md shows one."""

import os
import re
from pathlib import Path
from typing import Any

from adjudicator import catalog
from adjudicator.authoring.notices import Terms
from adjudicator.desk.profile import Profile, public_key_in
from adjudicator.errors import Malformed
from adjudicator.events.plan import Entrant, Plan, System, entrant, signed_plan
from adjudicator.files.folders import DiskFolder, folder
from adjudicator.post.witness import witnessed
from adjudicator.ruleset.sources import Column, Row, Scenario, Sheet
from adjudicator.ruleset.words import fold, near
from adjudicator.sheets.formats import read_rows
from adjudicator.sheets.reading import Reading, heading, read_sheet
from adjudicator.text import decode, one_line

_NEEDED = ("event", "scenario", "pairing", "entrants")
_OPTIONAL = ("pack", "options", "overlay", "match", "days", "grace", "referee", "witness")
_SYSTEMS: dict[str, System] = {"roundrobin": "round robin", "knockout": "knock-out", "singleelimination": "knock-out"}
_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_KEY_LINE = re.compile(r"(?P<key>\S+ [\w+/=]++) ?(?P<name>[^<\n]*?)(?: <(?P<email>.*)>)?")
_COLUMNS = (
    Column("name", "text", "the entrant's name", key=True, aliases=("player", "entrant")),
    Column("email", "text", "their mail address", aliases=("mail", "address", "email address", "e-mail address")),
    Column("key", "text", "their public key", aliases=("public key",)),
)


def read_event(path: Path, director: Profile) -> tuple[Plan, Scenario]:
    """The file's terms, signed by the director. The other files that it names lie beside it."""
    beside = folder(path.parent)
    given = beside.toml(path.name)
    try:
        _check_keys(given, _NEEDED, _OPTIONAL)
        scenario = _scenario(given, beside)
        entrants = _entrants(given["entrants"], beside)
        system = _SYSTEMS.get(heading(str(given["pairing"])))
        if system is None:
            raise Malformed('pairing must be "round robin" or "knock-out".')
        match = _SWITCHES.get(fold(str(given.get("match", False))).strip())
        if match is None:
            raise Malformed("match must be true or false.")
        terms = _terms(given, beside, director)
        plan = signed_plan(director, str(given["event"]), scenario, terms, entrants, system=system, match=match)
    except Malformed as error:
        raise Malformed(f"{one_line(path.name)}: {error}") from None
    return plan, scenario


def _check_keys(table: dict[str, Any], needed: tuple[str, ...], optional: tuple[str, ...]) -> None:
    for key in table:
        if key not in (*needed, *optional):
            hint = near(key, [*needed, *optional]) or f"use {', '.join((*needed, *optional))}."
            raise Malformed(f'there is no use for "{one_line(key)[:60]}" here; {hint}')
    for key in needed:
        if key not in table:
            raise Malformed(
                f'it needs a line that begins "{key} =". `adjudicator event new --help` shows a whole file.'
            )


def _scenario(given: dict[str, Any], beside: DiskFolder) -> Scenario:
    def own(name: object) -> str | Path:
        """A file or folder beside the event's, if there is one of that name."""
        path = beside.path / str(name).replace("\\", "/")
        found = os.path.exists(path)  # noqa: PTH110 (it never raises, even on a name that is too long)
        return path if found and path.resolve().is_relative_to(beside.path.resolve()) else str(name)

    options = given.get("options", {})
    if not isinstance(options, dict):
        raise Malformed("give the options under a line [options], each as name = value.")
    return catalog.resolve(
        own(given["scenario"]),
        pack=own(given["pack"]) if "pack" in given else None,
        options={
            name: {True: "on", False: "off"}[it] if isinstance(it, bool) else str(it) for name, it in options.items()
        },
        overlay=Path(own(given["overlay"])) if "overlay" in given else None,
    )


def _terms(given: dict[str, Any], beside: DiskFolder, director: Profile) -> Terms:
    referee = str(given.get("referee", "director"))
    named = {"director": director.identity.key, "none": ""}
    key = named[fold(referee).strip()] if fold(referee).strip() in named else _key(referee, beside)
    terms = Terms(
        answer_hours=_hours(given, "days", usual=7, least=1),
        grace_hours=_hours(given, "grace", usual=2, least=0),
        referee=key and public_key_in(key),
    )
    return witnessed(terms, str(given["witness"])) if given.get("witness") else terms


def _hours(given: dict[str, Any], key: str, *, usual: int, least: int) -> int:
    days = str(given.get(key, usual)).strip()
    if not (days.isascii() and days.isdigit() and least <= int(days[:9]) <= 4000):
        raise Malformed(f"{key} must be a whole number of days, from {least} to 4000.")
    return 24 * int(days)


def _key(text: str, beside: DiskFolder) -> str:
    """A public key, given as itself or as the name of its `.pub` file."""
    return decode(beside.read(text.strip()), text) if text.strip().lower().endswith(".pub") else text


def _entrants(given: object, beside: DiskFolder) -> list[Entrant]:
    rows: list[Row]
    if isinstance(given, str):
        rows = entrants_in(beside.read(given), one_line(given))
    elif isinstance(given, list) and all(isinstance(row, dict) for row in given):
        rows = given
        for row in given:
            _check_keys(row, ("name",), ("email", "key"))
    else:
        raise Malformed("entrants must name a CSV file, or each entrant must have a section [[entrants]].")
    cells = ([str(row.get(column.name) or "") for column in _COLUMNS] for row in rows)
    return [entrant(name, email, _key(key, beside)) for name, email, key in cells]


def entrants_in(data: bytes, file: str) -> list[Row]:
    """A spreadsheet's rows, each with `name`, `email` and `key`. A public key's own file gives one."""
    if data.lstrip().startswith(b"ssh-") and (found := _KEY_LINE.fullmatch(decode(data).strip())):
        return [found.groupdict("")]
    reading = Reading()
    rows = read_rows(data, file, [word for column in _COLUMNS for word in (column.name, *column.aliases)])
    read_sheet(Sheet(file, "the entrants", _COLUMNS), rows, reading)
    if reading.problems:
        raise Malformed(one_line(str(reading.problems[0])))
    return reading.rows[file]
