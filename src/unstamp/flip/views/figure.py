"""The flips as a figure: a panel for each if they are few, else a few stages."""

from __future__ import annotations

import math

from unstamp.drawing.figure import (
    FAINT,
    INK,
    MARGIN,
    MUTED,
    RED,
    Bitmap,
    Figure,
    Label,
    Point,
    Shape,
    corners,
)
from unstamp.flip.explanation import CERTIFICATE_ADVICE, sentences_of
from unstamp.flip.solution import Rectangle
from unstamp.flip.views.corners import WIDEST_DIAGRAM, add_corners
from unstamp.flip.views.scene import MOST_STEPS, Scene

# Lengths are in the figure's units, and were chosen by eye.
_WIDEST = 1040
_NARROWEST = 360
_GAP = 22
_CAPTION = 24
_LETTER = 7  # The width of one in a caption.
_STAGES = 6
_STAGE_SIDE = 320  # Three fill a row.
_STEP_SIDES = 130, 320  # The least and the most that a step's panel should have,
_CELL_SIDES = 7, 44  # and the same for a cell. From the least on, cells get grid lines.
_ALL_STEPS = 860  # The side of the square that the steps should fill together.
_PUZZLE_SIDE = 640
_THINNEST = 8
_EXPLAINED_WIDTH = WIDEST_DIAGRAM + 2 * MARGIN  # The least for a figure with sentences.


def flip_figure(scene: Scene, title: str) -> Figure:
    """Lay the panels out in rows below the headline."""
    longest = max(scene.rows, scene.columns)
    side: float
    if scene.is_puzzle:
        panels, side = [scene.last()], min(_CELL_SIDES[1] * longest, _PUZZLE_SIDE)
    elif len(scene.rectangles) <= MOST_STEPS:
        panels = list(scene.steps())
        side = max(_STEP_SIDES[0], _CELL_SIDES[0] * longest)
        side = min(side, _STEP_SIDES[1], _CELL_SIDES[1] * longest, _ALL_STEPS / len(panels) ** 0.5)
    else:
        panels = scene.stages(_STAGES)
        is_strip = scene.columns > _STAGES * scene.rows
        side = _WIDEST - _GAP if is_strip else _STAGE_SIDE
    width, height = (max(side * each / longest, _THINNEST) for each in (scene.columns, scene.rows))
    pitch = max(width, _LETTER * max(len(panel.caption) for panel in panels)) + _GAP
    abreast = min(len(panels), int(_WIDEST // pitch))
    abreast = math.ceil(len(panels) / math.ceil(len(panels) / abreast))  # Even rows.
    narrowest = _EXPLAINED_WIDTH if scene.why else _NARROWEST
    figure = Figure(max(abreast * pitch - _GAP + 2 * MARGIN, narrowest), scene.headline)
    figure.write(title, 16, INK)
    figure.write(scene.headline, 14)
    for first in range(0, len(panels), abreast):
        top = figure.height + (8 if scene.is_puzzle else _CAPTION + 4)
        for place, panel in enumerate(panels[first : first + abreast]):
            x = MARGIN + place * pitch
            wrong = scene.first_left_over if panel is panels[-1] else None
            figure.items.append(Label(x, top - 8, panel.caption, color=RED if wrong else MUTED))
            _panel(figure, Bitmap(x, top, width, height, panel.board.lines), panel.flip or wrong)
        figure.height = top + height + 6
    if scene.why:
        figure.height += _GAP
        add_corners(figure, scene, scene.why)
        for sentence in sentences_of(scene.why):
            figure.write(sentence.removesuffix(CERTIFICATE_ADVICE), 14, INK)
            figure.height += 5
    figure.height += MARGIN - 6
    return figure


def _panel(figure: Figure, bitmap: Bitmap, flip: Rectangle | None) -> None:
    rows, columns = len(bitmap.lines), len(bitmap.lines[0])
    wide, tall = bitmap.width / columns, bitmap.height / rows

    def box(top: int, left: int, bottom: int, right: int) -> tuple[Point, ...]:
        x, y = bitmap.x + left * wide, bitmap.y + top * tall
        return corners(x, y, (right - left) * wide, (bottom - top) * tall)

    figure.items.append(bitmap)
    if min(wide, tall) >= _CELL_SIDES[0]:
        stripes = [box(y, 0, y + 1, columns) for y in range(1, rows, 2)]
        stripes += [box(0, x, rows, x + 1) for x in range(1, columns, 2)]
        figure.items += [Shape(stripe, stroke=FAINT, thickness=0.75) for stripe in stripes]
    figure.items.append(Shape(box(0, 0, rows, columns), stroke=MUTED))
    if flip:
        figure.items.append(Shape(box(*flip), RED, RED, thickness=3, opacity=0.22))
