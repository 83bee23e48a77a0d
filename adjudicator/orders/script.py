"""Orders as parsed: lines, the branches of a plan, and the proposals that need the other seats' word."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from adjudicator.orders.conditions import Condition, Moment
from adjudicator.ruleset.contract import Result
from adjudicator.ruleset.verbs import Policy
from adjudicator.ruleset.words import Card

LineKind = Literal[
    "order",
    "roll",
    "ask",
    "say",
    "standing",
    "sealed standing",
    "seal",
    "open",
    "attach",
    "propose",
    "agree",
    "decline",
]


class Line(NamedTuple):
    """One order. `text` is as signed: with no comment, and without `secret` (a note's text, a file's path)."""

    kind: LineKind
    number: int
    text: str
    what: object = None
    verb: str = ""
    attempt: bool = False
    override: bool = False
    cards: tuple[Card, ...] = ()
    secret: str | None = None
    doubts: tuple[tuple[str, str], ...] = ()  # see `Words.doubt`


class Branch(NamedTuple):
    """An `if`, with the lines of both its arms. `source` is the whole block, line by line, as signed."""

    condition: Condition
    then: tuple["Node", ...]
    otherwise: tuple["Node", ...]
    source: tuple[tuple[int, str], ...]


Node: TypeAlias = Line | Branch

# A linked list, so that looking ahead in a plan, and keeping one, copy nothing.
Plan: TypeAlias = "tuple[Node, Plan] | None"


class StandingOrder(NamedTuple):
    """Which standing order a line sets."""

    kind: str
    piece: str | None
    policy: tuple[Policy, str] | None = None  # with its text; None if it is sealed

    @property
    def label(self) -> str:
        return f"standing {self.kind}" + (f" for {self.piece}" if self.piece else "")


class Settle(NamedTuple):
    text: str
    result: Result
    kind: str = "result"


class TakeBack(NamedTuple):
    text: str
    entry: int
    kind: str = "take back"


class SetRight(NamedTuple):
    text: str
    what: object  # as `Rules.correction` parsed it
    kind: str = "set"


class Allow(NamedTuple):
    text: str
    order: Line
    kind: str = "allow"


class NewEdition(NamedTuple):
    text: str
    edition: int
    kind: str = "edition"


class NewReferee(NamedTuple):
    text: str
    key: str
    kind: str = "referee"


class TimeLimit(NamedTuple):
    text: str
    days: tuple[tuple[str, int], ...]  # for "answer", and for "grace" and "away" if they are to change
    kind: str = "time limit"


# What follows `propose`, or what a referee rules. `text` is as it was signed, and `kind` is its name in a verdict.
Correction: TypeAlias = Settle | TakeBack | SetRight | Allow | NewEdition | NewReferee | TimeLimit


def planned(nodes: Sequence[Node], then: Plan = None) -> Plan:
    for node in reversed(nodes):
        then = (node, then)
    return then


def nodes_of(plan: Plan) -> Iterator[Node]:
    while plan is not None:
        node, plan = plan
        yield node


def next_line(plan: Plan, moment: Moment) -> tuple[Line | None, Plan]:
    """The line that a plan gives at this moment, and what would be left of the plan."""
    while plan is not None:
        node, plan = plan
        if isinstance(node, Line):
            return node, plan
        plan = planned(node.then if node.condition(moment) else node.otherwise, plan)
    return None, None


def lines_of(nodes: Iterable[Node]) -> Iterator[Line]:
    """Every line, in both arms of every branch."""
    for node in nodes:
        if isinstance(node, Line):
            yield node
        else:
            yield from lines_of((*node.then, *node.otherwise))


def source_of(nodes: Iterable[Node]) -> list[tuple[int, str]]:
    """The numbered lines, as signed, that these nodes were read from."""
    rows: list[tuple[int, str]] = []
    for node in nodes:
        if isinstance(node, Line):
            rows.append((node.number, node.text))
        else:
            rows += node.source
    return rows
