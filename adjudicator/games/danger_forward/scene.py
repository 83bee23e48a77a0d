"""What the views draw: the counters, the markers, the panels and the map."""

from collections.abc import Iterable, Iterator

from adjudicator.games.danger_forward.box import Box
from adjudicator.games.danger_forward.counters import SECTORS, SIDES
from adjudicator.games.danger_forward.facts import HqValues, ShipValue
from adjudicator.games.danger_forward.pieces import Formation, Unit
from adjudicator.games.danger_forward.state import State
from adjudicator.games.danger_forward.terrain import Ground, Terrain
from adjudicator.hexkit.charts import cells_of, edges_of
from adjudicator.hexkit.wording import printed
from adjudicator.rulekit.display import Chart, Edge, Face, Marker, Panel, Scene
from adjudicator.rulekit.lists import distinct

_CAPTIONS = {
    "practice": "A practice map of the Gela country. It is ours, not the publisher's.",
    "printed": "Only what the booklet says of the map. Play with your own copy beside you.",
}
_LOOKS = {
    "open": "clear",
    "beach": "sand",
    "orchard": "orchard",
    "rough": "rough",
    "mountain": "mountain",
    "ocean": "sea",
    "city": "city",
    "fort": "fort",
    "stream": "stream",
    "barrier": "river",
    "road": "road",
    "track": "track",
    "railroad": "rail",
    "gunfire limit": "boundary",
}


def _label(name: str) -> str:
    """As much of a name as fits on a counter."""
    short = name.removeprefix("LW ").removeprefix("TF ")
    if len(short) <= 8:
        return short
    return short.split()[0 if "/" in short else -1][:8]


def _badges(**worn: bool) -> tuple[str, ...]:
    return tuple(badge for badge, wears in worn.items() if wears)


def _fatigue(formation: Formation) -> str:
    return "Fresh" if formation.fatigue < 0 else f"Fatigue {formation.fatigue}"


def _unit_face(game: State, unit: Unit) -> Face:
    ratings, counter = unit.ratings, unit.counter
    values = printed(ratings.av, ratings.ar, ratings.ma) if ratings.kind else printed(ratings.ar, ratings.ma)
    traits = ", ".join((counter.nation, *sorted(counter.traits)))
    return Face(
        _label(unit.name),
        symbol=counter.symbol,
        values=f"{values} ({unit.steps})",
        formation=unit.formation or "",
        badges=_badges(move=unit.moving, screen=unit.screening, prepared=game.prepared(unit)),
        detail=f"{ratings.spelt_out()}; {unit.steps} of {counter.steps} steps; {traits}",
        nation=counter.nation,
    )


def _faces(game: State) -> dict[str, Face]:
    faces = {name: _unit_face(game, unit) for name, unit in game.units.items()}
    nations = {unit.counter.formation: unit.counter.nation for unit in game.units.values()}
    for name, it in game.formations.items():
        nation = nations.get(name, "")
        level = _fatigue(it)
        tired = "not fatigued" if it.fatigue < 0 else f"fatigue level {it.fatigue}"
        badges = (*it.marks(), *_badges(used=game.used(it)))
        faces[it.hq_piece] = Face(
            _label(name), "hq", level, name, badges, detail=", ".join((tired, *badges)), nation=nation
        )
        faces[it.trains_piece] = Face(_label(name), "supply", "trains", name, _badges(ghost=it.ghost), nation=nation)
    for ship in game.ships:
        value = printed(game.fact(ShipValue, ship).barrage)
        faces[ship] = Face(ship.split()[0][:8], "ship", value, badges=_badges(used=ship in game.fired), nation="US")
    return faces


def scene(game: State) -> Scene:
    act = game.act
    markers = [Marker(at, "VP", side, "flag") for at, side in game.held.items()]
    heading = f"{game.day} July 1943"
    if act is not None:
        for at in distinct(act.marked):
            markers.append(
                Marker(at, "Double OBJ" if act.objectives.count(at) > 1 else "OBJ", game.active_formation.side)
            )
        markers += [Marker(at, "Traffic") for at in act.traffic]
        markers += [Marker(at, "Dropped") for at in act.dropped]
        heading += f", {act.formation}: {act.title}"
    return Scene(heading, _faces(game), markers, _panels(game))


def _state_row(game: State, formation: Formation) -> tuple[str, ...]:
    marks = formation.marks()
    if formation.ghost:
        marks.append("ghost trains")
    if game.used(formation):
        marks.append("used")
    return formation.name, _fatigue(formation), ", ".join(marks)


def _values_row(game: State, formation: Formation) -> tuple[str, ...]:
    hq = game.fact(HqValues, formation.name)
    radius = "any" if formation.airborne else hq.radius
    arty = None if hq.arty is None else game.arty(formation)
    return formation.name, printed(radius), printed(arty), printed(hq.second)


def _panels(game: State) -> list[Panel]:
    present = [it for side in SIDES for it in game.formations.values() if it.side == side and it.hq]
    hexes = [(at, game.terrain.labels.get(at, ""), side.title()) for at, side in game.held.items()]
    ships = [(ship, at, "used" if ship in game.fired else "available") for ship, at in game.ships.items()]
    return [
        Panel("Formations", ("Formation", "Fatigue", "State"), [_state_row(game, it) for it in present]),
        Panel("HQs", ("Formation", "Radius", "Arty", "Second"), [_values_row(game, it) for it in present]),
        Panel("Victory hexes", ("Hex", "Place", "Held by"), hexes),
        Panel("Ships", ("Ship", "Sector", "State"), ships),
    ]


def chart(box: Box) -> Chart:
    """The playing area, without what lies across the rivers or beyond the map's edge."""
    terrain = box.terrain
    kinds = {at: _kind(ground) for at, ground in terrain.ground.items()}
    every = cells_of(box.grid, terrain=kinds.get, label=terrain.labels.get, features=_features(terrain).get)
    cells = [cell for cell in every if cell.name not in terrain.outside and not _off(terrain, cell.name)]
    shown = {cell.name for cell in cells}

    def within(edges: Iterable[Edge]) -> list[Edge]:
        return [edge for edge in edges if edge.a in shown and edge.b in shown]

    sides = within([*edges_of(terrain.sides), *_gunfire_limit(terrain)])
    caption = _CAPTIONS.get(box.pack or "", "The map as the players' own pack gives it.")
    return Chart(False, cells, sides=sides, links=within(_routes(terrain)), looks=_LOOKS, caption=caption)


def _off(terrain: Terrain, at: str) -> bool:
    return at in terrain.ground and terrain.ground[at].terrain == "off"


def _kind(ground: Ground) -> str:
    return ground.works[0] if ground.works else ground.terrain


def _features(terrain: Terrain) -> dict[str, list[str]]:
    features: dict[str, list[str]] = {}
    for area, hexes in terrain.areas.items():
        for at in hexes:
            features.setdefault(at, []).append(f"{area} beach" if area in SECTORS else f"entry {area}")
    for side, hexes in terrain.sources.items():
        for at in hexes:
            features.setdefault(at, []).append(f"{side} supply")
    for at, label in terrain.labels.items():
        if label.endswith(("Airfield", "Landing Ground")):
            features.setdefault(at, []).append("airfield")
    return features


def _gunfire_limit(terrain: Terrain) -> Iterator[Edge]:
    for at, within in terrain.naval.items():
        for there in terrain.grid.neighbours(at):
            if within and terrain.naval.get(there) is False:
                yield Edge(at, there, "gunfire limit")


def _routes(terrain: Terrain) -> Iterator[Edge]:
    for a, exits in terrain.routes.items():
        for b, kinds in exits.items():
            if a < b:
                yield from (Edge(a, b, kind) for kind in sorted(kinds))
