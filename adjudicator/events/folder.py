"""An event as its director's home keeps it: one file of decisions, the scenario, and a folder for each game."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from adjudicator.advice import either
from adjudicator.archive.merging import Task, gather
from adjudicator.catalog import find_ruleset
from adjudicator.desk import disk, summaries
from adjudicator.desk.memo import Memo
from adjudicator.desk.profile import Profile
from adjudicator.desk.terms import described
from adjudicator.errors import Damaged, Malformed, Unsupported
from adjudicator.events.bouts import AWARDED, Award, Bout, Ruled, Schedule, pair_of
from adjudicator.events.games import Game, summary_of, wait_in
from adjudicator.events.plan import Plan
from adjudicator.events.tickets import Pair, Side, Ticket
from adjudicator.log.bodies import stamp
from adjudicator.log.canonical import canonical, sha256
from adjudicator.log.pool import Pool, game_of
from adjudicator.replay.judge import judge
from adjudicator.replay.judgement import Judgement
from adjudicator.ruleset.editions import read_scenario
from adjudicator.ruleset.sources import Scenario
from adjudicator.text import one_line

LAYOUT = 1
_DECISIONS = "event.json"
_SCENARIO = "scenario.json"


class Decisions(BaseModel):
    """All that the director has decided or seen, which no log can give again."""

    model_config = ConfigDict(defer_build=True)

    layout: int
    plan: Plan
    sent: dict[str, datetime] = {}  # when each pair's ticket was first made
    awards: dict[str, Award] = {}  # by pair
    games: list[str] = []  # in the order in which they came
    taken_up: list[str] = []  # those that both players are known to have played in, in the order that this showed


@dataclass
class Intake:
    """What became of some files."""

    changed: set[str] = field(default_factory=set)  # games
    problems: list[str] = field(default_factory=list)


class EventFolder:
    def __init__(self, director: Profile, name: str) -> None:
        self.director = director
        self.name = name
        self.path = director.path / "events" / name

    @classmethod
    def create(cls, director: Profile, plan: Plan, scenario: Scenario) -> "EventFolder":
        event = cls(director, _folder_name(plan.terms.event))
        disk.make_folder(event.path)
        with disk.locked(event.path):
            if event.name in names_in(director):
                raise Malformed(f"You already direct an event called {plan.terms.event}. Give this one another name.")
            disk.write(event.path / _SCENARIO, canonical(scenario.model_dump()))
            event._save(Decisions(layout=LAYOUT, plan=plan))
        return event

    @classmethod
    def find(cls, director: Profile, name: str) -> "EventFolder":
        names = names_in(director)
        if _folder_name(name) not in names:
            start = either("start one with `adjudicator event new`", "choose a scenario, and then Run an event")
            yours = f"Your events are: {', '.join(names)}." if names else f"You have none: {start}."
            raise Malformed(f'You direct no event called "{one_line(name)}". {yours}')
        return cls(director, _folder_name(name))

    @cached_property
    def scenario(self) -> Scenario:
        return read_scenario(disk.read(self.path / _SCENARIO))

    def decisions(self) -> Decisions:
        path = self.path / _DECISIONS
        if Memo(path).read().get("layout", LAYOUT) != LAYOUT:
            raise Unsupported(f"{path} was written by a later version of the program. Upgrade this one.")
        try:
            return Decisions.model_validate_json(disk.read(path))
        except ValidationError:
            raise Damaged(f"{path} is damaged. Restore it from a backup.") from None

    @contextmanager
    def deciding(self) -> Iterator[Decisions]:
        with disk.locked(self.path):
            decisions = self.decisions()
            yield decisions
            self._save(decisions)

    def _save(self, decisions: Decisions) -> None:
        disk.write(self.path / _DECISIONS, decisions.model_dump_json(indent=1, exclude_defaults=True).encode())

    def schedule(self, decisions: Decisions | None = None) -> Schedule:
        decisions = decisions or self.decisions()
        terms = described(self.scenario, decisions.plan.terms)
        games = [self._game(id) for id in dict.fromkeys([*decisions.taken_up, *decisions.games])]
        return Schedule(decisions.plan, terms, games, decisions.awards)

    def log(self, id: str) -> bytes:
        return disk.read(self._folder_of(id) / summaries.LOG)

    def _folder_of(self, id: str) -> Path:
        return self.path / "games" / id[:24]  # Windows limits the length of a path

    def _game(self, id: str) -> Game:
        with suppress(ValidationError):
            return Game.model_validate(summaries.recall(self._folder_of(id)))
        log = self.log(id)
        return self._summarise(judge(Pool([log]), find_ruleset), log)

    def _summarise(self, judgement: Judgement, log: bytes) -> Game:
        folder = self._folder_of(judgement.played.id)
        game = summary_of(judgement, Memo(folder / "arrivals.json").read())
        summaries.keep(folder, log, game.model_dump(mode="json"))
        return game

    def add(self, files: Sequence[tuple[str, bytes]], now: datetime) -> Intake:
        """Take in logs, each with its file's name, in any order. One that follows a missing move is kept for later."""
        intake = Intake()
        by_game: dict[str, list[tuple[str, bytes]]] = {}
        for name, log in files:
            if (id := game_of(log)) is not None:
                by_game.setdefault(id, []).append((name, log))
        for id, some in by_game.items():
            with self.deciding() as decisions:
                self._add_to_game(decisions, id, some, now, intake)
        return intake

    def _add_to_game(
        self, decisions: Decisions, id: str, files: list[tuple[str, bytes]], now: datetime, intake: Intake
    ) -> None:
        folder = self._folder_of(id)
        waiting = sorted(folder.glob("waiting-*.pbem"))
        logs = [*(log for _, log in files), *map(disk.read, waiting)]
        statuses, gained = gather(Task(id, self.log(id) if id in decisions.games else None, dict(enumerate(logs))))
        if gained is not None and not _has_an_entrant(gained[0], decisions.plan):
            intake.problems.append(f"{files[0][0]}: None of its players is an entrant, so it was left out.")
            return
        if gained is not None:
            if self._store(*gained, now).taken_up and id not in decisions.taken_up:
                decisions.taken_up = [*decisions.taken_up, id]
            intake.changed.add(id)
            decisions.games = list(dict.fromkeys([*decisions.games, id]))
        for number, (status, reason) in sorted(statuses.items()):
            kept_as = folder / f"waiting-{sha256(logs[number])[:16]}.pbem"
            if status == "waiting":
                disk.make_folder(folder)
                disk.write(kept_as, logs[number])
            else:
                disk.remove(kept_as)
            if reason and (number < len(files) or status == "refused"):
                intake.problems.append(f"{files[number][0] if number < len(files) else 'An earlier file'}: {reason}")

    def _store(self, judgement: Judgement, log: bytes, now: datetime) -> Game:
        folder = self._folder_of(judgement.played.id)
        disk.make_folder(folder)
        arrivals = Memo(folder / "arrivals.json")
        held = [wait_in(judgement), *(notice.id for notice in judgement.notices)]
        arrivals.write(dict.fromkeys(held, stamp(now)) | arrivals.read())
        disk.write(folder / summaries.LOG, log)
        return self._summarise(judgement, log)

    def ticket(self, bout: Bout, now: datetime) -> Ticket:
        """The first time that a pair's ticket is made, the clock starts for their invitation."""
        with self.deciding() as decisions:
            decisions.sent = {pair_of(*bout.players): now} | decisions.sent
        plan = decisions.plan
        entrants = [plan.entrants[player] for player in bout.players]
        sides = [
            Side.model_validate({"seat": seat, "name": it.name, "key": it.keys[-1]} | _given(email=it.email))
            for seat, it in zip(self.scenario.seats, entrants, strict=True)
        ]
        fields = {"event": plan.signed[-1], "round": bout.pairing.round, "match": plan.match, "sides": sides}
        return Ticket(Pair.model_validate(fields | _given(witness_url=plan.witness_url)), self.scenario)

    def award(self, winner: str, loser: str, result: Ruled, reason: str) -> None:
        """Decide the pairing of two entrants, by their names. With no reason, take an earlier decision back."""
        with self.deciding() as decisions:
            one, other = map(decisions.plan.find, (winner, loser))
            pair = pair_of(*self.schedule(decisions).between(one, other).players)
            decisions.awards = {name: it for name, it in decisions.awards.items() if name != pair}
            if reason := " ".join(one_line(reason).split())[:500]:
                points = dict(zip((one, other), AWARDED[result], strict=True))
                decisions.awards[pair] = Award(points=points, reason=reason)

    def change_key(self, entrant: str, key: str) -> str:
        """Gives the entrant's whole name."""
        with self.deciding() as decisions:
            player = decisions.plan.find(entrant)
            decisions.plan = decisions.plan.with_key(player, key, self.director.signer())
        return decisions.plan.entrants[player].name


def names_in(director: Profile) -> list[str]:
    return sorted(file.parent.name for file in (director.path / "events").glob(f"*/{_DECISIONS}"))


def _folder_name(name: str) -> str:
    return disk.safe_name(name, "event").casefold()


def _given(**fields: str) -> dict[str, str]:
    return {name: value for name, value in fields.items() if value}


def _has_an_entrant(judgement: Judgement, plan: Plan) -> bool:
    return any(plan.number_of(entry.signer) is not None for entry in judgement.played.entries)
