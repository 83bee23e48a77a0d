"""A game as the log has made it so far: its seats, its run, its hidden things, and who holds the pen."""

from collections.abc import Callable
from copy import copy
from typing import Literal, Self

from pydantic import ValidationError

from adjudicator import limits
from adjudicator.engine.contract import Game, Json, Rules, Ruleset
from adjudicator.engine.grammar import Grammar
from adjudicator.engine.keeper import Die
from adjudicator.engine.requests import Expose, Readable
from adjudicator.engine.run import Run, Stop
from adjudicator.engine.script import Correction
from adjudicator.engine.sources import Scenario
from adjudicator.engine.vault import Vault
from adjudicator.errors import AdjudicatorError, Malformed, TooLarge, Unsupported
from adjudicator.frozen import frozen
from adjudicator.log.bodies import REFEREE, WITNESS, Invitation
from adjudicator.log.canonical import canonical, sha256
from adjudicator.log.keys import key_point
from adjudicator.log.lines import Entry, check_shape, explain, read_json
from adjudicator.version import __version__

FindRuleset = Callable[[str], Ruleset]
Duty = Literal["join", "ask again", "reveal", "opening", "cards", "proposal", "decision"]

DUTIES: dict[Duty, str] = {
    "join": "to join",
    "ask again": "an entry that asks for the dice again",
    "reveal": "a reveal for the dice",
    "opening": "the opening of a sealed order",
    "cards": "a shuffle or a share of the cards",
    "proposal": "an answer to a proposal",
    "decision": "orders",
}


@frozen
class Pen:
    seat: str
    duty: Duty


@frozen
class Player:
    """Who holds a seat. `handover` is the former key, and the root as that key encrypted it."""

    key: str
    name: str
    email: str
    nonce: str
    commit: str = ""
    committed_on: str = ""  # the `prev` of the entry that made `commit`
    handover: tuple[str, str] | None = None


@frozen
class Asking:
    id: str
    n: int
    seat: str
    waiting: tuple[str, ...]
    seeds: tuple[str, ...] = ()


@frozen
class Proposal:
    seat: str
    n: int
    corrections: tuple[Correction, ...]
    waiting: tuple[str, ...]


@frozen
class Mark:
    """The game just before an entry's own orders, which is where a take-back returns to."""

    tape: int
    turn: str | None
    player_turns: int
    dice: int
    cards: int


def load_rules(ruleset: Ruleset, scenario: Scenario, edition: int) -> Rules:
    if edition not in ruleset.editions:
        raise Unsupported(
            f"This game uses edition {edition} of {ruleset.name}, and this program (pbem-adjudicator {__version__}) "
            f"has edition {ruleset.editions[-1]}. Upgrade the program to read it."
        )
    try:
        rules = ruleset.load(scenario, edition)
    except ValidationError as error:
        raise _unsound(explain(error)) from None
    if len(rules.decks) > limits.DECKS or sum(map(len, rules.decks.values())) > limits.CARDS:
        raise TooLarge(f"A game has at most {limits.DECKS} decks and {limits.CARDS} cards in all.")
    return rules


def read_scenario(data: bytes) -> Scenario:
    if len(data) > limits.SCENARIO_BYTES:
        raise TooLarge(f"The scenario has {len(data):,} bytes, and the limit is {limits.SCENARIO_BYTES:,}.")
    try:
        check_shape([fields := read_json(data)], limits.SCENARIO_VALUES)
        return Scenario.model_validate(fields)
    except ValidationError as error:
        raise _unsound(explain(error)) from None
    except AdjudicatorError as error:
        raise _unsound(error) from None


def _unsound(error: AdjudicatorError) -> AdjudicatorError:
    return (TooLarge if isinstance(error, TooLarge) else Malformed)(f"The scenario is not sound: {error.message}.")


class Match:
    """Only `applying` changes it. After an entry has been refused it is of no further use, so try entries on a copy."""

    def __init__(self, invitation: Invitation, scenario: Scenario, ruleset: Ruleset, earlier: "Match | None" = None):
        seats = invitation.seats
        if len(set(seats)) != len(seats) or {WITNESS, REFEREE} & set(seats):
            raise Malformed(f'The seats must differ, and none may be called "{WITNESS}" or "{REFEREE}".')
        if invitation.dice == "players" and (invitation.witness_url or invitation.witness_key):
            raise Malformed("The invitation names a witness, and its dice mode has none.")
        if invitation.referee:
            key_point(invitation.referee)
        self.invitation, self.scenario, self.ruleset = invitation, scenario, ruleset
        self.edition = invitation.rules.edition
        rules = earlier.rules if earlier else load_rules(ruleset, scenario, self.edition)
        if not (seats == scenario.seats == list(rules.seats) and scenario.ruleset == invitation.rules.name):
            raise Malformed("The invitation and its scenario disagree about the seats or the rules.")
        self.vault = Vault(rules)
        if earlier is None:
            self.run = Run(Grammar(rules), {rule.id: rule for rule in ruleset.catalogue})
        else:
            self.run = earlier.run.copy()
            self.vault.faces, self.vault.sizes = earlier.vault.faces, earlier.vault.sizes.copy()
            self.run.forget_secrets(seats)
        self.run.stop = Stop("joining")
        self.vault.deal_afresh(self.game.decks, seats)
        self.id = ""
        self.entries: list[Entry] = []
        self.players: dict[str, Player] = {}  # the witness too
        self.former_keys: dict[str, tuple[str, int]] = {}  # by key: its seat, and the entry that replaced it
        self.referee = invitation.referee
        self.referees: list[str] = []  # the earlier ones
        self.witness_url = invitation.witness_url
        self.resigned: list[str] = []
        self.asking: Asking | None = None
        self.ask_again: str | None = None
        self.proposal: Proposal | None = None
        self.ruled: list[Correction] = []  # taken in, and waiting for the dice to fall
        self.taken: dict[str, int] = {}  # notices, with the entry that took each in
        self.marks: dict[int, Mark] = {}
        self.rolls: list[Die] = []
        self.corrections: list[Json] = []
        self.remarks: list[str] = []  # what the verdict must say about how the game got here
        self.ended_by: Literal["rules", "agreement", "ruling", "false card"] = "rules"
        self.mails = 0
        self.holder: str | None = None  # the player who last held the pen

    def copy(self) -> Self:
        twin = copy(self)
        twin.__dict__ = {name: it.copy() if isinstance(it, dict | list) else it for name, it in vars(self).items()}
        twin.run, twin.vault = self.run.copy(), self.vault.copy()
        return twin

    @property
    def rules(self) -> Rules:
        return self.run.grammar.rules

    @property
    def game(self) -> Game:
        return self.run.game

    @property
    def head(self) -> str:
        return self.entries[-1].id if self.entries else ""

    @property
    def active(self) -> list[str]:
        """The players who have not resigned, in seat order."""
        return [seat for seat in self.invitation.seats if seat not in self.resigned]

    @property
    def unjoined(self) -> list[str]:
        seats = [WITNESS, *self.invitation.seats] if self.invitation.dice == "witness" else self.invitation.seats
        return [seat for seat in seats if seat not in self.players]

    def seat_of(self, key: str) -> str | None:
        return next((seat for seat, player in self.players.items() if player.key == key), None)

    def position_hash(self) -> str:
        return sha256(canonical(self.game.position()))

    def pen(self) -> Pen | None:
        """Who may write the next entry, and why (protocol section 1). None once the game is over."""
        stop = self.run.stop
        if stop.kind == "joining":
            return Pen(self.unjoined[0], "join")
        if stop.kind == "over":
            return None
        if self.ask_again is not None:
            return Pen(self.ask_again, "ask again")
        if self.asking is not None:
            return Pen(self.asking.waiting[0], "reveal")
        if stop.kind == "cards" or self.vault.redealt:
            owing = self._owing_cards()
            if owing or stop.kind == "cards":
                return Pen(next((seat for seat in self.active if seat in owing), self.active[0]), "cards")
        if stop.kind == "decision" and self.proposal is not None:
            return Pen(self.proposal.waiting[0], "proposal")
        seat = stop.seat if stop.seat in self.active else self.active[0]
        return Pen(seat, "opening" if stop.kind == "sealed" else "decision")

    def _owing_cards(self) -> set[str]:
        """A decision waits for cards only if they were in its seat's hand, and have been dealt again since."""
        request, vault, seat = self.run.request, self.vault, self.run.stop.seat
        if isinstance(request, Expose):
            return vault.awaited(request.deck, (request.slot,), None)
        if isinstance(request, Readable):
            return vault.awaited(request.deck, request.slots, request.seat)
        held = (place for place in vault.redealt if place[1] in self.game.decks[place[0]].hands.get(seat or "", ()))
        return {other for deck, slot in held for other in vault.awaited(deck, (slot,), seat)}
