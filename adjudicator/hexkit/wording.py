"""Small turns of phrase that the stories and refusals of several games share."""

from collections.abc import Iterable


def half_points(halves: int) -> str:
    """A cost that is kept in half points, as players count it: `3`, `2.5`."""
    return f"{halves // 2}.5" if halves % 2 else str(halves // 2)


def printed(*values: object) -> str:
    """The values along the foot of a counter, such as `4-?-8`. None is a value that is not known."""
    return "-".join("?" if value is None else str(value) for value in values)


def signed(modifiers: Iterable[tuple[str, int]]) -> list[str]:
    """`+2 bocage` and `-1 leadership`, without those that are nought."""
    return [f"{amount:+} {name}" for name, amount in modifiers if amount]
