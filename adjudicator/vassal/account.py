"""What the players are told of a module: what was taken, what was left, and which secrets were none."""

from collections import Counter
from collections.abc import Iterator, Sequence

from adjudicator.games.open_table.module import data
from adjudicator.games.open_table.own_file import seat_name
from adjudicator.text import count, listed
from adjudicator.vassal.counters import Counters
from adjudicator.vassal.decks import Deck
from adjudicator.vassal.module import Module, within
from adjudicator.vassal.setups import Start

_NAMED = 3  # of a longer list


def account(
    module: Module,
    start: Start,
    counters: Counters,
    kept: data.Module,
    decks: Sequence[Deck],
    spares_left: int,
    hidden: Sequence[str],
    exposed: int,
) -> list[str]:
    """The lines for the scenario's terms, which the inviter and the joiner both read."""
    files = [f"{it.name} {it.version}".strip() + f" ({it.sha256[:12]})" for it in (kept, *kept.extensions)]
    extended = f", with {count(len(files) - 1, 'extension')}, {_some(files[1:])}" if kept.extensions else ""
    lines = [
        f"From the VASSAL module {files[0]}{extended}: {listed(list(_taken(kept, decks)))}.",
        f"Left out: {listed(list(_left(module, counters, spares_left)))}. You do those things by hand.",
        *(f"The seat {seat} is {side[:60]}." for side, seat in counters.sides.seats.items() if not seat_name(side)),
        *_faults(module, start, kept),
        *_first_steps(kept, decks),
    ]
    if secrets := list(_secrets(counters, decks, len(hidden) + exposed)):
        whose = "Both players' copies of the saved game" if start.own else "The set-up, which anyone can read,"
        lines.append(f"{whose} already held {listed(secrets)}. Those are no secret, and this game's log has the same.")
    if start.save.notes and start.own:
        lines.append(f"Both copies of the save held {count(start.save.notes, 'private note')}. No note is taken over.")
    if exposed:
        why = "a piece can be hidden only if the module or the save says which side it is"
        lines.append(f"Both players can look at {count(exposed, 'piece')} that VASSAL kept from one of them: {why}.")
    shown = {window.name for window in kept.maps}
    if private := [
        it.window.name for it in start.maps.every if it.window.name in shown and counters.holder(it.element)
    ]:
        lines.append(f"No window is private here. Everyone sees any counter in {_some(private)} that is not hidden.")
    if start.own and decks:
        lines.append("The save also held the order of every pile of cards. The piles are now shuffled afresh.")
    lines.append("No picture is sent. Each player adds their own copy of the module, or plays with plain counters.")
    return lines


def _some(names: Sequence[str]) -> str:
    return listed(names if len(names) <= _NAMED else [*names[: _NAMED - 1], f"{len(names) - _NAMED + 1} more"])


def _taken(kept: data.Module, decks: Sequence[Deck]) -> Iterator[str]:
    yield count(len(kept.maps), "map or display", "maps and displays")
    yield count(sum(bool(it.name) for it in kept.laid), "piece")
    if spares := sum(bool(look.palette) for look in kept.looks) - len(kept.cards):
        yield f"a palette of {spares}"
    if decks:
        yield f"{count(sum(len(deck.cards) for deck in decks), 'card')} in {count(len(decks), 'deck')}"
    if kept.buttons:
        yield count(len(kept.buttons), "button for dice", "buttons for dice")


def _left(module: Module, counters: Counters, spares_left: int) -> Iterator[str]:
    yield "the module's automation, scripts and code"
    if within(module.root, "HtmlChart", "HelpFile", "PDFFile"):
        yield "its pages of text"
    if buttons := sum(it.seen.button for it in counters.laid):
        yield count(buttons, "button on a map", "buttons on the maps")
    if spares_left:
        yield f"{count(spares_left, 'spare')} for which the palette has no room"
    if counters.strays:
        yield f"{count(counters.strays, 'piece')} on maps that the module does not have"


def _faults(module: Module, start: Start, kept: data.Module) -> Iterator[str]:
    if start.made_with and start.own and start.made_with != (module.name, module.version):
        yield f"The game was saved with {' '.join(start.made_with).strip()}, so some pieces may not match this module."
    given = {it.name for it in kept.extensions}
    if absent := [start.safe(name)[:40] for name in start.save.extensions if name not in given]:
        yield (
            f"The save was made with {count(len(absent), 'extension')} that this game lacks: {_some(absent)}. If "
            "pieces or maps are missing, start again with the .vmdx files beside the module."
        )
    pictures = [board.picture for window in kept.maps for board in window.boards]
    pictures += [picture for look in kept.looks for layer in look.layers for picture in layer.pictures]
    if missing := [picture for picture in dict.fromkeys(pictures) if picture and not module.has(picture)]:
        some = listed(missing[:_NAMED]) if len(missing) <= _NAMED else f"such as {missing[0]}"
        yield f"The module lacks {count(len(missing), 'picture')} ({some}). Plain drawings stand in."
    windows = {window.name: window for window in kept.maps}
    maps = [map for map in start.maps.every if map.window.name in windows]
    if unnumbered := [map.window.name for map in maps if map.window != windows[map.window.name]]:
        yield (
            f"The module does not number the hexes of {listed(unnumbered[:_NAMED])}. Here they go by column and row, "
            "such as C3 R4, whatever is printed on the map."
        )
    for doubt in list(dict.fromkeys(map.doubt for map in maps if map.doubt))[:_NAMED]:
        yield f"Some places may not have VASSAL's names: {start.safe(doubt)[:300].replace('the log', 'the set-up')}."


def _first_steps(kept: data.Module, decks: Sequence[Deck]) -> Iterator[str]:
    """What the module would have done by itself, or left to the players, before play begins."""
    if not any(it.name for it in kept.laid) and any(look.palette for look in kept.looks):
        yield "No counter is set up. Add them from the palette, or set them up in VASSAL and start from that save."
    for deck in decks:
        groups = list(dict.fromkeys(filter(None, map(deck.group, deck.cards))))
        if groups and deck.pile is not None and not any(card.pile is deck.pile for card in deck.cards):
            yield f"{deck.name} starts empty. Shuffle in the cards that you need from {listed(groups[:_NAMED])}."


def _secrets(counters: Counters, decks: Sequence[Deck], hidden: int) -> Iterator[str]:
    cards = {id(card) for deck in decks for card in deck.cards}
    hands = Counter(it.holder for it in counters.laid if id(it) in cards and it.holder and it.pile is None)
    for seat, held in hands.items():
        yield f"the {count(held, 'card')} in the hand of {seat}"
    if hidden:
        yield f"the name and place of {count(hidden, 'hidden piece')}"
