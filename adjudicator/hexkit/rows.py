"""Stating any row of a pack in play, in one spelling for every game, and putting any fact right by agreement.

    state hex 0304 0305 terrain woods, level 2; hexside 0304 0305 river yes
    propose set fact hex 0304 level blank

A row begins with its sheet's word, or with the name of its file. Its keys follow, and then any headings with their
values. `blank` takes a value back, or if it stands alone, the whole row.
"""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import cache
from types import MappingProxyType
from typing import NamedTuple, TypeVar

from adjudicator.errors import Refusal, Unreadable
from adjudicator.hexkit.facts import Family, columns, key_fields
from adjudicator.hexkit.known import Known, Statement
from adjudicator.hexkit.stating import Spelling, fitting_text, opening_of, read_value
from adjudicator.ruleset.sources import Column, Form, Value
from adjudicator.ruleset.words import Names, Words, fold

T = TypeVar("T")

AMEND = 'if that is wrong, "propose set fact ..." puts it right'


class RowSpelling(NamedTuple):
    """`alone` has the words that stand for a field and its value, as `town` may for ("kind", "town")."""

    family: type[Family]
    word: str
    alone: Mapping[str, tuple[str, Value]] = MappingProxyType({})

    def form(self, known: Known, *names: Names) -> Form:
        return Spelling(self.family, opening_of(self.word, self.family), self._headings).form(known, *names)

    def read(self, words: Words, *names: Names) -> list[Statement]:
        """What follows the sheet's word. A sheet that has one name for its key takes several at once."""
        declared = columns(self.family, *names)
        keys = key_fields(self.family)
        if len(keys) == 1 and declared[keys[0]].kind == "name":
            rows: list[tuple[Value, ...]] = [(name,) for name in self._names(words, declared[keys[0]])]
        else:
            rows = [tuple(self._key(words, name, names) for name in keys)]
        if words.take("blank"):
            return [Statement(self.family, row, (), gone=True) for row in rows]
        values: dict[str, Value] = {}
        while self._headings and (not values or not words.done):
            words.take(",", ":", "is")
            values.update([self._fact(words, names)])
        return [Statement(self.family, row, tuple(values.items())) for row in rows]

    @property
    def _headings(self) -> dict[str, str]:
        return _headings(self.family)

    def _heading_next(self, words: Words) -> bool:
        start = words.at
        found = words.take(*self._headings, *self.alone, "blank")
        words.at = start
        return found is not None

    def _fact(self, words: Words, names: Sequence[Names]) -> tuple[str, Value]:
        start = words.at
        word = words.expect(*self._headings, *self.alone)
        if word in self.alone and word in self._headings:  # "town" alone, or "town city"
            try:
                return self._headings[word], self._value(words, self._headings[word], names)
            except Unreadable:
                words.at = start
                words.take(word)
        if word in self.alone:
            return self.alone[word]
        return self._headings[word], self._value(words, self._headings[word], names)

    def _key(self, words: Words, name: str, names: Sequence[Names]) -> Value:
        declared = columns(self.family, *names)
        if declared[name].kind != "text":
            return self._value(words, name, names)
        start = words.at
        words.word(f"the {declared[name].name}")
        while words.peek()[:1].isalpha() and not self._heading_next(words):
            words.word("a word")
        return self._text(words.since(start), name)

    def _value(self, words: Words, name: str, names: Sequence[Names]) -> Value:
        column = columns(self.family, *names)[name]
        if not column.key and words.take("blank"):
            return None
        if column.kind == "names":
            return ", ".join(self._names(words, column))
        if column.kind != "text":
            return read_value(words, self.family, name, *names)
        start = words.at
        words.word(f"the {column.name}")
        prose = name == list(columns(self.family))[-1]  # which may use a heading as a word
        while not words.done:
            end = words.at
            ends = self._heading_next(words) if words.take(",") else not prose and words.take(*self._headings)
            words.at = end
            if ends:
                break
            words.word("a word")
        return self._text(words.since(start), name)

    def _names(self, words: Words, column: Column) -> list[str]:
        kind = column.names or Names(column.name, ())
        found = [words.name(kind)]
        while True:
            start = words.at
            words.take(",", "and")
            another = None if self._heading_next(words) else words.maybe_name(kind)
            if another is None:
                words.at = start
                return found
            found.append(another)

    def _text(self, written: str, name: str) -> str:
        """As it was written, or in capitals if the field takes only those."""
        text = " ".join(written.replace('"', " ").split())
        return fitting_text(self.family, name, text, fold(text).upper().replace(" ", ""))


@cache
def _headings(family: type[Family]) -> dict[str, str]:
    """The field of each heading, the longest first. An underscore in one may be written as a space."""
    found: dict[str, str] = {}
    for name, column in columns(family).items():
        if not column.key:
            found |= dict.fromkeys((column.name.lower().replace("_", " "), column.name.lower()), name)
    return dict(sorted(found.items(), key=lambda item: -item[0].count(" ")))


def read_row(words: Words, spellings: Iterable[RowSpelling], *names: Names) -> list[Statement] | None:
    """None unless a sheet's word comes next."""
    for spelling in spellings:
        if words.take(spelling.word, spelling.family.file):
            return spelling.read(words, *names)
    return None


def read_each(words: Words, read: Callable[[Words], Iterable[T]]) -> tuple[T, ...]:
    """The facts in the rest of a line, which has semicolons between them."""
    found: list[T] = []
    for text in words.rest("a fact").split(";"):
        part = words.of(text)
        found += read(part)
        part.finish()
    return tuple(found)


def revised(known: Known, statements: Sequence[Statement], *, agreed: bool, rule: str = "stated") -> Known:
    """What is known after these. Unless they are `agreed`, they may only add to it. Raises Refusal."""
    after = known.learn(*statements)
    for said in statements:
        if not agreed:
            known.check(said, rule, hint=AMEND)
            after.check(said, rule, hint="this line gives it twice")
        row = after.get(said.family, *said.keys)
        for name, column in columns(said.family).items():
            if row is not None and said.family.model_fields[name].is_required() and getattr(row, name, None) is None:
                raise Refusal(rule, f"the {column.name} of {' '.join(map(str, said.keys))} must be given")
    return after


def tidied(known: Known, said: Statement, *, kinds: Container[str], sides: type[Family]) -> Statement:
    """As a pack's own rows are. The fields in `kinds` name terrain, and are put in lower case.

    A row of `sides` is turned round to match the row that is known, or else has its two hexes in order.
    """

    def plain(name: str, fact: Value) -> Value:
        return fold(str(fact)) if name in kinds and fact else fact

    keys = tuple(map(plain, key_fields(said.family), said.keys))
    if said.family is sides:
        forward, back = sorted((keys, keys[::-1]), key=str)
        keys = forward if known.get(sides, *back) is None else back
    return Statement(said.family, keys, tuple((name, plain(name, fact)) for name, fact in said.values), said.gone)
