"""The tables. Only the Air Drop Table and the terrain chart are from the booklet; the rest are unverified."""

from typing import NamedTuple

from adjudicator.board import Bands
from adjudicator.games.danger_forward.counters import LEG, TAC, TRUCK

NAMES = (
    "Air Drop Table",
    "Replacement Table",
    "SNAFU Table",
    "Combat Table",
    "Engagement Table",
    "Barrage Table",
    "Fatigue",
    "Second Activation",
)

# Movement is counted in half points. None is barred.
WHOLE = 999  # the whole allowance, whatever it is
TERRAIN_COST: dict[str, dict[str, int | None]] = {
    "open": {LEG: 2, TAC: 2, TRUCK: 2},
    "beach": {LEG: 2, TAC: 4, TRUCK: 8},
    "orchard": {LEG: 2, TAC: 4, TRUCK: 8},
    "rough": {LEG: 4, TAC: 10, TRUCK: None},
    "mountain": {LEG: WHOLE, TAC: None, TRUCK: None},
    "ocean": {LEG: None, TAC: None, TRUCK: None},
    "off": {LEG: None, TAC: None, TRUCK: None},
}
ROUTE_COST = {
    "road": {LEG: 1, TAC: 1, TRUCK: 1},
    "track": {LEG: 1, TAC: 2, TRUCK: 2},
    "railroad": {LEG: 2, TAC: 2, TRUCK: 2},
}
STREAM_COST = {LEG: 2, TAC: 2, TRUCK: 8}
SCREEN_COST = 2  # more for each screened hex, to a unit on its Move side

VISIBILITY = 4
STACKING_LIMIT = 2
OPTIMAL = range(5, 16)  # hexes from an HQ to its trains
DROP_ZONES = {"Q": "27.24", "S": "22.19", "T": "23.18", "Misdrop #1": "36.10", "Misdrop #2": "33.05"}
AIR_DROP = Bands([("1", "Misdrop #1"), ("2", "Misdrop #2"), ("3", "Overshoot"), ("4-6", "Scatter")])
SNAFU = Bands([("<=2", "Fail"), ("3-6", "Partial"), ("7+", "Full")])


class Outcome(NamedTuple):
    """A result of the Combat Table or the Engagement Table."""

    label: str
    own_loss: int = 0
    enemy_loss: int = 0
    retreat: str | None = None
    traffic: bool = False
    drop: bool = False
    if_prepared: bool = False  # the attacker's loss applies only against a Prepared Defense


COMBAT = Bands(
    [
        ("<=4", Outcome("A2", own_loss=2)),
        ("5-6", Outcome("A1", own_loss=1)),
        ("7-8", Outcome("A1, Situational Retreat, Traffic", own_loss=1, retreat="situational", traffic=True)),
        (
            "9-10",
            Outcome(
                "[A1], Situational Retreat, Traffic", own_loss=1, retreat="situational", traffic=True, if_prepared=True
            ),
        ),
        ("11-12", Outcome("D1, Retreat", enemy_loss=1, retreat="full")),
        ("13+", Outcome("D2, Retreat", enemy_loss=2, retreat="full")),
    ]
)
ENGAGEMENT = {
    "Real AV": Bands(
        [
            ("<=5", Outcome("Firer Loss, Traffic", own_loss=1, traffic=True)),
            ("6-8", Outcome("Both Loss", own_loss=1, enemy_loss=1)),
            ("9+", Outcome("Target Loss, Retreat", enemy_loss=1, retreat="engagement")),
        ]
    ),
    "Support": Bands(
        [
            ("<=3", Outcome("Firer Loss, Traffic", own_loss=1, traffic=True)),
            ("4-5", Outcome("No Effect")),
            ("6-10", Outcome("Support Dropped", drop=True)),
            ("11+", Outcome("Support Loss, Dropped", enemy_loss=1, drop=True)),
        ]
    ),
}

# The least die that hits: for artillery and ships, and for an Attack by Fire.
BARRAGE = {"Hard": (6, 6), "City": (5, 6), "Terrain": (4, 5), "Open": (3, 4)}


Modifiers = list[tuple[str, int]]


def fatigue_name(level: int) -> str:
    return "Fresh" if level < 0 else f"Fat-{level}"
