"""A referee's finding: what the signatures prove, apart from what somebody merely says."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from adjudicator.advice import either
from adjudicator.catalog import compared
from adjudicator.desk.wording import key_words, naming, plain, retold
from adjudicator.log.bodies import REFEREE, stamp
from adjudicator.log.lines import Entry
from adjudicator.referee import branches
from adjudicator.referee.branches import quoted
from adjudicator.referee.case import Case, Spoilt
from adjudicator.referee.proof import Proof
from adjudicator.referee.rulings import why_not_skip
from adjudicator.replay import clock
from adjudicator.replay.history import Pen
from adjudicator.replay.judgement import Judgement
from adjudicator.replay.verdict import Fault, Model, Noticed, Verdict
from adjudicator.text import count

_DECLARED_SHOWN = 10
_CLAIMS = ("protest", "overdue", "absence", "address", "message")


class Owed(Model):
    """The times go by the clock of `clock`, a seat or the referee, and are null if it gave no real date."""

    seat: str
    what: str
    since: str | None = None
    clock: str | None = None
    due: str | None = None
    overdue_after: str | None = None
    overdue: bool = False
    away_until: str | None = None  # an absence that is proved to have come in time, and holds the clock
    away_claimed: str | None = None  # one that is not


class TimeUsed(Model):
    """In hours. A wait is proved when the referee dated both its ends. Time away is in neither of the others."""

    seat: str
    proved: float
    claimed: float
    away: float


class Declared(Model):
    entry: int
    seat: str
    text: str


class Finding(Model):
    """`fault` is the first one, as `verify` gives it for the proof file. `verdict` is of the lines that count."""

    valid: bool
    game: str
    summary: str
    fault: Fault | None
    signed_by: str | None = None  # the part whose key is on the faulty line
    last_agreed: int | None = None
    owed: Owed | None = None
    time_used: Sequence[TimeUsed] = ()
    proved: Sequence[str] = ()
    claimed: Sequence[str] = ()
    set_aside: Sequence[str] = ()
    advice: Sequence[str] = ()
    declared: Sequence[Declared] = ()
    verdict: Verdict

    @property
    def sections(self) -> list[tuple[str, Sequence[str]]]:
        """Those that have anything in them, by title."""
        titled = {
            "Proved by signatures": self.proved,
            "Only claimed": self.claimed,
            "Set aside, blaming nobody": self.set_aside,
            "Advice": self.advice,
        }
        return [(title, points) for title, points in titled.items() if points]

    @property
    def times(self) -> list[tuple[str, str, str, str]]:
        """`time_used` as a table in words, under its headings."""
        rows = [(it.seat, _span(it.proved), _span(it.claimed), _span(it.away)) for it in self.time_used]
        return [("Time used", "Proved by receipts", "Only claimed", "Away, not counted"), *rows]


def _span(hours: float) -> str:
    days, rest = divmod(round(hours), 24)
    return " ".join(count(n, unit) for n, unit in ((days, "day"), (rest, "hour")) if n) or "0 hours"


def find(case: Case, proof: Proof | None, now: datetime, unread: Sequence[str] = ()) -> Finding:
    """`proof` is None only if not even the invitation passes. `unread` says why some files gave no log."""
    judgement = case.judgement
    aside = [*unread, *_set_aside(case)]
    if proof is None:
        fault = judgement.fault
        found = "The signatures hold, but no move" if judgement.verdict.rules_missing else "Nothing"
        summary = f"{found} can be judged. {fault.message if fault else ''}".strip()
        return Finding(
            valid=False, game=case.game, summary=summary, fault=fault, set_aside=aside, verdict=judgement.verdict
        )
    owed = _owed(judgement, now)
    agreed = _last_agreed(judgement)
    declared = [
        Declared(entry=event["entry"], seat=event["seat"], text=event["text"])
        for event in judgement.story()
        if event["type"] == "declared"
    ]
    signer = (proof.fault.seat or _forger(case, proof)) if proof.fault else None
    verdict = compared(judgement)
    differs = " The scenario is not the built-in one as it stands." if verdict.differences else ""
    return Finding(
        valid=proof.fault is None,
        game=case.game,
        summary=_summary(case, proof.fault, signer, owed) + differs,
        fault=proof.fault,
        signed_by=signer,
        last_agreed=agreed,
        owed=owed,
        time_used=[
            TimeUsed(seat=seat, **{name: round(span / timedelta(hours=1), 2) for name, span in vars(used).items()})
            for seat, used in clock.time_used(judgement, now).items()
        ],
        proved=[*_history(judgement, agreed), *verdict.differences, *_faults(case), *_business(judgement, owed)],
        claimed=list(_claims(judgement, owed, declared)),
        set_aside=aside,
        advice=list(_advice(case, owed)),
        declared=declared,
        verdict=verdict,
    )


def _forger(case: Case, proof: Proof) -> str | None:
    return next((case.forger(it) for it in case.set_aside("forged") if it.line in proof.log), None)


def _summary(case: Case, fault: Fault | None, signer: str | None, owed: Owed | None) -> str:
    who = naming(case.judgement)
    if fault is None:
        return " ".join(_all_is_well(case, owed))
    if fault.kind == "fork":
        whose = f"over the signature of {who(signer)}" if signer else "between different keys"
        return f"The game forks at entry {fault.entry}, {whose}."
    if signer and not fault.seat:
        return f"The key of {who(signer)} signed in a name that is not its own."
    if signer:
        where = "" if fault.entry is None else f" in entry {fault.entry},"
        return f"The first fault ({fault.kind}) is{where} over the signature of {who(signer)}."
    last = len(case.judgement.events) - 1
    return f"The history can be followed only as far as entry {last} ({fault.kind}). That blames nobody."


def _all_is_well(case: Case, owed: Owed | None) -> Iterator[str]:
    who = naming(case.judgement)
    yield "No fault stands in the signed history."
    if forks := case.judgement.forks:
        yield f"{count(len(forks), 'fork was', 'forks were')} settled."
    if any(_altered(case, it) for it in case.spoilt):
        yield "A copy differs from what was signed."
    if outcome := case.judgement.closed[0]:
        yield f"Result: {retold(case.judgement, outcome.text)}."
    if owed:
        overdue = ", and is overdue" if owed.overdue else ""
        yield f"{who(owed.seat)} owes {_debt(owed)}{overdue}."


def _debt(owed: Owed) -> str:
    return "an entry that joins" if owed.what == "to join" else owed.what


def _last_agreed(judgement: Judgement) -> int | None:
    """The last entry that every player still in the game has signed, or signed something upon."""
    history = judgement.played
    head = len(judgement.events) - 1
    last = {entry.body.seat: entry.body.n for entry in history.entries}
    for entry in (*judgement.rivals, *judgement.invalid):
        if history.seat_of(entry.signer) == entry.body.seat and entry.body.n > head:
            last[entry.body.seat] = head
    agreed = min(last.get(seat, -1) for seat in history.active)
    return agreed if agreed >= 0 else None


def _owed(judgement: Judgement, now: datetime) -> Owed | None:
    seat = judgement.waiting_for
    what = judgement.owes
    due = clock.deadline(judgement)
    if seat is None or what is None or any(not fork.chosen for fork in judgement.forks):
        return None
    if due is None:
        return Owed(seat=seat, what=what)
    return Owed(
        seat=seat,
        what=what,
        since=stamp(due.since),
        clock=due.by,
        due=stamp(due.due),
        overdue_after=stamp(due.overdue),
        overdue=now > due.overdue,
        away_until=stamp(due.away_until) if due.away_until else None,
        away_claimed=stamp(due.away_claimed) if due.away_claimed else None,
    )


def _history(judgement: Judgement, agreed: int | None) -> Iterator[str]:
    who = naming(judgement)
    history = judgement.played
    verdict = judgement.verdict
    yield (
        f"Entries 0 to {verdict.entries - 1} are signed and linked, and replay without a fault: "
        f"{count(verdict.orders.checked, 'order')} checked, and {count(len(verdict.rolls), 'die', 'dice')} "
        f"from seeds that were committed beforehand. The last has the id {history.head[:12]}."
    )
    if agreed is None:
        yield "No entry is agreed yet, because not every player has joined."
    else:
        yield (
            f"The last agreed entry is {agreed} ({history.entries[agreed].id[:12]}): "
            "every player has signed it or an entry that follows from it."
        )
    for seat, player in history.players.items():
        yield f"The key of {who(seat)} is {key_words(player.key)}."
    yield f"The referee's key is {key_words(history.referee)}." if history.referee else "The game has no referee."
    yield from (retold(judgement, remark) for remark in verdict.remarks)


def _faults(case: Case) -> Iterator[str]:
    judgement = case.judgement
    who = naming(judgement)
    for item in case.set_aside("forged"):
        if forger := case.forger(item):
            says = f", with {quoted(item.body.orders)}" if isinstance(item, Entry) else ""
            what = f"an entry {item.body.n}" if isinstance(item, Entry) else f"a {item.body.notice} notice"
            yield (
                f"The key of {who(forger)} signed {what} in the name of {who(item.body.seat)}{says}. "
                f"It is a forgery, and does not count. It is in {', '.join(case.files[item.line])}."
            )
    for fault in (*judgement.faults, *judgement.closed[1].failures):
        if fault.seat and fault.kind != "fork":
            yield retold(judgement, fault.finding)
    for fault in judgement.refused:
        yield f"{retold(judgement, fault.finding)} A valid entry has taken its place."
    for fork in judgement.forks:
        yield from branches.facts(judgement, fork)


def _business(judgement: Judgement, owed: Owed | None) -> Iterator[str]:
    who = naming(judgement)
    history = judgement.played
    verdict = judgement.verdict
    for it in verdict.corrections:
        undone = f"{count(it.dice_undone, 'die', 'dice')} and {count(it.cards_undone, 'card')}"
        crossed = f" It undid {undone} that had been seen." if it.kind == "take back" else ""
        yield f'At entry {it.entry} a correction was made by {it.by}: "{it.text}".{crossed}'
    if (proposal := history.proposal) is not None:
        texts = quoted([correction.text for correction in proposal.corrections])
        yield f"In entry {proposal.n} {who(proposal.seat)} proposed {texts}, which has not been answered."
    for notice in verdict.notices:
        if notice.kind not in (*_CLAIMS, "disclosure"):
            state = ""
            if notice.void:
                state = " It is void, because that key has lost its part."
            elif notice.taken_in is not None:
                state = f" Entry {notice.taken_in} took it in."
            text = f': "{_said(judgement, notice)}"' if notice.text else ""
            signer = "the referee" if notice.seat == REFEREE else who(notice.seat)
            yield f"At entry {notice.at} {signer} signed a {notice.kind} notice{text}.{state}"
    if verdict.result:
        yield f"The result is: {retold(judgement, verdict.result.text)}."
    if verdict.audit.status == "passed":
        yield "Every seat has disclosed its hidden things, and they pass the audit."
    if owed is not None:
        yield f"After the last entry here, {who(owed.seat)} owes {_debt(owed)}."
    asking = history.asking if history.runner.stop.kind == "roll" else None
    if owed is not None and asking is not None and judgement.pen == Pen(asking.waiting[-1], "reveal"):
        yield (
            f"The dice asked for in entry {asking.n} are already fixed, and {who(owed.seat)} can work them out. "
            "Waiting cannot change them."
        )


def _said(judgement: Judgement, notice: Noticed) -> str:
    """A notice's text begins with the seat or the entry that it is about, if there is one."""
    about, colon, rest = notice.text.partition(": ")
    if notice.kind in ("skip", "forfeit", "reseat", "overdue", "message"):
        about = naming(judgement)(about)
    elif notice.kind in ("protest", "branch", "absence"):
        about = either(about, plain(judgement, about))
    return about + colon + rest


def _claims(judgement: Judgement, owed: Owed | None, declared: list[Declared]) -> Iterator[str]:
    who = naming(judgement)
    verdict = judgement.verdict
    names = ", ".join(f'{it.seat} as "{it.name}"' for it in verdict.players)
    yield f"Each seat chose its own name: {names}. Ask the players to confirm their keys."
    if owed is not None and owed.clock is not None:
        whose = "the referee's receipt" if owed.clock == REFEREE else f"the clock of {who(owed.clock)}"
        yield (
            f"By {whose}, {who(owed.seat)} has owed this since {owed.since}. It is due by {owed.due}, and "
            f"{'has been overdue since' if owed.overdue else 'is overdue after'} {owed.overdue_after}."
        )
    if owed is not None and owed.away_claimed is not None:
        yield (
            f"{who(owed.seat)} claims to be away until {owed.away_claimed}. That does not hold the clock, as no "
            "receipt and no other seat's entry shows that the notice came in time, or as it passes the limit of "
            f"{clock.limit_of(judgement).away // 24} days away in one game."
        )
    for fork in judgement.forks:
        yield from branches.times(judgement, fork)
    for notice in verdict.notices:
        if notice.kind in _CLAIMS:
            void = " (void: that key has lost its seat)" if notice.void else ""
            said = _said(judgement, notice)
            yield f'{notice.kind.capitalize()} notice by {who(notice.seat)}, dated {notice.time}{void}: "{said}".'
    if declared:
        yield f"{count(len(declared), 'order was', 'orders were')} only declared, on the author's word:"
        yield from (f"Entry {it.entry}: {retold(judgement, it.text)}" for it in declared[-_DECLARED_SHOWN:])
        if len(declared) > _DECLARED_SHOWN:
            yield f"Those are the last {_DECLARED_SHOWN}{either('; --json lists all', '')}."
    if verdict.audit.undisclosed:
        yield f"The hidden things of {' and '.join(map(who, verdict.audit.undisclosed))} have not been audited."
    if verdict.pack in ("practice", "owner"):
        source = "our stand-ins" if verdict.pack == "practice" else "figures that the inviter supplied"
        yield f"Orders were checked against the {verdict.pack} pack, which has {source}."
    yield from verdict.unchecked
    if not judgement.over:
        yield "Later entries may exist: nothing in a log can prove that a mail was sent, or that it was not."


def _altered(case: Case, spoilt: Spoilt) -> Entry | None:
    """The signed entry whose orders this copy gives otherwise."""
    entries = case.judgement.history.entries if case.judgement.history else []
    if spoilt.n is None or spoilt.n >= len(entries) or spoilt.orders in (None, entries[spoilt.n].body.orders):
        return None
    return entries[spoilt.n]


def _set_aside(case: Case) -> Iterator[str]:
    who = naming(case.judgement)
    for spoilt in case.spoilt:
        what = f"{spoilt.file}, line {spoilt.number}" + ("" if spoilt.n is None else f" (entry {spoilt.n})")
        if (entry := _altered(case, spoilt)) is not None:
            theirs = spoilt.orders or []
            signed = entry.body.orders
            added = [it for it in theirs if it not in signed]
            lost = [it for it in signed if it not in theirs]
            differs = quoted(added or theirs), quoted(lost or signed)
            more = f" It has {differs[0]} where {who(entry.body.seat)} signed {differs[1]}."
        elif spoilt.n is None:
            more = ""
        else:
            more = " Another copy is whole." if case.replaced(spoilt) else " No copy that passes is here."
        yield f"{what}: {spoilt.error}.{more} Anyone who held the file could have caused this, or the mail."
    for item in case.set_aside("forged"):
        if not case.forger(item):
            part = "that had lost the seat" if case.holder(item.signer) else "with no part in the game"
            what = f"An entry {item.body.n}" if isinstance(item, Entry) else f"A {item.body.notice} notice"
            yield (
                f"{what} in the name of {who(item.body.seat)}, in {', '.join(case.files[item.line])}, is signed by "
                f"{key_words(item.signer)}, a key {part}. It does not count."
            )
    if following := case.set_aside("after forgery"):
        yield f"{count(len(following), 'line follows', 'lines follow')} from a forgery, and cannot count."
    if unplaced := case.set_aside("unplaced"):
        numbers = sorted({item.body.n for item in unplaced if isinstance(item, Entry)})
        span = f" The entries among them are numbered from {numbers[0]} to {numbers[-1]}." if numbers else ""
        lines = count(len(unplaced), "line follows", "lines follow")
        yield f"{lines} an entry that is missing, and cannot be checked.{span}"
    if case.judgement.history:
        for fault in case.judgement.faults:
            if not fault.seat and fault.kind != "fork":
                yield retold(case.judgement, fault.message)


def _advice(case: Case, owed: Owed | None) -> Iterator[str]:
    judgement = case.judgement
    who = naming(judgement)
    history = judgement.played
    if case.incomplete:
        yield f"Ask each side for the whole game{either(' (`adjudicator resend GAME`)', '')} before you rule."
    for fork in judgement.forks:
        if not fork.chosen:
            yield "An old backup makes a fork, as well as cheating does. The files cannot show intent."
            yield from branches.advice(judgement, fork)
            yield either(
                "Pick one with `adjudicator referee rule branch ID FILE...`, or the players can, with `branch`.",
                "The referee can pick the one that stands, or the players can, together.",
            )
    if (fault := judgement.rejection) is not None and fault.seat and fault.kind != "fork":
        yield (
            f"The entry does not count, and {who(fault.seat)} may send a valid one in its place. An honest program "
            "does not sign such an entry, but check that both sides run the same version before you rule a forfeit."
        )
    elif owed is not None and owed.clock and owed.clock != REFEREE and owed.overdue:
        yield (
            f"The delay rests on the clock of {who(owed.clock)}, and {who(owed.seat)} may never have had the file. "
            f"{either('`adjudicator referee receipt FILE...`', 'A receipt from you')} starts the clock by yours."
        )
    elif owed is not None and owed.overdue:
        yield either(
            f"You may rule: `adjudicator referee rule forfeit {owed.seat} FILE...`, or `reseat` for a substitute.",
            f"The referee may rule that {who(owed.seat)} forfeits, or bring in a substitute.",
        )
        if why_not_skip(judgement, owed.seat) is None:
            how = either(f"`adjudicator referee rule skip {owed.seat} FILE...`", "skipping the turn")
            yield f"To let the others play on and keep {who(owed.seat)} in the game, {how} is enough."
    if owed is not None and owed.away_claimed and not owed.overdue and clock.unreceipted(judgement):
        receipt = either("`adjudicator referee receipt FILE...`", "a receipt from the referee")
        yield f"{who(owed.seat)} is not yet overdue, so {receipt} now makes its absence count."
    if not history.referee:
        referee = either("`adjudicator propose GAME referee KEY`", "a referee")
        yield f"No ruling can bind this game until its players agree on {referee}."
