"""The invasions, which land by themselves, and what befalls any unit as it comes ashore or drops."""

from adjudicator.games.sicily import plots
from adjudicator.games.sicily.box import AFLOAT, ALLIES, ARMIES, AXIS, FIRST_WAVE, POOL, SECOND_WAVE
from adjudicator.games.sicily.island import PALERMO
from adjudicator.games.sicily.state import State
from adjudicator.rulekit import Open, Refusal, Result, Roll
from adjudicator.rulekit.lists import distinct

TABLE = "Airborne Missions"
_RATIONS = 2  # rounds after landing
_NEAR_PALERMO = 12


async def invade(game: State) -> None:
    """Land this turn's invasion, if there is one."""
    if game.box.historical:
        if game.turn == 1:
            await _historical(game)
    elif len(game.invasions) < plots.INVASIONS:
        text = await Open(ALLIES, plots.LABEL, f"turn {game.turn}") or ""
        if text.strip() or game.turn == 1:
            await _plotted(game, text)


async def _historical(game: State) -> None:
    first = [(name, game.counters[name].at or "") for name, box in game.off.items() if box == FIRST_WAVE]
    for name, box in game.off.items():
        if box in game.box.wave_beaches:
            game.ready[name] = game.round + 1
            game.beaches[name] = game.box.wave_beaches[box]
    for army in ARMIES:
        units = (game.counters[name] for name, _ in first)
        game.beachheads[army] = distinct(it.at or "" for it in units if it.nation == army and not it.airborne)
    await _first_wave(game, first)


async def _plotted(game: State, text: str) -> None:
    box = game.box
    try:
        invasion = plots.read(box, game.turn, text)
        faults = plots.faults(box, invasion, [plots.read(box, turn, part) for turn, part in game.invasions])
    except Refusal as refusal:
        faults = [refusal]
    if faults:
        game.result = Result(AXIS, f"The Axis wins, as the Allied plot for turn {game.turn} is illegal: {faults[0]}")
        return
    game.invasions.append((game.turn, text))
    game.calls += sorted(set(invasion.reinforcements))
    game.boundary = invasion.boundary or game.boundary
    beaches = {army: plots.beachheads(box, invasion, army) for army in ARMIES}
    game.beachheads = {army: distinct((*game.beachheads[army], *beaches[army])) for army in ARMIES}
    first = []
    pool = [name for name in game.counters if game.off.get(name) == POOL]
    for slot, name in zip(invasion.slots, plots.muster(box, invasion.slots, pool), strict=True):
        if name is None:
            wanted = slot.name or f"one more {plots.LETTERS[slot.letter or '']} unit"
            game.tell("invasion", f"The plot calls for {wanted}, but that has already left the pool")
        elif slot.first:
            first.append((name, slot.hexes[0]))
        else:
            game.off[name] = SECOND_WAVE
            game.ready[name] = game.round + 1
            game.beaches[name] = slot.hexes or beaches[slot.army]
    await _first_wave(game, first)


async def _first_wave(game: State, wave: list[tuple[str, str]]) -> None:
    """A unit whose beach is held lies off it, and must attack from the sea. The airborne troops come last."""
    western = any(group == "west" and place in game.allied for place, group in game.airfields.items())
    for name, place in wave:
        if game.counters[name].airborne:
            continue
        if game.room(place, ALLIES) > 0:
            come_ashore(game, name, place, "lands at")
        else:
            game.off[name] = AFLOAT
            game.afloat[name] = place
            game.ready[name] = game.round + 1
            game.tell("afloat", f"{name} lies off {game.island.title(place)}, which is held", piece=name, at=place)
        exposed = not western and game.grid.distance(place, PALERMO) <= _NEAR_PALERMO and int(place[2:]) < 9
        most = game.numbers.get("shipping loss")
        if exposed and game.full_steps(name) and most:
            purpose = f"air attack on the ships of {name}, with no western airfield: a step on {most} or less"
            if (await Roll(1, 6, purpose, seat=ALLIES, good="high")).total <= most:
                game.hurt(name, 1, " at sea")
    for name, place in wave:
        if game.counters[name].airborne:
            await come_down(game, name, place)


def come_ashore(game: State, name: str, place: str, verb: str) -> None:
    start = [game.at[name]] if name in game.at else []
    game.put(name, place)
    game.rations[name] = game.round + _RATIONS
    game.short.pop(name, None)
    game.tell("landing", f"{name} {verb} {game.island.title(place)}", piece=name, path=[*start, place])


async def come_down(game: State, name: str, target: str) -> None:
    """An airborne unit drops. Coming down on the enemy or in the sea costs it a further step."""
    side = game.owners[name]
    place = target
    lost = 0
    game.count("airborne")
    if game.full_steps(name) and game.has("drop scatter", "drop loss"):
        place, lost = await _scatter(game, name, target)
        if game.island.barred(place) or game.occupier(place) == game.enemy_of[side]:
            lost += 1
    else:
        await _leave_to_its_owner(game, name, target)
    place = next((near for near in game.grid.within(place, 4) if game.room(near, side) > 0), "")
    if not place:
        game.hurt(name, game.steps(name), ", with nowhere to land")
        return
    was = game.holder(place)
    come_ashore(game, name, place, "comes down at")
    game.moved.add(name)
    game.hurt(name, lost, " in the drop")
    if name not in game.at and was != side and place not in game.stacks:
        game.allied ^= {place}


async def _leave_to_its_owner(game: State, name: str, target: str) -> None:
    """The dice come with the drop, so that reading them off the chart costs no mail."""
    side = game.owners[name]
    game.dropped.append(name)
    if game.fixed("drop-dice"):
        purpose = f"{name} drops on {target}; use as many dice as your chart needs, from the left"
        await Roll(3, 6, purpose, seat=side, faces=tuple("123456"))
    if game.occupier(target) == game.enemy_of[side]:
        story = f'{name} comes down on the enemy at {target}: apply 19.33 with "adjust"'
        game.tell("note", story, piece=name, at=target)


async def _scatter(game: State, name: str, target: str) -> tuple[str, int]:
    """Where a unit comes down, and the steps that it loses. Each is read under its own heading (19.4)."""
    wind = 0 if game.weather == "fair" else 1
    colours = ("scatter", "direction", "loss")
    dice = await Roll(3, 6, f"{name} drops on {target}", seat=game.owners[name], faces=tuple("123456"), colours=colours)
    scatter, direction, loss = dice.values
    strays = scatter + wind >= game.numbers["drop scatter"]
    game.looked_up(TABLE, "Scatter", scatter + wind, game.grid.compass[direction - 1] if strays else "-")
    lost = 1 if loss - wind <= game.numbers["drop loss"] else 0
    game.looked_up(TABLE, "Loss", loss - wind, str(lost or "-"))
    if strays:
        return game.grid.step(target, direction - 1) or target, lost
    return target, lost
