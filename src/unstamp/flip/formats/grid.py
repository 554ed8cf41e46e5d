"""One board as a list of rows: bare, below a size line, or with a spreadsheet's labels."""

from __future__ import annotations

from itertools import islice

from unstamp.errors import InputError
from unstamp.flip.board import DIGITS, MOST_CELLS, Board, check_size, from_cells, from_rows
from unstamp.reading.cells import BLANKS, cells_of, fields_of
from unstamp.reading.lines import BLANK
from unstamp.reading.nested import items_of, nested_rows
from unstamp.reading.source import encoded, natural, warn
from unstamp.reading.table import borders, counts_up
from unstamp.reading.unused import grid_doubts, row_doubts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from unstamp.reading.lines import Line, Sheet
    from unstamp.reading.table import Labels

_FIRST_ROWS = 1000  # A text with so many even rows is a grid, and not a contest file.


class Reading:
    """What one reader made of a text: boards, doubts about them, and the error that ended it."""

    def __init__(
        self,
        boards: Iterable[Board] = (),
        doubts: Sequence[str] = (),
        error: InputError | None = None,
    ) -> None:
        """Keep the parts."""
        self.boards, self.doubts, self.error = boards, list(doubts), error


def from_nested(given: object) -> Board:
    """Return the board whose rows are strings, perhaps of art, or sequences of values."""
    rows = list(items_of(given, "rows"))
    if rows and all(isinstance(row, (str, bytes)) for row in rows):
        lines = [encoded(row) if isinstance(row, str) else row for row in rows]
        text = b"\n".join([*lines, b""]).decode(errors="replace").encode()
        if text.count(b"\n") == len(rows) and b"0" not in text and b"1" not in text:
            from unstamp.flip.formats.art import Art, marks_of

            if marks := marks_of(text, None):
                art = Art(text, marks, None, 1)
                rows = art.text.split(b"\n")
                for doubt in art.doubts:
                    warn(doubt)
    return from_rows((None, row) for row in nested_rows(rows, DIGITS))


def read_grid(sheet: Sheet, labels: Labels, format: str | None) -> Reading:
    """Read each row. With no size to check against, account for all the other lines."""
    first = next(sheet.rows())[1]
    if len(sheet.text) > MOST_CELLS:  # Do not go through millions of rows only to refuse them.
        columns = from_rows(_cells(islice(labels.rows(), _FIRST_ROWS))).columns
        if columns * _FIRST_ROWS < MOST_CELLS:
            check_size(sheet.count_rows() - labels.header, columns, sheet.first_number)
    board = from_rows(_cells(labels.rows()))
    is_header = format not in (None, "grid")
    is_header |= labels.index and counts_up(fields_of(sheet.heading[1])[1:])
    between = [number for kind, (number, _) in sheet.others() if kind != BLANK]
    doubts = labels.doubts + labels.header_doubts(board.columns)
    doubts += grid_doubts(sheet, board.columns, is_header)
    if _may_be_drawn_in_ones(sheet):
        doubts.append("took the spaces for separators; --ones 1 takes them for cells")
    doubts += gap_doubts([number for number, _ in labels.rows()], between)
    if first == b"0,1" and board.rows > 1 and not (format or sheet.heading[1] or labels.header):
        doubts.append("took the first line, 0,1, for cells; --format header takes it for a header")
    return Reading([board], doubts)


def _may_be_drawn_in_ones(sheet: Sheet) -> bool:
    """Whether the rows have only ones and spaces, and are not all spaced alike."""
    if sheet.text.find(b"0", sheet.start) >= 0:
        return False
    lines = [line for line in sheet.text[sheet.start :].split(b"\n") if line[:1] in (b"1", b" ")]
    narrowest = min((len(line.rstrip()) for line in lines if line.strip()), default=0)
    spacings = {line.rstrip() for line in lines if len(line) >= narrowest > 2}
    return len(spacings) > 1 and not b"".join(spacings).strip(b"1 ")


def gap_doubts(numbers: list[int], between: Sequence[int] = ()) -> list[str]:
    """Mention a border between the rows on these lines. One gap at either end is none."""
    found = borders(numbers, between)
    is_crossed = any(numbers[0] < number < numbers[-1] for number in between)
    if not found or (not is_crossed and found in (numbers[:1], numbers[-2:-1])):
        return []
    taken = "the rows above and below were read as one board"
    return [f"line {found[0] + 1}: {taken}; --format grids reads several"]


def shape_doubts(board: Board, lines: int = 1) -> list[str]:
    """Mention one long row whose cells stood on several lines, or could make a square."""
    side = round(board.columns**0.5)
    if board.rows > 1 or (lines == 1 and (side == 1 or side * side != board.columns)):
        return []
    hint = f"they stand on {lines} lines" if lines > 1 else f"they could make {side}x{side}"
    return [f"read the cells as one row, 1x{board.columns}, though {hint}"]


def read_sized(sheet: Sheet) -> Reading:
    """Read a line of `rows columns`, then the rows, or all of the cells on one line."""
    lines = sheet.rows()
    number, line = next(lines)
    size = [natural(field) for field in fields_of(line[:200])]
    if len(size) != 2 or size[0] is None or size[1] is None:
        raise InputError("expected a line with the numbers of rows and of columns", number)
    rows, columns = size[0], size[1]
    check_size(rows, columns, number)
    if len(sheet.head(2)) == 1:
        raise InputError(f"the size line says {rows}x{columns}, but no cells follow", number)
    board = from_rows(_cells(lines))
    if (board.rows, board.columns) not in ((rows, columns), (1, rows * columns)):
        found = f"{board.rows}x{board.columns}"
        raise InputError(f"the size line says {rows}x{columns}, but {found} cells follow", number)
    doubts = row_doubts(sheet, columns, is_packed=len(sheet.head(2)[1]) == 1)
    return Reading([board if board.rows == rows else from_cells(board.lines[0], columns)], doubts)


def _cells(lines: Iterable[Line]) -> Iterator[Line]:
    """Yield the cells of each line. All must start in the same column of the spreadsheet."""
    margin, lines = None, iter(lines)
    for number, line in lines:
        content = line.lstrip(BLANKS)
        ignored = b" \"'\t" if b" " in content.rstrip()[:4] else b" \"'"
        empty = len(line[: len(line) - len(content)].translate(None, ignored))
        if margin not in (None, empty):
            raise InputError("an empty cell starts this row or the one above; write 0", number)
        margin = empty
        try:
            cells = cells_of(content, DIGITS, number)
        except InputError:
            if not _is_map(content.rstrip(), lines):
                refuse_dots(content, number)
            raise
        yield number, cells


def _is_map(row: bytes, below: Iterable[Line]) -> bool:
    """Whether a packed row's dots are cells. A printout has digits, and its dots in one place."""
    if b"..." not in row or len(fields_of(row)) > 1:
        return False
    rows = [row, *(line.strip() for _, line in below)]
    places = {
        tuple(byte == ord(".") for byte in each)
        for each in rows
        if b"." in each and each.strip(b".")
    }
    return len(places) > 1 or bool(row.translate(None, b"01."))


def refuse_dots(text: bytes, line: int) -> None:
    """Refuse a part of a printout from which the middle was left out."""
    if b"..." in text or "…".encode() in text:
        cause = "the printout is shortened with '...', so cells are missing"
        raise InputError(f"{cause}; print or save all of it", line)
