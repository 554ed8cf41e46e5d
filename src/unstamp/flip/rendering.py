"""Make the board that some flips give."""

from __future__ import annotations

from unstamp.errors import InputError, VerificationError, whole_number
from unstamp.flip.board import Board, check_size, from_number
from unstamp.flip.solution import Solution
from unstamp.flip.verification.given import as_rectangles
from unstamp.flip.verification.rectangles import flipped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


def render(rows: int, columns: int, rectangles: Iterable[Iterable[int]] | Solution) -> Board:
    """Return the board that some flips make of a clear one. Raises InputError for a bad one.

    >>> print(render(2, 3, [(0, 0, 2, 2), (1, 1, 2, 3)]))
    110
    101
    """
    rows, columns = whole_number("rows", rows, 1), whole_number("columns", columns, 1)
    check_size(rows, columns)
    if isinstance(rectangles, Solution):
        rectangles = rectangles.rectangles
    try:
        return from_number(flipped(rows, columns, as_rectangles(rectangles)), rows, columns)
    except VerificationError as error:
        raise InputError(str(error)) from None
