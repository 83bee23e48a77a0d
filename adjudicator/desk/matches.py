"""A match in a player's home: the two games that make it, and the terms of its second game."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from adjudicator.authoring.notices import Terms
from adjudicator.desk.game import StoredGame
from adjudicator.desk.home import Home
from adjudicator.errors import AdjudicatorError, Malformed, OutOfTurn
from adjudicator.log.bodies import WITNESS
from adjudicator.replay.history import History
from adjudicator.replay.judgement import Judgement
from adjudicator.replay.match import Match, leg_of, matches_among


def _seconds(home: Home, first: str) -> Iterator[StoredGame]:
    """The games here whose invitations cite this one, whether or not they have been answered."""
    for name, invitation in home.invitations():
        with suppress(AdjudicatorError):
            if invitation.nonce == first and home.game_in(name).judgement:
                yield home.game_in(name)


def partner(home: Home, game: StoredGame) -> StoredGame | None:
    """The other game of its match. If both players sent an invitation, it is the one that was answered."""
    history = game.judgement.played
    if (first := home.game_by_id(history.invitation.nonce)) is not None:
        earlier = first.replayed()
        return first if not earlier.faults and _returns(history, earlier.played) else None
    found = [it for it in _seconds(home, history.id) if _returns(it.judgement.played, history)]
    return min(found, key=lambda it: it.judgement.stage == "joining", default=None)


def standing(game: StoredGame, other: StoredGame) -> Match | None:
    """None until the second game has been joined."""
    return next(iter(matches_among([leg_of(game.judgement), leg_of(other.judgement)])), None)


def _returns(second: History, first: History) -> bool:
    """Whether a game begins from the first one's set-up, and each player who has joined it has changed sides."""
    seats, invitation = first.invitation.seats, second.invitation
    if invitation.scenario != first.invitation.scenario or invitation.continues or len(seats) != 2 or first.unjoined:
        return False
    held = {key: seat for key, (seat, _) in first.former_keys.items()} | {first.players[it].key: it for it in seats}
    first_keys = {it.body.seat: it.body.join.key for it in reversed(second.entries) if it.body.join}
    return all(held.get(key) in set(seats) - {seat} for seat, key in first_keys.items() if seat in seats)


def can_begin(game: StoredGame) -> bool:
    history = game.judgement.played
    return len(history.invitation.seats) == 2 and not history.unjoined


def second_game(home: Home, game: StoredGame) -> tuple[str, Terms]:
    """This player's seat in the second game of the match, and its terms. Raises if there cannot be one."""
    history = game.judgement.played
    invitation = history.invitation
    if len(invitation.seats) != 2:
        raise Malformed(f"A match is for two players, and {game.name} has {len(invitation.seats)} sides.")
    if history.unjoined:
        raise OutOfTurn(f"Nobody has joined {game.name} yet. Begin the second game once your opponent has.")
    if (other := partner(home, game)) is not None:
        raise OutOfTurn(f"{game.name} is part of a match already, whose other game is {other.name}.")
    swap = dict(zip(invitation.seats, reversed(invitation.seats), strict=True))
    keys = {swap[seat]: history.players[seat].key for seat in swap} if invitation.format > 1 else {}
    return swap[game.seat], same_terms(history, keys)


def same_terms(history: History, seat_keys: Mapping[str, str]) -> Terms:
    """Those of a further game between the same players."""
    invitation = history.invitation
    witness = history.players.get(WITNESS)
    return Terms(  # an event's terms bind, whatever has changed in the first game since
        answer_hours=invitation.answer_hours,
        grace_hours=invitation.grace_hours,
        referee=invitation.referee if invitation.event else history.referee,
        witness_url=invitation.witness_url if invitation.event else history.witness_url,
        witness_key=invitation.witness_key if invitation.event or not witness else witness.key,
        format=invitation.format,
        seat_keys=seat_keys,
        event=invitation.event,
    )


def invited(home: Home, invitation: Judgement) -> str | None:
    """What a joiner is told of an invitation that cites a game of theirs. Raises if its match has two games already."""
    history = invitation.played
    if not home.exists or (first := home.game_by_id(history.invitation.nonce)) is None:
        return None
    earlier = first.judgement.played
    if not _returns(history, earlier) or first.seat in history.unjoined:
        return f"This cites {first.name}, but its set-up or its sides are wrong for a match. It is a single game."
    other = partner(home, first)
    if other is not None and other.judgement.stage != "joining" and other.judgement.played.id != history.id:
        raise OutOfTurn(f"The match that {first.name} belongs to has its other game already: {other.name}.")
    if other is not None and other.judgement.played.id != history.id:
        return (
            f"This is the second game of a match that began with {first.name}. You have sent an invitation to it too, "
            f"{other.name}. Only one of them may be joined, so agree with your opponent which."
        )
    return f"This is the second game of a match that began with {first.name}, with the sides swapped."
