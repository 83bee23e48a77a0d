"""The charts, made from the tables that the rules read."""

from collections.abc import Mapping

from adjudicator.games.danger_forward import tables
from adjudicator.games.danger_forward.box import Box
from adjudicator.games.danger_forward.counters import LEG, TAC, TRUCK
from adjudicator.hexkit.charts import rolled_table
from adjudicator.hexkit.wording import half_points
from adjudicator.rulekit.display import Aid

_UNVERIFIED = "This table is not in the booklet, and has not been checked against the series rules."
_ENDS = f"A roll beyond either end counts as that end. {_UNVERIFIED}"


def charts(box: Box) -> list[Aid]:
    kinds = list(tables.ENGAGEMENT)

    def engagement(column: int, roll: int) -> str:
        return tables.ENGAGEMENT[kinds[column]].clamped(roll).label

    def combat(_: int, roll: int) -> str:
        return tables.COMBAT.clamped(roll).label

    barrage = [(target, f"{guns}+", f"{direct}+") for target, (guns, direct) in tables.BARRAGE.items()]
    return [
        rolled_table("Combat Table", "2d6", range(2, 14), ("Result",), combat, note=_ENDS),
        rolled_table("Engagement Table", "2d6", range(2, 13), kinds, engagement, note=_ENDS),
        Aid("Barrage: the die that hits", ("Target", "Barrage", "Attack by Fire"), barrage, note=_UNVERIFIED),
        rolled_table("SNAFU Table", "2d6", range(2, 13), ("Result",), lambda _, n: tables.SNAFU.clamped(n), note=_ENDS),
        rolled_table("Air Drop Table", "1d6", range(1, 7), ("Result",), lambda _, n: tables.AIR_DROP.clamped(n)),
        _terrain(),
    ]


def _cost(halves: int | None) -> str:
    if halves is None:
        return "barred"
    return "all" if halves == tables.WHOLE else half_points(halves)


def _terrain() -> Aid:
    modes = (LEG, TAC, TRUCK)
    kinds: list[tuple[str, Mapping[str, int | None]]] = [*tables.TERRAIN_COST.items(), *tables.ROUTE_COST.items()]
    rows = [(name.capitalize(), *(_cost(costs[mode]) for mode in modes)) for name, costs in kinds if name != "off"]
    rows.append(("Stream", *(f"+{_cost(tables.STREAM_COST[mode])}" for mode in modes)))
    return Aid("Terrain", ("Terrain", "Leg", "Tac", "Truck"), rows)
