"""A scenario, checked and opened: all that never changes in a game."""

from collections import Counter as Tally

from adjudicator.games.danger_forward import facts
from adjudicator.games.danger_forward.counters import ALLIES, AREAS, HOLDING_BOXES, SECTORS, read_counter
from adjudicator.games.danger_forward.data import Arrival, Data
from adjudicator.games.danger_forward.terrain import terrain_of
from adjudicator.rulekit import Malformed, Names
from adjudicator.rulekit.lists import distinct

ANY_HQ = "any HQ"
_ALIASES = {"Pz KG": "LW Pz KG", "PG KG": "LW PG KG", "Kool": "TF Kool", "82nd": "82 Abn"}
_UNIT_ALIASES = {
    "1/67": "I/67",
    "Tiger": "2/504 Tiger",
    "2/504": "2/504 Tiger",
    "1/39": "1/39 Eng",
    "USS Boise": "Boise",
    "USS Savannah": "Savannah",
    "USS Philadelphia": "Philadelphia",
    "HMS Abercrombie": "Abercrombie",
}


def hex_names(hexes: tuple[str, ...], *boxes: str) -> Names:
    return Names("hex", (*hexes, *boxes), {f"0{at}": at for at in hexes if len(at) == 4})


class Box:
    def __init__(self, data: Data, pack: str | None = None) -> None:
        """Raises Malformed if the parts do not fit together."""
        self.data = data
        self.pack = pack
        self.script = script = data.script
        self.terrain = terrain_of(data.map.model_dump_json(), script.bank)
        self.grid = self.terrain.grid
        listed = Tally(script.pieces())
        self.ships = tuple(ship for ship in distinct(data.ships) if ship in listed)
        self.counters = {row.unit: read_counter(row) for row in data.counters if row.unit in listed}
        self.formations = {row.name: row for row in data.formations if f"{row.name} HQ" in listed}
        self.hqs = {f"{name} HQ": name for name in self.formations}  # the formation of each
        self.trains = {f"{name} Trains": name for name, row in self.formations.items() if not row.airborne}
        self.arrivals = {piece: arrival for arrival in script.arrivals for piece in arrival.pieces}
        names = [*self.counters, *self.hqs, *self.trains, *self.ships]
        self._name_things(names)
        self._check_pieces(names, listed)
        self._check_places()
        for arrival in script.arrivals:
            self._check_arrival(arrival)
        formations = [row.name for row in data.formations]
        self.known = facts.known_from(data.facts, {"formation": formations, "ship": data.ships})

    def side_of(self, piece: str) -> str:
        if piece in self.counters:
            return self.counters[piece].side
        formation = self.hqs.get(piece) or self.trains.get(piece)
        return self.formations[formation].side if formation else ALLIES

    def _name_things(self, names: list[str]) -> None:
        """The names, and the other spellings of them, that orders may use."""
        aliases = {old: new for old, new in _UNIT_ALIASES.items() if new in names}
        short = {old: new for old, new in _ALIASES.items() if new in self.formations}
        aliases |= {f"{old} HQ": f"{new} HQ" for old, new in short.items()}
        self.piece_names = Names("piece", names, aliases)
        self.unit_names = Names("unit", self.counters, {a: b for a, b in aliases.items() if b in self.counters})
        self.ship_names = Names("ship", self.ships, {a: b for a, b in aliases.items() if b in self.ships})
        self.formation_names = Names("formation", self.formations, short | self.hqs)
        self.hex_names = hex_names(self.grid.names)
        self.area_names = Names("entry area", AREAS, {f"Entry {area}": area for area in AREAS})

    def _check_pieces(self, names: list[str], listed: Tally[str]) -> None:
        for name, times in (*listed.items(), *Tally(names).items()):
            if name not in names:
                raise Malformed(f'The scenario names "{name}", which is not one of its pieces.')
            if times > 1 or name in HOLDING_BOXES or name in self.grid:
                raise Malformed(f'The scenario uses the name "{name}" twice. List each piece once.')
        for name in self.trains:
            if name not in listed:
                raise Malformed(f'The scenario leaves out "{name}". List it with its HQ.')
        for name, counter in self.counters.items():
            parent = self.formations.get(counter.formation or "")
            if counter.formation and (parent is None or parent.side != counter.side):
                raise Malformed(f'The scenario has {name} without its formation. List "{counter.formation} HQ" too.')

    def _check_places(self) -> None:
        script = self.script
        ground = self.terrain.ground
        for place, pieces in script.setup.items():
            if any((piece in self.ships) != (place in SECTORS) for piece in pieces):
                raise Malformed(f'The set-up at "{place}" is wrong: ships, and only ships, go in Dime or Cent.')
        for at in (*script.victory_hexes, *(place for place in script.setup if place not in SECTORS)):
            if at not in self.grid or (at in ground and not ground[at].land) or at in self.terrain.outside:
                raise Malformed(f'The scenario uses "{at}", which is not a land hex of its playing area.')
        for piece in (piece for drop in script.drops for piece in drop.pieces):
            if piece not in self.counters or self.counters[piece].side != ALLIES:
                raise Malformed(f"The scenario drops {piece} by air. Only Allied combat units can be dropped.")
        tops = [level.up_to for level in script.victory]
        if tops != sorted(set(tops)) or tops[-1] < len(script.victory_hexes):
            raise Malformed("The victory levels must rise, and the last must cover every victory hex.")

    def _check_arrival(self, arrival: Arrival) -> None:
        what = f"The arrival of {', '.join(arrival.pieces) or 'nothing'}"
        sides = {self.side_of(piece) for piece in arrival.pieces}
        if len(sides) != 1 or any(piece in self.ships for piece in arrival.pieces):
            raise Malformed(f"{what} must list ground pieces of one side.")
        leaders = [piece for piece in arrival.pieces if piece in self.hqs]
        for place in arrival.at:
            at_hq = not leaders and (place == ANY_HQ or (place in self.hqs and self.side_of(place) in sides))
            if not (at_hq or place in AREAS or (leaders and place in self.grid)):
                raise Malformed(f'{what} is at "{place}". Name an entry area; or a hex for an HQ, an HQ for a unit.')
        for name in (*arrival.joins, arrival.apart, arrival.follows):
            if name is not None and (name not in self.formations or self.formations[name].side not in sides):
                raise Malformed(f'{what} names "{name}", which is not a formation of its side in this scenario.')
        for piece in arrival.pieces:
            if piece in self.trains and f"{self.trains[piece]} HQ" not in leaders:
                raise Malformed(f"{what} has trains without their HQ. List them together.")
