"""What every shot shares: settling its line, marking who fired, and finding who is there to be hit."""

from dataclasses import replace

from adjudicator.games.beachhead.aiming import Shot, fire_mark
from adjudicator.games.beachhead.concealment import expose, may_hide, uncover
from adjudicator.games.beachhead.cover import View, settled, view
from adjudicator.games.beachhead.prompts import fixed
from adjudicator.games.beachhead.sight import Block
from adjudicator.games.beachhead.state import DEFENSIVE, MOVEMENT, State
from adjudicator.games.beachhead.units import Unit, named, nobody
from adjudicator.rulekit import Ask, Order
from adjudicator.rulekit.lists import distinct
from adjudicator.text import listed


def announce(game: State, shot: Shot, how: str = "") -> None:
    """Tell who fires at what. `how` follows the verb, as in "fires HE"."""
    sources = list(distinct(unit.at for unit in shot.firers))
    verb = "fires" if len(shot.firers) == 1 else "fire"
    target = f"{shot.vehicle.id} in {shot.at}" if shot.vehicle else shot.at
    text = f"{named(shot.firers)} in {listed(sources)} {f'{verb} {how}'.strip()} at {target}"
    if shot.leaders:
        text += f", directed by {named(shot.leaders)}"
    game.tell("fire", text, sources=sources, at=shot.at)
    if shot.exposure is not None:
        game.happen("fired on")
        for unit in shot.firers:
            shot.exposure.shots[unit.id] = shot.exposure.shots.get(unit.id, 0) + 1


async def spend(game: State, shot: Shot, original: int, coloured: int, *, keeps_rate: bool) -> None:
    """Mark the firers, whatever the line turns out to be, and see to rate of fire and breakdowns."""
    small = shot.ammunition is None
    for unit in shot.firers:
        mechanical = unit.weapon or (unit.vehicle and not small)
        earlier = fire_mark(unit, small_arms=small)
        if mechanical and original >= unit.counter.breakdown:
            if unit.kind == "scw":
                game.eliminate(unit, "is used up")
                continue
            unit.marks.add("jammed")
            game.tell("reminder", f"{unit.id} breaks down on an Original {original}", piece=unit.id)
        elif mechanical and keeps_rate and earlier is None and coloured <= unit.counter.rof:
            game.tell("reminder", f"{unit.id} keeps its rate of fire, with a coloured {coloured}", piece=unit.id)
            game.user(unit).marks.add("moved")
            continue
        mark = {MOVEMENT: "final" if earlier else "first", DEFENSIVE: "final"}.get(game.phase, "prep")
        prefix = "mg " if unit.vehicle and small else ""
        unit.marks.discard(f"{prefix}first")
        unit.marks.add(prefix + mark)
        user = game.user(unit)
        user.marks.add("moved")
        if user is not unit and user.kind != "squad":
            user.marks.add(mark)
    for leader in shot.leaders:
        leader.marks.add("moved")
    await expose(game, list(dict.fromkeys([*map(game.user, shot.firers), *shot.leaders])))


def targets_of(game: State, shot: Shot) -> list[Unit]:
    """The infantry under fire, with a nameless one for whatever may be hidden, or if there is no other."""
    enemy = game.enemy(shot.seat)
    if shot.exposure is not None:
        movers = shot.exposure.movers()
        return [unit for mover in movers for unit in (game.held(mover) if mover.vehicle else [mover])]
    found = [unit for unit in game.here(shot.at, enemy) if not unit.vehicle]
    if not found or may_hide(game, enemy, shot.at):
        found.append(nobody(shot.at, enemy))
    return found


async def struck(game: State, targets: list[Unit]) -> list[Unit]:
    """The real units behind targets that a shot has affected. They lose their concealment."""
    found = []
    for unit in targets:
        if unit.id:
            found.append(unit)
        else:
            found += await uncover(game, unit.side, unit.at)
    return await expose(game, found)


async def sighted(game: State, shot: Shot, firer: Unit, target: Unit, corners: tuple[int, ...] = ()) -> View:
    """The firer's best view of the target, or of any of `corners`, with the artwork settled by the players."""
    exposure = shot.exposure
    corners = corners or (exposure.entry.corners if exposure else ())
    on_road = exposure is not None and exposure.entry.by_road and game.ground.names[shot.at] == "woods"
    views = [view(game, firer, target, corner) for corner in corners] or [view(game, firer, target, no_hex=on_road)]
    seen = min(views, key=lambda one: (one.block is not None, one.line.doubt is not None, one.tem + one.line.hindrance))
    if seen.block is None and "blocked" in shot.words:
        return replace(seen, block=Block("artwork", "the artwork, on the firer's own word"))
    if seen.block is not None or seen.line.doubt is None or not (target.id or may_hide(game, target.side, shot.at)):
        return seen
    key = settled(firer.at, shot.at, seen.corner)
    if key not in game.settled:
        game.settled[key] = await _settle(game, shot.seat, f"line from {firer.at} to {shot.at}", seen.line.doubt)
    return seen if game.settled[key] else replace(seen, block=Block("artwork", f"the artwork: it {seen.line.doubt}"))


async def _settle(game: State, seat: str, name: str, doubt: str) -> bool:
    def check(order: Order[str]) -> bool:
        order.declare("artwork", f"the {name} {doubt}, and is said to be {order.what}")
        return order.what == "clear"

    def ask(who: str, kind: str, prompt: str) -> Ask[bool]:
        return Ask(
            who,
            prompt,
            verbs=("sight",),
            check=check,
            kind=kind,
            rule="artwork",
            standing=lambda policy: "sight clear" if policy.name in ("accept", "insist") else "sight blocked",
            options=fixed("sight clear", "sight blocked"),
        )

    clear = await ask(game.enemy(seat), "sight", f"The {name} {doubt}. Is it clear on your board?")
    if not clear and await ask(seat, "dispute", f"Your opponent says that the {name} is blocked. Do you agree?"):
        clear = await game.die(f"the disputed {name}: 1-3 is clear") <= 3
    game.tell("sight", f"The {name} {doubt}. It is declared {'clear' if clear else 'blocked'}")
    return clear


def tell_blocked(game: State, firer: Unit, at: str, block: Block) -> None:
    text = f"The line from {firer.at} to {at} is blocked by {block.why} (rule {block.rule})"
    game.tell("blocked", text, sources=[firer.at], at=at, rule=block.rule)


def moving_modifiers(game: State, shot: Shot, target: Unit, seen: View) -> list[tuple[str, int]]:
    if shot.exposure is None or not target.on_foot or "snap" in shot.words or "pinned" in target.marks:
        return []
    return [
        ("not assault moving", 0 if game.assault_moving else -1),
        ("moving in the open", -1 if seen.open_ground else 0),
    ]


def direction(shot: Shot) -> list[tuple[str, int]]:
    """The leadership that applies: the worst of the leaders, if every hex of the group has an unpinned one."""
    leaders = [leader for leader in shot.leaders if "pinned" not in leader.marks]
    if not leaders or any(all(leader.at != unit.at for leader in leaders) for unit in shot.firers):
        return []
    worst = max(leaders, key=lambda leader: leader.leadership)
    return [(worst.id, worst.leadership)]
