"""What is known in one game: the facts of its pack, and over them those that the players have stated since."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from adjudicator.errors import Refusal
from adjudicator.hexkit.facts import Family, columns, key_fields
from adjudicator.log.canonical import canonical, sha256
from adjudicator.ruleset.sources import Row, Value

F = TypeVar("F", bound=Family)


class Statement(NamedTuple):
    """Some facts about one row, by the names of their fields. Make one with `statement`."""

    family: type[Family]
    keys: tuple[Value, ...]
    values: tuple[tuple[str, Value], ...]
    gone: bool = False  # the whole row is taken back


def statement(family: type[Family], *keys: Value, **values: Value) -> Statement:
    """For example, `statement(Hex, "0304", terrain="woods")`. Its values are not checked against their bounds."""
    return Statement(family, keys, tuple(values.items()))


class Known:
    """It never changes, so a game holds it as one attribute, and copies of the game share it.

    The box makes the first from the scenario's rows. A `state` order then does this:

        game.known.check(order.what)                  # while it is checked
        game.known = game.known.learn(order.what)     # when it is carried out

    `Game.stated` returns `game.known.exported()`.
    """

    def __init__(self, rows: Iterable[Family] = ()) -> None:
        pack: dict[type[Family], dict[Any, Any]] = {}
        for row in rows:
            keys = key_fields(type(row))
            pack.setdefault(type(row), {})[attrgetter(*keys)(row) if keys else ()] = row
        self._pack = pack
        self._rows = pack
        self._stated: dict[tuple[type[Family], tuple[Value, ...]], dict[str, Value]] = {}
        self._digest: str | None = None

    def get(self, family: type[F], *keys: Value) -> F | None:
        """A row as it is now known, or None if nothing is known of it."""
        return self.rows(family).get(_index(keys))

    def rows(self, family: type[F]) -> Mapping[Any, F]:
        """Every row, the pack's first, by its key. Where a family has several keys, that is a tuple."""
        return self._rows.get(family, {})

    def column(self, family: type[Family], field: str) -> dict[Any, Any]:
        """One field of each row that has it, by key. It is built afresh, so keep it if it is read often."""
        found = {index: getattr(row, field) for index, row in self.rows(family).items()}
        return {index: fact for index, fact in found.items() if fact is not None}

    def check(self, said: Statement, rule: str = "stated", *, hint: str | None = None, amend: bool = False) -> None:
        """Raise Refusal under `rule` if it contradicts what is known. With `amend`, only the pack binds it."""
        rows = self._pack if amend else self._rows
        row = rows.get(said.family, {}).get(_index(said.keys))
        if said.gone and row is not None:
            raise Refusal(rule, f"{' '.join(map(str, said.keys))} is already given", hint=hint)
        for field, given in said.values:
            known = getattr(row, field, None)
            if known is not None and known != given:
                fact = f"the {columns(said.family)[field].name}"
                if said.keys:
                    fact += f" of {' '.join(map(str, said.keys))}"
                raise Refusal(rule, f"{fact} is already given as {_shown(known)}, not {_shown(given)}", hint=hint)

    def learn(self, *statements: Statement) -> "Known":
        """What is known once these are stated. They replace whatever they contradict, so `check` them first."""
        return _learnt(self, statements)

    def _with(self, statements: Sequence[Statement]) -> "Known":
        learnt = copy(self)
        touched = {said.family: dict(self.rows(said.family)) for said in statements}
        learnt._rows = self._rows | touched
        learnt._stated = dict(self._stated)
        learnt._digest = None
        for said in statements:
            family, values, index = said.family, dict[str, Any](said.values), _index(said.keys)
            if said.gone:
                touched[family].pop(index, None)
                learnt._stated.pop((family, said.keys), None)
                continue
            row = touched[family].get(index)
            if row is None:
                row = family.model_construct(**dict[str, Any](zip(key_fields(family), said.keys, strict=True)))
            touched[family][index] = row.model_copy(update=values)
            learnt._stated[family, said.keys] = learnt._stated.get((family, said.keys), {}) | values
        return learnt

    def contradicts(self, statements: Iterable[Statement]) -> bool:
        """Whether any of these would replace or take back what a player has stated."""
        for said in statements:
            stated = self._stated.get((said.family, said.keys))
            if stated is not None and (said.gone or any(stated.get(name, it) != it for name, it in said.values)):
                return True
        return False

    def position(self) -> dict[str, str]:
        """For `Game.position`: a hash of all that has been stated, since that may be a whole pack."""
        if self._digest is None:
            rows = [
                [family.file, list(keys), {columns(family)[name].name: fact for name, fact in values.items()}]
                for (family, keys), values in self._stated.items()
            ]
            self._digest = sha256(canonical(rows))
        return {"facts": self._digest} if self._stated else {}

    def stated(self) -> list[Statement]:
        """All that has been stated of each row, in the order in which the rows were first spoken of."""
        return [Statement(family, keys, tuple(values.items())) for (family, keys), values in self._stated.items()]

    def exported(self) -> dict[str, list[Row]]:
        """What has been stated, as rows of an owner's pack by file. A family with no file is left out."""
        files: dict[str, list[Row]] = {}
        for (family, keys), values in self._stated.items():
            if family.file:
                fields = dict(zip(key_fields(family), keys, strict=True)) | values
                headings = columns(family)
                files.setdefault(family.file, []).append({headings[name].name: fact for name, fact in fields.items()})
        return files


@lru_cache(maxsize=256)
def _learnt(known: Known, statements: tuple[Statement, ...]) -> Known:
    """A copy of a game states its segment's facts again. It gets the same object, and so all that is built on it."""
    return known._with(statements)


def _index(keys: tuple[Value, ...]) -> object:
    return keys[0] if len(keys) == 1 else keys


def _shown(fact: Value) -> str:
    if fact is None:
        return "blank"
    if isinstance(fact, bool):
        return "yes" if fact else "no"
    return str(fact)
