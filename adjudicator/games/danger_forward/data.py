"""The resolved scenario as a log carries it. It is untrusted, so every size is bounded."""

# ruff: noqa: RUF012 (pydantic copies a field's default)

from typing import Annotated, Literal

from pydantic import Field

from adjudicator.hexkit.facts import StrictModel

MOST_LABELS = 200

Side = Literal["allies", "axis"]
Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9 ./'-]{0,39}$")]
Text = Annotated[str, Field(max_length=120)]
Hexes = Annotated[str, Field(max_length=40_000)]  # names, parted by spaces
Layer = Annotated[str, Field(max_length=2_000)]  # a line a row from the north, a character a column; empty if unknown
Pieces = Annotated[list[Name], Field(max_length=40)]
Die = Annotated[int, Field(ge=1, le=6)]
Trait = Literal["hard", "recon", "breakthrough", "static", "independent", "irreplaceable", "support-only"]
Symbol = Literal["infantry", "armour", "recon", "engineer", "airborne", "antitank"]
Area = Literal["A", "B", "C", "D", "E", "F", "Dime", "Cent"]


class MapData(StrictModel):
    """A `mapped` hex has all its routes, hexsides, beach, entry area and supply source on record."""

    columns: Annotated[int, Field(ge=47, le=60)]
    terrain: Layer = ""
    mapped: Layer = ""
    bank: Layer = ""
    naval: Layer = ""
    cities: Hexes = ""
    forts: Hexes = ""
    areas: dict[Area, Hexes] = {}
    sources: dict[Side, Hexes] = {}
    routes: dict[Literal["road", "track", "railroad"], Annotated[list[Hexes], Field(max_length=5_000)]] = {}
    sides: dict[Literal["stream", "barrier"], Annotated[list[Hexes], Field(max_length=5_000)]] = {}
    labels: Annotated[dict[Name, Text], Field(max_length=MOST_LABELS)] = {}


class CounterData(StrictModel):
    unit: Name
    side: Side
    formation: Name | None = None
    nation: Literal["US", "German", "Italian"]
    symbol: Symbol
    steps: Annotated[int, Field(ge=1, le=12)]
    deployed: Text
    move: Text = ""
    traits: Annotated[list[Trait], Field(max_length=7)] = []


class FormationData(StrictModel):
    name: Name
    side: Side
    fatigue: Annotated[int, Field(ge=-1, le=4)]
    sector: Literal["Dime", "Cent"] | None = None
    used: bool = False
    airborne: bool = False
    buddy: bool = False


class Arrival(StrictModel):
    """Pieces that come together. `at` offers areas, hexes, a formation's HQ or `any HQ`."""

    turn: Annotated[int, Field(ge=1, le=3)]
    pieces: Pieces
    at: Annotated[list[Name], Field(min_length=1, max_length=8)]
    die: Text | None = None  # arrivals of one turn that name the same die share its roll
    on: Annotated[list[Die], Field(max_length=6)] = []
    late: bool = False  # a missed roll brings it next turn, and not never
    cap: Annotated[int, Field(ge=1, le=9)] | None = None  # units an entry hex, this turn
    apart: Name | None = None  # not in the area that this formation took
    follows: Name | None = None  # only in the area that this formation took
    joins: Pieces = []
    needs_company: bool = False


class Drop(StrictModel):
    zone: Literal["Q", "S", "T", "Misdrop #1", "Misdrop #2"]
    pieces: Pieces


class Level(StrictModel):
    up_to: Annotated[int, Field(ge=0, le=40)]
    winner: Side | None = None
    text: Text


class Script(StrictModel):
    """A scenario file."""

    bank: Literal["west", "east"] | None = None
    halve_replacements: bool = False
    orders: bool = False  # the optional rule, BCS 2.4
    whole_sector: bool = False  # a formation may land on several named beaches
    drop_table: Literal["normal", "no misdrops", "scatter only"] = "normal"
    victory_hexes: Pieces
    victory: Annotated[list[Level], Field(min_length=1, max_length=12)]
    drops: Annotated[list[Drop], Field(max_length=20)] = []
    setup: Annotated[dict[Name, Pieces], Field(max_length=200)]
    arrivals: Annotated[list[Arrival], Field(max_length=60)] = []

    def pieces(self) -> list[str]:
        groups = [*self.setup.values(), *(it.pieces for it in self.drops), *(it.pieces for it in self.arrivals)]
        return [piece for group in groups for piece in group]


class Data(StrictModel):
    """`facts` holds whichever of the numbers in `facts.py` the pack knows."""

    script: Script
    map: MapData
    counters: Annotated[list[CounterData], Field(max_length=200)]
    formations: Annotated[list[FormationData], Field(max_length=20)]
    ships: Pieces
    facts: Annotated[dict[Text, Annotated[int, Field(ge=-9, le=40)]], Field(max_length=400)] = {}
