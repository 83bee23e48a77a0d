"""The shape and bounds of a resolved scenario. A blank is a fact that the pack does not have."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

COLUMNS, ROWS = range(4, 63), range(1, 34)
RESULT = r"-|[AD][0-9](\([0-9]\))?"
ODDS = r"1-[1-9][0-9]{0,2}|[1-9][0-9]{0,2}-1"
CHIT = r"[0-9]{1,2}-[0-9]{1,2}-[0-9]{1,2}"

Hex = Annotated[str, Field(pattern=r"^[0-9]{4}$")]
Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9 /&.'-]{0,29}$")]
Small = Annotated[int, Field(ge=0, le=99)]
Strength = Annotated[int, Field(ge=1, le=99)]
Morale = Annotated[int, Field(ge=1, le=3)]
Kind = Literal[
    "infantry",
    "mechanized",
    "tank",
    "recon",
    "antitank",
    "artillery",
    "paratroop",
    "glider",
    "ranger",
    "commando",
    "mountain",
    "coastal",
    "depot",
]


class _Row(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class UnitRow(_Row):
    unit: Name
    nation: Literal["us", "uk", "german", "italian"]
    kind: Kind
    size: Literal["regiment", "battalion"]
    division: Name | None = None
    entry: Literal["set-up", "coastal", "assault", "drop", "wave", "schedule", "optional", "port", "variable"]
    at: Name | None = None
    turn: Annotated[int, Field(ge=1, le=20)] | None = None
    rating: Literal["A", "B", "C"] | None = Field(None, alias="class")
    morale: Morale | None = None
    strength: Strength | None = None
    reduced: Strength | None = None
    steps: Annotated[int, Field(ge=1, le=4)] | None = None
    move: Annotated[int, Field(ge=0, le=30)] | None = None
    mechanized: bool | None = None
    doubt: Annotated[str, Field(max_length=100)] | None = None


class HexRow(_Row):
    hex: Hex
    terrain: Name | None = None
    level: Annotated[int, Field(ge=0, le=9)] | None = None
    town: Literal["town", "city"] | None = None
    coast: bool | None = None
    airfield: Literal["east", "south-east", "west"] | None = None
    yellow: bool | None = None
    name: Name | None = None


class SideRow(_Row):
    hex: Hex
    neighbour: Hex
    road: Literal["highway", "road"] | None = None
    river: bool | None = None


class PlaceRow(_Row):
    hex: Hex
    name: Name
    points: Small
    port: Literal["major", "minor"] | None = None


class TerrainRow(_Row):
    terrain: Name
    foot: Small | None = None
    mechanized: Small | None = None
    march: Strength | None = None
    shift: Annotated[int, Field(ge=0, le=9)] | None = None


class CellRow(_Row):
    odds: Annotated[str, Field(pattern=f"^({ODDS})$")]
    roll: Annotated[int, Field(ge=2, le=12)]
    result: Annotated[str, Field(pattern=f"^({RESULT})$")]


class ChitRow(_Row):
    morale: Morale
    chit: Strength
    front: Annotated[str, Field(pattern=f"^{CHIT}$")]
    back: Annotated[str, Field(pattern=f"^{CHIT}$")] | None = None


class BoxRow(_Row):
    box: Name
    beaches: Annotated[str, Field(pattern=r"^[0-9]{4}( [0-9]{4}){0,30}$")]


class NumberRow(_Row):
    name: Name
    value: Annotated[int, Field(ge=0, le=999)]


class Data(_Row):
    campaign: Literal["historical", "variable"]
    units: Annotated[list[UnitRow], Field(max_length=300)]
    places: Annotated[list[PlaceRow], Field(max_length=60)]
    boxes: Annotated[list[BoxRow], Field(max_length=20)]
    hexes: Annotated[list[HexRow], Field(max_length=2000)]
    hexsides: Annotated[list[SideRow], Field(max_length=6000)]
    terrain: Annotated[list[TerrainRow], Field(max_length=40)]
    combat: Annotated[list[CellRow], Field(max_length=500)]
    chits: Annotated[list[ChitRow], Field(max_length=297)]
    numbers: Annotated[list[NumberRow], Field(max_length=200)]
    samples: Annotated[dict[Name, Annotated[str, Field(max_length=2048)]], Field(max_length=10)]


class Options(_Row):
    rubble: Literal["on", "off"] = "on"
    chits: Literal["keep", "each-combat", "three-turns"] = "keep"
    weather: Literal["historical", "variable"] = "historical"
