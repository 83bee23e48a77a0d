"""Finding rulesets and their scenarios."""

from adjudicator.catalog.originals import compared, differences
from adjudicator.catalog.plugins import broken, find_ruleset, listings, rules_of, ruleset_names, rulesets
from adjudicator.catalog.scenarios import extensions_of, is_module, resolve, suggestions
from adjudicator.files.folders import builtin, folder

__all__ = [
    "broken",
    "builtin",
    "compared",
    "differences",
    "extensions_of",
    "find_ruleset",
    "folder",
    "is_module",
    "listings",
    "resolve",
    "rules_of",
    "ruleset_names",
    "rulesets",
    "suggestions",
]
