"""The charts, as far as the pack has them."""

from adjudicator.games.sicily import combat
from adjudicator.games.sicily.box import Box
from adjudicator.hexkit.charts import rolled_table
from adjudicator.hexkit.wording import half_points
from adjudicator.rulekit.display import Aid

_ADDED = ("river", "uphill", "town", "city")


def charts(box: Box) -> list[Aid]:
    whose = "The figures are our stand-ins, not SPI's." if box.pack == "practice" else "A ? is not in the pack."
    return [aid for aid in (_combat(box, whose), _terrain(box, whose)) if len(aid.columns) > 1 and aid.rows]


def _combat(box: Box, note: str) -> Aid:
    def worth(odds: str) -> float:
        attack, defence = odds.split("-")
        return int(attack) / int(defence)

    def result(column: int, roll: int) -> str:
        return box.combat.get((columns[column], roll), "?")

    columns = sorted({odds for odds, _ in box.combat}, key=worth)
    key = {cell: combat.explain(cell) for cell in sorted(set(box.combat.values()))}
    return rolled_table(combat.TABLE, "2d6", range(2, 13), columns, result, key=key, note=note)


def _terrain(box: Box, note: str) -> Aid:
    def cost(terrain: str, halves: int | None) -> str:
        if halves is None:
            return "?"
        if terrain in _ADDED:
            return f"+{half_points(halves)}"
        return half_points(halves) if halves else "barred"

    rows = [
        (name.capitalize(), cost(name, row.foot), cost(name, row.mechanized), str(-row.shift) if row.shift else "")
        for name, row in box.island.chart.items()
    ]
    return Aid("Terrain", ("Terrain", "Foot", "Mechanized", "Column shift"), rows, note=note)
