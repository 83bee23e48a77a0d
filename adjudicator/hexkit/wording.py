"""Small turns of phrase that the stories and refusals of several games share."""

from collections.abc import Iterable

from adjudicator.text import listed


def half_points(halves: int) -> str:
    """A cost that is kept in half points, as players count it: `3`, `2.5`."""
    return f"{halves // 2}.5" if halves % 2 else str(halves // 2)


def printed(*values: object) -> str:
    """The values along the foot of a counter, such as `4-?-8`. None is a value that is not known."""
    return "-".join("?" if value is None else str(value) for value in values)


def lacking(*gaps: tuple[bool, str, Iterable[str]]) -> dict[str, str]:
    """For `Rules.unchecked`. Each gap is whether the pack lacks something, what that is, and the rules that need it."""
    lacks: dict[str, list[str]] = {}
    for missing, what, rules in gaps:
        for rule in rules if missing else ():
            lacks.setdefault(rule, []).append(what)
    return {rule: listed(what) for rule, what in lacks.items()}


def signed(modifiers: Iterable[tuple[str, int]]) -> list[str]:
    """`+2 bocage` and `-1 leadership`, without those that are nought."""
    return [f"{amount:+} {name}" for name, amount in modifiers if amount]
