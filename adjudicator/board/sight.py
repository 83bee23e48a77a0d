"""What the line between two hexes' centres meets. It is exact: centres and corners are whole numbers."""

from functools import lru_cache
from typing import NamedTuple

from adjudicator.board.grid import Grid, Place

# With flat tops, and x tripled, these are a hex's corners. Side i joins corners i and i + 1, and faces step i.
_CORNERS = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0))
_STEPS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))

_Group = tuple[Place, ...]


class Sight(NamedTuple):
    """Each part runs from the viewer to the target. None stands for a hex off the map.

    Left and right are the viewer's, on the page.
    """

    through: tuple[str | None, ...]  # hexes whose inside the line crosses, without its two ends
    left: tuple[str | None, ...]  # hexes that it only touches, along a side or at a corner
    right: tuple[str | None, ...]
    crossed: tuple[tuple[str | None, ...], ...]  # sides cut between their corners, each as (from, into)
    along: tuple[tuple[str | None, ...], ...]  # sides that it runs along, each as (left, right)
    corners: tuple[tuple[str | None, ...], ...]  # corners that it passes through, each as its three hexes


def sight(grid: Grid, viewer: str, target: str) -> Sight:
    """Trace the line from one centre to the other."""
    (x, y), (to_x, to_y) = grid.places[viewer], grid.places[target]
    if grid.pointy:  # A quarter turn gives flat tops and keeps left and right.
        hexes, crossed, along, corners = _trace(to_y - y, x - to_x)
    else:
        hexes, crossed, along, corners = _trace(to_x - x, to_y - y)

    def named(group: _Group) -> tuple[str | None, ...]:
        if grid.pointy:
            return tuple([grid.at(x - dy, y + dx) for dx, dy in group])
        return tuple([grid.at(x + dx, y + dy) for dx, dy in group])

    through, left, right = map(named, hexes)
    return Sight(through, left, right, tuple(map(named, crossed)), tuple(map(named, along)), tuple(map(named, corners)))


@lru_cache(maxsize=8192)
def _trace(dx: int, dy: int) -> tuple[tuple[_Group, ...], ...]:
    """The parts of a Sight, as offsets from the viewer."""

    def offset(x3: int, y: int) -> int:
        """Positive to the right of the line."""
        return 3 * dx * y - dy * x3

    def progress(place: Place) -> int:
        return 3 * place[0] * dx + place[1] * dy

    end = progress((dx, dy))
    box = ((x, y) for x in range(min(0, dx) - 1, max(0, dx) + 2) for y in range(min(0, dy) - 2, max(0, dy) + 3))
    between = sorted((place for place in box if sum(place) % 2 == 0 and 0 < progress(place) < end), key=progress)
    through: list[Place] = []
    left: list[Place] = []
    right: list[Place] = []
    crossed: list[_Group] = []
    along: list[_Group] = []
    corners: dict[_Group, None] = {}
    for x, y in [(0, 0), *between] if end else []:
        offsets = [offset(3 * x + cx, y + cy) for cx, cy in _CORNERS]
        low, high = min(offsets), max(offsets)
        if low > 0 or high < 0:
            continue
        if (x, y) != (0, 0):
            (left if high == 0 else right if low == 0 else through).append((x, y))
        around = [(x + sx, y + sy) for sx, sy in _STEPS]
        for index, beyond in enumerate(around):
            first, second = offsets[index], offsets[(index + 1) % 6]
            if first < 0 < second:
                crossed.append(((x, y), beyond))
            elif first == second == 0 and high == 0:
                along.append(((x, y), beyond))
            meeting = tuple(sorted([(x, y), beyond, around[index - 1]]))
            if first == 0 and 0 < sum(map(progress, meeting)) < 3 * end:
                corners[meeting] = None
    ordered = sorted(corners, key=lambda meeting: sum(map(progress, meeting)))
    return (tuple(through), tuple(left), tuple(right)), tuple(crossed), tuple(along), tuple(ordered)
