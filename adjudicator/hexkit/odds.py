"""A combat results table: odds across the top, and a row for each roll."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from adjudicator.board import Odds
from adjudicator.rulekit import Game, Malformed

if TYPE_CHECKING:
    from adjudicator.rulekit.display import Aid


class CombatTable(Odds):
    """`labels` are its columns, from the attacker's worst odds to the best. `column` finds one from the strengths."""

    def __init__(
        self, name: str, labels: Sequence[str], rows: Sequence[str], meanings: Mapping[str, str], *, first_roll: int = 1
    ) -> None:
        """Each row is its results parted by spaces. `meanings` puts every possible result into words.

        Raises Malformed unless the labels are rising odds, such as `1-2` and `3:1`, and each row has a result for each.
        """
        super().__init__(labels)
        self.name = name
        self._rows = tuple(tuple(row.upper().split()) for row in rows)
        self._meanings = meanings
        self._first_roll = first_roll
        if not rows or any(len(row) != len(labels) or not set(row) <= set(meanings) for row in self._rows):
            raise Malformed(f"Each row of the combat table needs one of {' '.join(meanings)} for each column of odds.")

    def result(self, column: int, roll: int) -> str:
        """A roll beyond the table counts as its first or last row."""
        return self._rows[self._within(roll) - self._first_roll][column]

    def look_up(self, game: Game, column: int, roll: int) -> str:
        """The result, which is also told in the game's story."""
        result = self.result(column, roll)
        game.looked_up(self.name, self.labels[column], self._within(roll), result, self._meanings[result])
        return result

    def aid(self, dice: str) -> "Aid":
        """The table for `Rules.aids`. `dice` heads the rolls, as in "2d6"."""
        from adjudicator.hexkit.charts import rolled_table  # no replay needs it

        rolls = range(self._first_roll, self._first_roll + len(self._rows))
        return rolled_table(self.name, dice, rolls, self.labels, self.result, key=self._meanings)

    def _within(self, roll: int) -> int:
        return max(self._first_roll, min(self._first_roll + len(self._rows) - 1, roll))
