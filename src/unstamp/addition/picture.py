"""The printed picture: a lattice of segments that are black (1), white (0) or unknown (?)."""

from __future__ import annotations

from unstamp._util.record import Record, unchecked
from unstamp.errors import InputError, checked_lines, counted, whole_number

MOST_WIDTH = 12_000_000
SHADES = b"01?"


class Picture(Record):
    """A picture, as `read`, `as_picture` and `render` return it. A bad one raises InputError."""

    width: int
    lines: tuple[bytes, ...]
    """The nine rows from the top, in ASCII: horizontal segments, then vertical, in turn."""

    def _check(self) -> None:
        width = whole_number("the width", self.width, 1, MOST_WIDTH)
        lines = checked_lines(self.lines, [width + row % 2 for row in range(9)], SHADES)
        vars(self).update(width=width, lines=lines)

    def __str__(self) -> str:
        """Return the picture in the contest's format."""
        rows = [
            ("" if row % 2 else " ") + " ".join(line.decode())
            for row, line in enumerate(self.lines)
        ]
        return "\n".join([str(self.width), *rows])


def toggled(picture: Picture, *places: tuple[int, int]) -> Picture:
    """Return a picture in which the segment at each (row, index) has the other colour."""
    lines = list(map(bytearray, picture.lines))
    for row, index in places:
        lines[row][index] ^= 1
    return Picture(width=picture.width, lines=tuple(map(bytes, lines)))


def check_width(width: int, line: int | None = None) -> None:
    """Raise InputError unless a picture can have this width."""
    if width < 1:
        raise InputError("the width must be at least 1", line)
    if width > MOST_WIDTH:
        raise InputError(f"the picture is wider than the limit of {MOST_WIDTH:,} digits", line)


def from_values(values: bytes, width: int) -> Picture:
    """Return the picture with these 9 * width + 4 values, in reading order."""
    starts = [row * width + row // 2 for row in range(10)]
    lines = tuple(values[starts[row] : starts[row + 1]] for row in range(9))
    return unchecked(Picture, width=width, lines=lines)


def from_rows(rows: list[tuple[int | None, bytes]], width: int | None = None) -> Picture:
    """Return the picture with these rows, each given with its line in a file, or None."""
    if not rows:
        raise InputError("too few values: the picture has none of its 9 rows")
    if width is None:
        width = len(rows[0][1])
        check_width(width, rows[0][0])
    for row, (number, values) in enumerate(rows):
        if row == 9:
            raise InputError("too many values: a picture has 9 rows, and this is a tenth", number)
        if len(values) != width + row % 2:
            cause = (
                f"row {row + 1} has {counted(len(values), 'value')}, but needs {width + row % 2}"
            )
            raise InputError(f"{cause} in a picture of width {width}", number)
    if len(rows) < 9:
        cause = f"too few values: the picture ends after {len(rows)} of its 9 rows"
        raise InputError(cause, rows[-1][0])
    return unchecked(Picture, width=width, lines=tuple(values for _, values in rows))
