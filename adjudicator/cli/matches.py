"""Changing sides: the second game of a match and its score, and a swap after a bid."""

from typing import Annotated

import typer

from adjudicator.cli import shell
from adjudicator.cli.common import Eml, GameName, Output
from adjudicator.cli.delivering import deliver
from adjudicator.cli.starting import term_lines
from adjudicator.cli.verdicts import match_lines
from adjudicator.desk import continuing, exchange, matches, swapping
from adjudicator.errors import Malformed
from adjudicator.post.witness import complete

app = typer.Typer()


@app.command()
def rematch(
    game: Annotated[str, typer.Argument(metavar="GAME", help="The first game, finished or not.")],
    name: Annotated[str | None, typer.Option(metavar="GAME", help="Your own name for the second game.")] = None,
    output: Output = None,
    eml: Eml = False,
) -> None:
    """Make a game the first of a match: invite the same opponent to it again, with the sides swapped."""
    home = shell.home()
    first = home.game(game)
    sent = complete(exchange.rematch(home, first, name))
    said = f"You call this game {sent.game.name}. `adjudicator match {first.name}` gives the score of the match."
    deliver(sent, output, *term_lines(sent.judgement), said, eml=eml, first=first.name)


@app.command()
def match(game: Annotated[str, typer.Argument(metavar="GAME", help="Either game of the match.")]) -> None:
    """Show the score of a match."""
    home = shell.home()
    one = home.game(game)
    if (other := matches.partner(home, one)) is None:
        raise Malformed(f"{one.name} is not part of a match. `adjudicator rematch {one.name}` makes it one.")
    found = matches.standing(one, other)
    lines = match_lines(found) if found else ["The invitation to the second game has not been answered yet."]
    step = "`adjudicator verify` with the logs of both games proves it" if found and found.over else "play on"
    data = {"names": [one.name, other.name], "match": found and found.model_dump()}
    shell.emit(data, f"{one.name} and {other.name} make a match.", *lines, f"Next: {step}.")


@app.command()
def swap(
    game: GameName,
    seats: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[SEAT]...", help="The side that you take. Of several, each one's player takes the next."
        ),
    ] = None,
    name: Annotated[str | None, typer.Option(metavar="GAME", help="Your own name for the game from now on.")] = None,
    output: Output = None,
    eml: Eml = False,
) -> None:
    """After a bid for sides, invite the same players to go on from here with their sides swapped."""
    home = shell.home()
    old = home.game(game)
    sent = complete(swapping.swap(home, old, seats or (), name))
    said = f"Play goes on as {sent.game.name} once the others have joined it, which is how they agree."
    deliver(sent, output, continuing.swap_words(old.judgement.played, sent.judgement.played), said, eml=eml)
