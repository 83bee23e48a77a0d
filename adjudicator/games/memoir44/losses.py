"""Lost figures, and what goes with a unit when it leaves its hex or the board."""

from adjudicator.games.memoir44.dice import confirmed
from adjudicator.games.memoir44.medals import award, count_wrecks, settle
from adjudicator.games.memoir44.sides import other
from adjudicator.games.memoir44.state import State
from adjudicator.games.memoir44.units import GONE, Unit
from adjudicator.text import count, listed


async def hit(game: State, unit: Unit, hits: int, cause: str) -> None:
    """As `wound`, for the hits of dice and flags, which a Tiger may shrug off."""
    standing = await confirmed(hits, unit.force, f"the second roll against {unit}", other(unit.side))
    if hits and not standing:
        game.tell("miss", f"{unit} shrugs off {count(hits, 'hit')}", piece=unit.id)
    wound(game, unit, standing, cause)


def wound(game: State, unit: Unit, hits: int, cause: str) -> None:
    """Remove figures. Whatever the cause, the last one gives the other side its medal."""
    hits = min(hits, unit.figures)
    if not hits:
        return
    unit.figures -= hits
    game.destroyed[other(unit.side)] += hits
    story = f"{unit} loses {count(hits, 'figure')} {cause}"
    if unit.figures:
        game.tell("loss", f"{story}, and has {unit.figures} left", piece=unit.id, at=unit.at)
        if unit.wagon and unit.figures == 1:
            _lose_wagon(game, unit)
    else:
        _destroy(game, unit, story)
    count_wrecks(game, unit, hits)
    settle(game)


def _destroy(game: State, unit: Unit, story: str) -> None:
    story += ", and is destroyed"
    if unit.prisoners:
        story += ", with its prisoners"
    game.tell("eliminated", story, piece=unit.id, at=unit.at)
    feat = f"destroying {unit}"
    unit.prisoners = 0
    remove(game, unit, GONE)
    game.hands[unit.side].forfeits += game.box.applies("italian-command", unit.side)
    award(game, other(unit.side), unit.medals, feat)


def remove(game: State, unit: Unit, why: str) -> None:
    vacate(game, unit)
    if unit.wagon:
        _lose_wagon(game, unit)
    game.lift(unit)
    unit.off = why


def vacate(game: State, unit: Unit) -> None:
    """A unit that leaves its hex loses its sandbags, its camouflage, and the targeting markers by it and on it."""
    if "sandbags" in game.ground[unit.here].obstacles:
        game.ground[unit.here] = game.ground[unit.here].without("sandbags")
    unit.camouflaged = False
    unit.marks = ()
    for gun in game.units.values():
        if unit.id in gun.marks:
            gun.marks = tuple(name for name in gun.marks if name != unit.id)


def lose_unseen(unit: Unit) -> None:
    """A unit that is lost before it reaches the board gives no medal."""
    unit.off = GONE
    unit.figures = 0


def _lose_wagon(game: State, train: Unit) -> None:
    """The units that wait to detrain are lost with their side's last wagon."""
    del game.occupant[train.hexes[1]]
    train.wagon = None
    train.full = 1
    story = f"{train} loses its wagon"
    passengers = game.waiting(train.side, "supply-train")
    if passengers and not any(unit.wagon for unit in game.army(train.side)):
        for unit in passengers:
            lose_unseen(unit)
        story += f", with {count(len(passengers), 'unit')} aboard ({listed([unit.force.name for unit in passengers])})"
    game.tell("loss", story, piece=train.id)
