"""The diagram of a board's odd corners and their cycles."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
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
    Shape,
    corners,
    ring,
)
from unstamp.flip.explanation import Cycle, Explanation
from unstamp.flip.views.scene import Scene

# Lengths are in the figure's units, and were chosen by eye.
WIDEST_DIAGRAM = 580  # Unless it has letters.
_LETTERED_SIDE = 320  # What a board with letters should fill,
_LETTERED_CELLS = 24, 52  # but with cells of at least and at most this side.
_DOT = 9  # The radius of an odd corner with a letter.
_LANE = 5  # Between edges that share a line, as long as all of them stay within the dots.
_LEAST_DOTTED_CELL = 12  # On a finer board, the odd corners are a bitmap.
_LEAST_SPACED_CELL = 4  # On a finer one still, that has no room between its points.
_THINNEST = 8
_CYCLE_COLORS = BLUE, RED, GREEN, "#a8508a", "#9a6b00", MUTED  # Dark enough for white letters.

_Line = tuple[int, int]
"""The axis that is constant along a line, 0 for y and 1 for x, and its value."""


def add_corners(figure: Figure, scene: Scene, why: Explanation) -> None:
    """Add the diagram at the bottom of a figure, and widen that if need be."""
    longest = max(scene.rows, scene.columns)
    least, most = _LETTERED_CELLS
    cell = min(max(_LETTERED_SIDE / longest, least), most)
    if not why.is_small:
        figure.write("odd corners")
        cell = min(cell, WIDEST_DIAGRAM / longest)
    if cell < _LEAST_DOTTED_CELL:
        _add_bitmap(figure, scene, cell)
        return
    left, top = MARGIN + 2 * _DOT + 8, figure.height + 2 * _DOT + 10
    _add_board(figure, scene, left, top, cell)
    if why.is_small:
        _add_cycles(figure, why.cycles, left, top, cell)
    else:
        points = [corner for each in why.cycles for corner in each.corners]
        figure.items += [
            Shape(ring(left + x * cell, top + y * cell, cell / 4), BLUE) for y, x in points
        ]
    figure.width = max(figure.width, left + scene.columns * cell + MARGIN)
    figure.height = top + scene.rows * cell + MARGIN


def _add_bitmap(figure: Figure, scene: Scene, cell: float) -> None:
    lines = scene.odd_corners().board.lines
    if cell >= _LEAST_SPACED_CELL:
        spaced = ["0".join(line.decode()).encode() for line in lines]
        lines = tuple(each for line in spaced for each in (line, b"0" * len(line)))[:-1]
    width, height = (max(cell * count, _THINNEST) for count in (scene.columns, scene.rows))
    lattice = Bitmap(MARGIN, figure.height + 4, width, height, lines)
    figure.items += [lattice, Shape(corners(MARGIN, lattice.y, width, height), stroke=MUTED)]
    figure.width = max(figure.width, width + 2 * MARGIN)
    figure.height += height + MARGIN


def _add_board(figure: Figure, scene: Scene, left: float, top: float, cell: float) -> None:
    """Draw the board faintly, with the numbers of its lines."""
    for y, line in enumerate(scene.after(0).lines):
        for x, digit in enumerate(line):
            square = corners(left + x * cell, top + y * cell, cell, cell)
            figure.items.append(
                Shape(square, INK if digit == ord("1") else None, FAINT, opacity=0.25)
            )
    step = 1 if cell >= _LETTERED_CELLS[0] else 5
    for x in range(0, scene.columns + 1, step):
        figure.items.append(Label(left + x * cell, top - _DOT - 6, str(x), 11, centred=True))
    for y in range(0, scene.rows + 1, step):
        figure.items.append(Label(left - _DOT - 12, top + y * cell + 4, str(y), 11, centred=True))


def _add_cycles(
    figure: Figure, cycles: Sequence[Cycle], left: float, top: float, cell: float
) -> None:
    """Draw each cycle, with its letter on its corners."""
    dots: list[Shape | Label] = []
    styles = zip(ascii_uppercase, cycle(_CYCLE_COLORS))
    for (name, color), each, shift in zip(styles, cycles, _shifts(cycles), strict=False):
        outline = [
            (left + x * cell + shift[1, x], top + y * cell + shift[0, y]) for y, x in each.corners
        ]
        figure.items.append(Shape(tuple(outline), stroke=color, thickness=2.5))
        for y, x in each.corners:
            dots.append(Shape(ring(left + x * cell, top + y * cell, _DOT), color, PAPER))
            dots.append(Label(left + x * cell, top + y * cell + 4, name, 11, PAPER, centred=True))
    figure.items += dots


def _shifts(cycles: Sequence[Cycle]) -> list[dict[_Line, float]]:
    """Return how far each cycle's edges are moved off their lines, so that none hides another."""
    edges: defaultdict[_Line, list[tuple[int, int, int]]] = defaultdict(list)
    for number, each in enumerate(cycles):
        for one, other in zip(each.corners, [*each.corners[1:], each.corners[0]], strict=True):
            axis = 0 if one[0] == other[0] else 1
            start, stop = sorted((one[1 - axis], other[1 - axis]))
            edges[axis, one[axis]].append((start, stop, number))
    shifts: list[dict[_Line, float]] = [{} for _ in cycles]
    for line, on_line in edges.items():
        lanes: list[list[tuple[int, int, int]]] = []
        for edge in sorted(on_line):
            free = next((lane for lane in lanes if lane[-1][1] < edge[0]), None)
            if free is None:
                lanes.append([edge])
            else:
                free.append(edge)
        width = min(_LANE, 2 * _DOT / len(lanes))
        for place, lane in enumerate(lanes):
            for _, _, number in lane:
                shifts[number][line] = (place - (len(lanes) - 1) / 2) * width
    return shifts
