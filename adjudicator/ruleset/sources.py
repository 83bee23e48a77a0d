"""What a scenario is made from, and the resolved scenario that a log carries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Annotated, Any, Literal, NamedTuple, Protocol

from pydantic import BaseModel, ConfigDict, Field

from adjudicator.ruleset.words import Names

Value = str | int | bool | None
Row = Mapping[str, Value]

NO_PACK_YET = "none yet"  # as a scenario's pack: it can be drawn but not played, and its terms say what it lacks

TEXT_CHARACTERS = 500  # the most in one cell of a sheet

_LISTED = 10  # the most choices that an option's help spells out


class Scenario(BaseModel):
    """The whole resolved scenario. `data` is the ruleset's own JSON, with no floats, and is untrusted."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True, defer_build=True)

    name: Annotated[str, Field(max_length=200)]
    title: Annotated[str, Field(max_length=200)]
    ruleset: str
    pack: str | None = None  # "printed", "practice" or "owner"; None where a game has no packs
    seats: list[str]  # lower-case letters, digits and hyphens
    options: dict[str, str] = {}
    terms: list[str] = []  # what a joiner must be told: stand-ins, briefing text that is not enforced
    data: dict[str, Any]


class Setting(NamedTuple):
    """One option of a scenario: one of `choices`, a number within `bounds`, or else text.

    `choices` gives each value's name for a player. `usual` is the value in force when it is not given, and is blank if
    that depends on the scenario. One whose only choices are "yes" and "no", or "on" and "off", is shown as a switch.
    """

    label: str
    help: str
    choices: Mapping[str, str] = MappingProxyType({})
    bounds: tuple[int, int] | None = None
    usual: str = ""
    group: str = ""  # a heading for options that belong together

    @property
    def usage(self) -> str:
        """The help, with what may be typed."""
        values = (f"{value} by default" if value == self.usual else value for value in self.choices)
        return f"{self.help} ({', '.join(values)})" if 0 < len(self.choices) <= _LISTED else self.help


@dataclass(frozen=True)
class Suggestion:
    """An option that a scenario seems to call for, for the inviter to confirm. `because` quotes the scenario."""

    option: str
    value: str
    because: str


@dataclass(frozen=True)
class Listing:
    """A built-in scenario. `options` gives the help for each of its options, and is made from `settings` if given."""

    name: str
    title: str
    seats: tuple[str, ...]
    packs: tuple[str, ...] = ()
    options: Mapping[str, str] = field(default_factory=dict)
    settings: Mapping[str, Setting] = field(default_factory=dict)
    about: str = ""  # the game in a sentence or two, for a player who is choosing one
    needs_pack: bool = False  # it can be started only with an owner's pack

    def __post_init__(self) -> None:
        if self.settings and not self.options:
            object.__setattr__(self, "options", {name: setting.usage for name, setting in self.settings.items()})


class Folder(Protocol):
    """Files by relative name, read as people save them. A missing or unreadable one raises Malformed."""

    def has(self, name: str) -> bool: ...

    def read(self, name: str) -> bytes: ...

    def toml(self, name: str) -> dict[str, Any]: ...

    def csv(self, name: str) -> list[dict[str, str]]:
        """The rows under the header, with lower-case keys and stripped values."""

    def grid(self, name: str) -> list[list[str]]:
        """A CSV file's header and rows as written."""


class Column(NamedTuple):
    """One column of a sheet. A `name` is one of `names`, such as a hex or a piece; `names` cells hold several."""

    name: str
    kind: Literal["text", "number", "yes-no", "name", "names"]
    help: str
    names: Names | None = None
    key: bool = False  # the key columns together pick out a row, and may not be blank
    least: int = 0
    most: int = 999
    unlocks: tuple[str, ...] = ()  # the rules that this one column lets us check
    aliases: tuple[str, ...] = ()  # other headings that stand for it, in a file that lacks its own
    adds: bool = False  # names laid over it join those that it has, as a hex's further streams do


class Sheet(NamedTuple):
    """One CSV file of an owner's pack, with the facts that are already known and the rules that it lets us check.

    As rows, a blank cell is None, and a `names` cell is its names joined by ", ".

    An `informal` sheet is a player's own list, and no part of a pack. It needs only its first heading, it may have
    columns of its author's own, and its text is kept exactly as written.
    """

    file: str
    help: str
    columns: tuple[Column, ...]
    known: Sequence[Row] = ()
    unlocks: tuple[str, ...] = ()
    informal: bool = False


@dataclass(frozen=True)
class Blank:
    """One thing that a form asks for: a number within `bounds`, one of `choices`, or else text."""

    name: str
    help: str
    text: str = "{}"  # how an order spells it, with the answer in the braces; over several lines, so is the answer
    bounds: tuple[int, int] | None = None
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Form:
    """One kind of fact that a player may state, as plain data for the play page. It never affects replay.

    To write the order, put each `required` answer where `order` has its name in braces. Then add, after a space, the
    `text` of each `optional` blank that was answered; if there are such blanks, at least one must be.
    """

    help: str
    order: str
    required: tuple[Blank, ...]
    optional: tuple[Blank, ...] = ()
    known: tuple[Row, ...] = ()  # the answers that are already binding, by the blanks' names


@dataclass(frozen=True)
class Source:
    """What the inviter asked for: the built-in scenario `name`, or the player's own `file` in the folder `beside`."""

    name: str
    builtin: Folder  # scenarios/RULESET/
    file: str | None = None
    beside: Folder | None = None
    pack: str | None = None  # "printed", "practice", or "owner" for `printed` with `owner` laid over it
    owner: Mapping[str, Sequence[Row]] = field(default_factory=dict)  # by sheet, already checked against its columns
    options: Mapping[str, str] = field(default_factory=dict)  # from `--option NAME=VALUE`
    overlay: Mapping[str, Any] = field(default_factory=dict)  # from `--overlay FILE.toml`
    owner_folder: Folder | None = None  # the folder that `owner` was read from, for other files that its sheets name
    edition: int | None = None  # of the rules, if the game cannot have the latest
