"""The rules of a hex game, and of one that has the kit's usual orders, standing orders and bot."""

from collections.abc import Mapping, Sequence
from random import Random

from adjudicator.board import Grid
from adjudicator.hexkit.bot import OptionBot
from adjudicator.hexkit.grammar import HexReader, plain_standing, plain_verbs
from adjudicator.rulekit import Bot, Names, Rules


class GridRules(Rules):
    grid: Grid

    def adjacent(self, a: str, b: str) -> bool:
        return a in self.grid and self.grid.adjacent(a, b)


class HexRules(GridRules):
    """Rules for a `HexGame`. A game adds `start` and `chart`, and may add to `verbs` and `standing`.

    The verbs are `move`, which parses to a `Going`, and `attack`, to an `Attacking`. The game checks those two itself.
    `lose`, `retreat`, `advance` and `stay` answer the kit's prompts, and each prompt has its standing order.
    """

    def __init__(
        self, seats: tuple[str, str], grid: Grid, owners: Mapping[str, str], *, goals: Sequence[str] = ()
    ) -> None:
        """`owners` gives the seat of every unit. The bot makes for the hexes in `goals`, or else for the enemy.

        Raises Malformed if two units' names read the same in orders.
        """
        self.seats = seats
        self.grid = grid
        self.owners = owners
        self.places = Names("hex", grid)
        self.pieces = Names("unit", owners)
        read = HexReader(self.places, self.pieces)
        self.verbs = plain_verbs(read)
        self.standing = plain_standing(read)
        self._goals = tuple(goals)

    def bot(self, seat: str, random: Random) -> Bot:
        """A player that picks among the game's options. It is there to exercise the rules, and plays badly."""
        return OptionBot(random, self._goals)
