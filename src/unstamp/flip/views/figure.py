"""The flips as a figure: a panel for each if they are few, else all outlined on the board."""

from __future__ import annotations

from collections.abc import Sequence

from unstamp.drawing.figure import (
    FAINT,
    INK,
    MARGIN,
    MUTED,
    PAPER,
    RED,
    Bitmap,
    Figure,
    Label,
    Shape,
    corners,
)
from unstamp.flip.board import Board
from unstamp.flip.formats.answers import headline
from unstamp.flip.solution import Rectangle, Solution
from unstamp.flip.views.steps import steps

_MOST_PANELS = 36
_MOST_OUTLINES = 2000
_GAP = 22
_CAPTION = 24
_WIDEST = 1040


def flip_figure(solution: Solution, title: str) -> Figure:
    """Lay the panels out in rows below the headline."""
    panels: list[tuple[str, Board, Sequence[Rectangle]]]
    longest = max(solution.rows, solution.columns)
    if solution.count < _MOST_PANELS:
        panels = [(name, board, [flip] if flip else []) for name, board, flip in steps(solution)]
        side = min(max(130, 7 * longest), 44 * longest, 320, 860 / len(panels) ** 0.5)
    else:
        board = next(steps(solution))[1]
        outlined = sorted(solution.rectangles, key=_area, reverse=True)[:_MOST_OUTLINES]
        which = "its" if len(outlined) == solution.count else "its largest"
        panels = [("the board", board, []), (f"{which} {len(outlined):,} flips", board, outlined)]
        side = 480
    size = max(side * solution.columns / longest, 8), max(side * solution.rows / longest, 8)
    pitch = max(size[0], 7 * max(len(name) for name, _, _ in panels)) + _GAP
    abreast = min(len(panels), int(_WIDEST // pitch))
    figure = Figure(max(abreast * pitch - _GAP + 2 * MARGIN, 360), headline(solution))
    figure.write(title, 16, INK)
    figure.write(headline(solution), 14)
    for first in range(0, len(panels), abreast):
        top = figure.height + _CAPTION + 4
        for place, (name, board, flips) in enumerate(panels[first : first + abreast]):
            figure.items.append(Label(MARGIN + place * pitch, top - 8, name))
            _panel(figure, Bitmap(MARGIN + place * pitch, top, *size, board.lines), flips)
        figure.height = top + size[1] + 6
    figure.height += MARGIN - 6
    return figure


def _area(rectangle: Rectangle) -> int:
    top, left, bottom, right = rectangle
    return (bottom - top) * (right - left)


def _panel(figure: Figure, bitmap: Bitmap, flips: Sequence[Rectangle]) -> None:
    rows, columns = len(bitmap.lines), len(bitmap.lines[0])
    wide, tall = bitmap.width / columns, bitmap.height / rows

    def box(top: int, left: int, bottom: int, right: int) -> tuple[tuple[float, float], ...]:
        x, y = bitmap.x + left * wide, bitmap.y + top * tall
        return corners(x, y, (right - left) * wide, (bottom - top) * tall)

    whole = box(0, 0, rows, columns)
    figure.items.append(bitmap)
    if len(flips) > 1:
        figure.items.append(Shape(whole, fill=PAPER, opacity=0.8))
        figure.items += [Shape(box(*flip), stroke=RED, thickness=0.75) for flip in flips]
    elif min(wide, tall) >= 7:
        stripes = [box(y, 0, y + 1, columns) for y in range(1, rows, 2)]
        stripes += [box(0, x, rows, x + 1) for x in range(1, columns, 2)]
        figure.items += [Shape(stripe, stroke=FAINT, thickness=0.75) for stripe in stripes]
    figure.items.append(Shape(whole, stroke=MUTED))
    if len(flips) == 1:
        figure.items.append(Shape(box(*flips[0]), RED, RED, thickness=3, opacity=0.22))
