"""Names for what a module holds, so that an order can tell each thing from every other, and whose it is."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from adjudicator.games.open_table.module.atlas import typable
from adjudicator.games.open_table.module.kit import SPARE
from adjudicator.games.open_table.own_file import seat_name
from adjudicator.ruleset.words import fold, squash

_NOT_PLAYERS = re.compile(
    r"solit|\bsolo\b|referee|observ|moderat|umpire|spectat|witness|game ?master|hot ?seat|^gm$|^both|^all sides"
    r"|arbitr|espectador|spettator|osservat|schiedsrichter|spielleiter|beobachter|zuschauer"
    r"|соло|наблюдател|судья|ソロ|観戦|单人|單人|旁观|裁判"
)
_ALSO = {"fran": "fren", "spai": "span", "pola": "poli", "conf": "csa", "unio": "usa", "sovi": "russ"}
_STEM = 4  # letters, so that Allied is of the Allies, and German of the Germans


class Namer:
    """The second thing of a name is `NAME (2)`."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(map(squash, taken))
        self._counts: Counter[str] = Counter()

    def fresh(self, name: str) -> str:
        name = name.replace(" (new ", " [new ") if SPARE.fullmatch(name) else name
        key, found = squash(name), name
        while squash(found) in self._taken:
            self._counts[key] += 1
            found = typable(name, str(self._counts[key] + 1))
        self._taken.add(squash(found))
        return found


def latin(text: str) -> str:
    """Its words in small letters with no accents. `StepLoss` and `step_loss` are each two."""
    return seat_name(re.sub("(?<=[a-z])(?=[A-Z])", " ", text[:400])).replace("-", " ")


def seats_of(sides: Sequence[str]) -> dict[str, str]:
    """The seat for each side that is a player's. A module with fewer than two gets a first and a second."""
    seats: dict[str, str] = {}
    for side in sides:
        if not _NOT_PLAYERS.search(latin(side) or side.lower()):
            seat = seat_name(side)[:32].strip("-")
            usable = seat[:1].isalpha() and seat not in seats.values()
            seats[side] = seat if usable else f"side-{len(seats) + 1}"
    return seats


class Sides:
    """A module seldom says whose a piece is, but it mostly names a side in the piece's prototype, marker or palette."""

    def __init__(self, seats: dict[str, str]) -> None:
        """`seats` has the seat for each of the module's sides."""
        self.seats = seats
        stems = {seat: _stems(side) | _initials(side) | _others(side) for side, seat in seats.items()}
        shared = Counter(stem for each in stems.values() for stem in each)
        self._by_stem = {stem: seat for seat, each in stems.items() for stem in each if shared[stem] == 1}

    def exactly(self, sides: Iterable[str]) -> str | None:
        """The seat, if just one of these is a player's side."""
        seats = {self.seats[side] for side in sides if side in self.seats}
        return seats.pop() if len(seats) == 1 else None

    def named_in(self, *clues: str) -> str | None:
        """The seat from the first of these texts that speaks of just one side."""
        for clue in clues:
            seats = {self._by_stem[stem] for stem in _stems(clue) if stem in self._by_stem}
            if len(seats) == 1:
                return seats.pop()
        return None


def _stems(text: str) -> set[str]:
    return {word[:_STEM] for word in re.findall(r"[^\W\d_]{2,}", fold(text))} - {"the", "of", "and"}


def _initials(side: str) -> set[str]:
    words = fold(side).split()
    return {"".join(word[0] for word in words)} if len(words) > 1 else set()


def _others(side: str) -> set[str]:
    """Other stems that speak of it, as French does of France."""
    return {_ALSO[stem] for stem in _stems(side) if stem in _ALSO}
