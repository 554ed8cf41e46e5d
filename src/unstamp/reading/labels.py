"""The header row and index column that spreadsheets and data frames put around a table."""

from __future__ import annotations

from itertools import islice

from unstamp.errors import InputError, quoted
from unstamp.reading.cells import PADDING, QUOTES
from unstamp.reading.kinds import BLANK, PREVIEW, counts_up, is_cell, is_word
from unstamp.reading.sheet import first_fields

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from unstamp.reading.sheet import Line, Sheet
    from unstamp.reading.source import Note

LABELLED = ("header", "index", "table")
"""The formats with a header row, with an index column, and with both."""

_INDEX_NAMES = (b"index", b"idx", b"id", b"row", b"unnamed: 0")


class Labels:
    """What the first lines of a sheet show of labels. A header of words is `sheet.heading`."""

    def __init__(self, sheet: Sheet) -> None:
        """Weigh the evidence."""
        self.header = False
        """Whether the first line of data is a header of numbers."""
        self.index = False
        """Whether each row starts with a label."""
        self.doubt = ""
        """What was taken for labels, if mistyped cells could look the same."""
        first, *below = sheet.head(4)
        line = next(sheet.lines())[1]
        if below and _has_corner(line, first, below) and _is_index(below, cornered=True):
            self.header = self.index = _is_numbering(first[1:] if is_word(first[0]) else first)
        if self.header:
            # Without its first cell, a row of two or three looks like a data frame's header.
            is_narrow = all(map(is_cell, first)) and (len(first) == 1 or below[0][0] != b"0")
            if is_narrow or sheet.heading.startswith((b",", b";", b"\t")):
                self.doubt = f"line {sheet.first_number} for a header"
            return
        self.header = bool(below) and _is_numbering(first) and not all(map(is_cell, first))
        rows = below if self.header else [first, *below]
        cornered = bool(sheet.heading) and _has_corner(
            sheet.heading, first_fields(sheet.heading), rows
        )
        alone = len(rows) == 1 and not (sheet.heading or self.header)
        self.index = not alone and _is_index(rows, cornered=cornered)
        is_delimited = b"," in sheet.heading or b";" in sheet.heading
        # One stray 2 among cells looks like the end of a numbering, and a title like a header.
        if self.header and (first[-1] == b"2" or not counts_up(first)):
            self.doubt = f"line {sheet.first_number} for a header"
        elif self.index and rows[-1][0] in b"012" and not (cornered and is_delimited):
            self.doubt = "the first column for an index"


def _is_numbering(fields: list[bytes]) -> bool:
    numbers = len(fields) > 2 and all(field.isdigit() and field.strip(b"01") for field in fields)
    return numbers or counts_up(fields)


def _is_index(rows: list[list[bytes]], *, cornered: bool) -> bool:
    """Whether the first fields of some rows are labels."""
    names = [row[0] for row in rows]
    if any(len(row) < 2 for row in rows) or len(set(names)) < len(names):
        return False
    if all(map(is_cell, names)):
        return cornered and counts_up(names)
    return cornered or counts_up(names) or all(map(is_word, names))


def _has_corner(line: bytes, header: list[bytes], rows: list[list[bytes]]) -> bool:
    """Whether a header leaves room for an index column, or names one."""
    missing = max(map(len, rows)) - len(header)
    if header[0].lower() in _INDEX_NAMES:
        return missing == 0 or len(line) > PREVIEW
    return line[:1] in BLANK and (missing == 1 or len(line) > PREVIEW)


def labels_of(sheet: Sheet, format: str | None, note: Note) -> tuple[bool, bool]:
    """Say whether the first line of data is a header, and whether there is an index column.

    The format decides, or else the evidence.
    """
    if format is not None:
        in_words = bool(sheet.heading) and not _is_numbering(sheet.head(1)[0])
        return format in ("header", "table") and not in_words, format in ("index", "table")
    labels = Labels(sheet)
    if labels.doubt:
        note(f"took {labels.doubt}; --format grid reads it as cells")
    return labels.header, labels.index


def unlabelled_rows(sheet: Sheet, header: bool, index: bool, *, guessed: bool) -> Iterator[Line]:
    """Yield the lines of data without their labels. A guessed index must not repeat itself."""
    lines = islice(sheet.lines(), 1 if header else 0, None)
    return _without_index(lines, check=guessed) if index else lines


def _without_index(lines: Iterable[Line], *, check: bool) -> Iterator[Line]:
    seen = set()
    for number, line in lines:
        line = line.translate(None, QUOTES).lstrip(PADDING)
        label = first_fields(line)[0]
        if check and label in seen:
            cause = f"the first column is not all cells, nor an index: {quoted(label)} comes twice"
            raise InputError(cause, number)
        seen.add(label)
        yield number, line[len(label) :].lstrip(b" ")
