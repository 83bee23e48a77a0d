"""Everything that changes at the open table, and the position that each entry signs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

from adjudicator.games.open_table.box import Box
from adjudicator.games.open_table.data import Track
from adjudicator.games.open_table.holdings import Holdings
from adjudicator.games.open_table.ledger import Blocks, Ledger
from adjudicator.rulekit import Facts, Game, Refusal, Rules
from adjudicator.rulekit.unpublished import Json

if TYPE_CHECKING:
    from adjudicator.games.open_table.module.kit import Lie

# What kind of orders a seat is asked for: its own turn's, a reply with a lent pen, or sealed ones.
Mode = Literal["turn", "reply", "plot"]


def block_id(seat: str, number: int) -> str:
    return f"{seat} block {number}"


class Whereabouts(dict[str, str | None]):
    """The place of each piece. A spare that has never been added is nowhere."""

    def __missing__(self, piece: str) -> None:
        return None

    def copy(self) -> "Whereabouts":
        return Whereabouts(self)


class State(Game):
    def __init__(self, rules: Rules, box: Box) -> None:
        super().__init__(rules)
        self.rules = rules
        self.box = box
        # The order of play
        self.turn = 1
        self.phase = 0  # an index into `box.phases`
        self.seat = box.seats[0]  # whose turn it is
        self.lead = self.seat  # who began this phase
        self.initiative = self.seat  # who begins the next
        self.mode: Mode = "turn"
        self.plotted: list[str] = []  # the seats whose simultaneous orders are now fixed
        self.spent: dict[str, int] = {}  # by seat, the number of the last note carried out
        # The board
        self.at = Whereabouts(box.starts)
        self.steps = Counter({name: box.kit.steps(name) if box.kit else it.steps for name, it in box.pieces.items()})
        self.lies: dict[str, Lie] = {}  # of a module's counters, once they have been handled
        self.lifts = 0  # how many times one has been put on top
        self.marks: dict[str, tuple[str, ...]] = {}  # by piece
        self.markers: dict[str, tuple[str, ...]] = {}  # by place
        self.retreated: set[str] = set()
        self.sides: dict[str, str] = {}  # of the pieces that have changed sides
        self.blocks = {seat: Blocks() for seat in box.seats}
        for name in box.data.hidden:
            self.hide(name)
        # What lies beside it
        self.scores: dict[str, float] = dict.fromkeys(box.seats, 0)  # each an int, unless it has a half
        self.tracks: dict[str, int] = {}  # by marker
        for track in box.tracks.values():
            for seat in box.seats:
                self.set_track(track, seat, track.start)
        self.drawn: dict[str, list[str]] = {cup: [] for cup in box.cups}
        self.aside = {cup.name: list(cup.aside) for cup in box.data.cups}
        self.dealt = False
        self.retired: dict[str, list[int]] = {deck: [] for deck in box.piles}  # they stay in `Deck.table`
        self.cards = {
            name: Holdings.at_start(self.decks[name], pile, self.retired[name]) for name, pile in box.piles.items()
        }
        # Only in a copy that is drawn for one seat
        self.viewer: str | None = None
        self.ghosts: set[str] = set()  # its own hidden pieces, which then lie in `at` like any others
        self.known: dict[str, dict[int, str]] = {}  # the cards that it can read, by deck and slot

    # The seats

    def seats_from(self, first: str) -> list[str]:
        """Every seat, going round the table."""
        seats = self.box.seats
        start = seats.index(first)
        return [*seats[start:], *seats[:start]]

    def playing_from(self, first: str) -> list[str]:
        """The seats that have not resigned, going round the table."""
        return [seat for seat in self.seats_from(first) if seat not in self.resigned] or [first]

    def check_playing(self, seat: str) -> None:
        if seat in self.resigned:
            raise Refusal("pen", f"{seat} has resigned")

    def winners(self) -> list[str]:
        """Those who would win on the scores as they stand. With none, it is a draw."""
        playing = self.playing_from(self.box.seats[0])
        best = max(self.scores[seat] for seat in playing)
        leaders = [seat for seat in playing if self.scores[seat] == best]
        shared = len(leaders) < len(playing) and self.box.fixed("shared-win")
        return leaders if len(leaders) == 1 or shared else []

    # The components

    def set_track(self, track: Track, seat: str, value: int) -> None:
        self.tracks[track.marker(seat)] = value
        self.named[track.marker(seat)] = track.shown(value)

    def side(self, piece: str) -> str | None:
        return self.sides.get(piece, self.box.pieces[piece].side)

    def is_hidden(self, piece: str) -> bool:
        side = self.side(piece)
        return side is not None and piece in self.blocks[side].names

    def ledger_of(self, seat: str, notes: Sequence[tuple[str, str]]) -> Ledger:
        """Which of a seat's hidden pieces is where, by its notes. Raises Untrue."""
        ledger = Ledger(self.box.pieces)
        ledger.play(self.blocks[seat].deeds, notes)
        return ledger

    def hide(self, piece: str) -> None:
        """A block with no identity takes its place. A piece that is off the map joins the pool, at full strength."""
        place, full = self.berth(piece), self.box.pieces[piece].steps
        self.blocks[str(self.side(piece))].hide(piece, place, self.steps[piece] if place else full)
        self.at[piece], self.steps[piece] = None, full
        self.marks.pop(piece, None)

    def in_sight(self) -> list[str]:
        return [piece for piece in self.at if not self.is_hidden(piece)] if self.box.hides else list(self.at)

    def reduced(self, piece: str) -> bool:
        return 0 < self.steps[piece] < self.box.pieces[piece].steps

    def lie(self, piece: str) -> "Lie":
        """How one of a module's counters lies now."""
        kit = self.box.kit
        assert kit is not None
        return kit.settled(piece, self.lies.get(piece) or kit.lie(piece), self.at[piece], self.steps[piece])

    def berth(self, piece: str) -> str | None:
        """Its place, with its point if it lies off the middle of a module's place. That is all that a block has."""
        place, kit = self.at[piece], self.box.kit
        spot = kit and self.lie(piece).spot
        return kit.atlas.berth(place, spot) if kit and place and spot else place

    def put(self, piece: str, berth: str | None) -> None:
        """On top of whatever is there."""
        if self.box.kit and berth:
            berth, spot = self.box.kit.atlas.spot(berth)
            self.lifts += 1
            self.lies[piece] = replace(self.lie(piece), place=berth, spot=spot, height=self.lifts)
        self.at[piece] = berth

    def in_cup(self, cup: str) -> list[str]:
        """In the scenario's order. Of like counters, the earliest are the ones that are out."""
        out = Counter(self.drawn[cup] + self.aside[cup])
        left = []
        for counter in self.box.cups[cup]:
            if out[counter]:
                out[counter] -= 1
            else:
                left.append(counter)
        return left

    def on_table(self, name: str) -> list[str]:
        deck, holdings = self.decks[name], self.cards[name]
        elsewhere = {*self.retired[name], *holdings.waiting}
        return [deck.faces[slot] for slot in deck.table if slot in deck.faces and slot not in elsewhere]

    async def read_hands(self, seat: str) -> None:
        """Wait until a seat can read every card that it holds."""
        for deck in self.decks.values():
            if deck.hands[seat] and seat not in self.resigned:
                await deck.ready(seat)

    # What the engine asks

    def facts(self, piece: str) -> Facts:
        steps = self.steps[piece]
        states = self.marks.get(piece, ())
        if self.reduced(piece):
            states += ("reduced",)
        return Facts(self.at[piece], steps=steps, gone=not steps, retreated=piece in self.retreated, states=states)

    def empty(self, place: str) -> bool:
        return place not in self.at.values() and not any(blocks.there(place) for blocks in self.blocks.values())

    def score(self, seat: str) -> float:
        return self.scores[seat]

    def position(self) -> Json:
        position: Json = {
            "turn": self.turn,
            "phase": self.box.phases[self.phase].name,
            "seat": self.seat,
            "score": {seat: str(it) if it % 1 else it for seat, it in self.scores.items()},  # nothing signed is a float
            "pieces": [*map(self._counter if self.box.kit else self._piece, self.in_sight()), *self._blocks()],
        }
        if self.markers:
            position["markers"] = [{"at": at, "markers": list(self.markers[at])} for at in sorted(self.markers)]
        if self.tracks:
            position["tracks"] = [{"name": name, "value": self.named[name]} for name in self.tracks]
        if self.drawn:
            position["cups"] = [self._cup(name) for name in self.drawn]
        if self.decks:
            position["decks"] = [self._deck(name) for name in self.decks]
        return position

    def _piece(self, name: str) -> Json:
        piece: Json = {"id": name, "side": self.side(name), "at": self.at[name], "steps": self.steps[name]}
        if name in self.marks:
            piece["markers"] = list(self.marks[name])
        return piece

    def _counter(self, name: str) -> Json:
        """A module has thousands, and few of them change from one position to the next."""
        assert self.box.kit is not None
        told = self.box.kit.told
        now = (self.at[name], self.steps[name], self.lies.get(name), self.marks.get(name), self.sides.get(name))
        last = told.get(name)
        if last is None or last[0] != now:
            last = told[name] = now, self._piece(name) | self.box.kit.shown(name, self.lie(name))
        return dict(last[1])

    def _blocks(self) -> list[Json]:
        return [
            {"id": block_id(seat, number), "side": seat, "at": place, "steps": 1, "hidden": True}
            | (self.box.kit.hidden_at(seat, place) if self.box.kit else {})
            for seat, blocks in self.blocks.items()
            for number, place in blocks.at.items()
        ]

    def _cup(self, name: str) -> Json:
        return {"name": name, "drawn": list(self.drawn[name]), "aside": list(self.aside[name])}

    def _deck(self, name: str) -> Json:
        deck = self.decks[name]
        return {
            "name": name,
            "pile": len(deck.pile),
            "discards": len(deck.discards),
            "hands": {seat: len(self.cards[name].held(seat)) for seat in deck.hands},
            "table": self.on_table(name),
            **self.cards[name].position(),
        }
