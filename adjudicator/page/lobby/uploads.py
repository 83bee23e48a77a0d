"""Files as the page hands them over, and the scenario among them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from adjudicator import catalog
from adjudicator.desk import disk
from adjudicator.errors import AdjudicatorError, Malformed
from adjudicator.page.bodies import Upload

_TOML = (".toml", ".toml.txt")


def scenario_suffixes() -> tuple[str, ...]:
    return (*_TOML, *(suffix for ruleset in catalog.rulesets() for suffix in ruleset.suffixes))


def scenario_and_overlay(files: Sequence[Upload]) -> tuple[Upload, Upload | None]:
    """A TOML file is an overlay if it comes with another program's scenario, or has "overlay" in its name."""
    found = [file for file in files if file.name.lower().endswith(scenario_suffixes())]
    if not found:
        endings = " or ".join(scenario_suffixes())
        raise Malformed(f"None of these is a scenario file. Its name should end in {endings}.")
    found.sort(key=lambda file: (_is_toml(file), "overlay" in file.name.lower()))
    scenario, *others = found
    overlays = [it for it in others if _is_toml(it) and ("overlay" in it.name.lower() or not _is_toml(scenario))]
    if len(overlays) > 1:
        raise Malformed(f"{scenario.name} came with {len(overlays)} overlays. Drop it with just one.")
    return scenario, next(iter(overlays), None)


def _is_toml(file: Upload) -> bool:
    return file.name.lower().endswith(_TOML)


@contextmanager
def unpacked(files: Sequence[Upload]) -> Iterator[dict[str, Path]]:
    """The files side by side in a folder, since a scenario names its other files. Gives their paths, by name."""
    with TemporaryDirectory() as folder:
        paths = {file.name: Path(folder, _file_name(file.name)) for file in files}
        for file in files:
            paths[file.name].write_bytes(file.data)
        try:
            yield paths
        except AdjudicatorError as error:
            error.message = error.message.replace(f"in {folder}", "among those dropped (drop them all together)")
            raise


def _file_name(name: str) -> str:
    """As it was dropped, if that is harmless."""
    plain = re.fullmatch(r"\w[\w ().,+'-]{0,99}", name) and disk.safe_name(name, "")
    return name if plain else disk.safe_name(name, "file")
