"""Finding rulesets, and reading scenarios, packs and other programs' files."""

from adjudicator.catalog.folders import builtin, folder
from adjudicator.catalog.plugins import broken, find_ruleset, listings, ruleset_names, rulesets
from adjudicator.catalog.scenarios import resolve

__all__ = ["broken", "builtin", "find_ruleset", "folder", "listings", "resolve", "ruleset_names", "rulesets"]
