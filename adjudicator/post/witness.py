"""The one way by which a player joins, receives and signs, which keeps the game in step with its witness, if any.

A witness answers one history only. So a player who has seen a roll there can dodge it only by mailing another history,
and comparing with the witness before every signature turns that into the proof of a fork. The witness is trusted with
nothing but its seeds.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from adjudicator import limits
from adjudicator.advice import either
from adjudicator.authoring.notices import Terms
from adjudicator.desk import disclosing, exchange, letter, signing, upgrades
from adjudicator.desk.game import StoredGame
from adjudicator.desk.home import Home
from adjudicator.desk.signing import Sent
from adjudicator.desk.telling import as_read, worth_telling
from adjudicator.errors import AdjudicatorError, BadSignature, Forked, Malformed, OutOfTurn, Unsupported
from adjudicator.log.bodies import WITNESS
from adjudicator.log.canonical import sha256
from adjudicator.log.pool import Pool, game_of
from adjudicator.post.errors import Undelivered
from adjudicator.post.witness_client import Behind, TurnedAway, WitnessClient, about, check_url
from adjudicator.protocol import seating
from adjudicator.replay.history import History
from adjudicator.replay.judgement import Judgement
from adjudicator.text import one_line

_BATCH_BYTES = 4 * limits.MIB
_UNDER_WAY = "move-under-way"  # a memo of the orders being signed, until the player has their file


class Unseen(OutOfTurn):
    """The witness had entries that the player had not seen. They are stored, and nothing was signed."""

    def __init__(self, received: exchange.Received) -> None:
        events = as_read(worth_telling(received.events), received.game.judgement.played.rules.spelt)
        news = "".join(f"\n{one_line(event['text'])}" for event in events)
        what = either("entries", "moves")
        super().__init__(
            f"These orders were not signed, because the witness had {what} that you had not seen:{news}\n"
            f"Look at {either(f'`adjudicator show {received.game.name}`', 'the game')}, and then move again."
        )
        self.received = received


def has_witness(judgement: Judgement) -> bool:
    return judgement.played.invitation.dice == "witness"


def with_witness(game: StoredGame) -> StoredGame:
    """Raise unless the game has one."""
    if not has_witness(game.judgement):
        raise Malformed(f"{game.name} has no witness: its dice come from the players. A game gets one when it begins.")
    return game


def witnessed(terms: Terms, url: str) -> Terms:
    """The terms with the witness at `url`, whose key they pin. Raises `Undelivered` if none answers there."""
    url = check_url(url)
    witness = about(url)
    if witness.format < terms.format:
        raise Unsupported(
            f"The witness at {url} reads format {witness.format}, and this game needs format {terms.format}. "
            "Ask whoever runs it to upgrade, or start a game "
            + either(f"with --format {witness.format}.", "for the first version of the program.")
        )
    return replace(terms, witness_url=url, witness_key=witness.key)


def ask_for(game: StoredGame, url: str) -> Sent:
    """Sign a request for another witness. It takes the seat once every player has asked for the same one."""
    history = game.judgement.played
    terms = witnessed(Terms(format=history.invitation.format), url)
    key = terms.witness_key
    if history.seat_of(key) or key in history.former_keys or game.judgement.stage != "playing":
        raise Malformed("A witness can be replaced only during play, and by one whose key is new to the game.")
    if game.judgement.waiting_for == WITNESS:
        with suppress(AdjudicatorError):  # if the old one still answers, the dice that it owes are kept
            consult(game)
    return signing.give_notice(game, "new-witness", {"url": terms.witness_url, "key": key})


def edition_at_witness(history: History) -> int:
    """The latest edition of the game's rules that its witness says it has. 0 if it has no witness, or none answers."""
    with suppress(Undelivered):
        return about(history.witness_url).editions.get(history.ruleset.name, 0) if history.witness_url else 0
    return 0


def consult(game: StoredGame) -> exchange.Received:
    """Bring the witness up to date, and verify and store what it adds. This signs nothing, and is safe to repeat.

    Raises `Undelivered` if it cannot be reached, refuses, or withholds the entry that it owes, and `Forked` only with
    the two signed entries in hand.
    """
    judgement = game.judgement
    client = _client(game)
    entries = judgement.played.entries
    shared = max((entry.body.n + 1 for entry in entries if entry.signer == client.key), default=0)
    try:
        try:
            news = judgement.log(since=shared, files=False)
            # A witness takes a game that is new to it only whole.
            for batch in _batches(news) if shared else [news]:
                answer = client.exchange(batch, len(entries) - 1)
        except Behind:
            answer = client.exchange(judgement.log(files=False), len(entries) - 1)
    except Forked as claim:
        _receive(game, client, client.exchange(b"", 0))
        raise Undelivered(claim.message) from None
    except TurnedAway:
        if about(client.url).key != client.key:
            raise Undelivered(_another_key(client.url)) from None
        raise
    history = judgement.played
    if history.runner.latest_edition < history.ruleset.editions[-1]:
        upgrades.note_witness(game, edition_at_witness(history))
    received = _receive(game, client, answer)
    if received.judgement.waiting_for == WITNESS and received.judgement.played.head == judgement.played.head:
        raise Undelivered(f"The witness at {client.url} answered without the {either('entry', 'dice')} that it owes.")
    return received


def _batches(log: bytes) -> Iterator[bytes]:
    """One or more parts, in whole lines, so that no opponent's writing can make a request too large."""
    start = 0
    while 0 < (end := log.find(b"\n", start + _BATCH_BYTES) + 1) < len(log):
        yield log[start:end]
        start = end
    yield log[start:]


def complete(sent: Sent, *, short: bool = False) -> Sent:
    """`sent`, with the witness's entry if the game waits for one. On failure, `move` takes it up again."""
    game = sent.game
    if sent.judgement.waiting_for != WITNESS:
        return sent
    try:
        received = consult(game)
    except Undelivered as error:
        invitation = sent.judgement.played.invitation
        if isinstance(error, TurnedAway) and sent.judgement.stage == "joining" and invitation.seat_keys:
            error.message += "" if invitation.event else " Or let whoever began your first game send this invitation."
        how = either(f"run: adjudicator move {game.name}", "click Ask for the dice.")
        error.message += f" What you signed is stored, and its dice cannot change. To ask again, {how}"
        raise
    latest = _latest(game, short)
    events = [*sent.events, *received.events]
    warnings = [*sent.warnings, *received.warnings]
    return replace(sent, judgement=latest.judgement, text=latest.text, events=events, warnings=warnings)


def join(home: Home, invitation: Judgement, name: str | None = None) -> Sent:
    """`exchange.join`, once the key in the witness's seat is known to be that of the witness at its address."""
    history = exchange.sound(invitation).played
    warnings = []
    if has_witness(invitation):
        check_url(history.witness_url)
    if WITNESS in history.players and home.game_by_id(history.id) is None:
        try:
            if about(history.witness_url).key != history.players[WITNESS].key:
                raise BadSignature(f"You have not joined. {_another_key(history.witness_url)}")
        except Undelivered as error:
            warnings.append(f"{error} So it is not known that the key which gives this game's dice is that witness's.")
    cited = history.invitation.continues
    if cited is not None and (old := home.game_by_id(cited.game)) is not None:
        with suppress(Unseen):  # the old game now holds them, and the joining is refused for that
            warnings += _compare(old)
    sent = exchange.join(home, invitation, name)
    return replace(sent, warnings=[*warnings, *sent.warnings])


def _another_key(url: str) -> str:
    return (
        f"The key that gives this game's dice is not the key of the witness at {url}. Unless that witness has been "
        "set up afresh, a player may hold that key, and so choose the dice. Ask whoever runs the witness."
    )


def receive(home: Home, logs: Iterable[bytes], name: str | None = None) -> list[exchange.Received]:
    """`exchange.receive`, for telling a player. No signature may follow an ending, so that is compared at once."""
    received = exchange.receive(home, logs, name, telling=True)
    return [_ending_compared(it) if it.judgement.over and (it.changed or it.events) else it for it in received]


def _ending_compared(received: exchange.Received) -> exchange.Received:
    game = received.game
    try:
        warnings = _compare(game)
    except Unseen:
        warnings = ["The witness held later moves than this file. They are now stored."]
    except AdjudicatorError as error:
        lead = "Do not accept this ending, which the witness contradicts."
        warnings = [f"{lead if error.kind == 'fork' else 'This ending was not compared with the witness.'} {error}"]
    return replace(received, judgement=game.judgement, warnings=[*received.warnings, *warnings])


def signed(game: StoredGame, sign: Callable[[], Sent], *, unattended: bool = False) -> Sent:
    """Compare with the witness, and then `sign`. Raises `Unseen`, or `Forked` if the witness holds another history.

    If the witness cannot be reached, a player is warned and may play on. An `unattended` program signs nothing.
    """
    warnings = _compare(game)
    if warnings and unattended:
        raise Undelivered(f"Nothing was signed for you. {' '.join(warnings)}")
    sent = sign()
    return replace(sent, warnings=[*warnings, *sent.warnings])


def _compare(game: StoredGame) -> list[str]:
    """Hold the game against its witness, and any lately replaced. Returns a warning for each that gave no answer."""
    before = game.replayed()
    if before.faults or not has_witness(before):
        return []
    warnings = []
    received = None
    try:
        received = consult(game)
    except Undelivered as error:
        if before.waiting_for == WITNESS:
            error.message += " Nothing is lost: try again later."
            raise
        later = either(f"run `adjudicator witness sync {game.name}`", "ask the witness from the game's menu")
        warnings.append(f"{error} Your log has not been checked against the witness's. To do that later, {later}.")
    for client in _lately_replaced(game):
        try:
            _compare_with_former(game, client)
        except AdjudicatorError as error:
            if error.kind == "fork" and error.entry is not None:  # it is proved; nothing less may hold the game up
                raise
            warnings.append(f"{error} That was this game's witness before. Any last roll that it gave is not known.")
    if received is not None and received.judgement.played.head != before.played.head:
        raise Unseen(received)
    return warnings


def _compare_with_former(game: StoredGame, client: WitnessClient) -> None:
    """Look for another player's roll there. What this player's own key did is for the others to raise."""
    answer = client.exchange(b"", 0)
    unknown = (entry for entry in Pool([answer]).entries.values() if entry.id not in game.judgement.pool.entries)
    if (first := next(unknown, None)) is None or first.signer != client.signer.key:
        _receive(game, client, answer)


def _lately_replaced(game: StoredGame) -> Iterator[WitnessClient]:
    """The witnesses that lost the seat since the player's last entry. An opponent may have tried a roll on one."""
    history = game.judgement.played
    mine = history.last_by(game.seat)
    for url, key in history.former_witnesses:
        _, replaced_at = history.former_keys[key]
        if replaced_at > mine:
            yield WitnessClient(url, key, history.id, game.profile.signer())


def move(
    game: StoredGame,
    orders: str,
    sign: Callable[[], Sent],
    *,
    short: bool = False,
    hand_over: Callable[[Sent], None] = lambda sent: None,
) -> Sent:
    """A whole move: `signed`, then any dice, then `hand_over` to give the player the file. `sign` signs `orders`.

    If it is cut off at any point, the same call takes it up again, and the orders are not signed twice.
    """
    memo = game.memo(_UNDER_WAY)
    digest = sha256(orders.encode())
    earlier = memo.read()

    def sign_noted() -> Sent:
        if not orders.strip() or (history := game.replayed().history) is None:
            return sign()
        memo.write({"orders": digest, "after": history.head})
        try:
            return sign()
        except AdjudicatorError:
            memo.clear()
            raise

    if earlier.get("orders") == digest and (n := _signed_after(game, earlier.get("after"))) is not None:
        sent = _taken_up(game, n, short)
    else:
        try:
            sent = complete(signed(game, sign_noted), short=short)
        except Unseen as unseen:
            if orders.strip():
                raise
            sent = replace(_latest(game, short), events=unseen.received.events, warnings=unseen.received.warnings)
    hand_over(sent)
    memo.clear()
    return sent


def _signed_after(game: StoredGame, head: object) -> int | None:
    """The number of this player's entry that follows `head`, unless another player has moved since."""
    entries = game.judgement.played.entries
    n = next((entry.body.n for entry in entries if entry.body.prev == head), None)
    if n is None or entries[n].body.seat != game.seat:
        return None
    return n if all(entry.body.seat in (game.seat, WITNESS) for entry in entries[n:]) else None


def _taken_up(game: StoredGame, n: int, short: bool) -> Sent:
    complete(signing.resend(game))
    latest = _latest(game, short)
    again = "These orders had been signed already, and were not signed again. To give them twice, send them once more."
    warnings = [again, *letter.size_warnings(latest.text)]
    return replace(latest, events=latest.judgement.story(n), warnings=warnings)


def _latest(game: StoredGame, short: bool) -> Sent:
    """The move file with the witness's entry in it, and my disclosure if those dice ended the game."""
    judgement = game.judgement
    if judgement.owes_disclosure(game.seat) and not disclosing.reason_to_wait(judgement):
        signing.move(game)
    whole = signing.resend(game, latest=True)
    return signing.resend(game, short=True) if short else whole


def _client(game: StoredGame) -> WitnessClient:
    judgement = game.judgement
    history = judgement.played
    waiting = [notice for notice in judgement.notices if notice.id not in history.taken]
    if WITNESS not in history.players:
        url, key = history.witness_url, history.invitation.witness_key
    elif (successor := seating.reseating(history, WITNESS, waiting)) is not None:
        url, key = successor.url, successor.key
    else:
        url, key = history.witness_url, history.players[WITNESS].key
    return WitnessClient(url, key or about(url).key, history.id, game.profile.signer())


def _receive(game: StoredGame, client: WitnessClient, answer: bytes) -> exchange.Received:
    if game_of(answer) != client.game:
        raise Undelivered(f"The witness at {client.url} answered with something other than this game.")
    return exchange.extend(game, [answer], quotas=2)
