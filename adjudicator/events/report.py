"""How an event stands, in words: the same report is printed in the terminal, drawn on the page and saved as CSV."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import groupby

from adjudicator.archive.rows import Row
from adjudicator.desk.disk import safe_name
from adjudicator.desk.terms import described
from adjudicator.errors import Malformed
from adjudicator.events.bouts import Bout, Schedule, pair_of
from adjudicator.events.draw import NOBODY, rounds_to_a_final
from adjudicator.events.folder import EventFolder
from adjudicator.events.games import Game, Owed
from adjudicator.events.standings import standings
from adjudicator.ruleset.contract import Json
from adjudicator.text import count

_LAST_ROUNDS = ("The final", "Semi-finals", "Quarter-finals")


class Report:
    def __init__(self, event: EventFolder, now: datetime) -> None:
        self.event = event
        self.now = now
        self.decisions = event.decisions()
        self.plan = self.decisions.plan
        self.schedule: Schedule = event.schedule(self.decisions)

    def name(self, player: int) -> str:
        return self.plan.entrants[player].name

    def file_name(self, bout: Bout, leg: int, game: Game) -> str:
        players = safe_name("-".join(map(self.name, bout.seated(leg))), "game")
        return f"round-{bout.pairing.round}-{players}-{game.id[:6]}.pbem"

    def is_sent(self, bout: Bout) -> bool:
        """Whether the pair needs no ticket: they have had one, or have a game or a result without."""
        known = bout.pairing.is_bye or bout.award or any(bout.games)
        return bool(known) or pair_of(*bout.players) in self.decisions.sent

    @property
    def next_round(self) -> int | None:
        """The earliest round that has a pair to tell."""
        return next((bout.pairing.round for bout in self.schedule.bouts if not self.is_sent(bout)), None)

    def to_tell(self, round: int | None) -> list[Bout]:
        """All the bouts of the round that is named, or else those of the next round that are new, with its byes."""
        number = round or self.next_round
        bouts = [bout for bout in self.schedule.bouts if bout.pairing.round == number]
        if not bouts:
            more = "There is no such round" if self.schedule.finished or round else "Every pair has been told"
            raise Malformed(f"{more} so far. See `adjudicator event status {self.event.name}`.")
        return [bout for bout in bouts if round or bout.pairing.is_bye or not self.is_sent(bout)]

    def json(self) -> Json:
        plan = self.plan
        rounds = groupby(self.schedule.bouts, lambda bout: bout.pairing.round)
        system = f"{plan.system}, {'each pair playing a match of two games' if plan.match else 'one game a pair'}"
        return {
            "name": self.event.name,
            "event": plan.terms.event,
            "terms": {"Pairing": system, **described(self.event.scenario, plan.terms)},
            "seats": self.event.scenario.seats,
            "entrants": [it.name for it in plan.entrants],
            "rounds": [
                {"round": round, "title": self._title(round), "pairings": [self._bout(bout) for bout in bouts]}
                for round, bouts in rounds
            ],
            "flagged": [
                {"game": game.id, "players": " v ".join(side.name for side in game.sides), "reasons": reasons}
                for game, reasons in self.schedule.flagged
            ],
            "standings": self.standings(),
            "next_round": self.next_round,
            "finished": self.schedule.finished,
        }

    def _title(self, round: int) -> str:
        left = rounds_to_a_final(len(self.plan.entrants)) - round
        return _LAST_ROUNDS[left] if self.plan.system == "knock-out" and left < len(_LAST_ROUNDS) else f"Round {round}"

    def _bout(self, bout: Bout) -> Json:
        state, words, owing = self._standing(bout)
        games = [game for game in bout.games if game is not None]
        return {
            "players": [self.name(player) for player in bout.players if player != NOBODY],
            "state": state,
            "text": words,
            "owes": None if owing is None else self.name(owing),
            "awarded": bout.award is not None,
            "disputes": [dispute for game in games for dispute in game.disputes],
            "games": [{"game": game.id, "entries": game.entries, "result": game.result} for game in games],
        }

    def _standing(self, bout: Bout) -> tuple[str, str, int | None]:
        """One of bye, decided, tied, unsent, waiting, late and overdue; a sentence; and who owes a move."""
        if bout.pairing.is_bye:
            return "bye", "A bye.", None
        if (points := bout.points) is not None:
            if self.plan.system == "knock-out" and bout.goes_on is None:
                return "tied", f"{self._result(bout, points)} Decide who goes on.", None
            return "decided", self._result(bout, points), None
        if not self.is_sent(bout):
            return "unsent", "They have not been sent their pairing.", None
        for leg, game in enumerate(bout.games):
            if game is None:
                return self._unstarted(bout, leg)
            if game.owed is not None or any(side.outcome is None for side in game.sides):
                return self._under_way(bout, leg, game)
        raise AssertionError("a bout whose games have all been decided has points")

    def _result(self, bout: Bout, points: dict[int, float]) -> str:
        best, other = sorted(bout.players, key=lambda player: -points[player])
        words = {1: f"{self.name(best)} won", 0.5: "A draw", 0: "Both lost"}[points[best]]
        if bout.award is not None:
            return f"{words}, by the director's decision: {bout.award.reason.rstrip('.')}."
        mine, theirs = bout.tallies(best), bout.tallies(other)
        return "; ".join([words, *(f"{name} {mine[name]} to {theirs[name]}" for name in mine)]) + "."

    def _unstarted(self, bout: Bout, leg: int) -> tuple[str, str, int | None]:
        if leg:
            return "waiting", "The first game is over. Either of them can now start the second.", None
        terms, owed = self.plan.terms, Owed(seat="")
        if (sent := self.decisions.sent.get(pair_of(*bout.players))) is not None:
            due = sent + timedelta(hours=terms.answer_hours)
            owed = Owed(seat="", due=due, overdue=due + timedelta(hours=terms.grace_hours))
        return self._owing(bout.pairing.first, "the invitation", owed)

    def _under_way(self, bout: Bout, leg: int, game: Game) -> tuple[str, str, int | None]:
        players = dict(zip((side.seat for side in game.sides), bout.seated(leg), strict=True))
        if game.owed is None or (game.disputes and game.stage == "closed"):
            return "tied", "The game has ended with no result that counts. Decide it.", None
        if game.owed.seat not in players:
            return "waiting", "The dice have not come from the witness.", None
        owes = {"joining": "an answer to the invitation", "finished": "the last mail, which shows what they hid"}
        which = f" in the {('first', 'second')[leg]} game" if self.plan.match else ""
        return self._owing(players[game.owed.seat], owes.get(game.stage, "a move") + which, game.owed)

    def _owing(self, player: int, what: str, owed: Owed) -> tuple[str, str, int | None]:
        words = f"{self.name(player)} owes {what}"
        if owed.due is None or owed.overdue is None:
            return "waiting", f"{words}.", player
        if self.now <= owed.due:
            words += f", by {owed.due.day} {owed.due:%B}."
            if (claimed := owed.claimed) is not None and claimed < self.now:
                words += f" By the date on the last move it was due on {claimed.day} {claimed:%B}, but that move"
                words += " reached you later than its date."
            return "waiting", words, player
        late = f"{words}, and is {count(max((self.now - owed.due).days, 1), 'day')} late"
        if self.now <= owed.overdue:
            return "late", f"{late}.", player
        return "overdue", f"{late}, which is past the days of grace.", player

    def standings(self) -> list[Row]:
        return standings(self.schedule)

    def awards(self) -> Iterator[str]:
        """The results that no log shows."""
        for bout in self.schedule.bouts:
            if bout.award is not None:
                players = " v ".join(map(self.name, bout.players))
                yield f"{self._title(bout.pairing.round)}, {players}: {self._result(bout, bout.award.points)}"

    def results(self) -> Iterator[Row]:
        """A row for each pairing, as a keeper of ratings wants them."""
        for bout in self.schedule.bouts:
            if bout.pairing.is_bye:
                continue
            points = bout.points or {}
            row: Row = {"event": self.plan.terms.event, "round": bout.pairing.round}
            for which, player, seat in zip(("first", "second"), bout.players, self.event.scenario.seats, strict=True):
                row |= {which: self.name(player), f"{which} side": seat, f"{which} points": points.get(player, "")}
            winner = next((self.name(player) for player, score in points.items() if score == 1), "")
            games = " ".join(game.id for game in bout.games if game)
            yield row | {"winner": winner, "result": self._standing(bout)[1], "games": games}
