"""Account for the lines that a grid's reader skips, since a grid has no size to check against."""

from __future__ import annotations

from itertools import pairwise

from unstamp.errors import InputError, quoted
from unstamp.reading.cells import fields_of
from unstamp.reading.kinds import BLANK, is_cell, is_comment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from unstamp.reading.sheet import Line
    from unstamp.reading.source import Note

_PROSE_WORDS = 3  # With so many different words, a line is a title: "Test 1 of the final".


def check_gaps(
    numbers: Sequence[int], skipped: Sequence[Line], note: Note, heights: Sequence[int] = ()
) -> None:
    """Mention a gap between the rows on these lines, if it may part two grids.

    Even spacing parts nothing, and nor does one blank line next to the first or last row.
    `heights` are the further lines that each row is wrapped over.
    """
    gaps = [below - above for above, below in pairwise(numbers)]
    if heights:
        gaps = [gap - height for gap, height in zip(gaps, heights, strict=False)]
    usual = max(min(gaps, default=1), 1)
    wider = [place for place, gap in enumerate(gaps) if gap > usual]
    inner = [
        number
        for number, line in skipped
        if numbers[0] < number < numbers[-1] and line.strip(BLANK)
    ]
    if inner or len(wider) > 1 or (wider and 0 < wider[0] < len(gaps) - 1):
        number = inner[0] if inner else numbers[wider[0]] + 1
        note(
            f"line {number}: the rows above and below were read as one board;"
            " --format grids reads several"
        )


def check_skipped(skipped: Sequence[Line], first: Line, columns: int, note: Note) -> None:
    """Refuse or mention the first skipped line that could be a row like the `first`."""
    width = len(fields_of(first[1]))
    delimiter = next((each for each in (b";", b"\t", b",") if each in first[1].strip()), b"")
    for number, line in skipped:
        content = line.strip(BLANK)
        if not content and (delimiter or columns == 1):
            note(f"line {number}: a row of empty cells was skipped; write 0 for a cell that is 0")
            return
        fields = fields_of(content)
        is_title = bool(content) and not is_comment(content)
        is_delimited = is_title and bool(delimiter) and delimiter in content
        if is_delimited and len(fields) == width and any(map(is_cell, fields)):
            cause = f"{quoted(content)} is neither a header nor a row of cells"
            raise InputError(cause + "; if it is a title, put # before it", number)
        if len(fields) == 1:
            is_doubtful = _could_be_one_field(content, columns if width == 1 else 0)
        else:
            is_doubtful = is_title and _could_be_a_row(fields, width, is_delimited)
        if is_doubtful:
            note(f"line {number}: {quoted(content)} was skipped, though it could be a row")
            return


def _could_be_one_field(content: bytes, packed: int) -> bool:
    """Whether a word could be a spreadsheet's error, or a damaged row of `packed` cells."""
    text = content.decode(errors="replace")
    if " " in text or text.startswith("```"):
        return False
    if text.startswith("#") and (text.isupper() or (packed == 1 and set(text) == {"#"})):
        return True
    if packed and set(text) <= set("#01") and set(text) != {"#"}:
        return True
    has_cells = text[0] in "01" or text.count("0") + text.count("1") > 1
    return packed > 1 and (has_cells or (len(text) == packed and len(set(text)) <= 2))


def _could_be_a_row(fields: list[bytes], width: int, is_delimited: bool) -> bool:
    """Whether a title could be a damaged row of so many fields. `Board 1` is taken on trust."""
    words = {field for field in fields if not is_cell(field)}
    if not any(map(is_cell, fields)):
        return len(words) == 1 and len(fields) == width  # The names in a header would differ.
    return is_delimited or (len(fields) == width > 2 and len(words) < _PROSE_WORDS)


def check_header(header: Line, numbered: bool, columns: int, index: bool, note: Note) -> None:
    """Mention a header that names other columns than the rows have."""
    number, line = header
    names = fields_of(line)
    is_delimited = any(each in line.strip() for each in (b";", b"\t", b","))
    is_prose = b", " in line or not is_delimited
    if not numbered and is_prose and len({len(name) for name in names}) > 1:
        return  # A title. Without a delimiter, names are alike: a b c, or x1 x2 x3.
    has_corner = index and line[:1] not in BLANK and len(names) != columns
    named = len(names) - 1 if has_corner else len(names)
    if named > columns or (numbered and named != columns):
        note(f"line {number}: the header has {named} columns, but the rows have {columns}")


def refuse_dots(text: bytes, line: int) -> None:
    """Refuse a part of a printout from which the middle was left out."""
    if b"..." in text or "…".encode() in text:
        cause = (
            "the printout is shortened with '...', so cells are missing; print or save all of it"
        )
        raise InputError(cause, line)
