"""What every ruleset does to list its scenarios, gather one from files and a pack, and open it again from a log."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Annotated, Any

from pydantic import Field, create_model

from adjudicator.errors import Malformed, Unsupported
from adjudicator.files.folders import DiskFolder
from adjudicator.hexkit.facts import Family, Model, columns, key_fields, lay_over
from adjudicator.hexkit.known import Known, Statement
from adjudicator.hexkit.stating import Spelling, state_verb
from adjudicator.ruleset.contract import Json, Ruleset
from adjudicator.ruleset.errata import Fixes
from adjudicator.ruleset.sources import Folder, Form, Listing, Row, Scenario, Setting, Sheet, Source
from adjudicator.ruleset.verbs import Verb
from adjudicator.ruleset.words import Names

MOST_ROWS = 10_000


class HexRuleset(Ruleset):
    """A ruleset whose built-in scenarios all have the same seats, packs and options."""

    seats: tuple[str, ...]
    titles: Mapping[str, str]  # of each scenario, by its file's name without .toml
    packs: tuple[str, ...] = ("printed", "practice")
    settings: Mapping[str, Setting] = MappingProxyType({})
    about = ""

    def scenarios(self, builtin: Folder) -> Sequence[Listing]:
        return [
            Listing(f"{self.name}/{name}", title, self.seats, self.packs, settings=self.settings, about=self.about)
            for name, title in self.titles.items()
        ]


def scenario_file(source: Source) -> tuple[Folder, str]:
    """The folder and the name of the scenario's file: the player's own, or else the built-in NAME.toml."""
    if source.beside is not None and source.file is not None:
        return source.beside, source.file
    return source.builtin, f"{source.name.rpartition('/')[2]}.toml"


def read_scenario(source: Source) -> dict[str, Any]:
    """What the scenario's TOML file holds, before any overlay."""
    folder, name = scenario_file(source)
    return folder.toml(name)


def overlaid(under: Mapping[str, Any], over: Mapping[str, Any], key: Callable[[str], str] = str) -> dict[str, Any]:
    """One TOML document laid over another. Tables are merged, and anything else is replaced.

    Two names match if they have the same `key`, and the first spelling is kept.
    """
    merged = dict(under)
    spelt = {key(name): name for name in under}
    for written, setting in over.items():
        name = spelt.get(key(written), written)
        if isinstance(setting, dict) and isinstance(merged.get(name), dict):
            merged[name] = overlaid(merged[name], setting, key)
        else:
            merged[name] = setting
    return merged


def pack_rows(source: Source, file: str) -> Sequence[Row]:
    """What the chosen pack adds to a printed sheet: our stand-ins in practice/FILE, an owner's rows, or nothing."""
    if source.pack == "practice" and source.builtin.has(f"practice/{file}"):
        return source.builtin.csv(f"practice/{file}")
    return source.owner.get(file, ())


def check_seats(scenario: Scenario, seats: Sequence[str]) -> None:
    if scenario.seats != list(seats):
        raise Malformed(f"The seats of this game are {' and '.join(seats)}, in that order.")


def check_edition(fixes: Fixes, erratum: str, what: str, *, used: object) -> None:
    """Refuse a scenario that has `used` something which its edition lacks, as in a game for the first release."""
    if used and not fixes.fixed(erratum):
        raise Unsupported(
            f"The first release of this program cannot play {what}. Ask your opponent to upgrade, or do without it."
        )


class Schema:
    """A game's families of facts, with the usual files, scenario data, `state` order and forms.

    Each family's printed facts are in the built-in folder under its `file`, and its stand-ins under practice/`file`.
    Either may be missing. Wherever a method takes `names`, they serve the fields that were declared with `of`.

        FACTS = Schema(Hex, Counter)

        FACTS.sheets(builtin, hexes, counters)          # Ruleset.sheets
        data = {"facts": FACTS.gather(source)}          # Ruleset.resolve
        known = FACTS.load(data["facts"], hexes)        # Ruleset.load
        verbs["state"] = FACTS.verb(hexes, counters)    # Rules.verbs; `Known` says how to carry it out
        FACTS.forms(game.known, hexes, counters)        # Game.forms
    """

    def __init__(self, *families: type[Family], folder: Path | None = None) -> None:
        """A plug-in has no built-in folder, so it gives the `folder` in its own package that holds these files."""
        self.families = families
        self._folder = None if folder is None else DiskFolder(folder)
        self._spellings = [Spelling.usual(family) for family in families]
        tables: dict[str, Any] = {
            _table(family): (Annotated[list[family], Field(max_length=MOST_ROWS)], [])  # type: ignore[valid-type]
            for family in families
        }
        self._model = create_model("Facts", __base__=Model, **tables)

    def sheets(self, builtin: Folder, *names: Names) -> list[Sheet]:
        """The files of an owner's pack, which start with the printed facts."""
        files = self._folder or builtin
        return [family.sheet(*names, known=_built_in(family, files, family.file)) for family in self.families]

    def gather(self, source: Source) -> Json:
        """The printed facts with the chosen pack laid over them, as a log carries them."""
        files = self._folder or source.builtin
        tables = {}
        for family in self.families:
            added: Sequence[Row] = source.owner.get(family.file, ())
            if source.pack == "practice":
                added = _built_in(family, files, f"practice/{family.file}")
            rows = lay_over(family, _built_in(family, files, family.file), added)
            tables[_table(family)] = [family.from_cells(row) for row in rows]
        return tables

    def load(self, gathered: object, *names: Names) -> Known:
        """Open what `gather` made, which is untrusted. Raises Malformed, or a ValidationError that counts as one."""
        tables = self._model.model_validate(gathered, strict=True)
        rows = {family: getattr(tables, _table(family)) for family in self.families}
        known = Known(row for table in rows.values() for row in table)
        for family, table in rows.items():
            if len(known.rows(family)) < len(table):
                raise Malformed(f"{family.file} has two rows for one {' and '.join(key_fields(family))}. Keep one.")
            _check_names(family, table, names)
        return known

    def verb(self, *names: Names) -> Verb[Statement]:
        return state_verb(self._spellings, *names)

    def forms(self, known: Known, *names: Names) -> list[Form]:
        return [spelling.form(known, *names) for spelling in self._spellings]


def _table(family: type[Family]) -> str:
    return family.file.rpartition(".")[0]


def _built_in(family: type[Family], builtin: Folder, file: str) -> list[Row]:
    if not builtin.has(file):
        return []
    from adjudicator.sheets.reading import read_table  # no replay needs it

    return read_table(Sheet(file, "", tuple(columns(family).values())), builtin)


def _check_names(family: type[Family], rows: Sequence[Family], names: Sequence[Names]) -> None:
    for field, column in columns(family, *names).items():
        if column.names is None:
            continue
        for cell in filter(None, (getattr(row, field) for row in rows)):
            for name in cell.split(", ") if column.kind == "names" else [cell]:
                if column.names.get(name) != name:
                    raise Malformed(f'{family.file}: there is no {column.names.what} "{name[:40]}". Correct it.')
