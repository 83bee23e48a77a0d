"""A bot for selfplay. It writes each run of orders ahead, as a player would, and seals a fire plan every turn."""

from collections.abc import Iterator
from functools import partial
from random import Random

from adjudicator.games.beachhead.bot_defence import deployment, fire_plans, groups, sees
from adjudicator.games.beachhead.bot_moves import Navigator, attacking, nearest_enemy
from adjudicator.games.beachhead.notes import FIRE_PLAN, SET_UP, TANK_PLAN
from adjudicator.games.beachhead.state import ADVANCING, DEFENSIVE, PREP, SETTING_UP, State
from adjudicator.games.beachhead.units import ELIMINATED, Unit, written
from adjudicator.games.beachhead.wall_advantage import must_hold, why_no_claim
from adjudicator.hexkit.bot import GameBot
from adjudicator.rulekit import Pad
from adjudicator.rulekit.unpublished import MAIN

_REACH = {"small": 6, "mg": 8, "gun": 12, "scw": 3, "faust": 2}


class Commander(GameBot[State]):
    def __init__(self, seat: str, random: Random) -> None:
        super().__init__(seat, random)
        self._navigator = Navigator(seat, random)
        self._fired: list[Unit] = []
        self._sealed: dict[str, str] = {}

    def write(self, pad: Pad) -> None:
        while pad.ask is not None:
            going_on = self._write_phase(pad) if pad.ask.kind == MAIN else self._answer(pad, self.game(pad))
            if not going_on:
                return

    def _write_phase(self, pad: Pad) -> bool:
        """A run of orders, and its `end`. Returns whether that was accepted."""
        game = self.game(pad)
        setting_up = game.phase == SETTING_UP
        for line in list(self._orders(game, pad.note(SET_UP) or "")):
            pad.give(line)
        if setting_up:
            for line in self._plans(self.game(pad), pad.note(SET_UP) or ""):
                pad.give(line)
        return pad.give("end") is None

    def _answer(self, pad: Pad, game: State) -> bool:
        """An interruption. The bot lets its standing orders speak, but for a shot that it is asked about."""
        ask = pad.ask
        if ask is not None and ask.kind == "victory":
            pad.give("say I am a bot, and cannot read the card. I give the game to the side with more units left.")
            return pad.give(f"victory {max(game.box.seats, key=lambda seat: len(game.force(seat)))}") is None
        if ask is None or ask.options is None or "pass" not in ask.verbs:
            return False
        shots = [option.order for piece in ask.options(None) if piece.piece for option in ask.options(piece.piece)]
        at = game.mover.trail[-1][0] if game.mover else ""
        good = [order for order in shots if len(order.split()) == 2 and sees(game, game.units[order.split()[1]], at)]
        if good and self.random.random() < 0.6:
            return pad.give(self.random.choice(good)) is None
        return pad.give(self.random.choice(("pass", "pass", "pass stack"))) is None

    def _orders(self, game: State, note: str) -> Iterator[str]:
        if game.phase == SETTING_UP:
            yield from self._standing()
            yield from deployment(game, self.seat, self.random)
        elif game.phase == PREP:
            yield from (f"try {line}" for line in self._prepare(game))
            yield from self._declarations(game)
            yield from (f"try {line}" for line in self._navigator.moves(game, self._fired))
        elif game.phase == DEFENSIVE:
            yield from (f"try {line}" for line in self._shots(game, 1.0, []))
        elif game.phase == ADVANCING:
            yield from self._plans(game, note)
            yield from (f"try {line}" for line in self._shots(game, 1.0, []))
            yield "next"
            yield from (f"try {line}" for line in self._navigator.advances(game))

    def _plans(self, game: State, note: str) -> list[str]:
        plans = fire_plans(game, self.seat, note, self.random)
        if self.random.random() < 0.05:
            plans[FIRE_PLAN] = "default: ask"
        if not any(unit.vehicle and unit.side != self.seat and unit.at != ELIMINATED for unit in game.units.values()):
            del plans[TANK_PLAN]
        changed = {label: text for label, text in plans.items() if self._sealed.get(label) != text}
        self._sealed |= changed
        return [f"seal {label}:\n{text}\nend seal" for label, text in changed.items()]

    def _standing(self) -> Iterator[str]:
        choose = self.random.choice
        yield f"standing sight: {choose(('accept', 'accept', 'dispute'))}"
        yield f"standing melee: {choose(('together', 'weakest'))}"
        yield f"standing wall: {choose(('claim', 'claim', 'keep'))}"

    def _prepare(self, game: State) -> Iterator[str]:
        self._fired = []
        for unit in game.force(self.seat):
            if unit.kind == "stack" and nearest_enemy(game, unit) <= 2:
                yield f"reveal {unit.id}"
            elif "wa" in unit.marks and not must_hold(game, unit) and nearest_enemy(game, unit) <= 1:
                yield f"drop {unit.id}"
            elif "wa" not in unit.marks and why_no_claim(game, unit) is None and nearest_enemy(game, unit) > 1:
                yield f"claim {unit.id}"
            if unit.personnel and unit.ready and unit.kind != "leader" and not game.held(unit):
                lying = (w for w in game.units.values() if w.at == unit.at and w.weapon and w.holder is None)
                yield from (f"give {weapon.id} to {unit.id}" for weapon in lying if weapon.side == self.seat)
        hurried = game.turn >= game.box.data.turns - 1
        eagerness = 0.8
        if attacking(game, self.seat):
            eagerness = 0.1 if hurried else 0.3
        yield from self._shots(game, eagerness, self._fired)

    def _shots(self, game: State, eagerness: float, fired: list[Unit]) -> Iterator[str]:
        for arms, group in groups(game, game.force(self.seat)):
            first = group[0]
            stuck = game.phase == PREP and "bogged" in first.marks  # it tries to get free instead
            if stuck or not game.user(first).ready or first.marked("prep", "final"):
                continue
            targets = _targets(game, first, arms)
            if not targets or (self.random.random() > eagerness and not targets[0].vehicle):
                continue
            word = f" {arms}" if arms in ("mg", "faust") else ""
            order = f"fire {written(group)}{word} at {' else '.join(target.id for target in targets[:2])}"
            yield order
            if arms == "gun" and game.phase != ADVANCING:
                yield order  # in case it keeps its rate of fire
            fired += map(game.user, group)

    def _declarations(self, game: State) -> Iterator[str]:
        """Now and then, something that is not checked: opening a hatch, or shelling a house."""
        for unit in game.force(self.seat):
            if unit.vehicle and unit.ready and self.random.random() < (0.4 if unit in self._fired else 0.1):
                yield f"try mark {unit.id} {'not exposed' if nearest_enemy(game, unit) < 5 else 'exposed'}"
                houses = [
                    enemy.at for enemy in game.force(game.enemy(self.seat)) if game.ground.terrain(enemy.at).building
                ]
                shelled = [at for at in houses if unit in self._fired and sees(game, unit, at)]
                if shelled:
                    yield f"declare {unit.id}'s shells may bring down {shelled[0]}"
                    yield f"dice for rubble in {shelled[0]}, on 6 or less"
                    yield f"if total is at most 6\ntry rubble {shelled[0]}\nend if"


def _targets(game: State, firer: Unit, arms: str) -> list[Unit]:
    """The enemies that a weapon can see and hurt: vehicles first, then those in good order, then the nearest."""
    distance = partial(game.ground.grid.distance, firer.at)
    targets = []
    for enemy in game.force(game.enemy(firer.side)):
        useless = ("small", "mg") if enemy.vehicle else ("faust",)
        if arms not in useless and 0 < distance(enemy.at) <= _REACH[arms] and sees(game, firer, enemy.at, enemy):
            targets.append(enemy)
    return sorted(targets, key=lambda enemy: (not enemy.vehicle, not enemy.ready, distance(enemy.at)))
