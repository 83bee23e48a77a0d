"""The replay's sentences as the page and a mail word them: players by name, and none of the log's own terms."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from adjudicator.advice import either
from adjudicator.log.bodies import REFEREE, WITNESS
from adjudicator.log.keys import fingerprint, spoken_fingerprint
from adjudicator.replay.judgement import Judgement
from adjudicator.text import capitalised, one_line

_PLAIN = {
    "an entry that joins": "an answer to the invitation",
    "an entry": "a move",
    "entry": "move",
    "entries": "moves",
    "seat": "side",
    "takes the seat": "plays",
    "reseat notice": "notice of a substitute",
    "a reveal for the dice": "an answer, so that the dice can fall",
    "seeds that were committed": "secret numbers that were fixed",
    "seed": "secret number",
    "revealed": "gave away",
    "a disclosure": "the last mail, which shows what they kept hidden",
    "audit": "final check",
    "audited": "checked",
    "forks at": "has rival versions of",
    "fork": "clash of versions",
    "forks": "clashes of versions",
    "branch": "version",
    "branches": "versions",
}
_TERM = "|".join(sorted(_PLAIN, key=len, reverse=True))
_TIME = r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ"
# Where the replay's own sentences name a seat. A seat may be any word, so it is not replaced elsewhere.
_BEFORE_A_SEAT = "signed by|without|the seat|took both|finds that|in the name of|Ask"
_AFTER_A_SEAT = "wins?|shares?|forfeited|resigned|failed|has not passed|left|disclosed|declares"


def _names(judgement: Judgement) -> dict[str, str]:
    """A name is its owner's own choice, so one that could be taken for another's is given with its side."""
    players = judgement.history.players if judgement.history else {}
    chosen = {seat: one_line(player.name) for seat, player in players.items() if seat != WITNESS}
    folded = [name.casefold() for name in chosen.values()]

    def misleads(name: str) -> bool:
        return folded.count(name) > 1 or any(part in name for part in (REFEREE, WITNESS, "nobody"))

    names = {seat: f"{name} ({seat})" if misleads(name.casefold()) else name for seat, name in chosen.items()}
    return names | {REFEREE: "the referee", WITNESS: "the witness"}


def key_words(key: str) -> str:
    """The page shows a player only the fingerprint that is in digits."""
    return either(fingerprint(key), spoken_fingerprint(key))


def naming(judgement: Judgement) -> Callable[[str], str]:
    """What to call each seat."""
    names = _names(judgement)
    return lambda seat: either(seat, names.get(seat, seat))


def retold(judgement: Judgement, text: str) -> str:
    """A sentence that the replay made, with its seats called as `naming` calls them."""
    names = _names(judgement)
    seat = rf"(?:{'|'.join(map(re.escape, names))})(?![\w-])"
    seats = rf"{seat}(?:(?:, | and ){seat})*"

    def named(match: re.Match[str]) -> str:
        lead = (match[1] or "").replace("the seat", "the seat of")
        found = match[2] or match[3]
        return lead + re.sub(rf"(?<![\w-]){seat}", lambda it: names[it[0]], found) if found else match[0]

    pattern = rf'"[^"]*"|\b((?:{_BEFORE_A_SEAT}) )({seats})|(?<![\w-])({seats})(?= (?:{_AFTER_A_SEAT})\b)'
    return either(text, re.sub(pattern, named, text))


def plain(judgement: Judgement, text: str) -> str:
    """Names, and whatever is quoted from a player, stay as they were written."""
    names = "|".join(map(re.escape, _names(judgement).values()))

    def reworded(match: re.Match[str]) -> str:
        if term := match["term"]:
            words = _PLAIN[term.lower()]
            return capitalised(words) if term[0].isupper() else words
        if match["time"]:
            with suppress(ValueError):  # a signer may give any digits
                time = datetime.fromisoformat(match["time"])
                return f"{time.day} {time:%B %Y at %H:%M} UTC"
        return match[0]

    term = rf"(?P<term>(?ai:{_TERM}))(?![\w-]|\.\w)"  # and no part of a file's name
    return re.sub(rf'"[^"]*"|(?<![\w-])(?:(?:{names})(?!\w)|{term}|(?P<time>{_TIME}))', reworded, text)
