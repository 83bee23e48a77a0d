"""The draft behind the map: its statements, the gap at which the next click is added, and the game as it is there."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from adjudicator.authoring.draft import Draft
from adjudicator.errors import Malformed, Refusal
from adjudicator.orders.runner import Runner
from adjudicator.orders.script import Line, Node, Plan, StandingOrder, lines_of
from adjudicator.page.table import plan
from adjudicator.page.table.chances import Count
from adjudicator.page.table.imagining import LEAVE, Imagination, Imagined
from adjudicator.page.table.plan import Assume, Do, Path
from adjudicator.page.table.trial import Point, read
from adjudicator.ruleset.contract import Game
from adjudicator.ruleset.guide import Guide, Offer
from adjudicator.ruleset.requests import MAIN, Ask
from adjudicator.ruleset.secrets import seen_by
from adjudicator.views.counters import sides_of
from adjudicator.views.wire import Reel

_PLAYED = ("order", "roll", "ask")


@dataclass(frozen=True)
class Statement:
    """One line, or one whole `if` or sealed note. One that is `planned` waits for dice."""

    text: str
    said: str  # in the player's words
    nodes: Sequence[Node] = ()
    planned: bool = False
    refusal: Refusal | None = None

    @property
    def plays(self) -> bool:
        return self.text == LEAVE or any(not isinstance(it, Line) or it.kind in _PLAYED for it in self.nodes)


class Sketch:
    """Adding a statement costs only that statement, and so does any change to the plan.

    Any other change plays the draft again from its start. The plan is only imagined: `draft` is never given it.
    """

    def __init__(self, fresh: Callable[[], Draft], ahead: str = "") -> None:
        """A draft that is written before its turn has come takes only the lines that begin with `ahead`."""
        self.ahead = ahead
        self._fresh = fresh
        self.statements: list[Statement] = []
        self.luck: dict[int, int] = {}
        self.at: Path | None = None  # None is the end
        self.imagined: Imagined | None = None
        self._read: dict[tuple[int, str], list[Node]] = {}  # by edition and text
        self._begin()
        self.reel = Reel(sides_of([self.draft.game.position()]))  # it keeps the counters drawn, from view to view
        self.revision: int | None = None  # that of the last view

    def _begin(self) -> None:
        self.draft = self._fresh()
        self.hidden: dict[str, str] = {}  # the hidden standing orders that it sets, by kind
        self._given: list[Statement] = []
        self._planned: dict[str, Statement] = {}
        self._stop: tuple[int, Plan] | None = None  # the statement at which play stops, and what is left of it
        self._changed()

    def _changed(self) -> None:
        self._real: Point | None = None
        self._imagination: Imagination | None = None
        self._offers: dict[tuple[Point, str | None], list[Offer]] = {}
        self._counts: dict[Point, Count] = {}
        self._seen: dict[int, tuple[Game, Game]] = {}  # by id, which holding the game keeps from being used again
        if self._stop is None and self.draft.planning and self._waits():
            self._stop = (len(self._given) - 1, self.draft.applying.writing.lines)

    def _waits(self) -> bool:
        runner = self.draft.history.runner
        asks_another = runner.ask is not None and runner.ask.kind != MAIN and runner.ask.seat != self.draft.seat
        return runner.stop.kind in ("roll", "sealed") or asks_another

    @property
    def texts(self) -> list[str]:
        return [statement.text for statement in self.statements]

    @property
    def text(self) -> str:
        return "".join(f"{text}\n" for text in self.texts)

    @property
    def gap(self) -> Path:
        return self.at or (len(self.statements),)

    @property
    def first_planned(self) -> int | None:
        """The index of the first statement that would come after the dice."""
        return None if self._stop is None else self._stop[0] + 1

    @property
    def point(self) -> Point:
        """The game at the gap."""
        if self.imagined is not None:
            return self.imagined.point
        self._real = self._real or Point.of(self.draft)
        return self._real

    @property
    def runner(self) -> Runner:
        return self.imagined.point.runner if self.imagined else self.draft.history.runner

    @property
    def ask(self) -> Ask[Any] | None:
        return self.imagined.point.ask if self.imagined else self.draft.ask

    @property
    def guide(self) -> Guide[Any]:
        return self.seen(self.runner.game).guide()

    def seen(self, game: Game) -> Game:
        """The draft's game, or an imagined one, with the seat's own hidden pieces in sight."""
        if id(game) not in self._seen:
            self._seen[id(game)] = (game, seen_by(game, self.draft.seat, self.draft.evidence))
        return self._seen[id(game)][1]

    def offers(self, piece: str | None) -> list[Offer]:
        """What the game offers at the gap, to the side or to one piece."""
        key = (self.point, piece)
        if key not in self._offers:
            known = piece is None or self.runner.grammar.rules.pieces.get(piece) == piece
            self._offers[key] = list(self.guide.offers(self.ask, piece)) if self.ask and known else []
        return self._offers[key]

    def count(self, waiting: Point) -> Count:
        if self._imagination is not None:
            return self._imagination.count(waiting)
        return self._counts.setdefault(waiting, Count(waiting))

    def read(self, text: str) -> list[Node]:
        runner = self.draft.history.runner
        key = (runner.edition.number, text)
        if key not in self._read:
            self._read[key] = read(runner, text)
        return self._read[key]

    # Becoming a draft

    def set(self, texts: Sequence[str], luck: Mapping[int, int], at: Path | None = None) -> None:
        """A statement that is refused stays in the draft, marked, and does nothing."""
        if not self._extended_by(texts):
            self._begin()
        known = iter(self._given.copy())
        self.statements = []
        for index, text in enumerate(texts):
            self.statements.append(self._plan(index, text) or next(known, None) or self._give(text))
        self.luck = {index: number for index, number in luck.items() if index < len(texts)}
        self.at = at if at is not None and self._is_gap(at) else None
        self.imagined = self.imagine(self.way_to(self.gap))

    def _extended_by(self, texts: Sequence[str]) -> bool:
        unplanned = [text for index, text in enumerate(texts) if self._plan(index, text) is None]
        return unplanned[: len(self._given)] == [statement.text for statement in self._given]

    def _plan(self, index: int, text: str) -> Statement | None:
        """The statement, if it belongs to the plan."""
        if self._stop is None or index <= self._stop[0]:
            return None
        if text not in self._planned:
            statement = self._parsed(text)
            if any(line.cards for line in lines_of(statement.nodes)):
                statement = _refused(statement, Refusal(None, "an order that names a card cannot be planned"))
            self._planned[text] = replace(statement, planned=statement.plays)
        statement = self._planned[text]
        return statement if statement.planned or statement.refusal else None

    def _parsed(self, text: str) -> Statement:
        statement = Statement(text, self.draft.game.guide().say(text))
        try:
            return replace(statement, nodes=self.read(text))
        except Refusal as refusal:
            return _refused(replace(statement, said=text), refusal)

    def _give(self, text: str) -> Statement:
        statement = self._parsed(text)
        if not text.startswith(self.ahead):
            statement = _refused(statement, Refusal(None, "only secret orders can be given before your turn comes"))
        if not self._sets_hidden(statement.nodes) and statement.nodes and (refusal := self.draft.give(text)):
            statement = _refused(statement, refusal)
        self._given.append(statement)
        self._changed()
        return statement

    def _sets_hidden(self, nodes: Sequence[Node]) -> bool:
        kinds = self.draft.history.rules.standing
        for node in nodes:
            if isinstance(node, Line) and isinstance(node.what, StandingOrder) and kinds[node.what.kind].hidden:
                self.hidden[node.what.kind] = node.secret or ""
                return True
        return False

    def _is_gap(self, at: Path) -> bool:
        """Only within the plan can a click be added anywhere but at the end."""
        if self.first_planned is None or len(at) % 2 == 0 or not self.first_planned <= at[0] < len(self.statements):
            return False
        if len(at) > 1 and not self.statements[at[0]].planned:
            return False
        try:
            return 0 <= at[-1] <= len(plan.siblings(self.texts, at))
        except Malformed:
            return False

    def way_to(self, gap: Path) -> list[Do | Assume]:
        return [step for step in plan.way_to(self.texts, gap) if self.is_planned(step.path)]

    def is_planned(self, path: Path) -> bool:
        return self.statements[path[0]].planned

    def imagine(self, way: Sequence[Do | Assume]) -> Imagined | None:
        if self._stop is None:
            return None
        if self._imagination is None:
            self._imagination = Imagination(Point.of(self.draft, self._stop[1]), (self._stop[0],))
        return self._imagination.follow(way, self.luck)


def _refused(statement: Statement, refusal: Refusal) -> Statement:
    refusal.line = refusal.order = None
    return Statement(statement.text, statement.said, refusal=refusal)
