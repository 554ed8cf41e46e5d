"""The labels around the rows of a table: a header and an index."""

from __future__ import annotations

from itertools import islice, pairwise

from unstamp.errors import InputError, counted, quoted
from unstamp.reading.cells import (
    BLANKS,
    PREVIEW,
    QUOTES,
    delimiter_of,
    fields_of,
    free_standing,
    is_cell,
    is_word,
)
from unstamp.reading.lines import first_fields

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from unstamp.reading.lines import Line, Sheet

LABELLED = ("header", "index", "table")
"""The formats with a header row, with an index column, and with both."""

_INDEX_NAMES = (b"index", b"idx", b"id", b"row", b"unnamed: 0")


class Labels:
    """The header and the index of a sheet. A header of words is its `heading`, and no row."""

    def __init__(self, sheet: Sheet, format: str | None) -> None:
        """Let the format decide, or else the first rows."""
        self._sheet, self._guessed = sheet, format is None
        self.doubts: list[str] = []
        first, *below = sheet.head(4)
        if format is not None:
            is_below_names = bool(sheet.heading[1]) and not _is_numbering(first)
            self.header = format in ("header", "table") and not is_below_names
            self.index = format in ("index", "table")
        elif _is_frame(next(sheet.rows())[1], first, below):
            self.header = self.index = True
            if _may_be_cells(first, below, sheet.heading[1]):
                self._doubt(f"line {sheet.first_number} for a header")
        else:
            self._guess(first, below, sheet.heading[1])
        if self.index:
            self._mention_cell_in_label()

    def _guess(self, first: list[bytes], below: list[list[bytes]], heading: bytes) -> None:
        """Find a header of numbers, and an index, each by itself."""
        self.header = bool(below) and _is_numbering(first) and not all(map(is_cell, first))
        rows = below if self.header else [first, *below]
        cornered = bool(heading) and _has_corner(heading, rows)
        self.index = bool(below or heading) and _is_index(rows, cornered=cornered)
        # One stray 2 among cells looks like the end of a numbering, and a title like a header.
        is_named = cornered and delimiter_of(heading) in (b",", b";")
        if self.header and (first[-1] == b"2" or not counts_up(first)):
            self._doubt(f"line {self._sheet.first_number} for a header")
        elif self.index and rows[-1][0] in (b"0", b"1", b"2") and not is_named:
            self._doubt("the first column for an index")

    def _mention_cell_in_label(self) -> None:
        """Mention labels such as `Row 2: 1` and `north 1`, which may hold a row's first cell."""
        labels = [(number, first_fields(line)[0]) for number, line in self._below_header()]
        with_cell = [(number, label) for number, label in labels if _ends_in_cell(label)]
        if len(with_cell) < len(labels) or _are_counted([label for _, label in labels]):
            with_cell = [(number, label) for number, label in with_cell if _has_counter_too(label)]
        for number, label in with_cell[:1]:
            taken = f"took all of {quoted(label)} for a label, though its end could be a cell"
            self.doubts.append(f"line {number}: {taken}; if so, put the rows' separator before it")

    def _below_header(self) -> Iterator[Line]:
        return islice(self._sheet.rows(), 1 if self.header else 0, None)

    def _doubt(self, taken: str) -> None:
        self.doubts.append(f"took {taken}; with --format grid it counts as cells")

    def rows(self) -> Iterator[Line]:
        """Yield the rows without their labels. A guessed index must not repeat itself."""
        if self.header and len(self._sheet.head(2)) == 1:
            raise InputError("there are no rows below the header", self._sheet.first_number)
        seen = set()
        for number, line in self._below_header():
            if self.index:
                line = line.translate(None, QUOTES).lstrip(BLANKS)
                label = first_fields(line)[0]
                if self._guessed and label in seen:
                    cause = f"the first column is not all cells, nor an index: {quoted(label)}"
                    raise InputError(f"{cause} comes twice", number)
                seen.add(label)
                line = line[len(label) :].lstrip(b" ")
            yield number, line

    def header_doubts(self, columns: int) -> list[str]:
        """Mention a header that names other columns than the rows have."""
        number, line = next(self._sheet.rows()) if self.header else self._sheet.heading
        named = len(fields_of(line))
        if self.index and line[:1] not in BLANKS and named != columns:
            named -= 1  # The first name is the index's.
        is_wider_title = named > columns and not _is_prose(line)
        if (self.header and named != columns) or is_wider_title:
            names = counted(named, "column")
            return [f"line {number}: the header has {names}, but the rows have {columns}"]
        return []


def counts_up(fields: list[bytes]) -> bool:
    """Whether fields count up from 0 or from 1."""
    numbers = [b"%d" % number for number in range(len(fields) + 1)]
    return bool(fields) and fields in (numbers[:-1], numbers[1:])


def _is_frame(line: bytes, first: list[bytes], below: list[list[bytes]]) -> bool:
    """Whether the first line numbers the columns beside an index, as a data frame's `,0,1` does."""
    numbers = first[1:] if is_word(first[0]) else first
    has_corner = bool(below) and _has_corner(line, below)
    return has_corner and _is_index(below, cornered=True) and _is_numbering(numbers)


def _may_be_cells(first: list[bytes], below: list[list[bytes]], heading: bytes) -> bool:
    """Whether a data frame's header, such as `,0,1`, could be a row whose first cell is empty."""
    is_narrow = all(map(is_cell, first)) and (len(first) == 1 or below[0][0] != b"0")
    is_below_names = len(fields_of(heading)) > len(first) and not _is_prose(heading)
    return is_narrow or is_below_names or heading.startswith((b",", b";", b"\t"))


def _ends_in_cell(label: bytes) -> bool:
    """Whether a label's last part stands free and is a cell, as in `Row 1` and `r7: 0`."""
    parts = free_standing(label.replace(b"|", b" "))
    return len(parts) > 1 and is_cell(parts[-1])


def _has_counter_too(label: bytes) -> bool:
    """Whether a number stands just before a label's last part, as in `Row 2: 1` and `r2 1`."""
    return free_standing(label.replace(b"|", b" "))[-2].rstrip(b".")[-1:].isdigit()


def _are_counted(labels: list[bytes]) -> bool:
    """Whether labels are one word and a counter, as `Row 0` and `Row 1` are."""
    words = {label.rpartition(b" ")[0] for label in labels}
    is_one_word = len(words) == 1 and words.pop().isalpha()
    return is_one_word and counts_up([label.rpartition(b" ")[2] for label in labels])


def _is_numbering(fields: list[bytes]) -> bool:
    """Whether fields count up, or are several numbers that are no cells, such as years."""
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


def _has_corner(header: bytes, rows: list[list[bytes]]) -> bool:
    """Whether a header leaves room for an index column, or names one."""
    names = first_fields(header)
    missing = max(map(len, rows)) - len(names)
    if names[0].lower() in _INDEX_NAMES:
        return missing == 0 or len(header) > PREVIEW
    return header[:1] in BLANKS and (missing == 1 or len(header) > PREVIEW)


def _is_prose(title: bytes) -> bool:
    """Tell a sentence from a header, whose names are delimited or else alike, as in `a b c`."""
    is_delimited = delimiter_of(title) and b", " not in title
    return not is_delimited and len(set(map(len, fields_of(title)))) > 1


def borders(numbers: Sequence[int], between: Sequence[int]) -> list[int]:
    """Return the rows, of those on these lines, below which another board may start.

    That is where the spacing is wider than usual, or where one of the lines `between` stands.
    """
    usual = min((below - above for above, below in pairwise(numbers)), default=1)
    marked = set(between)
    return [
        above
        for above, below in pairwise(numbers)
        if below - above > usual or not marked.isdisjoint(range(above, below))
    ]
