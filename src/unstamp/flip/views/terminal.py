"""The flips as panels of text, side by side."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from unstamp.drawing.terminal import RED, paint, paragraphs
from unstamp.flip.board import Board
from unstamp.flip.formats.answers import headline
from unstamp.flip.solution import Rectangle, Solution
from unstamp.flip.views.steps import steps

_GAP = 3
_MOST_LINES = 400
_TALLEST = 60
# Zero and one outside the flip, then zero and one inside it.
_GLYPHS = {True: ("· ", "██", "░░", "▓▓"), False: (". ", "##", "oo", "XX")}


def flip_lines(
    solution: Solution, title: str, width: int, color: bool, unicode: bool
) -> Iterator[str]:
    """Yield the lines of the drawing."""
    glyphs = _GLYPHS[unicode]
    # A character is twice as tall as it is wide: a cell takes two, or a block takes one.
    block = (1, 1)
    if 2 * solution.columns > width or solution.rows > 2 * _TALLEST:
        across = max(-(-solution.columns // width), -(-solution.rows // (2 * _TALLEST)))
        block = min(2 * across, solution.rows), min(across, solution.columns)
        glyphs = glyphs[0][0], glyphs[1][0], glyphs[2][0], glyphs[3][0]
    inner = -(-solution.columns // block[1]) * len(glyphs[0])
    panel_width = max(inner, len(f"flip {solution.count}"))
    abreast = max(1, (width + _GAP) // (panel_width + _GAP))
    most = abreast * max(1, _MOST_LINES // (solution.rows // block[0] + 3))

    yield from paragraphs(width, title, headline(solution))
    shown = islice(steps(solution), most)
    while row := list(islice(shown, abreast)):
        yield ""
        yield (" " * _GAP).join(caption.ljust(panel_width) for caption, _, _ in row)
        panels = [_panel(board, flip, block, glyphs, color) for _, board, flip in row]
        yield from map((" " * (panel_width - inner + _GAP)).join, zip(*panels, strict=True))
    yield ""
    zero, one, zero_inside, one_inside = map(str.strip, glyphs)
    notes = [f"{one} one, {zero} zero; inside the flip: {one_inside} one, {zero_inside} zero"]
    if block != (1, 1):
        notes.append(f"A character shows the majority of {block[0]}x{block[1]} cells.")
    if most < solution.count:
        notes.append(f"The first {most} flips are shown; an HTML drawing steps through all.")
    yield from paragraphs(width, *notes)


def _panel(
    board: Board,
    flip: Rectangle | None,
    block: tuple[int, int],
    glyphs: tuple[str, ...],
    color: bool,
) -> Iterator[str]:
    top, left, bottom, right = flip or (0, 0, 0, 0)
    tall, wide = block
    for y in range(0, board.rows, tall):
        lines = board.lines[y : y + tall]
        before, inside, after = "", "", ""
        for x in range(0, board.columns, wide):
            ones = sum(line.count(b"1", x, x + wide) for line in lines)
            dark = 2 * ones >= len(lines) * min(wide, board.columns - x)
            if y < bottom and top < y + tall and x < right and left < x + wide:
                inside += glyphs[2 + dark]
            elif inside:
                after += glyphs[dark]
            else:
                before += glyphs[dark]
        yield before + paint(inside, RED, color) + after
