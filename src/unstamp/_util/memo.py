"""A memo table of bounded size whose hits cost one subscript."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    Key = TypeVar("Key")
    Value = TypeVar("Value")


class Memo(dict["Key", "Value"]):
    """A dictionary that computes what it lacks, and starts afresh when it is full."""

    __slots__ = ("_compute", "_most")

    def __init__(self, compute: Callable[[Key], Value], most: int = 1 << 16) -> None:
        """Remember up to `most` results of a function of one argument."""
        self._compute, self._most = compute, most

    def __missing__(self, key: Key) -> Value:
        """Compute and remember a result."""
        if len(self) >= self._most:
            self.clear()
        value = self[key] = self._compute(key)
        return value
