"""The resolved scenario, as a log carries it. It is untrusted, so every size is bounded."""

# ruff: noqa: RUF012  (pydantic copies a model's defaults)

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from adjudicator.hexkit.facts import Model

MOST_HEXES = 2200
SPINES = ("NE", "E", "SE", "SW", "W", "NW")
_LONGEST_ID = 30


def _short(name: str) -> str:
    """A pattern that counted the letters of every alphabet would take 10 ms to compile."""
    if len(name) > _LONGEST_ID:
        raise ValueError(f"a counter's id has at most {_LONGEST_ID} characters")
    return name


Hex = Annotated[str, Field(pattern=r"^[A-Za-z0-9]{1,16}$")]
Id = Annotated[str, Field(pattern=r"^[^\W_][\w.' -]*$"), AfterValidator(_short)]
Text = Annotated[str, Field(max_length=200)]
Small = Annotated[int, Field(ge=0, le=40)]
Hexes = Annotated[list[Hex], Field(max_length=MOST_HEXES)]
Pairs = Annotated[list[tuple[Hex, Hex]], Field(max_length=3 * MOST_HEXES)]
Coordinate = Annotated[int, Field(ge=0, le=130)]
Level = Annotated[int, Field(ge=-3, le=8)]
Spine = Literal["NE", "E", "SE", "SW", "W", "NW"]
Kind = Literal["squad", "half-squad", "crew", "leader", "mg", "scw", "gun", "vehicle", "stack"]


class Counter(Model):
    """One counter's printed values, and where it starts."""

    id: Id
    side: str
    kind: Kind
    label: Text = ""
    at: Hex | None = None
    facing: Spine = "E"
    holder: Id | None = None
    arrives: Small = 0  # the turn on which it may enter; 0 sets up on the board

    fp: Small = 0  # a vehicle's is that of its machine guns
    range: Small = 0
    morale: Small = 8
    broken: Small | None = None  # the morale on its broken side, where that differs
    half: tuple[Small, Small, Small, Small] | None = None  # a squad's half-squad: fp, range, morale, broken morale
    leadership: Annotated[int, Field(ge=-3, le=3)] = 0
    inexperienced: bool = False
    faust: bool = False

    rof: Annotated[int, Field(ge=0, le=5)] = 0
    breakdown: Annotated[int, Field(ge=2, le=13)] = 12
    repair: Annotated[int, Field(ge=0, le=5)] = 1
    portage: Small = 0
    gun: Annotated[str, Field(pattern=r"^[0-9]{2,3}(L|LL|\*)?$")] | None = None
    kill: Small | None = None  # armour-piercing, for a gun that the chart lacks
    heat: Literal["75", "105", "bazooka 43", "bazooka 44", "piat", "panzerschreck"] | None = None
    to_hit: Annotated[list[Small], Field(max_length=13)] = []  # a shaped-charge weapon's own table, from range 0
    red: bool = False
    traverse: Literal["fast", "slow", "none"] = "none"

    mp: Small = 0
    traction: Literal["tracked", "halftrack", "armoured car", "truck"] = "tracked"
    pressure: Literal["low", "normal", "high"] = "normal"
    hull: tuple[Small, Small] | None = None  # front, then side and rear; None is unarmoured
    turret: tuple[Small, Small] | None = None
    belly: Small | None = None
    size: Annotated[int, Field(ge=-2, le=2)] = 0  # added to a roll to hit it
    schuerzen: bool = False
    cutter: bool = False


class Side(Model):
    seat: Annotated[str, Field(pattern=r"^[a-z][a-z0-9-]{0,19}$")]
    name: Text = ""
    sniper: Annotated[int, Field(ge=0, le=12)] = 0
    cowers: bool = True
    setup: Hexes = []
    entry: Hexes = []
    hidden: Small = 0  # how many units may set up hidden
    stacks: Annotated[int, Field(ge=0, le=20)] = 0  # how many concealed stacks, dummies among them


class Map(Model):
    caption: Text = ""
    # name, x, y, terrain, ground level, and the levels of a building that is higher than one
    hexes: Annotated[
        list[tuple[Hex, Coordinate, Coordinate, str, Level, Small]], Field(min_length=1, max_length=MOST_HEXES)
    ]
    aliases: Annotated[dict[Hex, Hex], Field(max_length=MOST_HEXES)] = {}
    sides: Annotated[dict[str, Pairs], Field(max_length=8)] = {}
    roads: Pairs = []


class Special(Model):
    """The scenario's special battle rules."""

    light_bocage: Pairs = []
    light_bocage_hides: bool = True
    breaches: Pairs = []
    free_sight: bool = False
    in_season: bool = True  # grain stands, and orchards are in leaf
    soft_ground: bool = False


class Victory(Model):
    side: str
    hexes: Annotated[list[Hex], Field(min_length=1, max_length=MOST_HEXES)]
    need: Annotated[int, Field(ge=1, le=MOST_HEXES)]


class Data(Model):
    turns: Annotated[int, Field(ge=1, le=40)]
    map: Map
    sides: tuple[Side, Side]  # the first moves first, and the second sets up first
    counters: Annotated[list[Counter], Field(min_length=1, max_length=250)]
    special: Special = Field(default_factory=Special)
    victory: Victory | None = None
