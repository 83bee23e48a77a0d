"""Telling any game as a story, with no home and no key."""

from pathlib import Path
from typing import Annotated

import typer

from adjudicator.catalog import find_ruleset
from adjudicator.cli import shell
from adjudicator.cli.common import PassedOver
from adjudicator.desk.exchange import one_game
from adjudicator.desk.telling import as_read, worth_telling
from adjudicator.errors import Malformed, error_of, exit_status
from adjudicator.replay.history import History
from adjudicator.replay.judgement import Judgement
from adjudicator.replay.story import story_of, without_chat
from adjudicator.ruleset.contract import Json
from adjudicator.text import one_line
from adjudicator.views.page import replay_html
from adjudicator.views.svg import position_svg

app = typer.Typer()


@app.command()
def replay(
    file: Annotated[Path, typer.Argument(help="A log or a move file; - is standard input.")],
    at: Annotated[int | None, typer.Option(metavar="N", min=0, help="Stop after entry N.")] = None,
    html: Annotated[Path | None, typer.Option(metavar="OUT", help="Write a replay page that works offline.")] = None,
    svg: Annotated[Path | None, typer.Option(metavar="OUT", help="Draw the last position.")] = None,
    step: Annotated[bool, typer.Option("--step", help="On a terminal, show one happening at a time.")] = False,
    passed_over: PassedOver = False,
    chat: Annotated[bool, typer.Option(help="Whether to keep the players' remarks in it.")] = True,
) -> None:
    """Tell a game as a story."""
    judgement = one_game(shell.logs_in([file]))
    fault = judgement.fault
    if judgement.history is None and fault is not None:
        raise error_of(fault.kind, fault.message, fault.entry)
    last = len(judgement.events) - 1
    if at is not None and at > last and fault is None:
        raise Malformed(f"This game ends at entry {last}. Give --at a number up to that.")
    if at is not None and at < last:
        judgement = _up_to(judgement, at)
        fault = None
    history = judgement.played
    events = [*judgement.story(), *judgement.ending()]
    if not chat:
        events = without_chat(events)
    if html is not None:
        story = story_of(judgement.pool, find_ruleset, chat=chat)
        shell.write(html, replay_html(story, passed_over=passed_over).encode())
    if svg is not None:
        shell.write(svg, position_svg(history.rules.chart(), history.game.position(), history.game.scene()).encode())

    scenario = history.scenario
    shell.say(one_line(f"{scenario.title}, {scenario.pack} pack" if scenario.pack else scenario.title))
    drawing = html or svg
    if drawing is None:
        _tell(history, worth_telling(events, passed_over=passed_over), stepping=step and shell.interactive())
    if fault is not None:
        shell.settings.status = exit_status(fault.kind)
        shell.say(one_line(f"The story stops here. {fault.message}"))
    data = {"events": events, "position": history.game.position(), "fault": fault and fault.model_dump()}
    shell.emit(data, f"Next: open {drawing} in a browser." if drawing else "Next: add --html OUT to see it on the map.")


def _up_to(judgement: Judgement, last: int) -> Judgement:
    entries = judgement.played.entries[: last + 1]
    taken = [judgement.pool.notices[id] for entry in entries for id in entry.body.notices]
    return one_game([judgement.pool.export(entries, taken)])


def _tell(history: History, events: list[Json], *, stepping: bool) -> None:
    entry = None
    for event in as_read(events, history.rules.spelt):
        if event["entry"] != entry:
            entry = event["entry"]
            shell.say(f"Entry {entry}, by {history.entries[entry].body.seat}")
        shell.say(*shell.events([event]))
        if stepping:
            stepping = input("[Enter for the next, a for all] ").strip().lower() != "a"
