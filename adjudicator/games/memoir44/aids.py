"""The charts and the faces of the cards, made from the same data as the rules."""

from collections.abc import Iterator

from adjudicator.games.memoir44 import cards as deck
from adjudicator.games.memoir44.box import Box
from adjudicator.games.memoir44.catalogue import card_help
from adjudicator.games.memoir44.forces import Force
from adjudicator.games.memoir44.terrain import EVERY_FLAG, LAND, OBSTACLES, TERRAIN, Tile
from adjudicator.games.memoir44.units import muster
from adjudicator.rulekit.display import Aid, CardFace
from adjudicator.text import capitalised, count, listed

_PICTURES = {
    deck.AIR_POWER: "aircraft",
    deck.ARMOR_ASSAULT: "armour",
    deck.BARRAGE: "blast",
    deck.BOMBARD: "artillery",
    deck.CLOSE_ASSAULT: "blast",
    deck.COUNTER_ATTACK: "arrows",
    deck.DIG_IN: "sandbags",
    deck.FINEST_HOUR: "medal",
    deck.FROM_HQ: "flag",
    deck.MEDICS: "medic",
}
_DIE = Aid(
    "The battle die",
    ("Face", "Sides", "Effect"),
    [
        ("Infantry", "2", "hits infantry"),
        ("Armor", "1", "hits armor"),
        ("Grenade", "1", "hits any unit"),
        ("Star", "1", "misses, unless a card or a unit says otherwise"),
        ("Flag", "1", "forces a retreat of one hex"),
    ],
)


def cards(box: Box) -> dict[str, CardFace]:
    return {name: _face(card) for name, card in box.cards.items()}


def _face(card: deck.Command) -> CardFace:
    if not card.quota:
        return CardFace(card_help(card), picture=_PICTURES.get(card.name, "infantry"), kind="Tactic")
    sections = tuple("All" if units == deck.EVERY else str(units or "") for units in card.quota)
    return CardFace(card_help(card), sections=sections, kind="Section")


def charts(box: Box) -> list[Aid]:
    """Only the units and the terrain of this scenario are listed."""
    forces = dict.fromkeys(unit.force for unit in muster(box))
    tiles = {TERRAIN[here.terrain] for here in box.ground.values()}
    tiles |= {OBSTACLES[name] for here in box.ground.values() for name in (*here.obstacles, "sandbags")}
    terrain = [_tile_row(tile) for tile in sorted(tiles, key=lambda tile: tile.name) if tile.name != "open"]
    note = "These are the dice lost in attacking a unit there. Artillery loses none, unless the row says so."
    special = " ".join(force.summary for force in forces if force.summary)
    return [
        Aid("Units", ("Unit", "Figures", "Moves", "Dice, by range"), [_force_row(it) for it in forces], note=special),
        Aid("Terrain", ("Terrain", "Infantry", "Armor", "Effects"), terrain, note=note),
        _DIE,
    ]


def _force_row(force: Force) -> tuple[str, ...]:
    moves = f"{force.moves} and battles"
    if not force.dice:
        moves = str(force.moves)
    elif not force.moves_to_battle:
        moves = f"{force.moves}, or battles"
    elif force.moves_to_battle < force.moves:
        moves = f"{force.moves}, or {force.moves_to_battle} and battles"
    return capitalised(force.name), str(force.figures), moves, " ".join(map(str, force.dice)) or "none"


def _tile_row(tile: Tile) -> tuple[str, ...]:
    infantry, armor, _ = (str(-dice or "") for dice in tile.cover)
    return capitalised(tile.name), infantry, armor, " ".join(f"{capitalised(effect)}." for effect in _effects(tile))


def _who(kinds: tuple[str, ...]) -> str:
    return "a unit" if set(kinds) >= set(LAND) else listed(kinds)


def _effects(tile: Tile) -> Iterator[str]:
    if barred := tuple(kind for kind in LAND if kind not in tile.admits):
        yield f"closed to {listed(barred)}" if barred != LAND else "impassable"
    if tile.first_step:
        yield "entered only from the next hex"
    if tile.stops:
        yield f"{_who(tile.stops)} must stop"
    if tile.slow_exit:
        yield "a unit that leaves moves one hex"
    if tile.no_battle:
        yield f"{_who(tile.no_battle)} cannot battle on entering"
    if tile.silences:
        yield f"{_who(tile.silences)} cannot battle from it"
    if tile.cover[2]:
        yield f"artillery loses {count(tile.cover[2], 'die', 'dice')}"
    for kind, dice in zip(LAND, tile.out, strict=True):
        if dice:
            yield f"{kind} loses {count(dice, 'die', 'dice')} firing out"
    if tile.flags:
        yield "every flag may be ignored" if tile.flags == EVERY_FLAG else f"{count(tile.flags, 'flag')} may be ignored"
    if tile.walled:
        yield "entered and left only by its ends"
    if tile.name == "wide river":
        yield "infantry cannot fire across"
    if tile.blocks:
        yield "is high ground, and blocks sight" if tile.height else "blocks sight"
    elif tile.height:
        yield "protects, and blocks sight, only from below"
