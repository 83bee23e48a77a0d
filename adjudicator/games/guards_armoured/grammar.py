"""The grammar of orders and standing orders. Parsing needs no position."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from adjudicator.games.guards_armoured.box import Box
from adjudicator.games.guards_armoured.data import PARTS, SEATS, turn_label
from adjudicator.games.guards_armoured.facts import STATE_CUP, STATE_HEX, STATE_ROWS, STATE_VALUES, CounterRow, EntryRow
from adjudicator.hexkit.grammar import (
    Going,
    HexReader,
    plain_standing,
    plain_verbs,
    standing_order,
)
from adjudicator.hexkit.known import Statement, statement
from adjudicator.hexkit.rows import read_each, read_row
from adjudicator.rulekit import Names, Standing, Verb, Words
from adjudicator.rulekit.lists import any_name, comes_next
from adjudicator.rulekit.unpublished import Unreadable

Units = tuple[str, ...]


class Entering(NamedTuple):
    """With no goals, the units stop in the entry's hex."""

    going: Going
    entry: str | None


class Putting(NamedTuple):
    units: Units
    at: str


@dataclass(frozen=True)
class Strike:
    """An attack or a barrage, with its clauses. A target is a hex, or a unit wherever it then stands."""

    targets: tuple[str, ...]
    units: Units = ()
    odds: str | None = None
    strengths: tuple[int, int] | None = None
    modifier: int = 0
    shift: int = 0
    spotter: str | None = None
    dice: int | None = None
    reason: str = ""


class Clearing(NamedTuple):
    unit: str
    at: str


class Replacing(NamedTuple):
    unit: str
    dice: int


class Restoring(NamedTuple):
    """With no hex, the units stay where they are."""

    units: Units
    at: str | None


class Fortifying(NamedTuple):
    """With no kind, the hex's fortification is removed."""

    at: str
    kind: str | None


class Effect(NamedTuple):
    """What an event chit does to one attack."""

    modifier: int = 0
    shift: int = 0


class Awarding(NamedTuple):
    side: str
    points: int
    reason: str


class Marking(NamedTuple):
    """`state` is depleted, full, restored, eliminated, supplied or unsupplied."""

    units: Units
    state: str


class Stating(NamedTuple):
    """One statement, or the same values for each of several counters."""

    statements: tuple[Statement, ...]


Correction = Fortifying | Putting | Marking | Stating


@lru_cache(maxsize=8)
def names_of(box: Box) -> tuple[Names, ...]:
    """All that a fact may name."""
    turns = Names("turn", map(turn_label, range(len(PARTS), 31 * len(PARTS))))
    return box.counter_names, box.entry_names, box.hex_names, box.fort_names, Names("place", box.places), turns


class Reader(HexReader):
    def __init__(self, box: Box, *, any_fact: bool = False) -> None:
        super().__init__(box.hex_names, box.counter_names)
        self.box = box
        self.any_fact = any_fact

    def units(self, words: Words) -> Units:
        """Counters, or a formation for all of its counters."""
        if not comes_next(words, self.unit_names) and (formation := words.maybe_name(self.box.formation_names)):
            return self.box.formations[formation].counters
        return super().units(words)

    def formation(self, words: Words) -> str:
        return words.name(self.box.formation_names)

    def weather(self, words: Words) -> str:
        return words.name(Names("weather", self.box.weather))

    def entering(self, words: Words) -> Entering:
        units = self.units(words)
        entry = words.name(self.box.entry_names) if words.take("at") else None
        return Entering(Going(units) if words.done else self.way(words, units), entry)

    def putting(self, words: Words) -> Putting | None:
        """None stands for the rest."""
        if words.take("rest", "the rest"):
            return None
        units = self.units(words)
        words.take("at", "in", "to")
        return Putting(units, self.hex(words))

    def strike(self, words: Words) -> Strike:
        strike = Strike(words.targets(lambda: self._target(words)))
        clauses = ("with", "at", "strength", "modifier", "shift", "spotted by", "dice", "else", "for")
        while not words.done:
            match words.expect(*clauses):
                case "with":
                    strike = replace(strike, units=self.units(words))
                case "at":
                    strike = replace(strike, odds=self._odds(words))
                case "strength":
                    attack = words.number("the attack strength", 1, 999)
                    words.expect("to", "against")
                    strike = replace(strike, strengths=(attack, words.number("the defence strength", 0, 999)))
                case "modifier":
                    strike = replace(strike, modifier=words.number("the modifier", -20, 20))
                case "shift":
                    strike = replace(strike, shift=words.number("the columns shifted to the right", -20, 20))
                case "spotted by":
                    strike = replace(strike, spotter=self.unit(words))
                case "dice":
                    strike = replace(strike, dice=words.number("the number of dice", 1, 10))
                case "else":
                    strike = replace(strike, targets=(*strike.targets, self._target(words)))
                case _:
                    strike = replace(strike, reason=words.rest("a reason")[:200])
        if not strike.units:
            words.fail('"with" and the units')
        return strike

    def restoring(self, words: Words) -> Restoring:
        units = self.units(words)
        return Restoring(units, self.hex(words) if words.take("at", "in", "to") else None)

    def replacing(self, words: Words) -> Replacing:
        unit = self.unit(words)
        return Replacing(unit, words.number("the number of dice", 1, 10) if words.take("dice") else 1)

    def fortifying(self, words: Words) -> Fortifying:
        place = self.hex(words)
        words.take("with")
        return Fortifying(place, None if words.take("none", "nothing") else words.name(self.box.fort_names))

    def clearing(self, words: Words) -> Clearing:
        place = self.hex(words)
        words.expect("with")
        return Clearing(self.unit(words), place)

    def holding(self, words: Words) -> int:
        """How near the enemy may come."""
        if words.take("until enemy within", "until the enemy is within", "until"):
            return words.number("a distance", 0, 99)
        return 3

    def drawing(self, words: Words) -> int:
        return 1 if words.done else words.number("the number of chits", 1, 20)

    def returning(self, words: Words) -> tuple[int, ...]:
        """The chits' numbers. None at all stands for every chit."""
        if words.take("all"):
            return ()
        numbers = [words.number("a chit's number", 1, 999)]
        while not words.done:
            words.take(",", "and")
            numbers.append(words.number("a chit's number", 1, 999))
        return tuple(numbers)

    def effect(self, words: Words) -> Effect:
        figures: dict[str, int] = {}
        if not words.take("none"):
            while not figures or not words.done:
                words.take(",")
                word = words.expect("modifier", "shift")
                figures[word] = words.number(f"the {word}", -12, 12)
        return Effect(**figures)

    def awarding(self, words: Words) -> Awarding:
        side, points = words.expect(*SEATS), words.number("the victory points", -999, 999)
        return Awarding(side, points, words.rest("a reason")[:200] if words.take("for") else "")

    def stating(self, words: Words) -> Stating:
        return Stating(read_each(words, self._facts)) if self.any_fact else self._values(words)

    def _facts(self, words: Words) -> Sequence[Statement]:
        names = names_of(self.box)
        if rows := read_row(words, STATE_ROWS, *names):
            return rows
        if comes_next(words, self.hex_names):
            return STATE_HEX.read(words, *names)
        return self._values(words).statements

    def _values(self, words: Words) -> Stating:
        if words.peek() == "cup":
            return Stating((STATE_CUP.read(words),))
        if words.take("entry"):
            entry = words.name(self.box.entry_names)
            words.take("at", "is")
            return Stating((statement(EntryRow, entry, hex=self.hex(words)),))
        units = self.units(words)
        values = STATE_VALUES.read_values(words)
        return Stating(tuple(statement(CounterRow, unit, **values) for unit in units))

    def correction(self, words: Words) -> Correction:
        if words.take("fortification"):
            return self.fortifying(words)
        if self.any_fact and words.take("fact"):
            return self.stating(words)
        start = words.at
        units = self.units(words)
        if words.take("at"):
            return Putting(units, self.hex(words))
        state = words.take("eliminated", "restored", "full", "supplied", "unsupplied")
        if state is not None:
            return Marking(units, state)
        if words.take("depleted") and words.done:
            return Marking(units, "depleted")
        words.at = start
        return self.stating(words)

    def _target(self, words: Words) -> str:
        return any_name(words, self.unit_names, self.hex_names)

    def _odds(self, words: Words) -> str:
        odds = words.word("the odds")
        if words.take(":", "to", "-"):
            odds += "-" + words.word("the odds")
        labels = self.box.odds.labels
        if odds not in labels:
            raise Unreadable(f'"{odds}" is not a column of the table', hint=f"it has {', '.join(labels)}")
        return odds


def verbs(read: Reader) -> dict[str, Verb]:
    """The verbs of this scenario: those for declaring things exist only where something is left to declare."""
    box = read.box
    plain = plain_verbs(read)
    stated = "" if box.stand_ins else " [at ODDS | strength A to D] [modifier N] [shift N] [for REASON]"
    found: dict[str, Verb] = {
        "place": Verb(
            "place UNITS at HEX | place rest", "Set up. `rest` puts the others near their places.", read.putting
        ),
        "move": plain["move"],
        "enter": Verb(
            "enter UNITS [at ENTRY] [via HEX...] [to HEX]", "Bring arrivals on, and move them.", read.entering
        ),
        "attack": Verb(
            f"attack HEX|UNIT [else ...] with UNITS{stated}", "Attack every unit in one hex.", read.strike, attacks=True
        ),
        "barrage": Verb(
            "barrage HEX|UNIT [else ...] with UNITS [spotted by UNIT]", "Fire guns at a hex.", read.strike, attacks=True
        ),
        "retreat": Verb("retreat UNITS [via HEX] to HEX [else HEX]", "Retreat two hexes.", read.going, lapses=True),
        "lose": plain["lose"],
        "advance": plain["advance"],
        "stay": plain["stay"],
        "hold": Verb(
            "hold [until enemy within N]",
            "End this activation, and pass later ones until the enemy is near (3).",
            read.holding,
        ),
        "wake": Verb("wake FORMATION", "Cancel a formation's `hold`.", read.formation),
        "end": Verb("end", "End the set-up, the Supply Phase or the activation."),
    }
    if box.settings.weather == "stated" or (read.any_fact and not box.stand_ins):
        found["weather"] = Verb("weather KIND", "State this turn's weather.", read.weather)
    if read.any_fact and not box.stand_ins:
        found["effect"] = Verb("effect none | [modifier N] [shift N]", "Say what a chit does this time.", read.effect)
        found["award"] = Verb("award SIDE N [for REASON]", "Declare victory points that the pack lacks.", read.awarding)
    return found | (_field_works(read) if box.stand_ins else _declarations(read))


def _field_works(read: Reader) -> dict[str, Verb]:
    return {
        "dig": Verb("dig UNIT", "A foot unit spends its turn digging a trench.", read.unit),
        "clear": Verb(
            "clear HEX with UNIT", "An engineer removes a fortification in or next to its hex.", read.clearing
        ),
    }


def _declarations(read: Reader) -> dict[str, Verb]:
    return {
        "state": Verb(
            "state UNITS attack N defence N movement N class C ... | state entry C at HEX | state cup N"
            + (" | state HEXES TERRAIN | state rule stacking N | ..." if read.any_fact else ""),
            "State what the box shows. It binds later orders.",
            read.stating,
        ),
        "fortify": Verb("fortify HEX KIND|none", "Declare a fortification, or its removal.", read.fortifying),
        "draw": Verb("draw [N]", "Draw event chits by number.", read.drawing),
        "return": Verb("return all | return N, N...", "Put event chits back in the cup.", read.returning),
        "replace": Verb(
            "replace UNIT [dice N]", "Roll for a replacement, with the weather's modifier.", read.replacing
        ),
        "restore": Verb(
            "restore UNITS [at HEX]", "Declare a unit back at full strength, or back on the map.", read.restoring
        ),
        "deplete": Verb("deplete UNITS", "Declare a depletion, from a barrage or an event.", read.units),
        "eliminate": Verb("eliminate UNITS", "Declare an elimination.", read.units),
        "put": Verb("put UNITS at HEX", "Declare that an event moves units of either side.", read.putting),
        "supplied": Verb("supplied UNITS", "Declare units back in supply.", read.units),
        "unsupplied": Verb("unsupplied UNITS", "Declare units out of supply.", read.units),
    }


def correction(read: Reader) -> Verb[Correction]:
    return Verb(
        "UNITS at HEX | UNITS depleted|full|eliminated|supplied|unsupplied | UNITS attack N ... "
        "| fortification HEX KIND|none" + (" | fact FACT" if read.any_fact else ""),
        "Set a unit, its values or a fortification right.",
        read.correction,
    )


def standing(read: Reader) -> dict[str, Standing]:
    plain = plain_standing(read)
    found = {
        "retreat": standing_order(
            "Where a unit retreats.",
            Verb("cover", "To the best cover, out of the enemy's zones."),
            *plain["retreat"].policies.values(),
            default="cover" if read.box.mapped else "ask",
        ),
        "losses": standing_order(
            "Who is depleted or eliminated.",
            Verb("spare", "The weakest; but deplete a full-strength unit before losing a depleted one."),
            *plain["losses"].policies.values(),
        ),
        "advance": replace(plain["advance"], default="never"),
    }
    if not read.box.stand_ins:
        found["supply"] = standing_order(
            "Whether to stop for your Supply Phase.",
            Verb("needed", "Only while you have a depleted, unsupplied or eliminated unit."),
            Verb("pass", "Never."),
        )
    return found
