"""Whole rows of a pack, stated or agreed in play: the map with its routes, the counters, and the numbers."""

from collections.abc import Sequence
from functools import lru_cache

from adjudicator.board import side as hexside
from adjudicator.board.grid import FLAT_COMPASS
from adjudicator.games.danger_forward import facts, owner_map
from adjudicator.games.danger_forward.box import Box
from adjudicator.games.danger_forward.counters import Counter, read_counter
from adjudicator.games.danger_forward.facts import RULE_VALUES, CounterValues, HexFacts, RuleValue, names_in
from adjudicator.games.danger_forward.state import State
from adjudicator.games.danger_forward.terrain import Terrain, terrain_of
from adjudicator.hexkit.facts import Family
from adjudicator.hexkit.known import Known, Statement
from adjudicator.hexkit.rows import AMEND, revised
from adjudicator.hexkit.wording import lacking
from adjudicator.rulekit import Malformed, Refusal
from adjudicator.rulekit.unpublished import Value

_BEYOND_A_SURVEY = ("roads", "tracks", "railroads", "barriers", "source", "mapped", "naval", "name")


def check(game: State, statements: Sequence[Statement], *, agreed: bool) -> None:
    """Raise Refusal unless `learn` can take these. Those that are `agreed` replace what they contradict."""
    for said in statements:
        values = dict(said.values)
        if not agreed:
            _pack_of(game.box, said).check(said, "C12" if said.family is CounterValues else "C14.7", hint=AMEND)
        if not agreed and said.family is HexFacts and said.keys[0] in game.box.terrain.mapped:
            _check_hexsides(game.box.terrain, str(said.keys[0]), values)
        if said.family in facts.NUMBERS and (said.gone or None in values.values()):
            raise Refusal("C14.1", "a number that play may rest on cannot be left blank", hint="give the right one")
        if said.family is RuleValue:
            least, most = RULE_VALUES[str(said.keys[0])]
            if values["value"] not in range(least, most + 1):
                raise Refusal("C14.4", f'"{said.keys[0]}" must be from {least} to {most}')
    known = revised(game.known, statements, agreed=agreed, rule="C14.7")
    try:
        terrain_with(game.box, known)
        for said in statements:
            if said.family is CounterValues:
                _counter(game.box, known, str(said.keys[0]))
    except Malformed as error:
        raise Refusal("C14.7", error.message) from None


def learn(game: State, statements: Sequence[Statement]) -> None:
    game.known = game.known.learn(*statements)
    if game.fixed("any-fact") and any(said.family is HexFacts for said in statements):
        game.terrain = terrain_with(game.box, game.known)
    for name in (str(said.keys[0]) for said in statements if said.family is CounterValues):
        unit = game.units[name]
        lost = unit.counter.steps - unit.steps
        unit.counter = _counter(game.box, game.known, name)
        unit.steps = unit.steps and max(1, unit.counter.steps - lost)
        game.turn_over(unit, unit.moving)
    game.touch()


@lru_cache(maxsize=16)
def terrain_with(box: Box, known: Known) -> Terrain:
    """The pack's map with the stated rows laid over it. The plain facts of a hex need none, as `State` finds them."""
    rows = known.rows(HexFacts).values()
    if not any(_changes_the_map(box.terrain, row) for row in rows):
        return box.terrain
    data = owner_map.overlay(box.data.map, [row.cells() for row in rows])
    return terrain_of(data.model_dump_json(), box.script.bank)


def _changes_the_map(pack: Terrain, row: HexFacts) -> bool:
    if any(getattr(row, name) is not None for name in _BEYOND_A_SURVEY) or row.area not in (None, "Dime", "Cent"):
        return True
    return bool(((row.terrain or row.works) and row.hex in pack.ground) or (row.bank and row.hex in pack.bank))


def _counter(box: Box, known: Known, name: str) -> Counter:
    printed = next(row for row in box.data.counters if row.unit == name)
    row = known.get(CounterValues, name)
    if row is None:
        return box.counters[name]
    return read_counter(printed.model_copy(update=facts.corrections(row.cells(), printed.traits)))


def _pack_of(box: Box, said: Statement) -> Known:
    """The pack's own row, for the families that it does not hold as rows."""
    name = str(said.keys[0])
    if said.family is CounterValues:
        row = next(row for row in box.data.counters if row.unit == name)
        dotted = "irreplaceable" in row.traits or None
        counter = CounterValues(unit=name, steps=row.steps, deployed=row.deployed, move=row.move, irreplaceable=dotted)
        return Known([counter])
    if said.family is not HexFacts:
        return Known()
    pack = box.terrain
    ground = pack.ground.get(name)
    given = HexFacts.model_construct(
        hex=name,
        terrain=ground and ground.terrain,
        works=", ".join(ground.works) if ground and (ground.works or name in pack.mapped) else None,
        area=next((area for area, hexes in pack.areas.items() if name in hexes), None),
        bank=pack.bank.get(name),
        naval=pack.naval.get(name),
        name=pack.labels.get(name),
    )
    return Known([given])


def _check_hexsides(pack: Terrain, at: str, values: dict[str, Value]) -> None:
    """A hex that the pack has mapped has no route or hexside but those that it shows."""
    for field, kind in (owner_map.ROUTES | owner_map.SIDES).items():
        for direction in names_in(values.get(field)):
            there = pack.grid.step(at, FLAT_COMPASS.index(direction))
            if there and kind not in (*pack.routes.get(at, {}).get(there, ()), pack.sides.get(hexside(at, there))):
                raise Refusal("C14.7", f"the pack shows no {kind} between {at} and {there}", hint=AMEND)


def unchecked(box: Box, *, ours: bool) -> dict[str, str]:
    """For `Rules.unchecked`. On a map that is `ours`, each sector is a single beach."""
    terrain, known = box.terrain, box.known

    def lacks(family: type[Family], *fields: str, among: Sequence[str] | None = None) -> bool:
        rows = (row for keys, row in known.rows(family).items() if among is None or keys in among)
        return any(getattr(row, field) is None for row in rows for field in fields)

    def unset(name: str) -> bool:
        return not known.rows(RuleValue)[name].value

    by_the_map = ("9", "10", "13", "15", "16", "17", "24", "39", "42", "49", "50", "51", "52", "56", "C14.7")
    by_its_routes = ("C1.2", "C6.2", "C6.3", "C6.5", "C7.1")
    return lacking(
        (not terrain.complete, "the whole map", (*by_the_map, *by_its_routes)),
        (not ours and not terrain.beaches.keys() <= terrain.labels.keys(), "the beaches' names", ("15b",)),
        (not terrain.naval, "the Naval Gunfire Limit", ("35",)),
        (box.script.bank is not None and not terrain.complete, "the banks of the rivers", ("67", "68")),
        (lacks(facts.HqValues, "arty", "second", "ma", among=list(box.formations)), "the HQs' values", ("C14.1",)),
        (lacks(facts.ShipValue, "barrage", among=box.ships), "the ships' values", ("C14.2",)),
        (lacks(facts.DailySnafu, "modifier"), "the daily modifiers", ("11", "C14.3")),
        (lacks(facts.ReplacementRow, "av", "other"), "the replacement tables", ("4", "C14.3")),
        (unset("refuge"), "the printed rule", ("C14.5",)),
        (unset("outline"), "the printed rule", ("C6.9", "C14.6")),
    )
