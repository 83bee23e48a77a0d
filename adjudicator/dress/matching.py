"""Matching a game's counters with a module's by name. Whatever is in doubt is left for the player to settle."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from adjudicator.dress.model import Counter
from adjudicator.dress.wanted import Wanted
from adjudicator.ruleset.words import fold

Words = tuple[str, ...]

_SURE = 0.85
_LIKELY = 0.45
_MARGIN = 0.03  # by which the best must beat any other picture
_OFFERED = 4

_ROMAN = {word: str(number) for number, word in enumerate(("i", "ii", "iii", "iv", "v", "vi", "vii", "viii"), 1)}
_VALUES = re.compile(r"\(?\b[0-9]{1,2}-[0-9]{1,2}(-[0-9]{1,2})?\)?$")
_FRONT = re.compile(r"[-_ ](f|fr|front|full)$", re.IGNORECASE)
_SYNONYMS = (
    "us usa american",
    "british br brit uk cw commonwealth",
    "german germans ger ge",
    "italian italians ita it",
    "allies allied",
    "infantry inf",
    "armour armor armored armoured tank tanks",
    "artillery art arty",
    "ranger rangers rgr",
    "coastal cstl",
    "airborne abn ab",
    "hq headquarters",
    "squad sq",
    "crew icr",
    "leader ldr",
    "weapon sw",
    "panzerschreck psk",
    "forest forests woods",
    "town towns village",
)
_USUAL = {word: words.split()[0] for words in _SYNONYMS for word in words.split()}
_SIDES = {"allies", "axis"}
_NATIONS = {"us", "british", "german", "italian", "russian", "french", "japanese", "chinese", "finnish", "korean"}
_RIVALS = (_NATIONS, _SIDES, {"infantry", "armour", "artillery"})


@dataclass(frozen=True)
class Match:
    """`likely` are the numbers of the module's counters, the best first. If it is `sure`, the first is the one."""

    likely: list[int]
    sure: bool


def _words(text: str) -> Words:
    """Its runs of letters and of digits, so that `1/16th Inf` is `01-16Infantry`."""
    text = re.sub(r"(?<=[0-9])(st|nd|rd|th)(?![a-z])", "", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:200])))
    text = re.sub(r"\b([lmh])(?:ight|edium|eavy) mg\b", r"\1mg", text)
    text = re.sub(r"\b[12egc] ?(sq|hs)\b", r"\1", text)  # the class of one of VASL's squads
    return tuple(_USUAL.get(run, run.lstrip("0") or "0") for run in re.findall(r"[0-9]+|[^\W\d_]+", text))


def _marks(words: Words) -> list[str]:
    """Those that tell one unit from the next: with another of them, 16 is 1/16, or its HQ."""
    return [word for word in words if word.isdecimal() or len(word) == 1 or word in _ROMAN or word == "hq"]


def _numbers(words: Words) -> set[str]:
    return {_ROMAN.get(word, word) for word in words if word.isdecimal() or word in _ROMAN}


def _alike(a: str, b: str) -> bool:
    return a == b or (min(len(a), len(b)) > 2 and a.isalpha() and (a.startswith(b) or b.startswith(a)))


class _Offer:
    def __init__(self, counter: Counter) -> None:
        self.counter = counter
        # A picture that is drawn last is on top, and one under it is often a blank that many counters share.
        pictures = (_FRONT.sub("", PurePosixPath(layer[0]).stem) for layer in counter.front[::-1][:2])
        written = (counter.name, _VALUES.sub("", counter.name), *pictures)
        self.figures = re.findall("[0-9]+", PurePosixPath(counter.front[-1][0]).stem)
        self.spellings = list(dict.fromkeys(filter(None, map(_words, written))))

    @cached_property
    def context(self) -> set[str]:
        return {*_words(self.counter.headings), *(word for words in self.spellings for word in words)}

    def score(self, name: Words, traits: set[str]) -> float:
        """From 0 to about 1. `traits` are the nation, the side and the arm of the game's counter."""
        named = max(self._named(name, words) for words in self.spellings)
        contrary = sum(bool(it & traits and it & self.context and not it & traits & self.context) for it in _RIVALS)
        # A squad and its half-squad can have one name, but only one has the picture `467S`.
        values = [word for word in name if word.isdecimal()]
        pictured = len(values) > 1 and "".join(values) in self.figures
        return named and named + 0.04 * (len(traits & self.context) + pictured) - 0.3 * contrary

    def _named(self, name: Words, words: Words) -> float:
        if name == words:
            return 1
        ours, theirs = _marks(name), _marks(words)
        plain = [word for word in name if word not in (*ours, *_SIDES, *_NATIONS)]
        found = sum(any(_alike(word, other) for other in self.context) for word in plain) / len(plain) if plain else 1
        if found < 1 and not ours:
            return 0
        extra = 0.004 * min(max(0, len(words) - len(ours) - len(plain)), 5)  # of two that fit, the barer comes first
        if ours == theirs:
            return (0.92 if _within(name, words) else 0.87 if found == 1 else 0.42 + 0.35 * found) - extra
        loosely = [[_ROMAN.get(word, word) for word in marks] for marks in (ours, theirs)]
        if (sorted(loosely[0]) == sorted(loosely[1]) and len(ours) < 3) or (ours and _within(ours, theirs)):
            return 0.35 + 0.35 * found - extra
        return 0.2 + 0.3 * found - extra if set(loosely[0]) <= set(loosely[1]) else 0


def _within(part: Sequence[str], whole: Sequence[str]) -> bool:
    return any(whole[start : start + len(part)] == part for start in range(len(whole)))


def matches(wanted: Iterable[Wanted], counters: Sequence[Counter]) -> dict[str, Match]:
    offers = list(map(_Offer, counters))
    having: dict[str, set[int]] = defaultdict(set)
    for number, offer in enumerate(offers):
        for words in offer.spellings:
            for clue in (*_numbers(words), *(word[:3] for word in words)):
                having[clue].add(number)

    scored: dict[str, list[tuple[float, int]]] = {}
    for it in wanted:
        name = _words(it.name)
        traits = set(_words(f"{it.face.nation} {it.side or ''} {it.face.symbol}")) | (set(name) & set().union(*_RIVALS))
        numbered = [having[number] for number in _numbers(name)]
        near = set.intersection(*numbered) if numbered else set().union(*(having[word[:3]] for word in name[-2:]))
        scores = [(offers[number].score(name, traits), number) for number in sorted(near)]
        scored[it.name] = sorted((pair for pair in scores if pair[0] >= _LIKELY), key=lambda pair: -pair[0])

    def picture(number: int) -> object:
        return tuple(counters[number].front)

    claims: dict[object, list[tuple[float, str]]] = defaultdict(list)
    for key, scores in scored.items():
        for score, number in scores:
            claims[picture(number)].append((score, key))

    def rival(key: str, number: int) -> float:
        return max((score for score, other in claims[picture(number)] if other != key and score >= _SURE), default=0)

    found = {}
    for key, scores in scored.items():
        free: dict[object, tuple[float, int]] = {}
        for score, number in scores[:50]:
            if rival(key, number) < score + _MARGIN:
                free.setdefault(picture(number), (score, number))
        (best, first), (second, _) = [*free.values(), (0.0, 0), (0.0, 0)][:2]
        sure = best >= _SURE and best - max(second, rival(key, first)) >= _MARGIN
        found[key] = Match([number for _, number in free.values()][:_OFFERED], sure)
    return found
