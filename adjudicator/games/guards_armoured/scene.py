"""The map and the counters, for views."""

from adjudicator.games.guards_armoured.box import Box
from adjudicator.games.guards_armoured.data import Formation, turn_label
from adjudicator.games.guards_armoured.state import State
from adjudicator.hexkit.charts import cells_of, edges_of
from adjudicator.hexkit.wording import printed
from adjudicator.rulekit.display import Chart, Face, Marker, Panel, Scene

_LOOKS = {
    "field": "meadow",
    "forest": "woods",
    "village": "town",
    "swamp": "marsh",
    "railway": "rail",
    "trail": "track",
}
_WORKS = {"trench": "trench", "minefield": "mines", "dragon's teeth": "teeth", "bunker": "bunker"}


def chart(box: Box) -> Chart:
    towns = {name: "town" for place in box.places.values() for name in place.hexes}
    labels = {place.hexes[0]: place.name for place in box.places.values()}
    entries = {place: [f"entry {name}"] for name, place in box.data.entries.items()}
    bridges = {pair: "bridge" for pair in box.sides if pair in box.roads}
    return Chart(
        pointy=False,
        cells=cells_of(box.grid, (towns | box.terrain).get, labels.get, entries.get),
        sides=edges_of(box.sides) + edges_of(bridges),
        links=edges_of(box.roads),
        looks=_LOOKS,
        caption=_caption(box),
    )


def _caption(box: Box) -> str:
    if box.stand_ins:
        return (
            "A stand-in map of our own, not the publisher's: only the eight places are theirs. North is to the right."
        )
    if box.terrain:
        return "The map as the players supplied it."
    return "Only the places named in the player aid are known; the terrain and the map's edges are not."


def scene(game: State) -> Scene:
    box = game.box
    heading = [turn_label(game.turn), game.weather, f"{game.active} is active" if game.active else game.phase]
    markers = [Marker(place, kind, look=_WORKS.get(kind, "")) for place, kind in game.forts.items()]
    printed_entries = game.pack.data.entries
    markers += [Marker(place, f"entry {name}") for name, place in game.entries.items() if name not in printed_entries]
    if box.stand_ins:
        objective = box.stand_ins.objective
        markers.append(Marker(objective, "objective", game.occupier(objective), "flag"))
    markers += [Marker(row.hex, "objective", game.holder(row), "flag") for row in box.data.objectives or ()]
    formations = [_row(game, formation) for formation in box.formations.values()]
    panels = [Panel("Formations", ("Formation", "Side", "On map", "Now"), formations)]
    if box.data.levels:
        levels = sorted(box.data.levels, key=lambda row: -row.lead)
        rows = [(str(row.lead), row.winner, row.name or "") for row in levels]
        panels.append(Panel("Levels of victory", ("British lead", "Winner", "Level"), rows))
    if game.drawn:
        chits = [(str(chit), box.data.events.get(str(chit), "")) for chit in game.drawn]
        panels.append(Panel("Event chits out of the cup", ("Chit", "Effect"), chits))
    return Scene(", ".join(filter(None, heading)), {unit: _face(game, unit) for unit in box.counters}, markers, panels)


def _face(game: State, unit: str) -> Face:
    counter, values = game.box.counters[unit], game.values(unit)
    numbers = (values.attack, values.defence, values.movement)
    if unit in game.depleted:
        numbers = (values.depleted_attack, values.depleted_defence, values.movement)
    details: list[str] = []
    if values.mobility:
        details.append(values.mobility)
    if values.barrage and values.range:
        details.append(f"barrage {values.barrage}, range {values.range}")
    if counter.arrives and counter.arrives > game.turn:
        details.append(f"arrives {counter.formation.arrives}")
    if game.box.stand_ins:
        details.append("stand-in values")
    return Face(
        unit,
        symbol="hq" if counter.hq else values.symbol or "unknown",
        values="" if numbers == (None, None, None) else printed(*numbers),
        formation=counter.formation.name,
        badges=game.states(unit),
        detail="; ".join(details),
        nation=counter.side.capitalize(),
    )


def _row(game: State, formation: Formation) -> tuple[str, ...]:
    on_map = sum(unit in game.at for unit in formation.counters)
    return formation.name, formation.side, f"{on_map} of {len(formation.counters)}", _doing(game, formation)


def _doing(game: State, formation: Formation) -> str:
    arrives = game.box.counters[formation.hq].arrives
    if game.gone.issuperset(formation.counters):
        return "eliminated"
    if arrives and arrives > game.turn:
        return f"{formation.arrives} at {formation.entry}"
    if formation.name == game.active:
        return "active"
    if formation.name in game.holding:
        return "on hold"
    if formation.name in game.cup:
        return "in the cup"
    return "drawn" if game.phase == "activation" else ""
