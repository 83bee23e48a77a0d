"""A player's own copies of VASSAL modules. A game names its module, and the pictures come from here."""

import json
import shutil
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Literal

from adjudicator.advice import either
from adjudicator.desk import disk
from adjudicator.desk.home import Home
from adjudicator.errors import AdjudicatorError, InternalError
from adjudicator.ruleset.contract import Json
from adjudicator.ruleset.sources import Scenario
from adjudicator.ruleset.words import squash
from adjudicator.text import count, one_line


@dataclass(frozen=True)
class Edition:
    """Exactly which file of a module it is, or of an extension, which `extends` the module of that name."""

    name: str
    version: str
    sha256: str
    extends: str | None = None

    def __str__(self) -> str:
        return one_line(f"{self.name} {self.version}").strip()


@dataclass(frozen=True)
class Holding:
    """How a player stands with the module of one game. `copy` is the one that is drawn from, if they have any."""

    wanted: Edition
    copy: Edition | None
    extensions: tuple["Holding", ...] = ()

    @property
    def state(self) -> Literal["same", "differs", "lacking"]:
        if self.copy is None:
            return "lacking"
        same = self.copy.sha256 == self.wanted.sha256 and all(it.state == "same" for it in self.extensions)
        return "same" if same else "differs"

    def is_of(self, edition: Edition) -> bool:
        """Whether this is the game's module or one of its extensions, in any version."""
        named = squash(edition.name) == squash(self.wanted.name) and (edition.extends is None) == self._is_module
        return edition.sha256 == self.wanted.sha256 or named or any(it.is_of(edition) for it in self.extensions)

    @property
    def _is_module(self) -> bool:
        return self.wanted.extends is None

    def __str__(self) -> str:
        faulty = [it for it in self.extensions if it.state != "same"]
        if self.copy is None:
            kind, suffix = ("VASSAL module", ".vmod") if self._is_module else ("extension", ".vmdx")
            how = either(f"Add it with `adjudicator module FILE{suffix}`", f"Drop your {suffix} file on this page")
            also = (
                f" The game also uses {count(len(faulty), 'extension')}, such as {faulty[0].wanted}." if faulty else ""
            )
            return f"You have no copy of the {kind} {self.wanted}. {how}, or play with plain counters.{also}"
        if self.copy.sha256 == self.wanted.sha256:
            same = f"Your copy of {self.wanted} is the very file that the game was started from."
            return " ".join(map(str, faulty[:3])) or same
        which = (
            f"is {self.copy}" if self.copy.version != self.wanted.version else "has that version but is another file"
        )
        return (
            f"The game was started from {self.wanted}, and your copy {which}. "
            "Names and places come from the game, so you can play, but some pictures may be missing or different."
        ) + "".join(f" {it}" for it in faulty[:3])


def wanted_by(scenario: Scenario) -> list[Edition]:
    """The module and then the extensions of a scenario that has been loaded, and so is known to be sound."""
    module = scenario.data.get("module") if scenario.ruleset == "open" else None
    return editions_in(module) if module else []


def editions_in(module: Json) -> list[Edition]:
    extensions = [Edition(**it, extends=module["name"]) for it in module.get("extensions", ())]
    return [Edition(module["name"], module["version"], module["sha256"]), *extensions]


class Shelf:
    def __init__(self, home: Path) -> None:
        self.path = home / "modules"

    def add(self, file: Path, name: str | None = None) -> Edition:
        """Keep a copy. `name` is what errors call the file. Raises Damaged, Malformed, TooLarge or Unsupported."""
        from adjudicator.vassal.files import ModuleFile  # few commands need the reader

        with closing(ModuleFile(file, name)) as opened:
            edition = Edition(opened.name, opened.version, opened.sha256, opened.extends)
        if edition not in self.copies():
            disk.make_folder(self.path)
            self._copy(file, self.file(edition))
            disk.write(self.path / f"{edition.sha256}.json", json.dumps(asdict(edition)).encode())
        return edition

    def copies(self) -> list[Edition]:
        """The latest to be added comes first."""
        cards = sorted(self.path.glob("[0-9a-f]*.json"), key=lambda card: -card.stat().st_mtime)
        return [edition for card in cards if (edition := _described(card)) and self.file(edition).is_file()]

    def file(self, edition: Edition) -> Path:
        return self.path / f"{edition.sha256}.vmod"

    def fitting(self, wanted: Edition) -> list[Edition]:
        return _fitting(wanted, self.copies())

    def holding(self, wanted: Sequence[Edition]) -> Holding:
        """Of a module and its extensions."""
        copies = self.copies()
        module, *extensions = (Holding(it, next(iter(_fitting(it, copies)), None)) for it in wanted)
        return replace(module, extensions=tuple(extensions))

    def games(self, home: Home) -> Iterator[tuple[str, Holding]]:
        """Each of the player's games that is from a module."""
        for name in home.names():
            try:
                wanted = wanted_by(home.game_in(name).judgement.played.scenario)
            except AdjudicatorError:  # `status` reports a game that cannot be read
                continue
            if wanted:
                yield name, self.holding(wanted)

    def _copy(self, source: Path, target: Path) -> None:
        """A module can be too large to hold in memory. It counts as added only once its description is written."""
        try:
            shutil.copyfile(source, target)
        except shutil.SameFileError:
            return
        except OSError as error:
            raise InternalError(
                f"{target} could not be written ({error.strerror}). Put that right and try again."
            ) from None


def _fitting(wanted: Edition, copies: Sequence[Edition]) -> list[Edition]:
    """The very file if it is here, and then the same version, and then any other."""
    found = filter(Holding(wanted, None).is_of, copies)
    return sorted(found, key=lambda it: (it.sha256 != wanted.sha256, it.version != wanted.version))


def _described(card: Path) -> Edition | None:
    try:
        written = json.loads(disk.read(card))
        return Edition(str(written["name"]), str(written["version"]), card.stem, written.get("extends"))
    except (ValueError, KeyError, TypeError):
        return None
