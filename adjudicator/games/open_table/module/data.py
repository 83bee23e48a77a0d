"""What a scenario keeps of a VASSAL module. A picture is only named: each player draws it from their own copy."""

from collections import Counter
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, model_validator

from adjudicator.board.pixels import Length, Pixel, Shape, Window, Words
from adjudicator.rulekit.unpublished import limits

PIECES = 12_000
KINDS = 12_000
MAPS = 200
LEVELS = 99


class Part(BaseModel):
    model_config = Shape.model_config


Count = Annotated[int, Field(ge=0, le=9999)]
Levels = Annotated[list[Count], Field(max_length=50)]
Labels = Annotated[list[Words], Field(max_length=20)]


class Layer(Part):
    """One picture of a counter at a time, drawn over the layers before it. Its middle is x and y from the counter's.

    With more than one picture, players can change it, and `names` has a name for each. A blank picture shows nothing.
    """

    pictures: Annotated[list[Words], Field(min_length=1, max_length=LEVELS)]
    name: Words = ""
    names: Annotated[list[Words], Field(max_length=LEVELS)] = []
    x: Pixel = 0
    y: Pixel = 0
    percent: Annotated[int, Field(ge=1, le=10_000)] = 100


class Lettering(Part):
    """How a counter's text is set. x and y are where its `anchor` lies, such as "cb" for its centre and bottom."""

    x: Pixel = 0
    y: Pixel = 0
    anchor: Literal["lt", "ct", "rt", "lc", "cc", "rc", "lb", "cb", "rb"] = "cb"
    size: Annotated[int, Field(ge=1, le=999)] = 10
    ink: Words = ""  # as "red,green,blue"
    paper: Words = ""
    bold: bool = False
    turn: Annotated[int, Field(ge=0, lt=360)] = 0  # in degrees, clockwise round the counter's middle
    editable: bool = False


def turns_like_a_block(facings: int, width: int, height: int) -> bool:
    """By quarters, and square, which a card that is turned on its side is not."""
    return facings == 4 and 5 * abs(width - height) <= width


class Look(Part):
    """What like counters have in common. One that has a `palette` can be added in play, under its `name`."""

    name: Words
    layers: Annotated[list[Layer], Field(max_length=50)] = []
    width: Length = 50
    height: Length = 50
    side: str | None = None
    flips: Count | None = None  # the layer that is the counter's own faces, from full strength down
    facings: Annotated[int, Field(ge=1, le=360)] = 1
    lettering: Annotated[list[Lettering], Field(max_length=20)] = []
    back: Words = ""  # the picture that the other players see while it is hidden
    hides: bool = False  # its side can hide it
    tier: Count = 0  # a higher tier lies on top, and each is stacked by itself
    loose: bool = False  # it never joins a stack
    free: bool = False  # it stays where it is let go, whatever the grid
    fixed: bool = False  # it is part of the map, and is not dragged
    anchored: bool = False  # like a terrain tile, it is dragged only once it has been clicked
    palette: Words = ""  # the heading under which it is offered
    levels: Levels = []  # as it comes from the palette
    labels: Labels = []

    @property
    def is_block(self) -> bool:
        """It shows its steps by which edge is up, and loses one with each quarter turn to the left."""
        return self.hides and self.flips is None and turns_like_a_block(self.facings, self.width, self.height)

    @property
    def steps(self) -> int:
        """At full strength."""
        return 4 if self.is_block else 1 if self.flips is None else len(self.layers[self.flips].pictures)


class Laid(Part):
    """One counter at the start. With no `name` it is scenery, which is only drawn. Later ones lie on top."""

    look: Annotated[int, Field(ge=0)]
    map: Count = 0
    x: Pixel
    y: Pixel
    name: Words = ""
    at: Words = ""
    levels: Levels = []  # for each layer, the picture that shows; the first if it is left out
    facing: Annotated[int, Field(ge=0, lt=360)] = 0  # in degrees, clockwise
    labels: Labels = []


class CardArt(Part):
    deck: Words
    name: Words
    look: Annotated[int, Field(ge=0)]


class Button(Part):
    """One of the module's buttons for dice: what it is called, and the dice as an order spells them."""

    name: Words
    dice: Words


class File(Part):
    """Exactly which file a module or an extension is."""

    name: Words
    version: Words
    sha256: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]


class _Sharing(Part):
    layers: list[Layer]
    looks: list[dict[str, Any]]

    def whole(self, look: dict[str, Any]) -> dict[str, Any]:
        if not isinstance(own := look.get("layers"), list):
            return look
        known = range(len(self.layers))
        return look | {"layers": [self.layers[it] if type(it) is int and it in known else it for it in own]}


class Module(File):
    """As it is written, a layer that several looks have stands once in `layers`, and they give its index there."""

    extensions: Annotated[list[File], Field(max_length=limits.MODULE_EXTENSIONS)] = []
    maps: Annotated[list[Window], Field(max_length=MAPS)] = []
    looks: Annotated[list[Look], Field(max_length=KINDS)] = []
    laid: Annotated[list[Laid], Field(max_length=PIECES)] = []
    cards: Annotated[list[CardArt], Field(max_length=2000)] = []
    buttons: Annotated[list[Button], Field(max_length=100)] = []

    @model_validator(mode="before")
    @classmethod
    def _with_shared_layers(cls, written: Any) -> Any:
        if not isinstance(written, dict) or "layers" not in written:
            return written
        sharing = _Sharing(layers=written["layers"], looks=written.get("looks", []))
        rest = {key: value for key, value in written.items() if key != "layers"}
        return rest | {"looks": [sharing.whole(look) for look in sharing.looks]}

    def written(self) -> dict[str, Any]:
        layers = {id(layer): layer for look in self.looks for layer in look.layers}
        texts = {key: layer.model_dump_json() for key, layer in layers.items()}
        uses = Counter(texts[id(layer)] for look in self.looks for layer in look.layers)
        shared = {text: layers[key] for key, text in texts.items() if uses[text] > 1}
        indexes = {text: index for index, text in enumerate(shared)}
        looks = [look.model_dump(exclude_defaults=True, exclude={"layers"}) for look in self.looks]
        for look, dumped in zip(self.looks, looks, strict=True):
            dumped["layers"] = [
                indexes[text] if (text := texts[id(it)]) in indexes else it.model_dump(exclude_defaults=True)
                for it in look.layers
            ]
        rest = self.model_dump(exclude_defaults=True, exclude={"looks"})
        return rest | {"layers": [it.model_dump(exclude_defaults=True) for it in shared.values()], "looks": looks}
