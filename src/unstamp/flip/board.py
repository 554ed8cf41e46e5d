"""A rectangular board of cells that are 0 or 1."""

from __future__ import annotations

from unstamp._util.record import Record, unchecked
from unstamp.errors import InputError, checked_lines, counted, whole_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

MOST_CELLS = 36_000_000
MOST_SIDE = 6000  # Of a square board.

DIGITS = b"01"


class TooLargeError(InputError):
    """A board past the limit."""


class Board(Record):
    """A board, as `read` and `as_board` return it. A bad one raises InputError."""

    rows: int
    columns: int
    lines: tuple[bytes, ...]
    """The rows, each a string of the ASCII digits 0 and 1."""

    def _check(self) -> None:
        rows = whole_number("rows", self.rows, 1)
        columns = whole_number("columns", self.columns, 1)
        check_size(rows, columns)
        lines = checked_lines(self.lines, [columns] * rows, DIGITS)
        vars(self).update(rows=rows, columns=columns, lines=lines)

    def __str__(self) -> str:
        """Return the rows, one to a line."""
        return "\n".join(line.decode() for line in self.lines)

    @property
    def __array_interface__(self) -> dict[str, object]:
        """A copy of the cells as zeros and ones, for `numpy.asarray`."""
        cells = bytearray(b"".join(self.lines)).translate(bytes.maketrans(DIGITS, b"\0\1"))
        return {"version": 3, "shape": (self.rows, self.columns), "typestr": "|u1", "data": cells}


def check_size(rows: int, columns: int, line: int | None = None) -> None:
    """Raise InputError unless a board of this size has cells, and not too many."""
    if rows < 1 or columns < 1:
        raise InputError("a board needs at least one row and one column", line)
    if rows * columns > MOST_CELLS:
        raise TooLargeError(f"the board is larger than the limit of {MOST_CELLS:,} cells", line)


def from_cells(cells: bytes, columns: int) -> Board:
    """Return the board with these ASCII digits, in reading order."""
    lines = tuple([cells[start : start + columns] for start in range(0, len(cells), columns)])
    return unchecked(Board, rows=len(lines), columns=columns, lines=lines)


def from_number(cells: int, rows: int, columns: int) -> Board:
    """Return the board whose cells are the binary digits of a number."""
    return from_cells(f"{cells:0{rows * columns}b}".encode(), columns)


def from_rows(rows: Iterable[tuple[int | None, bytes]]) -> Board:
    """Return the board with these rows, each given with its line in a file, or None."""
    lines: list[bytes] = []
    for number, cells in rows:
        if lines and len(cells) != len(lines[0]):
            cause = f"row {len(lines) + 1} has {counted(len(cells), 'cell')}"
            raise InputError(f"{cause}, but row 1 has {len(lines[0])}", number)
        check_size(len(lines) + 1, len(cells), number)
        lines.append(cells)
    check_size(len(lines), 1)
    return unchecked(Board, rows=len(lines), columns=len(lines[0]), lines=tuple(lines))


def inverted(board: Board) -> Board:
    """Return the board with every cell flipped."""
    swap = bytes.maketrans(b"01", b"10")
    return from_cells(b"".join(board.lines).translate(swap), board.columns)
