"""Everything that changes in a game, and the position that each entry signs."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from adjudicator.games.memoir44.box import Box
from adjudicator.games.memoir44.cards import DECK, Command
from adjudicator.games.memoir44.data import Objective
from adjudicator.games.memoir44.forces import INFANTRY, SNIPER
from adjudicator.games.memoir44.hexes import SECTIONS
from adjudicator.games.memoir44.sides import SEATS, other
from adjudicator.games.memoir44.terrain import MINES
from adjudicator.games.memoir44.units import EXITED, GONE, Unit, muster
from adjudicator.hexkit.actions import Bar
from adjudicator.rulekit import Deck, Facts, Game, Refusal, Rules
from adjudicator.rulekit.unpublished import Json
from adjudicator.text import capitalised

DAYLIGHT = 6

Phase = Literal["set-up", "card", "order", "move", "battle", "draw"]


@dataclass
class Act:
    """What one ordered unit may do this turn, and has done."""

    moves: int
    moves_to_battle: int
    battles: int = 1
    road_bonus: int = 1  # hexes
    on_the_move: bool = False
    bonus: int = 0  # dice
    bonus_up_close: int = 0
    bonus_in_overrun: bool = True
    raids: bool = False  # Behind Enemy Lines
    rooted: Bar | None = None  # why it may not move
    barred: Bar | None = None  # why it may not battle
    moved: int = 0  # moves made, not hexes
    fought: int = 0
    close_only: bool = False
    stopped: bool = False  # by terrain that also bars taking ground
    advanced: bool = False


@dataclass
class Play:
    """The card in force."""

    seat: str
    card: Command
    held: int  # cards in hand, this one included
    quota: tuple[int, ...] = ()  # of a section card, by part of the page
    units: int = 0  # the most that it orders
    extra: int = 0  # the Marines' further unit with a section card
    on_the_move: int = 0  # further units, which do not battle
    part: int | None = None  # the part of the page that an Infantry Assault is tied to
    fallback: bool = False  # it cannot be used as printed, and so orders any unit
    draws: int = 1
    spare: int = 0  # orders left for airfield reinforcements
    faces: tuple[str, ...] = ()  # as rolled before ordering
    acts: dict[str, Act] = field(default_factory=dict)  # by ordered unit

    @property
    def benefit(self) -> str:
        """The name of the card whose benefits apply. A fallback has none."""
        return "" if self.fallback else self.card.name

    def covers(self, parts: Iterable[int]) -> bool:
        """Whether this is a section card for any of these parts of the page."""
        return bool(self.quota) and any(self.quota[part] for part in parts)

    def fall_back(self) -> None:
        self.fallback = True
        self.units = 1


@dataclass
class Hand:
    """What is public about a hand beyond its slots."""

    offered: tuple[int, ...] = ()  # drawn by Recon; one of them is to be kept
    late: tuple[int, ...] = ()  # drawn in the opponent's turn, so perhaps not yet readable
    chip: int | None = None  # under the commissar chip
    announced: tuple[int, int] | None = None  # the slot of Air Power, and the turn in which it was shown
    owed: int = 0  # replacements for Ambushes
    forfeits: int = 0  # cards that the Italian High Command has yet to lose
    chip_forced: bool = False  # the card under the chip may have been the only choice


class State(Game):
    def __init__(self, rules: Rules, box: Box) -> None:
        super().__init__(rules)
        self.box = box
        self.turn = 0
        self.active: str = box.data.first
        self.phase: Phase = "set-up"
        # The board
        self.ground = dict(box.ground)
        self.units = {unit.id: unit for unit in muster(box)}
        self.occupant = {name: unit for unit in self.units.values() if unit.at for name in unit.hexes}
        self.retreated: list[str] = []
        # The cards
        self.hands = {seat: Hand() for seat in SEATS}
        self.play: Play | None = None
        self.last: tuple[str, int | None] | None = None  # the card that a Counter-Attack would copy, and its part
        # The medals
        self.medals = dict.fromkeys(SEATS, 0)  # those that cannot be lost
        self.destroyed = dict.fromkeys(SEATS, 0)  # enemy figures, counting those that were later restored
        self.taken: list[tuple[int, str]] = []  # permanent objectives, by index and side
        self.held: list[tuple[int, str]] = []  # likewise, those that stay with a side until they are judged again
        self.wrecks: dict[tuple[str, str], int] = {}  # vehicles destroyed, by the side that did it and their type
        self.decoys: list[str] = []  # the sides that have had their medal for one
        # The special rules
        self.flagged: list[str] = []  # breaches that no program could refuse when they were made
        self.mines: dict[str, tuple[str, int | None]] = {}  # who laid each field, and its strength once known
        for name in box.grid:
            spot = box.data.hexes.get(name)
            if spot and spot.mines:
                self.mines[name] = spot.mines, None
        self.cup: tuple[str, ...] = MINES
        self.visibility = 1 if "night" in box.data.rules else DAYLIGHT
        self.dam = 0  # hits on it
        self.captives = list(box.sites["prisoners"])
        self.captured: dict[str, bool] = {}  # headquarters in enemy hands, and whether each cost a card
        self.wrecked: list[str] = []  # by sabotage
        self.pontoons = dict.fromkeys(SEATS, 0)

    def tell(self, type: str, text: str, **fields: Any) -> None:
        """Most lines begin with the title of a unit or a side, which is given its capital here."""
        super().tell(type, capitalised(text), **fields)

    # The cards

    @property
    def deck(self) -> Deck:
        return self.decks[DECK]

    @property
    def in_force(self) -> Play:
        """`play`, once this turn's card is known to have been played."""
        assert self.play is not None
        return self.play

    @property
    def acts(self) -> dict[str, Act]:
        return self.play.acts if self.play else {}

    def cards_held(self, seat: str) -> int:
        """The two cards of a Recon's draw count as the one that will be kept."""
        held = len(self.deck.hands[seat])
        return held - 1 if self.hands[seat].offered else held

    def fewest_cards(self, seat: str) -> int:
        """No rule takes a hand below the size that it needs to go on playing."""
        return 2 if self.box.applies("russian", seat) else 1

    def discard(self, seat: str, slot: int) -> None:
        """To spend one card of a Recon's draw is to keep it, so the other goes too."""
        hand = self.hands[seat]
        if slot not in hand.offered:
            self.deck.discard(slot)
            return
        for offered in hand.offered:
            self.deck.discard(offered)
        hand.offered = ()

    # The units

    def army(self, seat: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side == seat and unit.at is not None]

    def waiting(self, seat: str, rule: str) -> list[Unit]:
        """The units that a special rule has yet to bring."""
        return [unit for unit in self.units.values() if unit.side == seat and unit.off == rule]

    def enemy_beside(self, unit: Unit) -> Unit | None:
        for name in unit.hexes:
            for near in self.box.next_to[name]:
                found = self.occupant.get(near)
                if found is not None and found.side != unit.side:
                    return found
        return None

    def holds(self, seat: str, name: str) -> bool:
        return name in self.occupant and self.occupant[name].side == seat

    def find(self, name: str, seat: str, rule: str) -> Unit:
        """The unit of `seat` on the board that an order names, by its id or by its hex."""
        unit = self.units.get(name) or self.occupant.get(name)
        if unit is None:
            raise Refusal(rule, f"there is no unit on {name}")
        if unit.at is None:
            why = {GONE: "has been destroyed", EXITED: "has left the board"}.get(unit.off, "has not arrived yet")
            raise Refusal(rule, f"{unit} of that name {why}", piece=unit.id)
        if unit.side != seat:
            whose = "your own unit, not an enemy" if unit.side == self.active else "an enemy unit, not one of yours"
            raise Refusal(rule, f"{unit} is {whose}", piece=unit.id)
        return unit

    def find_ordered(self, name: str) -> tuple[Unit, Act]:
        unit = self.find(name, self.active, "2.2")
        if unit.id not in self.acts:
            hexes = ", ".join(each.here for each in self.army(self.active) if each.id in self.acts)
            hint = f"the ordered units are on {hexes}" if hexes else None
            raise Refusal("2.2", f"{unit} has not been ordered this turn", piece=unit.id, hint=hint)
        return unit, self.acts[unit.id]

    def lift(self, unit: Unit) -> None:
        if unit.at is not None:
            for name in unit.hexes:
                del self.occupant[name]
        unit.at = None

    def put(self, unit: Unit, name: str, behind: str | None = None) -> None:
        """Stand a unit on a hex, with no consequences. `behind` is for trains."""
        self.lift(unit)
        unit.at = name
        unit.off = ""
        unit.behind = behind
        if unit.wagon is not None:
            unit.wagon = behind
        for held in unit.hexes:
            self.occupant[held] = unit

    # The special rules

    def sites(self, rule: str) -> list[str]:
        """The landmarks of a special rule that still stand."""
        return [name for name in self.box.sites[rule] if name not in self.wrecked]

    def mans(self, rule: str, seat: str) -> bool:
        """Whether a side stands on a landmark whose special rule it has."""
        return self.box.applies(rule, seat) and any(self.holds(seat, name) for name in self.sites(rule))

    def japanese(self, unit: Unit) -> bool:
        return unit.kind == INFANTRY and unit.force is not SNIPER and self.box.applies("japanese", unit.side)

    def mined(self, unit: Unit, name: str) -> bool:
        """Whether a hex has a minefield that would attack this unit."""
        return name in self.mines and self.mines[name][0] != unit.side

    @property
    def dark(self) -> bool:
        return self.visibility < DAYLIGHT

    # The medals

    def meets(self, objective: Objective, seat: str) -> bool:
        if not objective.serves(seat):
            return False
        held = sum(self.holds(seat, name) for name in objective.hexes)
        theirs = sum(self.holds(other(seat), name) for name in objective.hexes)
        if objective.kind == "majority":
            return held > theirs
        if objective.kind == "denial":
            return theirs < objective.needed
        return held >= objective.needed and not (objective.kind == "sole" and theirs)

    def has_medal(self, index: int, seat: str) -> bool:
        """Whether a side now has the medal of an objective that can be lost again."""
        objective = self.box.data.objectives[index]
        if objective.turn_start or objective.kind == "last":
            return (index, seat) in self.held
        return objective.kind in ("temporary", "majority", "sole", "denial") and self.meets(objective, seat)

    def has_cleared_a_section(self, seat: str) -> bool:
        """False unless the scenario gives a medal for it."""
        if not self.box.applies("cleared-section", seat):
            return False
        return len({part for unit in self.army(other(seat)) for part in unit.parts}) < len(SECTIONS)

    def score(self, seat: str) -> int:
        box = self.box
        medals = self.medals[seat]
        medals += sum(it.medals for index, it in enumerate(box.data.objectives) if self.has_medal(index, seat))
        medals += self.has_cleared_a_section(seat)
        most = box.data.side(seat).medals
        if box.applies("must-exit", seat) and not self.waiting(seat, EXITED):
            most -= 1
        return min(medals, most)

    # What the engine asks

    def facts(self, piece: str) -> Facts:
        unit = self.units[piece]
        states = []
        if unit.id in self.acts:
            states.append("ordered")
        if unit.camouflaged:
            states.append("camouflaged")
        if unit.at is not None and unit.damaged:
            states.append("damaged")
        gone = unit.at is None and unit.off not in self.box.data.rules
        return Facts(unit.at, steps=unit.figures, gone=gone, retreated=piece in self.retreated, states=tuple(states))

    def tallies(self, seat: str, winner: str | None) -> dict[str, int]:
        """A winner has full medals, however the game was won. To resign is to give up what can still be lost."""
        medals = self.score(seat)
        if seat == winner:
            medals = self.box.data.side(seat).medals
        elif winner is not None and self.result is None:
            medals = min(medals, self.medals[seat])
        return {"medals": medals, "figures destroyed": self.destroyed[seat]}

    def remarks(self) -> list[str]:
        return self.flagged

    def empty(self, place: str) -> bool:
        return place not in self.occupant

    def position(self) -> Json:
        printed = self.box.ground
        return {
            "turn": self.turn,
            "phase": self.phase,
            "active": self.active,
            "card": self.play.card.name if self.play else None,
            "score": {seat: self.score(seat) for seat in SEATS},
            "hands": {seat: len(self.deck.hands[seat]) for seat in SEATS},
            "visibility": self.visibility,
            "pieces": [_piece(unit) for unit in self.units.values()],
            "changed": {
                name: [here.terrain, *here.obstacles]
                for name, here in self.ground.items()
                if here is not printed[name] and here != printed[name]
            },
            "mines": {name: strength for name, (_, strength) in self.mines.items()},
            "dam": self.dam,
        }


def _piece(unit: Unit) -> Json:
    piece = {"id": unit.id, "side": unit.side, "at": unit.at, "type": unit.force.name, "figures": unit.figures}
    where_true = {
        "off": unit.off,
        "wagon": unit.wagon,
        "marks": list(unit.marks),
        "prisoners": unit.prisoners,
        "camouflaged": unit.camouflaged,
        "boats": unit.boats,
        "craft": unit.craft,
    }
    return piece | {key: value for key, value in where_true.items() if value}
