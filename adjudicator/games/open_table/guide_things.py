"""What lies on the open table besides cards, each with what can be done to it."""

from collections.abc import Iterator, Sequence
from functools import partial

from adjudicator.games.open_table.sealed import LABEL
from adjudicator.games.open_table.state import State
from adjudicator.rulekit.display import Notes, Offer, Thing, asking
from adjudicator.rulekit.unpublished import Blank
from adjudicator.text import capitalised, listed

_BOXES_EACH_WAY = 20  # from a track's marker
_MOST_TRAYS = 300
_PURPOSE = Blank("purpose", "what it is for")


def place_blank(game: State) -> Blank:
    names = game.box.place_names.names
    return Blank("place", "where", choices=() if game.box.board.free or len(names) > _MOST_TRAYS else names)


def sealing(game: State) -> str:
    """What goes before an order for the board."""
    return f"seal {LABEL}: " if game.mode == "plot" else ""


def things(game: State, seat: str, notes: Notes) -> Iterator[Thing]:
    for source in (_pools, _cups, _dice, _tables, _scores, _tracks, partial(_notes, notes), _places, _players):
        yield from source(game, seat)


def _pools(game: State, seat: str) -> Iterator[Thing]:
    pool = sum(game.at[piece] is None for piece in game.ghosts)
    hiding = (it for it, at in game.at.items() if at and game.box.can_hide(it)) if game.box.hides else ()
    in_sight = [it for it in hiding if game.side(it) == seat and it not in game.ghosts]
    offers = []
    if pool:
        many = Blank("number", "how many", choices=tuple(map(str, range(1, pool + 1))))
        steps = Blank("steps", "steps each (99 is full strength)", bounds=(1, 99))
        offers.append(asking("Draw one blind…", "draw blind to {place}", place_blank(game)))
        order = "draw blind {number} with {steps} steps to {place}"
        offers.append(asking("Draw several, or at reduced strength…", order, many, steps, place_blank(game)))
        barred = Blank("pieces", "which may not be drawn, with commas between them")
        offers.append(
            asking("Draw one, leaving some out…", "draw blind except {pieces} to {place}", barred, place_blank(game))
        )
    if in_sight:
        offers.append(Offer("hide all", label="Hide all my pieces again"))
    if game.blocks[seat].picked:
        offers.insert(0, Offer("reveal picked", label="Reveal the piece that the die picked"))
    if game.ghosts or in_sight:
        yield Thing("pool", "My pool", "Hidden pieces", count=pool, offers=offers)
    for other in game.seats_from(seat)[1:]:
        blocks = game.blocks[other]
        places = Blank(
            "place", "where", choices=tuple(dict.fromkeys(it.partition(" @")[0] for it in blocks.at.values()))
        )
        pick = asking("Pick one of their pieces at random…", f"single out a block of {other} at {{place}}", places)
        offers = [
            asking("Have them reveal their pieces…", f"wait for {other}: reveal your pieces at {{place}}", places),
            pick,
        ]
        if game.mode != "turn":
            offers = [pick]
        if blocks.names:
            yield Thing(
                "pool",
                "Their pool",
                "Hidden pieces",
                capitalised(other),
                blocks.pool,
                offers=offers if blocks.at else [],
            )


def _cups(game: State, seat: str) -> Iterator[Thing]:
    for cup, drawn in game.drawn.items():
        left = game.in_cup(cup)
        offers = [Offer(f"draw from {cup}", label="Draw one")] if left else []
        if drawn:
            offers.append(Offer(f"refill {cup}", label="Put back all that were drawn"))
        offers += (
            Offer(f"return {it} to {cup}", label=f"Put in {it}") for it in dict.fromkeys(drawn + game.aside[cup])
        )
        offers += (Offer(f"withdraw {it} from {cup}", label=f"Set {it} aside") for it in dict.fromkeys(left))
        caption = f"Drawn: {listed(drawn)}" if drawn else ""
        yield Thing("cup", cup, "Cups", caption, len(left), offers=offers)


def _dice(game: State, seat: str) -> Iterator[Thing]:
    many = Blank("number", "how many dice", bounds=(1, 100))
    for die in game.box.dice.values():
        roll = asking(f"Roll {die.name} dice", f"roll {{number}} {die.name} for {{purpose}}", many, _PURPOSE)
        yield Thing("die", die.name, "Dice", faces=die.faces[:1], offers=[roll])
    for button in game.box.kit.module.buttons if game.box.kit else ():
        plain = button.name.lower() == button.dice in ("1d6", "2d6")
        if not plain and button.dice != f"1 {button.name}":  # or else the same die would lie there twice
            roll = Offer(f"roll {button.dice} for {button.name}")
            yield Thing("die", button.name, "Dice", button.dice, faces=["5"], offers=[roll])
    for dice, faces in (("1d6", ["5"]), ("2d6", ["3", "4"])):
        roll = asking(f"Roll {dice}", f"roll {dice} for {{purpose}}", _PURPOSE)
        yield Thing("die", dice, "Dice", faces=faces, offers=[roll])
    roll = asking("Roll dice", "roll {dice} for {purpose}", Blank("dice", "dice, as in 3d6 or 1d10+2"), _PURPOSE)
    yield Thing("die", "Other", "Dice", faces=["10"], offers=[roll])


def _tables(game: State, seat: str) -> Iterator[Thing]:
    numbers = tuple((f"{number:+}", f" and {number:+}") for number in range(-5, 6) if number)
    shifts = tuple((f"{n} {side}", f" shift {n} {side}") for side in ("left", "right") for n in range(1, 4))
    for name, lookup in game.box.lookups.items():
        extras = tuple((modifier, f" with {modifier}") for modifier in lookup.modifiers)
        choices = (("Add to the roll", numbers), ("Shift columns", shifts if lookup.table.columns else ()))
        orders = {column: f"roll on {name} column {column}" for column in lookup.table.columns}
        offers = [
            Offer(order, at=column, extras=extras, choices=choices, weighed=True)
            for column, order in (orders or {"Result": f"roll on {name}"}).items()
        ]
        yield Thing("table", name, name, "Click a column to roll on it.", offers=offers)


def _tracks(game: State, seat: str) -> Iterator[Thing]:
    for track in game.box.tracks.values():
        for marker, owner in {track.marker(it): it for it in game.box.seats}.items():
            now, whose = game.tracks[marker], f" for {owner}" if track.each else ""
            near = range(max(track.least, now - _BOXES_EACH_WAY), min(track.most, now + _BOXES_EACH_WAY) + 1)
            order = f"{sealing(game)}set {track.name}{whose} to"
            offers = [Offer(f"{order} {track.shown(value)}", at=str(value)) for value in near if value != now]
            yield Thing("track", marker, "Tracks", offers=offers)


def _notes(notes: Notes, game: State, seat: str) -> Iterator[Thing]:
    for (owner, label), note in game.notes.items():
        if label == LABEL and any(phase.simultaneous for phase in game.box.phases):
            continue
        if note.text is not None:
            yield Thing("note", label, "Notes", f"Opened by {owner}: {note.text}")
        elif owner == seat:
            opening = Offer(f"open {label}", label="Open it for everyone")
            yield Thing("sealed", label, "Notes", f"Mine: {notes(label) or ''}", offers=[opening])
        else:
            yield Thing("sealed", label, "Notes", f"Sealed by {owner}")
    blanks = (Blank("label", "its name, which everyone sees"), Blank("text", "its secret text"))
    yield Thing("plain", "Seal a note…", "Notes", offers=[asking("Seal a note", "seal {label}: {text}", *blanks)])


def _places(game: State, seat: str) -> Iterator[Thing]:
    """Where there is no map to draw, each place is a tray."""
    box = game.box
    if box.board.grid or box.kit:
        return
    blocks = [at for it in game.blocks.values() for at in it.at.values()]
    places = list(dict.fromkeys([*box.place_names, *filter(None, game.at.values()), *blocks]))[:_MOST_TRAYS]
    for number, place in enumerate(places):
        known = box.board.facts.get(place)
        beside = [other for other in places[:number] if box.board.adjacent(place, other)]
        yield Thing("place", place, "", known.terrain if known else "", offers=_markers(game, place), beside=beside)


def _markers(game: State, place: str) -> Sequence[Offer]:
    if place not in game.box.place_names.names:
        return ()
    sealed = sealing(game)
    lifting = (Offer(f"{sealed}unmark {place}: {it}", label=f"Take off {it}") for it in game.markers.get(place, ()))
    return [asking("Put a marker here…", f"{sealed}mark {place}: {{marker}}", Blank("marker", "marker")), *lifting]


def _scores(game: State, seat: str) -> Iterator[Thing]:
    for scorer, score in game.scores.items():
        order = f"{sealing(game)}score {{points}} for {scorer}"
        offers = [
            Offer(order.format(points=1), label="Add a point", at="1"),
            Offer(order.format(points=-1), label="Take a point away", at="-1"),
            asking("Add another number…", order, Blank("points", "how many points, such as 3 or -2")),
        ]
        if game.box.fixed("half-points"):
            offers.insert(1, Offer(order.format(points=0.5), label="Add half a point"))
        yield Thing("score", capitalised(scorer), "Score", str(score), offers=offers)


def _players(game: State, seat: str) -> Iterator[Thing]:
    sealed = sealing(game)
    done = asking("Put on record", f"{sealed}declare {{text}}", Blank("text", "what you do on your own board"))
    yield Thing("plain", "Record a move…", "The game", offers=[done])
    if game.box.board.grid:
        mark = asking(
            "Put on a marker", f"{sealed}mark {{place}}: {{marker}}", place_blank(game), Blank("marker", "marker")
        )
        lifting = [it for place in game.markers for it in _markers(game, place)[1:]]
        yield Thing("plain", "Markers…", "The game", offers=[mark, *lifting])
    if game.mode == "turn":
        yield Thing("plain", "Who plays next…", "The game", offers=list(_order_of_play(game, seat)))


def _order_of_play(game: State, seat: str) -> Iterator[Offer]:
    others = game.playing_from(seat)[1:]
    for other in others:
        yield asking(
            f"Wait for {other} to react…", f"wait for {other}: {{question}}", Blank("question", "what you ask")
        )
    yield from (Offer(f"pass to {other}", label=f"End my turn, and let {other} play next") for other in others)
    yield from (Offer(f"initiative to {it}", label=f"Give {it} the initiative") for it in (seat, *others))
    yield Offer("simultaneous", label="Call for secret orders from everyone")
    yield Offer("next phase", label="Skip the rest of this phase")
    yield Offer("next turn", label="Skip the rest of this game turn")
