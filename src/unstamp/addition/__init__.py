"""The column addition behind a picture of overprinted seven-segment digits.

>>> from unstamp import addition
>>> picture = addition.render(37, 34)
>>> addition.solve(picture).sum, addition.count(picture)
('71', 1)
"""

from __future__ import annotations

from unstamp.addition.font import Font
from unstamp.addition.formats import as_picture, read
from unstamp.addition.formats.fonts import as_font
from unstamp.addition.picture import Picture
from unstamp.addition.questions.counting import count
from unstamp.addition.questions.explanation import explain
from unstamp.addition.questions.nearest import nearest
from unstamp.addition.questions.smallest import solutions, solve
from unstamp.addition.rendering import render
from unstamp.addition.solution import Conflict, Explanation, Repair, Solution
from unstamp.addition.verification.overprint import verify

__all__ = [
    "Conflict",
    "Explanation",
    "Font",
    "Picture",
    "Repair",
    "Solution",
    "as_font",
    "as_picture",
    "count",
    "draw",
    "explain",
    "nearest",
    "read",
    "render",
    "solutions",
    "solve",
    "verify",
]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from unstamp.addition.views import draw
else:

    def __getattr__(name: str) -> object:
        """Import the drawing code on first use."""
        if name != "draw":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from unstamp.addition.views import draw

        return draw
