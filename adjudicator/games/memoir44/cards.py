"""The command cards: the standard deck of sixty, and the Breakthrough deck of eighty."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from adjudicator.games.memoir44.forces import ARMOR, ARTILLERY, INFANTRY
from adjudicator.games.memoir44.hexes import BREAKTHROUGH, SECTIONS, STANDARD
from adjudicator.rulekit import Names

DECK = "command"
EVERY = 999

AIR_POWER = "Air Power"
AMBUSH = "Ambush"
ARMOR_ASSAULT = "Armor Assault"
BARRAGE = "Barrage"
BEHIND_LINES = "Behind Enemy Lines"
BOMBARD = "Artillery Bombard"
CLOSE_ASSAULT = "Close Assault"
COUNTER_ATTACK = "Counter-Attack"
DIG_IN = "Dig In"
FINEST_HOUR = "Their Finest Hour"
FIREFIGHT = "Firefight"
FROM_HQ = "Direct from HQ"
INFANTRY_ASSAULT = "Infantry Assault"
MEDICS = "Medics & Mechanics"

STRIKES = (BARRAGE, AIR_POWER)


@dataclass(frozen=True)
class Command:
    """One card. A section card has `quota`, by its player's left, centre and right; a tactic card has `units`."""

    name: str
    copies: int
    rule: str
    quota: tuple[int, ...] = ()
    units: int = 0
    kinds: tuple[str, ...] = ()  # the only kinds that it orders
    fallback: bool = False  # with no such unit on the board, it orders any one
    family: str = ""  # "Recon", "Probe", "Attack" or "Assault"
    on_the_move: int = 0  # further units, from any section, that move and do not battle
    dice: tuple[int, ...] = ()  # that it rolls for the Allies, and for the Axis
    stars: bool = False  # whether they hit
    help: str = ""  # where the catalogue's row is not true of it


def _in_sections(family: str, units: int, copies: tuple[int, int, int]) -> list[Command]:
    """The left, centre and right cards of one family."""
    found = []
    for own, section in enumerate(SECTIONS):
        quota = tuple(units if each == own else 0 for each in range(3))
        found.append(Command(f"{family} {section.capitalize()}", copies[own], "9.section-cards", quota, family=family))
    return found


CARDS = {
    card.name: card
    for card in (
        *_in_sections("Recon", 1, (2, 2, 2)),
        *_in_sections("Probe", 2, (4, 5, 4)),
        *_in_sections("Attack", 3, (3, 4, 3)),
        *_in_sections("Assault", EVERY, (2, 2, 2)),
        Command("Recon in Force", 3, "9.section-cards", (1, 1, 1)),
        Command("General Advance", 1, "9.section-cards", (2, 2, 2)),
        Command("Pincer Move", 1, "9.section-cards", (2, 0, 2)),
        Command(FROM_HQ, 2, "9.direct-from-hq", units=4),
        Command("Move Out", 2, "9.move-out", units=4, kinds=(INFANTRY,), fallback=True),
        Command(ARMOR_ASSAULT, 2, "9.armor-assault", units=4, kinds=(ARMOR,), fallback=True),
        Command(INFANTRY_ASSAULT, 2, "9.infantry-assault", units=EVERY, kinds=(INFANTRY,), fallback=True),
        Command(COUNTER_ATTACK, 2, "9.counter-attack"),
        Command(BOMBARD, 1, "9.artillery-bombard", units=EVERY, kinds=(ARTILLERY,), fallback=True),
        Command(CLOSE_ASSAULT, 1, "9.close-assault", units=EVERY, kinds=(INFANTRY, ARMOR)),
        Command(FIREFIGHT, 1, "9.firefight", units=4),
        Command(DIG_IN, 1, "9.dig-in", units=4, kinds=(INFANTRY,), fallback=True),
        Command(BEHIND_LINES, 1, "9.behind-enemy-lines", units=1, kinds=(INFANTRY,), fallback=True),
        Command(MEDICS, 1, "9.medics", units=1),
        Command(FINEST_HOUR, 1, "9.finest-hour", units=EVERY),
        Command(BARRAGE, 1, "9.barrage", dice=(4, 4)),
        Command(AIR_POWER, 1, "9.air-power", dice=(2, 1), stars=True),
        Command(AMBUSH, 1, "9.ambush"),
    )
}

_ON_THE_MOVE = {"Recon": 2, "Probe": 2, "Attack": 1}
_NO_EXTRA_COPY = (INFANTRY_ASSAULT, CLOSE_ASSAULT, BEHIND_LINES)
_REWRITTEN = (
    replace(CARDS[AIR_POWER], dice=(2, 2), help="Rolls 2 dice on each of up to 4 connected units; stars hit."),
    replace(CARDS[BARRAGE], stars=True, help="Rolls 4 dice on any enemy unit. Stars hit, and no flag is ignored."),
    replace(CARDS[DIG_IN], kinds=(INFANTRY, ARTILLERY), help="4 infantry or artillery units get sandbags."),
    replace(
        CARDS[MEDICS],
        units=EVERY,
        dice=(4, 4),
        help="Rolls 4 dice. Each star, or symbol of a unit's type, restores a figure to a unit, which is then ordered.",
    ),
)


def _in_breakthrough(card: Command) -> Command:
    more = card.family != "Recon" and card.name not in _NO_EXTRA_COPY
    return replace(card, copies=card.copies + more, on_the_move=_ON_THE_MOVE.get(card.family, 0))


DECKS: Mapping[str, Mapping[str, Command]] = {
    STANDARD: CARDS,
    BREAKTHROUGH: {name: _in_breakthrough(card) for name, card in CARDS.items()} | {it.name: it for it in _REWRITTEN},
}


def pile(deck: Mapping[str, Command]) -> tuple[str, ...]:
    return tuple(card.name for card in deck.values() for _ in range(card.copies))


NAMES = Names(
    "card",
    CARDS,
    {name.replace("Centre", "Center"): name for name in CARDS if "Centre" in name}
    | {
        "Counter Attack": COUNTER_ATTACK,
        "Medics and Mechanics": MEDICS,
        "Medics": MEDICS,
        "Finest Hour": FINEST_HOUR,
        "Armour Assault": ARMOR_ASSAULT,
        "Dig-In": DIG_IN,
        "Move Out!": "Move Out",
    },
)


def mirrored(card: Command, deck: Mapping[str, Command]) -> Command:
    """The card that does the same on the same part of the board, for the player who sits opposite."""
    if not card.family:
        return card
    return next(each for each in deck.values() if each.family == card.family and each.quota == card.quota[::-1])
