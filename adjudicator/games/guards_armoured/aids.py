"""The charts, as far as the pack has them."""

from adjudicator.games.guards_armoured.box import Box
from adjudicator.games.guards_armoured.data import Ground
from adjudicator.games.guards_armoured.facts import CLASSES
from adjudicator.games.guards_armoured.sequence import WEATHER_TABLE
from adjudicator.hexkit.charts import rolled_table
from adjudicator.rulekit.display import Aid


def charts(box: Box) -> list[Aid]:
    data = box.data
    columns = ("Terrain", *map(str.capitalize, CLASSES), "Die modifier")
    note = "NA bars the hex. A ? is not known."
    if box.stand_ins:
        note += " Where the player aid gives no figure, these are our stand-ins."
    return [
        box.odds.aid("2d6"),
        Aid("Terrain", columns, [_row(ground) for ground in (*data.chart, *data.fortifications)], note=note),
        rolled_table(WEATHER_TABLE, "1d6", range(1, 7), ("Sky",), lambda _, die: data.weather[die - 1].name.title()),
    ]


def _row(ground: Ground) -> tuple[str, ...]:
    modifier = "?" if ground.modifier is None else f"{ground.modifier:+}".replace("+0", "")
    return ground.name.capitalize(), *(cost or "?" for cost in ground.costs), modifier
