"""Every piece of a module or a saved game, with its look, its side and its place."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from xml.etree.ElementTree import Element

from adjudicator.board.pixels import Spot
from adjudicator.vassal.commands import plain, split
from adjudicator.vassal.faces import Faces
from adjudicator.vassal.looks import Seen, speaks_of_dice
from adjudicator.vassal.maps import Map, origin
from adjudicator.vassal.module import Module, Slot, flag, is_a, slots_in, within
from adjudicator.vassal.naming import Sides
from adjudicator.vassal.setups import Start
from adjudicator.vassal.traits import Trait

_MARKERS = "Markers"
_COPIES = "Copies"


@dataclass(frozen=True)
class Found:
    """A piece in the starting position. `holder` is the seat whose hand or private window it is in."""

    seen: Seen
    map: Map
    spot: Spot
    pile: Element | None
    holder: str | None
    hidden: bool

    @property
    def in_hand(self) -> bool:
        return is_a(self.map.element, "PlayerHand") or self.holder is not None


class Counters:
    def __init__(self, module: Module, start: Start, sides: Sides) -> None:
        self.module = module
        self.start = start
        self.sides = sides
        self._faces = Faces(module, module.properties | start.save.properties)
        self.strays = 0  # pieces on a map that the module does not have
        self._markers: dict[str, str] = {}  # the definitions of those that commands would place, and a name for each
        self._cloned: list[Seen] = []  # a module may have no palette, but one of each marker to be copied
        self._tiers = _tiers(module)

    @cached_property
    def laid(self) -> list[Found]:
        """From the bottom up."""
        spots = {
            pile: Spot(map.window.name, *point)
            for map in self.start.maps.every
            for pile in within(map.element, "DrawPile")
            if (point := origin(map.window, map.element, pile))
        }
        piles = {spot: pile for pile, spot in spots.items()}
        named: dict[tuple[str, str], list[Element]] = {}
        for each, spot in spots.items():
            named.setdefault((spot.map, each.get("name", "")), []).append(each)
        holders = {map.window.name: self.holder(map.element) for map in self.start.maps.every}
        found = []
        for piece, at, name in self.start.save.on_maps():
            map = self.start.maps.get(at.map)
            if map is None:
                self.strays += 1
                continue
            spot, holder = Spot(map.window.name, at.x, at.y), holders[map.window.name]
            pile = piles.get(spot)
            # Piles can share a point, and a save can be from before one was moved.
            if name and len(meant := named.get((spot.map, name), [])) == 1:
                pile, spot = meant[0], spots[meant[0]]
            traits = self.module.traits(piece)
            it = self._seen(traits, piece.entry, "")
            hiders = (plain(self.start.save.roster.get(owner.id, owner.id)) for owner in piece.owners if owner.hides)
            side = holder or self.sides.exactly(hiders) or it.look.side or self._sides_by_picture.get(it.pictures)
            side = side or self.sides.named_in(it.look.name, it.look.back, map.window.name)
            it = replace(it, look=it.look.model_copy(update={"side": side}))
            if pile is None and any(trait.kind == "clone" for trait in traits):
                self._cloned.append(it)
            found.append(Found(it, map, spot, pile, holder, piece.hidden))
        return found

    @cached_property
    def spares(self) -> list[Seen]:
        """The palette, and then the pieces that the module would place or copy by a command."""
        offered = list(self._offered)
        _ = self.laid
        known = {slot.piece for slot in self.module.palette}
        for definition, name in list(self._markers.items()):
            if (piece := self.module.piece(definition)) and piece not in known:
                known.add(piece)
                offered.append(self._spare(Slot(piece, name, "", (_MARKERS,))))
        shown = {it.pictures for it in offered}
        for it in self._cloned:
            if it.pictures not in shown:
                offered.append(replace(it, look=it.look.model_copy(update={"palette": _COPIES})))
        return [it for it in offered if it.pictures or it.look.lettering or it.look.name != "Counter"]

    @cached_property
    def own_backs(self) -> set[str]:
        """The masks that only one kind of counter wears. They hide nothing, and are just its other face."""
        fronts: dict[str, set[object]] = {}
        for it in (*self.spares, *(found.seen for found in self.laid)):
            kinds = fronts.setdefault(it.look.back, set())
            kinds.add((it.pictures or it.look.name, *it.labels))
            if it.look.flips is not None or it.look.facings > 1:
                kinds.add("its strength")
        return {back for back, kinds in fronts.items() if back and len(kinds) == 1}

    @cached_property
    def _offered(self) -> list[Seen]:
        return [self._spare(slot) for slot in self.module.palette]

    @cached_property
    def _sides_by_picture(self) -> dict[frozenset[str], str | None]:
        """A saved piece has lost the names of its prototypes, so its side comes from the slot that it looks like."""
        laid_out = (slot for map in self.module.maps for slot in slots_in(map))
        slots = [*self._offered, *(self._seen(self.module.traits(slot.piece), slot.name, "") for slot in laid_out)]
        sides: dict[frozenset[str], str | None] = {}
        for it in slots:
            same = sides.setdefault(it.pictures, it.look.side) == it.look.side
            sides[it.pictures] = it.look.side if same and it.pictures else None
        return sides

    def _spare(self, slot: Slot) -> Seen:
        heading = " / ".join(slot.headings)[-200:] or "Pieces"
        it = self._seen(self.module.traits(slot.piece), slot.name, heading)
        side = it.look.side or self.sides.named_in(it.look.name, it.look.back)
        return replace(it, look=it.look.model_copy(update={"palette": heading, "side": side}))

    def _seen(self, traits: list[Trait], name: str, heading: str) -> Seen:
        it = self._faces.seen(traits, name)
        for trait in traits:
            if trait.kind in ("placemark", "replace"):  # a die that a button lays out is named only by that button
                self._markers.setdefault(trait.fields(4)[3], it.look.name if speaks_of_dice(it.look.name) else "")
        prototypes = " ".join(trait.fields(2)[1] for trait in traits if trait.kind == "prototype")
        marked = " ".join(it.properties.values())
        side = self.sides.exactly(_entitled(traits)) or self.sides.named_in(marked, prototypes, heading)
        layer, order = self._tiers
        tier = order.get(it.properties.get(layer, ""), len(order))
        safe = self.start.safe
        return replace(
            it,
            look=it.look.model_copy(update={"side": side, "tier": tier}),
            labels=[safe(label)[:200] for label in it.labels],
            properties={
                key: value for key, value in it.properties.items() if value.isdecimal() and safe(value) == value
            },
        )

    def holder(self, map: Element) -> str | None:
        """The seat whose hand or private window it is."""
        private = is_a(map, "PlayerHand") or (is_a(map, "PrivateMap") and not flag(map, "visible"))
        return self.sides.exactly(plain(side) for side in split(map.get("side", ""), ",")) if private else None


def _tiers(module: Module) -> tuple[str, dict[str, int]]:
    """The property by which the first map that has tiers sorts its pieces, and its values from the bottom up."""
    for tiers in within(module.root, "LayeredPieceCollection"):
        order = split(tiers.get("layerOrder", ""), ",")[:999]
        return tiers.get("property", "Layer"), {value: number for number, value in enumerate(order) if value}
    return "", {}


def _entitled(traits: list[Trait]) -> Iterator[str]:
    """The sides that alone may handle it, or see it while it is hidden."""
    for trait in traits:
        if trait.kind == "restrict":
            yield from split(trait.fields(2)[1], ",")
        elif trait.kind in ("obs", "hide"):
            access = (it.removeprefix("sides:") for it in trait.fields(1) if it.startswith("sides:"))
            yield from split(next(access, ""), ":")
