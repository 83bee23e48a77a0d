"""How a game's scenario differs from the built-in one of its name.

An inviter writes the whole scenario, its name included, so the name proves nothing. It is compared with today's
scenario of that name, and with each released one, which `released/` keeps so that no honest old game is doubted.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from adjudicator.catalog.plugins import find_ruleset, ruleset_names, scenarios_of
from adjudicator.catalog.scenarios import resolve
from adjudicator.errors import AdjudicatorError
from adjudicator.replay.judgement import Judgement
from adjudicator.replay.verdict import Verdict
from adjudicator.ruleset.sources import Listing, Scenario
from adjudicator.ruleset.words import fold
from adjudicator.text import count, one_line

Values = dict[tuple[str, ...], str]
"""Each value of a scenario as JSON, by the path of names that leads to it."""

_RELEASED = Path(__file__).with_name("released")
_NAMING = ("id", "unit", "hex", "name")  # the fields by which a row of a list is known
_SHOWN = 3  # values or terms of one part of the scenario
_PARTS_SHOWN = 20
_OWNER = "owner"
_ORDER = "the list of its rows"


def compared(judgement: Judgement, *, brief: bool = False) -> Verdict:
    """The verdict, with how the scenario differs from the built-in one. A `brief` one does not list each die."""
    found = differences(judgement.history.scenario) if judgement.history else []
    return (judgement.brief if brief else judgement.verdict).model_copy(update={"differences": found})


def differences(scenario: Scenario) -> list[str]:
    """Sentences for a player. There are none for an unchanged scenario, or for a player's own under its own name."""
    if scenario in _released(scenario.name):
        return []
    listing = _listing_for(scenario)
    if listing is None:
        unknown = f'This program has no built-in scenario "{one_line(scenario.name)}" to compare this one with.'
        return [unknown] if "/" in scenario.name else []  # a player's own is named after its file
    pack = scenario.pack if scenario.pack in listing.packs else next(iter(listing.packs), None)
    today = _today(listing.name, pack, {})
    if scenario == today:
        return []
    versions = [it for it in (today, *_released(listing.name)) if it is not None and it.pack == pack]
    found = min((_against(scenario, version, today) for version in versions), key=_weight, default=[])
    lines = [one_line(line)[:600] for line, _ in found]
    return [f"This is not the built-in {listing.name} as it stands.", *lines] if lines else []


def _weight(found: list[tuple[str, int]]) -> int:
    return sum(values for _, values in found)


def _released(name: str) -> Iterator[Scenario]:
    for path in sorted(_RELEASED.glob("*.zip")):
        yield from _recorded(path, name)


@cache
def _recorded(path: Path, name: str) -> list[Scenario]:
    """A release's archive has a member for each name, with a line for each pack."""
    with ZipFile(path) as archive:
        lines = archive.read(name).splitlines() if name in archive.namelist() else []
    return [Scenario.model_validate_json(line) for line in lines]


def _listing_for(scenario: Scenario) -> Listing | None:
    """The built-in scenario whose name or title this one has."""
    listings = scenarios_of(find_ruleset(scenario.ruleset)) if scenario.ruleset in ruleset_names() else ()
    name, title = fold(scenario.name).strip(), fold(scenario.title).strip()
    named = (it for it in listings if name in (it.name, it.name.rpartition("/")[2]))
    titled = (it for it in listings if title == fold(it.title))
    return next(named, None) or next(titled, None)


def _today(name: str, pack: str | None, options: Mapping[str, str]) -> Scenario | None:
    with suppress(AdjudicatorError):
        return resolve(name, pack=pack, options=options)
    return None


def _against(scenario: Scenario, version: Scenario, today: Scenario | None) -> list[tuple[str, int]]:
    """Each way in which it differs from one version, with the number of values that differ."""
    options = {name: value for name, value in scenario.options.items() if version.options.get(name) != value}
    found = [(f"Its option {name} is {value}.", 1) for name, value in list(options.items())[:_PARTS_SHOWN]]
    expected, terms = _values(version), version.terms
    if options and today and (chosen := _today(version.name, version.pack, scenario.options)):
        expected = _patched(expected, _values(today), _values(chosen))
        terms = chosen.terms if version is today else scenario.terms  # a release's wording of an option is not kept
    actual = _values(scenario)
    if scenario.pack == _OWNER:
        expected = {path: value for path, value in expected.items() if _binds_an_owner(path, value)}
        actual = {path: value for path, value in actual.items() if path in expected}
        terms = scenario.terms
    return [*found, *_changed(expected, actual), *_reworded(terms, scenario.terms)]


def _binds_an_owner(path: tuple[str, ...], value: str) -> bool:
    """An owner's pack is meant to fill the gaps of a built-in scenario, add rows to it, and bring its own map."""
    return path[0] not in ("its pack", "map") and path[-1] != _ORDER and value not in ("null", "[]", "{}")


def _patched(values: Values, plain: Values, chosen: Values) -> Values:
    """`values`, with the changes that turn `plain` into `chosen`."""
    kept = {path: value for path, value in values.items() if path in chosen or path not in plain}
    return kept | {path: value for path, value in chosen.items() if plain.get(path) != value}


def _values(scenario: Scenario) -> Values:
    outer = {"its title": scenario.title, "its pack": scenario.pack, "its seats": scenario.seats}
    return dict(_flat(scenario.data | outer, ()))


def _flat(value: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    if isinstance(value, dict):
        if not value:
            yield path, "{}"
        for name, inner in value.items():
            yield from _flat(inner, (*path, name))
    elif isinstance(value, list) and (names := _row_names(value)):
        yield (*path, _ORDER), json.dumps(names, ensure_ascii=False)
        for name, row in zip(names, value, strict=True):
            yield from _flat(row, (*path, name))
    else:
        yield path, json.dumps(value, ensure_ascii=False)


def _row_names(rows: list[Any]) -> list[str]:
    """Their own names if each has one, or else their numbers. Empty for a list of plain values, which is one value."""
    if not any(isinstance(row, dict | list) for row in rows):
        return []
    for field in _NAMING:
        names = [str(row[field]) for row in rows if isinstance(row, dict) and field in row]
        if len(set(names)) == len(rows):
            return names
    return [f"row {number}" for number in range(1, len(rows) + 1)]


def _changed(expected: Values, actual: Values) -> Iterator[tuple[str, int]]:
    """One sentence for each part of the scenario, so that a harmless change in one cannot crowd out another's."""
    parts: dict[str, list[tuple[str, ...]]] = {}
    for path in expected | actual:
        if expected.get(path) != actual.get(path):
            parts.setdefault(path[0], []).append(path)
    for part, paths in list(parts.items())[:_PARTS_SHOWN]:
        shown = [_change(path, expected.get(path), actual.get(path)) for path in paths[:_SHOWN]]
        more = f"; and {count(len(paths) - _SHOWN, 'more value')}" if len(paths) > _SHOWN else ""
        yield f"It differs in {part[:40]}: {'; '.join(shown)}{more}.", len(paths)


def _change(path: tuple[str, ...], expected: str | None, actual: str | None) -> str:
    what = ", ".join(path[1:])[:60] or "it"
    if expected is None:
        return f"{what} is added, as {_short(actual or '')}"
    if actual is None:
        return f"{what} is left out"
    if len(actual + expected) > 80:
        return f"{what} is changed"
    return f"{what} is {actual}, not {expected}"


def _short(value: str) -> str:
    return value if len(value) <= 60 else f"{value[:57]}..."


def _reworded(expected: list[str], actual: list[str]) -> Iterator[tuple[str, int]]:
    added = [term for term in actual if term not in expected]
    dropped = [term for term in expected if term not in actual]
    for verb, terms in (("add", added), ("leave out", dropped)):
        if terms:
            more = f", and {len(terms) - _SHOWN} more" if len(terms) > _SHOWN else ""
            quoted = " ".join(f'"{term[:160]}"' for term in terms[:_SHOWN])
            yield f"Its terms {verb}: {quoted}{more}", len(terms)
