"""Sicily in a player's words, for the play page."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, ClassVar

from adjudicator.board.tables import net
from adjudicator.games.sicily import attacks, engagement, odds, plots, supply
from adjudicator.games.sicily.box import ALLIES, heading
from adjudicator.games.sicily.grammar import Attack
from adjudicator.games.sicily.movement import Mover, counterattacks
from adjudicator.games.sicily.options import widened
from adjudicator.games.sicily.plotting import Plotting
from adjudicator.games.sicily.state import POINTS, State
from adjudicator.hexkit.guide import HEX_PHRASES, RemindingGuide, interruption
from adjudicator.hexkit.wording import signed
from adjudicator.rulekit import Ask, Option, Order
from adjudicator.rulekit.display import Notes, Offer, Outlook, asking, question
from adjudicator.rulekit.unpublished import MAIN, Blank, Form
from adjudicator.text import count, listed

_ADJUSTMENTS = ("loses", "regains", "eliminated", "evacuated", "supplied", "unsupplied", "isolated")
_ENDINGS = {"plots": "Finish plotting", "deployment": "Finish deploying"}
_MOST_POINTS = 3  # of air or naval support that the page offers, where the pack sets no limit


class SicilyGuide(RemindingGuide[State]):
    to_move = (
        *(f"{it} {{piece}} to {{hex}}" for it in ("move", "march", "sail", "end-run")),
        "deploy {piece} at {hex}",
    )
    to_place = ("land {piece} at {hex}", "drop {piece} at {hex}")
    corrections: ClassVar[dict[str, str]] = {
        "A unit is in the wrong hex.": "{unit} to {hex}",
        "A unit's steps or supply are wrong.": f"{{unit}} {{{'|'.join(_ADJUSTMENTS)}}}",
    }
    by_unit = ("retreat", "advance")
    phrases: ClassVar[dict[str, str]] = {
        "attack rest": "Make the compulsory attacks",
        "march {units} to {path}": "March {units} by road to {path}",
        "deploy {units} at {hex}": "Deploy {units} on {hex}",
        "land {units} at {hex}": "Land {units} at {hex}",
        "drop {units} at {hex}": "Drop {units} on {hex}",
        "pack {unit}": "Supply {unit} by pack transport",
        "airlift {unit}": "Supply {unit} by air",
        "replace {unit}": "Give {unit} a step back",
        "state table{text}": "From my copy of the game: the combat table",
        "bomb": "Call for emergency bombing",
        "interdict": "Interdict the strait",
        "anti-ship points {text}": "Attack the Allied shipping, with points: {text}",
        "anti-ship {unit} points {text}": "Attack the ships of {unit}, with points: {text}",
        "anti-ship {unit}": "Attack the ships of {unit}",
        "hold": "Hold, and lose steps instead",
        "advance none": "Stay, and do not advance",
        "clear none": "Leave the rubble",
        "clear {text}": "Clear the rubble at {text}",
        "adjust {unit} to {hex}": "By my own charts, {unit} goes to {hex}",
        "adjust {text}": "By my own charts: {text}",
        "result -": "No effect",
        "result {text}": "{text}",
        "victory draw": "A draw",
        "victory {text}": "Victory for the {text}",
        **HEX_PHRASES,
        "retreat {path}": "Retreat to {path}",
    }
    retold: ClassVar[dict[str, str]] = {r'.* passes over "try attack rest".*': ""}
    tailless = ("adjust",)
    tails: ClassVar[dict[str, str]] = {
        "; ": ", and ",
        " artillery ": ", supported by ",
        " air ": ", air points: ",
        " naval ": ", naval points: ",
        " shift ": ", shifted ",
        " unsupported": ", at half strength",
    }

    def ending(self) -> str:
        return _ENDINGS.get(self.game.phase) or super().ending()

    def task(self, ask: Ask[Any]) -> str:
        game = self.game
        if game.phase == "plots":
            made = (ALLIES, plots.LABEL) in game.notes
            return "Your invasion is plotted. Change it, or finish." if made else "Plot your invasion in secret."
        if game.phase == "deployment":
            return "Click any unit that you want elsewhere than its historical hex, and then its new hex."
        if ask.kind != MAIN:
            return interruption(ask) or question(ask.prompt)
        if far_off := self._far_off():
            return f"Move your units. {listed(far_off)} must close with the Allies before you attack."
        owing = list(engagement.owed(game))
        if owing:
            who = listed(owing) if len(owing) < 3 else count(len(owing), "unit")
            return f"{'Move, and then attack. ' if game.phase == 'movement' else ''}{who}, marked “!”, must attack."
        if game.phase == "movement":
            return "Click a stack to move it, or to attack. All moves come first."
        return "Click a stack to attack with it, or end your turn."

    def options(self, ask: Ask[Any], piece: str | None) -> Iterable[Option]:
        return widened(self.game, ask, piece, list(super().options(ask, piece)))

    def offers(self, ask: Ask[Any], piece: str | None) -> Iterable[Offer]:
        """Of the attacks on one hex the first is shown, and the player takes units out of it."""
        aimed: set[str] = set()
        for offer in super().offers(ask, piece):
            yield Offer.of(offer, spare=True) if offer.target in aimed else offer
            if offer.target:
                aimed.add(offer.target)
        if ask.kind == "result" and piece is None:
            yield asking("Another result…", "result {result}", Blank("result", "as it is printed, such as D3(1)"))

    def together(self, moves: Sequence[Offer]) -> Offer:
        """An advance is one order, however many units make it."""
        first, *others = (move.order for move in moves)
        if not first.startswith("advance "):
            return super().together(moves)
        return Offer.of(moves[0], order="; ".join([first, *(it.removeprefix("advance ") for it in others)]), extras=())

    def offer(self, option: Option) -> Offer:
        game, target = self.game, option.target
        if target is None:
            return Offer.of(option, spare=option.order.startswith("seal "))
        near = [name for place in game.grid.neighbours(target) for name in game.stacks.get(place, ())]
        near += [name for name, beach in game.afloat.items() if beach == target]
        joiners = [name for name in near if game.owners[name] == game.side and target in engagement.targets(game, name)]
        party = tuple(option.order.partition(" with ")[2].split(", "))
        return Offer.of(
            option,
            joint=f"attack {target} with {{}}",
            joiners=tuple(joiners),
            party=party,
            extras=(("Save the support points, and attack at half strength", " unsupported"),),
            choices=tuple(it for it in self._support(target, party) if it[1]),
        )

    def _support(self, target: str, party: tuple[str, ...]) -> Iterable[tuple[str, tuple[tuple[str, str], ...]]]:
        game = self.game
        guns = odds.batteries(game, game.side, target)
        most = min(len(guns), game.numbers.get("most artillery", len(guns)))
        sets = [*([gun] for gun in guns), *(guns[:number] for number in range(2, most + 1))]
        yield "Artillery", tuple((listed(it), f" artillery {', '.join(it)}") for it in sets)
        if game.side == ALLIES or game.has("axis air hit"):
            air = min(game.points.get(odds.air_force(game), _MOST_POINTS), game.numbers.get("most air", _MOST_POINTS))
            yield "Air points", tuple((str(n), f" air {n}") for n in range(1, air + 1))
        if game.side == ALLIES:
            reaches = "naval range" not in game.numbers or odds.within_naval_range(game, target)
            naval = min(game.points.get(odds.fleet(game, party), _MOST_POINTS), _MOST_POINTS) if reaches else 0
            yield "Naval points", tuple((str(n), f" naval {n}") for n in range(1, naval + 1))
        if not game.box.complete:
            yield "Shift for terrain, from my chart", tuple((f"{n:+}", f" shift {n}") for n in range(-6, 3) if n)

    def closing(self) -> Sequence[str]:
        game = self.game
        return (
            ("attack rest",) if game.phase == "combat" or (game.phase == "movement" and engagement.owed(game)) else ()
        )

    def owing(self, ask: Ask[Any]) -> Mapping[str, str]:
        game = self.game
        if ask.kind != MAIN or game.phase not in ("movement", "combat"):
            return {}
        return dict.fromkeys(engagement.owed(game), "must attack") | dict.fromkeys(self._far_off(), "must close")

    def _far_off(self) -> list[str]:
        """The units that must close with the Allies before any attack is made."""
        game = self.game
        due = [it for it in game.on_map(game.side) if counterattacks(game, it) and it not in game.moved]
        return [it for it in due if game.phase == "movement" and Mover(game, it).contact() not in (None, game.at[it])]

    def route(self, pieces: Sequence[str], steps: Sequence[str]) -> str | None:
        return f"move {', '.join(pieces)} to {' '.join(steps)}"

    def acted(self) -> Collection[str]:
        return self.game.fought if self.game.phase == "combat" else self.game.moved

    def idle(self, ask: Ask[Any]) -> Collection[str]:
        game = self.game
        owing = engagement.owed(game)
        return [name for name in game.on_map(game.side) if name not in owing and engagement.targets(game, name)]

    def outlook(self, verb: str, what: Any) -> Outlook | None:
        """The column can be told before any chit is drawn or any air point is rolled for, if only roughly."""
        game = self.game
        if not isinstance(what, Attack):
            return None
        order = Order(verb, what, "")
        battle = order.first(what.targets, lambda aim: attacks.plan(game, order, what, aim))
        attack, defence = odds.strengths(game, battle)
        column = heading(odds.column(game, attack, defence, net(battle.shifts)))
        drawn = all(game.strength(name) for name in (*battle.attackers, *battle.defenders))
        reasons = [f"{attack} against {defence}" + ("" if drawn else ", with average chits for those not yet drawn")]
        reasons += signed(battle.shifts)
        if battle.air or battle.naval[1]:
            reasons.append("each air or naval point may shift it one more")
        return Outlook(column if drawn else f"about {column}", reasons)

    def declarable(self, seat: str) -> Sequence[Form]:
        game = self.game
        unit = Blank("unit", "the unit", choices=tuple(it for it, side in game.owners.items() if side == game.side))
        change = Blank("change", "what happens to it", choices=_ADJUSTMENTS)
        place = Blank("hex", "the hex", choices=tuple(game.box.hexes))
        points = Blank("points", "how many points", bounds=(0, 20))
        ship = Blank("unit", "the unit", choices=tuple(name for name, side in game.owners.items() if side == ALLIES))
        forms = [
            Form(
                "A unit loses or regains a step, leaves the game, or changes its supply.",
                "adjust {unit} {change}",
                (unit, change),
            ),
            Form("A unit scatters, or is moved by some other rule.", "adjust {unit} to {hex}", (unit, place)),
            Form("Spend anti-shipping points on a unit.", "anti-ship {unit} points {points}", (ship, points)),
        ]
        if not supply.traced(game):
            forms.append(Form("A unit is supplied by pack transport.", "pack {unit}", (unit,)))
        if not supply.traced(game) and game.side != ALLIES:
            forms.append(Form("A unit is supplied by air.", "airlift {unit}", (unit,)))
        if game.side != ALLIES:
            forms.append(Form("An off-map artillery marker is eliminated.", "adjust off-map gun eliminated", ()))
        if game.fixed("axis-air") and not game.box.complete:
            kind = Blank("kind", "the marker", choices=tuple(it for it, side in POINTS.items() if side == game.side))
            forms += [
                Form("Spend anti-shipping points on the shipping at large.", "anti-ship points {points}", (points,)),
                Form("Set my air, naval or anti-shipping points.", "adjust {kind} points {points}", (kind, points)),
            ]
        return forms

    def secrecy(self, seat: str, notes: Notes) -> Plotting:
        return Plotting(self.game, seat, notes)


GUIDE = SicilyGuide
