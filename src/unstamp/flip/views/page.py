"""The flips as a page to step through."""

from __future__ import annotations

import json

from unstamp.drawing.page import page
from unstamp.flip.corners import sweep
from unstamp.flip.views.scene import Scene


def flip_page(scene: Scene, title: str) -> str:
    """Return the page. It holds only flips: the board is what they and the left-over add up to."""
    data = {
        "rows": scene.rows,
        "columns": scene.columns,
        "flips": scene.rectangles,
        "leftOver": sweep(scene.last().board) if scene.left else (),
    }
    return page(
        "unstamp.flip.views",
        ["viewer.js", "page.js"],
        title or "Rectangle flips",
        scene.headline,
        data=json.dumps(data, separators=(",", ":")),
        count=str(len(scene.rectangles)),
    )
