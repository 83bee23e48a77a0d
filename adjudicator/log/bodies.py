"""The signed bodies of entries and notices, field by field. `docs/format.md` says what each one means."""

from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from adjudicator import limits

WITNESS = "witness"
REFEREE = "referee"

Hex = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
Seat = Annotated[str, Field(pattern=r"^[a-z][a-z0-9-]{0,31}$")]
Key = Annotated[str, Field(pattern=r"^ssh-ed25519 [A-Za-z0-9+/]{68}$")]
Time = Annotated[
    str, Field(pattern=r"^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}(\.[0-9]{1,9})?(Z|\+00:00)$")
]
Name = Annotated[str, Field(min_length=1, max_length=254)]
Url = Annotated[str, Field(min_length=1, max_length=500)]
Count = Annotated[int, Field(ge=0, lt=2**53)]
Base64 = Annotated[str, Field(pattern=r"^[A-Za-z0-9+/]*={0,2}$")]
DiceMode = Literal["players", "witness"]


class Signed(BaseModel):
    """An optional field that is not used is left out, and reads as empty."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True, defer_build=True)


class Edition(Signed):
    name: Name
    edition: Count


class Continuation(Signed):
    game: Hex
    head: Hex
    log: Hex


class EventTerms(Signed):
    """What the director of an event has settled for all of its games."""

    event: Name
    director: Key
    entrants: Annotated[list[Key], Field(min_length=2, max_length=limits.ENTRANTS)]
    rules: Edition
    scenario: Hex
    dice: DiceMode
    answer_hours: Count
    grace_hours: Count
    referee: Key = ""
    witness_key: Key = ""
    email: Name = ""  # the director's, who is sent a copy of each move


class Event(Signed):
    terms: EventTerms
    sig: Base64


class Invitation(Signed):
    nonce: Hex
    seats: Annotated[list[Seat], Field(min_length=2, max_length=8)]
    rules: Edition
    dice: DiceMode
    answer_hours: Annotated[int, Field(ge=1, le=100_000)]
    grace_hours: Annotated[int, Field(ge=0, le=100_000)]
    scenario: Hex
    referee: Key = ""
    witness_url: Url = ""
    witness_key: Key = ""
    continues: Continuation | None = None
    # Format 2 adds these three.
    revision: Annotated[int, Field(ge=2, lt=2**53)] = 1
    seat_keys: dict[Seat, Key] = {}
    event: Event | None = None

    @property
    def format(self) -> int:
        return 1 if self.revision == 1 else 2


class DeckKey(Signed):
    point: Hex
    challenge: Hex
    response: Hex


class Also(Signed):
    """The seat whose player takes this one too, and that player's signature over the new key."""

    seat: Seat
    sig: Base64


class Join(Signed):
    key: Key
    name: Name
    nonce: Hex
    email: Name = ""
    deck_key: DeckKey | None = None
    also: Also | None = None  # only in format 2


class File(Signed):
    name: Name
    sha256: Hex


class Seal(Signed):
    label: Name
    commit: Hex
    box: Base64


class Opening(Signed):
    text: Annotated[str, Field(max_length=limits.NOTE_BYTES)]
    salt: Hex
    path: Annotated[list[Hex], Field(max_length=20)] = []


class Slot(Signed):
    deck: Name
    slot: Count


class Share(Slot):
    point: Hex
    challenge: Hex
    response: Hex


class Shuffled(Signed):
    deck: Name
    cards: Annotated[list[Annotated[str, Field(pattern=r"^[0-9a-f]{128}$")]], Field(max_length=limits.CARDS)]


class Hidden(Signed):
    """An entry's evidence about hidden things. Play takes from each list in order, and must use all of it."""

    salt: Hex
    seals: tuple[Seal, ...] = Field((), strict=False, max_length=limits.NOTES_PER_ENTRY)
    openings: tuple[Opening, ...] = Field((), strict=False)
    shuffles: tuple[Shuffled, ...] = Field((), strict=False)
    shares: tuple[Share, ...] = Field((), strict=False)
    picks: tuple[Annotated[int, Field(ge=-1, lt=2**53)], ...] = Field((), strict=False)
    false_cards: tuple[Slot, ...] = Field((), strict=False, max_length=2)


class EntryBody(Signed):
    v: int
    n: Count
    prev: Hex = ""
    game: Hex = ""
    seat: Seat
    time: Time
    reveal: Hex = ""
    commit: Hex
    orders: list[Annotated[str, Field(pattern=r"^[^\r\n]*$")]]
    position: Hex
    invitation: Invitation | None = None
    join: Join | None = None
    notices: tuple[Hex, ...] = Field((), strict=False, max_length=limits.NOTICES_PER_ENTRY)
    files: tuple[File, ...] = Field((), strict=False, max_length=limits.ATTACHMENTS_PER_ENTRY)
    hidden: Hidden | None = None


NoticeKind = Literal[
    "resignation",
    "disclosure",
    "protest",
    "overdue",
    "absence",
    "new-key",
    "new-witness",
    "branch",
    "receipt",
    "ruling",
    "reseat",
    "forfeit",
    "skip",
    "address",
    "message",
]

FORMAT_2_NOTICES = ("skip", "address", "message")

# For each kind: who may sign it, the fields that it needs, and those that it may have besides `text`.
NOTICES: dict[NoticeKind, tuple[Literal["player", "referee", "either"], set[str], set[str]]] = {
    "resignation": ("player", set(), {"secret"}),
    "disclosure": ("player", {"secret"}, set()),
    "protest": ("player", {"about", "text"}, set()),
    "overdue": ("player", {"target"}, set()),
    "absence": ("player", {"until"}, set()),
    "new-key": ("player", {"key", "name", "root"}, {"email"}),
    "new-witness": ("either", {"url"}, {"key"}),
    "branch": ("either", {"about"}, set()),
    "receipt": ("referee", set(), set()),
    "ruling": ("referee", {"correction"}, set()),
    "reseat": ("referee", {"target", "key"}, set()),
    "forfeit": ("referee", {"target"}, set()),
    "skip": ("referee", {"target"}, set()),
    "address": ("player", {"email"}, set()),
    "message": ("player", {"target", "key", "box"}, set()),
}


class NoticeBody(Signed):
    v: int
    notice: NoticeKind
    prev: Hex
    game: Hex
    seat: Seat
    time: Time
    text: Annotated[str, Field(min_length=1, max_length=10_000)] = ""
    about: Hex = ""
    target: Seat = ""
    until: Time = ""
    secret: Hex = ""
    key: Key = ""
    name: Name = ""
    email: Name = ""
    root: Base64 = ""
    box: Annotated[Base64, Field(max_length=12_000)] = ""
    url: Url = ""
    correction: Annotated[str, Field(min_length=1, max_length=limits.ORDER_CHARACTERS)] = ""

    @property
    def about_seat(self) -> str:
        """The seat that it concerns: its target, or else its signer's own."""
        return self.target or self.seat

    @property
    def leaves(self) -> bool:
        """Whether that seat leaves the game by it."""
        return self.notice in ("resignation", "forfeit")


def stamp(time: datetime) -> str:
    return time.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def claimed_time(text: str) -> datetime | None:
    """The time that an author claims, or None if no calendar has it."""
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        return None
