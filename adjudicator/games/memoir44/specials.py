"""The special rules that a scenario may switch on, each for one side or both."""

from typing import NamedTuple

from adjudicator.games.memoir44.sides import ALLIES, AXIS, BOTH
from adjudicator.games.memoir44.terrain import BRIDGES
from adjudicator.rulekit.unpublished import Basis


class Special(NamedTuple):
    """`side` is whom it applies to if the scenario does not say, and `tiles` where."""

    help: str
    side: str
    tiles: tuple[str, ...] = ()
    reserves: int = 0  # infantry units that it brings, if the scenario lists none
    basis: Basis | None = None  # given for one that came with edition 2, whose help is its row of the catalogue


SPECIALS = {
    "night": Special("Night Attacks, with the side that rolls for dawn", ALLIES),
    "desert": Special("armor may move one more hex before an overrun", BOTH),
    "blitz": Special("Blitz: this side may play a Recon as Air Power, and the other's armor moves two hexes", AXIS),
    "air-strikes": Special("this side may play a Recon as Air Power", ALLIES),
    "slow-armor": Special("this side's armor moves two hexes", ALLIES),
    "russian": Special("Russian Command: the next card waits under the commissar chip", ALLIES),
    "japanese": Special("Japanese Army Command", AXIS),
    "marines": Special("Marine Corps Command", ALLIES),
    "sabotage": Special("this side may sabotage landmarks for medals", ALLIES, ("factory", "power plant", "airfield")),
    "dam": Special("this side may sabotage the dam for four medals", ALLIES, ("dam",)),
    "prisoners": Special("this side's infantry may free prisoners", ALLIES, ("pow camp", "fortress")),
    "hospital": Special("infantry may recover in a hospital", BOTH, ("hospital",)),
    "oasis": Special("infantry may recover at an oasis", BOTH, ("oasis",)),
    "radar": Special("holding a radar station gives a turn's notice of Air Power", BOTH, ("radar station",)),
    "observers": Special("a unit in a church or lighthouse is a forward observer", BOTH, ("church", "lighthouse")),
    "airfield": Special("Direct from HQ may land infantry on an airfield", ALLIES, ("airfield",), reserves=2),
    "supply": Special("this side's armor slows when a supply depot is destroyed", AXIS, ("supply depot",)),
    "hq": Special("this side loses a card while the enemy has its headquarters", BOTH, ("headquarters",)),
    "blow-bridges": Special("this side may blow a bridge by giving up a section card", AXIS, BRIDGES),
    "blow-bridges-dice": Special("this side may try to blow a bridge with a section card and two dice", AXIS, BRIDGES),
    "pontoons": Special("this side may build a pontoon bridge with an Attack card", ALLIES, ("river",)),
    "supply-train": Special("this side's train brings units to a station", AXIS, ("rail station",), reserves=2),
    "paratroops": Special("this side drops infantry at set-up, scattered by dice", ALLIES, reserves=4),
    "british": Special(
        "Commonwealth: a unit of one figure that stands after a close assault battles back with one die",
        ALLIES,
        basis="unverified",
    ),
    "italian": Special(
        "Italian Army: units retreat up to 3 hexes a flag, and artillery may ignore one", AXIS, basis="unverified"
    ),
    "italian-command": Special(
        "Italian High Command: this side begins with 6 cards, and loses one for each unit lost, down to 3",
        AXIS,
        basis="unverified",
    ),
    "air-as-bombard": Special("this side plays Air Power as Artillery Bombard", BOTH, basis="published"),
    "no-air-power": Special(
        "this side cannot play Air Power, but may show it and draw another", AXIS, basis="published"
    ),
    "spotters": Special(
        "this side may play a Recon as Air Power while it holds one of these hills",
        ALLIES,
        ("hill", "steep hill"),
        basis="published",
    ),
    "dusk": Special("night falls: this side rolls each turn, and each star shortens sight", AXIS, basis="published"),
    "fog": Special("Heavy Fog: beyond close assault, this side's symbols do not hit", BOTH, basis="published"),
    "surprised": Special("this side draws one more card after each of its first two turns", AXIS, basis="published"),
    "time-limit": Special("the deck is never reshuffled, and this side wins when it runs out", AXIS, basis="published"),
    "must-exit": Special(
        "this side cannot win its last medal until a unit has left by an exit", AXIS, basis="published"
    ),
    "infantry-exits": Special("this side's infantry gains one more medal by an exit", AXIS, basis="published"),
    "cleared-section": Special("this side has a medal while a section holds no enemy unit", ALLIES, basis="published"),
    "decoy-medal": Special("this side gains a medal for the first decoy minefield it finds", AXIS, basis="published"),
}
