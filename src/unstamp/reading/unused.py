"""The one rule for the lines that no reader used.

Such a line passes in silence only if it is blank, is a comment, or has clearly fewer cells than a
row: less than half as many, or a single one.
"""

from __future__ import annotations

from unstamp.errors import InputError, quoted
from unstamp.reading.cells import (
    BLANKS,
    delimiter_of,
    fields_of,
    free_standing,
    is_cell,
    is_error,
)
from unstamp.reading.lines import BLANK, COMMENT, TITLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from unstamp.reading.lines import Sheet


def grid_doubts(sheet: Sheet, columns: int, heading_is_used: bool = False) -> list[str]:
    """Apply the rule where no size is given, so that nothing else would show a lost row."""
    row = next(sheet.rows())[1]
    width, delimiter = len(fields_of(row)), delimiter_of(row)
    for kind, (number, line) in sheet.others():
        if kind == BLANK and (delimiter or columns == 1):
            return [f"line {number}: a row of empty cells was skipped; write 0 for an empty cell"]
        if kind in (BLANK, COMMENT) or (heading_is_used and number == sheet.heading[0]):
            continue
        is_like_rows = kind == TITLE and _has_delimited_cell(line, delimiter)
        if is_like_rows and len(fields_of(line)) == width:
            cause = f"{quoted(line.strip(BLANKS))} is neither a header nor a row of cells"
            raise InputError(cause + "; if it is a title, put # and a space before it", number)
        if is_like_rows or could_be_row(line.strip(BLANKS), columns, width == 1, sheet.marks):
            return [_could_be(number, line, "a row")]
    return []


def row_doubts(sheet: Sheet, columns: int, is_packed: bool) -> list[str]:
    """Apply the rule where the shape is known, so that only a whole row could go unseen."""
    for number, line in sheet.skipped():
        content = line.strip(BLANKS)
        is_long_enough = len(content.removeprefix(b"#")) >= columns  # Unlike the label `#1`.
        if is_long_enough and could_be_row(content, columns, is_packed, sheet.marks):
            return [_could_be(number, line, "a row")]
    return []


def dataset_doubts(sheet: Sheet, sides: set[int]) -> list[str]:
    """Mention the first skipped line that could be part of a contest file with these sides."""
    for number, line in sheet.skipped():
        if could_be_dataset(line.strip(BLANKS), sides, sheet.marks):
            return [_could_be(number, line, "a dataset")]
    return []


def _could_be(number: int, line: bytes, what: str) -> str:
    return f"line {number}: {quoted(line.strip(BLANKS))} was skipped, though it could be {what}"


def _has_delimited_cell(line: bytes, delimiter: bytes) -> bool:
    """Whether a line is delimited as the rows are, and has a cell, as `1,oops,oops` does."""
    return (
        bool(delimiter) and delimiter in line.strip(BLANKS) and any(map(is_cell, fields_of(line)))
    )


def could_be_dataset(line: bytes, sides: set[int], marks: str) -> bool:
    """Whether a line has several cells, as `#2 1 1 0 1` has, or a packed row, as `#2 10 01` has."""
    tokens = free_standing(line.removeprefix(b"#"))
    cells = _separate_cells(tokens)
    if line.startswith(b"# ") and cells == len(tokens) and cells in sides:
        return False  # A row that is commented out.
    for before, token in zip([b"", *tokens], tokens, strict=False):
        length = len(token.decode(errors="replace"))
        is_packed = not token.decode(errors="replace").strip(marks or "01")
        follows_its_size = before == b"%d" % length
        is_long_row = length > 2 and length in sides  # The 10 of `Board 10` is not.
        if is_packed and (follows_its_size or is_long_row):
            return True
    return cells > 1


def could_be_row(line: bytes, columns: int, is_packed: bool, marks: str) -> bool:
    """Whether a line could be one of some rows, which have so many cells, packed or separated."""
    tokens = free_standing(line)
    if _is_smeared(tokens, columns, is_packed):
        return True
    if len(tokens) == 1:
        return _could_be_packed_row(line, columns, marks)
    if marks:
        return _has_drawn_part(line, tokens, columns, marks)
    cells = _packed_cells(line, tokens, columns) if is_packed else _separate_cells(tokens)
    is_commented_out = line.startswith(b"# ") and cells == columns
    return not is_commented_out and not _is_clearly_fewer(cells, columns)


def _is_clearly_fewer(cells: int, columns: int) -> bool:
    is_single = cells == 1 and columns > 1
    return is_single or 2 * cells < columns


def _is_smeared(tokens: list[bytes], columns: int, is_packed: bool) -> bool:
    """Whether a line has a field for each cell, and one word in several, as `err err 1` has."""
    others = [token for token in tokens if not is_cell(token)]
    is_one_word_repeated = len(others) > 1 and len(set(others)) == 1
    return not is_packed and len(tokens) == columns and is_one_word_repeated


def _could_be_packed_row(line: bytes, columns: int, marks: str) -> bool:
    """Whether a single word could be a row with a slip, which may have left only one cell whole."""
    text = line.decode(errors="replace")
    starts_with_cell = text.lstrip("#").startswith(("0", "1"))  # As in `#101` and `1abc`.
    ends_drawn = text[-1] in marks and not text[-1].isalpha()  # As in `abc#`, but not in `Logo`.
    is_hidden = columns == 1 and not text.strip("#")  # A spreadsheet's column was too narrow.
    if starts_with_cell or ends_drawn or is_hidden or is_error(line):
        return True
    return not _is_clearly_fewer(sum(map(text.count, marks or "01")), columns)


def _has_drawn_part(line: bytes, tokens: list[bytes], columns: int, marks: str) -> bool:
    """Whether some word is drawn, as in `top: .#.`. Spaces may be cells, so one could be a row."""
    starts_comment = line.startswith(b"#") and len(tokens[0]) < columns
    return any(is_cell(token, marks) for token in (tokens[1:] if starts_comment else tokens))


def _separate_cells(tokens: list[bytes]) -> int:
    """Count the cells among words, also those that a slip has damaged or joined."""
    cells = 0
    for before, token, after in zip([b"", *tokens], tokens, [*tokens[1:], b""], strict=False):
        if is_cell(token):
            cells += 1
        elif not token.strip(b"01") and (is_cell(before) or is_cell(after)):  # As in `top 10 1`.
            cells += len(token)
        elif len(token) > 2:  # Shorter ones are names, such as `c1`.
            cells += _cells_in_slip(token)
    return cells


def _cells_in_slip(token: bytes) -> int:
    """Return 2 for `0x0`, whose separator is mistyped, and 1 for `|1.0`, `TRUEx` and `#DIV/0!`."""
    cells, between = token[::2], token[1::2]
    if not cells.strip(b"01") and not between.isdigit():
        return len(cells)
    return int(is_error(token) or is_cell(token[1:]) or is_cell(token[:-1]))


def _packed_cells(line: bytes, tokens: list[bytes], columns: int) -> int:
    """Return `columns` if a word is a whole packed row, as in `top: 101`, and else 0."""
    if not any(len(token) >= columns and not token.strip(b"01") for token in tokens):
        return 0  # The 10 in `Board 10` is too short for a row of three.
    has_label = tokens != line.split()
    return columns if columns > 1 or has_label else 0  # Unlike `Input: 1`, `Board 1` is a title.
