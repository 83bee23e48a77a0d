"""Ordering units: which ones a card may order, and what its order lets each of them do."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations

from adjudicator.games.memoir44 import cards
from adjudicator.games.memoir44.cards import EVERY, STRIKES
from adjudicator.games.memoir44.dice import STAR
from adjudicator.games.memoir44.drawing import shuffle_early
from adjudicator.games.memoir44.forces import ARMOR, INFANTRY
from adjudicator.games.memoir44.grammar import Chosen
from adjudicator.games.memoir44.movement import fixed
from adjudicator.games.memoir44.recovery import heal, share_out
from adjudicator.games.memoir44.sides import other, title
from adjudicator.games.memoir44.state import Act, Play, State
from adjudicator.games.memoir44.terrain import LAND, SANDBAG_PIECES
from adjudicator.games.memoir44.units import Unit
from adjudicator.hexkit.actions import Action, Bar
from adjudicator.rulekit import Order, Refusal
from adjudicator.text import count, listed

_CENTRE_FIRST = (1, 0, 2)


# What a card amounts to


def as_played(game: State, seat: str, name: str) -> Play:
    """What playing a card now would amount to. A Counter-Attack becomes the card that it copies."""
    deck = game.box.cards
    card, part = deck[name], None
    if name == cards.COUNTER_ATTACK and game.last is not None:
        copied, part = game.last
        card = cards.mirrored(deck[copied], deck)
    if card.name == cards.AIR_POWER and game.box.applies("air-as-bombard", seat):
        card = deck[cards.BOMBARD]
    draws = 2 if card.family == "Recon" else 1
    play = Play(seat, card, held=game.cards_held(seat), units=card.units, part=part, draws=draws)
    marines = game.box.applies("marines", seat)
    if card.quota:
        play.quota = tuple(card.quota[game.box.facing(seat, each)] for each in range(3))
        play.extra = 1 if marines else 0
        play.units = min(EVERY, sum(play.quota) + play.extra)
        play.on_the_move = card.on_the_move and card.on_the_move + play.extra
        return play
    if card.fallback and not any(unit.kind in card.kinds for unit in game.army(seat)):
        play.fall_back()
    if marines and play.units in (1, 4):
        play.units += 1
    if card.name in STRIKES and game.dark:
        play.fall_back()
        play.units += marines and game.fixed("marines-at-night")
    elif card.name == cards.AIR_POWER and game.box.applies("no-air-power", seat):
        play.fall_back()
    return play


def rolls_first(play: Play) -> int:
    """The dice that this card throws before its units are named."""
    if play.benefit == cards.FINEST_HOUR:
        return play.held
    return play.card.dice[0] if play.benefit == cards.MEDICS and play.card.dice else 0


def prompt(play: Play) -> str:
    name = play.card.name
    if play.benefit == cards.BARRAGE:
        return f"Name the target of {name}: strike UNIT"
    if play.benefit == cards.AIR_POWER:
        return f"Name the targets of {name}: strike UNIT"
    if rolls_first(play):
        return f"{name} rolled {', '.join(play.faces)}. List your units, most wanted first: order UNIT, UNIT"
    if not play.units:
        return f"{name} does nothing: end"
    most = "any number of units" if play.units == EVERY else f"up to {count(play.units, 'unit')}"
    if play.on_the_move:
        most += f" in its section, named first, and {play.on_the_move} more anywhere on the move"
    return f"{name} orders {most}: order UNIT, UNIT"


# Which units it may order


def eligible(game: State, play: Play) -> list[Unit]:
    return [unit for unit in game.army(play.seat) if not ineligible(game, play, unit)]


def ineligible(game: State, play: Play, unit: Unit) -> Bar | None:
    """Why this card cannot order this unit, whatever else it orders."""
    card, name = play.card, play.benefit
    if not play.units:
        return Bar(card.rule, f"{card.name} orders no units")
    if play.quota and not play.on_the_move and not play.covers(unit.parts):
        return Bar("2.2", f"{unit} is in {_your(game, play, *sorted(unit.parts))}, where {card.name} orders nobody")
    if name and card.kinds and unit.kind not in card.kinds:
        return Bar(card.rule, f"{name} orders only {listed(card.kinds)}, not {unit}")
    if name == cards.INFANTRY_ASSAULT and play.part is not None and play.part not in unit.parts:
        return Bar(card.rule, f"{unit} is not in {_your(game, play, play.part)}")
    if name == cards.CLOSE_ASSAULT and not game.enemy_beside(unit):
        return Bar(card.rule, f"{name} orders only units next to an enemy, and {unit} is next to none")
    if name == cards.FIREFIGHT and game.enemy_beside(unit):
        return Bar(card.rule, f"{name} orders no unit that is next to an enemy, as {unit} is")
    if name == cards.MEDICS and not unit.damaged:
        return Bar(card.rule, f"{unit} has lost no figures")
    if name == cards.MEDICS and unit.kind not in LAND and game.fixed("no-medics-for-machines"):
        return Bar(card.rule, f"{name} does not repair a {unit.kind}")
    if name == cards.DIG_IN:
        for water in ("ocean", "ford", "river"):
            if game.ground[unit.here].has(water):
                return Bar(card.rule, f"{unit} cannot dig in, as it is in the {water}")
    return None


def too_many(game: State, play: Play, units: Sequence[Unit]) -> Bar | None:
    """Why these units, each of them eligible, cannot be ordered together."""
    card = play.card
    if play.on_the_move:
        moving = [unit.here for unit in on_the_move(play, units)]
        if len(moving) <= play.on_the_move:
            return None
        allowed = f"{card.name} orders {play.units} in its section, and {play.on_the_move} more on the move"
        return Bar("9.breakthrough-deck", f"{allowed}, not {len(moving)} ({', '.join(moving)})")
    if len(units) > play.units:
        rule = "2.2" if play.quota else card.rule
        return Bar(rule, f"{card.name} orders {count(play.units, 'unit')} here, not {len(units)}")
    if play.quota:
        return _over_quota(game, play, units)
    if play.benefit == cards.INFANTRY_ASSAULT and _common_part(units) is None:
        return Bar(card.rule, f"{card.name} orders the infantry of one section, and these units are not all in one")
    if play.benefit == cards.DIG_IN:
        left = max(0, SANDBAG_PIECES - sum("sandbags" in here.obstacles for here in game.ground.values()))
        wanted = sum("sandbags" not in game.ground[unit.here].obstacles for unit in units)
        if wanted > left:
            return Bar(card.rule, f"that needs {wanted} sandbags, and {left} of the {SANDBAG_PIECES} are left")
    return None


def on_the_move(play: Play, units: Sequence[Unit]) -> list[Unit]:
    """The first units named in the card's section take its full orders. These are the rest."""
    if not play.on_the_move:
        return []
    in_full = [unit.id for unit in units if play.covers(unit.parts)][: play.units]
    return [unit for unit in units if unit.id not in in_full]


def _over_quota(game: State, play: Play, units: Sequence[Unit]) -> Bar | None:
    """By Hall's theorem, the units can be shared among the sections unless some group of sections is overfull."""
    live = [part for part, quota in enumerate(play.quota) if quota]
    for size in range(1, len(live)):
        for group in combinations(live, size):
            inside = [unit.here for unit in units if unit.parts.intersection(live) <= set(group)]
            room = sum(play.quota[part] for part in group) + play.extra
            if len(inside) > room:
                allowed = f"{play.card.name} orders {room} in {_your(game, play, *group)}"
                return Bar("2.2", f"{allowed}, not {len(inside)} ({', '.join(inside)})")
    return None


def _common_part(units: Sequence[Unit]) -> int | None:
    for part in _CENTRE_FIRST:
        if all(part in unit.parts for unit in units):
            return part
    return None


def _your(game: State, play: Play, *parts: int) -> str:
    """`your left and centre`."""
    return "your " + listed([game.box.section_name(play.seat, part) for part in parts])


# The `order` line


def check_order(game: State, order: Order[Chosen]) -> Action:
    play, section = game.in_force, order.what.section
    part = None if section is None else game.box.facing(play.seat, section)
    assault = play.benefit == cards.INFANTRY_ASSAULT
    if assault and play.part is not None and part not in (None, play.part):
        raise Refusal("9.counter-attack", f"the copied assault is tied to {_your(game, play, play.part)}")
    units = _named_units(game, play, order, part)
    bar = too_many(game, play, units)
    if bar:
        order.breach(*bar, hint='write "order all in SECTION"' if assault else None)
    if play.benefit == cards.FINEST_HOUR:
        units = _by_the_dice(units, play.faces)
    return partial(_give_orders, game, units, _section_assaulted(play, part, units))


def _named_units(game: State, play: Play, order: Order[Chosen], part: int | None) -> list[Unit]:
    if order.what.units is None:
        return [unit for unit in eligible(game, play) if part is None or part in unit.parts]
    units = [game.find(name, play.seat, "2.2") for name in order.what.units]
    for index, unit in enumerate(units):
        if any(unit is earlier for earlier in units[:index]):
            raise Refusal("2.2", f"{unit} is named twice, and a unit takes one order a turn", piece=unit.id)
        if part is not None and part not in unit.parts:
            raise Refusal("2.2", f"{unit} is not in {_your(game, play, part)}")
        bar = ineligible(game, play, unit)
        if bar:
            hexes = ", ".join(each.here for each in eligible(game, play))
            hint = f"it can order the units on {hexes}" if hexes else 'write "order none" or "end"'
            order.breach(*bar, piece=unit.id, hint=hint)
    return units


def _section_assaulted(play: Play, named: int | None, units: Sequence[Unit]) -> int | None:
    """The part of the page to which an Infantry Assault ties a Counter-Attack."""
    if play.benefit != cards.INFANTRY_ASSAULT:
        return None
    if named is not None:
        return named
    if play.part is not None:
        return play.part
    return _common_part(units) if units else None


def _by_the_dice(wanted: Sequence[Unit], faces: Sequence[str]) -> list[Unit]:
    """Their Finest Hour takes the units in the order named, as far as the dice allow."""
    left = list(faces)
    ordered = []
    for unit in wanted:
        face = unit.kind if unit.kind in left else STAR
        if face in left:
            left.remove(face)
            ordered.append(unit)
    return ordered


async def _give_orders(game: State, units: list[Unit], part: int | None) -> None:
    play = game.in_force
    await shuffle_early(game, play)
    play.part = part
    moving = on_the_move(play, units)
    story = f"{title(play.seat)} order {_roll_call([unit for unit in units if unit not in moving])}"
    if moving:
        story += f". On the move: {_roll_call(moving)}"
    game.tell("order", story, pieces=[unit.id for unit in units])
    if play.benefit == cards.FROM_HQ:
        play.spare = max(0, play.units - len(units))
    if play.benefit == cards.MEDICS and play.faces:
        units = share_out(game, units, play.faces)
    for unit in units:
        if play.benefit == cards.MEDICS and not play.faces and not await heal(game, unit, play.held, cards.MEDICS):
            continue
        play.acts[unit.id] = move_only(game, unit) if unit in moving else grant(game, play, unit)
        if play.benefit == cards.DIG_IN:
            game.ground[unit.here] = game.ground[unit.here].plus("sandbags")
            game.tell("dig", f"{unit} digs in", piece=unit.id, at=unit.at)


def _roll_call(units: Sequence[Unit]) -> str:
    """`the infantry on G3 and H3; the armor on E1`."""
    hexes: dict[str, list[str]] = {}
    for unit in units:
        hexes.setdefault(unit.force.noun, []).append(unit.here)
    return "; ".join(f"the {noun} on {listed(names)}" for noun, names in hexes.items()) or "no units"


# What an order lets a unit do


def plain_order(game: State, unit: Unit) -> Act:
    moves = _allowance(game, unit)
    force = unit.force
    act = Act(moves, min(moves, force.moves_to_battle), road_bonus=force.road_bonus, rooted=fixed(game, unit))
    if unit.kind == INFANTRY and not force.dice:
        act.barred = Bar(force.rule, f"{unit.title} never battles")
    return act


def move_only(game: State, unit: Unit) -> Act:
    act = plain_order(game, unit)
    act.on_the_move = True
    act.barred = Bar("9.breakthrough-deck", f"{unit.title} is on the move, and so cannot battle")
    return act


def _allowance(game: State, unit: Unit) -> int:
    if unit.kind != ARMOR:
        return unit.force.moves
    box = game.box
    slow = unit.slow or box.applies("slow-armor", unit.side) or box.applies("blitz", other(unit.side))
    moves = 2 if slow else unit.force.moves
    depots_lost = sum(name in game.wrecked and box.owner("supply", name) == unit.side for name in box.sites["supply"])
    return max(1, moves - depots_lost)


def grant(game: State, play: Play, unit: Unit) -> Act:
    """A plain order, with the benefits of this card."""
    act = plain_order(game, unit)
    stands_still = Bar(play.card.rule, f"a unit ordered by {play.card.name} may not move")
    match play.benefit:
        case cards.ARMOR_ASSAULT:
            act.bonus_up_close = 1
        case cards.INFANTRY_ASSAULT:
            act.moves = 3
            act.moves_to_battle = max(2, act.moves_to_battle)
        case cards.BOMBARD:
            act.moves = 3
            act.moves_to_battle = 0
            act.battles = 2
        case cards.CLOSE_ASSAULT:
            act.rooted = stands_still
            act.bonus = 1
            act.bonus_in_overrun = False
        case cards.FIREFIGHT:
            act.rooted = stands_still
            act.bonus = 1
            act.stopped = True
        case cards.DIG_IN:
            act.rooted = act.barred = Bar(play.card.rule, "a unit that digs in may neither move nor battle")
        case cards.BEHIND_LINES:
            act.moves = act.moves_to_battle = 3
            act.bonus = 1
            act.raids = True
        case cards.FINEST_HOUR:
            act.bonus = 1
    return act
