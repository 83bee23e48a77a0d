"""The orders and standing orders, as players write them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from adjudicator.games.sicily.box import Box
from adjudicator.games.sicily.state import POINTS
from adjudicator.games.sicily.statements import read_facts, read_one_fact, read_result
from adjudicator.hexkit.grammar import Going, HexReader, standing_order
from adjudicator.rulekit import Standing, Verb, Words
from adjudicator.rulekit.lists import any_name, distinct, several
from adjudicator.rulekit.unpublished import Fixes, Unreadable


class Move(NamedTuple):
    units: tuple[str, ...]
    path: tuple[str, ...]


class Attack(NamedTuple):
    """A target is a hex or a unit. With no `units`, every unit that can attack it does."""

    targets: tuple[str, ...]
    units: tuple[str, ...] = ()
    artillery: tuple[str, ...] = ()
    air: int = 0
    naval: int = 0
    shift: int | None = None
    supported: bool = True


class Adjust(NamedTuple):
    """`change` is to (with a `place`), loses, regains, eliminated, evacuated, supplied, unsupplied or isolated."""

    unit: str
    change: str
    place: str = ""


@dataclass(frozen=True)
class LoseGun:
    """One of the off-map artillery markers is eliminated."""


class SetPoints(NamedTuple):
    """A marker on a Support Point Track is moved. `kind` is one of the POINTS."""

    kind: str
    points: int


Adjustment = Adjust | LoseGun | SetPoints


class Raid(NamedTuple):
    """Anti-shipping points. With no `unit`, they fall on the shipping at large."""

    unit: str | None
    points: int


class Reader(HexReader):
    def __init__(self, box: Box, *, markers: bool = False) -> None:
        super().__init__(box.hexes, box.units)
        self.markers = markers

    def units(self, words: Words) -> tuple[str, ...]:
        """A unit that is named twice counts once."""
        return distinct(self.ranking(words))

    def move(self, words: Words) -> Move:
        """The hexes after `via` come first on the path, whether they are written before `to` or after it."""
        units = self.units(words)
        via = self.path(words) if words.take("via") else ()
        words.expect("to")
        path = self.path(words)
        if not via and words.take("via"):
            via = self.path(words)
        return Move(units, (*via, *path))

    def place(self, words: Words) -> Going:
        units = self.units(words)
        words.expect("at", "to")
        return Going(units, goals=self.goals(words))

    def targets(self, words: Words) -> tuple[str, ...]:
        return words.targets(lambda: any_name(words, self.hex_names, self.unit_names))

    def attack(self, words: Words) -> Attack | None:
        """None for `attack rest`."""
        if words.take("rest", "the rest"):
            return None
        targets = self.targets(words)
        lists: dict[str, tuple[str, ...]] = {}
        figures: dict[str, int] = {}
        supported = True
        while not words.done:
            words.take(";", ",")
            word = words.expect("with", "artillery", "air", "naval", "shift", "unsupported", "else")
            if word in lists or word in figures:
                raise Unreadable(f'"{word}" is given twice')
            if word == "else":
                targets += self.targets(words)
            elif word in ("with", "artillery"):
                lists[word] = self.units(words)
            elif word == "unsupported":
                supported = False
            else:
                figures[word] = words.number(f'the number after "{word}"', -20 if word == "shift" else 0, 20)
        return Attack(
            targets,
            units=lists.get("with", ()),
            artillery=lists.get("artillery", ()),
            air=figures.get("air", 0),
            naval=figures.get("naval", 0),
            shift=figures.get("shift"),
            supported=supported,
        )

    def retreat(self, words: Words) -> tuple[str, ...]:
        words.take("to")
        return self.path(words)

    def advance(self, words: Words) -> tuple[Move, ...]:
        if words.take("none"):
            return ()
        return several(words, lambda: Move(self.units(words), self.path(words) if words.take("to") else ()), ";")

    def clear(self, words: Words) -> tuple[str, ...]:
        return () if words.take("none") else distinct(self.path(words))

    def raid(self, words: Words) -> Raid:
        unit = None if words.done or words.peek() == "points" else self.unit(words)
        return Raid(unit, words.number("the points", 1, 20) if words.take("points") else 1)

    def adjust(self, words: Words) -> Adjustment:
        if self.markers and (kind := words.take(*POINTS)):
            words.expect("points")
            words.take("to")
            return SetPoints(kind, words.number("the points", 0, 99))
        if words.take("off-map gun"):
            words.expect("eliminated")
            return LoseGun()
        unit = self.unit(words)
        change = words.expect("to", "loses", "regains", "eliminated", "evacuated", "supplied", "unsupplied", "isolated")
        if change in ("loses", "regains"):
            words.take("a step")
        return Adjust(unit, change, self.hex(words) if change == "to" else "")


def verbs(box: Box, fixes: Fixes) -> Mapping[str, Verb]:
    """A pack that leaves nothing unknown has no use for the orders that state facts."""
    read = Reader(box)
    found: dict[str, Verb] = {
        "move": Verb("move UNITS to [HEX ...] HEX", "tactical movement; gaps take the cheapest way", read.move),
        "march": Verb("march UNITS to [HEX ...] HEX", "strategic movement, by road and clear of the enemy", read.move),
        "land": Verb("land UNITS at HEX [else HEX]", "bring on a second wave or reinforcements", read.place),
        "drop": Verb("drop UNITS at HEX [else HEX]", "bring on airborne reinforcements by air", read.place),
        "sail": Verb("sail UNITS to PORT", "sea transport between Allied ports", read.place),
        "end-run": Verb("end-run UNIT to HEX", "a surprise landing by a ranger or commando battalion", read.place),
        "pack": Verb("pack UNIT", "supply a unit by pack transport", read.unit),
        "airlift": Verb("airlift UNIT", "supply an Axis unit by air", read.unit),
        "replace": Verb("replace UNIT", "give a unit a step back", read.unit),
        "evacuate": Verb("evacuate UNITS", "cross the strait from Messina", read.units),
        "bomb": Verb("bomb", "call for emergency bombing this turn"),
        "interdict": Verb("interdict", "maximum interdiction of the strait this turn"),
        "attack": Verb(
            "attack TARGET [else TARGET] [with UNITS] [artillery UNITS] [air N] [naval N] [shift N] [unsupported]",
            'attack a hex or a unit, which ends movement; "attack rest" makes every compulsory attack that is left',
            read.attack,
            attacks=True,
        ),
        "retreat": Verb("retreat HEX ...", "fall back; each hex short costs a step", read.retreat, lapses=True),
        "hold": Verb("hold", "lose steps instead of retreating", lapses=True),
        "lose": Verb("lose UNIT", "take one step loss", read.one_unit, lapses=True),
        "advance": Verb(
            "advance UNITS [to HEX ...][; UNITS ...] | advance none", "advance after combat", read.advance, lapses=True
        ),
        "end": Verb("end", "end the turn, or the set-up"),
        "clear": Verb("clear HEXES | clear none", "remove rubble at the end of a game-turn", read.clear),
    }
    if not box.historical:
        found["deploy"] = Verb("deploy UNITS at HEX", "set up Axis units somewhere else", read.place)
    if not box.complete:
        found["state"] = Verb(
            "state UNIT class A morale 3 | UNIT strength 3 reduced 1 | cup 3: 12-8-7, ... | combat 3-1 roll 7: D1 "
            "| airfield HEX east | air hit 3" + (" | HEXES TERRAIN | ..." if fixes.fixed("any-fact") else ""),
            "give a fact from your copy of the game; it binds both players from then on",
            partial(read_facts if fixes.fixed("any-fact") else read_one_fact, box),
        )
        result = partial(read_result, breakthroughs=fixes.fixed("breakthrough"))
        found["result"] = Verb("result D2(1)", "read a combat result from your table", result)
        found["adjust"] = adjusting(box, fixes, "adjust ")
    if fixes.fixed("axis-air") and (not box.complete or "anti-shipping hit" in box.numbers):
        found["anti-ship"] = Verb(
            "anti-ship [UNIT] [points N]", "spend Axis anti-shipping points, a die each", read.raid
        )
    if not box.complete or box.victory not in box.numbers:
        found["victory"] = Verb(
            "victory allies | axis | draw",
            "read the winner from your rulebook",
            lambda it: it.expect("allies", "axis", "draw"),
        )
    return found


def correction(box: Box, fixes: Fixes) -> Verb:
    plain = adjusting(box, fixes)
    if not fixes.fixed("any-fact"):
        return plain

    def parse(words: Words) -> object:
        return read_facts(box, words) if words.take("fact") else plain.parse(words)

    return Verb(f"{plain.usage} | fact FACT", "set a unit or a fact right", parse)


def adjusting(box: Box, fixes: Fixes, verb: str = "") -> Verb:
    markers = fixes.fixed("axis-air")
    more = ', or "air points 4"' if markers else ""
    return Verb(
        f"{verb}UNIT to HEX | loses | regains | eliminated | evacuated | supplied | unsupplied | isolated",
        'apply a rule or chart that the pack lacks; also "off-map gun eliminated"' + more,
        Reader(box, markers=markers).adjust,
    )


def standing(box: Box) -> Mapping[str, Standing]:
    read = Reader(box)
    return {
        "retreat": standing_order(
            "what a stack does when it must retreat",
            Verb("fall back", "retreat in full, toward supply and good ground"),
            Verb("toward HEX", "retreat in full, toward this hex", read.hex),
            Verb("hold", "lose steps instead, unless that would destroy the stack"),
            Verb("hold towns", "hold in a town or city, and fall back elsewhere"),
        ),
        "losses": standing_order(
            "who takes a step loss",
            Verb("spread", "the unit with the most steps left, so that none is lost early"),
            Verb("weakest", "the weakest unit"),
            Verb("order UNITS", "the first of these that is there, else spread", read.units),
        ),
        "advance": standing_order(
            "who advances into a hex that has been won",
            Verb("strongest", "the strongest attacker, or all that are afloat"),
            Verb("all", "as many as can stack there"),
            Verb("pursue", "as many as can, along the path of the retreat"),
            Verb("never", "nobody"),
        ),
        "rubble": standing_order(
            "which of your rubble is cleared at the end of a game-turn",
            Verb("behind the front", "that with no enemy within two hexes"),
            Verb("clear", "all of it"),
            Verb("leave", "none of it"),
        ),
    }
