"""The sealed orders of the optional Orders rule, as a player makes them on the map. None of this affects replay."""

from collections.abc import Sequence

from adjudicator.games.danger_forward import written_orders
from adjudicator.games.danger_forward.pieces import Directive
from adjudicator.games.danger_forward.state import State
from adjudicator.rulekit.display import Brush, Secrecy, Secret, Stroke

MOVE, PREPARED, RECOVER = "HQ Move", "Prepared Defense", "Fatigue Recovery"

_HELP = "An HQ with no order stays where it is. Your opponent sees each order only when its formation activates."
_LACKING = "You have sealed no orders, so none of your HQs can move this turn."


class OrderSheet(Secrecy[State]):
    def available(self) -> Sequence[Secret]:
        game = self.game
        if not game.box.script.orders or game.phase != "reinforcement":
            return ()
        hqs = [it.hq_piece for it in game.formations.values() if it.side == self.seat and it.hq]
        brushes = (
            Brush(MOVE, "Click the hexes of its route, in order.", hqs, most_hexes=written_orders.MOST_WAYPOINTS),
            Brush(PREPARED, "It digs in, and its HQ stays put.", hqs, most_hexes=0, least_hexes=0),
            Brush(RECOVER, "It rests, and may also be in Prepared Defense.", hqs, most_hexes=0, least_hexes=0),
        )
        return [Secret(written_orders.LABEL, "Orders", _HELP, brushes, lacking=_LACKING)]

    def read(self, label: str, text: str) -> Sequence[Stroke]:
        strokes = []
        for name, directive in written_orders.directives(self.game.box, text).items():
            formation = self.game.formations[name]
            if isinstance(directive, Directive) and formation.side == self.seat:
                given = {MOVE: directive.route, PREPARED: directive.prepared, RECOVER: directive.recovers}
                strokes += [Stroke(brush, (formation.hq_piece,), directive.route) for brush in given if given[brush]]
        return strokes

    def write(self, label: str, strokes: Sequence[Stroke]) -> tuple[str, Sequence[str]]:
        lines = []
        for stroke in strokes:
            directive = Directive(stroke.hexes, prepared=stroke.brush == PREPARED, recovers=stroke.brush == RECOVER)
            lines += [f"{self.game.box.hqs[piece]}: {directive}" for piece in stroke.pieces]
        return "\n".join(lines), ()

    def faults(self, label: str, text: str) -> Sequence[str]:
        return [refusal.message for refusal in written_orders.vet(self.game, self.seat, text)]
