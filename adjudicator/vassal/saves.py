"""A saved game as its commands leave it: each piece, and where it lies."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from adjudicator.board.pixels import Spot
from adjudicator.vassal.commands import fields, split, whole
from adjudicator.vassal.traits import GamePiece, spot_of

BOARDS = 200  # of one map
_LATIN_1 = {0xDC00 + byte: byte for byte in range(128, 256)}  # for bytes that are not UTF-8, as an old VASSAL wrote
_TURN = "TURNTurnTracker"
_PICKER = "BoardPicker\t"


@dataclass(frozen=True)
class Lying:
    """`at` is None off every map. Of two pieces, the one with the greater `height` lies on top."""

    piece: GamePiece
    at: Spot | None
    height: int = 0


class Save:
    def __init__(self, commands: Iterable[str] = ()) -> None:
        self.pieces: dict[str, Lying] = {}  # by VASSAL's id
        self.touched: dict[str, None] = {}  # the ids of those that a command has moved or changed
        self.boards: dict[str, str] = {}  # by map, the command that chose its boards
        self.outside_boards: list[list[str]] = []  # those that VASL keeps in files: column, row, name and more
        self.properties: dict[str, str] = {}
        self.turns: dict[int, str] = {}  # the state of each turn counter, by its number
        self.notes = 0  # private or delayed ones
        self.extensions: list[str] = []
        self.roster: dict[str, str] = {}  # each player's side, by their password: never show it
        self._stacks: dict[str, dict[str, None]] = {}
        self._stack_of: dict[str, str] = {}
        self._piles: dict[str | None, str] = {}  # the name of each stack that is one of the module's piles
        self._height = 0
        for command in commands:
            self.obey(command)

    def add(self, piece: GamePiece, at: Spot, pile: str = "") -> None:
        id = f"start {len(self.pieces)}"
        self.pieces[id] = Lying(piece, None)
        self._stack_of[id], self._piles[id] = id, pile
        self._put(id, at)

    def on_maps(self) -> list[tuple[GamePiece, Spot, str]]:
        """From the bottom up, each with the name of its pile, if it is in one."""
        lying = sorted(self.pieces.items(), key=lambda it: it[1].height)
        return [(it.piece, it.at, self._piles.get(self._stack_of.get(id), "")) for id, it in lying if it.at]

    def obey(self, command: str) -> None:
        if command[1:2] == "/":
            self._obey_on_pieces(split(command, "/"))
        elif _PICKER in command[:300]:
            self.boards[command.partition(_PICKER)[0]] = command
        elif command.startswith("bd\t"):
            room = BOARDS - len(self.outside_boards)
            boards = command.split("bd\t", room + 1)[1 : room + 1]
            self.outside_boards += [fields(board, "\t", 7) for board in boards if board]
        elif command.startswith("GlobalProperty\t"):
            _, name, value, *_ = fields(command, ";", 3)
            self.properties[name] = value
        elif command.startswith(("PNOTE\t", "SNOTE\t")) and any(split(command, "\t")[2:]):
            self.notes += 1
        elif command.startswith(_TURN):
            number, state, *_ = fields(command.removeprefix(_TURN), "\t", 2)
            self.turns[whole(number)] = state
        elif command.startswith("EXT\t"):
            self.extensions.append(split(command, "\t")[1])
        elif command.startswith("PLAYER\t"):
            _, password, _, side, *_ = fields(command, "\t", 4)
            self.roster[password] = side

    def _obey_on_pieces(self, words: list[str]) -> None:
        match words:
            case ["+", id, type, state] if type == "stack" or type.startswith("deck;"):
                self._piles[id] = fields(type, ";", 14)[13]
                self._stack(id, state)
            case ["+", id, type, state]:
                self._change(id, GamePiece(type if type.isascii() else type.translate(_LATIN_1), state))
            case ["D", id, state, *_] if id in self._stacks:
                self._stack(id, state)
            case ["D", id, state, *_] if id in self.pieces:
                self._change(id, GamePiece(self.pieces[id].piece.type, state))
            case ["M", id, *where] if id in self._stacks:
                for member in self._stacks[id]:
                    self._put(member, spot_of(where))
            case ["M", id, *where] if id in self.pieces:
                under = "".join(where[3:4])
                self._join(id, under if under in self._stacks else self._stack_of.get(under))
                self._put(id, spot_of(where))
            case ["-", id] if id in self.pieces:
                self._join(id, None)
                self._put(id, None)

    def _put(self, id: str, spot: Spot | None) -> None:
        self._height += 1
        self.pieces[id] = Lying(self.pieces[id].piece, spot, self._height)
        self.touched[id] = None

    def _change(self, id: str, piece: GamePiece) -> None:
        self.pieces[id] = replace(self.pieces.get(id) or Lying(piece, None), piece=piece)
        self.touched[id] = None
        if id not in self._stack_of:  # a piece in a stack is wherever the stack is
            self._put(id, piece.spot)

    def _stack(self, id: str, state: str) -> None:
        """A stack lists its pieces one to a field. A deck has them in one field, parted by commas."""
        words = split(state, ";")
        for member in list(self._stacks.setdefault(id, {})):
            self._join(member, None)
        for member in (member for word in words[3:] for member in word.split(",") if member in self.pieces):
            self._join(member, id)
            self._put(member, spot_of(words))

    def _join(self, id: str, stack: str | None) -> None:
        if (left := self._stack_of.pop(id, None)) is not None:
            del self._stacks[left][id]
        if stack is not None:
            self._stacks[stack][id] = None
            self._stack_of[id] = stack
