"""Guards Armoured in a player's words, for the play page."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, ClassVar

from adjudicator.games.guards_armoured import combat, set_up
from adjudicator.games.guards_armoured.activation import actors
from adjudicator.games.guards_armoured.data import SEATS
from adjudicator.games.guards_armoured.movement import entry_hex
from adjudicator.games.guards_armoured.options import close_barrages
from adjudicator.games.guards_armoured.state import State
from adjudicator.hexkit.guide import HEX_PHRASES, RemindingGuide, by_way_of, interruption
from adjudicator.hexkit.wording import signed
from adjudicator.rulekit import Ask, Option, Order
from adjudicator.rulekit.display import Offer, Outlook, asking, question
from adjudicator.rulekit.unpublished import Blank, Form
from adjudicator.text import count

_ENDINGS = {"set-up": "Finish setting up", "supply": "End the Supply Phase"}
_DECLARED = {
    "deplete": "A unit is depleted, by a barrage or an event.",
    "eliminate": "A unit is eliminated.",
    "restore": "A unit is back at full strength.",
    "unsupplied": "A unit is out of supply.",
    "supplied": "A unit is back in supply.",
}
_MOST_STATED = 4  # either way, of a modifier or a shift that the page offers


class GuardsGuide(RemindingGuide[State]):
    to_move = ("move {piece} to {hex}", "place {piece} at {hex}", "retreat {piece} to {hex}")
    to_place = ("enter {piece} to {hex}", "restore {piece} at {hex}")
    to_attack = ("attack {hex} with {piece}", "barrage {hex} with {piece}")
    corrections: ClassVar[dict[str, str]] = {
        "A unit is in the wrong hex.": "{unit} at {hex}",
        "A unit's strength or supply is wrong.": "{unit} {depleted|full|eliminated|supplied|unsupplied}",
    }
    phrases: ClassVar[dict[str, str]] = {
        "place rest": "Set up the rest for me",
        "enter {units} to {hex}": "{units} enters, and moves to {hex}",
        "attack {hex} with {units} at {odds}": "Attack {hex} at {odds} with {units}",
        "attack {hex} at {odds} with {units}": "Attack {hex} at {odds} with {units}",
        "barrage {hex} with {units}": "Barrage {hex} with {units}",
        "hold": "End, and hold till the enemy nears",
        "hold until enemy within {text}": "End, and hold till the enemy is within {text} hexes",
        "wake {text}": "Wake {text}",
        "draw": "Draw an event chit",
        "effect none": "It has no effect",
        "effect modifier {text}": "It adds {text} to the dice",
        "effect shift {text}": "It shifts the column {text}",
        "award {side} {text}": "Victory points for the {side}: {text}",
        "dig {unit}": "{unit} digs a trench",
        "replace {unit}": "Roll for a replacement for {unit}",
        "weather {text}": "The weather is {text}",
        "deplete {unit}": "{unit} is depleted",
        "restore {unit} at {hex}": "{unit} returns on {hex}",
        "restore {unit}": "{unit} is back at full strength",
        "supplied {unit}": "{unit} is in supply",
        "unsupplied {unit}": "{unit} is out of supply",
        "fortify {hex} {text}": "The fortification in {hex} is now: {text}",
        "return {text}": "Event chits go back in the cup: {text}",
        **HEX_PHRASES,
    }
    tailless = ("effect", "award")
    tails: ClassVar[dict[str, str]] = {" modifier ": ", modified ", " shift ": ", shifted ", " dice ": ", dice: "}

    def ending(self) -> str:
        return _ENDINGS.get(self.game.phase, "End the activation")

    def task(self, ask: Ask[Any]) -> str:
        game = self.game
        if "weather" in ask.verbs:
            return "Say what this turn’s weather is."
        if ask.kind == "event":
            return f"Read {ask.reads}, and say what it does to this attack."
        if ask.kind == "retreat":
            return f"{question(ask.prompt)} Click the units, and then their hex."
        if game.phase == "set-up":
            left = len(set_up.unplaced(game, ask.seat))
            if left:
                return f"Set up your {count(left, 'unit')}: click a counter below the map, and then its hex."
            return "Every unit is set up. Shift any that you like, and then finish."
        if game.phase == "supply":
            return "Supply Phase: click a unit to roll for its replacement, or end the phase."
        if game.active is None:
            return "The last turn is over. Agree on the result with your opponent, from the Game menu."
        return interruption(ask) or f"{game.active} is active. Click a unit to move it or to attack."

    def offers(self, ask: Ask[Any], piece: str | None) -> Iterable[Offer]:
        game = self.game
        if piece and game.active and piece not in game.at and piece in actors(game) and not entry_hex(game, piece):
            detail = "it enters the map. Click the hex in which its move ends."
            return [Offer(f"enter {piece} to {{hex}}", detail, piece=piece, label="Enter here", anywhere=True)]
        found = list({(it.order, it.piece): it for it in super().offers(ask, piece)}.values())
        if piece is None and "hold" in ask.verbs and game.active:
            hexes = Blank("hexes", "until the enemy is within this many hexes", bounds=(1, 20))
            found.append(asking("End, and hold for longer or shorter…", "hold until enemy within {hexes}", hexes))
        return found

    def options(self, ask: Ask[Any], piece: str | None) -> Iterable[Option]:
        yield from super().options(ask, piece)
        if piece and "barrage" in ask.verbs:
            yield from close_barrages(self.game, ask.seat, piece)

    def offer(self, option: Option) -> Offer:
        verb, stand_ins = option.order.partition(" ")[0], self.game.box.stand_ins
        amounts = [n for n in range(-_MOST_STATED, _MOST_STATED + 1) if n]
        modifier = ("Modifier from my chart", tuple((f"{n:+}", f" modifier {n:+}") for n in amounts))
        if verb in ("replace", "barrage") and not stand_ins:
            usual = 1 if verb == "replace" else 2
            dice = (f"Dice, if not {usual}", tuple((str(n), f" dice {n}") for n in range(1, 7) if n != usual))
            return Offer.of(option, weighed=True, choices=(dice,) if verb == "replace" else (dice, modifier))
        if verb != "attack":
            return Offer.of(option)
        stated = (modifier, ("Column shift", tuple((f"{n:+}", f" shift {n:+}") for n in amounts)))
        extras = (("Advance into the hex, if it is won", "\nadvance"),)
        offer = Offer.of(option, extras=extras, choices=() if stand_ins else stated)
        return self._at_stated_odds(offer) if " at " in (option.group or "") else offer

    def _at_stated_odds(self, offer: Offer) -> Offer:
        """Where strengths are lacking there is an option for each column. They become one, with a list of the odds."""
        game, opening = self.game, f"attack {offer.at} with"
        beside = (it for it in actors(game) if it in game.at and game.box.span(game.at[it], offer.at or "")[0] == 1)
        odds = ("Or just give the odds", tuple((it, f" at {it}") for it in game.box.odds.labels))
        more = {"joint": f"{opening} {{}}", "joiners": tuple(it for it in beside if it not in game.acted)}
        return Offer.of(offer, order=f"{opening} {offer.piece}", detail="", choices=(odds, *offer.choices), **more)

    def outlook(self, verb: str, what: Any) -> Outlook | None:
        """Where event chits come before the dice, only the column can be told."""
        game = self.game
        chits = game.box.settings.attack_events
        if verb != "attack" or not chits:
            return None
        battle = combat.plan_attack(game, game.owners[what.units[0]], Order(verb, what, ""))
        reasons = [*signed(battle.modifiers), f"before {count(chits, 'event chit')}"]
        return Outlook(game.box.odds.labels[battle.column], reasons)

    def route(self, pieces: Sequence[str], steps: Sequence[str]) -> str | None:
        return by_way_of(pieces, steps)

    def acted(self) -> Collection[str]:
        return self.game.moved | self.game.acted

    def declarable(self, seat: str) -> Sequence[Form]:
        box = self.game.box
        unit = Blank("unit", "the unit", choices=tuple(box.counters))
        place = Blank("hex", "the hex", choices=tuple(box.hex_names))
        kind = Blank("kind", "the kind", choices=(*box.fortifications, "none"))
        forms = [Form(words, f"{verb} {{unit}}", (unit,)) for verb, words in _DECLARED.items()]
        forms.append(Form("An event moves a unit.", "put {unit} at {hex}", (unit, place)))
        forms.append(Form("A fortification is built or removed.", "fortify {hex} {kind}", (place, kind)))
        forms.append(Form("An eliminated unit returns.", "restore {unit} at {hex}", (unit, place)))
        forms.append(Form("The event chits go back in the cup.", "return all", ()))
        chit = Blank("chit", "its number", choices=tuple(map(str, self.game.drawn)))
        forms += [Form("One event chit goes back in the cup.", "return {chit}", (chit,))] if chit.choices else []
        side, points = Blank("side", "the side", choices=SEATS), Blank("points", "how many", bounds=(-999, 999))
        forms.append(Form("A side gains or loses victory points.", "award {side} {points}", (side, points)))
        figures = (Blank(it, f"its {it}", bounds=(-12, 12)) for it in ("modifier", "shift"))
        forms.append(Form("The event chit does both.", "effect modifier {modifier} shift {shift}", tuple(figures)))
        return forms


GUIDE = GuardsGuide
