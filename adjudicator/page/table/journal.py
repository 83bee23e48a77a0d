"""The routes of the game as it has gone so far: its log, the board at any point of it, its rules, and how it ended."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from flask import Blueprint, request

from adjudicator.catalog import find_ruleset
from adjudicator.desk import signing
from adjudicator.desk.game import StoredGame
from adjudicator.desk.seatview import seat_view
from adjudicator.desk.telling import is_aside
from adjudicator.log.bodies import WITNESS
from adjudicator.orders.progress import Delegated
from adjudicator.page.room import room
from adjudicator.page.table.facts import corrections
from adjudicator.page.table.offers import things
from adjudicator.page.table.view import as_shown
from adjudicator.replay.judgement import Judgement
from adjudicator.replay.story import Frame, story_of
from adjudicator.ruleset.contract import Json
from adjudicator.ruleset.guide import Guide
from adjudicator.text import capitalised, who_wins
from adjudicator.views.counters import sides_of
from adjudicator.views.wire import Reel, event_json, kit_json

routes = Blueprint("journal", __name__)

_UNTOLD = ("standing",)
# A piece's own side does these, though they have no path.
_DEEDS = (
    *("place", "arrival", "arrive", "set-up", "landing", "reinforcement", "replacement", "ship", "trains"),
    *("activation", "order", "flip", "screen", "dig", "clear", "recover", "rally", "exit", "evacuation"),
)


def _pending(game: StoredGame) -> Frame | None:
    """What the dice of this player's own next entry have done. It is theirs to see before they write."""
    judgement = game.judgement
    if not judgement.holds_pen(game.seat):
        return None
    pad = signing.pad(game)
    return Frame(len(judgement.played.entries), game.seat, pad.events, pad.game.position(), pad.game.scene())


@routes.get("/games/<name>/story")
def story(name: str) -> Json:
    """The entries from `since` on, or up to `until`, and then the dice that this player's next entry will reveal."""
    with room().lock:
        game = room().home.game(name)
        judgement = game.judgement
        entries = judgement.played.entries
        pending = _pending(game)
        asked = request.args.get("since", judgement.played.last_by(game.seat) + (pending is not None), type=int)
    until = request.args.get("until", len(entries), type=int)
    since = max(0, min(asked, len(entries) - 1))
    frames = story_of(judgement.pool, find_ruleset, since=since - 1, until=max(since, until)).frames
    if pending is not None and pending.events and until >= pending.entry:
        frames.append(pending)
        since = max(since, min(asked, pending.entry))
    earlier = [frame for frame in frames if frame.entry < since][-1:]
    frames = earlier + [frame for frame in frames if frame.entry >= since]
    reel = Reel(sides_of([frames[-1].position]))
    guide = judgement.played.game.guide()
    for frame in frames:
        events = [_worded(event, judgement, guide) for event in frame.events]
        reel.add(frame.position, frame.scene, events, entry=frame.entry, seat=frame.seat)
    return {"reel": reel.json(), "first": len(earlier)}


@routes.get("/games/<name>/journal")
def journal(name: str) -> Json:
    """Every line of the log. `index` is its place among the events of its entry, by which `story` finds its board."""
    with room().lock:
        game = room().home.game(name)
        judgement = game.judgement
        pending = _pending(game)
    told = [*judgement.events, pending.events] if pending else list(judgement.events)
    given = judgement.played.game.result
    closing = [it | {"text": _result(it["text"])} if it["type"] == "result" else it for it in judgement.ending()]
    told[-1] = [*told[-1], *(it for it in closing if given is None or it["text"] != given.text)]
    return {"lines": list(_lines(told, judgement, game.seat))}


def _result(text: str) -> str:
    """Without the proviso that the winner has yet to show their cards, which the result screen words more kindly."""
    return re.sub(r", but [^,]+ has not passed the audit$", "", text)


def _proper(text: str) -> str:
    return capitalised(re.sub(r"\b(allies|axis)\b", lambda side: side[0].capitalize(), text))


def _lines(told: Sequence[Sequence[Json]], judgement: Judgement, reader: str) -> Iterator[Json]:
    """Of the orders that were passed over, only the reader's own are told."""
    history = judgement.played
    guide = history.game.guide()
    untold = (*_UNTOLD, "declared") if guide.on_trust else _UNTOLD
    pieces = () if guide.on_trust else history.game.position()["pieces"]  # on trust, anyone may move any piece
    sides = {piece["id"]: piece["side"] for piece in pieces}
    actor = None
    before = ""  # the last line, which may already have said what a roll is for
    for entry, events in enumerate(told):
        for index, event in enumerate(events):
            if event["type"] == "roll" or event.get("seat") in history.players:
                actor = event["seat"]
            elif event.get("sources") or event["type"] in _DEEDS or (event.get("path") and event["type"] != "retreat"):
                actor = sides.get(event.get("piece")) or actor
            if event["type"] in untold or (is_aside(event) and event.get("seat") != reader):
                continue
            line: Json = event_json(_worded(event, judgement, guide)) | {"entry": entry, "index": index, "by": actor}
            if "text" in line:
                repeats = event["type"] == "roll" and before.startswith(line["text"].lower())
                before = line["text"].lower()
                if isinstance(event, Delegated) and event.seat == reader:
                    line["delegated"] = True
                yield line | {"text": ""} if repeats else line
            if event["type"] == "join":
                actor = None  # what follows is the setting up


def _worded(event: Mapping[str, Any], judgement: Judgement, guide: Guide[Any]) -> Json:
    """The engine's own events, which speak of seats and notes, in a player's words."""
    history = judgement.played
    player = history.players.get(str(event.get("seat")))
    text = guide.retell(str(event["text"]))
    if event["type"] == "roll" and "purpose" in event:
        modifiers = [(guide.retell(why), amount) for why, amount in event.get("modifiers", ())]
        event = {**event, "purpose": guide.retell(event["purpose"]), "modifiers": modifiers}
    if player is None:
        return {**event, "text": capitalised(text) if guide.on_trust else _proper(text)}
    name, rest = player.name, text.removeprefix(f"{event['seat']} ")
    match event["type"]:
        case "say":
            text = str(event["said"])
        case "join":
            side = capitalised(str(event["seat"]))
            text = f"{name} joins the game" if event["seat"] == WITNESS else f"{name} plays {side}"
        case "sealed":
            text = f"{name} makes a secret {event['label']}"
        case "opened" if "label" in event:
            text = f"{name}’s secret {event['label']} comes into play: {event['note']}"
        case "declared" if rest.startswith('declares "state '):
            text = f"From {name}’s copy of the game: " + rest.removeprefix('declares "state ').rpartition('": ')[0]
        case "declared" if rest.startswith("declares "):
            text = f"Taken on {name}’s word, because " + rest.rpartition('": ')[2]
        case "plan-dropped":
            text = f"{name}’s plan stops here, because its next order has become impossible"
        case "passed-over":
            text = rest.partition('": ')[2]
        case _ if re.fullmatch(r"proposes: take back \d+", rest):
            text = f"{name} proposes to take a move back"
        case "standing":
            text = ""
        case _ if rest != text:
            text = f"{name} {rest}"
    return {**event, "text": text if event["type"] == "say" else capitalised(text)}


@routes.get("/games/<name>/table")
def table(name: str) -> Json:
    """What the game screen needs besides the draft. While it is not this seat's move, that includes the board."""
    with room().lock:
        game = room().home.game(name)
        judgement = game.judgement
        history = judgement.played
        writes = judgement.holds_pen(game.seat)
        return {
            "kit": kit_json(history.rules),
            "rules": [asdict(rule) for rule in history.runner.edition.catalogue.values()],
            "waiting": judgement.waiting_for,
            "seen": judgement.played.last_by(game.seat),
            "corrects": bool(corrections(history)),
            "ending": _ending(game),
            "watching": None if writes else _watching(game),
        }


def _watching(game: StoredGame) -> Json:
    seen = seat_view(game)
    played = seen.seen
    guide = played.guide()
    ghosts = guide.secrecy(seen.seat, seen.notes.get).ghosts()
    reel = Reel(sides_of([played.position()]))
    reel.add(as_shown(played.position(), ghosts), played.scene())
    hands = [
        {
            "deck": deck,
            "cards": [
                {"name": None if it == "?" else it, "note": guide.card_note(seen.seat, deck, slot)}
                for slot, it in cards.items()
            ],
        }
        for deck, cards in seen.hands.items()
    ]
    return {
        "reel": reel.json(),
        "hands": hands,
        "things": things(guide, seen.seat, seen.notes.get, usable=False),
        "ghosts": list(ghosts),
        "plan": list(_outline(seen.plan, guide)),
        "notes": list(seen.notes.items()),
    }


def _outline(lines: Sequence[str], guide: Guide[Any]) -> Iterator[Json]:
    """A signed plan, each line with the number of branches that it lies in."""
    depth = 0
    for line in map(str.strip, lines):
        word, _, rest = line.partition(" ")
        if line == "end if":
            depth -= 1
        elif word in ("if", "else"):
            depth += word == "if"
            said = guide.named(capitalised(line if word == "if" else f"otherwise {rest}".strip()))
            yield {"said": f"{said}:", "depth": depth - 1}
        else:
            yield {"said": guide.say(line), "depth": depth}


def _ending(game: StoredGame) -> Json | None:
    judgement = game.judgement
    outcome, audit = judgement.closed
    if outcome is None:
        return None
    history = judgement.played
    names = {seat: player.name for seat, player in history.players.items()}
    victors = ["You"] * (game.seat in outcome.victors) + [names[seat] for seat in outcome.victors if seat != game.seat]
    headline = "You win" if outcome.victors == [game.seat] else who_wins(victors)
    owing = [names[seat] for seat in audit.undisclosed if seat != game.seat]
    text = _result(outcome.text)
    if outcome.by == "resignation" and history.game.result is None:
        text = " ".join(names.get(word, word) for word in text.partition(":")[0].split()) + "."
    hidden = "cards" if history.rules.decks else "secret orders"
    if audit.failures:
        remark = " ".join(failure.message for failure in audit.failures)
    elif game.seat in audit.undisclosed:
        remark = f"One thing is left: show your {hidden}, so that the game can be checked."
    elif owing:
        remark = f"Waiting for {' and '.join(owing)} to show their {hidden}, so that the game can be checked."
    else:
        remark = "Every move and every die has been checked." if not judgement.verdict.orders.declared else ""
    return {
        "headline": headline or "A draw",
        "won": game.seat in outcome.victors,
        "text": _proper(text),
        "remark": remark,
    }
