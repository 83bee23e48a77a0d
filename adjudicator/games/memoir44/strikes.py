"""Barrage and Air Power, which roll against enemy units in place of ordering one's own."""

from collections.abc import Sequence
from functools import partial

from adjudicator.games.memoir44.cards import AIR_POWER, BARRAGE, STRIKES
from adjudicator.games.memoir44.combat import suffer
from adjudicator.games.memoir44.dice import hitting, throw
from adjudicator.games.memoir44.drawing import shuffle_early
from adjudicator.games.memoir44.fire import hidden
from adjudicator.games.memoir44.sides import SEATS, other
from adjudicator.games.memoir44.state import Play, State
from adjudicator.games.memoir44.terrain import LAND
from adjudicator.games.memoir44.units import Unit
from adjudicator.hexkit.actions import Action, Bar, refuse_if
from adjudicator.rulekit import Order, Refusal
from adjudicator.text import count, listed


class Strike:
    """The terms of a card that is played as a strike. Any but Barrage is played as Air Power."""

    def __init__(self, game: State, play: Play) -> None:
        self.game = game
        self.card = game.box.cards[BARRAGE if play.card.name == BARRAGE else AIR_POWER]
        self.name = self.card.name
        self.rule = self.card.rule
        self.most_targets = 1 if self.name == BARRAGE else 4
        self.dice = self.card.dice[SEATS.index(play.seat)]

    def hitting(self, target: Unit) -> tuple[str, ...]:
        exposed = target.kind in LAND or self.game.fixed("stars-hit-machines")
        return hitting(target.force, stars=self.card.stars and exposed)


def cannot_strike(game: State, play: Play) -> Bar | None:
    card = play.card
    if play.benefit in STRIKES:
        return None
    if card.name in STRIKES:
        if game.box.applies("no-air-power", play.seat) and not game.dark:
            return Bar("10.no-air-power", "you have no Air Power in this battle, so the card orders one unit")
        if not game.dark:
            return Bar("10.radar", "Air Power was not announced a turn ahead, so it orders one unit")
    elif card.family != "Recon" or not _recon_strikes(game, play.seat):
        return Bar(card.rule, f"{card.name} makes no strike; order units with it")
    if game.dark:
        return Bar("10.night", "before daylight there is no Barrage and no Air Power; the card orders one unit")
    return None


def _recon_strikes(game: State, seat: str) -> bool:
    on_call = game.box.applies("blitz", seat) or game.box.applies("air-strikes", seat)
    return on_call or game.mans("observers", seat) or game.mans("spotters", seat)


def in_reach(play: Play, target: Unit) -> bool:
    """A Recon that is played as Air Power must have a target in its own section."""
    return not play.quota or play.covers(target.parts)


def connected(first: Unit, units: Sequence[Unit]) -> list[Unit]:
    """`first`, then those of `units` that a chain of neighbours joins to it, the nearest first."""
    group = [first]
    for unit in group:
        group += [each for each in units if each not in group and unit.touches(each)]
    return group


def check_strike(game: State, order: Order[tuple[str, ...]]) -> Action:
    play = game.in_force
    refuse_if(cannot_strike(game, play))
    strike = Strike(game, play)
    targets = [game.find(name, other(play.seat), strike.rule) for name in order.what]
    if len({unit.id for unit in targets}) < len(targets):
        raise Refusal(strike.rule, "a target is named twice")
    if len(targets) > strike.most_targets:
        raise Refusal(strike.rule, f"that is {len(targets)} targets, and the card allows {strike.most_targets}")
    for unit in targets:
        if unit.camouflaged:
            raise hidden(unit).refusal()
    group = connected(targets[0], targets)
    if len(group) < len(targets):
        apart = listed([str(unit) for unit in targets if unit not in group])
        raise Refusal(strike.rule, f"the targets must form one connected group, which leaves out {apart}")
    if not any(in_reach(play, unit) for unit in targets):
        raise Refusal("10.blitz", f"at least one target must be in the section of {play.card.name}")
    return partial(_strike, game, strike, targets)


async def _strike(game: State, strike: Strike, targets: Sequence[Unit]) -> None:
    play = game.in_force
    play.draws = 1  # even for a Recon
    game.phase = "battle"
    await shuffle_early(game, play)
    for target in targets:
        if target.at is None:
            continue
        what = f"{strike.name} strikes {target}"
        story = f"{what} with {count(strike.dice, 'die', 'dice')}"
        game.tell("battle", story, sources=[], at=target.at, dice=strike.dice)
        faces = await throw(strike.dice, what, play.seat)
        await suffer(game, target, faces, hit_by=strike.hitting(target), at=target.here, may_ignore_flags=False)
