"""What a pack leaves to the players: in each turn as it falls due, and in the rules as a whole."""

from adjudicator.games.sicily import campaign, supply
from adjudicator.games.sicily.box import ALLIES, AXIS, MORALES, whole_table
from adjudicator.games.sicily.island import AIRFIELDS
from adjudicator.games.sicily.movement import REVIEW
from adjudicator.games.sicily.state import State
from adjudicator.hexkit.wording import lacking
from adjudicator.text import listed

TABLE_OFFER = 'To save mail, paste your combat table, between the lines "state table" and "end table".'
DICE = {ALLIES: "allied dice", AXIS: "axis dice"}  # the figure for each side

# By rule, the figures without which it rests on the players' word.
_FIGURES = {
    "16": ("drop scatter", "drop loss"),
    "17": ("drop scatter", "drop loss"),
    "25": ("optional cost",),
    "31": ("plotted reinforcements",),
    "32": ("par 3",),
    "34": ("most height", "river and height"),
    "38": ("air hit", "air points", "most air"),
    "39": ("airfields an air point", "airfields a support point", "shipping loss"),
    "41": ("first support", "most support", "allied support", "major port support", "minor port support"),
    "42": ("air supply last turn",),
    "43": ("western column", "western last turn"),
    "44": REVIEW,
    "45": ("army boundary", "boundary first row", *REVIEW),
    "46": ("end-run range",),
    "47": ("pack cost", "supply path"),
    "48": ("us naval points", "us naval last turn", "uk naval points", "naval range"),
    "51": ("replacements a turn", "replacement cost"),
    "53": ("desertion", "collapse turn", "ferry", "interdiction hit"),
    "54": ("storm",),
    "supply": ("supply path",),
    "drops": ("drop range",),
    "transport": ("first support",),
    "plot-limits": ("first-wave units", "second-wave units"),
}
_NEED_THE_MAP = ("1", "7", "33", "34", "35", "36", "44", "46", "movement", "strategic", "results", "advance", "supply")


def due(game: State) -> str:
    """Sentences for the turn's prompt, on the steps that its player must now take from their own charts."""
    if game.box.complete:
        return ""
    steps = []
    if dropped := [name for name in game.dropped if game.owners[name] == game.side]:
        who = listed(dropped) if len(dropped) < 3 else f"{len(dropped)} units"
        steps.append(f"scatter and loss for the drops of {who} (19.4)")
    if game.raided and game.side == ALLIES:
        steps.append(f"the anti-shipping dice against {listed(game.raided)}")
    if game.phase == "movement" and not game.moved - set(game.dropped):
        steps += _at_the_start(game)
    text = f'. Now due from your own charts, with "roll" and "adjust": {"; ".join(steps)}' if steps else ""
    if game.round == 1 and game.fixed("any-fact") and not game.has(DICE[AXIS]):
        text += '. To have dice waiting as each turn begins, "state allied dice N; axis dice N"'
    return text + (f". {TABLE_OFFER}" if game.round == 1 and not whole_table(game.numbers, game.combat) else "")


def _at_the_start(game: State) -> list[str]:
    counted = game.turn in campaign.COUNTS[:-1] and f"par {game.turn}" not in game.numbers
    steps = {
        "the weather": game.side == ALLIES and game.box.options.weather == "variable" and not game.has("storm"),
        "your support points": not game.support,
        "the supply of your units": game.round > 1 and not supply.traced(game),
        "the Yellow Line and the army boundary (24.27)": (
            game.side == ALLIES and game.box.historical and game.turn > 1 and not game.has(*REVIEW)
        ),
        "variable reinforcements (27.2)": game.side == AXIS and counted and not game.box.landing,
        "Italian desertion": game.side == AXIS and game.turn > 1 and not game.has("desertion", "collapse turn"),
    }
    return [step for step, is_due in steps.items() if is_due]


def unchecked(game: State) -> dict[str, str]:
    """For `Rules.unchecked`."""
    units = game.counters.values()
    no_table = not whole_table(game.numbers, game.combat)
    breaks = no_table or any(result.endswith("B") for result in game.combat.values())
    figures = _FIGURES | {"victory": (game.box.victory,)}
    return lacking(
        (not game.island.whole, "the map", _NEED_THE_MAP),
        (len(game.airfields) < AIRFIELDS, "the airfields", ("26", "27", "39")),
        (any(unit.move is None for unit in units), "the allowances", ("movement", "strategic")),
        (not all(unit.valued for unit in units), "the counters' values", ("chits", "combat")),
        (len(game.cups) < len(MORALES), "the chits", ("chits",)),
        (no_table, "the combat table", ("combat",)),
        (not game.box.complete, "a whole pack", ("assault", "port-units")),
        (not game.box.complete and not game.has("axis air hit", "axis air points"), "its figures", ("axis-air",)),
        (breaks and not game.has("breakthrough hexes", "breakthrough zones"), "its figures", ("breakthrough",)),
        *((not game.has(*needed), "its figures", (rule,)) for rule, needed in figures.items()),
    )
