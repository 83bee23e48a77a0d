"""A verdict as lines for a terminal."""

from typing import TYPE_CHECKING

from adjudicator.log.keys import fingerprint
from adjudicator.replay.verdict import Verdict
from adjudicator.text import one_line
from adjudicator.views.findings import facts

if TYPE_CHECKING:
    from adjudicator.replay.match import Match


def verdict_lines(verdict: Verdict) -> list[str]:
    details = (f"  {label}: {words}" for label, words in facts(verdict) if label != "Fault")
    return list(map(one_line, (_headline(verdict), *details)))


def match_lines(match: "Match") -> list[str]:
    lines = [match.text, f"Its games are {' and '.join(game[:12] for game in match.games)}"]
    lines += [f"{it.name} ({fingerprint(it.key)}): {it.record}" for it in match.players]
    return [f"MATCH: {one_line(lines[0])}", *(f"  {one_line(line)}" for line in lines[1:])]


def _headline(verdict: Verdict) -> str:
    fault = verdict.fault
    if fault is None:
        return "VALID" if verdict.checked == "everything" else "THE SIGNATURES HOLD. The rules were not checked."
    if verdict.rules_missing:
        return f"THE SIGNATURES HOLD, but the rules could not be checked. {fault.message}"
    if fault.kind == "unsupported" and verdict.checked != "signatures":
        return f"COULD NOT BE CHECKED ({fault.kind}): {fault.message}"
    return f"NOT VALID ({fault.kind}): {fault.message}"
