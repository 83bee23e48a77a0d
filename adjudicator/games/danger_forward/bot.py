"""A player for selfplay. It writes each activation whole, as a plan, and lets its standing orders defend."""

from adjudicator.games.danger_forward import activation, arrivals, drops, replacements, supply, written_orders
from adjudicator.games.danger_forward.bot_planner import Planner
from adjudicator.games.danger_forward.box import ANY_HQ
from adjudicator.games.danger_forward.counters import ALLIES, AREA_OF, DEAD, ENEMY, SECTORS, SUPPORT
from adjudicator.games.danger_forward.facts import DailySnafu, HqValues, ShipValue, SupplyClaim
from adjudicator.games.danger_forward.pieces import Formation, Unit
from adjudicator.games.danger_forward.state import State
from adjudicator.hexkit.bot import GameBot, any_answer, give_first
from adjudicator.rulekit import Pad
from adjudicator.rulekit.unpublished import MAIN

# Without a map, a bot must make up what a player would read off the box.
_ENTRIES = {"A": "1.24", "B": "9.27", "C": "26.27", "D": "35.27", "E": "47.08", "F": "31.00"}
_TERRAIN = ("open", "open", "open", "orchard", "rough", "open fort", "open city")
_DISCLAIMER = "say I am a bot with no copy of the game: every value and hex that I state is made up."


class Commander(GameBot[State]):
    def write(self, pad: Pad) -> None:
        while (ask := pad.ask) is not None:
            if ask.kind != MAIN:
                _must(pad, any_answer(ask, self.random))
            elif "arrive" in ask.verbs:
                self._reinforce(pad)
            elif "activate" in ask.verbs:
                self._activate(pad)
            else:
                _must(pad, "end")

    def _reinforce(self, pad: Pad) -> None:
        game = self.game(pad)
        lines = self._opening(game) if game.turn == 1 else self._adjustments(game)
        for line in lines:
            pad.give(line)
        for piece in sorted(game.pending, key=lambda piece: piece not in game.box.hqs):
            if game.box.side_of(piece) == self.seat and piece in self.game(pad).pending:
                give_first(pad, self._placings(self.game(pad), piece))
        self._come_on(pad)
        if game.box.script.orders:
            self._seal_orders(pad)
        _must(pad, "end")

    def _tired(self, game: State, formation: Formation) -> bool:
        return formation.fatigue >= (2 if game.turn < 3 else 4) and self.random.random() < 0.5

    def _seal_orders(self, pad: Pad) -> None:
        game = self.game(pad)
        lines = [
            f"{it.name}: {Planner(game, it, self.random).directive(tired=self._tired(game, it))}"
            for it in activation.unused(game, self.seat)
        ]
        _must(pad, "\n".join([f"seal {written_orders.LABEL}:", *(lines or ["default: none"]), "end seal"]))

    def _come_on(self, pad: Pad) -> None:
        """Place the units whose entry hexes are not known, and now and then one that waits off a beach."""
        game = self.game(pad)
        for unit in list(game.units.values()):
            area = AREA_OF.get(unit.at or "")
            if unit.side != self.seat or area is None:
                continue
            if not game.terrain.areas.get(area):
                pad.give(f"arrive {unit.name} at {self.random.choice(_near(game, _ENTRIES[area]))}")
            elif area in SECTORS:
                hexes = [at for at in game.terrain.areas[area] if not game.full(at)]
                if hexes and self.random.random() < 0.3:
                    pad.give(f"arrive {unit.name} at {self.random.choice(hexes)}")

    def _opening(self, game: State) -> list[str]:
        choose = self.random.choice
        lines = [f"standing retreat: {choose(('rear', 'cover'))}", f"standing loss: {choose(('strongest', 'weakest'))}"]
        if not game.terrain.complete:
            lines.append(_DISCLAIMER)
        if self.seat == ALLIES and not game.terrain.complete and game.fixed("named-beaches"):
            unnamed = [at for at in game.terrain.beaches if not game.beach_name(at)]
            lines.append("state " + "; ".join(f"hex {at} name Beach {int(at[:-3]) // 5}" for at in unnamed))
        if self.seat == ALLIES and game.terrain.playing:
            unbanked = [at for _, at in drops.landed(game) if at not in game.terrain.bank]
            lines += (f"state {at} {_guessed_bank(at)}" for at in unbanked)
        return lines

    def _replacements(self, game: State, ours: list[Unit]) -> list[str]:
        lines = []
        left = {kind: replacements.replacements_left(game, self.seat, kind) for kind in ("av", "other")}
        if None in left.values():
            lines.append(f"state replacements {self.random.randint(0, 2)} av {self.random.randint(0, 3)} other")
        hurt = [unit for unit in ours if unit.formation and unit.steps < unit.counter.steps]
        hurt.sort(key=lambda unit: (unit.at == DEAD, -unit.counter.deployed.ar))
        for kind, points in left.items():
            needy = [f"replace {unit.name}" for unit in hurt if replacements.kind_of(unit) == kind]
            if points is None:
                lines += needy[:2]
            elif points:
                lines += needy[: points + 1]  # one more, in case one is refused
        return lines

    def _adjustments(self, game: State) -> list[str]:
        random = self.random
        ours = [unit for unit in game.units.values() if unit.side == self.seat and unit.at]
        parents = [it.name for it in game.formations.values() if it.side == self.seat and it.hq and not it.airborne]
        lines = self._replacements(game, ours)
        if self.seat == ALLIES and random.random() < 0.4:
            lines.append(f"ship {random.choice(list(game.ships))} to {random.choice(SECTORS)}")
        for unit in ours:
            armour = unit.counter.deployed.kind and not unit.counter.deployed.arrow
            if armour and unit.at != DEAD and random.random() < (0.5 if unit.at == SUPPORT else 0.15):
                lines.append(f"{'unsupport' if unit.at == SUPPORT else 'support'} {unit.name}")
            if unit.name == "526 NAP" and unit.formation:  # It cannot follow its HQ, and would starve.
                lines.append(f"unassign {unit.name}")
        if parents and game.spare_arty[self.seat]:
            lines.append(f"assign 1 arty to {random.choice(parents)}")
        elif parents and game.turn == 2 and random.random() < 0.15:
            lines.append(f"unassign 1 arty from {random.choice(parents)}")
        return lines

    def _placings(self, game: State, piece: str) -> list[str]:
        arrival = game.box.arrivals[piece]
        unit = game.units.get(piece)
        lines = [f"arrive {piece} at {at}" for at in arrival.at if at in game.grid]
        for area in arrivals.areas_for(game, piece):
            if unit is None:
                hexes = game.terrain.areas.get(area) or _near(game, _ENTRIES[area])
                lines += (f"arrive {piece} at {area} {at}" for at in hexes)
            else:
                lines += (f"arrive {piece} at {area} join {it}" for it in arrivals.parents_for(game, unit, area))
        if ANY_HQ in arrival.at:
            lines += (f"arrive {piece} at {it.name}" for it in game.formations.values() if it.side == self.seat)
        self.random.shuffle(lines)
        return lines

    def _activate(self, pad: Pad) -> None:
        game = self.game(pad)
        formation = self.random.choice(activation.unused(game, self.seat))
        lines = self._statements(game, formation)
        if lines:
            _must(pad, "\n".join(lines))
            game = self.game(pad)
            formation = game.formations[formation.name]
        name = formation.name
        if game.box.script.orders:
            _must(pad, f"activate {name}")
            if pad.planning:
                game = self.game(pad)
                _must(pad, "\n".join(Planner(game, game.formations[name], self.random).plan()))
            return
        tired = self._tired(game, formation)
        spent = all(unit.at == DEAD for unit in game.members(name))
        if (tired or spent) and pad.give(f"recover {name}") is None:
            return
        planner = Planner(game, formation, self.random)
        plan = planner.plan()
        posture = planner.posture()
        if pad.give(f"activate {name}{posture}") is not None:
            _must(pad, f"activate {name}")
        _must(pad, "\n".join(plan))

    def _statements(self, game: State, formation: Formation) -> list[str]:
        """Make up the facts that an activation will need."""
        random = self.random
        name = formation.name
        lines = []
        made_up = {"radius": (8, 12), "arty": (1, 3), "second": (3, 5)}
        for value, (least, most) in made_up.items():
            if getattr(game.fact(HqValues, name), value) is None and not (formation.airborne and value == "radius"):
                lines.append(f"state {name} {value} {random.randint(least, most)}")
        if game.fact(DailySnafu, self.seat, game.day).modifier is None:
            lines.append(f"state snafu {random.randint(-1, 1)}")
        if not game.terrain.complete and not formation.airborne and game.known.get(SupplyClaim, name) is None:
            route = "complete tracks" if random.random() < 0.3 else "complete"
            lines.append(f"state {name} supply {route}")
        if self.seat == ALLIES and supply.route(game, formation).sector:
            unknown = (ship for ship in game.ships if game.fact(ShipValue, ship).barrage is None)
            lines += (f"state {ship} barrage {random.randint(1, 2)}" for ship in unknown)
        if game.setting("support range") is None and game.where("753") == SUPPORT:
            lines.append("state support range 2")
        ours = [at for _, at in game.fielded(name)]
        for at in game.stacks:
            foreign = game.ground(at) is None and game.stack(at, ENEMY[self.seat])
            if foreign and any(game.grid.distance(at, here) <= 8 for here in ours):
                lines.append(f"state {at} {random.choice(_TERRAIN)}")
        return lines


def _guessed_bank(at: str) -> str:
    column, row = map(int, at.split("."))
    return "west" if row > 12 and column < 21 + row * 12 // 27 else "east"


def _near(game: State, at: str) -> list[str]:
    return [it for it in game.grid.within(at, 1) if not game.full(it)] or [at]


def _must(pad: Pad, lines: str) -> None:
    refusal = pad.give(lines)
    if refusal:
        raise refusal
