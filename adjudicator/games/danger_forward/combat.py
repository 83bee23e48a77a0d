"""Regular Attacks and Shock Attacks (BCS 5.1)."""

from functools import partial
from typing import NamedTuple

from adjudicator.board.tables import net
from adjudicator.games.danger_forward import barrage, checks, choices, movement
from adjudicator.games.danger_forward.counters import AREA_OF, DEAD, ENEMY, TAC
from adjudicator.games.danger_forward.entry import count_entry, declare_beach, entry_problem
from adjudicator.games.danger_forward.orders import ANY, Assault, Fire
from adjudicator.games.danger_forward.pieces import Unit
from adjudicator.games.danger_forward.retreat import retreat
from adjudicator.games.danger_forward.state import State
from adjudicator.games.danger_forward.tables import COMBAT, STACKING_LIMIT, STREAM_COST, TERRAIN_COST, Modifiers
from adjudicator.hexkit.actions import Action, refuse_if
from adjudicator.hexkit.options import legal
from adjudicator.hexkit.wording import half_points
from adjudicator.rulekit import Order, Refusal, Roll
from adjudicator.text import count

SHOCK_COST = 6  # the most that the hex of a Shock Attack may cost to enter, in half points


class Attack(NamedTuple):
    unit: Unit
    start: str | None  # None from off the map
    at: str
    shock: bool = False
    assist: Unit | None = None
    follow: bool = False
    fire: Fire | None = None
    spotter: str = ""
    softened: bool = False  # straight after the unit's own Attack by Fire
    cost: int = 0


def _blocked(game: State, unit: Unit) -> bool:
    return unit.formation is not None and game.formations[unit.formation].blocked > 0


def attack_modifiers(game: State, attack: Attack) -> Modifiers:
    unit, shock = attack.unit, attack.shock
    traits = unit.counter.traits
    suppressed = attack.fire is not None and attack.fire.kind == "suppress"
    suppression = 1 if shock else 2
    breakthrough = shock and "breakthrough" in traits
    return [
        (f"AR of {unit.name}", unit.ratings.ar),
        ("Dual", int(unit.ratings.dual)),
        ("Red Support", int(any(it.ratings.kind == "Red" for it in game.supports(unit)))),
        ("MSR Blocked", -_blocked(game, unit)),
        ("Double OBJ", int(checks.double_objective(game, attack.at))),
        ("attacking out of Prepared Defense", -game.active_formation.prepared),
        ("Suppression", suppression if suppressed else 0),
        ("Assist", int(attack.assist is not None)),
        ("from off the map", 2 if attack.start is None else 0),
        ("after its Attack by Fire", int(attack.softened)),
        ("Breakthrough", 2 if breakthrough else 0),
        ("Hard Red AV", int(shock and not breakthrough and "hard" in traits and unit.ratings.kind == "Red")),
    ]


def defence_modifiers(game: State, attack: Attack, lead: Unit) -> Modifiers:
    """As they count in the roll: what helps the defender is negative."""
    ground = checks.known_ground(game, attack.at)
    ratings = lead.ratings
    prepared = game.prepared(lead)
    units = len(game.stacks[attack.at])
    sheltered = ratings.kind in (None, "Stand Off") or ratings.dual
    hard = "hard" in lead.counter.traits and ratings.kind == "Red" and not ratings.dual
    bonuses = [
        (f"AR of {lead.name}", ratings.ar),
        ("Dual defender" if ratings.dual else "defender's Support", int(ratings.dual or bool(game.supports(lead)))),
        ("defender's MSR Blocked", -_blocked(game, lead)),
        ("Prepared Defense", int(prepared)),
        ("two defenders", int(units == 2)),
        ("over-stacked defenders", -2 if units > STACKING_LIMIT else 0),
        ("stream", int(attack.start is not None and game.stream(attack.start, attack.at))),  # the Assist is ignored
        ("city" if ground.city else "terrain", ground.covers + ground.city if sheltered else 0),
        ("Hard Red AV in the open", 2 if hard and not prepared and not ground.covers else 0),
    ]
    return [(name, -amount) for name, amount in bonuses]


def odds(game: State, attack: Attack) -> int:
    """The net modifier against the defender's best choice."""
    defenders = game.stack(attack.at, ENEMY[attack.unit.side])
    defence = min(net(defence_modifiers(game, attack, unit)) for unit in defenders)
    return defence + net(attack_modifiers(game, attack))


def _approach(game: State, order: Order, unit: Unit, at: str, rule: str, ahead: int = 0) -> int:
    """What it would cost the attack unit to enter the hex."""
    terrain = game.terrain
    mode = unit.ratings.mode
    start = game.hex_of(unit.name)
    if start is None:
        area = AREA_OF[unit.at or ""]
        refuse_if(entry_problem(game, unit.name, area, at, ahead), unit.name)
        declare_beach(game, order, unit.name, at)
        if at not in terrain.areas.get(area, ()):
            order.declare("C1.2", f"the hexes of entry area {area} are not known")
    elif not game.grid.adjacent(start, at):
        raise Refusal(rule, f"{at} is not adjacent to {unit.name} in {start}", piece=unit.name)
    cost = terrain.entry_cost(at, mode) if start is None else terrain.exits(start, mode).get(at)
    if cost is None:
        order.breach(rule, f"{unit.name} could not enter {at} ({game.ground(at)}) by {mode} movement", piece=unit.name)
    if start is not None and (at not in terrain.mapped or start not in terrain.mapped):
        order.declare("52", f"the hexside between {start} and {at} is as stated, or else clear")
    return cost or 0


def check_attack(game: State, order: Order[Assault]) -> Action:
    ordered = order.what
    unit = checks.actor(game, order, ordered.unit, waiting=True)
    checks.not_failed(game, order)
    if not unit.ratings.arrow or not unit.ratings.ma:
        side = f"its {'Move' if unit.moving else 'Deployed'} side" if unit.counter.two_sided else "its counter"
        order.breach("C5.2", f"{unit.name} has no assault arrow on {side}", piece=unit.name)
    checks.fit_to_fight(game, order, unit)
    start = game.hex_of(unit.name)

    def at_target(target: str) -> Action:
        at = checks.locate(game, target)
        _approach(game, order, unit, at, "C8.3")
        checks.exposed(game, order, at, "C8.3")
        if at in game.active.attacked:
            order.breach("C8.3", f"{at} has already had its one Regular Attack of this activation")
        name = _any_assist(game, unit, at) if ordered.assist == ANY else ordered.assist
        assist = _assist(game, order, unit, name, at) if name else None
        follow = ordered.follow and assist is not None and assist.at == unit.at
        if ordered.follow and not follow and ordered.assist != ANY:
            raise Refusal("C8.3", "only an Assist that is stacked with the attack unit may follow it")
        if follow and assist is not None:
            _approach(game, order, assist, at, "C8.3", ahead=1)
        spotter = barrage.check_fire(game, order, at, ordered.fire, cap=3) if ordered.fire else ""
        checks.known_ground(game, at)
        attack = Attack(unit, start, at, assist=assist, follow=follow, fire=ordered.fire, spotter=spotter)
        return partial(_fight, game, attack)

    return order.first(ordered.targets, at_target)


def _any_assist(game: State, unit: Unit, at: str) -> str | None:
    """The weakest unit that may assist, which leaves the stronger ones free to attack."""
    beside = (it for near in game.grid.neighbours(at) for it in game.stack(near, unit.side))
    for other in sorted(beside, key=lambda it: (it.ratings.ar, it.steps, it.name)):
        if legal(partial(_assist, game, unit=unit, name=other.name, at=at), "attack", None):
            return other.name
    return None


def _assist(game: State, order: Order, unit: Unit, name: str, at: str) -> Unit:
    assist = checks.actor(game, order, name, waiting=True)
    start = game.hex_of(unit.name)
    if assist is unit:
        raise Refusal("C8.3", f"{name} cannot assist itself", piece=name)
    if assist.ratings.unprepared:
        order.breach("C5.2", f"{name} is Unprepared, with no arrow and no AV, so it cannot assist", piece=name)
    checks.fit_to_fight(game, order, assist)
    here = game.hex_of(name)
    beside = here and start and game.grid.adjacent(here, at) and game.grid.adjacent(here, start)
    if assist.at != unit.at and not beside:
        order.breach("C8.3", f"{name} must touch {at}, and be with or beside {unit.name}, to assist", piece=name)
    return assist


def check_shock(game: State, order: Order[Assault]) -> Action:
    ordered = order.what
    unit = checks.actor(game, order, ordered.unit)
    ratings = unit.ratings
    start = checks.locate(game, unit.name)
    able = ratings.arrow or ratings.kind in ("Red", "Light") or "breakthrough" in unit.counter.traits
    if ratings.mode != TAC or not able:
        order.breach("C8.4", f"a Shock Attack needs Tac movement, and an arrow or Red or Light AV: not {ratings}")
    mover = movement.ready(game, order, unit.name)
    checks.fit_to_fight(game, order, unit)
    checks.fire_event(game, order, unit)
    if mover.left < 2:
        order.breach("C8.4", f"{unit.name} has {half_points(max(0, mover.left))} MP left, and needs 1", piece=unit.name)

    def at_target(target: str) -> Action:
        at = checks.locate(game, target)
        cost = _approach(game, order, unit, at, "C8.4")
        barrage.soft(game, order, checks.exposed(game, order, at, "C8.4"), "C8.4")
        ground = checks.known_ground(game, at)
        if at not in game.terrain.mapped:
            crossing = STREAM_COST[TAC] if game.stream(start, at) else 0
            cost = min(SHOCK_COST, (TERRAIN_COST[ground.terrain][TAC] or SHOCK_COST) + crossing)
        if cost > SHOCK_COST:
            order.breach("C8.4", f"{at} costs {half_points(cost)} MP to enter, and a Shock Attack allows 3")
        spotter = barrage.check_fire(game, order, at, ordered.fire, cap=1) if ordered.fire else ""
        softened = game.active.last_fire == (unit.name, at)
        attack = Attack(unit, start, at, shock=True, fire=ordered.fire, spotter=spotter, softened=softened, cost=cost)
        return partial(_fight, game, attack)

    return order.first(ordered.targets, at_target)


def _declare(game: State, attack: Attack) -> None:
    unit, assist = attack.unit, attack.assist
    attackers = [unit]
    text = f"{unit.name} makes a {'Shock' if attack.shock else 'Regular'} Attack on {attack.at}"
    if assist is not None:
        attackers.append(assist)
        text += f", assisted by {assist.name}"
    game.strain(3)
    if attack.shock:
        checks.spend_fire_event(game, unit)
    else:
        game.active.attacked.add(attack.at)
        for it in reversed(attackers):
            game.begin(it.name).finished = True
    sources = [it.at for it in attackers if game.hex_of(it.name)]
    game.tell("attack", text, piece=unit.name, sources=sources, at=attack.at)


async def _fight(game: State, attack: Attack) -> None:
    unit, at = attack.unit, attack.at
    enemy = ENEMY[unit.side]
    _declare(game, attack)

    def merit(defender: Unit) -> int:
        return -net(defence_modifiers(game, attack, defender))

    prompt = f"Name the unit whose Action Rating defends {at}"
    lead = await choices.pick(game.stack(at, enemy), "lead", prompt=prompt, rule="C8.1", merit=merit)
    if attack.fire:
        await barrage.bombard(game, at, attack.fire, attack.spotter)
    traffic = False
    if at in game.stacks:
        if lead.at == DEAD:
            lead = await choices.pick(game.stack(at, enemy), "lead", prompt=prompt, rule="C8.1", merit=merit)
        traffic = await _resolve(game, attack, lead)
    if at not in game.stacks and unit.at != DEAD:
        await _advance(game, attack, traffic)


async def _advance(game: State, attack: Attack, traffic: bool) -> None:
    at = attack.at
    if attack.shock:
        game.active.doings[attack.unit.name].spend(attack.cost)
    advancing = [attack.unit]
    if attack.follow and attack.assist:
        advancing.append(attack.assist)
    for it in advancing:
        path = [attack.start, at] if attack.start else [at]
        game.tell("advance", f"{it.name} advances into {at}", piece=it.name, path=path)
        if attack.start is None:
            count_entry(game, at)
        await movement.enter(game, it, (at,))
    if traffic:
        game.active.traffic.append(at)
        game.tell("traffic", f"Traffic is placed in {at}", at=at)


async def _resolve(game: State, attack: Attack, lead: Unit) -> bool:
    """Roll, and apply the losses and retreats. Returns whether the result calls for Traffic."""
    unit, at = attack.unit, attack.at
    modifiers = attack_modifiers(game, attack) + defence_modifiers(game, attack, lead)
    dice = await Roll(2, 6, f"{unit.name} attacks {lead.name} in {at}", modifiers, seat=unit.side, good="high")
    outcome = COMBAT.clamped(dice.total)
    own_loss = 0 if outcome.if_prepared and not game.prepared(lead) else outcome.own_loss
    losses = f"the attacker loses {count(own_loss, 'step')}, the defender {outcome.enemy_loss}"
    game.looked_up("Combat Table", "Shock" if attack.shock else "Regular", dice.total, outcome.label, losses)
    game.hurt(unit, own_loss, "in the attack")
    game.hurt(lead, min(1, outcome.enemy_loss), "in the defence")
    left = game.stack(at, lead.side)
    if outcome.enemy_loss > 1 and left:
        prompt = f"Name the unit in {at} to take the second loss"
        victim = await choices.pick(left, "loss", prompt=prompt, rule="C8.1", merit=_cheapness)
        game.hurt(victim, 1, "in the defence")
    if outcome.retreat and unit.at != DEAD:
        for defender in game.stack(at, lead.side):
            await retreat(game, defender, outcome.retreat)
    return outcome.traffic


def _cheapness(unit: Unit) -> int:
    return -unit.ratings.ar - unit.ratings.av
