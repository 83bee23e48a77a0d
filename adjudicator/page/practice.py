"""Playing against the bot. Each of its seats is a player with a home of its own, so a practice game is a real one."""

from random import Random

from adjudicator.desk import exchange, signing
from adjudicator.desk.game import StoredGame
from adjudicator.desk.home import Home
from adjudicator.errors import InternalError
from adjudicator.ruleset.contract import Bot
from adjudicator.selfplay.bots import orders_from

_MOST_ENTRIES = 200  # in a row, before the player is asked anything


class Bots:
    def __init__(self, home: Home) -> None:
        self._folder = home.path / "bots"
        self._homes: dict[str, Home] = {}
        self._bots: dict[tuple[str, str], Bot] = {}

    def _home(self, folder: str) -> Home:
        return self._homes.setdefault(folder, Home(self._folder / folder))

    def plays(self, game: StoredGame) -> bool:
        """Whether every other seat is one of this home's bots."""
        history = game.judgement.played
        others = [seat for seat in history.players if seat != game.seat]
        return bool(others) and all(self.holds(seat, history.id) for seat in others)

    def holds(self, seat: str, game_id: str) -> bool:
        """Whether the bot of this seat is in the game. Unlike `plays`, it needs no replay."""
        return self._home(f"seat-{seat}").game_by_id(game_id) is not None

    def seat(self, game: StoredGame) -> None:
        """Fill every free seat."""
        while unjoined := game.judgement.played.unjoined:
            exchange.extend(
                game, [self.delivered(game, f"seat-{unjoined[0]}", f"The {unjoined[0]} bot").judgement.log()]
            )

    def delivered(self, game: StoredGame, folder: str, name: str = "The bot") -> StoredGame:
        """A bot's own copy of the game, once it has joined it or read the player's last move."""
        if not (home := self._home(folder)).exists:
            home.init(name)
        if home.game_by_id(game.judgement.played.id) is None:
            return exchange.join(home, game.judgement).game
        return exchange.receive(home, [game.judgement.log()])[0].game

    def move(self, theirs: StoredGame) -> signing.Sent:
        history, key = theirs.judgement.played, (theirs.judgement.played.id, theirs.seat)
        if key not in self._bots:
            self._bots[key] = history.rules.bot(theirs.seat, Random(signing.fresh()))
        orders = "" if theirs.judgement.over else orders_from(self._bots[key], signing.pad(theirs))
        return signing.move(theirs, orders, anyway=True)

    def answer(self, game: StoredGame) -> None:
        """Play on until the player has something to decide. Entries of theirs that need no orders are signed too."""
        for _ in range(_MOST_ENTRIES):
            judgement = game.judgement
            if (seat := judgement.waiting_for) is None:
                return
            if seat == game.seat:
                pad = None if judgement.over else signing.pad(game)
                if game.restored_path.exists() or (pad and (pad.ask or pad.history.proposal)):
                    return
                signing.move(game)
            else:
                exchange.extend(game, [self.move(self.delivered(game, f"seat-{seat}")).judgement.log()])
        raise InternalError(f"The bot has written {_MOST_ENTRIES} entries without coming to your turn.")
