"""Gathering a scenario from the built-in files, a pack and the inviter's own changes."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import Field

from adjudicator.games.sicily import us_landing
from adjudicator.games.sicily.data import Data, Options
from adjudicator.games.sicily.facts import CellRow, ChitRow, HexRow, NumberRow, SideRow, TerrainRow, UnitRow, unit_names
from adjudicator.hexkit.facts import Family, StrictModel, lay_over
from adjudicator.hexkit.loading import pack_rows, read_scenario
from adjudicator.rulekit import Folder, Malformed, Scenario, Source
from adjudicator.rulekit.unpublished import Row, fold
from adjudicator.text import decode

_SAMPLES = ("casablanca", "march", "april")
_TERMS = {
    "practice": [
        "The map, the unit values, the strength chits, the combat table, the terrain chart and the figures of every "
        "procedure but rubble are stand-ins. They are ours, not SPI's."
    ],
    "printed": [
        "You need the game. Players state unit values, chits and combat results as they come up, and apply its charts "
        'with "roll" and "adjust". Such orders, and moves over unknown terrain, are logged as declared.'
    ],
    "owner": ["The inviter's own pack supplies facts from the game. Compare them with your copy before you join."],
}


class _File(StrictModel):
    """A scenario file, or an overlay."""

    ruleset: str = "sicily"
    title: Annotated[str, Field(max_length=200)] = "Sicily"
    campaign: Literal["historical", "variable", "landing"] = "historical"
    options: dict[str, str] = Field(default_factory=dict)
    numbers: dict[str, int] = Field(default_factory=dict)
    setup: dict[str, str] = Field(default_factory=dict)
    practice: dict[str, str] = Field(default_factory=dict)  # our stand-ins for the options that the file leaves open


def resolve(source: Source) -> Scenario:
    file = _File.model_validate({**read_scenario(source), **source.overlay})
    pack = source.pack or "printed"
    given = {**(file.practice if pack == "practice" else {}), **file.options, **source.options}
    options = Options.model_validate({name: fold(text) for name, text in given.items()})
    data, terms = _data(source, file), _terms(file, pack)
    if file.campaign == "landing":
        data = us_landing.cut_down(data, options)
        terms += us_landing.terms(data, pack)
    elif stray := sorted(us_landing.OPTIONS & given.keys()):
        raise Malformed(f'The option {stray[0]} is for the US landing. Leave it out, or write campaign = "landing".')
    return Scenario(
        name=source.name,
        title=file.title,
        ruleset="sicily",
        pack=pack,
        seats=["allies", "axis"],
        options=options.model_dump(by_alias=True, exclude_none=True),
        terms=terms,
        data=data.model_dump(by_alias=True, exclude_none=True),
    )


def _data(source: Source, file: _File) -> Data:
    builtin = source.builtin

    def table(family: type[Family], printed: Iterable[Row] = (), changes: Iterable[Row] = ()) -> list[dict[str, Any]]:
        return lay_over(family, printed, map(_tidied, pack_rows(source, family.file)), changes)

    numbers: list[Row] = [{"name": fold(name), "value": figure} for name, figure in file.numbers.items()]
    samples = _SAMPLES if file.campaign == "variable" else ()
    return Data.model_validate(
        {
            "campaign": "variable" if file.campaign == "variable" else "historical",
            "units": table(UnitRow, builtin.csv("units.csv"), _set_up(builtin, file)),
            "places": [{name: cell for name, cell in row.items() if cell} for row in builtin.csv("places.csv")],
            "boxes": builtin.csv("boxes.csv"),
            "hexes": table(HexRow, builtin.csv("hexes.csv")),
            "hexsides": table(SideRow),
            "terrain": table(TerrainRow),
            "combat": table(CellRow),
            "chits": table(ChitRow),
            "numbers": table(NumberRow, changes=numbers),
            "samples": {name: _plot(builtin, name) for name in samples},
        }
    )


def _tidied(row: Row) -> Row:
    """Terrain and results are free text in a sheet, so they may be written in any case."""
    tidy = dict(row)
    if row.get("terrain"):
        tidy["terrain"] = fold(str(row["terrain"]))
    if row.get("result"):
        tidy["result"] = str(row["result"]).upper().replace(" ", "").replace("*", "B")
    return tidy


def _set_up(builtin: Folder, file: _File) -> list[Row]:
    units = unit_names(builtin)
    rows: list[Row] = []
    for name, place in file.setup.items():
        unit = units.get(name)
        if unit is None:
            raise Malformed(f'[setup] names "{name[:40]}", which is not a unit. The names are in units.csv.')
        rows.append({"unit": unit, "at": place})
    return rows


def _terms(file: _File, pack: str) -> list[str]:
    terms = list(_TERMS[pack])
    if pack == "owner":
        terms += _TERMS["printed"]
    if file.numbers or file.setup:
        terms.append(f"The inviter has changed: {', '.join([*file.numbers, *file.setup])}."[:500])
    if file.campaign == "variable":
        terms.append("An invasion plot that proves illegal when it is opened loses the game for the Allies.")
    return terms


def _plot(builtin: Folder, name: str) -> str:
    lines = decode(builtin.read(f"plots/{name}.txt")).split("\n")
    return "\n".join(line.partition("#")[0].strip() for line in lines if line.startswith("turn "))
