"""A verdict as the page tells it. This needs no Flask, so a browser can judge a log before it has loaded the rest."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from pydantic import ValidationError

from adjudicator.catalog import compared, find_ruleset
from adjudicator.errors import AdjudicatorError, Kind
from adjudicator.log.bodies import WITNESS
from adjudicator.log.keys import spoken_fingerprint
from adjudicator.log.pool import one_pool
from adjudicator.page.bodies import Files, logs_in
from adjudicator.replay.judge import judge, judge_files
from adjudicator.replay.judgement import Judgement
from adjudicator.replay.match import leg_of, matches_among
from adjudicator.replay.verdict import Fault, Verdict
from adjudicator.ruleset.contract import Json
from adjudicator.text import count
from adjudicator.views import findings

_WHY: dict[Kind, str] = {
    "damaged": "No whole game could be read from this. Mail can cut a file short, so that blames nobody.",
    "malformed": "Part of this file is not written as a game should be.",
    "unsupported": "This game needs something that this copy of the program lacks.",
    "too-large": "This is larger than any game should be.",
    "bad-signature": "A move does not match its signature: it was changed after signing, or signed by somebody else.",
    "broken-chain": "The moves do not follow one from another. Some are missing, or out of order.",
    "bad-seed": "A player's share of the dice is not the one that they promised.",
    "out-of-turn": "A player moved when it was not their move.",
    "illegal-order": "A player signed an order that the rules forbid.",
    "wrong-position": "A move leads to another position than the one that its author signed.",
    "fork": "The game has two versions: two different moves were signed at the same point.",
    "failed-audit": "A player's hidden cards or notes were not what they claimed.",
    "internal-error": "The program itself failed while checking. That blames nobody.",
}


def why(kind: Kind) -> str:
    """A kind of fault, for somebody who has read nothing about the format."""
    return _WHY[kind]


def refused(error: AdjudicatorError) -> Json:
    return {"games": [_told(Verdict(valid=False, fault=Fault.of(error)))]}


def for_a_stranger(request: bytes) -> Json | None:
    """What `/files` answers to somebody with no key who drops one game that has begun. None for any other request."""
    with suppress(ValidationError, AdjudicatorError):
        judgement = judge(one_pool(logs_in(Files.model_validate_json(request).files)), find_ruleset)
        if judgement.history is not None and judgement.stage != "joining":
            return {"kind": "verdict", "games": [told(judgement)]}
    return None


def verdicts(logs: Sequence[bytes]) -> Json:
    """The verdict on the second game of a match carries the match."""
    judgements = judge_files(logs, find_ruleset)
    matches = {
        match.games[-1]: {"text": match.text, "players": [(it.name, it.record) for it in match.players]}
        for match in matches_among(map(leg_of, judgements))
    }
    return {"games": [game | {"match": matches.get(game["game"])} for game in map(told, judgements)]}


def told(judgement: Judgement) -> Json:
    history = judgement.history
    return _told(compared(judgement)) | ({"title": history.scenario.title, "replays": True} if history else {})


def _told(verdict: Verdict) -> Json:
    fault = verdict.fault
    return {
        "game": verdict.game,
        "title": None,
        "valid": verdict.valid,
        "headline": _headline(verdict),
        "why": why(fault.kind) if fault else "Every signature, order and die in this file has been checked.",
        "fault": fault and fault.message,
        "stage": verdict.stage,
        "players": [
            {"side": it.seat, "name": it.name, "fingerprint": spoken_fingerprint(it.key)}
            for it in verdict.players
            if it.seat != WITNESS
        ],
        "points": list(_points(verdict)) if verdict.checked == "everything" else [],
        "facts": list(findings.facts(verdict)) if verdict.checked == "everything" else [],
        "replays": False,
    } | _only_declared(verdict)


def _only_declared(verdict: Verdict) -> Json:
    if not verdict.valid or not verdict.orders.declared:
        return {}
    declared = count(verdict.orders.declared, "order stands", "orders stand")
    return {"why": f"Every signature and die in this file has been checked. {declared} only on a player's word."}


def _headline(verdict: Verdict) -> str:
    if verdict.valid:
        return "Valid"
    if verdict.rules_missing:
        return "The signatures hold, but the rules could not be checked"
    if verdict.fault and verdict.fault.kind in ("unsupported", "internal-error"):
        return "Could not be checked"
    return "Not valid"


def _points(verdict: Verdict) -> Iterator[str]:
    names = {it.seat: it.name for it in verdict.players}
    result = verdict.result
    if verdict.fault and verdict.fault.seat:
        yield f"The fault is over the signature of {names.get(verdict.fault.seat, verdict.fault.seat)}."
    yield from verdict.differences
    if result and (winner := result.winner or result.claimant):
        yield f"{names.get(winner, winner)} {'won' if result.winner else 'is set to win'} ({result.text.rstrip('.')})."
    elif result:
        yield f"The game is over: {result.text.rstrip('.')}."
    elif verdict.valid and verdict.waiting_for:
        yield f"The game is not over. It waits for {names.get(verdict.waiting_for, 'a player to join')}."
    if result and verdict.audit.undisclosed:
        silent = " and ".join(names[seat] for seat in verdict.audit.undisclosed)
        yield f"The hidden cards and notes of {silent} have not been shown yet, so they are unchecked."
    elif verdict.audit.status == "unaudited":
        yield "Hidden cards and notes are checked in full only when the game ends."
    elif verdict.audit.status == "passed":
        yield "Every hidden card and note has been shown, and all were honest."
    played = f"{count(verdict.player_turns, 'turn')}, {count(len(verdict.rolls), 'die', 'dice')}"
    yield f"{'Before the fault' if verdict.fault else 'In all'}: {played}, {count(verdict.mails, 'mail')}."
    if verdict.pack == "practice":
        yield "It was played on our stand-in map and counters, not the publisher's."
    yield "Players choose their own names. Only a fingerprint shows who signed."
