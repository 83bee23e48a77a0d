"""Every rule that the program knows. Most rows for tiles, units and special rules come from their data."""

from collections.abc import Iterator

from adjudicator.games.memoir44.cards import EVERY, Command
from adjudicator.games.memoir44.forces import FORCES
from adjudicator.games.memoir44.hexes import SECTIONS
from adjudicator.games.memoir44.specials import SPECIALS
from adjudicator.games.memoir44.terrain import EVERY_FLAG, LAND, OBSTACLES, TERRAIN, Tile
from adjudicator.rulekit import Rule
from adjudicator.text import capitalised, count

_RULEBOOK = {
    "1": "The standard board has 113 hexes in three sections; d2 to d8 and i2 to i8 lie in two. One face is a beach.",
    "2": "Hands are secret and drawn from one deck. Players alternate, and the discards replace an empty deck.",
    "2.1": "A turn begins with the play of one card from the hand.",
    "2.2": "All ordered units are named at once, one order each, within each section's quota.",
    "2.3": "All movement ends before the first battle.",
    "2.4": "Battles are fought one at a time, each with its retreat, advance and overrun.",
    "2.5": "The card is discarded and another is drawn.",
    "3": "The die's faces, and each basic unit's figures, movement and dice.",
    "4": "A unit moves once, hex by hex, and never into or through another unit.",
    "5.1": "An ordered unit battles once, against one enemy in range.",
    "5.2": "A unit next to an enemy may battle only an adjacent enemy.",
    "5.3": "The dice are those of the range, less the best single protection and the attacker's own penalty.",
    "5.4": "Each hit removes a figure, and the last figure gives a medal.",
    "5.5": "Hits come before flags, and flags before taking ground.",
    "6": "Sight is blocked through an obstructing hex, or along edges with obstructions on both sides.",
    "7": "Each flag is a hex toward the owner's baseline, and each step that cannot be made costs a figure.",
    "8": "After a close assault empties a hex, infantry and armor may take it, and armor may then overrun.",
    "9": "The first side to reach its medals wins at once.",
    "9.section-cards": "The 40 section cards order units by the player's own left, centre and right.",
    "9.recon": "After a Recon two cards are drawn and one is kept.",
    "10": "Tiles take dice from infantry/armor/artillery that attack into them (protection) or out.",
    "10.special-forces": "Special forces move two hexes and battle.",
    "10.resistance": "Resistance has 3 figures, battles on entering any terrain, and retreats up to 3 hexes a flag.",
    "10.sniper": "A sniper ignores protection, hits on stars too, never targets armor, and is hit only by grenades.",
    "10.big-gun": "A big gun reaches 8 hexes, and has 3 markers that each give a die against a target already hit.",
    "10.mobile-artillery": "Mobile artillery moves one hex and battles, or moves two.",
    "10.cavalry": "Cavalry moves 3 hexes, battles 2 and 1, and overruns.",
    "10.ski-troops": "Ski troops move 3 hexes, battle 3 and 2 even on entering, and retreat up to 3 hexes a flag.",
    "10.engineers": "Engineers ignore protection in close assault, cut wire as they battle, and clear mines.",
    "10.flamethrower-tanks": "Flamethrower tanks lose at most one die to protection in close assault.",
    "10.destroyer": "A destroyer keeps to open ocean, fires as a big gun, ignores a flag, and sinks at 3 grenades.",
    "10.carrier": "An aircraft carrier moves and is hit as a destroyer, and has no guns.",
    "10.train": "A train runs 3 hexes of track, retreats backwards, and loses its wagon at 3 grenades and itself at 4.",
    "10.boats": "Boats let a unit stop on a river, where it battles at -1 and cannot retreat; leaving loses them.",
    "10.minefield": "Everyone stops in a minefield, and an enemy who enters is attacked with its hidden strength.",
    "10.caves": "Caves give Japanese infantry -2, ignore all its flags and link up; the Allies may seal one.",
    "10.night": "Range is limited until dice bring daylight, and Barrage and Air Power order one unit.",
    "10.camouflage": "A camouflaged unit is targeted only by close assault, until it moves or battles.",
    "10.desert": "In the desert armor may move one more hex between taking ground and its overrun.",
    "10.blitz": "Under Blitz a Recon may be played as Air Power in its section, and the enemy's armor moves two hexes.",
    "10.russian": "The Russian card is chosen a turn ahead, but a Recon or Counter-Attack may come from the hand.",
    "10.japanese": "Japanese infantry ignores one more flag, charges 2 hexes, and at full strength assaults at +1.",
    "10.marines": "Marines order one more unit with a section card, and with a tactic card that orders 1 or 4.",
    "10.sabotage": "In place of battling, a star on close assault dice destroys a landmark for a medal.",
    "10.recovery": "Infantry with no enemy adjacent may recover: 6 dice in a hospital, one a card at an oasis.",
    "10.radar": "While the enemy holds a radar station, Air Power must be announced a turn ahead.",
    "10.observers": "A unit in a church or lighthouse makes its artillery big guns, and lets a Recon be Air Power.",
    "10.reinforcements": "An order of Direct from HQ lands a unit on an airfield, if no enemy is on any.",
    "10.supply": "Each supply depot destroyed takes one hex from its owner's armor.",
    "10.hq": "A captured headquarters costs its owner a random card, which is replaced when it is retaken.",
    "10.blow-bridges": "A section card blows a bridge there: at the cost of the card, or on a star of 2 dice.",
    "10.pontoons": "An Attack card builds a pontoon bridge in its section, in place of ordering.",
    "10.supply-train": "Units leave an ordered train at a station for adjacent hexes, and do nothing more that turn.",
    "11": "A scenario may make a hill a bluff, a cliff, steep or impassable, and add sea walls.",
}

_TACTICS = {
    "9.direct-from-hq": "Direct from HQ orders any 4 units.",
    "9.move-out": "Move Out orders 4 infantry.",
    "9.armor-assault": "Armor Assault orders 4 armor, with one more die in each close assault.",
    "9.infantry-assault": "Infantry Assault orders one section's infantry to move 2 and battle, or 3.",
    "9.counter-attack": "Counter-Attack repeats the opponent's last card on the same part of the board.",
    "9.artillery-bombard": "Artillery Bombard orders all artillery to move 3 or battle twice.",
    "9.close-assault": "Close Assault orders infantry and armor next to an enemy to battle at +1 without moving.",
    "9.firefight": "Firefight orders 4 units not next to an enemy to battle at +1 without moving.",
    "9.dig-in": "Dig In gives 4 infantry sandbags, of the 12 that there are; not on ocean or fords.",
    "9.behind-enemy-lines": "Behind Enemy Lines: one infantry moves 3, battles at +1 and moves 3, without stops.",
    "9.medics": "Medics & Mechanics rolls a die for each card held to restore one unit, which is then ordered.",
    "9.finest-hour": "Their Finest Hour orders units by a roll of a die for each card held, at +1, and reshuffles.",
    "9.barrage": "Barrage rolls 4 dice on any enemy unit, and no flag is ignored.",
    "9.air-power": "Air Power rolls on up to 4 connected units, 2 dice for the Allies and 1 for the Axis; stars hit.",
    "9.ambush": "Ambush lets a unit battle its close assaulter first; an attacker driven off loses the attack.",
    "9.fallback": "A player with no unit of a tactic card's type orders any one unit, with no benefit.",
}

_ON_THE_CARD = {
    "9.direct-from-hq": "Orders any 4 units, in any sections.",
    "9.move-out": "Orders 4 infantry units, in any sections.",
    "9.armor-assault": "Orders 4 armor units. Each rolls 1 more die at an enemy next to it.",
    "9.infantry-assault": "Orders all infantry in one section. Each may go 2 hexes and battle, or 3 and not.",
    "9.counter-attack": "Repeats your opponent's last card, on the same part of the board.",
    "9.artillery-bombard": "Orders all your artillery. Each may battle twice, or go 3 hexes.",
    "9.close-assault": "Infantry and armor next to an enemy battle with 1 more die. They may not move first.",
    "9.firefight": "4 units not next to an enemy battle with 1 more die. They may not move.",
    "9.dig-in": "4 infantry units get sandbags for cover. They neither move nor battle.",
    "9.behind-enemy-lines": "1 infantry unit goes 3 hexes, battles with 1 more die, and goes 3 more.",
    "9.medics": "Roll a die for each card you hold, to win back one unit's figures and order it.",
    "9.finest-hour": "Roll a die for each card you hold, to order units. They battle with 1 more die.",
    "9.barrage": "Roll 4 dice at any enemy unit. It must retreat for every flag.",
    "9.air-power": "Hit a chain of up to 4 enemy units, with 2 dice each (Axis 1). Stars hit too.",
    "9.ambush": "When an enemy attacks from the next hex, your unit battles first.",
}

_SECONDARY = {
    "9.objectives": "Objectives are temporary, permanent, of a group, by majority or of sudden death.",
    "9.exit": "A unit on an exit hex spends one more hex of movement to leave, and scores.",
    "9.no-units": "A side with no unit left on the board loses.",
    "10.dam-sabotage": "Each dam hex held rolls 2 dice a turn for a star; 4 hits give 4 medals, unless reset.",
    "10.prisoners": "Infantry that stops on a camp takes its prisoners: a medal at its baseline, or lost with it.",
}

_REMARKS = {
    "hill": "protects only against lower ground, and blocks sight except within one group of hills",
    "road on hill": "is both a road and a hill",
    "beach": "limits a move that enters it to 2 hexes",
    "ocean": "limits a move onto it to 1 hex; no retreat into it",
    "river": "needs a bridge, a ford or boats",
    "lake": "blocks sight across two adjoining hexes",
    "mountain": "is entered and left by hills and mountains; no protection within one range; its artillery reaches 7",
    "frozen river": "rolls 2 dice on entry, and each star costs a figure",
    "road": "gives one more hex to a move wholly along it",
    "wadi": "is entered by its open ends; infantry and armor battle into or out of it only at range 1",
    "jungle": "allows battle on entry only from an adjacent hex",
    "pier": "is not entered from the ocean",
    "bluff": "costs infantry 2 hexes to or from a beach, and bars others",
    "cliff": "is a bluff up which no ground is taken",
    "steep hill": "costs 2 hexes from lower ground",
    "impassable peak": "blocks artillery fire too",
    "bunker": "protects only its owner",
    "sandbags": "go when their unit does",
    "sea wall": "is permanent, and protects only the Allies",
    "wire": "is removed by armor on entry, or by infantry in place of battling",
    "ridge": "is a hill in all else",
    "hill forest": "is high ground, and protects against high ground too",
    "hill village": "is high ground, and protects against high ground too",
    "bridge span": "is entered and left only by its ends",
    "wide river": "infantry cannot fire across it",
    "off limits": "a unit that is set up there may leave",
}


def _effects(tile: Tile) -> Iterator[str]:
    def kinds(listed: tuple[str, ...]) -> str:
        return "all" if set(LAND) <= set(listed) else " and ".join(listed)

    if not set(LAND) <= set(tile.admits):
        yield f"admits only {kinds(tile.admits)}" if tile.admits else "is impassable"
    if tile.blocks:
        yield "blocks sight"
    if tile.stops:
        yield f"stops {kinds(tile.stops)}"
    if tile.first_step:
        yield "is entered only as a first step"
    if tile.slow_exit:
        yield "is left by one hex"
    if tile.no_battle:
        yield f"no battle on entry for {kinds(tile.no_battle)}"
    if tile.wet:
        yield "nor on exit for armor"
    if tile.silences:
        yield f"no battle from it for {kinds(tile.silences)}"
    if any(tile.cover):
        yield "protection {}/{}/{}".format(*tile.cover)
    if any(tile.out):
        yield "out {}/{}/{}".format(*tile.out)
    if tile.flags:
        yield "all flags may be ignored" if tile.flags == EVERY_FLAG else "one flag may be ignored"
    if tile.fixes_guns:
        yield "artillery in it is fixed"
    if tile.opens:
        yield "opens a river hex"
    if tile.name in _REMARKS:
        yield _REMARKS[tile.name]


def _tile(tile: Tile) -> Rule:
    return Rule(tile.rule, f"{tile.name.capitalize()}: {'; '.join(_effects(tile)) or 'as open ground'}.", tile.basis)


def _in_sequence(rule: Rule) -> tuple[int, str]:
    number, _, rest = rule.id.partition(".")
    return int(number), rest


_TILES = [tile for tile in (*TERRAIN.values(), *OBSTACLES.values()) if tile.name != "open"]
_SECOND_EDITION = (
    Rule("1.breakthrough", "The Breakthrough board has 17 rows. Its beach face has three rows of ocean.", "unverified"),
    Rule(
        "9.breakthrough-deck",
        "The Breakthrough deck has 80 cards. Its Recon, Probe and Attack also order units that move and do not battle.",
        "unverified",
    ),
    Rule(
        "9.more-objectives",
        "A medal may need sole control, stay with its last holder, be kept until the enemy arrives, or wait a turn.",
        "unverified",
    ),
    Rule("10.landing-craft", "A unit in a landing craft moves 2 hexes, and may retreat, until it lands.", "stand-in"),
    *(Rule(force.rule, force.summary, force.basis) for force in FORCES.values() if force.summary),
    *(Rule(f"10.{name}", f"{capitalised(it.help)}.", it.basis) for name, it in SPECIALS.items() if it.basis),
    *(_tile(tile) for tile in _TILES if tile.edition > 1),
)
_NUMBERED = (
    *(Rule(id, summary, "published") for id, summary in (_RULEBOOK | _TACTICS).items()),
    *(Rule(id, summary, "unverified") for id, summary in _SECONDARY.items()),
    *(_tile(tile) for tile in _TILES if tile.edition == 1),
    *_SECOND_EDITION,
)

ADDED = tuple(rule.id for rule in _SECOND_EDITION)
ONCE_UNVERIFIED = tuple(Rule(id, summary, "unverified") for id, summary in _TACTICS.items())

CATALOGUE = (
    *sorted(_NUMBERED, key=_in_sequence),
    Rule(
        "paratroops",
        "Each paratrooper lands 0 to 3 hexes from the aim by two dice, or is lost for no medal.",
        "stand-in",
    ),
    Rule("match", "Two games with the sides swapped are decided on total medals, and then on figures.", "published"),
    Rule(
        "larger-boards",
        "Overlord, aircraft, combat cards, re-supply, and the units and tiles that are not listed here.",
        "published",
        "absent",
    ),
)


def card_help(card: Command) -> str:
    """What a card does, for the player who holds it."""
    if not card.quota:
        return card.help or _ON_THE_CARD[card.rule]
    sections = []
    for units, section in zip(card.quota, SECTIONS, strict=True):
        if units:
            how_many = "every unit" if units == EVERY else count(units, "unit")
            sections.append(f"{how_many} in your {section} section")
    text = f"Orders {', '.join(sections)}."
    if card.on_the_move:
        text += f" {card.on_the_move} more, anywhere, may move but not battle."
    if card.family == "Recon":
        text += " Then draw 2 cards and keep 1."
    return text
