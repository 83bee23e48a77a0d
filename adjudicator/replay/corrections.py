"""What each kind of correction needs, and what it does, once agreed or ruled (docs/format.md, "Corrections")."""

from dataclasses import replace
from typing import Literal

from adjudicator import limits
from adjudicator.errors import Malformed, Refusal
from adjudicator.log.keys import key_point
from adjudicator.orders.progress import Amendment, Edition
from adjudicator.orders.rereading import Point, reread
from adjudicator.orders.script import Allow, Correction, NewEdition, NewReferee, SetRight, Settle, TakeBack, TimeLimit
from adjudicator.replay.history import History
from adjudicator.ruleset.contract import Game
from adjudicator.ruleset.editions import load_rules
from adjudicator.ruleset.words import PastLimit
from adjudicator.text import count

Authority = Literal["agreement", "ruling"]


def read(history: History, text: str) -> Correction:
    """Raises Refusal unless it is a correction that this game's format has."""
    correction = history.runner.grammar.correction(text)
    _check_format(history, correction)
    return correction


def _check_format(history: History, correction: Correction) -> None:
    if isinstance(correction, TimeLimit) and history.invitation.format == 1:  # Correction 13
        message = "this game is kept readable by the first version of the program, which cannot change a time limit"
        raise Refusal(None, message, hint="agree it in a remark, and make no claim before that time")
    if isinstance(correction, Settle) and correction.result.sharers and history.invitation.format == 1:  # Correction 15
        message = "this game is kept readable by the first version of the program, which knows no shared win"
        raise Refusal(None, message, hint='say so in a draw, as in "result draw: red and blue share the win"')


def check_proposal(history: History, correction: Correction) -> None:
    """Raise Refusal unless a player may propose it now."""
    _check_format(history, correction)
    if isinstance(correction, TimeLimit) and history.invitation.event is not None:  # Correction 14
        raise Refusal(None, "the event's terms set the time limit", hint="ask its director, or the referee")
    check(history, correction)


def check(history: History, correction: Correction) -> None:
    """Raise Refusal unless it could be applied now."""
    match correction:
        case TakeBack():
            _check_take_back(history, correction.entry)
        case NewEdition():
            _check_edition(history, correction.edition)
        case NewReferee():
            _check_referee(history, correction.key)


def _check_take_back(history: History, entry: int) -> None:
    marks = history.marks
    if entry not in marks:  # Correction 2
        span = f"from {min(marks)} to {max(marks)}" if marks else "none"
        raise Refusal(None, f"entry {entry} cannot be taken back", hint=f"the entries that can be are {span}")
    if sum(earlier["kind"] == "take back" for earlier in history.corrections) >= limits.TAKE_BACKS:  # Correction 3
        raise PastLimit(f"a game has at most {limits.TAKE_BACKS} take-backs")


def _check_edition(history: History, edition: int) -> None:
    if edition <= history.runner.latest_edition:  # Correction 4
        raise Refusal(None, f"the game is already at edition {history.runner.latest_edition}")
    if not history.fixed("declinable-edition"):  # Correction 5
        load_rules(history.ruleset, history.scenario, edition)


def _check_referee(history: History, key: str) -> None:
    try:
        key_point(key)  # Correction 6
    except Malformed as error:
        raise Refusal(None, error.message) from None
    if history.has_held_a_seat(key):  # Correction 6
        raise Refusal(None, "that key has a seat in this game, so it cannot be the referee's")


def apply(history: History, correction: Correction, by: Authority) -> None:
    """One that has become impossible is passed over (Correction 11)."""
    runner = history.runner
    if runner.stop.kind == "over":
        return
    try:
        check(history, correction)
    except Refusal as refusal:
        runner.tell("correction", f'"{correction.text}" could not be applied: {refusal}')
        return

    _record(history, correction, by)
    runner.tell("correction", f"Correction by {by}: {correction.text}")
    match correction:
        case Settle():
            history.ended_by = by
            runner.end(replace(correction.result, text=f"{correction.result.text}, by {by}"))
        case TakeBack():
            _take_back(history, correction.entry)
        case SetRight():
            _set_right(history, correction)
        case Allow():
            runner.allowed.append(correction.order)
        case NewEdition():
            runner.correct(_adoption(history, correction))
        case NewReferee():
            history.appoint(correction.key)
        case TimeLimit():
            history.limit = history.limit.changed(correction)
    if runner.stop.kind == "start":  # play has been wound back, and the marks past that point lead nowhere
        history.marks = {n: mark for n, mark in history.marks.items() if mark.tape <= len(runner.driver.tape)}


def _record(history: History, correction: Correction, by: Authority) -> None:
    """The verdict tells how many dice and cards had been seen, since a correction may be a way to undo them."""
    dice, cards = len(history.rolls), history.hidden_record.seen
    mark = history.marks[correction.entry] if isinstance(correction, TakeBack) else None
    history.corrections.append(
        {
            "entry": len(history.entries),
            "kind": correction.kind,
            "text": correction.text,
            "by": by,
            "dice_seen": dice,
            "cards_seen": cards,
            "dice_undone": dice - mark.dice if mark else 0,
            "cards_undone": cards - mark.cards if mark else 0,
        }
    )


def _set_right(history: History, correction: SetRight) -> None:
    amendment = Amendment(correction.text, lambda game: game.correct(correction.what))
    marks = [Point(mark.tape, mark.turn, mark.player_turns) for mark in history.marks.values()]
    again = reread(history.runner, amendment, correction.what, marks)  # Correction 12
    if again is None:
        history.runner.correct(amendment)
        return
    history.marks = {n: mark for n, mark in history.marks.items() if mark.tape <= again.tape}
    history.corrections[-1] = history.corrections[-1] | {"dice_undone": again.undone}
    if again.again or again.undone:
        undone = f", and {count(again.undone, 'later die', 'later dice')} no longer counted" if again.undone else ""
        history.remarks.append(
            f"At entry {len(history.entries)} a stated fact was put right. "
            f"The same dice were read again ({again.again} of them){undone}."
        )


def _take_back(history: History, entry: int) -> None:
    mark, edition = history.marks[entry], history.edition
    history.marks = {n: earlier for n, earlier in history.marks.items() if n <= entry}
    history.runner.rewind(mark.tape, mark.turn, mark.player_turns)
    if history.edition != edition:
        undone = f"That undoes edition {edition} too: the game is at edition {history.edition}"
        history.runner.tell("correction", undone)


def _adoption(history: History, correction: NewEdition) -> Amendment:
    rules = load_rules(history.ruleset, history.scenario, correction.edition)
    fixes = rules.fixes

    def adopt(game: Game) -> None:
        game.adopt(rules)
        game.fixes = fixes

    return Amendment(correction.text, adopt, Edition.of(rules, history.ruleset.catalogue))
