"""The flips as a page to step through."""

from __future__ import annotations

import json

from unstamp.drawing.page import page
from unstamp.drawing.svg import to_svg
from unstamp.flip.corners import sweep
from unstamp.flip.views.figure import explanation_figure
from unstamp.flip.views.scene import Scene


def flip_page(scene: Scene, title: str) -> str:
    """Return the page. It holds only flips: the board is what they and the left-over add up to."""
    data = {
        "rows": scene.rows,
        "columns": scene.columns,
        "flips": scene.rectangles,
        "leftOver": sweep(scene.last().board) if scene.left else (),
        "isPuzzle": scene.is_puzzle,
    }
    return page(
        "unstamp.flip.views",
        ["viewer.js", "page.js"],
        title or "Rectangle flips",
        scene.headline,
        data=json.dumps(data, separators=(",", ":")),
        count=str(len(scene.rectangles)),
        solved="hidden" if scene.is_puzzle else "",
        explanation=to_svg(explanation_figure(scene, scene.why)) if scene.why else "",
    )
