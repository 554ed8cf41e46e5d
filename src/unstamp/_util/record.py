"""Frozen value objects. `dataclasses` takes about as long to import as Python takes to start."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar, dataclass_transform

    Made = TypeVar("Made", bound="Record")
else:

    def dataclass_transform(**_: bool) -> object:
        """Stand in for the decorator that only type checkers read."""
        return lambda cls: cls


_set = object.__setattr__


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Record:
    """A base for classes whose annotated fields are given by keyword and never change."""

    def __init__(self, **fields: object) -> None:
        """Keep the fields, and check them. One that the class gives a value may be left out."""
        kind = type(self)
        names = [
            name for each in kind.__mro__[::-1] for name in getattr(each, "__annotations__", ())
        ]
        unknown = [name for name in fields if name not in names]
        missing = [name for name in names if name not in fields and not hasattr(kind, name)]
        if unknown or missing:
            fault = f"has no field {unknown[0]!r}" if unknown else f"needs {missing[0]!r}"
            raise TypeError(f"{kind.__name__} {fault}")
        _set(
            self, "__dict__", {name: fields.get(name, getattr(kind, name, None)) for name in names}
        )
        self._check()

    def _check(self) -> None:
        """Raise unless the values make sense, and put them in their usual types."""

    def __setstate__(self, fields: dict[str, object]) -> None:
        """Fill in the fields that a pickle from an earlier release lacks."""
        kind = type(self)
        defaults = {name: vars(kind)[name] for name in kind.__annotations__ if name in vars(kind)}
        _set(self, "__dict__", defaults | fields)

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


def unchecked(kind: type[Made], /, **fields: object) -> Made:
    """Make a record quickly, from all its fields in order, which are known to be right."""
    record = object.__new__(kind)
    _set(record, "__dict__", fields)
    return record
