"""Finding rulesets through the `adjudicator.games` entry point. Each is imported only when it is needed."""

from collections.abc import Sequence
from functools import cache
from importlib.metadata import EntryPoint, distributions, entry_points
from itertools import islice

from adjudicator.errors import AdjudicatorError, InternalError, Unsupported
from adjudicator.files.folders import builtin
from adjudicator.ruleset.contract import Rules, Ruleset
from adjudicator.ruleset.editions import load_rules
from adjudicator.ruleset.sources import Listing, Scenario
from adjudicator.ruleset.words import near
from adjudicator.text import one_line

_GROUP = "adjudicator.games"


@cache
def _own_entry_points() -> dict[str, EntryPoint]:
    """To find the others means reading a file of every installed package."""
    ours = distributions(name="pbem-adjudicator")
    return {point.name: point for package in islice(ours, 1) for point in package.entry_points.select(group=_GROUP)}


@cache
def _entry_points() -> dict[str, EntryPoint]:
    """By name. A plug-in cannot take the name of one of our own games, whose logs it would then judge."""
    return {point.name: point for point in entry_points(group=_GROUP)} | _own_entry_points()


def ruleset_names() -> list[str]:
    return sorted(_entry_points())


def find_ruleset(name: str) -> Ruleset:
    """Raises Unsupported if no such ruleset is installed, and InternalError if it is but cannot be imported."""
    point = _own_entry_points().get(name) or _entry_points().get(name)
    if point is None:
        hint = near(name, ruleset_names()) or f"this program has {', '.join(ruleset_names()) or 'none'}."
        raise Unsupported(
            f'There is no ruleset "{one_line(name)[:80]}" here; {hint} '
            "A newer pbem-adjudicator, or the game's own plug-in, may have it."
        )
    try:
        ruleset = point.load()
    except Exception as error:
        raise _broken(name, error) from error
    if not isinstance(ruleset, Ruleset) or getattr(ruleset, "name", None) != name:
        raise _broken(name, TypeError(f"{point.value} is not a Ruleset of that name"))
    return ruleset


def rules_of(scenario: Scenario) -> Rules:
    """At the latest edition."""
    return load_rules(find_ruleset(scenario.ruleset), scenario)


def scenarios_of(ruleset: Ruleset) -> Sequence[Listing]:
    try:
        return ruleset.scenarios(builtin(ruleset.name))
    except Exception as error:
        raise _broken(ruleset.name, error) from error


def rulesets() -> list[Ruleset]:
    """Every ruleset that works, by name. `broken` tells of the rest."""
    return [found for found in map(_tried, ruleset_names()) if isinstance(found, Ruleset)]


def broken() -> list[AdjudicatorError]:
    """What is wrong with each installed ruleset that `rulesets` and `listings` leave out."""
    return [found for found in map(_tried, ruleset_names()) if isinstance(found, AdjudicatorError)]


def listings() -> list[tuple[Ruleset, Listing]]:
    """Every built-in scenario."""
    return [(ruleset, listing) for ruleset in rulesets() for listing in scenarios_of(ruleset)]


def _tried(name: str) -> Ruleset | AdjudicatorError:
    try:
        ruleset = find_ruleset(name)
        scenarios_of(ruleset)
    except AdjudicatorError as error:
        return error
    return ruleset


def _broken(name: str, error: Exception) -> InternalError:
    return InternalError(
        f'The ruleset "{name}" is installed but does not work ({type(error).__name__}: {error}). Reinstall it.'
    )
