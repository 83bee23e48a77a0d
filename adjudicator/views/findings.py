"""A verdict in a few words, for the terminal and the pages. It never says more than the verdict does."""

from collections.abc import Iterator, Sequence

from adjudicator.log.keys import fingerprint
from adjudicator.replay.verdict import Fault, Verdict
from adjudicator.text import count

_PACKS = {
    "practice": "practice: our stand-ins, not the publisher's, fill the gaps in the map, counters and tables",
    "printed": "printed: nothing is invented, and what could not be checked is marked as declared",
    "owner": "the players' own",
}


def badges(verdict: Verdict) -> Iterator[tuple[str, str]]:
    """What a reader must see first, each with its tone: `bad`, `warn` or none."""
    if verdict.valid:
        yield "", f"Valid log, {count(verdict.entries, 'entry', 'entries')}"
    else:
        yield "bad", f"Not valid: {verdict.fault.kind if verdict.fault else 'not checked'}"
    if verdict.audit.status == "failed":
        yield "bad", "Failed audit"
    elif verdict.audit.status == "unaudited" and verdict.result:
        yield "warn", "Unaudited"
    if verdict.differences:
        yield "warn", "Differs from the built-in scenario"
    if verdict.pack == "practice":
        yield "warn", "Practice pack: stand-ins"
    if verdict.orders.declared:
        yield "warn", count(verdict.orders.declared, "declared order")
    if verdict.corrections:
        yield "warn", count(len(verdict.corrections), "correction")


def alarms(verdict: Verdict, faults: Sequence[Fault]) -> list[str]:
    """What is wrong with a log, or with what was disclosed at its end. `faults` are all that the replay found.

    The earliest that names an entry comes first: one that names none may only follow from it.
    """
    numbered = Fault.earliest([fault for fault in faults if fault.entry is not None])
    found = (numbered, verdict.fault, *verdict.audit.failures)
    return list(dict.fromkeys(fault.message for fault in found if fault))


def facts(verdict: Verdict) -> Iterator[tuple[str, str]]:
    """The verdict as named lines. Of a game whose rules were not checked, they say only what signatures show."""
    if verdict.fault:
        yield "Fault", verdict.fault.message
    if verdict.rules:
        played = verdict.checked != "signatures"
        if played:
            yield "Scenario", verdict.scenario or ""
            yield from (("Differs", difference) for difference in verdict.differences)
        if played and verdict.pack:
            yield "Pack", _PACKS.get(verdict.pack, verdict.pack)
        yield "Rules" if played else "Rules named", f"{verdict.rules.name}, edition {verdict.rules.edition}"
        yield from ((player.seat, f"{player.name}, {player.fingerprint}") for player in verdict.players)
        held = f"{count(verdict.entries, 'entry', 'entries')} {'passed' if played else 'signed and linked'}"
        yield "Log", f"{held}, ending at {verdict.head}; later ones may exist"
        if played:
            yield from _play(verdict)
            yield from _disputes(verdict)
    if verdict.event:
        yield "Event", f"{verdict.event.name}, whose terms were signed by {fingerprint(verdict.event.director)}"
    yield from (("Note", remark) for remark in verdict.remarks)
    yield from (("Not checked", remark) for remark in verdict.unchecked)


def _play(verdict: Verdict) -> Iterator[tuple[str, str]]:
    yield "Orders", f"{verdict.orders.checked} checked, {verdict.orders.declared} only declared"
    played = f"{count(verdict.player_turns, 'player turn')} in {count(verdict.mails, 'mail')}"
    yield "Play", f"{played}, with {count(verdict.dice_rolled, 'die', 'dice')} from the {verdict.dice}"
    if result := verdict.result:
        unproved = f" The win of {result.claimant} stands only once it passes the audit." if result.claimant else ""
        yield "Result", f"{result.text.rstrip('.')}.{unproved}"
        for seat, tallies in verdict.tallies.items():
            yield f"Toward a match, {seat}", ", ".join(f"{name} {number}" for name, number in tallies.items())
    if verdict.waiting_for:
        yield "Unfinished", f"{verdict.waiting_for} owes {verdict.owes}"
    if (audit := verdict.audit).status != "not needed":
        state = {"passed": "audited", "failed": "failed the audit"}.get(audit.status, "unaudited")
        silent = f"; not yet disclosed by {', '.join(audit.undisclosed)}" if audit.undisclosed else ""
        yield "Hidden things", state + silent
        yield from (("Audit", failure.message) for failure in audit.failures)


def _disputes(verdict: Verdict) -> Iterator[tuple[str, str]]:
    for it in verdict.corrections:
        undone = f", undoing {it.dice_undone} dice and {it.cards_undone} cards seen" if it.kind == "take back" else ""
        yield "Correction", f"entry {it.entry}, by {it.by}: {it.text}{undone}"
    for notice in verdict.notices:
        if notice.kind != "disclosure":
            state = " (void)" if notice.void else " (not taken in)" if notice.taken_in is None else ""
            yield "Notice", f"{notice.kind} by {notice.seat} at entry {notice.at}{state}: {notice.text}".rstrip(": ")
    for fork in verdict.forks:
        settled = f"; {fork.chosen[:12]} was picked" if fork.chosen else ""
        yield "Fork", f"at entry {fork.entry}, between {' and '.join(it.id[:12] for it in fork.branches)}{settled}"
    yield from (("Replaced", fault.message) for fault in verdict.refused)
