"""Tell what kind of thing a field or a line is, from that alone.

A line that is skipped can never cause an error, so every test for skipping is strict: what
might be a row with a mistake in it counts as a row.
"""

from __future__ import annotations

from unstamp.reading.cells import PADDING, QUOTES, SPELLINGS, fields_of, number_in

BLANK = PADDING + QUOTES
GLANCE = 4096  # So many bytes of a line are enough to tell its kind.

_CELL_MARKS = b"01#.?"
_MISSING = (b"nan", b"na", b"n/a", b"null", b"none", b"nil")


def is_cell(field: bytes) -> bool:
    """Whether a field spells a cell."""
    return bool(SPELLINGS[field])


def is_word(field: bytes) -> bool:
    """Whether a field is neither cells, nor a number, nor a mark for a missing value."""
    if is_cell(field) or number_in(field) is not None or field.lower() in _MISSING:
        return False
    return bool(field.translate(None, _CELL_MARKS)) and not _is_spreadsheet_error(field)


def counts_up(fields: list[bytes]) -> bool:
    """Whether fields count up from 0 or from 1."""
    numbers = [b"%d" % number for number in range(len(fields) + 1)]
    return bool(fields) and fields in (numbers[:-1], numbers[1:])


def is_art(line: bytes) -> bool:
    """Whether a line is drawn in `#` and `.`."""
    return bool(line.strip(BLANK)) and not line.translate(None, BLANK + b"#.")


def is_comment(content: bytes, *, art: bool) -> bool:
    """Whether a line without its indent is a `#` comment, or a Markdown fence."""
    if not content.startswith(b"#"):
        return content.startswith(b"```")
    if art:
        strange, drawn = len(content.translate(None, BLANK + b"#.")), content.count(b"#")
        return strange > drawn + content.count(b".") and (strange > 3 or content[1:2] == b" ")
    first, *others = fields_of(content)
    overflowed = len(first) > 1 and not first.strip(b"#") and others and all(map(is_cell, others))
    return not (overflowed or _is_spreadsheet_error(first))


def _is_spreadsheet_error(field: bytes) -> bool:
    is_code = field.isupper() and b" " not in field and field.endswith((b"!", b"?", b"/A"))
    return field.startswith(b"#") and is_code


def is_heading(line: bytes) -> bool:
    """Whether a line is a title, or a header of words."""
    content = line.strip(BLANK)
    if content.startswith((b"[", b"{")):
        return content[1:2].isalpha()
    fields = b" ".join(fields_of(line)).split()
    words = [field for field in fields if is_word(field)]
    if not words:
        return False
    if len(fields) == 1:  # It could be a packed row with a typo, or drawn in other marks.
        strange = words[0].translate(None, _CELL_MARKS)
        return bool(strange.strip(b"xXoOlI*@")) and 2 * len(strange) > len(words[0])
    cells = sum(map(is_cell, fields))
    return not cells or (2 * cells <= len(fields) and any(len(word) > 2 for word in words))
