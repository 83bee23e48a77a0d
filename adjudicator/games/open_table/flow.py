"""Orders that say who plays next. All but `Initiative` are carried out by the sequence of play itself."""

from adjudicator.games.open_table.orders import TableOrder
from adjudicator.games.open_table.state import State
from adjudicator.rulekit import Order, Refusal

_WHY = "it changes the order of play"


def _check_is_another(game: State, seat: str, other: str) -> None:
    if other == seat:
        raise Refusal("pen", f"{seat} has the pen already")
    game.check_playing(other)


class End(TableOrder):
    """The end of a seat's orders."""


class PassTo(End):
    seat: str

    def check(self, game: State, seat: str, order: Order) -> None:
        _check_is_another(game, seat, self.seat)
        order.declare("effects", _WHY)


class Skip(End):
    rest_of: str  # "phase" or "turn"

    def check(self, game: State, seat: str, order: Order) -> None:
        order.declare("effects", _WHY)


class Wait(TableOrder):
    """Lend the pen in mid-turn. The other seat's `end` brings it back."""

    other: str
    question: str

    def check(self, game: State, seat: str, order: Order) -> None:
        _check_is_another(game, seat, self.other)


class Simultaneous(TableOrder):
    """One round of sealed orders in mid-turn."""


class Initiative(TableOrder):
    lead: str

    def check(self, game: State, seat: str, order: Order) -> None:
        game.check_playing(self.lead)
        order.declare("effects", _WHY)

    def apply(self, game: State, seat: str) -> None:
        game.initiative = self.lead
        game.tell("pen", f"{self.lead} has the initiative, and plays first from the next phase on.")
