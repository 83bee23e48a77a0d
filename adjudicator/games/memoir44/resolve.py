"""From the inviter's choice of scenario to what the log carries and the joiner is told."""

import json
from collections.abc import Iterator, Mapping
from copy import deepcopy

from pydantic import ValidationError

from adjudicator.games.memoir44 import briefing, m44
from adjudicator.games.memoir44.data import Data
from adjudicator.games.memoir44.draft import Draft, Layer
from adjudicator.games.memoir44.hexes import BREAKTHROUGH, STANDARD
from adjudicator.games.memoir44.sides import BOTH, SEATS, title
from adjudicator.games.memoir44.specials import SPECIALS
from adjudicator.games.memoir44.terrain import TERRAIN
from adjudicator.games.memoir44.variants import apply_options
from adjudicator.hexkit.loading import scenario_file
from adjudicator.rulekit import Malformed, Scenario, Source
from adjudicator.rulekit.unpublished import Suggestion, Unsupported, either
from adjudicator.text import count, one_line

_ITALIAN_HAND = 6


def resolve(source: Source) -> Scenario:
    _, file = scenario_file(source)
    draft = _drafted(source)
    suggested = _suggested(draft, source, file)
    data = _completed(draft, source.options, file)
    if draft.arrows:
        draft.terms.append(f"Not enforced: the exit arrow on {', '.join(draft.arrows)}.")
    if source.overlay:
        draft.terms.append("The inviter's overlay: " + json.dumps(source.overlay, ensure_ascii=False, default=str))
    answers = (_answer(suggestion, source.options) for suggestion in suggested)
    return Scenario(
        name=source.name,
        title=one_line(draft.title or source.name)[:200],
        ruleset="memoir44",
        seats=list(SEATS),
        options=dict(source.options),
        terms=[one_line(term) for term in (*draft.terms, *answers, *_terms(data))],
        data=data.model_dump(exclude_defaults=True),
    )


def suggestions(source: Source) -> list[Suggestion]:
    return _suggested(_drafted(source), source, source.file) if source.file else []


def _drafted(source: Source) -> Draft:
    folder, file = scenario_file(source)
    if file.lower().endswith((".toml", ".toml.txt")):
        draft = Draft()
        Layer(draft, file).read(folder.toml(file))
        draft.data["ours"] = source.file is None
    else:
        draft = m44.read(folder.read(file), file, first_edition=source.edition == 1)
    Layer(draft, "The overlay").read(source.overlay)
    return draft


def _completed(draft: Draft, options: Mapping[str, str], file: str) -> Data:
    apply_options(draft, options)
    rules = draft.data["rules"]
    for name, hexes in draft.nations.items():
        if name in rules and any(at not in hexes for at in draft.army(rules[name]["side"])):
            rules[name].setdefault("hexes", hexes)
    for seat in SEATS:
        if rules.get("italian-command", {}).get("side") in (seat, BOTH):
            draft.data[seat]["cards"] = _ITALIAN_HAND
    draft.data.setdefault("deck", draft.data.get("board", STANDARD))
    _refuse_gaps(draft, file)
    data = Data.model_validate(draft.data)
    try:
        data.check()
    except Malformed as error:
        raise Malformed(f"{file}: {error.message}") from None
    return data


def _suggested(draft: Draft, source: Source, file: str) -> list[Suggestion]:
    """The guesses from the briefing that would change something, and that can all be played together."""

    def tried(options: Mapping[str, str]) -> Data | None:
        try:
            data = _completed(deepcopy(draft), options, file)
        except (Malformed, Unsupported, ValidationError):
            return None
        return None if source.edition == 1 and data.beyond_first_edition() else data

    found: list[Suggestion] = []
    guesses = [guess for guess in briefing.guesses(draft.briefing) if not draft.settles(guess.option)]
    before = tried({}) if guesses else None
    for guess in guesses:
        after = tried({it.option: it.value for it in (*found, guess)})
        if after is not None and after != before:
            found.append(guess)
            before = after
    return found


def _answer(suggestion: Suggestion, options: Mapping[str, str]) -> str:
    chosen = options.get(suggestion.option)
    answer = "has NOT switched it on" if chosen in (None, "no") else f"chose {suggestion.option}={chosen}"
    said = f'The briefing suggests {suggestion.option}={suggestion.value} ("{suggestion.because}")'
    return f"{said}, and the inviter {answer}."


def _refuse_gaps(draft: Draft, file: str) -> None:
    overlay = either("--overlay FILE.toml", "a .toml file that you drop with it")
    if draft.unsupported:
        listed = "; ".join(f"{what} on {name}" if name else what for (_, name), what in draft.unsupported.items())
        raise Unsupported(
            f"{file} uses what this program does not support: {one_line(listed)}. To play without them, replace or "
            f'remove them in an overlay ({overlay}), such as [map] hill = "G5" or [remove] units = "G5".'
        )
    present = {unit["side"] for unit in draft.data["units"].values()}
    bare = [title(seat) for seat in SEATS if seat not in present]
    if bare:
        raise Malformed(
            f"{file} places no units for {' or '.join(bare)}, so there is no battle to play. Add them in the "
            f'file, or in an overlay ({overlay}), such as [allies.units] infantry = "A1 B1".'
        )
    for seat in SEATS:
        for key in ("cards", "medals"):
            if key not in draft.data[seat]:
                raise Malformed(f"{file} gives no {key} for {title(seat)}. Add [{seat}] {key} = 5, or overlay it.")


def _terms(data: Data) -> Iterator[str]:
    for seat in SEATS:
        side = data.side(seat)
        where = "bottom" if seat == data.bottom else "top"
        begin = ", and begin" if seat == data.first else ""
        held = count(side.cards, "card")
        yield f"The {seat.capitalize()} sit at the {where}, hold {held}, need {count(side.medals, 'medal')}{begin}."
    if BREAKTHROUGH in (data.board, data.deck):
        names = {STANDARD: "standard", BREAKTHROUGH: "Breakthrough"}
        yield f"It is played on the {names[data.board]} board, with the {names[data.deck]} deck of command cards."
    for objective in data.objectives:
        yield f"Objective for {_whom(objective.side)}: {objective.describe()}."
    for name, rule in data.rules.items():
        on_any_river = name == "pontoons" and not rule.hexes
        sites = () if on_any_river else data.sites(name)
        where = f" (at {', '.join(sites)})" if sites else ""
        yield f'Special rule "{name}", enforced for {_whom(rule.side)}: {SPECIALS[name].help}{where}.'
    if "paratroops" in data.rules:
        yield "Stand-in: paratroops are scattered by our own dice table, in place of dropping figures on the board."
    if any(unit.craft for unit in data.units.values()):
        yield "Stand-in: we lack the rules for landing craft. Ours move two hexes, may retreat, and stay at sea."
    for terrain in sorted({spot.terrain for spot in data.hexes.values() if spot.terrain}):
        if TERRAIN[terrain].basis == "stand-in":
            yield f"Stand-in: we lack the rules for a {terrain}, so its values in the terrain chart are our own."


def _whom(side: str) -> str:
    return "both sides" if side == BOTH else title(side)
