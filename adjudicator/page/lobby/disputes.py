"""What waits in a game besides its moves, in a player's words: proposals, take-backs, notices and forks."""

from collections.abc import Iterator
from contextlib import suppress
from textwrap import shorten

from adjudicator.desk import letter, signing
from adjudicator.desk.game import StoredGame
from adjudicator.desk.telling import as_read, worth_telling
from adjudicator.desk.terms import correction_words, name_of
from adjudicator.errors import AdjudicatorError, Malformed, OutOfTurn, Refusal
from adjudicator.log.bodies import WITNESS
from adjudicator.log.lines import Notice
from adjudicator.orders.script import Correction, NewEdition, TakeBack
from adjudicator.page.table import facts
from adjudicator.replay import corrections
from adjudicator.replay.history import History
from adjudicator.replay.judgement import Judgement
from adjudicator.replay.verdict import Limb
from adjudicator.ruleset.contract import Json
from adjudicator.text import count

_NOT_PLAY = ("say", "attachment", "proposal", "declared")  # events that change nothing on the table
_GLIMPSE = 3
_MOST_MOVES = 200
_LONGEST_SAID = 200  # a rival's orders were never checked, and may be any text


def moves(judgement: Judgement) -> list[Json]:
    """The latest entries with orders, newest first, each with a glimpse of what it did."""
    history = judgement.played
    rows = []
    for entry in [entry for entry in reversed(history.entries) if entry.body.orders][:_MOST_MOVES]:
        n = entry.body.n
        mark = history.marks.get(n)
        events = [
            it for it in worth_telling(judgement.events[n][mark.told if mark else 0 :]) if it["type"] != "declared"
        ]
        rows.append(
            {
                "entry": n,
                "side": entry.body.seat,
                "name": name_of(history, entry.body.seat),
                "time": entry.body.time,
                "glimpse": [event["text"] for event in as_read(events[:_GLIMPSE], history.rules.spelt)]
                or entry.body.orders[:_GLIMPSE],
                "undoable": mark is not None and len(history.runner.driver.tape) > mark.tape,
            }
        )
    return rows


def undone(game: StoredGame, entry: int) -> Json:
    """What would go if this entry were taken back, with the dice that this player can see and the other cannot yet."""
    judgement = game.judgement
    history = judgement.played
    if (mark := history.marks.get(entry)) is None:
        raise Malformed("That move cannot be taken back. Pick another.")
    events = judgement.story(entry)[mark.told :]
    if judgement.holds_pen(game.seat):
        with suppress(OutOfTurn):
            pad = signing.pad(game)
            events += pad.events
            history = pad.history
    return {
        "entry": entry,
        "name": name_of(history, history.entries[entry].body.seat),
        "lines": [
            it["text"] for it in as_read(worth_telling(events), history.rules.spelt) if it["type"] not in _NOT_PLAY
        ],
        "dice": len(history.rolls) - mark.dice,
        "cards": history.hidden_record.seen - mark.cards,
    }


def proposal(game: StoredGame) -> Json | None:
    judgement = game.judgement
    history = judgement.played
    if (standing := history.proposal) is None or judgement.over:
        return None
    parts = [_part(game, correction) for correction in standing.corrections]
    if dice := dice_given_back(game):
        parts[-1]["words"] += f", which takes back {count(dice, 'die', 'dice')} that both of you have seen"
    return {
        "name": name_of(history, standing.seat),
        "mine": standing.seat == game.seat,
        "answerable": game.seat in standing.waiting and judgement.waiting_for == game.seat,
        "parts": parts,
    }


def dice_given_back(game: StoredGame) -> int:
    """By agreeing now to the proposal that waits."""
    with suppress(AdjudicatorError):  # one that cannot be agreed to must still be shown, to be declined
        pad = signing.pad(game)
        if pad.give("agree") is None:
            return signing.dice_given_back(pad)
    return 0


def _part(game: StoredGame, correction: Correction) -> Json:
    history = game.judgement.played
    part: Json = {"words": correction_words(history, correction)}
    if isinstance(correction, TakeBack) and correction.entry in history.marks:
        part["undone"] = undone(game, correction.entry)
    return part | ({"fixes": _fixes(history)} if isinstance(correction, NewEdition) else {})


def _fixes(history: History) -> list[str]:
    return [erratum.summary for erratum in history.rules.fixes.lacking]


def corrections_open(history: History) -> Json:
    """What these rules let the players propose, or their referee rule."""
    latest = history.ruleset.editions[-1]
    newer = {"number": latest, "fixes": _fixes(history)} if history.runner.latest_edition < latest else None
    guide, rules = history.game.guide(), history.rules
    return {
        "edition": newer,
        "correction": rules.correction and rules.correction.usage,
        "correction_forms": [vars(it) | {"required": [*map(vars, it.required)]} for it in facts.corrections(history)],
        "choice_names": {it: name for it in (*rules.pieces, *rules.places) if (name := guide.name(it)) != it},
    }


def version(judgement: Judgement, limb: Limb) -> Json:
    say = judgement.played.game.guide().say
    said = [say(shorten(" ".join(order.split()), _LONGEST_SAID)) for order in limb.orders if order.strip()]
    return limb.model_dump() | {"time": judgement.pool.entries[limb.id].body.time, "said": said}


def _since_my_move(game: StoredGame) -> Iterator[Notice]:
    """The notices that this player has not moved on from."""
    judgement = game.judgement
    mine = judgement.played.last_by(game.seat)
    for notice in judgement.notices:
        if judgement.played.taken.get(notice.id, mine + 1) > mine:
            yield notice


def _regretted(judgement: Judgement, notice: Notice) -> int | None:
    """Only the holder of the pen can propose. So a protest at one's own entry is how to ask for it back."""
    n = judgement.noticeboard.numbers.get(notice.body.about)
    if notice.body.notice != "protest" or n is None:
        return None
    return n if judgement.played.entries[n].body.seat == notice.body.seat else None


def request(game: StoredGame) -> Json | None:
    """A player's wish to take a move back, which nobody has yet proposed."""
    judgement = game.judgement
    history = judgement.played
    if judgement.over or history.proposal is not None:
        return None
    for notice in reversed(list(_since_my_move(game))):
        if (n := _regretted(judgement, notice)) is not None and n in history.marks:
            body = notice.body
            return {"mine": body.seat == game.seat, "text": body.text, "undone": undone(game, n)}
    return None


def notices(game: StoredGame) -> list[Json]:
    """What the others have put on the record since this player's last move."""
    judgement = game.judgement
    history, own = judgement.played, game.own_seats()
    return [
        {
            "kind": notice.body.notice,
            "name": name_of(history, notice.body.seat),
            **notice.body.model_dump(include={"text", "until", "url", "email"}),
            "correction": notice.body.correction and _ruled(history, notice.body.correction),
            "target": notice.body.target and name_of(history, notice.body.target),
            "newcomer": notice.body.name,
            "new_deal": letter.new_deal(judgement) if notice.body.leaves else "",
        }
        for notice in _since_my_move(game)
        if notice.body.seat not in own and notice.body.notice not in ("disclosure", "receipt", "branch", "message")
        if _regretted(judgement, notice) is None
    ]


def _ruled(history: History, text: str) -> str:
    with suppress(Refusal):
        return correction_words(history, corrections.read(history, text))
    return text


def fork(game: StoredGame) -> Json | None:
    """The fork that waits for the players to pick a side. Two answers to one invitation are no such thing."""
    if not (logs := signing.forking_logs(game)):
        return None
    whole = game.extended(logs=logs)
    history = game.judgement.played
    held = {entry.id for entry in history.entries}
    picks = [it.body for it in whole.pool.notices.values() if it.body.notice == "branch" and history.seat_of(it.signer)]
    for found in whole.forks:
        if found.chosen or (found.seat is None and found.entry <= len(history.invitation.seats)):
            continue
        return {
            "name": name_of(history, found.seat) if found.seat and found.seat != WITNESS else None,
            "dice_differ": found.dice_differ,
            "picked": any(pick.seat == game.seat and pick.about in _ids(whole, found.entry) for pick in picks),
            "versions": [
                {
                    **version(whole, limb),
                    "held": limb.id in held,
                    "picked_by": sorted({name_of(history, pick.seat) for pick in picks if pick.about == limb.id}),
                }
                for limb in found.branches
            ],
        }
    return None


def _ids(whole: Judgement, n: int) -> set[str]:
    return {limb.id for found in whole.forks if found.entry == n for limb in found.branches}
