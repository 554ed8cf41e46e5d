"""Choose between the readers of text, in the order that docs/formats.md gives."""

from __future__ import annotations

from itertools import pairwise

from unstamp.errors import InputError
from unstamp.flip.board import DIGITS, MOST_CELLS, TooLargeError
from unstamp.flip.formats.datasets import Datasets
from unstamp.flip.formats.grid import Reading, from_nested, read_grid, read_sized, shape_doubts
from unstamp.reading.cells import PADDING, PREVIEW
from unstamp.reading.lines import BLANK, LIST, ROW, Sheet, kind_of
from unstamp.reading.markup import without_markup
from unstamp.reading.nested import from_json
from unstamp.reading.source import natural
from unstamp.reading.table import Labels, borders
from unstamp.reading.unused import row_doubts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from unstamp.flip.board import Board
    from unstamp.reading.source import Note

ONE_BOARD = "one board"  # In place of a format: guess, but let any grid come first.
_MOST_FOR_ADVICE = 1 << 20  # Bytes of a text that is worth reading again for a better error.
# How MATLAB, Octave, R and pandas go on with the columns that did not fit.
_WRAPPED = rb"(?im)^\s*columns? (?!1\b)\d+(?: through \d+| and \d+)?:?\s*$|^\s+\[,[2-9]|\\$"


def read_text(text: bytes, format: str | None, ones: str | None, note: Note) -> Iterator[Board]:
    """Yield the boards in plain text, and then raise the error that ended them, if any."""
    reading = _attempt(lambda: _read(text, format, ones))
    if reading.error and not reading.boards and format is None:
        _refuse_other_kinds(text)
        if len(text) < _MOST_FOR_ADVICE:
            reading.error.cause += _advice(text, ones)
    for doubt in reading.doubts:
        note(doubt)
    yield from reading.boards
    if reading.error:
        raise reading.error


def _attempt(reader: Callable[[], Reading]) -> Reading:
    try:
        return reader()
    except InputError as error:
        return Reading(error=error)


def _refuse_other_kinds(text: bytes) -> None:
    import re

    if text.startswith(b"STARTFONT"):
        recipe = "docs/walkthroughs.md shows how to solve each glyph of a font"
        raise InputError(f"this seems to be a BDF font, which is not read; {recipe}", 1)
    if re.search(rb"(?m)^x *= *\d+, *y *= *\d+", text[:PREVIEW]):
        cause = "this seems to be a Life pattern in RLE, which is not read"
        raise InputError(f"{cause}; save it as plain text, a .cells file", 1)


def _advice(text: bytes, ones: str | None) -> str:
    """Name an option only after trying it."""
    import re

    from unstamp.flip.formats.art import advice_on_marks

    if re.search(_WRAPPED, text):
        return "; the printout wraps its columns, so print it wider or save it as CSV"
    several = _attempt(lambda: _read(text, "grids", ones))
    if len(list(several.boards)) > 1 and not several.error:
        return "; --format grids reads the file as several boards"
    if ones is not None:
        return ""
    return advice_on_marks(text, lambda mark: not _attempt(lambda: _read(text, None, mark)).error)


def _read(text: bytes, format: str | None, ones: str | None, top: int = 1) -> Reading:
    """Rewrite Markdown and art as digits, line for line. The first line has the number `top`."""
    is_plain = ones is None and not text.translate(None, b"0123456789" + PADDING)
    if format == "json" or (is_plain and format != "grids"):  # No more code need be loaded.
        return _by_format(Sheet(text, top), format)
    from unstamp.flip.formats.art import Art, marks_of

    text = without_markup(text)
    marks = marks_of(text, ones, among_others=format == "grids")
    if format == "grids":
        return _several(text, marks, ones)
    if not marks:
        return _by_format(Sheet(text, top), format)
    art = Art(text, marks, ones, top)
    sheet = Sheet(art.text, top, art.marks)
    if format in (None, ONE_BOARD) and art.has_sizes:
        format = "sized" if len(sheet.head(1)[0]) == 2 else "contest"
    reading = _by_format(sheet, "grid" if format in (None, ONE_BOARD) else format)
    return Reading(reading.boards, art.doubts + reading.doubts, reading.error)


def _several(text: bytes, marks: str, ones: str | None) -> Reading:
    """Cut a text at its borders, and read each part in whichever form it has."""
    lines = [b"", *text.split(b"\n")]  # So that a line's place is its number.
    kinds = [kind_of(line, marks) for line in lines]
    rows = [number for number, kind in enumerate(kinds) if kind in (ROW, LIST)]
    between = [number for number, kind in enumerate(kinds) if kind not in (ROW, LIST, BLANK)]
    boards: list[Board] = []
    doubts: list[str] = []
    for start, stop in pairwise([0, *borders(rows, between), len(lines) - 1]):
        while start + 1 < stop and kinds[start + 1] == BLANK:
            start += 1
        part = b"\n".join(lines[start + 1 : stop + 1]).rstrip(b"\n")
        if LIST in kinds[start + 1 : stop + 1]:
            reading = _by_format(Sheet(part, start + 1), "grids")
        else:
            reading = _read(part, ONE_BOARD, ones, start + 1)
        boards += reading.boards
        doubts += reading.doubts
        if reading.error:
            return Reading(boards, doubts, reading.error)
    return Reading(boards, doubts)


def _by_format(sheet: Sheet, format: str | None) -> Reading:
    is_guessed = format in (None, ONE_BOARD)
    if format in ("lists", "grids") or (is_guessed and sheet.kind == LIST):
        from unstamp.flip.formats.lists import read_lists

        return read_lists(sheet, several=format == "grids")
    if is_guessed:
        return _choose(sheet, format == ONE_BOARD)
    if format == "contest":
        return Datasets(sheet).reading(trust_lines=False)
    if format == "sized":
        return read_sized(sheet)
    if format == "json":
        board = from_json(sheet, MOST_CELLS, from_nested)
        return Reading([board], row_doubts(sheet, board.columns, is_packed=False))
    return read_grid(sheet, Labels(sheet, format), format)


def _choose(sheet: Sheet, one_board: bool) -> Reading:
    """Take the first of the four readings that fits. If none does, give the likeliest error."""
    labels = Labels(sheet, None)
    grid = _attempt(lambda: read_grid(sheet, labels, None))
    sized = _attempt(lambda: read_sized(sheet))
    first, second, *_ = [*sheet.head(2), []]

    # 1. A grid with a header, or of at least 2x2 cells. 10 above 0 1 is more likely a size.
    is_two_by_two = any(min(board.rows, board.columns) > 1 for board in grid.boards)
    starts_with_size = len(first) == 1 and len(second) > 1
    is_plain = is_two_by_two and not labels.index and not starts_with_size
    has_header = labels.header or (labels.index and sheet.heading[1])
    if not grid.error and sized.error and (is_plain or has_header or one_board):
        return grid
    is_above_rows = grid.error and 0 < (grid.error.line or 0) < sheet.first_number
    if is_above_rows or isinstance(grid.error, TooLargeError):
        return grid

    # 2. A contest file. 01 is a packed row, and no size.
    datasets = Datasets(sheet)
    has_size = first[0] == b"0" or not first[0].startswith(b"0") or bool(first[0].strip(DIGITS))
    rival = "sized" if not sized.error else "index" if labels.index else "grid"
    remedy = f"--format {rival} reads it as one board"
    if datasets.whole and has_size:
        return _contest(sheet, datasets, grid.error if sized.error else None, remedy)

    # 3. A size line and its rows.
    if not sized.error:
        return sized

    # 4. Any other grid, unless it is a contest file that is cut short.
    if not grid.error and datasets.error and datasets.cut_short and has_size:
        datasets.error.cause += f"; if this is not a contest file, {remedy}"
        return datasets.reading(trust_lines=False)
    for board in grid.boards:
        if datasets.leftover and datasets.sizes:
            taken = f"read as one board of {board.rows}x{board.columns}"
            grid.doubts.append(f"{taken}, since --format contest finds data after the closing 0")
        elif not has_header and (len(first) > 1 or board.columns > 4):  # 0110 is a plain row.
            grid.doubts += shape_doubts(board)
        return grid

    meant = _meant(first, second, datasets) if has_size and not labels.header else "grid"
    if meant == "contest":
        return datasets.reading(trust_lines=True)
    return sized if meant == "sized" else grid


def _contest(sheet: Sheet, datasets: Datasets, as_grid: InputError | None, remedy: str) -> Reading:
    """Read a contest file, and speak up if it is one board too, or a grid with one slip."""
    if as_grid is None:
        doubt = f"read as a contest file; {remedy}"
    elif 1 not in datasets.sizes or datasets.has_a_usual_layout():
        return datasets.reading(trust_lines=True)
    elif datasets.sizes == {1} and (not datasets.closed or b"," in sheet.body()):
        as_grid.cause += " (--format contest reads the file as datasets)"
        return Reading(error=as_grid)
    else:
        doubt = f"read as a contest file (--format contest), since as a grid: {as_grid}"
    reading = datasets.reading(trust_lines=False)
    return Reading(reading.boards, [doubt, *reading.doubts])


def _meant(first: list[bytes], second: list[bytes], datasets: Datasets) -> str:
    """Name the reader for which a text that starts with these rows was probably meant."""
    numbers = [natural(field) or 0 for field in first[:3]]
    is_two_sizes = len(first) == 2 and min(numbers) > 0
    if is_two_sizes and (numbers[1] > 1 or len(second) == 1):  # `1 1` above `0 1` is a row.
        return "sized"
    if len(first) == 1 and len(second) == 1:  # A column, or packed rows.
        is_size = numbers[0] > 0 and bool(first[0].strip(DIGITS))
        return "contest" if is_size or len(second[0]) == numbers[0] else "grid"
    if len(first) == 1:
        is_row = first[0] == b"0" or not (second or numbers[0])
        return "grid" if is_row else "contest"
    return "contest" if numbers[0] > 1 or max(datasets.sizes, default=0) > 1 else "grid"
