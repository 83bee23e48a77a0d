"""Beachhead in a player's words, for the play page. Nothing here depends on whether a line of sight is clear."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from itertools import product
from typing import Any, ClassVar

from adjudicator.board.tables import net
from adjudicator.games.beachhead.aiming import Shot, aim
from adjudicator.games.beachhead.data import SPINES
from adjudicator.games.beachhead.grammar import Fire
from adjudicator.games.beachhead.options import widened
from adjudicator.games.beachhead.painting import Painting
from adjudicator.games.beachhead.shots import direction
from adjudicator.games.beachhead.small_arms import cowering, strength
from adjudicator.games.beachhead.state import (
    ADVANCE,
    ADVANCING,
    DEFENSIVE,
    MOVEMENT,
    PREP,
    ROUT,
    SETTING_UP,
    State,
)
from adjudicator.games.beachhead.tables import COLUMNS, NO_EFFECT, column_for, fire_result, firepower
from adjudicator.games.beachhead.units import FIRED, MARKS, UNSEEN
from adjudicator.hexkit.wording import signed
from adjudicator.rulekit import Ask, Option, Order
from adjudicator.rulekit.display import Guide, Notes, Offer, Outlook, asking, question
from adjudicator.rulekit.unpublished import MAIN, Blank, Form
from adjudicator.text import listed

_PHASES = {
    SETTING_UP: ("Set up: click a unit, and then its hex.", "Finish setting up"),
    PREP: ("Prep Fire: click a stack to fire with it. Your first move ends Prep Fire.", "End fire and movement"),
    MOVEMENT: ("Movement: click a stack, and then where it goes.", "End movement"),
    DEFENSIVE: ("Defensive Fire: click a stack, and then its target.", "End Defensive Fire"),
    ADVANCING: ("Advancing Fire: click a stack to fire with it. Your first advance ends the firing.", "End the turn"),
    ADVANCE: ("Advance: click a stack, and then the hex next to it.", "End the turn"),
}
_MOST_SKIRTED = 3
_STOPS = tuple((f"if {it}", f" stop if {it}") for it in ("broken or pinned", "casualty", "fired on", "revealed"))
_CHANGES = (*MARKS, *(f"not {it}" for it in MARKS), *(f"facing {it}" for it in SPINES), "eliminated")
_ROUNDS = (("Armour-piercing", " ap"), ("High explosive", " he"), ("HEAT", " heat"))


class BeachheadGuide(Guide[State]):
    fates = ("broken", "pinned")
    to_move = ("move {piece} {hex}", "move {piece} {hex} minimum", "advance {piece} to {hex}", "place {piece} at {hex}")
    corrections: ClassVar[dict[str, str]] = {
        "A unit is in the wrong hex.": "{unit} at {hex}",
        "A unit has the wrong marker.": f"{{unit}} {{{'|'.join(_CHANGES)}}}",
    }
    to_attack = ("fire {piece} at {hex}",)
    by_unit = ("rally", "wall", "rout", "melee")
    phrases: ClassVar[dict[str, str]] = {
        "place {units} at {hex}": "Set up {units} on {hex}",
        "place {unit} on {vehicle}": "Set up {unit} riding on {vehicle}",
        "pass until {hex}": "Hold fire until it reaches {hex}",
        "hide {units}": "Hide {units}",
        "fire {unit} mg at {hex}": "Fire the machine guns of {unit} at {hex}",
        "fire {unit} faust at {hex}": "Fire a Panzerfaust of {unit} at {hex}",
        "fire {units} at {hex}": "Fire {units} at {hex}",
        "fire {unit} snap": "Snap Shot by {unit}",
        "move {units} {path}": "Move {units} to {path}",
        "rout {unit} {path}": "Rout {unit} to {path}",
        "claim {units}": "Claim Wall Advantage for {units}",
        "drop {units}": "Give up Wall Advantage for {units}",
        "reveal {unit}": "Show what is under {unit}",
        "next": "Go on to the next phase",
        "pass": "Hold fire",
        "pass stack": "Hold fire against this stack",
        "pass all": "Hold fire for the whole phase",
        "skip {unit}": "Do nothing with {unit}",
        "stay {unit}": "{unit} stays",
        "attack {units} on {enemy}": "{units} against {enemy}",
        "sight {text}": "The line is {text}",
        "declare {text}": "Declare: {text}",
    }
    tailless = ("mark", "declare", "dice")
    tails: ClassVar[dict[str, str]] = {
        " assault": ", by Assault Movement",
        " double": ", at Double Time",
        " minimum": ", by a Minimum Move",
        " slowly": ", slowly into woods",
        " motion": ", staying in Motion",
        " wa": ", claiming Wall Advantage",
        " crawl": ", by Low Crawl",
        " stop if": ", stopping if",
    }

    def say(self, order: str) -> str:
        if re.match(r"(try )?move .*\b(bypass|search|turn|reverse|forward)\b", order):  # every step matters
            return "M" + order.removeprefix("try ")[1:]
        return super().say(order)

    def ending(self) -> str:
        return _PHASES[self.game.phase][1] if self.game.phase in _PHASES else super().ending()

    def prompt(self, ask: Ask[Any]) -> str:
        if ask.kind == MAIN:
            return _PHASES[self.game.phase][0]
        return f"{question(ask.prompt)} Click a unit." if ask.kind in self.by_unit else question(ask.prompt)

    def options(self, ask: Ask[Any], piece: str | None) -> Iterable[Option]:
        return widened(self.game, ask, piece, list(super().options(ask, piece)))

    def offers(self, ask: Ask[Any], piece: str | None) -> Iterable[Offer]:
        """Units are hidden, and concealment counters laid, in the secret set-up."""
        game = self.game
        for offer in super().offers(ask, piece):
            unit = game.units.get(offer.piece or "")
            secret = unit is not None and (unit.at == UNSEEN or unit.kind == "stack" or offer.order.startswith("hide "))
            yield Offer.of(offer, spare=True) if secret and game.phase == SETTING_UP else offer
        if piece is None and "pass" in ask.verbs:
            yield asking(
                "Hold fire until…", "pass until {hex}", Blank("hex", "it reaches", choices=tuple(game.box.hexes))
            )

    def offer(self, option: Option) -> Offer:
        unit = self.game.units.get(option.piece or "")
        verb = option.order.partition(" ")[0]
        if unit is None or verb not in ("fire", "move", "place", "rout", "attack"):
            return Offer.of(option)
        if verb == "rout":
            return Offer.of(option, extras=(("Low Crawl, for one hex", " crawl"),) if len(option.path) == 1 else ())
        if verb == "attack":
            by, _, on = option.order.removeprefix("attack ").partition(" on ")
            friends = tuple(it.id for it in self.game.here(unit.at, unit.side) if it.personnel)
            party = tuple(it for it in by.split(", ") if it in friends)
            return Offer.of(option, weighed=True, joint=f"attack {{}} on {on}", joiners=friends, party=party)
        if verb == "place":
            turns = unit.vehicle or unit.kind == "gun"
            return Offer.of(
                option, choices=(("Facing", tuple((it, f" facing {it}") for it in SPINES)),) if turns else ()
            )
        if verb == "move":
            paces = [(label, text) for label, text in option.extras if text == " assault"]
            paces += [("Slowly into woods", " slowly")] if unit.vehicle else [("Double Time", " double")]
            last = ("Stay in Motion", " motion") if unit.vehicle else ("Claim Wall Advantage", " wa")
            return Offer.of(
                option, extras=(last,), choices=(("Special movement", tuple(paces)), ("Early stop", _STOPS))
            )
        rest = option.order.removeprefix(f"fire {unit.id}")
        if rest and not rest.startswith(" at "):
            return Offer.of(option, weighed=True)
        if unit.vehicle or unit.kind in ("scw", "gun"):
            return Offer.of(option, weighed=True, choices=(("A special round", _ROUNDS),) if unit.counter.gun else ())
        near = [it for it in self.game.force(unit.side) if self.game.ground.grid.distance(it.at, unit.at) <= 1]
        near += [weapon for it in near for weapon in self.game.held(it)]
        joiners = dict.fromkeys(it.id for it in near if (it.personnel and it.ready) or it.kind == "mg")
        return Offer.of(option, weighed=True, joint=f"fire {{}}{rest}", joiners=tuple(joiners))

    def together(self, moves: Sequence[Offer]) -> Offer:
        """Infantry in one hex move as one stack, and so are fired on as one."""
        units = [self.game.units[move.piece or ""] for move in moves]
        if len({unit.at for unit in units}) > 1 or any(unit.vehicle for unit in units) or self.game.phase == ROUT:
            return super().together(moves)
        pace = max(moves, key=lambda it: (self.game.units[it.piece or ""].kind == "leader", " double" in it.order))
        names = ", ".join(unit.id for unit in units)
        return Offer.of(pace, order=pace.order.replace(f" {pace.piece} ", f" {names} ", 1))

    def escorted(self, pieces: Sequence[str], move: Offer) -> Offer | None:
        """A leader takes a stack farther than it could go alone."""
        if not move.order.startswith("move ") or self.game.units[move.piece or ""].kind != "leader":
            return None
        return Offer.of(move, order=move.order.replace(f" {move.piece} ", f" {', '.join(pieces)} ", 1))

    def route(self, pieces: Sequence[str], steps: Sequence[str]) -> str | None:
        verb = "rout" if self.game.phase == ROUT else "move"
        alone = len(pieces) == 1 or not (verb == "rout" or any(self.game.units[it].vehicle for it in pieces))
        return f"{verb} {', '.join(pieces)} {' '.join(steps)}" if alone else None

    def manoeuvres(self, pieces: Sequence[str], here: str) -> Iterable[Offer]:
        ground = self.game.ground
        if self.game.phase == ROUT:
            return
        for at in ground.grid.neighbours(here):
            if ground.terrain(at).shelter:
                for sides in self._ways_round(here, at):
                    label = f"Bypass {at}, beside {listed(sides)}"
                    yield Offer(f"bypass {at} ({', '.join(sides)})", at=at, path=(at,), label=label)
        if self.game.units[pieces[0]].vehicle:
            yield from (Offer(f"turn {it}", label=f"Turn to face {it}") for it in SPINES)
            yield from (Offer("reverse", label="Go into reverse"), Offer("forward", label="Go forward again"))
        else:
            yield from (Offer(f"search {at}", label=f"Search {at}") for at in ground.grid.neighbours(here))

    def _ways_round(self, here: str, at: str) -> Iterable[list[str]]:
        """Up to three sides of an obstacle, each way round it, by the hexes beyond them."""
        grid = self.game.ground.grid
        ring = grid.neighbours(at)
        for first in (it for it in ring if grid.adjacent(it, here)):
            sides = [first]
            while len(sides) <= _MOST_SKIRTED and not self.game.ground.built_on(at, sides[-1]):
                yield sides
                onward = [it for it in ring if grid.adjacent(it, sides[-1]) and it not in (here, *sides)]
                if not onward:
                    break
                sides = [*sides, onward[0]]

    def acted(self) -> Collection[str]:
        return [unit.id for unit in self.game.units.values() if unit.spent or unit.marked(*FIRED)]

    def idle(self, ask: Ask[Any]) -> Collection[str]:
        """To hold fire is a decision here, and no oversight."""
        return ()

    def outlook(self, verb: str, what: Any) -> Outlook | None:
        """Small arms, with all that can be known without tracing the line."""
        game = self.game
        if not isinstance(what, Fire) or not what.targets or game.box.special.free_sight:
            return None
        shot = aim(game, Order(verb, what, ""), game.units[what.units[0]].side, what)
        return None if shot.ammunition else self._volley(shot)

    def _volley(self, shot: Shot) -> Outlook:
        game = self.game
        targets = game.here(shot.at, game.enemy(shot.seat))
        powers = [strength(game, shot, unit, concealed=not any(it.known for it in targets)) for unit in shot.firers]
        total = sum(value for value, _ in powers)
        column = column_for(total)
        behind_wall = any("wa" in unit.marks for unit in targets)
        tired = any("cx" in game.user(unit).marks for unit in shot.firers)
        cover = 0 if behind_wall else game.ground.terrain(shot.at).tem
        modifiers = [(game.ground.names[shot.at], cover), *direction(shot), ("CX", int(tired))]
        drm = net(modifiers)
        throws = sorted(product(range(1, 7), repeat=2), key=sum)
        results = Counter(fire_result(column - cowering(game, shot, it), sum(it) + drm) for it in throws)
        reasons = [f"{' + '.join(text for _, text in powers)} = {firepower(total)} FP"]
        reasons += signed(modifiers)
        reasons.append("if the line is clear, and before any wall, hedgerow or hindrance on it")
        return Outlook(
            f"{COLUMNS[column]} FP, 2d6{f'{drm:+}' if drm else ''}" if column >= 0 else "Too weak for the table",
            reasons,
            [("No effect" if it == NO_EFFECT else it, Fraction(times, len(throws))) for it, times in results.items()],
        )

    def declarable(self, seat: str) -> Sequence[Form]:
        ours = [unit for unit in self.game.units.values() if unit.side == seat]
        unit = Blank("unit", "the unit", choices=tuple(it.id for it in ours if not it.weapon))
        weapon = Blank("weapon", "the weapon", choices=tuple(it.id for it in ours if it.weapon))
        place = Blank("hex", "the hex", choices=tuple(self.game.box.hexes))
        change = Blank("change", "it is now", choices=_CHANGES)
        return [
            Form("Hand over or pick up a weapon.", "give {weapon} to {unit}", (weapon, unit)),
            Form("Show what I have hidden in a hex.", "reveal {hex}", (place,)),
            Form("Do something that the program does not check.", "declare {text}", (Blank("text", "what you do"),)),
            Form("Roll a coloured and a white die.", "dice for {text}", (Blank("text", "what they are for"),)),
            Form("Mark what an unchecked action did.", "mark {unit} {change}", (unit, change)),
            Form("An unchecked action moves a unit.", "mark {unit} at {hex}", (unit, place)),
            Form("A building becomes rubble.", "rubble {hex}", (place,)),
        ]

    def secrecy(self, seat: str, notes: Notes) -> Painting:
        return Painting(self.game, seat, notes)


GUIDE = BeachheadGuide
