"""The replay page: a whole game in one HTML file that needs no network and no other file."""

import hashlib
import json
from collections.abc import Mapping

from adjudicator.catalog import differences
from adjudicator.desk.telling import as_read
from adjudicator.replay.story import Story
from adjudicator.text import printable
from adjudicator.views.counters import sides_of
from adjudicator.views.findings import alarms, badges, facts
from adjudicator.views.modules import packed
from adjudicator.views.templating import render
from adjudicator.views.wire import Reel, aids_json, cards_json, chart_json, subject_json


def replay_html(story: Story, *, passed_over: bool = False, links: Mapping[str, str] | None = None) -> str:
    """The same story always gives the same text. Nothing that a player wrote can become markup or script.

    The page has a switch for the orders that were passed over, and `passed_over` is how it is set at first.
    `links` lead to the rest of a site, by their words.
    """
    reel = Reel(sides_of(frame.position for frame in story.frames))
    for frame in story.frames:
        reel.add(frame.position, frame.scene, as_read(frame.events, story.spelt), entry=frame.entry, seat=frame.seat)
    last = story.frames[-1].entry
    game = {
        "chart": chart_json(story.chart),
        **subject_json(story.scenario),
        "players": list(story.players.items()),
        "reel": reel.json(),
        "kit": {"aids": aids_json(story.aids), "cards": cards_json(story.cards)},
        "opening": "" if story.verdict.valid else f"entry-{last}",
    }
    data = printable(json.dumps(game, separators=(",", ":"), ensure_ascii=False)).replace("<", "\\u003c")
    # No text in the game can hold the hash of itself, so none can pass for one of our scripts.
    nonce = hashlib.sha256(data.encode()).hexdigest()
    verdict = story.verdict.model_copy(update={"differences": differences(story.scenario)})
    return render(
        "replay.html",
        story=story,
        last=last,
        links=links or {},
        mapped=game["chart"] is not None,
        passed_over=passed_over,
        alarms=alarms(story.verdict, story.faults),
        badges=badges(verdict),
        facts=facts(verdict),
        data=data,
        nonce=nonce,
        modules=packed("views/assets/replay.js", nonce),
    )
