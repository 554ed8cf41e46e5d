"""The kind of each line of a text. `kind_of` is the only code that decides it."""

from __future__ import annotations

from itertools import islice

from unstamp.errors import InputError, quoted
from unstamp.reading.cells import BLANKS, PREVIEW, WORDS, fields_of, is_cell, is_word, tokens_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

BLANK, COMMENT, TITLE, LIST, ROW = "blank", "comment", "title", "list", "row"
DOUBTFUL = "doubtful"  # It starts like a comment, but may be a row whose first cell is damaged.

Line = tuple[int, bytes]
"""A line's number, from 1, and its text."""


def kind_of(line: bytes, marks: str = "") -> str:
    """Return a line's kind. `marks` are the characters that are cells, if the text is art.

    Only a row can cause an error, so what is in doubt is a row.

    >>> [kind_of(line) for line in (b"Board 1", b"# A", b"# 1 0", b"#,1,0", b"1 x 0", b"a = [[1]")]
    ['title', 'comment', 'doubtful', 'row', 'row', 'list']
    """
    content = line.lstrip(BLANKS)[:PREVIEW].rstrip(BLANKS)
    if not content:
        return BLANK
    if _is_comment(content, marks):
        return COMMENT
    if content.startswith(b"#"):
        return ROW if _is_row_with_hash(content, marks) else DOUBTFUL
    if list_opening(line[:PREVIEW]) is not None:
        return LIST
    if content.startswith((b"[", b"{")):
        starts_with_word = content[1:2].isalpha()  # As `[Level 1]` does.
        return TITLE if starts_with_word and _is_title(content, marks) else LIST
    return TITLE if _is_title(content, marks) else ROW


def _is_comment(content: bytes, marks: str) -> bool:
    """Whether a line is a Markdown fence, or `# ` and more words than cells, as `# Level 1` is."""
    if content.startswith(b"```"):
        return True
    if marks and content.startswith((b"# ", b"!")):  # Life patterns start their comments with `!`.
        return _is_comment_in_art(content, marks)
    if not content.startswith(b"# "):
        return False
    tokens = tokens_of(content[2:])
    return sum(map(is_word, tokens)) > sum(map(is_cell, tokens))


def _is_comment_in_art(content: bytes, marks: str) -> bool:
    """Tell `# Logo`, `# 10 x 10` and `# -----` from rows such as `# . #`."""
    if content.startswith(b"#") and "#" not in marks:
        return True
    is_ruler = len(content) > len(b"# --") and not content[2:].strip(b"-=")
    tokens = tokens_of(content.removeprefix(b"# "))
    drawn = [token for token in tokens if is_cell(token, marks)]
    numbers = [token for token in tokens if _has_digit(token)]
    is_all_words = not drawn and any(is_word(token, marks) for token in tokens)
    return is_ruler or is_all_words or len(numbers) > len(drawn)


def _has_digit(token: bytes) -> bool:
    return any(digit in token for digit in b"0123456789")


def _is_row_with_hash(content: bytes, marks: str) -> bool:
    """Whether a line that starts with `#` is drawn, or starts with a spreadsheet's error."""
    tokens = tokens_of(content.removeprefix(b"# "))
    if any(is_word(token, marks) for token in tokens):
        return False
    if marks:
        return True
    starts_with_error = len(tokens) > 1 or content.endswith((b"!", b"?", b"/A"))  # `#NV;1`, `#N/A`
    return starts_with_error and not content.startswith(b"# ")


def _is_title(content: bytes, marks: str) -> bool:
    """Tell `Board 1` and `a b c` from rows with a slip, such as `1 oops 0` and `x 1`."""
    tokens = tokens_of(content)
    words = [token for token in tokens if is_word(token, marks)]
    if not words:
        return False
    if len(tokens) == 1:
        return _is_one_word_title(content.decode(errors="replace"), marks)
    cells = sum(is_cell(token) or is_cell(token, marks) for token in tokens)
    is_mostly_cells = 2 * cells > len(tokens)
    has_long_word = any(len(word) > 2 for word in words)
    return not cells or (has_long_word and not is_mostly_cells)


def _is_one_word_title(word: str, marks: str) -> bool:
    """Tell `Logo` from packed rows with a slip, such as `10a1`, or in lookalikes, such as `lOl`."""
    letters = "".join(each for each in word if each not in (marks or "01#.?"))
    is_mostly_letters = 2 * len(letters) > len(word)
    has_marks_by_chance = word.isalpha() and len(letters) > 1  # `Logo`, above art in `o`.
    are_lookalikes = not letters.strip("xXoOlI*@")
    return (is_mostly_letters or has_marks_by_chance) and not are_lookalikes


def list_opening(line: bytes) -> int | None:
    """Return where a list of cells opens on a line, perhaps after `name =` or `array(`."""
    if len(line.translate(None, b"[{(")) == len(line):
        return None
    import re

    spelled = b"|".join(map(re.escape, WORDS))
    lead = rb"\s*(?:[^=]*=\s*|Out\[\d+\]:\s*)?(?:new\s+\w+(?:\[\])*\s*|[\w.]+\(\s*)?"
    square = rb"[\[{]\s*(?:[\[\]{(\"'\d.+-]|" + spelled + rb"|[\w.]+[(_]|/[/*]|$)"
    round_ = rb"\(\s*[\[(]|\((?:[,\s]|" + spelled + rb")*\),?\s*$"
    match = re.match(lead + rb"(?=" + square + rb"|" + round_ + rb")", line, re.IGNORECASE)
    return match.end() if match else None


def numbered_lines(text: bytes, number: int = 1, offset: int = 0) -> Iterator[Line]:
    """Yield the lines from an offset on, without splitting all at once."""
    while offset < len(text):
        end = text.find(b"\n", offset)
        end = len(text) if end < 0 else end
        yield number, text[offset:end]
        offset, number = end + 1, number + 1


class Sheet:
    """Plain text, parted into the titles at its top and the rows below them."""

    def __init__(self, text: bytes, top: int = 1, marks: str = "") -> None:
        """Find where the rows start. `top` is the number of the text's first line."""
        self.text, self.marks = text, marks
        self.start, self.first_number = 0, top
        self.heading: Line = (0, b"")  # The last title, which may be a header of words.
        self._above: list[tuple[str, Line]] = []
        for number, line in numbered_lines(text, top):
            self.first_number, self.kind = number, kind_of(line, marks)
            if self.kind in (ROW, LIST) or (self.kind == TITLE and self._has_labelled_rows()):
                return
            if self.kind == TITLE:
                self.heading = number, line
            if line.strip(b" "):
                self._above.append((self.kind, (number, line)))
            self.start += len(line) + 1
        number, line = self.heading
        if not line:
            raise InputError("the input is empty", top)
        raise InputError(f"no data: {quoted(line.strip())} is not a row of cells", number)

    def _has_labelled_rows(self) -> bool:
        """Tell a row such as `north,1` from a title such as `Board 1`, by the line below."""
        rows = self.head(2)
        is_labelled = all(len(row) == 2 and is_word(row[0]) and is_cell(row[1]) for row in rows)
        return is_labelled and bool(len(rows) == 2 or self.heading[1])

    def _below(self) -> Iterator[tuple[str, Line]]:
        """Yield each line from the first row on. A title there counts as a row, and so an error."""
        for number, line in numbered_lines(self.text, self.first_number, self.start):
            kind = kind_of(line, self.marks) if line.lstrip(BLANKS)[:1] in b"#!`" else ROW
            yield ROW if kind in (TITLE, LIST) else kind, (number, line)

    def rows(self) -> Iterator[Line]:
        """Yield the rows."""
        return (line for kind, line in self._below() if kind == ROW)

    def others(self) -> list[tuple[str, Line]]:
        """Return the other lines after their kinds, but for those that have only spaces."""
        below = [] if self.kind == LIST else self._below()
        return self._above + [each for each in below if each[0] != ROW and each[1][1].strip(b" ")]

    def skipped(self) -> list[Line]:
        """Return the titles, and the lines that may be comments or rows."""
        others = self.others() if self._may_have_comments() else self._above
        return [line for kind, line in others if kind in (TITLE, DOUBTFUL)]

    def _may_have_comments(self) -> bool:
        return any(self.text.find(mark, self.start) >= 0 for mark in b"#!`")

    def head(self, count: int) -> list[list[bytes]]:
        """Return the first fields of the first rows."""
        return [first_fields(line) for _, line in islice(self.rows(), count)]

    def body(self) -> bytes:
        """Return the rows as one text."""
        if not self._may_have_comments():
            return self.text[self.start :]
        return b"\n".join(line for _, line in self.rows())

    def count_rows(self) -> int:
        """Count the rows, far more quickly than by going through them."""
        marked = bytes(byte if byte == ord("\n") else ord("x") for byte in range(256))
        body = self.body().translate(marked, BLANKS.replace(b"\n", b""))
        return body.count(b"x\n") + body.endswith(b"x")


def first_fields(line: bytes) -> list[bytes]:
    """Return the first fields of a line: all of them, unless it is very long."""
    fields = fields_of(line.lstrip(BLANKS)[:PREVIEW])
    return fields[:-1] if len(line) > PREVIEW and len(fields) > 2 else fields
