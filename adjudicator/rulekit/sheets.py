"""What the built-in games use to read a player's own spreadsheets. A plug-in must not import it: it may change."""

from adjudicator.sheets.cells import is_date, whole_number
from adjudicator.sheets.reading import OWN, read_table

__all__ = ["OWN", "is_date", "read_table", "whole_number"]
