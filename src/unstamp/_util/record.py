"""Frozen value objects. `dataclasses` takes about as long to import as Python takes to start."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import dataclass_transform
else:

    def dataclass_transform(**_: bool) -> object:
        """Stand in for the decorator that only type checkers read."""
        return lambda cls: cls


_set = object.__setattr__


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Record:
    """A base for classes whose annotated fields are given by keyword and never change."""

    def __init__(self, **fields: object) -> None:
        """Keep the fields."""
        _set(self, "__dict__", fields)

    def __setattr__(self, name: str, value: object) -> None:
        """Refuse."""
        raise AttributeError(f"{type(self).__name__} is frozen: cannot change {name!r}")

    def __delattr__(self, name: str) -> None:
        """Refuse."""
        self.__setattr__(name, None)

    def __eq__(self, other: object) -> bool:
        """Compare type and fields."""
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        """Hash the fields."""
        return hash(frozenset(vars(self).items()))

    def __repr__(self) -> str:
        """Show the fields."""
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"
