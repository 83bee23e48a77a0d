"""Sending and fetching moves through a mail account or a synced folder."""

import json
import os
import sys
import time
from collections.abc import Iterable
from getpass import getpass
from pathlib import Path
from typing import Annotated, Any

import typer

from adjudicator.cli import shell
from adjudicator.cli.common import GameName
from adjudicator.cli.receiving import tell
from adjudicator.desk.exchange import Received
from adjudicator.errors import Malformed, exit_status
from adjudicator.post import records
from adjudicator.post.account import PASSWORD_VARIABLE, describe_account
from adjudicator.post.courier import Courier, News
from adjudicator.post.errors import LoginRefused, Undelivered
from adjudicator.post.routes import FolderRoute, MailRoute, set_up
from adjudicator.text import count

app = typer.Typer(name="mail", help="Send and fetch moves by a mail account or a synced folder. Optional.")

Folder = Annotated[Path | None, typer.Option(metavar="DIR", help="Use this synced folder, and no mail account.")]
Answer = Annotated[
    bool, typer.Option("--answer", help="Answer at once when all that you owe is a reveal, a share or an opening.")
]

_LONGEST_PAUSE = 900


@app.command()
def setup(
    address: Annotated[str, typer.Argument(help="Your mail address.")],
    smtp: Annotated[str | None, typer.Option(metavar="HOST:PORT", help="The server that sends.")] = None,
    imap: Annotated[str | None, typer.Option(metavar="HOST:PORT", help="The server that keeps your mail.")] = None,
    user: Annotated[str | None, typer.Option(metavar="NAME", help="Your login, if it is not the address.")] = None,
    mailbox: Annotated[str, typer.Option(metavar="NAME", help="Where moves arrive.")] = "INBOX",
    ca_file: Annotated[Path | None, typer.Option(metavar="FILE", help="A private server's authority.")] = None,
) -> None:
    """Name your account, and try the login. The password goes in the system keyring or the environment."""
    home = shell.home()
    _ = home.identity
    account = describe_account(address, smtp=smtp, imap=imap, user=user, mailbox=mailbox, ca_file=ca_file)
    asks = shell.interactive() and not os.environ.get(PASSWORD_VARIABLE)
    typed = getpass(f"App password for {account.user}: ") if asks else ""
    for warning in set_up(home, account, typed):
        shell.warn(f"Warning: {warning}")
    shell.emit(
        account.model_dump(),
        f"{account.address} sends through {account.smtp}, and reads {account.mailbox} at {account.imap}.",
        "Next: `adjudicator mail send GAME --to ADDRESS`, and `adjudicator mail watch --answer`.",
    )


@app.command()
def send(
    game: Annotated[str | None, typer.Argument(help="By default, every game whose move waits to be sent.")] = None,
    to: Annotated[list[str] | None, typer.Option(metavar="ADDRESS", help="Where to. It is remembered.")] = None,
    folder: Folder = None,
) -> None:
    """Send your last move. From then on, `mail watch` sends that game's moves for you."""
    if to and (folder or not game):
        raise Malformed("--to goes with the name of one game, and without --folder.")
    courier = _courier(folder)
    games = [courier.home.game(game)] if game else courier.waiting()
    report = _tell(courier.send(stored, to or ()) for stored in games)
    if not games:
        shell.say("No move waits. A game's first move goes by: adjudicator mail send GAME")
    option = f' --folder "{folder}"' if folder else ""
    shell.emit(report, f"Next: `adjudicator mail fetch{option}` when an answer is due.")


@app.command()
def fetch(
    folder: Folder = None,
    answer: Answer = False,
    everything: Annotated[bool, typer.Option("--all", help="Read old mails too, and those read before.")] = False,
) -> None:
    """Verify and store the moves that have come. No mail is changed, marked or deleted."""
    _once(_courier(folder, everything), answer=answer, send=False)


@app.command()
def allow(
    game: GameName,
    cards: Annotated[
        int, typer.Option(min=0, metavar="N", help="Cards that others may draw or turn up between your own moves.")
    ] = 0,
    notes: Annotated[bool, typer.Option("--notes", help="Open your sealed notes when play calls for them.")] = False,
) -> None:
    """Say what --answer may give away on orders that the program cannot check. With no option, nothing."""
    stored = shell.home().game(game)
    with records.changing(stored) as record:
        record.allowed = records.Allowed(cards=cards, notes=notes)
    shell.emit(
        {"name": stored.name, "cards": cards, "notes": notes},
        f"On orders that cannot be checked, automatic answers in {stored.name} let {count(cards, 'card')} be seen "
        f"between your own moves, and {'open your' if notes else 'open no'} sealed notes. They never touch your hand.",
        "Next: adjudicator mail watch --answer",
    )


@app.command()
def watch(
    folder: Folder = None,
    answer: Answer = False,
    every: Annotated[
        float | None, typer.Option(min=0.1, metavar="SECONDS", help="How often; 30 for mail, 5 for a folder.")
    ] = None,
    once: Annotated[bool, typer.Option("--once", help="Make one round, and stop.")] = False,
) -> None:
    """Keep fetching moves and sending yours, until Ctrl+C."""
    courier = _courier(folder)
    if answer:
        courier.home.signer()  # ask for a passphrase now, while somebody is there
    if once:
        _once(courier, answer=answer, send=True)
        return
    shell.say(f"Watching {folder or 'your mailbox'}. Press Ctrl+C to stop.")
    pause = usual = every or (5 if folder else 30)
    try:
        while True:
            try:
                report = _tell(courier.round(answer=answer, send=True))
                pause = usual
                if shell.settings.json and (report["received"] or report["news"]):
                    print(json.dumps(report, default=str))
            except LoginRefused:
                raise
            except Undelivered as error:
                pause = max(usual, min(2 * pause, _LONGEST_PAUSE))
                shell.warn(f"{error} The next try is in {pause:g} seconds.")
            sys.stdout.flush()
            time.sleep(pause)
    except KeyboardInterrupt:
        shell.settings.status = 0
        shell.say("Stopped. Next: adjudicator status")


def _courier(folder: Path | None, everything: bool = False) -> Courier:
    home = shell.home()
    _ = home.identity
    return Courier(home, FolderRoute(home, folder) if folder else MailRoute(home, everything=everything))


def _once(courier: Courier, *, answer: bool, send: bool) -> None:
    report = _tell(courier.round(answer=answer, send=send))
    if not report["received"] and not report["news"]:
        shell.say("Nothing new has come.")
    shell.emit(report, "Next: `adjudicator status` shows whose move it is.")


def _tell(items: Iterable[Received | News]) -> dict[str, Any]:
    report: dict[str, Any] = {"received": [], "news": [], "fault": None}
    for item in items:
        if not isinstance(item, News):
            report["received"].append(tell(item, advise=False))
            continue
        fault = item.error and shell.fault_of(item.error)
        report["news"].append({"kind": item.kind, "game": item.game, "text": item.text, "fault": fault})
        if item.error is None:
            shell.say(item.text)
            continue
        shell.warn(item.text.replace("\n", "\n  "))
        if report["fault"] is None:
            report["fault"] = fault
            shell.settings.status = exit_status(item.error.kind)
    return report
