"""Decide which kind of text a file of boards is, and say so where it could be two."""

from __future__ import annotations

from itertools import islice

from unstamp.errors import InputError
from unstamp.flip.board import DIGITS, MOST_CELLS, MOST_SIDE
from unstamp.flip.formats.contest import Datasets
from unstamp.flip.formats.grid import from_nested, read_grid, read_sized
from unstamp.reading.cells import SPELLINGS, fields_of
from unstamp.reading.nested import from_json, is_json
from unstamp.reading.sheet import Sheet
from unstamp.reading.source import natural

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from unstamp.flip.board import Board
    from unstamp.reading.source import Note

_OR_GRID = "--format grid reads it as one board"


def read_text(text: bytes, format: str | None, note: Note, single: bool = False) -> Iterable[Board]:
    """Return the boards in plain text. `single` says that the caller means one board."""
    sheet = Sheet(text, art=True)
    kind = format or _kind(sheet, single)
    if kind == "contest":
        return Datasets(sheet).boards(note, trust_lines=format is None)
    if kind == "sized":
        return [read_sized(sheet)]
    if kind == "json":
        return [from_json(sheet, MOST_CELLS, from_nested)]
    if kind == "either":
        return _grid_or_contest(sheet, note, single)
    board = read_grid(sheet, format, note)
    if not format and not sheet.heading and board.rows > 1 and _may_be_header(sheet):
        note("took the 0,1 on the first line for cells; --format header takes it for a header")
    return [board]


def _may_be_header(sheet: Sheet) -> bool:
    """Whether the first line is what a data frame of two columns writes as its header."""
    return next(sheet.lines())[1].strip() == b"0,1"


def _kind(sheet: Sheet, single: bool) -> str:
    """Tell the kind by the first two lines. Only a start of `1` can leave it open."""
    if is_json(sheet):
        return "json"
    first, second, *_ = [*sheet.head(2), []]
    size = natural(first[0])
    if size is None:
        is_cells = sheet.art or len(first) > 1 or SPELLINGS[first[0]] or len(first[0]) > 4
        return "grid" if is_cells or (len(second) == 1 and len(second[0]) > 1) else "contest"
    if len(first) == 1 and len(first[0]) > 1 and not first[0].strip(DIGITS):
        return _packed_or_contest(first[0], size, second, sheet.first_number, single)
    if len(first) == 2 and _is_size_line(sheet, size, natural(first[1])):
        return "sized"
    if size == 0:
        return "either" if len(first) == 1 else "grid"
    if size == 1:
        return "either"
    packed = len(first) == len(second) == 1 and 1 < len(first[0]) == len(second[0]) != size
    numbered = len(first) > 2 and all(field.isdigit() and field.strip(DIGITS) for field in first)
    indexed = len(first) > 1 and sheet.heading and sheet.labels(lambda _: None)[1]
    return "grid" if packed or (numbered and second) or indexed else "contest"


def _packed_or_contest(
    digits: bytes, size: int, second: list[bytes], line: int, single: bool
) -> str:
    """Tell a packed row such as 110 from the size 110."""
    if digits.startswith(b"0") or size > MOST_SIDE:
        spaced = len(second) > 1 and not digits.startswith(b"0")
        return "contest" if spaced and len(second) != len(digits) else "grid"
    if not second and not single:
        cause = f"the input ends after the size {size}; if that is a row, {_OR_GRID}"
        raise InputError(cause, line)
    is_row = not second or (len(second) == 1 and 1 < len(second[0]) != size)
    return "grid" if is_row else "contest"


def _is_size_line(sheet: Sheet, rows: int, columns: int | None) -> bool:
    """Whether two numbers on the first line are `rows columns`."""
    if not rows or not columns:
        return False
    if columns > 1:
        return (rows, columns) != (1, 2) or len(sheet.head(3)) < 3  # Else it is a header.
    if rows > MOST_CELLS:
        return True
    below = [fields_of(line) for _, line in islice(sheet.lines(), 1, rows + 2)]
    # `1 1` above a lone 0 is also a complete contest file.
    return len(below) == rows and all(len(row) == 1 for row in below) and below != [[b"0"]]


def _grid_or_contest(sheet: Sheet, note: Note, single: bool) -> Iterable[Board]:
    """Read a text whose first value could be a cell, or the size 1, or the closing 0."""
    notes: list[str] = []
    try:
        board = read_grid(sheet, None, notes.append)
    except InputError as error:
        if "limit" in error.cause:
            raise
        return _contest_unless_broken_grid(sheet, error, note)
    is_line = min(board.rows, board.columns) == 1
    if not single and (is_line or notes):
        datasets = Datasets(sheet)
        if datasets.whole:
            note(f"read as a contest file; {_OR_GRID}" if not notes else "read as a contest file")
            return datasets.boards(note, trust_lines=False)
        if (
            datasets.cut_short
            and datasets.error
            and not sheet.labels(lambda _: None)[0]
            and not notes
        ):
            datasets.error.cause += f"; if this is not a contest file, {_OR_GRID}"
            return datasets.boards(note, trust_lines=False)
        if datasets.leftover and sheet.head(1)[0][0] == b"1":
            notes.append(
                f"read as one {board.rows}x{board.columns} board, because data follows what would"
                " be the closing 0; --format contest reads it as datasets"
            )
    for message in notes:
        note(message)
    return [board]


def _contest_unless_broken_grid(sheet: Sheet, error: InputError, note: Note) -> Iterable[Board]:
    """Go by the layout, since a grid with one slip can happen to be a run of 1x1 datasets."""
    datasets = Datasets(sheet)
    widths = [len(fields_of(line)) for _, line in sheet.lines()]
    only_cells = not sheet.body().translate(None, b'01 \t\n,;"')
    even = len(set(widths)) == 1
    if len(widths) > 1 and widths[0] > 1:
        looks_like_grid = even or (only_cells and (max(widths) > 2 or not datasets.whole))
        if looks_like_grid and datasets.closed and datasets.whole:
            note(f"read as a contest file (--format contest), since as a grid: {error}")
        elif looks_like_grid or (datasets.error and widths[0] == widths[1]):
            if datasets.whole:
                error.cause += " (--format contest reads the file as datasets)"
            raise error
        elif widths == [2, 1] and datasets.whole:
            note("read as a contest file; --format sized takes the first line for a size")
    return datasets.boards(note, trust_lines=True)
