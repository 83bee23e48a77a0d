"""Reading orders: the lines that every game shares, around each game's own verbs. It needs no position."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from adjudicator import limits
from adjudicator.errors import Refusal, TooLarge, Unreadable
from adjudicator.orders.conditions import Condition, Conditions
from adjudicator.orders.script import (
    Allow,
    Branch,
    Correction,
    Line,
    NewEdition,
    NewReferee,
    Node,
    SetRight,
    Settle,
    StandingOrder,
    TakeBack,
    TimeLimit,
)
from adjudicator.ruleset.contract import Result, Rules
from adjudicator.ruleset.requests import Roll
from adjudicator.ruleset.verbs import Policy, Verb
from adjudicator.ruleset.words import Names, PastLimit, Words, fold, near
from adjudicator.text import who_wins

SHARED = {
    "say TEXT": "a remark to the other players",
    "roll NdS[+M] for PURPOSE": "fair dice, labelled before they fall",
    "try ORDER": "passed over if it is not legal by then",
    "if CONDITION ... else ... end if": "a branch of the plan",
    "ask": "stop the plan here and ask me",
    "standing KIND [for PIECE]: POLICY": "how to answer an interruption; `sealed standing` keeps it secret",
    "seal LABEL: TEXT": "commit to a secret text; `open LABEL` shows it",
    "attach FILE": "carry a file with the move",
    "override ORDER": "insist on an order that an unverified rule refuses",
    "propose result | take back | set | allow | edition | referee | time limit": "for the others to `agree` to",
}

_FIRST_WORDS = ("say", "roll", "try", "if", "else", "ask", "standing", "seal", "open", "attach", "propose", "agree")
_DICE = re.compile(r" *roll *([0-9]{0,9}) *d *([0-9]{1,9}) *(?:([+-]) *([0-9]{1,6}))?(?= |$) *(for(?= |:|$):?)?")
_LABEL = re.compile(r"[^\s:#][^:#]{0,59}")


@dataclass
class _Block:
    """An `if` that is being read. `chained` ones began with `else if`, and end with their parent."""

    condition: Condition
    start: int
    chained: bool = False
    then: list[Node] = field(default_factory=list)
    otherwise: list[Node] | None = None

    def add(self, node: Node) -> None:
        (self.then if self.otherwise is None else self.otherwise).append(node)


class Grammar:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.verbs: dict[str, Verb] = {"end": Verb("end", "end the turn"), **rules.verbs}
        self._conditions = Conditions(rules)
        self._seats = Names("seat", rules.seats)
        self.defaults = {kind: self.policy(kind, standing.default) for kind, standing in rules.standing.items()}

    def read(self, rows: Iterable[tuple[int, str]], most: int = 200) -> tuple[list[Node], list[Refusal]]:
        """Parse numbered lines: all that can be read, and a refusal for each line that cannot.

        It gives up at the `most`th refusal, as each one's near miss takes a search.
        """
        top: list[Node] = []
        blocks: list[_Block] = []
        source: list[tuple[int, str]] = []
        refusals: list[Refusal] = []
        extras = 0  # a condition's further facts and an order's further targets, as each may cost as much as an order
        size = 0
        for number, raw in rows:
            size += len(raw)
            if size > limits.ORDERS_BYTES:
                raise TooLarge(f"Line {number}: one entry's orders have at most {limits.ORDERS_BYTES:,} characters.")
            text = raw.partition("#")[0].strip()
            if not text:
                continue
            words = Words(text[: limits.ORDER_CHARACTERS])
            first = words.peek()
            if len(raw.strip()) > limits.ORDER_CHARACTERS and first != "seal":
                raise TooLarge(f"Line {number} is longer than {limits.ORDER_CHARACTERS} characters. Split it.")
            if not first:
                continue
            if len(source) + extras >= limits.ORDERS_PER_ENTRY or len(blocks) > limits.PLAN_DEPTH:
                raise TooLarge(
                    f"Line {number}: one entry holds at most {limits.ORDERS_PER_ENTRY} orders, targets and facts, "
                    f"nested {limits.PLAN_DEPTH} deep. Send fewer at a time."
                )
            source.append((number, text))
            try:
                if first in ("if", "else", "endif") or (first == "end" and words.peek(1) == "if"):
                    extras += words.count("and") + words.count("or")
                    self._branch(words, blocks, top, source)
                    continue
                line = self._sentence(number, raw.strip(), words)
                source[-1] = (number, line.text)
                if line.kind == "order":
                    extras += words.count("else")
                if blocks and (line.kind not in ("order", "roll", "ask", "say") or line.cards):
                    what = "an order that names a card" if line.cards else f'"{line.kind}"'
                    raise Unreadable(f'{what} cannot stand inside "if"', hint="move it out of the branch")
                (blocks[-1].add if blocks else top.append)(line)
            except Refusal as refusal:
                refusal.line, refusal.order = number, text.partition("\n")[0][:100]
                refusals.append(refusal)
                if len(refusals) >= most:
                    return top, refusals
        for block in blocks:
            if not block.chained:
                refusals.append(Unreadable('this "if" never ends', hint='close it with a line "end if"'))
                refusals[-1].line, refusals[-1].order = source[block.start]
        return top, refusals

    def order(self, text: str) -> Line:
        """One of the game's own orders, as a standing order gives it."""
        return self._order(0, text, Words(text))

    def policy(self, kind: str, text: str, *, hints: bool = True) -> Policy:
        standing, words = self.rules.standing[kind], Words(text, hints=hints)
        if not standing.hidden and words.take("ask"):
            policy = Policy("ask")
        else:
            names = sorted(standing.policies, key=len, reverse=True)
            known = ", ".join([*standing.policies, *(() if standing.hidden else ("ask",))])
            name = words.take(*names) or words.fail(f"a policy for {kind} ({known})", near(words.peek(), names))
            policy = Policy(name, standing.policies[name].parse(words))
        words.finish()
        return policy

    def sealed_policy(self, kind: str, text: str) -> Policy:
        """The policy in an opened note. Text that does not parse counts as the default."""
        try:
            return self.policy(kind, text[: limits.ORDER_CHARACTERS], hints=False)
        except Refusal:
            return self.defaults[kind]

    def correction(self, text: str) -> Correction:
        words = Words(text)
        correction: Correction
        match words.expect("result", "take back", "set", "allow", "edition", "referee", "time limit"):
            case "result":
                correction = Settle(text, self._result(words))
            case "take back":
                words.take("entry")
                correction = TakeBack(text, words.number("the number of an entry"))
            case "set":
                if self.rules.correction is None:
                    raise Unreadable("this game has no way to set a piece right", hint='try "propose take back N"')
                correction = SetRight(text, self.rules.correction.parse(words))
            case "allow":
                correction = Allow(text, self.order(words.rest("an order")))
            case "edition":
                correction = NewEdition(text, words.number("an edition", least=1))
            case "time limit":
                correction = TimeLimit(text, _days(words))
            case _:
                correction = NewReferee(text, key_in(words))
        words.finish()
        return correction

    def _result(self, words: Words) -> Result:
        words.take(":")
        winners = [] if words.take("draw", "a draw") else [words.name(self._seats)]
        while winners and words.take(", and", ",", "and"):
            winners.append(words.name(self._seats))
        if len(set(winners)) < len(winners):
            raise Unreadable("a seat is named twice")
        if len(winners) == len(self.rules.seats) > 1:
            raise Unreadable("a win that everyone shares is a draw", hint='write "result draw"')
        words.take(*(("win", "share the win") if len(winners) > 1 else ("wins", "win")))
        outcome = who_wins(winners) or "a draw"
        remark = words.rest() if words.take(":") else ""
        return Result.won_by(winners, f"{outcome} ({remark})" if remark else outcome)

    def _branch(self, words: Words, blocks: list[_Block], top: list[Node], source: list[tuple[int, str]]) -> None:
        word = words.expect("if", "else if", "else", "end if", "endif")
        if word != "if" and not blocks:
            raise Unreadable(f'"{word}" has no "if" before it')
        if word in ("else", "else if"):
            if blocks[-1].otherwise is not None:
                raise Unreadable('this "if" already has an "else"')
            blocks[-1].otherwise = []
        if word in ("if", "else if"):
            # Opened first, so that a condition that cannot be read does not also strand its "end if".
            blocks.append(_Block(lambda moment: False, len(source) - 1, chained=word == "else if"))
            blocks[-1].condition = self._conditions.read(words)
            words.take("then")
        elif word != "else":
            while True:
                block = blocks.pop()
                lines = (*source[block.start :],)
                if block.chained:
                    lines = ((lines[0][0], lines[0][1][4:].strip()), *lines[1:])
                branch = Branch(block.condition, tuple(block.then), tuple(block.otherwise or ()), lines)
                (blocks[-1].add if blocks else top.append)(branch)
                if not block.chained:
                    break
        words.take(":")
        words.finish()

    def _sentence(self, number: int, raw: str, words: Words) -> Line:
        """A line that may close with a full stop, which is dropped unless it reads as part of the order."""
        if not words.text.endswith((".", ";", ",")):
            return self._line(number, raw, words)
        try:
            return self._line(number, raw, Words(words.text, hints=False))
        except Unreadable:
            bare = words.text[:-1].rstrip()
            return self._line(number, raw if words.peek() == "seal" else bare, Words(bare))

    def _line(self, number: int, raw: str, words: Words) -> Line:
        text, first = words.text, words.peek()
        if first == "seal":
            return self._seal(number, raw)
        if first == "say":
            whole = Words(raw)
            whole.take("say :", "say")
            return Line("say", number, raw, whole.rest("something to say"), "say")
        if first.startswith("roll") and (dice := _DICE.match(fold(raw))):
            return Line("roll", number, raw, _roll(dice, raw), "roll")
        if first in ("standing", "sealed"):
            return self._standing(number, words)
        if first == "open":
            words.take("open")
            return Line("open", number, text, _label(words.rest("the label of a sealed note")), "open")
        if first == "attach":
            words.take("attach")
            path = words.rest("a file's name").strip("\"\u201c\u201d'")
            name = re.split(r"[/\\]", path)[-1][:200] or words.fail("a file's name")
            return Line("attach", number, f"attach {name}", name, "attach", secret=path)
        if first == "propose":
            words.take("propose")
            return Line("propose", number, text, self.correction(words.rest("what you propose")), "propose")
        for kind in ("ask", "agree", "decline"):
            if first == kind:
                words.take(kind)
                words.finish()
                return Line(kind, number, text, verb=kind)
        return self._order(number, raw, words)

    def _order(self, number: int, raw: str, words: Words) -> Line:
        attempt, override = words.take("try") is not None, words.take("override") is not None
        two = f"{words.peek()} {words.peek(1)}"
        name = two if two in self.verbs else words.peek()
        if (verb := self.verbs.get(name)) is None:
            if name == "roll":
                raise Unreadable("the dice cannot be read", hint='write it like "roll 2d6+1 for the attack on 1204"')
            hint = near(name, (*self.verbs, *_FIRST_WORDS)) or "the orders are " + ", ".join(self.verbs)
            raise Unreadable(f'"{name[:40]}" is not an order in this game', hint=hint)
        if verb.free_text:
            at, words = words.at, Words(raw)
            words.at = at
        words.take(name)
        try:
            what = verb.parse(words)
            words.finish()
        except Refusal as refusal:
            refusal.hint = refusal.hint or f"write it as: {verb.usage}"
            raise
        if attempt and words.cards:
            raise Unreadable('"try" cannot be used with a card, as the others could not check why it was passed over')
        cards, doubts = tuple(words.cards), tuple(words.doubts)
        return Line("order", number, words.text, what, name, attempt, override, cards=cards, doubts=doubts)

    def _seal(self, number: int, raw: str) -> Line:
        head, colon, body = raw[4:].partition(":")
        label = _label(head.partition("#")[0])
        if label.startswith("standing "):
            raise Unreadable('a label cannot begin with "standing"', hint='write "sealed standing KIND: POLICY"')
        return Line("seal", number, f"seal {label}", label, "seal", secret=body.strip() if colon else None)

    def _standing(self, number: int, words: Words) -> Line:
        sealed = words.expect("standing", "sealed standing") == "sealed standing"
        kinds: Mapping[str, object] = self.rules.standing
        if not kinds:
            raise Unreadable("this game has no standing orders")
        kind = words.take(*kinds) or words.fail("one of " + ", ".join(kinds), near(words.peek(), kinds))
        hidden = self.rules.standing[kind].hidden
        setting = StandingOrder(kind, words.name(self.rules.pieces) if not hidden and words.take("for") else None)
        words.take(":")
        if sealed and words.done:
            return Line("sealed standing", number, words.text, setting, "standing")
        text = words.rest("a policy")
        policy = self.policy(kind, text)
        if sealed or hidden:
            return Line("sealed standing", number, f"sealed {setting.label}", setting, "standing", secret=text)
        return Line("standing", number, words.text, setting._replace(policy=(policy, text)), "standing")


def key_in(words: Words) -> str:
    """The rest of the line as a public key, without the comment that may follow one."""
    return " ".join(words.rest("the referee's public key").split()[:2])


def _days(words: Words) -> tuple[tuple[str, int], ...]:
    """As in `14 days, grace 3 days, away 60 days`."""
    days = {}
    for name, least in (("answer", 1), ("grace", 0), ("away", 0)):
        if name == "answer" or words.take(name, f", {name}"):
            days[name] = words.number("the number of days", least, most=4000)
            words.take("days", "day")
    return tuple(days.items())


def _label(text: str) -> str:
    label = " ".join(fold(text).split())
    if not _LABEL.fullmatch(label):
        raise Unreadable("a label has 1 to 60 characters and no colon", hint='write it like "seal plot: TEXT"')
    return label


def _roll(dice: re.Match[str], raw: str) -> Roll:
    count, sides, purpose = int(dice[1] or 1), int(dice[2]), raw[dice.end() :].strip()
    if not (1 <= count <= limits.DICE_PER_ROLL and 2 <= sides <= limits.DIE_SIDES):
        refusal = Unreadable if count < 1 or sides < 2 else PastLimit
        raise refusal(f"a roll has 1 to {limits.DICE_PER_ROLL} dice of 2 to {limits.DIE_SIDES} sides")
    if not dice[5] or not purpose:
        raise Unreadable(
            "a roll needs its purpose", hint=f'write it like "roll {count}d{sides} for the attack on 1204"'
        )
    return Roll(count, sides, purpose, (("modifier", int(dice[3] + dice[4])),) if dice[3] else ())
