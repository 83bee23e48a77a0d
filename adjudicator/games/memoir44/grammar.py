"""The words of orders and standing orders."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from adjudicator.games.memoir44.cards import NAMES
from adjudicator.games.memoir44.hexes import SECTIONS
from adjudicator.games.memoir44.terrain import LAND
from adjudicator.hexkit.grammar import HexReader, standing_order
from adjudicator.rulekit import Standing, Verb, Words
from adjudicator.rulekit.lists import any_name, several
from adjudicator.rulekit.unpublished import Card

ANY = "any"
RESERVED = (ANY, "all", "none", "and", "at", "to", "in", "via", "else", "from", "is", "or", "not", *LAND)

Way = tuple[str, ...]  # a hex to end on, after the hexes to pass through if the order gives them


class Chosen(NamedTuple):
    """`units` is None for all. `section` is by the player's own left, centre and right."""

    units: tuple[str, ...] | None
    section: int | None


class Go(NamedTuple):
    unit: str
    ways: tuple[Way, ...]  # the first that is legal is taken


class Battle(NamedTuple):
    unit: str
    targets: tuple[str, ...]


class Overrun(NamedTuple):
    """`unit` may be left unsaid. In the desert it may go `via` one more hex, and then needs no target."""

    unit: str | None
    via: str | None
    targets: tuple[str, ...]


@dataclass(frozen=True)
class Trigger:
    """When to play Ambush. Every part that is given must hold."""

    dice: int = 0
    defending: tuple[str, ...] = ()
    against: tuple[str, ...] = ()
    threatened: bool = False


class SetHex(NamedTuple):
    unit: str
    at: str


class SetFigures(NamedTuple):
    unit: str
    figures: int


class Grammar(HexReader):
    """The parsers for one scenario. A unit goes by its id, or by the hex where it stands when the line is reached."""

    def unit(self, words: Words) -> str:
        return any_name(words, self.unit_names, self.hex_names)

    def maybe_unit(self, words: Words) -> str | None:
        return words.maybe_name(self.unit_names) or words.maybe_name(self.hex_names)

    def unit_list(self, words: Words) -> tuple[str, ...]:
        found = [self.unit(words)]
        while not words.done and words.peek() != "in":
            words.take(", and", ",", "and")
            found.append(self.unit(words))
        return tuple(found)

    def chosen(self, words: Words) -> Chosen:
        units: tuple[str, ...] | None
        if words.take("all"):
            units = None
        elif words.take("none"):
            units = ()
        else:
            units = self.unit_list(words)
        if words.done:
            return Chosen(units, None)
        words.take("in the", "in")
        section = words.expect(*SECTIONS, "center").replace("center", "centre")
        return Chosen(units, SECTIONS.index(section))

    def _way(self, words: Words) -> Way:
        end = self.hex(words)
        return (*self.hexes(words), end) if words.take("via") else (end,)

    def go(self, words: Words) -> Go:
        unit = self.unit(words)
        words.take("to")
        return Go(unit, words.targets(lambda: self._way(words)))

    def leave(self, words: Words) -> Go:
        unit = self.unit(words)
        return Go(unit, words.targets(lambda: self._way(words)) if words.take("from") else ())

    def targets(self, words: Words) -> tuple[str, ...]:
        words.take("at", "against")
        return words.targets(lambda: words.take(ANY) or self.unit(words))

    def battle(self, words: Words) -> Battle:
        return Battle(self.unit(words), self.targets(words))

    def overrun(self, words: Words) -> Overrun:
        unit = self.maybe_unit(words)
        via = self.hex(words) if words.take("via") else None
        if words.done and via is not None:
            return Overrun(unit, via, ())
        if words.done and unit is None:
            return Overrun(None, None, (ANY,))
        return Overrun(unit, via, self.targets(words))

    def units_or_kinds(self, words: Words) -> tuple[str, ...]:
        return several(words, lambda: words.take(*LAND) or words.name(self.unit_names), ",", "or")

    def trigger(self, words: Words) -> Trigger:
        trigger = Trigger()
        while True:
            match words.expect("dice", "defending", "against", "threatened"):
                case "dice":
                    trigger = replace(trigger, dice=words.number("a number of dice", 1, 9))
                case "defending":
                    trigger = replace(trigger, defending=self.units_or_kinds(words))
                case "against":
                    trigger = replace(trigger, against=self.units_or_kinds(words))
                case "threatened":
                    trigger = replace(trigger, threatened=True)
            if not words.take("and"):
                return trigger

    def correction(self) -> Verb[SetHex | SetFigures]:
        def parse(words: Words) -> SetHex | SetFigures:
            unit = words.name(self.unit_names)
            if words.expect("at", "figures") == "at":
                return SetHex(unit, self.hex(words))
            return SetFigures(unit, words.number("the number of figures", 1, 12))

        return Verb("UNIT at HEX | UNIT figures N", "Put a unit right.", parse)

    def verbs(self) -> dict[str, Verb]:
        def shown(words: Words) -> Card:
            return words.card(NAMES)

        def secret(words: Words) -> Card:
            return words.card(NAMES, secret=True)

        def place(words: Words) -> tuple[str, ...]:
            words.take("at", "on")
            return self.goals(words)

        return {
            "play": Verb("play CARD", "Play a command card from your hand.", shown),
            "keep": Verb("keep CARD", "Keep this one of the two cards that your Recon drew. It stays secret.", secret),
            "chip": Verb("chip CARD", "Put a card under the commissar chip, and play the one that was there.", secret),
            "announce": Verb("announce CARD", "Show Air Power, for enemy radar or to be rid of it.", shown),
            "wait": Verb("wait", "Spend two mails to see a card drawn in your opponent's turn before you choose."),
            "order": Verb("order UNIT, UNIT... | all | none [in SECTION]", "Name every ordered unit.", self.chosen),
            "strike": Verb("strike UNIT, UNIT...", "Name the targets of Barrage or Air Power.", self.unit_list),
            "build": Verb("build HEX", "Spend an Attack card on a pontoon bridge.", place),
            "blow": Verb("blow HEX", "Spend a section card on blowing a bridge.", place),
            "move": Verb("move UNIT to HEX [via HEX...] [else HEX]", "Move an ordered unit.", self.go),
            "exit": Verb("exit UNIT [from HEX [via HEX...]]", "Move a unit off the board by an exit.", self.leave),
            "reinforce": Verb("reinforce HEX", "Land infantry on an airfield with an order of Direct from HQ.", place),
            "detrain": Verb("detrain UNIT to HEX", "Unload a unit from an ordered train at a station.", self.go),
            "recover": Verb("recover UNIT", "Roll for lost figures at a hospital or an oasis.", self.unit),
            "battle": Verb(
                "battle UNIT at UNIT [else UNIT] [else any]", "Battle with an ordered unit.", self.battle, attacks=True
            ),
            "clear": Verb("clear UNIT", "Remove wire, mines or a road block, in place of battling.", self.unit),
            "sabotage": Verb("sabotage UNIT", "Try to destroy the landmark under a unit.", self.unit),
            "collapse": Verb("collapse UNIT", "Try to seal the cave under a unit.", self.unit),
            "advance": Verb(
                "advance [UNIT]", "Take the ground that the last battle emptied.", self.maybe_unit, lapses=True
            ),
            "stay": Verb("stay [UNIT]", "Decline to take ground or to overrun.", self.maybe_unit, lapses=True),
            "overrun": Verb(
                "overrun [UNIT] [via HEX] at UNIT [else UNIT] [else any]",
                "Battle again after taking ground. In the desert, via moves one more hex first.",
                self.overrun,
                lapses=True,
            ),
            "retreat": Verb(
                "retreat UNIT to HEX [via HEX...] [else HEX]",
                "Obey flags; its own hex ignores them.",
                self.go,
                lapses=True,
            ),
            "drop": Verb("drop HEX", "Aim your paratroops at a hex.", place),
            "end": Verb("end", "End your turn and draw."),
        }

    def standing(self) -> dict[str, Standing]:

        return {
            "retreat": standing_order(
                "Where a unit goes when flags are rolled against it.",
                Verb("cover", "Ignore what flags you may, then take the best cover."),
                Verb("hold", "Stay on an objective, or as near to one as you can."),
                Verb("away", "Get as far from the enemy as the flags allow."),
                Verb("prefer HEX, HEX...", "The first of these that is legal; else cover.", self.hexes),
            ),
            "advance": standing_order(
                "Whether to take ground, if the plan does not say.",
                Verb("objective", "Only onto an objective, and never off one."),
                Verb("cover", "Onto an objective, or into cover at least as good, but not into mines."),
                Verb("always", "Whenever you may."),
                Verb("never", "Only when the plan says advance."),
            ),
            "overrun": standing_order(
                "Whether to overrun, if the plan does not say.",
                Verb("any", "At the target that gives the most dice."),
                Verb("never", "Only when the plan says overrun."),
            ),
            "ambush": standing_order(
                "When to play Ambush, if you hold it.",
                Verb("always", "At the first close assault that you can answer."),
                Verb("never", "Keep it."),
                Verb(
                    "when dice N and defending UNIT, UNIT and against UNIT, KIND and threatened",
                    "Only if all that you give holds. A unit is threatened if the attack could destroy it.",
                    self.trigger,
                ),
                hidden=True,
            ),
        }
