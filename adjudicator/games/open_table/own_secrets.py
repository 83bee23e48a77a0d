"""What a seat's own program does with its secrets: it words orders for signing, and draws what only it may see."""

from collections.abc import Sequence

from adjudicator.games.open_table import blocks
from adjudicator.games.open_table.cards import HoldNone
from adjudicator.games.open_table.ledger import LABEL, Note, Untrue, where_is
from adjudicator.games.open_table.orders import TableOrder
from adjudicator.games.open_table.pieces import ChangeSteps, Eliminate, Move
from adjudicator.games.open_table.state import State
from adjudicator.rulekit import Refusal, Words
from adjudicator.rulekit.unpublished import Disguise, Secrets
from adjudicator.text import count, listed


def look(game: State, seat: str, secrets: Secrets) -> None:
    """Make a copy of the game into one seat's view of it."""
    game.viewer = seat
    for name, holdings in game.cards.items():
        shown = [slot for (_, viewer), it in holdings.glimpses.items() if viewer == seat for slot in it.slots]
        game.known[name] = secrets.hand(name, [*holdings.deck.hands[seat], *shown])
    if game.blocks[seat].names:
        ledger = game.ledger_of(seat, secrets.notes())
        game.ghosts = game.blocks[seat].names
        game.blocks[seat].names, game.blocks[seat].at = set(), {}
        for piece, place in ledger.at.items():
            game.steps[piece] = ledger.steps[piece]
            game.put(piece, place)


def disguise(game: State, seat: str, given: TableOrder, secrets: Secrets) -> Disguise | None:
    """None for an order that is signed as it was typed. Raises Refusal."""
    own = game.blocks[seat].names
    match given:
        case HoldNone():
            _check_claim(game, seat, given, secrets)
        case Move() | ChangeSteps() | Eliminate() if own.intersection(given.pieces):
            if in_sight := [piece for piece in given.pieces if piece not in own]:
                raise Refusal("hidden", f"{listed(in_sight)} cannot share an order with your hidden pieces")
            return _Wording(game, seat, secrets).ordinary(given)
        case blocks.Reveal():
            return _Wording(game, seat, secrets).reveal(given)
        case blocks.DrawBlind():
            return _Wording(game, seat, secrets).draw(given)
        case blocks.Confided():
            raise Refusal("hidden", "your program writes this order for you", hint='name the piece, as in "move PIECE"')
    return None


def _check_claim(game: State, seat: str, claim: HoldNone, secrets: Secrets) -> None:
    deck = claim.which.find_deck(game, seat).name
    denied = game.box.listed(deck, claim.which.cards)
    held = [card for card in secrets.hand(deck, game.cards[deck].held(seat)).values() if card in denied]
    if held:
        raise Refusal("claims", f"you hold {listed(held)}", hint=f'"show all {claim.which.cards}" shows them')


class _Wording:
    def __init__(self, game: State, seat: str, secrets: Secrets) -> None:
        blocks.check_not_sealing(game)
        self.game = game
        self.seat = seat
        self.secrets = secrets
        self.ledger = game.ledger_of(seat, secrets.notes())

    def ordinary(self, given: Move | ChangeSteps | Eliminate) -> Disguise:
        pieces = self._by_place(given.pieces)
        in_pool = [piece for piece in pieces if self.ledger.at[piece] is None]
        if in_pool and not (isinstance(given, Move) and given.how == "place"):
            raise Refusal("hidden", f"{in_pool[0]} is in your pool", hint=f'write "place {in_pool[0]} at PLACE" first')
        which = ", ".join(self._blocks(pieces))
        if isinstance(given, Eliminate):
            return self._tried(f"secretly remove {which}", pieces)
        if isinstance(given, ChangeSteps):
            verb = "reduce" if given.change < 0 else "restore"
            return self._tried(f"secretly {verb} {which} by {abs(given.change)}", pieces)
        *via, end = given.path
        way = (f" via {', '.join(via)}" if via else "") + given.end.removeprefix(end)
        verb = "retreat" if given.how == "retreat" else "move"
        return self._tried(f"secretly {verb} {which} to {end}{way}", pieces)

    def reveal(self, given: blocks.Reveal) -> Disguise:
        pieces = self._by_place(self._to_reveal(given))
        shown = [
            f"{block} as {piece} with {count(self.ledger.steps[piece], 'step')}"
            for block, piece in zip(self._blocks(pieces), pieces, strict=True)
        ]
        return self._tried(f"reveal {', '.join(shown)}{'' if given.pieces or given.place else ' as picked'}", [])

    def _to_reveal(self, given: blocks.Reveal) -> Sequence[str]:
        for piece in given.pieces:
            if piece not in self.ledger.at:
                hint = f'ask its owner, with "wait for {self.game.side(piece)}"' if self.game.is_hidden(piece) else None
                raise Refusal("hidden", f"{piece} is not a hidden piece of yours", piece=piece, hint=hint)
        if given.pieces:
            return given.pieces
        if given.place and not self.ledger.within(given.place):
            raise Refusal("hidden", f"you have no hidden piece {where_is(given.place)}")
        if given.place:
            return self.ledger.within(given.place)
        if self.game.blocks[self.seat].picked is None or self.ledger.picked not in self.ledger.at:
            raise Refusal("hidden", "no die has picked one of your hidden pieces")
        return [str(self.ledger.picked)]

    def draw(self, given: blocks.DrawBlind) -> Disguise:
        among = sum(piece not in given.barred for piece in self.ledger.there(None))
        each, places = (len(given.places), given.places[:1]) if len(set(given.places)) == 1 else (1, given.places)
        order = f"draw blind {each} among {among}"
        if given.steps:
            order += f" with {count(given.steps, 'step')}"
        if given.barred:
            order += f" except {', '.join(given.barred)}"
        return Disguise(f"{order} to {', '.join(places)}", self._note([]))

    def _by_place(self, pieces: Sequence[str]) -> list[str]:
        """The order in which they were typed could tell something, so they are put in that of their places."""
        return sorted(pieces, key=lambda piece: self.ledger.at[piece] or "")

    def _blocks(self, pieces: Sequence[str]) -> list[str]:
        """The blocks that came to a place last are the first to leave it, whichever pieces they stand for."""
        own = self.game.blocks[self.seat]
        places = [self.ledger.at[piece] for piece in pieces]
        left = {place: [number for number, at in own.at.items() if at == place] for place in places}
        return [f"block {left[place].pop()}" if place else "pool" for place in places]

    def _note(self, pieces: Sequence[str]) -> str:
        box = self.game.box
        names = (*box.data.hidden, *box.kit.hideable()) if box.kit else box.data.hidden
        return Note(self.secrets.lot(), list(pieces)).text(max(len(name.encode()) for name in names))

    def _tried(self, order: str, pieces: Sequence[str]) -> Disguise:
        """The order is read back and played on the ledger, just as the audit will play it."""
        words = Words(order)
        given = self.game.rules.verbs[words.word("a verb")].parse(words)
        note = self._note(pieces)
        try:
            self.ledger.play(given.deed(self.game, self.seat, note=0), [(f"{LABEL} 0", note)])
        except Untrue as untrue:
            hint = '"remove" returns a piece to the pool unseen' if order.startswith("secretly reduce") else None
            raise Refusal("hidden", str(untrue), hint=hint) from None
        return Disguise(order, note)
