"""Whether a game that continues another may be trusted: it must not be a way to be rid of a move or a roll."""

from collections.abc import Iterator
from contextlib import suppress

from adjudicator.advice import either
from adjudicator.catalog import find_ruleset
from adjudicator.desk.game import StoredGame
from adjudicator.desk.home import CONTINUED, Home
from adjudicator.errors import AdjudicatorError, Forked, OutOfTurn
from adjudicator.log.keys import spoken_fingerprint
from adjudicator.log.pool import Pool
from adjudicator.replay.history import History
from adjudicator.replay.judge import judge
from adjudicator.replay.judgement import Judgement
from adjudicator.text import count, one_line


def cautions(home: Home, invitation: Judgement) -> list[str]:
    """What a joiner must be told of the game that an invitation continues. Raises if it drops what the joiner holds."""
    new = invitation.played
    if (cited := new.invitation.continues) is None:
        return []
    old = judge(Pool([invitation.pool.attachments[cited.log].data]), find_ruleset)
    key = home.identity.key if home.exists else ""
    check(home, old, in_use={key, *(player.key for player in new.players.values())}, besides=new.id)
    if is_swap(old.played, new):
        if why := why_not_swap(old.played):
            raise OutOfTurn(f"This would swap the sides of a game in which that cannot be done. {why}")
        found = [f"{swap_words(old.played, new)} By joining, you agree."]
    else:
        _check_same_side(old.played, new, key)
        found = []
    found += _changed_terms(old.played, new)
    if home.game_by_id(cited.game) is None:
        found.append(
            f"This continues a game that is not kept here, from its entry {len(old.events) - 1} ({cited.head[:12]}). "
            "Check in your own mail that the game went no further, or a move or a roll may have been dropped."
        )
    if (asking := old.played.asking) is not None:
        found.append(
            f"The dice asked for in entry {asking.n} of the old game will be rolled afresh. "
            f"{asking.waiting[-1]} may have seen them already."
        )
    return found


def check(home: Home, old: Judgement, in_use: set[str], besides: str = "") -> None:
    """Raise unless `old` is all of that game that this home knows of. `in_use` are keys that are not lost."""
    history = old.played
    if (game := home.game_by_id(history.id)) is not None:
        _check_is_latest(game, old)
    if (other := _earlier_continuation(home, history.id, besides)) is not None:
        raise OutOfTurn(
            f"That game was continued already, as {other.name}, where dice have since been rolled. "
            f"Going back would erase them. Continue {other.name} instead."
        )
    if history.asking is not None and history.players[history.asking.waiting[0]].key in in_use:
        raise OutOfTurn(
            f"A roll of the old game waits for {history.asking.waiting[0]}, whose key is not lost. Continuing would "
            "erase that roll. Answer it in the old game first, and continue from the file that this gives."
        )


def note(home: Home, new: StoredGame) -> None:
    """Have the game that this one continues point to it, for as long as nobody plays on in the old one."""
    cited = new.judgement.played.invitation.continues
    if cited is not None and (old := home.game_by_id(cited.game)) is not None:
        old.memo(CONTINUED).write({"as": new.name, "head": old.judgement.played.head})


def _check_is_latest(game: StoredGame, old: Judgement) -> None:
    whole = game.extended(logs=[old.log(files=False)])
    send = either(f"`adjudicator export {game.name} -o FILE` writes", "the game's menu gives you")
    mend = f"A game must be continued from its latest file, which {send}."
    if whole.rejection is not None:
        raise Forked(f"The game that this continues is not {game.name} as you hold it. {whole.rejection.message}")
    if whole.over:
        raise OutOfTurn(f"This would continue {game.name}, which is over.")
    if whole.played.head != old.played.head:
        rolled = max(len(whole.played.rolls) - len(old.played.rolls), 0)
        raise OutOfTurn(
            f"This would continue {game.name} from entry {len(old.events) - 1}, but you hold it up to entry "
            f"{len(whole.events) - 1}. That would erase the later moves, and {count(rolled, 'die', 'dice')}. {mend}"
        )


def _earlier_continuation(home: Home, old: str, besides: str) -> StoredGame | None:
    """Another game here that continues the same one, and in which dice have been asked for."""
    for name, invitation in home.invitations():
        with suppress(AdjudicatorError):
            if invitation.continues and invitation.continues.game == old:
                history = home.game_in(name).judgement.played
                if history.id != besides and (history.rolls or history.asking is not None):
                    return home.game_in(name)
    return None


def is_swap(old: History, new: History) -> bool:
    """Whether the new game keeps its seats for the old one's players, and not each for the player who had it."""
    held = {seat: old.players[seat].key for seat in old.invitation.seats}
    kept = new.invitation.seat_keys
    return kept != held and sorted(kept.values()) == sorted(held.values())


def why_not_swap(history: History) -> str | None:
    """A swap must lose nothing: a continued game rolls a waiting roll afresh, and voids every sealed note."""
    if history.invitation.event is not None:
        return "In an event, the director gives out the sides."
    if history.runner.stop.kind != "decision" or history.asking or history.proposal or history.runner.plan:
        return "A roll, a card, a plan or a proposal is still waiting for an answer. Swap sides once that is settled."
    for (seat, label), note in history.game.notes.items():
        if note.text is None:
            return f'The note "{label}" of {seat} is still sealed, and a swap would void it. Have it opened first.'
    record, hides = history.hidden_record, any(piece.get("hidden") for piece in history.game.position()["pieces"])
    if hides and any((n, "") not in record.opened for n in range(len(record.notes))):
        return "Hidden pieces have had orders, and a swap would lose where they are. Start a new game instead."
    return None


def swap_words(old: History, new: History) -> str:
    names = {player.key: one_line(player.name) for player in old.players.values()}
    sides = ", ".join(f"{names[key]} plays {seat}" for seat, key in new.invitation.seat_keys.items())
    cards = " Every hand is dealt again." if old.rules.decks else ""
    return f"This swaps the sides: {sides}. The board and each side's score stay as they are.{cards}"


def _check_same_side(old: History, new: History, key: str) -> None:
    mine = old.seat_of(key)
    if mine is not None and new.unjoined and mine not in new.unjoined:
        raise OutOfTurn(f"You play {mine} in the game that this continues, and here another key has taken that side.")


def _changed_terms(old: History, new: History) -> Iterator[str]:
    if new.referee != old.referee:
        referee = f"a referee with the fingerprint {spoken_fingerprint(new.referee)}" if new.referee else "no referee"
        yield f"This game has {referee}, unlike the one that it continues."
    if new.limit != old.limit:
        yield "This game allows another time for an answer than the one that it continues."
    if new.witness_url and new.witness_url != old.witness_url:
        yield f"This game takes its dice from the witness at {new.witness_url}, unlike the one that it continues."
