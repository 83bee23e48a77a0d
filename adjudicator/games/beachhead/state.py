"""Everything on the table, and the small changes that many rules share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from adjudicator.board import side
from adjudicator.games.beachhead.box import Box
from adjudicator.games.beachhead.data import SPINES
from adjudicator.games.beachhead.grammar import Facing
from adjudicator.games.beachhead.tables import COLUMNS
from adjudicator.games.beachhead.units import ELIMINATED, UNSEEN, WAITING, Unit, opened
from adjudicator.hexkit.wording import signed
from adjudicator.rulekit import Facts, Game, Refusal, Roll, Rules
from adjudicator.rulekit.unpublished import Dice, Json

SETTING_UP, RALLY, PREP, MOVEMENT = "Set-up", "Rally", "Prep Fire", "Movement"
DEFENSIVE, ADVANCING, ROUT, ADVANCE, MELEE = "Defensive Fire", "Advancing Fire", "Rout", "Advance", "Close Combat"

Modifiers = Sequence[tuple[str, int]]


@dataclass
class Mover:
    """The stack or vehicle that is moving, or moved last. Only it may go on."""

    units: list[str]
    assault: bool = False
    claims: bool = False  # Wall Advantage, in each hex that it enters
    doubled: int = 0  # half MF gained by Double Time
    on_road: bool = True
    ended: bool = False
    trail: list[tuple[str, int]] = field(default_factory=list)  # each expenditure's hex and cost
    happened: set[str] = field(default_factory=set)  # of the things that `stop if` may name


class Entry(NamedTuple):
    """How a unit came into a hex. All is blank if it came from off the board, or was there already."""

    origin: str | None = None  # the hex just left
    crossed: str | None = None  # the wall, hedge or Bocage just climbed
    by_road: bool = False
    corners: tuple[int, ...] = ()  # those passed in Bypass


@dataclass
class Exposure:
    """One expenditure, at which the defender may fire."""

    units: list[Unit]
    at: str
    cost: int
    entry: Entry = field(default_factory=Entry)
    shots: dict[str, int] = field(default_factory=dict)  # how often each defender has fired at it

    def movers(self) -> list[Unit]:
        return [unit for unit in opened(self.units) if unit.at == self.at]


class State(Game):
    """The table. `sequence.Battle` adds the rules that move it on."""

    def __init__(self, rules: Rules, box: Box) -> None:
        super().__init__(rules)
        self.box = box
        self.ground = box.ground
        self.turn = 0
        self.phase = SETTING_UP
        self.attacker = box.seats[1]
        self.units: dict[str, Unit] = {}
        for name, counter in box.counters.items():
            unit = self.units[name] = Unit(name, counter.side, counter, WAITING, holder=counter.holder)
            unit.facing = unit.turret = SPINES.index(counter.facing)
            unit.set_mark("schuerzen", counter.schuerzen)
            unit.set_mark("concealed", counter.kind == "stack")
        victory = box.data.victory
        self.control = dict.fromkeys(victory.hexes, self.enemy(victory.side)) if victory else {}
        for unit in self.units.values():
            if unit.counter.at and not unit.weapon and not unit.counter.arrives:
                self.put(unit, unit.counter.at)
        self.breaches = set(box.breaches)
        self.rubble: list[str] = []
        self.residual: dict[str, int] = {}  # the index of a column, by hex
        self.settled: dict[tuple[str, str, int], bool] = {}  # whether each line that clips the artwork is clear
        self.searched: set[tuple[str, str]] = set()  # the triggers opened in each seat's set-up note
        self.unseen_at_start: dict[str, tuple[str, ...]] = {}
        self.stacks_at_start: set[str] = set()
        self.volleys: dict[tuple[str, str], tuple[str, ...]] = {}  # who has fired from one hex at another
        self.turned: dict[str, str] = {}  # the phase in which each Gun last turned, in this player turn
        self.mover: Mover | None = None
        self.advancing: list[str] = []  # units that have advanced, and have yet to learn whether they were seen
        self.committed = False  # the attacker has done more this turn than settle Wall Advantage
        self.routes_sent = False  # the attacker's moves may be in the log, so no fire plan can now be sealed
        self.passing: str | None = None  # how long the defender has chosen to hold fire
        self.read_ahead = False  # the defender has answered with the routes in view, in this phase

    @property
    def defender(self) -> str:
        return self.enemy(self.attacker)

    def enemy(self, seat: str) -> str:
        first, second = self.box.seats
        return second if seat == first else first

    @property
    def assault_moving(self) -> bool:
        return self.mover is not None and self.mover.assault

    def force(self, seat: str) -> list[Unit]:
        """A side's units on the map, without their weapons."""
        return [unit for unit in self.units.values() if unit.side == seat and unit.on_map and not unit.weapon]

    def here(self, at: str, seat: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.at == at and unit.side == seat and not unit.weapon]

    def held(self, holder: Unit) -> list[Unit]:
        """A unit's weapons, or a vehicle's Riders."""
        return [unit for unit in self.units.values() if unit.holder == holder.id]

    def user(self, unit: Unit) -> Unit:
        """Whoever fires it."""
        return self.units[unit.holder] if unit.weapon and unit.holder else unit

    def own(self, seat: str, name: str, *, anywhere: bool = False) -> Unit:
        unit = self.units[name]
        if unit.side != seat:
            raise Refusal(None, f"{name} belongs to {unit.side}", piece=name)
        if not unit.on_map and not anywhere:
            hint = "use reveal HEX or reveal STACK first" if unit.at == UNSEEN else None
            raise Refusal(None, f"{name} is not on the board: it is {unit.at}", piece=name, hint=hint)
        return unit

    def own_all(self, seat: str, names: Iterable[str], *, anywhere: bool = False) -> list[Unit]:
        return [self.own(seat, name, anywhere=anywhere) for name in names]

    def face(self, unit: Unit, spine: int) -> None:
        """Point a unit, and all that it carries, along a hexspine."""
        for piece in (unit, *self.held(unit)):
            piece.facing = piece.turret = spine

    def spine(self, at: str, facing: Facing) -> int:
        if isinstance(facing, int):
            return facing
        a, b = (self.ground.grid.direction(at, name) for name in facing)
        if a is None or b is None or (a - b) % 6 not in (1, 5):
            raise Refusal(None, f"{'-'.join(facing)} is not a hexspine of {at}", hint=f"or use {', '.join(SPINES)}")
        return a if (b - a) % 6 == 1 else b

    def gap(self, a: str, b: str) -> bool:
        """Whether a road or a Breach crosses a hexside."""
        return self.ground.road(a, b) or side(a, b) in self.breaches

    def put(self, unit: Unit, at: str) -> None:
        """Move a unit with all that it carries. Leaving a hex ends Wall Advantage."""
        unit.at = at
        unit.corner = unit.acquired = None
        unit.marks.discard("wa")
        for load in self.held(unit):
            self.put(load, at)

    def eliminate(self, unit: Unit, why: str = "is eliminated") -> None:
        self.tell("loss", f"{unit.id} {why}", piece=unit.id, at=unit.at)
        for load in self.held(unit):
            load.holder = None
        unit.at = ELIMINATED
        unit.holder = unit.corner = None
        unit.marks &= {"half"}
        self.happen("casualty", unit)

    def happen(self, what: str, unit: Unit | None = None) -> None:
        """Record something that the moving stack may have been told to stop for."""
        if self.mover is not None and (unit is None or unit.id in self.mover.units):
            self.mover.happened.add(what)

    def take_ground(self) -> None:
        """Good-order squads, half-squads and crews control a victory hex that no enemy shares."""
        for unit in self.units.values():
            at = unit.at
            if self.control.get(at, unit.side) == unit.side or unit.kind in ("leader", "stack"):
                continue
            if unit.on_foot and unit.ready and unit.corner is None and not self.here(at, self.enemy(unit.side)):
                self.control[at] = unit.side
                self.tell("control", f"{unit.id} takes {at} for {unit.side}", at=at)

    def score(self, seat: str) -> int:
        return sum(owner == seat for owner in self.control.values())

    def position(self) -> Json:
        return {
            "turn": self.turn,
            "phase": self.phase,
            "attacker": self.attacker,
            "score": {seat: self.score(seat) for seat in self.box.seats},
            "pieces": [_piece(unit) for unit in self.units.values()],
            "control": dict(self.control),
            "residual": {at: COLUMNS[column] for at, column in self.residual.items()},
            "breaches": ["-".join(pair) for pair in sorted(self.breaches)],
            "rubble": list(self.rubble),
        }

    def facts(self, piece: str) -> Facts:
        unit = self.units[piece]
        if unit.at == ELIMINATED:
            return Facts(unit.at, steps=0, gone=True, states=frozenset(unit.marks))
        return Facts(unit.at, steps=2 if unit.kind == "squad" else 1, states=frozenset(unit.marks))

    def empty(self, place: str) -> bool:
        return not any(unit.at == place and not unit.weapon for unit in self.units.values())

    async def dice(self, purpose: str, seat: str, modifiers: Modifiers = (), *, sniper: bool = False) -> Dice:
        """A coloured and a white die."""
        shown = [(name, value) for name, value in modifiers if value]
        dice = await Roll(2, 6, purpose, modifiers=shown, seat=seat, colours=("coloured", "white"), good="low")
        enemy = self.enemy(seat)
        live = self.phase in (PREP, MOVEMENT, DEFENSIVE, ADVANCING)
        if sniper and live and sum(dice.values) == self.box.sides[enemy].sniper:
            self.tell("reminder", f"That {sum(dice.values)} is the sniper number of {enemy}, who may declare an attack")
        return dice

    async def die(self, purpose: str, seat: str | None = None) -> int:
        return (await Roll(1, 6, purpose, seat=seat, good="low" if seat else None)).total


def working(modifiers: Modifiers) -> str:
    """`+2 bocage, -1 leadership`."""
    return ", ".join(signed(modifiers)) or "no modifiers"


def _piece(unit: Unit) -> Json:
    piece: Json = {"id": unit.id, "side": unit.side, "at": None if unit.at in (ELIMINATED, WAITING) else unit.at}
    if unit.marks:
        piece["marks"] = sorted(unit.marks)
    if unit.holder is not None:
        piece["holder"] = unit.holder
    if (unit.vehicle or unit.kind == "gun") and unit.on_map:
        piece["facing"], piece["turret"] = SPINES[unit.facing], SPINES[unit.turret]
    return piece
