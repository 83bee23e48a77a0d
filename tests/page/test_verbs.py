"""Every order that the rules take can be given by clicking.

Games are replayed, and as each verb is first taken, the table's offers at that moment are searched for it.
"""

from pathlib import Path
from types import SimpleNamespace

import pytest

import adjudicator
from adjudicator import catalog
from adjudicator.orders import deciding
from adjudicator.selfplay import bots

LOGS = Path(__file__).parents[2] / "logs"

# By log, the verbs that its game never comes to.
UNREACHED = {
    "memoir44": "announce blow build chip collapse detrain drop exit recover reinforce sabotage strike wait",
    "guards-armoured": "",
    "sicily": "end-run sail",
    "danger-forward": "assign lose push recon unsupport",
    "beachhead": "attack pass repair surrender",
    "open": "",
}
# A track's marker is clicked to its new value, a retreat is a move, and the program writes `secretly` itself.
GIVEN_OTHERWISE = {"open": {"add", "subtract", "retreat", "secretly", "draw blind"}}


def clicks(game, ask, order):
    """The orders that the table offers to the side and to the pieces in `order`, and in its forms."""
    guide = game.guide()
    general = list(guide.offers(ask, None))
    pieces = list(dict.fromkeys(it.piece for it in general if it.piece))
    named = [it for it in pieces if it in order] or pieces[-3:]
    found = [*general, *(it for piece in named for it in guide.offers(ask, piece)), *guide.declarations(ask)]
    found += [*game.forms(), *(it for thing in guide.things(ask.seat, lambda label: None) for it in thing.offers)]
    return [it.order for it in found]


@pytest.fixture
def seen(monkeypatch):
    """The game's verbs, those that were taken, and those that were on offer."""
    seen, check = SimpleNamespace(verbs=set(), taken=set(), offered=set()), deciding.check

    def checking(progress, ask, line):
        accepted, verbs = check(progress, ask, line), progress.grammar.verbs
        seen.taken.add(line.verb)
        if line.verb not in seen.offered:
            orders = [f"{it} " for it in clicks(progress.game, ask, line.text)]
            seen.verbs |= set(verbs)
            seen.offered |= {it for it in ask.verbs if any(order.startswith(f"{it} ") for order in orders)}
            seen.offered |= {line.verb} if "CARD" in verbs[line.verb].usage else set()  # it is offered on the card
        return accepted

    monkeypatch.setattr(deciding, "check", checking)
    return seen


@pytest.mark.parametrize("log", UNREACHED)
def test_every_verb_of_a_whole_game_is_on_offer(seen, log):
    assert adjudicator.verify(LOGS / f"{log}.pbem").valid
    assert seen.taken - seen.offered <= GIVEN_OTHERWISE.get(log, set())
    assert seen.verbs - seen.offered - seen.taken <= set(UNREACHED[log].split())


@pytest.mark.parametrize(
    ("name", "turns", "wanted"),
    [
        ("sicily/historical", 4, {"state", "result", "pack"}),
        ("guards-armoured/campaign", 20, {"place", "enter"}),
        ("danger-forward/cent-beach", 6, {"state", "arrive", "move"}),
    ],
)
def test_so_is_every_verb_that_an_owner_of_the_game_gives(seen, name, turns, wanted):
    scenario = catalog.resolve(name, prefer="printed")
    bots.play(bots.start(scenario, catalog.find_ruleset(scenario.ruleset), 1), turns=turns)
    assert wanted <= seen.taken <= seen.offered
