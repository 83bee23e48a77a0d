"""Fighting an attack: the chits, the bombardment, the roll, and the result with its losses."""

from collections.abc import Sequence

from adjudicator.board.tables import net
from adjudicator.games.sicily import rubble, stating
from adjudicator.games.sicily.advance import Advance
from adjudicator.games.sicily.attacks import plan
from adjudicator.games.sicily.box import ALLIES, heading
from adjudicator.games.sicily.engagement import able, front, owed
from adjudicator.games.sicily.facts import CellRow
from adjudicator.games.sicily.grammar import Attack
from adjudicator.games.sicily.movement import check_movement_over
from adjudicator.games.sicily.odds import Battle, air_force, column, price, strengths
from adjudicator.games.sicily.reminders import TABLE_OFFER
from adjudicator.games.sicily.retreat import Path, Retreat
from adjudicator.games.sicily.state import State
from adjudicator.hexkit.actions import Action, until_answered
from adjudicator.hexkit.known import statement
from adjudicator.hexkit.prompts import choose_units
from adjudicator.hexkit.wording import signed
from adjudicator.rulekit import Ask, Option, Order, Policy, Refusal, Roll, draw_from
from adjudicator.text import count, listed

TABLE = "Combat Results"
_USUAL_RESULTS = ("-", "A1", "A1(1)", "A2(1)", "D1", "D1(1)", "D2", "D2(1)", "D3(2)")


def attack(game: State, order: Order[Attack | None]) -> Action:
    what = order.what
    check_movement_over(game, order)
    if what is not None:
        battle = order.first(what.targets, lambda aim: plan(game, order, what, aim))
        return lambda: fight(game, battle)
    for places in owed(game).values():
        for place in places:
            plan(game, order, Attack(()), place)

    async def rest() -> None:
        game.phase = "combat"
        while owing := owed(game):
            place = min(owing.values(), key=len)[0]
            named = tuple(name for name in able(game, place) if name in owing)
            try:
                battle = plan(game, Order("attack", None, ""), Attack((), named), place)
            except Refusal as refusal:
                game.tell("passed-over", f"The compulsory attack on {place} waits for orders: {refusal}")
                return
            await fight(game, battle)

    return rest


async def fight(game: State, battle: Battle) -> None:
    target = battle.target
    units = (*battle.attackers, *battle.defenders)
    _commit(game, battle)
    for name in units:
        if game.counters[name].rating and name not in game.chits:
            await _draw_chit(game, name)
    air = await _bombard(game, air_force(game), battle.air, target)
    naval = await _bombard(game, *battle.naval, target)
    shifts = [shift for shift in (*battle.shifts, ("air", air), ("naval gunfire", naval)) if shift[1]]
    attack, defence = strengths(game, battle)
    odds = heading(column(game, attack, defence, net(shifts)))
    working = ", ".join([f"{attack} against {defence}", *signed(shifts)])
    game.tell("odds", f"{working}: {odds}", at=target, shifts=[list(it) for it in shifts])
    roll = (await Roll(2, 6, f"attack on {target} at {odds}", seat=game.side)).total
    result = await _read_table(game, odds, roll)
    game.looked_up(TABLE, odds, roll, result, explain(result))

    # The marker comes too late for this combat's column, but in time for its advance (24.51).
    if (air or naval) and game.side == ALLIES:
        rubble.make(game, target)
    await _apply(game, result, target, battle.attackers)
    if game.box.options.chits == "each-combat":
        for name in units:
            game.chits.pop(name, None)
    if game.occupier(target) != game.enemy_of[game.side]:
        game.named["combat"] = "won"
    else:
        game.named["combat"] = "lost" if result[0] == "A" else "held"


def _commit(game: State, battle: Battle) -> None:
    """Mark all that the attack uses up, and announce it."""
    game.phase = "combat"
    game.attacked.add(battle.target)
    game.fought.update(battle.attackers, battle.artillery)
    if battle.cover:
        game.fought.add(battle.cover)
    game.fronts.update(front(game, name) for name in battle.attackers if game.counters[name].regiment)
    if battle.supported and game.side in game.support:
        game.pay(price(game, battle.attackers))
    verb = "attacks" if len(battle.attackers) == 1 else "attack"
    story = f"{listed(battle.attackers)} {verb} {listed(battle.defenders)} at {game.island.title(battle.target)}"
    if not battle.supported:
        story += ", unsupported"
    sources = list(dict.fromkeys(game.at[name] for name in battle.attackers if name in game.at))
    game.tell("attack", story, sources=sources, at=battle.target)


async def _draw_chit(game: State, name: str) -> None:
    """When a cup runs out, a second set of the same chits is put in."""
    morale = game.morale(name) or 1
    chits = game.cups[morale]
    out = [index for other, index in game.chits.items() if game.morale(other) == morale]
    least = min(out.count(index) for index in range(len(chits)))
    cup = {f"chit {index + 1} ({chit})": index for index, chit in enumerate(chits) if out.count(index) == least}
    unit = game.counters[name]
    game.chits[name] = cup[await draw_from(list(cup), f"strength chit for {name}, morale {morale}", unit.side)]
    game.tell("chit", f"{name}, class {unit.rating}, has strength {game.strength(name)}", piece=name)


async def _bombard(game: State, kind: str, points: int, target: str) -> int:
    if not points:
        return 0
    game.spend(kind, points)
    hit = game.numbers[f"{kind} hit"]
    label = kind.replace("us ", "US ").replace("uk ", "UK ").replace("axis ", "Axis ")
    purpose = f"{label} points against {target}, each a shift on {hit} or less"
    dice = await Roll(points, 6, purpose, seat=game.side, faces=tuple("123456"), good="low")
    return sum(value <= hit for value in dice.values)


async def _read_table(game: State, odds: str, roll: int) -> str:
    """A missing cell is read from a player's own table. Any roll after that needs a new entry, and so a new key."""
    anyone = game.fixed("first-to-see-reads")

    def check(order: Order) -> str | Action:
        if order.verb == "state":
            return stating.state(game, order)
        if game.combat.get((odds, roll), order.what) != order.what:
            raise Refusal("combat", f"the table as it has been stated gives {game.combat[odds, roll]}")
        order.declare("combat", "the pack lacks this cell of the combat table")
        return str(order.what)

    if (odds, roll) in game.combat:
        return game.combat[odds, roll]
    usual = (*_USUAL_RESULTS, "D3(1)B") if game.fixed("breakthrough") else _USUAL_RESULTS
    nearest = "" if game.has("worst odds", "best odds") else ", or the nearest column that it has"
    ask = Ask(
        game.side if anyone else game.enemy_of[game.side],
        f'read the combat table at {odds} (for clear terrain{nearest}), roll {roll}, and give it as in "result D2(1)"',
        ("result", "state") if anyone else ("result",),
        check,
        kind="result",
        rule="combat",
        options=lambda piece: [Option(f"result {it}", explain(it)) for it in usual],
        reads=f"{odds} roll {roll}" if anyone else None,
        advice=TABLE_OFFER if anyone else 'To save mail, give cells beforehand, as in "state combat 3-1 roll 7: D1".',
    )
    answer = await until_answered(ask)
    if (odds, roll) not in game.combat:
        stating.record(game, statement(CellRow, odds, roll, result=answer))
    return game.combat[odds, roll]


def _figures(result: str) -> tuple[int, int]:
    """The hexes of retreat and the compulsory step losses in `D2(1)`."""
    return (0, 0) if result == "-" else (int(result[1]), int(result[3:4] or 0))


def explain(result: str) -> str:
    hexes, steps = _figures(result)
    parts = []
    if hexes:
        parts.append(f"retreats {count(hexes, 'hex', 'hexes')}")
    if steps:
        parts.append(f"loses {count(steps, 'step')}")
    if result.endswith("B"):
        return f"a breakthrough: {explain(result.removesuffix('B'))}"
    who = "attacker" if result[0] == "A" else "defender"
    return f"the {who} {listed(parts)}" if parts else "no effect"


async def _apply(game: State, result: str, target: str, attackers: tuple[str, ...]) -> None:
    """Compulsory losses come first. Each hex that a stack does not retreat then costs it a step."""
    hexes, steps = _figures(result)
    breakthrough = result.endswith("B")
    game.named["result"] = "breakthrough" if breakthrough else "ordinary"
    struck = attackers if result[0] == "A" else game.stacks[target]
    await _take_losses(game, struck, steps)
    path: Path = ()
    places = [game.at[name] for name in struck if name in game.at] if hexes else []
    for place in dict.fromkeys(places):
        if result[0] == "A":
            stack = tuple(name for name in struck if game.at.get(name) == place and name not in game.retreated)
        else:
            stack = game.stacks[place]
        if stack:
            path = await Retreat(game, stack, hexes).resolve()
            await _take_losses(game, stack, hexes - len(path))
    survivors = tuple(name for name in attackers if game.alive(name))
    if result[0] == "D" and target not in game.stacks and survivors:
        given = min(hexes, len(path)) if path else hexes
        advance = Advance(game, survivors, target=target, hexes=max(1, given), retreat=path, breakthrough=breakthrough)
        await advance.resolve()


async def _take_losses(game: State, units: Sequence[str], steps: int) -> None:
    for left in range(steps, 0, -1):
        among = [name for name in units if game.alive(name)]
        if len(among) == 1 or left >= sum(map(game.steps, among)):
            for name in among:
                game.hurt(name, left)
            return
        chosen = await _ask_loss(game, among, left)
        game.hurt(chosen[0], 1)


def _ask_loss(game: State, among: list[str], left: int) -> Ask[tuple[str, ...]]:
    def weakness(name: str) -> tuple[bool, int]:
        return not game.counters[name].fights, game.likely_strength(name)

    def pick(policy: Policy) -> str:
        if policy.name == "weakest":
            return min(among, key=weakness)
        return min(among, key=lambda name: (-game.steps(name), weakness(name)))

    prompt = f"choose which of {listed(among)} loses a step ({left} to take)"
    return choose_units(game.owners[among[0]], among, prompt=prompt, rule="results", pick=pick)
