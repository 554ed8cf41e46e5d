"""The verifier of answers: apply the flips and look at what is left. It knows no search."""

from __future__ import annotations

from unstamp._util.memo import Memo
from unstamp._util.record import unchecked
from unstamp.errors import VerificationError, quoted
from unstamp.flip.solution import Solution

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from unstamp.flip.board import Board
    from unstamp.flip.solution import Certificate, Proof, Rectangle

_FEW_CELLS = 256  # Up to here a table of masks is quicker than running sums.


def _outside(rectangle: Rectangle, rows: int, columns: int) -> VerificationError:
    shown = ", ".join(map(quoted, rectangle))
    return VerificationError(f"[{shown}] is not a rectangle on a {rows}x{columns} board")


def _masks(shape: tuple[int, int]) -> Memo[Rectangle, int]:
    """Return the table from a rectangle to its cells, for one shape of board."""
    rows, columns = shape

    def mask(rectangle: Rectangle) -> int:
        top, left, bottom, right = rectangle
        if not (0 <= top < bottom <= rows and 0 <= left < right <= columns):
            raise _outside(rectangle, rows, columns)
        line = "0" * left + "1" * (right - left) + "0" * (columns - right)
        return int(line * (bottom - top), 2) << ((rows - bottom) * columns)

    return Memo(mask, most=4096)


_MASKS: Memo[tuple[int, int], Memo[Rectangle, int]] = Memo(_masks, most=64)


def flipped(rows: int, columns: int, rectangles: Iterable[Rectangle]) -> int:
    """Return the cells flipped an odd number of times, as binary digits in reading order."""
    if rows * columns > _FEW_CELLS:
        return _flipped_by_sums(rows, columns, rectangles)
    masks, cells = _MASKS[rows, columns], 0
    for rectangle in rectangles:
        cells ^= masks[rectangle]
    return cells


def _flipped_by_sums(rows: int, columns: int, rectangles: Iterable[Rectangle]) -> int:
    """Mark where each flip starts and stops, then take running sums along and down."""
    size = rows * columns
    marks = bytearray(b"0") * (size + columns + 1)
    for rectangle in rectangles:
        top, left, bottom, right = rectangle
        if not (0 <= top < bottom <= rows and 0 <= left < right <= columns):
            raise _outside(rectangle, rows, columns)
        top, bottom = top * columns, bottom * columns
        marks[top + left] ^= 1
        marks[top + right] ^= 1
        marks[bottom + left] ^= 1
        marks[bottom + right] ^= 1
    cells = int(marks[:size], 2)
    for shift in (1, columns):
        while shift < size:
            cells ^= cells >> shift
            shift *= 2
    return cells


def check_clears(board: Board, rectangles: Iterable[Rectangle]) -> None:
    """Raise VerificationError unless the flips lie on the board and clear it."""
    left = int(b"".join(board.lines), 2) ^ flipped(board.rows, board.columns, rectangles)
    if left:
        row, column = divmod(board.rows * board.columns - left.bit_length(), board.columns)
        raise VerificationError(f"after the flips, the cell in row {row}, column {column} is 1")


def verified(
    board: Board,
    flips: tuple[Rectangle, ...],
    bound: int,
    proof: Proof,
    certificate: Certificate | None,
) -> Solution:
    """Return a Solution, once its flips clear the board and are no fewer than its bound."""
    check_clears(board, flips)
    count = len(flips)
    if bound > count:
        raise VerificationError(f"a bound of {bound} is above an answer of {count} flips")
    return unchecked(
        Solution,
        rows=board.rows,
        columns=board.columns,
        count=count,
        lower_bound=bound,
        optimal=bound == count,
        rectangles=flips,
        proof=proof,
        certificate=certificate,
    )
