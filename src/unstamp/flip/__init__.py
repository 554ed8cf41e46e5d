"""The fewest rectangle flips that clear a board of zeros and ones.

>>> from unstamp import flip
>>> flip.solve(["1110", "1001", "0111"]).rectangles
((0, 0, 2, 3), (1, 1, 3, 4))
"""

from __future__ import annotations

from unstamp.flip.board import Board
from unstamp.flip.formats import as_board, read
from unstamp.flip.formats.answers import format_solution
from unstamp.flip.rendering import render
from unstamp.flip.solution import Certificate, Interrupted, Progress, Rectangle, Solution
from unstamp.flip.solver import solve
from unstamp.flip.verification.given import verify, verify_certificate

__all__ = [
    "Board",
    "Certificate",
    "Explanation",
    "Interrupted",
    "Progress",
    "Rectangle",
    "Solution",
    "as_board",
    "build",
    "build_tree",
    "draw",
    "explain",
    "format_solution",
    "precompile",
    "read",
    "render",
    "solve",
    "verify",
    "verify_certificate",
]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from unstamp.flip.building import build, build_tree
    from unstamp.flip.explanation import Explanation, explain
    from unstamp.flip.large.precompiling import precompile
    from unstamp.flip.views import draw
else:

    def __getattr__(name: str) -> object:
        """Import the code that plain solving does not need on first use."""
        if name == "draw":
            from unstamp.flip import views as home
        elif name in ("explain", "Explanation"):
            from unstamp.flip import explanation as home
        elif name in ("build", "build_tree"):
            from unstamp.flip import building as home
        elif name == "precompile":
            from unstamp.flip.large import precompiling as home
        else:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(home, name)
