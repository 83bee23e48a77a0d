"""From what an inviter types to the whole scenario that a log carries."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType

from pydantic import ValidationError

from adjudicator import limits
from adjudicator.advice import either
from adjudicator.catalog.plugins import find_ruleset, listings, ruleset_names, rulesets, scenarios_of
from adjudicator.errors import Malformed, TooLarge
from adjudicator.files.folders import builtin, folder
from adjudicator.ruleset.contract import Ruleset
from adjudicator.ruleset.editions import edition_for, open_rules
from adjudicator.ruleset.sources import Listing, Scenario, Source, Suggestion
from adjudicator.ruleset.words import fold, near
from adjudicator.text import one_line
from adjudicator.version import FORMAT

_MODULES = (".vmod", ".mod", ".zip", ".vmdx", ".mdx")
_PACKS = {
    "printed": "if you own the game: nothing is invented, and what cannot be checked is logged as declared",
    "practice": "to play without the box: our stand-ins fill every gap, and everything is checked",
}


def resolve(
    scenario: str | Path,
    *,
    pack: str | Path | None = None,
    options: Mapping[str, str] = MappingProxyType({}),
    overlay: Path | None = None,
    prefer: str | None = None,
    setup: str | Path | None = None,
    extensions: Mapping[str, Path] | None = None,
    format: int = FORMAT,
) -> Scenario:
    """The built-in scenario of that name, or the player's own file, proved to load.

    `pack` is a pack's name or an owner's folder. Without it, a scenario that has several takes `prefer` if that is one
    of them, and else asks the player to choose. `setup` is for a VASSAL module: one of its own set-ups, or a saved
    game. `extensions` are the module's, by file name; without it, they are those that VASSAL would load. `format` is
    that of the log it is for. Raises Malformed, TooLarge or Unsupported, saying what to do.
    """
    path = Path(scenario).expanduser()
    ruleset, source, offered = _built_in(scenario) or _own_file(path)
    if setup is not None and not is_module(path):
        raise Malformed(f"Only a VASSAL module has set-ups to choose from. Leave out {either('--setup', 'the save')}.")
    if extensions and not is_module(path):
        raise Malformed("Only a VASSAL module has extensions. Leave out --extension.")
    source = _with_pack(ruleset, source, offered, pack, prefer)
    source = replace(_laid_over(ruleset, source, overlay, format), options=_options(source, offered, options))
    with _blaming(overlay.name if overlay else source.file or source.name):
        made = _imported(path, source, setup, extensions) if is_module(path) else ruleset.resolve(source)
        resolved = _as_logged(made)
        open_rules(ruleset, resolved, edition_for(ruleset, format)).start()
    return resolved


def suggestions(scenario: str | Path, *, overlay: Path | None = None, format: int = FORMAT) -> list[Suggestion]:
    """The options that a player's own scenario seems to call for. Each can be played, and so can all together."""
    path = Path(scenario).expanduser()
    if _built_in(scenario) or is_module(path) or not os.path.isfile(path):  # noqa: PTH113
        return []
    ruleset, source, _ = _own_file(path)
    return list(ruleset.suggestions(_laid_over(ruleset, source, overlay, format)))


def _laid_over(ruleset: Ruleset, source: Source, overlay: Path | None, format: int) -> Source:
    edition = edition_for(ruleset, format)
    return replace(
        source,
        overlay=folder(overlay.parent).toml(overlay.name) if overlay else {},
        edition=None if edition == ruleset.editions[-1] else edition,
    )


def is_module(path: Path) -> bool:
    """Browsers and mail programs often add `.zip` to a module's name, and old ones end in `.mod`."""
    return path.name.lower().endswith(_MODULES)


def extensions_of(module: Path, named: Sequence[Path] = ()) -> dict[str, Path]:
    """Those that are named, or else those in the folder where VASSAL keeps them: `game_ext` for `game.vmod`."""
    kept = module.with_name(f"{module.stem}_ext").glob("[!.]*") if is_module(module) else ()
    found = named or [it for it in kept if it.suffix.lower() in (".vmdx", ".mdx")]
    return {it.name: it.expanduser() for it in found}


def _imported(path: Path, source: Source, setup: str | Path | None, extensions: Mapping[str, Path] | None) -> Scenario:
    from adjudicator.vassal.importing import import_module  # only a game from a module needs these
    from adjudicator.vassal.module import Module

    with Module(path, extensions=extensions_of(path) if extensions is None else extensions) as module:
        return import_module(module, replace(source, file=None), setup)


def _built_in(scenario: str | Path) -> tuple[Ruleset, Source, list[Listing]] | None:
    name = fold(str(scenario)).strip().replace("\\", "/")
    game = name.partition("/")[0]
    if game not in ruleset_names() or (isinstance(scenario, Path) and scenario.is_file()):
        return None
    ruleset = find_ruleset(game)
    known = scenarios_of(ruleset)
    found = [listing for listing in known if listing.name == name]
    if not found and name == game and known:
        if len(known) > 1:
            raise Malformed(f"{ruleset.title} has several scenarios. Choose one: {', '.join(x.name for x in known)}.")
        found = [known[0]]
    return (ruleset, Source(found[0].name, builtin(game)), found) if found else None


def _own_file(path: Path) -> tuple[Ruleset, Source, list[Listing]]:
    if not os.path.isfile(path):  # noqa: PTH113 (it never raises, even on a name that is too long)
        raise _unknown(path)
    path = path.resolve() if path.is_symlink() else path
    beside = folder(path.parent)
    name = path.name.lower()
    if name.endswith((".toml", ".toml.txt")):
        named = beside.toml(path.name).get("ruleset", "open")
        if not isinstance(named, str):
            raise Malformed(f'{path.name}: ruleset must be a name in quotes, as in ruleset = "open".')
        ruleset = find_ruleset(fold(named).strip())
    elif is_module(path):
        ruleset = find_ruleset("open")
    else:
        readers = [ruleset for ruleset in rulesets() if name.endswith(ruleset.suffixes)]
        if not readers:
            suffixes = [".toml", ".vmod", *(suffix for ruleset in rulesets() for suffix in ruleset.suffixes)]
            raise Malformed(f"{path.name} is not a scenario file. Its name should end in {' or '.join(suffixes)}.")
        ruleset = readers[0]
    stem = Path(path.stem).stem if name.endswith(".toml.txt") else path.stem
    return ruleset, Source(stem[:200], builtin(ruleset.name), path.name, beside), list(scenarios_of(ruleset))


def _unknown(path: Path) -> Malformed:
    written = one_line(path.as_posix())[:200]
    if os.path.isdir(path):  # noqa: PTH112
        return Malformed(f"{written} is a folder. Give the scenario file in it.")
    names = [listing.name for _, listing in listings()]
    files = [(path.parent / name).as_posix() for name in folder(path.parent).names()]
    short = [name for name in names if name.endswith("/" + fold(written))]
    hint = near(written, files if path.suffix else names + files)
    if short:
        hint = f"did you mean {short[0]}?"
    return Malformed(
        f'There is no scenario or file "{written}"{f"; {hint}" if hint else "."} '
        f"{either('`adjudicator scenarios`', 'New game')} lists the built-in ones."
    )


def _with_pack(
    ruleset: Ruleset, source: Source, offered: list[Listing], pack: str | Path | None, prefer: str | None
) -> Source:
    packs = list(dict.fromkeys(name for listing in offered for name in listing.packs))
    if pack is None:
        if len(packs) <= 1 or prefer in packs:
            return replace(source, pack=prefer if prefer in packs else next(iter(packs), None))
        flag = either("--pack ", "")
        choices = "".join(f"\n  {flag}{name}  {_PACKS.get(name, '')}".rstrip() for name in packs)
        raise Malformed(f"{source.name} can be played with more than one pack. Choose:{choices}")
    if isinstance(pack, str) and fold(pack).strip() in packs:
        return replace(source, pack=fold(pack).strip())
    path = Path(pack).expanduser()
    written = one_line(str(pack))[:200]
    if str(pack) and os.path.isdir(path):  # noqa: PTH112
        sheets = ruleset.sheets(source.builtin)
        if not sheets:
            raise Malformed(f"{ruleset.title} takes no owner's pack. Leave out {either('--pack ', '')}{written}.")
        from adjudicator.files.packs import read_pack  # no replay needs it

        return replace(source, pack="owner", owner=read_pack(sheets, path), owner_folder=folder(path))
    if not packs:
        raise Malformed(f"{source.name} has no packs. Leave out {either('--pack', 'the pack')}.")
    hint = near(written, packs) or f"it has {' and '.join(packs)}."
    raise Malformed(f'{source.name} has no pack "{written}", and there is no folder of that name; {hint}')


def _options(source: Source, offered: list[Listing], given: Mapping[str, str]) -> dict[str, str]:
    known = {name: text for listing in offered for name, text in listing.options.items()}
    spellings = {_option_key(name): name for name in known}
    options = {}
    for written, value in given.items():
        name = spellings.get(_option_key(written))
        if name is None:
            hint = near(written, known) or f"it has {', '.join(known) or 'none'}."
            raise Malformed(f'{source.name} has no option "{one_line(written)[:80]}"; {hint}')
        options[name] = value.strip()
    return options


def _option_key(name: str) -> str:
    return "-".join(fold(name).replace("_", " ").split())


def _as_logged(scenario: Scenario) -> Scenario:
    """Through JSON and back, so that what is proved to load is what the opponent will read."""

    def refuse(number: object) -> None:
        raise Malformed(f"{scenario.name} holds {number}, but a scenario takes only text and whole numbers. Quote it.")

    text = json.dumps(scenario.model_dump(), default=refuse, ensure_ascii=False, separators=(",", ":"))
    if len(text.encode(errors="replace")) > limits.SCENARIO_BYTES:
        raise TooLarge(f"{scenario.name} comes to more than {limits.SCENARIO_BYTES // limits.MIB} MiB. Shorten it.")
    return Scenario.model_validate(json.loads(text, parse_float=refuse, parse_constant=refuse))


@contextmanager
def _blaming(file: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        problems = [
            f"{'.'.join(map(str, problem['loc'])) or 'the scenario'}: {problem['msg']}" for problem in error.errors()
        ]
        raise Malformed(f"{file} needs correcting. " + one_line("; ".join(problems[:5]))[:1000] + ".") from None
