"""Odds, modifiers, and tables whose rows or columns each cover a band of numbers."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Generic, TypeVar

from adjudicator.errors import Malformed

T = TypeVar("T")

_ODDS = re.compile(r"([0-9]{1,3}(?:\.[0-9]{1,2})?) ?[-:] ?([0-9]{1,3}(?:\.[0-9]{1,2})?)")
_BAND = re.compile(r"(<=|>=)?(-?[0-9]{1,6})(?:(\+|-)|(?:-|\.\.)(-?[0-9]{1,6}))?")


def net(modifiers: Iterable[tuple[str, int]]) -> int:
    """The sum of some modifiers or shifts, each of which is a name and an amount."""
    return sum(amount for _, amount in modifiers)


def ratio(label: str) -> Fraction:
    """The value of `3-2` or `1.5:1`. Raises Malformed."""
    match = _ODDS.fullmatch(label.strip())
    if match is None or not Fraction(match[2]):
        raise Malformed(f'"{label}" is not odds. Write them like 3-1 or 3:2.')
    return Fraction(match[1]) / Fraction(match[2])


class Odds:
    """The columns of a combat table, from the attacker's worst to the best."""

    def __init__(self, labels: Sequence[str]) -> None:
        """Raises Malformed unless the labels are odds, rising."""
        self.labels = tuple(labels)
        ratios = [ratio(label) for label in labels]
        if not ratios or any(low >= high for low, high in pairwise(ratios)):
            raise Malformed(f"The odds columns must rise from left to right, but they are {', '.join(labels)}.")
        self._ratios = [(value.numerator, value.denominator) for value in ratios]

    def column(self, attack: int, defence: int) -> int | None:
        """The index of the column, rounded in the defender's favour, or None below the first."""
        for index in range(len(self._ratios) - 1, -1, -1):
            above, below = self._ratios[index]
            if attack > 0 and attack * below >= defence * above:
                return index
        return None

    def shift(self, column: int, by: int) -> int:
        """Move right (or left, if negative), stopping at the table's edge."""
        return max(0, min(len(self.labels) - 1, column + by))


@dataclass(frozen=True)
class Band:
    """Whole numbers from `low` to `high`. None leaves that end open."""

    low: int | None
    high: int | None

    @classmethod
    def read(cls, text: str) -> "Band":
        """Read `7`, `2-4`, `-3..-1`, `12+`, `>=12`, `2-` or `<=2`. Raises Malformed."""
        match = _BAND.fullmatch(text.replace(" ", "").replace("\u2013", "-"))
        if match is None or (match[1] and (match[3] or match[4])) or (match[4] and int(match[4]) < int(match[2])):
            raise Malformed(f'"{text}" is not a range of numbers. Write it like 7, 2-4, 12+ or <=2.')
        number, mark = int(match[2]), match[1] or match[3]
        if mark:
            return cls(number, None) if mark in (">=", "+") else cls(None, number)
        return cls(number, int(match[4] or number))

    def __contains__(self, number: int) -> bool:
        return (self.low is None or number >= self.low) and (self.high is None or number <= self.high)


class Bands(Generic[T]):
    """A table with one value for each band of numbers."""

    def __init__(self, rows: Iterable[tuple[str, T]]) -> None:
        """Raises Malformed if there is no row, a band cannot be read, or two overlap."""
        read = [(Band.read(text), text, value) for text, value in rows]
        read.sort(key=lambda row: (row[0].low is not None, row[0].low or 0))
        if not read:
            raise Malformed("The table has no rows.")
        for (lower, first, _), (upper, second, _) in pairwise(read):
            if lower.high is None or upper.low is None or upper.low <= lower.high:
                raise Malformed(f'The rows "{first}" and "{second}" overlap. Give each number one row.')
        self.rows = tuple((band, value) for band, _, value in read)

    def get(self, number: int) -> T | None:
        """The value for a number, or None if no row covers it."""
        return next((value for band, value in self.rows if number in band), None)

    def clamped(self, number: int) -> T:
        """The value of the last row that starts at or below the number; below them all, the first row's."""
        started = (value for band, value in reversed(self.rows) if band.low is None or band.low <= number)
        return next(started, self.rows[0][1])
