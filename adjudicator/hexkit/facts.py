"""Families of facts: what a pack can hold and a player can state, each declared once.

    class Hex(Family, file="hexes.csv", unlocks=("movement",)):
        "The map."
        hex: str = key("its number", of="hex")
        terrain: Literal["clear", "woods"] | None = value("what is in it")

    class Counter(Family, file="counters.csv", unlocks=("combat",)):
        "What is printed on each counter."
        counter: str = key("its name", of="counter")
        strength: int | None = value("its combat strength", 1, 9)

A family is the validated model of one row, in which None is a fact that nobody has given. The same declaration makes
the pack's sheet (`Family.sheet`), the store of what is known in play (`known.py`), and the `state` order and its form
(`stating.py`). `loading.Schema` joins a game's families, and gives a new game all of these at once.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field

from adjudicator.ruleset.sources import TEXT_CHARACTERS, Column, Row, Sheet, Value
from adjudicator.ruleset.words import Names


class Model(BaseModel):
    """The base of every part of a scenario's data: it never changes, and refuses a field that it does not know."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class StrictModel(Model):
    """One that also refuses a value of another type, such as "3" for 3."""

    model_config = ConfigDict(strict=True)


class _Declared(NamedTuple):
    """What `key` or `value` was told. The field's name and type supply the rest of its column."""

    column: Column
    of: str | Names | None


def key(
    help: str,
    least: int = 0,
    most: int | None = None,
    *,
    of: str | Names | None = None,
    several: bool = False,
    column: str = "",
) -> Any:
    """Declare a field that picks out a row, such as its hex. The arguments are those of `value`."""
    declared = Column(column, "names" if several else "text", help, key=True)
    return _field(declared, of, least, most, default=...)


def value(
    help: str,
    least: int = 0,
    most: int | None = None,
    *,
    of: str | Names | None = None,
    several: bool = False,
    column: str = "",
    unlocks: tuple[str, ...] = (),
    default: Any = None,
    adds: bool = False,
) -> Any:
    """Declare a fact about a row. Its type is `int`, `bool`, a `Literal` of words, or `str`.

    An `int` lies from `least` to `most`. A `str` is free text, unless `of` says that it is a name. `of` is either the
    names themselves or, where they depend on the scenario, the `what` of a `Names` that is passed in later, such as
    "hex". With `several`, it holds any number of those names, joined by ", ".

    `column` is its heading, if that is not the field's name. `unlocks` names the rules that this one fact lets us
    check. `default=...` makes it a fact that every row must have. With `adds`, names that are stated in play join
    those of an older pack when they are exported.
    """
    declared = Column(column, "names" if several else "text", help, unlocks=unlocks, adds=adds)
    return _field(declared, of, least, most, default=default)


def _field(column: Column, of: str | Names | None, least: int, most: int | None, *, default: Any) -> Any:
    if most is None:
        field = Field(default)
    else:
        field = Field(default, ge=least, le=most)
        column = column._replace(kind="number", least=least, most=most)
    field.metadata.append(_Declared(column, of))
    return field


class Family(Model):
    """One row of a family of facts. Its docstring is the help that an owner reads.

    `file` is its sheet in a pack; one that ends in .toml has no keys and a single row. `unlocks` names the rules that
    the sheet lets us check. A field declared without `key` or `value` is in the scenario, but not in the sheet.
    """

    model_config = ConfigDict(str_max_length=TEXT_CHARACTERS)

    file: ClassVar[str] = ""
    unlocks: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls, *, file: str = "", unlocks: tuple[str, ...] = (), **others: Any) -> None:
        super().__init_subclass__(**others)
        cls.file = file
        cls.unlocks = unlocks

    @classmethod
    def sheet(cls, *names: Names, known: Sequence[Row] = ()) -> Sheet:
        """Its sheet in an owner's pack, which starts with the rows in `known`. `names` serves each `of`."""
        return Sheet(cls.file, help_of(cls), tuple(columns(cls, *names).values()), known, cls.unlocks)

    @classmethod
    def from_cells(cls, row: Row) -> dict[str, Value]:
        """A row of its sheet by the names of the fields, without the blanks."""
        cells = {name: row.get(column.name) for name, column in columns(cls).items()}
        return {name: cell for name, cell in cells.items() if cell not in (None, "")}

    def cells(self) -> dict[str, Value]:
        """It, as a row of its sheet."""
        return {column.name: getattr(self, name) for name, column in columns(type(self)).items()}


def help_of(family: type[Family]) -> str:
    return " ".join((family.__doc__ or "").split())


def columns(family: type[Family], *names: Names) -> dict[str, Column]:
    """The column of each field, keys first. One whose names are not among `names` is taken for text."""
    given = {kind.what: kind for kind in names}
    found = {}
    for name, declared in _declarations(family).items():
        column = declared.column
        if isinstance(declared.of, str) and declared.of in given:
            column = _naming(column, given[declared.of])
        found[name] = column
    return found


@cache
def key_fields(family: type[Family]) -> tuple[str, ...]:
    return tuple(name for name, column in columns(family).items() if column.key)


def lay_over(family: type[Family], printed: Iterable[Row], *layers: Iterable[Row]) -> list[dict[str, Value]]:
    """One row for each key, without blanks. A later layer fills or replaces cells, but never blanks them.

    A later row that gives nothing but its key is passed over, unless the family has nothing but keys.
    """
    declared = columns(family).values()
    keys = [column.name for column in declared if column.key]
    only_keys = len(keys) == len(declared)
    merged: dict[tuple[str, ...], dict[str, Value]] = {}
    for depth, layer in enumerate((printed, *layers)):
        for row in layer:
            cells = {name: cell for name, cell in row.items() if cell not in (None, "")}
            if depth == 0 or only_keys or len(cells) > len(keys):
                merged.setdefault(tuple(str(cells.get(name)) for name in keys), {}).update(cells)
    return list(merged.values())


@cache
def _declarations(family: type[Family]) -> dict[str, _Declared]:
    found = {}
    for name, field in family.model_fields.items():
        for declared in field.metadata:
            if isinstance(declared, _Declared):
                column = declared.column._replace(name=declared.column.name or field.alias or name)
                found[name] = _Declared(_typed(column, _bare(field.annotation), declared.of), declared.of)
    return dict(sorted(found.items(), key=lambda item: not item[1].column.key))


def _typed(column: Column, kind: Any, of: str | Names | None) -> Column:
    if isinstance(of, Names):
        return _naming(column, of)
    if get_origin(kind) is Literal:
        return _naming(column, Names(column.name, get_args(kind)))
    if kind is bool:
        return column._replace(kind="yes-no")
    if kind is int and column.kind != "number":
        raise TypeError(f'The number "{column.name}" needs its bounds, as in value("its strength", 1, 9).')
    return column


def _naming(column: Column, names: Names) -> Column:
    return column._replace(kind="names" if column.kind == "names" else "name", names=names)


def _bare(annotation: Any) -> Any:
    """A field's type, without its `| None` and its constraints."""
    if get_origin(annotation) is Annotated or type(None) in get_args(annotation):
        return _bare(get_args(annotation)[0])
    return annotation
