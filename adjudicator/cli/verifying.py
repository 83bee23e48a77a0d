"""The work of `verify`, apart from its parser."""

from collections.abc import Sequence
from pathlib import Path

# Python takes its stack in small pieces. From deep among our imports, loading pydantic crosses the end of one
# thousands of times, which can add a tenth to the command. So it is loaded first.
import pydantic.fields  # noqa: F401

from adjudicator.catalog import compared, find_ruleset
from adjudicator.cli import shell
from adjudicator.cli.verdicts import match_lines, verdict_lines
from adjudicator.errors import AdjudicatorError, Malformed, exit_status
from adjudicator.log.pool import pools_of
from adjudicator.replay.judge import judge_files
from adjudicator.replay.judgement import Judgement
from adjudicator.replay.signatures import check_signatures
from adjudicator.replay.verdict import Fault, Verdict
from adjudicator.ruleset.contract import Json


def verify(files: Sequence[Path], state: Path | None = None, *, no_rules: bool = False) -> None:
    if no_rules and state is not None:
        raise Malformed("The state file needs the rules. Leave out either --state or --no-rules.")
    judgements = []
    try:
        logs = shell.logs_in(files)
        if no_rules:
            verdicts = [check_signatures(pool) for pool in pools_of(logs)]
        else:
            judgements = judge_files(logs, find_ruleset)
            verdicts = [compared(judgement, brief=not shell.settings.json) for judgement in judgements]
    except AdjudicatorError as error:
        verdicts = [Verdict(valid=False, fault=Fault.of(error))]
    if state is not None and len(verdicts) > 1:
        raise Malformed(f"These files hold {len(verdicts)} games, and --state is for one.")
    if state is not None and verdicts[0].valid:
        shell.write(state, judgements[0].state.model_dump_json(indent=1).encode() + b"\n")
    faults = [verdict.fault for verdict in verdicts if verdict.fault]
    shell.settings.status = max((exit_status(fault.kind) for fault in faults), default=0)
    data = [verdict.model_dump() for verdict in verdicts] if shell.settings.json else [{}]
    several = {"valid": not faults, "games": data, "fault": faults[0].model_dump() if faults else None}
    lines = [line for verdict in verdicts for line in verdict_lines(verdict)]
    several["matches"], told = _matches(judgements) if len(judgements) > 1 else ([], [])
    lines += told
    shell.emit(data[0] if len(data) == 1 else several, *lines, f"Next: {_next_step(verdicts, no_rules)}.")


def _matches(judgements: Sequence[Judgement]) -> tuple[list[Json], list[str]]:
    """As data, and as lines."""
    from adjudicator.replay.match import leg_of, matches_among

    matches = matches_among(map(leg_of, judgements))
    return [match.model_dump() for match in matches], [line for match in matches for line in match_lines(match)]


def _next_step(verdicts: list[Verdict], no_rules: bool) -> str:
    if any(verdict.rules_missing for verdict in verdicts):
        return "get what is missing, or add --no-rules for a verdict on the signatures alone"
    if any(verdict.fault for verdict in verdicts):
        return "do as the fault says; `adjudicator referee review` weighs a dispute"
    if no_rules:
        return "verify again without --no-rules, to check the moves too"
    return "`adjudicator replay FILE` tells the story"
