"""What a player is shown before signing anything: a scenario's picture, its sides and its briefing."""

from collections import Counter

from adjudicator.catalog.plugins import find_ruleset, rules_of, scenarios_of
from adjudicator.page.modules import opening
from adjudicator.replay.history import History
from adjudicator.ruleset.contract import Json
from adjudicator.ruleset.sources import Scenario
from adjudicator.views.svg import position_svg, thumbnail_svg


def briefing(scenario: Scenario, history: History | None = None) -> Json:
    """With no `history`, it shows the scenario as play begins."""
    ruleset = find_ruleset(scenario.ruleset)
    rules = history.rules if history else rules_of(scenario)
    game = history.game if history else rules.start()
    chart = rules.chart()
    module = chart is not None and chart.tabletop is not None
    position, scene = game.position(), game.scene()
    pieces = Counter(piece["side"] for piece in position["pieces"])
    return {
        "title": scenario.title,
        "game": ruleset.title,
        "about": next((listing.about for listing in scenarios_of(ruleset)), ""),
        "picture": thumbnail_svg(chart, position, scene) if (chart or pieces) and not module else None,
        "whole_map": position_svg(chart, position, scene) if chart and not module else None,
        "table": opening(chart, game) if module else None,
        "caption": chart.caption if chart else "",
        "sides": [{"name": seat, "pieces": pieces[seat]} for seat in scenario.seats],
        "terms": scenario.terms,
    }
