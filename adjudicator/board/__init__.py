"""Grids, sight, paths and tables, shared by the hex games."""

from adjudicator.board.grid import Grid, side
from adjudicator.board.layouts import Layout, ccrr, dotted, geomorphic, lettered, staggered
from adjudicator.board.paths import Reach, Search, cheapest, flood, reach, spread
from adjudicator.board.sight import Sight, sight
from adjudicator.board.tables import Band, Bands, Odds
from adjudicator.board.textmap import chain, read_map, write_map

__all__ = [
    "Band",
    "Bands",
    "Grid",
    "Layout",
    "Odds",
    "Reach",
    "Search",
    "Sight",
    "ccrr",
    "chain",
    "cheapest",
    "dotted",
    "flood",
    "geomorphic",
    "lettered",
    "reach",
    "read_map",
    "side",
    "sight",
    "spread",
    "staggered",
    "write_map",
]
