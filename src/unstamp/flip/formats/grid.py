"""One board as a list of rows: bare, below a size line, or with a spreadsheet's labels."""

from __future__ import annotations

from unstamp.errors import InputError
from unstamp.flip.board import DIGITS, MOST_CELLS, Board, check_size, from_cells, from_rows
from unstamp.flip.formats.accounting import check_gaps, check_header, check_skipped, refuse_dots
from unstamp.reading.cells import cells_of, fields_of
from unstamp.reading.kinds import BLANK, counts_up
from unstamp.reading.labels import labels_of, unlabelled_rows
from unstamp.reading.nested import items_of, nested_rows
from unstamp.reading.source import encoded, natural, warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from unstamp.reading.sheet import Line, Sheet
    from unstamp.reading.source import Note


def from_nested(given: object) -> Board:
    """Return the board whose rows are strings, perhaps of art, or sequences of values."""
    rows = list(items_of(given, "rows"))
    if rows and all(isinstance(row, (str, bytes)) for row in rows):
        lines = [encoded(row) if isinstance(row, str) else row for row in rows]
        text = b"\n".join([*lines, b""]).decode(errors="replace").encode()
        if text.count(b"\n") == len(rows) and b"0" not in text and b"1" not in text:
            from unstamp.flip.formats.art import Art, is_art

            if is_art(text):
                rows = Art(text, None, 1, warn).text.split(b"\n")
    return from_rows((None, row) for row in nested_rows(rows, DIGITS))


def read_grid(sheet: Sheet, format: str | None, note: Note) -> Board:
    """Read each line of data as a row, and account for all the other lines."""
    header, index = labels_of(sheet, format, note)
    numbers: list[int] = []

    def rows() -> Iterator[Line]:
        for number, row in _rows(unlabelled_rows(sheet, header, index, guessed=format is None)):
            if not numbers and len(sheet.text) > MOST_CELLS:
                _refuse_early(sheet, len(row))
            numbers.append(number)
            yield number, row

    if header and len(sheet.head(2)) == 1:
        raise InputError("there are no rows below the header", sheet.first_number)
    board = from_rows(rows())

    skipped, first = list(sheet.skipped()), next(sheet.lines())
    if header:
        check_header(first, True, board.columns, index, note)
    elif sheet.heading:
        heading = max(number for number, line in skipped if line == sheet.heading)
        check_header((heading, sheet.heading), False, board.columns, index, note)
        if format not in (None, "grid") or (index and counts_up(fields_of(sheet.heading)[1:])):
            skipped.remove((heading, sheet.heading))
    check_skipped(skipped, first, board.columns, note)
    check_gaps(numbers, skipped, note)
    if (
        format is None
        and not sheet.heading
        and first[1] == b"0,1"
        and not header
        and board.rows > 1
    ):
        note("took the 0,1 on the first line for cells; --format header takes it for a header")
    return board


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
    size = [natural(field) for field in fields_of(line[:200])]
    if len(size) != 2 or size[0] is None or size[1] is None:
        raise InputError("expected a line with the numbers of rows and of columns", number)
    rows, columns = size[0], size[1]
    check_size(rows, columns, number)
    if len(sheet.head(2)) == 1:
        raise InputError(f"the size line says {rows}x{columns}, but no cells follow", number)
    board = from_rows(_rows(lines))
    if (board.rows, board.columns) == (rows, columns):
        return board
    if (board.rows, board.columns) == (1, rows * columns):
        return from_cells(board.lines[0], columns)
    found = f"{board.rows}x{board.columns}"
    raise InputError(f"the size line says {rows}x{columns}, but {found} cells follow", number)


def _rows(lines: Iterable[Line]) -> Iterator[Line]:
    """Yield the cells of each line. All must start in the same column of the spreadsheet."""
    margin = None
    for number, line in lines:
        content = line.lstrip(BLANK)
        ignored = b" \"'\t" if b" " in content.rstrip()[:4] else b" \"'"
        empty = len(line[: len(line) - len(content)].translate(None, ignored))
        if margin not in (None, empty):
            raise InputError("an empty cell starts this row or the one above; write 0", number)
        margin = empty
        refuse_dots(content, number)
        yield number, cells_of(content, DIGITS, number)
