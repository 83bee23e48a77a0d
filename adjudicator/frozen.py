"""Frozen dataclasses that are cheap to define and to make.

`dataclass(frozen=True)` compiles six methods for each class, and for the classes that one command loads that takes as
long as replaying a short game. `frozen` compiles one, and leaves it to the type checker to forbid changes.
"""

from dataclasses import Field, dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

_T = TypeVar("_T")
_FROZEN: set[type] = set()


@dataclass_transform(frozen_default=True, field_specifiers=(field, Field))
def frozen(kind: type[_T]) -> type[_T]:
    """Make `kind` a dataclass that is compared, hashed and shown by its fields."""
    kind.__doc__ = kind.__doc__ or kind.__name__  # or `dataclass` would work one out from the signature
    made: Any = dataclass(repr=False, eq=False)(kind)
    names = [it.name for it in fields(made) if it.compare]
    values = attrgetter(*names) if names else lambda _: ()

    def equal(self: object, other: object) -> bool:
        return values(self) == values(other) if type(other) is type(self) else NotImplemented

    for name, method in {"__eq__": equal, "__hash__": lambda self: hash(values(self)), "__repr__": _shown}.items():
        if name not in vars(kind):
            setattr(kind, name, method)
    _FROZEN.add(kind)
    return kind


def _shown(self: Any) -> str:
    parts = ", ".join(f"{it.name}={getattr(self, it.name)!r}" for it in fields(self) if it.repr)
    return f"{type(self).__qualname__}({parts})"


def is_mutable_dataclass(kind: type) -> bool:
    params = getattr(kind, "__dataclass_params__", None)
    return params is not None and not params.frozen and kind not in _FROZEN
