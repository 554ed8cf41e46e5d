"""Read pictures: files recognised by their content, and Python objects."""

from __future__ import annotations

from unstamp.addition.picture import (
    MOST_WIDTH,
    SHADES,
    Picture,
    check_width,
    from_rows,
    from_values,
)
from unstamp.errors import InputError, quoted
from unstamp.reading.cells import (
    BLANKS,
    PADDING,
    PREVIEW,
    QUOTES,
    SPELLINGS,
    TO_SPACES,
    cells_of,
    fields_of,
    spell,
)
from unstamp.reading.lines import LIST, Sheet
from unstamp.reading.markup import without_markup
from unstamp.reading.nested import from_json, nested_rows
from unstamp.reading.source import (
    BinaryError,
    NamedSource,
    check_format,
    encoded,
    is_netpbm,
    natural,
    plain_text,
    warn,
)
from unstamp.reading.table import LABELLED, Labels
from unstamp.reading.unused import row_doubts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from unstamp.reading.lines import Line
    from unstamp.reading.source import Note, Source

    PictureLike = Picture | str | Iterable[str | bytes | Iterable[object]]

FORMATS = ("contest", "grid", *LABELLED, "json", "lattice")
_FEWEST_VALUES = 13  # In a picture, which then has the width 1.
_MOST_DIGITS = 18  # Of a number that could be meant as a width.


def read(source: Source, *, format: str | None = None, note: Note | None = None) -> Picture:
    """Return the picture in a file, given as a path, an open stream or bytes.

    The `format` is recognised unless it is given. Doubts go to `note`, by default as an
    InputWarning. Bad input raises InputError.
    """
    check_format(format, FORMATS)
    with NamedSource(source, note) as named:
        data = named.read()
        try:
            if not is_netpbm(data):
                return _from_text(plain_text(data), format, named.note)
            line = None
        except BinaryError as error:
            line = error.line
        cause = "this is an image or other binary data; a picture is text or CSV, in 0, 1 and ?"
        raise InputError(cause, line)


def as_picture(picture: PictureLike) -> Picture:
    """Validate a picture given as text, or as its nine rows. None or `?` is unknown.

    >>> as_picture(["1", "01", "1", "11", "1", "11", "1", [0, 1], [None]]).width
    1
    """
    if isinstance(picture, Picture):
        return picture
    if isinstance(picture, (str, bytes)):
        text = plain_text(encoded(picture) if isinstance(picture, str) else picture)
        return _from_text(text, None, warn)
    if hasattr(picture, "getbands"):
        raise InputError("this is an image; a picture is its nine rows of 0, 1 and ?")
    return _from_nested(picture)


def _from_text(text: bytes, format: str | None, note: Note) -> Picture:
    text = without_markup(text)
    if format == "lattice" or (format is None and (b"|" in text or b"_" in text)):
        from unstamp.addition.formats.lattice import is_lattice, read_lattice

        if format == "lattice" or is_lattice(text):
            return read_lattice(text, note)
    sheet = Sheet(text)
    picture = _parse(sheet, format, note)
    is_packed = len(sheet.head(3)[-1]) == 1
    columns = picture.width if is_packed else picture.width + 1
    for doubt in row_doubts(sheet, columns, is_packed):
        note(doubt)
    return picture


def _parse(sheet: Sheet, format: str | None, note: Note) -> Picture:
    if format == "json" or (format is None and sheet.kind == LIST):
        return from_json(sheet, 9 * MOST_WIDTH + 4, _from_nested)
    labels = Labels(sheet, format)
    # The one header that looks like cells is a data frame's, above the nine rows of width 1.
    if not (format or labels.index or sheet.heading[1]) and sheet.head(1) == [[b"0", b"1"]]:
        labels.header = len(sheet.head(11)) == 10
    for doubt in labels.doubts:
        note(doubt)
    lines = list(labels.rows())
    last = lines[-1][0]
    has_width = format == "contest" or (format != "grid" and _has_width(lines, note))
    width = _take_width(lines) if has_width else None
    rows: list[tuple[int | None, bytes]] = [
        (number, _values(number, line)) for number, line in lines
    ]
    total = sum(len(values) for _, values in rows)
    wanted = 9 * (width or total // 9) + 4
    is_one_run = len(rows) != 9 and (width is not None or len(rows) == 1)
    if is_one_run and total == wanted and total > 4:
        check_width(total // 9, last)
        return from_values(b"".join([values for _, values in rows]), total // 9)
    if len(rows) <= 1:
        needs = f"width {width} needs {wanted}" if width else "a width w needs 9w + 4"
        amount = "few" if total < max(wanted, _FEWEST_VALUES) else "many"
        raise InputError(f"too {amount} values: there are {total}, and {needs}", last)
    return from_rows(rows, width)


def _from_nested(rows: object) -> Picture:
    return from_rows([(None, row) for row in nested_rows(rows, SHADES)])


def _has_width(lines: list[Line], note: Note) -> bool:
    """Whether the first value is the width. It could also be a segment, or a packed row."""
    first, *others = lines[0][1][:PREVIEW].translate(TO_SPACES, QUOTES).split() or [b""]
    if first.strip(SHADES) and not SPELLINGS[first]:  # Such as 25, or a mistake for it.
        return first.isdigit() or not others
    if not first.isdigit() or len(first) > _MOST_DIGITS:
        return False
    # As a packed row, it would be followed by a row of one value more.
    if len(lines) > 1 and not others and len(_values(*lines[1])) != len(first) + 1:
        return True
    if len(lines) == 9:
        if lines[0][1] == b"1" and lines[2][1].startswith(b" "):
            note("read as nine rows without a width; --format contest takes the first 1 for one")
        return False
    after = sum(len(_values(*line)) for line in lines) - len(first)
    if not after:  # A lone 10 is a width with no picture. Thirteen digits are a packed picture.
        return len(first) < _FEWEST_VALUES
    if len(lines) == 1 and first == b"1" and 1 + after == _FEWEST_VALUES:
        note("read as 13 segments without a width; --format contest takes the first 1 for one")
    if len(lines) == 1 and len(first) > 1 and others and len(others[0]) != len(first) + 1:
        return True
    return int(first) > 0 and after == 9 * int(first) + 4


def _take_width(lines: list[Line]) -> int:
    """Remove the width from the first line, and return it."""
    number, line = lines[0]
    line = line.translate(None, QUOTES).lstrip(PADDING)
    field = line[:PREVIEW].translate(TO_SPACES).split(b" ")[0]
    width = natural(field)
    if width is None:
        raise InputError(f"the width is {quoted(field)}, not a whole number", number)
    check_width(width, number)
    rest = line[len(field) :].strip(PADDING)
    lines[:1] = [(number, rest)] if rest else []
    return width


def _values(number: int, line: bytes) -> bytes:
    """Return a line's segments. Spacing can be ignored: a slip shows in the rows' lengths."""
    line = line.rstrip().removesuffix(b"NaN").removesuffix(b"NA")  # A data frame's padding.
    indent = 1 if line.startswith(b" ") else 0
    values, between = line[indent::2], line[indent + 1 :: 2]
    if between.isspace() and not values.translate(None, SHADES):
        return values  # The statement's layout, at twice the speed.
    values = line.translate(None, BLANKS)
    if not values.translate(None, SHADES) and not (b"," in line or b";" in line):
        return values
    fields = fields_of(line)
    if len(fields) > 2 and not any(fields[1::2]):  # A spreadsheet laid out as the lattice.
        return spell(fields[::2], SHADES, number)
    if all(fields) and not values.translate(None, SHADES) and b"," not in b" ".join(set(fields)):
        return values
    return cells_of(line, SHADES, number)
