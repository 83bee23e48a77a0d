"""Danger Forward in a player's words, for the play page."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, ClassVar

from adjudicator.games.danger_forward import arrivals
from adjudicator.games.danger_forward.options import widened
from adjudicator.games.danger_forward.order_sheet import OrderSheet
from adjudicator.games.danger_forward.state import State
from adjudicator.hexkit.guide import RemindingGuide, interruption
from adjudicator.rulekit import Ask, Option
from adjudicator.rulekit.display import Notes, Offer, question
from adjudicator.rulekit.unpublished import MAIN
from adjudicator.text import capitalised, count

_FIRES = {
    "suppress": "Suppression",
    "destroy 1": "Destruction, with 1 Arty Point",
    "destroy 2": "Destruction, with 2 Arty Points",
    "destroy 3": "Destruction, with 3 Arty Points",
}


class DangerForwardGuide(RemindingGuide[State]):
    to_move = ("move {piece} to {hex}", "withdraw {piece} to {hex}", "arrive {piece} at {hex}")
    corrections: ClassVar[dict[str, str]] = {
        "A unit is in the wrong hex.": "{unit} at {hex}",
        "A unit has the wrong number of steps.": "{unit} steps {number}",
    }
    to_attack = ("attack {piece} at {hex}",)
    by_unit = ("retreat", "engage", "second")
    phrases: ClassVar[dict[str, str]] = {
        "arrive {unit} at {place}": "{unit} arrives at {place}",
        "ship {unit} to {text}": "{unit} sails to {text}",
        "activate {text} prepared": "Activate {text}, in Prepared Defense",
        "activate {text} lift": "Activate {text}, lifting its Prepared Defense",
        "recover": "Recover from Fatigue, and end",
        "recover {text}": "Rest {text}",
        "obj {hex}": "Place an objective on {hex}",
        "flip {unit}": "Flip {unit} to its other side",
        "move {unit} to {hex}": "Move {unit} to {hex}",
        "trains {hex}": "Move the Combat Trains to {hex}",
        "engage {unit} at {hex}": "{unit} engages {hex}",
        "fire {unit} at {hex}": "{unit} attacks {hex} by fire",
        "attack {unit} at {hex}": "{unit} attacks {hex}",
        "shock {unit} at {hex}": "{unit} makes a Shock Attack on {hex}",
        "recon {unit} at {hex}": "{unit} scouts {hex}",
        "push {unit} at {hex}": "{unit} pushes the screen in {hex}",
        "screen {unit} off": "{unit} stops screening",
        "screen {unit}": "{unit} screens",
        "support {unit}": "Put {unit} into Support",
        "unsupport {unit} at {hex}": "Bring {unit} out of Support, on {hex}",
        "replace {unit} at {hex}": "Rebuild {unit} on {hex}",
        "again lift": "Try again, lifting the Prepared Defense",
        "unsupport {unit}": "Bring {unit} out of Support",
        "replace {unit}": "Give {unit} a replacement step",
        "again": "Try for a Second Activation",
        "done": "No Second Activation",
        "lead {unit}": "{unit} leads the defence",
        "lose {unit}": "{unit} takes the loss",
    }
    retold: ClassVar[dict[str, str]] = {
        r"\bFat-(\d)": r"Fatigue \1",
        r', and write "state HEX ocean" or "state HEX (\w+)".*': r". Report any that is ocean, or \1 of the rivers, "
        "under “Enter printed values…”",
        r', and write "state HEX ocean".*': ". Report any that is ocean under “Enter printed values…”",
        r': "state replacements.*': ". Give it under “Enter printed values…”",
    }
    tails: ClassVar[dict[str, str]] = {
        " assist ": ", assisted by ",
        " suppress": ", after a suppression barrage",
        " destroy": ", after a destruction barrage",
        " follow": ", and follows",
        " join ": ", and joins ",
    }

    def ending(self) -> str:
        return "Finish placing" if self.game.phase == "reinforcement" else "End the activation"

    def say(self, order: str) -> str:
        words = order.removeprefix("try ").split()
        if words[:1] == ["move"]:  # a piece's name may have spaces, and its path has no "to"
            piece = " ".join(word for word in words[1:] if word not in self.game.grid and word != "to")
            return f"Move {piece} to {words[-1]}" if piece in self.game.box.piece_names else super().say(order)
        return super().say(order)

    def task(self, ask: Ask[Any]) -> str:
        game = self.game
        if ask.kind == "second":
            return "Will you try for a Second Activation?"
        if "arrive" in ask.verbs:
            due = arrivals.still_to_place(game, ask.seat)
            if due:
                return f"{game.day} July: place your arrivals. Click a counter below the map, and then its hex."
            orders = "write your formations’ orders under “Orders…”, " if game.box.script.orders else ""
            return f"{game.day} July: {orders}make any assignments that you want, and then finish."
        if "activate" in ask.verbs:
            return "Click the HQ of the formation that you will activate."
        if ask.kind != MAIN or game.act is None:
            return interruption(ask) or question(ask.prompt)
        act = game.act
        if act.snafu == "fail":
            return f"{act.formation} has failed its SNAFU roll, and can do little. End the activation, or recover."
        objectives = (
            f"place up to {count(act.objectives_left, 'objective')} on the enemy, then "
            if act.objectives_left and not act.begun
            else ""
        )
        return f"{act.formation}, with a {act.snafu} activation: {objectives}click a unit to move it or to attack."

    def options(self, ask: Ask[Any], piece: str | None) -> Iterable[Option]:
        return widened(self.game, ask, piece, list(super().options(ask, piece)))

    def offers(self, ask: Ask[Any], piece: str | None) -> Iterable[Offer]:
        """A formation is activated by its HQ."""
        found = list(super().offers(ask, piece))
        if "arrive" in ask.verbs and not self.game.terrain.complete:
            due = arrivals.still_to_place(self.game, ask.seat)
            if piece is None:
                return [*found, *(Offer("", piece=it) for it in due)]
            return [*found, *(self._entries(piece) if piece in due else ())]
        if self.game.act and "trains" in ask.verbs and not self.game.terrain.complete:
            trains = self.game.active_formation.trains_piece
            if piece is None:
                return [*found, Offer("", piece=trains)]
            if piece == trains:
                return [Offer("trains {hex}", "click their new hex.", piece, label="Put them here", anywhere=True)]
        if piece is not None or "activate" not in ask.verbs:
            return found
        ready = [
            it for it in self.game.formations.values() if any(f"activate {it.name}" == each.order for each in found)
        ]
        listed = [Offer.of(it, spare=not any(it.order == f"activate {each.name}" for each in ready)) for it in found]
        heads = {
            it.hq_piece for it in self.game.formations.values() for each in found if each.order.endswith(f" {it.name}")
        }
        return [*listed, *(Offer("", piece=head) for head in sorted(heads))]

    def _entries(self, piece: str) -> Iterable[Offer]:
        """Where the pack does not know an entry area's hexes, the player does."""
        game = self.game
        areas, unit = arrivals.areas_for(game, piece), game.units.get(piece)
        for area in (it for it in areas if not game.terrain.areas.get(it)):
            free = unit is not None and unit.formation is None
            for parent in arrivals.parents_for(game, unit, area) if unit and free else [""]:
                order = f"arrive {piece} at {area} {{hex}}" + (parent and f" join {parent}")
                detail = f"find entry area {' or '.join(areas)} on your own map, and click that hex here."
                label = f"Arrive here, by {area}" + (parent and f", and join {parent}")
                yield Offer(order, detail, piece=piece, label=label, anywhere=True)

    def offer(self, option: Option) -> Offer:
        verb = option.order.partition(" ")[0]
        if verb not in ("attack", "shock"):
            return Offer.of(option, weighed=verb in ("activate", "barrage", "again"))
        assists = tuple(
            (label.removeprefix("assist "), text) for label, text in option.extras if label.startswith("assist ")
        )
        fires = tuple(
            (_FIRES.get(label, capitalised(label)), text)
            for label, text in option.extras
            if label.startswith(("suppress", "destroy"))
        )
        choices = tuple((name, ways) for name, ways in (("Assisted by", assists), ("Barrage", fires)) if ways)
        extras = (*option.extras, ("The assisting unit advances too", " follow")) if assists else option.extras
        return Offer.of(option, choices=choices, extras=extras)

    def owing(self, ask: Ask[Any]) -> Mapping[str, str]:
        return dict.fromkeys(arrivals.still_to_place(self.game, ask.seat), "arrives") if "arrive" in ask.verbs else {}

    def secrecy(self, seat: str, notes: Notes) -> OrderSheet:
        return OrderSheet(self.game, seat, notes)

    def route(self, pieces: Sequence[str], steps: Sequence[str]) -> str | None:
        return f"move {pieces[0]} {' '.join(steps)}" if len(pieces) == 1 else None

    def acted(self) -> Collection[str]:
        act = self.game.act
        return [piece for piece, done in act.doings.items() if done.acted or done.moved] if act else ()

    def idle(self, ask: Ask[Any]) -> Collection[str]:
        """Those that could make a Regular or a Shock Attack."""
        act = self.game.act
        units = [unit.name for unit in self.game.members(act.formation)] if act and act.marked else []
        return [
            name for name in units if any(it.order.startswith(("attack ", "shock ")) for it in self.offers(ask, name))
        ]


GUIDE = DangerForwardGuide
