"""What the players supply from their own copy: facts that the pack lacks, and the effects of charts that it lacks."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from adjudicator.games.sicily import campaign
from adjudicator.games.sicily.box import ALLIES, AXIS, ELIMINATED, EVACUATED, Box, Counter, bounded, counter_of, cups_of
from adjudicator.games.sicily.facts import CellRow, ChitRow, HexRow, NumberRow, SideRow, TerrainRow, UnitRow
from adjudicator.games.sicily.grammar import Adjust, Adjustment, SetPoints
from adjudicator.games.sicily.island import AIRFIELDS, Island
from adjudicator.games.sicily.state import POINTS, State
from adjudicator.games.sicily.statements import Cup, Stating
from adjudicator.hexkit.actions import Action
from adjudicator.hexkit.facts import Family
from adjudicator.hexkit.known import Known, Statement, statement
from adjudicator.hexkit.rows import AMEND, revised, tidied
from adjudicator.rulekit import Malformed, Order, Refusal
from adjudicator.rulekit.unpublished import Unstated
from adjudicator.text import listed

_GROUPS = {"east": 9, "south-east": 9, "west": 6}  # the airfields in each


def values_wanted(game: State, names: Iterable[str]) -> str:
    """The lines that must be written before these units can fight, each in quotes."""
    wanted = []
    for name in names:
        unit = game.counters[name]
        if unit.strength:
            continue
        if not unit.valued:
            chit = f"class {unit.rating or 'X'} morale {unit.morale or 'N'}"
            wanted.append(f"{name} {chit}" if unit.regiment or unit.rating else f"{name} strength N [reduced N]")
        morale = game.morale(name)
        if morale and morale not in game.cups:
            wanted.append(f"cup {morale}: A-B-C, A-B-C, ...")
        elif not morale and (unit.regiment or unit.rating) and not game.cups:
            wanted.append("cup N: A-B-C, A-B-C, ...")
        if (unit.regiment or unit.rating) and not unit.steps and "regiment steps" not in game.numbers:
            wanted.append("regiment steps N")
    return ", ".join(f'"state {line}"' for line in dict.fromkeys(wanted))


def no_steps(game: State, name: str) -> Refusal:
    hint = f"before it, give {values_wanted(game, [name])}"
    return Unstated("stated", f"nobody has said how many steps {name} has", hint=hint)


def state(game: State, order: Order[Stating]) -> Action:
    order.declare("stated", "a fact from the player's own copy")
    return learning(game, order.what, agreed=False)


def learning(game: State, what: Stating, *, agreed: bool) -> Action:
    """Check some facts, and return what makes them binding. Those that are `agreed` replace what they contradict."""
    if not agreed:
        _check_new(game, what)
    said = statements_of(game, what, agreed=agreed)
    known = revised(game.known, said, agreed=agreed)
    try:
        _check_sense(game, known, said)
    except Malformed as error:
        raise Refusal("stated", error.message) from None
    return lambda: record(game, *said)


def statements_of(game: State, what: Stating, *, agreed: bool) -> list[Statement]:
    found = []
    for fact in what.facts:
        if isinstance(fact, Cup):
            found += _chits_of(game, fact)
            continue
        values = dict(fact.values)
        if fact.family is UnitRow and agreed:  # a unit has a class or a strength, so one takes the other away
            if values.get("rating"):
                values = {"strength": None, "reduced": None} | values
            if values.get("strength"):
                values = {"rating": None} | values
        said = Statement(fact.family, fact.keys, tuple(values.items()), fact.gone)
        found.append(tidied(game.known, said, kinds=("terrain",), sides=SideRow))
    return found


def _chits_of(game: State, cup: Cup) -> list[Statement]:
    if game.cups.get(cup.morale) == cup.chits:
        return []
    old = [keys for keys in game.known.rows(ChitRow) if keys[0] == cup.morale and keys[1] > len(cup.chits)]
    return [Statement(ChitRow, keys, (), gone=True) for keys in old] + [
        statement(ChitRow, cup.morale, number, front=str(chit), back="-".join(map(str, chit.back)))
        for number, chit in enumerate(cup.chits, start=1)
    ]


def _check_new(game: State, what: Stating) -> None:
    for fact in what.facts:
        if isinstance(fact, Cup):
            if game.cups.get(fact.morale, fact.chits) != fact.chits:
                raise Refusal("stated", f"the cup for morale {fact.morale} is already given, with other chits")
        elif fact.family is ChitRow and fact.keys[0] in game.cups and not game.known.get(ChitRow, *fact.keys):
            raise Refusal("stated", f"the cup for morale {fact.keys[0]} is already given, without that chit")
        elif fact.family is UnitRow:
            game.known.check(fact, hint=AMEND if game.fixed("any-fact") else None)
            _check_unit(game, str(fact.keys[0]), dict(fact.values))


def _check_sense(game: State, known: Known, statements: Sequence[Statement]) -> None:
    """Refuse facts that the position, or the game itself, shows to be wrong. Raises Refusal or Malformed."""
    fields = list(known.column(HexRow, "airfield").values())
    for said in statements:
        row = known.get(said.family, *said.keys)
        group = dict(said.values).get("airfield")
        if group and said.keys[0] not in game.airfields and fields.count(group) > _GROUPS[str(group)]:
            raise Refusal("39", f"the {group} group already has its {_GROUPS[str(group)]} of the {AIRFIELDS} airfields")
        _check_not_needed(game, said)
        if isinstance(row, NumberRow):
            bounded(row.name, row.value)
        if said.family is UnitRow and game.fixed("any-fact"):
            _check_counter(game, str(said.keys[0]), known)
    if game.fixed("any-fact") and _maps(statements):
        island = island_of(game.box, known)
        for place in (*game.stacks, *game.afloat.values(), *island.places):
            if island.barred(place):
                raise Refusal("stated", f"{place} holds a unit or scores points, so it is land that can be entered")


def _check_not_needed(game: State, said: Statement) -> None:
    """Play may be resting on a figure, and a whole pack has no orders with which to fill a gap."""
    if said.family is NumberRow and said.gone and said.keys != ("whole map",):
        raise Refusal("stated", "a figure cannot be left blank once it is known", hint="give the right one")
    if game.box.complete and (said.gone or said.keys in (("worst odds",), ("best odds",))):
        raise Refusal("stated", "that would leave a gap in a whole pack", hint="give the right value")


def _check_counter(game: State, name: str, known: Known) -> None:
    row = known.get(UnitRow, name)
    if row is None:
        raise Refusal("stated", f"{name} is in the order of battle, and cannot be taken out of it")
    unit = counter_of(row)
    if game.box.complete and not unit.valued:
        raise Refusal("stated", f"{name} needs a strength, or a class and a morale")
    steps = unit.steps or game.numbers.get("regiment steps", 4)
    if unit.strength:
        steps = 2 if unit.reduced else 1
    if game.losses.get(name, 0) >= steps:
        raise Refusal("stated", f"{name} has lost as many steps as that would give it")
    if unit.morale is not None and game.morale_lost.get(name, 0) >= unit.morale:
        raise Refusal("stated", f"{name} has lost as much morale as that would give it")


def _maps(statements: Iterable[Statement]) -> bool:
    return any(said.family in (HexRow, SideRow, TerrainRow) or said.keys == ("whole map",) for said in statements)


@lru_cache(maxsize=32)
def island_of(box: Box, known: Known) -> Island:
    """Raises Malformed."""
    tables: dict[str, type[Family]] = {"hexes": HexRow, "hexsides": SideRow, "terrain": TerrainRow}
    data = box.data.model_copy(update={name: list(known.rows(family).values()) for name, family in tables.items()})
    return Island(data, known.get(NumberRow, "whole map") is not None)


def _check_unit(game: State, name: str, given: dict[str, Any]) -> None:
    unit = game.counters[name]
    if (unit.rating or "rating" in given) and (unit.strength or "strength" in given):
        raise Refusal("stated", f"{name} has either a class or a strength, not both")
    if "reduced" in given and not unit.reduced and ("strength" not in given or unit.strength):
        raise Refusal("stated", f"the reduced strength of {name} must be given with its first strength")
    steps = game.full_steps(name)
    if "steps" in given and steps not in (None, given["steps"]):
        raise Refusal("stated", f"the number of steps of {name} is already given as {steps}, not {given['steps']}")


def record(game: State, *statements: Statement) -> None:
    """Make facts binding."""
    known = game.known = game.known.learn(*statements)
    families = {said.family for said in statements}
    if CellRow in families:
        game.combat = known.column(CellRow, "result")
    if NumberRow in families:
        game.numbers = known.column(NumberRow, "value")
    if ChitRow in families:
        game.cups = cups_of(known.rows(ChitRow).values())
    if HexRow in families:
        fields = known.column(HexRow, "airfield")
        game.airfields = {place: fields[place] for place in (*game.airfields, *fields) if place in fields}
    before = dict(game.counters)
    for name in (str(said.keys[0]) for said in statements if said.family is UnitRow):
        game.counters[name] = counter_of(known.rows(UnitRow)[name])
    if game.fixed("any-fact"):
        _take_effect(game, statements, before)


def _take_effect(game: State, statements: Sequence[Statement], before: Mapping[str, Counter]) -> None:
    if _maps(statements):
        game.island = island_of(game.box, game.known)
    for name, index in list(game.chits.items()):
        unit, cup = game.counters[name], game.cups.get(game.morale(name) or 0, ())
        if not unit.rating or unit.morale != before[name].morale or index >= len(cup):
            del game.chits[name]
    if not game.support and game.phase not in ("plots", "set-up"):
        campaign.open_accounts(game)
    if game.boundary is None and game.box.historical:
        game.boundary = game.numbers.get("army boundary")
    game.forget_zones()


def adjust(game: State, order: Order[Adjustment]) -> Action:
    if isinstance(order.what, Adjust):
        game.own(order.what.unit)
    elif isinstance(order.what, SetPoints):
        if POINTS[order.what.kind] != game.side:
            ours = listed([kind for kind, side in POINTS.items() if side == game.side])
            raise Refusal("19", f"the {order.what.kind} points are your opponent's", hint=f"yours are {ours}")
    elif game.side != AXIS:
        raise Refusal("19", "the off-map artillery is for the Axis to remove")
    order.declare("stated", "a rule or chart that the pack lacks")
    return adjustment(game, order.what)


def adjustment(game: State, what: Adjustment) -> Action:
    """Also serves corrections that both players have agreed."""
    if isinstance(what, Adjust):
        _check_adjustment(game, what)
        return lambda: _apply(game, what)
    if isinstance(what, SetPoints):
        return lambda: _move_marker(game, what)
    if game.guns_lost >= game.numbers.get("off-map guns", 0):
        hint = 'give their number with "state off-map guns N"'
        raise Refusal("19", "there is no off-map artillery left", hint=hint)
    return game.lose_gun


def _move_marker(game: State, what: SetPoints) -> None:
    game.points[what.kind] = what.points
    game.tell("support", f"The marker for {what.kind} points goes to {what.points} for this turn", points=what.points)


def _check_adjustment(game: State, what: Adjust) -> None:
    name = what.unit
    side = game.owners[name]
    if what.change == "to":
        if game.island.barred(what.place) or game.occupier(what.place) == game.enemy_of[side]:
            raise Refusal("stated", f"{name} cannot stand at {what.place}")
    elif not game.alive(name) and not (name in game.raided and what.change in ("loses", ELIMINATED)):
        raise Refusal("stated", f"{name} is not on the map ({game.off[name]})")
    elif what.change == "loses" and game.full_steps(name) is None:
        raise no_steps(game, name)
    elif what.change == "regains" and not game.losses.get(name):
        raise Refusal("stated", f"{name} is at full strength")
    elif what.change == "evacuated" and side == ALLIES:
        raise Refusal("53", "only Axis units are evacuated")


def _apply(game: State, what: Adjust) -> None:
    name = what.unit
    if name in game.dropped:
        game.dropped.remove(name)
    if what.change in ("loses", ELIMINATED):
        game.hurt(name, 1 if what.change == "loses" else game.steps(name))
        game.raided = [it for it in game.raided if game.off.get(it) != ELIMINATED]
    elif what.change == "to":
        start = [game.at[name]] if name in game.at else []
        game.put(name, what.place)
        game.tell("move", f"{name} is put at {game.island.title(what.place)}", piece=name, path=[*start, what.place])
    elif what.change == "regains":
        game.losses[name] -= 1
        game.tell("adjusted", f"{name} regains a step", piece=name)
    else:
        if what.change == EVACUATED:
            game.remove(name, EVACUATED)
        elif what.change == "supplied":
            game.short.pop(name, None)
        else:
            game.short[name] = what.change
        game.tell("adjusted", f"{name} is {what.change}", piece=name)
