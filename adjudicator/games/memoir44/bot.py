"""A player that tries to win, and sends its whole turn as one plan. It sees only its own hand."""

from collections.abc import Iterator
from random import Random

from adjudicator.games.memoir44 import cards, command
from adjudicator.games.memoir44.bot_appraisal import Appraisal
from adjudicator.games.memoir44.bot_cards import best_use, card_worth
from adjudicator.games.memoir44.bot_manoeuvre import manoeuvre
from adjudicator.games.memoir44.hand import must_announce, skips_the_chip
from adjudicator.games.memoir44.reinforcements import room_for
from adjudicator.games.memoir44.state import State
from adjudicator.hexkit.bot import GameBot, give_first
from adjudicator.rulekit import Pad
from adjudicator.rulekit.unpublished import MAIN

_MOST_DECISIONS = 8  # in one entry
_WEAK_HAND = 4.0  # below this, an unseen card is worth two mails
_NEVER_TRIED = ("advance", "stay", "overrun", "try", "end")  # a plan passes over these without being told to


class Commander(GameBot[State]):
    def __init__(self, seat: str, random: Random) -> None:
        super().__init__(seat, random)
        self.briefed = False

    def write(self, pad: Pad) -> None:
        if not self.briefed:
            self.briefed = True
            pad.give(f"standing retreat: {self.random.choice(('cover', 'cover', 'hold', 'away'))}")
            pad.give(f"standing ambush: {self.random.choice(('always', 'when dice 2', 'when threatened'))}")
        for _ in range(_MOST_DECISIONS):
            ask = pad.ask
            if ask is None:
                return
            if ask.options and ask.kind != MAIN:
                pad.give(next(iter(ask.options(None))).order)
            elif "drop" in ask.verbs:
                pad.give(f"drop {self._drop_zone(self._appraise(pad))}")
            elif "order" in ask.verbs:
                self._use_card(pad, self._appraise(pad))
            elif "move" in ask.verbs:
                _send(pad, manoeuvre(self._appraise(pad)))
            else:
                self._choose_card(pad, only_keep=ask.verbs == ("keep",))

    def _appraise(self, pad: Pad) -> Appraisal:
        return Appraisal(self.game(pad).copy(), self.seat)

    def _drop_zone(self, view: Appraisal) -> str:
        trooper = view.game.waiting(self.seat, "paratroops")[0]

        def merit(name: str) -> float:
            room = sum(room_for(view.game, trooper, near) for near in view.game.box.grid.within(name, 2))
            return room / 4 + view.standing(trooper, name) + self.random.random()

        return max(view.game.box.grid, key=merit)

    def _choose_card(self, pad: Pad, *, only_keep: bool) -> None:
        view = self._appraise(pad)
        held = pad.hand(cards.DECK)
        worths = {slot: card_worth(view, name) + 0.3 * self.random.random() for slot, name in held.items()}
        offered = view.game.hands[self.seat].offered
        if offered:
            kept, lost = sorted(offered, key=lambda slot: -worths.get(slot, 0))
            pad.give(f"keep {held[kept]}")
            del worths[lost]
            if only_keep:
                return
        played = self._play_best(pad, view.game, held, worths)
        if played and pad.planning:
            after = self._appraise(pad)
            if after.game.play is not None:
                self._use_card(pad, after)

    def _play_best(self, pad: Pad, game: State, held: dict[int, str], worths: dict[int, float]) -> bool:
        """False if it waits to see its newest card, or has just drawn one."""
        hand = game.hands[self.seat]
        free = sorted((slot for slot in worths if slot != hand.chip), key=lambda slot: -worths[slot])
        playable = [slot for slot in free if held[slot] != cards.AMBUSH]
        if must_announce(game, self.seat):
            if cards.AIR_POWER in map(held.get, free) and game.turn:
                pad.give(f"announce {cards.AIR_POWER}")
                if game.box.applies("no-air-power", self.seat):
                    return False
            playable = [slot for slot in playable if held[slot] != cards.AIR_POWER]
        if hand.late and max((worths[slot] for slot in playable), default=0) < _WEAK_HAND:
            pad.give("wait")
            return False
        verb = "chip" if game.box.applies("russian", self.seat) else "play"
        if hand.chip is not None:
            better = [
                slot for slot in playable if skips_the_chip(held[slot]) and worths[slot] > worths.get(hand.chip, 0)
            ]
            if better:
                verb = "play"
                playable = better[:1]
        give_first(pad, (f"{verb} {held[slot]}" for slot in (*playable, *free)))
        return True

    def _use_card(self, pad: Pad, view: Appraisal) -> None:
        game = view.game
        play = game.in_force
        use = best_use(view, play)
        if pad.give(use.line) is not None:
            pad.give("end")
        elif pad.planning:  # as if the dice will order every unit wanted
            game.phase = "move"
            play.acts = {
                unit.id: command.grant(game, play, unit) for unit in use.units[: command.rolls_first(play) or None]
            }
            _send(pad, manoeuvre(view))


def _send(pad: Pad, lines: Iterator[str]) -> None:
    """What follows a roll is planned with `try`, since the dice may overtake it."""
    for line in lines:
        if pad.planning and not line.startswith(_NEVER_TRIED):
            pad.give(f"try {line}")
        elif pad.planning or pad.ask is not None:
            pad.give(line)
