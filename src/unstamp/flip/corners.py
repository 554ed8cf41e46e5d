"""The odd corners of a board: the lattice points with an odd number of ones around them."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from unstamp.flip.board import Board
    from unstamp.flip.solution import Rectangle


def corner_bits(board: Board) -> int:
    """Return the odd corners as one number whose binary digits are the lattice in reading order."""
    cells = int(b"0".join(board.lines), 2)
    cells ^= cells << 1
    return cells ^ (cells << (board.columns + 1))


def corner_rows(board: Board) -> Iterator[int]:
    """Yield the odd corners of each horizontal line, as binary digits from the left."""
    above = 0
    for line in (*board.lines, b"0"):
        below = int(line, 2)
        yield above ^ below ^ ((above ^ below) << 1)
        above = below


def corner_bound(board: Board) -> int:
    """Return the flips that it takes at least, since each removes at most four odd corners."""
    return (corner_bits(board).bit_count() + 3) // 4


def odd_corners(board: Board) -> Iterator[tuple[int, int]]:
    """Yield the (y, x) of each odd corner, in reading order."""
    width = board.columns + 1
    digits = f"{corner_bits(board):0{(board.rows + 1) * width}b}"
    place = digits.find("1")
    while place >= 0:
        yield divmod(place, width)
        place = digits.find("1", place + 1)


def sweep(board: Board) -> tuple[Rectangle, ...]:
    """Return flips that clear the board with no search: one for each two corners in a row."""
    corners = odd_corners(board)
    pairs = zip(corners, corners, strict=True)
    return tuple((y, left, board.rows, right) for (y, left), (_, right) in pairs if y < board.rows)
