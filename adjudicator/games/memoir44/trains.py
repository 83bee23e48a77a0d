"""A locomotive and its wagon, which move together along the track in either direction."""

from adjudicator.games.memoir44.forces import TRAIN
from adjudicator.games.memoir44.hexes import NEXT_TO
from adjudicator.games.memoir44.movement import Route
from adjudicator.games.memoir44.state import State, Unit


def _track(game: State, name: str, away_from: str | None) -> list[str]:
    runs = game.plan.runs
    return [
        near
        for near in NEXT_TO[name]
        if near != away_from and TRAIN in game.ground[near].admits and runs(name, near) and runs(near, name)
    ]


def journeys(game: State, train: Unit, most: int, *, forward: bool) -> list[Route]:
    """Every run of up to `most` hexes in one direction, shortest first. A path is the locomotive's."""

    def clear(name: str | None) -> bool:
        return name is not None and game.occupant.get(name, train) is train

    found = [Route((train.here,), behind=train.behind)]
    for route in found:
        at, behind = route.path[-1], route.behind
        places: list[tuple[str, str | None]] = []
        if route.cost == most or len(found) > 200:
            continue
        if forward:
            places = [(name, at) for name in _track(game, at, behind) if clear(name)]
        elif behind is not None and clear(behind) and TRAIN in game.ground[behind].admits:
            further = _track(game, behind, at)
            places = [(behind, name) for name in further if clear(name) or not train.wagon]
            if not further and not train.wagon:
                places = [(behind, None)]
        found += [Route((*route.path, name), route.cost + 1, behind=back) for name, back in places]
    return found[1:]


def runs(game: State, train: Unit, most: int) -> dict[str, Route]:
    """By the hex where the locomotive ends. It must stop in a minefield."""
    found: dict[str, Route] = {}
    for route in (*journeys(game, train, most, forward=True), *journeys(game, train, most, forward=False)):
        if route.path[-1] != train.at and not any(name in game.mines for name in route.path[1:-1]):
            found.setdefault(route.path[-1], route)
    return found
