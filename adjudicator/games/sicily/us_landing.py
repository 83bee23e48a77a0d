"""The four-turn US landing. The addenda do not give its terms, so an owner cuts it from the historical campaign."""

from collections.abc import Callable
from typing import TypeVar

from adjudicator.games.sicily.box import ARMIES, LAST_TURN
from adjudicator.games.sicily.data import Data, Extent, Options
from adjudicator.games.sicily.facts import NumberRow, UnitRow
from adjudicator.games.sicily.island import sheet
from adjudicator.rulekit import Malformed, Names, Refusal, Words
from adjudicator.rulekit.lists import several, whole

T = TypeVar("T")

OPTIONS = frozenset(("turns", "area", "leave-out", "set-up", "victory"))
_TURNS = 4


def cut_down(data: Data, options: Options) -> Data:
    """The campaign without the British, the units that come too late, and those that the options leave out."""
    units = Names("unit", (row.unit for row in data.units))
    hexes = Names("hex", sheet(), {row.name: row.hex for row in data.places})

    def corners(words: Words) -> list[str]:
        first = words.name(hexes)
        words.take("to", ",", "-")
        return [first, words.name(hexes)]

    def placing(words: Words) -> list[tuple[str, str]]:
        names = words.names(units)
        words.expect("at")
        place = words.name(hexes)
        return [(name, place) for name in names]

    turns = _read("turns", options.turns, lambda words: words.number("the number of turns", 2, LAST_TURN))
    extent = Extent(turns=turns or _TURNS, area=_read("area", options.area, corners))
    left_out = _read("leave-out", options.leave_out, lambda words: words.names(units)) or ()
    groups = _read("set-up", options.set_up, lambda words: several(words, lambda: placing(words), ";")) or ()
    placed = {name: place for group in groups for name, place in group}
    rows = []
    for row in data.units:
        if row.unit in placed:
            rows.append(_placed(row, placed[row.unit]))
        elif row.unit not in left_out and _takes_part(row, extent):
            rows.append(row)
    numbers = list(data.numbers)
    needed = _read("victory", options.victory, lambda words: words.number("the tactical points", 0, 200))
    if needed is not None:
        numbers = [row for row in numbers if row.name != "landing victory"]
        numbers.append(NumberRow(name="landing victory", value=needed))
    return data.model_copy(update={"landing": extent, "units": rows, "numbers": numbers})


def _read(option: str, text: str | None, read: Callable[[Words], T]) -> T | None:
    if not text:
        return None
    try:
        return whole(Words(text), read)
    except Refusal as refusal:
        raise Malformed(f"The option {option} cannot be read: {refusal}") from None


def _placed(row: UnitRow, place: str) -> UnitRow:
    """An Axis unit stands there from the start. An Allied one lands there in the first wave, or drops there."""
    entry = "set-up"
    if row.nation in ARMIES:
        entry = "drop" if row.kind in ("paratroop", "glider") else "assault"
    return row.model_copy(update={"entry": entry, "at": place, "turn": None})


def _takes_part(row: UnitRow, extent: Extent) -> bool:
    if row.nation == "uk" or row.entry == "variable" or (row.turn or 0) > extent.turns:
        return False
    return row.entry not in ("set-up", "coastal") or extent.holds(row.at or "")


def terms(data: Data, pack: str) -> list[str]:
    extent = data.landing or Extent(turns=_TURNS)
    where = f"between {' and '.join(extent.area)}" if extent.area else "on the whole map"
    needed = next((row.value for row in data.numbers if row.name == "landing victory"), None)
    victory = (
        "The winner is read from your rulebook." if needed is None else f"The Allies need {needed} tactical points."
    )
    whose = "These terms are ours, not SPI's." if pack == "practice" else "Compare these terms with your rulebook."
    return [
        f"This is the historical campaign cut to {extent.turns} turns {where}, with {len(data.units)} counters. "
        f"{victory} {whose}"
    ]
