import math

import pytest

from adjudicator.board import geomorphic
from adjudicator.board.corners import bearings, in_arc, rotated, sight_to_corner, turns

GRID = geomorphic()


def point(name, corner=None):
    x, y = GRID.places[name]
    angle = math.radians(60 * (corner or 0) - 60)
    radius = 0 if corner is None else 1
    return 1.5 * x + radius * math.cos(angle), math.sqrt(3) / 2 * y + radius * math.sin(angle)


@pytest.mark.parametrize("corner", range(6))
def test_a_line_to_a_corner_crosses_the_hexes_that_sampling_finds(corner):
    near = {name: point(name) for name in GRID.within("K5", 4)}
    for target in GRID.within("K5", 3)[1:]:
        (x, y), (to_x, to_y) = point("K5"), point(target, corner)
        inside = set()
        for step in range(1, 120):
            at = (x + (to_x - x) * step / 120, y + (to_y - y) * step / 120)
            (first, name), (second, _) = sorted((math.dist(at, centre), name) for name, centre in near.items())[:2]
            inside |= {name} if second - first > 1e-9 else set()
        traced = sight_to_corner(GRID, "K5", target, corner)
        assert set(traced.through) == inside - {"K5"}
        assert set(traced.corners[-1]) == {target, GRID.step(target, corner), GRID.step(target, corner + 1)}


def test_an_arc_holds_the_rows_that_flank_its_spine():
    assert {name for name in GRID.within("K5", 2)[1:] if in_arc(GRID, "K5", 1, name)} == {"L4", "L5", "M4", "M5", "M6"}


def test_bearings_turns_and_rotation():
    assert (bearings(GRID, "K5", "K9"), bearings(GRID, "K5", "M5")) == ((3,), (1, 2))
    assert [turns(5, other) for other in range(6)] == [1, 2, 3, 2, 1, 0]
    assert [rotated((0, -2), sixths) for sixths in (1, 3, -1)] == [(1, -1), (0, 2), (-1, -1)]
