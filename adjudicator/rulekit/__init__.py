"""All that an outside ruleset needs. These names are kept in every later release; see docs/rulesets.md."""

from importlib import import_module
from typing import TYPE_CHECKING

from adjudicator.errors import Malformed, Refusal
from adjudicator.ruleset.cards import Deck
from adjudicator.ruleset.contract import Bot, Facts, Game, Pad, Result, Rules, Ruleset
from adjudicator.ruleset.editions import load_rules
from adjudicator.ruleset.errata import Erratum
from adjudicator.ruleset.requests import Ask, Open, Roll, Turn, draw_from
from adjudicator.ruleset.sources import Folder, Listing, Scenario, Source
from adjudicator.ruleset.verbs import NoteKind, Option, Order, Policy, Rule, Standing, Verb
from adjudicator.ruleset.words import Names, Words

if TYPE_CHECKING:
    from adjudicator.ruleset.scene import Cell, Chart, Edge, Face, Marker, Panel, Scene
    from adjudicator.selfplay.bench import Bench

__all__ = [
    "Ask", "Bench", "Bot", "Cell", "Chart", "Deck", "Edge", "Erratum", "Face", "Facts", "Folder", "Game", "Listing",
    "Malformed", "Marker", "Names", "NoteKind", "Open", "Option", "Order", "Pad", "Panel", "Policy", "Refusal",
    "Result", "Roll", "Rule", "Rules", "Ruleset", "Scenario", "Scene", "Source", "Standing", "Turn", "Verb", "Words",
    "draw_from", "load_rules",
]  # fmt: skip


def __getattr__(name: str) -> object:
    """Load the bench, and the names that a game is drawn with, on first use. No replay needs them."""
    if name in __all__:
        return getattr(import_module(f"adjudicator.{'selfplay.bench' if name == 'Bench' else 'ruleset.scene'}"), name)
    raise AttributeError(f"module 'adjudicator.rulekit' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
