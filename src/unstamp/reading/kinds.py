"""Tell what kind of thing a field or a line is, from that alone.

A line that is skipped can never cause an error, so every test for skipping is strict: what
might be a row with a mistake in it counts as a row.
"""

from __future__ import annotations

from unstamp.reading.cells import PADDING, QUOTES, SPELLINGS, fields_of, number_in

BLANK = PADDING + QUOTES
PREVIEW = 4096  # So many bytes of a line are enough to tell its kind.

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


def is_comment(content: bytes) -> bool:
    """Whether a line without its indent is a `#` comment, or a Markdown fence.

    A spreadsheet also starts a row with `#`: for an error, in whatever language, as in `#NV;1;0`,
    and for a column that is too narrow, as in `###,###`.
    """
    if not content.startswith(b"#"):
        return content.startswith(b"```")
    first, *others = fields_of(content)
    if first == b"#" or first.startswith(b"# "):
        return True
    if not others:
        return not (_is_spreadsheet_error(first) and first.endswith((b"!", b"?", b"/A")))
    if all(is_cell(field) or field.startswith(b"#") for field in others):
        return False
    if _is_spreadsheet_error(first):
        return all(map(is_word, others))
    return bool(first.strip(b"#")) or any(map(is_word, others))


def _is_spreadsheet_error(field: bytes) -> bool:
    """Whether a field is like `#DIV/0!` or `#NV`: a `#` and capitals, in any script."""
    code = field.decode(errors="replace")
    return (
        code.startswith("#") and code.isupper() and (" " not in code or code.endswith(("!", "?")))
    )


def starts_a_list(line: bytes) -> bool:
    """Whether a line opens a bracketed list of cells, perhaps after `name =` or `array(`."""
    return len(line.translate(None, b"[{(")) < len(line) and list_opening(line) is not None


def list_opening(line: bytes) -> int | None:
    """Return where on a line the first bracket of a list of cells is, if there is one."""
    import re

    lead = rb"\s*(?:[^=]*=\s*|Out\[\d+\]:\s*)?(?:new\s+\w+(?:\[\])*\s*|[\w.]+\(\s*)?"
    square = rb"[\[{]\s*(?:[\[\]{(\"'\d.+-]|true|false|[\w.]+[(_]|/[/*]|$)"
    round_ = rb"\(\s*[\[(]|\((?:[01,\s]|true|false)*\),?\s*$"
    match = re.match(lead + rb"(?=" + square + rb"|" + round_ + rb")", line, re.IGNORECASE)
    return match.end() if match else None


def is_heading(line: bytes) -> bool:
    """Whether a line is a title, or a header of words."""
    content = line.strip(BLANK)
    if starts_a_list(line):
        return False
    if content.startswith((b"[", b"{")):
        return content[1:2].isalpha() and not (
            b"," in content and any(map(is_cell, fields_of(content[1:-1])))
        )
    fields = b" ".join(fields_of(line)).split()
    words = [field for field in fields if is_word(field)]
    if not words:
        return False
    if len(fields) == 1:  # It could be a packed row with a typo, or drawn in other marks.
        strange = words[0].translate(None, _CELL_MARKS)
        return bool(strange.strip(b"xXoOlI*@")) and 2 * len(strange) > len(words[0])
    cells = sum(map(is_cell, fields))
    return not cells or (2 * cells <= len(fields) and any(len(word) > 2 for word in words))
