"""The decisions that follow a combat result: who takes a loss, where a unit retreats, and who advances.

Each is an interruption, so a plan or a standing order can answer it without a mail. The prompts only ask: the game
awaits one, and then carries out the answer. `ask_loss`, `ask_retreat` and `ask_advance` go with `plain_verbs` and
`plain_standing`. A game with its own policies or checks uses `choose_units` and `choose_retreat`, which they rest on.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from typing import TypeVar

from adjudicator.hexkit.grammar import Going
from adjudicator.hexkit.stacks import HexGame
from adjudicator.rulekit import Ask, Option, Order, Policy, Refusal
from adjudicator.text import count, listed

T = TypeVar("T")
Units = tuple[str, ...]
Options = Callable[[str | None], Iterable[Option]]

_NEAR = 5  # a retreat pays no heed to an enemy farther off than this


def first_listed(policy: Policy, among: Collection[str]) -> str | None:
    """The first of `among` that a policy lists, if what it read is a tuple of units or hexes."""
    if not isinstance(policy.what, tuple):
        return None
    return next((name for name in policy.what if name in among), None)


def choose_units(
    seat: str,
    among: Sequence[str],
    *,
    prompt: str,
    rule: str,
    pick: Callable[[Policy], str],
    most: int = 1,
    verb: str = "lose",
    kind: str = "losses",
    options: Options | None = None,
) -> Ask[Units]:
    """Ask for up to `most` of these units, with `VERB UNITS`. The verb must parse to a tuple of names.

    A standing order names one unit: the first that it lists, or else the one that `pick` gives for it. Where there is
    only one unit, nobody is asked. The options are `VERB UNIT` for each, unless `options` replaces them.
    """

    def check(order: Order[Units]) -> Units:
        for unit in order.what:
            if unit not in among:
                raise Refusal(rule, f"{unit} cannot be chosen here", hint=f"choose {listed(among, 'or')}")
        if len(order.what) > most:
            raise Refusal(rule, f"the result takes {count(most, 'unit')}, not {len(order.what)}")
        return order.what

    def standing(policy: Policy) -> str:
        return f"{verb} {first_listed(policy, among) or pick(policy)}"

    def each(piece: str | None) -> list[Option]:
        return [Option(f"{verb} {unit}", piece=unit) for unit in among if piece in (None, unit)]

    only = f"{verb} {among[0]}" if len(among) == 1 else None
    return Ask(
        seat, prompt, (verb,), check, kind=kind, rule=rule, standing=standing, only=only, options=options or each
    )


def loss_options(game: HexGame, among: Sequence[str], piece: str | None) -> list[Option]:
    """`lose UNIT` for each of these units on the map, with its hex to click."""
    return [Option(f"lose {unit}", piece=unit, at=game.at[unit]) for unit in among if piece in (None, unit)]


async def ask_loss(game: HexGame, among: Sequence[str], *, rule: str, strength: Callable[[str], int]) -> str:
    """The one of these units, all on the map, that their owner chooses to lose a step. `strength` ranks them."""
    chosen = await choose_units(
        game.owners[among[0]],
        among,
        prompt=f"choose which of {listed(among)} loses a step",
        rule=rule,
        pick=lambda policy: min(among, key=strength),
        options=partial(loss_options, game, among),
    )
    return chosen[0]


def choose_retreat(
    seat: str,
    piece: str,
    ends: Collection[str],
    *,
    prompt: str,
    rule: str,
    check: Callable[[Order], T],
    pick: Callable[[Policy], str | None],
    options: Options | None = None,
    verbs: tuple[str, ...] = ("retreat",),
    forced: bool = True,
) -> Ask[T]:
    """Ask where a piece retreats, with `retreat PIECE to HEX`. `ends` are the hexes that it is known to be able to.

    A standing order takes the first of them that it lists, or else what `pick` gives for it. If that is None, or there
    are no `ends`, the player is asked. Where there is one end nobody is asked, unless `forced` is False because some
    other answer would do. The options are one for each end, unless `options` replaces them.
    """

    def line(end: str) -> str:
        return f"retreat {piece} to {end}"

    def standing(policy: Policy) -> str | None:
        if not ends:
            return None
        end = first_listed(policy, ends) or pick(policy)
        return None if end is None else line(end)

    def each(_: str | None) -> list[Option]:
        return [Option(line(end), piece=piece, at=end) for end in ends]

    return Ask(
        seat,
        prompt,
        verbs,
        check,
        kind="retreat",
        rule=rule,
        piece=piece,
        standing=standing,
        only=line(next(iter(ends))) if forced and len(ends) == 1 else None,
        options=options or each,
    )


def best_retreat(
    game: HexGame, unit: str, ends: Collection[str], policy: Policy, shelter: Callable[[str], int] = lambda end: 0
) -> str:
    """The end that `toward HEX...` picks, or else the one farthest from the enemy. Ties go to the first.

    Among ends that are alike in being next to the enemy or not, `shelter` counts for more than distance.
    """
    grid = game.grid
    if policy.name == "toward":
        return min(ends, key=partial(grid.distance, policy.what[0]))
    enemy = game.occupied(game.enemy_of[game.owners[unit]])
    near = [place for place in grid.within(game.at[unit], _NEAR) if place in enemy]

    def merit(end: str) -> tuple[int, ...]:
        distances = [grid.distance(end, place) for place in near] or [2 * _NEAR]
        return min(distances) > 1, shelter(end), min(distances), sum(distances)

    return max(ends, key=merit)


def ask_retreat(game: HexGame, unit: str, ends: Sequence[str], *, rule: str) -> Ask[str]:
    """The one of these hexes that a unit's owner chooses for its retreat. There must be at least one."""

    def allowed(end: str) -> str:
        if end not in ends:
            raise Refusal(rule, f"{unit} cannot retreat to {end}", hint=f"it can retreat to {listed(ends, 'or')}")
        return end

    def check(order: Order[Going]) -> str:
        if order.what.units != (unit,) or order.what.via:
            raise Refusal(rule, f"only {unit} retreats now", hint=f'write "retreat {unit} to HEX"')
        return order.first(order.what.goals, allowed)

    return choose_retreat(
        game.owners[unit],
        unit,
        ends,
        prompt=f"retreat {unit} from {game.at[unit]} to {listed(ends, 'or')}",
        rule=rule,
        check=check,
        pick=partial(best_retreat, game, unit, ends),
    )


def ask_advance(
    game: HexGame,
    able: Sequence[str],
    place: str,
    *,
    rule: str,
    most: int | None,
    strength: Callable[[str], int | tuple[int, ...]],
    check: Callable[[Order, Units], None] | None = None,
) -> Ask[Units]:
    """Those of `able` that their owner sends into a hex just emptied: none, if they stay.

    A bare `advance` sends the strongest `most`, or all if that is None. To name more than `most` is refused, unless
    the game gives a `check` of its own for the units that would go.
    """
    strongest = sorted(able, key=strength, reverse=True)
    as_many = tuple(strongest[:most])

    def checked(order: Order[Units]) -> Units:
        if order.verb == "stay":
            return ()
        for unit in order.what:
            if unit not in able:
                raise Refusal(rule, f"only {listed(able)} may advance into {place}", piece=unit)
        going = order.what or as_many
        if check is not None:
            check(order, going)
        elif len(going) > len(as_many):
            order.breach(rule, f"{place} has room for {count(len(as_many), 'unit')}, not {len(going)}")
        return going

    def standing(policy: Policy) -> str:
        return {"never": "stay", "strongest": f"advance {strongest[0]}", "all": "advance"}[policy.name]

    def options(piece: str | None) -> Iterable[Option]:
        if piece is None:
            yield Option("stay")
            yield Option("advance", ", ".join(as_many), at=place)
        for unit in able:
            if piece in (None, unit):
                yield Option(f"advance {unit}", piece=unit, at=place, group="advance")

    seat = game.owners[able[0]]
    prompt = f"advance into {place}, or stay"
    return Ask(
        seat, prompt, ("advance", "stay"), checked, kind="advance", rule=rule, standing=standing, options=options
    )


def ask_winner(seat: str, seats: Sequence[str], *, prompt: str, why: str, reads: str | None = None) -> Ask[str | None]:
    """Who has won by the player's own copy of the victory conditions, or None for a draw. The verb is `victory`."""

    def check(order: Order[str]) -> str | None:
        order.declare("victory", why)
        return None if order.what == "draw" else order.what

    hints = [Option(f"victory {winner}") for winner in (*seats, "draw")]
    return Ask(seat, prompt, ("victory",), check, kind="victory", rule="victory", options=lambda _: hints, reads=reads)
