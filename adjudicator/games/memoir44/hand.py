"""Playing a card: choosing it, settling a Recon's draw, the commissar chip, and notice of Air Power."""

from functools import partial

from adjudicator.games.memoir44.cards import AIR_POWER, AMBUSH, CARDS, COUNTER_ATTACK
from adjudicator.games.memoir44.command import as_played
from adjudicator.games.memoir44.drawing import draw
from adjudicator.games.memoir44.sides import other, title
from adjudicator.games.memoir44.state import Hand, Play, State
from adjudicator.hexkit.prompts import Options
from adjudicator.rulekit import Ask, Order, Refusal, Turn
from adjudicator.rulekit.unpublished import Card


async def play_card(game: State, seat: str, options: Options) -> Play:
    hand = game.hands[seat]
    verb, card = await _choose(game, seat, options)
    forced = not _has_choice(game, seat)
    slot = await game.deck.pick(seat, card, _free_slots(game, seat))
    _settle_draw(game, seat, slot)
    if verb == "chip":
        assert hand.chip is not None
        slot, hand.chip = hand.chip, slot
        forced, hand.chip_forced = hand.chip_forced, forced
    name = await game.deck.expose(slot)
    play = as_played(game, seat, name)
    if name == AIR_POWER and must_announce(game, seat) and not play.fallback:
        play.fall_back()
    game.deck.discard(slot)
    hand.late = ()
    story = _story(play, name, from_chip=verb == "chip")
    if name == AMBUSH and verb == "chip" and not forced:
        story += ". THAT BREAKS THE RULES: an Ambush may not be put under the chip"
        game.flagged.append(f"In turn {game.turn}, {title(seat)} showed an Ambush under the chip, against the rules.")
    game.tell("card", story, card=name, seat=seat)
    if hand.offered:
        await _keep(game, seat)
    return play


async def first_chip(game: State, seat: str) -> None:
    """Under Russian Command the first turn's card is chosen at set-up."""
    await Turn(seat, counts=False)
    await game.deck.ready(seat)
    _, card = await Ask(
        seat=seat,
        prompt="Put your first card under the commissar chip: chip CARD",
        verbs=("chip",),
        check=partial(_check_card, game, seat),
        rule="10.russian",
    )
    game.hands[seat].chip_forced = not _has_choice(game, seat)
    game.hands[seat].chip = await game.deck.pick(seat, card)
    game.tell("chip", f"{title(seat)} put a card under the commissar chip")


def must_announce(game: State, seat: str) -> bool:
    """Whether enemy radar forbids Air Power in this turn, or the scenario for good."""
    if game.box.applies("air-as-bombard", seat):
        return False
    if game.box.applies("no-air-power", seat):
        return True
    if game.dark or not game.mans("radar", other(seat)):
        return False
    notice = game.hands[seat].announced
    if notice is None:
        return True
    slot, turn = notice
    return slot not in game.deck.hands[seat] or turn >= game.turn


def skips_the_chip(name: str) -> bool:
    """Whether Russian Command lets a card be played straight from the hand."""
    return name == COUNTER_ATTACK or CARDS[name].family == "Recon"


async def _choose(game: State, seat: str, options: Options) -> tuple[str, Card]:
    """Ask until the answer is `play` or `chip`.

    A card drawn in the opponent's turn is waited for only if its holder asks, or has no other.
    """
    deck, hand = game.deck, game.hands[seat]
    hand.late = tuple(slot for slot in hand.late if slot in deck.hands[seat])
    while True:
        if _cards_to_choose_from(game, seat) <= len(hand.late):
            hand.late = ()
        await deck.ready(seat, [slot for slot in deck.hands[seat] if slot not in hand.late])
        verb, card = await Ask(
            seat=seat,
            prompt=_prompt(hand),
            verbs=_verbs(game, seat),
            check=partial(_check_card, game, seat),
            rule="2.1",
            options=options,
        )
        if verb == "wait":
            hand.late = ()
        elif verb == "keep":
            _settle_draw(game, seat, await deck.pick(seat, card, hand.offered))
        elif verb == "announce":
            await _announce(game, seat, card)
        else:
            return verb, card


def _cards_to_choose_from(game: State, seat: str) -> int:
    held = game.cards_held(seat)
    return held if game.hands[seat].chip is None else held - 1


def _free_slots(game: State, seat: str) -> list[int]:
    """The slots not under the chip. Of two copies of a card, the older is the one that an order means."""
    hand = game.hands[seat]
    free = [slot for slot in game.deck.hands[seat] if slot != hand.chip]
    return sorted(free, key=lambda slot: (slot in hand.late, slot in hand.offered))


def _verbs(game: State, seat: str) -> list[str]:
    hand = game.hands[seat]
    verbs = ["play"]
    if hand.chip is not None:
        verbs.append("chip")
    if hand.offered:
        verbs.append("keep")
    if "radar" in game.box.data.rules or game.box.applies("no-air-power", seat):
        verbs.append("announce")
    if hand.late:
        verbs.append("wait")
    return verbs


def _prompt(hand: Hand) -> str:
    if hand.chip is None:
        sentences = ["Play a command card: play CARD"]
    else:
        sentences = [f"Play the card under the chip (card {hand.chip}) by naming the next one: chip CARD"]
    if hand.offered:
        sentences.append(_prompt_to_keep(hand))
    if hand.late:
        sentences.append("To see your newest card first, at a cost of two mails: wait")
    return ". ".join(sentences)


def _prompt_to_keep(hand: Hand) -> str:
    return f"Keep one of cards {hand.offered[0]} and {hand.offered[1]} from your Recon: keep CARD"


def _has_choice(game: State, seat: str) -> bool:
    """A card must be played, so a hand that may hold only Ambush and an unannounced Air Power may spend either."""
    return _cards_to_choose_from(game, seat) > game.box.cards[AMBUSH].copies + must_announce(game, seat)


def _check_card(game: State, seat: str, order: Order[Card]) -> tuple[str, Card]:
    card = order.what
    has_choice = _has_choice(game, seat)
    if order.verb == "announce" and card.name != AIR_POWER:
        raise Refusal("10.radar", f"only Air Power is announced, not {card.name}")
    if order.verb in ("chip", "play") and card.name == AMBUSH and has_choice:
        raise Refusal("9.ambush", "Ambush is played only in your opponent's turn", hint="see standing ambush")
    if order.verb == "play" and card.name is not None:
        if game.box.applies("russian", seat) and not skips_the_chip(card.name):
            order.breach(
                "10.russian",
                f"only a Recon or a Counter-Attack is played from the hand, not {card.name}",
                hint=f'"chip {card.name}" plays the waiting card, and this one next turn',
            )
        if card.name == AIR_POWER and must_announce(game, seat) and has_choice:
            if game.box.applies("no-air-power", seat):
                order.breach(
                    "10.no-air-power", "you have no Air Power here", hint="announce Air Power, to draw another"
                )
            order.breach("10.radar", "the enemy holds a radar station", hint="announce Air Power a turn ahead")
    return order.verb, card


async def _announce(game: State, seat: str, card: Card) -> None:
    hand = game.hands[seat]
    shown = await game.deck.pick(seat, card)
    if game.box.applies("no-air-power", seat) and shown != hand.chip:
        _settle_draw(game, seat, shown)
        game.deck.discard(shown)
        game.tell("announce", f"{title(seat)} show Air Power, which they may not use, and draw another card")
        if (slot := await draw(game, seat)) is not None:
            hand.late += (slot,)
        return
    if hand.announced is None or hand.announced[0] != shown:
        hand.announced = shown, game.turn
    game.tell("announce", f"{title(seat)} give notice that they hold Air Power")
    _settle_draw(game, seat, shown)


async def _keep(game: State, seat: str) -> None:
    def check(order: Order[Card]) -> Card:
        return order.what

    hand = game.hands[seat]
    card = await Ask(seat=seat, prompt=_prompt_to_keep(hand), verbs=("keep",), check=check, rule="9.recon")
    _settle_draw(game, seat, await game.deck.pick(seat, card, hand.offered))


def _settle_draw(game: State, seat: str, kept: int) -> None:
    """If this is one of a Recon's two cards, the other is discarded."""
    hand = game.hands[seat]
    if kept in hand.offered:
        game.deck.discard(next(slot for slot in hand.offered if slot != kept))
        hand.offered = ()
        game.tell("keep", f"{title(seat)} keep one of the two cards from their Recon, and discard the other")


def _story(play: Play, name: str, *, from_chip: bool) -> str:
    story = f"{title(play.seat)} play {name}"
    if from_chip:
        story += " from under the chip"
    if play.card.name != name:
        story += f", as {play.card.name}"
    if play.fallback:
        story += ", which here orders any unit, with no benefit"
    return story
