"""Answering one decision: from its author's own lines, from a plan, or from a standing order."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from adjudicator import limits
from adjudicator.errors import Refusal, Untimely
from adjudicator.orders import asides
from adjudicator.orders.conditions import Moment
from adjudicator.orders.dealer import WAIT
from adjudicator.orders.progress import Delegated, Progress, Stop, Stretch, Writing
from adjudicator.orders.script import Line, Plan, next_line, nodes_of, planned
from adjudicator.ruleset.requests import MAIN, Ask, Roll
from adjudicator.ruleset.secrets import disguised
from adjudicator.ruleset.verbs import Order


class Decision:
    def __init__(self, progress: Progress, stretch: Stretch, ask: Ask[Any]) -> None:
        self.progress = progress
        self.stretch = stretch
        self.ask = ask
        # The lines are the seat's own if it is writing them now. Otherwise they are a plan that it signed earlier.
        writing = stretch.writing
        self.own = writing if writing is not None and writing.seat == ask.seat else None

    def answer(self) -> Stop | None:
        """None once the decision is answered, and else why play stops at it."""
        ask, own = self.ask, self.own
        unanswered = Stop("decision", ask.seat)
        if ask.seat in self.progress.game.resigned:
            return None if self.give(ask.only or "end") else unanswered
        if ask.seat == self.progress.game.excused:
            return None if (text := way_to_pass(self.progress, ask)) and self.give(text) else unanswered
        while True:
            self.stretch.count_step()
            if ask.kind != MAIN and not self._next_line_answers():
                if own and own.pauses and own.lines is None and ask.only is None:
                    return unanswered
                return self._answer_by_standing_order()
            line = self._take_line()
            if line is None:
                return unanswered
            if asides.is_aside(line):
                asides.carry_out(self.progress, self.stretch.dealer, own or Writing(ask.seat), line)
            elif self._follow(line):
                return None
            elif not own and not self._may_be_passed_over(line):
                self.progress.plan = None
                return unanswered

    @property
    def _lines(self) -> Plan:
        if self.own:
            return self.own.lines
        return self.progress.plan if self.progress.turn == self.ask.seat else None

    def _moment(self) -> Moment:
        return Moment(self.progress.game, self.ask.seat, self.progress.total)

    def _take_line(self) -> Line | None:
        """The next line. At `ask`, or at a card that only its author could name, the rest of the orders are dropped."""
        line, rest = next_line(self._lines, self._moment())
        if line is not None and (line.kind == "ask" or (line.cards and not self.own)):
            self._observe(line, None)
            line = None
            rest = planned([node for node in nodes_of(rest) if asides.is_aside(node)])
            if self.own:
                self.own.stopped = True
        if self.own:
            self.own.lines = rest
        elif self.progress.turn == self.ask.seat:
            self.progress.plan = rest
        return line

    def _next_line_answers(self) -> bool:
        """Whether the next line is for this interruption. Looking commits to no branch."""
        ask, moment = self.ask, self._moment()
        line, rest = next_line(self._lines, moment)
        while line is not None and asides.is_aside(line):
            line, rest = next_line(rest, moment)
        if line is None or line.kind != "order" or line.verb not in ask.verbs:
            return False
        if ask.only is None:
            return True
        try:
            _, written = check(self.progress, ask, line)
            _, only = check(self.progress, ask, self.progress.grammar.order(ask.only))
        except Refusal:
            return False
        return written == only

    def _may_be_passed_over(self, line: Line) -> bool:
        return line.attempt or self.progress.grammar.verbs[line.verb].lapses

    def _follow(self, line: Line) -> bool:
        """Carry out a line, if it is legal."""
        progress = self.progress
        if line.kind == "roll" and isinstance(line.what, Roll):
            progress.loose_roll = replace(line.what, seat=self.ask.seat)
            progress.checked += 1
            progress.verbs["roll"] += 1
            self._note_followed(line)
            return True
        typed = line
        try:
            line = self._disguised(typed)
            if line.cards:
                self.stretch.dealer.vet(self.ask.seat, line)
            order, action = check(progress, self.ask, line)
        except Refusal as refusal:
            self._pass_over(typed, refusal)
            return False
        if self.own:
            self.own.followed.append(line)
        self._note_followed(line)
        self._obey(line, order, action)
        return True

    def _disguised(self, line: Line) -> Line:
        """The line as its author's program will sign it."""
        secrets = self.stretch.dealer.secrets(self.ask.seat) if self.own else None
        disguise = disguised(self.progress.game, self.ask.seat, line.what, secrets)
        if disguise is None:
            return line
        if len(disguise.order) > limits.ORDER_CHARACTERS:
            raise Refusal(None, "this is too many hidden pieces for one order", hint="split it")
        return self.progress.grammar.order(disguise.order)._replace(number=line.number, secret=disguise.note)

    def _note_followed(self, line: Line) -> None:
        self._observe(line, None)
        if self.own:
            self.own.answered.add(self.ask.kind)

    def _observe(self, line: Line, refusal: Refusal | None) -> None:
        if self.progress.observer is not None:
            self.progress.observer(line, refusal)

    def _pass_over(self, line: Line, refusal: Refusal) -> None:
        progress, seat = self.progress, self.ask.seat
        if self.own and not line.attempt:  # Entry 32
            self.own.refuse(progress.located(refusal, line))
        elif progress.grammar.verbs[line.verb].lapses and line.verb not in self.ask.verbs:
            pass  # an advance, say, that its battle never offered
        elif self._may_be_passed_over(line):
            progress.tell("passed-over", f'{seat} passes over "{line.text}": {refusal.message}', seat=seat)
            self._observe(line, refusal)
            if self.own:
                self.own.passed_over.append((line, progress.located(refusal, line)))
        else:
            refusal.order = line.text
            progress.tell("plan-dropped", f"The plan of {seat} stops at {refusal}", seat=seat)
            self._observe(line, refusal)

    def _answer_by_standing_order(self) -> Stop | None:
        progress, ask = self.progress, self.ask
        text = ask.only
        if text is None and ask.standing is not None and ask.kind in progress.grammar.defaults:
            key = (ask.seat, ask.kind, ask.piece)
            if key not in progress.standing:
                key = (ask.seat, ask.kind, None)
            setting = progress.standing.get(key, (progress.grammar.defaults[ask.kind], ""))
            if isinstance(setting, int):
                opened = self.stretch.dealer.open(setting, None)
                if opened is WAIT:
                    return Stop("sealed", ask.seat)
                setting = progress.standing[key] = (progress.grammar.sealed_policy(ask.kind, opened), opened)
                progress.tell("opened", f"{ask.seat} opens its standing order for {ask.kind}: {opened}", seat=ask.seat)
            policy, _ = setting
            if policy.name != "ask":
                text = ask.standing(policy)
        told = len(progress.game.told)
        if text is None or not self.give(text):
            return Stop("decision", ask.seat)
        if ask.only is None:
            self._mark_delegated(text, told)
        return None

    def _mark_delegated(self, order: str, since: int) -> None:
        """The first event that tells of a piece which the order names."""
        told = self.progress.game.told
        for index, event in enumerate(told[since:], since):
            if event.get("piece") and str(event["piece"]) in order:
                told[index] = marked = Delegated(event)
                marked.seat = self.ask.seat
                return

    def give(self, text: str) -> bool:
        """Carry out an order that nobody wrote, if it is legal."""
        try:
            line = self.progress.grammar.order(text)
            order, action = check(self.progress, self.ask, line)
        except Refusal:
            return False
        self._obey(line, order, action)
        return True

    def _obey(self, line: Line, order: Order, action: object) -> None:
        progress, seat = self.progress, self.ask.seat
        if agreed := _allowance(progress, line):
            progress.allowed.remove(agreed)
        progress.verbs[line.verb] += 1
        if order.declared:
            progress.declared += 1
            why = "; ".join(dict.fromkeys(why for _, why in order.declared))
            rules = list(dict.fromkeys(rule for rule, _ in order.declared))
            progress.game.tell("declared", f'{seat} declares "{line.text}": {why}', seat=seat, rules=rules)
        else:
            progress.checked += 1
        progress.driver.obey(order, action)


def way_to_pass(progress: Progress, ask: Ask[Any]) -> str | None:
    """The order that answers for a skipped seat. None if the rules need a real choice here."""
    default = progress.grammar.defaults.get(ask.kind)
    usual = ask.standing(default) if ask.standing and default and default.name != "ask" else None
    for text in filter(None, (ask.only, usual, "end", "done")):
        with suppress(Refusal):
            check(progress, ask, progress.grammar.order(text))
            return text
    return None


def check(progress: Progress, ask: Ask[Any], line: Line) -> tuple[Order, object]:
    """The order, and the action that the rules make of it. Raises Refusal, and changes nothing."""
    if line.verb not in ask.verbs:
        raise Untimely(
            ask.rule,
            f'"{line.verb}" cannot be ordered now: {ask.prompt.rstrip(".")}',
            hint="what may be ordered is " + ", ".join(ask.verbs),
        )
    agreed = _allowance(progress, line) is not None
    overridable: list[str] = []

    def waives(rule: str) -> bool:
        known = progress.edition.catalogue.get(rule)
        if progress.grammar.rules.overridable and known is not None and known.basis == "unverified":
            overridable.append(rule)
            return line.override or agreed
        return agreed

    terse = line.attempt and not (line.override or agreed) and progress.observer is None
    order = Order(line.verb, line.what, line.text, waives, terse=terse)
    try:
        return order, ask.check(order)
    except Refusal as refusal:
        if refusal.rule in overridable and not line.override:
            advice = 'this rule is unverified: if your rulebook allows it, put "override" before the order'
            refusal.hint = f"{refusal.hint}; {advice}" if refusal.hint else advice
        raise


def _allowance(progress: Progress, line: Line) -> Line | None:
    """The players' agreement to let this order through, if there is one."""
    for allowed in progress.allowed:
        if (allowed.verb, allowed.what) == (line.verb, line.what):
            return allowed
    return None
