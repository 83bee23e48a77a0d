"""The rules at one scenario: its orders, its names, its map and its bot."""

from collections.abc import Mapping
from random import Random

from adjudicator.games.danger_forward import grammar, rows, tables, written_orders
from adjudicator.games.danger_forward.box import Box, hex_names
from adjudicator.games.danger_forward.counters import HOLDING_BOXES, SIDES
from adjudicator.games.danger_forward.data import Data
from adjudicator.games.danger_forward.errata import ERRATA
from adjudicator.games.danger_forward.game import STATES, DangerForward
from adjudicator.hexkit.loading import check_edition, check_seats
from adjudicator.hexkit.rules import GridRules
from adjudicator.rulekit import Bot, Scenario, Verb
from adjudicator.rulekit.displayed import DisplayedRules
from adjudicator.rulekit.unpublished import Fixes


class DangerRules(DisplayedRules, GridRules):
    box: Box
    seats = SIDES
    states = STATES
    tables = tables.NAMES

    def __init__(self, scenario: Scenario, edition: int) -> None:
        self.fixes = Fixes(ERRATA, edition)
        check_seats(scenario, SIDES)
        self.box = box = Box(Data.model_validate(scenario.data), scenario.pack)
        check_edition(self.fixes, "written-orders", "the Orders rule", used=box.script.orders)
        check_edition(self.fixes, "named-beaches", "with the option landing", used=box.script.whole_sector)
        if box.script.orders:
            self.note_kinds = {written_orders.LABEL: written_orders.note_kind(box)}
        reader = grammar.Reader(box, any_fact=self.fixes.fixed("any-fact"))
        self.verbs = grammar.verbs(reader)
        self.standing = grammar.standing(reader)
        self.grid = box.grid
        self.pieces = box.piece_names
        self.places = hex_names(box.grid.names, *HOLDING_BOXES)
        self.results = {"snafu": ("fail", "partial", "full"), "activation": ("initial", "second")}
        self.correction = Verb(
            "PIECE at HEX | UNIT steps N | fact FACT", "set a piece or a fact right", reader.correction
        )
        self.overridable = box.pack != "practice"

    def start(self) -> DangerForward:
        return DangerForward(self, self.box)

    def unchecked(self) -> Mapping[str, str]:
        return rows.unchecked(self.box, ours=self.box.pack == "practice")

    def bot(self, seat: str, random: Random) -> Bot:
        from adjudicator.games.danger_forward.bot import Commander

        return Commander(seat, random)
