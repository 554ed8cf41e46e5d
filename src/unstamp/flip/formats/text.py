"""Choose between the readers of text. Each must account for every line, or fail.

Art and Markdown are first rewritten as digits, and a text that opens a bracket is a list. Of
the other readers, the first in this order that succeeds is taken:

1. a grid with a header, or of at least 2x2 cells with no labels      1 0 / 0 1
2. a contest file                                                     2 / 1 0 / 0 1 / 0
3. a size line and its rows                                           1 3 / 1 0 1
4. any other grid, unless it is a contest file that is cut short      0 1 1

If 2 is taken and a later one succeeds too, a note names it. If none succeeds, the error is that
of the reader which the first line suggests.
"""

from __future__ import annotations

from unstamp.errors import InputError
from unstamp.flip.board import DIGITS, MOST_CELLS, TooLargeError
from unstamp.flip.formats.datasets import Datasets
from unstamp.flip.formats.grid import from_nested, read_grid, read_sized
from unstamp.reading.cells import PADDING
from unstamp.reading.kinds import PREVIEW, starts_a_list
from unstamp.reading.labels import Labels
from unstamp.reading.nested import from_json, is_json
from unstamp.reading.sheet import Sheet
from unstamp.reading.source import natural

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from unstamp.flip.board import Board
    from unstamp.reading.source import Note


class _Attempt:
    """What one reader of a single board made of a sheet."""

    def __init__(self, reader: Callable[[Note], Board]) -> None:
        self.notes: list[str] = []
        self.board: Board | None = None
        self.error = InputError("")
        try:
            self.board = reader(self.notes.append)
        except InputError as error:
            self.error = error

    def taken(self, note: Note) -> list[Board]:
        if self.board is None:
            raise self.error
        for message in self.notes:
            note(message)
        return [self.board]


def read_text(
    text: bytes,
    format: str | None,
    ones: str | None,
    note: Note,
    *,
    single: bool = False,
    top: int = 1,
) -> Iterable[Board]:
    """Return the boards in plain text whose first line has the number `top`.

    `single` says that the caller means one board, so that any grid comes first.
    """
    if ones is None and not text.translate(None, b"0123456789" + PADDING):
        return _read(Sheet(text, top), format, note, single)  # No more code need be loaded.

    from unstamp.flip.formats import art, markdown

    if markdown.is_markdown(text):
        text = markdown.without_pipes(text)
    if format != "json" and (ones is not None or art.is_art(text)):
        drawn = art.Art(text, ones, top, note)
        text = drawn.text
        if format is None and drawn.has_sizes:
            format = "sized" if len(Sheet(text, top).head(1)[0]) == 2 else "contest"
        elif format is None:
            format = "grid"
    try:
        return _read(Sheet(text, top), format, note, single)
    except InputError as error:
        raise InputError(
            error.cause + (art.hint(text) if ones is None else ""), error.line
        ) from None


def _read(sheet: Sheet, format: str | None, note: Note, single: bool) -> Iterable[Board]:
    if format is None and (is_json(sheet) or starts_a_list(next(sheet.lines())[1][:PREVIEW])):
        format = "lists"
    if format is None:
        return _choose(sheet, note, single)
    if format == "contest":
        return Datasets(sheet).boards(note, trust_lines=False)
    if format == "sized":
        return [read_sized(sheet)]
    if format == "json":
        return [from_json(sheet, MOST_CELLS, from_nested)]
    if format == "lists":
        from unstamp.flip.formats.lists import read_lists

        return read_lists(sheet, note)
    return [read_grid(sheet, format, note)]


def _choose(sheet: Sheet, note: Note, single: bool) -> Iterable[Board]:
    grid = _Attempt(lambda note: read_grid(sheet, None, note))
    sized = _Attempt(lambda _: read_sized(sheet))
    labels = Labels(sheet)
    if grid.board and not sized.board:
        is_plain = min(grid.board.rows, grid.board.columns) > 1 and not labels.index
        if is_plain and len(sheet.head(1)[0]) == 1 and len(sheet.head(2)[1]) > 1:
            is_plain = False  # 10 above 0 1 is more likely a size than a packed row.
        if single or is_plain or labels.header or (labels.index and sheet.heading):
            return grid.taken(note)
    is_above_data = (grid.error.line or sheet.first_number) < sheet.first_number
    if is_above_data or isinstance(grid.error, TooLargeError):
        raise grid.error

    datasets = Datasets(sheet)
    first = sheet.head(1)[0][0]
    may_be_a_size = first == b"0" or not (first.startswith(b"0") and _is_packed(first))
    other = "sized" if sized.board else "index" if labels.index else "grid"
    remedy = f"--format {other} reads it as one board"
    if datasets.whole and may_be_a_size:
        if sized.board or grid.board:
            note(f"read as a contest file; {remedy}")
        elif 1 in datasets.sizes and not datasets.has_a_usual_layout():
            _doubt_contest(sheet, datasets, grid.error, note)
        else:
            return datasets.boards(note, trust_lines=True)
        return datasets.boards(note, trust_lines=False)

    if sized.board:
        return [sized.board]

    if grid.board:
        if datasets.error and datasets.cut_short and may_be_a_size:
            datasets.error.cause += f"; if this is not a contest file, {remedy}"
            return datasets.boards(note, trust_lines=False)
        if datasets.leftover and datasets.sizes:
            note(
                "read as one board, as data follows the closing 0; --format contest reads datasets"
            )
        return grid.taken(note)

    suggested = "grid" if labels.header or not may_be_a_size else _suggested(sheet, datasets)
    if suggested == "contest":
        return datasets.boards(note, trust_lines=True)
    raise sized.error if suggested == "sized" else grid.error


def _is_packed(field: bytes) -> bool:
    return len(field) > 1 and not field.strip(DIGITS)


def _doubt_contest(sheet: Sheet, datasets: Datasets, as_grid: InputError, note: Note) -> None:
    """Speak up, since a grid with one slip can happen to be a run of 1x1 datasets."""
    if set(datasets.sizes) == {1} and (not datasets.closed or b"," in sheet.body()):
        as_grid.cause += " (--format contest reads the file as datasets)"
        raise as_grid
    note(f"read as a contest file (--format contest), since as a grid: {as_grid}")


def _suggested(sheet: Sheet, datasets: Datasets) -> str:
    """Name the reader for which a text that none can read was probably meant."""
    first, second, *_ = [*sheet.head(2), []]
    numbers = [natural(field) or 0 for field in first[:3]]
    if len(first) == 2 and min(numbers) > 0 and (numbers[1] > 1 or len(second) == 1):
        return "sized"
    if len(first) == 1 and len(second) == 1:  # A column, or packed rows.
        is_size = numbers[0] > 0 and bool(first[0].strip(DIGITS))
        return "contest" if is_size or len(second[0]) == numbers[0] else "grid"
    if len(first) == 1:
        is_row = first[0] == b"0" or not (second or numbers[0])
        return "grid" if is_row else "contest"
    return "contest" if numbers[0] > 1 or max(datasets.sizes, default=0) > 1 else "grid"
