"""Reading names and lists in orders, for the built-in games. A plug-in must not import this: it may change."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from adjudicator.ruleset.words import Names, Words

T = TypeVar("T")


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    """Each name once, in the order in which they first come."""
    return tuple(dict.fromkeys(names))


def whole(words: Words, read: Callable[[Words], T]) -> T:
    """What `read` makes of the words, of which it must leave none."""
    found = read(words)
    words.finish()
    return found


def several(words: Words, read: Callable[[], T], *separators: str) -> tuple[T, ...]:
    """One or more things, with one of the separators between each and the next."""
    found = [read()]
    while words.take(*separators):
        found.append(read())
    return tuple(found)


def any_name(words: Words, *kinds: Names) -> str:
    """The next name, of the first of these kinds that has it: a target that may be a hex or a unit."""
    for names in kinds:
        name = words.maybe_name(names)
        if name is not None:
            return name
    return words.unknown(*kinds)


def comes_next(words: Words, names: Names) -> bool:
    """Whether one of these names is next. It is left unread."""
    start = words.at
    found = words.maybe_name(names)
    words.at = start
    return found is not None
