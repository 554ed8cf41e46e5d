"""The flips as a page to step through."""

from __future__ import annotations

import json

from unstamp.drawing.figure import Figure
from unstamp.drawing.page import page, prose
from unstamp.drawing.svg import to_svg
from unstamp.flip.corners import sweep
from unstamp.flip.explanation import Explanation, sentences_of
from unstamp.flip.views.corners import add_corners
from unstamp.flip.views.scene import Scene

_NARROWEST_DIAGRAM = 130  # Room for its caption.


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
        ["viewer.js", "patches.js", "page.js"],
        title or "Rectangle flips",
        scene.headline,
        data=json.dumps(data, separators=(",", ":")),
        count=str(len(scene.rectangles)),
        solved="hidden" if scene.is_puzzle else "",
        explained="" if scene.why else "hidden",
        explanation=_explanation(scene, scene.why) if scene.why else "",
    )


def _explanation(scene: Scene, why: Explanation) -> str:
    """Return the section that says why."""
    diagram = Figure(_NARROWEST_DIAGRAM, "The odd corners of the board", height=6)
    add_corners(diagram, scene, why)
    sentences = "".join(f"<p>{prose(sentence)}</p>" for sentence in sentences_of(why))
    return (
        '<section id="explanation"><h2>Why: the odd corners and their cycles</h2>'
        f'<div class="paper">{to_svg(diagram)}</div>{sentences}</section>'
    )
