"""The verbs for cups. They share `draw` with decks."""

from collections.abc import Iterator
from functools import partial

from adjudicator.games.open_table.box import Box
from adjudicator.games.open_table.cups import Return, Withdraw
from adjudicator.games.open_table.orders import TableOrder
from adjudicator.rulekit import Verb, Words
from adjudicator.rulekit.unpublished import Unreadable
from adjudicator.text import listed


def verbs(box: Box) -> Iterator[Verb[TableOrder]]:
    if box.cups:
        yield Verb("return COUNTER[, COUNTER] [to CUP]", "Put counters into a cup.", partial(_return, box))
        yield Verb(
            "withdraw COUNTER[, COUNTER] [from CUP]", "Set counters aside, out of a cup.", partial(_withdraw, box)
        )
        yield Verb("refill [CUP]", "Put back every counter drawn.", lambda words: Return(cup_named(box, words), ()))


def cup_named(box: Box, words: Words) -> str:
    if words.done and len(box.cups) == 1:
        return next(iter(box.cups))
    return words.name(box.cup_names)


def _return(box: Box, words: Words) -> Return:
    return Return(*_counters(box, words))


def _withdraw(box: Box, words: Words) -> Withdraw:
    return Withdraw(*_counters(box, words))


def _counters(box: Box, words: Words) -> tuple[str, tuple[str, ...]]:
    """`COUNTER, COUNTER [to CUP]`, as the cup and that cup's spelling of each."""
    written = words.names(box.counter_names)
    words.take("to", "into", "from")
    holding = [cup for cup, names in box.cup_counters.items() if all(map(names.get, written))]
    cup = holding[0] if words.done and len(holding) == 1 else cup_named(box, words)
    if cup not in holding:
        raise Unreadable(f"{listed(written)}: not among the counters of {cup}")
    return cup, tuple(box.cup_counters[cup].get(name) or name for name in written)
