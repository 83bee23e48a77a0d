"""A ticket is the file that a director sends to a pair: the signed terms, the scenario, and who takes which side.

It travels as a move file does, with two attachments in place of a log.
"""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field, ValidationError

from adjudicator.advice import either
from adjudicator.authoring.notices import Terms
from adjudicator.desk import contacts, exchange
from adjudicator.desk.disk import safe_name
from adjudicator.desk.home import Home
from adjudicator.desk.signing import Sent
from adjudicator.desk.terms import described, known_by
from adjudicator.errors import BadSignature, Malformed, OutOfTurn, Unsupported
from adjudicator.log import armour
from adjudicator.log.bodies import Base64, Count, Event, Key, Name, Seat, Signed, Url
from adjudicator.log.canonical import canonical, sha256
from adjudicator.log.keys import Signer, is_signed_by
from adjudicator.log.lines import Attachment
from adjudicator.log.pool import Pool
from adjudicator.post import witness
from adjudicator.post.witness_client import check_url
from adjudicator.ruleset.editions import read_scenario
from adjudicator.ruleset.sources import Scenario
from adjudicator.text import one_line

_OPENING = b'{"pairing":'


class Side(Signed):
    seat: Seat
    name: Name
    key: Key
    email: Name = ""


class Pair(Signed):
    """The player of the first side writes the invitation."""

    event: Event
    round: Count
    match: bool
    sides: Annotated[list[Side], Field(min_length=2, max_length=2)]
    witness_url: Url = ""


class _SignedPair(Signed):
    pairing: Pair
    sig: Base64


@dataclass(frozen=True)
class Ticket:
    pair: Pair
    scenario: Scenario

    @property
    def title(self) -> str:
        first, second = self.pair.sides
        return one_line(f"{self.pair.event.terms.event}, round {self.pair.round}: {first.name} v {second.name}")

    @property
    def filename(self) -> str:
        players = safe_name("-v-".join(side.name[:25] for side in self.pair.sides), "pairing")
        return f"round-{self.pair.round}-{players}-{sha256(self.pair.sides[0].key)[:4]}.txt"

    @property
    def facts(self) -> dict[str, str]:
        pair, terms = self.pair, self.pair.event.terms
        return {
            **{it.seat.capitalize(): f"{it.name}, {known_by(it.key)}" for it in pair.sides},
            **described(self.scenario, terms, pair.witness_url),
            **({"Match": "two games, the second with the sides swapped"} if pair.match else {}),
            **({"Referee": "the director"} if terms.referee == terms.director else {}),
            "Director": known_by(terms.director),
        }

    def text(self, director: Signer) -> str:
        """The whole file, with a letter to both players above its block."""
        signed = {**_to_sign(self.pair), "sig": director.sign(canonical(_to_sign(self.pair)))}
        parts = (Attachment.of(canonical(it), as_text=True) for it in (signed, self.scenario.model_dump()))
        first, second = (it.name for it in self.pair.sides)
        lines = [
            self.title,
            "",
            *(f"{label}: {words}" for label, words in self.facts.items()),
            "",
            f"{first}: drop this file on the page of pbem-adjudicator, or run `adjudicator join THIS-FILE`.",
            f"That writes the invitation, which you send to {second}.",
            f"{second}: wait for that invitation, and join it as you would any game.",
            f"Both: send a copy of every move to {self.pair.event.terms.email or 'the director'}.",
        ]
        return armour.wrap(b"".join(part.line + b"\n" for part in parts), "\n".join(map(one_line, lines)))

    def side_of(self, key: str) -> Side:
        side = next((side for side in self.pair.sides if side.key == key), None)
        if side is None:
            where = either("`adjudicator whoami` shows", "is under Settings")
            raise Malformed(
                f"This pairing ({self.title}) is not for your key. If you are one of the two, send the director the "
                f"public key that {where}."
            )
        return side

    def check_is_mine_to_start(self, home: Home) -> None:
        first = self.pair.sides[0]
        if self.side_of(home.identity.key) != first:
            raise OutOfTurn(one_line(f"{first.name} starts this game. Wait for their invitation, and join that."))
        if (begun := self.begun_in(home)) is not None:
            again = either(f"`adjudicator resend {begun}` gives its file again", "It is in your list")
            raise OutOfTurn(f"You have already started this game, as {begun}. {again}.")

    def start(self, home: Home, name: str | None = None) -> Sent:
        """Write the invitation, on the event's terms."""
        self.check_is_mine_to_start(home)
        event, (first, second) = self.pair.event, self.pair.sides
        terms = Terms(
            answer_hours=event.terms.answer_hours,
            grace_hours=event.terms.grace_hours,
            referee=event.terms.referee,
            witness_url=self.pair.witness_url and check_url(self.pair.witness_url),
            witness_key=event.terms.witness_key,
            seat_keys={side.seat: side.key for side in self.pair.sides},
            event=event,
        )
        sent = exchange.new(
            home, self.scenario, name or home.name_for(self.scenario.title), seat=first.seat, terms=terms
        )
        contacts.expect(sent.game, {second.seat: contacts.Contact(second.name, second.email)})
        return witness.complete(sent)

    def begun_in(self, home: Home) -> str | None:
        """The name of the game that this home already has for this ticket."""
        kept = {side.seat: side.key for side in self.pair.sides}
        return next(
            (name for name, it in home.invitations() if (it.event, it.seat_keys) == (self.pair.event, kept)), None
        )


def _to_sign(pair: Pair) -> dict[str, Any]:
    return {"pairing": pair.model_dump(exclude_defaults=True)}


def ticket_in(logs: list[bytes]) -> Ticket | None:
    """None if these are ordinary logs. Raises if one is a ticket, and is not as its director signed it."""
    if len(set(logs)) != 1 or not logs[0].startswith(b'{"sha256"'):
        return None
    attachments = Pool(logs[:1]).attachments
    data = next((it.data for it in attachments.values() if it.data.startswith(_OPENING)), None)
    if data is None:
        return None
    try:
        signed = _SignedPair.model_validate_json(data)
    except ValidationError:
        raise Unsupported(
            "This pairing cannot be read. Upgrade the program, or ask the director for it again."
        ) from None
    terms = signed.pairing.event.terms
    genuine = is_signed_by(terms.director, canonical(_to_sign(signed.pairing)), signed.sig)
    if not genuine or terms.scenario not in attachments:
        raise BadSignature("This pairing is not as its director signed it. Ask the director for it again.")
    return Ticket(signed.pairing, read_scenario(attachments[terms.scenario].data))
