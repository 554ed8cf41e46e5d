"""A text's lines of data, told apart from the titles and comments around them."""

from __future__ import annotations

from itertools import islice

from unstamp.errors import InputError, quoted
from unstamp.reading.cells import fields_of
from unstamp.reading.kinds import BLANK, GLANCE, is_art, is_cell, is_comment, is_heading, is_word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

Line = tuple[int, bytes]
"""A line's number, from 1, and its text."""


class Sheet:
    """Plain text, split into headings and the data below them."""

    def __init__(self, text: bytes, *, art: bool = False) -> None:
        """Find where the data starts. With `art`, it may be drawn in `#` and `.`."""
        self.text = text
        self.art = art and _ends_in_art(text)
        self.heading = b""  # The last line above the data that is not a comment.
        self.start, self.first_number = 0, 1
        for number, offset, line in self._scan():
            self.start, self.first_number = offset, number
            if not is_heading(line[:GLANCE]) or self._starts_with_labelled_row():
                return
            self.heading = line
        if not self.heading:
            raise InputError("the input is empty", 1)
        cause = f"no data: {quoted(self.heading.strip())} is not a row of cells"
        raise InputError(cause, self.first_number)

    def _scan(self) -> Iterator[tuple[int, int, bytes]]:
        """Yield number, offset and text of the lines that are neither blank nor comments."""
        text, offset, number = self.text, self.start, self.first_number
        while offset < len(text):
            end = text.find(b"\n", offset)
            end = len(text) if end < 0 else end
            line = text[offset:end]
            content = line[:GLANCE].lstrip(BLANK) or line.lstrip(BLANK)[:GLANCE]
            if content and not is_comment(content, art=self.art):
                yield number, offset, line
            offset, number = end + 1, number + 1

    def _starts_with_labelled_row(self) -> bool:
        """Tell a row such as `north,1` from a title such as `Board 1`, by the line below."""
        first, *others = self.head(2)
        below = others[0] if others else first if self.heading else []
        return all(len(row) == 2 and is_word(row[0]) and is_cell(row[1]) for row in (first, below))

    def lines(self) -> Iterator[Line]:
        """Yield the lines of data."""
        return ((number, line) for number, _, line in self._scan())

    def head(self, count: int) -> list[list[bytes]]:
        """Return the first fields of the first lines of data."""
        return [glance(line) for _, line in islice(self.lines(), count)]

    def body(self) -> bytes:
        """Return the data without comments."""
        if all(self.text.find(mark, self.start) < 0 for mark in b"#`"):
            return self.text[self.start :]
        return b"\n".join(line for _, line in self.lines())


def glance(line: bytes) -> list[bytes]:
    """Return the first fields of a line: all of them, unless it is very long."""
    fields = fields_of(line.lstrip(BLANK)[:GLANCE] if line[:1] in BLANK else line[:GLANCE])
    return fields[:-1] if len(line) > GLANCE and len(fields) > 2 else fields


def _ends_in_art(text: bytes) -> bool:
    """Whether the last line is art. One of `#` alone is a comment if there are rows of digits."""
    last = text[-GLANCE:].rstrip(BLANK + b"`").rpartition(b"\n")[2]
    if not is_art(last):
        return False
    top = (line for line in text[:GLANCE].splitlines() if line.strip(BLANK + b"#."))
    return (
        b"." in last
        or sum(all(map(is_cell, fields_of(line))) or not line.strip(b"01") for line in top) < 2
    )
