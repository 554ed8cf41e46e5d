"""Decide which kind of text a file of boards is, and say so where it could be two."""

from __future__ import annotations

from itertools import islice

from unstamp.errors import InputError
from unstamp.flip.board import DIGITS, MOST_CELLS, MOST_SIDE, TooLargeError
from unstamp.flip.formats.contest import Datasets
from unstamp.flip.formats.grid import from_nested, read_grid, read_sized
from unstamp.reading.cells import fields_of
from unstamp.reading.kinds import is_cell
from unstamp.reading.labels import Labels
from unstamp.reading.nested import from_json, is_json
from unstamp.reading.sheet import Sheet, glance
from unstamp.reading.source import natural

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from unstamp.flip.board import Board
    from unstamp.reading.source import Note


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
    like_a_data_frame = not sheet.heading and next(sheet.lines())[1] == b"0,1"
    if like_a_data_frame and not format and board.rows > 1:
        note("took the 0,1 on the first line for cells; --format header takes it for a header")
    return [board]


def _kind(sheet: Sheet, single: bool) -> str:
    """Tell the kind by the first lines. `either` is a grid or a contest file."""
    if is_json(sheet):
        return "json"
    first, second, *_ = [*sheet.head(2), []]
    size = natural(first[0])
    if size is None:  # A bad size, unless it is cells or lines up with a row below.
        is_row = sheet.art or len(first) > 1 or is_cell(first[0]) or len(second) == 1
        return "grid" if is_row else "contest"
    if len(first) == 1 and len(first[0]) > 1:
        return _packed_or_contest(first[0], size, second, sheet.first_number, single)
    if len(first) == 2 and _is_size_line(sheet, size, natural(first[1])):
        return "sized"
    if size == 1 or (size == 0 and len(first) == 1):
        return "either"
    if size == 0:
        return "grid"
    labels = Labels(sheet)
    if labels.header or (labels.index and sheet.heading):
        return "grid"
    return "either" if len(first) == len(second) > 1 else "contest"


def _packed_or_contest(
    digits: bytes, size: int, below: list[bytes], line: int, single: bool
) -> str:
    """Tell a packed row such as 110 from the size 110, by the line below."""
    if below:
        return "grid" if len(below) == 1 and 1 < len(below[0]) != size else "contest"
    if digits.strip(DIGITS):
        return "contest"
    if single or digits.startswith(b"0") or size > MOST_SIDE:
        return "grid"
    cause = f"the input ends after the size {size}; if that is a row, --format grid reads it"
    raise InputError(cause, line)


def _is_size_line(sheet: Sheet, rows: int, columns: int | None) -> bool:
    """Whether two numbers on the first line are `rows columns`."""
    if not rows or not columns:
        return False
    if columns > 1 or rows > MOST_CELLS:
        return (rows, columns) != (1, 2) or len(sheet.head(3)) < 3  # Else it is a header.
    below = [len(glance(line)) for _, line in islice(sheet.lines(), 1, rows + 2)]
    # `1 1` above a lone 0 is also a complete contest file.
    return len(below) == sum(below) == rows and sheet.head(3) != [[b"1", b"1"], [b"0"]]


def _grid_or_contest(sheet: Sheet, note: Note, single: bool) -> Iterable[Board]:
    """Read a text whose first value could be a cell, or else a size or the closing 0."""
    doubts: list[str] = []
    try:
        board = read_grid(sheet, None, doubts.append)
    except TooLargeError:
        raise
    except InputError as error:
        return _contest_unless_broken_grid(sheet, error, note)
    labels = Labels(sheet)
    only_index = labels.index and not (labels.header or sheet.heading)
    is_line = min(board.rows, board.columns) == 1 and not (labels.header or labels.index)
    # Both of the statement's layouts of 1x1 boards are a single line or a single column.
    if (is_line or only_index) and not single:
        datasets = Datasets(sheet)
        other = f"--format {'index' if only_index else 'grid'} reads it as one board"
        if datasets.whole:
            note(f"read as a contest file; {other}")
            return datasets.boards(note, trust_lines=False)
        if datasets.cut_short and datasets.error:
            datasets.error.cause += f"; if this is not a contest file, {other}"
            return datasets.boards(note, trust_lines=False)
        if datasets.leftover and datasets.sizes and is_line:
            doubts.append(
                f"read as one {board.rows}x{board.columns} board, because data follows what would"
                " be the closing 0; --format contest reads it as datasets"
            )
    for doubt in doubts:
        note(doubt)
    return [board]


def _contest_unless_broken_grid(sheet: Sheet, error: InputError, note: Note) -> Iterable[Board]:
    """Go by the layout, since a grid with one slip can happen to be a run of 1x1 datasets."""
    datasets = Datasets(sheet)
    widths = [len(fields_of(line)) for _, line in sheet.lines()]
    even, tiny = len(set(widths)) == 1, set(datasets.sizes) <= {1}
    if tiny and len(widths) > 1 and b"," in sheet.body():
        raise error
    if len(widths) == 1 or widths[0] == 1:
        like_a_grid = even and datasets.closed and not datasets.sizes
    elif datasets.whole:
        like_a_grid = (even and 1 in datasets.sizes) or (tiny and max(widths) > 2)
    else:
        like_a_grid = tiny or (widths[0] == widths[1] and datasets.sizes[0] == 1)
    if like_a_grid and not (datasets.whole and datasets.closed):
        error.cause += " (--format contest reads the file as datasets)" * datasets.whole
        raise error
    if like_a_grid:
        note(f"read as a contest file (--format contest), since as a grid: {error}")
    elif widths == [2, 1]:
        note("read as a contest file; --format sized takes the first line for a size")
    return datasets.boards(note, trust_lines=True)
