"""A player for selfplay: the Allies drive for Messina and mop up the scoring places, and the Axis delays."""

from random import Random

from adjudicator.games.sicily import engagement, landings, plots, shipping, supply
from adjudicator.games.sicily.bot_tactics import Fields, Tactics
from adjudicator.games.sicily.box import ALLIES, AXIS
from adjudicator.games.sicily.island import CATANIA, MESSINA
from adjudicator.games.sicily.state import State
from adjudicator.hexkit.bot import GameBot, any_answer
from adjudicator.rulekit import Pad
from adjudicator.rulekit.unpublished import MAIN

_CUP = "6-4-2, 7-5-3, 8-5-3, 9-6-4, 10-7-4, 11-8-5"
_FIGURES = {"regiment steps": 2, "air hit": 3, "us naval hit": 4, "uk naval hit": 2, "worst odds": 2, "best odds": 3}
_LATER_FIGURES = {"axis air hit": 2, "axis air points": 1, "breakthrough hexes": 2}
_MOST_DECISIONS = 20


class SicilyBot(GameBot[State]):
    def __init__(self, seat: str, random: Random) -> None:
        super().__init__(seat, random)
        self.fields = Fields()
        self.boldness = random.random()
        self.briefed = False

    def write(self, pad: Pad) -> None:
        if not self.briefed and pad.ask is not None:
            self.briefed = True
            pad.give(f"standing retreat: {self.random.choice(('fall back', 'hold towns'))}")
            advances = ("strongest", "all", "pursue") if self.seat == ALLIES else ("never",)
            pad.give(f"standing advance: {self.random.choice(advances)}")
        for _ in range(_MOST_DECISIONS):
            ask = pad.ask
            if ask is None:
                return
            game = self.game(pad)
            if ask.kind != MAIN:
                pad.give(ask.only or any_answer(ask, self.random))
            elif game.phase == "plots":
                pad.give(plots.sealing(self.random.choice(list(game.box.samples.values()))))
                pad.give("end")
            elif game.phase == "deployment":
                self._deploy(pad, game)
            else:
                self._turn(pad, game)

    def _deploy(self, pad: Pad, game: State) -> None:
        """A few mobile units guard ports and airfields."""
        posts = [*game.island.ports, *game.airfields]
        for name in game.on_map(AXIS):
            if game.counters[name].kind != "coastal" and self.random.random() < 0.15:
                pad.give(f"deploy {name} at {self.random.choice(posts)}")
        pad.give("end")

    def _turn(self, pad: Pad, game: State) -> None:
        tactics = Tactics(game, pad, self.fields, self.random, self.boldness)
        if game.phase == "movement":
            self._look_after(pad, game)
            self._reinforce(pad, game, tactics)
            if self.seat == ALLIES:
                self._by_sea(pad, game, tactics)
            tactics.manoeuvre()
            self._reinforce(pad, game, tactics)
            self._state_values(pad, game)
            attacks = tactics.attacks()
            self._drop(pad, game)
            self._raid(pad, game)
            if self.seat == AXIS:
                for name in tactics.leaving:
                    if game.at.get(name) == MESSINA:
                        pad.give(f"try evacuate {name}")
            for line in attacks:
                pad.give(f"try {line}")
        self._state_values(pad, game)
        pad.give("attack rest")
        pad.give("end")

    def _raid(self, pad: Pad, game: State) -> None:
        if self.seat == AXIS and shipping.available(game):
            for name in shipping.at_sea(game)[: game.points.get(shipping.KIND, 1)]:
                pad.give(f"try anti-ship {name}")

    def _look_after(self, pad: Pad, game: State) -> None:
        """Spend what support points can be spared, and now and then some victory points."""
        for name in game.on_map(self.seat):
            guess = 0 if self.random.random() > 0.1 else 9
            if game.support.get(self.seat, guess) < 4 or not game.counters[name].regiment:
                continue
            if game.losses.get(name):
                pad.give(f"replace {name}")
            elif (name in game.short or not supply.traced(game)) and pad.give(f"pack {name}"):
                pad.give(f"airlift {name}")
        if self.seat == ALLIES and game.turn > 4 and self.random.random() < 0.04:
            pad.give("bomb")
        if self.seat == ALLIES and game.turn > 14 and self.random.random() < 0.25:
            pad.give("interdict")

    def _due(self, game: State) -> list[str]:
        due = []
        for name in list(game.off):
            unit = game.counters[name]
            if unit.side != self.seat or landings.wait(game, name):
                continue
            if unit.entry == "optional" and not (unit.regiment and self.boldness > 0.7):
                continue
            if game.off[name] != "absent" or self.random.random() < 0.02:
                due.append(name)
        return sorted(due, key=lambda name: (game.counters[name].kind != "depot", -game.likely_strength(name)))

    def _reinforce(self, pad: Pad, game: State, tactics: Tactics) -> None:
        for name in self._due(game):
            if name in game.afloat and game.occupier(game.afloat[name]) == AXIS and game.round <= game.ready[name]:
                continue
            allowance = landings.allowance(game)
            if game.off[name] == "pool" and allowance is not None and allowance <= 0:
                continue
            if game.counters[name].airborne and self._jumps(game, name):
                continue
            zones = game.zones(game.enemy_of[self.seat])
            free = [place for place in landings.harbours(game, name) if game.room(place, self.seat) > 0]
            if free:
                field = tactics.homeward(game.counters[name].nation)
                pad.give(f"land {name} at {min(free, key=lambda place: (place in zones, field.get(place, 999)))}")

    def _jumps(self, game: State, name: str) -> bool:
        return (
            game.turn == game.counters[name].turn
            and game.weather != "storm"
            and (self.boldness > 0.4 or game.turn == 2)
        )

    def _drop(self, pad: Pad, game: State) -> None:
        """Behind its own front, at a scoring place."""
        zones = game.zones(game.enemy_of[self.seat])
        held = sorted(game.occupied(self.seat))
        due = [name for name in self._due(game) if game.counters[name].airborne]
        if not held:
            return
        if not game.box.historical and self.seat == ALLIES:
            due = due[: landings.allowance(game)]
        for name in due:
            prizes = [it for it in (*game.airfields, *game.island.places) if it not in game.allied]
            free = [it for it in prizes if it not in zones and game.room(it, self.seat) > 0]
            spots = [it for it in free if min(game.grid.distance(it, at) for at in held) <= 3]
            if self.seat == AXIS:
                spots.sort(key=lambda place: game.grid.distance(place, CATANIA))
            else:
                self.random.shuffle(spots)
            pad.give(f"try drop {name} at {' else '.join([*spots[:2], self.random.choice(held)])}")

    def _by_sea(self, pad: Pad, game: State, tactics: Tactics) -> None:
        island = game.island
        zones = game.zones(AXIS)
        for name in game.on_map(ALLIES):
            unit = game.counters[name]
            place = game.at[name]
            if game.support.get(ALLIES, 9) < 6 or place in zones:
                continue
            field = tactics.homeward(unit.nation)
            if unit.kind in ("ranger", "commando") and place in island.coast and game.turn > 1:
                prizes = [
                    it for it in island.places if it in island.coast and it not in game.allied and it not in zones
                ]
                prizes = [it for it in prizes if game.grid.distance(place, it) <= 10 and it not in game.stacks]
                if prizes:
                    pad.give(f"end-run {name} to {prizes[0]}")
            elif place in island.ports and unit.fights:
                best = min(game.allied_ports(), key=lambda it: field.get(it, 999))
                if field.get(best, 999) < field.get(place, 999) - 30:
                    pad.give(f"sail {name} to {best}")

    def _state_values(self, pad: Pad, game: State) -> None:
        """With a pack that lacks them, it makes up what a player would read from the box."""
        if game.box.complete or pad.ask is None:
            return
        for name, value in (_FIGURES | (_LATER_FIGURES if game.fixed("axis-air") else {})).items():
            if name not in game.numbers:
                pad.give(f"state {name} {value}")
        for morale in (1, 2, 3):
            if morale not in game.cups:
                pad.give(f"state cup {morale}: {_CUP}")
        engaged = []
        for name in engagement.forces(game, self.seat):
            near = engagement.targets(game, name)
            if near:
                engaged += [name, *(enemy for place in near for enemy in game.stacks[place])]
        for name in engaged:
            unit = game.counters[name]
            if unit.valued:
                continue
            chit = f"class {unit.rating or ('C' if unit.nation == 'italian' else 'A')} morale {unit.morale or 2}"
            pad.give(f"state {name} {chit if unit.regiment or unit.rating else 'strength 2 reduced 1'}")
        if self.seat == AXIS and self.random.random() < 0.3:
            for name in [name for name in engaged if game.counters[name].nation == "italian"][:1]:
                pad.give(f"adjust {name} eliminated")
