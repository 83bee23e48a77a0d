"""Engagements: AV against AV (BCS 5.2)."""

from functools import partial

from adjudicator.board.tables import net
from adjudicator.games.danger_forward import checks, choices
from adjudicator.games.danger_forward.counters import ENEMY, SUPPORT
from adjudicator.games.danger_forward.orders import Aim
from adjudicator.games.danger_forward.pieces import Unit
from adjudicator.games.danger_forward.retreat import retreat
from adjudicator.games.danger_forward.state import State
from adjudicator.games.danger_forward.tables import ENGAGEMENT, STACKING_LIMIT, Modifiers
from adjudicator.hexkit.actions import Action
from adjudicator.rulekit import Ask, Option, Order, Refusal, Roll
from adjudicator.rulekit.unpublished import Unstated


def reach_of(game: State, unit: Unit) -> int | None:
    """A unit's range. That of a Support-only counter is not on record."""
    return game.setting("support range") if unit.counter.support_only else unit.ratings.range


def targets(game: State, side: str, at: str) -> list[Unit]:
    """Those that `side` may put forward in a hex: its best by AV or by range, and Real AV before Support."""
    stack = game.stack(at, side)
    units = [unit for unit in stack if unit.ratings.kind is not None]
    units = units or list({it.name: it for unit in stack for it in game.supports(unit)}.values())
    if not units:
        return []
    av = max(unit.ratings.av for unit in units)
    reach = max(reach_of(game, unit) or 1 for unit in units)
    by_av = [unit for unit in units if unit.ratings.av == av]
    by_range = [unit for unit in units if (reach_of(game, unit) or 1) == reach]
    both = [unit for unit in by_av if unit in by_range]
    return both or [unit for unit in units if unit in by_av or unit in by_range]


def modifiers(game: State, firer: Unit, target: Unit, at: str) -> Modifiers:
    host = target  # whose Action Rating counts: for Support, the best unit that it serves in the hex
    supports = []
    if target.at == SUPPORT:
        hosts = (unit for unit in game.stack(at, target.side) if target in game.supports(unit))
        host = max(hosts, key=lambda unit: (unit.ratings.ar, game.prepared(unit)))
        supports = game.supports(host)
    return [
        (f"AV of {firer.name}", firer.ratings.av),
        (f"AR of {firer.name}", firer.ratings.ar),
        ("Double OBJ", int(checks.double_objective(game, at))),
        ("Limited AV", -(firer.ratings.kind == "Limited")),
        (f"AV of {target.name}", -target.ratings.av),
        (f"AR of {host.name}", -host.ratings.ar),
        (
            "Prepared Defense" if game.prepared(host) else "several Supports",
            -(game.prepared(host) or len(supports) > 1),
        ),
        ("Stand Off", -(target.ratings.kind == "Stand Off" and not supports)),
    ]


def odds(game: State, firer: Unit, at: str) -> int:
    """The net modifier against the defender's best choice."""
    units = targets(game, ENEMY[firer.side], at)
    return min(net(modifiers(game, firer, target, at)) for target in units)


def check_engage(game: State, order: Order[Aim]) -> Action:
    unit = checks.actor(game, order, order.what.unit)
    checks.not_failed(game, order)
    if unit.ratings.kind is None:
        raise Refusal("C9", f"{unit.name} has no AV on this side", piece=unit.name)
    if not unit.ratings.fires:
        order.breach("C9", f"{unit.name} is Light AV, which cannot fire", piece=unit.name)
    checks.fit_to_fight(game, order, unit)
    checks.fire_event(game, order, unit)
    here = checks.locate(game, unit.name)

    def at_target(target: str) -> Action:
        at = checks.locate(game, target)
        stack = checks.enemies(game, at, "C9")
        distance = game.grid.distance(here, at)
        units = targets(game, ENEMY[unit.side], at)
        if not units:
            raise Refusal("C9", f"{at} holds no AV and no Support to engage", hint="fire at it, or attack it")
        if distance > unit.ratings.range:
            order.breach("C9", f"{at} is {distance} hexes off, and the range of {unit.name} is {unit.ratings.range}")
        if distance > 1:
            if checks.known_ground(game, at).covers or all(map(game.prepared, stack)):
                order.breach("C9", f"{at} is in terrain or Prepared Defense, so {unit.name} must be adjacent")
            checks.in_sight(game, order, here, at, "C9")
            if any(reach_of(game, it) is None for it in units):
                hint = 'read it off the counter first: "state support range N"'
                raise Unstated("C12", f"the range of {units[0].name} is not known", hint=hint)
        return partial(engage, game, unit, at)

    return order.first(order.what.targets, at_target)


async def engage(game: State, firer: Unit, at: str) -> None:
    act = game.active
    here = checks.locate(game, firer.name)
    checks.spend_fire_event(game, firer)
    game.strain(2)
    game.tell("engagement", f"{firer.name} engages {at}", piece=firer.name, sources=[here], at=at)

    def merit(unit: Unit) -> int:
        return -net(modifiers(game, firer, unit, at))

    units = targets(game, ENEMY[firer.side], at)
    prompt = f"Name the unit in {at} that {firer.name} fires at"
    target = await choices.pick(units, "lead", prompt=prompt, rule="C9", merit=merit)
    column = "Support" if target.at == SUPPORT else "Real AV"
    purpose = f"{firer.name} engages {target.name} in {at}"
    dice = await Roll(2, 6, purpose, modifiers(game, firer, target, at), seat=firer.side, good="high")
    outcome = ENGAGEMENT[column].clamped(dice.total)
    game.looked_up("Engagement Table", column, dice.total, outcome.label)
    if target.screening and outcome.own_loss and outcome.enemy_loss:
        await retreat(game, target, "engagement")
        return
    if game.grid.distance(here, at) <= (reach_of(game, target) or 1):
        game.hurt(firer, outcome.own_loss, "in the Engagement")
        if outcome.traffic:
            act.traffic.append(here)
            game.tell("traffic", f"Traffic is placed in {here}", at=here)
    elif outcome.own_loss:
        game.tell("engagement", f"{firer.name} is out of range of {target.name}, and suffers nothing")
    game.hurt(target, outcome.enemy_loss, "in the Engagement")
    if outcome.drop:
        act.dropped.append(at)
        game.touch(target.side)
        game.tell("support", f"The Support in {at} is dropped until this activation ends", at=at)
    if outcome.retreat:
        await retreat(game, target, outcome.retreat)


async def stopping_engagement(game: State, unit: Unit, here: str) -> None:
    """A Tac unit has entered the zone of control of Real AV: it must engage, and is finished if it cannot."""
    doings = game.active.doings[unit.name]
    if not unit.ratings.fires or unit.screening or len(game.stacks[here]) > STACKING_LIMIT or doings.fires >= 2:
        doings.finished = True
        game.tell("finished", f"{unit.name} cannot engage the AV beside it, and is finished", piece=unit.name, at=here)
        return
    hexes = [
        at
        for at in game.grid.neighbours(here)
        if any(it.ratings.kind is not None and not it.screening for it in game.stack(at, ENEMY[unit.side]))
    ]

    def beside(target: str) -> str:
        at = checks.locate(game, target)
        if at not in hexes:
            raise Refusal("C7.4", f"{unit.name} must engage the AV in {' or '.join(hexes)}", piece=unit.name)
        return at

    def check(order: Order[Aim]) -> str:
        if order.what.unit != unit.name:
            raise Refusal("C7.4", f"{unit.name} must engage first", piece=unit.name)
        return order.first(order.what.targets, beside)

    at = await Ask(
        seat=unit.side,
        prompt=f"{unit.name} has entered an AV zone of control and must engage",
        verbs=("engage",),
        check=check,
        kind="engage",
        rule="C7.4",
        piece=unit.name,
        standing=lambda policy: f"engage {unit.name} at {max(hexes, key=partial(odds, game, unit))}",
        only=f"engage {unit.name} at {hexes[0]}" if len(hexes) == 1 else None,
        options=lambda _: [Option(f"engage {unit.name} at {it}", piece=unit.name, at=it) for it in hexes],
    )
    await engage(game, unit, at)
