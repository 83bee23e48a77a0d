"""Everything on the table, and the small changes that every rule makes to it."""

from collections.abc import Iterable, Mapping, Sequence

from adjudicator.games.sicily.box import (
    ABSENT,
    ALLIES,
    AXIS,
    ELIMINATED,
    EVACUATED,
    FIRST_WAVE,
    POOL,
    STACK,
    WAITING,
    Box,
    Counter,
)
from adjudicator.hexkit.stacks import HexGame
from adjudicator.rulekit import Facts, Order, Refusal, Rules
from adjudicator.rulekit.unpublished import Json

UNSUPPLIED, ISOLATED = "unsupplied", "isolated"
POINTS = {"air": ALLIES, "us naval": ALLIES, "uk naval": ALLIES, "axis air": AXIS, "anti-shipping": AXIS}


class State(HexGame):
    """Turn 1 has two impulses, so `round` counts the pairs of player turns, from 1 to 21."""

    def __init__(self, rules: Rules, box: Box) -> None:
        super().__init__(rules, box.island.grid, box.owners)
        self.box = box
        self.island = box.island
        self.turn = self.round = 0
        self.side = ALLIES
        self.phase = "set-up" if box.historical else "plots"
        self.weather = "fair"

        # The pack's facts, with those that the players have stated since, and the same in the forms that rules read.
        self.known = box.known
        self.counters = dict(box.counters)
        self.numbers = dict(box.numbers)
        self.combat = dict(box.combat)
        self.cups = dict(box.cups)
        self.airfields = dict(box.island.airfields)

        self.off: dict[str, str] = {}  # the box of each unit that is not on the map
        self.losses: dict[str, int] = {}
        self.morale_lost: dict[str, int] = {}
        self.chits: dict[str, int] = {}  # the place of each unit's chit in its cup
        self.short: dict[str, str] = {}  # UNSUPPLIED or ISOLATED
        self.rations: dict[str, int] = {}  # the last round on which a unit lives on what it landed with
        self.allied: set[str] = set()  # hexes that the Allies were the last to enter
        self.rubble: set[str] = set()

        self.afloat: dict[str, str] = {}  # the beach that each unit lies off
        self.ready: dict[str, int] = {}  # the first round on which a second-wave or variable unit may land
        self.beaches: dict[str, tuple[str, ...]] = {}  # where a second-wave unit is bound
        self.beachheads: dict[str, tuple[str, ...]] = {"us": (), "uk": ()}
        self.invasions: list[tuple[int, str]] = []  # each turn and its plot as opened
        self.calls: list[int] = []  # the plotted reinforcement turns, once for each invasion that has them

        self.support: dict[str, int] = {}  # empty if the pack leaves support points to the players
        self.points: dict[str, int] = {}  # this turn's POINTS, where the pack or a player gives them
        self.counts: dict[int, tuple[str, ...]] = {}  # the places and airfields held at each count
        self.spent = 0  # Allied victory points
        self.guns_lost = 0
        self.boundary = box.numbers.get("army boundary") if box.historical else None
        self.yellow_until: int | None = None if box.historical else 0  # None until the review
        self.restriction: int | None = None  # which case of 24.27 applies

        # For one round.
        self.bombing = self.interdiction = False
        # For one player turn.
        self.moved: set[str] = set()
        self.fought: set[str] = set()
        self.retreated: set[str] = set()
        self.attacked: set[str] = set()  # hexes
        self.fronts: set[str] = set()  # hexes from which a regiment has attacked
        self.tally: dict[str, int] = {}
        self.dropped: list[str] = []  # units whose drop is left to their owner's chart
        self.raided: list[str] = []  # the targets of anti-shipping dice that are left to the Allies' chart

        for unit in self.counters.values():
            if unit.entry == "set-up" and unit.at:
                self.put(unit.name, unit.at)
            else:
                self.off[unit.name] = self._first_box(unit)

    def _first_box(self, unit: Counter) -> str:
        if unit.entry in ("coastal", "variable"):
            return ABSENT
        if unit.side == ALLIES and not self.box.historical and unit.entry != "port":
            return POOL
        if unit.entry == "wave" and unit.at:
            return unit.at
        return FIRST_WAVE if unit.entry in ("assault", "drop") else WAITING

    def has(self, *figures: str) -> bool:
        """Whether all of these figures are among `numbers`."""
        return all(name in self.numbers for name in figures)

    def holder(self, place: str) -> str:
        """Who occupies a hex or was the last to pass through it."""
        return ALLIES if place in self.allied else AXIS

    def zone_of(self, unit: str) -> Iterable[str]:
        return self.grid.neighbours(self.at[unit]) if self.counters[unit].fights else ()

    def closed_to(self, units: Sequence[str], place: str) -> bool:
        """Whether the ground itself keeps any of these units out."""
        if self.island.barred(place):
            return True
        return self.island.too_steep(place) and any(self.counters[name].mechanized for name in units)

    def is_land(self, place: str) -> bool:
        """Whether the pack, a statement or the units that have been there show it to be."""
        known = self.island.whole or place in self.island.rows or place in self.stacks or place in self.allied
        return known and not self.island.sea(place)

    def room(self, place: str, side: str) -> int:
        """How many more of a side's units can stand in a hex."""
        if self.island.barred(place) or self.occupier(place) == self.enemy_of[side] or not self.box.extent.holds(place):
            return 0
        return STACK - len(self.stacks.get(place, ()))

    def put(self, name: str, *path: str) -> None:
        """Take a unit through these hexes, and leave it in the last."""
        super().put(name, path[-1])
        if self.counters[name].side == ALLIES:
            self.allied.update(path)
        else:
            self.allied.difference_update(path)

    def remove(self, name: str, box: str) -> None:
        self.lift(name)
        self.off[name] = box
        self.chits.pop(name, None)
        self.short.pop(name, None)

    def lift(self, unit: str) -> None:
        if unit not in self.at:
            for record in (self.off, self.afloat, self.ready, self.beaches):
                record.pop(unit, None)
        super().lift(unit)

    def alive(self, name: str) -> bool:
        return name in self.at or name in self.afloat

    def morale(self, name: str) -> int | None:
        printed = self.counters[name].morale
        return printed and printed - self.morale_lost.get(name, 0)

    def full_steps(self, name: str) -> int | None:
        unit = self.counters[name]
        if unit.strength:
            return 2 if unit.reduced else 1
        return unit.steps or (self.numbers.get("regiment steps") if unit.rating else None)

    def steps(self, name: str) -> int:
        """The steps that a unit has left; one, if nobody has said."""
        return 0 if self.off.get(name) == ELIMINATED else (self.full_steps(name) or 1) - self.losses.get(name, 0)

    def strength(self, name: str) -> int | None:
        """None until a unit has drawn its chit, or its strength has been stated."""
        unit = self.counters[name]
        lost = self.losses.get(name, 0)
        if unit.strength:
            return unit.reduced if lost else unit.strength
        if name not in self.chits:
            return None
        chit = self.cups[self.morale(name) or 1][self.chits[name]]
        return chit.strength(unit.rating or "A", lost)

    def likely_strength(self, name: str) -> int:
        """Its strength, or the mean of the cup that it will draw from."""
        known = self.strength(name)
        if known is not None:
            return known
        rating = self.counters[name].rating
        cup = self.cups.get(self.morale(name) or 0)
        if rating is None or cup is None:
            return 1
        lost = self.losses.get(name, 0)
        return (sum(chit.strength(rating, lost) for chit in cup) + len(cup) // 2) // len(cup)

    def hurt(self, name: str, steps: int, why: str = "") -> None:
        """Take steps from a unit. Losses past its last step go nowhere (19.33)."""
        where = {"at": self.at[name]} if name in self.at else {}
        if steps >= self.steps(name):
            self.remove(name, ELIMINATED)
            self.losses.pop(name, None)
            self.tell("eliminated", f"{name} is eliminated{why}", piece=name, **where)
        elif steps:
            self.losses[name] = self.losses.get(name, 0) + steps
            self.tell("loss", f"{name} loses {'a step' if steps == 1 else f'{steps} steps'}{why}", piece=name, **where)

    def lose_gun(self) -> None:
        self.guns_lost += 1
        self.tell("eliminated", "An off-map artillery marker is eliminated, and leaves play")

    def count(self, what: str, more: int = 1) -> None:
        self.tally[what] = self.tally.get(what, 0) + more

    def own(self, name: str) -> Counter:
        """Refuse a unit that is not the phasing side's."""
        unit = self.counters[name]
        if unit.side != self.side:
            raise Refusal("sequence", f"{name} belongs to the {unit.side}, and this is the turn of the {self.side}")
        return unit

    def standing(self, name: str) -> str:
        """The hex of one of the phasing side's units, which must be on the map."""
        self.own(name)
        if name not in self.at:
            box = self.off[name]
            hint = f'bring it ashore with "land {name} at HEX"' if box not in (ELIMINATED, ABSENT) else None
            raise Refusal("sequence", f"{name} is not on the map ({box})", piece=name, hint=hint)
        return self.at[name]

    def check_room(self, order: Order, place: str, names: Sequence[str], side: str) -> None:
        """Refuse to end these units in the sea, among the enemy or over the stacking limit."""
        if self.island.barred(place):
            raise self.impassable(names[0], place)
        if self.occupier(place) == self.enemy_of[side]:
            raise Refusal("zones", f"{place} is held by the enemy", piece=names[0])
        if not self.box.extent.holds(place):
            order.breach("playing-area", f"{place} is outside the playing area", piece=names[0])
        total = len({*self.stacks.get(place, ()), *names})
        if total > STACK:
            order.breach("stacking", f"{place} would hold {total} units, and the limit is {STACK}", piece=names[0])

    def impassable(self, name: str, place: str) -> Refusal:
        terrain = self.island.terrain.get(place, "sea")
        if self.island.too_steep(place) and not self.island.barred(place):
            return Refusal("36", f"{place} is a mountain away from any road, closed to mechanized units", piece=name)
        return Refusal("18" if terrain == "volcano" else "movement", f"{place} is {terrain}, which {name} cannot enter")

    def price(self, order: Order, rule: str, cost: int | None) -> int:
        """Refuse what the phasing side has too few support points for. The action then calls `pay`."""
        if cost is None or self.side not in self.support:
            order.declare(rule, "the pack does not keep support points")
            return 0
        if cost > self.support[self.side]:
            raise Refusal(rule, f"it needs {cost} support points, and the {self.side} have {self.support[self.side]}")
        return cost

    def pay(self, cost: int) -> None:
        if cost:
            self.support[self.side] -= cost

    def check_points(self, order: Order, rule: str, kind: str, points: int) -> None:
        """Refuse to spend more of one of the POINTS than are left. The action then calls `spend`."""
        if kind not in self.points:
            order.declare(rule, f"the pack does not keep {kind} points")
        elif points > self.points[kind]:
            order.breach(rule, f"the attack calls for {points} of the {kind} points, and {self.points[kind]} are left")

    def spend(self, kind: str, points: int) -> None:
        if kind in self.points:
            self.points[kind] = max(0, self.points[kind] - points)

    def allied_ports(self) -> list[str]:
        return [place for place in self.island.ports if place in self.allied]

    def captured(self) -> tuple[str, ...]:
        """The Allied hexes that score."""
        return tuple(place for place in dict.fromkeys((*self.island.places, *self.airfields)) if place in self.allied)

    def airfields_among(self, held: Iterable[str]) -> int:
        return sum(place in self.airfields for place in held)

    def tactical_points(self, held: Sequence[str]) -> int:
        """The chart's points, and one for each airfield."""
        places = self.island.places
        return sum(places[place].points for place in held if place in places) + self.airfields_among(held)

    def score(self, seat: str) -> int:
        if seat == ALLIES:
            return self.tactical_points(self.captured()) - self.spent
        evacuated = (self.counters[name].nation for name, box in self.off.items() if box == EVACUATED)
        return sum(self.numbers.get(f"{nation} evacuated", 0) for nation in evacuated)

    def position(self) -> Json:
        pieces: dict[str, Json] = {
            name: {"id": name, "side": side, "at": self.at.get(name)} for name, side in self.owners.items()
        }
        for name, box in self.off.items():
            pieces[name]["status" if box in (WAITING, ABSENT, ELIMINATED) else "at"] = box
        records: dict[str, Mapping[str, int | str]] = {
            "losses": self.losses,
            "chit": {name: index + 1 for name, index in self.chits.items()},
            "morale_lost": self.morale_lost,
            "supply": self.short,
            "off": self.afloat,
        }
        for field, record in records.items():
            for name, value in record.items():
                if value:
                    pieces[name][field] = value
        return {
            "turn": self.turn,
            "impulse": 2 if self.round == 2 else 1,
            "phase": f"{self.side} {self.phase}" if self.phase in ("movement", "combat") else self.phase,
            "score": {seat: self.score(seat) for seat in (ALLIES, AXIS)},
            "pieces": list(pieces.values()),
            "weather": self.weather,
            "captured": list(self.captured()),
            "counts": {str(turn): self.tactical_points(held) for turn, held in self.counts.items()},
            "rubble": sorted(self.rubble),
            "support": self.support | self.points,
            "boundary": self.boundary,
            "restriction": self.restriction,
            "guns_lost": self.guns_lost,
            **(self.known.position() if self.fixed("any-fact") else {}),
        }

    def facts(self, piece: str) -> Facts:
        short = self.short.get(piece)
        states = {
            "reduced": bool(self.losses.get(piece)),
            "supplied": piece in self.at and short is None,
            UNSUPPLIED: short is not None,
            ISOLATED: short == ISOLATED,
            "afloat": piece in self.afloat,
        }
        gone = self.off.get(piece) in (ELIMINATED, EVACUATED)
        holds = [state for state, true in states.items() if true]
        return Facts(self.at.get(piece), self.steps(piece), gone, piece in self.retreated, holds)
