"""What a fuzz target is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

Mutate = Callable[[bytes, Random], bytes]


@dataclass(frozen=True)
class Case:
    """One place to put input, such as one sheet of one game's pack. `read` may raise only an AdjudicatorError."""

    name: str
    seeds: Sequence[bytes]
    read: Callable[[bytes], object]
    mutate: Mutate | None = None  # what knows the input's structure
    raw: bool = True  # whether atheris's own changes to bytes are worth trying too
