"""Starting a game: the invitation, and its answer."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from adjudicator import catalog
from adjudicator.authoring.notices import Terms
from adjudicator.cli import shell
from adjudicator.cli.common import Eml, Options, Output, Overlay, Pack, ScenarioName, options_of, public_key
from adjudicator.cli.delivering import deliver
from adjudicator.cli.modules import asked_set_up
from adjudicator.desk import exchange, matches, second_seats
from adjudicator.desk.home import Home
from adjudicator.desk.modules import Shelf, wanted_by
from adjudicator.desk.terms import terms_of
from adjudicator.errors import Malformed
from adjudicator.events.tickets import Ticket, ticket_in
from adjudicator.post.witness import complete, witnessed
from adjudicator.post.witness import join as join_witnessed
from adjudicator.post.witness_client import check_url
from adjudicator.replay.judgement import Judgement
from adjudicator.ruleset.sources import Suggestion
from adjudicator.text import one_line
from adjudicator.version import FORMAT

app = typer.Typer()

# What each dice mode costs by the protocol alone, for a game that gives no figure of its own.
_MAILS = {
    "players": "one mail a player turn, and two more each time that you must see a roll or wait for a decision",
    "witness": "one mail a player turn, and two more only when your opponent must decide something in it",
}


@app.command()
def new(
    scenario: ScenarioName,
    name: Annotated[str, typer.Option(metavar="GAME", help="Your own name for this game.")],
    seat: Annotated[str | None, typer.Option(metavar="S", help="Your seat; by default the first.")] = None,
    pack: Pack = None,
    setup: Annotated[
        str | None, typer.Option(metavar="SAVE", help="For a VASSAL module: one of its set-ups, or a saved game.")
    ] = None,
    extension: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="For a VASSAL module: one of its .vmdx files.")
    ] = None,
    option: Options = None,
    overlay: Overlay = None,
    suggested: Annotated[
        bool, typer.Option("--suggested", help="Switch on every option that the scenario's briefing suggests.")
    ] = False,
    days: Annotated[int, typer.Option(min=1, max=4000, help="The time allowed for an answer.")] = 7,
    grace: Annotated[int, typer.Option(min=0, max=4000, help="Days more before an answer is overdue.")] = 2,
    referee: Annotated[str | None, typer.Option(metavar="KEY", help="A referee's public key, or its file.")] = None,
    witness: Annotated[str | None, typer.Option(metavar="URL", help="Take the dice from this witness.")] = None,
    opponent: Annotated[
        list[str] | None,
        typer.Option(
            metavar="[SEAT=]KEY", help="Keep a seat for this public key, or its file, so nobody else can join."
        ),
    ] = None,
    format: Annotated[
        int, typer.Option(metavar="N", min=1, max=FORMAT, help="1 invites a player who still has version 0.1.")
    ] = FORMAT,
    output: Output = None,
    eml: Eml = False,
) -> None:
    """Start a game, and write its invitation."""
    home = shell.home()
    file = Path(scenario).expanduser()
    extensions = catalog.extensions_of(file, extension or ())
    if setup is None and catalog.is_module(file) and shell.interactive():
        setup = asked_set_up(file, extensions)
    options = options_of(option)
    offered = catalog.suggestions(scenario, overlay=overlay, format=format)
    options = _confirmed(offered, options, all_of_them=suggested) | options
    resolved = catalog.resolve(
        scenario, pack=pack, options=options, overlay=overlay, setup=setup, extensions=extensions, format=format
    )
    kept = _seat_keys(opponent or [], resolved.seats, seat)
    terms = Terms(
        answer_hours=days * 24,
        grace_hours=grace * 24,
        referee=public_key(referee) if referee else "",
        format=format,
        seat_keys=kept,
    )
    if witness is not None:
        terms = witnessed(terms, witness)
    sent = complete(exchange.new(home, resolved, name, seat=seat, terms=terms))
    for kept_file in (file, *extensions.values()) if wanted_by(resolved) else ():
        Shelf(home.path).add(kept_file)
    costs = {**_MAILS, **sent.judgement.played.ruleset.mails}
    lines = term_lines(sent.judgement)
    lines += [f"With dice from the {mode}: {cost}." for mode, cost in costs.items()]
    if format > 1:
        lines.append("A player who still has version 0.1 must upgrade, or be invited with --format 1.")
    if not shell.interactive() and any(it.option not in resolved.options for it in offered):
        lines.append(
            "To switch on what the briefing suggests, do not send this: start the game again with --suggested."
        )
    deliver(sent, output, *lines, eml=eml, terms=resolved.terms, mails=costs, suggested=list(map(asdict, offered)))


def _confirmed(offered: list[Suggestion], given: dict[str, str], *, all_of_them: bool) -> dict[str, str]:
    """The suggested options that the inviter accepts. One that they have set already is not asked about."""

    def accepts(it: Suggestion) -> bool:
        question = f'The briefing says: "{one_line(it.because)}"\nSwitch on {it.option}={it.value}?'
        return all_of_them or (shell.interactive() and shell.agrees(question))

    return {it.option: it.value for it in offered if it.option not in given and accepts(it)}


def _seat_keys(opponents: list[str], seats: list[str], mine: str | None) -> dict[str, str]:
    """A key that is given without a seat gets the next one that is free."""
    kept = {}
    unplaced = []
    for opponent in opponents:
        seat, equals, key = opponent.partition("=")
        if equals and not Path(opponent).is_file() and not opponent.strip().startswith("ssh-"):
            kept[seat.strip().lower()] = public_key(key)
        else:
            unplaced.append(public_key(opponent))
    free = [seat for seat in seats if seat not in kept and seat != (mine or seats[0]).strip().lower()]
    if len(kept) + len(unplaced) < len(opponents) or len(unplaced) > len(free):
        raise Malformed(f"Give --opponent at most once for each seat besides yours. The seats are {', '.join(seats)}.")
    return kept | dict(zip(free, unplaced, strict=False))


@app.command()
def join(
    file: Annotated[Path, typer.Argument(help="The invitation, or an event's pairing; - is standard input.")],
    name: Annotated[str | None, typer.Option(metavar="GAME", help="Your own name for this game.")] = None,
    output: Output = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask before joining.")] = False,
    second_seat: Annotated[
        bool, typer.Option("--second-seat", help="In a game that you are in, take the next free seat too.")
    ] = False,
    eml: Eml = False,
) -> None:
    """Show an invitation's terms, take the free seat, and write the answer."""
    home = shell.home()
    logs = shell.logs_in([file])
    if (ticket := ticket_in(logs)) is not None:
        return _start_event_game(home, ticket, name, output, yes=yes, eml=eml)
    invitation = exchange.sound(exchange.one_game(logs))
    if second_seat:
        return _take_second_seat(home, invitation, output, eml=eml)
    if invitation.played.invitation.dice == "witness":
        check_url(invitation.played.witness_url)
    match = matches.invited(home, invitation)
    if str(output) != "-":
        shell.say(*([match] if match else []))
        shell.say(*term_lines(invitation), "Check each fingerprint with its owner, by some other way than this mail.")
    if shell.interactive() and not yes:
        for warning in exchange.cautions(home, invitation):
            shell.warn(f"Warning: {warning}")
        if not shell.agrees("Join this game?"):
            shell.say("Not joined. Nothing was signed.")
            return None
    sent = join_witnessed(home, invitation, name)
    players = [player.model_dump() for player in sent.judgement.verdict.players]
    deliver(
        sent,
        output,
        f"You call this game {sent.game.name}.",
        *([str(Shelf(home.path).holding(wanted))] if (wanted := wanted_by(invitation.played.scenario)) else []),
        eml=eml,
        witness=invitation.played.witness_url or None,
        players=players,
        match=match,
        terms=invitation.played.scenario.terms,
        differences=catalog.differences(invitation.played.scenario),
    )


def _start_event_game(
    home: Home, ticket: Ticket, name: str | None, output: Path | None, *, yes: bool, eml: bool
) -> None:
    lines = [ticket.title, *catalog.differences(ticket.scenario), *map(": ".join, ticket.facts.items())]
    if str(output) != "-":
        shell.say(*map(one_line, lines))
    ticket.check_is_mine_to_start(home)
    if shell.interactive() and not yes and not shell.agrees("Write the invitation?"):
        shell.say("Nothing was signed.")
        return
    sent = ticket.start(home, name)
    deliver(sent, output, f"You call this game {sent.game.name}.", eml=eml, terms=ticket.scenario.terms)


def _take_second_seat(home: Home, latest: Judgement, output: Path | None, *, eml: bool) -> None:
    if (game := home.game_by_id(latest.played.id)) is None:
        raise Malformed("You have no seat in this game yet. Join it first, without --second-seat.")
    exchange.extend(game, [latest.log()])
    sent = second_seats.take(game)
    deliver(
        sent, output, f"You play {sent.game.seat} as {sent.game.name}. Everybody is shown that it is yours.", eml=eml
    )


def term_lines(judgement: Judgement) -> list[str]:
    history = judgement.played
    lines = [*map(": ".join, terms_of(judgement)), *catalog.differences(history.scenario)]
    lines += [f"Standing order at the start, {kind}: {it.default}" for kind, it in history.rules.standing.items()]
    return [*map(one_line, lines), *shell.events({"text": term} for term in history.scenario.terms)]
