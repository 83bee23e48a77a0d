"""A resolved scenario as the log carries it, and the checks that make it safe to play."""

# ruff: noqa: RUF012 (pydantic copies a field's default)

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from adjudicator.games.memoir44.forces import FORCES, SHIP, TRAIN
from adjudicator.games.memoir44.hexes import BOARDS, GEOMETRY, STANDARD, adjacent
from adjudicator.games.memoir44.sides import ALLIES, BOTH, SEATS, title
from adjudicator.games.memoir44.specials import SPECIALS
from adjudicator.games.memoir44.terrain import LAND, OBSTACLES, TERRAIN, Ground, ground
from adjudicator.hexkit.facts import StrictModel
from adjudicator.rulekit import Malformed
from adjudicator.text import count

Seat = Literal["allies", "axis"]
Sides = Literal["allies", "axis", "both"]
Face = Literal["country", "beach", "winter", "desert", "flooded"]
Size = Literal["standard", "breakthrough"]
ObjectiveKind = Literal["temporary", "permanent", "majority", "exit", "sudden death", "sole", "last", "denial"]
Word = Annotated[str, Field(max_length=40)]
Hexes = Annotated[list[Word], Field(max_length=len(GEOMETRY))]


class Spot(StrictModel):
    """A hex with something on it. `exits` are the directions in which its road, track or wadi runs."""

    terrain: Word | None = None
    obstacles: Annotated[list[Word], Field(max_length=4)] = []
    exits: Annotated[list[Annotated[int, Field(ge=0, le=5)]], Field(max_length=6)] | None = None
    owner: Seat | None = None
    mines: Sides | None = None  # who laid them; "both" attacks everyone
    label: Annotated[str, Field(max_length=80)] = ""


class Placed(StrictModel):
    """A unit as it is set up. What is None is as the reference sheet has it."""

    side: Seat
    type: Word
    name: Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9-]{1,19}$")] | None = None
    figures: Annotated[int, Field(ge=1, le=12)] | None = None
    medals: Annotated[int, Field(ge=0, le=6)] | None = None
    camouflaged: bool = False
    boats: bool = False
    craft: bool = False  # a landing craft
    slow: bool = False  # armor that moves two hexes
    stubborn: bool = False  # may ignore a flag anywhere
    wagon: Word | None = None


class Side(StrictModel):
    """The size of its hand, and the medals that it needs."""

    cards: Annotated[int, Field(ge=1, le=12)]
    medals: Annotated[int, Field(ge=1, le=99)]


class Objective(StrictModel):
    side: Sides
    kind: ObjectiveKind = "temporary"
    hexes: Annotated[Hexes, Field(min_length=1)]
    needed: Annotated[int, Field(ge=1)] = 1
    medals: Annotated[int, Field(ge=1, le=99)] = 1
    turn_start: bool = False  # it is judged only as a side's own turn begins

    def serves(self, seat: str) -> bool:
        return self.side in (seat, BOTH)

    def describe(self) -> str:
        hexes = ", ".join(self.hexes)
        some = f"{self.needed} of {hexes}" if len(self.hexes) > 1 else hexes
        medals = count(self.medals, "medal")
        what = {
            "temporary": f"{medals} while holding {some}",
            "permanent": f"{medals} for good on taking {some}",
            "majority": f"{medals} while holding more of {hexes} than the enemy",
            "exit": f"{medals} for each unit that leaves by {hexes}",
            "sudden death": f"victory by ending a turn on {some}",
            "sole": f"{medals} while holding {some}, with no enemy on any",
            "last": f"{medals} for the last side to have held {some}",
            "denial": f"{medals} unless the enemy holds {some}",
        }[self.kind]
        return f"{what}, judged at the start of its turn" if self.turn_start else what


class Switched(StrictModel):
    """A special rule in force. No `hexes` means every hex with one of its tiles.

    For a nation's rule they are where its units begin, and no `hexes` means the whole side.
    """

    side: Sides
    hexes: Hexes = []
    units: Annotated[list[Word], Field(max_length=12)] = []
    count: Annotated[int, Field(ge=1, le=12)] = 1  # of pontoons
    medals: Annotated[int, Field(ge=0, le=6)] = 0  # for each bridge blown
    beside: bool = False  # a bridge is blown only with a unit next to it

    def allows(self, name: str) -> bool:
        return not self.hexes or name in self.hexes


class Data(StrictModel):
    board: Size = "standard"
    deck: Size = "standard"
    face: Face = "country"
    bottom: Seat = "allies"
    first: Seat = "allies"
    ours: bool = False  # one of the built-in scenarios
    allies: Side
    axis: Side
    hexes: Annotated[dict[Word, Spot], Field(max_length=len(GEOMETRY))] = {}
    units: Annotated[dict[Word, Placed], Field(max_length=len(GEOMETRY))]
    objectives: Annotated[list[Objective], Field(max_length=60)] = []
    rules: Annotated[dict[Word, Switched], Field(max_length=len(SPECIALS))] = {}

    def side(self, seat: str) -> Side:
        return self.allies if seat == ALLIES else self.axis

    def printed(self, name: str) -> str:
        return BOARDS[self.board].printed(self.face, name)

    def ground(self, name: str) -> Ground:
        spot = self.hexes.get(name)
        bare = self.printed(name)
        if spot is None:
            return ground(bare, ())
        return ground(spot.terrain or bare, tuple(spot.obstacles))

    def sites(self, rule: str) -> tuple[str, ...]:
        """The hexes where a special rule applies."""
        if rule not in self.rules:
            return ()
        if self.rules[rule].hexes:
            return tuple(self.rules[rule].hexes)
        tiles = SPECIALS[rule].tiles
        return tuple(name for name in BOARDS[self.board].grid if tiles and any(map(self.ground(name).has, tiles)))

    def beyond_first_edition(self) -> list[str]:
        """What it has that came with edition 2, in words. It must have passed `check`."""
        found = [f"the Breakthrough {what}" for what in ("board", "deck") if getattr(self, what) != STANDARD]
        for name in self.hexes:
            tiles = (TERRAIN[self.ground(name).terrain], *(OBSTACLES[it] for it in self.hexes[name].obstacles))
            found += [f"the {tile.name} on {name}" for tile in tiles if tile.edition > 1]
        for name, unit in self.units.items():
            if FORCES[unit.type].summary:
                found.append(f"the {unit.type} on {name}")
            if unit.craft:
                found.append(f"the landing craft on {name}")
        for objective in self.objectives:
            if objective.turn_start or objective.kind in ("sole", "last", "denial"):
                found.append(f"the kind of medal on {objective.hexes[0]}")
        for name, rule in self.rules.items():
            if SPECIALS[name].basis or rule.beside or any(FORCES[force].summary for force in rule.units):
                found.append(f'the special rule "{name}"')
        return found

    def check(self) -> None:
        """Raises Malformed, listing all that is unsound."""
        faults = list(self._unknown_names())
        if not faults:
            faults = [*self._misplaced_units(), *self._unsound_objectives(), *self._unsound_rules()]
        if faults:
            raise Malformed("The scenario cannot be played: " + "; ".join(faults[:20]) + ".")

    def _unknown_names(self) -> Iterator[str]:
        places = [*self.hexes, *self.units, *(unit.wagon for unit in self.units.values() if unit.wagon is not None)]
        places += [name for objective in self.objectives for name in objective.hexes]
        places += [name for rule in self.rules.values() for name in rule.hexes]
        types = [unit.type for unit in self.units.values()]
        types += [force for rule in self.rules.values() for force in rule.units]
        for what, names, known in (
            ("hex", places, BOARDS[self.board].grid),
            ("terrain", [spot.terrain for spot in self.hexes.values() if spot.terrain is not None], TERRAIN),
            ("obstacle", [name for spot in self.hexes.values() for name in spot.obstacles], OBSTACLES),
            ("type of unit", types, FORCES),
            ("special rule", self.rules, SPECIALS),
        ):
            yield from (f"there is no {what} {name!r}" for name in dict.fromkeys(names) if name not in known)

    def _misplaced_units(self) -> Iterator[str]:
        wagons = [unit.wagon for unit in self.units.values()]
        for name, unit in self.units.items():
            kind = FORCES[unit.type].kind
            here = self.ground(name)
            afloat = unit.boats and here.terrain == "river"
            stands = here.without("off limits").admits  # a unit may begin where none may go
            if unit.craft and (kind not in LAND or here.terrain != "ocean"):
                yield f"the landing craft on {name} needs ocean, and infantry, armor or artillery to carry"
            if (kind in (SHIP, TRAIN) and kind not in stands) or not (stands or afloat):
                yield f"the {unit.type} on {name} cannot stand on {here.terrain} terrain"
            if unit.wagon is None:
                continue
            if kind != TRAIN or not adjacent(name, unit.wagon) or TRAIN not in self.ground(unit.wagon).admits:
                yield f"the wagon on {unit.wagon} must stand on track next to a locomotive"
            elif unit.wagon in self.units or wagons.count(unit.wagon) > 1:
                yield f"{unit.wagon} holds both a wagon and another unit"
        for seat in SEATS:
            if not any(unit.side == seat for unit in self.units.values()):
                yield f"{title(seat)} have no units on the map"

    def _unsound_objectives(self) -> Iterator[str]:
        for objective in self.objectives:
            hexes = objective.hexes
            if len(set(hexes)) < len(hexes):
                yield f"the objective on {hexes[0]} lists a hex twice"
            elif objective.needed > len(hexes):
                yield f"the objective on {hexes[0]} needs {objective.needed} hexes but lists {len(hexes)}"
            elif objective.turn_start and objective.kind in ("exit", "sudden death"):
                yield f"the {objective.kind} on {hexes[0]} cannot be judged at the start of a turn"

    def _unsound_rules(self) -> Iterator[str]:
        for name, rule in self.rules.items():
            special = SPECIALS[name]
            seats = [seat for seat in SEATS if rule.side in (seat, BOTH)]
            if special.tiles and not self.sites(name):
                yield f'the rule "{name}" needs a hex with {" or ".join(special.tiles)}, and the map has none'
            if name in ("night", "blitz", "dam", "dusk", "time-limit") and rule.side == BOTH:
                yield f'the rule "{name}" is for one side, not both'
            if name == "russian" and any(self.side(seat).cards < 2 for seat in seats):
                yield "Russian Command needs a hand of at least 2 cards"
            if rule.units and not special.reserves:
                yield f'the rule "{name}" brings no units'
            if any(FORCES[force].kind not in LAND for force in rule.units):
                yield f'the rule "{name}" can bring only infantry, armor and artillery'
            exits = [each for each in self.objectives if each.kind == "exit"]
            if name in ("must-exit", "infantry-exits") and not all(any(it.serves(s) for it in exits) for s in seats):
                yield f'the rule "{name}" needs that side to have an exit'
            trains = {unit.side for unit in self.units.values() if unit.wagon}
            if name == "supply-train" and not trains.issuperset(seats):
                yield 'the rule "supply-train" needs that side to have a train with a wagon'
        for one, two in (("blow-bridges", "blow-bridges-dice"), ("night", "dusk")):
            if one in self.rules and two in self.rules:
                yield f'choose one of "{one}" and "{two}"'
