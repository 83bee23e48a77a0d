"""How the board and the counters are drawn."""

from adjudicator.games.beachhead.box import Box
from adjudicator.games.beachhead.data import SPINES
from adjudicator.games.beachhead.notes import FIRE_PLAN
from adjudicator.games.beachhead.state import State
from adjudicator.games.beachhead.tables import COLUMNS
from adjudicator.games.beachhead.units import FIRED, MARKS, Unit
from adjudicator.hexkit.charts import cells_of, edges_of
from adjudicator.hexkit.wording import printed
from adjudicator.rulekit.display import Chart, Edge, Face, Marker, Panel, Scene, Track

_LOOKS = {
    "open": "meadow",
    "grain": "field",
    "brush": "heath",
    "wooden building": "town",
    "stone building": "building",
    "wooden rubble": "rubble",
    "stone rubble": "rubble",
    "light bocage": "bank",
    "hexside building": "building",
} | {word: word for word in ("orchard", "woods", "unknown", "wall", "hedge", "bocage", "building", "road")}
_SYMBOLS = {"leader": "leader", "mg": "weapon", "scw": "weapon", "gun": "antitank", "vehicle": "armour"}
_BADGES = {"wa": "wall advantage", "dm": "desperation", "cx": "exhausted", "prep": "fired", "first": "first fire"}
_BADGES |= {"final": "final fire"}


def chart(box: Box) -> Chart:
    ground = box.ground
    hills = {name: [f"level {level}"] for name, level in ground.level.items() if level}
    return Chart(
        pointy=False,
        cells=cells_of(ground.grid, ground.names.get, features=hills.get),
        sides=edges_of(ground.sides),
        links=[Edge(a, b, "road") for a, b in sorted(ground.roads)],
        looks=_LOOKS,
        caption=box.data.map.caption,
    )


def _values(unit: Unit) -> str:
    counter = unit.counter
    if unit.kind == "leader":
        return f"{unit.morale}{unit.leadership:+}".replace("+0", "-0")
    if unit.personnel:
        return printed(unit.fp, unit.range, unit.morale)
    return counter.gun or (printed(unit.fp, unit.range) if unit.fp else "")


def _nations(game: State) -> dict[str, str]:
    """Of each side, if the types of its counters say."""
    firsts = ((counter.side, counter.label.partition(" ")[0].lower()) for counter in reversed(game.box.data.counters))
    return {side: word for side, word in firsts if word in ("american", "british", "german")}


def _counter(unit: Unit, nation: str) -> str:
    """By its front, whichever side is up."""
    counter = unit.counter
    values = printed(unit.fp, unit.range, counter.morale) if unit.personnel and unit.kind != "leader" else ""
    return " ".join(dict.fromkeys(f"{nation} {counter.label or unit.kind} {values}".lower().split()))


def _face(unit: Unit, nation: str) -> Face:
    details = [unit.counter.label or unit.kind]
    if unit.holder:
        details.append(f"{'held by' if unit.weapon else 'riding'} {unit.holder}")
    if unit.vehicle or unit.kind == "gun":
        details.append(f"facing {SPINES[unit.facing]}")
    if unit.vehicle:
        details += [f"turret {SPINES[unit.turret]}", f"{unit.counter.mp} MP"]
        if unit.corner is not None:
            details.append("in Bypass")
    symbol = _SYMBOLS.get(unit.kind, "infantry" if unit.personnel else "unknown")
    badges = tuple(_BADGES.get(mark, mark) for mark in (*MARKS, *FIRED) if mark in unit.marks)
    return Face(
        unit.id,
        symbol,
        _values(unit),
        badges=badges,
        detail=", ".join(details),
        pictured=True,
        hidden=unit.kind == "stack",
        counter=_counter(unit, nation),
    )


def scene(game: State) -> Scene:
    data = game.box.data
    markers = [Marker(at, "objective", owner, "flag") for at, owner in game.control.items()]
    markers += [Marker(at, f"{COLUMNS[column]} residual") for at, column in game.residual.items()]
    markers += [Marker(a, f"breach {b}") for a, b in sorted(game.breaches)]
    markers += [Marker(at, "rubble", look="rubble") for at in game.rubble]
    rows = [
        (side.name or side.seat, str(side.sniper or "none"), str(game.score(side.seat)), _plan(game, side.seat))
        for side in data.sides
    ]
    need = f" ({data.victory.side} needs {data.victory.need})" if data.victory else ""
    heading = f"Turn {game.turn} of {data.turns}, {game.attacker.capitalize()}: {game.phase}" if game.turn else "Set-up"
    panel = Panel(f"Sides{need}", ("Side", "Sniper number", "Hexes held", "Fire plan"), rows)
    nations = _nations(game)
    faces = {name: _face(unit, nations.get(unit.side, unit.side)) for name, unit in game.units.items()}
    return Scene(heading, faces, markers, [panel], [Track("Turn", game.turn, 1, data.turns)])


def _plan(game: State, seat: str) -> str:
    return "sealed" if (seat, FIRE_PLAN) in game.notes else "none"
