"""A module's dice: its buttons for them, and the pieces that it rolls."""

import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from xml.etree.ElementTree import Element

from adjudicator import limits
from adjudicator.games.open_table.data import NAME_LENGTH, Die
from adjudicator.games.open_table.module.atlas import typable
from adjudicator.games.open_table.module.data import Button
from adjudicator.vassal.commands import plain, split, whole
from adjudicator.vassal.looks import Seen
from adjudicator.vassal.module import Module, children, is_a, within
from adjudicator.vassal.naming import Namer

_MOST_BUTTONS = 100
_MOST_DICE = 50
_MOST_FACES = 1000


def dice_of(module: Module, pieces: Iterable[Seen], namer: Namer) -> tuple[list[Button], list[Die]]:
    """The buttons, and the dice that have faces of their own. `namer` knows the names that a die may not take."""
    buttons: list[Button] = []
    dice: dict[tuple[str, ...], Die] = {}

    def add(name: str, faces: tuple[str, ...], number: int) -> None:
        if sorted(faces) == sorted(str(pips + 1) for pips in range(len(faces))):
            buttons.append(Button(name=name, dice=f"{number}d{len(faces)}"))
        elif (kind := tuple(sorted(faces))) in dice or len(dice) < _MOST_DICE:
            dice[kind] = dice.get(kind) or Die(name=namer.fresh(name), faces=list(faces))
            buttons.append(Button(name=name, dice=f"{number} {dice[kind].name}"))

    for element in within(module.root, "DiceButton"):
        name = _name(element)
        if not is_a(element, "SpecialDiceButton"):
            buttons += [Button(name=name, dice=it) for it in _numbered(element)]
        rolled = [_spelt(_faces(die)) for die in children(element, "SpecialDie")]
        for faces in dict.fromkeys(faces for faces in rolled if len(faces) > 1):
            add(name, faces, min(rolled.count(faces), limits.DICE_PER_ROLL))
    for element in within(module.root, "RandomTextButton"):
        texts = [plain(text) for text in split(element.get("faces", ""), ",")]
        if 1 < len(texts) <= _MOST_FACES and max(map(len, texts)) <= NAME_LENGTH:  # and not a list of tips or sayings
            number = max(1, min(whole(element.get("nDice"), 1), limits.DICE_PER_ROLL))
            add(_name(element), _spelt(texts), number)
    for faces, name in {_spelt(die): it.look.name for it in pieces for die in it.dice if len(die) > 1}.items():
        add(name, faces, 1)
    return list(dict.fromkeys(buttons))[:_MOST_BUTTONS], list(dice.values())


def _name(button: Element) -> str:
    return typable(plain(button.get("name") or button.get("text") or "")) or "a roll"


def _numbered(button: Element) -> Iterator[str]:
    number, sides = whole(button.get("nDice"), 1), whole(button.get("nSides"), 6)
    plus = number * whole(button.get("plus")) + whole(button.get("addToTotal"))
    if 1 <= number <= limits.DICE_PER_ROLL and 2 <= sides <= limits.DIE_SIDES:
        yield f"{number}d{sides}" + (f"{plus:+}" if plus else "")


def _faces(die: Element) -> Iterator[str]:
    """Each goes by its text, or else its value or its picture."""
    faces = children(die, "SpecialDieFace")
    valued = len({face.get("value") for face in faces}) > 1
    for face in faces[:_MOST_FACES]:
        names = (face.get("text", ""), face.get("value", "") if valued else "", face.get("icon", "").partition(".")[0])
        yield next(filter(None, (typable(plain(name)) for name in names)), "")


def _spelt(faces: Iterable[str]) -> tuple[str, ...]:
    """Like faces get one spelling. Those that differ only in a number, such as `red-1` to `red-6`, go by that."""
    spelt: dict[str, str] = {}
    names = [typable(face) or "blank" for face in faces]
    parts = [re.split("([0-9]+)", name) for name in names]
    differing = [each for each in zip_longest(*parts, fillvalue="") if len(set(each)) > 1]
    if len(differing) == 1 and sorted(differing[0]) == sorted(str(pips + 1) for pips in range(len(names))):
        return differing[0]
    return tuple(spelt.setdefault("".join(name.lower().split()), name) for name in names)
