"""The open table, for any game that has no rules code."""

from collections.abc import Sequence

from adjudicator.engine.contract import Game, Json, Rules, Ruleset
from adjudicator.engine.orders import Rule, Verb
from adjudicator.engine.requests import Ask, Turn
from adjudicator.engine.sources import Folder, Listing, Scenario, Source


class Table(Game):
    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.seats = rules.seats
        self.played = 0

    async def segment(self) -> None:
        seat = self.seats[self.played % len(self.seats)]
        await Turn(seat)
        await Ask(seat, "Give your orders, then `end`.", ("end",), lambda order: None)
        self.played += 1

    def position(self) -> Json:
        turn, index = divmod(self.played, len(self.seats))
        return {"turn": turn + 1, "phase": self.seats[index], "score": dict.fromkeys(self.seats, 0), "pieces": []}


class TableRules(Rules):
    def __init__(self, seats: Sequence[str]) -> None:
        self.seats = tuple(seats)
        self.verbs = {"end": Verb("end", "End your turn.")}

    def start(self) -> Table:
        return Table(self)


class OpenTable(Ruleset):
    name = "open"
    title = "Open table"
    catalogue = (Rule("turn", "Seats take turns in order.", "owner"),)

    def scenarios(self, builtin: Folder) -> Sequence[Listing]:
        return (Listing("open", "Open table", ("first", "second")),)

    def resolve(self, source: Source) -> Scenario:
        return Scenario(name="open", title="Open table", ruleset="open", seats=["first", "second"], data={})

    def load(self, scenario: Scenario, edition: int) -> Rules:
        return TableRules(scenario.seats)


RULESET = OpenTable()
