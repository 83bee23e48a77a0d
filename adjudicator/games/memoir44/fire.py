"""Who may battle whom, and with how many dice."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from adjudicator.board.tables import net
from adjudicator.games.memoir44.cover import COLUMN, protection
from adjudicator.games.memoir44.dice import chance, hitting
from adjudicator.games.memoir44.forces import ARMOR, ARTILLERY, BIG_GUN, INFANTRY, SHIP, SNIPER, Force
from adjudicator.games.memoir44.grammar import ANY
from adjudicator.games.memoir44.hexes import distance
from adjudicator.games.memoir44.movement import afloat
from adjudicator.games.memoir44.sides import other
from adjudicator.games.memoir44.sight import obstruction, peak_between, wide_river_between
from adjudicator.games.memoir44.state import Act, State
from adjudicator.games.memoir44.units import Unit
from adjudicator.hexkit.actions import Bar
from adjudicator.hexkit.wording import signed
from adjudicator.rulekit import Order
from adjudicator.text import count, listed

_GUN_ON_A_MOUNTAIN = (3, 3, 2, 2, 1, 1, 1)


class Shot(NamedTuple):
    """A battle that could be declared."""

    unit: Unit
    target: Unit
    at: str  # a train offers two hexes
    range: int
    dice: int
    terms: tuple[tuple[str, int], ...]  # they add up to `dice`
    hitting: tuple[str, ...]  # the faces

    @property
    def chance(self) -> float:
        return chance(self.hitting, self.target.force)

    @property
    def aimed_at(self) -> str:
        return f"{self.target.title} on {self.at}"

    def working(self) -> str:
        """`2 dice (3 at range 1, -1 for the forest)`."""
        dice = count(self.dice, "die", "dice")
        (at_range, base), *changes = self.terms
        if not changes:
            return f"{dice} {at_range}"
        return f"{dice} ({base} {at_range}, {', '.join(signed(changes))})"

    def odds(self) -> str:
        some = 1 - (1 - self.chance) ** self.dice
        return f"{count(self.dice, 'die', 'dice')}, {self.chance:.0%} a hit each, {some:.0%} at least one"


# How many dice


def weapon_of(unit: Unit, act: Act | None) -> Force:
    """How a unit battles now: some do better in a turn in which they have not moved."""
    moved = act is not None and (act.moved or act.advanced)
    return unit.force if moved else unit.force.at_rest or unit.force


def aim(game: State, unit: Unit, act: Act | None, target: Unit, at: str, *, overrun: bool = False) -> Shot | Bar:
    """The dice against one hex of a target, without the checks of `_hindrances`. An Ambush has no `act`."""
    reach = distance(unit.here, at)
    weapon = weapon_of(unit, act)
    by_range = _dice_by_range(game, unit, weapon)
    if not by_range:
        return Bar("5.1", f"{unit} has no guns")
    if reach > len(by_range):
        return Bar("5.1", f"{target.title} on {at} is at range {reach}, and {unit} reaches {len(by_range)}")
    cover = protection(game, unit, weapon, target, at)
    terms = [(f"at range {reach}", by_range[reach - 1]), (f"for the {cover.name}", -cover.dice)]
    for tile in game.ground[unit.here].tiles:
        terms.append((f"from the {tile.name}", -tile.out[COLUMN[unit.kind]]))
    if unit.boats and afloat(game, unit.here):
        terms.append(("from boats", -1))
    if act is not None and (act.bonus_in_overrun or not overrun):
        terms.append(("for the card", act.bonus + act.bonus_up_close if reach == 1 else act.bonus))
    if reach == 1 and unit.figures == unit.full and game.japanese(unit):
        terms.append(("for Japanese infantry at full strength", 1))
    if marks_targets(game, unit) and _marked(game, target, unit.kind):
        terms.append(("for the targeting marker", 1))
    kept = tuple((why, value) for why, value in terms if value)
    symbols = reach == 1 or not game.box.applies("fog", unit.side)
    faces = hitting(target.force, stars=target.kind in weapon.stars, symbols=symbols)
    shot = Shot(unit, target, at, range=reach, dice=net(kept), terms=kept, hitting=faces)
    if shot.dice <= 0:
        return Bar("5.3", f"against {shot.aimed_at}, {unit} would have {shot._replace(dice=0).working()}")
    return shot


def _dice_by_range(game: State, unit: Unit, weapon: Force) -> tuple[int, ...]:
    if _fires_indirectly(unit):
        if marks_targets(game, unit):
            return BIG_GUN.dice
        if game.ground[unit.here].height == "mountain":
            return _GUN_ON_A_MOUNTAIN
    return weapon.dice


def _fires_indirectly(unit: Unit) -> bool:
    return unit.kind == ARTILLERY and not unit.force.needs_sight


def marks_targets(game: State, unit: Unit) -> bool:
    return unit.force.marks or (_fires_indirectly(unit) and game.mans("observers", unit.side))


def _marked(game: State, target: Unit, kind: str) -> bool:
    """Guns share their markers with guns, and warships with warships."""
    return any(target.id in gun.marks and gun.kind == kind for gun in game.units.values())


# What forbids a shot


def silenced(game: State, unit: Unit) -> Bar | None:
    for tile in game.ground[unit.here].tiles:
        if unit.kind in tile.silences:
            return Bar(tile.rule, f"{unit.kind} cannot battle from the {tile.name} on {unit.at}")
    return None


def hidden(target: Unit) -> Bar:
    return Bar("10.camouflage", f"{target} is camouflaged, and only a close assault can target it")


def _hindrances(game: State, act: Act | None, shot: Shot) -> Iterator[Bar]:
    """Every rule that forbids a shot that has dice."""
    unit, target = shot.unit, shot.target
    bar = silenced(game, unit)
    if bar:
        yield bar
    if unit.force is SNIPER and target.kind in (ARMOR, SHIP):
        yield Bar("10.sniper", f"a sniper never targets {'armor' if target.kind == ARMOR else 'a warship'}")
    if shot.range == 1:
        return
    enemy = game.enemy_beside(unit)
    if enemy:
        yield Bar("5.2", f"{unit} is next to {enemy}, and so may battle only an adjacent enemy")
    if act is not None and act.close_only:
        yield Bar("10.japanese", f"after moving two hexes {unit} may only make a close assault")
    if game.dark and game.visibility < shot.range:
        yield Bar("10.night", f"the range is {shot.range}, and visibility is {count(game.visibility, 'hex', 'hexes')}")
    if target.camouflaged:
        yield hidden(target)
    if unit.kind in (INFANTRY, ARMOR) and "wadi" in (game.ground[unit.here].terrain, game.ground[shot.at].terrain):
        yield Bar("10.wadi", f"{unit.kind} battles into or out of a wadi only at range 1, not {shot.range}")
    if unit.kind == INFANTRY and game.box.wide_river and (water := wide_river_between(game, unit.here, shot.at)):
        yield Bar("10.wide-river", f"infantry cannot fire across {water}")
    if weapon_of(unit, act).needs_sight:
        blocker = obstruction(game, unit.here, shot.at)
        if blocker:
            yield Bar("6", f"the line of sight from {unit.at} to {shot.at} is blocked by {blocker}")
    else:
        peak = peak_between(game, unit.here, shot.at)
        if peak:
            yield Bar("11.impassable-peak", f"{unit} cannot fire over {peak}")


def battle_back(game: State, assault: Shot) -> Shot | None:
    """The one die of a Commonwealth unit that has stood a close assault with its last figure."""
    unit, enemy = assault.target, assault.unit
    if unit.nation != "british" or unit.at != assault.at or unit.figures != 1 or enemy.at is None:
        return None
    if not unit.force.dice or silenced(game, unit):
        return None
    faces = hitting(enemy.force, stars=enemy.kind in weapon_of(unit, None).stars)
    return Shot(unit, enemy, enemy.at, range=1, dice=1, terms=(("whatever the terrain", 1),), hitting=faces)


# Choosing a target


def best_shot(game: State, unit: Unit, act: Act | None, target: Unit, *, overrun: bool = False) -> Shot | None:
    """The legal shot at a unit with the most dice."""
    best = None
    for at in target.hexes:
        shot = aim(game, unit, act, target, at, overrun=overrun)
        if isinstance(shot, Bar) or any(_hindrances(game, act, shot)):
            continue
        if best is None or shot.dice > best.dice:
            best = shot
    return best


def shots(game: State, unit: Unit, act: Act | None, *, overrun: bool = False) -> list[Shot]:
    """Every legal shot: the most dice first, then the weakest target, then in the order of the units' numbers."""
    reach = 1 if game.enemy_beside(unit) else len(_dice_by_range(game, unit, weapon_of(unit, act)))
    found = []
    for target in game.army(other(unit.side)):
        if target.wagon or distance(unit.here, target.here) <= reach:
            shot = best_shot(game, unit, act, target, overrun=overrun)
            if shot is not None:
                found.append(shot)
    return sorted(found, key=lambda shot: (-shot.dice, shot.target.figures))


def declare(
    game: State, order: Order[object], unit: Unit, act: Act, targets: Sequence[str], *, overrun: bool = False
) -> Shot:
    """The shot at the first legal target of an order's list."""

    def at_any() -> Shot:
        legal = shots(game, unit, act, overrun=overrun)
        if not legal:
            bar = silenced(game, unit) or Bar("5.1", f"{unit} has no enemy that it can battle")
            raise bar.refusal(unit.id)
        return legal[0]

    def hint() -> str | None:
        legal = [shot.aimed_at for shot in shots(game, unit, act, overrun=overrun)]
        return f"it can battle {listed(legal[:4])}" if legal else None

    def check_target(name: str) -> Shot:
        if name == ANY:
            return at_any()
        target = game.find(name, other(unit.side), "5.1")
        if name == target.id:
            best = best_shot(game, unit, act, target, overrun=overrun)
            if best is not None:
                return best
        at = name if name in target.hexes else min(target.hexes, key=lambda each: distance(unit.here, each))
        shot = aim(game, unit, act, target, at, overrun=overrun)
        if isinstance(shot, Bar):
            raise shot.refusal(unit.id, hint())
        for bar in _hindrances(game, act, shot):
            order.breach(*bar, piece=unit.id, hint=hint())
        return shot

    return order.first(targets, check_target)
