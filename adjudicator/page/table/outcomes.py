"""The falls of a roll as a player tells them apart: "is destroyed", "retreats", "holds". A plan branches on these."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

from adjudicator.page.table.chances import Count, Fall
from adjudicator.page.table.trial import condition
from adjudicator.ruleset.contract import Facts, Json
from adjudicator.text import capitalised, count, listed

K = TypeVar("K", bound=Hashable)


@dataclass(frozen=True)
class _Test:
    """Something that the dice may bring about, as a plan asks whether they have, and whether they have not."""

    holds: str
    fails: str


@dataclass(frozen=True)
class Outcome:
    text: str
    condition: str | None  # true of this outcome and of no other; None if it is the only one
    falls: Sequence[Fall]
    parts: Sequence[tuple[str, Fraction]]  # the ways in which it comes about, if there is more to tell

    @property
    def chance(self) -> Fraction:
        return chance_of(self.falls)


def chance_of(falls: Iterable[Fall]) -> Fraction:
    return sum((fall.chance for fall in falls), Fraction(0))


def share(chance: Fraction) -> list[int]:
    return [chance.numerator, chance.denominator]


def _grouped(falls: Iterable[Fall], key: Callable[[Fall], K]) -> dict[K, list[Fall]]:
    groups = defaultdict(list)
    for fall in falls:
        groups[key(fall)].append(fall)
    return groups


class Outcomes:
    def __init__(self, counted: Count) -> None:
        self.falls = counted.falls
        self._start = counted.start
        self._guide = counted.start.game.guide()
        game, rules = counted.start.game, counted.start.runner.grammar.rules
        facts = {piece: game.facts(piece) for piece in rules.pieces}
        touched = [it for it in facts if any(fall.moment.game.facts(it) != facts[it] for fall in self.falls)]
        sides = {piece["id"]: piece["side"] for piece in game.position()["pieces"]}
        self._enemies = [piece for piece in touched if sides.get(piece) != self._start.seat]
        self._before = {piece: facts[piece] for piece in dict.fromkeys([*self._enemies, *touched])}
        self._results = [
            name
            for name, values in rules.results.items()
            if len({fall.named.get(name) for fall in self.falls}) > 1
            and all(fall.named.get(name) == fall.moment.game.named.get(name) for fall in self.falls)
            and all(fall.named.get(name) in values for fall in self.falls)
        ]

    @property
    def exact(self) -> bool:
        return all(fall.counted for fall in self.falls)

    def listed(self) -> list[Outcome]:
        """From what is hardest on the enemy to what is hardest on oneself. There are none if no piece is touched."""
        if not self._before and not self._results:
            return []
        tests = {test: condition(self._start.runner, test.holds) for test in self._tests()}
        groups = _grouped(self.falls, lambda fall: frozenset(it for it, holds in tests.items() if holds(fall.moment)))
        found = [
            Outcome(
                text=capitalised(self._headline(falls)),
                condition=_telling_apart(list(tests), passed, groups),
                falls=falls,
                parts=self._parts(falls),
            )
            for passed, falls in groups.items()
        ]
        return sorted(found, key=lambda outcome: self._rank(outcome.falls))

    def table(self) -> Json | None:
        """The chance of each result of the last table that every fall is read on, once."""
        times = [Counter(event["table"] for event in fall.tables) for fall in self.falls]
        name = next((name for name in reversed(times[0]) if all(each[name] == 1 for each in times)), None)
        if name is None:
            return None
        read = [
            (n, event, fall) for fall in self.falls for n, event in enumerate(fall.tables) if event["table"] == name
        ]
        results: dict[str, Fraction] = defaultdict(Fraction)
        for _, event, fall in sorted(read, key=lambda it: it[1]["roll"]):
            results[event["result"]] += fall.chance
        columns = {event["column"] for _, event, _ in read}
        return {
            "name": name,
            "column": columns.pop() if len(columns) == 1 else None,
            "exact": all(n < fall.tables_counted for n, _, fall in read),
            "results": [{"text": result, "chance": share(chance)} for result, chance in results.items()],
        }

    def _tests(self) -> Iterator[_Test]:
        for name in self._results:
            for value in dict.fromkeys(fall.named[name] for fall in self.falls):
                yield _Test(f"{name} is {value}", f"{name} is not {value}")
        for piece, was in () if self._results else self._before.items():
            after = [fall.moment.game.facts(piece) for fall in self.falls]
            if not was.gone and any(now.gone for now in after):
                yield _Test(f"{piece} is gone", f"{piece} is not gone")
            if any(_falls_back(was, now) for now in after):
                again = _Test(f"{piece} is not at {was.at}", f"{piece} is at {was.at}")
                first = _Test(f"{piece} has retreated", f"{piece} has not retreated")
                yield self._of_a_survivor(piece, again if was.retreated else first)
            for state in self._guide.fates:
                if state not in was.states and any(state in now.states for now in after):
                    yield self._of_a_survivor(piece, _Test(f"{piece} is {state}", f"{piece} is not {state}"))

    def _of_a_survivor(self, piece: str, test: _Test) -> _Test:
        """A piece that is destroyed is just that, whatever else befell it on the way."""
        holds = condition(self._start.runner, test.holds)
        if not any(fall.moment.game.facts(piece).gone and holds(fall.moment) for fall in self.falls):
            return test
        return _Test(f"{test.holds} and {piece} is not gone", f"({test.fails} or {piece} is gone)")

    def _changes(self, fall: Fall, piece: str, *, fully: bool) -> list[tuple[str, str]]:
        """What becomes of a piece, each thing as it is said of one piece and of several."""
        was, now = self._before[piece], fall.moment.game.facts(piece)
        if now.gone:
            return [] if was.gone else [("is destroyed", "are destroyed")]
        found = []
        if fully and now.steps < was.steps:
            lost = count(was.steps - now.steps, self._guide.step)
            found.append((f"loses {lost}", f"each lose {lost}"))
        states = [state for state in now.states if state not in was.states]
        if not found:
            found += [(f"is {it}", f"are {it}") for it in states if fully or it in self._guide.fates]
        if _falls_back(was, now) and (self._results or not fully):
            found.append(("retreats", "retreat"))
        return found

    def _told(self, fall: Fall, *, fully: bool) -> str:
        alike = defaultdict(list)
        for piece in self._before:
            if changes := self._changes(fall, piece, fully=fully):
                alike[tuple(changes)].append(self._guide.name(piece))
        clauses = []
        for changes_, names in alike.items():
            subject = "" if len(self._before) == 1 and fully and not self._results else f"{listed(names)} "
            clauses.append(subject + " and ".join(change[len(names) > 1] for change in changes_))
        return "; ".join(clauses)

    def _headline(self, falls: Sequence[Fall]) -> str:
        fall = falls[0]
        if self._results:
            results = {it.table["result"] for it in falls if it.table}
            result = results.pop() if len(results) == 1 else ", ".join(fall.named[name] for name in self._results)
            effect = self._told(fall, fully=True)
            if result == "-":
                return effect or "no effect"
            return f"{result}: {effect}" if effect else str(result)
        names = [self._guide.name(piece) for piece in self._enemies]
        held = f"{listed(names)} {'hold' if len(names) > 1 else 'holds'}" if 0 < len(names) < 4 else "nothing gives way"
        return self._told(fall, fully=False) or held

    def _parts(self, falls: Sequence[Fall]) -> list[tuple[str, Fraction]]:
        if self._results:
            return []
        groups = _grouped(falls, lambda fall: self._told(fall, fully=True) or "no losses")
        if len(groups) == 1 and self._told(falls[0], fully=True) in self._told(falls[0], fully=False):
            return []
        return [(text, chance_of(among)) for text, among in sorted(groups.items(), key=lambda it: self._rank(it[1]))]

    def _rank(self, falls: Sequence[Fall]) -> tuple[int, int]:
        fall = falls[0]
        if self._results and fall.table and (roll := self._start.roll):
            return 0, fall.table["roll"] * (1 if roll.good == "low" else -1)
        harm = 0
        for piece, was in self._before.items():
            now = fall.moment.game.facts(piece)
            hurt = 100 * now.gone + 10 * _falls_back(was, now) + was.steps - now.steps + len(now.states)
            harm += hurt if piece in self._enemies else -hurt
        return -harm, -fall.moment.total


def _falls_back(was: Facts, now: Facts) -> bool:
    return now.retreated and not now.gone and now.at != was.at


def _telling_apart(tests: Sequence[_Test], passed: frozenset[_Test], all_: Iterable[frozenset[_Test]]) -> str | None:
    """A short condition that is true of one outcome and of no other. What has happened is asked before what has not."""
    others = [other for other in all_ if other != passed]
    asked = []
    for test in sorted(tests, key=lambda test: test not in passed):
        if any((test in other) != (test in passed) for other in others):
            asked.append(test.holds if test in passed else test.fails)
            others = [other for other in others if (test in other) == (test in passed)]
    return " and ".join(asked) or None
