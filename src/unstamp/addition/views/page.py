"""The picture as a page on which its three lines can be pulled apart."""

from __future__ import annotations

from collections.abc import Iterable

from unstamp.addition.views.scene import SHORT, Scene, Segment
from unstamp.addition.views.shapes import (
    LINE_COLORS,
    LINE_NAMES,
    UNIT,
    column_numbers,
    digit,
    lattice_shapes,
    legend,
    segment_mark,
)
from unstamp.drawing.figure import Label, Shape
from unstamp.drawing.page import page, prose
from unstamp.drawing.svg import elements

_BAND = 10  # Columns. Pulled apart, so many are still legible on a phone.
_EDGE = 18  # Room for the ring round a repair.
_NUMBERS = 20  # Room for the columns' numbers.
_ACROSS, _DOWN = 12, UNIT + 14  # How far each column and each line moves from its neighbour.
_MOST_DIGITS = 10_000  # As text. Of a wider addition, only the columns that are drawn are given.


def addition_page(scene: Scene, title: str) -> str:
    """Return the page. Its bands wrap like words, and the first fault is also shown on top."""
    columns = scene.columns
    bands = [columns[first : first + _BAND] for first in range(0, len(columns), _BAND)]
    close_up = ""
    if scene.first_fault is not None and len(bands) > 1:
        first = max(
            0, min(scene.first_fault - columns.start - _BAND // 2 + 1, len(columns) - _BAND)
        )
        band = _band(scene, columns[first : first + _BAND])
        heading = f"<h2>Columns {columns[0]} to {columns[-1]}</h2>"
        close_up = f'<div id="close-up" class="bands">{band}</div>\n{heading}'
    keys = [
        f'<span><svg class="paper" viewBox="-8 -8 16 16">{elements(sample)}</svg>{name}</span>'
        for sample, name in legend(scene)
    ]
    advice = [] if scene.is_puzzle else scene.advice  # A puzzle's page is a handout.
    return page(
        "unstamp.addition.views",
        ["page.js"],
        title or "Overprinted addition",
        scene.summary,
        advice="<br>".join(map(prose, scene.repairs + advice)),
        close_up=close_up,
        bands="\n".join(_band(scene, band) for band in bands),
        legend="\n".join(keys),
        numbers=_numbers(scene),
        hidden="" if scene.lines else "hidden",
    )


def _band(scene: Scene, band: range) -> str:
    """Return a band as SVG. The CSS variable `--apart` moves each digit and each mark."""
    across, down = (_ACROSS, _DOWN) if scene.lines else (0, 0)

    def moving(kind: str, column: int, line: int, items: Iterable[Shape | Label]) -> str:
        x, y = (column - (band.start + band.stop - 1) / 2) * across, (line - 1) * down
        return f'<g class="{kind}" style="--x:{x:g}px;--y:{y}px">{elements(items)}</g>'

    parts = [f'<g class="picture">{elements(lattice_shapes(0, 0, scene, band))}</g>']
    for line, color in enumerate(LINE_COLORS[: len(scene.lines)]):
        for column in band:
            strokes = scene.strokes(line, column)
            shapes = digit((column - band.start) * UNIT, line * UNIT, strokes, color)
            parts.append(moving("digit", column, line, shapes))
    for segment in scene.segments(band):
        if segment.sign:
            mark = segment_mark(-band.start * UNIT, 0, segment, band)
            parts.append(moving("mark", *_carrier(band, segment), mark))
    parts += [moving("mark", column, 2, [label]) for column, label in column_numbers(0, 0, band)]

    left, top = _EDGE + across * (len(band) - 1) / 2, _EDGE + down
    width, height = len(band) * UNIT + 2 * left, 4 * UNIT + 2 * top + _NUMBERS
    full = _BAND * (UNIT + across) - across + 2 * _EDGE
    return (
        f'<svg class="paper" viewBox="{-left:g} {-top} {width:g} {height}" role="img"'
        f' style="--share:{width / full:.4f}" aria-label="Columns {band[0]} to {band[-1]}">'
        + "\n".join(parts)
        + "</svg>"
    )


def _carrier(band: range, segment: Segment) -> tuple[int, int]:
    """Return the column and the line of the digit with which a segment's mark moves."""
    line = segment.lines[0] if segment.lines else min(max(segment.row - 1, 0) // 2, 2)
    return max(band[0], min(segment.column, band[-1])), line


def _numbers(scene: Scene) -> str:
    if not scene.lines or len(scene.lines[0]) <= SHORT:
        return ""
    columns = scene.columns if len(scene.lines[0]) > _MOST_DIGITS else range(len(scene.lines[0]))
    rows = [
        f"<dt>{name}</dt><dd>{line[columns.start : columns.stop]}</dd>"
        for name, line in zip(LINE_NAMES, scene.lines, strict=True)
    ]
    heading = f"<h2>The numbers, in columns {columns[0]} to {columns[-1]}</h2>"
    return f'<section>{heading}\n<dl id="numbers">{"".join(rows)}</dl></section>'
