"""The steps of an activation that need no orders, and the checks on beginning one (BCS 3). `sequence.py` calls them."""

from adjudicator.games.danger_forward import arrivals, mixing, supply, written_orders
from adjudicator.games.danger_forward.counters import AXIS, OFF_MAP
from adjudicator.games.danger_forward.facts import DailySnafu, HqValues, SupplyClaim
from adjudicator.games.danger_forward.orders import Activate, Again
from adjudicator.games.danger_forward.pieces import EXHAUSTED, FRESH, Activation, Formation, Unit
from adjudicator.games.danger_forward.state import State
from adjudicator.games.danger_forward.tables import SNAFU, Modifiers, fatigue_name
from adjudicator.rulekit import Order, Refusal, Roll
from adjudicator.rulekit.unpublished import Unstated
from adjudicator.text import count


def unused(game: State, side: str) -> list[Formation]:
    """The formations whose activation markers are still in play this turn."""
    return [it for it in game.formations.values() if it.side == side and it.hq and it.name not in game.activated]


def missing_facts(game: State, formation: Formation) -> list[str]:
    """The statements that a SNAFU roll is waiting for."""
    name = formation.name
    needed = ("arty", "second") if formation.airborne else ("radius", "arty", "second")
    lines = []
    unknown = [value for value in needed if getattr(game.fact(HqValues, name), value) is None]
    if unknown:
        lines.append(f"state {name} " + " ".join(f"{value} N" for value in unknown))
    if game.fact(DailySnafu, formation.side, game.day).modifier is None:
        lines.append("state snafu N")
    if not game.terrain.complete and not formation.airborne and game.known.get(SupplyClaim, name) is None:
        lines.append(f"state {name} supply complete [tracks] [crossed]")
    return lines


def check_choice(game: State, seat: str, name: str | None) -> Formation:
    waiting = ", ".join(it.name for it in unused(game, seat))
    if name is None:
        raise Refusal("C1.1", "name the formation", hint=f"yet to activate: {waiting}")
    formation = game.formations[name]
    if formation.side != seat:
        raise Refusal("1", f"{name} is the other side's", hint=f"yet to activate: {waiting}")
    if formation.hq is None:
        raise Refusal("71", f"{name} is not in play", hint=f"yet to activate: {waiting}")
    if name in game.activated:
        raise Refusal("C1.1", f"{name} has had its activation this turn", hint=f"yet to activate: {waiting}")
    return formation


def check_start(game: State, order: Order[Activate | Again], formation: Formation, second: bool) -> None:
    name = formation.name
    prepared = order.what.prepared
    lines = missing_facts(game, formation)
    if lines:
        hint = "read them off your copy first: " + "; ".join(f'"{line}"' for line in lines)
        raise Unstated("C14.1", f"the SNAFU roll of {name} needs values that are not in the pack", hint=hint)
    if prepared is not None:
        written_orders.check_unwritten(game, order, "sets or lifts a Prepared Defense")
    if second and formation.fatigue >= EXHAUSTED:
        order.breach("C2.2", f"{name} is at Fat-4, so it gets no Second Activation")
    if prepared and not formation.prepared:
        if second:
            order.breach("C6.8", "Prepared Defense begins only in an Initial Activation")
        if not game.arty(formation):
            order.breach("C6.8", f"{name} has no Arty Point, and Prepared Defense needs one")
        if supply.blocked(game, formation):
            order.breach("C6.8", f"the MSR of {name} is Blocked, which rules out Prepared Defense")
    if prepared is False and not formation.prepared:
        raise Refusal("C6.8", f"{name} is not in Prepared Defense")
    if not game.terrain.complete and not formation.airborne:
        order.declare("C6.2", f"the supply route of {name} is as stated")
    if not game.terrain.complete and formation.side == AXIS:
        order.declare("49", "only the hexes known or stated to be Beach hexes count for sudden death")
    if not game.setting("outline") and not game.box.formations[name].buddy:
        order.declare("C14.6", f"whether {name} is Mixed is as stated")


def check_recovery(game: State, order: Order, formation: Formation) -> None:
    written_orders.check_unwritten(game, order, "makes a Recovery")
    if formation.used or (game.act is not None and game.act.second):
        order.breach("C4.2", f"a Recovery takes the Initial Activation, and {formation.name} has none left")
    if not supply.route(game, formation).complete:
        order.breach("C4.2", f"a Recovery needs a Complete MSR, and {formation.name} has none")
    if not game.terrain.complete and not formation.airborne:
        order.declare("C6.2", f"the supply route of {formation.name} is as stated")


def recover(game: State, formation: Formation) -> None:
    if formation.fatigue > 0:  # Fresh is never regained.
        formation.fatigue -= 1
    game.tell("recovery", f"{formation.name} recovers, and is at {fatigue_name(formation.fatigue)}")


def prepare(game: State, formation: Formation, prepared: bool | None) -> supply.Route:
    """Check the MSR, set or lift Prepared Defense, and see whether the formation is still Mixed."""
    name = formation.name
    route = supply.route(game, formation)
    if route.complete:
        formation.blocked = 0
        arrivals.join_hq(game, formation)
    elif formation.trains == OFF_MAP:
        formation.blocked = min(2, formation.blocked + 1)
        game.tell("supply", f"The trains of {name} are still off the map: MSR Blocked, level {formation.blocked}")
    else:
        formation.trains = OFF_MAP
        game.tell("supply", f"{name} has no Complete MSR, so its trains go off the map", piece=formation.trains_piece)
    if prepared is None:
        prepared = formation.prepared and game.arty(formation) > 0 and not formation.blocked
    if prepared != formation.prepared:
        formation.prepared = prepared
        game.tell("prepared", f"{name} {'enters' if prepared else 'leaves'} Prepared Defense")
    mixing.unmix(game, formation)
    if formation.mixed:
        formation.coordination = True
    return route


def snafu_modifiers(game: State, formation: Formation, route: supply.Route) -> Modifiers:
    modifiers = [
        (fatigue_name(formation.fatigue), -formation.fatigue),
        ("Coordination", -formation.coordination),
        ("Mixed", -bool(formation.mixed)),
        (f"{game.day} July", game.fact(DailySnafu, formation.side, game.day).modifier or 0),
    ]
    if not route.complete:
        return [*modifiers, ("trains off the map", -3), ("MSR Blocked", -formation.blocked)]
    return [
        *modifiers,
        ("trains at Optimal Distance", int(route.optimal)),
        ("Ghost trains", -formation.ghost),
        ("Crossing the Streams", -supply.crosses(game, formation, route)),
        ("MSR over tracks", -route.tracks),
    ]


async def roll_snafu(game: State, formation: Formation, route: supply.Route, second: bool) -> None:
    """The SNAFU roll, which leaves `game.act` ready for orders."""
    modifiers = snafu_modifiers(game, formation, route)
    dice = await Roll(2, 6, f"SNAFU for {formation.name}", modifiers, seat=formation.side, good="high")
    rolled = SNAFU.clamped(dice.total)
    result = "Partial" if rolled == "Full" and formation.prepared else rolled
    level = ("Fail", "Partial", "Full").index(result)
    arty = game.arty(formation) * level // 2
    effect = f"{count(level, 'OBJ')}, {('no', 'half', 'full')[level]} movement, {count(arty, 'Arty Point')}"
    if result != rolled:
        effect = f"held to Partial by Prepared Defense: {effect}"
    game.looked_up("SNAFU Table", "", dice.total, rolled, effect)
    formation.coordination = bool(formation.mixed)
    game.act = Activation(
        formation.name,
        second=second,
        snafu=result.lower(),
        arty=arty,
        objectives_left=level,
        out_of_command=_out_of_command(game, formation),
        strain=2 if second else 0,
    )
    game.named.update(snafu=result.lower(), activation="second" if second else "initial")


def _out_of_command(game: State, formation: Formation) -> tuple[str, ...]:
    strays = [unit.name for unit, _ in game.fielded(formation.name) if not game.in_command(unit)]
    if game.where(supply.FARGO) == "Entry A" and game.units[supply.FARGO].formation == formation.name:
        strays.append(supply.FARGO)  # 2.4
    return tuple(strays)


def clean_up(game: State, formation: Formation) -> Activation:
    """Take the activation's markers off the map, and turn the trains over if need be. Returns what was done in it."""
    act = game.active
    for unit, at in game.fielded(formation.name):
        game.seize(unit, at)  # The HQ may have come within range since the unit got there.
    game.act = None
    game.touch()
    if not formation.airborne and formation.trains != OFF_MAP:
        ghost = not supply.route(game, formation).optimal or act.trains_moved or formation.hq_piece in act.retreated
        if ghost != formation.ghost:
            change = "turn to their Ghost side" if ghost else "are no longer on their Ghost side"
            game.tell("supply", f"The trains of {formation.name} {change}")
        formation.ghost = ghost
    return act


async def roll_fatigue(game: State, formation: Formation, done: Activation) -> None:
    if not done.strain or done.snafu == "fail" or formation.fatigue >= EXHAUSTED:
        return
    rises = "1" if done.strain == 1 else f"1-{done.strain}"
    die = await Roll(1, 6, f"Fatigue for {formation.name}, rising on {rises}", seat=formation.side, good="high")
    game.looked_up("Fatigue", rises, die.total, "Rises" if die.total <= done.strain else "No change")
    if die.total <= done.strain:
        game.tire(formation)


def isolate(game: State, formation: Formation) -> None:
    """Each fault costs a unit one step. All are judged before any unit is removed."""
    if formation.airborne:  # 2.2b
        return
    judged = [(unit, _faults(game, formation, unit)) for unit, _ in game.fielded(formation.name)]
    for unit, faults in judged:
        game.hurt(unit, len(faults), f"to Isolation ({', '.join(faults)})")


def _faults(game: State, formation: Formation, unit: Unit) -> list[str]:
    faults = []
    if not game.in_command(unit):
        faults.append("out of Command Radius")
    if not supply.safe_path(game, unit):
        faults.append("without a Safe Path")
    if not faults or supply.fargo_supplied(game, unit):
        return []
    if formation.blocked:
        faults.append("with its MSR Blocked")
    return faults


async def roll_for_second(game: State, formation: Formation) -> bool:
    needed = game.fact(HqValues, formation.name).second or 0
    purpose = f"Second Activation of {formation.name}, on {needed} or more"
    modifiers = [("Fresh", int(formation.fatigue == FRESH))]
    die = await Roll(1, 6, purpose, modifiers, seat=formation.side, good="high")
    game.looked_up("Second Activation", f"{needed}+", die.total, "Granted" if die.total >= needed else "Denied")
    return die.total >= needed
