"""Segments, digits and their marks as shapes, for figures and pages alike."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from unstamp.addition.views.scene import Scene, Segment
from unstamp.drawing.figure import (
    BLUE,
    FAINT,
    GREEN,
    INK,
    MUTED,
    ORANGE,
    PAPER,
    RED,
    Label,
    Point,
    Shape,
    corners,
    ring,
)

UNIT = 32  # The length of a segment.
LINE_COLORS = (BLUE, ORANGE, GREEN)
LINE_NAMES = ("first line", "second line", "sum")
_RING = 15  # The radius of the ring round a repair.
_HALF = 3.6  # Half the thickness of a segment.


def bar(
    x: float, y: float, row: int, place: int, part: int = 0, parts: int = 1
) -> tuple[Point, ...]:
    """Return one of equal lengths of a segment with pointed ends, in a lattice at (x, y)."""
    tip, length = 1.2, UNIT - 2.4
    start, stop = tip + length * part / parts, tip + length * (part + 1) / parts
    first = start + _HALF if part == 0 else start
    last = stop - _HALF if part == parts - 1 else stop
    outline = (
        (start, 0),
        (first, -_HALF),
        (last, -_HALF),
        (stop, 0),
        (last, _HALF),
        (first, _HALF),
    )
    x, y = x + place * UNIT, y + row // 2 * UNIT
    return tuple((x + off, y + on) if row % 2 else (x + on, y + off) for on, off in outline)


def digit(x: float, y: float, strokes: Iterable[tuple[int, int]], color: str) -> list[Shape]:
    """Return the shapes of one clean digit."""
    return [Shape(bar(x, y, row, right), color) for row, right in strokes]


def segment_shapes(x: float, y: float, segment: Segment) -> Iterator[Shape]:
    """Yield a segment in the colours of the lines that ink it."""
    row, place = segment.row, segment.place
    if not segment.lines:
        yield Shape(bar(x, y, row, place), INK if segment.shade == "1" else FAINT)
    for part, line in enumerate(segment.lines):
        yield Shape(bar(x, y, row, place, part, len(segment.lines)), LINE_COLORS[line])


def segment_mark(x: float, y: float, segment: Segment, band: range) -> list[Shape | Label]:
    """Return a segment's badge, with a ring that draws the eye to a repair, in one band only."""
    if not segment.sign or (segment.repaired and segment.column not in band):
        return []
    start, _, _, stop, *_ = bar(x, y, segment.row, segment.place)
    x, y = (start[0] + stop[0]) / 2, (start[1] + stop[1]) / 2
    marks = badge(x, y, segment.sign)
    return (
        [Shape(ring(x, y, _RING), stroke=RED, thickness=2.5), *marks] if segment.repaired else marks
    )


def badge(x: float, y: float, sign: str) -> list[Shape | Label]:
    """Return the mark for an unknown segment (?), or for one to blacken (+) or whiten (x)."""
    fill, stroke, ink = (PAPER, MUTED, INK) if sign == "?" else (RED, PAPER, PAPER)
    box = Shape(corners(x - 6.5, y - 6.5, 13, 13), fill, stroke)
    return [box, Label(x, y + (3.3 if sign == "x" else 4.1), sign, 12, ink, centred=True)]


def highlight(x: float, y: float, width: float, height: float) -> Shape:
    """Return the mark for impossible columns."""
    return Shape(corners(x, y, width, height), RED, RED, thickness=1.5, opacity=0.16)


def lattice_shapes(x: float, y: float, scene: Scene, band: range) -> Iterator[Shape]:
    """Yield the overprinted segments of a band of columns."""
    origin = x - band.start * UNIT
    start, stop = max(band.start, scene.impossible.start), min(band.stop, scene.impossible.stop)
    if start < stop:
        yield highlight(origin + start * UNIT - 8, y - 8, (stop - start) * UNIT + 16, 4 * UNIT + 16)
    for segment in scene.segments(band):
        yield from segment_shapes(origin, y, segment)


def column_numbers(x: float, y: float, band: range) -> Iterator[tuple[int, Label]]:
    """Yield the columns of a band that have room for their number, and that number."""
    for column in band if band.stop <= 1000 else band[::2]:
        middle = x + (column - band.start + 0.5) * UNIT
        yield column, Label(middle, y + 4 * UNIT + 28, str(column), 12, centred=True)


def picture_shapes(x: float, y: float, scene: Scene, band: range) -> Iterator[Shape | Label]:
    """Yield the picture of a band of columns, with its marks and their numbers."""
    yield from lattice_shapes(x, y, scene, band)
    for segment in scene.segments(band):
        yield from segment_mark(x - band.start * UNIT, y, segment, band)
    yield from (label for _, label in column_numbers(x, y, band))


def legend(scene: Scene) -> Iterator[tuple[list[Shape | Label], str]]:
    """Yield a sample, centred on the origin, and a name for each colour and mark that is drawn."""
    for color, name in zip(LINE_COLORS, LINE_NAMES[: len(scene.lines)], strict=False):
        yield [Shape(corners(-6, -6, 12, 12), color)], name
    for sign, meaning in scene.keys.items():
        yield [highlight(-6, -6, 12, 12)] if sign == "^" else badge(0, 0, sign), meaning
