"""Imagining the way to one point of a plan: its orders are carried out, under dice that lead into its branches."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from adjudicator.orders.conditions import Moment
from adjudicator.orders.script import Line
from adjudicator.page.table.chances import Count
from adjudicator.page.table.plan import Assume, Do, Path, arms_of
from adjudicator.page.table.trial import Point, condition, read

LEAVE = "# left to my standing order"
_UNREAD = "Your opponent will read what this does from their own copy. The imagined board supposes that it is nothing."


@dataclass
class Imagined:
    point: Point
    rolls: dict[Path, Point] = field(default_factory=dict)  # each statement that rolls, as it waits for its dice
    notes: dict[Path, str] = field(default_factory=dict)  # how a statement fares, if not well
    possible: bool = True  # False if no fall of the last roll leads into the branch


def arms_taken(start: Point, conditions: Sequence[str], moments: Sequence[Moment]) -> list[int]:
    """The arm that an `if` takes at each of these moments."""
    tests = [condition(start.runner, text) for text in conditions]
    return [next((arm for arm, holds in enumerate(tests) if holds(moment)), len(tests)) for moment in moments]


class Imagination:
    """All that has been imagined from the point at which a draft's play stops, in the statement at `path`."""

    def __init__(self, stop: Point, path: Path) -> None:
        self._stop = stop if stop.roll else stop.under(lambda roll: None)
        self._path = path
        self._counts: dict[Point, Count] = {}

    def count(self, waiting: Point) -> Count:
        return self._counts.setdefault(waiting, Count(waiting))

    def follow(self, way: Sequence[Do | Assume], luck: Mapping[int, int]) -> Imagined:
        """`luck` picks a fall for a statement outside any branch, by its place among the falls of its roll."""
        chosen: dict[Path, int] = {(index,): number for index, number in luck.items()}
        while (imagined := self._walk(way, chosen)) is None:
            pass
        return imagined

    def _walk(self, way: Sequence[Do | Assume], chosen: dict[Path, int]) -> Imagined | None:
        """At a branch that other dice would lead into, it notes them in `chosen` and gives up."""
        imagined = Imagined(self._stop)
        rolled = self._path
        assumed: list[Assume] = []  # since the last roll
        self._throw(imagined, rolled, chosen)
        pauses = rolled in chosen  # at the seat's own interruption, which the player may then answer
        for step in way:
            if isinstance(step, Assume):
                assumed.append(step)
                fitting = self._fitting(imagined.rolls.get(rolled), assumed)
                if fitting and chosen.get(rolled) not in fitting:
                    chosen[rolled] = fitting[0]
                    return None
                pauses = arms_taken(imagined.point, step.conditions, [imagined.point.moment]) == [step.arm]
                imagined.possible = pauses or bool(fitting)
                if not pauses:  # an answer given in this arm would come too late
                    imagined.point = _left(imagined.point)
            elif self._do(imagined, step):
                rolled, assumed = step.path, []
                self._throw(imagined, rolled, chosen)
                pauses = step.text == "end" or rolled in chosen
            else:
                pauses = not arms_of(step.text)
        if not pauses:
            imagined.point = _left(imagined.point)
        return imagined

    def _fitting(self, waiting: Point | None, assumed: Sequence[Assume]) -> list[int]:
        """The falls of a roll that lead into all of these arms."""
        if waiting is None:
            return []
        moments = [fall.moment for fall in self.count(waiting).falls]
        taken = [(arms_taken(waiting, it.conditions, moments), it.arm) for it in assumed]
        return [number for number in range(len(moments)) if all(arms[number] == arm for arms, arm in taken)]

    def _do(self, imagined: Imagined, step: Do) -> bool:
        """Whether it comes to a roll."""
        before = imagined.point
        if before.ask is None:
            imagined.notes[step.path] = "With the imagined dice, play does not get this far."
            return False
        point = imagined.point = before.after(step.text)
        verbs = point.runner.grammar.verbs
        lines = [it for it in read(point.runner, step.text) if isinstance(it, Line) and it.verb in verbs]
        if point.refusals and not any(verbs[line.verb].lapses for line in lines):
            imagined.notes[step.path] = f"With the imagined dice the plan stops here: {point.refusals[0].message}."
        elif lines and any(event["type"] == "passed-over" for event in point.events[len(before.events) :]):
            imagined.notes[step.path] = "With the imagined dice this is passed over."
        if point.roll is None:
            imagined.point = point.unhindered
        return point.roll is not None

    def _throw(self, imagined: Imagined, path: Path, chosen: Mapping[Path, int]) -> None:
        waiting = imagined.point
        after = None
        if waiting.roll is not None and waiting.runner.grammar.rules.rehearsals:
            imagined.rolls[path] = waiting
            if path in chosen:
                falls = self.count(waiting).falls
                after = waiting.thrown(falls[chosen[path] % len(falls)].throws)
        after = after or waiting.quietly
        if after.ask is not None and after.ask.reads:
            imagined.notes[path] = _UNREAD
        imagined.point = after.unhindered


def _left(point: Point) -> Point:
    """With the seat's interruptions left to its standing orders."""
    if not point.interrupted:
        return point
    after = point.after(LEAVE)
    return (after.quietly if after.roll else after).unhindered
