"""How a game speaks to a player at the table. The play page is built from this, and none of it affects a replay.

A game that has no guide of its own is still playable: its prompts, options and orders are then shown as they stand.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

from adjudicator.ruleset.requests import Ask
from adjudicator.ruleset.secrecy import Notes, Secrecy
from adjudicator.ruleset.sources import Blank, Form
from adjudicator.ruleset.verbs import Option
from adjudicator.text import capitalised

G = TypeVar("G")

Alternatives = tuple[tuple[str, str], ...]
"""Ways of ending an order, each as a label and its text. At most one of them is taken."""


@dataclass(frozen=True)
class Offer(Option):
    """An option, with what the table needs to put it before a player."""

    label: str = ""  # its button; by default the order as the guide says it
    joint: str | None = None  # the same order for several pieces, whose names go where `{}` is
    joiners: tuple[str, ...] = ()  # the pieces that may join in
    party: tuple[str, ...] = ()  # those that are in it to begin with, if that is more than `piece`
    choices: tuple[tuple[str, Alternatives], ...] = ()  # each under a heading
    last_resort: tuple[str, str] | None = None  # the label and the text of a fallback that is always there
    weighed: bool = False  # it is no attack, but its chances are shown before it is given
    anywhere: bool = False  # the pack cannot say where, so any hex may be clicked, and goes where `{hex}` is
    spare: bool = False  # the table reaches it by another way, and so does not show it
    card: str | None = None  # the card in the hand that it is offered on
    form: Form | None = None  # what must be filled in, to make its order

    @classmethod
    def of(cls, option: Option, **more: Any) -> Self:
        joint: dict[str, Any] = {"joint": f"{option.group} {{}}"} if option.group else {}
        return cls(**joint | {name: it for name, it in vars(option).items() if it is not None} | more)


def asking(label: str, order: str, *blanks: Blank) -> Offer:
    """An offer that opens a small form."""
    return Offer(order, label=label, form=Form(label.rstrip("…"), order, blanks))


@dataclass(frozen=True)
class Thing:
    """Something to click beside the map, or a `place` where there is no map.

    A `table` or a `track` is the aid or the track of its name, and each of its offers has a column or a value in `at`.
    A `score` has its points as its caption, and the offers with `at` get buttons of their own.
    """

    kind: Literal["pile", "cards", "cup", "pool", "die", "table", "track", "score", "sealed", "note", "place", "plain"]
    name: str
    shelf: str  # the heading that it lies under
    caption: str = ""
    count: int | None = None
    faces: Sequence[str | None] = ()  # of its cards from the top down, with None for one face down; or of its dice
    offers: Sequence[Offer] = ()
    beside: Sequence[str] = ()  # a place's neighbours. Of any two, only one names the other


@dataclass(frozen=True)
class Outlook:
    """The odds of an attack, where the rules' own roll does not tell them."""

    headline: str
    reasons: Sequence[str] = ()
    results: Sequence[tuple[str, Fraction]] = ()  # counted by the game itself, where dice may not be tried out


@dataclass(frozen=True)
class Clause:
    """One thing that a standing order's policy takes. Those that are given are joined by `and`."""

    label: str
    takes: Literal["hex", "hexes", "mine", "theirs", "number", "nothing", "text"]  # mine and theirs are pieces
    lead: str = ""  # the word before it in the order
    kinds: tuple[str, ...] = ()  # words that may stand among the pieces


_SHARED_PHRASES = {
    "ask": "Stop here, so that I can decide",
    "else": "Otherwise",
    "end if": "In any case",
    "agree": "Agree",
    "decline": "Decline",
    "say {text}": "Say: “{text}”",
    "roll {dice} for {text}": "Roll {dice} for {text}",
    "attach {folder}/{text}": "Send the file {text}",
    "seal {text}:{secret}": "My secret {text}",
    "open {text}": "Show my secret {text}",
    "standing {kind} for {unit}: {text}": "Standing order for the {kind} of {unit}: {text}",
    "standing {kind}: {text}": "Standing order for {kind}: {text}",
    "sealed standing {kind}: {text}": "Secret standing order for {kind}: {text}",
    "propose set fact {text}": "Propose, from my copy of the game: {text}",
    "propose set {change}": "Propose a correction: {change}",
    "state {text}": "From my copy of the game: {text}",
}
_BLANKS = {"units": r"[^,]+?(?:, [^,]+?)*?", "path": r"[^,]+"}


def question(prompt: str) -> str:
    """A prompt as a sentence, without its advice on what to type, which begins where it first quotes an order."""
    for advice in (r'\. [^."]*".*', r', [^,"]*".*'):
        prompt = re.sub(advice, "", prompt)
    return f"{capitalised(prompt.rstrip('.'))}."


@lru_cache(maxsize=1024)
def _pattern(shape: str) -> re.Pattern[str]:
    parts = re.split(r"\{(\w+)\}", shape)
    blanks = (f"(?P<{it}>{_BLANKS.get(it, '.+?')})" if n % 2 else re.escape(it) for n, it in enumerate(parts))
    return re.compile("".join(blanks), re.DOTALL | re.IGNORECASE)


class Guide(Generic[G]):
    """One game as it now stands, in a player's words."""

    # From the shape of an order to its words. The first that fits is used. A `{path}` is told by its last hex.
    phrases: ClassVar[dict[str, str]] = {}
    tails: ClassVar[dict[str, str]] = {}  # the same for what may end an order, such as " assist "
    tailless: ClassVar[tuple[str, ...]] = ()  # the verbs in whose orders those words mean something else
    retold: ClassVar[dict[str, str]] = {}  # from a pattern in an event's text to the page's words for it
    step: ClassVar[str] = "step"  # what a piece loses
    fates: ClassVar[tuple[str, ...]] = ()  # the states that matter enough for a plan to branch on them
    # What a click may have meant, the likeliest first, so that the rules can take it or say why it was not on offer.
    to_move: ClassVar[tuple[str, ...]] = ("move {piece} to {hex}",)
    to_place: ClassVar[tuple[str, ...]] = ()  # for a piece that is off the map
    to_attack: ClassVar[tuple[str, ...]] = ("attack {hex} with {piece}",)
    no_target: ClassVar[str] = "has no enemy that it can attack from where it stands"
    by_unit: ClassVar[tuple[str, ...]] = ("retreat",)  # the standing orders that a piece may have for itself
    clauses: ClassVar[dict[str, tuple[Clause, ...]]] = {}  # by kind and policy, where the usage does not tell them
    # What may follow `propose set`, by what is wrong. A blank is {unit}, {hex}, {number}, or {one|of|these}.
    corrections: ClassVar[dict[str, str]] = {}
    on_trust: ClassVar[bool] = False  # every order is on its author's word, so the log need not say so of each
    sees_hand: ClassVar[bool] = False  # it offers the cards of the hand itself

    def __init__(self, game: G) -> None:
        self.game = game

    def name(self, piece: str) -> str:
        """A piece within a sentence. Any other word is returned as it is."""
        return piece

    def prompt(self, ask: Ask[Any]) -> str:
        """One sentence that says what to do now."""
        return capitalised(ask.prompt)

    def offers(self, ask: Ask[Any], piece: str | None) -> Iterable[Offer]:
        """The `options`, and whatever else the table should offer."""
        return map(self.offer, self.options(ask, piece))

    def options(self, ask: Ask[Any], piece: str | None) -> Iterable[Option]:
        """`ask.options`. Programs rely on those staying as they are, so a game adds its further options here."""
        return ask.options(piece) if ask.options else ()

    def offer(self, option: Option) -> Offer:
        return Offer.of(option)

    def tag(self, offer: Offer) -> str:
        """What is written on the hex to click: the first words of the detail, or of a move's cost only the number."""
        words = re.split(r"[,;:(]", offer.detail)[0].strip()
        if offer.path and words[:1].isdigit():
            return words.split()[0]
        return "" if words == "declared" else words

    def together(self, moves: Sequence[Offer]) -> Offer:
        """The one offer that takes several pieces to one hex."""
        return Offer.of(moves[0], order="\n".join(move.order for move in moves))

    def escorted(self, pieces: Sequence[str], move: Offer) -> Offer | None:
        """A move that only one of these pieces could make alone, for them all, in a game where that may be legal."""
        return None

    def route(self, pieces: Sequence[str], steps: Sequence[str]) -> str | None:
        """The order that moves pieces of one hex by these steps, if they may be given a route of the player's own."""
        return None

    def manoeuvres(self, pieces: Sequence[str], here: str) -> Iterable[Offer]:
        """The steps of a route other than entering a hex. One that ends in another hex has that as its `path`."""
        return ()

    def closing(self) -> Sequence[str]:
        """What a plan should try before its `end`, so that the dice cannot leave something undone."""
        return ()

    def acted(self) -> Collection[str]:
        """The pieces that have done what they can for now."""
        return ()

    def owing(self, ask: Ask[Any]) -> Mapping[str, str]:
        """The pieces that must act before the turn can end, each with two or three words for its hex."""
        return {}

    def idle(self, ask: Ask[Any]) -> Collection[str]:
        """The pieces that a player who ends the turn now may have forgotten: by default, those that can attack."""
        pieces = dict.fromkeys(offer.piece for offer in self.offers(ask, None) if offer.piece and not offer.order)
        return [piece for piece in pieces if any(it.target and not it.path for it in self.offers(ask, piece))]

    def card_note(self, seat: str, deck: str, slot: int) -> str:
        """Whatever sets a card in the hand apart."""
        return ""

    def things(self, seat: str, notes: Notes) -> Sequence[Thing]:
        """What lies on the table besides the pieces and the hand."""
        return ()

    def outlook(self, verb: str, what: Any) -> Outlook | None:
        """For an order, as its verb parsed it. With None, or a Refusal, the odds are read from its roll."""
        return None

    def declarations(self, ask: Ask[Any]) -> Sequence[Form]:
        """Those of `declarable` that this decision takes."""
        return [form for form in self.declarable(ask.seat) if form.order.split()[0] in ask.verbs]

    def declarable(self, seat: str) -> Sequence[Form]:
        """Orders that the rules take on trust, and that are given by filling in a form."""
        return ()

    def further_corrections(self) -> Sequence[Form]:
        """Those that `corrections` cannot spell. Each order follows `propose set`. The referee sees them too."""
        return ()

    def secrecy(self, seat: str, notes: Notes) -> Secrecy[G]:
        return Secrecy(self.game, seat, notes)

    def ending(self) -> str:
        """The words for `end`, as things stand."""
        return "End the turn"

    def say(self, order: str) -> str:
        """One order in a player's words."""
        order = order.removeprefix("try ").removeprefix("override ")
        if order.lower() == "end":
            return self.ending()
        if order.partition(" ")[0] in ("say", "seal", "roll", "attach", "state", "propose", *self.tailless):
            return capitalised(self._phrase(order))
        tails = {**self.tails, " else ": ", or else "}
        head = min((order.partition(tail)[0] for tail in tails), key=len)
        rest = re.sub("|".join(map(re.escape, tails)), lambda tail: tails[tail[0]], order[len(head) :])
        return capitalised(self._phrase(head) + self.named(rest))

    def retell(self, text: str) -> str:
        """An event, without any advice that is meant for typed orders."""
        for pattern, words in self.retold.items():
            text = re.sub(pattern, words, text)
        return text

    def named(self, text: str) -> str:
        """With each piece under its name."""
        return re.sub(r"[\w/'-]+", lambda word: self.name(word[0]), text)

    def _phrase(self, order: str) -> str:
        for shape, words in (*self.phrases.items(), *_SHARED_PHRASES.items()):
            if found := _pattern(shape).fullmatch(order):
                blanks = {key: it if key == "text" else self.named(it) for key, it in found.groupdict().items()}
                if "path" in blanks:
                    blanks["path"] = blanks["path"].split()[-1]
                return words.format(**blanks)
        return self.named(order)
