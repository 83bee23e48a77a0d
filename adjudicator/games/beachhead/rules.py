"""The ruleset, opened at one scenario."""

from random import Random

from adjudicator.games.beachhead.box import Box
from adjudicator.games.beachhead.errata import ERRATA
from adjudicator.games.beachhead.notes import FIRE_PLAN, SET_UP, TANK_PLAN
from adjudicator.games.beachhead.sequence import Battle
from adjudicator.games.beachhead.tables import FIRE_TABLE, HIT_TABLE, KILL_TABLE, MELEE_TABLE
from adjudicator.games.beachhead.units import MARKS
from adjudicator.hexkit.rules import GridRules
from adjudicator.rulekit import Bot, Names, NoteKind, Scenario, Verb
from adjudicator.rulekit.displayed import DisplayedRules
from adjudicator.rulekit.unpublished import Fixes


class BeachheadRules(DisplayedRules, GridRules):
    box: Box
    overridable = True  # all that we know of ASL itself is second-hand
    states = MARKS
    tables = (FIRE_TABLE, MELEE_TABLE, HIT_TABLE, KILL_TABLE)

    def __init__(self, scenario: Scenario, edition: int) -> None:
        self.fixes = Fixes(ERRATA, edition)
        box = self.box = Box(scenario)
        self.seats = box.seats
        self.rehearsals = box.special.free_sight  # trial dice would show whether a line is clear
        self.pieces: Names = box.pieces
        self.grid = box.ground.grid
        self.places = box.hexes
        self.verbs = dict(box.verbs)
        if box.data.victory is None and self.fixes.fixed("card-victory"):
            winners = Names("winner", (*box.seats, "draw"))
            self.verbs["victory"] = Verb(
                "victory SIDE|draw", "read the winner from the card", lambda it: it.name(winners)
            )
        self.standing = box.grammar.standing()
        hexes = self.grid.names
        self.note_kinds = {
            FIRE_PLAN: NoteKind(4096, hexes),
            TANK_PLAN: NoteKind(2048, hexes),
            SET_UP: NoteKind(1024, hexes + box.stacks),
        }
        usage = "UNIT [not] MARK | at HEX | facing SPINE | eliminated"
        self.correction = Verb(usage, "set a unit right", box.grammar.change)

    def start(self) -> Battle:
        return Battle(self, self.box)

    def bot(self, seat: str, random: Random) -> Bot:
        from adjudicator.games.beachhead.bot import Commander  # no replay needs it

        return Commander(seat, random)
