"""The flips as panels of text: one for each flip, or else a few stages on one screen."""

from __future__ import annotations

import math
from collections.abc import Iterator

from unstamp.drawing.terminal import RED, paint, paragraphs
from unstamp.flip.board import Board
from unstamp.flip.explanation import lines_of
from unstamp.flip.formats.answers import flips
from unstamp.flip.views.scene import MOST_STEPS, Panel, Scene

_GAP = 3
_MOST_LINES = 150  # Of steps. Any board of 8x8 fits, at 80 columns.
_SCREEN = 17  # Lines for the stages with their captions, so that all fits in 24.
_STAGES = 3
# A character is twice as tall as it is wide, so a cell takes two.
# Zero and one outside the flip, then zero and one inside it.
_GLYPHS = {True: ("· ", "██", "░░", "▓▓"), False: (". ", "##", "oo", "XX")}
_SHADES = {True: "·░▒▓█", False: ".:+*#"}  # From no ones to all ones.

Block = tuple[str, list[str], int]
"""A caption, the lines below it, and their width on the screen."""


def flip_lines(scene: Scene, title: str, width: int, color: bool, unicode: bool) -> Iterator[str]:
    """Yield the lines of the drawing."""
    yield from paragraphs(width, title, scene.headline)
    count = len(scene.rectangles)
    abreast = (width + _GAP) // (max(2 * scene.columns, len("flip 10")) + _GAP)
    if (
        count <= MOST_STEPS
        and (scene.why is None or scene.why.is_small)
        and abreast
        and math.ceil((count + 1) / abreast) * (scene.rows + 2) <= _MOST_LINES
    ):
        yield from _steps(scene, width, color, _GLYPHS[unicode])
    else:
        yield from _stages(scene, width, _SHADES[unicode])
    if scene.why:
        yield ""
        yield from lines_of(scene.why, width)


def _side_by_side(blocks: list[Block], width: int) -> Iterator[str]:
    pitch = max(max(len(caption), wide) for caption, _, wide in blocks) + _GAP
    abreast = max(1, (width + _GAP) // pitch)
    for first in range(0, len(blocks), abreast):
        captions, panels, widths = zip(*blocks[first : first + abreast], strict=True)
        yield ""
        if any(captions):
            yield "".join(caption.ljust(pitch) for caption in captions)[:width]
        yield from map((" " * (pitch - widths[0])).join, zip(*panels, strict=True))


def _steps(scene: Scene, width: int, color: bool, glyphs: tuple[str, ...]) -> Iterator[str]:
    blocks = [
        (panel.caption, list(_cells(panel, glyphs, color)), 2 * scene.columns)
        for panel in scene.steps()
    ]
    yield from _side_by_side(blocks, width)
    zero, one, zero_inside, one_inside = map(str.strip, glyphs)
    yield ""
    inside = f"; inside the flip: {one_inside} one, {zero_inside} zero" if scene.rectangles else ""
    yield from paragraphs(width, f"{one} one, {zero} zero{inside}")


def _cells(panel: Panel, glyphs: tuple[str, ...], color: bool) -> Iterator[str]:
    top, left, bottom, right = panel.flip or (0, 0, 0, 0)
    outside = {ord("0"): glyphs[0], ord("1"): glyphs[1]}
    inside = {ord("0"): glyphs[2], ord("1"): glyphs[3]}
    for y, line in enumerate(map(bytes.decode, panel.board.lines)):
        if top <= y < bottom:
            flipped = paint(line[left:right].translate(inside), RED, color)
            yield line[:left].translate(outside) + flipped + line[right:].translate(outside)
        else:
            yield line.translate(outside)


def _stages(scene: Scene, width: int, shades: str) -> Iterator[str]:
    """Show the stages in a row or in a column, whichever leaves them larger."""
    panels = scene.stages(_STAGES if scene.left else _STAGES + 1)
    if not scene.left and len(panels) > 1:
        panels.pop()  # A clear board would show nothing.
    if scene.why:
        panels[1:] = [scene.odd_corners()]
    in_a_row = max(1, (width + _GAP) // len(panels) - _GAP), _SCREEN - 2
    in_a_column = width, _SCREEN // len(panels) - 2
    side = min(  # How many cells a character is wide.
        max(scene.columns / across, scene.rows / (2 * down), 0.5)
        for across, down in (in_a_row, in_a_column)
    )
    across, down = max(1, int(scene.columns / side)), max(1, int(scene.rows / (2 * side)))
    blocks = [
        (each.caption, list(_shaded(each.board, across, down, shades)), across) for each in panels
    ]
    has_room_for_each_corner = across == 2 * scene.columns and across < width
    if scene.why and has_room_for_each_corner:
        points = {ord("0"): "  ", ord("1"): "o "}
        lattice = [line.decode().translate(points)[:-1] for line in panels[1].board.lines]
        board = [line + " " for line in [*blocks[0][1], " " * across]]
        blocks = [(panels[0].caption, board, across + 1), (panels[1].caption, lattice, across + 1)]
    yield from _side_by_side(blocks, width)
    is_cleared = not (scene.left or scene.is_puzzle)
    ending = f" After {flips(len(scene.rectangles))} the board is clear." if is_cleared else ""
    yield ""
    yield from paragraphs(
        width,
        f"{shades[0]} no ones, {shades[1:-1]} some, {shades[-1]} all.{ending}",
        "" if scene.is_puzzle else "To step through every flip, draw to a file: -o flips.html",
    )


def _shaded(board: Board, across: int, down: int, shades: str) -> Iterator[str]:
    """Yield a board reduced to so many characters. Not even a single one goes unseen."""

    def parts(cells: int, count: int) -> list[tuple[int, int]]:
        starts = [part * cells // count for part in range(count + 1)]
        return [(starts[part], max(starts[part + 1], starts[part] + 1)) for part in range(count)]

    for top, bottom in parts(board.rows, down):
        characters = []
        for left, right in parts(board.columns, across):
            ones = sum(line.count(b"1", left, right) for line in board.lines[top:bottom])
            share = ones / ((bottom - top) * (right - left))
            characters.append(shades[-1] if share == 1 else shades[math.ceil(share * 3)])
        yield "".join(characters)
