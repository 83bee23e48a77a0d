"""How games come into a home: by inviting, by joining, and by receiving move files."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from adjudicator.advice import either
from adjudicator.authoring import draft, notices
from adjudicator.authoring.draft import Author, Newcomer
from adjudicator.authoring.notices import Terms
from adjudicator.catalog import find_ruleset
from adjudicator.desk import (
    contacts,
    continuing,
    disclosing,
    disk,
    latecomers,
    matches,
    prepared,
    quota,
    replaced,
    second_seats,
    signing,
    upgrades,
)
from adjudicator.desk.game import StoredGame, claim_of
from adjudicator.desk.home import Home
from adjudicator.desk.shelf import files_held
from adjudicator.desk.signing import Sent, fresh, now
from adjudicator.errors import AdjudicatorError, BrokenChain, Forked, Malformed, OutOfTurn, error_of
from adjudicator.log.bodies import WITNESS
from adjudicator.log.keys import spoken_fingerprint
from adjudicator.log.lines import Notice
from adjudicator.log.pool import Pool, game_of, one_pool
from adjudicator.replay.history import History
from adjudicator.replay.judge import judge
from adjudicator.replay.judgement import Judgement
from adjudicator.replay.verdict import Fault
from adjudicator.ruleset.contract import Json
from adjudicator.ruleset.sources import Scenario
from adjudicator.ruleset.words import near
from adjudicator.text import one_line

_UNTOLD = "untold"  # a memo of what has been stored, and not yet shown to the player
_FILES_NAMED = 3


@dataclass(frozen=True)
class Received:
    """What was new. `events` do not include the dice that my own next entry will reveal: `signing.pad` has those."""

    game: StoredGame
    judgement: Judgement
    changed: bool
    since: int  # the first new entry
    events: Sequence[Json] = ()
    notices: Sequence[Notice] = ()
    files: Sequence[Path] = ()
    restored: bool = False
    warnings: Sequence[str] = field(default_factory=list)
    other_answers: Sequence[latecomers.OtherAnswer] = ()  # to the invitation. They were not stored

    def told(self) -> None:
        """Note that the player has been shown this. Until then, `receive` with `telling` gives it again."""
        self.game.memo(_UNTOLD).clear()


def refusal(fault: Fault, more: str = "") -> AdjudicatorError:
    return error_of(fault.kind, f"{fault.message} {more}".strip(), fault.entry, fault.seat, fault.rule)


def sound(judgement: Judgement) -> Judgement:
    """Raise its `rejection`, if it has one."""
    if judgement.rejection is not None:
        raise refusal(judgement.rejection)
    return judgement


def one_game(logs: Iterable[bytes]) -> Judgement:
    return judge(one_pool(logs), find_ruleset)


def people(judgement: Judgement) -> list[tuple[str, str]]:
    return [(player.name, player.key) for seat, player in judgement.played.players.items() if seat != WITNESS]


def new(
    home: Home,
    scenario: Scenario,
    name: str,
    *,
    seat: str | None = None,
    terms: Terms | None = None,
    continues: Judgement | None = None,
    follows: Judgement | None = None,
) -> Sent:
    """Write an invitation. With `continues` the new game starts from that one's head.

    `follows` is the first game of a match, of which this is to be the second.
    """
    identity = home.identity
    wanted = (seat or scenario.seats[0]).strip().lower()
    if wanted not in scenario.seats:
        hint = near(wanted, scenario.seats) or "choose one of them."
        raise Malformed(f'There is no seat "{wanted}". The seats are {", ".join(scenario.seats)}: {hint}')
    if terms is not None and terms.seat_keys.get(wanted, identity.key) != identity.key:
        raise Malformed(f"The side {wanted} is kept for another key. Choose your own{either(' with --seat', '')}.")
    history, attachments = notices.invite(
        scenario, find_ruleset(scenario.ruleset), terms or Terms(), follows.played.id if follows else fresh(), continues
    )
    author = Author(home.signer(), wanted, (), Newcomer(identity.name, fresh(), identity.email))
    pool = Pool()
    pool.admit(draft.write(history, author, "", now(), fresh()).entry)
    for attachment in attachments:
        pool.admit(attachment)
    judgement = sound(judge(pool, find_ruleset))
    with disk.locked(home.path):
        game = _place(home, judgement, name)
        game.store(judgement)
    continuing.note(home, game)
    if earlier := continues or follows:
        contacts.expect_again(game, earlier)
    sent = signing.resend(game)
    return Sent(game, judgement, sent.text, entry=judgement.played.entries[0], events=judgement.story())


def carry_on(home: Home, old: Judgement, name: str, seat: str | None = None) -> Sent:
    """Invite to a new game that goes on from the last entry of `old`, on the same terms."""
    history = sound(old).played
    invitation = history.invitation
    if old.stage != "playing":
        raise Malformed(f"That game is {old.stage}, and only one in play can be continued.")
    seat = seat or history.seat_of(home.identity.key)
    if seat is None:
        which = either("seat is yours with --seat", "side is yours")
        raise Malformed(f"Say which {which}: {', '.join(invitation.seats)}.")
    continuing.check(home, old, in_use={home.identity.key})
    terms = Terms(
        answer_hours=history.limit.answer,
        grace_hours=history.limit.grace,
        referee=history.referee,
        format=invitation.format,
    )
    return new(home, history.scenario, name, seat=seat, terms=terms, continues=old)


def rematch(home: Home, first: StoredGame, name: str | None = None) -> Sent:
    """Invite to the second game of a match: the same scenario and terms, with the sides swapped."""
    seat, terms = matches.second_game(home, first)
    name = home.free_name(f"{first.name[:40]}-return") if name is None else name
    return new(home, first.judgement.played.scenario, name, seat=seat, terms=terms, follows=first.judgement)


def cautions(home: Home, invitation: Judgement) -> list[str]:
    """What to tell a player before they join. Raises if the invitation would erase a part of a game that they hold."""
    strangers = home.strangers(people(invitation)) if home.exists else []
    return [*strangers, *continuing.cautions(home, invitation)]


def join(home: Home, invitation: Judgement, name: str | None = None) -> Sent:
    """Take the free seat of a game from `one_game`. Joining again gives the same answer again.

    If somebody else has taken the seat that this player asked for, they take the next in its place.
    """
    history = sound(invitation).played
    identity = home.identity
    with disk.locked(home.path):
        game = home.game_by_id(history.id)
        if game is not None and not latecomers.gives_way_to(game, invitation):
            if game.judgement.played.entries[0].signer == identity.key:
                raise OutOfTurn(_own_invitation(game))
            return signing.resend(game)
        if claim_of(invitation, identity.key) is not None:
            how = either("with `adjudicator receive FILE`", "by dropping its latest move onto this page")
            raise OutOfTurn(f"Your key already has a side in this game. Restore it {how}.")
        if invitation.stage != "joining":
            raise OutOfTurn(f"This game has no free {either('seat', 'side')}. Ask for a new invitation.")
        seat = history.unjoined[0]
        if seat == WITNESS:
            raise OutOfTurn("The game's dice witness has not yet joined. Ask the inviter to send the file again.")
        check_seat_is_mine(history, identity.key)
        warnings = cautions(home, invitation)
        matches.invited(home, invitation)
        newcomer = Newcomer(identity.name, fresh(), identity.email)
        author = Author(home.signer(), seat, invitation.to_take_in(seat, identity.key), newcomer)
        entry = draft.write(history, author, "", now(), fresh()).entry
        pool = invitation.pool.copy()
        pool.admit(entry)
        judgement = sound(judge(pool, find_ruleset, start=invitation))
        game = game or _place(home, judgement, name)
        with game.locked():
            game.forget_answer()
            game.store(judgement)
    home.meet(people(judgement))
    continuing.note(home, game)
    text = signing.resend(game).text
    return Sent(game, judgement, text, entry=entry, events=judgement.story(entry.body.n), warnings=warnings)


def _own_invitation(game: StoredGame) -> str:
    words = f"This is your own invitation, to {game.name}. Send it to your opponent, who joins"
    words += either(" (on this computer, with a --home of their own).", ".")
    if second_seats.obstacle(game) is None:
        words += f" To play a second side yourself, {either('add --second-seat', 'open the game')}."
    return words


def check_seat_is_mine(history: History, key: str) -> None:
    """Raise OutOfTurn if the invitation keeps the next free seat for somebody else, or a later one for this key."""
    seat = history.unjoined[0]
    kept = history.invitation.seat_keys
    if mine := [other for other in history.unjoined[1:] if kept.get(other) == key]:
        raise OutOfTurn(f"You are to play {mine[0]}, and {seat} must join first. Wait for that player's answer.")
    if kept.get(seat, key) != key:
        where = either("`adjudicator whoami` shows it", "it is under Settings")
        raise OutOfTurn(
            f"This invitation is for the player whose fingerprint is {spoken_fingerprint(kept[seat])}, and yours is "
            f"{spoken_fingerprint(key)}. Ask for a new invitation, and send your key: {where}."
        )


def receive(home: Home, logs: Iterable[bytes], name: str | None = None, *, telling: bool = False) -> list[Received]:
    """Verify and store what is new, game by game. A refused game is left as it was, and its error is raised last.

    A caller that is `telling` the player calls `Received.told` afterwards, so that a crash in between loses no story.
    """
    by_game: dict[str | None, list[bytes]] = {}
    for log in logs:
        by_game.setdefault(game_of(log), []).append(log)
    received = []
    errors = []
    for id, some in by_game.items():
        try:
            game = home.game_by_id(id) if id else None
            received.append(extend(game, some, telling=telling) if game else _restore(home, some, name))
        except AdjudicatorError as error:
            errors.append(error)
    if errors:
        raise errors[0]
    return received


def extend(game: StoredGame, logs: Sequence[bytes], *, telling: bool = False, quotas: int = 1) -> Received:
    """`receive`, for logs that are known to be of this game. No seat may pass `quotas` times its quota."""
    game = game.first
    with game.locked():
        before = game.judgement
        logs, other_answers = latecomers.sift(game, logs)
        judgement = game.extended(logs=logs)
        _check_acceptable(game, judgement, logs)
        held = [entry.id for entry in before.played.entries]
        entries = judgement.played.entries
        first_new = next((n for n, id in enumerate(held) if n >= len(entries) or entries[n].id != id), len(held))
        if judgement.refused != before.refused:
            for log in logs:
                game.keep_evidence(log)
        new_files = files_held(judgement) - files_held(before)
        changed = bool(new_files) or judgement.log(files=False) != before.log(files=False)
        since, noticed = _untold(game) if telling else (len(held), [])
        since = min(since, first_new)
        notices = [it for it in judgement.notices if it.id in noticed or it.id not in before.pool.notices]
        warnings = [it.words(game.name) for it in other_answers]
        for side in game.sides():
            warnings += replaced.news(before, judgement, side.profile.identity.key, side.seat)
        if any(it.free and not it.contested for it in other_answers):  # the latecomer needs the answer that stands
            disk.remove(game.last_move_path)
        if not changed and since == len(held) and not notices:
            game.write_state()
            return Received(game.side_to_move(), before, False, since, warnings=warnings, other_answers=other_answers)
        # An entry of mine that I did not hold means that this home is an old copy, and may be older still.
        restored = not game.own_keys().isdisjoint(entry.signer for entry in entries[first_new:])
        quota.check(before, judgement, times=quotas)
        if restored:
            disk.write(game.restored_path, b"")
            disk.remove(game.last_move_path)
        files = game.write_files(judgement, since, late=new_files)
        if telling:
            game.memo(_UNTOLD).write({"since": since, "notices": [notice.id for notice in notices]})
        game.store(judgement)
        second_seats.recover(game)
        if any(entry.signer == entries[0].signer for entry in entries[first_new:]):  # the inviter has played on
            game.note_taken("")
    warnings += [*game.profile.meet(people(judgement)), *upgrades.news(game), *contacts.news(before, judgement)]
    warnings += (warning for side in game.sides() for warning in prepared.tidy(side))
    if telling:
        warnings += _files_missing(judgement, since)
    if first_new < len(held):
        warnings.append(
            either(
                f"A fork was settled for the other branch: the entries from {first_new} on have been replaced.",
                "This game had two versions, and the other one was chosen. Its moves have replaced those that you had.",
            )
        )
    story, warnings = judgement.story(since), list(dict.fromkeys(warnings))
    return Received(
        game.side_to_move(), judgement, changed, since, story, notices, files, restored, warnings, other_answers
    )


def _check_acceptable(game: StoredGame, judgement: Judgement, logs: Sequence[bytes]) -> None:
    if (fault := judgement.rejection) is not None:
        more = f"{game.name} is unchanged."
        if fault.seat or fault.kind == "fork":
            kept = [game.keep_evidence(log) for log in logs]
            more += f" The evidence is in {kept[0].parent}."
        raise refusal(fault, more)
    if claim_of(judgement, game.profile.identity.key) is None:
        kept = [game.keep_evidence(log) for log in logs]
        raise Forked(
            f"In this file another key has your seat. {game.name} is unchanged; the file is in {kept[0].parent}."
        )
    if disclosing.is_revived(game.judgement, judgement, game.seat):
        kept = [game.keep_evidence(log) for log in logs]
        raise OutOfTurn(
            f"This file would bring {game.name} back to life, after you disclosed your cards and notes for its ending. "
            f"The game stays over, and the file is in {kept[0].parent}. If that is disputed, a referee can rule on it."
        )


def _untold(game: StoredGame) -> tuple[int, list[str]]:
    """The first entry, and the notices, that were stored and never shown. None if the player has moved since."""
    entries = game.judgement.played.entries
    memo = game.memo(_UNTOLD).read()
    since = memo.get("since", len(entries))
    if not game.own_keys().isdisjoint(entry.signer for entry in entries[since:]):
        return len(entries), []
    return since, memo.get("notices", [])


def _files_missing(judgement: Judgement, since: int) -> Iterator[str]:
    named = [file for entry in judgement.played.entries[since:] for file in entry.body.files]
    if missing := [one_line(file.name) for file in named if file.sha256 not in judgement.pool.attachments]:
        yield (
            f"This move file lacks some attached files, such as {', '.join(missing[:_FILES_NAMED])}. The game can do "
            f"without them. To get them, ask their sender for {either('`adjudicator export`', 'a copy')} of the game."
        )


def _restore(home: Home, logs: Sequence[bytes], name: str | None) -> Received:
    key = home.identity.key
    judgement = sound(one_game(logs))
    if claim_of(judgement, key) is None:
        if judgement.stage == "joining":
            how = either("adjudicator join FILE", "drop it onto this page by itself.")
            raise Malformed(f"This is an invitation to a game that you are not in. To accept it: {how}")
        raise BrokenChain(
            f"This file is from a game that your key has no {either('seat', 'side')} in. Check that it was meant for "
            f"you; {either('`adjudicator verify FILE`', 'Check a game')} reads any game."
        )
    with disk.locked(home.path):
        game = home.game_by_id(judgement.played.id)
        if game is None:
            game = _place(home, judgement, name)
            disk.write(game.restored_path, b"")
            game.write_files(judgement, 0)
            game.store(judgement)
            second_seats.recover(game)
        else:
            judgement = game.judgement
    last = max(len(judgement.events) - 2, 0)
    return Received(
        game,
        judgement,
        changed=True,
        since=0,
        events=judgement.story(last),
        notices=judgement.notices,
        restored=True,
        warnings=home.meet(people(judgement)),
    )


def _place(home: Home, judgement: Judgement, name: str | None) -> StoredGame:
    """An empty folder for a game, under the name given or one made from its scenario. The caller holds the lock."""
    history = judgement.played
    taken = {known.casefold() for known in home.sides()}
    folder = disk.safe_name(f"{history.scenario.name[:40]}-{history.id[:6]}" if name is None else name, "")
    flag = either(" with --name", "")
    if not folder:
        raise Malformed(f"A game's name needs some letters or digits. Choose another{flag}.")
    if folder.casefold() in taken:
        raise Malformed(f'You already have a game called "{folder}". Choose another name{flag}.')
    game = home.game_in(folder)
    disk.make_folder(game.path)
    for leftover in (game.last_move_path, game.restored_path):
        disk.remove(leftover)
    return game
