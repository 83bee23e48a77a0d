"""A module's turn counters, as tracks. Each level, such as the year, the month or the phase, gets one of its own."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, repeat
from xml.etree.ElementTree import Element

from adjudicator.games.open_table.data import MOST, Track
from adjudicator.games.open_table.module.atlas import typable
from adjudicator.vassal.commands import plain, split, whole
from adjudicator.vassal.module import Module, children, flag, is_a, within
from adjudicator.vassal.naming import Namer
from adjudicator.vassal.saves import Save

_MOST_TRACKS = 12
_MOST_VALUES = 1000
_UNNAMED = ("", "currentTurn")  # as VASSAL's editor leaves a level's property


def tracks_of(module: Module, save: Save, namer: Namer) -> list[Track]:
    """As they stand in the save. `namer` knows the names that a track may not take."""
    trackers = enumerate(within(module.root, "TurnTracker"))
    levels = (
        level
        for number, tracker in trackers
        for level in _levels(tracker, split(save.turns.get(number, ""), "|")[1:], tracker.get("name", "") or "Turn")
    )
    tracks = []
    for level, state, name in islice(levels, _MOST_TRACKS):
        name = typable(plain(name if level.get("property", "") in _UNNAMED else level.get("property", ""))) or "Turn"
        if not is_a(level, "ListTurnLevel"):
            first = whole(level.get("start"), 1)
            numbers = (first, whole(state, first), whole(level.get("loopLimit")) if flag(level, "loop") else MOST)
            first, now, last = (max(-MOST, min(number, MOST)) for number in numbers)
            most = max(now, last if last > first else MOST)
            tracks.append(Track(name=namer.fresh(name), least=min(first, now), most=most, start=now))
        elif len(texts := split(level.get("list", ""), ",")[:_MOST_VALUES]) > 1:
            values = list(map(Namer().fresh, (typable(plain(text)) or "blank" for text in texts)))
            now = max(0, min(whole(state), len(values) - 1))
            tracks.append(Track(name=namer.fresh(name), most=len(values) - 1, start=now, values=values))
    return tracks


def _levels(parent: Element, states: Sequence[str], name: str) -> Iterator[tuple[Element, str, str]]:
    """Each with where it stands, and a name to fall back on. A level's state ends with those of the levels in it."""
    for level, state in zip(children(parent, "TurnLevel"), chain(states, repeat("")), strict=False):
        words = split(state, ";")
        yield level, words[0], name
        yield from _levels(level, words[4:], "Phase")
