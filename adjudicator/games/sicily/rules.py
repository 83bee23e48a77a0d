"""Sicily as the engine sees it."""

from collections.abc import Mapping, Sequence
from random import Random

from adjudicator.games.sicily import (
    campaign,
    combat,
    grammar,
    invasion,
    plots,
    reminders,
    sequence,
    statements,
    stating,
)
from adjudicator.games.sicily.box import ALLIES, AXIS, Box
from adjudicator.games.sicily.errata import ERRATA
from adjudicator.games.sicily.numbers import OPTIONAL
from adjudicator.games.sicily.state import ISOLATED, UNSUPPLIED, State
from adjudicator.games.sicily.us_landing import OPTIONS
from adjudicator.hexkit.loading import check_edition
from adjudicator.hexkit.rules import GridRules
from adjudicator.rulekit import Bot, Game, Refusal, Scenario
from adjudicator.rulekit.displayed import DisplayedGame, DisplayedRules
from adjudicator.rulekit.unpublished import Fixes, Form, Row


class Sicily(DisplayedGame, State):
    async def segment(self) -> None:
        await sequence.segment(self)

    def admit(self, seat: str, label: str) -> None:
        if label != plots.LABEL or self.box.historical:
            super().admit(seat, label)
        elif seat != ALLIES or self.phase != "plots":
            raise Refusal("31", "only the Allies seal a plot, and only before the Axis deploys")

    def vet(self, seat: str, label: str, text: str) -> list[Refusal]:
        return plots.vet(self.box, text) if label == plots.LABEL and not self.box.historical else []

    def correct(self, correction: object) -> None:
        if isinstance(correction, statements.Stating):
            stating.learning(self, correction, agreed=True)()
        elif isinstance(correction, grammar.Adjustment):
            stating.adjustment(self, correction)()
        else:
            raise TypeError("This is not a correction of Sicily's.")

    def contradicts(self, correction: object) -> bool:
        if not isinstance(correction, statements.Stating):
            return False
        return self.known.contradicts(stating.statements_of(self, correction, agreed=True))

    def place_names(self) -> Mapping[str, Sequence[str]]:
        return {row.name: (place,) for place, row in self.island.rows.items() if row.name}

    def stated(self) -> Mapping[str, Sequence[Row]]:
        return self.known.exported()

    def forms(self) -> Sequence[Form]:
        return statements.forms(self)


class SicilyRules(DisplayedRules, GridRules):
    box: Box
    seats = (ALLIES, AXIS)
    states = ("reduced", "supplied", UNSUPPLIED, ISOLATED, "afloat")

    def __init__(self, scenario: Scenario, edition: int) -> None:
        self.fixes = Fixes(ERRATA, edition)
        self.box = box = Box(scenario)
        check_edition(self.fixes, "us-landing", "the US landing", used=box.landing or OPTIONS & scenario.options.keys())
        check_edition(self.fixes, "axis-air", "a pack with these figures", used=OPTIONAL.keys() & box.numbers.keys())
        check_edition(self.fixes, "breakthrough", "breakthrough results", used="B" in "".join(box.combat.values()))
        self.pieces = box.units
        self.grid = box.island.grid
        self.places = box.hexes
        self.verbs = grammar.verbs(box, self.fixes)
        self.standing = grammar.standing(box)
        self.correction = grammar.correction(box, self.fixes)
        breakthroughs = {"result": ("breakthrough", "ordinary")} if self.fixes.fixed("breakthrough") else {}
        self.results = {"combat": ("won", "held", "lost"), **breakthroughs}
        self.note_kinds = {} if box.historical else {plots.LABEL: plots.NOTE}
        self.overridable = scenario.pack != "practice"
        tables = {
            combat.TABLE: True,
            invasion.TABLE: "drop scatter" in box.numbers,
            campaign.VARIABLE: "par 3" in box.numbers and not box.landing,
            campaign.WEATHER: "storm" in box.numbers and box.options.weather == "variable",
        }
        self.tables = tuple(name for name, used in tables.items() if used)

    def start(self) -> Game:
        return Sicily(self, self.box)

    def unchecked(self) -> Mapping[str, str]:
        return reminders.unchecked(Sicily(self, self.box))

    def bot(self, seat: str, random: Random) -> Bot:
        from adjudicator.games.sicily.bot import SicilyBot

        return SicilyBot(seat, random)
