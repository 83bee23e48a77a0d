"""A player's folder: their profile, and a folder for each game."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from adjudicator.advice import either
from adjudicator.desk import disk, summaries
from adjudicator.desk.memo import Memo
from adjudicator.desk.profile import Profile, passphrase_from_environment
from adjudicator.errors import AdjudicatorError, Malformed
from adjudicator.log.canonical import sha256
from adjudicator.text import one_line

if TYPE_CHECKING:
    from adjudicator.desk.game import StoredGame
    from adjudicator.log.bodies import Invitation

CONTINUED = "continued"  # a memo of the game in which this one goes on


class Home(Profile):
    def __init__(self, path: Path | None = None, passphrase: Callable[[], str | None] = passphrase_from_environment):
        super().__init__(path, passphrase)
        self._games: dict[str, StoredGame] = {}

    def names(self) -> list[str]:
        return sorted(log.parent.name for log in self.games_path.glob(f"*/{summaries.LOG}"))

    def sides(self) -> list[str]:
        """The games' names, and one more for each further seat that this player holds, such as `ford.green`."""
        return sorted([*self.names(), *self._further_seats()])

    def _further_seats(self) -> dict[str, Path]:
        folders = (file.parent for file in self.games_path.glob(f"*/{summaries.SECOND_KEYS}"))
        return {f"{folder.parents[1].name}.{folder.name}": folder for folder in folders}

    def folder_of(self, name: str) -> Path:
        return ("." in name and self._further_seats().get(name)) or self.games_path / name

    def find(self, name: str) -> str:
        """A game's name as it is stored, from any spelling of its case."""
        _ = self.identity
        names = self.sides()
        wanted = (name.casefold(), disk.safe_name(name, "").casefold())
        for known in names:
            if known.casefold() in wanted:
                return known
        start = either("start one with `new` or `join`", "click New game")
        yours = f"Your games are: {', '.join(names)}." if names else f"You have none: {start}."
        raise Malformed(f'You have no game called "{one_line(name)}". {yours}')

    def game(self, name: str) -> "StoredGame":
        return self.game_in(self.find(name))

    def game_in(self, folder: str) -> "StoredGame":
        from adjudicator.desk.game import SecondSeat, StoredGame  # the engine takes 0.2 s, and `status` does without it

        if (path := self.folder_of(folder)) != self.games_path / folder:
            return SecondSeat(self.game_in(path.parents[1].name), path.name)
        return self._games.setdefault(folder, StoredGame(self, folder))

    def game_by_id(self, id: str) -> "StoredGame | None":
        from adjudicator.log.lines import signed_parts  # as above

        found = (name for name in self.names() if sha256(signed_parts(self.first_line(name))[0]) == id)
        return next(map(self.game_in, found), None)

    def invitations(self) -> Iterator[tuple[str, "Invitation"]]:
        """Each game's name and invitation, with no replay. A damaged game says so when it is opened."""
        from adjudicator.log.lines import Entry, read_as  # as above

        for name in self.names():
            with suppress(AdjudicatorError):
                if invitation := read_as(Entry, self.first_line(name)).body.invitation:
                    yield name, invitation

    def first_line(self, name: str) -> bytes:
        """A game's invitation, read without the rest of its log."""
        with (self.games_path / name / summaries.LOG).open("rb") as log:
            return log.readline().strip()

    def summary(self, name: str) -> dict[str, Any]:
        """How a game stands. It comes from a cache while the log and the program are the same."""
        try:
            summary = summaries.recall(self.games_path / name) or self.game_in(name).summary()
        except AdjudicatorError as error:
            return {"name": name, "problem": str(error)}
        later = Memo(self.games_path / name / f"{CONTINUED}.memo").read()
        if later.get("head") != summary["head"] or later.get("as") not in self.names() or summary["result"]:
            return summary
        owes_nothing = {"my_move": False, "due": None, "overdue_after": None}
        return summary | owes_nothing | {"continued_as": later["as"], "standing": f"It goes on as {later['as']}."}

    def free_name(self, stem: str) -> str:
        """For a new game: `stem`, with a number if that is taken."""
        taken = {known.casefold() for known in self.sides()}
        return next(name for name in disk.numbered(stem) if name.casefold() not in taken)

    def name_for(self, title: str) -> str:
        """A free name for a new game of the scenario that has this title."""
        return self.free_name(disk.safe_name(title.partition(":")[0][:40], "game").lower())
