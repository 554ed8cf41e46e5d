"""The picture and its three lines as text, in bands that fit the width."""

from __future__ import annotations

from collections.abc import Iterator

from unstamp.addition.views.scene import Scene, Segment
from unstamp.drawing.terminal import BLUE, GREEN, MAGENTA, RED, YELLOW, paint, paragraphs

_LINE_COLORS = (BLUE, YELLOW, GREEN)


def addition_lines(scene: Scene, title: str, width: int, color: bool) -> Iterator[str]:
    """Yield the lines of the drawing. A horizontal segment is `_`, and a vertical one `|`."""
    yield from paragraphs(width, title, scene.summary, *scene.repairs, *scene.advice)
    bands = scene.bands(max(1, (width - 5) // 6 if scene.lines else (width - 1) // 2))
    for band in bands:
        yield ""
        if len(bands) > 1:
            yield from paragraphs(width, f"columns {band[0]} to {band[-1]}")
        yield from _band(scene, band, color)
    keys = [f"{sign} {meaning}" for sign, meaning in scene.keys.items()]
    if keys:
        yield ""
        yield from paragraphs(width, ", ".join(keys))


def _band(scene: Scene, band: range, color: bool) -> Iterator[str]:
    beside = 2 * len(band) + 6  # Where the clean lines start.
    top = 2 if scene.lines else 0
    grid = [[" "] * (beside + 4 * len(band)) for _ in range(9 if scene.lines else 6)]
    for segment in scene.segments(band):
        x = 2 * (segment.place - band.start) + 1 - segment.row % 2
        grid[top + (segment.row + 1) // 2][x] = _glyph(segment, color)
    for offset, column in enumerate(band):
        if column in scene.impossible:
            grid[5][2 * offset : 2 * offset + 3] = [paint("^", RED, color)] * 3
        for line in range(len(scene.lines)):
            grid[3 * line + 1][beside - 3] = " +="[line]
            for row, right in scene.strokes(line, column):
                x = beside + 4 * offset + (2 * right if row % 2 else 1)
                grid[3 * line + (row + 1) // 2][x] = paint(_stroke(row), _LINE_COLORS[line], color)
    lines = ["".join(row).rstrip() for row in grid]
    return iter(lines if lines[-1] or scene.lines else lines[:-1])


def _stroke(row: int) -> str:
    return "|" if row % 2 else "_"


def _glyph(segment: Segment, color: bool) -> str:
    if segment.sign:
        return paint(segment.sign, RED if segment.repaired else MAGENTA, color)
    code = _LINE_COLORS[segment.lines[0]] if len(segment.lines) == 1 else None
    return paint(_stroke(segment.row), code, color) if segment.shade == "1" else " "
