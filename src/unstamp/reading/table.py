"""What stands around the rows of a table: labels, Markdown, and lines that are left unused."""

from __future__ import annotations

from itertools import islice, pairwise

from unstamp.errors import InputError, counted, quoted
from unstamp.reading.cells import (
    BLANKS,
    PREVIEW,
    QUOTES,
    TO_SPACES,
    delimiter_of,
    fields_of,
    is_cell,
    is_error,
    is_word,
)
from unstamp.reading.lines import BLANK, COMMENT, TITLE, first_fields

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from unstamp.reading.lines import Line, Sheet

LABELLED = ("header", "index", "table")
"""The formats with a header row, with an index column, and with both."""

_INDEX_NAMES = (b"index", b"idx", b"id", b"row", b"unnamed: 0")
_LABEL_ENDS = bytes.maketrans(b":=>[]{}()", b" " * 9)  # As in `Input:1011`, or `>>>1011`.


def without_markup(text: bytes) -> bytes:
    """Return a text with Markdown's pipes and R's labels as a spreadsheet would save them."""
    if b"[" in text and b",]" in text and b"[," in text:  # One byte is far quicker to look for.
        import re

        return re.sub(rb"(?m)^\[(\d+),\]|\[,(\d+)\]", rb"n\1\2", text)
    if b"|" not in text or b"-" not in text:
        return text
    lines = text.split(b"\n")
    rules = [
        place
        for place, line in enumerate(lines)
        if place and b"|" in line and b"-" in line and not line.translate(None, b"|-: \t")
    ]
    if not rules:
        return text
    # In a table's body, no empty cell is a margin.
    saved = [_without_pipes(line, empty=b"NA") for line in lines]
    for place in rules:
        above = place - 1 if lines[place - 1].strip() else max(place - 2, 0)
        header = _without_pipes(lines[above], empty=b"")
        # Of two unnamed columns, the header 0, 1 would pass for cells.
        is_unnamed = not header.strip(b";") or header == b"0;1"
        saved[above], saved[place] = b"", b"" if is_unnamed else header  # That leaves no gap.
    return b"\n".join(saved)


def _without_pipes(line: bytes, empty: bytes) -> bytes:
    if b"|" not in line:
        return line
    fields = line.strip().removeprefix(b"|").removesuffix(b"|").split(b"|")
    return b";".join(field.strip() or empty for field in fields)


class Labels:
    """The header and the index of a sheet. A header of words is its `heading`, and no row."""

    def __init__(self, sheet: Sheet, format: str | None) -> None:
        """Let the format decide, or else the first rows."""
        self._sheet, self._guessed = sheet, format is None
        self.doubts: list[str] = []
        first, *below = sheet.head(4)
        heading = sheet.heading[1]
        if format is not None:
            self.header = format in ("header", "table") and (not heading or _is_numbering(first))
            self.index = format in ("index", "table")
            return
        has_corner = bool(below) and _has_corner(next(sheet.rows())[1], below)
        numbers = first[1:] if is_word(first[0]) else first
        if has_corner and _is_index(below, cornered=True) and _is_numbering(numbers):
            self.header = self.index = True
            # With its first cell empty, a row of two or three looks like a data frame's header.
            is_narrow = all(map(is_cell, first)) and (len(first) == 1 or below[0][0] != b"0")
            has_names = len(fields_of(heading)) > len(first) and not _is_prose(heading)
            if is_narrow or has_names or heading.startswith((b",", b";", b"\t")):
                self._doubt(f"line {sheet.first_number} for a header")
            return
        self.header = bool(below) and _is_numbering(first) and not all(map(is_cell, first))
        rows = below if self.header else [first, *below]
        cornered = bool(heading) and _has_corner(heading, rows)
        self.index = bool(below or heading) and _is_index(rows, cornered=cornered)
        # One stray 2 among cells looks like the end of a numbering, and a title like a header.
        is_named = cornered and delimiter_of(heading) in (b",", b";")
        if self.header and (first[-1] == b"2" or not counts_up(first)):
            self._doubt(f"line {sheet.first_number} for a header")
        elif self.index and rows[-1][0] in (b"0", b"1", b"2") and not is_named:
            self._doubt("the first column for an index")

    def _doubt(self, taken: str) -> None:
        self.doubts.append(f"took {taken}; with --format grid it counts as cells")

    def rows(self) -> Iterator[Line]:
        """Yield the rows without their labels. A guessed index must not repeat itself."""
        if self.header and len(self._sheet.head(2)) == 1:
            raise InputError("there are no rows below the header", self._sheet.first_number)
        seen = set()
        for number, line in islice(self._sheet.rows(), 1 if self.header else 0, None):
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
        if named != columns if self.header else named > columns and not _is_prose(line):
            names = counted(named, "column")
            return [f"line {number}: the header has {names}, but the rows have {columns}"]
        return []


def counts_up(fields: list[bytes]) -> bool:
    """Whether fields count up from 0 or from 1."""
    numbers = [b"%d" % number for number in range(len(fields) + 1)]
    return bool(fields) and fields in (numbers[:-1], numbers[1:])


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


def unused_doubts(sheet: Sheet, columns: int, heading_is_used: bool = False) -> list[str]:
    """Apply the one rule for the lines that are no rows.

    Such a line passes in silence only if it is blank, is a comment, or has clearly fewer cells
    than a row: less than half as many, or a single one.
    """
    row = next(sheet.rows())[1]
    width, delimiter = len(fields_of(row)), delimiter_of(row)
    for kind, (number, line) in sheet.others():
        if kind == BLANK and (delimiter or columns == 1):
            return [f"line {number}: a row of empty cells was skipped; write 0 for an empty cell"]
        if kind in (BLANK, COMMENT) or (heading_is_used and number == sheet.heading[0]):
            continue
        content, fields = line.strip(BLANKS), fields_of(line)
        is_delimited = bool(delimiter) and delimiter in content and any(map(is_cell, fields))
        if kind == TITLE and is_delimited and len(fields) == width:
            cause = f"{quoted(content)} is neither a header nor a row of cells"
            raise InputError(cause + "; if it is a title, put # and a space before it", number)
        cells = _cells_in(content, width, columns, sheet.marks)
        has_few = 2 * cells < columns or cells == 1 < columns
        is_switched_off = content.startswith(b"# ") and cells == columns and not sheet.marks
        if (not has_few or (is_delimited and kind == TITLE)) and not is_switched_off:
            return [f"line {number}: {quoted(content)} was skipped, though it could be a row"]
    return []


def _cells_in(line: bytes, width: int, columns: int, marks: str) -> int:
    """Count what could be cells on a line, among rows of so many fields and columns."""
    tokens = line.translate(TO_SPACES, QUOTES).translate(_LABEL_ENDS).split()
    others = [token for token in tokens if not is_cell(token)]
    is_smeared = len(tokens) == width and len(others) > 1 and len(set(others)) == 1  # err err 1
    if is_smeared or (len(tokens) == 1 and is_error(line)):
        return columns + 1
    if len(tokens) == 1:  # A packed row with a slip, which may have taken all cells but one.
        text = line.decode(errors="replace")
        ends_drawn = text[-1] in marks and not text[-1].isalpha()
        is_hidden = columns == 1 and not text.strip("#")  # A spreadsheet's column was too narrow.
        is_row = ends_drawn or is_hidden or text.lstrip("#").startswith(("0", "1"))
        return columns + 1 if is_row else sum(map(text.count, marks or "01"))
    if marks:  # Spaces may be cells, so any drawn part could be a whole row.
        if line.startswith(b"#") and len(tokens[0]) < columns:
            del tokens[0]
        return columns if any(is_cell(token, marks) for token in tokens) else 0
    if width > 1:
        long = [each for each in others if len(each) > 2]  # As in `|1.0` and `TRUEx`.
        slips = [each for each in long if is_error(each) or is_cell(each[1:]) or is_cell(each[:-1])]
        return len(tokens) - len(others) + len(slips)
    # The 10 in `Board 10` is no row unless it is as long as one. A 1 needs a label like `Input:`.
    longest = max((len(token) for token in tokens if not token.strip(b"01")), default=0)
    has_label = line.translate(_LABEL_ENDS) != line
    return columns if longest >= columns and (columns > 1 or has_label) else 0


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
