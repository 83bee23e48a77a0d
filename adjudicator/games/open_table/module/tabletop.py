"""A module's maps and counters, as the pages need them. None of it affects a replay."""

from collections.abc import Sequence

from adjudicator.board.pixels import Spot
from adjudicator.games.open_table.module.kit import Kit
from adjudicator.rulekit import Malformed
from adjudicator.rulekit.unpublished import Json


class ModuleTop:
    def __init__(self, kit: Kit, written: Json, seats: Sequence[str]) -> None:
        """`written` is the module as the scenario has it."""
        self._written = written
        self._kit = kit
        self._seats = seats

    def described(self) -> Json:
        module, atlas = self._kit.module, self._kit.atlas
        places: dict[str, list[tuple[str, int, int, str]]] = {name: [] for name in atlas.maps}
        for name, spot in atlas.spots.items():
            places[spot.map].append((name, spot.x, spot.y, atlas.kinds[name]))
        return {
            "name": module.name,
            "version": module.version,
            "sha256": module.sha256,
            "extensions": [it.model_dump() for it in module.extensions],
            "seats": list(self._seats),
            "maps": [it.model_dump(exclude_defaults=True) | {"places": places[it.name]} for it in module.maps],
            **{key: self._written.get(key, []) for key in ("layers", "looks")},
            "scenery": [
                it.model_dump(exclude_defaults=True) | {"map": module.maps[it.map].name}
                for it in module.laid
                if not it.name
            ],
            "cards": [(card.deck, card.name, card.look) for card in module.cards],
            "buttons": [(button.name, button.dice) for button in module.buttons],
        }

    def landing(self, map: str, x: int, y: int, *, exact: bool) -> Json:
        atlas = self._kit.atlas
        window = atlas.maps.get(map)
        if window is None:
            raise Malformed("This game has no such map. Reload the page.")
        point = max(0, min(x, window.width)), max(0, min(y, window.height))
        spot = Spot(map, *(point if exact else window.snapped(point)))
        place = atlas.locate(spot)
        return {**spot._asdict(), "place": place, "words": atlas.berth(place, spot)}
