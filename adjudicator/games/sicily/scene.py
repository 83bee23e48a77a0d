"""How the game looks: the map, the counters, the markers and the Tactical Point Chart."""

from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from weakref import WeakKeyDictionary

from adjudicator.games.sicily import campaign
from adjudicator.games.sicily.box import ALLIES, AXIS, WAITING, Box
from adjudicator.games.sicily.movement import yellow_line
from adjudicator.games.sicily.state import State
from adjudicator.hexkit.charts import cells_of, edges_of
from adjudicator.hexkit.wording import printed
from adjudicator.rulekit.display import Chart, Edge, Face, Marker, Panel, Scene, Track

_D_DAY = date(1943, 7, 10)
_SYMBOLS = {
    "tank": "armour",
    "recon": "recon",
    "antitank": "antitank",
    "artillery": "artillery",
    "paratroop": "airborne",
    "glider": "airborne",
    "depot": "supply",
}
_NATIONS = {"us": "US", "uk": "British", "german": "German", "italian": "Italian"}
_POINTS = {
    "air": "Air points",
    "us naval": "US naval points",
    "uk naval": "British naval points",
    "axis air": "Axis air points",
    "anti-shipping": "Anti-shipping points",
}

# For each game in memory: its figures, the records that its faces were made from, and the faces.
_LAST_DRAWN: WeakKeyDictionary[Box, tuple[object, tuple[Mapping[str, object], ...], dict[str, Face]]]
_LAST_DRAWN = WeakKeyDictionary()


def chart(box: Box) -> Chart:
    island = box.island

    def ground(place: str) -> str | None:
        return "sea" if island.sea(place) else island.terrain.get(place)

    def features(place: str) -> Iterator[str]:
        if place in island.ports:
            yield f"{island.ports[place]} port"
        if place in island.airfields:
            yield "airfield"
        if island.levels.get(place):
            yield f"level {island.levels[place]}"
        beneath = ground(place)
        if place in island.towns and beneath:
            yield beneath

    cells = cells_of(island.grid, lambda place: island.towns.get(place) or ground(place), island.name, features)
    sides = edges_of(dict.fromkeys(sorted(island.rivers), "river"))
    if box.historical:
        for place in sorted(island.yellow):
            outside = [near for near in island.grid.neighbours(place) if near not in island.yellow]
            sides += [Edge(place, near, "Yellow Line") for near in outside if not island.sea(near)]
    for place in filter(box.extent.holds, island.grid) if box.extent.area else ():
        sides += [Edge(place, it, "playing area") for it in island.grid.neighbours(place) if not box.extent.holds(it)]
    links = edges_of({(a, b): kind for a, roads in island.roads.items() for b, kind in roads.items()})
    captions = {
        "practice": "A stand-in map, drawn from the island's geography. It is not SPI's.",
        "printed": "Only the hexes that the addenda describe. Use your own map.",
    }
    looks = {"Yellow Line": "boundary", "playing area": "boundary"}
    caption = captions.get(box.pack or "", "The map in the players' own pack.")
    return Chart(False, cells, sides=sides, links=links, looks=looks, caption=caption)


def _rating(game: State, name: str) -> str:
    return f"{game.counters[name].rating or '?'}{game.morale(name) or '?'}"


def _details(game: State, name: str) -> Iterator[str]:
    unit = game.counters[name]
    yield f"{_NATIONS[unit.nation]} {unit.kind}{' regiment' if unit.regiment else ''}"
    if unit.rating:
        yield f"class and morale {_rating(game, name)}"
    if game.full_steps(name):
        yield f"{game.steps(name)} of {game.full_steps(name)} steps"
    if name in game.afloat:
        yield f"off {game.afloat[name]}"
    if unit.turn and game.off.get(name) == WAITING:
        yield f"due on turn {unit.turn}"
    if unit.entry == "optional":
        yield "optional"
    if unit.doubt:
        yield unit.doubt


def _face(game: State, name: str) -> Face:
    unit = game.counters[name]
    undrawn = _rating(game, name) if unit.rating or unit.regiment else None
    badges = []
    if game.losses.get(name):
        badges.append("reduced")
    if name in game.short:
        badges.append(game.short[name])
    label = name.replace(" Army Depot ", " Dep ").replace("Variable", "Var").removesuffix(" Arty")
    values = printed(game.strength(name) or undrawn, unit.move)
    symbol = _SYMBOLS.get(unit.kind, "infantry")
    nation = _NATIONS[unit.nation]
    detail = "; ".join(_details(game, name))
    return Face(label[:8], symbol, values, unit.division or nation, tuple(badges), detail, nation=nation)


def _shown(game: State) -> tuple[Mapping[str, object], ...]:
    return game.counters, game.losses, game.chits, game.morale_lost, game.short, game.afloat, game.off


def _faces(game: State) -> dict[str, Face]:
    """A replay asks for some thousands of scenes, and so a face is made again only when what it shows has changed."""
    shown = _shown(game)
    figures, before, faces = _LAST_DRAWN.get(game.box, (None, (), {}))
    if figures != (game.numbers, game.cups):
        faces = {name: _face(game, name) for name in game.counters}
    elif before != shown:
        records = (pair for pair in zip(before, shown, strict=True) if pair[0] != pair[1])
        changed = {name for old, new in records for name in old.keys() | new.keys() if old.get(name) != new.get(name)}
        faces = faces | {name: _face(game, name) for name in changed}
    else:
        return faces
    _LAST_DRAWN[game.box] = (dict(game.numbers), dict(game.cups)), tuple(map(dict, shown)), faces
    return faces


def point_chart(game: State) -> Panel:
    last = game.box.extent.turns
    turns = [*(turn for turn in campaign.COUNTS if turn < last), last]
    counts = [*(game.counts.get(turn) for turn in turns), game.captured()]
    rows = [
        [place, row.name, str(row.points), *(str(row.points) if held and place in held else "" for held in counts)]
        for place, row in game.island.places.items()
    ]
    whole = sum(row.points for row in game.island.places.values())
    fields = ["" if held is None else str(game.airfields_among(held)) for held in counts]
    totals = ["" if held is None else str(game.tactical_points(held)) for held in counts]
    rows += [["", "Airfields", "24", *fields], ["", "Total", str(whole + 24), *totals]]
    return Panel("Tactical points", ["Hex", "Place", "Worth", *(f"T{turn}" for turn in turns), "Now"], rows)


def _tracks(game: State) -> Panel:
    rows = [[f"Support points, {side}", str(game.support[side])] for side in (ALLIES, AXIS) if side in game.support]
    rows += [[_POINTS[kind], str(points)] for kind, points in game.points.items()]
    rows.append(["Victory points spent by the Allies", str(game.spent)])
    if game.box.victory in game.numbers:
        needed = "Tactical points" if game.box.landing else "Lead"
        rows.append([f"{needed} that the Allies need", str(game.numbers[game.box.victory])])
    if "off-map guns" in game.numbers:
        rows.append(["Off-map artillery in the evacuated box", str(game.numbers["off-map guns"] - game.guns_lost)])
    if game.boundary:
        rows.append(["Army boundary", f"column {game.boundary}"])
    if game.island.yellow and game.box.historical:
        rows.append(["Yellow Line", "in force" if yellow_line(game) else "lifted"])
    if game.calls:
        rows.append(["Reinforcement turns", ", ".join(map(str, sorted(game.calls)))])
    return Panel("Tracks", ["Track", "Now"], rows)


def scene(game: State) -> Scene:
    heading = game.phase.capitalize()
    if game.turn:
        day = _D_DAY + timedelta(days=2 * game.turn - 2)
        impulse = f", impulse {game.round}" if game.turn == 1 else ""
        weather = "" if game.weather == "fair" else f", {game.weather}"
        heading = f"Turn {game.turn}{impulse}, {day.day} {'July' if day.month == 7 else 'August'} 1943{weather}"
    markers = [Marker(place, "rubble", look="rubble") for place in sorted(game.rubble)]
    markers += [Marker(place, "taken", ALLIES, "flag") for place in game.captured() if place not in game.stacks]
    markers += [Marker(place, "assault", ALLIES) for place in dict.fromkeys(game.afloat.values())]
    faces = _faces(game)
    turn = Track("Turn", game.turn, 1, game.box.extent.turns)
    return Scene(heading, faces, markers, [_tracks(game), point_chart(game)], [turn])
