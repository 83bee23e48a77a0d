"""How a family of facts is spelt in a `state` order, and the form from which the play page can write that order."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from types import MappingProxyType
from typing import Any, NamedTuple, Self

from pydantic import TypeAdapter, ValidationError

from adjudicator.errors import Unreadable
from adjudicator.hexkit.facts import Family, columns, help_of, key_fields
from adjudicator.hexkit.known import Known, Statement, statement
from adjudicator.ruleset.sources import Blank, Column, Form, Value
from adjudicator.ruleset.verbs import Verb
from adjudicator.ruleset.words import Names, Words

_BLANK = re.compile(r"\{(\w+)\}")


class Spelling(NamedTuple):
    """What follows `state`: the `opening`, in which each field stands in braces, and then any of the `words`.

    Each of `words` names the field whose value comes after it. One that is given as `(field, value)` stands alone, for
    that value. A new game needs only `Spelling.usual`. A game with a grammar of its own writes, for example:

        Spelling(Cell, "combat {odds} roll {roll} {result}")
        Spelling(Unit, "{unit}", {"class": "rating", "tracked": ("tracked", True), "foot": ("tracked", False)})

    Such a game may read the opening for itself, and call `read_values` for the rest. Wherever a method takes `names`,
    they serve the fields that were declared with `of`.
    """

    family: type[Family]
    opening: str
    words: Mapping[str, str | tuple[str, Value]] = MappingProxyType({})
    separators: tuple[str, ...] = (",",)  # one of these may come before each word

    @classmethod
    def usual(cls, family: type[Family]) -> Self:
        """The family's name, its keys, and each heading with its value: `state hex 0304 terrain woods, level 2`."""
        words = {column.name.lower(): name for name, column in columns(family).items() if not column.key}
        return cls(family, opening_of(family.__name__.lower(), family), words)

    @property
    def usage(self) -> str:
        opening = _BLANK.sub(lambda blank: blank[1].upper(), self.opening)
        return f"{opening} {'|'.join(self.words)} VALUE ..." if self.words else opening

    def read(self, words: Words, *names: Names) -> Statement:
        """Read the opening and the values. Raises Unreadable."""
        fields = {}
        for part in self.opening.split():
            if blank := _BLANK.fullmatch(part):
                fields[blank[1]] = read_value(words, self.family, blank[1], *names)
            else:
                words.expect(part)
        if self.words:
            fields |= self.read_values(words, *names)
        keys = [fields.pop(name) for name in key_fields(self.family)]
        return statement(self.family, *keys, **fields)

    def read_values(self, words: Words, *names: Names) -> dict[str, Value]:
        """Read one or more of `words`, each with its value, to the end of the line. Returns them by field."""
        longest_first = sorted(self.words, key=lambda word: -word.count(" "))
        values: dict[str, Value] = {}
        while not values or not words.done:
            words.take(*self.separators)
            meaning = self.words[words.expect(*longest_first)]
            if isinstance(meaning, str):
                values[meaning] = read_value(words, self.family, meaning, *names)
            else:
                values[meaning[0]] = meaning[1]
        return values

    def form(self, known: Known, *names: Names) -> Form:
        """The form for this spelling, with what is already known. `Game.forms` returns those that apply now."""
        headings = columns(self.family, *names)
        required = {name: _blank(name, headings[name], "{}") for name in _BLANK.findall(self.opening)}
        optional: dict[str, Blank] = {}
        alone: dict[str, list[str]] = {}
        for word, meaning in self.words.items():
            if isinstance(meaning, str):
                optional.setdefault(meaning, _blank(meaning, headings[meaning], f"{word} {{}}"))
            else:
                alone.setdefault(meaning[0], []).append(word)
        for name, choices in alone.items():
            optional[name] = Blank(name, headings[name].help, "{}", choices=tuple(choices))
        fields = [*key_fields(self.family), *required, *optional]
        given = []
        for row in known.rows(self.family).values():
            facts = {name: getattr(row, name) for name in fields if getattr(row, name) is not None}
            if len(facts) > len(key_fields(self.family)):
                given.append(facts)
        return Form(
            help=help_of(self.family),
            order=f"state {self.opening}",
            required=tuple(required.values()),
            optional=tuple(optional.values()),
            known=tuple(given),
        )


def opening_of(word: str, family: type[Family]) -> str:
    """A word, and then each of a family's keys in braces."""
    return " ".join([word, *(f"{{{name}}}" for name in key_fields(family))])


def read_value(words: Words, family: type[Family], field: str, *names: Names) -> Value:
    """Read one field's value, within its bounds. Free text is one word, in lower case. Raises Unreadable."""
    column = columns(family, *names)[field]
    if column.kind == "number":
        return words.number(f"the {column.name}", column.least, column.most)
    if column.kind == "yes-no":
        return words.expect("yes", "no") == "yes"
    if column.names is not None:
        found = [words.name(column.names)]
        while column.kind == "names" and (another := words.maybe_name(column.names)):
            found.append(another)
        return ", ".join(found)
    return fitting_text(family, field, words.word(f"the {column.name}"))


def fitting_text(family: type[Family], field: str, *forms: str) -> str:
    """The first of these forms of one text that the field takes. Raises Unreadable."""
    for form in forms:
        with suppress(ValidationError):
            _validator(family, field).validate_python(form)
            return form
    column = columns(family)[field]
    raise Unreadable(f'"{forms[0][:60]}" cannot be the {column.name}', hint=f"give {column.help}")


@cache
def _validator(family: type[Family], field: str) -> TypeAdapter[Any]:
    return TypeAdapter(family.model_fields[field].rebuild_annotation(), config=family.model_config)


def state_verb(spellings: Sequence[Spelling], *names: Names) -> Verb[Statement]:
    """The `state` order, for spellings that each open with a word of their own."""
    by_word = {spelling.opening.split()[0]: spelling for spelling in spellings}

    def parse(words: Words) -> Statement:
        if words.peek() not in by_word:
            words.expect(*by_word)
        return by_word[words.peek()].read(words, *names)

    usage = "state " + " | ".join(spelling.usage for spelling in spellings)
    return Verb(usage, "give a fact from your copy of the game; it binds both players from then on", parse)


def _blank(name: str, column: Column, text: str) -> Blank:
    if column.kind == "number":
        return Blank(name, column.help, text, bounds=(column.least, column.most))
    if column.kind == "yes-no":
        return Blank(name, column.help, text, choices=("yes", "no"))
    return Blank(name, column.help, text, choices=tuple(column.names or ()))
