"""A map's hexes, by name. Every numbering becomes doubled page coordinates, so the arithmetic is written once."""

from collections.abc import Iterator, Mapping
from functools import cache

from adjudicator.errors import Malformed

Place = tuple[int, int]

FLAT_COMPASS = ("N", "NE", "SE", "S", "SW", "NW")
POINTY_COMPASS = ("NE", "E", "SE", "SW", "W", "NW")
_FLAT_STEPS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
_POINTY_STEPS = ((1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1))


def side(a: str, b: str) -> tuple[str, str]:
    """The key of the side between two hexes, the same from either."""
    return (a, b) if a <= b else (b, a)


class Grid:
    """Named hexes at doubled page coordinates: x rightward, y downward, and x + y of one parity.

    A direction is 0 to 5, clockwise on the page, as `compass` names them. Every list of hexes comes in a fixed order.
    A name that is not on the grid raises KeyError.
    """

    def __init__(self, places: Mapping[str, Place], *, pointy: bool = False) -> None:
        """Raises Malformed if two hexes overlap."""
        self.pointy = pointy
        self.compass = POINTY_COMPASS if pointy else FLAT_COMPASS
        self.places = dict(places)
        self.names = tuple(self.places)
        self._steps = _POINTY_STEPS if pointy else _FLAT_STEPS
        self._named = {place: name for name, place in self.places.items()}
        if len(self._named) != len(self.places) or len({(x + y) & 1 for x, y in self._named}) > 1:
            raise Malformed("Some hexes of the map overlap. Give each a place of its own.")
        self.neighbours = cache(self._neighbours)

    def __contains__(self, name: object) -> bool:
        return name in self.places

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)

    def at(self, x: int, y: int) -> str | None:
        """The hex at a place, or None off the map."""
        return self._named.get((x, y))

    def step(self, name: str, direction: int, distance: int = 1) -> str | None:
        """The hex so far away in a straight line, or None off the map."""
        x, y = self.places[name]
        dx, dy = self._steps[direction % 6]
        return self._named.get((x + dx * distance, y + dy * distance))

    def _neighbours(self, name: str) -> tuple[str, ...]:
        """The adjacent hexes that are on the map, clockwise."""
        x, y = self.places[name]
        named = self._named
        return tuple([named[place] for dx, dy in self._steps if (place := (x + dx, y + dy)) in named])

    def adjacent(self, a: str, b: str) -> bool:
        return b in self.neighbours(a)

    def direction(self, a: str, b: str) -> int | None:
        """The direction from a hex to its neighbour, or None if they are not neighbours."""
        (ax, ay), (bx, by) = self.places[a], self.places[b]
        step = (bx - ax, by - ay)
        return self._steps.index(step) if step in self._steps else None

    def distance(self, a: str, b: str) -> int:
        """Hexes from one to the other, counting the last and not the first."""
        ax, ay = self.places[a]
        bx, by = self.places[b]
        across, along = (abs(ay - by), abs(ax - bx)) if self.pointy else (abs(ax - bx), abs(ay - by))
        return across if along <= across else (across + along) >> 1

    def ring(self, name: str, radius: int) -> tuple[str, ...]:
        """The hexes at exactly this distance, clockwise from direction 0."""
        if radius <= 0:
            return (name,) if radius == 0 else ()
        x, y = self.places[name]
        x, y = x + self._steps[0][0] * radius, y + self._steps[0][1] * radius
        found = []
        for turn in range(6):
            dx, dy = self._steps[(turn + 2) % 6]
            for _ in range(radius):
                if (other := self._named.get((x, y))) is not None:
                    found.append(other)
                x, y = x + dx, y + dy
        return tuple(found)

    def within(self, name: str, radius: int) -> tuple[str, ...]:
        """The hex itself and all within this distance, nearest first."""
        if 3 * radius * radius > 4 * len(self.names):
            near = (other for other in self.names if self.distance(name, other) <= radius)
            return tuple(sorted(near, key=lambda other: self.distance(name, other)))
        return tuple(other for distance in range(radius + 1) for other in self.ring(name, distance))

    def on_edge(self, name: str) -> bool:
        return len(self.neighbours(name)) < 6
