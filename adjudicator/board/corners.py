"""Lines to a hex's corners, and the arcs that counters face, on a grid with flat tops.

Corner k, and the spine that points out from it, lie between directions k and k + 1.
"""

from adjudicator.board.grid import _FLAT_STEPS, Grid, Place
from adjudicator.board.sight import _CORNERS, Sight, _trace


def sight_to_corner(grid: Grid, viewer: str, target: str, corner: int) -> Sight:
    """Trace the line from a centre to a corner, which is then the last of `corners`. `through` may hold `target`."""
    (x, y), (to_x, to_y) = grid.places[viewer], grid.places[target]
    across, down = _CORNERS[(corner + 1) % 6]
    # Three times as far along the same line lies a hex's centre, so the line is the first third of that one.
    dx, dy = 3 * (to_x - x) + across, 3 * (to_y - y + down)
    end = 3 * dx * dx + dy * dy
    hexes, crossed, along, corners = _trace(dx, dy)

    def reached(*group: Place) -> bool:
        return 3 * sum(3 * px * dx + py * dy for px, py in group) <= end * len(group)

    def named(group: tuple[Place, ...]) -> tuple[str | None, ...]:
        return tuple(grid.at(x + px, y + py) for px, py in group)

    through, left, right = (named(tuple(filter(reached, group))) for group in hexes)
    cut, beside, met = (tuple(named(g) for g in groups if reached(*g)) for groups in (crossed, along, corners))
    return Sight(through, left, right, cut, beside, met)


def in_arc(grid: Grid, origin: str, spine: int, target: str) -> bool:
    """Whether a hex lies between the two rows of hexes that flank a spine, those rows included."""
    (x, y), (to_x, to_y) = grid.places[origin], grid.places[target]
    dx, dy = to_x - x, to_y - y
    (ax, ay), (bx, by) = _FLAT_STEPS[spine % 6], _FLAT_STEPS[(spine + 1) % 6]
    return ax * dy - ay * dx >= 0 and dx * by - dy * bx >= 0


def bearings(grid: Grid, origin: str, target: str) -> tuple[int, ...]:
    """The side by which the line to another hex leaves `origin`, or both sides if it leaves by a corner."""
    (x, y), (to_x, to_y) = grid.places[origin], grid.places[target]
    leanings = [3 * (to_x - x) * sx + (to_y - y) * sy for sx, sy in _FLAT_STEPS]
    return tuple(direction for direction in range(6) if leanings[direction] == max(leanings))


def turns(spine: int, other: int) -> int:
    """The fewest sixths of a circle from one spine to another."""
    return min((spine - other) % 6, (other - spine) % 6)


def rotated(offset: Place, sixths: int) -> Place:
    """An offset between two hexes, turned clockwise."""
    x, y = offset
    for _ in range(sixths % 6):
        x, y = (x - y) // 2, (3 * x + y) // 2
    return x, y
