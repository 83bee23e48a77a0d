"""The charts. Movement costs and firepower are whole numbers of halves and sixteenths."""

from typing import NamedTuple

from adjudicator.board import Odds

WALL, HEDGE, BOCAGE, LIGHT = "wall", "hedge", "bocage", "light bocage"
BUILDING_SIDE, HEXSIDE_BUILDING = "building", "hexside building"
BARRIERS = (BOCAGE, LIGHT, WALL, HEDGE)  # a vertex takes the first of these that touches it (BtB 2)
HEDGEROWS = (BOCAGE, LIGHT)
PRINTED_SIDES = (WALL, HEDGE, BOCAGE, BUILDING_SIDE, HEXSIDE_BUILDING)
SIDE_TEM = {WALL: 2, HEDGE: 1, BOCAGE: 2, LIGHT: 2}
SIDE_MF = {WALL: 2, HEDGE: 2, BOCAGE: 4, LIGHT: 3}

TRACTIONS = ("tracked", "halftrack", "armoured car", "truck")
HALF, ALL, BARRED = -1, -2, -3  # of a vehicle's allotment


class Terrain(NamedTuple):
    tem: int
    mf: int
    mp: tuple[int, int, int, int]  # by traction
    height: int = 0  # in half levels
    hinders: bool = False
    bog: int = 0  # the modifier for entering on half the allotment
    shelter: bool = False  # woods or a building
    building: bool = False

    @property
    def conceals(self) -> bool:
        return self.hinders or self.height > 0


TERRAIN = {
    "open": Terrain(0, 2, (2, 2, 6, 8)),
    "orchard": Terrain(0, 2, (2, 2, 6, 8), hinders=True),
    "brush": Terrain(0, 4, (4, 4, 8, 12), hinders=True),
    "grain": Terrain(0, 3, (2, 2, 8, 10), hinders=True),
    "woods": Terrain(1, 4, (HALF, ALL, ALL, ALL), 2, bog=3, shelter=True),
    "wooden building": Terrain(2, 4, (HALF, BARRED, BARRED, BARRED), 2, bog=3, shelter=True, building=True),
    "stone building": Terrain(3, 4, (HALF, BARRED, BARRED, BARRED), 2, bog=4, shelter=True, building=True),
    "wooden rubble": Terrain(2, 6, (HALF, BARRED, BARRED, BARRED), 1, bog=3),
    "stone rubble": Terrain(3, 6, (HALF, BARRED, BARRED, BARRED), 1, bog=3),
    "unknown": Terrain(0, 2, (2, 2, 2, 2)),
}

FIRE_TABLE, MELEE_TABLE, HIT_TABLE, KILL_TABLE = "Infantry Fire Table", "Close Combat Table", "To Hit", "To Kill"

WHOLE = 16  # one point of firepower, which may be halved four times
COLUMNS = (1, 2, 4, 6, 8, 12, 16, 20, 24, 30, 36)
_CALIBRES = (20, 30, 37, 50, 60, 70, 80, 100, 120, 150, 200)
_RESULTS = tuple(  # by column, from a roll of 0
    column.split()
    for column in (
        "1KIA K/1 1MC 1MC NMC PTC",
        "2KIA 1KIA K/1 1MC 1MC NMC PTC",
        "2KIA 1KIA K/2 2MC 1MC 1MC NMC PTC",
        "3KIA 2KIA 1KIA K/2 2MC 1MC 1MC NMC PTC",
        "3KIA 2KIA 1KIA K/2 2MC 2MC 1MC 1MC NMC PTC",
        "3KIA 2KIA 1KIA K/3 3MC 2MC 2MC 1MC 1MC NMC PTC",
        "4KIA 3KIA 2KIA 1KIA K/3 3MC 2MC 2MC 1MC 1MC NMC PTC",
        "4KIA 3KIA 2KIA 1KIA K/4 4MC 3MC 2MC 2MC 1MC 1MC NMC PTC",
        "5KIA 4KIA 3KIA 2KIA 1KIA K/4 4MC 3MC 2MC 2MC 1MC 1MC NMC PTC",
        "6KIA 5KIA 4KIA 3KIA 2KIA 1KIA K/4 4MC 3MC 2MC 2MC 1MC 1MC NMC PTC",
        "7KIA 6KIA 5KIA 4KIA 3KIA 2KIA 1KIA K/4 4MC 3MC 2MC 2MC 1MC 1MC NMC PTC",
    )
)
NO_EFFECT = "-"

ARMOUR_PIERCING = {"37LL": 11, "50L": 13, "75": 14, "57L": 15, "75L": 17, "76L": 17, "88L": 20}
ARMOUR_PIERCING |= {"75LL": 23, "76LL": 23, "88LL": 27}
HEAT = {  # the kill number, and the firepower of a hit on infantry
    "75": (13, 8),
    "105": (15, 16),
    "bazooka 43": (13, 8),
    "bazooka 44": (16, 8),
    "piat": (15, 8),
    "panzerschreck": (26, 12),
    "panzerfaust": (31, 16),
}

_ODDS = Odds(("1-8", "1-6", "1-4", "1-2", "1-1", "3-2", "2-1", "3-1", "4-1", "6-1", "8-1", "10-1"))


def column_for(sixteenths: int) -> int:
    """The index of the highest column that this firepower reaches, or -1."""
    return sum(column * WHOLE <= sixteenths for column in COLUMNS) - 1


def column_for_calibre(millimetres: int) -> int:
    return sum(calibre <= millimetres for calibre in _CALIBRES) - 1


def fire_result(column: int, roll: int) -> str:
    if column < 0 or roll >= len(_RESULTS[column]):
        return NO_EFFECT
    return _RESULTS[column][max(roll, 0)]


def melee_odds(attack: int, defence: int) -> tuple[str, int]:
    """The odds as printed, and their kill number."""
    if attack > 10 * defence:
        return "over 10-1", 13
    column = _ODDS.column(attack, defence)
    return ("under 1-8", 0) if column is None else (_ODDS.labels[column], column + 1)


def hit_number(distance: int, *, vehicle: bool, red: bool) -> int:
    band = max(0, distance - 1) // 6
    return (10 if vehicle else 8) - band - (red and band > 0)


def firepower(sixteenths: int) -> str:
    whole, part = divmod(sixteenths, WHOLE)
    return f"{whole}.{part * 625:04}".rstrip("0").rstrip(".")
