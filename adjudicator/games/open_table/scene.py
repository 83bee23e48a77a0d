"""How the open table is drawn. It holds only what everyone can see."""

from collections import Counter
from collections.abc import Iterator

from adjudicator.games.open_table import scene_cards
from adjudicator.games.open_table.box import Box
from adjudicator.games.open_table.module.tabletop import ModuleTop
from adjudicator.games.open_table.state import State, block_id
from adjudicator.hexkit.charts import cells_of
from adjudicator.rulekit.display import Chart, Face, Marker, Panel, Scene, Track
from adjudicator.rulekit.unpublished import fold
from adjudicator.text import count

# The looks and symbols that the views can draw, each with the other words that players may use for it.
_TERRAIN = {
    "clear": "open plain plains steppe",
    "field": "fields farm grain",
    "woods": "wood forest trees",
    "rough": "broken",
    "hill": "hills ridge heights",
    "mountain": "mountains",
    "marsh": "swamp bog",
    "sand": "beach dunes",
    "water": "lake river",
    "sea": "ocean",
    "town": "village",
    "city": "urban",
    "fort": "fortress redoubt",
    **dict.fromkeys(("orchard", "jungle", "hedgerow", "heath", "desert", "snow", "building", "rubble", "airfield"), ""),
}
_SYMBOLS = {
    "infantry": "inf foot militia",
    "armour": "armor tank tanks",
    "artillery": "arty guns battery",
    "hq": "headquarters",
    "airborne": "parachute",
    "cavalry": "cav horse",
    "ship": "fleet naval",
    "leader": "general",
    **dict.fromkeys(("recon", "engineer", "antitank", "antiair", "supply", "train", "weapon"), ""),
}


def _nearest(ours: dict[str, str], written: str) -> str:
    for word in fold(written).replace("-", "").split():
        for name, others in ours.items():
            if word == name or word in others.split():
                return name
    return "unknown"


def chart(box: Box) -> Chart | None:
    grid, facts = box.board.grid, box.board.facts
    if box.kit:
        return Chart(pointy=False, cells=(), tabletop=ModuleTop(box.kit, box.written["module"], box.seats))
    if grid is None:
        return None
    terrain = {name: place.terrain for name, place in facts.items() if place.terrain}
    labels = {name: place.label for name, place in facts.items()}
    elsewhere = "clear" if terrain else "unknown"
    cells = cells_of(grid, terrain=lambda name: terrain.get(name, elsewhere), label=labels.get)
    looks = {kind: _nearest(_TERRAIN, kind) for kind in dict.fromkeys(cell.terrain for cell in cells)}
    return Chart(grid.pointy, cells, looks=looks, caption="The players' own map, from their scenario file.")


def scene(game: State) -> Scene:
    box = game.box
    heading = f"Turn {game.turn}"
    if box.data.turns:
        heading += f" of {box.data.turns}"
    if len(box.phases) > 1:
        heading += f", {box.phases[game.phase].name}"
    return Scene(
        heading,
        faces={name: _face(game, name) for name in game.in_sight() if _has_words(game, name)} | _backs(game),
        markers=[Marker(at, text) for at, texts in game.markers.items() for text in texts]
        + [*scene_cards.markers(game)],
        panels=[panel for panel in _panels(game) if panel.rows],
        tracks=list(_tracks(game)),
    )


def _backs(game: State) -> dict[str, Face]:
    back = Face("?", detail="A hidden piece", hidden=True)
    return {block_id(seat, number): back for seat, blocks in game.blocks.items() for number in blocks.at}


def _has_words(game: State, name: str) -> bool:
    """A module has thousands of counters and its own pictures of them, so only those that have changed need words."""
    return not game.box.kit or name in game.marks or name in game.ghosts or game.reduced(name)


def _face(game: State, name: str) -> Face:
    piece = game.box.pieces[name]
    lost = piece.steps - game.steps[name]
    values = piece.values[min(lost, len(piece.values) - 1)] if piece.values else ""
    if not piece.values and piece.steps > 1 and not game.box.kit:
        values = count(game.steps[name], "step")
    badges = game.marks.get(name, ())
    if name in game.ghosts:
        badges = ("hidden",)
    if game.reduced(name):
        badges = (f"{game.steps[name]} of {piece.steps} steps", *badges)
    return Face(name, _nearest(_SYMBOLS, piece.type), values, piece.formation, badges=badges, detail=piece.text)


def _tracks(game: State) -> Iterator[Track]:
    for track in game.box.tracks.values():
        for marker, seat in {track.marker(seat): seat for seat in game.box.seats}.items():
            yield Track(
                marker, game.tracks[marker], track.least, track.most, seat if track.each else None, track.values
            )


def _panels(game: State) -> Iterator[Panel]:
    cups = [(cup, _tally(game.in_cup(cup)), _tally(game.drawn[cup]), _tally(game.aside[cup])) for cup in game.box.cups]
    yield Panel("Tracks", ("Track", "At"), [(name, game.named[name]) for name in game.tracks])
    yield from scene_cards.panels(game)
    pools = [(seat, str(blocks.pool)) for seat, blocks in game.blocks.items() if blocks.pool]
    yield Panel("Pools", ("Side", "Hidden pieces"), pools)
    yield Panel("Cups", ("Cup", "In it", "Drawn", "Set aside"), cups)
    for table in game.box.data.tables:
        rows = [(row.roll, *row.cells) for row in table.rows]
        yield Panel(table.name, (table.dice, *(table.columns or ("Result",))), rows)


def _tally(names: list[str]) -> str:
    return ", ".join(name if times == 1 else f"{name} x{times}" for name, times in Counter(names).items())
