"""The open table in a player's words, for the play page. Its game is one seat's view, with that seat's secrets."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, ClassVar

from adjudicator.games.open_table import guide_cards, guide_things, options, sealed
from adjudicator.games.open_table.guide_things import place_blank, sealing
from adjudicator.games.open_table.module.guide import module_offers
from adjudicator.games.open_table.state import State
from adjudicator.rulekit import Ask
from adjudicator.rulekit.display import Guide, Notes, Offer, Secrecy, Thing, asking
from adjudicator.rulekit.unpublished import Blank, Form
from adjudicator.text import capitalised, listed

# Each names its piece, as the offers of a whole stack are shown together.
_LABELS = {"reduce": "Take a step off {}", "restore": "Give {} a step", "remove": "Eliminate {}"}
_FOR_HIDDEN = ("move", "place", "reduce", "restore", "remove")


class _Ghosts(Secrecy[State]):
    def ghosts(self) -> Mapping[str, str]:
        """Its hidden pieces, and those that its sealed orders will move."""
        game = self.game
        hidden = {piece: at for piece in game.ghosts if (at := game.at[piece])}
        if not sealed.is_fresh(game, self.seat):
            return hidden
        later = sealed.rehearse(game, self.seat, self.notes(sealed.LABEL) or "")
        return hidden | {piece: at for piece, at in later.at.items() if at and at != game.at[piece]}


class TableGuide(Guide[State]):
    phrases: ClassVar[dict[str, str]] = {
        "seal orders: none": "Stand fast",
        "seal orders: {text}": "In secret: {text}",
        "reveal committed": "Turn up the committed cards",
        "{text} @{point}": "{text}",
        "hold no {cards} from {deck}": "Say that I hold no {cards}",
        "shuffle in {cards} to {deck}": "Shuffle {cards} into {deck}",
        "wait for {seat}: {text}": "Ask {seat}: {text}",
        "show hand from {deck} from {seat}": "Have {seat} show their hand",
        "take at random from {deck} from {seat}": "Take a card at random from {seat}",
        "discard at random from {deck} from {seat}": "Have {seat} discard at random",
        "show all {cards} from {deck} from {seat}": "Have {seat} show every {cards}",
        "take first of {cards} from {deck} from {seat}": "Take {cards} from {seat}",
        "discard first of {cards} from {deck} from {seat}": "Have {seat} discard {cards}",
        "play committed from {deck} from {seat}": "Turn up what {seat} committed",
        "reveal from {deck}": "Turn up the top card of {deck}",
        "set {track} to {value}": "Move {track} to {value}",
        "look": "Wait to read the cards",
        "declare {text}": "On my own board: {text}",
    }
    to_attack = to_move = ("move {piece} to {hex}",)
    sees_hand = on_trust = True

    def prompt(self, ask: Ask[Any]) -> str:
        if self.game.mode == "plot":
            return "Everyone moves at once. Give your orders in secret or stand fast, and then end your turn."
        if self.game.mode == "reply":
            return f"{capitalised(ask.prompt.partition('to hand back. ')[2].rstrip('.?'))}. Answer, and end your turn."
        return self._next_step(ask.seat)

    def _next_step(self, seat: str) -> str:
        game = self.game
        if game.blocks[seat].picked:
            return "A die has picked one of your hidden pieces. Click your pool to reveal it."
        if guide_cards.is_headline(game, seat):
            return "Your turn. Click a card in your hand, and commit it face down."
        if guide_cards.committed(game).issuperset(game.playing_from(seat)):
            return "Everyone has committed a card. Click the committed cards to turn them up."
        if game.box.kit:
            return "Your turn. Drag counters to move them, or click one to change it."
        ways = ["play a card"] if any(deck.hands[seat] for deck in game.decks.values()) else []
        ways.append("move your pieces" if game.box.has_pieces else "record your moves")
        ways.append("roll on a table" if game.box.lookups else "roll dice")
        return f"Your turn. Click to {listed(ways, 'or')}, and then end your turn."

    def secrecy(self, seat: str, notes: Notes) -> Secrecy[State]:
        return _Ghosts(self.game, seat, notes)

    def idle(self, ask: Ask[Any]) -> Collection[str]:
        return ()

    def card_note(self, seat: str, deck: str, slot: int) -> str:
        return self.game.cards[deck].apart.get(slot, "")

    def things(self, seat: str, notes: Notes) -> Sequence[Thing]:
        return [*guide_cards.things(self.game, seat), *guide_things.things(self.game, seat, notes)]

    def further_corrections(self) -> Sequence[Form]:
        game, box = self.game, self.game.box
        forms = []
        if pieces := tuple(it for it in game.in_sight() if it not in game.ghosts):
            piece, steps = Blank("piece", "the piece", choices=pieces), Blank("steps", "how many", bounds=(1, 99))
            forms += [
                Form("A piece is in the wrong place.", "{piece} at {place}", (piece, place_blank(game))),
                Form("A piece has the wrong number of steps.", "{piece} steps {steps}", (piece, steps)),
                Form("A piece should be out of play.", "{piece} gone", (piece,)),
            ]
        side = Blank("side", "whose", choices=tuple(box.seats))
        for track in box.tracks.values():
            bounds = None if track.values else (track.least, track.most)
            value = Blank("value", "it should be", bounds=bounds, choices=tuple(track.values))
            whose, blanks = (" for {side}", (side, value)) if track.each else ("", (value,))
            forms.append(Form(f"The track “{track.name}” is wrong.", f"{track.name}{whose} to {{value}}", blanks))
        points = Blank("points", "it should be")
        return [*forms, Form("A score is wrong.", "score of {side} to {points}", (side, points))]

    def offers(self, ask: Ask[Any], piece: str | None) -> Iterator[Offer]:
        game, seat = self.game, ask.seat
        if game.box.kit:
            yield from module_offers(game, game.box.kit, seat, piece)
        elif piece is not None:
            yield from self._for_piece(seat, piece)
        if piece is not None:
            return
        for name in () if game.box.kit else game.in_sight():
            if game.mode != "plot" or (game.side(name) in (seat, None) and name not in game.ghosts):
                yield Offer("", piece=name, at=game.at[name])
        yield from guide_cards.for_hand(game, seat)
        if game.mode == "plot" and not sealed.is_fresh(game, seat):
            yield Offer(f"{sealing(game)}none")
        yield Offer("end")

    def _for_piece(self, seat: str, piece: str) -> Iterator[Offer]:
        game = self.game
        if game.is_hidden(piece) or (piece in game.ghosts and game.mode == "plot"):
            return
        hidden, at = piece in game.ghosts, game.at[piece]
        labels = _LABELS | {"remove": "Return {} to my pool"} if hidden else _LABELS
        if hidden:
            if at and sum(game.at[other] == at for other in game.ghosts) > 1:
                yield Offer(f"reveal all at {at}", piece=piece, label="Reveal all of mine here")
            yield Offer(f"reveal {piece}", piece=piece, label=f"Reveal {piece}")
        for option in options.options(game, seat, piece):
            verb = option.order.removeprefix(sealing(game)).partition(" ")[0]
            if not hidden or (verb in _FOR_HIDDEN and (at or verb == "place")):
                distance = option.detail.partition(" ")[0]
                yield Offer.of(option, label=labels.get(verb, "").format(piece), detail=distance)
        yield from (Offer.of(it, piece=piece) for it in self._besides(seat, piece))

    def _besides(self, seat: str, piece: str) -> Iterator[Offer]:
        """What `options` leaves out."""
        game, at, seal = self.game, self.game.at[piece], sealing(self.game)
        verb = f"move {piece} to" if at else f"place {piece} at"
        yield asking(f"Put {piece} elsewhere…", f"{seal}{verb} {{place}}", place_blank(game))
        if piece in game.ghosts:
            return
        if game.steps[piece]:
            yield Offer(f"{seal}flip {piece}", label=f"Flip {piece}")
            yield asking(f"Mark {piece}…", f"{seal}mark {piece}: {{marker}}", Blank("marker", "marker"))
        if piece in game.box.data.hidden and not seal:
            if game.side(piece) == seat:
                yield Offer(f"hide {piece}", label=f"Hide {piece}" if at else f"Return {piece} to my pool")
            for other in game.playing_from(str(game.side(piece)))[1:]:
                yield Offer(f"defect {piece} to {other}", label=f"{piece} goes over to {other}")


GUIDE = TableGuide
