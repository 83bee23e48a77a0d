"""The players' own tables and cards, as the views show them."""

from adjudicator.board.tables import Band
from adjudicator.games.open_table.box import Box
from adjudicator.games.open_table.tables import Lookup
from adjudicator.rulekit.display import Aid, CardFace


def charts(box: Box) -> list[Aid]:
    return [_table(lookup) for lookup in box.lookups.values()]


def _table(lookup: Lookup) -> Aid:
    table = lookup.table
    rows = [(_heading(band), *cells) for band, cells in lookup.rows.rows]
    upto = [(band.low or 0) if band.high is None else band.high for band, _ in lookup.rows.rows]
    key = {meaning.name: meaning.text for meaning in table.results}
    return Aid(table.name, (table.dice, *(table.columns or ("Result",))), rows, upto, key)


def _heading(band: Band) -> str:
    if band.low is None:
        return f"{band.high} or less"
    if band.high is None:
        return f"{band.low} or more"
    return str(band.low) if band.low == band.high else f"{band.low} to {band.high}"


def cards(box: Box) -> dict[str, CardFace]:
    return {card.name: CardFace(card.text, kind=pile.name) for pile in box.piles.values() for card in pile.cards}
