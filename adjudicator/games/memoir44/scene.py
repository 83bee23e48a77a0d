"""How the map and the table look."""

from collections.abc import Iterator

from adjudicator.games.memoir44.box import Box
from adjudicator.games.memoir44.data import Objective
from adjudicator.games.memoir44.demolition import DAM_HITS
from adjudicator.games.memoir44.sides import BOTH, SEATS, other, title
from adjudicator.games.memoir44.state import State
from adjudicator.games.memoir44.terrain import BRIDGES, RIVERS, TERRAIN
from adjudicator.games.memoir44.units import Unit
from adjudicator.hexkit.charts import cells_of
from adjudicator.rulekit.display import Chart, Edge, Face, Marker, Panel, Scene, Track
from adjudicator.text import count

# Any other terrain shares its look with one of these or with a landmark, and so is named on the map.
_PLAIN = (
    "open",
    "forest",
    "hedgerow",
    "hill",
    "town",
    "beach",
    "ocean",
    "river",
    "lake",
    "marsh",
    "mountain",
    "jungle",
    "airfield",
    "flooded field",
    "high ground",
    "road",
    "road on hill",
    "railroad",
    "level crossing",
    "city ruins",
    "ridge",
    "escarpment",
    "hill forest",
    "hill village",
    "castle",
)
_PICTURED = (  # their miniatures tell them apart, so they need no badge
    *("engineers", "cavalry", "anti-tank team", "machine gun", "mortar", "heavy anti-tank gun"),
    *("tiger", "supply trucks", "half-tracks"),
)
_WAYS = {"road": "roadway", "rail": "railway"}
_ANGLES = {(1, 1): 60, (-1, 1): 120, (2, 0): 0}
_OPEN_LOOKS = {"winter": "snow", "desert": "desert"}
_OWN_LOOKS = {
    **{name: name for name in ("church", "factory", "cemetery", "pier")},
    **dict.fromkeys(RIVERS, "river"),
    **dict.fromkeys(("headquarters", "hospital", "supply depot", "pow camp", "labor camp"), "camp"),
    "wide river": "water",
    "power plant": "factory",
    "lighthouse": "tower",
    "radar station": "mast",
    "trenches": "trench",
}
_WORKS = {
    **dict.fromkeys((*BRIDGES, "bridge span"), "bridge"),
    "ford": "ford",
    "bunker": "bunker",
    "field bunker": "bunker",
    "hedgehogs": "hedgehogs",
    "sandbags": "sandbags",
    "sea wall": "sandbags",
    "wire": "wire",
    "road block": "barrier",
    "dragons teeth": "teeth",
    "off limits": "keep out",
}


def chart(box: Box) -> Chart:
    data = box.data
    whose = "A scenario of our own, not the publisher's." if data.ours else "From the inviter's scenario file."
    return Chart(
        pointy=True,
        cells=cells_of(box.grid, terrain=lambda name: _terrain(box, name), label=lambda name: _label(box, name)),
        links=list(_links(box)),
        looks=_looks(box),
        dividers=((7, "section"), (17, "section")),
        caption=whose,
        homes={data.bottom: "bottom", other(data.bottom): "top"},
    )


def _terrain(box: Box, name: str) -> str:
    here = box.ground[name]
    return "wide river" if "wide river" in here.obstacles else here.terrain


def _label(box: Box, name: str) -> str:
    spot = box.data.hexes.get(name)
    if spot and spot.label:
        return spot.label
    terrain = box.ground[name].terrain
    return "" if terrain in _PLAIN else terrain


def _links(box: Box) -> Iterator[Edge]:
    for name, here in box.ground.items():
        for near in box.next_to[name]:
            there = box.ground[near]
            if name < near and box.joins(name, near):
                for way in sorted(here.carries & there.carries):
                    yield Edge(name, near, _WAYS[way])
                if here.terrain == there.terrain == "wadi":
                    yield Edge(name, near, "dry bed")


def _looks(box: Box) -> dict[str, str]:
    bare = _OPEN_LOOKS.get(box.data.face, "meadow")
    used = {here.terrain for here in box.ground.values()}
    looks = {name: bare if tile.look == "clear" else tile.look for name, tile in TERRAIN.items() if name in used}
    return looks | _OWN_LOOKS | {"roadway": "road", "railway": "rail", "dry bed": "track"}


def scene(game: State) -> Scene:
    faces = {unit.id: _face(game, unit) for unit in game.units.values()}
    medals = [
        Track(f"{seat.capitalize()}: medals", game.score(seat), 0, game.box.data.side(seat).medals, seat, medals=True)
        for seat in SEATS
    ]
    return Scene(_heading(game), faces, list(_markers(game)), list(_panels(game)), medals)


def _heading(game: State) -> str:
    heading = f"Turn {game.turn}, {game.active.capitalize()}" if game.turn else "Set-up"
    if game.play:
        heading += f": {game.play.card.name}"
    if game.dark:
        heading += f"; night, visibility {game.visibility}"
    return heading


def _face(game: State, unit: Unit) -> Face:
    badges = {
        unit.force.name: unit.force.name not in (unit.kind, *_PICTURED),
        "ordered": unit.id in game.acts,
        "moves only": unit.id in game.acts and game.acts[unit.id].on_the_move,
        unit.nation: bool(unit.nation and game.box.data.rules[unit.nation].hexes),  # where it is not the whole side
        "camouflaged": unit.camouflaged,
        "boats": unit.boats,
        "prisoners": unit.prisoners > 0,
        "marked": any(unit.id in gun.marks for gun in game.units.values()),
    }
    dice = "/".join(map(str, unit.force.dice))
    detail = f"{unit.figures} of {count(unit.full, 'figure')}, moves {unit.force.moves}" + (dice and f", dice {dice}")
    if unit.wagon:
        detail += f", wagon on {unit.wagon}"
    elif unit.off:
        detail += f" ({unit.off})"
    shown = tuple(name for name, worn in badges.items() if worn)
    act = game.acts.get(unit.id)
    return Face(
        unit.id,
        unit.force.symbol,
        str(unit.figures),
        badges=shown,
        detail=detail,
        name=unit.title.removeprefix("the "),
        figures=unit.figures or unit.full,
        spent=act is not None and act.fought >= max(act.battles, 1),
    )


def _crossing(box: Box, name: str) -> int:
    """The way that a bridge runs: from bank to bank, and along a road or a railway if there is one."""
    x, y = box.grid.places[name]
    banks = {box.grid.places[near]: box.ground[near] for near in box.next_to[name]}

    def merit(step: tuple[int, int]) -> int:
        places = [(x + way * step[0], y + way * step[1]) for way in (1, -1)]
        if box.ground[name].walled:
            return sum(box.runs(name, it) for it in box.next_to[name] if box.grid.places[it] in places)
        return sum(2 + bool(end.carries) for end in map(banks.get, places) if end and end.terrain not in RIVERS)

    return _ANGLES[max(_ANGLES, key=merit)]


def _markers(game: State) -> Iterator[Marker]:
    box = game.box
    for name, here in game.ground.items():
        for obstacle in here.without("wide river").obstacles:
            look = _WORKS.get(obstacle, "")
            angle = _crossing(box, name) if look in ("bridge", "ford") else 0
            yield Marker(name, obstacle, box.owners.get(name) if obstacle == "bunker" else None, look, angle)
        if name in game.wrecked:
            yield Marker(name, "destroyed")
        elif here.terrain != box.ground[name].terrain:
            yield Marker(name, "sealed")
    for name, (layer, strength) in game.mines.items():
        text, look = ("mines", "mines") if strength is None else (f"mines {strength}", "")
        yield Marker(name, text, _one_side(layer), look)
    for index, objective in enumerate(box.data.objectives):
        holder = next((seat for seat in SEATS if (index, seat) in game.held), None)
        text, look = ("exit", "") if objective.kind == "exit" else ("objective", "medal")
        if objective.turn_start:
            text, look = "objective, at the start of a turn", "timed medal"
        for name in objective.hexes if objective.kind != "denial" or not _contested(box, objective) else ():
            yield Marker(name, text, holder or _one_side(objective.side), look)
    for name in game.captives:
        yield Marker(name, "prisoners")
    for unit in game.units.values():
        if unit.wagon:
            yield Marker(unit.wagon, "wagon", unit.side, "wagon")
        if unit.craft and unit.at:
            yield Marker(unit.at, "landing craft", unit.side, "craft")


def _contested(box: Box, objective: Objective) -> bool:
    """Whether another objective marks the same hexes."""
    return any(it is not objective and it.hexes == objective.hexes for it in box.data.objectives)


def _one_side(side: str) -> str | None:
    return None if side == BOTH else side


def _panels(game: State) -> Iterator[Panel]:
    objectives = game.box.data.objectives
    yield Panel("Sides", ("Side", "Medals", "Cards", "Its left"), [_side(game, seat) for seat in SEATS])
    yield Panel("Table", ("What", "Now"), list(_table(game)))
    yield Panel("Terrain", ("Tile", "Hexes"), _tiles(game))
    if objectives:
        yield Panel("Objectives", ("For", "What"), [(each.side, each.describe()) for each in objectives])


def _side(game: State, seat: str) -> tuple[str, ...]:
    data, hand = game.box.data, game.hands[seat]
    cards = [str(game.cards_held(seat))]
    if hand.chip is not None:
        cards.append(f"card {hand.chip} is under the chip")
    if hand.offered:
        cards.append(f"one of cards {hand.offered[0]} and {hand.offered[1]} is to be kept")
    if hand.announced and hand.announced[0] in game.deck.hands[seat]:
        cards.append("Air Power announced")
    left = "columns A to D" if seat == data.bottom else "columns J to M"
    return seat, f"{game.score(seat)} of {data.side(seat).medals}", "; ".join(cards), left


def _table(game: State) -> Iterator[tuple[str, str]]:
    yield "Cards in the deck", str(len(game.deck.pile))
    yield "Last card played", game.last[0] if game.last else "none"
    for (seat, force), figures in game.wrecks.items():
        yield f"{force.capitalize()} destroyed by {title(seat)}", str(figures)
    yield from (("Against the rules", breach) for breach in game.flagged)
    if "dam" in game.box.data.rules:
        yield "Hits on the dam", f"{game.dam} of {DAM_HITS}"


def _tiles(game: State) -> list[tuple[str, str]]:
    hexes: dict[str, list[str]] = {}
    for name, here in game.ground.items():
        if here.terrain != game.box.data.printed(name):
            hexes.setdefault(here.terrain, []).append(name)
    return [(tile, " ".join(hexes[tile])) for tile in sorted(hexes)]
