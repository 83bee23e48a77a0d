"""Starting a game: the gallery of scenarios, a scenario's briefing, inviting, and joining."""

from dataclasses import asdict
from functools import cache
from pathlib import Path
from random import Random
from typing import Annotated

from flask import Blueprint, request
from pydantic import Field

from adjudicator import catalog
from adjudicator.authoring.notices import Terms
from adjudicator.desk import exchange, matches
from adjudicator.desk.profile import public_key_in
from adjudicator.desk.terms import PACKS, conditions_of, terms_of
from adjudicator.errors import Malformed
from adjudicator.log.bodies import WITNESS
from adjudicator.log.keys import spoken_fingerprint
from adjudicator.page import dress, modules, packs
from adjudicator.page.bodies import Files, Upload, logs_in
from adjudicator.page.lobby.briefing import briefing
from adjudicator.page.lobby.sending import begun
from adjudicator.page.lobby.uploads import scenario_and_overlay, scenario_suffixes, unpacked
from adjudicator.page.room import body, room
from adjudicator.post import witness
from adjudicator.post.witness_client import check_url
from adjudicator.replay.judgement import Judgement
from adjudicator.ruleset.contract import Json, Ruleset
from adjudicator.ruleset.sources import Listing, Scenario, Setting
from adjudicator.version import FORMAT
from adjudicator.views.svg import thumbnail_svg

routes = Blueprint("starting", __name__)


class Choosing(Files):
    """A built-in `scenario`, or else the one among `files`."""

    scenario: str = ""
    pack: str | None = None
    options: dict[str, str] = Field(default_factory=dict)
    overlay: Upload | None = None
    first_release: bool = False

    @property
    def format(self) -> int:
        return 1 if self.first_release else FORMAT

    module: modules.Chosen | None = None  # and then `files` has at most a saved game


class Starting(Choosing):
    name: str | None = None
    seat: str | None = None
    days: Annotated[int, Field(ge=1, le=4000)] = 7
    grace: Annotated[int, Field(ge=0, le=4000)] = 2
    witness: str = ""
    referee: str = ""
    opponents: dict[str, str] = Field(default_factory=dict)  # the public key that each of these seats is kept for
    bot: bool = False


class Joining(Files):
    name: str | None = None


class Continuing(Joining):
    seat: str | None = None


@routes.get("/scenarios")
def scenarios() -> Json:
    return {
        "scenarios": [_offered(ruleset, listing) for ruleset, listing in catalog.listings()],
        "suffixes": scenario_suffixes(),
        "packs": packs.stored(),
        "pack_names": PACKS,
    }


def _offered(ruleset: Ruleset, listing: Listing) -> Json:
    # A plug-in may give only the help of its options, and they are then typed as text.
    settings = {name: listing.settings.get(name) or Setting(name, help) for name, help in listing.options.items()}
    return {
        **{key: getattr(listing, key) for key in ("name", "title", "seats", "packs", "needs_pack", "about")},
        "options": list(listing.options.items()),
        "settings": [
            {**it._asdict(), "name": name, "choices": list(it.choices.items())} for name, it in settings.items()
        ],
        "game": ruleset.title,
        "ruleset": ruleset.name,
        "mails": " ".join(f"With dice from the {mode}: {cost}." for mode, cost in ruleset.mails.items()),
    }


def _is_built_in(name: str) -> bool:
    return any(listing.name == name for _, listing in catalog.listings())


@routes.get("/pictures")
def gallery_picture() -> Json:
    name = request.args.get("scenario", "")
    drawn = any(listing.name == name and not listing.needs_pack for _, listing in catalog.listings())
    return {"picture": _opening_picture(name) if drawn else None}


@cache
def _opening_picture(name: str) -> str | None:
    rules = catalog.rules_of(catalog.resolve(name, prefer="practice"))
    game = rules.start()
    return thumbnail_svg(chart, game.position(), game.scene()) if (chart := rules.chart()) else None


def resolved(given: Choosing, prefer: str | None = None) -> Scenario:
    if given.module:
        return modules.resolved(given.module, next(iter(given.files), None), given.overlay, given.options)
    pack: str | Path | None = given.pack
    if given.pack and given.pack.startswith("mine:"):
        pack = packs.folder(given.pack.removeprefix("mine:"))
    own, overlay = (None, None) if _is_built_in(given.scenario) else scenario_and_overlay(given.files)
    overlay = given.overlay or overlay
    with unpacked(given.files) as paths, unpacked([overlay] if overlay else []) as laid_over:
        return catalog.resolve(
            paths[own.name] if own else given.scenario,
            pack=pack,
            options=given.options,
            overlay=laid_over[overlay.name] if overlay else None,
            prefer=prefer,
            format=given.format,
        )


@routes.post("/scenarios")
def own_scenario() -> Json:
    """A dropped scenario, as the gallery would list it."""
    given = body(Choosing)
    scenario = resolved(given, prefer="practice")
    overlay, suggested = None, []
    if not given.module:
        own, overlay = scenario_and_overlay(given.files)
        with unpacked(given.files) as paths:
            suggested = catalog.suggestions(paths[own.name], overlay=paths[overlay.name] if overlay else None)
    ruleset = catalog.find_ruleset(scenario.ruleset)
    known = [listing for it, listing in catalog.listings() if it.name == ruleset.name]
    listing = Listing(
        scenario.name,
        scenario.title,
        tuple(scenario.seats),
        packs=tuple(dict.fromkeys(pack for listing in known for pack in listing.packs)),
        options={name: help for listing in known for name, help in listing.options.items()},
        settings={name: setting for listing in known for name, setting in listing.settings.items()},
    )
    return {**_offered(ruleset, listing), "overlay": overlay and overlay.name, "suggested": [*map(asdict, suggested)]}


@routes.post("/briefing")
def scenario_briefing() -> Json:
    scenario = resolved(body(Choosing), prefer="practice")
    return {**briefing(scenario), "name": room().home.name_for(scenario.title)}


@routes.post("/games")
def start() -> Json:
    given = body(Starting)
    scenario = resolved(given, prefer="practice" if given.bot else None)
    if given.bot:
        catalog.rules_of(scenario).bot(scenario.seats[0], Random(0))  # refused here, if there is none
    terms = Terms() if given.bot else terms_in(given)
    with room().lock:
        name = room().home.name_for(scenario.title) if given.name is None else given.name
        sent = exchange.new(room().home, scenario, name, seat=given.seat, terms=terms)
        dress.keep_boards(scenario.ruleset, given.files)
        if given.bot:
            room().bots.seat(sent.game)
        return begun(sent)


def terms_in(given: Starting) -> Terms:
    terms = Terms(
        answer_hours=24 * given.days,
        grace_hours=24 * given.grace,
        referee=public_key_in(given.referee) if given.referee.strip() else "",
        seat_keys={seat: public_key_in(key) for seat, key in given.opponents.items() if key.strip()},
        format=given.format,
    )
    return witness.witnessed(terms, given.witness) if given.witness.strip() else terms


def invitation(judgement: Judgement) -> Json:
    """What its reader should know before joining. They may have no key yet."""
    history = judgement.played
    home = room().home
    side = history.unjoined[0]
    if side == WITNESS:
        raise Malformed("This game's dice witness has not joined yet. Ask the sender to send the invitation again.")
    if history.invitation.dice == WITNESS:
        check_url(history.witness_url)
    if home.exists:
        exchange.check_seat_is_mine(history, home.identity.key)
    match = matches.invited(home, judgement)
    return {
        **briefing(history.scenario, history),
        "name": home.name_for(history.scenario.title),
        "side": side,
        "players": [
            {"side": seat, "name": player.name, "fingerprint": spoken_fingerprint(player.key)}
            for seat, player in history.players.items()
            if seat != WITNESS
        ],
        "conditions": [*([("Match", match)] if match else []), *conditions_of(judgement)],
        "facts": [*terms_of(judgement), ("My seat", side)],
        "warnings": [*exchange.cautions(home, judgement), *catalog.differences(history.scenario)],
    }


@routes.post("/join")
def join() -> Json:
    given = body(Joining)
    with room().lock:
        return begun(witness.join(room().home, exchange.one_game(logs_in(given.files)), given.name))


@routes.post("/continue")
def carry_on() -> Json:
    """With a key lost, invite to a new game that goes on from the old one."""
    given = body(Continuing)
    with room().lock:
        old = exchange.one_game(logs_in(given.files))
        name = given.name or room().home.name_for(old.played.scenario.title)
        return begun(exchange.carry_on(room().home, old, name, given.seat))
