"""The boards on the way from the input to the clear one."""

from __future__ import annotations

from collections.abc import Iterator

from unstamp.flip.board import Board, from_number
from unstamp.flip.replay import flipped
from unstamp.flip.solution import Rectangle, Solution


def steps(solution: Solution) -> Iterator[tuple[str, Board, Rectangle | None]]:
    """Yield a caption, the board and the flip about to be made; and last, the clear board."""
    rows, columns = solution.rows, solution.columns
    cells = flipped(rows, columns, solution.rectangles)
    for number, rectangle in enumerate(solution.rectangles, 1):
        yield f"flip {number}", from_number(cells, rows, columns), rectangle
        cells ^= flipped(rows, columns, [rectangle])
    yield "clear", from_number(cells, rows, columns), None
