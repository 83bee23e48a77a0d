"""A judged game as the archive's rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from adjudicator.archive.rows import Row
from adjudicator.catalog import differences
from adjudicator.log.bodies import WITNESS, Invitation
from adjudicator.log.keys import fingerprint
from adjudicator.replay.judgement import Judgement
from adjudicator.replay.match import Leg, leg_of, matches_among
from adjudicator.replay.result import players_gone
from adjudicator.ruleset.sources import Scenario
from adjudicator.version import __version__


@dataclass(frozen=True)
class Record:
    """`rows` are by table, without their `game`."""

    log: bytes
    game: dict[str, Any]
    rows: dict[str, list[dict[str, Any]]]


def record_of(judgement: Judgement, log: bytes) -> Record:
    history = judgement.played
    verdict = judgement.verdict
    result = None if judgement.faults else verdict.result
    names = [history.players[seat].name for seat in history.invitation.seats if seat in history.players]
    game = {
        "id": history.id,
        "title": history.scenario.title,
        "scenario": verdict.scenario,
        "ruleset": history.ruleset.name,
        "pack": verdict.pack,
        "players": " v ".join(names),
        "stage": verdict.stage,
        "result": result and result.text,
        "winner": result and result.winner,
        "decided_by": result and result.by,
        "started": history.entries[0].body.time,
        "latest": history.entries[-1].body.time,
        "valid": int(verdict.valid),
        "forked": int(bool(verdict.forks)),
        "entries": verdict.entries,
        "player_turns": verdict.player_turns,
        "mails": verdict.mails,
        "dice_rolled": len(verdict.rolls),
        "orders_checked": verdict.orders.checked,
        "orders_declared": verdict.orders.declared,
        "corrections": len(verdict.corrections),
        "edition": history.edition,
        "dice": verdict.dice,
        "audit": verdict.audit.status,
        "fault": verdict.fault and verdict.fault.message,
        "head": history.head,
        "program": __version__,
        **terms_of(history.invitation, history.scenario),
    }
    players = [{**player.model_dump(), "outcome": outcome_for(judgement, player.seat)} for player in verdict.players]
    entries = [
        {"n": it.body.n, "seat": it.body.seat, "time": it.body.time, "orders": "\n".join(it.body.orders), "id": it.id}
        for it in history.entries
    ]
    story = judgement.story()
    rolls = [
        {
            "number": number,
            **{name: event[name] for name in ("entry", "seat", "purpose", "sides", "total")},
            "dice": " ".join(map(str, event["values"])),
        }
        for number, event in enumerate((it for it in story if it["type"] == "roll"), start=1)
    ]
    words = [
        history.scenario.title,
        *names,
        *(order for entry in history.entries for order in entry.body.orders),
        *(event["text"] for event in (*story, *judgement.ending()) if event["type"] in ("opened", "disclosed")),
        *(notice.text for notice in verdict.notices),
        result.text if result else "",
    ]
    transcript = [{"text": "\n".join(filter(None, words))}]
    legs = [{"follows": leg.nonce, "leg": leg.model_dump_json()} for leg in [leg_of(judgement)] if leg]
    rows = {"players": players, "entries": entries, "rolls": rolls, "legs": legs, "transcripts": transcript}
    return Record(log, game, rows)


def sum_up(games: Sequence[Row], legs: Sequence[Leg]) -> None:
    """Add to games that have their `sides` who won, and what part each has in a match among these legs."""
    parts = {
        game: {"number": number + 1, "other": match.games[1 - number], "text": match.text}
        for match in matches_among(legs)
        for number, game in enumerate(match.games)
    }
    for it in games:
        it["won_by"] = " and ".join(side["name"] for side in it["sides"] if side["outcome"] == "won") or None
        it["part_of"] = parts.get(it["id"])


def terms_of(invitation: Invitation, scenario: Scenario) -> dict[str, Any]:
    """The columns of `games` that need no replay. `differences` are from the built-in scenario of that name."""
    return {
        "differences": " ".join(differences(scenario)) or None,
        "days_a_move": invitation.answer_hours / 24,
        "referee": fingerprint(invitation.referee) if invitation.referee else None,
    }


def outcome_for(judgement: Judgement, seat: str) -> str | None:
    """None while the log does not settle it: in play, forked, called off, or waiting on an audit."""
    history = judgement.played
    (result, audit) = judgement.closed
    if result is None or judgement.faults or seat == WITNESS or history.unjoined or result.claimant or result.claimants:
        return None
    if result.victors:
        return "won" if seat in result.victors else "lost"
    out = {failure.seat for failure in audit.failures}
    if seat in out or (result.by != "ruling" and seat in players_gone(history, judgement.notices)):
        return "lost"
    return None if result.by in ("audit", "false card") else "drawn"
