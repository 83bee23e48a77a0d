"""Two players on this machine play a game by move files; then cheats are tried, and caught."""

import json
from pathlib import Path
from random import Random
from typing import Annotated, Any

import typer

from adjudicator import catalog
from adjudicator.cli import shell
from adjudicator.cli.common import Pack, PassedOver
from adjudicator.cli.verdicts import verdict_lines
from adjudicator.desk import disk, exchange, signing
from adjudicator.desk.game import StoredGame
from adjudicator.desk.home import Home
from adjudicator.desk.telling import as_read, worth_telling
from adjudicator.errors import AdjudicatorError, InternalError, Malformed
from adjudicator.log.canonical import canonical
from adjudicator.log.lines import signed_line
from adjudicator.replay.story import story_of
from adjudicator.ruleset.contract import Bot
from adjudicator.selfplay.bots import orders_from
from adjudicator.views.page import replay_html

app = typer.Typer()

_GAME = "demo"
_MAILS_TOLD = 5
_EVENTS_TOLD = 10


@app.command()
def demo(
    folder: Annotated[Path | None, typer.Argument(metavar="[DIR]", help="A new or empty folder for its files.")] = None,
    scenario: Annotated[str, typer.Option(help="A scenario for two, from `scenarios`.")] = "memoir44/crossroads",
    pack: Pack = None,
    passed_over: PassedOver = False,
) -> None:
    """Watch two players on this machine play a game by move files, and see cheats caught."""
    folder = _empty(folder)
    resolved = catalog.resolve(scenario, pack=pack, prefer="practice")
    if len(resolved.seats) != 2:
        raise Malformed("The demo is for two players. Choose a scenario with two seats.")
    homes = [Home(folder / name.lower()) for name in ("Alice", "Bob")]
    for home in homes:
        home.init(home.path.name.title())
    (folder / "mail").mkdir()
    shell.say(f"Alice and Bob, played by bots, each have a key and a folder in {folder}. The game: {resolved.title}.")
    post = _Post(folder / "mail", passed_over)
    invitation = exchange.one_game(post.send(exchange.new(homes[0], resolved, _GAME)))
    answer = exchange.join(homes[1], invitation, _GAME)
    games = [home.game(_GAME) for home in homes]
    _play(games, post, answer)
    judgement = games[0].judgement
    log = folder / "game.pbem"
    state = folder / "game.state.json"
    page = folder / "replay.html"
    shell.write(log, judgement.log())
    shell.write(state, games[0].state_path.read_bytes())
    shell.write(page, replay_html(story_of(judgement.pool, catalog.find_ruleset), passed_over=passed_over).encode())
    verdict = exchange.one_game(shell.logs_in([log])).verdict
    shell.say("", f"After {post.sent} move files, a stranger replays the log:", *verdict_lines(verdict))
    cheats = _cheat(games)
    data = {
        "folder": folder,
        "log": log,
        "state": state,
        "html": page,
        "verdict": verdict.model_dump(),
        "cheats": cheats,
    }
    shell.emit(
        data, "", f"The log is {log}, and the state file {state}.", f"Next: open {page} in a browser to watch the game."
    )


def _empty(folder: Path | None) -> Path:
    if folder is None:
        folder = next(path for path in map(Path, disk.numbered("adjudicator-demo")) if not path.exists())
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Malformed(f"{folder} is not empty, and the demo overwrites nothing. Name a new folder.")
    folder.mkdir(parents=True, exist_ok=True)
    return folder


class _Post:
    def __init__(self, folder: Path, passed_over: bool) -> None:
        self.folder = folder
        self.passed_over = passed_over
        self.sent = 0

    def send(self, sent: signing.Sent) -> list[bytes]:
        """Write the move file, and read it back as its recipient would."""
        self.sent += 1
        name = sent.game.profile.identity.name
        path = self.folder / f"{self.sent:03}-from-{name.lower()}.txt"
        shell.write(path, sent.text.encode())
        if self.sent <= _MAILS_TOLD:
            events = as_read(
                worth_telling(sent.events, passed_over=self.passed_over), sent.game.judgement.played.rules.spelt
            )
            shell.say("", f"{name} sends {path.name}:", *shell.events(events[:_EVENTS_TOLD]))
            if len(events) > _EVENTS_TOLD:
                shell.say("  ...")
        return shell.logs_in([path])


def _play(games: list[StoredGame], post: _Post, sent: signing.Sent) -> None:
    rules = games[0].judgement.played.rules
    bots: dict[str, Bot] = {game.seat: rules.bot(game.seat, Random()) for game in games}
    other, game = games
    while True:
        while game.judgement.holds_pen(game.seat):
            sent = signing.move(game, orders_from(bots[game.seat], signing.pad(game)), anyway=True)
        if game.judgement.owes_disclosure(game.seat):
            sent = signing.move(game)
        exchange.extend(other, post.send(sent))
        game, other = other, game
        if game.judgement.stage == "closed":
            return


def _cheat(games: list[StoredGame]) -> list[dict[str, Any]]:
    """The author of the last entry that asked for dice goes back on it in two ways."""
    final = games[0].judgement
    entries = final.played.entries
    entry = next(entries[die.asked] for die in reversed(final.played.rolls) if entries[die.asked].body.orders)
    cheat, victim = games if games[0].seat == entry.body.seat else games[::-1]
    name = cheat.profile.identity.name
    n = entry.body.n
    earlier = final.pool.export(entries[:n], [])
    fields = json.loads(entry.line)
    edited = canonical(fields | {"body": fields["body"] | {"orders": ["say I never gave those orders"]}})
    again = signed_line(fields["body"] | {"time": "2000-01-01T00:00:00Z"}, cheat.profile.signer())
    tricks = {
        f"{name} edits the orders of entry {n}": final.log().replace(entry.line, edited),
        f"{name} dislikes the dice of entry {n}, and signs it again to get others": earlier + again,
    }
    caught = []
    for trick, forged in tricks.items():
        try:
            exchange.extend(victim, [forged])
        except AdjudicatorError as error:
            shell.say("", f"Cheat: {trick}.", f"Caught ({error.kind}): {error}")
            caught.append({"trick": trick, "fault": shell.fault_of(error)})
        else:
            raise InternalError(f"A cheat was not caught: {trick}.")
    return caught
