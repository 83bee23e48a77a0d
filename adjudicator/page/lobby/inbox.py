"""Whatever is dropped, pasted or chosen comes here, and is sorted by its kind."""

from collections.abc import Callable, Sequence
from dataclasses import asdict

from flask import Blueprint

from adjudicator.desk import exchange
from adjudicator.desk.game import StoredGame, claim_of
from adjudicator.desk.latecomers import SeatTaken
from adjudicator.errors import AdjudicatorError, Forked
from adjudicator.log.pool import Pool, game_of
from adjudicator.page import verdicts
from adjudicator.page.bodies import Files, Upload, named_logs
from adjudicator.page.lobby import backups, events, starting
from adjudicator.page.lobby.company import send_prepared
from adjudicator.page.lobby.listing import memo_of, noting
from adjudicator.page.lobby.refereeing import referees
from adjudicator.page.lobby.uploads import scenario_suffixes
from adjudicator.page.room import body, room
from adjudicator.post import witness
from adjudicator.post.extract import search
from adjudicator.ruleset.contract import Json

routes = Blueprint("inbox", __name__)

Sorter = Callable[[Sequence[Upload]], Json | None]


def _key(files: Sequence[Upload]) -> Json | None:
    starts = [file.data[:200].replace(b"\0", b"") for file in files]
    if any(b"PRIVATE KEY-----" in start for start in starts):
        return {"kind": "private key"}
    return {"kind": "public key"} if len(files) == 1 and starts[0].lstrip().startswith(b"ssh-ed25519 ") else None


def _scenario(files: Sequence[Upload]) -> Json | None:
    if (event := events.event_file(files)) is not None:
        return {"kind": "event", "name": event.name}
    return {"kind": "scenario"} if any(it.name.lower().endswith(scenario_suffixes()) for it in files) else None


def _games(files: Sequence[Upload]) -> Json | None:
    searches = [search(file.data, file.name) for file in files]
    logs = [log for found in searches for log in found.logs]
    damage = [error for found in searches for error in found.damage]
    if not any(map(game_of, logs)) and (scenario := _scenario(files)):  # asked second, since it loads every ruleset
        return scenario
    if not logs:
        return {"kind": "damaged", "message": str(damage[0])} if damage else None
    if (pairing := events.pairing_in(logs)) is not None:
        return {"kind": "pairing", "pairing": pairing}
    home = room().home
    games = {id: home.game_by_id(id) if id else None for id in map(game_of, logs)}
    if len(games) > 1:
        known = [log for log in logs if games[game_of(log)]]
        if not known:
            return {"kind": "verdict", **verdicts.verdicts(logs)}
        passed_over = ["Some of those files are not from your games. Drop each of them by itself."]
        return _received(known, passed_over if len(known) < len(logs) else [])
    (game,) = games.values()
    return _for_my_game(game, logs, list(map(str, damage))) if game else _for_no_game(logs)


# Each answers for files of its own kind, and gives None for others. `static/lobby/inbox.js` acts on the answer.
SORTERS: list[Sorter] = [backups.sorter, _key, _games]


@routes.post("/files")
def sort() -> Json:
    files = body(Files).files
    with room().lock:
        return next(filter(None, (sorter(files) for sorter in SORTERS)), {"kind": "other"})


def _for_no_game(logs: Sequence[bytes]) -> Json:
    """An invitation, a game of this player's to restore, or anybody's game to check."""
    home = room().home
    judgement = exchange.one_game(logs)
    if referees(judgement):
        return {"kind": "case", "game": judgement.played.id}
    if judgement.history is not None and not judgement.faults:
        if home.exists and claim_of(judgement, home.identity.key):
            return _received(logs, [])
        if judgement.stage == "joining":
            return {"kind": "invitation", "invitation": starting.invitation(judgement)}
    return {"kind": "verdict", "games": [verdicts.told(judgement)]}


def _for_my_game(game: StoredGame, logs: Sequence[bytes], notes: list[str]) -> Json:
    if memo_of(game.path).put_away and game.judgement.stage == "joining" and _has_a_new_join(game, logs):
        return {"kind": "withdrawn", "game": game.name}
    try:
        received = witness.receive(room().home, logs)
    except SeatTaken:
        return _answer_again(game, logs) or {"kind": "taken", "game": game.name}
    except Forked:
        return {"kind": "fork", "game": game.name}
    except AdjudicatorError as error:
        return {"kind": "refused", "game": game.name, "why": verdicts.why(error.kind), "message": str(error)}
    if received[0].changed or not received[0].other_answers:
        return _told(received, notes)
    late = received[0].other_answers[0]
    told = {"kind": "late", "game": game.name, "scenario": game.judgement.played.scenario.name, **asdict(late)}
    return (late.contested and _answer_again(game, logs)) or told


def _has_a_new_join(game: StoredGame, logs: Sequence[bytes]) -> bool:
    return any(it.body.join and id not in game.judgement.pool.entries for id, it in Pool(logs).entries.items())


def _answer_again(game: StoredGame, logs: Sequence[bytes]) -> Json | None:
    """The invitation as it stands after somebody else's answer, if a side is still free."""
    judgement = exchange.one_game(logs)
    if judgement.faults or judgement.stage != "joining":
        return None
    invitation: Json = starting.invitation(judgement) | {"name": game.name}
    invitation["warnings"].insert(
        0,
        f"You asked for {game.seat}, and somebody else has too. Nobody has done anything wrong. "
        f"If the inviter has told you that you were second, join again here, as {invitation['side']}.",
    )
    return {"kind": "invitation", "invitation": invitation}


def _received(logs: Sequence[bytes], notes: list[str]) -> Json:
    return _told(witness.receive(room().home, logs), notes)


def _told(received: Sequence[exchange.Received], notes: list[str]) -> Json:
    notes = [*notes, *(warning for it in received for warning in it.warnings)]
    last, send = _last_of(received), False
    for it in received:
        it.told()
        if it.changed:
            with noting(it.game) as memo:
                memo.put_away = False
            done = send_prepared(it.game)
            notes += done.get("notes", ())
            send = send or (it is last and done.get("send", False))
    found = {"kind": "received", "game": last.game.name, "since": since(last), "changed": last.changed, "notes": notes}
    return found | ({"send": True} if send else {})


def _last_of(received: Sequence[exchange.Received]) -> exchange.Received:
    return next((it for it in reversed(received) if it.changed), received[-1])


def since(received: exchange.Received) -> int | None:
    """The first entry that is worth playing back."""
    if not received.changed and not received.events:
        return None
    return max(received.since, len(received.judgement.events) - 2) if received.restored else received.since


@routes.post("/inbox")
def inbox() -> Json:
    """Moves and invitations only, with every refusal as a fault."""
    home = room().home
    named, notes = named_logs(body(Files).files)
    logs = [log for _, log in named]
    with room().lock:
        ids = {game_of(log) for log in logs}
        if len(ids) == 1 and not home.game_by_id(ids.pop() or ""):
            judgement = exchange.sound(exchange.one_game(logs))
            if judgement.stage == "joining" and judgement.played.seat_of(home.identity.key) is None:
                return {"invitation": starting.invitation(judgement)}
        received = witness.receive(home, logs)
    for it in received:
        it.told()
    last = _last_of(received)
    notes += [warning for it in received for warning in it.warnings]
    notes += [f"An attached file was saved as {path}" for it in received for path in it.files]
    notices = [it.body for it in last.notices if it.body.notice != "disclosure"]
    notes += [f"Notice from {it.seat}: {it.notice}. {it.text}" for it in notices]
    if not last.changed:
        notes.append("You already hold all of this.")
    return {"game": last.game.name, "since": since(last), "notes": notes}
