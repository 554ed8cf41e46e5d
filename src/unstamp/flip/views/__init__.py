"""Pictures of a board and its flips."""

from __future__ import annotations

from collections.abc import Iterable

from unstamp.drawing import Drawing
from unstamp.drawing.figure import Figure
from unstamp.errors import InputError
from unstamp.flip.solution import Solution
from unstamp.flip.views.figure import flip_figure
from unstamp.flip.views.page import flip_page
from unstamp.flip.views.terminal import flip_lines


class _FlipDrawing(Drawing):
    def __init__(self, solution: Solution, title: str) -> None:
        super().__init__(title)
        self._solution = solution

    def _lines(self, width: int, color: bool, unicode: bool) -> Iterable[str]:
        return flip_lines(self._solution, self._title, width, color, unicode)

    def _figure(self) -> Figure:
        return flip_figure(self._solution, self._title)

    def html(self) -> str:
        return flip_page(self._solution, self._title)


def draw(solution: Solution, *, title: str = "") -> Drawing:
    """Draw a solution: the board with each flip in turn.

    >>> from unstamp import flip
    >>> print(flip.draw(flip.solve(["111", "101"])).text(unicode=False))
    2 flips on 2x3, proven shortest
    <BLANKLINE>
    flip 1   flip 2   clear
    XXXXXX   . . .    . . .
    XXooXX   . XX.    . . .
    <BLANKLINE>
    ## one, . zero; inside the flip: XX one, oo zero
    """
    if not isinstance(solution, Solution):
        raise InputError(f"draw takes the result of flip.solve, not {type(solution).__name__}")
    return _FlipDrawing(solution, title)
