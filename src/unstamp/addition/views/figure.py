"""The picture beside its three lines as a figure, in bands; and the font as a figure."""

from __future__ import annotations

from dataclasses import replace

from unstamp.addition.font import Font
from unstamp.addition.verification.overprint import PLACES
from unstamp.addition.views.scene import Scene
from unstamp.addition.views.shapes import LINE_COLORS, UNIT, digit, legend, picture_shapes
from unstamp.drawing.figure import FAINT, INK, LETTER_WIDTH, MARGIN, Figure, Label, Shape

_PITCH, _LEADING = UNIT + 16, 2 * UNIT + 18  # Of the clean digits.
_BETWEEN = 76
_LEFT = MARGIN + 8


def addition_figure(scene: Scene, title: str) -> Figure:
    """Lay the bands out below the summary."""
    bands = scene.bands(20 if scene.lines else 40)
    beside = _LEFT + len(bands[0]) * UNIT + _BETWEEN
    right = beside + len(bands[0]) * _PITCH if scene.lines else beside - _BETWEEN + 8
    figure = Figure(max(right + MARGIN, 420), scene.summary)
    figure.write(title, 16, INK)
    figure.write(scene.summary, 14)
    for repair in scene.repairs:
        figure.write(repair, 14, INK)
    height = 2 * _LEADING + 2 * UNIT if scene.lines else 4 * UNIT
    for band in bands:
        top = figure.height + 18
        figure.items += picture_shapes(_LEFT, top + height / 2 - 2 * UNIT, scene, band)
        for line, sign in enumerate(" +="[: len(scene.lines)]):
            y = top + line * _LEADING
            figure.items.append(Label(beside - 28, y + UNIT + 9, sign, 26, centred=True))
            for offset, column in enumerate(band):
                strokes = scene.strokes(line, column)
                figure.items += digit(beside + offset * _PITCH, y, strokes, LINE_COLORS[line])
        figure.height = top + height + 32
    _add_legend(figure, scene)
    return figure


def _add_legend(figure: Figure, scene: Scene) -> None:
    x: float = _LEFT
    for sample, name in legend(scene):
        width = 42 + LETTER_WIDTH * 11 * len(name)
        if x + width > figure.width:
            x, figure.height = _LEFT, figure.height + 22
        y = figure.height + 10
        figure.items += [_moved(item, x, y) for item in (*sample, Label(13, 4.5, name))]
        x += width
    figure.height += 16 + MARGIN


def _moved(item: Shape | Label, x: float, y: float) -> Shape | Label:
    if isinstance(item, Label):
        return replace(item, x=item.x + x, y=item.y + y)
    return replace(item, points=tuple((across + x, down + y) for across, down in item.points))


def font_figure(font: Font) -> Figure:
    """Return the ten digits in a row."""
    figure = Figure(10 * (_PITCH + 8), "The digits 0 to 9", 2 * UNIT + 24)
    for value, segments in enumerate(font.digits):
        for name, stroke in PLACES.items():
            color = INK if name in segments else FAINT
            figure.items += digit(12 + value * (_PITCH + 8), 12, [stroke], color)
    return figure
