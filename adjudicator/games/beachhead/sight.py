"""Lines of sight over the ground, whoever stands at their ends. `cover.py` adds the units."""

from typing import NamedTuple

from adjudicator.board import Sight, sight
from adjudicator.board.corners import sight_to_corner
from adjudicator.games.beachhead.tables import BARRIERS, BOCAGE, HEDGEROWS, HEXSIDE_BUILDING, LIGHT
from adjudicator.games.beachhead.terrain import Ground

_REMEMBERED = 50_000
_Hexes = tuple[str | None, ...]


class Block(NamedTuple):
    rule: str
    why: str


class Line(NamedTuple):
    """What lies between two points, whoever stands at them."""

    block: Block | None = None
    doubt: str | None = None  # what the line clips, where only the artwork can say whether it is blocked
    hindrance: int = 0
    near: str | None = None  # the wall, hedge or Bocage by which it leaves the viewer's hex
    far: str | None = None  # and by which it enters the target's
    near_hides: bool = False  # whether the viewer needs Wall Advantage to see out
    far_hides: bool = False


def line(ground: Ground, viewer: str, target: str, corner: int | None = None) -> Line:
    """From one centre to another, or to a corner of the target's hex."""
    key = (viewer, target, corner)
    found: Line | None = ground.lines.get(key)
    if found is None:
        if len(ground.lines) >= _REMEMBERED:
            ground.lines.clear()
        found = ground.lines[key] = Line() if viewer == target else _Tracer(ground, viewer, target, corner).trace()
    return found


def _named(hexes: _Hexes, joint: str) -> str:
    return joint.join(sorted(name for name in hexes if name))


class _Tracer:
    """Follows one line. Heights are in half levels, and `low` and `high` are those of its ends."""

    def __init__(self, ground: Ground, viewer: str, target: str, corner: int | None) -> None:
        self.ground = ground
        self.viewer = viewer
        self.target = target
        grid = ground.grid
        self.to_corner = corner is not None
        self.path: Sight = (
            sight(grid, viewer, target) if corner is None else sight_to_corner(grid, viewer, target, corner)
        )
        self.low, self.high = sorted((2 * ground.level[viewer], 2 * ground.level[target]))
        self.lower_end = viewer if ground.level[viewer] < ground.level[target] else target
        self.range = grid.distance(viewer, target)
        self.block: Block | None = None
        self.doubt: str | None = None
        self.hindrance = 0

    def trace(self) -> Line:
        self._spines()
        self._sides()
        self._vertices()
        self._hexes()
        if self.hindrance >= 6:
            self._blocks("sight", f"hindrances of +{self.hindrance}")
        near, near_hides = self._end(self.viewer)
        far, far_hides = self._end(self.target)
        return Line(
            self.block, self.doubt, self.hindrance, near=near, far=far, near_hides=near_hides, far_hides=far_hides
        )

    def _blocks(self, rule: str, why: str) -> None:
        self.block = self.block or Block(rule, why)

    def _base(self, hexes: _Hexes) -> int:
        return 2 * min(self.ground.level[name] for name in hexes if name)

    def _masks(self, top: int, hexes: _Hexes) -> bool:
        """Whether something with its top at this height, in half levels, is in the way."""
        if top <= self.low:
            return False
        if top >= self.high:
            return True
        levels = (top - self.low) // 2
        if not levels:  # a half level casts no blind hexes (BtB 3.1)
            return False
        blind = max(1, levels + min(self._distance(hexes, self._upper_end()), self.range) // 5 - self._advantage(top))
        return self._distance(hexes, self.lower_end) <= blind

    def _advantage(self, top: int) -> int:
        return max(0, (self.high - top) // 2 - 1)

    def _upper_end(self) -> str:
        return self.target if self.lower_end == self.viewer else self.viewer

    def _distance(self, hexes: _Hexes, end: str) -> int:
        return max(self.ground.grid.distance(name, end) for name in hexes if name)

    def _doubts(self, what: str) -> None:
        self.doubt = self.doubt or what

    def _barrier(self, kind: str, hexes: _Hexes, rule: str, where: str) -> None:
        top = self._base(hexes) + (2 if kind == BOCAGE else 1)
        if not self._masks(top, hexes) or (kind != BOCAGE and top < self.high):  # any blind hex is then the hill's
            return
        if kind == BOCAGE and top < self.high:  # our sources do not agree on its blind hexes from two levels up
            self._doubts(f"passes over the bocage {where}")
        else:
            self._blocks(rule, f"the {kind} {where}")

    def _is_end(self, hexes: _Hexes) -> bool:
        return self.viewer in hexes or self.target in hexes

    def _sides(self) -> None:
        for pair in self.path.crossed:
            kind = self.ground.barrier(*pair)
            if kind and not self._is_end(pair):
                self._barrier(kind, pair, {BOCAGE: "bocage", LIGHT: "10"}.get(kind, "walls"), f"on {_named(pair, '-')}")

    def _spines(self) -> None:
        ground = self.ground
        for pair in self.path.along:
            a, b = pair
            where = f"along {_named(pair, '-')}"
            built = ground.built_on(a, b)
            kind = ground.barrier(a, b)
            rubble = next((name for name in pair if name and ground.rubble(name)), None)
            if rubble:
                if self._masks(self._base((rubble,)) + 1, pair):
                    self._blocks("26" if built == HEXSIDE_BUILDING else "sight", f"the rubble in {rubble}, {where}")
            elif a and b and built:
                if self._masks(self._base(pair) + ground.side_height(a, b), pair):
                    self._blocks("25" if built == HEXSIDE_BUILDING else "sight", f"the {built} {where}")
            elif kind:
                self._barrier_spine(kind, pair, where)
            if not built:
                self._beside(pair)

    def _barrier_spine(self, kind: str, pair: _Hexes, where: str) -> None:
        ends = [corner for corner in self.path.corners if pair[0] in corner and pair[1] in corner]
        touching = [corner for corner in ends if self._is_end(corner)]
        far = [corner for corner in ends if len(touching) == 2 or corner not in touching]
        if kind == BOCAGE:
            self._barrier(kind, pair, "bocage", where)
        elif not touching or any(all(self.ground.meeting(corner)) for corner in far):
            self._barrier(kind, pair, "12" if kind == LIGHT else "walls", where)

    def _beside(self, pair: _Hexes) -> None:
        """A line along a hexside touches both its hexes."""
        hexes = [name for name in pair if name and not self._is_end((name,))]
        if len(hexes) == 2:
            a, b = hexes
            if self.ground.names[a] == self.ground.names[b] == "woods" and self._masks(self._base(pair) + 2, pair):
                self._doubts(f"runs between the woods in {a} and {b}")
            if self._base(pair) > self.high:
                self._blocks("sight", f"the hill in {a} and {b}")
        hindering = [name for name in hexes if self._hinders(name)]
        self.hindrance += len(hindering) == 2 or any(self.ground.names[name] == "orchard" for name in hindering)

    def _vertices(self) -> None:
        ground = self.ground
        for corner in self.path.corners:
            kind = ground.vertex(corner)
            if kind is None or self._is_end(corner):
                continue
            on_spine = any(ground.barrier(a, b) for a, b in self.path.along if a in corner and b in corner)
            if kind == BOCAGE or not on_spine:  # a half-level spine's own vertices were judged with it
                self._barrier(kind, corner, self._vertex_rule(kind, corner), f"vertex {_named(corner, '/')}")

    def _vertex_rule(self, kind: str, corner: _Hexes) -> str:
        if kind == BOCAGE:
            mixed = len({side for side in self.ground.meeting(corner) if side}) > 1
            return "5" if mixed else "2"
        return "8" if kind == LIGHT else "walls"

    def _hinders(self, name: str) -> bool:
        return self.ground.terrain(name).hinders and self.low == self.high == 2 * self.ground.level[name]

    def _hexes(self) -> None:
        ground = self.ground
        for name in self.path.through:
            if name is None:
                continue
            terrain = ground.names[name]
            base = 2 * ground.level[name]
            height = ground.height(name)
            if name == self.target:  # only on the way to one of its far corners
                if height:
                    self._doubts(f"clips the {terrain} in {name}")
                continue
            self.hindrance += self._hinders(name)
            if terrain == "orchard" and ground.special.in_season and self.low != self.high:
                height = 2
            if terrain == "unknown":
                self._doubts(f"crosses {name}, whose terrain is not known")
            elif height and self._masks(base + height, (name,)):
                if self._through_centre(name) or terrain == "orchard" or ground.rubble(name):
                    self._blocks("sight", f"the {terrain} in {name}")
                else:
                    self._doubts(f"clips the {terrain} in {name}")
            elif base > self.high and self._through_centre(name):
                self._blocks("sight", f"the hill in {name}")
            elif self._masks(base, (name,)):
                self._doubts(f"clips the crest in {name}")

    def _through_centre(self, name: str) -> bool:
        """Woods and buildings cover their centre dot, so a line through that needs no artwork, unless a road does."""
        places = self.ground.grid.places
        (x, y), (to_x, to_y), (at_x, at_y) = places[self.viewer], places[self.target], places[name]
        if self.to_corner or any(self.ground.road(name, other) for other in self.ground.grid.neighbours(name)):
            return False
        return (to_x - x) * (at_y - y) == (to_y - y) * (at_x - x)

    def _end(self, name: str) -> tuple[str | None, bool]:
        """The barrier where the line meets an end hex, and whether it hides a unit there from all but a neighbour."""
        ground = self.ground
        own = [ground.barrier(*pair) for pair in self.path.crossed if name in pair]
        kinds = list(own)
        for corner in self.path.corners:
            if name in corner and not (self.to_corner and name == self.viewer and self.range <= 1):
                own += [ground.barrier(name, other) for other in corner]
                kinds.append(ground.vertex(corner))
        hiding = HEDGEROWS if ground.special.light_bocage_hides and self.low == self.high else (BOCAGE,)
        hides = self.range > 1 and any(kind in hiding for kind in own)
        if name != self.lower_end and self.low != self.high:
            hides = False
        return next((kind for kind in BARRIERS if kind in kinds), None), hides
