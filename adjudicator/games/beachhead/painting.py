"""The set-up and the fire plans, as a player paints them on the map. None of this affects replay."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from adjudicator.games.beachhead.bot_defence import groups
from adjudicator.games.beachhead.concealment import hiding_place
from adjudicator.games.beachhead.data import SPINES
from adjudicator.games.beachhead.first_fire import plan_faults
from adjudicator.games.beachhead.notes import FIRE_PLAN, SET_UP, TANK_PLAN, Hidden, Planned, note_lines
from adjudicator.games.beachhead.set_up import placed, set_up_faults
from adjudicator.games.beachhead.state import ADVANCE, ADVANCING, SETTING_UP, State
from adjudicator.games.beachhead.units import ELIMINATED, UNSEEN, Unit, written
from adjudicator.rulekit import Refusal
from adjudicator.rulekit.display import Brush, Secrecy, Secret, Stroke
from adjudicator.rulekit.unpublished import Blank

_NEAR = 2

FIRE, ASK = "Fire", "Ask me"
HIDDEN, CONCEALED, DUMMY = "Hidden", "Under a concealment counter", "Dummy counter"

# Each answer of a blank, with the words of the note.
_ONLY = {"infantry": "infantry", "vehicles": "vehicle", "movers in the open": "open"}
_ARMS = {"machine guns": "mg", "a Panzerfaust": "faust", "a Snap Shot": "snap", "Final Protective Fire": "final"}
_ARMS |= {"armour-piercing": "ap", "high explosive": "he", "HEAT": "heat"}
_SHOT_BLANKS = (
    Blank("only", "Only at", choices=tuple(_ONLY)),
    Blank("arms", "With", choices=tuple(_ARMS)),
    Blank("within", "No farther off than", bounds=(0, 99)),
    Blank("unfired", "Only if they have not yet fired", choices=("yes",)),
)
_WALL = Blank("wall", "Claims Wall Advantage when it is found", choices=("yes",))
_PLAN_HELP = "Pick the firers, then paint the hexes that they fire at when the enemy moves there. {}"


def _answer(blank: str, words: Mapping[str, str], used: Collection[str]) -> dict[str, str]:
    return next(({blank: answer} for answer, word in words.items() if word in used), {})


class Painting(Secrecy[State]):
    def available(self) -> Sequence[Secret]:
        game, seat = self.game, self.seat
        found = []
        side = game.box.sides[seat]
        if game.phase == SETTING_UP and game.attacker == seat and (side.hidden or side.stacks):
            found.append(self._set_up())
        if game.result is None and not (seat == game.defender and game.routes_sent):
            firers = [unit.id for unit in self._ours() if unit.kind != "stack" and (unit.on_map or self._source(unit))]
            brushes = (
                Brush(FIRE, "click or drag over the hexes that they fire at.", firers, blanks=_SHOT_BLANKS),
                Brush(ASK, "click the hexes at which the game stops to ask you, which costs a mail."),
            )
            lacking = "You have no fire plan, so every step of the enemy’s moves will stop to ask you."
            lacking = lacking if self._moves_next() else ""
            samples = [(f"All fire within {_NEAR} hexes", self._all_round())]
            help = _PLAN_HELP.format("Your opponent sees only the part for a hex that they enter.")
            found.append(Secret(FIRE_PLAN, "Fire plan", help, brushes, samples, lacking=lacking))
            if any(unit.vehicle for unit in game.units.values() if unit.side != seat):
                help = _PLAN_HELP.format("Only vehicles open this plan, and they then do not open your fire plan.")
                found.append(Secret(TANK_PLAN, "Anti-tank plan", help, brushes))
        return found

    def _all_round(self) -> str:
        """A plan for the small arms in each hex. It goes by distance alone, as a line of sight may not be tested."""
        game = self.game
        volleys = [group for arms, group in groups(game, game.force(self.seat)) if arms == "small"]
        near = (" ".join(game.ground.grid.within(group[0].at, _NEAR)[1:]) for group in volleys)
        return "\n".join(f"{hexes}: fire {written(group)}" for hexes, group in zip(near, volleys, strict=True))

    def _moves_next(self) -> bool:
        """Whether the enemy's moves follow the `end` of this phase."""
        game = self.game
        if game.phase == SETTING_UP:
            return self.seat != game.box.seats[0]
        return game.attacker == self.seat and game.phase in (ADVANCING, ADVANCE)

    def _ours(self) -> list[Unit]:
        return [unit for unit in self.game.units.values() if unit.side == self.seat and unit.at != ELIMINATED]

    def _set_up(self) -> Secret:
        game, seat = self.game, self.seat
        side = game.box.sides[seat]
        units = [it for it in self._ours() if not it.weapon and it.kind != "stack" and not it.counter.arrives]
        zone = sorted(game.box.zones[seat])
        brushes = []
        if side.hidden:
            cover = [at for at in zone if hiding_place(game, seat, at)]
            blanks = (Blank("facing", "Its gun faces", choices=SPINES), _WALL)
            help = f"click the hex. You may hide {side.hidden}, in cover."
            brushes.append(Brush(HIDDEN, help, [it.id for it in units], cover, 1, blanks=blanks, places=True))
        if side.stacks:
            help = f"click the hex. You have {side.stacks} such counters."
            foot = [it.id for it in units if it.personnel]
            brushes.append(Brush(CONCEALED, help, foot, zone, 1, blanks=(_WALL,), places=True))
            brushes.append(Brush(DUMMY, f"{help} This one has nothing under it.", (), zone, 1))
        help = "Pick units, then click where they hide. You see them ghosted, and your opponent does not see them."
        carried = {unit.id: unit.holder for unit in self._ours() if unit.weapon and unit.holder}
        return Secret(SET_UP, "Hidden units", help, brushes, replaces=("hide ", "place ?"), carried=carried)

    def _source(self, unit: Unit) -> str | None:
        """The hex or stack that the set-up note puts an unseen unit in."""
        user = self.game.user(unit)
        where = placed(self.game, self.seat, self.notes(SET_UP) or "") if user.at == UNSEEN else ()
        return next((source for source, it in where if it is user), None)

    def _hex(self, source: str) -> str:
        return self.game.units[source].at if source in self.game.units else source

    def ghosts(self) -> Mapping[str, str]:
        sources = {unit.id: self._source(unit) for unit in self._ours() if self.game.user(unit).at == UNSEEN}
        hexes = {name: self._hex(source) for name, source in sources.items() if source}
        return {name: at for name, at in hexes.items() if at in self.game.ground.grid}

    def read(self, label: str, text: str) -> Sequence[Stroke]:
        return list(self._read_set_up(text) if label == SET_UP else self._read_plan(text))

    def _read_set_up(self, text: str) -> Iterator[Stroke]:
        game = self.game
        filled = set()
        for source, row in note_lines(game.ground.grid.names + game.box.stacks, text):
            entry = game.box.reader.hidden(row)
            if isinstance(entry, Hidden) and entry.names and self._hex(source) in game.ground.grid:
                filled.add(source)
                answers = {"facing": SPINES[entry.facing]} if isinstance(entry.facing, int) else {}
                if entry.claims:
                    answers["wall"] = "yes"
                yield Stroke(CONCEALED if source in game.units else HIDDEN, entry.names, (self._hex(source),), answers)
        for unit in self._ours():
            if unit.kind == "stack" and unit.on_map and unit.id not in filled:
                yield Stroke(DUMMY, hexes=(unit.at,))

    def _read_plan(self, text: str) -> Iterator[Stroke]:
        hexes = defaultdict(list)
        for at, row in note_lines(self.game.ground.grid.names, text):
            hexes[row].append(at)
        living = {unit.id for unit in self._ours()}
        for row, places in hexes.items():
            planned = self.game.box.reader.plan(row)
            if planned == "ask":
                yield Stroke(ASK, hexes=tuple(places))
            elif isinstance(planned, Planned) and (firers := tuple(it for it in planned.fire.units if it in living)):
                answers = _answer("only", _ONLY, planned.only)
                answers |= _answer("arms", _ARMS, planned.fire.words)
                if planned.within is not None:
                    answers["within"] = str(planned.within)
                if "unfired" in planned.only:
                    answers["unfired"] = "yes"
                yield Stroke(FIRE, firers, tuple(places), answers)

    def write(self, label: str, strokes: Sequence[Stroke]) -> tuple[str, Sequence[str]]:
        if label == SET_UP:
            return self._write_set_up(strokes)
        return "\n".join(f"{' '.join(it.hexes)}: {self._shot(it) if it.brush == FIRE else 'ask'}" for it in strokes), ()

    def _shot(self, stroke: Stroke) -> str:
        answers = stroke.answers
        sources = {source for name in stroke.pieces if (source := self._source(self.game.units[name]))}
        if len(sources) > 1:
            raise Refusal(None, "unseen units in different hexes need a line each")
        words = ["fire", ", ".join(stroke.pieces), *(f"from {source}" for source in sources)]
        words.append(_ARMS.get(answers.get("arms", ""), ""))
        if answers.get("within"):
            words.append(f"within {answers['within']}")
        if answers.get("only") in _ONLY:
            words.append(f"if {_ONLY[answers['only']]}")
        if answers.get("unfired"):
            words.append("if unfired")
        return " ".join(filter(None, words))

    def _write_set_up(self, strokes: Sequence[Stroke]) -> tuple[str, Sequence[str]]:
        counters = [unit.id for unit in self._ours() if unit.kind == "stack"]
        spare = iter(counters)
        lines, orders = [], []
        for stroke in strokes:
            source = at = stroke.hexes[0]
            if stroke.pieces:
                orders.append(f"hide {', '.join(stroke.pieces)}")
            if stroke.brush != HIDDEN:
                if not (source := next(spare, "")):
                    raise Refusal(None, f"you have only {len(counters)} concealment counters")
                orders.append(f"place {source} at {at}")
            facing = f" facing {stroke.answers['facing']}" if stroke.answers.get("facing") in SPINES else ""
            wall = " wa" if stroke.answers.get("wall") else ""
            lines.append(f"{source}: {', '.join(stroke.pieces) or 'dummy'}{facing}{wall}")
        return "\n".join(lines), orders

    def faults(self, label: str, text: str) -> Sequence[str]:
        if label == SET_UP:
            return set_up_faults(self.game, self.seat, text)
        return [it.message.partition('": ')[2] for it in plan_faults(self.game, self.seat, label, text)]
