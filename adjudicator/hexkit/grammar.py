"""Reading moves, attacks and lists, and the verbs and standing orders that go with the kit's prompts."""

from dataclasses import dataclass
from typing import TypeVar

from adjudicator.rulekit import Names, Standing, Verb, Words
from adjudicator.rulekit.unpublished import Unreadable

T = TypeVar("T")

LONGEST_PATH = 60
MOST_GOALS = 12


@dataclass(frozen=True)
class Going:
    """A move or a retreat: the units, the hexes that they pass, and where they end, at the first legal `goals`."""

    units: tuple[str, ...]
    via: tuple[str, ...] = ()
    goals: tuple[str, ...] = ()


@dataclass(frozen=True)
class Attacking:
    """An attack by `units` on the first of `targets` that is legal. A target is a hex."""

    targets: tuple[str, ...]
    units: tuple[str, ...]


class HexReader:
    """The parts of orders that name hexes and units. Each method can be the `parse` of a Verb.

    A game's own reader extends this one. The other methods read units through `units`, so it may override that.
    """

    def __init__(self, hex_names: Names, unit_names: Names) -> None:
        self.hex_names = hex_names
        self.unit_names = unit_names

    def hex(self, words: Words) -> str:
        return words.name(self.hex_names)

    def hexes(self, words: Words) -> tuple[str, ...]:
        """`HEX, HEX...`, of any length."""
        return words.names(self.hex_names)

    def path(self, words: Words) -> tuple[str, ...]:
        """`HEX HEX...`, no longer than a move can be."""
        path = self.hexes(words)
        if len(path) > LONGEST_PATH:
            raise Unreadable(f"a path has at most {LONGEST_PATH} hexes, not {len(path)}")
        return path

    def goals(self, words: Words) -> tuple[str, ...]:
        """`HEX [else HEX]...`, for `Order.first`."""
        return words.targets(lambda: self.hex(words))

    def unit(self, words: Words) -> str:
        return words.name(self.unit_names)

    def one_unit(self, words: Words) -> tuple[str, ...]:
        """One unit, in the form in which `ask_loss` takes it."""
        return (self.unit(words),)

    def ranking(self, words: Words) -> tuple[str, ...]:
        """`UNIT, UNIT...` in order of preference, for a standing order. A unit may come twice."""
        return words.names(self.unit_names)

    def units(self, words: Words) -> tuple[str, ...]:
        """`UNIT, UNIT...`. A unit that is named twice is refused."""
        units = words.names(self.unit_names)
        if len(set(units)) < len(units):
            twice = next(unit for unit in units if units.count(unit) > 1)
            raise Unreadable(f"{twice} is named twice")
        return units

    def any_units(self, words: Words) -> tuple[str, ...]:
        """Units, or none if the order ends here."""
        return () if words.done else self.units(words)

    def going(self, words: Words) -> Going:
        """`UNITS [via HEX...] to HEX [else HEX]`, or `UNITS HEX HEX...`."""
        return self.way(words, self.units(words))

    def way(self, words: Words, units: tuple[str, ...]) -> Going:
        """What follows the units in `going`."""
        via: list[str] = []
        words.take("via")
        while not words.take("to"):
            if via and words.done:
                return Going(units, tuple(via[:-1]), (via[-1],))
            via.append(self.hex(words))
            words.take(",")
            if len(via) > LONGEST_PATH:
                raise Unreadable(f"a path names at most {LONGEST_PATH} hexes")
        goals = self.goals(words)
        if len(goals) > MOST_GOALS:
            raise Unreadable(f"a list names at most {MOST_GOALS} hexes to end in")
        return Going(units, tuple(via), goals)

    def attacking(self, words: Words) -> Attacking:
        """`HEX [else HEX] with UNITS [else HEX]`. The play page puts further targets at the end of the line."""
        targets = self.goals(words)
        words.expect("with")
        units = self.units(words)
        if words.take("else"):
            targets += self.goals(words)
        return Attacking(targets, units)


def standing_order(help: str, *policies: Verb, default: str | None = None, hidden: bool = False) -> Standing:
    """The default is the first policy, unless it is given. A policy such as `toward HEX` goes by its first word."""
    named = {it.usage if it.usage.islower() else it.usage.split()[0]: it for it in policies}
    return Standing(help, default or next(iter(named)), named, hidden)


def plain_verbs(read: HexReader) -> dict[str, Verb]:
    """Moving, attacking, and the answers to `ask_loss`, `ask_retreat` and `ask_advance`."""
    return {
        "move": Verb(
            "move UNITS [via HEX...] to HEX [else HEX]",
            "Move, by the cheapest way between the hexes named.",
            read.going,
        ),
        "attack": Verb(
            "attack HEX [else HEX] with UNITS", "Attack every unit in one hex.", read.attacking, attacks=True
        ),
        "retreat": Verb("retreat UNIT to HEX [else HEX]", "Say where a unit retreats.", read.going, lapses=True),
        "lose": Verb("lose UNITS", "Choose who takes a loss.", read.units, lapses=True),
        "advance": Verb("advance [UNITS]", "Advance into the hex just emptied.", read.any_units, lapses=True),
        "stay": Verb("stay", "Do not advance.", lapses=True),
    }


def plain_standing(read: HexReader) -> dict[str, Standing]:
    """The standing orders that `ask_loss`, `ask_retreat` and `ask_advance` can follow with no help from the game."""
    return {
        "retreat": standing_order(
            "Where a unit retreats.",
            Verb("away", "As far from the enemy as it can."),
            Verb("toward HEX, HEX...", "To the first it can reach; else toward the first.", read.hexes),
        ),
        "losses": standing_order(
            "Who takes a loss.",
            Verb("weakest", "The weakest, even if that eliminates it."),
            Verb("ranked UNIT, UNIT...", "The first of these that is there.", read.ranking),
        ),
        "advance": standing_order(
            "Who advances into an emptied hex.",
            Verb("never", "Nobody."),
            Verb("strongest", "The strongest unit that may."),
            Verb("all", "As many as may."),
            default="strongest",
        ),
    }
