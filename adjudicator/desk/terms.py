"""A game's terms in a player's words. The terminal, the page and an event's pairing all show these."""

from adjudicator.advice import either
from adjudicator.catalog.plugins import find_ruleset, scenarios_of
from adjudicator.log.bodies import WITNESS, Edition, EventTerms, Invitation
from adjudicator.log.keys import spoken_fingerprint
from adjudicator.orders.script import Allow, Correction, NewEdition, NewReferee, Settle, TakeBack, TimeLimit
from adjudicator.replay import clock
from adjudicator.replay.history import History
from adjudicator.replay.judgement import Judgement
from adjudicator.ruleset.contract import Ruleset
from adjudicator.ruleset.sources import Scenario, Setting
from adjudicator.text import days

PACKS = {
    "practice": "our stand-ins: no box needed, and every order is checked",
    "printed": "the printed game: you need the box, and state the values that we lack",
    "owner": "the inviter's own, taken from the printed game",
}


def known_by(key: str) -> str:
    return f"fingerprint {spoken_fingerprint(key)}"


def described(scenario: Scenario, terms: EventTerms | Invitation, witness_url: str = "") -> dict[str, str]:
    """What both an event and a game settle, so that the two can be compared. What does not apply is left out."""
    ruleset = find_ruleset(scenario.ruleset)
    dice = "made from the players' moves, so that nobody can foresee or change them"
    if terms.dice == WITNESS:
        dice = f"from a witness that you trust, {known_by(terms.witness_key) if terms.witness_key else 'still to join'}"
    found = {
        "Scenario": scenario.title,
        "Rules": f"{ruleset.title}, edition {terms.rules.edition}",
        "Map and counters": scenario.pack and PACKS.get(scenario.pack, scenario.pack),
        "Options": _options(ruleset, scenario),
        "Dice": dice,
        "Witness": witness_url and f"this program will call {witness_url}",
        "Time for a move": days(terms.answer_hours),
        "Grace after that": days(terms.grace_hours),
        "Referee": terms.referee and known_by(terms.referee),
    }
    return {label: words for label, words in found.items() if words}


def _options(ruleset: Ruleset, scenario: Scenario) -> str:
    known = {name: it for listing in scenarios_of(ruleset) for name, it in listing.settings.items()}
    chosen = ((known.get(name, Setting(name, "")), value) for name, value in sorted(scenario.options.items()))
    return "; ".join(f"{setting.label}: {setting.choices.get(value, value)}" for setting, value in chosen)


def conditions_of(judgement: Judgement) -> list[tuple[str, str]]:
    """The terms as they now stand, after any corrections."""
    history, limit = judgement.played, clock.limit_of(judgement)
    invitation = history.invitation
    now = {
        "rules": Edition(name=history.ruleset.name, edition=history.edition),
        "answer_hours": limit.answer,
        "grace_hours": limit.grace,
        "referee": history.referee,
        "witness_key": history.players[WITNESS].key if WITNESS in history.players else invitation.witness_key,
    }
    found = list(described(history.scenario, invitation.model_copy(update=now), history.witness_url).items())
    found.append(("Time away", f"up to {days(limit.away)} each, in the whole game"))
    if event := invitation.event:
        found.append(("Event", f"{event.terms.event}, directed by the {known_by(event.terms.director)}"))
    found += ((f"Fixed only in edition {it.edition}", it.summary) for it in history.rules.fixes.lacking)
    if earlier := invitation.continues:
        found.append(("Continues", f"the game {earlier.game[:12]}, from {earlier.head[:12]}"))
    return found


def terms_of(judgement: Judgement) -> list[tuple[str, str]]:
    """Who plays each side, and then the conditions."""
    history, kept = judgement.played, judgement.played.invitation.seat_keys
    sides = {seat: f"{it.name}, {known_by(it.key)}" for seat, it in history.players.items()}
    sides |= {seat: f"kept for the {known_by(kept[seat])}" if seat in kept else "free" for seat in history.unjoined}
    return [*(side for side in sides.items() if side[0] != WITNESS), *conditions_of(judgement)]


def name_of(history: History, seat: str) -> str:
    return history.players[seat].name if seat in history.players else f"The {seat}"


def correction_words(history: History, correction: Correction) -> str:
    """What follows "Bob proposes", or "The referee's ruling is"."""
    match correction:
        case TakeBack() if correction.entry < len(history.entries):
            author = name_of(history, history.entries[correction.entry].body.seat)
            return f"to take back a move by {author}, and all that followed it"
        case Settle() if correction.result.winners:
            names = " and ".join(name_of(history, seat) for seat in correction.result.winners)
            return f"to end the game as a win for {names}"
        case Settle():
            return "a draw"
        case NewEdition():
            return f"to go on under edition {correction.edition} of the rules"
        case NewReferee():
            return f"to name a referee, with the {known_by(correction.key)}"
        case TimeLimit():
            answer, grace, away = map(days, history.limit.changed(correction))
            return f"a new time limit: {answer} for a move, {grace} of grace, and up to {away} away"
        case Allow():
            return f"to let this order through, though the rules refuse it: {correction.order.text}"
        case _:
            return f"this correction: {either(correction.text, history.game.guide().named(correction.text))}"
