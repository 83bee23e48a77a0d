"""Folders of scenario files: the built-in ones, and a player's own."""

import os
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any

from adjudicator import limits
from adjudicator.errors import Malformed, TooLarge
from adjudicator.ruleset.words import near
from adjudicator.text import one_line

_PACKAGE = Path(__file__).resolve().parent.parent


class DiskFolder:
    """A `Folder` on disk. It reads nothing outside itself, even through a link.

    Names match in any letter case and with either slash, so that a scenario made on Windows works anywhere.
    """

    def __init__(self, path: Path) -> None:
        self.path = path

    def has(self, name: str) -> bool:
        return self._find(name) is not None

    def names(self) -> list[str]:
        """The files directly in it."""
        return [name for name in _listed(self.path) if self.has(name)]

    def read(self, name: str) -> bytes:
        path = self._find(name)
        shown = one_line(name)[:200]
        if path is None:
            if _parts(name) is None or os.path.lexists(self.path / name):
                raise Malformed(f'"{shown}" is not a file within {self.path}. Copy it there, and give just its name.')
            hint = near(name, self.names())
            raise Malformed(f'There is no file "{shown}" in {self.path}' + (f"; {hint}" if hint else "."))
        try:
            with path.open("rb") as file:
                data = file.read(limits.SCENARIO_BYTES + 1)
        except OSError as error:
            raise Malformed(f"Cannot read {path}: {error.strerror}. Close any program that has it open.") from None
        if len(data) > limits.SCENARIO_BYTES:
            raise TooLarge(f"{shown} is over {limits.SCENARIO_BYTES // limits.MIB} MiB, the limit for a scenario.")
        return data

    # The readers are imported late, since no replay needs them.

    def toml(self, name: str) -> dict[str, Any]:
        from adjudicator.sheets.toml import read_toml

        return read_toml(self.read(name), one_line(name))

    def csv(self, name: str) -> list[dict[str, str]]:
        from adjudicator.sheets.formats import read_rows

        return [line.cells for line in read_rows(self.read(name), one_line(name)).lines]

    def grid(self, name: str) -> list[list[str]]:
        from adjudicator.sheets.formats import read_grid

        return read_grid(self.read(name), one_line(name))

    def _find(self, name: str) -> Path | None:
        parts = _parts(name)
        if parts is None:
            return None
        path = self.path
        try:
            for part in parts:
                if not (path / part).exists():
                    part = next((other for other in _listed(path) if other.casefold() == part.casefold()), part)
                path /= part
            return path if path.is_file() and path.resolve().is_relative_to(self.path.resolve()) else None
        except (OSError, ValueError, RuntimeError):
            return None


def _parts(name: str) -> tuple[str, ...] | None:
    """None for a name that leads out of a folder."""
    parts = PurePosixPath(name.replace("\\", "/")).parts
    return None if not parts or ".." in parts or "\0" in name or PureWindowsPath(name).anchor else parts


def _listed(path: Path) -> list[str]:
    try:
        return sorted(child.name for child in path.iterdir())
    except OSError:
        return []


def folder(path: str | Path) -> DiskFolder:
    return DiskFolder(Path(path))


def builtin(ruleset: str) -> DiskFolder:
    """A ruleset's own files, which are inside the package in a wheel and beside it in a checkout."""
    packaged = _PACKAGE / "scenarios"
    return DiskFolder((packaged if packaged.is_dir() else _PACKAGE.parent / "scenarios") / ruleset)
