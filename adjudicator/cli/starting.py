"""Before a game: an identity, what can be played, the invitation and its answer."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from adjudicator.cli import shell
from adjudicator.cli.common import Eml, Options, Output, Overlay, Pack, ScenarioName, deliver, options_of, public_key
from adjudicator.errors import Malformed
from adjudicator.text import one_line

if TYPE_CHECKING:
    from adjudicator.desk.home import Home
    from adjudicator.engine.judgement import Judgement

app = typer.Typer()

# What each dice mode costs by the protocol alone, for a game that gives no figure of its own.
_MAILS = {
    "players": "one mail a player turn, and two more each time that you must see a roll or wait for a decision",
    "witness": "one mail a player turn, and two more only when your opponent must decide something in it",
}


@app.command()
def init(
    name: Annotated[str, typer.Argument(help="Your name, as opponents will see it.")],
    email: Annotated[str, typer.Option(metavar="E", help="Your address. It goes into each game's log.")] = "",
    key: Annotated[Path | None, typer.Option(metavar="FILE", help="Adopt this OpenSSH Ed25519 private key.")] = None,
    passphrase: Annotated[
        bool, typer.Option("--passphrase", help="Protect the key: asked for, or from ADJUDICATOR_PASSPHRASE.")
    ] = False,
) -> None:
    """Make your identity: a name and a signing key."""
    home = shell.home()
    home.init(name, email, key=shell.read(key) if key else None, passphrase=_new_passphrase() if passphrase else None)
    _introduce(
        home,
        f"Back up {home.key_path} now: with it and any latest move file, a game can be restored.",
        "Next: `adjudicator scenarios` and `adjudicator new`, or `adjudicator join FILE` if you have an invitation.",
    )


def _new_passphrase() -> str:
    from getpass import getpass

    from adjudicator.desk.home import passphrase_from_environment

    if chosen := passphrase_from_environment():
        return chosen
    if not shell.interactive():
        raise Malformed("To choose a passphrase, run this in a terminal or set ADJUDICATOR_PASSPHRASE.")
    if not (chosen := getpass("New passphrase: ")) or chosen != getpass("The same again: "):
        raise Malformed("The passphrase was empty, or the two did not match. Try again.")
    return chosen


@app.command()
def whoami() -> None:
    """Show your name, public key and fingerprint."""
    _introduce(shell.home(), "Next: read the fingerprint to your opponent, by phone or in person.")


def _introduce(home: "Home", *more: str) -> None:
    from adjudicator.log.keys import fingerprint, spoken_fingerprint

    me = home.identity
    prints = {"fingerprint": fingerprint(me.key), "spoken_fingerprint": spoken_fingerprint(me.key)}
    shell.emit(
        {
            "name": me.name,
            "email": me.email or None,
            "key": me.key,
            **prints,
            "home": home.path,
            "key_file": home.key_path,
        },
        f"{me.name} {f'<{me.email}>' if me.email else ''}".rstrip(),
        f"Public key:  {me.key}",
        f"Fingerprint: {prints['spoken_fingerprint']}",
        f"             {prints['fingerprint']}",
        *more,
    )


@app.command()
def scenarios() -> None:
    """List what can be played."""
    from adjudicator import catalog

    rows: list[dict[str, Any]] = [
        {
            "name": it.name,
            "ruleset": ruleset.name,
            "seats": it.seats,
            "packs": it.packs,
            "title": it.title,
            "options": dict(it.options),
        }
        for ruleset, it in catalog.listings()
    ]
    for error in catalog.broken():
        shell.warn(f"Warning: {error}")
    cells = [(row["name"], ", ".join(row["seats"]), ", ".join(row["packs"]) or "-", row["title"]) for row in rows]
    shell.emit(
        rows,
        *shell.table([("Scenario", "Seats", "Packs", "Title"), *cells]),
        "",
        "printed: nothing invented, for owners of the game. practice: our stand-ins fill every gap.",
        "Next: adjudicator new SCENARIO --name GAME. `adjudicator rules RULESET` lists a game's rules and options.",
    )


@app.command()
def rules(ruleset: Annotated[str, typer.Argument(help="A game, such as memoir44.")]) -> None:
    """List a game's rules, with the basis of each and whether it is checked."""
    from dataclasses import asdict

    from adjudicator import catalog

    found = catalog.find_ruleset(ruleset.partition("/")[0].lower())
    cells = [(rule.id, rule.section or "", rule.basis, rule.status, rule.summary) for rule in found.catalogue]
    options = {name: text for it in found.scenarios(catalog.builtin(found.name)) for name, text in it.options.items()}
    shell.emit(
        [asdict(rule) for rule in found.catalogue],
        *shell.table([("Rule", "Printed as", "Basis", "Status", "Summary"), *cells]),
        *(["", "Options, for `new --option NAME=VALUE`:", *shell.table(list(options.items()))] if options else []),
        "",
        "The status is under the fullest pack. Next: adjudicator scenarios",
    )


@app.command()
def new(
    scenario: ScenarioName,
    name: Annotated[str, typer.Option(metavar="GAME", help="Your own name for this game.")],
    seat: Annotated[str | None, typer.Option(metavar="S", help="Your seat; by default the first.")] = None,
    pack: Pack = None,
    option: Options = None,
    overlay: Overlay = None,
    days: Annotated[int, typer.Option(min=1, max=4000, help="The time allowed for an answer.")] = 7,
    grace: Annotated[int, typer.Option(min=0, max=4000, help="Days more before an answer is overdue.")] = 2,
    referee: Annotated[str | None, typer.Option(metavar="KEY", help="A referee's public key, or its file.")] = None,
    witness: Annotated[str | None, typer.Option(metavar="URL", help="Take the dice from this witness.")] = None,
    output: Output = None,
    eml: Eml = False,
) -> None:
    """Start a game, and write its invitation."""
    from adjudicator import catalog
    from adjudicator.desk import exchange
    from adjudicator.engine.notices import Terms

    home = shell.home()
    shell.check_output(output)
    resolved = catalog.resolve(scenario, pack=pack, options=options_of(option), overlay=overlay)
    terms = Terms(days * 24, grace * 24, public_key(referee) if referee else "")
    if witness is not None:
        from adjudicator.post.witness import witnessed

        terms = witnessed(terms, witness)
    sent = exchange.new(home, resolved, name, seat=seat, terms=terms)
    if witness is not None:
        from adjudicator.post.witness import complete

        sent = complete(sent)
    costs = {**_MAILS, **sent.judgement.played.ruleset.mails}
    mails = [f"With dice from the {mode}: {cost}." for mode, cost in costs.items()]
    deliver(sent, output, *terms_of(sent.judgement), *mails, eml=eml, terms=resolved.terms, mails=costs)


@app.command()
def join(
    file: Annotated[Path, typer.Argument(help="The invitation; - is standard input.")],
    name: Annotated[str | None, typer.Option(metavar="GAME", help="Your own name for this game.")] = None,
    output: Output = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask before joining.")] = False,
    eml: Eml = False,
) -> None:
    """Show an invitation's terms, take the free seat, and write the answer."""
    from adjudicator.desk import exchange

    home = shell.home()
    shell.check_output(output)
    invitation = exchange.sound(exchange.one_game(shell.logs_in([file])))
    if invitation.played.invitation.dice == "witness":
        from adjudicator.post.witness_client import check_url

        check_url(invitation.played.witness_url)
    if str(output) != "-":
        shell.say(*terms_of(invitation), "Check each fingerprint with its owner, by some other way than this mail.")
    if shell.interactive() and not yes:
        for warning in home.strangers(exchange.people(invitation)):
            shell.warn(f"Warning: {warning}")
        if input("Join this game? [y/N] ").strip().lower() not in ("y", "yes"):
            shell.say("Not joined. Nothing was signed.")
            return
    sent = exchange.join(home, invitation, name)
    players = [player.model_dump() for player in sent.judgement.verdict.players]
    fields = {"players": players, "terms": invitation.played.scenario.terms}
    witness = invitation.played.witness_url or None
    deliver(sent, output, f"You call this game {sent.game.name}.", eml=eml, witness=witness, **fields)


def terms_of(judgement: "Judgement") -> list[str]:
    from adjudicator.log.keys import fingerprint, spoken_fingerprint

    match = judgement.played
    scenario, invitation = match.scenario, match.invitation
    lines = [f"{scenario.title} ({scenario.name}), under {match.ruleset.name} edition {match.edition}"]
    lines += [f"Pack: {scenario.pack}"] if scenario.pack else []
    lines += [f"Option {name}: {value}" for name, value in scenario.options.items()]
    for seat, player in match.players.items():
        lines.append(f"{seat}: {player.name}, fingerprint {spoken_fingerprint(player.key)} ({fingerprint(player.key)})")
    lines += [f"{seat}: free" for seat in match.unjoined]
    lines += [f"Referee: fingerprint {spoken_fingerprint(match.referee)}"] if match.referee else []
    witness = f"from the witness at {match.witness_url}, whom you both trust"
    lines.append(f"Dice: {witness if invitation.dice == 'witness' else 'from the players, trusting nobody'}")
    lines.append(
        f"An answer is due in {invitation.answer_hours / 24:g} days, with {invitation.grace_hours / 24:g} of grace"
    )
    lines += (
        [f"It continues the game {invitation.continues.game[:12]} from {invitation.continues.head[:12]}"]
        if invitation.continues
        else []
    )
    lines += [f"Standing order at the start, {kind}: {it.default}" for kind, it in match.rules.standing.items()]
    return [*map(one_line, lines), *shell.events({"text": term} for term in scenario.terms)]
