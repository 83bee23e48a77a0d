"""Reading the lines of the sealed notes. Their text is their author's, and may be anything."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar

from adjudicator.games.beachhead.grammar import SHOTS, Facing, Fire, Grammar
from adjudicator.rulekit import Refusal, Words
from adjudicator.rulekit.lists import whole
from adjudicator.rulekit.unpublished import split

FIRE_PLAN, TANK_PLAN, SET_UP = "fire plan", "anti-tank plan", "set-up"  # the notes' labels

T = TypeVar("T")


class Planned(NamedTuple):
    """A shot in a fire plan."""

    fire: Fire
    source: str | None  # the hex or stack to uncover first
    within: int | None
    only: frozenset[str]


class Hidden(NamedTuple):
    """What one line of a set-up note puts in a hex or stack."""

    names: tuple[str, ...] = ()
    facing: Facing | None = None
    claims: bool = False  # Wall Advantage, as it comes out of hiding


def note_lines(triggers: tuple[str, ...], text: str) -> list[tuple[str, str]]:
    """Each trigger of a whole split note with each of its lines, exactly as opening it would give them."""
    return [(trigger, row) for trigger, part in split(triggers, text)[0].items() for row in part.splitlines()]


def _or_refusal(read: Callable[[Words], T], row: str, *, hints: bool = False) -> T | Refusal:
    try:
        return whole(Words(row.partition("#")[0], hints=hints), read)
    except Refusal as refusal:
        return refusal


class NoteReader:
    """A line is read once, however often it is opened. One that cannot be read gives its Refusal.

    Only its author asks for `hints`: a search for each line's near miss would let a note stall its reader.
    """

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self.plan: Callable[..., Planned | str | Refusal] = lru_cache(2048)(partial(_or_refusal, self._plan))
        self.hidden: Callable[..., Hidden | Refusal] = lru_cache(2048)(partial(_or_refusal, self._hidden))

    def _plan(self, words: Words) -> Planned | str:
        """A shot, or the word hold or ask."""
        verb = "hold" if words.done else words.expect("fire", "hold", "ask")
        if verb != "fire":
            return verb
        units = self._grammar.group(words)
        source = within = None
        found = set()
        only = set()
        while not words.done:
            if words.take("from"):
                source = self._grammar.either(words)
            elif words.take("within"):
                within = words.number("a range", most=99)
            elif words.take("if", "and"):
                only.add(words.expect("infantry", "vehicle", "open", "unfired", "seen"))
            else:
                found.add(words.expect(*SHOTS, "from", "within", "if"))
        return Planned(Fire(units, (), frozenset(found)), source, within, frozenset(only))

    def _hidden(self, words: Words) -> Hidden:
        if words.done or words.take("dummy", "empty"):
            return Hidden()
        names = self._grammar.group(words)
        claims = words.take("wa")
        facing = self._grammar.facing(words) if words.take("facing") else None
        return Hidden(names, facing, bool(claims or words.take("wa")))
