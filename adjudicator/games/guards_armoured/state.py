"""The state of one game, and the small changes that every rule makes to it."""

from collections.abc import Iterable
from copy import copy
from typing import Self

from adjudicator.games.guards_armoured.box import Box
from adjudicator.games.guards_armoured.data import SEATS, turn_label
from adjudicator.games.guards_armoured.facts import CounterRow, EntryRow, ObjectiveRow, Rulebook, Values
from adjudicator.hexkit.known import Statement
from adjudicator.hexkit.stacks import HexGame
from adjudicator.rulekit import Facts, Rules
from adjudicator.rulekit.unpublished import Json

ELIMINATED = "Eliminated"
TO_SET_UP = "To set up"
STATES = ("depleted", "unsupplied", "suppressed")


class State(HexGame):
    def __init__(self, rules: Rules, box: Box) -> None:
        super().__init__(rules, box.grid, box.owners)
        self.pack = box  # as the game began
        self.box = box  # with what has been stated since
        self.turn = box.first_turn
        self.phase = "set-up"
        self.to_set_up = [box.settings.first_setup, self.enemy_of[box.settings.first_setup]]
        self.weather: str | None = None
        self.cup: list[str] = []
        self.active: str | None = None
        self.holding: dict[str, int] = {}  # formations that pass until the enemy is this near
        self.idle = False  # nobody has been asked for orders in this turn
        self.held_for = 0  # turns running at whose end the British have held the objective

        self.gone: set[str] = set()
        self.depleted: set[str] = set()
        self.unsupplied: set[str] = set()
        self.suppressed: set[str] = set()
        self.forts = dict(sorted(box.data.forts.items()))

        # In the present activation:
        self.moved: set[str] = set()
        self.acted: set[str] = set()
        self.retreated: set[str] = set()
        self.far: set[str] = set()  # out of command
        self.attacked: set[str] = set()
        self.barraged: set[str] = set()

        self.known = box.known  # with what the players have stated since
        self.first_forts: dict[str, str] = {}  # declared in the set-up
        self.drawn: list[int] = []  # the event chits that are out of the cup
        self.unspent: list[int] = []  # those drawn by hand in this activation, which wait for its next attack
        self.visitors: dict[str, str] = {}  # the side that was the last to stand in each hex
        self.streaks: dict[str, int] = {}  # turns running that each objective has been held by the side it `wins` for
        self.awarded = dict.fromkeys(SEATS, 0)  # victory points that the players have declared

    def copy(self) -> Self:
        """Every container here holds only values that never change, so one level is enough."""
        twin = copy(self)
        twin.__dict__ = {
            name: value.copy() if isinstance(value, dict | list | set) else value for name, value in vars(self).items()
        }
        return twin

    def enemy(self, unit: str) -> str:
        """The side that a unit fights against."""
        return self.enemy_of[self.owners[unit]]

    def values(self, unit: str) -> Values:
        return self.known.rows(CounterRow)[unit]

    @property
    def entries(self) -> dict[str, str]:
        """The hex of each entry, where that is known."""
        return self.known.column(EntryRow, "hex")

    @property
    def event_chits(self) -> int | None:
        return self.known.rows(Rulebook)[()].event_chits

    def learn(self, statements: Iterable[Statement]) -> None:
        self.known = self.known.learn(*statements)
        self.forget_zones()

    def due(self, unit: str) -> bool:
        """Whether it may come on now."""
        arrives = self.box.counters[unit].arrives
        return arrives is not None and arrives <= self.turn and unit not in self.at and unit not in self.gone

    def crowd(self, place: str, joining: Iterable[str] = ()) -> int:
        """How many counters would count toward the stacking limit."""
        return sum(not self.box.counters[unit].hq for unit in {*self.stacks.get(place, ()), *joining})

    def fits(self, place: str, joining: Iterable[str]) -> bool:
        limit = self.box.settings.stacking
        return limit is None or self.crowd(place, joining) <= limit

    def fights(self, unit: str) -> bool:
        """HQs and guns have no zone of control, and hold no objective."""
        return not self.box.counters[unit].hq and self.values(unit).attack != 0

    def zone_of(self, unit: str) -> tuple[str, ...]:
        if self.box.settings.zones == "stop" and self.fights(unit):
            return self.box.touching(self.at[unit])
        return ()

    def shelter(self, place: str) -> int:
        """What a hex's terrain and fortification are known to add to the dice of an attack on it."""
        box = self.box
        grounds = (box.chart.get(box.terrain.get(place, "")), box.fortifications.get(self.forts.get(place, "")))
        return sum(ground.modifier or 0 for ground in grounds if ground)

    def put(self, unit: str, place: str, /) -> None:
        """A stack is kept in the order of its units' names, which is the order of its losses and retreats."""
        if self.phase != "set-up":
            self.visitors |= dict.fromkeys((self.at.get(unit, place), place), self.owners[unit])
        super().put(unit, place)
        self.stacks[place] = tuple(sorted(self.stacks[place]))
        self.gone.discard(unit)

    def eliminate(self, unit: str, why: str = "") -> None:
        place = self.at.get(unit)
        self.lift(unit)
        self.gone.add(unit)
        for marked in self._marks().values():
            marked.discard(unit)
        self.tell("eliminated", f"{unit} is eliminated{why}", piece=unit, at=place)

    def deplete(self, unit: str) -> None:
        if unit in self.depleted:
            self.eliminate(unit, ", being already depleted")
        else:
            self.depleted.add(unit)
            self.tell("depleted", f"{unit} is depleted", piece=unit, at=self.at[unit])

    def restore(self, unit: str) -> None:
        self.depleted.discard(unit)
        self.tell("restored", f"{unit} is back at full strength", piece=unit, at=self.at[unit])

    def states(self, unit: str) -> tuple[str, ...]:
        return tuple(state for state, marked in self._marks().items() if unit in marked)

    def where(self, unit: str) -> str:
        """Its hex or box."""
        if unit in self.at:
            return self.at[unit]
        if unit in self.gone:
            return ELIMINATED
        entry = self.box.counters[unit].formation.entry
        return f"Entry {entry}" if entry else TO_SET_UP

    def facts(self, piece: str) -> Facts:
        gone = piece in self.gone
        steps = 1 if piece in self.depleted else 2
        return Facts(
            self.where(piece),
            steps=0 if gone else steps,
            gone=gone,
            retreated=piece in self.retreated,
            states=self.states(piece),
        )

    def holder(self, objective: ObjectiveRow) -> str | None:
        return self.occupier(objective.hex) or self.visitors.get(objective.hex, objective.holder)

    def score(self, seat: str) -> int:
        """Victory points, as far as an owner has given them. Until then, the enemy counters eliminated."""
        kills = sum(self.owners[unit] != seat for unit in self.gone)
        if not self.box.scores and not any(self.awarded.values()):
            return kills
        held = (row for row in self.box.data.objectives or () if self.holder(row) == seat)
        each = getattr(self.box.settings, f"{seat}_kill") or 0
        return each * kills + sum(getattr(row, seat) or 0 for row in held) + self.awarded[seat]

    def position(self) -> Json:
        at = self.at
        pieces: dict[str, Json] = {
            unit: {"id": unit, "side": side, "at": at[unit] if unit in at else self.where(unit)}
            for unit, side in self.owners.items()
        }
        for state, marked in self._marks().items():
            for unit in marked:
                pieces[unit][state] = True
        return {
            "turn": turn_label(self.turn),
            "phase": self.phase,
            "weather": self.weather,
            "active": self.active,
            "cup": list(self.cup),
            "score": {side: self.score(side) for side in SEATS},
            "pieces": list(pieces.values()),
            "fortifications": dict(self.forts),
            "event_chits_out": list(self.drawn),
            "bridge_held_for": self.held_for,
            **(self.known.position() if self.fixed("any-fact") else {}),
        }

    def _marks(self) -> dict[str, set[str]]:
        return dict(zip(STATES, (self.depleted, self.unsupplied, self.suppressed), strict=True))
