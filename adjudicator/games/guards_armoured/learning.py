"""Taking in the facts that the players state or agree, so that the rules check by them from then on."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial

from pydantic import ValidationError

from adjudicator.games.guards_armoured import facts, victory
from adjudicator.games.guards_armoured.box import Box
from adjudicator.games.guards_armoured.data import Data, turn_label
from adjudicator.games.guards_armoured.facts import CounterRow, EntryRow, HexRow, HexsideRow, RoadRow, Rulebook
from adjudicator.games.guards_armoured.resolve import add_owners
from adjudicator.games.guards_armoured.state import State
from adjudicator.hexkit.actions import Action
from adjudicator.hexkit.known import Known, Statement
from adjudicator.hexkit.rows import revised, tidied
from adjudicator.hexkit.wording import lacking
from adjudicator.rulekit import Malformed, Refusal
from adjudicator.rulekit.unpublished import Row, Value

_KINDS = ("kind", "terrain")  # the fields that name a row of the terrain chart


def statements_of(game: State, statements: Sequence[Statement]) -> list[Statement]:
    return [tidied(game.known, said, kinds=_KINDS, sides=HexsideRow) for said in statements]


def learning(game: State, statements: Sequence[Statement], *, agreed: bool) -> Action:
    """Check some facts, and return what makes them binding. Those that are `agreed` replace what they contradict."""
    statements = statements_of(game, statements)
    for said in statements:
        if said.gone and said.family in (CounterRow, Rulebook):
            raise Refusal("stated", "that cannot be taken back whole", hint='name a value, as in "movement blank"')
    known = revised(game.known, statements, agreed=agreed)
    if not agreed:
        victory.check_in_time(game, statements)
    box = game.box
    if any(said.family not in (CounterRow, EntryRow) for said in statements):
        if box.stand_ins:
            raise Refusal("stated", "the map and figures of the practice pack are ours, and are not changed in play")
        box = _checked_box(game, known)
    elif box.stand_ins and any(said.gone or None in dict(said.values).values() for said in statements):
        raise Refusal("stated", "the practice pack needs every value, so none can be left blank")
    return partial(_learn, game, statements, box)


def _checked_box(game: State, known: Known) -> Box:
    try:
        box = _box_with(game.pack, known)
    except Malformed as error:
        raise Refusal("stated", error.message) from None
    except ValidationError as error:
        raise Refusal("stated", f"a pack could not hold that: {error.errors()[0]['msg']}") from None
    for place in game.stacks:
        if place in box.outside:
            raise Refusal("stated", f"{place} holds a unit, so it is on the map")
    if box.last_turn is not None and box.last_turn < game.turn:
        raise Refusal("stated", f"that turn is past, as this is {turn_label(game.turn)}")
    return box


def _learn(game: State, statements: Sequence[Statement], box: Box) -> None:
    before = game.box
    game.box, game.grid = box, box.grid
    game.learn(statements)
    for place in {*before.data.forts, *box.data.forts}:
        if before.data.forts.get(place) != box.data.forts.get(place):
            game.forts.pop(place, None)
    game.forts |= {place: kind for place, kind in box.data.forts.items() if before.data.forts.get(place) != kind}
    if game.phase == "set-up":
        game.turn = box.first_turn


@lru_cache(maxsize=32)
def _box_with(pack: Box, known: Known) -> Box:
    """The box as if the game had begun with all that is now known. Raises Malformed or ValidationError."""
    sheets: dict[str, list[Row]] = {
        family.file: [row.cells() for row in known.rows(family).values()]
        for family in facts.FAMILIES
        if family is not CounterRow
    }
    sheets[facts.TerrainRow.file] += [{"kind": kind} for kind in _uncharted(known, sheets)]
    data = pack.data.model_dump(mode="json", exclude={"values"})
    data["settings"] = {"pulverized": pack.settings.pulverized}
    add_owners(data, sheets)
    return Box(Data.model_validate(data), pack)


def _uncharted(known: Known, sheets: Mapping[str, Sequence[Row]]) -> list[Value]:
    """The kinds of terrain that have been named before their row of the chart has been given."""
    rows = (row for family in (HexRow, HexsideRow, RoadRow) for row in sheets[family.file])
    kinds = dict.fromkeys(row.get(name) for row in rows for name in _KINDS)
    return [kind for kind in kinds if kind and known.get(facts.TerrainRow, kind) is None]


def unchecked(box: Box) -> dict[str, str]:
    """For `Rules.unchecked`."""
    if box.stand_ins:
        return {}
    settings, counters = box.settings, box.known.rows(CounterRow).values()
    figured = sum(row.figured for row in box.data.effects or ())
    moves_unknown = any(None in (it.movement, it.mobility) for it in counters)
    classes_unknown = any(it.mobility is None for it in counters)
    chart_unknown = any(it.modifier is None for it in box.chart.values())
    chits = 1 if settings.event_chits is None else settings.event_chits
    return lacking(
        (settings.grid_shift is None, "which columns are shifted", ("grid",)),
        (not box.mapped or moves_unknown, "the whole map, or the allowances", ("movement",)),
        (any(None in (it.attack, it.defence) for it in counters), "the counters' strengths", ("strength",)),
        (not box.mapped or chart_unknown, "the map or its chart", ("terrain",)),
        (settings.minefield is None or classes_unknown, "the classes, or what +H is", ("6",)),
        (settings.zones is None, "the rule", ("zones",)),
        (settings.stacking is None, "the limit", ("stacking",)),
        (settings.command_penalty is None, "the rule", ("command",)),
        (settings.division_units is None, "the rule", ("division",)),
        (settings.advance is None, "the rule", ("advance",)),
        (figured < chits, "the chits' figures", ("event-effects",)),
        (not box.data.levels or box.last_turn is None, "the levels of victory, or the last turn", (victory.RULE,)),
        (True, "the printed rule", ("supply", "replacements", "barrage", "retreat", "works", "victory")),
    )
