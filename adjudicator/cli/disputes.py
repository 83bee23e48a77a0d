"""When something has gone wrong: corrections, protests, lateness, and keys that change hands."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from adjudicator.cli import shell
from adjudicator.cli.common import GameName, Output, public_key
from adjudicator.cli.delivering import deliver
from adjudicator.desk import exchange, signing
from adjudicator.desk.profile import correction_in
from adjudicator.post import witness

app = typer.Typer()

Reason = Annotated[str, typer.Option("--text", metavar="TEXT", help="A word of explanation.")]


def _move(name: str, orders: str, output: Path | None, *, anyway: bool = False) -> None:
    game = shell.home().game(name)
    sign = partial(signing.move, game, orders, anyway=anyway)
    witness.move(game, orders, sign, hand_over=partial(deliver, output=output))


@app.command()
def propose(
    game: GameName,
    correction: Annotated[
        list[str],
        typer.Argument(
            help="result SEAT wins | result SEAT and SEAT win | result draw | take back N | set ... | allow ORDER | "
            "edition N | referee KEY"
            " | time limit N days [grace N days] [away N days]"
        ),
    ],
    output: Output = None,
) -> None:
    """Propose a correction or a result, in an entry of its own. You need the pen."""
    _move(game, f"propose {correction_in(' '.join(correction), public_key)}", output)


@app.command()
def agree(
    game: GameName,
    output: Output = None,
    anyway: Annotated[bool, typer.Option("--anyway", help="Agree in spite of a warning.")] = False,
) -> None:
    """Agree to the proposal that waits. To play on in the same entry, begin an orders file with `agree` instead."""
    _move(game, "agree", output, anyway=anyway)


@app.command()
def decline(game: GameName, output: Output = None) -> None:
    """Turn down the proposal that waits."""
    _move(game, "decline", output)


@app.command()
def protest(
    game: GameName,
    entry: Annotated[int, typer.Argument(min=0, help="The number of the entry.")],
    text: Annotated[list[str], typer.Argument(help="What is wrong with it.")],
    output: Output = None,
) -> None:
    """Put an objection to an entry on the record, at any time. It changes nothing by itself."""
    deliver(signing.protest(shell.home().game(game), entry, " ".join(text)), output)


@app.command()
def overdue(game: GameName, output: Output = None, text: Reason = "") -> None:
    """Claim that an answer is overdue, once its time and its grace have run out."""
    deliver(signing.claim_overdue(shell.home().game(game), text), output)


@app.command()
def away(
    game: GameName,
    until: Annotated[str, typer.Argument(help="Your last day away, as YYYY-MM-DD.")],
    output: Output = None,
    text: Reason = "",
) -> None:
    """Announce an absence. Your clock does not run until it is over, or until you move or give an earlier day."""
    deliver(signing.announce_absence(shell.home().game(game), until, text), output)


@app.command()
def handover(
    game: GameName,
    key: Annotated[str, typer.Argument(help="The new public key, or its file.")],
    name: Annotated[str | None, typer.Option(help="The substitute's name; by default your own.")] = None,
    email: Annotated[str | None, typer.Option(help="The substitute's address.")] = None,
    output: Output = None,
) -> None:
    """Give your seat, with its hand and notes, to a substitute or to a new key of your own."""
    stored = shell.home().game(game)
    me = stored.profile.identity
    if not name:
        name = me.name
        email = email or me.email
    sent = signing.hand_over(stored, public_key(key), name, email or "")
    deliver(sent, output, "Send this file to the new key's holder too, who takes the seat with `adjudicator receive`.")


@app.command()
def branch(
    game: GameName,
    entry: Annotated[str, typer.Argument(help="The id of the entry that should stand, as `verify` gives it.")],
    output: Output = None,
) -> None:
    """Pick one side of a fork. It stands once every player, or the referee, has picked it."""
    sent = signing.pick_branch(shell.home().game(game), entry)
    settled = "The other players must pick it too." if sent.judgement.faults else "The fork is settled."
    deliver(sent, output, settled)


@app.command("continue")
def continue_game(
    file: Annotated[Path, typer.Argument(help="The old game's latest move file or log.")],
    name: Annotated[str, typer.Option(metavar="GAME", help="Your own name for the new game.")],
    seat: Annotated[str | None, typer.Option(metavar="S", help="Your seat; by default the one that you held.")] = None,
    output: Output = None,
) -> None:
    """With a key lost and no referee, invite to a new game that goes on from the old one's last entry."""
    home = shell.home()
    sent = exchange.carry_on(home, exchange.one_game(shell.logs_in([file])), name, seat)
    deliver(sent, output, "Hidden cards will be dealt again, sealed notes are void, and a waiting roll is asked again.")
