"""What the play page offers for a module's counters. Any of them can be dragged anywhere, so no moves are listed.

An offer with a `joint` can be given for a whole stack at once, and one with a `detail` is listed under that heading.
"""

from collections.abc import Iterator

from adjudicator.games.open_table.guide_things import sealing
from adjudicator.games.open_table.module.data import Look
from adjudicator.games.open_table.module.kit import Kit
from adjudicator.games.open_table.state import State
from adjudicator.rulekit.display import Offer, asking
from adjudicator.rulekit.unpublished import Blank

_LAYERS_WITH_BUTTONS = 3
_OTHER = "More"


def module_offers(game: State, kit: Kit, seat: str, piece: str | None) -> Iterator[Offer]:
    sealed = sealing(game)
    if piece is None:  # how the order for a drag begins
        yield from (Offer(f"{sealed}{verb}", label=verb, spare=True) for verb in ("move", "place", "add"))
    elif (at := game.at[piece]) and not (sealed and piece in game.ghosts):
        shapes = _hidden(game, kit.look(piece), piece) if piece in game.ghosts else _seen(game, kit, seat, piece)
        for shape, label, heading in shapes:
            yield Offer(sealed + shape.replace("{}", piece, 1), heading, piece, label=label, joint=sealed + shape)
        if piece not in game.ghosts:
            yield from _written(game, kit.look(piece), piece)
        if not sealed and piece not in game.ghosts:
            piled = kit.atlas.kinds[at] == "pile"
            yield Offer(f"pick from {at}", "" if piled else _OTHER, label=f"Draw one at random from {at}")


Shape = tuple[str, str, str]  # an order with `{}` for its pieces, its label, and its heading


def _steps(game: State, look: Look, piece: str, heading: str) -> Iterator[Shape]:
    if game.steps[piece] > 1:
        yield "reduce {}", "Take a step off", heading
    if game.steps[piece] < look.steps:
        yield "restore {}", "Give a step back", heading


def _hidden(game: State, look: Look, piece: str) -> Iterator[Shape]:
    yield "reveal piece {}", "Reveal", ""
    yield from _steps(game, look, piece, "")
    yield "remove {}", "Return to my pool", ""


def _seen(game: State, kit: Kit, seat: str, piece: str) -> Iterator[Shape]:
    look = kit.look(piece)
    if look.steps == 2:
        yield "flip {}", "Flip", ""
    else:
        yield from _steps(game, look, piece, "")
    yield from _layers(look, game.lie(piece).levels)
    heading = "" if look.facings > 1 else _OTHER
    yield from ((f"rotate {{}} {way}", f"Turn {way}", heading) for way in ("left", "right"))
    for mark in game.marks.get(piece, ()):
        yield f"unmark {{}}: {mark}", f"Take off {mark}", ""
    for state in game.box.data.states:
        if state not in game.marks.get(piece, ()):
            yield f"mark {{}}: {state}", f"Mark it {state}", _OTHER
    if game.box.can_hide(piece) and game.mode != "plot":
        if game.side(piece) in (seat, None):
            yield "hide {}", "Hide", ""
        for other in game.playing_from(seat):
            if other != game.side(piece):
                yield f"defect {{}} to {other}", f"It belongs to {other}", _OTHER
    yield "remove {}", "Remove", ""


def _layers(look: Look, levels: tuple[int, ...]) -> Iterator[Shape]:
    changing = [(number, layer) for number, layer in enumerate(look.layers) if len(layer.pictures) > 1]
    for number, layer in changing:
        if len(layer.pictures) == 2 and number == look.flips:
            continue
        if len(layer.pictures) == 2 and len(changing) <= _LAYERS_WITH_BUTTONS:
            yield f"flip {{}}: {layer.name}", layer.name, ""
            continue
        for level, face in enumerate(layer.names):
            if level != levels[number]:
                yield f"flip {{}}: {layer.name} to {face}", face, layer.name


def _written(game: State, look: Look, piece: str) -> Iterator[Offer]:
    sealed = sealing(game)
    labels = sum(lettering.editable for lettering in look.lettering)
    for number in range(1, labels + 1):
        words = f"Write label {number}…" if labels > 1 else "Write its label…"
        offer = asking(words, f"{sealed}label {piece} {number}: {{text}}", Blank("text", "its new label"))
        yield Offer.of(offer, piece=piece, detail=_OTHER if labels > 1 else "")
    offer = asking("Mark…", f"{sealed}mark {piece}: {{marker}}", Blank("marker", "marker, such as disrupted"))
    yield Offer.of(offer, piece=piece)
