"""What every order of the open table is: read without a position, checked against one, then carried out."""

from dataclasses import dataclass
from inspect import get_annotations
from typing import dataclass_transform

from adjudicator.games.open_table.state import State
from adjudicator.rulekit import Order, Refusal

MOST_EFFORT = 50_000  # of one seat's orders, up to their `end`


@dataclass_transform(frozen_default=True)
class Parsed:
    """An order, or a part of one. A subclass lists its fields, and is made a frozen dataclass.

    There are some sixty, so they share one way to be compared and shown. To compile it for each would slow every
    command at this table by a twentieth.
    """

    def __init_subclass__(cls, kw_only: bool = False) -> None:
        if get_annotations(cls):
            cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` works one out, slowly
            dataclass(frozen=True, eq=False, repr=False, kw_only=kw_only)(cls)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"


class TableOrder(Parsed):
    """What a verb parses. A subclass defines `apply`, or `run` if it must wait for dice or cards."""

    @property
    def effort(self) -> int:
        """Its share of `MOST_EFFORT`, for an order whose few words can set off much."""
        return 0

    def check(self, game: State, seat: str, order: Order) -> None:
        """Raise Refusal if it cannot stand, and declare what the table takes on trust. This changes nothing."""

    def apply(self, game: State, seat: str) -> None:
        """Carry it out."""

    async def run(self, game: State, seat: str) -> None:
        self.apply(game, seat)

    def check_and_apply(self, game: State, seat: str) -> None:
        """For a sealed order or a correction, which answers no prompt and waits for nothing."""
        self.check(game, seat, Order("", self, ""))
        self.apply(game, seat)


class Declare(TableOrder):
    """Something done on the players' own board, of which the table keeps only the words."""

    text: str
    rule: str = "effects"

    def check(self, game: State, seat: str, order: Order) -> None:
        order.declare(self.rule, "the table keeps only the words")

    def apply(self, game: State, seat: str) -> None:
        game.tell("declaration", f"{seat} declares: {self.text}")


def not_while_sealing(why: str) -> Refusal:
    instead = (
        "Give the order in your next ordinary turn. To be held to it, seal it now in a note of your own, "
        "which the others read only when the game ends"
    )
    return Refusal("sealed", f"{why}. {instead}", hint='write it like "seal my plan: TEXT"')
