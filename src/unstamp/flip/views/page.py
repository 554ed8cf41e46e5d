"""The flips as a page to step through."""

from __future__ import annotations

import json

from unstamp.drawing.page import page
from unstamp.flip.formats.answers import headline
from unstamp.flip.solution import Solution


def flip_page(solution: Solution, title: str) -> str:
    """Return the page. It holds only the flips: the board is what they add up to."""
    data = {"rows": solution.rows, "columns": solution.columns, "flips": solution.rectangles}
    return page(
        "unstamp.flip.views",
        title or "Rectangle flips",
        headline(solution),
        data=json.dumps(data, separators=(",", ":")),
        count=str(solution.count),
    )
