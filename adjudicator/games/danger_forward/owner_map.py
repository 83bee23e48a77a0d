"""An owner's hexes.csv: the rows that it starts with, and the map that it makes."""

from collections.abc import Mapping, Sequence

from adjudicator.board import side as hexside
from adjudicator.board.grid import FLAT_COMPASS
from adjudicator.games.danger_forward.data import MOST_LABELS, MapData
from adjudicator.games.danger_forward.facts import HexFacts, names_in
from adjudicator.games.danger_forward.terrain import LETTERS, Terrain, write_layer
from adjudicator.rulekit import Malformed
from adjudicator.rulekit.lists import distinct
from adjudicator.rulekit.unpublished import Json, Row

ROUTES = {"roads": "road", "tracks": "track", "railroads": "railroad"}
SIDES = {"streams": "stream", "barriers": "barrier"}
_LETTER_OF = {terrain: letter for letter, terrain in LETTERS.items()}


def starting_rows(printed: MapData) -> list[Row]:
    """A row for every hex, with what the booklet says of it."""
    terrain = Terrain(printed, playing=None)
    sources = {at: side for side, hexes in terrain.sources.items() for at in hexes}
    return [
        {
            "hex": at,
            "terrain": terrain.ground[at].terrain if at in terrain.ground else None,
            "area": terrain.beaches.get(at),
            "source": sources.get(at),
            "bank": terrain.bank.get(at),
        }
        for at in terrain.grid
    ]


def overlay(printed: MapData, rows: Sequence[Row]) -> MapData:
    """A map with an owner's rows laid over it. Routes and hexsides are added to those it has. Raises Malformed."""
    terrain = Terrain(printed, playing=None)
    hexes = [HexFacts.model_validate(HexFacts.from_cells(row)) for row in rows]
    changes: Json = {name: write_layer(layer, printed.columns) for name, layer in _layers(terrain, hexes).items()}
    routes, sides = (printed.model_dump(include={name})[name] for name in ("routes", "sides"))
    changes |= {
        "areas": _listed(terrain.areas, hexes, "area"),
        "sources": _listed(terrain.sources, hexes, "source"),
        "cities": _with_works(printed.cities, hexes, "city"),
        "forts": _with_works(printed.forts, hexes, "fort"),
        "routes": {kind: _hexsides(terrain, hexes, field, " ", routes.get(kind, ())) for field, kind in ROUTES.items()},
        "sides": {kind: _hexsides(terrain, hexes, field, "/", sides.get(kind, ())) for field, kind in SIDES.items()},
    }
    changes["labels"] = printed.labels | {row.hex: row.name for row in hexes if row.name}
    if len(changes["labels"]) > MOST_LABELS:
        raise Malformed(f"{HexFacts.file}: at most {MOST_LABELS} hexes can have a name. Leave some out.")
    return MapData.model_validate(printed.model_dump() | changes)


def _layers(terrain: Terrain, hexes: Sequence[HexFacts]) -> dict[str, dict[str, str]]:
    """For each layer of the map, the letter of each hex."""
    ground = {at: _LETTER_OF[it.terrain] for at, it in terrain.ground.items()}
    bank = {at: it[0] for at, it in terrain.bank.items()}
    mapped = {at: "y" for at in terrain.mapped if terrain.ground[at].land}
    naval = {at: "y" if within else "n" for at, within in terrain.naval.items()}
    for row in hexes:
        if row.terrain:
            ground[row.hex] = _LETTER_OF[row.terrain]
        if row.bank:
            bank[row.hex] = row.bank[0]
        if row.mapped:
            mapped[row.hex] = "y"
        if row.naval is not None:
            naval[row.hex] = "y" if row.naval else "n"
        if row.hex not in ground and (row.mapped or row.works):
            raise Malformed(
                f"{HexFacts.file}: {row.hex} is marked as mapped, or has works, but has no terrain. Give its terrain."
            )
    return {"terrain": ground, "bank": bank, "mapped": mapped, "naval": naval}


def _with_works(before: str, hexes: Sequence[HexFacts], work: str) -> str:
    given = {row.hex: work in names_in(row.works) for row in hexes if row.works}
    return " ".join(at for at, has in (dict.fromkeys(before.split(), True) | given).items() if has)


def _listed(printed: Mapping[str, Sequence[str]], hexes: Sequence[HexFacts], field: str) -> dict[str, str]:
    """The hexes of each entry area, or of each side's supply sources: the printed ones, and then the owner's."""
    groups = {name: list(places) for name, places in printed.items()}
    for row in hexes:
        name = getattr(row, field)
        if name and row.hex not in groups.setdefault(name, []):
            groups[name].append(row.hex)
    return {name: " ".join(places) for name, places in groups.items()}


def _hexsides(terrain: Terrain, hexes: Sequence[HexFacts], field: str, joiner: str, before: Sequence[str]) -> list[str]:
    """Each hexside that a column names, once, as its two hexes."""
    pairs = list(before)
    for row in hexes:
        for direction in names_in(getattr(row, field)):
            there = terrain.grid.step(row.hex, FLAT_COMPASS.index(direction))
            if there:
                pairs.append(joiner.join(hexside(row.hex, there)))
    return list(distinct(pairs))
