"""What a director needs to know of one game, and whether it was begun on the event's terms."""

from collections.abc import Iterator, Mapping
from datetime import datetime

from pydantic import BaseModel, ConfigDict

from adjudicator.archive.records import outcome_for
from adjudicator.desk.terms import described
from adjudicator.desk.wording import plain
from adjudicator.events.plan import Plan
from adjudicator.log.bodies import claimed_time
from adjudicator.replay.clock import deadline
from adjudicator.replay.judgement import Judgement
from adjudicator.replay.match import Leg, is_taken_up, leg_of
from adjudicator.replay.verdict import Stage


class Side(BaseModel):
    """`key` is the one that the seat was kept for, or else the first that took it. It is empty if neither is so."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    seat: str
    key: str
    name: str
    outcome: str | None  # won, lost or drawn


class Owed(BaseModel):
    """An answer is late after `due`, and overdue after `overdue`. The dates are None if no clock could be read."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    seat: str
    due: datetime | None = None
    overdue: datetime | None = None
    claimed: datetime | None = None  # when it was due by the players' own dates


class Game(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    id: str
    stage: Stage
    inviter: str  # a seat
    begun: bool  # whether every seat has been taken, even twice
    taken_up: bool
    entries: int
    started: str
    valid: bool
    audit: str
    sides: list[Side]
    terms: dict[str, str]
    scenario: str  # its hash
    event: str  # the director's signature on the terms in its invitation
    continues: bool
    result: str
    leg: Leg | None
    owed: Owed | None
    disputes: list[str]


def wait_in(judgement: Judgement) -> str:
    """A name for the present wait, which nothing that the awaited seat writes can change."""
    seat = judgement.waiting_for
    others = [entry.id for entry in judgement.played.entries if entry.body.seat != seat]
    return " ".join([judgement.stage, str(seat), *others[-1:]])


def summary_of(judgement: Judgement, arrivals: Mapping[str, str]) -> Game:
    """`arrivals` says when the director first had each notice, and first saw each wait. Those dates are no player's."""
    history = judgement.played
    invitation = history.invitation
    joins = {entry.body.seat: entry.body.join for entry in reversed(history.entries) if entry.body.join}
    sides = [
        Side(
            seat=seat,
            key=joins[seat].key if seat in joins else invitation.seat_keys.get(seat, ""),
            name=joins[seat].name if seat in joins else "nobody yet",
            outcome=outcome_for(judgement, seat),
        )
        for seat in invitation.seats
    ]
    owed = None
    if (seat := judgement.waiting_for) is not None:
        limit = deadline(judgement, arrivals, claimed_time(arrivals.get(wait_in(judgement), "")))
        claimed = deadline(judgement, arrivals)
        owed = Owed(seat=seat)
        if limit is not None:
            owed = Owed(seat=seat, due=limit.due, overdue=limit.overdue, claimed=claimed.due if claimed else None)
    result = judgement.closed[0]
    return Game(
        id=history.id,
        stage=judgement.stage,
        inviter=history.entries[0].body.seat,
        begun=not history.unjoined or bool(judgement.forks),
        taken_up=is_taken_up(judgement),
        entries=len(history.entries),
        started=history.entries[0].body.time,
        valid=judgement.brief.valid,
        audit=judgement.brief.audit.status,
        sides=sides,
        terms=described(history.scenario, invitation),
        scenario=invitation.scenario,
        event=invitation.event.sig if invitation.event else "",
        continues=invitation.continues is not None,
        result=result.text if result else "",
        leg=leg_of(judgement),
        owed=owed,
        disputes=list(_disputes(judgement)),
    )


def _disputes(judgement: Judgement) -> Iterator[str]:
    """A fault, and each protest that neither a ruling nor a correction has followed."""
    history = judgement.played
    if judgement.fault is not None:
        yield plain(judgement, judgement.fault.finding)
    settled = max((it.entry for it in judgement.brief.corrections), default=-1)
    rulings = [it.at for it in judgement.brief.notices if it.kind in ("ruling", "forfeit") and not it.void]
    for notice in judgement.brief.notices:
        answered = settled > notice.at or any(at >= notice.at for at in rulings)
        if notice.kind == "protest" and not (notice.void or answered or notice.seat not in history.players):
            yield f"{history.players[notice.seat].name} protests at move {notice.text.removeprefix('entry ')}"


def departures(game: Game, plan: Plan, terms: Mapping[str, str]) -> list[str]:
    """Why this game is not on the event's terms, which are given in words. It is empty if the game is on them."""
    found = [
        f"{label}: {game.terms.get(label, 'none')}, where the event has {terms.get(label, 'none')}."
        for label in {**game.terms, **terms}
        if game.terms.get(label) != terms.get(label)
    ]
    if not found and game.scenario != plan.terms.scenario:
        found.append("Its scenario has the event's name, but has been edited.")
    if not found and game.event not in {it.sig for it in plan.signed}:
        found.append("It was not begun from the pairing that you sent, so it may be a friendly game.")
    if game.continues:
        found.append("It continues an earlier game, and does not begin from the set-up.")
    strangers = [side.name for side in game.sides if side.key and plan.number_of(side.key) is None]
    return found + [f"The key of {name} is no entrant's." for name in strangers]
