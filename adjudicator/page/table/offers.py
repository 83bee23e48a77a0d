"""What may be clicked at the draft's gap, and what a click would come to. Only this seat's view leaves."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from itertools import product
from typing import Any

from adjudicator.errors import Refusal
from adjudicator.orders.deciding import check
from adjudicator.page.table.facts import quotes_facts, wanted
from adjudicator.page.table.sketch import Sketch
from adjudicator.page.table.trial import Point
from adjudicator.ruleset.contract import Json
from adjudicator.ruleset.guide import Guide, Offer, Outlook
from adjudicator.ruleset.secrecy import Notes
from adjudicator.ruleset.secrets import disguised
from adjudicator.ruleset.verbs import Option
from adjudicator.text import capitalised, count

_MOST_OPTIONS = 6000
_ALWAYS_SENT = ("order", "detail", "path", "extras")


def options(sketch: Sketch, piece: str | None, others: Sequence[str] = ()) -> list[Json]:
    """For the side, or for one piece and any `others` that are picked with it."""
    proposal = sketch.draft.history.proposal
    if proposal is not None and sketch.draft.seat in proposal.waiting:
        offers = [] if piece else [Offer("agree"), Offer("decline")]
    elif piece is not None and others:
        offers = list(_for_several(sketch, [piece, *others]))
    else:
        offers = sketch.offers(piece)
    if sketch.ask is not None and sketch.runner.game.decks and not sketch.guide.sees_hand:
        offers = list(_with_hand(sketch, offers, general=piece is None))
    return [as_sent(sketch.guide, offer) for offer in offers[:_MOST_OPTIONS]]


def things(guide: Guide[Any], seat: str, notes: Notes, *, usable: bool) -> list[Json]:
    return [
        vars(thing) | {"offers": [as_sent(guide, offer) for offer in thing.offers if usable]}
        for thing in guide.things(seat, notes)
    ]


def as_sent(guide: Guide[Any], offer: Offer) -> Json:
    sent = {name: value for name, value in vars(offer).items() if value or name in _ALWAYS_SENT}
    sent |= {"label": offer.label or (offer.order and guide.say(offer.order)), "kind": kind_of(offer)}
    lacks = quotes_facts(offer.detail)
    sent |= {"detail": "it needs values from your copy", "tag": "?"} if lacks else {"tag": guide.tag(offer)}
    return sent | {"form": asdict(offer.form)} if offer.form else sent


def kind_of(offer: Offer) -> str:
    """How the page takes it: see `Option` in static/table/payloads.d.ts."""
    if not offer.order:
        return "piece"
    if offer.spare:
        return "spare"
    if offer.order == "end":
        return "end"
    if offer.weighed or (offer.target and offer.piece and not offer.path):
        return "attack"
    return "pick" if offer.joint else "plain"


def _for_several(sketch: Sketch, pieces: Sequence[str]) -> Iterator[Offer]:
    """The hexes that all who can move can reach in one way, and every attack that any of them can make."""
    movers, others = [], set()
    for piece in pieces:
        here = sketch.guide.game.facts(piece).at if sketch.offers(piece) else None
        moves: dict[tuple[str, str | None], Offer] = {}
        for offer in sketch.offers(piece):
            if kind_of(offer) == "plain" and offer.at not in (None, here):
                moves.setdefault((offer.order.partition(" ")[0], offer.at), offer)
            elif offer.anywhere and here and here in sketch.runner.grammar.rules.places:
                continue  # it would take the clicks that are meant for the whole stack
            elif kind_of(offer) != "plain" or offer.order not in others:
                others.add(offer.order)
                yield offer
        if moves:
            movers.append(moves)
    for way, move in {way: move for moves in movers for way, move in moves.items()}.items():
        if all(way in moves for moves in movers):
            yield sketch.guide.together([moves[way] for moves in movers])
        elif (party := sketch.guide.escorted(pieces, move)) and refusal_of(sketch, party.order) is None:
            yield party


def _with_hand(sketch: Sketch, offered: Iterable[Offer], *, general: bool) -> Iterator[Offer]:
    """Rules do not see hands, so a card is offered here under each verb that takes one."""
    draft = sketch.draft
    grammar = sketch.runner.grammar
    hand = []
    if not sketch.imagined:
        hand = list(dict.fromkeys(card for deck in draft.game.decks for card in draft.hand(deck).values()))
    verbs = card_verbs(sketch)
    covered: set[str] = set()
    rest = []
    for offer in offered:
        named = []
        if offer.order.startswith(verbs):
            with suppress(Refusal):
                line = grammar.order(offer.order.partition("\n")[0])
                named = [card.name for card in line.cards if card.name]
                if named:
                    covered.add(line.verb)
        if all(name in hand for name in named):
            rest.append(Offer.of(offer, card=named[0]) if named else offer)
    if general:
        for verb, card in product([verb for verb in verbs if verb not in covered], hand):
            if refusal_of(sketch, f"{verb} {card}") is None:
                yield Offer(f"{verb} {card}", grammar.rules.card_help.get(card, ""), card=card)
    yield from rest


def card_verbs(sketch: Sketch) -> tuple[str, ...]:
    if sketch.ask is None:
        return ()
    known = sketch.runner.grammar.verbs
    return tuple(verb for verb in sketch.ask.verbs if verb in known and "CARD" in known[verb].usage)


def refusal_of(sketch: Sketch, order: str) -> Refusal | None:
    """Why the rules would not take this order at the gap."""
    if (ask := sketch.ask) is None:
        return Refusal(None, "no order can be given now")
    try:
        line = sketch.runner.grammar.order(order)
        if disguised(sketch.runner.game, ask.seat, line.what, sketch.draft.evidence):
            return None
        check(sketch.runner, ask, line)
        return next(iter(sketch.point.after(order).refusals), None) if line.cards else None
    except Refusal as refusal:
        return refusal


def joiners(sketch: Sketch, group: str, piece: str | None) -> list[str]:
    """The pieces that may be named together in one order."""
    general = sketch.offers(None)
    if found := [offer.piece for offer in general if offer.group == group and offer.piece]:
        return list(dict.fromkeys(found))
    own = next((offer for offer in sketch.offers(piece) if offer.group == group), None)
    if piece is None or own is None:
        return []
    others = dict.fromkeys(offer.piece for offer in general if offer.piece and offer.piece != piece)
    return [piece, *(other for other in others if refusal_of(sketch, f"{group} {piece}, {other}") is None)]


def explained(sketch: Sketch, refusal: Refusal, order: str | None = None) -> Json:
    """A refusal without the order language, and the ways past it: a form to fill in, or the player's own rulebook."""
    guide = sketch.guide
    rule = sketch.runner.edition.catalogue.get(refusal.rule or "")
    words = guide.retell(refusal.message).rstrip(".")
    if refusal.piece and refusal.piece not in words and guide.name(refusal.piece) == refusal.piece:
        words = f"{refusal.piece}: {words}"
    insists = order is not None and rule is not None and refusal_of(sketch, f"override {order}") is None
    return {
        "text": f"{capitalised(words)}.",
        "rule": rule and rule.summary,
        "forms": wanted(sketch, refusal.hint or ""),
        "override": f"override {order}" if insists else None,
    }


def why_not(sketch: Sketch, piece: str, hex: str | None) -> Json:
    """For a click that nothing on offer answers: the rules' reason, or the orders that they would take after all."""
    game, guide = sketch.guide.game, sketch.guide
    if piece not in sketch.runner.grammar.rules.pieces or sketch.ask is None:
        return {}
    enemies = [it["at"] for it in game.position()["pieces"] if it["side"] != sketch.draft.seat and it["at"]]
    if hex is None:
        return _why_idle(sketch, piece, enemies)
    shapes = (
        guide.to_move if game.facts(piece).at in sketch.runner.grammar.rules.places else guide.to_place + guide.to_move
    )
    refusals = {
        it: refusal_of(sketch, it) for it in _meant(sketch, guide.to_attack if hex in enemies else shapes, piece, hex)
    }
    kind = "attack" if hex in enemies else "plain"
    if legal := [
        guide.offer(Option(order, piece=piece, at=hex)) for order, refusal in refusals.items() if refusal is None
    ]:
        return {"options": [as_sent(guide, offer) | {"kind": kind} for offer in legal]}
    return next(({"reason": explained(sketch, it, order)} for order, it in refusals.items() if it), {})


def _meant(sketch: Sketch, shapes: Sequence[str], piece: str, hex: str) -> list[str]:
    """Those of these orders whose verbs may be given now."""
    verbs = sketch.ask.verbs if sketch.ask else ()
    return [it.format(piece=piece, hex=hex) for it in shapes if it.partition(" ")[0] in verbs]


def _why_idle(sketch: Sketch, piece: str, enemies: Sequence[str]) -> Json:
    """Why a piece can neither attack nor move. What stops its attack comes first, as that is the less obvious."""
    guide, rules = sketch.guide, sketch.runner.grammar.rules
    here = guide.game.facts(piece).at
    beside = next((it for it in rules.places if here and it not in enemies and rules.adjacent(here, it)), here or "")
    move = next(iter(_meant(sketch, guide.to_move, piece, beside)), None)
    stays = refusal_of(sketch, move) if move else None
    reason = explained(sketch, stays, move) if stays else {}
    targets = [it for it in dict.fromkeys(enemies) if it in rules.places] if here and not guide.on_trust else []
    attacks = [order for it in targets for order in _meant(sketch, guide.to_attack, piece, it)[:1]]
    refusals = [refusal for order in attacks if (refusal := refusal_of(sketch, order))]
    if not attacks or len(refusals) < len(attacks):
        return {"reason": reason} if reason else {}
    if len({it.message for it in refusals}) == 1:  # whatever the target
        return {"reason": explained(sketch, refusals[0], attacks[0])}
    words = [capitalised(f"{guide.name(piece)} {guide.no_target}."), reason.get("text", "")]
    text = " ".join(filter(None, [*words, "Click an enemy to learn why it cannot be attacked."]))
    return {"reason": reason | {"text": text, "rule": None}}


def preview(sketch: Sketch, orders: str) -> Json:
    """What an order would set off, up to its dice: the odds, and each modifier."""
    order = orders.strip().partition("\n")[0]
    before = sketch.point
    try:
        after = before.after(order)
        if after.refusals:
            raise after.refusals[0]
    except Refusal as refusal:
        refusal.line = refusal.order = None
        return {"refusal": str(refusal), "reason": explained(sketch, refusal, order)}
    events = after.events[len(before.events) :]
    lines = [event["text"] for event in events[:3]]
    tries = sketch.runner.grammar.rules.rehearsals
    if (roll := after.roll) is not None and tries:
        dice = f"{roll.count} dice" if roll.faces else f"{roll.count}d{roll.sides}"
        lines.append(f"{roll.purpose}: {dice}" + "".join(f", {n:+} {why}" for why, n in roll.modifiers if n))
    outlook = _own_outlook(sketch, order) or (_outlook(after, order) if roll and tries else None)
    following = after.ask and after.game.guide().offers(after.ask, None) if sketch.runner.game.decks else None
    return {
        "lines": lines,
        "said": sketch.guide.say(order),
        "rolls": roll is not None,
        "counts": roll is not None and tries,
        "headline": outlook and outlook.headline,
        "reasons": outlook.reasons if outlook else [],
        "results": [{"text": text, "chance": it.as_integer_ratio()} for text, it in outlook.results] if outlook else [],
        "trusted": [event["text"].rpartition('": ')[2] for event in events if event["type"] == "declared"],
        "hexes": [offer.at for offer in following or () if offer.at and (offer.piece or offer.detail)],
    }


def _own_outlook(sketch: Sketch, order: str) -> Outlook | None:
    with suppress(Refusal):
        line = sketch.runner.grammar.order(order)
        return sketch.guide.outlook(line.verb, line.what)
    return None


def _outlook(waiting: Point, order: str) -> Outlook | None:
    """From the roll that is read on a table, which in an attack need not be the first."""
    events = waiting.thrown(()).events[len(waiting.events) :]
    tables = [n for n, event in enumerate(events) if event["type"] == "table"]
    verb = waiting.runner.grammar.verbs.get(order.partition(" ")[0])
    tables = tables if verb and verb.attacks else tables[:1]
    rolls = [event for event in events[: tables[-1] if tables else 1] if event["type"] == "roll"]
    if not rolls:
        return None
    roll = rolls[-1]
    number = len(roll["values"])
    net = sum(amount for _, amount in roll["modifiers"])
    reasons = [f"{amount:+} {waiting.game.guide().retell(why)}" for why, amount in roll["modifiers"]]
    dice = count(number, "die", "dice") if roll["faces"] else f"{number}d{roll['sides']}{f'{net:+}' if net else ''}"
    column = events[tables[-1]]["column"] if tables else ""
    column = f"Column {column}" if column.isdigit() else column
    return Outlook(f"{column}, {dice}" if column else dice, reasons)
