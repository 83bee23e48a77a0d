"""Every terrain, obstacle and landmark, as data, and what they add up to in one hex."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from adjudicator.games.memoir44.forces import ARMOR, ARTILLERY, INFANTRY, SHIP, TRAIN
from adjudicator.rulekit.unpublished import Basis

EVERY_FLAG = 99
LAND = (INFANTRY, ARMOR, ARTILLERY)
_FOOT = (INFANTRY,)
_NO_GUNS = (INFANTRY, ARMOR)


@dataclass(frozen=True)
class Tile:
    """One row of the sheet. Triples are by kind: infantry, armor, artillery."""

    name: str
    look: str = "clear"
    blocks: bool = False
    cover: tuple[int, int, int] = (0, 0, 0)  # dice lost by an attacker
    out: tuple[int, int, int] = (0, 0, 0)  # dice lost by the occupant
    flags: int = 0
    admits: tuple[str, ...] = LAND
    stops: tuple[str, ...] = ()
    no_battle: tuple[str, ...] = ()  # on the turn of entry
    silences: tuple[str, ...] = ()  # these never battle from it
    height: str | None = None  # "hill" or "mountain"
    first_step: bool = False  # entered only as the first step of a move
    slow_exit: bool = False  # leaving it is a move of one hex
    wet: bool = False  # armor cannot battle on the turn that it leaves
    presses_on: bool = False  # it stops a move, yet the unit may take ground
    fixes_guns: bool = False
    carries: tuple[str, ...] = ()  # "road", "rail"
    opens: bool = False  # makes a river hex passable
    walled: bool = False  # entered and left only by its open ends
    edition: int = 1  # that brought it
    basis: Basis = "published"

    @property
    def rule(self) -> str:
        chapter = 11 if self.name in _BASE_BOX else 10
        return f"{chapter}.{self.name.replace(' ', '-')}"


_BASE_BOX = ("bluff", "cliff", "sea wall", "steep hill", "impassable hill", "impassable peak")

_FOREST = Tile("forest", "woods", blocks=True, cover=(1, 2, 0), stops=LAND, no_battle=LAND)
_TOWN = replace(_FOREST, name="town", look="town", out=(0, 2, 0))
_BUILDING = replace(_TOWN, look="building")
_HILL = Tile("hill", "hill", cover=(1, 1, 0), height="hill")
_MOUNTAIN = Tile("mountain", "mountain", cover=(2, 2, 0), admits=_FOOT, height="mountain", fixes_guns=True)
_MARSH = Tile("marsh", "marsh", admits=_NO_GUNS, stops=LAND, no_battle=(ARMOR,), slow_exit=True, wet=True)
_TRACK = Tile("railroad", admits=(*LAND, TRAIN), stops=(ARMOR, ARTILLERY), presses_on=True, carries=("rail",))
_BUNKER = Tile("bunker", blocks=True, cover=(1, 2, 0), flags=1, admits=_FOOT, fixes_guns=True)
_SANDBAGS = Tile("sandbags", cover=(1, 1, 0), flags=1)
_BRIDGE = Tile("bridge", opens=True, carries=("road",))

TERRAIN = {
    tile.name: tile
    for tile in (
        Tile("open"),
        _FOREST,
        replace(_FOREST, name="hedgerow", look="hedgerow", first_step=True, slow_exit=True),
        _HILL,
        _TOWN,
        Tile("beach", "sand"),
        Tile("ocean", "sea", admits=(*LAND, SHIP), silences=LAND),
        Tile("river", "water", admits=()),
        Tile("lake", "water", admits=()),
        _MOUNTAIN,
        _MARSH,
        replace(_MARSH, name="rice paddies", look="field"),
        replace(_MARSH, name="fish ponds", no_battle=LAND, basis="unverified"),
        replace(_MARSH, name="flooded field", admits=LAND, first_step=True),
        Tile("high ground", "heath"),
        Tile("stream", "water", stops=LAND, presses_on=True),
        Tile("frozen river", "water"),
        Tile("road", carries=("road",)),
        replace(_HILL, name="road on hill", carries=("road",)),
        _TRACK,
        replace(_TRACK, name="level crossing", carries=("road", "rail")),
        replace(_TOWN, name="city ruins", look="rubble", flags=1, admits=_FOOT),
        Tile("trenches", "rough", cover=(1, 1, 0), flags=1, admits=_NO_GUNS, stops=LAND, silences=(ARMOR,)),
        Tile("ravine", "rough", flags=1, admits=_FOOT),
        Tile("oasis", "orchard", blocks=True, cover=(1, 1, 0), flags=1, stops=LAND),
        Tile("wadi", "rough", cover=(1, 1, 1), walled=True),
        Tile("jungle", "jungle", blocks=True, cover=(1, 2, 0), stops=LAND, presses_on=True),
        replace(_HILL, name="hill cave", admits=_FOOT),
        replace(_MOUNTAIN, name="mountain cave"),
        replace(_BUILDING, name="barracks"),
        replace(_BUILDING, name="factory"),
        replace(_BUILDING, name="lighthouse"),
        replace(_BUILDING, name="rail station", admits=(*LAND, TRAIN), carries=("rail",)),
        replace(_BUILDING, name="labor camp"),
        replace(_BUILDING, name="church", flags=1),
        Tile("fortress", "fort", blocks=True, cover=(1, 2, 0), flags=EVERY_FLAG, admits=_FOOT, fixes_guns=True),
        Tile("radar station", "building", blocks=True, cover=(1, 1, 0), flags=1, stops=LAND),
        replace(_BUILDING, name="pow camp", flags=1, basis="unverified"),
        replace(_BUILDING, name="power plant", basis="unverified"),
        Tile("dam", "fort", blocks=True, flags=1, admits=_FOOT),
        Tile("cemetery", "heath", flags=1),
        Tile("airfield", "airfield"),
        Tile("pier", "field"),
        Tile("supply depot", "building", blocks=True),
        Tile("hospital", "building", blocks=True),
        Tile("headquarters", "building", blocks=True),
        replace(_HILL, name="bluff"),
        replace(_HILL, name="cliff"),
        replace(_HILL, name="steep hill"),
        replace(_HILL, name="impassable hill", admits=()),
        replace(_HILL, name="impassable peak", look="mountain", admits=()),
        replace(_HILL, name="ridge", look="ridge", stops=LAND, edition=2, basis="unverified"),
        Tile("escarpment", "escarpment", blocks=True, admits=(), edition=2, basis="unverified"),
        replace(_FOREST, name="hill forest", look="wooded hill", height="hill", edition=2, basis="unverified"),
        replace(_TOWN, name="hill village", look="hill town", height="hill", edition=2, basis="unverified"),
        replace(_TOWN, name="castle", look="castle", flags=1, edition=2, basis="stand-in"),
    )
}

OBSTACLES = {
    tile.name: tile
    for tile in (
        _BRIDGE,
        replace(_BRIDGE, name="pontoon"),
        replace(_TRACK, name="rail bridge", stops=(ARMOR,), opens=True),
        Tile("ford", out=(1, 1, 1), stops=LAND, opens=True),
        _BUNKER,
        replace(_BUNKER, name="field bunker"),
        Tile("hedgehogs", flags=1, admits=_FOOT),
        _SANDBAGS,
        replace(_SANDBAGS, name="sea wall"),
        Tile("wire", out=(1, 0, 0), stops=LAND),
        Tile("road block", cover=(1, 1, 0), flags=1, admits=_FOOT, stops=LAND),
        Tile("dragons teeth", admits=_FOOT, stops=LAND),
        replace(_BRIDGE, name="bridge span", walled=True, edition=2),
        Tile("wide river", edition=2),
        Tile("off limits", admits=(), edition=2),
    )
}

# Tiles that differ from another only in their artwork.
ALIASES = {
    "countryside": "open",
    "woods": "forest",
    "winter forest": "forest",
    "palm forest": "forest",
    "village": "town",
    "pacific village": "town",
    "waterway": "river",
    "headwater": "river",
    "railroad track": "railroad",
    "hq supply": "headquarters",
    "hq": "headquarters",
    "rope bridge": "bridge",
    "river ford": "ford",
    "erg": "ridge",
}

BRIDGES = ("bridge", "pontoon", "rail bridge")
CAVES = {"hill cave": "hill", "mountain cave": "mountain"}
RIVERS = ("river", "frozen river", "stream")
SANDBAG_PIECES = 12
MINES = ("0", "0", "0", "1", "1", "2", "2", "3", "4")


class Ground(NamedTuple):
    """What lies in one hex. `tiles` are those that take effect: a bridge or a ford overrides its river."""

    terrain: str
    obstacles: tuple[str, ...]
    tiles: tuple[Tile, ...]
    blocks: bool
    height: str | None
    first_step: bool
    slow_exit: bool
    walled: Tile | None
    carries: frozenset[str]
    admits: frozenset[str]
    stops: frozenset[str]

    def has(self, name: str) -> bool:
        return any(tile.name == name for tile in self.tiles)

    def without(self, *obstacles: str) -> "Ground":
        return ground(self.terrain, tuple(name for name in self.obstacles if name not in obstacles))

    def plus(self, obstacle: str) -> "Ground":
        return ground(self.terrain, (*self.without(obstacle).obstacles, obstacle))


@lru_cache(maxsize=1024)
def ground(terrain: str, obstacles: tuple[str, ...] = ()) -> Ground:
    laid = tuple(OBSTACLES[name] for name in obstacles)
    spanned = terrain in (*RIVERS, "lake", "flooded field") and any(tile.opens for tile in laid)
    tiles = laid if spanned else (TERRAIN[terrain], *laid)
    carries = frozenset(way for tile in tiles for way in tile.carries)
    admits = {kind for kind in (*LAND, SHIP) if all(kind in tile.admits for tile in tiles)}
    if "rail" in carries and admits >= set(LAND):
        admits.add(TRAIN)
    return Ground(
        terrain=terrain,
        obstacles=obstacles,
        tiles=tiles,
        blocks=any(tile.blocks for tile in tiles),
        height=TERRAIN[terrain].height,
        first_step=any(tile.first_step for tile in tiles),
        slow_exit=any(tile.slow_exit for tile in tiles),
        walled=next((tile for tile in tiles if tile.walled), None),
        carries=carries,
        admits=frozenset(admits),
        stops=frozenset(kind for tile in tiles for kind in tile.stops),
    )
