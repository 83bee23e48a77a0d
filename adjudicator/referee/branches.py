"""A fork in plain words, and what picking each of its branches would risk."""

from collections.abc import Iterator

from adjudicator.desk.wording import naming
from adjudicator.log.lines import Entry
from adjudicator.replay.judgement import Judgement
from adjudicator.replay.verdict import Fork, Limb
from adjudicator.text import count

_ORDERS_SHOWN = 6
_CHARACTERS_SHOWN = 200
_DICE = {
    True: "The dice differ between the branches.",
    False: "No dice differ between the branches.",
    None: "Whether the dice differ is not known, because a branch that asks for dice has had none.",
}


def quoted(orders: list[str]) -> str:
    shown = ", ".join(f'"{order[:_CHARACTERS_SHOWN]}"' for order in orders[:_ORDERS_SHOWN])
    return (shown or "no orders") + (f" and {len(orders) - _ORDERS_SHOWN} more" if len(orders) > _ORDERS_SHOWN else "")


def answer_to(judgement: Judgement, limb: Limb) -> Entry | None:
    following = judgement.pool.descendants(judgement.pool.entries[limb.id])
    return next((entry for entry in following if entry.body.seat != limb.seat), None) if limb.answered else None


def facts(judgement: Judgement, fork: Fork) -> Iterator[str]:
    """What the signatures prove of a fork."""
    who = naming(judgement)
    rivals = f"{len(fork.branches)} different valid entries as entry {fork.entry}"
    if fork.seat in (None, fork.branches[0].seat):
        what = f"The key of {who(fork.seat)} signed {rivals}" if fork.seat else f"Different keys signed {rivals}"
    else:
        what = f"Joiners signed {rivals}, and the key of {who(fork.seat)} played on from more than one of them"
    yield f"{what}. {_DICE[fork.dice_differ]}"
    for limb in fork.branches:
        answer = answer_to(judgement, limb)
        answered = f"{who(answer.body.seat)} answered it" if answer else "these files hold no answer to it"
        dice = f"; its {'die is' if len(limb.dice) == 1 else 'dice are'} {', '.join(map(str, limb.dice[:20]))}"
        stands = " It stands." if limb.id == fork.chosen else ""
        yield f"Branch {limb.id[:12]} has {quoted(limb.orders)}; {answered}{dice if limb.dice else ''}.{stands}"


def times(judgement: Judgement, fork: Fork) -> Iterator[str]:
    """What the signers' own clocks say of its order in time."""
    who = naming(judgement)
    for limb in fork.branches:
        answer = answer_to(judgement, limb)
        answered = f", and {who(answer.body.seat)} dates the answer {answer.body.time}" if answer else ""
        yield f"{who(limb.seat)} dates branch {limb.id[:12]} {judgement.pool.entries[limb.id].body.time}{answered}."


def steering(judgement: Judgement, fork: Fork, limb: Limb) -> str | None:
    """An answer reveals a seed, and whoever knows the seed can try entries until the dice suit."""
    who = naming(judgement)
    others = [other.id[:12] for other in fork.branches if other is not limb and other.answered]
    if not others:
        return None
    return (
        f"If branch {limb.id[:12]} was written after {' or '.join(others)} was answered, {who(limb.seat)} already knew "
        "the seed that the answer revealed. Picking it would then let its author have steered the dice."
    )


def advice(judgement: Judgement, fork: Fork) -> Iterator[str]:
    answered = [limb for limb in fork.branches if limb.answered]
    yield from filter(None, (steering(judgement, fork, limb) for limb in fork.branches))
    if not answered:
        yield (
            "These files hold no answer to any branch. If none was sent, no seed came out and any branch is safe "
            "to pick: ask the other side."
        )
    elif len(answered) == 1:
        yield f"The safe pick is {answered[0].id[:12]}, the branch that was answered."
    else:
        yield (
            f"{count(len(answered), 'branch', 'branches')} were answered. The safe pick is the one that was answered "
            "first, which only the answering side's dates and the mails themselves can show."
        )
