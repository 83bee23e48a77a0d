"""What the built-in games use besides the published names. A plug-in must not import these: they may change."""

from adjudicator import limits
from adjudicator.advice import either, remark
from adjudicator.errors import Damaged, TooLarge, Unreadable, Unstated, Unsupported
from adjudicator.ruleset import sealed_text
from adjudicator.ruleset.contract import Json
from adjudicator.ruleset.errata import Fixes
from adjudicator.ruleset.guide import Clause, Guide, Offer, Outlook, Thing, asking, question
from adjudicator.ruleset.requests import MAIN, Dice
from adjudicator.ruleset.scene import Aid, CardFace, Track
from adjudicator.ruleset.sealed_text import split
from adjudicator.ruleset.secrecy import Brush, Notes, Secrecy, Secret, Stroke
from adjudicator.ruleset.secrets import Confide, Disguise, Secretive, Secrets
from adjudicator.ruleset.sources import NO_PACK_YET, Blank, Column, Form, Row, Setting, Sheet, Suggestion, Value
from adjudicator.ruleset.verbs import Basis, Status
from adjudicator.ruleset.words import Card, fold, near, squash
from adjudicator.sheets.cells import is_date, whole_number, yes_or_no
from adjudicator.sheets.reading import OWN, read_table

__all__ = [
    "MAIN",
    "NO_PACK_YET",
    "OWN",
    "Aid",
    "Basis",
    "Blank",
    "Brush",
    "Card",
    "CardFace",
    "Clause",
    "Column",
    "Confide",
    "Damaged",
    "Dice",
    "Disguise",
    "Fixes",
    "Form",
    "Guide",
    "Json",
    "Notes",
    "Offer",
    "Outlook",
    "Row",
    "Secrecy",
    "Secret",
    "Secretive",
    "Secrets",
    "Setting",
    "Sheet",
    "Status",
    "Stroke",
    "Suggestion",
    "Thing",
    "TooLarge",
    "Track",
    "Unreadable",
    "Unstated",
    "Unsupported",
    "Value",
    "asking",
    "either",
    "fold",
    "is_date",
    "limits",
    "near",
    "question",
    "read_table",
    "remark",
    "sealed_text",
    "split",
    "squash",
    "whole_number",
    "yes_or_no",
]
