"""Making and clearing rubble (24.5).

`combat.py` calls `make`, and `sequence.py` calls `clear`. The effects are in `movement.py`, `odds.py` and `advance.py`.
"""

from collections.abc import Iterable

from adjudicator.games.sicily.state import State
from adjudicator.rulekit import Ask, Option, Order, Policy, Refusal
from adjudicator.text import listed


def make(game: State, place: str) -> None:
    """Air or naval points have shifted an Allied attack here. With the option on, a town or city becomes rubble."""
    if game.box.options.rubble == "on" and place in game.island.towns and place not in game.rubble:
        game.rubble.add(place)
        game.tell("rubble", f"{game.island.title(place)} is reduced to rubble", at=place)


async def clear(game: State, side: str) -> None:
    """At the end of a game-turn, a side may clear the rubble in the hexes that it holds."""
    held = sorted(place for place in game.rubble if game.holder(place) == side)
    if not held:
        return

    def check(order: Order[tuple[str, ...]]) -> tuple[str, ...]:
        for place in order.what:
            if place not in game.rubble:
                raise Refusal("6", f"there is no rubble at {place}", hint=f"yours is at {listed(held)}")
            if place not in held:
                raise Refusal(
                    "6", f"the {game.enemy_of[side]} hold {place} or passed through it last, so only they may clear it"
                )
        return order.what

    def standing(policy: Policy) -> str:
        enemy = game.occupied(game.enemy_of[side])
        quiet = [place for place in held if enemy.isdisjoint(game.grid.within(place, 2))]
        return "clear " + (", ".join({"clear": held, "leave": []}.get(policy.name, quiet)) or "none")

    def hints(piece: str | None) -> Iterable[Option]:
        yield Option("clear none")
        if len(held) > 1:
            yield Option(f"clear {', '.join(held)}", "all of it")
        for place in held:
            yield Option(f"clear {place}", at=place)

    prompt = f"clear any of the rubble at {listed(held)}"
    for place in await Ask(side, prompt, ("clear",), check, kind="rubble", rule="6", standing=standing, options=hints):
        game.rubble.remove(place)
        game.tell("rubble", f"The rubble at {game.island.title(place)} is cleared", at=place)
