"""The optional Orders rule (BCS 2.4). Each side seals one note, and a formation's line is opened as it activates."""

from adjudicator.games.danger_forward import supply
from adjudicator.games.danger_forward.box import Box
from adjudicator.games.danger_forward.counters import OFF_MAP, TRUCK
from adjudicator.games.danger_forward.pieces import Directive, Formation
from adjudicator.games.danger_forward.state import State
from adjudicator.rulekit import NoteKind, Open, Order, Refusal, Words
from adjudicator.rulekit.unpublished import Unreadable, split

LABEL = "orders"
MOST_WAYPOINTS = 12

Path = tuple[str, ...]


def note_kind(box: Box) -> NoteKind:
    return NoteKind(1024, tuple(box.formations))


def read(box: Box, text: str) -> Directive:
    """`move HEX...`, `prepared`, `recover`, both of those, or `none`. Raises Unreadable."""
    words = Words(" ".join(text.split()), hints=False)
    if words.count("move") > 1 or (words.count("move") and (words.count("prepared") or words.count("recover"))):
        raise Unreadable("an HQ that moves can have no other order")
    if words.take("move"):
        route: list[str] = []
        while not route or not words.done:
            words.take("via", "to", ",")
            route.append(words.name(box.hex_names))
        if len(route) > MOST_WAYPOINTS:
            raise Unreadable(f"a route names at most {MOST_WAYPOINTS} hexes")
        return Directive(tuple(route))
    said = set()
    while not words.done:
        said.add(words.take("prepared", "recover", "none", ",", "and") or words.fail("move, prepared, recover or none"))
        words.take("defense", "defence")
    return Directive(prepared="prepared" in said, recovers="recover" in said)


def directives(box: Box, text: str) -> dict[str, Directive | Refusal]:
    """Each formation's order in a whole note, as opening it would give it."""
    found: dict[str, Directive | Refusal] = {}
    for name, part in split(tuple(box.formations), text)[0].items():
        try:
            found[name] = read(box, part)
        except Refusal as refusal:
            found[name] = refusal
    return found


def vet(game: State, seat: str, text: str) -> list[Refusal]:
    faults = []
    for name, directive in directives(game.box, text).items():
        if game.formations[name].side != seat:
            continue
        if isinstance(directive, Refusal):
            faults.append(f"the order for {name} would count as none: {directive.message}")
        elif directive.route and not supply.legal_hex(game, seat, directive.route[-1]):
            faults.append(f"the route of {name} ends in {directive.route[-1]}, where an HQ cannot stand")
    return [Refusal("C1.5", fault) for fault in faults]


async def open_for(game: State, formation: Formation) -> None:
    """An order stays in force until it is changed. One to prepare lapses once the Prepared Defense is lost."""
    text = await Open(formation.side, LABEL, formation.name) or ""
    note = game.notes.get((formation.side, LABEL))
    number = None if note is None else note.number
    if number == formation.note:
        if formation.directive.prepared and not formation.prepared:
            formation.directive = Directive()
    else:
        try:
            directive = read(game.box, text)
        except Refusal:
            directive = Directive()
        if directive != formation.directive:
            formation.route = directive.route
        formation.note, formation.directive = number, directive
    game.tell("order", f"The order of {formation.name} is: {formation.directive}", piece=formation.hq_piece)


def posture(game: State, formation: Formation) -> bool | None:
    """Whether it sets or lifts a Prepared Defense. With None, it keeps one for as long as it can."""
    if not formation.directive.prepared:
        return False
    blocked = supply.blocked(game, formation)
    return None if formation.prepared or formation.used or blocked or not game.arty(formation) else True


def recovers(game: State, formation: Formation) -> bool:
    """Without a Complete MSR there is no Recovery, and the formation is activated as if it had no orders."""
    return formation.directive.recovers and (formation.used or supply.route(game, formation).complete)


def check_unwritten(game: State, order: Order, what: str) -> None:
    if game.box.script.orders:
        hint = 'write only "activate FORMATION", and its sealed order is carried out'
        order.breach("C1.5", f"under the Orders rule, only a sealed order {what}", hint=hint)


def left_after(formation: Formation, path: Path) -> Path:
    """The waypoints that are still ahead once the HQ has passed through these hexes."""
    route = formation.route
    for at in path:
        if route[:1] == (at,):
            route = route[1:]
    return route


def strays(game: State, formation: Formation, path: Path) -> str | None:
    """Why an HQ may not go this way. It passes its waypoints in order, and may stop short of the next."""
    if not game.box.script.orders or _cut_off(formation):
        return None
    start = formation.hq or ""
    ahead = left_after(formation, (start, *path))
    if not formation.route:
        return f"{formation.hq_piece} has no order to move"
    passed = formation.route[: len(formation.route) - len(ahead)]
    last = passed[-1] if passed else start
    if path[-1] == last:
        return None
    if not ahead:
        return f"the route of {formation.hq_piece} ends in {last}"
    if _distance(game, path[-1], ahead[0]) >= _distance(game, last, ahead[0]):
        return f"{formation.hq_piece} must make for {ahead[0]}, and {path[-1]} is no nearer to it than {last}"
    return None


def check_route(game: State, order: Order, formation: Formation, path: Path) -> None:
    if game.box.script.orders and _cut_off(formation):
        order.declare("C1.5", f"the MSR of {formation.name} is blocked, so its HQ may be given a new route")
    why = strays(game, formation, path)
    if why:
        hint = f"its route is {' '.join(formation.route)}: name each of those hexes that it passes"
        order.breach("C1.5", why, piece=formation.hq_piece, hint=hint if formation.route else None)


def _cut_off(formation: Formation) -> bool:
    return formation.trains == OFF_MAP


def _distance(game: State, at: str, goal: str) -> tuple[int, int]:
    """By the cheapest way where the map is whole, so that a winding road counts as straight."""
    cost = game.terrain.distances(goal, TRUCK).cost(at) if game.terrain.complete else 0
    return (10_000 if cost is None else cost), game.grid.distance(at, goal)
