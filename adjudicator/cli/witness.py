"""Running a dice witness, and a player's dealings with one."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from adjudicator import limits
from adjudicator.cli import shell
from adjudicator.cli.common import GameName, Output, public_key
from adjudicator.cli.delivering import deliver
from adjudicator.cli.receiving import tell
from adjudicator.errors import Malformed
from adjudicator.log.bodies import WITNESS
from adjudicator.log.keys import fingerprint
from adjudicator.post import witness
from adjudicator.post.witness_client import check_url, is_loopback
from adjudicator.replay.history import Pen
from adjudicator.text import one_line
from adjudicator.witness.seat import Witness
from adjudicator.witness.server import Rate, make_app, make_server
from adjudicator.witness.store import Store

app = typer.Typer(name="witness", help="Dice in a second, from a service that a referee or a club runs.")

_WHO = "A player's SHA256: fingerprint, public key or .pub file, or a game's id."
Who = Annotated[str, typer.Argument(help=_WHO)]


@app.command()
def serve(
    allow: Annotated[list[str] | None, typer.Option(metavar="WHO", help=f"{_WHO} It is remembered.")] = None,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8747,
    name: Annotated[str, typer.Option(help="What the logs call this witness.")] = "Dice witness",
    rate: Annotated[int, typer.Option(min=1, help="Requests a minute, for each player of each game.")] = 240,
    megabytes: Annotated[int, typer.Option(min=1, max=64, help="The largest request.")] = 16,
) -> None:
    """Give dice to the games that you allow, until Ctrl+C."""
    if not 0 < len(name) <= 100 or name != one_line(name):
        raise Malformed("A name has 1 to 100 characters of ordinary text.")
    store = _store()
    for who in allow or ():
        store.allow(_name_of(who))
    seat = Witness(store, name)
    server = make_server(make_app(seat, Rate(rate), megabytes * limits.MIB), host, port)
    place = f"[{host}]" if ":" in host else host
    url = f"http://{place}:{getattr(server, 'effective_port', port)}"
    if not is_loopback(host):
        shell.warn(
            "Warning: this is plain HTTP, which players refuse. Put a TLS proxy in front: see docs/referees/witness.md."
        )
    if store.allowed():
        step = "a player runs `adjudicator new SCENARIO --name GAME --witness URL`"
    else:
        step = "nobody is allowed yet. Run `adjudicator witness allow FINGERPRINT`; no restart is needed"
    shell.emit(
        {"url": url, "key": seat.key, "fingerprint": fingerprint(seat.key), "allowed": store.allowed()},
        f"The witness is at {url}, with the fingerprint {fingerprint(seat.key)}",
        f"It keeps its key and its games in {store.path.parent}. Press Ctrl+C to stop.",
        f"Next: {step}.",
    )
    sys.stdout.flush()
    server.run()


@app.command()
def allow(who: Who) -> None:
    """Take a seat in the games that this player starts, or in this one game."""
    name = _name_of(who)
    _store().allow(name)
    shell.emit({"allowed": name}, f"Allowed: {name}", "Next: adjudicator witness serve, unless it is running.")


@app.command()
def disallow(who: Who) -> None:
    """Take no new games from this player. Games under way go on."""
    name = _name_of(who)
    if not _store().disallow(name):
        raise Malformed(f"{one_line(name)} was not allowed. See `adjudicator witness list`.")
    shell.emit({"disallowed": name}, f"No longer allowed: {name}", "Next: adjudicator witness list")


@app.command("list")
def list_games() -> None:
    """Show whom this witness allows, and how its games stand."""
    store = _store()
    games = []
    rows = []
    for id in store.games():
        verdict = Witness(store).judgement(id).verdict
        games.append(verdict.model_dump(include={"game", "scenario", "entries", "stage", "players", "fault"}))
        names = ", ".join(player.name for player in verdict.players if player.seat != "witness")
        rows.append((id[:12], verdict.scenario, names, verdict.entries, verdict.fault.kind if verdict.fault else ""))
    shell.emit(
        {"key": store.signer.key, "allowed": store.allowed(), "games": games},
        f"Allowed: {', '.join(store.allowed()) or 'nobody'}",
        *(shell.table([("Game", "Scenario", "Players", "Entries", "Fault"), *rows]) if rows else ["No games yet."]),
        "Next: `adjudicator witness export GAME -o FILE` writes a log, with the proof of any fork.",
    )


@app.command()
def export(
    game: Annotated[str, typer.Argument(help="The start of the game's id, from `witness list`.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="Where to write the log.")],
) -> None:
    """Write the witness's log of a game, with the proof of any fork."""
    store = _store()
    found = [id for id in store.games() if id.startswith(game.lower())]
    if len(found) != 1:
        raise Malformed(f'"{one_line(game)}" is not the start of just one game\'s id. See `adjudicator witness list`.')
    shell.write(output, Witness(store).judgement(found[0]).log())
    if str(output) != "-":
        shell.emit({"game": found[0], "file": output}, f"Wrote {output}.", f"Next: adjudicator verify {output}")


@app.command()
def sync(game: GameName) -> None:
    """As a player: get what the witness holds of your game, and any dice that it owes."""
    shell.emit(tell(witness.consult(witness.with_witness(shell.home().game(game)))))


@app.command()
def replace(
    game: GameName,
    url: Annotated[str, typer.Argument(help="The address of the new witness.")],
    output: Output = None,
) -> None:
    """As a player: ask for another witness. It takes the seat once every player has asked for the same one."""
    stored = witness.with_witness(shell.home().game(game))
    url = check_url(url)
    sent = witness.ask_for(stored, url)
    if sent.judgement.pen == Pen(WITNESS, "join"):
        deliver(witness.complete(sent), output)
    else:
        deliver(sent, output, f"Each other player must receive this, and run: adjudicator witness replace GAME {url}")


def _store() -> Store:
    return Store(shell.home().path / "witness")


def _name_of(who: str) -> str:
    who = who.strip()
    return fingerprint(public_key(who)) if who.startswith("ssh-") or Path(who[:200]).is_file() else who
