"""Recover what was stamped on top of what.

`unstamp.flip` finds the fewest rectangle flips that clear a board, and `unstamp.addition`
finds the addition behind overprinted digits.

>>> import unstamp
>>> unstamp.flip.solve(["111", "101", "111"]).count
2
"""

from __future__ import annotations

from unstamp.errors import (
    InputError,
    InputWarning,
    OutputError,
    UndecidedError,
    UnstampError,
    VerificationError,
)

TYPE_CHECKING = False  # As in `typing`, which takes too long to import.

__version__ = "1.3.1"
__all__ = [
    "InputError",
    "InputWarning",
    "OutputError",
    "UndecidedError",
    "UnstampError",
    "VerificationError",
    "addition",
    "contest",
    "drawing",
    "flip",
]

if TYPE_CHECKING:
    from unstamp import addition, contest, drawing, flip
else:

    def __getattr__(name: str) -> object:
        """Import a subpackage on first use, so that a run pays only for the one it needs."""
        if name not in __all__:
            raise AttributeError(f"module 'unstamp' has no attribute {name!r}")
        __import__(f"unstamp.{name}")
        return globals()[name]
