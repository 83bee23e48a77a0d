"""What a director settles before an event begins, and signs."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, ConfigDict

from adjudicator import limits
from adjudicator.authoring.notices import Terms
from adjudicator.catalog import find_ruleset
from adjudicator.desk.profile import Profile, public_key_in
from adjudicator.errors import Malformed
from adjudicator.log.bodies import Edition, Event, EventTerms
from adjudicator.log.canonical import canonical, sha256
from adjudicator.log.keys import Signer
from adjudicator.post.addresses import parse_address
from adjudicator.protocol.invitations import sign_event
from adjudicator.ruleset.editions import edition_for
from adjudicator.ruleset.sources import Scenario
from adjudicator.ruleset.words import fold, near
from adjudicator.text import one_line

System = Literal["round robin", "knock-out"]


class Entrant(BaseModel):
    """`keys` has more than one only if a key was lost during the event. The last is the one in use."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    name: str
    email: str
    keys: list[str]


class Plan(BaseModel):
    """`signed` holds the terms, and holds them again for each change of an entrant's key. The last is in force."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    system: System
    match: bool
    entrants: list[Entrant]
    witness_url: str
    signed: list[Event]

    @property
    def terms(self) -> EventTerms:
        return self.signed[-1].terms

    def number_of(self, key: str) -> int | None:
        return next((number for number, it in enumerate(self.entrants) if key in it.keys), None)

    def find(self, name: str) -> int:
        """The entrant of that name, or else the only one whose name has that part."""
        wanted, names = fold(name).strip(), [fold(it.name) for it in self.entrants]
        found = [n for n, it in enumerate(names) if it == wanted] or [n for n, it in enumerate(names) if wanted in it]
        if len(found) == 1:
            return found[0]
        if found:
            raise Malformed(f'"{one_line(name)}" fits {" and ".join(self.entrants[n].name for n in found)}. Give more.')
        hint = near(name, [it.name for it in self.entrants]) or "check the spelling."
        raise Malformed(f'No entrant is called "{one_line(name)}"; {hint}')

    def with_key(self, number: int, key: str, director: Signer) -> "Plan":
        """The plan, signed again, with a new key for one entrant."""
        if self.number_of(key) is not None or key in (self.terms.referee, self.terms.witness_key):
            raise Malformed("That key already has a part in this event. Ask the entrant for their new public key.")
        entrants = list(self.entrants)
        entrants[number] = entrants[number].model_copy(update={"keys": [*entrants[number].keys, key]})
        terms = self.terms.model_copy(update={"entrants": [it.keys[-1] for it in entrants]})
        return self.model_copy(update={"entrants": entrants, "signed": [*self.signed, sign_event(terms, director)]})


def entrant(name: str, email: str, key: str) -> Entrant:
    """An entrant as the director has typed them."""
    name = " ".join(one_line(name).split())
    if not 0 < len(name) <= 100:
        raise Malformed("Each entrant needs a name, of at most 100 characters.")
    if not key.strip():
        raise Malformed(f"{name} has no key. Ask them for their public key, and put it beside their name.")
    try:
        return Entrant(name=name, email=email.strip() and parse_address(email), keys=[public_key_in(key)])
    except Malformed as error:
        raise Malformed(f"{name}: {error}") from None


def signed_plan(
    director: Profile,
    name: str,
    scenario: Scenario,
    terms: Terms,
    entrants: Sequence[Entrant],
    *,
    system: System,
    match: bool,
) -> Plan:
    name = " ".join(one_line(name).split())
    if not 0 < len(name) <= 60:
        raise Malformed("An event needs a name, of at most 60 characters.")
    if len(scenario.seats) != 2:
        raise Malformed(f"An event needs a game for two, and {scenario.title} has {len(scenario.seats)} sides.")
    _check_entrants(entrants, terms)
    ruleset = find_ruleset(scenario.ruleset)
    optional = {"referee": terms.referee, "witness_key": terms.witness_key, "email": director.identity.email}
    settled = EventTerms(
        event=name,
        director=director.identity.key,
        entrants=[it.keys[-1] for it in entrants],
        rules=Edition(name=ruleset.name, edition=edition_for(ruleset, terms.format)),
        scenario=sha256(canonical(scenario.model_dump())),
        dice="witness" if terms.witness_url else "players",
        answer_hours=terms.answer_hours,
        grace_hours=terms.grace_hours,
        **{field: value for field, value in optional.items() if value},
    )
    signed = [sign_event(settled, director.signer())]
    return Plan(system=system, match=match, entrants=list(entrants), witness_url=terms.witness_url, signed=signed)


def _check_entrants(entrants: Sequence[Entrant], terms: Terms) -> None:
    if not 2 <= len(entrants) <= limits.ENTRANTS:
        raise Malformed(f"An event has from 2 to {limits.ENTRANTS} entrants, and this one has {len(entrants)}.")
    by_name: set[str] = set()
    by_key = {terms.referee: "the referee", terms.witness_key: "the witness"}
    for it in entrants:
        if fold(it.name) in by_name:
            raise Malformed(f"Two entrants are called {it.name}. Add something to tell them apart.")
        if it.keys[-1] in by_key:
            raise Malformed(f"{it.name} has the same key as {by_key[it.keys[-1]]}. Each needs a key of their own.")
        by_name.add(fold(it.name))
        by_key[it.keys[-1]] = it.name
