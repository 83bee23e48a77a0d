"""The orders, as they are written and as they are read."""

import re
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from adjudicator.games.beachhead.data import SPINES
from adjudicator.games.beachhead.units import MARKS
from adjudicator.hexkit.grammar import HexReader, standing_order
from adjudicator.rulekit import Standing, Verb, Words
from adjudicator.rulekit.lists import any_name, distinct, several
from adjudicator.rulekit.unpublished import Unreadable

Facing = int | tuple[str, str]  # a compass point, or the two hexes that flank the hexspine
STOPS = ("broken", "pinned", "fired on", "casualty", "revealed")
_MANNERS = ("assault", "double", "minimum", "motion", "slowly", "wa")
SHOTS = ("snap", "final", "mg", "ap", "he", "heat", "faust")
_MOST_LEGS = 80


@dataclass(frozen=True)
class Enter:
    hex: str


@dataclass(frozen=True)
class Bypass:
    hex: str
    along: tuple[str, ...]  # the hex beyond each side that is skirted


@dataclass(frozen=True)
class Search:
    hex: str


@dataclass(frozen=True)
class Pivot:
    facing: Facing


@dataclass(frozen=True)
class Gear:
    reverse: bool


Leg = Enter | Bypass | Search | Pivot | Gear


class Move(NamedTuple):
    units: tuple[str, ...]
    legs: tuple[Leg, ...]
    manner: frozenset[str] = frozenset()
    stops: frozenset[str] = frozenset()


class Fire(NamedTuple):
    units: tuple[str, ...]
    targets: tuple[str, ...]  # none in Defensive First Fire, where the target is whoever moves
    words: frozenset[str]


class Place(NamedTuple):
    units: tuple[str, ...]
    at: str  # a hex, or a vehicle to ride
    facing: Facing | None = None


class Advance(NamedTuple):
    units: tuple[str, ...]
    to: str


class Give(NamedTuple):
    weapon: str
    to: str


class Breach(NamedTuple):
    unit: str
    hexside: tuple[str, str]


class Mount(NamedTuple):
    unit: str
    vehicle: str


class Rout(NamedTuple):
    unit: str
    path: tuple[str, ...]
    crawl: bool


class Attack(NamedTuple):
    by: tuple[str, ...]
    on: tuple[str, ...]


class Change(NamedTuple):
    unit: str
    at: str | None
    marks: tuple[tuple[str, bool], ...]
    facing: Facing | None


class Grammar(HexReader):
    """Reads orders with one scenario's names. No position is needed."""

    def group(self, words: Words) -> tuple[str, ...]:
        return distinct(words.names(self.unit_names))

    def either(self, words: Words) -> str:
        """A unit or a hex."""
        return any_name(words, self.unit_names, self.hex_names)

    def hexside(self, words: Words) -> tuple[str, str]:
        ends = [self.hex_names.get(part) for part in re.split("[-/]", words.peek())]
        if len(ends) != 2 or ends[0] is None or ends[1] is None:
            words.fail("a hexside, such as K5-L5")
        words.word("a hexside")
        return ends[0], ends[1]

    def facing(self, words: Words) -> Facing:
        point = words.take(*(spine.lower() for spine in SPINES))
        if point:
            return SPINES.index(point.upper())
        if not re.search("[-/]", words.peek()):
            words.fail(f"a facing: {', '.join(SPINES)}, or a hexspine such as K5-L5")
        return self.hexside(words)

    def _leg(self, words: Words) -> Leg:
        if words.take("bypass"):
            at = self.hex(words)
            words.expect("(")
            along = self.hexes(words)
            words.expect(")")
            return Bypass(at, along)
        if words.take("turn"):
            return Pivot(self.facing(words))
        if words.take("reverse"):
            return Gear(reverse=True)
        if words.take("forward"):
            return Gear(reverse=False)
        if words.take("search"):
            return Search(self.hex(words))
        return Enter(self.hex(words))

    def move(self, words: Words) -> Move:
        units = self.group(words)
        legs: list[Leg] = []
        manner = set()
        stops: set[str] = set()
        while not words.done:
            if words.take("stop if"):
                stops.update(several(words, lambda: words.expect(*STOPS), "or", ", or", ","))
            elif words.peek() in _MANNERS:
                manner.add(words.word("a manner"))
            elif not words.take(",", ":", ";", "to", "via", "then"):
                legs.append(self._leg(words))
        if len(legs) > _MOST_LEGS:
            raise Unreadable(f"a move has at most {_MOST_LEGS} steps")
        return Move(units, tuple(legs), frozenset(manner), frozenset(stops))

    def _shot(self, words: Words) -> set[str]:
        found = set()
        while word := words.take(*SHOTS, "blocked"):
            found.add(word)
        return found

    def fire(self, words: Words) -> Fire:
        units = self.group(words)
        found = self._shot(words)
        targets = words.targets(partial(self.either, words)) if words.take("at", "on") else ()
        return Fire(units, targets, frozenset(found | self._shot(words)))

    def _place(self, words: Words) -> Place:
        units = self.group(words)
        if words.take("on"):
            return Place(units, self.unit(words))
        words.take("at", "in")
        at = self.hex(words)
        return Place(units, at, self.facing(words) if words.take("facing") else None)

    def _advance(self, words: Words) -> Advance:
        units = self.group(words)
        words.take("to", "into")
        return Advance(units, self.hex(words))

    def _rout(self, words: Words) -> Rout:
        unit = self.unit(words)
        crawl = words.take("crawl")
        words.take("to")
        path = self.hexes(words)
        return Rout(unit, path, bool(crawl or words.take("crawl")))

    def change(self, words: Words) -> Change:
        unit = self.unit(words)
        marks = []
        at = facing = None
        while True:
            if words.take("at"):
                at = self.hex(words)
            elif words.take("eliminated"):
                at = "eliminated"
            elif words.take("facing"):
                facing = self.facing(words)
            elif words.take("not"):
                marks.append((words.expect(*MARKS), False))
            else:
                marks.append((words.expect(*MARKS, "at", "eliminated", "facing"), True))
            words.take(",", "and")
            if words.done:
                return Change(unit, at, tuple(marks), facing)

    def _give(self, words: Words) -> Give:
        weapon = self.unit(words)
        words.take("to")
        return Give(weapon, self.unit(words))

    def _breach(self, words: Words) -> Breach:
        unit = self.unit(words)
        words.take("at")
        return Breach(unit, self.hexside(words))

    def _mount(self, words: Words) -> Mount:
        unit = self.unit(words)
        words.take("on")
        return Mount(unit, self.unit(words))

    def _attack(self, words: Words) -> Attack:
        by = self.group(words)
        words.take("on")
        return Attack(by, self.group(words))

    def _pass(self, words: Words) -> str | None:
        return self.hex(words) if words.take("until") else words.take("stack", "all")

    def _dice(self, words: Words) -> str:
        words.take("for")
        return words.rest("what the dice are for")

    def verbs(self) -> dict[str, Verb]:
        return {
            "place": Verb("place UNITS at HEX [facing SPINE] | on VEHICLE", "set units up", self._place),
            "hide": Verb("hide UNITS", 'set units up unseen, where your note "set-up" says', self.group),
            "give": Verb("give WEAPON to UNIT", "hand over or pick up a weapon", self._give),
            "fire": Verb(
                "fire UNITS at HEX|UNIT [else ...] [mg|ap|he|heat|faust|snap|final|blocked]",
                "fire; name a leader to direct it",
                self.fire,
                attacks=True,
            ),
            "move": Verb(
                "move UNITS [assault|double|minimum] HEX... [motion] [stop if broken or pinned]",
                "move a stack or vehicle; steps may be bypass HEX (HEX...), turn SPINE, reverse or search HEX",
                self.move,
            ),
            "free": Verb("free VEHICLE", "try to get a bogged vehicle free", self.unit),
            "breach": Verb("breach UNIT HEX-HEX", "declare an attempt at a Breach", self._breach),
            "mount": Verb("mount UNIT on VEHICLE", "climb on as Riders", self._mount),
            "dismount": Verb("dismount UNIT", "get off a vehicle", self.unit),
            "claim": Verb("claim UNITS", "claim Wall Advantage", self.group),
            "drop": Verb("drop UNITS", "give up Wall Advantage", self.group),
            "reveal": Verb("reveal HEX|STACK", "put your unseen units there on the board", self.either),
            "pass": Verb("pass [stack | all | until HEX]", "hold Defensive First Fire", self._pass),
            "sight": Verb(
                "sight clear | blocked",
                "say what the artwork shows of a line that clips it",
                lambda words: words.expect("clear", "blocked"),
            ),
            "advance": Verb("advance UNITS to HEX", "go one hex in the Advance Phase", self._advance),
            "rally": Verb("rally UNIT", "try to rally a broken unit", self.unit),
            "repair": Verb("repair WEAPON", "try to repair a weapon", self.unit),
            "skip": Verb("skip UNIT", "make no attempt, attack or claim with this unit", self.unit),
            "rout": Verb("rout UNIT HEX... [crawl]", "run with a broken unit", self._rout),
            "stay": Verb("stay UNIT", "leave a broken unit where it is", self.unit),
            "surrender": Verb("surrender UNIT", "give up a broken unit", self.unit),
            "attack": Verb("attack UNITS on UNITS", "declare a close combat attack", self._attack),
            "next": Verb("next", "end Prep Fire or Advancing Fire, and go on to the phase after it"),
            "end": Verb("end", "end your set-up, your Prep Fire and moves, your Defensive Fire, or your turn"),
            "declare": Verb(
                "declare TEXT", "any action that is not checked", lambda words: words.rest("the action"), free_text=True
            ),
            "dice": Verb("dice for PURPOSE", "roll a coloured and a white die", self._dice, free_text=True),
            "mark": Verb(
                "mark UNIT [not] MARK | at HEX | facing SPINE | eliminated",
                "declare what an unchecked action did to a unit of yours",
                self.change,
            ),
            "rubble": Verb("rubble HEX", "declare that a building has become rubble", self.hex),
        }

    def standing(self) -> dict[str, Standing]:
        return {
            "defence": standing_order(
                "Defensive First Fire when you have sealed no fire plan", Verb("hold", "never fire"), default="ask"
            ),
            "sight": standing_order(
                "an enemy's shot that clips woods or a building",
                Verb("accept", "take the line as clear"),
                Verb("dispute", "say that it is blocked"),
            ),
            "dispute": standing_order(
                "your own shot, when the enemy says that it is blocked",
                Verb("insist", "let one die decide"),
                Verb("concede", "take the line as blocked"),
            ),
            "rally": standing_order(
                "the Rally Phase",
                Verb("all", "try every rally and repair"),
                Verb("troops", "rally, but risk no repair"),
                Verb("none", "try nothing"),
            ),
            "wall": standing_order(
                "Wall Advantage as the enemy's Rally Phase ends",
                Verb("keep", "change nothing"),
                Verb("claim", "claim it"),
                Verb("drop", "give it up"),
            ),
            "rout": standing_order(
                "a broken unit in the Rout Phase",
                Verb("cover", "run for woods or a building"),
                Verb("stay", "run only if it must"),
                Verb("toward HEX...", "prefer these hexes", self.hexes),
            ),
            "melee": standing_order(
                "close combat", Verb("together", "all attack all"), Verb("weakest", "all attack the weakest enemy")
            ),
        }
