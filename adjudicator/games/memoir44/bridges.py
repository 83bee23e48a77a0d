"""Blowing a bridge and building a pontoon, each of which takes a whole card."""

from functools import partial

from adjudicator.games.memoir44.dice import STAR, throw
from adjudicator.games.memoir44.drawing import shuffle_early
from adjudicator.games.memoir44.hexes import PARTS
from adjudicator.games.memoir44.losses import wound
from adjudicator.games.memoir44.medals import award, settle
from adjudicator.games.memoir44.sides import title
from adjudicator.games.memoir44.state import Play, State
from adjudicator.games.memoir44.terrain import BRIDGES
from adjudicator.hexkit.actions import Action, Bar, first_hex
from adjudicator.rulekit import Order
from adjudicator.text import count

_FOR_THE_CARD, _BY_DICE = "blow-bridges", "blow-bridges-dice"


def blowing_rule(game: State, seat: str) -> str | None:
    """The special rule by which a side may blow bridges."""
    for rule in (_FOR_THE_CARD, _BY_DICE):
        if game.box.applies(rule, seat):
            return rule
    return None


def cannot_blow(game: State, play: Play, name: str) -> Bar | None:
    rule = blowing_rule(game, play.seat)
    if rule is None:
        return Bar("10.blow-bridges", "this scenario does not let you blow bridges")
    if not any(map(game.ground[name].has, BRIDGES)) or not game.box.data.rules[rule].allows(name):
        return Bar("10.blow-bridges", f"there is no bridge on {name} that may be blown")
    if game.box.data.rules[rule].beside and not any(game.holds(play.seat, it) for it in game.box.next_to[name]):
        return Bar("10.blow-bridges", f"it takes a unit of yours next to the bridge on {name}")
    if not play.covers(PARTS[name]):
        return Bar("10.blow-bridges", f"it takes a section card for the section of {name}, not {play.card.name}")
    if rule == _FOR_THE_CARD and game.cards_held(play.seat) < game.fewest_cards(play.seat):
        return Bar("10.blow-bridges", "the card is not replaced, and your hand is too small to spare it")
    return None


def check_blow(game: State, order: Order[tuple[str, ...]]) -> Action:
    name = first_hex(order, order.what, partial(cannot_blow, game, game.in_force))
    return partial(_blow, game, name)


async def _blow(game: State, name: str) -> None:
    play = game.in_force
    rule = blowing_rule(game, play.seat)
    assert rule is not None
    play.draws = 1 if rule == _BY_DICE else 0
    await shuffle_early(game, play)
    if rule == _BY_DICE:
        faces = await throw(2, f"blowing the bridge on {name}", play.seat)
        if STAR not in faces:
            game.tell("bridge", f"No star: the bridge on {name} stands", at=name)
            return
    game.ground[name] = game.ground[name].without(*BRIDGES)
    game.tell("bridge", f"{title(play.seat)} blow the bridge on {name}", at=name)
    award(game, play.seat, game.box.data.rules[rule].medals, f"the bridge on {name}")
    unit = game.occupant.get(name)
    if unit is not None:
        # A train's last figure is its locomotive, which outlives a wagon that falls.
        lost = unit.figures - 1 if unit.wagon == name else unit.figures
        wound(game, unit, lost, "with the bridge")
    settle(game)


def cannot_build(game: State, play: Play, name: str) -> Bar | None:
    if not game.box.applies("pontoons", play.seat):
        return Bar("10.pontoons", "this scenario does not let you build pontoon bridges")
    pontoons = game.box.data.rules["pontoons"]
    if game.pontoons[play.seat] >= pontoons.count:
        return Bar("10.pontoons", f"you have built your {count(pontoons.count, 'pontoon bridge')}")
    if not game.ground[name].has("river") or not pontoons.allows(name):
        return Bar("10.pontoons", f"{name} is not an unbridged river hex where a pontoon may go")
    if play.card.family != "Attack" or not play.covers(PARTS[name]):
        return Bar("10.pontoons", f"it takes an Attack card for the section of {name}, not {play.card.name}")
    return None


def check_build(game: State, order: Order[tuple[str, ...]]) -> Action:
    name = first_hex(order, order.what, partial(cannot_build, game, game.in_force))
    return partial(_build, game, name)


async def _build(game: State, name: str) -> None:
    play = game.in_force
    await shuffle_early(game, play)
    game.pontoons[play.seat] += 1
    game.ground[name] = game.ground[name].plus("pontoon")
    game.tell("bridge", f"{title(play.seat)} build a pontoon bridge on {name}", at=name)
