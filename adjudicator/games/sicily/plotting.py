"""The invasion plots, as the Allied player makes them on the map. None of this affects replay."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from adjudicator.games.sicily import plots
from adjudicator.games.sicily.box import ALLIES, LAST_TURN
from adjudicator.games.sicily.facts import COLUMNS
from adjudicator.games.sicily.state import State
from adjudicator.rulekit import Refusal
from adjudicator.rulekit.display import Brush, Secrecy, Secret, Stroke
from adjudicator.rulekit.unpublished import Blank, split

FIRST, DROP, SECOND = "First wave", "Airborne drop", "Second wave"
BOUNDARY, FOLLOWING = "Army boundary", "Reinforcements"

_TURN = Blank("turn", "Turn of the invasion (1 if left empty)", bounds=(1, LAST_TURN))
_HELP = (
    "Pick units, then click their beach. The first invasion lands on turn 1, and needs an army boundary. "
    "Your opponent sees each invasion only when it lands."
)


class Plotting(Secrecy[State]):
    def available(self) -> Sequence[Secret]:
        box = self.game.box
        if self.seat != ALLIES or self.game.phase != "plots" or box.historical:
            return ()
        units = [name for name, unit in box.counters.items() if plots.plottable(box, unit)]
        airborne = [name for name in units if box.counters[name].airborne]
        seaborne = [name for name in units if name not in airborne]
        coast = sorted(box.island.coast) if box.island.whole else None
        column = Blank("column", "Column of hexes between the two armies", bounds=(COLUMNS[0], COLUMNS[-1]))
        turns = Blank("turns", "Turns on which they come, such as 3, 6")
        brushes = (
            Brush(
                FIRST, "click the beach that they assault.", seaborne, coast, most_hexes=1, blanks=(_TURN,), places=True
            ),
            Brush(DROP, "click the hex that they drop on.", airborne, most_hexes=1, blanks=(_TURN,), places=True),
            Brush(
                SECOND,
                "click the beaches that they may use, or none for any.",
                units,
                coast,
                least_hexes=0,
                blanks=(_TURN,),
                places=True,
            ),
            Brush(
                BOUNDARY,
                "give its column. The US army keeps to one side, and the British to the other.",
                most_hexes=0,
                least_hexes=0,
                blanks=(column,),
            ),
            Brush(
                FOLLOWING,
                "give the turns on which more units follow an invasion.",
                most_hexes=0,
                least_hexes=0,
                blanks=(_TURN, turns),
            ),
        )
        samples = [(name.title(), text) for name, text in box.samples.items()]
        return [Secret(plots.LABEL, "Invasion plot", _HELP, brushes, samples, fatal=True)]

    def read(self, label: str, text: str) -> Sequence[Stroke]:
        strokes: list[Stroke] = []
        pool = list(self.game.box.counters)
        for turn, part in enumerate(split(plots.NOTE.triggers, text)[0].values(), start=1):
            with suppress(Refusal):
                strokes += self._strokes(plots.read(self.game.box, turn, part), pool)
        return strokes

    def _strokes(self, invasion: plots.Invasion, pool: list[str]) -> Iterator[Stroke]:
        """The units that it takes leave the `pool`."""
        box = self.game.box
        when = {"turn": str(invasion.turn)}
        groups = defaultdict(list)
        for slot, name in zip(invasion.slots, plots.muster(box, invasion.slots, pool), strict=True):
            if name is not None:
                pool.remove(name)
                first = DROP if box.counters[name].airborne else FIRST
                groups[first if slot.first else SECOND, slot.army, slot.hexes].append(name)
        for (brush, _, hexes), names in groups.items():
            yield Stroke(brush, tuple(names), hexes, when)
        if invasion.boundary is not None:
            yield Stroke(BOUNDARY, answers={"column": str(invasion.boundary)})
        if invasion.reinforcements:
            yield Stroke(FOLLOWING, answers=when | {"turns": ", ".join(map(str, invasion.reinforcements))})

    def write(self, label: str, strokes: Sequence[Stroke]) -> tuple[str, Sequence[str]]:
        lines = [f"turn {it.answers.get('turn') or 1}: {line}" for it in strokes for line in self._lines(it, strokes)]
        return "\n".join(lines), ()

    def _lines(self, stroke: Stroke, strokes: Sequence[Stroke]) -> Iterator[str]:
        if stroke.brush == BOUNDARY:
            yield f"boundary {stroke.answers.get('column', '')}"
        elif stroke.brush == FOLLOWING:
            yield f"reinforcements {stroke.answers.get('turns', '')}"
        armies = defaultdict(list)
        for name in stroke.pieces:
            armies[self._army(name, stroke, strokes)].append(name)
        for army, names in armies.items():
            wave = "second" if stroke.brush == SECOND else "first"
            yield f"{wave} wave {army}: {' or '.join(stroke.hexes) or 'any'}: {' '.join(names)}"

    def _army(self, name: str, stroke: Stroke, strokes: Sequence[Stroke]) -> str:
        """The armies share their airborne troops, so these go with whichever has the beach."""
        counters = self.game.box.counters
        hosts = [it.pieces[0] for it in strokes if it.brush == FIRST and set(it.hexes) & set(stroke.hexes)]
        return counters[hosts[0] if hosts and counters[name].airborne else name].nation

    def faults(self, label: str, text: str) -> Sequence[str]:
        found = []
        for refusal in [*split(plots.NOTE.triggers, text)[1], *plots.vet(self.game.box, text)]:
            lacks_boundary = "army boundary is given once" in refusal.message
            found.append("the plot needs exactly one army boundary" if lacks_boundary else refusal.message)
        return found

    def ghosts(self) -> Mapping[str, str]:
        """The first waves that have yet to land."""
        game = self.game
        landed = {str(turn) for turn, _ in game.invasions}
        strokes = self.read(plots.LABEL, self.notes(plots.LABEL) or "") if game.box.samples else ()
        due = [it for it in strokes if it.brush in (FIRST, DROP) and it.answers["turn"] not in landed]
        return {name: stroke.hexes[0] for stroke in due for name in stroke.pieces if name in game.off}
