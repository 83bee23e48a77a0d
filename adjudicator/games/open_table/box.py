"""The loaded scenario: its components, checked against one another and given the names that orders use."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from adjudicator.games.open_table import errata
from adjudicator.games.open_table.data import Data, Phase, Pile, Table, Track, run_of
from adjudicator.games.open_table.places import Places
from adjudicator.games.open_table.tables import Lookup
from adjudicator.rulekit import Malformed, Names, Scenario
from adjudicator.rulekit.unpublished import Json, TooLarge, limits, squash

if TYPE_CHECKING:
    from adjudicator.games.open_table.module.kit import Kit


class CardList(NamedTuple):
    """Cards as an order lists them. Each run is its first and last card, or else one card or group twice."""

    runs: tuple[tuple[str, str], ...]

    def __str__(self) -> str:
        return ", ".join(first if first == last else f"{first} to {last}" for first, last in self.runs)


class Box:
    def __init__(self, scenario: Scenario, edition: int) -> None:
        """Raises Malformed, TooLarge, or pydantic's ValidationError."""
        errata.check_edition(scenario.data, edition)
        self.data = Data.model_validate(scenario.data)
        self.written = scenario.data
        self.edition = edition
        self.seats = tuple(scenario.seats)
        if not 2 <= len(self.seats) <= 8 or len(set(self.seats)) < len(self.seats):
            raise Malformed("An open table has 2 to 8 seats, each with its own name.")
        self.seat_names = Names("seat", self.seats, {seat.replace("-", ""): seat for seat in self.seats})
        self.phases = self.data.phases or [Phase(name="orders")]
        self.kit = None if self.data.module is None else _kit(self.data.module, self.seats)
        self.board = Places(self.data, self.kit.atlas if self.kit else None)
        self._load_pieces()
        self._check_component_names()
        self._load_tracks()
        self._load_dice_and_tables()
        self._load_cups()
        self._load_decks()

    def fixed(self, erratum: str) -> bool:
        return errata.fixed(erratum, self.edition)

    def can_hide(self, piece: str) -> bool:
        return piece in self.data.hidden or bool(self.kit and self.kit.look(piece).hides)

    def holders(self, pile: Pile) -> tuple[str, ...]:
        """The seats that start with a hand of this deck."""
        return (pile.owner,) if pile.owner else self.seats

    def listed(self, deck: str, cards: CardList) -> tuple[str, ...]:
        """Those of a list's cards that this deck has, in the list's order."""
        names, groups = self._kinds[deck], self._groups[deck]
        runs = (groups.get(squash(first)) or run_of(names, first, last) for first, last in cards.runs)
        return tuple(dict.fromkeys(card for run in runs for card in run))

    def _load_pieces(self) -> None:
        pieces = self.data.pieces
        self.pieces = self.kit.pieces if self.kit else {piece.name: piece for piece in pieces}
        self.piece_names = self.kit.piece_names if self.kit else _distinct("piece", (piece.name for piece in pieces))
        self.has_pieces = bool(self.pieces or self.kit)  # a module's palette can add them
        self.starts: dict[str, str | None] = {}
        for piece in self.pieces.values():
            who = f'The piece "{piece.name}"'
            self.starts[piece.name] = self.board.find(piece.at, who) if piece.at else None
            self._check_owner(piece.side, who)
        for name in self.data.hidden:
            if name not in self.starts or self.pieces[name].side is None:
                raise Malformed(f'"{name}" cannot be hidden, as it is no seat\'s piece. Give it a side.')
        _distinct("hidden piece", self.data.hidden)
        self.hides = bool(self.data.hidden or (self.kit and self.kit.backs))
        self.place_names = self.board.names
        if self.board.free:
            self.place_names = _loosely("place", (*self.board.names, *filter(None, self.starts.values())))
        self.state_names = _loosely("marker", ("flipped", "reduced", *self.data.states))

    def _check_component_names(self) -> None:
        """A condition such as `if Weather is rain` may name any of them, so no two may share a name."""
        data = self.data
        names = [part.name for kind in (data.tracks, data.dice, data.tables, data.decks, data.cups) for part in kind]
        names += [track.marker(seat) for track in data.tracks if track.each for seat in self.seats]
        _distinct("track, die, table, deck or cup", names)

    def _load_tracks(self) -> None:
        self.tracks = {track.name: track for track in self.data.tracks}
        self.track_names = Names("track", self.tracks)
        self.track_values = {name: _distinct(f"value of {name}", track.values) for name, track in self.tracks.items()}
        for track in self.tracks.values():
            _check_track(track)

    def _load_dice_and_tables(self) -> None:
        self.dice = {die.name: die for die in self.data.dice}
        self.die_names = Names("die", self.dice)
        self.lookups = {table.name: self._lookup(table) for table in self.data.tables}
        self.table_names = Names("table", self.lookups)

    def _lookup(self, table: Table) -> Lookup:
        try:
            return Lookup(table, self.dice)
        except Malformed as error:
            raise Malformed(f'The table "{table.name}" needs correcting. {error}') from None

    def _load_cups(self) -> None:
        self.cups = {cup.name: (*cup.counters, *cup.aside) for cup in self.data.cups}
        self.cup_names = Names("cup", self.cups)
        self.cup_counters = {name: Names("counter", counters) for name, counters in self.cups.items()}
        self.counter_names = _loosely("counter", (name for counters in self.cups.values() for name in counters))

    def _load_decks(self) -> None:
        self.piles = {pile.name: pile for pile in self.data.decks}
        for pile in self.piles.values():
            self._check_pile(pile)
        total = sum(pile.size for pile in self.piles.values())
        if total > limits.CARDS:
            raise TooLarge(f"The decks have {total} cards in all, and the most is {limits.CARDS}.")
        self.decks = {name: pile.every_card() for name, pile in self.piles.items()}
        self.deck_names = Names("deck", self.piles)
        self.source_names = Names("deck or cup", (*self.piles, *self.cups))
        cards = [(pile.name, card) for pile in self.piles.values() for card in pile.cards]
        self.card_names = Names("card", (card.name for _, card in cards))
        self.card_texts = {(deck, card.name): card.text for deck, card in cards if card.text}
        self._kinds = {name: list(dict.fromkeys(every)) for name, every in self.decks.items()}
        self._groups = {name: {squash(it.name): it.cards for it in pile.groups} for name, pile in self.piles.items()}
        groups = _loosely("group", (group.name for pile in self.piles.values() for group in pile.groups))
        for group in filter(self.card_names.get, groups):
            raise Malformed(f'A card and a group are both called "{group}". Rename one.')
        self.card_or_group_names = Names("card or group", (*self.card_names, *groups))

    def _check_pile(self, pile: Pile) -> None:
        who = f'The deck "{pile.name}"'
        self._check_owner(pile.owner, who)
        if pile.size > limits.CARDS:
            raise TooLarge(f"{who} has {pile.size} cards, and the most is {limits.CARDS}.")
        cards = Counter(pile.every_card())
        for card in (*pile.later, *pile.spread, *(card for group in pile.groups for card in group.cards)):
            if card not in cards:
                raise Malformed(f'{who} has no card "{card}".')
        for card in Counter(pile.placed()) - cards:
            raise Malformed(f'{who} has too few of "{card}" for all the places where it starts.')
        for start in pile.held:
            self._check_owner(start.seat, f'The card "{start.card}"')
        begun = Counter(held.seat for held in pile.held if not held.permanent)
        dealt = sum(max(0, pile.hand - begun[seat]) for seat in self.holders(pile))
        shuffled = pile.size - len(pile.placed()) - len(pile.outside())
        if dealt > shuffled:
            raise Malformed(f"{who} has {shuffled} cards, too few to deal {dealt}. Lower its hand.")
        if pile.limit is not None and pile.hand > pile.limit:
            raise Malformed(f"{who} deals hands of {pile.hand}, over its limit of {pile.limit}.")

    def _check_owner(self, seat: str | None, who: str) -> None:
        if seat is not None and seat not in self.seats:
            raise Malformed(f"{who} belongs to a seat that the game does not have.")


def _kit(module: Json, seats: Sequence[str]) -> "Kit":
    from adjudicator.games.open_table.module.data import Module
    from adjudicator.games.open_table.module.kit import Kit

    return Kit(Module.model_validate(module), seats)


def _check_track(track: Track) -> None:
    if not track.least <= track.start <= track.most:
        raise Malformed(f'The track "{track.name}" starts at {track.start}, outside {track.least} to {track.most}.')
    if track.values and (track.least, track.most) != (0, len(track.values) - 1):
        raise Malformed(f'The track "{track.name}" does not run the length of its values.')


def _distinct(what: str, names: Iterable[str]) -> Names:
    counts = Counter(names)
    for name, times in counts.items():
        if times > 1:
            raise Malformed(f'More than one {what} is called "{name}". Give each its own name.')
    return Names(what, counts)


def _loosely(what: str, names: Iterable[str]) -> Names:
    """Names that may repeat in another spelling. The first stands."""
    spelt: dict[str, str] = {}
    for name in names:
        spelt.setdefault(squash(name), name)
    return Names(what, spelt.values())
