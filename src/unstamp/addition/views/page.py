"""The picture as a page on which its three lines can be pulled apart."""

from __future__ import annotations

from unstamp.addition.views.scene import Scene
from unstamp.addition.views.shapes import LINE_COLORS, UNIT, digit, legend, picture_shapes
from unstamp.drawing.page import page
from unstamp.drawing.svg import elements

_EDGE = 12
_SPREAD = 16, UNIT + 18  # How far each column and each line moves from the one before it.


def addition_page(scene: Scene, title: str) -> str:
    """Return the page. Each digit is a group that the CSS variable `--apart` moves."""
    columns, (across, down) = scene.columns, _SPREAD if scene.lines else (0, 0)
    digits = [
        f'<g class="digit" style="--x:{offset * across}px;--y:{line * down}px">'
        + elements(
            digit(offset * UNIT, line * UNIT, scene.strokes(line, column), LINE_COLORS[line])
        )
        + "</g>"
        for line in range(len(scene.lines))
        for offset, column in enumerate(columns)
    ]
    keys = [
        f'<span><svg viewBox="-8 -8 16 16">{elements(sample)}</svg>{name}</span>'
        for sample, name in legend(scene)
    ]
    width = len(columns) * (UNIT + across) - across + 2 * _EDGE
    height = 4 * UNIT + max(2 * down, 16) + 2 * _EDGE
    return page(
        "unstamp.addition.views",
        title or "Overprinted addition",
        scene.summary,
        view=f"{-_EDGE} {-_EDGE} {width} {height}",
        width=str(width),
        picture=elements(picture_shapes(0, 0, scene, columns)),
        digits="\n".join(digits),
        legend="\n".join(keys),
        hidden="" if scene.lines else "hidden",
    )
