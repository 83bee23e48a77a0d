"""One cell of a sheet, read in spite of what a spreadsheet did to it."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from adjudicator.ruleset.sources import TEXT_CHARACTERS, Column, Value
from adjudicator.ruleset.words import Names, fold, near
from adjudicator.text import one_line

_NUMERIC = re.compile(r"[0-9]{1,9}(?:[.,][0-9]{1,12})?")
_WHOLE = re.compile(r"([+-]?[0-9]{1,9})(?:[.,]0{1,2})?")
_EXPONENT = re.compile(r"[+-]?[0-9](?:\.[0-9]{1,12})?[eE][+-]0?[0-9]")
_GROUPED = re.compile(r"[0-9]{1,3}(?:[,.' ][0-9]{3})+")
_MONTH = r"(?:jan|feb|fév|m[aä]r|mrz|a[pv]r|ma[iy]|jun|jul|jui|aug|aoû|sep|o[ck]t|nov|d[eé][cz])[a-zé]{0,6}\.?"
# The two patterns of dates are compiled only when they are used, as that takes longer than loading this module.
_DATE = (
    rf"[0-9]{{1,2}}(?:-|\. ?){_MONTH}(?:[- ][0-9]{{2,4}})?|{_MONTH}[- ][0-9]{{2}}"
    r"|(?:[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{1,2}[./-][0-9]{1,2}[./-](?:19|20)[0-9]{2})(?:[ t][0-9:]+)?"
    r"|[0-9]{1,2}:[0-9]{2}:00(?: [ap]m)?"
)
# Where names are the player's own, fewer shapes can be taken for a date: "Marine 12" and "2. Marine" are counters.
_MONTHS = """
    jan feb mar apr may jun jul aug sep sept oct nov dec
    january february march april june july august september october november december
    jän mär märz mrz mai juni juli okt dez  janv févr mars avr juin juil août déc  ene abr ago dic
    gen mag giu lug set ott  fev out  mrt mei  maj des  sty lut kwi cze lip sie wrz paź lis gru
    янв фев мар апр май июн июл авг сен окт ноя дек
"""
_DAY_AND_MONTH = r"\d\d?(?:[/-]|\. ?)\d\d?"
_YEAR = r"(?:19|20)\d\d"
_ANY_MONTH = rf"(?:{'|'.join(_MONTHS.split())})\.?"
_SURE_DATE = "|".join(
    (
        rf"\d\d?(?:[-/]|\. ?){_ANY_MONTH}(?:[-/ ]\d+)?|{_ANY_MONTH}[-/ ]0\d",
        r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)-\d+",
        rf"(?:{_DAY_AND_MONTH}[/.-] ?{_YEAR}|{_YEAR}[/.-] ?{_DAY_AND_MONTH})\.?(?: .*)?",
        r"(?=(?:.*\D)?0\d)[0-3]?\d([./-])[0-3]?\d\1\d\d",  # nobody writes a counter's values with a zero in front
        r"(?:\d+ ?[年년] ?)?\d\d? ?[月월] ?\d\d? ?[日일]",
        r"0\d:0\d|\d\d?:\d\d:00(?: [ap]m)?",
    )
)
_SHORT_DATE = re.compile(r"[0-9]{1,2}[./-][0-9]{1,2}[./-][0-9]{2}|4[0-9]{4}|[0-9]{2}:[0-9]{2}")
_ERROR = re.compile(
    r"#[¡¿]?[^\W\d][\w/.]{1,15}[!?]|#(?:n/[adb]|nv|н/д)|(?:err\w{0,3}|fehler|fout) ?: ?5\d\d", re.IGNORECASE
)
_TOTAL = re.compile(r"(?:grand |sub-?)?(?:totals?|totale|totaal|sum|summe|gesamt|somme|suma|summa|razem|итого) ?:?")
_YES = ("yes", "y", "true", "1", "x", "ja", "wahr", "oui", "vrai")
_NO = ("no", "n", "false", "0", "nein", "falsch", "non", "faux")
_AS_TEXT = "Format the column as Text, type the value again, and save."


class BadCell(ValueError):
    """What is wrong with a cell, and what to do."""


def plain(cell: str) -> str:
    """A cell without the marks that keep a spreadsheet from reading it as a number or a formula."""
    if len(cell) > 2 and cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1].strip()
    return cell[1:].strip() if cell.startswith("'") else cell


def _in_digits(cell: str) -> str:
    """With plain digits, and with no exponent."""
    cell = unicodedata.normalize("NFKC", cell)
    return f"{Decimal(cell).normalize():f}" if _EXPONENT.fullmatch(cell) else cell


def whole_number(written: object) -> int | None:
    """A whole number, even with the ".0" that a spreadsheet adds, or None if this is not one."""
    found = _WHOLE.fullmatch(fold(_in_digits(str(written).strip())).strip())
    return int(found[1]) if found else None


def yes_or_no(written: object) -> bool | None:
    """None if this is neither."""
    word = fold(str(written)).strip()
    return word in _YES if word in _YES + _NO else None


def is_date(name: str) -> bool:
    """Whether a name of the player's own choosing is surely what a spreadsheet makes of 1-2, 4-3-8 or 3:1."""
    return re.fullmatch(_SURE_DATE, name, re.IGNORECASE) is not None


def damage(cell: str) -> str | None:
    """What a spreadsheet has surely done to a cell of the player's own words, and what to do about it."""
    shown = one_line(cell)[:60]
    if is_error(cell):
        return f'"{shown}" is a spreadsheet\'s error: it took the value for a formula. {_AS_TEXT}'
    if is_date(cell):
        return f'"{shown}" looks like a date or time, which a spreadsheet makes of 1-2, 4-3-8 or 3:1. {_AS_TEXT}'
    return None


def is_error(cell: str) -> bool:
    """Whether it is `#NAME?` or the like, in any language."""
    return _ERROR.fullmatch(cell) is not None


def is_total(name: str) -> bool:
    return _TOTAL.fullmatch(fold(name).strip()) is not None


class CellReader:
    """Reads the cells of one column. `mended` lists each name that had been turned into a number, and its reading."""

    def __init__(self, column: Column, cells: Iterable[str]) -> None:
        self.column = column
        self.mended: dict[str, str] = {}
        self._numbers: dict[Decimal, list[str]] | None = None
        # A column in which one name kept its last zero was never read as numbers.
        self._kept_zero = any(re.fullmatch(r"[0-9]+\.[0-9]0", cell) for cell in cells)

    def read(self, cell: str) -> Value:
        """Raises BadCell."""
        cell = plain(cell)
        if not cell:
            return None
        names = self.column.names
        if self.column.kind != "text" and not (names and names.get(cell)):
            cell = _in_digits(cell)
        shown = one_line(cell)[:60]
        folded = fold(cell).strip()
        if is_error(cell):
            raise BadCell(damage(cell))
        if (re.fullmatch(_DATE, folded) or is_date(folded)) and not (names and names.get(cell)):
            raise BadCell(f'"{shown}" is a date or a time: a spreadsheet has changed what was typed. {_AS_TEXT}')
        if self.column.kind == "number":
            return self._number(folded, shown)
        if self.column.kind == "yes-no":
            answer = yes_or_no(folded)
            if answer is None:
                raise BadCell(f'"{shown}" is neither yes nor no. Write one of them, or leave it blank.')
            return answer
        if names is None:
            if len(cell) > TEXT_CHARACTERS:
                raise BadCell(f"this has {len(cell)} characters. Shorten it to {TEXT_CHARACTERS}.")
            return one_line(" ".join(cell.split()))
        return self._name(cell, names) if self.column.kind == "name" else ", ".join(self._names(cell, names))

    def _number(self, folded: str, shown: str) -> int:
        least, most = self.column.least, self.column.most
        if most >= 1000 and _GROUPED.fullmatch(folded):
            folded = re.sub("[^0-9]", "", folded)
        whole = whole_number(folded)
        if whole is None or not least <= whole <= most:
            raise BadCell(f'"{shown}" is not a whole number from {least} to {most}. Correct it, or leave it blank.')
        return whole

    def _name(self, written: str, names: Names) -> str:
        name = names.get(written)
        if name is not None:
            return name
        folded = fold(written).strip()
        shown = one_line(written)[:60]
        same = self._numbered(folded, names) if _NUMERIC.fullmatch(folded) else []
        if len(same) == 1:
            short = re.fullmatch(r"([0-9]+)[.,]([1-9])", folded)
            other = self._numbered(f"{short[1]}.0{short[2]}", names) if short and self._kept_zero else []
            if other:
                raise BadCell(f'"{shown}" has lost a zero, and could be {same[0]} or {other[0]}. Write it in full.')
            self.mended[folded] = same[0]
            return same[0]
        if _SHORT_DATE.fullmatch(folded):
            raise BadCell(f'there is no {names.what} "{shown}": a spreadsheet may have made a date of it. {_AS_TEXT}')
        hint = near(written, names)
        if hint:
            raise BadCell(f'there is no {names.what} "{shown}"; {hint}')
        raise BadCell(f'there is no {names.what} "{shown}". Use {examples(names)}.')

    def _names(self, cell: str, names: Names) -> list[str]:
        if names.get(cell) or (_NUMERIC.fullmatch(cell) and self._numbered(cell, names)):
            return [self._name(cell, names)]
        found = []
        for part in re.split(r"[,;|\n]", cell):
            words = part.split()
            while words:
                length = next((n for n in range(min(len(words), 8), 1, -1) if names.get(" ".join(words[:n]))), 1)
                found.append(self._name(" ".join(words[:length]), names))
                del words[:length]
        if not found:
            raise BadCell(f'"{one_line(cell)[:60]}" names no {names.what}. Use {examples(names)}.')
        return found

    def _numbered(self, text: str, names: Names) -> list[str]:
        """The names that a spreadsheet would turn into this number."""
        if self._numbers is None:
            self._numbers = {}
            for name in filter(_NUMERIC.fullmatch, names):
                self._numbers.setdefault(Decimal(name.replace(",", ".")), []).append(name)
        return self._numbers.get(Decimal(text.replace(",", ".")), [])


def examples(names: Names) -> str:
    """All of a short list, or a few from a long one."""
    if len(names.names) <= 24:
        return "one of " + ", ".join(names)
    return f"a name such as {names.names[len(names.names) // 3]} or {names.names[len(names.names) * 2 // 3]}"
