"""Packs, for people who own a game: the facts from its box that turn declared orders into checked ones."""

from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path
from textwrap import shorten
from typing import Annotated

import typer

from adjudicator import catalog
from adjudicator.authoring.thrift import Care
from adjudicator.cli import shell
from adjudicator.cli.common import GameName, Output
from adjudicator.cli.delivering import deliver
from adjudicator.desk import signing
from adjudicator.desk.exchange import one_game, sound
from adjudicator.errors import Malformed, Unsupported, exit_status
from adjudicator.files.packs import read_pack
from adjudicator.packs.checking import Report, Subject, check_pack, subject_in, subject_named, subject_of
from adjudicator.packs.proposing import as_proposal
from adjudicator.packs.writing import GUIDE, Rows, write_pack
from adjudicator.post import witness
from adjudicator.ruleset.contract import Ruleset
from adjudicator.text import count, one_line
from adjudicator.views.picture import position_png
from adjudicator.views.svg import position_svg

app = typer.Typer(name="pack", help="Make, check and draw a pack of facts from your own copy of a game.")

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The pack's folder.")]
NewFolder = Annotated[Path, typer.Option("-o", "--output", metavar="DIR", help="The folder to write.")]
For = Annotated[
    str | None, typer.Option("--for", metavar="SCENARIO", help="A ruleset or scenario, if not the one that it names.")
]

_SIDES_FILE = "hexsides.csv"
_DRAWING = "pack-map.svg"


@app.command()
def new(
    output: NewFolder,
    game: Annotated[str | None, typer.Argument(metavar="RULESET", help="A ruleset, or one of its scenarios.")] = None,
    vasl: Annotated[Path | None, typer.Option(metavar="FILE", help="Fill in the map from your own VASL board.")] = None,
) -> None:
    """Write a pack's files, with the facts that are already known filled in."""
    subject = subject_named(game) if game else None
    imported: Rows = {}
    if vasl is not None:
        subject, imported = _import(subject, vasl)
    elif subject is None:
        names = [it.name for it in catalog.rulesets() if it.sheets(catalog.builtin(it.name))]
        raise Malformed(
            f"Say which game the pack is for: `adjudicator pack new RULESET -o DIR`, with {', '.join(names)}."
        )
    files = write_pack(subject.ruleset, subject.sheets, subject.scenario, output, imported)
    sides = (str(row.get("kind") or "") for row in imported.get(_SIDES_FILE, ()))
    hexsides = dict(sorted(Counter(kind for cell in sides for kind in cell.split(", ") if kind).items()))
    data = {"ruleset": subject.ruleset.name, "folder": str(output), "files": files, "hexsides": hexsides}
    lines = [f"Wrote a pack for {subject.ruleset.title} in {output}:"]
    lines += shell.table([("", sheet.file, sheet.help) for sheet in subject.sheets])
    if vasl is not None:
        lines.append(
            f"Hexsides read from {vasl.name}: {', '.join(f'{n} {kind}' for kind, n in hexsides.items()) or 'none'}."
        )
    step = f"compare `adjudicator pack show {output}` with your board" if vasl else "fill in what you know"
    shell.emit(data, *lines, f"Next: {step} ({GUIDE} explains each column), then `adjudicator pack check {output}`.")


def _import(subject: Subject | None, board: Path) -> tuple[Subject, Rows]:
    """With no game named, the board goes to the first ruleset that reads boards."""
    data = shell.read(board)
    if subject is not None:
        return subject, subject.ruleset.import_board(board.name, data)
    for ruleset in catalog.rulesets():
        if type(ruleset).import_board is not Ruleset.import_board:
            return subject_of(ruleset), ruleset.import_board(board.name, data)
    raise Unsupported("None of the installed games reads VASL boards.")


@app.command()
def check(folder: Folder, game: For = None) -> None:
    """Name each problem by file, row and column, and list the rules that the pack lets the program check."""
    subject = subject_in(folder, game)
    report = check_pack(subject, folder)
    data = {"valid": not report.problems, "ruleset": subject.ruleset.name, **asdict(report), "fault": None}
    lines = [f"Note: {one_line(note)}" for note in report.notes]
    if report.problems:
        shell.settings.status = exit_status("malformed")
        data["fault"] = shell.fault_of(Malformed("\n".join(map(str, report.problems))))
        lines += [one_line(str(problem)) for problem in report.problems]
        lines.append(f"{count(len(report.problems), 'problem')}. Next: put that right, and check again.")
    else:
        scenario = subject.scenario or subject.scenarios[0]
        lines += [f"The pack in {folder} is sound for {subject.ruleset.title}.", *_gains(report)]
        lines.append(f"Next: adjudicator new {scenario} --name GAME --pack {folder}")
    shell.emit(data, *lines)


def _gains(report: Report) -> list[str]:
    lines = shell.table(
        [("", "File", "Rows", "New facts", "Blanks"), *(("", *asdict(it).values()) for it in report.files)]
    )
    whole = [rule for rule in report.rules if not rule.lacking]
    if whole:
        lines.append("Turned from declared to checked, wherever the pack's facts reach:")
        lines += shell.table([("", rule.id, shorten(rule.summary, 100, placeholder="...")) for rule in whole])
    else:
        lines.append("It turns no rule from declared to checked yet.")
    if rest := [rule for rule in report.rules if rule.lacking]:
        lines.append("Still declared, wholly or in part:")
        waiting: dict[str, list[str]] = {}
        for rule in rest:
            waiting.setdefault(", ".join(rule.lacking), []).append(rule.id)
        lines += [f"  {', '.join(rules)}: needs more in {files}" for files, rules in waiting.items()]
    return lines


@app.command()
def show(
    folder: Folder,
    game: For = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help=f"An .svg or .png file; else DIR/{_DRAWING}.")
    ] = None,
) -> None:
    """Draw the map and the counters as the pack gives them."""
    subject = subject_in(folder, game)
    output = output or folder / _DRAWING
    if output.suffix.lower() not in (".svg", ".png"):
        raise Malformed(f"{output} must end in .svg or .png.")
    shell.check_output(output)
    scenario = catalog.resolve(subject.trials[0], pack=folder)
    rules = catalog.rules_of(scenario)
    chart = rules.chart()
    start = rules.start()
    drawn = (chart, start.position(), start.scene())
    shell.write(output, position_png(*drawn) if output.suffix.lower() == ".png" else position_svg(*drawn).encode())
    counts: dict[str, Counter[str]] = {"terrain": Counter(), "hexsides": Counter(), "links": Counter()}
    if chart:
        counts["terrain"].update(cell.terrain for cell in chart.cells)
        counts["hexsides"].update(edge.kind for edge in chart.sides)
        counts["links"].update(edge.kind for edge in chart.links)
    lines = []
    for name, counted in counts.items():
        if counted:
            kinds = ", ".join(f"{n} {kind}" for kind, n in counted.most_common())
            lines.append(one_line(f"{name.capitalize()}: {kinds}"))
    data = {"ruleset": subject.ruleset.name, "scenario": scenario.name, "file": str(output), **counts}
    shell.emit(data, *lines, f"Drew the pack in {output}.", "Next: open it, and compare it with your map.")


@app.command()
def propose(game: GameName, folder: Folder, output: Output = None) -> None:
    """Propose that a game under way takes up all the facts of a pack. You need the pen."""
    stored = shell.home().game(game)
    history = stored.judgement.played
    subject = subject_of(history.ruleset)
    proposal = as_proposal(history.runner.grammar, subject.sheets, read_pack(subject.sheets, folder))
    if not proposal.rows and proposal.unused:
        latest = history.ruleset.editions[-1]
        newer = history.edition < latest
        advice = f" First agree on `adjudicator propose {game} edition {latest}`." if newer else ""
        raise Unsupported(f"This game's rules cannot take up a pack in play.{advice}")
    if not proposal.rows:
        raise Malformed(f"The pack in {folder} adds nothing to the printed facts. Fill it in first.")
    lines = [f"You propose {count(proposal.rows, 'row')} of the pack. Once agreed, they bind by the end of this turn."]
    if proposal.unused:
        left = one_line(shorten("; ".join(proposal.unused), 300))
        lines.append(f"Left out, as this scenario has no use for them: {count(len(proposal.unused), 'row')} ({left}).")
    sent = witness.signed(stored, lambda: signing.move(stored, proposal.orders, care=Care()))
    deliver(replace(sent, events=[]), output, *lines, rows=proposal.rows, unused=proposal.unused)


@app.command()
def export(
    game: Annotated[str, typer.Argument(metavar="GAME", help="One of your games, or a log or move file.")],
    output: NewFolder,
    pack: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A pack to add the facts to; it is not changed.")
    ] = None,
) -> None:
    """Write the facts that were stated during a game as a pack for the next."""
    if game == "-" or Path(game).is_file():
        judgement = one_game(shell.logs_in([Path(game)]))
    else:
        judgement = shell.home().game(game).judgement
    history = sound(judgement).played
    subject = subject_of(history.ruleset)
    stated = {file: rows for file, rows in history.game.stated().items() if rows}
    if not stated:
        raise Malformed("No facts have been stated in this game. `adjudicator pack new` writes an empty pack.")
    before = read_pack(subject.sheets, pack) if pack else {}
    files = write_pack(subject.ruleset, subject.sheets, None, output, before, stated)
    rows = {file: len(rows) for file, rows in stated.items()}
    written = ", ".join(f"{count(number, 'row')} of {file}" for file, number in rows.items())
    lines = [f"Wrote what was stated in {output}: {written}."]
    if history.scenario.pack == "owner" and pack is None:
        lines.append("The game began with an owner's pack, whose facts are not included. To keep them, add --pack DIR.")
    data = {"ruleset": subject.ruleset.name, "folder": str(output), "files": files, "stated": rows}
    shell.emit(data, *lines, f"Next: compare them with your copy of the game, then `adjudicator pack check {output}`.")
