"""What a referee signs. Each is first checked against the game, because a ruling cannot be called back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from adjudicator.advice import either
from adjudicator.authoring import notices
from adjudicator.catalog import find_ruleset
from adjudicator.desk import upgrades
from adjudicator.desk.letter import standing
from adjudicator.desk.profile import correction_in, public_key_in
from adjudicator.desk.terms import correction_words, known_by
from adjudicator.desk.wording import key_words, plain
from adjudicator.errors import AdjudicatorError, IllegalOrder, Malformed, OutOfTurn, error_of
from adjudicator.log import armour
from adjudicator.log.bodies import REFEREE, WITNESS, NoticeKind, stamp
from adjudicator.log.keys import Signer, key_point
from adjudicator.log.lines import Notice
from adjudicator.orders.deciding import way_to_pass
from adjudicator.orders.script import NewEdition, SetRight, Settle, TakeBack, TimeLimit
from adjudicator.post.witness import edition_at_witness, witnessed
from adjudicator.post.witness_client import check_url
from adjudicator.protocol import seating
from adjudicator.referee import branches
from adjudicator.referee.case import Case
from adjudicator.replay import admission, clock, corrections
from adjudicator.replay.history import History, Pen
from adjudicator.replay.judge import judge
from adjudicator.replay.judgement import Judgement
from adjudicator.text import count, one_line


@dataclass(frozen=True)
class Ruling:
    """A notice that can apply, not yet signed. With `doubts` it is signed only if the referee insists."""

    kind: NoticeKind
    fields: Mapping[str, str]
    says: str
    effects: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Ruled:
    notice: Notice
    judgement: Judgement
    text: str  # the move file


Kind = Literal["receipt", "skip", "forfeit", "reseat", "correction", "branch", "witness"]


def decide(
    case: Case, referee: str, now: datetime, kind: Kind, seat: str = "", what: str = "", key: str = ""
) -> Ruling:
    """Raise unless the key `referee` can rule so. `what` is a correction, a new key, a branch or an address.

    A new witness is asked for its key, unless `key` gives it.
    """

    def told(text: str) -> str:
        return either(text, plain(case.judgement, text))

    _check_standing(case, referee)
    try:
        ruling = _decided(case, now, kind, seat, what, key)
    except AdjudicatorError as error:
        error.message = told(error.message)
        raise
    gap = f"The game goes on past entry {len(case.judgement.events) - 1}, but the entries between are missing."
    doubts = [*ruling.doubts, gap] if case.incomplete else ruling.doubts
    return Ruling(ruling.kind, ruling.fields, told(ruling.says), [*map(told, ruling.effects)], [*map(told, doubts)])


def _decided(case: Case, now: datetime, kind: Kind, seat: str, what: str, key: str) -> Ruling:
    match kind:
        case "receipt":
            return receipt(case)
        case "skip":
            return _skip(case, seat, now)
        case "forfeit":
            return _forfeit(case, seat, now)
        case "reseat":
            return _reseat(case, seat, public_key_in(what))
        case "correction":
            return _correction(case, correction_in(what))
        case "branch":
            return _branch(case, what)
        case "witness":
            return _witness(case, check_url(what), key)


def _check_standing(case: Case, key: str) -> None:
    if (history := case.judgement.history) is None:
        fault = case.judgement.fault
        raise error_of(fault.kind, fault.message) if fault else Malformed("There is no game in these files.")
    if not history.referee:
        how = either(
            "(`adjudicator whoami`): one runs `adjudicator propose GAME referee KEY`, and the others agree.",
            "from Settings: one proposes you from the game's menu, and the others agree.",
        )
        raise OutOfTurn(f"This game has no referee, so no ruling can bind it. Give the players your key {how}")
    if history.referee != key:
        raise OutOfTurn(
            f"The referee of this game has the key {key_words(history.referee)}, and yours is {key_words(key)}. "
            + either("Check --home.", "Only that key can rule.")
        )


def receipt(case: Case) -> Ruling:
    judgement = case.judgement
    history = _unforked(case)
    if (seat := judgement.waiting_for) is None:
        raise OutOfTurn(f"Nothing is owed, so there is no clock to start. {standing(judgement)}")
    absences = clock.unreceipted(judgement)
    fields = {"text": clock.receipt_for(absences)} if absences else {}
    due = clock.deadline(judgement)
    if due is None or not due.proved:
        says = f"The referee has entry {len(history.entries) - 1}, and the clock of {_who(history, seat)} starts now."
        return Ruling("receipt", fields, says)
    if not absences:
        raise OutOfTurn(f"Your receipt of {stamp(due.since)} has already started the clock of {_who(history, seat)}.")
    return Ruling("receipt", fields, "The referee has a notice of absence. If it came in time, it holds the clock.")


def _correction(case: Case, text: str) -> Ruling:
    history = _unforked(case)
    text = " ".join(text.split())
    ruled = corrections.read(history, text)
    says = f"The referee's ruling is {one_line(correction_words(history, ruled))}."
    doubts = []
    if isinstance(ruled, Settle):
        if outcome := case.judgement.closed[0]:
            doubts.append(f"The game already has a result ({outcome.text}), which this would replace.")
        return Ruling("ruling", {"correction": text}, says, effects=["It acts at once."], doubts=doubts)
    _check_in_play(case)
    corrections.check(history, ruled)
    if isinstance(ruled, NewEdition):
        upgrades.check_all_have(history, ruled.edition, at_witness=edition_at_witness(history))
    if isinstance(ruled, SetRight):
        history.copy().game.correct(ruled.what)
    if isinstance(ruled, TimeLimit):
        return Ruling("ruling", {"correction": text}, says, effects=["It acts at once."])
    effects = ["It acts at the start of the next move."]
    if history.asking is not None:
        effects = ["A roll waits, and counts as seen: its dice will fall first, and the ruling acts after them."]
    if isinstance(ruled, TakeBack):
        effects.append(f"The game goes back to just before entry {ruled.entry}.")
        mark = history.marks[ruled.entry]
        dice = len(history.rolls) - mark.dice
        cards = history.hidden_record.seen - mark.cards
        if dice or cards or history.asking is not None:
            waiting = ", and the roll that waits" if history.asking is not None else ""
            doubts.append(
                f"This undoes {count(dice, 'die', 'dice')} and {count(cards, 'card')} that have been seen{waiting}. "
                "An attack that is ordered again gets new dice."
            )
    return Ruling("ruling", {"correction": text}, says, effects=effects, doubts=doubts)


def _branch(case: Case, id: str) -> Ruling:
    fork = next((fork for fork in case.judgement.forks if not fork.chosen), None)
    if fork is None:
        raise Malformed("No fork waits in these files. Give the files of both branches.")
    found = [limb for limb in fork.branches if limb.id.startswith(id.strip().lower())]
    if len(found) != 1:
        raise Malformed(f"Name one branch by its id: {', '.join(limb.id[:12] for limb in fork.branches)}.")
    limb = found[0]
    risk = branches.steering(case.judgement, fork, found[0])
    says = f"The referee picks branch {limb.id[:12]} of entry {fork.entry}."
    if risk is None:
        return Ruling("branch", {"about": limb.id}, says)
    # Where every branch was answered none is provably safe, so the risk is told and does not hold the ruling up.
    if limb.answered:
        return Ruling("branch", {"about": limb.id}, says, effects=[risk])
    return Ruling("branch", {"about": limb.id}, says, doubts=[risk])


def _reseat(case: Case, seat: str, key: str) -> Ruling:
    history = _check_in_play(case)
    seat = _player(history, seat)
    _check_free(case, key)
    doubts = []
    if (earlier := seating.reseating(history, seat, _waiting(case))) is not None:
        doubts.append(
            f"You have already given that seat to the {known_by(earlier.key)}. Whichever key moves first has it."
        )
    effects = ["Send this file to the new player too. Asked for the code of their last move, they answer: none."]
    if history.hidden_record.secretive(seat):
        effects.append("The seat's sealed notes become void, and hidden cards are dealt again.")
    if history.asking is not None:
        effects.append(
            "The waiting roll is asked again. Whoever has the old key may have seen its dice, "
            "and gains a second roll by losing the key."
        )
    says = f"The referee gives the seat of {_who(history, seat)} to the key with the {known_by(key)}."
    return Ruling("reseat", {"target": seat, "key": key}, says, effects=effects, doubts=doubts)


def _witness(case: Case, url: str, key: str) -> Ruling:
    history = _check_in_play(case)
    if WITNESS not in history.players:
        raise OutOfTurn("This game takes its dice from the players, so it has no witness to replace.")
    key = key or witnessed(notices.Terms(format=history.invitation.format), url).witness_key
    _check_free(case, key)
    effects = ["It comes in when a player next asks the witness for news, once its owner has allowed the game."]
    if history.asking is not None:
        effects.append("The waiting roll is asked again.")
    says = f"The referee appoints the witness at {url}, with the key {key_words(key)}."
    return Ruling("new-witness", {"url": url, "key": key}, says, effects)


def _forfeit(case: Case, seat: str, now: datetime) -> Ruling:
    judgement = case.judgement
    history = _unforked(case)
    if judgement.over:
        how = either("use `adjudicator referee rule result`", "click End the game")
        raise OutOfTurn(f"{standing(judgement)} To change the result, {how}.")
    seat = _player(history, seat)
    blamed = {
        *(fault.seat for fault in (*judgement.faults, *judgement.refused)),
        *(fork.seat for fork in judgement.forks),
        *(case.forger(item) for item in case.set_aside("forged")),
    }
    doubts = []
    if seat not in blamed and (doubt := _unless_overdue(judgement, seat, now)):
        doubts.append(f"These files prove no fault of {_who(history, seat)}. {doubt}")
    effects = ["It acts at once."]
    if admission.deals_again(history, seat):
        effects.append(
            f"The other players' hands are dealt again. That is spared if {_who(history, seat)} resigns instead."
        )
    return Ruling(
        "forfeit", {"target": seat}, f"The referee rules that {_who(history, seat)} forfeits.", effects, doubts
    )


def _skip(case: Case, seat: str, now: datetime) -> Ruling:
    history = _check_in_play(case)
    seat = _player(history, seat)
    who = _who(history, seat)
    if (obstacle := why_not_skip(case.judgement, seat)) is not None:
        raise OutOfTurn(obstacle)
    if history.pen() == Pen(seat, "proposal"):
        effects = [f"The proposal that {who} has not answered lapses."]
    else:
        effects = [f"{who} stays in the game, and gives no more orders in this turn."]
    effects.append(f"If a move by {who} reaches the next player before they have played on, it stands after all.")
    if history.invitation.dice == "players":
        effects.append(f"Every roll still needs a mail from {who}.")
    doubt = _unless_overdue(case.judgement, seat, now)
    return Ruling("skip", {"target": seat}, f"The referee skips {who}.", effects, [doubt] if doubt else [])


def why_not_skip(judgement: Judgement, seat: str) -> str | None:
    history, pen = judgement.played, judgement.pen
    who = _who(history, seat)
    instead = "You can wait, give the side to a substitute, or rule a forfeit."
    if history.invitation.format == 1:
        return f"This game is kept readable by the first version of the program, which cannot skip a turn. {instead}"
    if pen is None or pen.seat != seat:
        return f"It is not the turn of {who}. {standing(judgement)}"
    if pen != history.pen():
        return f"{who} has the move only by a ruling or a resignation, which no move has taken in yet. {instead}"
    if pen.duty not in ("decision", "proposal"):
        return f"{who} owes {judgement.owes}, which only their own key can give. {instead}"
    if pen.duty == "decision" and (ask := history.runner.ask) is not None:
        trial = history.runner.copy()
        trial.excuse(seat)
        if way_to_pass(trial, trial.ask or ask) is None:
            return f'The rules do not let {who} pass here: "{ask.prompt}" {instead}'
    return None


def _unless_overdue(judgement: Judgement, seat: str, now: datetime) -> str | None:
    """A doubt, unless the seat is overdue by the referee's own clock."""
    due, who = clock.deadline(judgement), _who(judgement.played, seat)
    if due is None or due.seat != seat:
        return f"No clock is running against {who}."
    if now <= due.overdue:
        return f"{who} is not overdue until {stamp(due.overdue)}."
    if not due.proved:
        by = _who(judgement.played, due.by)
        return f"{who} is overdue only by the clock of {by}. A receipt would start it by yours."
    return None


def _who(history: History, seat: str) -> str:
    return f"{one_line(history.players[seat].name)} ({seat})" if seat in history.players else seat


def sign(case: Case, ruling: Ruling, signer: Signer, now: datetime, *, text: str, anyway: bool) -> Ruled:
    """The ruling, in a move file with the whole game. `text` is the referee's reason."""
    before, doubts = case.judgement, ruling.doubts
    if ruling.fields:
        same = {"seat": REFEREE, "notice": ruling.kind, **ruling.fields}
        for other in _waiting(case):
            if all(getattr(other.body, name) == value for name, value in same.items()) and (
                ruling.kind != "skip" or other.body.prev == before.played.head
            ):
                raise OutOfTurn("These files already hold that very ruling. Send its file again.")
    if doubts and not anyway:
        advice = either("Add --anyway to rule all the same.", "Read the warning, and sign again.")
        raise IllegalOrder("\n".join([*map(one_line, doubts), f"Nothing was signed. {advice}"]))
    if ruling.kind == "ruling":
        now = notices.after((it for it in _waiting(case) if it.body.notice == "ruling"), now)
    said = f"{text.strip()} {ruling.fields.get('text', '')}".strip()
    notice = notices.notice(before.played, signer, REFEREE, ruling.kind, now, {**ruling.fields, "text": said})
    pool = before.pool.copy()
    pool.admit(notice)
    after = judge(pool, find_ruleset, start=before)
    if ruling.kind == "branch" and not any(fork.chosen == notice.body.about for fork in after.forks):
        raise OutOfTurn("You have already picked another branch of this fork, and two picks count as none.")
    summary = [f"{one_line(after.played.scenario.title)}, game {case.game[:12]}", plain(after, one_line(ruling.says))]
    if text.strip():
        summary.append(f"Reason: {one_line(text)}")
    summary += [
        *(plain(after, line) for line in (*ruling.effects, standing(after))),
        "",
        "To read this, drop this file on the program's page, or run: adjudicator receive THIS-FILE",
        "The words above are only a summary. The program trusts nothing but the signed block below.",
    ]
    return Ruled(notice, after, armour.wrap(after.log(), "\n".join(summary)))


def _waiting(case: Case) -> list[Notice]:
    return [notice for notice in case.judgement.notices if notice.id not in case.judgement.played.taken]


def _unforked(case: Case) -> History:
    for fault in case.judgement.faults:
        if fault.kind == "fork":
            how = either("`adjudicator referee rule branch`", "click Pick a version")
            message = f"The game forks at entry {fault.entry}. First settle that: {how}."
            raise error_of("fork", message, fault.entry, fault.seat)
        if fault.seat is None:
            raise error_of(fault.kind, f"Nothing was signed. {fault.message}", fault.entry)
    return case.judgement.played


def _check_in_play(case: Case) -> History:
    history = _unforked(case)
    if case.judgement.stage != "playing":
        raise OutOfTurn(f"This ruling is for a game in play. {standing(case.judgement)}")
    return history


def _player(history: History, seat: str) -> str:
    seat = seat.strip().lower()
    if seat not in history.active:
        raise Malformed(f'"{one_line(seat)}" is not a seat in play. Choose one of: {", ".join(history.active)}.')
    return seat


def _check_free(case: Case, key: str) -> None:
    key_point(key)
    if part := case.holder(key):
        raise Malformed(f"That key already has a part in this game, as {part}. Give a new one.")
