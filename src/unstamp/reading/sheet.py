"""A text's lines of data, told apart from the titles, comments and labels around them."""

from __future__ import annotations

from itertools import islice

from unstamp.errors import InputError, quoted
from unstamp.reading.cells import PADDING, QUOTES, SPELLINGS, fields_of, number_in
from unstamp.reading.source import natural

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from unstamp.reading.source import Note

Line = tuple[int, bytes]
"""A line's number, from 1, and its text."""

LABELLED = ("header", "index", "table")
"""The formats with a header row, with an index column, and with both."""

_BLANK = PADDING + QUOTES
_MISSING = (b"nan", b"na", b"n/a", b"#n/a", b"null", b"none", b"inf")
_INDEX_NAMES = (b"index", b"idx", b"id", b"row", b"rows", b"unnamed: 0", b"no", b"no.", b"nr")
_GLANCE = 4096  # So many bytes of a line are enough to tell what kind it is.


class Sheet:
    """Plain text, split into headings and the data below them."""

    def __init__(self, text: bytes, *, art: bool = False) -> None:
        """Find where the data starts. With `art`, it may be drawn in `#` and `.`."""
        self.text = text
        self.art = False
        self.heading = b""  # The last line above the data that is not a comment.
        self.start = 0
        self.first_number = 1
        if (art and b"#" in text) or (art and b"." in text):
            last = text[-_GLANCE:].rstrip(_BLANK).rpartition(b"\n")[2]
            self.art = _is_art(last) and (b"." in last or not self._has_digit_rows())
        lines = self._scan()
        for number, offset, line in lines:
            self.first_number, self.start = number, offset
            if not _is_heading(line[:_GLANCE]) or self._is_labelled_row(line):
                return
            self.heading = line
        if not self.heading:
            raise InputError("the input is empty", 1)
        cause = f"no data: {quoted(self.heading.strip())} is not a row of cells"
        raise InputError(cause, self.first_number)

    def _has_digit_rows(self) -> bool:
        lines = self.text[:_GLANCE].splitlines()
        return any(
            line.strip(_BLANK) and not line.translate(None, _BLANK + b"01") for line in lines
        )

    def _scan(self) -> Iterator[tuple[int, int, bytes]]:
        """Yield number, offset and text of the lines that are neither blank nor comments."""
        text, offset, number = self.text, self.start, self.first_number
        while offset < len(text):
            end = text.find(b"\n", offset)
            end = len(text) if end < 0 else end
            line = text[offset:end]
            content = line[:_GLANCE].lstrip(_BLANK) or line.lstrip(_BLANK)
            if content and (content[0] != ord("#") or (self.art and _is_nearly_art(content))):
                yield number, offset, line
            offset, number = end + 1, number + 1

    def lines(self) -> Iterator[Line]:
        """Yield the lines of data."""
        return ((number, line) for number, _, line in self._scan())

    def head(self, count: int) -> list[list[bytes]]:
        """Return the first fields of the first lines of data."""
        return [fields_of(line[:_GLANCE]) for _, line in islice(self.lines(), count)]

    def body(self) -> bytes:
        """Return the data without comments."""
        if self.text.find(b"#", self.start) < 0:
            return self.text[self.start :]
        return b"\n".join(line for _, line in self.lines())

    def _is_labelled_row(self, line: bytes) -> bool:
        """Tell `north,1,0` from a title such as `Board 1` by the line after it."""
        mine, *others = self.head(2)
        below = others[0] if others else mine if self.heading else []
        labelled = len(mine) > 1 and all(_is_cell(field) for field in mine[1:-1] + mine[-1:])
        return labelled and len(below) > 1 and _is_word(below[0]) and _is_cell(below[1])

    def rows(self, format: str | None, note: Note) -> Iterator[Line]:
        """Yield the lines of data without a header row or an index column.

        The format says which of these there are; None leaves that to the evidence.
        """
        if format is None:
            header, index = self.labels(note)
        else:
            named = bool(self.heading) and not _counts(self.head(1)[0])
            header, index = format in ("header", "table") and not named, format in LABELLED[1:]
        lines = islice(self.lines(), header, None)
        return _without_index(lines, check=format is None) if index else lines

    def labels(self, note: Note) -> tuple[bool, bool]:
        """Say whether the first line of data is a header, and whether rows start with an index."""
        first, *rest = self.head(4)
        line = next(self.lines())[1]
        cornered = bool(rest) and _has_corner(line, first, rest[0])
        numbered = _counts(first[:100]) or (len(first) > 2 and not any(map(_is_cell, first)))
        header = bool(rest) and numbered and (cornered or not all(map(_is_cell, first)))
        if _is_word(first[0]) and rest and _counts(first[1:]) and not _is_word(rest[0][0]):
            header = cornered = True
        rows = rest if header else [first, *rest]
        if not header and self.heading:
            cornered = _has_corner(self.heading, fields_of(self.heading[:_GLANCE]), first)
        names = [row[0] for row in rows[:3]]
        index = all(len(row) > 1 for row in rows) and len(set(names)) == len(names)
        if not (cornered and (header or self.heading)):
            worded = all(map(_is_word, names)) and (len(names) > 1 or bool(self.heading))
            index = index and (worded or (_counts(names) and not all(map(_is_cell, names))))
            # Labels that end at 2 are also what one mistyped cell would look like.
            if header and (first[-1] == b"2" or not _counts(first[:100])):
                note(f"took line {self.first_number} for a header; --format grid reads it as cells")
            elif index and not header and not self.heading and rows[-1][0] == b"2":
                note("took the first column for an index; --format grid reads it as cells")
        return header, index


def _is_cell(field: bytes) -> bool:
    return bool(SPELLINGS[field])


def _is_word(field: bytes) -> bool:
    """Whether a field is neither cells nor a number, nor a mark for a missing value."""
    drawn = field.translate(None, b"01#.?")
    return (
        bool(drawn)
        and not _is_cell(field)
        and number_in(field) is None
        and (field.lower() not in _MISSING)
    )


def _is_art(line: bytes) -> bool:
    return bool(line) and not line.translate(None, _BLANK + b"#.")


def _is_nearly_art(line: bytes) -> bool:
    """Whether a line is a row of art, perhaps mistyped, and not a comment."""
    strange = line.translate(None, _BLANK + b"#.")
    return not strange or (len(strange) == 1 and b"." in line)


def _is_heading(line: bytes) -> bool:
    """Whether a line is a title or a header of words, and not a row with a mistake in it."""
    content = line.strip(_BLANK)
    if content.startswith((b"[", b"{")):
        return content[1:2].isalpha()
    fields = b" ".join(fields_of(line)).split()
    words = [field for field in fields if _is_word(field)]
    cells = sum(map(_is_cell, fields))
    if not words:
        return False
    if len(fields) == 1:
        strange = words[0].translate(None, b"01#.?")
        return bool(strange.strip(b"xXoOlI*@")) and (
            len(strange) == len(words[0])
            or len(strange) > 2
            or (strange.isalpha() and len(strange) > 1)
        )
    return not cells or (2 * cells <= len(fields) and any(len(word) > 2 for word in words))


def _counts(fields: list[bytes]) -> bool:
    """Whether fields count up from 0 or from 1."""
    numbers = [natural(field) for field in fields]
    return bool(fields) and any(numbers == list(range(n, n + len(fields))) for n in (0, 1))


def _has_corner(line: bytes, header: list[bytes], row: list[bytes]) -> bool:
    """Whether a header leaves room for an index column, or names one."""
    if header[0].lower() in _INDEX_NAMES and len(header) == len(row):
        return True
    blank = line.translate(None, QUOTES)[:1] in PADDING or line[:1] in QUOTES
    return blank and (len(header) == len(row) - 1 or len(line) > _GLANCE)


def _without_index(lines: Iterable[Line], *, check: bool) -> Iterator[Line]:
    seen = set()
    for number, line in lines:
        line = line.translate(None, QUOTES).lstrip(PADDING)
        label = fields_of(line[:_GLANCE], 1)[0]
        if check and label in seen:
            cause = f"the first column holds {quoted(label)} twice, so it is not an index"
            raise InputError(f"{cause}, but it is not all cells either", number)
        seen.add(label)
        yield number, line[len(label) :].lstrip(b" ")
