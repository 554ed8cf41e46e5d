"""One board as a list of rows: bare, below a size line, or with a spreadsheet's labels."""

from __future__ import annotations

from itertools import chain

from unstamp.errors import InputError
from unstamp.flip.board import ART, DIGITS, MOST_CELLS, Board, check_size, from_cells, from_rows
from unstamp.reading.cells import cells_of, fields_of
from unstamp.reading.kinds import BLANK
from unstamp.reading.labels import unlabelled_rows
from unstamp.reading.nested import nested_rows
from unstamp.reading.source import natural

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from unstamp.reading.sheet import Line, Sheet
    from unstamp.reading.source import Note


def from_nested(rows: object) -> Board:
    """Return the board whose rows are strings, or sequences of values."""
    return from_rows((None, row) for row in nested_rows(rows, DIGITS, ART))


def read_grid(sheet: Sheet, format: str | None, note: Note) -> Board:
    """Read each line of data as a row."""
    rows = _rows(sheet, unlabelled_rows(sheet, format, note))
    first = next(rows, None)
    if first is None:
        raise InputError("there are no rows below the header", sheet.first_number)
    if len(sheet.text) > MOST_CELLS:
        _refuse_early(sheet, len(first[1]))
    return from_rows(chain([first], rows))


def _refuse_early(sheet: Sheet, columns: int) -> None:
    """Refuse a text whose lines and whose length both promise too many rows."""
    text, start = sheet.text, sheet.start
    by_length = (len(text) - start) // (len(next(sheet.lines())[1]) + 1)
    if by_length * columns > MOST_CELLS:
        by_lines = text.count(b"\n", start) - text.count(b"\n\n", start)
        check_size(max(1, min(by_length, by_lines)), columns, sheet.first_number)


def read_sized(sheet: Sheet) -> Board:
    """Read a line of `rows columns`, then the rows, or all of the cells on one line."""
    lines = sheet.lines()
    number, line = next(lines)
    size = [natural(field) for field in fields_of(line)]
    if len(size) != 2 or size[0] is None or size[1] is None:
        raise InputError("expected a line with the numbers of rows and of columns", number)
    rows, columns = size[0], size[1]
    check_size(rows, columns, number)
    below = _rows(sheet, lines)
    first = next(below, None)
    board = first and from_rows(chain([first], below))
    if board and (board.rows, board.columns) in ((rows, columns), (1, rows * columns)):
        return board if board.rows == rows else from_cells(board.lines[0], columns)
    found = f"{board.rows}x{board.columns}" if board else "no"
    raise InputError(f"the size line says {rows}x{columns}, but {found} cells follow", number)


def _rows(sheet: Sheet, lines: Iterable[Line]) -> Iterator[Line]:
    """Yield the cells of each line. All must start in the same column of the spreadsheet."""
    alphabet, margin = ART if sheet.art else DIGITS, None
    for number, line in lines:
        content = line.lstrip(BLANK)
        ignored = b" \"'\t" if b" " in content.rstrip()[:4] else b" \"'"
        empty = len(line[: len(line) - len(content)].translate(None, ignored))
        if margin not in (None, empty):
            raise InputError("an empty cell starts this row or the one above; write 0", number)
        margin = empty
        yield number, cells_of(content, alphabet, number)
