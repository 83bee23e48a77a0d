"""Gathering a scenario file and a pack into the scenario that a log carries."""

from collections.abc import Mapping, Sequence

from pydantic import ValidationError

from adjudicator.games.danger_forward import facts, owner_map
from adjudicator.games.danger_forward.box import hex_names
from adjudicator.games.danger_forward.counters import SIDES
from adjudicator.games.danger_forward.data import Data, MapData, Script
from adjudicator.games.danger_forward.facts import CounterValues, HexFacts
from adjudicator.games.danger_forward.terrain import grid_of, write_layer
from adjudicator.hexkit.facts import key_fields
from adjudicator.hexkit.loading import scenario_file
from adjudicator.rulekit import Folder, Malformed, Names, Scenario, Source
from adjudicator.rulekit.unpublished import Json, Row, Sheet, fold, near

_UNVERIFIED = "The series rules and the combat units' values come from a secondary source, not from a copy of the game."
_TERMS = {
    "practice": (
        "The map, the HQs' and ships' values, the daily SNAFU modifiers and the replacement tables are stand-ins of "
        "ours. They are not the publisher's."
    ),
    "printed": (
        "Nothing is invented: you need the game. Moves and supply are declared, and you state values and terrain from "
        "your own copy as the rolls need them."
    ),
    "owner": "The map and values come from the inviter's own pack. What it leaves out is declared.",
}
_OPTIONS = {
    "orders": ("orders", {"on": True, "off": False, "yes": True, "no": False}),
    "landing": ("whole_sector", {"beach": False, "sector": True}),
}
_ORDERS = "The optional Orders rule is in play: each side seals its formations' orders before it ends its arrivals."


def _counters(builtin: Folder) -> list[Json]:
    rows = []
    for row in builtin.csv("counters.csv"):
        steps = int(row["steps"]) if row["steps"].isdecimal() else 0
        rows.append(row | {"formation": row["formation"] or None, "steps": steps, "traits": row["traits"].split()})
    return rows


def _printed_map(printed: Json) -> MapData:
    known = dict(printed["map"])
    banks = {at: bank[0] for bank in ("west", "east") for at in known.pop(bank).split()}
    beaches = dict.fromkeys(" ".join(known["areas"].values()).split(), "b")
    layers = {"terrain": write_layer(beaches, known["columns"]), "bank": write_layer(banks, known["columns"])}
    return MapData.model_validate(known | layers)


def _practice_map(builtin: Folder, printed: MapData) -> MapData:
    ours = builtin.toml("practice/map.toml")
    rows = ours["terrain"].split()
    mapped = "\n".join("y" * len(row) for row in rows)
    return MapData.model_validate(ours | {"columns": len(rows[0]), "mapped": mapped, "labels": printed.labels})


def _check_pieces(file: str, script: Script, printed: Json, counters: list[Json]) -> None:
    pieces = [row["unit"] for row in counters] + printed["ships"]
    pieces += (f"{row['name']} {part}" for row in printed["formations"] for part in ("HQ", "Trains"))
    for piece in script.pieces():
        if piece not in pieces:
            raise Malformed(f'{file}: there is no piece "{piece}"; {near(piece, pieces) or "remove it"}')


def _chosen(options: Mapping[str, str]) -> Json:
    """The keys of a scenario file that the options set."""
    keys = {}
    for name, text in options.items():
        key, meanings = _OPTIONS[name]
        if fold(text) not in meanings:
            raise Malformed(f'The option {name} is {" or ".join(list(meanings)[:2])}, not "{text[:40]}".')
        keys[key] = meanings[fold(text)]
    return keys


def _victory(script: Script) -> str:
    hexes, least, levels = len(script.victory_hexes), 0, []
    for level in script.victory:
        most = min(level.up_to, hexes)
        levels.append(f"{least if least == most else f'{least} to {most}'}, {level.text}")
        least = most + 1
    return (
        f"The score is the victory hexes held, which are flagged on the map. The Axis begins with all {hexes}. "
        f"The result goes by how many the Allies hold after the third day: {'; '.join(levels)}."
    )


def resolve(source: Source) -> Scenario:
    pack = source.pack or "practice"
    folder, file = scenario_file(source)
    text = folder.toml(file) | dict(source.overlay)
    title = str(text.pop("title", source.name))[:150]
    text.pop("ruleset", None)
    script = Script.model_validate(text | _chosen(source.options))
    printed = source.builtin.toml("printed.toml")
    counters = _counters(source.builtin)
    _check_pieces(file, script, printed, counters)
    chart = _printed_map(printed)
    tables: Mapping[str, Sequence[Row]] = {}
    if pack == "practice":
        chart = _practice_map(source.builtin, chart)
        tables = {f"{name}.csv": rows for name, rows in source.builtin.toml("practice/values.toml").items()}
    elif pack == "owner":
        tables = source.owner
        chart = owner_map.overlay(chart, tables.get(HexFacts.file, ()))
        given = {row["unit"]: row for row in tables.get(CounterValues.file, ())}
        counters = [it | facts.corrections(given.get(it["unit"], {}), it["traits"]) for it in counters]
    used = set(script.pieces())
    parts = {
        "script": script,
        "map": chart,
        "counters": [row for row in counters if row["unit"] in used],
        "formations": printed["formations"],
        "ships": printed["ships"],
        "facts": facts.flattened(tables),
    }
    try:
        data = Data.model_validate(parts)
    except ValidationError as error:
        first = error.errors()[0]
        raise Malformed(f'The {pack} pack: "{".".join(map(str, first["loc"]))}": {first["msg"]}. Correct it.') from None
    return Scenario(
        name=source.name,
        title=f"Danger Forward: {title}",
        ruleset="danger-forward",
        pack=pack,
        seats=list(SIDES),
        options={name: fold(text) for name, text in source.options.items()},
        terms=[_victory(script), _TERMS[pack], _UNVERIFIED, *([_ORDERS] if script.orders else [])],
        data=data.model_dump(exclude_defaults=True),
    )


def owner_sheets(builtin: Folder) -> list[Sheet]:
    """The files of an owner's pack, each with a row for everything that it can speak of."""
    printed = builtin.toml("printed.toml")
    chart = _printed_map(printed)
    sheets = [HexFacts.sheet(hex_names(grid_of(chart.columns).names), known=owner_map.starting_rows(chart))]
    subjects = {"formation": [row["name"] for row in printed["formations"]], "ship": printed["ships"]}
    names = [Names(what, listed) for what, listed in subjects.items()]
    for family in facts.NUMBERS:
        rows = [dict(zip(key_fields(family), keys, strict=True)) for keys in facts.row_keys(family, subjects)]
        sheets.append(family.sheet(*names, known=rows))
    counters = []
    for counter in _counters(builtin):
        row = {name: counter[name] or None for name in ("unit", "steps", "deployed", "move")}
        counters.append(row | {"irreplaceable": "irreplaceable" in counter["traits"] or None})
    units = Names("unit", (str(row["unit"]) for row in counters))
    return [*sheets, CounterValues.sheet(units, known=counters)]
