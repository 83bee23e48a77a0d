"""The ruleset at one scenario, and a game as the engine sees it."""

from collections.abc import Mapping, Sequence
from random import Random

from adjudicator.games.guards_armoured import grammar, learning, sequence, stating
from adjudicator.games.guards_armoured.barrage import BARRAGE_TABLE
from adjudicator.games.guards_armoured.box import Box
from adjudicator.games.guards_armoured.combat import result_name
from adjudicator.games.guards_armoured.data import RESULTS, SEATS, Data
from adjudicator.games.guards_armoured.errata import ERRATA
from adjudicator.games.guards_armoured.state import STATES, State
from adjudicator.games.guards_armoured.supply import REPLACEMENT_TABLE
from adjudicator.hexkit.loading import check_edition, check_seats
from adjudicator.rulekit import Bot, Game, Scenario
from adjudicator.rulekit.displayed import DisplayedGame, DisplayedRules
from adjudicator.rulekit.unpublished import Fixes, Form, Row


class Campaign(DisplayedGame, State):
    async def segment(self) -> None:
        await sequence.segment(self)

    def correct(self, correction: object) -> None:
        stating.correct(self, correction)

    def contradicts(self, correction: object) -> bool:
        if not isinstance(correction, grammar.Stating) or not self.fixed("any-fact"):
            return False
        return self.known.contradicts(learning.statements_of(self, correction.statements))

    def place_names(self) -> Mapping[str, Sequence[str]]:
        entries = {f"Entry {name}": (place,) for name, place in self.entries.items()}
        return {name: place.hexes for name, place in self.box.places.items()} | entries

    def stated(self) -> Mapping[str, Sequence[Row]]:
        return stating.stated_rows(self)

    def forms(self) -> Sequence[Form]:
        return stating.forms(self)


class GuardsRules(DisplayedRules):
    box: Box
    seats = SEATS
    states = STATES

    def __init__(self, scenario: Scenario, edition: int) -> None:
        self.fixes = Fixes(ERRATA, edition)
        check_seats(scenario, SEATS)
        self.box = box = Box(Data.model_validate(scenario.data))
        chits = box.data.effects or box.settings.events_return or box.settings.attack_events is not None
        check_edition(self.fixes, "event-effects", "a pack that has the event chits' figures", used=chits)
        check_edition(self.fixes, "owners-victory", "a pack that has victory conditions", used=box.scores)
        read = grammar.Reader(box, any_fact=self.fixes.fixed("any-fact"))
        self.verbs = grammar.verbs(read)
        self.standing = grammar.standing(read)
        self.correction = grammar.correction(read)
        self.pieces = box.counter_names
        self.places = box.hex_names
        self.overridable = box.stand_ins is None
        self.results = {"weather": tuple(box.weather), "result": tuple(map(result_name, RESULTS))}
        self.tables = (box.odds.name, sequence.WEATHER_TABLE)
        if box.stand_ins:
            self.results["barrage"] = ("hit", "suppressed", "miss")
            self.tables += (BARRAGE_TABLE, REPLACEMENT_TABLE)

    def start(self) -> Game:
        return Campaign(self, self.box)

    def unchecked(self) -> Mapping[str, str]:
        return learning.unchecked(self.box)

    def adjacent(self, a: str, b: str) -> bool:
        return a in self.box.grid and b in self.box.grid and self.box.span(a, b)[0] == 1

    def bot(self, seat: str, random: Random) -> Bot:
        from adjudicator.games.guards_armoured.bot import Commander  # no replay needs it

        return Commander(self.box, seat, random)
