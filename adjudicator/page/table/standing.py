"""The standing orders of a draft's author, with the policies that each may have and what must be picked for those."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from adjudicator.page.table.sketch import Sketch
from adjudicator.ruleset.contract import Json
from adjudicator.ruleset.guide import Clause
from adjudicator.ruleset.verbs import Standing
from adjudicator.ruleset.words import Words
from adjudicator.text import capitalised

_ASK = ("ask", "ask", "Stop and ask me, which costs a mail.")


def orders(sketch: Sketch) -> Iterator[Json]:
    runner = sketch.draft.history.runner
    seat, guide = sketch.draft.seat, sketch.draft.game.guide()

    def now(kind: str, piece: str | None) -> str:
        setting = runner.standing.get((seat, kind, piece))
        if kind in sketch.hidden:
            return sketch.hidden[kind]
        return (
            f"{sketch.draft.evidence.text(setting)}" if isinstance(setting, int) else runner.policy(seat, kind, piece)
        )

    for kind, standing in runner.grammar.rules.standing.items():
        policies = [(name, verb.usage, verb.help) for name, verb in standing.policies.items()]
        clauses = {name: guide.clauses.get(f"{kind} {name}") or _clauses_of(name, usage) for name, usage, _ in policies}
        pieces = [piece for owner, it, piece in runner.standing if (owner, it) == (seat, kind) and piece]
        sealed = {it: isinstance(runner.standing.get((seat, kind, it)), int) for it in (None, *pieces)}
        yield {
            "kind": kind,
            "help": standing.help,
            "hidden": standing.hidden,
            "now": now(kind, None),
            "pieces": [(piece, now(kind, piece)) for piece in pieces],
            "policies": policies if standing.hidden else [*policies, _ASK],
            "clauses": {name: [asdict(it) for it in its] for name, its in clauses.items()},
            "by_unit": kind in guide.by_unit,
            "settings": [
                _setting(sketch, standing, clauses, now(kind, it)) | {"piece": it, "sealed": sealed[it]}
                for it in sealed
            ],
        }


def _clauses_of(policy: str, usage: str) -> Sequence[Clause]:
    """From a usage such as `toward HEX` or `ranked UNIT, UNIT...`."""
    wanted = usage.removeprefix(policy).strip()
    if wanted == "HEX":
        return [Clause("The hex", "hex")]
    if wanted.startswith("HEX"):
        return [Clause("The hexes, in order", "hexes")]
    if wanted.startswith("UNIT"):
        return [Clause("The units, in order", "mine")]
    return [Clause(f"Namely ({wanted.lower()})", "text")] if wanted else []


def _setting(sketch: Sketch, standing: Standing, clauses: dict[str, Sequence[Clause]], text: str) -> Json:
    """A policy as it was written, taken apart into the answers to its clauses, and put into words."""
    rules, guide = sketch.draft.history.rules, sketch.draft.game.guide()
    words = Words(text)
    policy = words.take(*sorted(standing.policies, key=len, reverse=True))
    if policy is None:
        return {"policy": "ask", "answers": [], "said": _ASK[2]}
    answers: list[list[str]] = [[] for _ in clauses[policy]]
    leads, index = [it.lead for it in clauses[policy]], 0
    while answers and not words.done:
        if lead := words.take(*filter(None, leads)):
            index = leads.index(lead)
            answers[index] += ["yes"] if clauses[policy][index].takes == "nothing" else []
        elif not words.take("and", "or", ","):
            answers[index].append(words.maybe_name(rules.pieces) or words.maybe_name(rules.places) or words.word(""))
    given = [
        f"{it.label}: {', '.join(map(guide.name, its))}."
        for it, its in zip(clauses[policy], answers, strict=True)
        if its
    ]
    said = [f"{capitalised(standing.policies[policy].help).rstrip('.')}.", *given]
    return {"policy": policy, "answers": answers, "said": " ".join(said)}
