"""How a built-in game finds its `scene.py`, `aids.py` and `guide.py`. They load on first use, so never in a replay."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any, cast

from adjudicator.ruleset.contract import Game, Rules

if TYPE_CHECKING:
    from adjudicator.rulekit.display import Aid, CardFace, Chart, Guide, Scene


class DisplayedGame(Game):
    def scene(self) -> Scene:
        return cast("Scene", _file(self, "scene").scene(self))

    def guide(self) -> Guide[Any]:
        return cast("Guide[Any]", _file(self, "guide").GUIDE(self))


class DisplayedRules(Rules):
    box: Any

    def chart(self) -> Chart | None:
        return cast("Chart | None", _file(self, "scene").chart(self.box))

    def aids(self) -> Sequence[Aid]:
        return list(_file(self, "aids").charts(self.box))

    def card_faces(self) -> Mapping[str, CardFace]:
        aids = _file(self, "aids")
        return dict(aids.cards(self.box)) if hasattr(aids, "cards") else super().card_faces()


def _file(owner: Game | Rules, name: str) -> ModuleType:
    """The module of that name in the package of the owner's game."""
    module = next(kind.__module__ for kind in type(owner).__mro__ if kind.__module__.startswith("adjudicator.games."))
    return import_module(f"{module.rpartition('.')[0]}.{name}")
