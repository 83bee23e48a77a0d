"""Where each player is now written to. A new address is told by a notice, or in format 1 by a remark."""

from collections.abc import Mapping
from typing import NamedTuple

from adjudicator.authoring.draft import Draft
from adjudicator.desk.game import StoredGame
from adjudicator.log.bodies import WITNESS
from adjudicator.replay.judgement import Judgement
from adjudicator.text import one_line

UNTOLD = "new-address"  # a memo of an address that waits for its remark
_EXPECTED = "expected"  # a memo of those for whom an invitation was written

_REMARK = "say My address is now "


class Contact(NamedTuple):
    name: str
    email: str


def expect(game: StoredGame, by_seat: Mapping[str, Contact]) -> None:
    game.memo(_EXPECTED).write(dict(by_seat))


def expect_again(game: StoredGame, earlier: Judgement) -> None:
    """Expect the players of the game that this one continues, or with which it makes a match."""
    invitation, old = game.judgement.played.invitation, earlier.played
    were = {seat: seat if invitation.continues else game.seat for seat in invitation.seats}
    were |= {seat: was for seat, key in invitation.seat_keys.items() if (was := old.seat_of(key))}
    expect(game, {seat: Contact(old.players[was].name, address_of(earlier, was)) for seat, was in were.items()})


def others(game: StoredGame) -> dict[str, Contact]:
    """By seat, the other players, and the next to join if it is known who that will be."""
    judgement = game.judgement
    history, expected = judgement.played, game.memo(_EXPECTED).read()
    found = {seat: Contact(it.name, address_of(judgement, seat)) for seat, it in history.players.items()}
    found |= {seat: Contact(*expected[seat]) for seat in history.unjoined[:1] if seat in expected}
    return {seat: it for seat, it in found.items() if seat not in (*game.own_seats(), WITNESS)}


def addressees(game: StoredGame) -> list[Contact]:
    """Whom to send the game to now. While a side is free, that is whoever takes it."""
    history, known = game.judgement.played, others(game)
    if not history.unjoined:
        return list(known.values())
    stranger = "your opponent" if len(history.invitation.seats) == 2 else "the next player to join"
    return [known.get(history.unjoined[0], Contact(stranger, ""))]


def all_addresses(judgement: Judgement, seat: str) -> list[str]:
    """Those that the seat's present key has signed, the latest last. The first, from its join, may be empty."""
    history = judgement.played
    player = history.players[seat]
    if history.invitation.format == 1:
        lines = (line for entry in history.entries if entry.signer == player.key for line in entry.body.orders)
        return [player.email, *(line.removeprefix(_REMARK) for line in lines if line.startswith(_REMARK))]
    notices = (it.body for it in judgement.notices if it.signer == player.key)
    return [player.email, *(body.email for body in notices if body.notice == "address")]


def address_of(judgement: Judgement, seat: str) -> str:
    return all_addresses(judgement, seat)[-1]


def announcement(game: StoredGame, draft: Draft) -> str | None:
    """The line that this entry should add. Alone it would replace its author's plan, so it goes only with orders."""
    email = game.memo(UNTOLD).read().get("email")
    if not email or not draft.applying.has_orders or draft.seat not in draft.base.players:
        return None
    return None if email == address_of(game.judgement, draft.seat) else f"{_REMARK}{email}"


def news(before: Judgement, after: Judgement) -> list[str]:
    known = before.played.players
    seats = [seat for seat, it in after.played.players.items() if seat in known and known[seat].key == it.key]
    return [
        one_line(f"{known[seat].name} has a new address, {address_of(after, seat)[:254]}. Send your moves there.")
        for seat in seats
        if address_of(after, seat) != address_of(before, seat)
    ]
