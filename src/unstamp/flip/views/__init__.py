"""Pictures of a board and its flips."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from unstamp.drawing import Drawing
from unstamp.drawing.figure import Figure
from unstamp.errors import InputError, VerificationError
from unstamp.flip.explanation import CERTIFICATE_ADVICE
from unstamp.flip.formats import as_board
from unstamp.flip.rendering import render
from unstamp.flip.solution import Solution
from unstamp.flip.verification.given import as_rectangles
from unstamp.flip.views.figure import flip_figure
from unstamp.flip.views.page import flip_page
from unstamp.flip.views.scene import Scene, scene_of, scene_of_answer, scene_of_puzzle
from unstamp.flip.views.terminal import flip_lines

if TYPE_CHECKING:
    from unstamp.flip.formats import BoardLike


class _FlipDrawing(Drawing):
    def __init__(self, scene: Scene, title: str) -> None:
        super().__init__(title)
        self._scene = scene

    def _lines(self, width: int, color: bool, unicode: bool) -> Iterable[str]:
        return flip_lines(self._scene, self._title, width, color, unicode)

    def _figure(self, title: str) -> Figure:
        return flip_figure(self._scene, title)

    @property
    def advice(self) -> tuple[str, ...]:
        why = self._scene.why
        if why and why.reason.endswith(CERTIFICATE_ADVICE):
            return ("solve --certificate writes out the proof of the bound.",)
        return ()

    def html(self) -> str:
        return flip_page(self._scene, self._title)


def draw(
    solution: Solution | BoardLike,
    *,
    title: str = "",
    answer: Solution | Iterable[Iterable[int]] | None = None,
    explain: bool = False,
    unsolved: bool = False,
) -> Drawing:
    """Draw a solution: the board with each flip in turn, or at a few stages if they are many.

    `explain` adds the odd corners, and why the solution is shortest.

    With an `answer`, the first argument is a board, and those rectangles are drawn on it with
    whatever they leave. With `unsolved` it is a board too, and is drawn alone, as a puzzle.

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
    if sum([bool(explain), bool(unsolved), answer is not None]) > 1:
        raise InputError("draw takes only one of answer, explain and unsolved")
    if unsolved and isinstance(solution, Solution):
        solution = render(solution.rows, solution.columns, solution)
    if isinstance(solution, Solution) and answer is None:
        return _FlipDrawing(scene_of(solution, explain), title)
    if unsolved and not isinstance(solution, Solution):
        return _FlipDrawing(scene_of_puzzle(as_board(solution)), title)
    if answer is None or isinstance(solution, Solution):
        raise InputError("draw takes the result of flip.solve, or else a board and an answer")
    try:
        rectangles = as_rectangles(answer.rectangles if isinstance(answer, Solution) else answer)
        return _FlipDrawing(scene_of_answer(as_board(solution), rectangles), title)
    except VerificationError as error:
        raise InputError(str(error)) from None
