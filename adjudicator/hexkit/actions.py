"""What a check makes of an order. It builds an action and changes nothing, or else it finds a bar."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple, TypeVar

from adjudicator.rulekit import Ask, Order, Refusal

T = TypeVar("T")

Action = Callable[[], Awaitable[None] | None]
"""A plain function, or a coroutine function if it rolls dice or asks for a decision."""


async def carry_out(action: Action) -> None:
    unfinished = action()
    if unfinished is not None:
        await unfinished


async def until_answered(ask: Ask[T | Action]) -> T:
    """Put a decision again after each action that it gives, until it gives anything else."""
    while callable(answer := await ask):
        await carry_out(answer)
    return answer


class Bar(NamedTuple):
    """A rule, and how it would be broken. It serves both to refuse an order and to leave out an option.

    It is cheaper than a Refusal, for searches that meet hundreds.
    """

    rule: str
    why: str

    def refusal(self, piece: str | None = None, hint: str | None = None) -> Refusal:
        return Refusal(self.rule, self.why, piece=piece, hint=hint)


def refuse_if(bar: Bar | None, piece: str | None = None) -> None:
    if bar:
        raise bar.refusal(piece)


def breach_if(order: Order[object], bar: Bar | None, piece: str | None = None) -> None:
    """As `refuse_if`, where the rule may be waived."""
    if bar:
        order.breach(*bar, piece=piece)


def first_hex(order: Order[object], names: Sequence[str], barred: Callable[[str], Bar | None]) -> str:
    """The first hex of an order's list that is not barred."""

    def check(name: str) -> str:
        refuse_if(barred(name))
        return name

    return order.first(names, check)
