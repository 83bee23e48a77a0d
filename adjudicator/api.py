"""The Python API. Its names, and those of `rulekit`, are kept in every later release; other modules may change."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, Self

from adjudicator import catalog
from adjudicator.authoring.notices import Terms
from adjudicator.authoring.thrift import Care
from adjudicator.desk import disk, exchange, signing
from adjudicator.desk.home import Home
from adjudicator.desk.seatview import seat_view
from adjudicator.errors import AdjudicatorError
from adjudicator.log.pool import one_pool
from adjudicator.post import witness
from adjudicator.post.extract import find_logs
from adjudicator.replay.judge import judge
from adjudicator.replay.signatures import check_signatures
from adjudicator.replay.verdict import Fault, State, Verdict
from adjudicator.version import FORMAT

File = bytes | PathLike[str] | str
"""A move file, a mail or a log: its contents as bytes, or its path."""


def _logs(*files: File) -> list[bytes]:
    named = ((file, "the file") if isinstance(file, bytes) else (disk.read(Path(file)), str(file)) for file in files)
    return [log for data, name in named for log in find_logs(data, name).logs]


def verify(*files: File, rules: bool = True) -> Verdict:
    """Replay the files of one game, with no home and no key. Whatever is wrong is in the verdict's `fault`.

    Without `rules` it checks only the signatures, the links and the seed commitments.
    """
    try:
        pool = one_pool(_logs(*files))
        return catalog.compared(judge(pool, catalog.find_ruleset)) if rules else check_signatures(pool)
    except AdjudicatorError as error:
        return Verdict(valid=False, fault=Fault.of(error))


@dataclass(frozen=True)
class Update:
    """A game after receiving a file. `events` include the dice that this player's next entry will reveal."""

    game: str
    events: list[dict[str, Any]]
    warnings: list[str]
    my_move: bool


class Player:
    """One player's home. Each method that signs stores the result first, and returns the move file to send.

    Every method raises AdjudicatorError, whose `kind` is a fault kind, and has then changed no game.
    """

    def __init__(self, home: PathLike[str] | str, *, passphrase: str | None = None) -> None:
        self._home = Home(Path(home), lambda: passphrase)

    @classmethod
    def create(cls, home: PathLike[str] | str, name: str, *, email: str = "", passphrase: str | None = None) -> Self:
        """Make a new identity in a folder that has none."""
        player = cls(home, passphrase=passphrase)
        player._home.init(name, email, passphrase=passphrase)
        return player

    def new(
        self,
        scenario: PathLike[str] | str,
        game: str,
        *,
        seat: str | None = None,
        pack: PathLike[str] | str | None = None,
        options: Mapping[str, str] | None = None,
        format: int = FORMAT,
    ) -> bytes:
        """Start a game from a built-in scenario or a scenario file, under the name `game`.

        `format=1` invites a player who still has the first release.
        """
        resolved = catalog.resolve(str(scenario), pack=None if pack is None else str(pack), options=options or {})
        return exchange.new(self._home, resolved, game, seat=seat, terms=Terms(format=format)).text.encode()

    def join(self, invitation: File, game: str) -> bytes:
        """Take the free seat. Use `verify` first to see who invites, and to what."""
        return witness.join(self._home, exchange.one_game(_logs(invitation)), game).text.encode()

    def receive(self, file: File) -> list[Update]:
        """Verify and store what is new: one update for each game in the file."""
        updates = []
        for it in witness.receive(self._home, _logs(file)):
            coming = [{"entry": len(it.judgement.events), **event} for event in seat_view(it.game).events]
            updates.append(Update(it.game.name, [*it.events, *coming], [*it.warnings], it.game.summary()["my_move"]))
            it.told()
        return updates

    def move(self, game: str, orders: str = "", *, confirm: str | None = None, careful: bool = False) -> bytes:
        """Check and sign orders, or with none give only what is owed.

        They are signed as written. `careful` and `confirm` are as `move --careful` and `move --confirm`.
        """
        care = Care() if careful else None
        stored = self._home.game(game)
        return witness.signed(stored, partial(signing.move, stored, orders, confirm=confirm, care=care)).text.encode()

    def resign(self, game: str) -> bytes:
        return signing.resign(self._home.game(game)).text.encode()

    def hand(self, game: str) -> list[str]:
        """This player's cards. One that cannot be read yet is "?"."""
        return [card for hand in seat_view(self._home.game(game)).hands.values() for card in hand.values()]

    def state(self, game: str) -> State:
        """What the state file holds."""
        return self._home.game(game).judgement.state

    def export(self, game: str) -> bytes:
        """The plain .pbem log."""
        return self._home.game(game).judgement.log()
