"""A text's lines of data, told apart from the titles and comments around them."""

from __future__ import annotations

from itertools import islice

from unstamp.errors import InputError, quoted
from unstamp.reading.cells import fields_of
from unstamp.reading.kinds import BLANK, PREVIEW, is_cell, is_comment, is_heading, is_word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

Line = tuple[int, bytes]
"""A line's number, from 1, and its text."""


def numbered_lines(
    text: bytes, offset: int = 0, number: int = 1
) -> Iterator[tuple[int, int, bytes]]:
    """Yield the number, the offset and the text of each line, without splitting all at once."""
    while offset < len(text):
        end = text.find(b"\n", offset)
        end = len(text) if end < 0 else end
        yield number, offset, text[offset:end]
        offset, number = end + 1, number + 1


def is_data(line: bytes) -> bool:
    """Whether a line is neither blank nor a comment."""
    content = line[:PREVIEW].lstrip(BLANK) or line.lstrip(BLANK)[:PREVIEW]
    return bool(content) and not is_comment(content)


class Sheet:
    """Plain text, split into headings and the data below them."""

    def __init__(self, text: bytes, top: int = 1) -> None:
        """Find where the data starts. `top` is the number of the text's first line."""
        self.text, self._top = text, top
        self.heading = b""  # The last line above the data that is not a comment.
        self.start, self.first_number = 0, top
        for number, offset, line in numbered_lines(text, 0, top):
            if not is_data(line):
                continue
            self.start, self.first_number = offset, number
            if not is_heading(line[:PREVIEW]) or self._starts_with_labelled_row():
                return
            self.heading = line
        if not self.heading:
            raise InputError("the input is empty", top)
        cause = f"no data: {quoted(self.heading.strip())} is not a row of cells"
        raise InputError(cause, self.first_number)

    def _starts_with_labelled_row(self) -> bool:
        """Tell a row such as `north,1` from a title such as `Board 1`, by the line below."""
        rows = self.head(2)
        if len(rows) == 1 and not self.heading:
            return False
        return all(len(row) == 2 and is_word(row[0]) and is_cell(row[1]) for row in rows)

    def lines(self) -> Iterator[Line]:
        """Yield the lines of data."""
        lines = numbered_lines(self.text, self.start, self.first_number)
        return ((number, line) for number, _, line in lines if is_data(line))

    def skipped(self) -> Iterator[Line]:
        """Yield the other lines, but for those with only spaces: titles, comments, empty rows."""
        for number, offset, line in numbered_lines(self.text, 0, self._top):
            if (offset < self.start or not is_data(line)) and line.strip(b" "):
                yield number, line

    def head(self, count: int) -> list[list[bytes]]:
        """Return the first fields of the first lines of data."""
        return [first_fields(line) for _, line in islice(self.lines(), count)]

    def body(self) -> bytes:
        """Return the data without comments."""
        if all(self.text.find(mark, self.start) < 0 for mark in b"#`"):
            return self.text[self.start :]
        return b"\n".join(line for _, line in self.lines())


def first_fields(line: bytes) -> list[bytes]:
    """Return the first fields of a line: all of them, unless it is very long."""
    fields = fields_of(line.lstrip(BLANK)[:PREVIEW] if line[:1] in BLANK else line[:PREVIEW])
    return fields[:-1] if len(line) > PREVIEW and len(fields) > 2 else fields
