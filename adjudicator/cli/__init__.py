"""The command line: parse, call the library, print.

Only the module of the command that is run is imported, because all of them together take most of a second.
"""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from adjudicator.advice import remarks
from adjudicator.cli import shell
from adjudicator.errors import AdjudicatorError, InternalError, Malformed, unexpected
from adjudicator.version import __version__

# Each module has an `app`. One whose `app` has a name is a group of commands under that name.
COMMANDS = {
    "demo": ("demo",),
    "play": ("play",),
    "identity": ("init", "whoami"),
    "backup": ("backup", "restore"),
    "listing": ("scenarios", "rules"),
    "starting": ("new", "join"),
    "matches": ("rematch", "match", "swap"),
    "receiving": ("receive",),
    "moving": ("move", "resign", "resend", "export"),
    "status": ("status",),
    "looking": ("show", "options"),
    "disputes": ("propose", "agree", "decline", "protest", "overdue", "away", "handover", "branch", "continue"),
    "company": ("message", "prepare"),
    "judging": ("verify", "schema"),
    "replay": ("replay",),
    "selfplay": ("selfplay", "soak"),
    "pack": ("pack",),
    "modules": ("module",),
    "vassal": ("vassal",),
    "mail": ("mail",),
    "witness": ("witness",),
    "referee": ("referee",),
    "event": ("event",),
    "archive": ("archive",),
}

_HELP = """Play board wargames by email, with fair dice, hidden cards and enforced rules, and no server.

New here? Try `adjudicator demo`, then `adjudicator play`."""
_EPILOG = """Every command takes --json, and --home DIR (or ADJUDICATOR_HOME) for the player's folder.
Exit status: 0 done, 1 judged and refused, 2 could not judge."""


def main() -> None:
    collect_seldom()
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # to find them it would read every installed package
    status = run(sys.argv[1:])
    gc.freeze()  # or Python would search all of memory for cycles on its way out, a tenth of the time of `verify`
    sys.exit(status)


def collect_seldom() -> None:
    """A replay makes many objects and few cycles. Searching for them as often as Python would adds a tenth to it."""
    gc.set_threshold(200_000, 3, 3)


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit status. No traceback reaches the player."""
    try:
        with remarks(shell.warn):
            return _dispatch(_shared_options(list(arguments)))
    except AdjudicatorError as error:
        return shell.report(error)
    except KeyboardInterrupt:
        shell.warn("Stopped. Anything that was signed is stored: see `adjudicator status`.")
        return 130
    except BrokenPipeError:
        return 2
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        return shell.report(InternalError(f"{where}{error.strerror or error}. Put that right and try again."))
    except Exception as error:
        if usage := getattr(error, "format_message", None):
            command = getattr(getattr(error, "ctx", None), "command_path", "adjudicator")
            return shell.report(Malformed(f"{usage()} See `{command} --help`.".strip()))
        if shell.debugging():
            raise
        return shell.report(unexpected(error))


def _shared_options(arguments: list[str]) -> list[str]:
    """Take out --json and --home, which may stand before or after the command."""
    shell.begin(json="--json" in arguments)
    rest: list[str] = []
    words = iter(arguments)
    for word in words:
        if word == "--":
            return [*rest, word, *words]
        if word == "--home" or word.startswith("--home="):
            folder = word.partition("=")[2] or next(words, "")
            if not folder:
                raise Malformed("--home needs a folder.")
            shell.settings.home = Path(folder).expanduser()
        elif word != "--json":
            rest.append(word)
    return rest


def _dispatch(arguments: list[str]) -> int:
    if arguments[:1] == ["--version"]:
        shell.emit({"version": __version__}, f"pbem-adjudicator {__version__}")
        return 0
    command, *rest = arguments or ["--help"]
    if command == "verify" and rest and all(map(_is_a_file, rest)):  # the parser would add a tenth to its time
        import_module(f"{__name__}.verifying").verify([Path(name) for name in rest])
        return shell.settings.status
    return _parse_and_run(command, rest)


def _is_a_file(argument: str) -> bool:
    return not argument.startswith("-") and os.path.isfile(argument)  # noqa: PTH113


def _parse_and_run(command: str, rest: list[str]) -> int:
    import typer

    root = typer.Typer(
        help=_HELP, epilog=_EPILOG, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False
    )

    @root.callback()
    def options(version: bool = typer.Option(False, "--version", help="Print the version.")) -> None:
        pass

    wanted = [module for module, names in COMMANDS.items() if command in names]
    for module in wanted or COMMANDS:
        root.add_typer(import_module(f"{__name__}.{module}").app)
    status = typer.main.get_command(root).main([command, *rest], prog_name="adjudicator", standalone_mode=False)
    return status if isinstance(status, int) else shell.settings.status
