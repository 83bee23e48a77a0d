"""A module's cards, sorted into the open table's decks.

VASSAL has a pile for every heap of cards, and its automation moves them about. The table has one deck for all the cards
that can be shuffled together, with its own hands and discards. Every other pile of them becomes a group that waits.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from xml.etree.ElementTree import Element

from adjudicator import limits
from adjudicator.games.open_table.module.atlas import typable
from adjudicator.ruleset.contract import Json
from adjudicator.vassal.commands import plain, whole
from adjudicator.vassal.counters import Found
from adjudicator.vassal.module import Module, within
from adjudicator.vassal.naming import Namer, Sides, latin

_SHORTEST_CARD = 100  # pixels, on its longer side
_MOST_GROUPS = 100
_DISCARDS = re.compile("discard|defauss|descart|ablage|scart[io]")
_RETIRED = re.compile("remov|elimin|out of|retir|entfernt|rimoss")
_FACE_DOWN = "Set aside"


@dataclass
class Deck:
    """`pile` is the one that players draw from."""

    name: str
    pile: Element | None
    cards: list[Found] = field(default_factory=list)

    def face_up(self, card: Found) -> str | None:
        """The scenario's word for where a card lies, if that is one of the table's own heaps."""
        if card.pile is None:
            return None if card.holder or card.hidden or self.pile is None else "laid"
        if card.pile is self.pile or _is_face_down(card.pile):
            return None
        name = latin(card.pile.get("name", ""))
        if _RETIRED.search(name):
            return "retired"
        return "discarded" if _DISCARDS.search(name) or self._returning == {card.pile} else None

    @cached_property
    def _returning(self) -> set[Element]:
        """The face-up piles that can be sent into another. One is the discards, but several are stock, such as eras."""
        piles = {it.pile for it in self.cards if it.pile is not None and it.pile is not self.pile}
        return {pile for pile in piles if pile.get("reshuffleTarget") and not _is_face_down(pile)}

    def group(self, card: Found) -> str | None:
        """The name of the heap in which a card waits. None if it is in the pile, in a hand or in one of those heaps."""
        if card.pile is self.pile or self.face_up(card) or (card.pile is None and card.holder):
            return None
        return _FACE_DOWN if card.pile is None else typable(plain(card.pile.get("name", ""))) or "Pile"


def decks_of(module: Module, laid: Sequence[Found]) -> list[Deck]:
    """Cards that fit in no deck, or past the table's limits, are left out, and so stay pieces like any other."""
    cards = [it for it in laid if _is_card(module, it)]
    sizes, among = Counter(it.pile for it in laid), Counter(it.pile for it in cards)
    cards = [it for it in cards if it.pile is None or 4 * among[it.pile] > sizes[it.pile]]  # not an odd tile in a box
    piles = within(module.root, "DrawPile")
    by_name = {pile.get("name", ""): pile for pile in reversed(piles)}
    targets = {target for pile in piles if (target := _last_target(pile, by_name)) is not pile}
    homes = {it.pile: _last_target(it.pile, by_name) for it in cards if it.pile is not None}
    drawn_from = [pile for pile in piles if pile in homes.values() and _is_face_down(pile)]
    decks: dict[
        Element | str, Deck
    ] = {}  # by pile, and by the picture on the cards' backs and the map that they are on
    for pile in sorted(drawn_from, key=lambda pile: (pile not in targets, pile.get("shuffle") == "Never")):
        held = [it for it in cards if it.pile is not None and homes[it.pile] is pile]
        back = Counter(it.seen.look.back for it in held).most_common(1)[0][0]
        twin = decks.get(back) if back else None
        if twin is None or pile in targets or _owners(twin.cards) != _owners(held):
            twin = Deck(typable(plain(pile.get("name", ""))) or "Deck", pile)
        decks[pile] = twin
        decks.setdefault(back, twin)
        twin.cards += held
    for it in cards:
        if it.pile is None or homes[it.pile] not in decks:
            if it.in_hand:
                decks.setdefault(it.seen.look.back, Deck("Cards", None))
            if (it.seen.look.back or it.in_hand) and (deck := decks.get(it.seen.look.back)):
                deck.cards.append(it)
    return _within_limits(list({id(deck): deck for deck in decks.values()}.values()))


def _is_card(module: Module, it: Found) -> bool:
    """A counter is square, or nearly so. It stays a piece even in a pile, since it must be able to go on the map."""
    look = it.seen.look
    if it.seen.scenery or not (look.back or it.pile is not None or it.in_hand):
        return False
    size = look.width, look.height
    if not any(map(module.has, it.seen.pictures)) and it.pile is not None:
        size = whole(it.pile.get("width")), whole(it.pile.get("height"))
    return max(size) >= _SHORTEST_CARD and 1.2 * min(size) <= max(size) <= 1.9 * min(size)


def _is_face_down(pile: Element) -> bool:
    return pile.get("faceDown", "Always") not in ("Never", "MenuDefaultUp")


def _last_target(pile: Element, by_name: dict[str, Element]) -> Element:
    """The pile that its cards end in, if each is sent on to the one that it names."""
    passed = [pile]
    while (name := passed[-1].get("reshuffleTarget")) and name in by_name and by_name[name] not in passed:
        passed.append(by_name[name])
    if name and name in by_name:  # they go round in a circle
        return min(passed[passed.index(by_name[name]) :], key=lambda it: (not _is_face_down(it), it.get("name", "")))
    return passed[-1]


def _owners(cards: Sequence[Found]) -> set[str | None]:
    return {it.holder for it in cards}


def _within_limits(decks: list[Deck]) -> list[Deck]:
    kept: list[Deck] = []
    room = limits.CARDS
    for deck in decks:
        if len(kept) < limits.DECKS and len(deck.cards) <= room:
            kept.append(deck)
            room -= len(deck.cards)
    return kept


class CardNames:
    """Cards that look alike and wait alike are copies of one. Others of the same name are told apart by a number."""

    def __init__(self) -> None:
        self._namer = Namer()
        self._names: dict[tuple[str, frozenset[str], tuple[str, ...], str | None], str] = {}

    def of(self, deck: Deck, card: Found) -> str:
        key = card.seen.look.name, card.seen.pictures, tuple(card.seen.labels), deck.group(card)
        if key not in self._names:
            self._names[key] = self._namer.fresh(key[0])
        return self._names[key]


def pile_of(deck: Deck, name: str, names: CardNames, sides: Sides) -> Json:
    """The deck as a scenario has it. Its cards are sorted, so that their order in a save is not passed on."""
    cards = sorted(deck.cards, key=lambda it: (it.seen.look.name, deck.group(it) or "", sorted(it.seen.pictures)))
    named = [(names.of(deck, it), it) for it in cards]
    counts = Counter(card for card, _ in named)
    texts = {card: _values(it) for card, it in named}
    held = [{"seat": it.holder, "card": card} for card, it in named if it.holder and it.pile is None]
    waiting: dict[str, dict[str, None]] = {}
    for card, it in named:
        if group := deck.group(it):
            waiting.setdefault(group, {})[card] = None
    titles = Namer(counts)
    groups = {titles.fresh(title): list(members) for title, members in list(waiting.items())[:_MOST_GROUPS]}
    written = {
        "name": name,
        "cards": [{"name": card, "count": count, "text": texts[card]} for card, count in counts.items()],
        "owner": sides.named_in(name),
        "groups": [{"name": title, "cards": members} for title, members in groups.items()],
        "later": [card for members in waiting.values() for card in members],
        "held": held,
        **{heap: [card for card, it in named if deck.face_up(it) == heap] for heap in ("discarded", "laid", "retired")},
    }
    return {key: value for key, value in written.items() if value}


def _values(card: Found) -> str:
    """The numbers that the module gives a card, for a player who cannot see its picture."""
    numbers = [f"{plain(key)[:30]} {value}" for key, value in card.seen.properties.items()]
    return ", ".join(number for number in numbers[:8] if len(number) < 40)
