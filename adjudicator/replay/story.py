"""A game as a story: each happening with the position after it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from adjudicator.log.bodies import REFEREE
from adjudicator.log.lines import Entry
from adjudicator.log.pool import Pool
from adjudicator.replay.history import FindRuleset, History
from adjudicator.replay.judge import Watch, judge
from adjudicator.replay.verdict import Fault, Verdict
from adjudicator.ruleset.contract import Json
from adjudicator.ruleset.scene import Aid, CardFace, Chart, Scene
from adjudicator.ruleset.sources import Scenario

_CROWD = 100  # pieces; with more, a position is too dear to take after every move


@dataclass(frozen=True)
class Frame:
    """`seat` wrote the entry in which this happened; the events may still be of another seat's plan."""

    entry: int
    seat: str
    events: list[Json]
    position: Json
    scene: Scene


@dataclass(frozen=True)
class Story:
    scenario: Scenario
    chart: Chart | None
    verdict: Verdict
    players: dict[str, str]
    frames: list[Frame]
    aids: Sequence[Aid] = ()
    cards: Mapping[str, CardFace] = field(default_factory=dict)
    faults: Sequence[Fault] = ()  # the verdict has only one of them
    spelt: Callable[[str], str] = field(default=str, compare=False)  # see `Rules.spelt`


class _Camera:
    def __init__(self, since: int, until: int | None) -> None:
        self.since = since
        self.until = until
        self.frames: list[Frame] = []
        self._moves: list[Json] = []  # they open the next frame, and views follow their paths

    def see(self, history: History, entry: Entry, events: list[Json]) -> None:
        n, frames = entry.body.n, self.frames
        if n < self.since or (self.until is not None and n > self.until):
            return
        if events and frames and len(frames[-1].position["pieces"]) > _CROWD and all(map(_is_plain_move, events)):
            self._moves += events
            return
        events, self._moves = [*self._moves, *events], []
        position, scene = history.game.position(), history.game.scene()
        if frames:  # unchanged parts are shared, so that a long game's frames stay small
            last = frames[-1]
            pairs = zip(position["pieces"], last.position["pieces"], strict=False)
            position["pieces"][: len(last.position["pieces"])] = [old if old == new else new for new, old in pairs]
            faces = {id: old if (old := last.scene.faces.get(id)) == new else new for id, new in scene.faces.items()}
            scene = last.scene if scene == last.scene else replace(scene, faces=faces)
        if events or not frames or frames[-1].entry != n:
            frames.append(Frame(n, entry.body.seat, events, position, scene))
        else:
            frames[-1] = Frame(n, entry.body.seat, frames[-1].events, position, scene)


def _is_plain_move(event: Json) -> bool:
    return event["type"] == "move" and "piece" in event and "path" in event and "pieces" not in event


def without_chat(events: Iterable[Json]) -> list[Json]:
    return [event for event in events if event["type"] != "say"]


def _quiet(verdict: Verdict) -> Verdict:
    """Without the players' words in their notices. What the referee signs is a part of the game."""
    notices = [it if it.seat == REFEREE else it.model_copy(update={"text": ""}) for it in verdict.notices]
    return verdict.model_copy(update={"notices": notices})


def story_of(pool: Pool, find: FindRuleset, *, since: int = 0, until: int | None = None, chat: bool = True) -> Story:
    """The frames of every entry that passes, from number `since` to `until`. Each entry has at least one.

    Notes that were never opened in play are told in a last frame, once their authors have disclosed them.
    Raises Malformed if not even the invitation passes.
    """
    camera = _Camera(since, until)
    watch: Watch = camera.see if chat else lambda history, entry, told: camera.see(history, entry, without_chat(told))
    judgement = judge(pool, find, watch=watch)
    history = judgement.played
    frames = [frame for frame in camera.frames if frame.entry < len(history.entries)]
    if frames and frames[-1].entry == len(history.entries) - 1 and (ending := judgement.ending()):
        frames.append(Frame(frames[-1].entry, frames[-1].seat, ending, frames[-1].position, frames[-1].scene))
    names = {seat: player.name for seat, player in history.players.items()}
    rules = history.rules
    return Story(
        history.scenario,
        rules.chart(),
        judgement.verdict if chat else _quiet(judgement.verdict),
        names,
        frames,
        aids=rules.aids(),
        cards=rules.card_faces(),
        faults=judgement.faults,
        spelt=rules.spelt,
    )
