"""The charts, made from the tables that the rules read."""

from adjudicator.games.beachhead import tables
from adjudicator.games.beachhead.box import Box
from adjudicator.hexkit.charts import rolled_table
from adjudicator.hexkit.wording import half_points
from adjudicator.rulekit.display import Aid

_SECOND_HAND = "It has not been checked against the ASL rulebook."
_RESULTS = {
    "#KIA": "that many units are eliminated, and the rest break",
    "K/#": "one unit takes casualties, and the survivors check morale at +#",
    "#MC": "a morale check at +#",
    "NMC": "a morale check",
    "PTC": "a check against being pinned",
}


def charts(box: Box) -> list[Aid]:
    columns = [str(firepower) for firepower in tables.COLUMNS]
    fire = rolled_table(
        tables.FIRE_TABLE, "Roll", range(17), columns, tables.fire_result, key=_RESULTS, note=_SECOND_HAND
    )
    rows = [
        (name.capitalize(), half_points(ground.mf), f"{ground.tem:+}", _sight(ground))
        for name, ground in tables.TERRAIN.items()
        if name != "unknown"
    ]
    rows += [
        (f"{side.capitalize()} hexside", f"+{half_points(tables.SIDE_MF[side])}", f"{tables.SIDE_TEM[side]:+}", "")
        for side in tables.BARRIERS
    ]
    return [fire, Aid("Terrain", ("Terrain", "MF", "TEM", "Sight"), rows, note=_SECOND_HAND)]


def _sight(ground: tables.Terrain) -> str:
    if ground.height:
        return "blocks"
    return "hinders" if ground.hinders else ""
