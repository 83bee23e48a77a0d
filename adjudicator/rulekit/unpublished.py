"""What the built-in games use besides the published names. A plug-in must not import these: they may change."""

from adjudicator import limits
from adjudicator.advice import either, remark
from adjudicator.errors import Damaged, TooLarge, Unreadable, Unstated, Unsupported
from adjudicator.ruleset import sealed_text
from adjudicator.ruleset.contract import Json
from adjudicator.ruleset.errata import Fixes
from adjudicator.ruleset.requests import MAIN, Dice
from adjudicator.ruleset.sealed_text import split
from adjudicator.ruleset.secrets import Confide, Disguise, Secretive, Secrets
from adjudicator.ruleset.sources import NO_PACK_YET, Blank, Column, Form, Row, Setting, Sheet, Suggestion, Value
from adjudicator.ruleset.verbs import Basis, Status
from adjudicator.ruleset.words import Card, fold, near, squash

__all__ = [
    "MAIN", "NO_PACK_YET", "Basis", "Blank", "Card", "Column", "Confide", "Damaged", "Dice", "Disguise",
    "Fixes", "Form", "Json", "Row", "Secretive", "Secrets", "Setting", "Sheet", "Status", "Suggestion", "TooLarge",
    "Unreadable", "Unstated", "Unsupported", "Value", "either", "fold", "limits", "near",
    "remark", "sealed_text", "split", "squash",
]  # fmt: skip
