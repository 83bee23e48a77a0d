"""The campaign above the battles: weather, support, tactical points, the review, desertion, evacuation and victory."""

from adjudicator.games.sicily.box import ABSENT, ALLIES, AXIS, ELIMINATED, EVACUATED, LAST_TURN, WAITING
from adjudicator.games.sicily.island import CATANIA, MESSINA, PALERMO, SYRACUSE
from adjudicator.games.sicily.movement import REVIEW, held_back
from adjudicator.games.sicily.state import State
from adjudicator.hexkit.actions import Action
from adjudicator.rulekit import Order, Refusal, Result, Roll, draw_from
from adjudicator.text import count

COUNTS = (3, 6, 9, 12, 15, 18, LAST_TURN)
WEATHER, VARIABLE = "Weather", "Variable Reinforcements"
_BOMBING_SUPPORT = 8


def take_count(game: State) -> int:
    held = game.counts[game.turn] = game.captured()
    total = game.tactical_points(held)
    fields = game.airfields_among(held)
    story = (
        f"Tactical points on turn {game.turn}: {total - fields} for places and {fields} for airfields, {total} in all"
    )
    game.tell("count", story, total=total)
    return total


async def draw_units(game: State, entry: str, number: int, purpose: str) -> list[str]:
    """Units still out of the game, chosen at random."""
    cup = [name for name, unit in game.counters.items() if unit.entry == entry and game.off.get(name) == ABSENT]
    drawn = []
    for _ in range(min(number, len(cup))):
        drawn.append(await draw_from(cup, purpose, AXIS))
        cup.remove(drawn[-1])
    return drawn


async def variable_reinforcements(game: State, shortfall: int, why: str) -> None:
    """One unit for every 6 that a die and the shortfall come to over 6, and at most two: so none at par."""
    roll = await Roll(1, 6, "Axis variable reinforcements", [(why, shortfall)], AXIS, good="high")
    number = max(0, min(2, (roll.total - 1) // 6))
    game.looked_up(VARIABLE, "", roll.total, str(number or "-"), count(number, "unit"))
    for name in await draw_units(game, "variable", number, "which variable reinforcement"):
        game.off[name] = WAITING
        game.tell("reinforcement", f"{name} is released to the Axis", piece=name)


def _weather(roll: int, storm: int) -> str:
    if roll >= storm:
        return "storm"
    return "wind" if roll == storm - 1 else "fair"


async def begin_turn(game: State) -> None:
    """What comes before play in each game-turn."""
    if game.box.options.weather == "historical":
        game.weather = "wind" if game.turn == 1 else "fair"
    elif "storm" in game.numbers:
        roll = (await Roll(1, 6, f"weather for turn {game.turn}")).total
        game.weather = _weather(roll, game.numbers["storm"])
        game.looked_up(WEATHER, "", roll, game.weather)
    if game.box.options.chits == "three-turns" and game.turn % 3 == 1 and game.chits:
        game.chits.clear()
        game.tell("chit", "Every strength chit goes back into its cup")
    if game.turn in COUNTS[:-1]:
        total = take_count(game)
        par = game.numbers.get(f"par {game.turn}")
        if par is not None and not game.box.landing:
            await variable_reinforcements(game, par - total, f"for {total} tactical points against {par}")


def _earn(game: State, side: str, points: int, why: str) -> None:
    game.support[side] = min(game.numbers["most support"], game.support[side] + points)
    game.tell("support", f"Support points for the {side}: {points} {why}, making {game.support[side]}", points=points)


def open_accounts(game: State) -> None:
    ports = ("allied support", "major port support", "minor port support")
    if game.has("first support", "most support", "airfields a support point", *ports):
        game.support = dict.fromkeys((ALLIES, AXIS), game.numbers["first support"])


def allied_support(game: State) -> None:
    """Support points are saved up; air and naval points are not."""
    numbers = game.numbers
    game.points = {}
    game.bombing = game.interdiction = False
    if game.support:
        ports = sum(numbers[f"{game.island.ports[place]} port support"] for place in game.allied_ports())
        _earn(game, ALLIES, numbers["allied support"] + ports, "from the beaches and ports")
    if game.has("air points", "airfields an air point"):
        extra = game.airfields_among(game.captured()) // numbers["airfields an air point"]
        game.points["air"] = 0 if game.weather == "storm" else numbers["air points"] + extra
    if game.has("us naval points", "us naval last turn", "palermo naval points"):
        if game.turn <= numbers["us naval last turn"]:
            game.points["us naval"] = numbers["us naval points"]
        else:
            game.points["us naval"] = numbers["palermo naval points"] if PALERMO in game.allied else 0
    if "uk naval points" in numbers:
        game.points["uk naval"] = numbers["uk naval points"]


async def axis_support(game: State) -> None:
    for kind in ("axis air", "anti-shipping"):
        if game.has(f"{kind} points"):
            game.points[kind] = game.numbers[f"{kind} points"]
    if not game.support:
        return
    if game.bombing:
        _earn(game, AXIS, _BOMBING_SUPPORT, "while the bombers are busy elsewhere")
        return
    lost = game.airfields_among(game.captured()) // game.numbers["airfields a support point"]
    roll = await Roll(1, 6, "Axis support points", [("for airfields lost", -lost)], AXIS, good="high")
    _earn(game, AXIS, max(0, roll.total), "from the mainland")


def _check_effort(game: State, order: Order, rule: str, done: bool, figure: str) -> int:
    if game.side != ALLIES:
        raise Refusal(rule, f'only the Allies can order "{order.verb}"')
    if done:
        raise Refusal(rule, f'"{order.verb}" has already been ordered this turn')
    if figure not in game.numbers:
        order.declare(rule, "the pack does not say what it costs")
    return game.numbers.get(figure, 0)


def bomb(game: State, order: Order[None]) -> Action:
    cost = _check_effort(game, order, "41", game.bombing, "bombing cost")
    if game.weather == "storm":
        order.breach("54", "the bombers cannot fly in a storm")

    def act() -> None:
        game.bombing = True
        game.spent += cost
        if "air" in game.points:
            game.points["air"] += game.numbers.get("bombing air", 0)
        game.tell(
            "bombing", f"The Allies call for emergency bombing: the Axis will get {_BOMBING_SUPPORT} support points"
        )

    return act


def interdict(game: State, order: Order[None]) -> Action:
    cost = _check_effort(game, order, "53", game.interdiction, "interdiction cost")

    def act() -> None:
        game.interdiction = True
        game.spent += cost
        game.tell("interdiction", "The Allies order maximum interdiction of the strait")

    return act


async def _interdicted(game: State, what: str) -> bool:
    hit = game.numbers.get("interdiction hit")
    if not game.interdiction or hit is None:
        return False
    return (await Roll(1, 6, f"interdiction of {what}: a hit on {hit} or less", seat=ALLIES, good="low")).total <= hit


async def bombard_guns(game: State) -> None:
    if game.guns_lost < game.numbers.get("off-map guns", 0) and await _interdicted(game, "the off-map artillery"):
        game.lose_gun()


def evacuate(game: State, order: Order[tuple[str, ...]]) -> Action:
    names = order.what
    if game.side != AXIS:
        raise Refusal("53", "only the Axis evacuates")
    for name in names:
        place = game.standing(name)
        nation = game.counters[name].nation
        if place != MESSINA and "ferry" in game.numbers:
            order.breach("53", f"{name} is at {place}, and the ferries leave from Messina ({MESSINA})")
        first = game.numbers.get(f"{nation} evacuation turn", 0)
        if game.turn < first:
            order.breach(
                "53", f"{nation.title()} units may cross from turn {first}, and this is turn {game.turn}", piece=name
            )
    total = game.tally.get("ferry", 0) + len(names)
    most = game.numbers.get("ferry")
    if most is None:
        order.declare("53", "the pack does not give the terms of evacuation")
    elif total > most:
        order.breach("53", f"that makes {total} units this turn, and the ferries carry {most}")

    async def act() -> None:
        game.count("ferry", len(names))
        for name in names:
            if game.full_steps(name) and await _interdicted(game, name):
                game.hurt(name, 1, " in the strait")
            if name in game.at:
                game.remove(name, EVACUATED)
                game.tell("evacuation", f"{name} crosses to the mainland", piece=name, at=MESSINA)

    return act


async def desertion(game: State) -> None:
    """From turn 2, for each Italian unit that has no German with it, and is short of supply or next to the Allies."""
    if game.turn < 2 or not game.has("desertion", "collapse turn"):
        return
    zones = game.zones(ALLIES)
    for name in game.on_map(AXIS):
        unit = game.counters[name]
        place = game.at[name]
        if unit.nation != "italian" or held_back(game, name) or not (place in zones or name in game.short):
            continue
        if any(game.counters[other].nation == "german" for other in game.stacks[place]):
            continue
        most = game.numbers["desertion"]
        if unit.kind == "coastal" or name in game.short:
            most += 1
        if game.turn >= game.numbers["collapse turn"]:
            most += 1
        if (await Roll(1, 6, f"{name} deserts on {most} or less", seat=AXIS, good="high")).total <= most:
            game.remove(name, ELIMINATED)
            game.losses.pop(name, None)
            game.tell("desertion", f"{name} deserts", piece=name, at=place)


def review(game: State) -> None:
    """Once the armies have linked up, from the end of turn 2, one of the three restrictions applies (24.27)."""
    if not game.has(*REVIEW) or game.yellow_until is not None or game.turn < 2:
        return
    us, uk = ({game.at[it] for it in game.on_map(ALLIES) if game.counters[it].nation == army} for army in ("us", "uk"))
    if not any(game.grid.distance(a, b) <= game.numbers["link-up"] for a in us for b in uk):
        return
    if CATANIA in game.allied:
        game.restriction = 3
        game.boundary = game.numbers["catania boundary"]
        game.yellow_until = game.turn
        story = f"Catania has fallen, so the boundary moves only to column {game.boundary}"
    elif SYRACUSE in game.allied:
        game.restriction = 2
        game.boundary = game.numbers["road boundary"]
        game.yellow_until = game.turn + 1
        story = f"the British take over the Vizzini road, and the boundary moves to column {game.boundary}"
    else:
        game.restriction = 1
        game.yellow_until = game.turn + game.numbers["stalled turns"]
        story = "the British are stalled at their beachhead"
    game.tell(
        "review", f"The Allied front is continuous: {story}. The Yellow Line holds through turn {game.yellow_until}"
    )


def judge(game: State) -> Result | None:
    """None if the pack does not say what wins."""
    needed = game.numbers.get(game.box.victory)
    if needed is None:
        return None
    if game.box.landing:
        lead = game.tactical_points(game.captured())
        sums = f"the Allies have {lead} tactical points, and need {needed}"
    else:
        allies, axis = game.score(ALLIES), game.score(AXIS)
        lead = allies - axis
        sums = f"{allies} victory points to {axis}, a lead of {lead} where the Allies need {needed}"
    return Result(ALLIES, f"The Allies win: {sums}") if lead >= needed else Result(AXIS, f"The Axis wins: {sums}")
