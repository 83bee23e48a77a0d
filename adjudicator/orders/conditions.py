"""The conditions of a plan: a closed vocabulary of public facts (docs/players/orders.md)."""

import operator
from collections.abc import Callable

from adjudicator import limits
from adjudicator.ruleset.contract import Game, Rules
from adjudicator.ruleset.words import Names, PastLimit, Words


class Moment:
    """What a condition is asked about: the game, whose plan it is, and the last total rolled."""

    def __init__(self, game: Game, seat: str, total: int) -> None:
        self.game = game
        self.seat = seat
        self.total = total
        self._scores: dict[str, float] = {}

    def score(self, seat: str) -> float:
        """Worked out once, as a game may search its whole map for it."""
        if seat not in self._scores:
            self._scores[seat] = self.game.score(seat)
        return self._scores[seat]


Condition = Callable[[Moment], bool]

VOCABULARY = (
    "HEX is empty",
    "PIECE is gone",
    "PIECE is at HEX",
    "PIECE is adjacent to PIECE or HEX",
    "PIECE has retreated",
    "PIECE has [at least | at most] N steps",
    "score [of SEAT] is [at least | at most] N",
    "total is [at least | at most] N",
)

_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "at least": operator.ge,
    ">=": operator.ge,
    "at most": operator.le,
    "<=": operator.le,
    "more than": operator.gt,
    ">": operator.gt,
    "less than": operator.lt,
    "fewer than": operator.lt,
    "<": operator.lt,
    "exactly": operator.eq,
    "=": operator.eq,
}


def _comparison(words: Words) -> Callable[[float], bool]:
    compare = _COMPARISONS[words.take(*_COMPARISONS) or "="]
    number = words.number(least=-999_999_999, most=999_999_999)
    if suffix := words.take("or more", "or less", "or fewer"):
        compare = operator.ge if suffix == "or more" else operator.le
    return lambda value: compare(value, number)


def _negated(condition: Condition) -> Condition:
    return lambda moment: not condition(moment)


class Conditions:
    """Reads conditions for one game. `not` binds before `and`, and `and` before `or`."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._seats = Names("seat", rules.seats)
        self._results = Names("named result", rules.results)
        self._states = Names("state", rules.states)
        self._values: dict[str, Names] = {}  # of each named result that has been asked about

    def read(self, words: Words, depth: int = 0) -> Condition:
        if depth == 0 and words.count("and") + words.count("or") >= limits.FACTS_PER_CONDITION:
            raise PastLimit(f"a condition joins at most {limits.FACTS_PER_CONDITION} facts")
        alternatives = [self._all(words, depth)]
        while words.take("or"):
            alternatives.append(self._all(words, depth))
        return lambda moment: any(alternative(moment) for alternative in alternatives)

    def _all(self, words: Words, depth: int) -> Condition:
        parts = [self._one(words, depth)]
        while words.take("and"):
            parts.append(self._one(words, depth))
        return lambda moment: all(part(moment) for part in parts)

    def _one(self, words: Words, depth: int) -> Condition:
        if depth > limits.PLAN_DEPTH:
            raise PastLimit(f"the condition nests more than {limits.PLAN_DEPTH} deep")
        start = words.at
        # A name may begin with a bracket or a keyword, and one name may be both a piece and a hex.
        for names in (self._results, self._rules.pieces, self._rules.places):
            name = words.maybe_name(names)
            if name is not None and (verb := words.take("is", "has")):
                negated = words.take("not")
                if names is self._results:
                    fact = self._result(words, name)
                elif names is self._rules.places:
                    fact = self._place(words, name)
                elif words.peek() == "empty" and self._rules.places.get(name):
                    words.at = start
                    continue
                else:
                    fact = self._has(words, name) if verb == "has" else self._is(words, name)
                return _negated(fact) if negated else fact
            words.at = start
        if words.take("not"):
            return _negated(self._one(words, depth + 1))
        if words.take("("):
            inner = self.read(words, depth + 1)
            words.expect(")")
            return inner
        if subject := words.take("score", "my score", "the score", "total", "the total", "last total"):
            return self._number(words, subject)
        if words.maybe_name(self._rules.pieces) or words.maybe_name(self._rules.places):
            words.expect("is", "has")
        words.unknown(self._rules.pieces, self._rules.places, self._results)

    def _number(self, words: Words, subject: str) -> Condition:
        seat = words.name(self._seats) if "score" in subject and words.take("of") else None
        words.take("is")
        negated = words.take("not") is not None
        holds = _comparison(words)
        if "total" in subject:
            return lambda moment: holds(moment.total) != negated
        return lambda moment: holds(moment.score(seat or moment.seat)) != negated

    def _result(self, words: Words, name: str) -> Condition:
        if name not in self._values:
            self._values[name] = Names(f"{name} result", self._rules.results[name])
        values = self._values[name]
        value = words.maybe_name(values) or words.fail("one of " + ", ".join(values)[:500])
        return lambda moment: moment.game.named.get(name) == value

    def _place(self, words: Words, place: str) -> Condition:
        words.expect("empty")
        return lambda moment: moment.game.empty(place)

    def _has(self, words: Words, piece: str) -> Condition:
        if words.take("retreated"):
            return lambda moment: moment.game.facts(piece).retreated
        holds = _comparison(words)
        words.expect("steps", "step", "figures", "figure")
        return lambda moment: holds(0 if (facts := moment.game.facts(piece)).gone else facts.steps)

    def _is(self, words: Words, piece: str) -> Condition:
        rules = self._rules
        if state := words.maybe_name(self._states):
            return lambda moment: state in moment.game.facts(piece).states
        known = ("gone", "at", "in", "adjacent to", "next to")
        relation = words.take(*known) or words.fail("one of " + ", ".join((*known, *rules.states)))
        if relation == "gone":
            return lambda moment: moment.game.facts(piece).gone
        if relation in ("at", "in"):
            place = words.name(rules.places)
            return lambda moment: moment.game.facts(piece).at == place
        other = words.maybe_name(rules.pieces)
        fixed = None if other else words.maybe_name(rules.places) or words.unknown(rules.pieces, rules.places)

        def adjacent(moment: Moment) -> bool:
            here = moment.game.facts(piece).at
            there = moment.game.facts(other).at if other else fixed
            return here is not None and there is not None and rules.adjacent(here, there)

        return adjacent
