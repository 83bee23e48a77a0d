"""Directing an event on the page, and starting a game from the pairing that a director has sent."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from flask import Blueprint, Response, request
from pydantic import Field

from adjudicator import limits
from adjudicator.archive import site
from adjudicator.archive.privacy import Policy
from adjudicator.archive.rows import as_csv
from adjudicator.catalog import differences
from adjudicator.desk.profile import public_key_in
from adjudicator.desk.signing import now
from adjudicator.errors import Malformed
from adjudicator.events import plan, reading
from adjudicator.events.bouts import Ruled
from adjudicator.events.folder import EventFolder, names_in
from adjudicator.events.publishing import contents
from adjudicator.events.report import Report
from adjudicator.events.tickets import ticket_in
from adjudicator.page.bodies import Body, Files, Upload, logs_in, named_logs
from adjudicator.page.lobby import starting
from adjudicator.page.lobby.briefing import briefing
from adjudicator.page.lobby.sending import begun
from adjudicator.page.lobby.uploads import unpacked
from adjudicator.page.room import body, download, room
from adjudicator.ruleset.contract import Json
from adjudicator.sheets.toml import read_toml

routes = Blueprint("events", __name__)


class Typed(Body):
    name: str
    email: str
    key: str


class Founding(starting.Starting):
    """With no `referee`, the director is the referee."""

    system: plan.System
    match: bool
    entrants: Annotated[list[Typed], Field(max_length=limits.ENTRANTS + 1)]


class Pair(Body):
    players: tuple[str, str]


class Awarding(Pair):
    """The first of the `players` is the winner, if there is one. With no `reason`, an award is taken back."""

    result: Ruled
    reason: str


class Rekeying(Body):
    entrant: str
    key: str


def _event(name: str) -> EventFolder:
    return EventFolder.find(room().home, name)


@routes.get("/events")
def events() -> Json:
    return {"events": [status(name) for name in names_in(room().home)]}


@routes.get("/events/<name>")
def status(name: str) -> Json:
    return Report(_event(name), now()).json()


@routes.post("/events")
def found() -> Json:
    given, home = body(Founding), room().home
    scenario = starting.resolved(given)
    terms = starting.terms_in(given)
    terms = replace(terms, referee=terms.referee or home.identity.key)
    entrants = [plan.entrant(it.name, it.email, it.key) for it in given.entrants]
    signed = plan.signed_plan(home, given.name or "", scenario, terms, entrants, system=given.system, match=given.match)
    return {"name": EventFolder.create(home, signed, scenario).name}


def event_file(files: Sequence[Upload]) -> Upload | None:
    tomls = (it for it in files if it.name.lower().endswith((".toml", ".toml.txt")))
    return next((it for it in tomls if "entrants" in read_toml(it.data, it.name)), None)


@routes.post("/event-file")
def found_from_file() -> Json:
    files, home = body(Files).files, room().home
    if (file := event_file(files)) is None:
        raise Malformed("None of these is an event's file, which names its entrants.")
    with unpacked(files) as paths:
        return {"name": EventFolder.create(home, *reading.read_event(paths[file.name], home)).name}


@routes.post("/entrants")
def entrants() -> Json:
    """A spreadsheet's rows, for the form."""
    file = body(Upload)
    return {"entrants": reading.entrants_in(file.data, file.name)}


@routes.post("/events/<name>/files")
def add(name: str) -> Json:
    logs, problems = named_logs(body(Files).files)
    intake = _event(name).add(logs, now())
    return {"changed": len(intake.changed), "problems": [*problems, *intake.problems]}


@routes.post("/events/<name>/ticket")
def ticket(name: str) -> Json:
    report = Report(_event(name), now())
    bout = report.schedule.between(*map(report.plan.find, body(Pair).players))
    made = report.event.ticket(bout, report.now)
    to = [side.email for side in made.pair.sides if side.email]
    return {"text": made.text(room().home.signer()), "file": made.filename, "title": made.title, "to": to}


@routes.post("/events/<name>/award")
def award(name: str) -> Json:
    given = body(Awarding)
    _event(name).award(*given.players, given.result, given.reason)
    return {}


@routes.post("/events/<name>/key")
def rekey(name: str) -> Json:
    given = body(Rekeying)
    _event(name).change_key(given.entrant, public_key_in(given.key))
    return {}


@routes.get("/events/<name>/<any(results, standings):table>")
def spreadsheet(name: str, table: str) -> Response:
    report = Report(_event(name), now())
    rows = report.standings() if table == "standings" else list(report.results())
    return download(f"{report.event.name}-{table}.csv", as_csv(list(rows[0]), rows), "text/csv")


@routes.get("/events/<name>/exposure")
def exposure(name: str) -> Json:
    """What the event's site would make public, besides names and moves."""
    event = _event(name)
    found = site.survey(contents(Report(event, now())), Policy())
    return {
        "games": len(found),
        "addresses": sorted({address for it in found for address in it.addresses}),
        "chat": [line for it in found for line in it.chat],
        "own_pack": event.scenario.pack == "owner",
    }


@routes.get("/events/<name>/site")
def published(name: str) -> Response:
    event, policy = _event(name), Policy(packs="packs" in request.args)
    return download(f"{event.name}-site.zip", site.zipped(contents(Report(event, now())), policy), "application/zip")


@routes.get("/events/<name>/games/<id>")
def log(name: str, id: str) -> Response:
    event = _event(name)
    if id not in event.decisions().games:
        raise Malformed("This event has no such game. Reload the page.")
    return download(f"{event.name}-{id[:12]}.pbem", event.log(id))


def pairing_in(logs: list[bytes]) -> Json | None:
    """What a player is shown of a director's pairing, before anything is signed. None if these are other logs."""
    if (ticket := ticket_in(logs)) is None:
        return None
    home, scenario = room().home, ticket.scenario
    if not home.exists:
        raise Malformed("This pairing is for the key that you gave the director. Choose that key's file first.")
    side, (first, second) = ticket.side_of(home.identity.key), ticket.pair.sides
    return {
        **briefing(scenario),
        "heading": ticket.title,
        "name": home.name_for(scenario.title),
        "side": side.seat,
        "starts": side == first,
        "against": (second if side == first else first).name,
        "begun": ticket.begun_in(home),
        "conditions": list(ticket.facts.items()),
        "warnings": differences(scenario),
    }


@routes.post("/pairing")
def start() -> Json:
    given = body(starting.Joining)
    if (ticket := ticket_in(logs_in(given.files))) is None:
        raise Malformed("That is not a pairing. Drop the file that the director sent you.")
    with room().lock:
        return begun(ticket.start(room().home, given.name))
