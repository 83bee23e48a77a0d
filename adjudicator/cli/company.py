"""At a table of several: a private message to one player, and sealed orders that are written ahead."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from adjudicator.cli import shell
from adjudicator.cli.common import GameName, Output
from adjudicator.cli.delivering import deliver
from adjudicator.desk import messages, prepared
from adjudicator.errors import Malformed

app = typer.Typer()


@app.command()
def message(
    game: GameName,
    to: Annotated[str | None, typer.Argument(metavar="[SEAT]", help="The seat, or its player's name.")] = None,
    text: Annotated[list[str] | None, typer.Argument(help="What to say.")] = None,
    output: Output = None,
) -> None:
    """Write privately to one player, at any time. With only the game's name, read your messages."""
    stored = shell.home().game(game)
    if to is not None:
        sent = messages.send(stored, to, " ".join(text or ()))
        deliver(sent, output, "Only that player can read it. The others will see that you wrote.")
        return
    found = messages.read(stored)
    lines = [line for it in found for line in message_lines(it)] or ["You have no private messages in this game."]
    step = f"Next: adjudicator message {stored.name} SEAT TEXT"
    shell.emit({"name": stored.name, "messages": list(map(asdict, found))}, *lines, step)


def message_lines(message: messages.Message) -> list[str]:
    text = "(Your key cannot read it.)" if message.text is None else message.text
    return [
        f"Private message from {message.sender} to {message.to}, {message.time[:10]}:",
        *shell.events([{"text": text}]),
    ]


@app.command()
def prepare(
    game: GameName,
    orders: Annotated[Path | None, typer.Argument(help="A text file of orders; - is standard input.")] = None,
    cancel: Annotated[bool, typer.Option("--cancel", help="Drop what you have prepared.")] = False,
    anyway: Annotated[bool, typer.Option("--anyway", help="Keep them in spite of a warning.")] = False,
) -> None:
    """Write your sealed orders before your turn comes. They are signed when it does. With no file, show them."""
    stored = shell.home().game(game)
    if cancel and orders:
        raise Malformed("Give either a file of orders or --cancel.")
    if cancel:
        prepared.drop(stored)
    elif orders:
        prepared.keep(stored, shell.read_orders(orders), anyway=anyway)
    if (text := prepared.text_of(stored)) is None:
        lines = ["Nothing is prepared.", f"Next: adjudicator prepare {stored.name} FILE"]
    else:
        step = "`adjudicator receive` or `adjudicator mail watch --answer` signs them when your turn comes"
        if prepared.due(stored):
            step = f"it is your move, so `adjudicator move {stored.name}` signs them"
        lines = [
            "These orders are prepared, and not yet signed:",
            *shell.events({"text": it} for it in text.split("\n")),
        ]
        lines.append(f"Next: {step}.")
    shell.emit({"name": stored.name, "prepared": text}, *lines)
