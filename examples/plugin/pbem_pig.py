"""Pig, the folk dice game, as an outside ruleset: throw to build up points, and end your turn before a 1 loses them."""

from collections.abc import Sequence
from random import Random
from typing import Any

from adjudicator import rulekit as kit

SEATS = ("north", "south")
GOAL = 50


class Pig(kit.Game):
    def __init__(self, rules: kit.Rules) -> None:
        super().__init__(rules)
        self.turn = 0
        self.banked = dict.fromkeys(SEATS, 0)
        self.at_stake = 0

    def position(self) -> dict[str, Any]:
        return {"turn": self.turn, "phase": "play", "score": dict(self.banked), "pieces": [], "stake": self.at_stake}

    async def segment(self) -> None:
        seat = SEATS[self.turn % 2]
        await kit.Turn(seat)
        while await kit.Ask(seat, "Throw, or end your turn.", ("throw", "end"), self.check) == "throw":
            die = (await kit.Roll(1, 6, f"{seat} throws", seat=seat, good="high")).total
            self.at_stake = 0 if die == 1 else self.at_stake + die
            if die == 1:
                break
        self.banked[seat] += self.at_stake
        self.tell("bank", f"{seat} banks {self.at_stake}, and has {self.banked[seat]}")
        self.turn, self.at_stake = self.turn + 1, 0
        if self.banked[seat] >= GOAL:
            self.result = kit.Result(seat, f"{seat} wins with {self.banked[seat]}")

    def check(self, order: kit.Order) -> str:
        if order.verb == "end" and not self.at_stake:
            order.breach("1", "you have thrown no die this turn, and must throw at least one")
        return order.verb


class Thrower:
    def write(self, pad: kit.Pad) -> None:
        if pad.ask is not None:
            pad.give("throw\nthrow\nthrow\nend")


class PigRules(kit.Rules):
    def __init__(self) -> None:
        self.seats = SEATS
        self.verbs = {"throw": kit.Verb("throw", "add a die to your stake; a 1 loses the stake")}

    def start(self) -> Pig:
        return Pig(self)

    def bot(self, seat: str, random: Random) -> Thrower:
        return Thrower()


class PigRuleset(kit.Ruleset):
    name = "pig"
    title = "Pig"
    catalogue = (kit.Rule("1", "A turn begins with a throw", "unverified"),)

    def scenarios(self, builtin: kit.Folder) -> Sequence[kit.Listing]:
        return [kit.Listing("pig", f"Pig, to {GOAL}", SEATS)]

    def resolve(self, source: kit.Source) -> kit.Scenario:
        return kit.Scenario(name="pig", title=f"Pig, to {GOAL}", ruleset="pig", seats=list(SEATS), data={})

    def load(self, scenario: kit.Scenario, edition: int) -> PigRules:
        return PigRules()


RULESET = PigRuleset()
