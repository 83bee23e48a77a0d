"""From a stored game to its mail: whom it goes to, which conversation it belongs to, and its picture."""

from contextlib import suppress

from adjudicator.advice import either
from adjudicator.desk import contacts
from adjudicator.desk.game import StoredGame
from adjudicator.desk.signing import Sent
from adjudicator.log.bodies import WITNESS
from adjudicator.log.canonical import sha256
from adjudicator.post.addresses import usable
from adjudicator.post.draft import Letter, as_draft
from adjudicator.post.records import record_of
from adjudicator.replay.judgement import Judgement
from adjudicator.text import one_line
from adjudicator.views.picture import position_png


def mark_of(judgement: Judgement, seat: str) -> str:
    """A name for all that a seat has to tell. It changes with each of its entries and notices, and their dice."""
    last = ""
    mine = False
    for entry in judgement.played.entries:
        mine = entry.body.seat == seat or (mine and entry.body.seat == WITNESS)
        if mine:
            last = entry.id
    return sha256(" ".join([last, *(it.id for it in judgement.notices if it.body.seat == seat)]).encode())


def has_fresh_notice(judgement: Judgement, seat: str) -> bool:
    return any(it.body.seat == seat and it.id not in judgement.played.taken for it in judgement.notices)


def recipients(game: StoredGame) -> list[str]:
    """The addresses that the player gave for this game, or else those that the others signed when they joined.

    The sender of a mail is never one of them, since anybody can forge that. An event's director comes last.
    """
    players = _given(game) or list(filter(None, _signed_addresses(game).values()))
    event = game.judgement.played.invitation.event
    director = usable(event.terms.email) if players and event else ""
    return list(dict.fromkeys(filter(None, (*players, director))))


def _given(game: StoredGame) -> list[str]:
    """The addresses that the player gave. One that its owner has since signed a change from gives way to the new."""
    signed = {seat: it for seat, it in _signed_addresses(game).items() if seat in game.judgement.played.players}
    moved = {old: new for seat, new in signed.items() if new for old in contacts.all_addresses(game.judgement, seat)}
    return [moved.get(address, address) for address in record_of(game).to]


def left_out(game: StoredGame) -> str | None:
    """A warning that names the players whom a mail to `recipients` does not reach, if it reaches anybody."""
    players = contacts.others(game)
    addresses = _signed_addresses(game)
    missed = [players[seat] for seat, address in addresses.items() if not address]
    if record_of(game).to or len(missed) in (0, len(addresses)):
        return None
    who = ", or to ".join(
        f"{it.name}, whose address {it.email} cannot be used" if it.email else f"{it.name}, who gave no address"
        for it in missed
    )
    how = either(f"with `adjudicator mail send {game.name}` and a --to for each", "when you send your move")
    return one_line(f"It is not addressed to {who}. Send them the move file yourself, or give all the addresses {how}.")


def _signed_addresses(game: StoredGame) -> dict[str, str]:
    """By each other player's seat; empty where the address is missing or unfit for an envelope."""
    return {seat: usable(contact.email) for seat, contact in contacts.others(game).items()}


def letter_of(sent: Sent) -> Letter:
    judgement = sent.judgement
    seat = sent.game.seat
    history = judgement.played
    thread = []
    author = history.entries[0].body.seat
    for entry in history.entries:
        if entry.body.seat not in (author, WITNESS):
            thread.append(entry.body.prev)
            author = entry.body.seat
    head = history.head
    if author != seat or has_fresh_notice(judgement, seat):
        thread.append(head)
        head = sha256(f"{head}{mark_of(judgement, seat)}".encode())
    chart = history.rules.chart()
    position = history.game.position()
    picture = None
    # The map may be the opponent's. One that cannot be drawn must not keep the move from going.
    with suppress(ValueError, OverflowError, OSError):
        if chart.cells if chart else position["pieces"]:  # a module's map has no picture but the players' own
            picture = position_png(chart, position, history.game.scene())
    return Letter(
        game=history.id,
        head=head,
        thread=thread,
        title=history.scenario.title,
        move_file=sent.text,
        file_name=sent.filename,
        picture=picture,
    )


def draft_of(sent: Sent) -> bytes:
    """A move as an `.eml` file, addressed as far as the addresses are known."""
    me = sent.game.profile.identity
    return as_draft(letter_of(sent), sender=usable(me.email) or None, name=me.name, to=recipients(sent.game))
