"""The flips as a figure: a panel for each if they are few, else a few stages."""

from __future__ import annotations

import math
from itertools import cycle
from string import ascii_uppercase

from unstamp.drawing.figure import (
    BLUE,
    FAINT,
    GREEN,
    INK,
    MARGIN,
    MUTED,
    PAPER,
    RED,
    Bitmap,
    Figure,
    Label,
    Point,
    Shape,
    corners,
    ring,
)
from unstamp.flip.explanation import Explanation, sentences_of
from unstamp.flip.solution import Rectangle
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
_EXPLAINED_WIDTH = 620  # The least for a figure with sentences.
_EXPLAINED_CELLS = 24, 52  # The least and the most side of a cell under its corners' letters.
_DOT = 9  # The radius of an odd corner.
_CYCLE_COLORS = BLUE, RED, GREEN, "#a8508a", "#9a6b00", MUTED  # Dark enough for white letters.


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
        _explain(figure, scene, scene.why)
    figure.height += MARGIN - 6
    return figure


def explanation_figure(scene: Scene, why: Explanation) -> Figure:
    """Return the odd corners and the words alone."""
    figure = Figure(_EXPLAINED_WIDTH, "The odd corners of the board")
    _explain(figure, scene, why)
    figure.height += MARGIN - 6
    return figure


def _explain(figure: Figure, scene: Scene, why: Explanation) -> None:
    """Add the odd corners and the words, at the bottom."""
    longest = max(scene.rows, scene.columns)
    if why.is_small:
        _cycles(
            figure,
            scene,
            why,
            min(max(_STAGE_SIDE / longest, _EXPLAINED_CELLS[0]), _EXPLAINED_CELLS[1]),
        )
    else:
        figure.write("odd corners")
        side = (
            figure.width - 2 * MARGIN
            if scene.columns > scene.rows
            else _EXPLAINED_WIDTH - 2 * MARGIN
        )
        width, height = (max(side * n / longest, _THINNEST) for n in (scene.columns, scene.rows))
        lattice = Bitmap(MARGIN, figure.height + 4, width, height, scene.odd_corners().board.lines)
        figure.items += [lattice, Shape(corners(MARGIN, lattice.y, width, height), stroke=MUTED)]
        figure.height += height + _GAP
    for line in sentences_of(why):
        figure.write(line, 14, INK)
        figure.height += 5


def _cycles(figure: Figure, scene: Scene, why: Explanation, cell: float) -> None:
    """Draw the board faintly, and over it each cycle with its letter on its corners."""
    left, top = MARGIN + 2 * _DOT + 8, figure.height + 2 * _DOT + 10
    for y, line in enumerate(scene.after(0).lines):
        for x, digit in enumerate(line):
            square = corners(left + x * cell, top + y * cell, cell, cell)
            figure.items.append(
                Shape(square, INK if digit == ord("1") else None, FAINT, opacity=0.25)
            )
    for x in range(scene.columns + 1):
        figure.items.append(Label(left + x * cell, top - _DOT - 6, str(x), 11, centred=True))
    for y in range(scene.rows + 1):
        figure.items.append(Label(left - _DOT - 12, top + y * cell + 4, str(y), 11, centred=True))
    dots: list[Shape | Label] = []
    for name, color, each in zip(ascii_uppercase, cycle(_CYCLE_COLORS), why.cycles):
        points = tuple((left + x * cell, top + y * cell) for y, x in each.corners)
        figure.items.append(Shape(points, stroke=color, thickness=2.5))
        for across, down in points:
            dots.append(Shape(ring(across, down, _DOT), color, PAPER))
            dots.append(Label(across, down + 4, name, 11, PAPER, centred=True))
    figure.items += dots
    figure.width = max(figure.width, left + scene.columns * cell + MARGIN)
    figure.height = top + scene.rows * cell + _GAP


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
