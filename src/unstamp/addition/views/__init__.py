"""Pictures of an overprinted addition and the lines behind it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from unstamp.addition.formats import as_picture
from unstamp.addition.solution import Solution
from unstamp.addition.views.figure import addition_figure
from unstamp.addition.views.page import addition_page
from unstamp.addition.views.scene import Scene
from unstamp.addition.views.terminal import addition_lines
from unstamp.drawing import Drawing
from unstamp.drawing.figure import Figure
from unstamp.errors import InputError

if TYPE_CHECKING:
    from unstamp.addition.formats import PictureLike


class _AdditionDrawing(Drawing):
    def __init__(self, scene: Scene, title: str) -> None:
        super().__init__(title)
        self._scene = scene

    def _lines(self, width: int, color: bool, unicode: bool) -> Iterable[str]:
        return addition_lines(self._scene, self._title, width, color)

    def _figure(self, title: str) -> Figure:
        return addition_figure(self._scene, title)

    @property
    def advice(self) -> tuple[str, ...]:
        return tuple(self._scene.advice)

    def html(self) -> str:
        return addition_page(self._scene, self._title)


def draw(
    solution: Solution | PictureLike,
    *,
    title: str = "",
    start: int | None = None,
    unsolved: bool = False,
) -> Drawing:
    """Draw a picture beside its three lines, or with the columns that make it impossible.

    Of a picture wider than 200, the 200 columns from `start` are drawn: by default the
    first, or those around the first fault. With `unsolved`, the first argument is a picture, and
    is drawn alone, as a puzzle.

    >>> from unstamp import addition
    >>> print(addition.draw(addition.solve(addition.render(37, 34))))
    37 + 34 = 71
    <BLANKLINE>
               _   _
               _|   |
     _ _       _|   |
     _| |      _
     _|_|  +   _| |_|
     _| |      _|   |
      | |      _
           =    |   |
                |   |
    """
    if unsolved:
        picture = solution.picture if isinstance(solution, Solution) else as_picture(solution)
        return _AdditionDrawing(Scene(picture, None, start), title)
    if not isinstance(solution, Solution):
        raise InputError(f"draw takes the result of addition.solve, not {type(solution).__name__}")
    return _AdditionDrawing(Scene(solution.picture, solution, start), title)
