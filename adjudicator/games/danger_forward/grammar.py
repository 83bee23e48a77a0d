"""The orders and the standing orders, as they are read. Reading needs no position."""

from functools import partial

from adjudicator.games.danger_forward.box import Box
from adjudicator.games.danger_forward.orders import (
    ANY,
    Activate,
    Again,
    Aim,
    Arrive,
    ArriveAtHq,
    ArtyTransfer,
    Assault,
    Attach,
    Barrage,
    Fire,
    Flip,
    Move,
    Retreat,
    Return,
    Sail,
    Screen,
    SetHex,
    SetSteps,
    Targets,
)
from adjudicator.games.danger_forward.statements import Fact, read_any_fact, read_fact
from adjudicator.hexkit.grammar import HexReader, standing_order
from adjudicator.rulekit import Standing, Verb, Words
from adjudicator.rulekit.lists import any_name, several


class Reader(HexReader):
    def __init__(self, box: Box, *, any_fact: bool = False) -> None:
        super().__init__(box.hex_names, box.unit_names)
        self.box = box
        self.fact = partial(read_any_fact if any_fact else read_fact, box)

    def formation(self, words: Words) -> str:
        return words.name(self.box.formation_names)

    def targets(self, words: Words) -> Targets:
        words.take("at", "on")
        return words.targets(lambda: any_name(words, self.hex_names, self.box.piece_names))

    def posture(self, words: Words) -> bool | None:
        words.take(",", "in", "with")
        if words.take("prepared defense", "prepared defence", "prepared"):
            return True
        if words.take("lift defense", "lift defence", "lift"):
            return False
        return None

    def activate(self, words: Words) -> Activate:
        return Activate(self.formation(words), self.posture(words))

    def objectives(self, words: Words) -> tuple[Targets, ...]:
        first = self.targets(words)
        if words.done:
            return (first,)
        words.take(",", "and")
        return first, self.targets(words)

    def flip(self, words: Words) -> Flip:
        unit = self.unit(words)
        words.take("to")
        if words.done:
            return Flip(unit, moving=None)
        side = words.expect("move side", "deployed side", "move", "deployed")
        return Flip(unit, moving=side.startswith("move"))

    def screen(self, words: Words) -> Screen:
        return Screen(self.unit(words), on=not words.take("off"))

    def move(self, words: Words) -> Move:
        piece = words.name(self.box.piece_names)
        if words.take("toward", "towards"):
            return Move(piece, (), self.targets(words), toward=True)
        via = self.hexes(words) if words.take("via") else ()
        words.take("to")
        *path, end = self.hexes(words)
        others = several(words, lambda: self.hex(words), "else") if words.take("else") else ()
        if words.take("via"):
            path += self.hexes(words)
        return Move(piece, (*via, *path), (end, *others))

    def ships(self, words: Words) -> tuple[str, ...]:
        return words.names(self.box.ship_names) if words.take("with") else ()

    def fire(self, words: Words, kind: str) -> Fire:
        """Unless Arty Points are named, it takes one of them, or none if it has ships."""
        arty = None
        if kind == "destroy":
            if words.peek().isdigit():
                arty = words.number("a number of Arty Points", 0, 9)
            if words.take("arty") and arty is None:
                arty = 1
        ships = self.ships(words)
        if arty is None:
            arty = 0 if ships else 1
        return Fire(kind, arty, ships)

    def aimed(self, words: Words) -> Aim:
        return Aim(self.unit(words), self.targets(words))

    def assault(self, words: Words, regular: bool) -> Assault:
        words.take("with")
        aim = self.aimed(words)
        assist = fire = None
        follow = False
        while not words.done:
            words.take(",")
            allowed = []
            if regular and assist is None:
                allowed.append("assist")
            if fire is None:
                allowed += ["suppress", "destroy"]
            if regular:
                allowed.append("follow")
            if not allowed:
                words.fail("nothing more")
            word = words.expect(*allowed)
            if word == "assist":
                assist = words.take(ANY) or self.unit(words)
            elif word == "follow":
                follow = True
            else:
                fire = self.fire(words, word)
        return Assault(aim.unit, aim.targets, assist=assist, follow=follow, fire=fire)

    def barrage(self, words: Words) -> Barrage:
        targets = self.targets(words)
        fire = self.fire(words, "destroy")
        spotter = words.name(self.box.piece_names) if words.take("spotted by", "by", "spotter") else None
        return Barrage(targets, fire, spotter)

    def retreat(self, words: Words) -> Retreat:
        piece = words.name(self.box.piece_names)
        if words.take("off map", "off-map"):
            return Retreat(piece, ())
        words.take("to")
        return Retreat(piece, self.goals(words))

    def trains(self, words: Words) -> Targets:
        words.take("to", "at")
        return () if words.done else self.goals(words)

    def arrive(self, words: Words) -> Arrive | ArriveAtHq:
        box = self.box
        piece = words.maybe_name(box.piece_names)
        if piece is None:
            formation = words.maybe_name(box.formation_names) or words.unknown(box.piece_names, box.formation_names)
            piece = f"{formation} HQ"
        words.expect("at", "on", "in")
        host = words.maybe_name(box.formation_names)
        if host is not None:
            return ArriveAtHq(piece, host)
        area = words.maybe_name(box.area_names)
        at = words.maybe_name(box.hex_names)
        if area is None and at is None:
            words.unknown(box.hex_names, box.area_names, box.formation_names)
        words.take(",")
        return Arrive(piece, area, at, join=self.formation(words) if words.take("join", "joining") else None)

    def returning(self, words: Words) -> Return:
        return Return(self.unit(words), self.hex(words) if words.take("at") else None)

    def assign(self, words: Words) -> Attach | ArtyTransfer:
        if words.peek(1) == "arty":
            return self._arty(words, "to")
        unit = self.unit(words)
        words.expect("to")
        return Attach(unit, self.formation(words))

    def unassign(self, words: Words) -> str | ArtyTransfer:
        return self._arty(words, "from") if words.peek(1) == "arty" else self.unit(words)

    def _arty(self, words: Words, link: str) -> ArtyTransfer:
        points = words.number("a number of Arty Points", 1, 9)
        words.expect(f"arty {link}", f"arty point {link}", f"arty points {link}")
        return ArtyTransfer(points, self.formation(words))

    def ship(self, words: Words) -> Sail:
        ship = words.name(self.box.ship_names)
        words.take("to")
        return Sail(ship, words.expect("dime", "cent").title())

    def correction(self, words: Words) -> Fact | SetHex | SetSteps:
        """What `propose set` asks for."""
        if words.take("fact"):
            return self.fact(words)
        piece = words.name(self.box.piece_names)
        if words.expect("at", "steps") == "at":
            return SetHex(piece, self.hex(words))
        return SetSteps(piece, words.number("its steps", 0, 12))


def verbs(read: Reader) -> dict[str, Verb]:
    barrage = "[suppress [with SHIP] | destroy [N] [with SHIPS]]"
    return {
        "arrive": Verb(
            "arrive PIECE at [AREA] [HEX] [join FORMATION] | at FORMATION", "place a reinforcement", read.arrive
        ),
        "replace": Verb("replace UNIT [at HEX]", "give a unit one step, or rebuild it by its HQ", read.returning),
        "ship": Verb("ship SHIP to Dime|Cent", "move a ship to the other Beach Sector", read.ship),
        "assign": Verb("assign UNIT | N arty to FORMATION", "attach what is unassigned", read.assign),
        "unassign": Verb(
            "unassign UNIT | N arty from FORMATION", "release an independent unit or Arty Points", read.unassign
        ),
        "support": Verb("support UNIT", "take an AV unit off the map into Support", read.unit),
        "unsupport": Verb("unsupport UNIT [at HEX]", "bring a unit out of Support, by its HQ", read.returning),
        "activate": Verb("activate FORMATION [prepared | lift]", "begin an activation: roll SNAFU", read.activate),
        "recover": Verb(
            "recover [FORMATION]",
            "shed a level of Fatigue, in place of an activation or after a failed one",
            lambda words: None if words.done else read.formation(words),
        ),
        "obj": Verb("obj TARGET [, TARGET]", "place an OBJ on an enemy unit or a victory hex", read.objectives),
        "flip": Verb("flip UNIT [move | deployed]", "turn a unit to its other side", read.flip),
        "move": Verb("move PIECE [HEX...] HEX | toward TARGET", "move a unit or the HQ", read.move),
        "trains": Verb("trains [HEX]", "place the Combat Trains; with no hex, at the best one", read.trains),
        "engage": Verb("engage UNIT at TARGET", "fire at enemy AV", read.aimed, attacks=True),
        "fire": Verb(
            "fire UNIT at TARGET", "an Attack by Fire on an adjacent hex without AV", read.aimed, attacks=True
        ),
        "attack": Verb(
            f"attack UNIT at TARGET [assist UNIT|any] [follow] {barrage}",
            "a Regular Attack",
            lambda words: read.assault(words, regular=True),
            attacks=True,
        ),
        "shock": Verb(
            f"shock UNIT at TARGET {barrage}",
            "a Shock Attack",
            lambda words: read.assault(words, regular=False),
            attacks=True,
        ),
        "barrage": Verb(
            "barrage TARGET [arty] [with SHIPS] [by SPOTTER]", "a barrage on its own", read.barrage, attacks=True
        ),
        "recon": Verb("recon UNIT at TARGET", "try for one more OBJ", read.aimed),
        "screen": Verb("screen UNIT [off]", "begin or end a Screen", read.screen),
        "push": Verb("push UNIT at TARGET", "drive an enemy Screen back with infantry", read.aimed, attacks=True),
        "withdraw": Verb("withdraw PIECE to HEX", "a voluntary retreat by a unit or the HQ", read.retreat),
        "end": Verb("end", "end the activation, or the Reinforcement and Assignment Phases"),
        "again": Verb(
            "again [lift]", "try for a Second Activation", lambda words: Again(read.posture(words)), lapses=True
        ),
        "done": Verb("done", "do without a Second Activation", lapses=True),
        "lead": Verb("lead UNIT", "name the defender whose Action Rating counts, or the one fired at", read.one_unit),
        "lose": Verb("lose UNIT", "name the defender that takes a second loss", read.one_unit),
        "retreat": Verb("retreat PIECE to HEX | off map", "say where a retreat ends", read.retreat),
        "state": Verb(
            "state HEX TERRAIN | FORMATION radius N arty N second N | snafu N | ...",
            "give a fact from your own copy of the game",
            read.fact,
        ),
    }


def standing(read: Reader) -> dict[str, Standing]:
    by_steps = (
        Verb("strongest", "the unit with most steps"),
        Verb("weakest", "the unit with fewest steps"),
        Verb("units UNIT...", "the first of these that may", read.ranking),
    )
    best = Verb("best", "the unit that gives the best odds")
    return {
        "lead": standing_order("which defender's Action Rating counts, or which is fired at", best, *by_steps),
        "loss": standing_order("which defender takes a second loss", *by_steps),
        "retreat": standing_order(
            "where a retreating unit or a jumped HQ goes",
            Verb("rear", "out of enemy zones, toward the HQ; for an HQ, toward its trains"),
            Verb("cover", "out of enemy zones, into the best terrain"),
            Verb("toward HEX", "out of enemy zones, as near that hex as may be", read.hex),
            Verb("hexes HEX...", "the first of these that is legal; else as for rear", read.hexes),
        ),
        "engage": standing_order(
            "which enemy a unit engages when it must, and has a choice",
            Verb("weakest", "the hex that gives the best odds"),
        ),
        "second": standing_order(
            "whether to try for a Second Activation when the plan does not say",
            Verb("always", "try whenever it is allowed"),
            Verb("never", "never try"),
            default="ask",
        ),
    }
