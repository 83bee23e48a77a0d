"""The open table at one scenario, as the engine sees it."""

from collections.abc import Sequence
from random import Random

from adjudicator.games.open_table import grammar, ledger, sealed, sequence, slips
from adjudicator.games.open_table.box import Box
from adjudicator.games.open_table.orders import TableOrder
from adjudicator.games.open_table.pieces import check_in_sight
from adjudicator.games.open_table.state import State
from adjudicator.rulekit import Bot, Game, Names, Refusal, Rules, Scenario
from adjudicator.rulekit.displayed import DisplayedGame, DisplayedRules
from adjudicator.rulekit.unpublished import Disguise, Secretive, Secrets

_VALUES_IN_CONDITIONS = 200  # a longer track cannot be named in one


class TableGame(DisplayedGame, State, Secretive):
    async def segment(self) -> None:
        await sequence.segment(self)

    def admit(self, seat: str, label: str) -> None:
        if label == sealed.LABEL and seat in self.plotted:
            raise Refusal("sealed", "your orders for this round are fixed", hint="seal more once all have been opened")
        if self.box.hides and label.startswith(ledger.LABEL):
            raise Refusal(
                "hidden", f'"{ledger.LABEL}" is kept for the notes of hidden pieces', hint="use another label"
            )
        super().admit(seat, label)

    def sealing(self, seat: str) -> tuple[str, str] | None:
        if self.mode != "plot" or seat in self.plotted:
            return None
        return sealed.LABEL, f"turn {self.turn}, phase {self.phase}, notes {sorted(self.spent.values())}"

    def vet(self, seat: str, label: str, text: str) -> list[Refusal]:
        return sealed.vet(self, seat, text) if label == sealed.LABEL else []

    def disguise(self, seat: str, what: object, secrets: Secrets) -> Disguise | None:
        from adjudicator.games.open_table import own_secrets  # which no replay needs

        return own_secrets.disguise(self, seat, what, secrets) if isinstance(what, TableOrder) else None

    def slips(self, before: Game, seat: str, lines: Sequence[str]) -> list[str]:
        assert isinstance(before, State)
        return list(slips.slips(before, self, seat, lines))

    def seen_by(self, seat: str, secrets: Secrets) -> "TableGame":
        from adjudicator.games.open_table import own_secrets

        view = self.copy()
        own_secrets.look(view, seat, secrets)
        return view

    def audit(self, seat: str, notes: Sequence[tuple[str, str]]) -> list[str]:
        try:
            self.ledger_of(seat, notes)
        except ledger.Untrue as untrue:
            return [str(untrue)]
        return []

    def retell(self, seat: str, notes: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
        story = [] if self.audit(seat, notes) else self.ledger_of(seat, notes).story
        return [(ledger.LABEL, "\n".join(story))] if story else []

    def adopt(self, rules: Rules) -> None:
        assert isinstance(rules, TableRules)
        self.rules, self.box = rules, rules.box

    def correct(self, correction: object) -> None:
        assert isinstance(correction, TableOrder)
        check_in_sight(self, correction)
        correction.check_and_apply(self, self.seat)


class TableRules(DisplayedRules):
    box: Box

    def __init__(self, scenario: Scenario, edition: int) -> None:
        """Raises Malformed, TooLarge, or pydantic's ValidationError."""
        self.box = box = Box(scenario, edition)
        self.seats = box.seats
        self.pieces = box.piece_names
        self.places = box.place_names
        self.states = box.state_names.names if box.pieces else ()
        self.decks = box.decks
        self.tables = tuple(box.lookups)
        self.results = _results(box)
        self.verbs = grammar.verbs(box)
        self.correction = grammar.correction(box)

    def start(self) -> TableGame:
        return TableGame(self, self.box)

    def adjacent(self, a: str, b: str) -> bool:
        return self.box.board.adjacent(a, b)

    def bot(self, seat: str, random: Random) -> Bot:
        from adjudicator.games.open_table.bot import TableBot  # no replay needs it

        return TableBot(self.box, random)


def _results(box: Box) -> dict[str, tuple[str, ...]]:
    """What a condition may find each table, die, cup, deck and track to be."""
    results = {name: tuple(lookup.results.values()) for name, lookup in box.lookups.items()}
    results |= {name: Names("face", die.faces).names for name, die in box.dice.items()}
    results |= {name: counters.names for name, counters in box.cup_counters.items()}
    results |= {name: tuple(dict.fromkeys(cards)) for name, cards in box.decks.items()}
    for track in box.tracks.values():
        if track.values or track.most - track.least <= _VALUES_IN_CONDITIONS:
            values = tuple(map(track.shown, range(track.least, track.most + 1)))
            results |= {track.marker(seat): values for seat in box.seats}
    return results
