"""Finding rulesets, and reading scenarios, packs and other programs' files."""
