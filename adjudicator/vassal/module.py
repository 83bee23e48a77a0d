"""A VASSAL module together with its extensions: the parts of a game, and its pictures. None of it is run."""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import TracebackType
from typing import Self
from xml.etree.ElementTree import Element, SubElement

import imagesize

from adjudicator import limits
from adjudicator.board.pixels import FAR
from adjudicator.errors import Malformed, TooLarge
from adjudicator.vassal.commands import fields, join, plain, split
from adjudicator.vassal.files import ModuleFile
from adjudicator.vassal.traits import GamePiece, Trait

Size = tuple[int, int]

_PICTURE_HEAD = 512 * 1024  # a JPEG gives its size only after its colour profile and thumbnail
_LONGEST_PATH = 50
_NAMES = ("entryName", "mapName", "chartName", "name")
_WORK = 6_000_000  # in traits read, or the like. Paths of Glory needs 220,000
_MOST_PARTS = {
    "BoardPicker": (400, "maps"),
    ".Board": (2000, "boards"),
    "DrawPile": (1000, "piles"),
    "SetupStack": (12_000, "starting stacks"),
    "Slot": (60_000, "kinds of piece"),
    "PredefinedSetup": (2000, "set-ups"),
}
_SIDE_MARKS = ("side", "camp", "seite", "bando")
_NO_SIDE = re.compile(r"neutr|none|marker|all\b|any\b", re.IGNORECASE)
_PIXELS_IN = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}


@dataclass(frozen=True)
class SetUp:
    """One of the module's own ways to start. With no `file`, it has the pieces that the maps begin with.

    `boards` is the command by which a player would choose among a map's boards.
    """

    name: str
    file: str | None
    boards: str = ""


@dataclass(frozen=True)
class Slot:
    """A piece that the module defines. `headings` are those of the palette's tabs and lists that lead to it."""

    piece: GamePiece
    name: str
    id: str
    headings: tuple[str, ...] = ()


def is_a(element: Element, *kinds: str) -> bool:
    """Elements are named after Java classes, and a module's own subclasses mostly end in the same word."""
    return element.tag.endswith(kinds)


def children(element: Element, *kinds: str) -> list[Element]:
    return [child for child in element if is_a(child, *kinds)]


def within(element: Element, *kinds: str) -> list[Element]:
    """At any depth, since a module may sort its parts into folders."""
    return [found for found in element.iter() if is_a(found, *kinds)]


def flag(element: Element, key: str, *, default: bool = False) -> bool:
    return element.get(key, str(default)).lower() == "true"


def slots_in(element: Element, headings: tuple[str, ...] = ()) -> Iterator[Slot]:
    for child in element:
        name = plain(child.get("entryName", ""))
        if piece := GamePiece.defined(child.text) if is_a(child, "Slot") else None:
            yield Slot(piece, name, child.get("gpid", ""), headings)
        elif not children(child, "BoardPicker"):
            yield from slots_in(child, (*headings, name) if name else headings)


class Module:
    """An open module. Use it in a `with` statement."""

    def __init__(self, path: Path, name: str | None = None, extensions: Mapping[str, Path] | None = None) -> None:
        """`name` and the keys of `extensions` name files. Raises Damaged, Malformed, TooLarge or Unsupported."""
        self._sizes: dict[str, Size | None] = {}
        self._parts: dict[str, Element | None] = {}
        self._work = _WORK
        with ExitStack() as files:
            own = files.enter_context(closing(ModuleFile(path, name)))
            if own.extends is not None:
                raise Malformed(
                    f"{own.called} is an extension to {own.extends or 'a module'}. Give its .vmod file too."
                )
            self.own, self.file, self.name, self.version, self.root = own, own.called, own.name, own.version, own.root
            self._members = dict.fromkeys(own.members, own)
            self.extensions: list[ModuleFile] = []
            if len(extensions or ()) > limits.MODULE_EXTENSIONS:
                raise TooLarge(f"A game can have {limits.MODULE_EXTENSIONS} extensions. Name those that it needs.")
            if extensions and not within(self.root, "PredefinedSetup"):  # so that theirs do not hide the game itself
                SubElement(self.root, "PredefinedSetup", name="New game")
            for called, file in sorted((extensions or {}).items()):
                self._extend(files.enter_context(closing(ModuleFile(file, called))))
            self._count_parts()
            self._files = files.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, at: TracebackType | None) -> None:
        self._files.close()

    def _extend(self, file: ModuleFile) -> None:
        """Each of an extension's parts names the part of the module that it goes into."""
        if file.extends is None:
            raise Malformed(f"{file.called} is a module, and no extension. Give one module, and its .vmdx files.")
        if file.extends != self.name and not flag(file.root, "anyModule"):
            raise Malformed(f"{file.called} is an extension to {file.extends}, and not to {self.name}. Leave it out.")
        if any(it.sha256 == file.sha256 for it in self.extensions):
            return
        self.spend(len(file.members) + file.xml_bytes // 50 + sum(4 for _ in file.root.iter()))
        for addition in children(file.root, "ExtensionElement"):
            target = self._reached(self.root, _steps(addition.get("target", "")))
            if target is None:
                version = plain(file.root.get("moduleVersion", ""))[:40]
                raise Malformed(
                    f"{file.called} was made for version {version} of {self.name}, and adds to a part that your "
                    f"version {self.version} lacks. Get files that go together, or leave it out."
                )
            target.extend(addition[:1])
        self._members = dict.fromkeys(file.members, file) | self._members
        self.extensions.append(file)

    def _reached(self, parent: Element, steps: Sequence[list[str]]) -> Element | None:
        """As in VASSAL, any part of the right kind will do for one that has been renamed. For a piece it will not."""
        if not steps:
            return parent
        self.spend(1 + len(parent) // 10)
        kind, name, *_ = steps[0]
        alike = [child for child in parent if child.tag == kind]
        named = [it for it in alike if next((it.get(key) for key in _NAMES if key in it.attrib), "") == name]
        found = (self._reached(it, steps[1:]) for it in named[:1] or ([] if kind.endswith("Slot") else alike))
        return next((it for it in found if it is not None), None)

    def traits(self, piece: GamePiece) -> list[Trait]:
        """With those of its prototypes. Raises TooLarge."""
        traits = piece.expanded(self.prototypes)
        self.spend(10 + len(traits) + sum(len(trait.type) for trait in traits) // 200)
        return traits

    def piece(self, definition: str) -> GamePiece | None:
        """One that a trait would place. It is written out in full, or else as the way to its slot."""
        if definition.startswith("+"):
            return GamePiece.defined(definition)
        if definition not in self._parts:
            self._parts[definition] = self._reached(self.root, _steps(definition))
        slot = self._parts[definition]
        return None if slot is None else GamePiece.defined(slot.text)

    @cached_property
    def sides(self) -> list[str]:
        """As the module lists them, with any such as Solitaire. With no list, those that it marks its pieces with."""
        named = (plain(entry.text or "") for roster in within(self.root, "PlayerRoster") for entry in roster)
        if listed := list(dict.fromkeys(filter(None, named))):
            return listed
        pieces = (*self.prototypes.values(), *(slot.piece for slot in self.palette))
        marks = (mark for piece in pieces if "mark;" in piece.type for it in piece.traits for mark in it.marks)
        marked = dict.fromkeys(plain(value) for key, value in marks if key.lower() in _SIDE_MARKS)
        return [side for side in marked if side[:1].isalpha() and not _NO_SIDE.match(side)]

    @cached_property
    def maps(self) -> list[Element]:
        """Every map, display, private window and hand."""
        return [element for element in self.root.iter() if children(element, "BoardPicker")]

    @cached_property
    def prototypes(self) -> dict[str, GamePiece]:
        defined = ((it.get("name", ""), GamePiece.defined(it.text)) for it in within(self.root, "PrototypeDefinition"))
        return {name: piece for name, piece in defined if piece}

    @cached_property
    def palette(self) -> list[Slot]:
        return [slot for window in within(self.root, "PieceWindow") for slot in slots_in(window)]

    @cached_property
    def properties(self) -> dict[str, str]:
        """Each of the module's own variables, as a game starts."""
        return {it.get("name", ""): it.get("initialValue", "") for it in within(self.root, ".GlobalProperty")}

    @cached_property
    def set_ups(self) -> list[SetUp]:
        """Those whose saved game is missing from the module are left out."""
        found: dict[str, SetUp] = {}
        for name, element in _menu_items(self.root, ""):
            file = (element.get("file") or None) if flag(element, "useFile", default=True) else None
            if file is None or file in self._members:
                title = plain(element.get("name", ""))[:100] or "Unnamed"
                title = f"{name}: {title}"[:150] if title in found else title
                found.setdefault(title, SetUp(title, file))
        return [
            each for it in found.values() or [SetUp("", None)] for each in ([it] if it.file else self._by_board(it))
        ]

    def _by_board(self, blank: SetUp) -> list[SetUp]:
        """VASSAL would ask which board to play on. Boards that are put together need a saved game."""
        for number, map in enumerate(self.maps):
            picker = children(map, "BoardPicker")[0]
            names = [board.get("name", "") for board in children(picker, "Board")]
            if len(names) > 1 and not picker.findtext("setup"):
                commands = (join([f"Map{number}BoardPicker", join([name], "/"), "0", "0"], "\t") for name in names)
                titles = (f"{blank.name or 'New game'}, on {plain(name)[:80]}" for name in names)
                return [SetUp(title, None, command) for title, command in zip(titles, commands, strict=True)]
        return [blank]

    def spend(self, work: int) -> None:
        """A small file can ask for endless work, as when each piece has thousands of traits. Raises TooLarge."""
        self._work -= work
        if self._work < 0:
            raise TooLarge(f"{self.file} has too many pieces, traits, zones and pictures to be read.")

    def read(self, member: str, most: int) -> bytes:
        return self._members[member].read(member, most)

    def picture(self, name: str) -> str:
        """A picture's name as it is stored. Old modules leave off `.gif`."""
        name = name.strip().removeprefix("/images/")
        return (
            f"{name}.gif" if f"images/{name}" not in self._members and f"images/{name}.gif" in self._members else name
        )

    def has(self, picture: str) -> bool:
        return f"images/{picture}" in self._members

    def size(self, picture: str) -> Size | None:
        """From its header alone, so that no picture is ever unpacked. None if it is missing or faulty."""
        if picture not in self._sizes:
            width, height = self._measure(picture) if self.has(picture) else (0, 0)
            self._sizes[picture] = (width, height) if 0 < width <= FAR and 0 < height <= FAR else None
        return self._sizes[picture]

    def _measure(self, picture: str) -> Size:
        file = self._members[f"images/{picture}"]
        info = file.members[f"images/{picture}"]
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            return 0, 0
        most = _PICTURE_HEAD if picture.lower().endswith((".jpg", ".jpeg")) else _PICTURE_HEAD // 32
        self.spend(10 + min(most, info.file_size) // 2000)
        try:
            with file.zip.open(info) as member:
                head = member.read(most)
            if picture.lower().endswith(".svg"):
                return _svg_size(head)
            width, height = imagesize.get(io.BytesIO(head), exif_rotation=False)  # VASSAL turns none either
        except Exception:  # neither library has one error for a faulty file, and the game starts without the picture
            return 0, 0
        return int(width), int(height)

    def _count_parts(self) -> None:
        tags = Counter(element.tag for element in self.root.iter())
        for kind, (most, words) in _MOST_PARTS.items():
            if sum(number for tag, number in tags.items() if tag.endswith(kind)) > most:
                raise TooLarge(f"{self.file} has more than {most:,} {words}, which is the limit.")


def _steps(path: str) -> list[list[str]]:
    """The kind and the name of each part on the way to one."""
    return [fields(step, ":", 2) for step in split(path, "/")[:_LONGEST_PATH] if step]


def _menu_items(parent: Element, menu: str) -> Iterator[tuple[str, Element]]:
    """Each set-up, with the name of the menu that it is in."""
    for child in children(parent, "PredefinedSetup", "Folder"):
        if is_a(child, "Folder") or flag(child, "isMenu"):
            yield from _menu_items(child, plain(child.get("name", "")))
        else:
            yield menu, child


def _svg_size(head: bytes) -> Size:
    """Its width and height, or else those of its viewBox."""
    tag = head.partition(b"<svg")[2].partition(b">")[0].decode("latin-1")
    lengths = (
        re.search(rf"""\s{side}=["']([0-9]{{1,6}}(?:\.[0-9]*)?)([a-z]*)["']""", tag) for side in ("width", "height")
    )
    pixels = [round(float(it[1]) * _PIXELS_IN[it[2]]) for it in lengths if it and it[2] in _PIXELS_IN]
    if len(pixels) < 2 and (box := re.search(r"""viewBox=["']([-0-9., ]{7,99})["']""", tag)):
        pixels = [round(float(number)) for number in box[1].replace(",", " ").split()[2:]]
    return (pixels[0], pixels[1]) if len(pixels) == 2 else (0, 0)
