"""What an event's site shows: the standings, and every game that counts."""

from collections.abc import Iterator

from adjudicator.archive.records import sum_up
from adjudicator.archive.rows import Row
from adjudicator.archive.site import Contents
from adjudicator.catalog import differences
from adjudicator.events.report import Report
from adjudicator.log.keys import fingerprint


def contents(report: Report) -> Contents:
    games = sorted(_games(report), key=lambda game: (game["round"], game["started"]), reverse=True)
    sum_up(games, [game.leg for bout in report.schedule.bouts for game in bout.games if game and game.leg])
    return Contents(report.plan.terms.event, games, report.standings(), report.event.log, list(report.awards()))


def _games(report: Report) -> Iterator[Row]:
    """Each player goes by the name and key that the standings give them."""
    scenario = report.event.scenario
    alike = {"title": scenario.title, "pack": scenario.pack, "differences": " ".join(differences(scenario))}
    for bout in report.schedule.bouts:
        for leg, game in enumerate(bout.games):
            if game is not None and game.begun:
                entrants = [report.plan.entrants[player] for player in bout.seated(leg)]
                sides = [
                    side.model_dump() | {"name": it.name, "fingerprint": fingerprint(it.keys[-1])}
                    for side, it in zip(game.sides, entrants, strict=True)
                ]
                players = " v ".join(it.name for it in entrants)
                yield (
                    game.model_dump()
                    | alike
                    | {"event": None, "round": bout.pairing.round, "sides": sides, "players": players}
                )
