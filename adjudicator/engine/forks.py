"""Two valid entries on one parent: what each led to, and whether a branch has been picked (protocol section 7)."""

from collections.abc import Sequence

from adjudicator.engine.applying import apply
from adjudicator.engine.match import Match
from adjudicator.engine.seating import reseating
from adjudicator.engine.verdict import Fault, Fork, Limb
from adjudicator.errors import AdjudicatorError
from adjudicator.log.bodies import REFEREE
from adjudicator.log.lines import Entry
from adjudicator.log.pool import Pool

_FOLLOWED = 16


def examine(before: Match, valid: Sequence[tuple[Entry, Match]], pool: Pool) -> tuple[Fork, Entry | None]:
    """`valid` has each entry with the match after it."""
    entries = [entry for entry, _ in valid]
    limbs = [_limb(entry, after, pool) for entry, after in valid]
    rolled = {tuple(limb.dice) for limb in limbs if limb.dice or not limb.asks}
    unknown = any(limb.asks and not limb.dice for limb in limbs)
    chosen = _chosen(before, entries, pool)
    seats = {entry.body.seat for entry in entries}
    newcomers = {entry.signer for entry in entries if entry.body.join}
    one_author = len(seats) == 1 and (not newcomers or len({entry.signer for entry in entries}) == 1)
    fork = Fork(
        entry=len(before.entries),
        seat=seats.pop() if one_author else None,
        branches=limbs,
        dice_differ=True if len(rolled) > 1 else None if unknown else False,
        chosen=chosen.id if chosen else None,
    )
    return fork, chosen


def fault(fork: Fork) -> Fault:
    who = f"{fork.seat} signed" if fork.seat else "Different keys signed"
    answered = sum(limb.answered for limb in fork.branches)
    dice = {True: "The dice differ between them.", False: "No dice differ.", None: "Not all of their dice have fallen."}
    message = (
        f"{who} {len(fork.branches)} different entries as entry {fork.entry}; "
        f"{answered or 'none'} of them had an answer. {dice[fork.dice_differ]} "
        "An old backup can cause this, as well as cheating. Keep both files: "
        "the players together, or the referee, pick the branch that stands."
    )
    return Fault(kind="fork", entry=fork.entry, seat=fork.seat, message=message)


def _limb(entry: Entry, match: Match, pool: Pool) -> Limb:
    """Follow a branch just far enough to see its next answer and its next dice."""
    rolled, answered, asks = len(match.rolls), False, match.asking is not None
    for _ in range(_FOLLOWED):
        if not (following := pool.children.get(match.head, ())) or (answered and match.asking is None):
            break
        try:
            apply(match, following[0], pool.notices)
        except AdjudicatorError:
            break
        answered = answered or following[0].body.seat != entry.body.seat
        asks = asks or (match.asking is not None and not answered)
        if len(match.rolls) > rolled:
            break
    dice = [die.value for die in match.rolls[rolled:]]
    body = entry.body
    return Limb(id=entry.id, seat=body.seat, orders=body.orders, asks=asks, answered=answered, dice=dice)


def _chosen(before: Match, entries: Sequence[Entry], pool: Pool) -> Entry | None:
    """The referee's choice, or else that of all the players. A seat that has picked two branches has picked none."""
    keys = {seat: player.key for seat, player in before.players.items()} | {REFEREE: before.referee}
    picks: dict[str, list[Entry]] = {}
    for entry in entries:
        ids = {it.id for it in pool.descendants(entry)}
        for notice in pool.notices.values():
            body = notice.body
            if body.notice == "branch" and body.about in ids and notice.signer == keys.get(body.seat):
                picks[body.seat] = [*(it for it in picks.get(body.seat, ()) if it is not entry), entry]
    if len(picks.get(REFEREE, ())) == 1:
        return picks[REFEREE][0]
    # A key that was thought lost may still write. The ruling made at this very entry prevails over it.
    reseated = []
    for entry in entries:
        ruling = reseating(before, entry.body.seat, [pool.notices[id] for id in entry.body.notices])
        if entry.body.join and ruling is not None and ruling.prev == before.head:
            reseated.append(entry)
    if len(reseated) == 1:
        return reseated[0]
    wishes = [picks.get(seat, []) for seat in before.active if seat in before.players]
    return wishes[0][0] if wishes and all(len(wish) == 1 and wish == wishes[0] for wish in wishes) else None
