"""What the page is told of a draft: the board, the sentence, the hand and the plan. See static/table/payloads.d.ts."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from zlib import crc32

from adjudicator.authoring.thrift import nothing_to_order, plan_left
from adjudicator.page.table import editing, facts, offers, plan, secrets, standing
from adjudicator.page.table.imagining import LEAVE
from adjudicator.page.table.plan import Path
from adjudicator.page.table.sketch import Sketch
from adjudicator.replay.history import DUTIES
from adjudicator.ruleset.contract import Json
from adjudicator.ruleset.requests import MAIN
from adjudicator.text import capitalised

_KEEP = "Keep these orders"


def view(sketch: Sketch, *, sequel: bool = False) -> Json:
    """A game can have thousands of pieces, so a `sequel` to the last view draws only those that have changed."""
    draft, imagined, ask = sketch.draft, sketch.imagined, sketch.ask
    rehearses = imagined is not None and draft.history.rules.rehearsals
    notes = imagined.notes if imagined and rehearses else {}
    return {
        "text": sketch.text,
        "luck": sketch.luck,
        "at": sketch.at,
        "lines": [
            {"text": it.text, "planned": it.planned, "refusal": it.refusal and str(it.refusal), "note": notes.get((n,))}
            for n, it in enumerate(sketch.statements)
        ],
        "tree": _Tree(sketch).steps(sketch.texts, ()),
        "close": editing.before_the_end(sketch),
        "prompt": _prompt(sketch),
        "sentence": _sentence(sketch),
        "asking": ask is not None,
        "ends": ask is not None and "end" in ask.verbs and (_KEEP if sketch.ahead else sketch.guide.say("end")),
        "resumes": _resumes(sketch),
        "proposes": bool(draft.applying.proposing.proposed),
        "planning": imagined is not None,
        "rehearses": rehearses,
        "imagining": _imagining(sketch) if rehearses else None,
        "waits": draft.history.runner.stop.kind,
        "leave": _leave(sketch),
        "options": offers.options(sketch, None),
        "wanted": [
            form | {"piece": it.piece}
            for it in sketch.offers(None)
            if not it.order
            for form in facts.wanted(sketch, it.detail)
        ],
        "states": ask is not None and "state" in ask.verbs,
        "declares": ask is not None and bool(sketch.guide.declarations(ask)),
        "hands": list(_hands(sketch)),
        "things": offers.things(sketch.seen(draft.game).guide(), draft.seat, draft.note, usable=ask is not None),
        "acted": list(sketch.guide.acted()) if ask else [],
        "owing": dict(sketch.guide.owing(ask)) if ask else {},
        "ghosts": list(secrets.ghosts(sketch)),
        "secrets": [_secret(sketch, it.label, it.title) for it in secrets.available(sketch)],
        "private": list(_private(sketch)),
        "notes": [(label, draft.note(label)) for seat, label in draft.game.notes if seat == draft.seat],
        "standing": list(standing.orders(sketch)),
        "reel": _reel(sketch, sequel),
    }


def _resumes(sketch: Sketch) -> str:
    """The rest of an earlier plan, which a question had stopped, once that has been answered."""
    ready = sketch.ask is not None and sketch.ask.kind == MAIN and not any(it.planned for it in sketch.statements)
    return "\n".join(plan_left(sketch.draft)) if ready else ""


def _secret(sketch: Sketch, label: str, title: str) -> Json:
    return {"label": label, "title": title, "made": sketch.draft.note(label) is not None}


def _reel(sketch: Sketch, sequel: bool) -> Json:
    """Imagined dice move the pieces, but never the score or the tracks."""
    draft = sketch.draft
    seen = sketch.seen(draft.game)
    position, scene = seen.position(), seen.scene()
    events = draft.events[len(draft.first_events) :]
    if sketch.imagined is not None:
        point = sketch.imagined.point
        if draft.history.rules.rehearsals:
            seen = sketch.seen(point.game)
            position["pieces"], supposed = seen.position()["pieces"], seen.scene()
            scene = replace(scene, faces=supposed.faces, markers=supposed.markers)
            events += [{**event, "text": f"(trial) {event['text']}"} for event in point.events]
        else:
            events += _planned_moves(sketch, position)
    sketch.reel.clear(sequel=sequel)
    sketch.reel.add(as_shown(position, secrets.ghosts(sketch)), scene, events)
    return sketch.reel.json()


def as_shown(position: Json, ghosts: Mapping[str, str]) -> Json:
    """With the seat's own hidden pieces on the map."""
    pieces = [it | {"at": ghosts[it["id"]]} if it["id"] in ghosts else it for it in position["pieces"]]
    return position | {"pieces": pieces}


def _planned_moves(sketch: Sketch, position: Json) -> list[Json]:
    """Where dice may not be tried out, the seat's own pieces go where they were sent, and nothing else changes."""
    seat, point = sketch.draft.seat, sketch.point
    mine = {piece["id"]: piece for piece in position["pieces"] if piece["side"] == seat}
    moves = [event for event in point.events if event.get("path") and event.get("piece") in mine]
    for piece in point.game.position()["pieces"]:
        if piece["id"] in mine and piece["at"] is not None:
            mine[piece["id"]]["at"] = piece["at"]
    return [{"type": "move", "text": "(planned)", "piece": it["piece"], "path": it["path"]} for it in moves]


def _leave(sketch: Sketch) -> Json | bool:
    ask, runner = sketch.ask, sketch.runner
    if sketch.imagined is None or ask is None or ask.kind == MAIN or not ask.standing:
        return False
    policy = runner.policy(sketch.draft.seat, ask.kind, ask.piece) if ask.kind in runner.grammar.defaults else "ask"
    return policy != "ask" and {"label": f"Leave it to my standing order: {policy}", "line": LEAVE}


def _prompt(sketch: Sketch) -> str:
    draft = sketch.draft
    proposal = draft.history.proposal
    if proposal is not None and draft.seat in proposal.waiting:
        return f"{proposal.seat} proposes: {'; '.join(it.text for it in proposal.corrections)}"
    if (ask := sketch.ask) is not None:
        return capitalised(ask.prompt)
    if draft.applying.silent is not None or not (sketch.statements or sketch.imagined):
        return f"You owe only {DUTIES[draft.applying.duty]}. Sign to give it."
    return _sentence(sketch)


def _sentence(sketch: Sketch) -> str:
    """What to do now, with none of the order language."""
    draft = sketch.draft
    names = {seat: player.name for seat, player in draft.history.players.items()}
    proposal = draft.history.proposal
    if proposal is not None and draft.seat in proposal.waiting:
        return f"{names[proposal.seat]} proposes: {'; '.join(it.text for it in proposal.corrections)}"
    if sketch.ahead:
        return "Give your orders in secret or stand fast, and then keep them until your turn comes."
    if _resumes(sketch):
        return "Your plan was waiting for that answer. Go on with it, or give new orders in its place."
    if (ask := sketch.ask) is not None:
        return sketch.guide.prompt(ask)
    if draft.game.result is not None:
        return f"The game is over: {draft.game.result.text.rstrip('.')}. Send this last move to close it."
    if draft.applying.silent is not None or (not sketch.statements and nothing_to_order(draft)):
        return "You have nothing to decide this time. Send your answer, so that the game can go on."
    asked = sketch.runner.ask
    if sketch.imagined and sketch.point.within_turn and asked is not None and asked.seat != draft.seat:
        return f"Here {names[asked.seat]} must decide, so your plan can go no further on this branch."
    if sketch.at is not None and len(sketch.at) > 1:
        return "Nothing more can be done on this branch."
    return "Your move is ready. Look it over, and sign it."


def _imagining(sketch: Sketch) -> str:
    """The words on the ribbon of an imagined board."""
    assumed = [step for step in sketch.way_to(sketch.gap) if isinstance(step, plan.Assume)]
    if sketch.imagined is not None and not sketch.imagined.possible:
        return "Imagined: the last roll cannot lead here"
    if not assumed:
        return "Imagined: the dice are not rolled yet"
    last = assumed[-1]
    if last.arm == len(last.conditions):
        return "Imagined: the “otherwise” branch"
    condition = re.sub(r" and \S+ is not gone$", "", last.conditions[last.arm])  # the board shows that
    return f"Imagined: {sketch.draft.game.guide().named(condition)}"


class _Tree:
    def __init__(self, sketch: Sketch) -> None:
        self._sketch = sketch
        self._guide = sketch.draft.game.guide()
        self._rehearses = sketch.draft.history.rules.rehearsals
        self._seen = {step.path for step in sketch.way_to(sketch.gap)}
        self._key = 0

    def steps(self, texts: Sequence[str], above: Path) -> list[Json]:
        """A step's `key` changes whenever its chances may have."""
        found = []
        for index, text in enumerate(texts):
            path = (*above, index)
            self._key = crc32(f"{path}{text}".encode(), self._key)
            found.append(self._step(path, text))
        return found

    def _step(self, path: Path, text: str) -> Json:
        sketch = self._sketch
        statement = sketch.statements[path[0]]
        step: Json = {"path": path, "said": statement.said, "planned": statement.planned}
        if statement.refusal is not None:
            return step | {"refusal": offers.explained(sketch, statement.refusal)["text"]}
        if arms := plan.arms_of(text):
            key = self._key = crc32(str([arm.condition for arm in arms]).encode(), self._key)
            return step | {"said": "", "arms": [self._arm((*path, n), arm, key) for n, arm in enumerate(arms)]}
        if text == LEAVE:
            return step | {"said": "Leave that to my standing order"}
        line = editing.line_of(sketch, text)
        imagined = sketch.imagined if self._rehearses else None
        verb = line and sketch.runner.grammar.verbs.get(line.verb)
        unseen = statement.planned and path not in self._seen and bool(verb and verb.attacks)
        return step | {
            "said": self._guide.say(text) if len(path) > 1 else statement.said,
            "secret": line.what if line and line.kind == "seal" else None,
            "note": imagined and imagined.notes.get(path),
            "key": self._key if imagined and (path in imagined.rolls or unseen) else None,
        }

    def _arm(self, path: Path, arm: plan.Arm, key: int) -> Json:
        self._key = key
        return {
            "path": path,
            "condition": arm.condition,
            "said": arm.condition and self._guide.named(arm.condition),
            "steps": self.steps(arm.statements, path),
        }


def _hands(sketch: Sketch) -> Iterator[Json]:
    draft = sketch.draft
    guide = draft.game.guide()
    for name, deck in draft.game.decks.items():
        readable = draft.hand(name)
        held = deck.hands.get(draft.seat, ())
        yield {
            "deck": name,
            "cards": [{"name": readable.get(it), "note": guide.card_note(draft.seat, name, it)} for it in held],
        }


def _private(sketch: Sketch) -> Iterator[tuple[str, list[str]]]:
    draft = sketch.draft
    for hand in _hands(sketch):
        if hand["cards"]:
            title = "My hand" if len(draft.game.decks) == 1 else f"My hand: {hand['deck']}"
            yield title, [card["name"] or "(not yet readable)" for card in hand["cards"]]
    for (seat, label), note in draft.game.notes.items():
        if seat == draft.seat and note.text is None:
            yield f"My sealed note: {label}", [draft.note(label) or ""]
