"""Orders for cups of counters, which are drawn by fair dice for all to see."""

from collections import Counter

from adjudicator.games.open_table.orders import TableOrder
from adjudicator.games.open_table.state import State
from adjudicator.rulekit import Order, Refusal, draw_from
from adjudicator.text import count, listed


class DrawCounters(TableOrder):
    cup: str
    count: int

    @property
    def effort(self) -> int:
        return 50 * self.count  # each draw lists all that is left in the cup

    def check(self, game: State, seat: str, order: Order) -> None:
        left = len(game.in_cup(self.cup))
        if left < self.count:
            found = f"{self.cup} holds {count(left, 'counter')}, not {self.count}"
            raise Refusal("cups", found, hint=f'"refill {self.cup}" puts back those drawn')
        order.declare("timing", "the table does not know when a draw is due")

    async def run(self, game: State, seat: str) -> None:
        for _ in range(self.count):
            counter = await draw_from(game.in_cup(self.cup), f"a draw from {self.cup}", seat)
            game.drawn[self.cup].append(counter)
            game.named[self.cup] = counter
            game.tell("cup", f"{seat} draws {counter} from {self.cup}.")


class Return(TableOrder):
    """Counters go into the cup, from those drawn or set aside. With none named, all those drawn do."""

    cup: str
    counters: tuple[str, ...]

    def check(self, game: State, seat: str, order: Order) -> None:
        out = game.drawn[self.cup] + game.aside[self.cup]
        not_out = Counter(self.counters) - Counter(out)
        if not_out:
            hint = f"out of it: {listed(out)}" if out else None
            raise Refusal("cups", f"{listed(not_out)} is in {self.cup} already", hint=hint)
        order.declare("timing", "the table does not know when counters go back")

    def apply(self, game: State, seat: str) -> None:
        drawn = game.drawn[self.cup]
        counters = self.counters or tuple(drawn)
        for counter in counters:
            if counter in drawn:
                drawn.remove(counter)
            else:
                game.aside[self.cup].remove(counter)
        game.tell("cup", f"{seat} puts {listed(counters) or 'nothing'} into {self.cup}.")


class Withdraw(TableOrder):
    """Counters are set aside, so that a refill leaves them out."""

    cup: str
    counters: tuple[str, ...]

    def check(self, game: State, seat: str, order: Order) -> None:
        aside_already = Counter(self.counters) - Counter(game.in_cup(self.cup) + game.drawn[self.cup])
        if aside_already:
            raise Refusal("cups", f"{listed(aside_already)} is set aside already")
        order.declare("timing", "the table does not know when counters leave a cup")

    def apply(self, game: State, seat: str) -> None:
        for counter in self.counters:
            if counter in game.drawn[self.cup]:
                game.drawn[self.cup].remove(counter)
            game.aside[self.cup].append(counter)
        game.tell("cup", f"{seat} sets {listed(self.counters)} aside from {self.cup}.")
