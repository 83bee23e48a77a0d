"""Memoir '44 at one scenario, as the engine sees it."""

from random import Random

from adjudicator.games.memoir44 import ambush, cards, sequence
from adjudicator.games.memoir44.box import Box
from adjudicator.games.memoir44.catalogue import card_help
from adjudicator.games.memoir44.data import Data
from adjudicator.games.memoir44.errata import ERRATA
from adjudicator.games.memoir44.forces import TRAIN
from adjudicator.games.memoir44.grammar import RESERVED, Grammar, SetFigures, SetHex
from adjudicator.games.memoir44.hexes import in_capitals
from adjudicator.games.memoir44.sides import SEATS
from adjudicator.games.memoir44.state import State
from adjudicator.games.memoir44.units import muster
from adjudicator.hexkit.rules import GridRules
from adjudicator.rulekit import Bot, Malformed, Names, Policy, Refusal
from adjudicator.rulekit.displayed import DisplayedGame, DisplayedRules
from adjudicator.rulekit.unpublished import Fixes, Unsupported
from adjudicator.text import listed


class Memoir(DisplayedGame, State):
    async def segment(self) -> None:
        await sequence.segment(self)

    def correct(self, correction: object) -> None:
        assert isinstance(correction, SetHex | SetFigures)
        unit = self.units[correction.unit]
        if unit.kind == TRAIN or unit.at is None:
            raise Refusal(None, "a train, or a unit off the board, is set right by taking a move back", piece=unit.id)
        if isinstance(correction, SetFigures):
            unit.figures = correction.figures
            unit.full = max(unit.full, unit.figures)
            return
        there = self.occupant.get(correction.at, unit)
        if there is not unit:
            raise Refusal("4", f"{correction.at} is occupied by {there.title}", piece=unit.id)
        self.put(unit, correction.at)


class MemoirRules(DisplayedRules, GridRules):
    box: Box
    seats = SEATS
    states = ("ordered", "camouflaged", "damaged")

    def __init__(self, data: Data, edition: int) -> None:
        data.check()
        if edition == 1 and (later := data.beyond_first_edition()):
            raise Unsupported(
                f"Version 0.1 of the program lacks what this scenario has: {listed(later[:12])}. Ask your opponent "
                "to upgrade, and invite them as usual; or else choose another scenario."
            )
        self.fixes = Fixes(ERRATA, edition)
        self.box = Box(data)
        self.grid = self.box.grid
        self.places = self.box.board.names
        self.pieces = _unit_names(self.box)
        grammar = Grammar(self.places, self.pieces)
        self.verbs = grammar.verbs()
        self.standing = grammar.standing()
        self.correction = grammar.correction()
        self.decks = {cards.DECK: cards.pile(self.box.cards)}
        self.card_help = {name: card_help(card) for name, card in self.box.cards.items()}

    def start(self) -> Memoir:
        return Memoir(self, self.box)

    def spelt(self, text: str) -> str:
        return in_capitals(text)

    def reacts(self, kind: str, policy: Policy, facts: object) -> bool:
        assert isinstance(facts, ambush.Assault)
        return ambush.springs(policy, facts)

    def bot(self, seat: str, random: Random) -> Bot:
        from adjudicator.games.memoir44.bot import Commander  # no replay needs it

        return Commander(seat, random)


def _unit_names(box: Box) -> Names:
    names = [unit.id for unit in muster(box)]
    for name in names:
        if names.count(name) > 1 or box.board.names.get(name) or name.lower() in RESERVED:
            raise Malformed(f'The unit name "{name}" is also a hex, a word of the orders or another unit. Rename it.')
    return Names("unit", names)
