"""Checking anybody's game, with no name or key: its verdict, a referee's review, and its replay. Nothing is stored."""

from flask import Blueprint

from adjudicator.catalog import find_ruleset
from adjudicator.errors import AdjudicatorError, Malformed
from adjudicator.log.pool import Pool, game_of
from adjudicator.page.bodies import Files, logs_in
from adjudicator.page.room import body
from adjudicator.page.verdicts import refused, verdicts
from adjudicator.replay.story import Story, story_of
from adjudicator.ruleset.contract import Json
from adjudicator.views.counters import sides_of
from adjudicator.views.page import replay_html
from adjudicator.views.wire import Reel, chart_json, subject_json

routes = Blueprint("checking", __name__)


class OneGame(Files):
    game: str


@routes.post("/verdict")
def verdict() -> Json:
    try:
        return verdicts(logs_in(body(Files).files))
    except AdjudicatorError as error:
        return refused(error)


def _story() -> Story:
    given = body(OneGame)
    if not (logs := [log for log in logs_in(given.files) if game_of(log) == given.game]):
        raise Malformed("These files hold no such game.")
    return story_of(Pool(logs), find_ruleset)


@routes.post("/replay")
def replay() -> Json:
    story = _story()
    reel = Reel(sides_of(frame.position for frame in story.frames))
    for frame in story.frames:
        reel.add(frame.position, frame.scene, frame.events, entry=frame.entry, seat=frame.seat)
    game = {"chart": chart_json(story.chart), "reel": reel.json(), "players": list(story.players.items())}
    return game | subject_json(story.scenario)


@routes.post("/replay-page")
def replay_page() -> Json:
    return {"html": replay_html(_story())}
