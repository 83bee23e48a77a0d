"""Reading pieces, places and paths, for any verb that has them."""

from typing import TYPE_CHECKING

from adjudicator.games.open_table.box import Box
from adjudicator.games.open_table.data import name_fault
from adjudicator.rulekit import Words
from adjudicator.rulekit.lists import distinct, several
from adjudicator.rulekit.unpublished import Unreadable

if TYPE_CHECKING:
    from adjudicator.games.open_table.module.kit import Kit


def read_pieces(box: "Box | Kit", words: Words) -> tuple[str, ...]:
    """Parted by commas or `and`, because a piece may be named like a hex."""
    return distinct(several(words, lambda: words.name(box.piece_names), ", and", ",", "and"))


def read_place(box: Box, words: Words) -> str:
    if not box.board.free:
        return words.name(box.place_names)
    written = new_name(words, "place")
    return box.place_names.get(written) or written


def new_name(words: Words, what: str) -> str:
    """The rest of the line, as a name of the player's own choosing."""
    name = " ".join(words.rest(f"a {what}").split())
    fault = name_fault(name)
    if fault:
        raise Unreadable(f"the name of the {what} {fault}")
    return name


def read_path(box: Box, words: Words) -> tuple[str, ...]:
    """`A, B, C` or `C via A, B`."""
    path = [read_place(box, words)]
    while not words.done and not (box.kit and words.peek().startswith("@")):
        if words.take("via"):
            path = [*words.names(box.place_names), path[-1]]
        else:
            words.take(",", "to", "-", "->", ">")
            path.append(words.name(box.place_names))
    return tuple(path)
