"""Invasion plots (29.0): reading one turn's part of the sealed note, and holding it to the limits."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from adjudicator.games.sicily.box import ALLIES, ARMIES, LAST_TURN, STACK, Box, Counter
from adjudicator.games.sicily.facts import COLUMNS
from adjudicator.rulekit import NoteKind, Refusal, Words
from adjudicator.rulekit.unpublished import sealed_text

LABEL = "plot"
NOTE = NoteKind(2048, tuple(f"turn {turn}" for turn in range(1, LAST_TURN + 1)))
INVASIONS = 2
AIRBORNE = 9

LETTERS = {
    "a": "artillery",
    "b": "infantry battalion",
    "c": "commando",
    "d": "depot",
    "g": "glider",
    "i": "infantry regiment",
    "m": "mechanized",
    "p": "paratroop",
    "r": "ranger",
    "t": "tank",
}
_COUNTED = re.compile(r"([1-9][0-9]?)([abcdgimprt])")


class Slot(NamedTuple):
    """One unit of a wave, by `name` or by `letter`. No `hexes` means any first-wave hex of its army."""

    first: bool
    army: str
    hexes: tuple[str, ...]
    name: str | None = None
    letter: str | None = None


class Invasion(NamedTuple):
    turn: int
    slots: tuple[Slot, ...]
    reinforcements: tuple[int, ...]
    boundary: int | None


def sealing(text: str) -> str:
    """The order that seals a plot."""
    return f"seal {LABEL}:\n{text}\nend seal"


def _kind(unit: Counter) -> str:
    if unit.kind != "infantry":
        return unit.kind
    return "infantry regiment" if unit.regiment else "infantry battalion"


def plottable(box: Box, unit: Counter) -> bool:
    """Port units wait for a port, and optional units for any price; the sample plots need the optional paratroops."""
    priced = unit.entry == "optional" and not unit.airborne and "optional cost" in box.numbers
    return unit.side == ALLIES and unit.entry != "port" and not priced


def _group(box: Box, words: Words, first: bool, army: str) -> list[Slot]:
    hexes: list[str] = []
    if first or not words.take("any"):
        hexes.append(words.name(box.hexes))
        while not first and words.take("or", "and/or"):
            hexes.append(words.name(box.hexes))
    words.take(":")
    slots: list[Slot] = []
    while not slots or not (words.done or words.peek() in (",", ";")):
        counted = _COUNTED.fullmatch(words.peek())
        if counted:
            words.word("a number of units")
            slots += [Slot(first, army, tuple(hexes), letter=counted[2])] * int(counted[1])
        else:
            name = words.maybe_name(box.units) or words.fail("a unit's name, or a number and a letter such as 2I")
            slots.append(Slot(first, army, tuple(hexes), name))
    return slots


def read(box: Box, turn: int, text: str) -> Invasion:
    """Raises Refusal."""
    slots: list[Slot] = []
    turns: list[int] = []
    boundary = None
    for line in text.split("\n"):
        words = Words(line)
        try:
            if words.done:
                continue
            head = words.expect("first wave", "second wave", "reinforcements", "boundary")
            if head == "boundary":
                boundary = words.number("the boundary's column", COLUMNS[0], COLUMNS[-1])
            elif head == "reinforcements":
                while not turns or not words.done:
                    turns.append(words.number("a turn", 1, LAST_TURN))
                    words.take(",")
            else:
                army = words.expect(*ARMIES)
                words.take(":")
                slots += _group(box, words, head == "first wave", army)
                while words.take(",", ";"):
                    slots += _group(box, words, head == "first wave", army)
            words.finish()
        except Refusal as refusal:
            raise Refusal("31", f'in "{line[:60]}", {refusal.message}', hint=refusal.hint) from None
    return Invasion(turn, tuple(slots), tuple(turns), boundary)


def muster(box: Box, slots: Sequence[Slot], pool: Iterable[str]) -> list[str | None]:
    """A unit of the pool for each slot, or None. Letters take units in the scenario's order, after the named ones.

    The armies share their airborne troops: the sample plots give the British three glider battalions, of their two.
    """
    left = dict.fromkeys(name for name in pool if plottable(box, box.counters[name]))
    found: list[str | None] = [None] * len(slots)
    for index in sorted(range(len(slots)), key=lambda index: slots[index].name is None):
        slot = slots[index]
        if slot.name is not None:
            fits = [slot.name] if slot.name in left else []
        else:
            units = [box.counters[name] for name in left if _kind(box.counters[name]) == LETTERS[slot.letter or ""]]
            fits = [unit.name for unit in units if unit.nation == slot.army] or [it.name for it in units if it.airborne]
        if fits:
            found[index] = fits[0]
            del left[fits[0]]
    return found


def _airborne(box: Box, slot: Slot) -> bool:
    return box.counters[slot.name].airborne if slot.name else slot.letter in ("g", "p")


def beachheads(box: Box, invasion: Invasion, army: str) -> tuple[str, ...]:
    slots = (slot for slot in invasion.slots if slot.first and slot.army == army and not _airborne(box, slot))
    return tuple(dict.fromkeys(slot.hexes[0] for slot in slots))


def _slot_faults(box: Box, invasion: Invasion, slot: Slot) -> Iterable[Refusal]:
    island = box.island
    army = ARMIES[slot.army]
    airborne = _airborne(box, slot)
    if slot.name and box.counters[slot.name].nation != slot.army and not airborne:
        yield Refusal("31", f"{slot.name} is not a unit of the {army} army")
    if not slot.first:
        beaches = beachheads(box, invasion, slot.army)
        if not beaches or any(place not in beaches for place in slot.hexes):
            where = " or ".join(slot.hexes) or "any hex"
            yield Refusal("31", f"the {army} second wave is bound for {where}, but its first wave has no such beach")
        return
    place = slot.hexes[0]
    if island.barred(place):
        yield Refusal("31", f"nobody can land at {place}, which is {island.terrain.get(place, 'sea')}")
    elif not airborne and island.whole and place not in island.coast:
        yield Refusal("31", f"{place} is not on the coast")
    if box.complete and sum(other.first and other.hexes == slot.hexes for other in invasion.slots) > STACK:
        yield Refusal("stacking", f"more than {STACK} units are plotted for {place}")


def faults(box: Box, invasion: Invasion, earlier: Sequence[Invasion]) -> list[Refusal]:
    """All that makes an invasion illegal. It depends on nothing that happens in play, so its author can be warned."""
    found: list[Refusal] = []
    turn = invasion.turn
    slots = invasion.slots
    if not any(slot.first for slot in slots):
        found.append(Refusal("31", "the invasion has no first wave"))
    airborne = sum(slot.first and _airborne(box, slot) for slot in slots)
    if airborne > AIRBORNE:
        found.append(Refusal("14", f"{airborne} airborne units make assaults, and the limit is {AIRBORNE}"))
    if (invasion.boundary is None) != bool(earlier):
        found.append(Refusal("31", 'the army boundary is given once, on turn 1, as in "turn 1: boundary 31"'))
    due = tuple(range(turn + 2, LAST_TURN + 1, 3))
    if any(it <= turn for it in invasion.reinforcements) or (box.complete and not {*invasion.reinforcements} <= {*due}):
        found.append(
            Refusal("plot-limits", f"its reinforcements may come on turns {', '.join(map(str, due)) or 'none'}")
        )
    every = [*(slot for before in earlier for slot in before.slots), *slots]
    if len(every) > len(box.counters):
        return [*found, Refusal("31", f"{len(every)} units are plotted, which is more than the game has")]
    for first, figure in ((True, "first-wave units"), (False, "second-wave units")):
        seaborne = sum(slot.first == first and not (first and _airborne(box, slot)) for slot in every)
        most = box.numbers.get(figure, seaborne)
        if seaborne > most:
            found.append(
                Refusal("plot-limits", f"the invasions have {seaborne} seaborne {figure}, and the limit is {most}")
            )
    pool = list(box.counters)
    for before in earlier:
        gone = muster(box, before.slots, pool)
        pool = [name for name in pool if name not in gone]
    for slot, name in dict.fromkeys(zip(slots, muster(box, slots, pool), strict=True)):
        if name is None and slot.name:
            found.append(Refusal("31", f"{slot.name} cannot be plotted, or is plotted twice"))
        elif name is None:
            found.append(Refusal("31", f"the {ARMIES[slot.army]} army has too few {LETTERS[slot.letter or '']} units"))
        found += _slot_faults(box, invasion, slot)
    return list({refusal.message: refusal for refusal in found}.values())


def vet(box: Box, text: str) -> list[Refusal]:
    """What would prove illegal in a whole note, or have no effect."""
    parts, _ = sealed_text.split(NOTE.triggers, text)
    found: list[Refusal] = []
    earlier: list[Invasion] = []
    for turn, part in enumerate(parts.values(), start=1):
        if not part.strip() and turn > 1:
            continue
        try:
            if len(earlier) == INVASIONS:
                raise Refusal("31", f"there are at most {INVASIONS} invasions, so this one would never be opened")
            invasion = read(box, turn, part)
            wrong = faults(box, invasion, earlier)
        except Refusal as refusal:
            invasion = Invasion(turn, (), (), None)
            wrong = [refusal]
        earlier = [*earlier, invasion][:INVASIONS]
        found += [Refusal(it.rule, f"the plot for turn {turn}: {it.message}", hint=it.hint) for it in wrong]
    return found
