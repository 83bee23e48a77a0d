"""From a VASSAL module to a game at the open table."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from adjudicator import limits
from adjudicator.board.pixels import Board, Window
from adjudicator.errors import TooLarge
from adjudicator.games.open_table.module import data
from adjudicator.games.open_table.module.atlas import Atlas
from adjudicator.games.open_table.resolve import resolve
from adjudicator.log.lines import check_shape
from adjudicator.ruleset.contract import Json
from adjudicator.ruleset.sources import Scenario, Source
from adjudicator.vassal.account import account
from adjudicator.vassal.commands import plain
from adjudicator.vassal.counters import Counters, Found
from adjudicator.vassal.decks import CardNames, decks_of, pile_of
from adjudicator.vassal.dice import dice_of
from adjudicator.vassal.looks import Seen, with_back
from adjudicator.vassal.maps import Map, with_hexes_named
from adjudicator.vassal.module import Module, flag, is_a, within
from adjudicator.vassal.naming import Namer, Sides, seats_of
from adjudicator.vassal.setups import start_of
from adjudicator.vassal.turns import tracks_of

_SETTINGS = re.compile(r"(pr[eé]f[eé]rences|prefs|settings|einstellungen)$|debug", re.IGNORECASE)
_MOST_SEATS = 8
_MOST_HIDDEN = 1000
_COMPONENTS = ("tracks", "dice", "tables", "decks", "cups")  # no two may share a name
_ROOM_FOR_THE_REST = 500  # values of the scenario that are not its data


def import_module(module: Module, source: Source, setup: str | Path | None) -> Scenario:
    """`source` has the inviter's options and overlay. Raises Damaged, Malformed, TooLarge or Unsupported."""
    start = start_of(module, setup)
    seats = seats_of(module.sides)
    title = f"{module.name}: {start.title}" if start.title else module.name
    given: Json = {"title": title[:200]}
    if len(seats) > 1:
        given["seats"] = list(seats.values())[:_MOST_SEATS]
    bare = resolve(replace(source, overlay=given | dict(source.overlay)))
    sides = Sides({side: seat for side, seat in seats.items() if seat in bare.seats})
    counters = Counters(module, start, sides)

    components = Namer(part["name"] for kind in _COMPONENTS for part in bare.data.get(kind, ()))
    table = _Table(module, counters.own_backs)
    decks, names, piles = decks_of(module, counters.laid), CardNames(), []
    for deck in decks:
        piles.append(pile_of(deck, components.fresh(deck.name), names, sides))
        table.add_cards(piles[-1]["name"], {names.of(deck, card): card.seen for card in deck.cards})
    in_decks = {id(card) for deck in decks for card in deck.cards}
    pieces = [it for it in counters.laid if id(it) not in in_decks and not it.seen.button]
    maps = _worth_showing(start.maps.every, counters.laid, pieces)
    kept_maps = {window.name for window in maps}
    table.lay(maps, [it for it in pieces if it.map.window.name in kept_maps])
    buttons, dice = dice_of(module, [*counters.spares, *(it.seen for it in counters.laid)], components)

    more: Json = {"decks": piles, "dice": [die.model_dump() for die in dice], "hidden": table.hidden}
    more["tracks"] = [track.model_dump() for track in tracks_of(module, start.save, components)]
    whole = bare.data | {kind: [*bare.data.get(kind, ()), *parts] for kind, parts in more.items() if parts}
    spares = counters.spares
    while not _fits(whole := whole | {"module": (kept := table.with_palette(spares, buttons)).written()}):
        if not spares:
            raise TooLarge(f"{module.name} has too many pieces and places in this set-up. Choose a smaller one.")
        spares = spares[: len(spares) * 3 // 4]
    terms = account(
        module, start, counters, kept, decks, len(counters.spares) - len(spares), table.hidden, table.exposed
    )
    return bare.model_copy(update={"data": whole, "terms": [*bare.terms, *terms]})


def _worth_showing(maps: Sequence[Map], laid: Sequence[Found], pieces: Sequence[Found]) -> list[Window]:
    """The main map comes first. A window with no counter to play is left out if it is a hand, or serves automation."""
    used = {it.map.window.name for it in pieces if not it.seen.scenery and not _SETTINGS.match(it.map.window.name)}
    held = {it.map.window.name for it in laid}
    shown = [it for it in maps if it.window.name in used or not _is_helper(it, emptied=it.window.name in held)]
    main = max(shown, key=_prominence, default=None)
    return [it.window for it in sorted(shown, key=lambda it: it is not main)]


def _prominence(map: Map) -> tuple[bool, int]:
    """The main map is the largest of those that VASSAL opens by itself."""
    opens = not flag(map.element, "launch") and not is_a(map.element, "PrivateMap", "PlayerHand", "WidgetMap")
    return opens, map.window.width * map.window.height


def _is_helper(map: Map, *, emptied: bool) -> bool:
    """An `emptied` window had buttons or cards, which are not taken as pieces."""
    element, boards = map.element, map.window.boards
    nobody_may = is_a(element, "PrivateMap") and not element.get("side") and not flag(element, "visible")
    no_way_in = flag(element, "launch") and not any(
        element.get(it, "its usual one") for it in ("buttonName", "icon", "hotkey")
    )
    bare = emptied and flag(element, "launch") and not any(board.picture or board.zones for board in boards)
    return is_a(element, "PlayerHand") or nobody_may or no_way_in or bare or bool(_SETTINGS.match(map.window.name))


def _fits(written: Json) -> bool:
    try:
        check_shape([written], limits.SCENARIO_VALUES - _ROOM_FOR_THE_REST)
    except TooLarge:
        return False
    return True


def _likeness(it: Seen) -> object:
    return it.look.name, it.pictures, tuple(it.labels)


class _Table:
    """The scenario's part for the module, as it is gathered. Pieces that look alike share one look."""

    def __init__(self, module: Module, own_backs: set[str]) -> None:
        self.module = module
        self.own_backs = own_backs
        self.maps: list[Window] = []
        self.laid: list[data.Laid] = []
        self.cards: list[data.CardArt] = []
        self.hidden: list[str] = []
        self.exposed = 0  # pieces that VASSAL kept from a player, and that cannot be hidden here
        self._offered: set[object] = set()  # the likeness of each card
        self._looks: dict[str, tuple[int, data.Look]] = {}

    def add_cards(self, deck: str, cards: dict[str, Seen]) -> None:
        """Each is in the palette too, so that a card that has been played can be laid on a map."""
        for name, it in sorted(cards.items()):
            own = {"name": name, "palette": f"Cards / {deck}", "levels": it.levels, "labels": it.labels}
            look = it.look.model_copy(update=own | {"hides": False, "fixed": False})
            self._offered.add(_likeness(it))
            self.cards.append(data.CardArt(deck=deck, name=name, look=self._number(look)))

    def lay(self, maps: Sequence[Window], pieces: Sequence[Found]) -> None:
        if len(pieces) > data.PIECES:
            raise TooLarge(f"The set-up has {len(pieces):,} pieces, and the most is {data.PIECES:,}.")
        if len(maps) > data.MAPS:
            raise TooLarge(f"{self.module.name} has {len(maps)} maps, and the most is {data.MAPS}.")
        self.maps = [*map(with_hexes_named, maps)] or [Window(name="Table", width=1600, height=1200)]
        self.maps += self._charts()[: data.MAPS - len(self.maps)]
        atlas, namer = Atlas(self.maps), Namer()
        numbers = {window.name: number for number, window in enumerate(self.maps)}
        efforts = {name: atlas.effort(name) for name in numbers}
        self.module.spend(sum(efforts[it.spot.map] for it in pieces))
        for it in pieces:
            playable = not it.seen.scenery
            if playable or it.seen.pictures or it.seen.labels:
                name = namer.fresh(it.seen.look.name) if playable else ""
                shown = self._masked(it, name)
                self.laid.append(
                    data.Laid(
                        look=self._number(shown.look),
                        map=numbers[it.spot.map],
                        x=it.spot.x,
                        y=it.spot.y,
                        name=name,
                        at=atlas.locate(it.spot) if playable else "",
                        levels=shown.levels,
                        facing=shown.facing,
                        labels=shown.labels,
                    )
                )

    def _masked(self, it: Found, name: str) -> Seen:
        """A piece that one side alone could see is hidden. Any other that lay face down only shows its back."""
        look = it.seen.look
        own = look.back in self.own_backs
        seen = with_back(it.seen, showing=it.hidden, own=True) if own else it.seen
        secret = bool(name) and it.pile is None and not look.fixed and ((it.hidden and not own) or bool(it.holder))
        if secret and look.side and len(self.hidden) < _MOST_HIDDEN:
            self.hidden.append(name)
            return replace(seen, look=seen.look.model_copy(update={"hides": True}))
        self.exposed += secret
        return with_back(seen, showing=True, own=False) if it.hidden else seen

    def with_palette(self, spares: Sequence[Seen], buttons: list[data.Button]) -> data.Module:
        looks = [look for _, look in self._looks.values()]
        namer, offered = Namer(card.name for card in self.cards), set(self._offered)
        for spare in spares:
            it = with_back(spare, showing=False, own=True) if spare.look.back in self.own_backs else spare
            if len(looks) < data.KINDS and (key := _likeness(it)) not in offered:
                offered.add(key)
                own = {"name": namer.fresh(it.look.name), "levels": it.levels, "labels": it.labels}
                looks.append(it.look.model_copy(update=own | {"fixed": False}))
        return data.Module(
            name=self.module.name,
            version=self.module.version,
            sha256=self.module.own.sha256,
            extensions=[data.File(name=it.name, version=it.version, sha256=it.sha256) for it in self.module.extensions],
            maps=self.maps,
            looks=looks,
            laid=self.laid,
            cards=self.cards,
            buttons=buttons,
        )

    def _number(self, look: data.Look) -> int:
        return self._looks.setdefault(look.model_dump_json(), (len(self._looks), look))[0]

    def _charts(self) -> list[Window]:
        """The module's pictures of tables and player aids, each as a display with nothing on it."""
        charts: dict[str, Window] = {}
        taken = {window.name for window in self.maps}
        for chart in within(self.module.root, ".Chart"):
            picture = self.module.picture(chart.get("fileName", ""))[:200]
            name = plain(chart.get("chartName", ""))[:100] or picture
            if (size := self.module.size(picture)) and name not in taken:
                board = Board(picture=picture, width=size[0], height=size[1])
                charts.setdefault(name, Window(name=name, width=size[0], height=size[1], boards=[board]))
        return list(charts.values())
