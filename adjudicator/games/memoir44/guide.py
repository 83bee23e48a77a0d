"""Memoir '44 in a player's words, for the play page."""

from collections.abc import Collection
from typing import Any, ClassVar

from adjudicator.games.memoir44 import cards, combat, command, moving
from adjudicator.games.memoir44.cards import EVERY
from adjudicator.games.memoir44.fire import declare, shots
from adjudicator.games.memoir44.grammar import Battle
from adjudicator.games.memoir44.hexes import in_capitals
from adjudicator.games.memoir44.state import Play, State
from adjudicator.games.memoir44.terrain import LAND
from adjudicator.hexkit.wording import signed
from adjudicator.rulekit import Ask, Option, Order
from adjudicator.rulekit.display import Clause, Guide, Offer, Outlook
from adjudicator.text import capitalised, count


class MemoirGuide(Guide[State]):
    step = "figure"
    to_move = ("move {piece} to {hex}", "order {piece}")
    to_attack = ("battle {piece} at {hex}",)
    no_target = "has no target in sight that it can hit"
    corrections: ClassVar[dict[str, str]] = {
        "A unit is in the wrong hex.": "{unit} at {hex}",
        "A unit has the wrong number of figures.": "{unit} figures {number}",
    }
    by_unit = ("retreat", "advance", "overrun")
    clauses: ClassVar[dict[str, tuple[Clause, ...]]] = {
        "ambush when": (
            Clause("At least this many dice", "number", "dice"),
            Clause("The defender is one of", "mine", "defending", LAND),
            Clause("The attacker is one of", "theirs", "against", LAND),
            Clause("The attack could destroy my unit", "nothing", "threatened"),
        )
    }
    phrases: ClassVar[dict[str, str]] = {
        "play {text}": "Play {text}",
        "keep {text}": "Keep {text}",
        "chip {text}": "Put {text} under the chip",
        "announce {text}": "Announce {text}",
        "wait": "Wait for my new card",
        "order all": "Order them all",
        "order none": "Order no unit",
        "order all in {text}": "Order all in the {text}",
        "order {units}": "Order {units}",
        "strike {units}": "Strike {units}",
        "build {hex}": "Build a bridge on {hex}",
        "blow {hex}": "Blow the bridge on {hex}",
        "move {unit} to {hex}": "{unit} moves to {hex}",
        "exit {unit} from {hex}": "{unit} leaves the board by {hex}",
        "reinforce {hex}": "Land a unit on {hex}",
        "recover {unit}": "{unit} recovers",
        "battle {unit} at {target}": "{unit} battles {target}",
        "clear {unit}": "{unit} clears its hex",
        "sabotage {unit}": "{unit} tries sabotage",
        "collapse {unit}": "{unit} tries to seal the cave",
        "advance": "Take the ground, if it is won",
        "advance {unit}": "Take the ground",
        "stay {unit}": "Go no further",
        "overrun at any": "Overrun, if it can",
        "overrun {unit} via {hex}": "Push on to {hex}",
        "overrun {unit} at {target}": "Overrun {target}",
        "retreat {unit} to {hex}": "Retreat to {hex}",
        "drop {hex}": "Drop the paratroops on {hex}",
    }
    tails: ClassVar[dict[str, str]] = {" else any": ", or else the best target"}

    def name(self, piece: str) -> str:
        unit = self.game.units.get(piece)
        if unit is None:
            return self.retell(piece)
        return f"the {unit.force.noun} on {unit.at.upper()}" if unit.at else unit.title

    def retell(self, text: str) -> str:
        return in_capitals(super().retell(text))

    def prompt(self, ask: Ask[Any]) -> str:
        game = self.game
        unit = self.name(ask.piece or "")
        if ask.kind == "retreat":
            return capitalised(f"{unit} must retreat. Click where it goes.")
        if ask.kind == "advance":
            return capitalised(f"{unit} has won the hex. Does it take the ground?")
        if ask.kind == "overrun":
            leave = " leave the board," if "exit" in ask.verbs else ""
            return capitalised(f"{unit} may overrun. Click a target,{leave} or stay.")
        if "drop" in ask.verbs:
            return "Click the hex at which your paratroops aim."
        if "order" in ask.verbs:
            return _to_order(game.in_force)
        if "battle" in ask.verbs:
            return self._to_act()
        if list(ask.verbs) == ["keep"]:
            return "Your Recon drew two cards. Keep one of them."
        if game.hands[ask.seat].chip is not None:
            return "Choose next turn’s card. The one under the chip is then played."
        return "Play a card from your hand." if "play" in ask.verbs else "Put your first card under the commissar chip."

    def _to_act(self) -> str:
        if len(self.acted()) == len(self.game.acts):
            return "Your units have done all that they can. End your turn."
        if self.game.phase == "move":
            return "Click an ordered unit to move it, or to battle. All moves come before the first battle."
        return "Click an ordered unit to battle with it, or end your turn."

    def offer(self, option: Option) -> Offer:
        if option.order.startswith(("battle ", "overrun ")) and option.target:
            labels = {"take ground": "Take the ground, if it is won", "overrun": "Then overrun the best target"}
            extras = tuple((labels[label], text) for label, text in option.extras)
            return Offer.of(option, extras=extras, last_resort=("the best target that is left", "any"))
        return Offer.of(option, weighed=option.order.startswith("strike ") and not option.group)

    def tag(self, offer: Offer) -> str:
        """Anybody can count hexes, so a move is tagged only with what it forfeits or risks."""
        if not offer.path:
            return super().tag(offer)
        return next((it for it in ("minefield", "no battle") if it in offer.detail), "")

    def _battles(self, name: str) -> bool:
        unit, act = self.game.units[name], self.game.acts[name]
        return (
            unit.at is not None and not combat.cannot_battle(self.game, unit, act) and bool(shots(self.game, unit, act))
        )

    def _moves(self, name: str) -> bool:
        unit = self.game.units[name]
        return unit.at is not None and not moving.cannot_move(self.game, unit, self.game.acts[name])

    def acted(self) -> Collection[str]:
        return [name for name in self.game.acts if not self._battles(name) and not self._moves(name)]

    def idle(self, ask: Ask[Any]) -> Collection[str]:
        if "order" in ask.verbs:
            return [it.piece for it in self.offers(ask, None) if it.piece and it.group == "order"]
        return [
            name for name, act in self.game.acts.items() if self._battles(name) or (self._moves(name) and not act.moved)
        ]

    def card_note(self, seat: str, deck: str, slot: int) -> str:
        hand = self.game.hands[seat]
        if slot == hand.chip:
            return "Under the chip"
        return "Recon: keep one" if slot in hand.offered else ""

    def outlook(self, verb: str, what: Any) -> Outlook | None:
        if not isinstance(what, Battle):
            return None
        order = Order(verb, what, "")
        shot = declare(self.game, order, *combat.find_fighter(self.game, order, what.unit), what.targets)
        (at_range, base), *changes = shot.terms
        reasons = [f"{base} {at_range}", *signed(changes)]
        reasons.append(f"hits on {' or '.join(shot.hitting)}")
        if shot.target.force.confirms:
            reasons.append("each hit is rolled again, and only a grenade stands")
        return Outlook(count(shot.dice, "die", "dice"), reasons)


def _to_order(play: Play) -> str:
    name = play.card.name
    if play.benefit in cards.STRIKES:
        return f"Click the {'target' if play.benefit == cards.BARRAGE else 'targets'} of your {name}."
    if command.rolls_first(play):
        return f"{name}: click the units to order, the most wanted first. The dice decide how many are."
    if not play.units:
        return f"{name} does nothing here. End your turn."
    units = {EVERY: "the units", 1: "the unit"}.get(play.units, f"up to {play.units} units")
    if play.on_the_move:
        more = count(play.on_the_move, "more unit")
        return f"{name}: first click {units} to order in its section. Then click {more}, anywhere, to move only."
    return f"{name}: click {units} to order."


GUIDE = MemoirGuide
