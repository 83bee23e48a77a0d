"""The routes of the game table: what a game is, and signing. Those of the draft and the log hang from these."""

from functools import partial

from flask import Blueprint

from adjudicator.authoring.thrift import Care
from adjudicator.desk import disk, signing
from adjudicator.desk.game import StoredGame
from adjudicator.desk.seatview import seat_view
from adjudicator.desk.terms import terms_of
from adjudicator.orders.grammar import SHARED
from adjudicator.page.lobby.listing import listed
from adjudicator.page.lobby.sending import answered
from adjudicator.page.room import Drafted, body, check_head, room
from adjudicator.page.table import drafting, journal
from adjudicator.post import witness
from adjudicator.post.records import record_of
from adjudicator.ruleset.contract import Json
from adjudicator.views import findings
from adjudicator.views.wire import chart_json, subject_json

routes = Blueprint("games", __name__)

routes.register_blueprint(drafting.routes)
routes.register_blueprint(journal.routes)


class Signing(Drafted):
    confirm: str | None = None
    anyway: bool = False
    careful: bool = False  # the plan is rehearsed first, as `check` did


def _game(name: str) -> StoredGame:
    return room().home.game(name)


@routes.get("/games/<name>")
def about(name: str) -> Json:
    with room().lock:
        game = _game(name)
        judgement = game.judgement
        line = listed(game.summary())
        history = judgement.played
        verdict = judgement.verdict
        rules = history.rules
        writes = line["mine"] and not judgement.over
        secrets = [] if writes else list(_private(game))
    facts = [
        fact
        for fact in findings.facts(verdict)
        if fact[0] not in (*history.players, "Rules", "Scenario", "Pack", "Event")
    ]
    return {
        **line,
        "mine": writes,
        "discloses": line["mine"] and judgement.over,
        "bot": room().bots.plays(game),
        "witness": witness.has_witness(judgement),
        "answering": _answering(game),
        "players": [(seat, player.name) for seat, player in history.players.items()],
        "chart": chart_json(rules.chart()),
        **subject_json(history.scenario),
        "badges": list(findings.badges(verdict)),
        "facts": [*terms_of(judgement), *facts],
        "terms": history.scenario.terms,
        "private": secrets,
        "verbs": [*((verb.usage, verb.help) for verb in history.runner.grammar.verbs.values()), *SHARED.items()],
        "conditions": {
            "results": list(rules.results.items()),
            "notes": list(rules.note_kinds),
            "states": rules.states,
            "seats": rules.seats,
            "correction": rules.correction and rules.correction.usage,
        },
    }


def _answering(game: StoredGame) -> str | None:
    """The way by which automatic answers could come. No log says who has them, so only the player can know."""
    ways = (key.partition(" ")[0] for key, way in record_of(game).ways.items() if way.follow)
    return None if witness.has_witness(game.judgement) else next(ways, None)


def _private(game: StoredGame) -> list[tuple[str, list[str]]]:
    seen = seat_view(game)
    hands = [(f"My hand: {deck}", list(cards.values())) for deck, cards in seen.hands.items() if cards]
    return [*hands, *((f"My sealed note: {label}", [text]) for label, text in seen.notes.items())]


@routes.post("/games/<name>/sign")
def sign(name: str) -> Json:
    game = _game(name)
    given = body(Signing)
    with room().lock, game.locked():
        check_head(game, given.head)
        orders, care = given.text or "", Care() if given.careful else None
        sign = partial(
            signing.move, game, orders, folder=game.path, anyway=given.anyway, confirm=given.confirm, care=care
        )
        following = len(game.judgement.played.entries) + 1
        sent = witness.signed(game, sign)
        if not sent.unsent:
            disk.remove(game.draft_path)
    done = answered(game, warnings=sent.warnings)
    return done | {"since": following if len(game.judgement.played.entries) > following else None}
