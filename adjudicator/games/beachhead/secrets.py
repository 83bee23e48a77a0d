"""Hidden units and concealed stacks. Where they are is in a sealed note, split by hex and by stack."""

from collections.abc import Iterator, Sequence

from adjudicator.engine.requests import Open
from adjudicator.engine.words import Words, squash
from adjudicator.errors import Refusal
from adjudicator.games.beachhead.cover import settle_walls, watched
from adjudicator.games.beachhead.grammar import Facing
from adjudicator.games.beachhead.setting import SET_UP
from adjudicator.games.beachhead.state import State
from adjudicator.games.beachhead.tables import HEDGEROWS
from adjudicator.games.beachhead.units import ELIMINATED, UNSEEN, Unit, listed


def note_lines(text: str) -> Iterator[tuple[list[str], str]]:
    """Each line of a whole split note, as its triggers and its text."""
    for row in text.splitlines():
        triggers, colon, rest = row.partition("#")[0].partition(":")
        if colon:
            yield [trigger.strip() for trigger in triggers.split(",")], rest.strip()


def _read(game: State, text: str) -> tuple[tuple[str, ...], Facing | None]:
    words = Words(text.partition("#")[0])
    if words.done or words.take("dummy", "empty"):
        return (), None
    names = game.setting.grammar.group(words)
    facing = game.setting.grammar.facing(words) if words.take("facing") else None
    words.finish()
    return names, facing


def hiding_place(game: State, seat: str, at: str) -> bool:
    """Concealment terrain, or behind Bocage, within the side's set-up area."""
    ground = game.setting.ground
    behind = any(ground.barrier(at, other) in HEDGEROWS for other in ground.across.get(at, ()))
    return at in game.setting.zones[seat] and (ground.terrain(at).conceals or behind)


def may_hide(game: State, seat: str, at: str) -> bool:
    """Whether, for all that anyone else knows, `seat` has hidden units in a hex."""
    return (
        game.setting.sides[seat].hidden > 0
        and (seat, at) not in game.searched
        and any(game.units[name].at == UNSEEN for name in game.unseen_at_start.get(seat, ()))
        and hiding_place(game, seat, at)
    )


async def _open(game: State, seat: str, trigger: str, at: str) -> list[Unit]:
    game.searched.add((seat, trigger))
    found = []
    for row in (await Open(seat, SET_UP, trigger) or "").splitlines():
        try:
            names, facing = _read(game, row)
        except Refusal:
            game.tell("reveal", f"A line of the set-up of {seat} for {trigger} cannot be read, and places nothing")
            continue
        for unit in (game.units[name] for name in names):
            if unit.side == seat and unit.at == UNSEEN and not unit.weapon:
                game.put(unit, at)
                unit.marks.add("concealed")
                _face(game, unit, facing)
                found.append(unit)
    if found:
        game.note("revealed")
    return found


def _face(game: State, unit: Unit, facing: Facing | None) -> None:
    try:
        spine = None if facing is None else game.spine(unit.at, facing)
    except Refusal:
        return
    for piece in (unit, *game.held(unit)):
        if spine is not None:
            piece.facing = piece.turret = spine


async def uncover(game: State, seat: str, at: str) -> list[Unit]:
    """Put on the board whatever `seat` has hidden in a hex. It is still concealed."""
    if not may_hide(game, seat, at):
        return []
    found = await _open(game, seat, at, at)
    if found:
        game.tell("reveal", f"Hidden in {at}: {listed(found)}", at=at)
        settle_walls(game)
    return found


async def unstack(game: State, stack: Unit) -> list[Unit]:
    """Replace a concealed stack with what is in it, still concealed."""
    at, found = stack.at, await _open(game, stack.side, stack.id, stack.at)
    for unit in found:
        unit.marks |= stack.marks
        unit.spent, unit.corner = stack.spent, stack.corner
    game.tell("reveal", f"{stack.id} in {at} is {listed(found) or 'a dummy'}", at=at)
    if game.column is not None and stack.id in game.column.units:
        game.column.units += [unit.id for unit in found]
    stack.at, stack.marks, stack.corner, stack.became = ELIMINATED, set(), None, found
    return found


async def expose(game: State, units: Sequence[Unit]) -> list[Unit]:
    """Strip concealment, and return the real units."""
    real = []
    for unit in units:
        real += await unstack(game, unit) if unit.kind == "stack" else [unit]
    if concealed := [unit for unit in real if "concealed" in unit.marks]:
        for unit in concealed:
            unit.marks.discard("concealed")
        game.tell("concealment", f"Concealment is lost by {listed(concealed)}", at=concealed[0].at)
    return real


async def reveal(game: State, seat: str, where: str) -> None:
    """At its owner's wish: `where` is a hex or a stack."""
    if where not in game.units:
        await uncover(game, seat, where)
    elif (stack := game.units[where]).kind == "stack" and stack.side == seat and stack.on_map:
        await unstack(game, stack)


async def seen_moving(game: State, units: list[Unit], *, careful: bool) -> list[Unit]:
    """After a step: the units, with any stack that has lost its concealment replaced by its contents."""
    kept = []
    for unit in units:
        covered = careful and game.ground.terrain(unit.at).conceals
        lost = "concealed" in unit.marks and not covered and watched(game, unit)
        kept += await expose(game, [unit]) if lost else [unit]
    return kept


def gain_concealment(game: State, seat: str) -> None:
    gaining = [
        unit
        for unit in game.force(seat)
        if unit.on_foot and unit.ready and unit.known and not watched(game, unit, perhaps=True)
    ]
    for unit in gaining:
        unit.marks.add("concealed")
    if gaining:
        game.tell("concealment", f"Concealment is gained by {listed(gaining)}")


def faults(game: State, seat: str, text: str, unseen: Sequence[str] | None) -> list[str]:
    """What is wrong with a set-up note. `unseen` is None while the set-up is still being written."""
    setting, problems = game.setting, []
    placed: list[str] = []
    hidden = 0
    for triggers, row in note_lines(text):
        try:
            names, _ = _read(game, row)
        except Refusal as refusal:
            problems.append(f'"{row[:60]}" cannot be read: {refusal}')
            continue
        units = [game.units[name] for name in names if not game.units[name].weapon]
        problems += [f"{unit.id} is not a unit of yours" for unit in units if unit.side != seat or unit.kind == "stack"]
        for trigger in triggers if units else ():
            placed += [unit.id for unit in units]
            if at := setting.hexes.get(trigger):
                hidden += len(units)
                if not hiding_place(game, seat, at):
                    problems.append(f"{at} is not concealment terrain, or behind bocage, in your set-up area")
            elif squash(trigger) not in setting.stacks or game.units[squash(trigger)].side != seat:
                problems.append(f'"{trigger[:30]}" is neither a hex nor a stack of yours')
            elif unseen is not None and squash(trigger) not in game.stacks_at_start:
                problems.append(f"the stack {trigger} was never placed")
            elif any(unit.vehicle or _mans_gun(game, unit) for unit in units):
                problems.append(f"{trigger} may hold only infantry: hide a Gun or vehicle by its hex")
    if hidden > (allowed := setting.sides[seat].hidden):
        problems.append(f"{hidden} units are hidden, and the scenario allows {allowed}")
    problems += [f"{name} is in more than one place" for name in dict.fromkeys(placed) if placed.count(name) > 1]
    expected = [unit.id for unit in game.here(UNSEEN, seat)] if unseen is None else unseen
    problems += [f"{name} is set up unseen, but the note does not place it" for name in expected if name not in placed]
    if unseen is not None:
        problems += [f"{name} is in the note, but was not set up unseen" for name in placed if name not in unseen]
    return problems


def _mans_gun(game: State, unit: Unit) -> bool:
    return any(counter.holder == unit.id and counter.kind == "gun" for counter in game.setting.data.counters)
