"""Who may battle whom, and with how many dice."""

from collections.abc import Iterator
from typing import NamedTuple

from adjudicator.games.memoir44.forces import ARMOR, ARTILLERY, BIG_GUN, DIE, INFANTRY, SHIP, SNIPER, hitting
from adjudicator.games.memoir44.hexes import ALLIES, distance, other
from adjudicator.games.memoir44.movement import afloat
from adjudicator.games.memoir44.sight import obstruction, peak_between, same_heights
from adjudicator.games.memoir44.state import DAYLIGHT, Act, Bar, State, Unit
from adjudicator.games.memoir44.terrain import CAVES, EVERY_FLAG, Tile
from adjudicator.text import count

_COLUMN = {INFANTRY: 0, ARMOR: 1, ARTILLERY: 2, SHIP: 2}
_ON_A_MOUNTAIN = (3, 3, 2, 2, 1, 1, 1)


class Shot(NamedTuple):
    """A battle that could be declared. `terms` add up to `dice`."""

    unit: Unit
    target: Unit
    at: str
    range: int
    dice: int
    terms: tuple[tuple[str, int], ...]

    @property
    def hitting(self) -> tuple[str, ...]:
        return hitting(self.target.force, stars=self.unit.force is SNIPER)

    @property
    def chance(self) -> float:
        """Of a hit, for each die. It is for display and for bots."""
        return sum(face in self.hitting for face in DIE) / len(DIE)

    def working(self) -> str:
        (start, base), *rest = self.terms
        return ", ".join([f"{base} {start}", *(f"{value:+d} {name}" for name, value in rest)])


def marks_targets(game: State, unit: Unit) -> bool:
    return unit.force.marks or (unit.kind == ARTILLERY and game.mans("observers", unit.side))


def dice_by_range(game: State, unit: Unit) -> tuple[int, ...]:
    if unit.kind == ARTILLERY:
        if marks_targets(game, unit):
            return BIG_GUN.dice
        if game.ground[unit.here].height == "mountain":
            return _ON_A_MOUNTAIN
    return unit.force.dice


def shelters(game: State, unit: Unit, name: str) -> Iterator[Tile]:
    """The tiles of a hex whose protection and flags this unit would enjoy."""
    for tile in game.ground[name].tiles:
        owner = ALLIES if tile.name == "sea wall" else game.plan.owners.get(name) if tile.name == "bunker" else None
        if owner in (None, unit.side):
            yield tile


def in_cave(game: State, unit: Unit, name: str) -> bool:
    return game.ground[name].terrain in CAVES and game.japanese(unit)


def flags_ignored(game: State, unit: Unit, name: str) -> tuple[int, int]:
    """The flags that a unit attacked in this hex must ignore, and the most that it may."""
    tiles = (tile for tile in shelters(game, unit, name) if tile.name != "trenches" or unit.kind == INFANTRY)
    most = max(unit.force.flags, int(unit.stubborn), *(tile.flags for tile in tiles), 0)
    if not game.japanese(unit):
        return 0, most
    most = EVERY_FLAG if in_cave(game, unit, name) else most + 1
    return most, most


def _protection(game: State, unit: Unit, target: Unit, at: str, reach: int) -> tuple[str, int]:
    column, best = _COLUMN[unit.kind], ("", 0)
    for tile in shelters(game, target, at):
        level = same_heights(game, unit.here, at) if tile.height == "mountain" else game.ground[unit.here].height
        if tile.cover[column] > best[1] and not (tile.height and level):
            best = tile.name, tile.cover[column]
    if column < 2 and in_cave(game, target, at):
        best = "cave", 2
    most = unit.force.cover_up_close if reach == 1 else unit.force.cover_at_range
    return best if most is None else (best[0], min(best[1], most))


def aim(game: State, unit: Unit, act: Act | None, target: Unit, at: str, *, overrun: bool = False) -> Shot | Bar:
    """The dice against one hex of a target, without the checks of `hindrances`. An Ambush has no `act`."""
    reach, table = distance(unit.here, at), dice_by_range(game, unit)
    if not table:
        return Bar("5.1", f"{unit.id} has no guns")
    if reach > len(table):
        return Bar("5.1", f"{target.id} on {at} is at range {reach}, and {unit.id} reaches {len(table)}")
    cover, lost = _protection(game, unit, target, at, reach)
    terms = [(f"at range {reach}", table[reach - 1]), (f"for the {cover}", -lost)]
    terms += [(f"from the {tile.name}", -tile.out[_COLUMN[unit.kind]]) for tile in game.ground[unit.here].tiles]
    if unit.boats and afloat(game, unit.here):
        terms.append(("from boats", -1))
    if act is not None and (act.bonus_in_overrun or not overrun):
        terms.append(("for the card", act.bonus + (act.bonus_up_close if reach == 1 else 0)))
    if reach == 1 and unit.figures == unit.full and game.japanese(unit):
        terms.append(("for Japanese infantry at full strength", 1))
    if marks_targets(game, unit) and marked(game, target, unit.kind):
        terms.append(("for the targeting marker", 1))
    kept = tuple(term for term in terms if term[1])
    shot = Shot(unit, target, at, reach, sum(value for _, value in kept), kept)
    if shot.dice <= 0:
        return Bar("5.3", f"{unit.id} would have no dice against {target.id} ({shot.working()})")
    return shot


def marked(game: State, target: Unit, kind: str) -> bool:
    return any(target.id in gun.marks and gun.kind == kind for gun in game.units.values() if gun.marks)


def silenced(game: State, unit: Unit) -> Bar | None:
    for tile in game.ground[unit.here].tiles:
        if unit.kind in tile.silences:
            return Bar(tile.rule, f"{unit.kind} cannot battle from the {tile.name} on {unit.at}")
    return None


def hindrances(game: State, act: Act | None, shot: Shot) -> Iterator[Bar]:
    """Every rule that forbids a shot that has dice."""
    unit, target, at, reach = shot[:4]
    if bar := silenced(game, unit):
        yield bar
    if unit.force is SNIPER and target.kind in (ARMOR, SHIP):
        yield Bar("10.sniper", f"a sniper never targets {'armor' if target.kind == ARMOR else 'a warship'}")
    if reach == 1:
        return
    if (near := game.enemy_beside(unit)) is not None:
        yield Bar("5.2", f"{unit.id} is next to {near.id} on {near.at}, and so may battle only an adjacent enemy")
    if act is not None and act.close_only:
        yield Bar("10.japanese", f"after moving two hexes {unit.id} may only make a close assault")
    if game.visibility < min(reach, DAYLIGHT):
        yield Bar("10.night", f"the range is {reach}, and visibility is {count(game.visibility, 'hex', 'hexes')}")
    if target.camouflaged:
        yield Bar("10.camouflage", f"{target.id} is camouflaged, and only a close assault can target it")
    if unit.kind in (INFANTRY, ARMOR) and "wadi" in (game.ground[unit.here].terrain, game.ground[at].terrain):
        yield Bar("10.wadi", f"{unit.kind} battles into or out of a wadi only at range 1, not {reach}")
    if unit.force.needs_sight:
        if blocker := obstruction(game, unit.here, at):
            yield Bar("6", f"the line of sight from {unit.at} to {at} is blocked by {blocker}")
    elif blocker := peak_between(game, unit.here, at):
        yield Bar("11.impassable-peak", f"{unit.id} cannot fire over {blocker}")


def best_shot(game: State, unit: Unit, act: Act | None, target: Unit, *, overrun: bool = False) -> Shot | None:
    """The legal shot at a unit with the most dice: a train offers two hexes."""
    best = None
    for at in target.hexes:
        shot = aim(game, unit, act, target, at, overrun=overrun)
        if isinstance(shot, Shot) and (best is None or shot.dice > best.dice) and not any(hindrances(game, act, shot)):
            best = shot
    return best


def shots(game: State, unit: Unit, act: Act | None, *, overrun: bool = False) -> list[Shot]:
    """Every legal shot: the most dice first, then the weakest target, then in the order of the units' numbers."""
    reach = 1 if game.enemy_beside(unit) else len(dice_by_range(game, unit))
    here, enemy = unit.here, other(unit.side)
    near = (
        target
        for target in game.units.values()
        if target.side == enemy and target.at and (target.wagon or distance(here, target.at) <= reach)
    )
    found = filter(None, (best_shot(game, unit, act, target, overrun=overrun) for target in near))
    return sorted(found, key=lambda shot: (-shot.dice, shot.target.figures))
