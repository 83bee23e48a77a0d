"""Orders to roll: on a table, or dice with faces of their own."""

from collections import Counter

from adjudicator.games.open_table.data import Die, Modifier
from adjudicator.games.open_table.orders import TableOrder
from adjudicator.games.open_table.state import State
from adjudicator.games.open_table.tables import Lookup
from adjudicator.rulekit import Order, Roll
from adjudicator.rulekit.unpublished import squash
from adjudicator.text import listed


class RollOn(TableOrder):
    lookup: Lookup
    column: int | None  # None if the table has no columns
    modifiers: tuple[Modifier, ...]
    purpose: str

    def check(self, game: State, seat: str, order: Order) -> None:
        if self.column is not None or self.modifiers:
            order.declare("combat", "the column and modifiers are as stated")

    async def run(self, game: State, seat: str) -> None:
        lookup = self.lookup
        index = self._shifted_column(game)
        column = "" if self.column is None else lookup.table.columns[index]
        purpose = f"{lookup.name} {column}".strip()
        if self.purpose:
            purpose = f"{self.purpose}, {purpose}"
        total = await self._roll(seat, purpose)
        result = lookup.rows.clamped(total)[index]
        game.looked_up(lookup.name, column, roll=total, result=result, text=lookup.meanings.get(squash(result), ""))
        game.named[lookup.name] = lookup.results.get(squash(result), result)

    def _shifted_column(self, game: State) -> int:
        """A shift stops at the edge of the table."""
        if self.column is None:
            return 0
        columns = self.lookup.table.columns
        index = max(0, min(len(columns) - 1, self.column + sum(each.shift for each in self.modifiers)))
        shifts = [f"{each.name} {each.shift:+}" for each in self.modifiers if each.shift]
        if shifts:
            game.tell("shift", f"Column {columns[self.column]} shifts to {columns[index]}: {', '.join(shifts)}.")
        return index

    async def _roll(self, seat: str, purpose: str) -> int:
        throw = self.lookup.throw
        modifiers = [(each.name, each.roll) for each in self.modifiers if each.roll]
        if throw.bonus:
            modifiers.append((self.lookup.table.dice, throw.bonus))
        if not (throw.faces or throw.digits):
            dice = await Roll(throw.count, throw.sides, purpose, modifiers=tuple(modifiers), seat=seat)
            return dice.total
        # The engine would add the modifiers to the pips, and these dice are not read by their pips.
        purpose += "".join(f", {name} {value:+}" for name, value in modifiers)
        dice = await Roll(throw.count, throw.sides, purpose, seat=seat, faces=throw.faces)
        return throw.read(dice.values) + sum(value for _, value in modifiers)


class RollDice(TableOrder):
    die: Die
    count: int
    purpose: str

    async def run(self, game: State, seat: str) -> None:
        dice = await Roll(self.count, len(self.die.faces), self.purpose, seat=seat, faces=tuple(self.die.faces))
        faces = [self.die.faces[value - 1] for value in dice.values]
        game.named.pop(self.die.name, None)
        if self.count == 1:
            game.named[self.die.name] = faces[0]
        elif self.die.numbered:
            game.tell("dice", f"The faces add up to {sum(map(int, faces))}.")
        else:
            game.tell("dice", f"That is {listed(f'{times} {face}' for face, times in Counter(faces).items())}.")
