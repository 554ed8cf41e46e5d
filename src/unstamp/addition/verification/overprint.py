"""The verifier: print an addition as the statement describes, and compare. It knows no search."""

from __future__ import annotations

from unstamp._util.record import unchecked
from unstamp.addition.formats import as_picture
from unstamp.addition.formats.fonts import as_font
from unstamp.addition.picture import Picture
from unstamp.errors import VerificationError, counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from unstamp.addition.font import Font
    from unstamp.addition.formats import PictureLike
    from unstamp.addition.formats.fonts import FontLike

# For each segment of a digit: its row among the nine, and whether it is on the right.
PLACES = {"a": (0, 0), "f": (1, 0), "b": (1, 1), "g": (2, 0), "e": (3, 0), "c": (3, 1), "d": (4, 0)}


def verify(
    picture: PictureLike, first: str, second: str, sum: str, *, font: FontLike = "jury"
) -> None:
    """Raise VerificationError unless three lines are an addition that prints as a picture.

    >>> from unstamp.addition import render
    >>> verify(render(2, 2), "2", "2", "4")
    >>> verify(render(2, 2), "2", "2", "5")
    Traceback (most recent call last):
    unstamp.errors.VerificationError: not a sum: the first two lines do not add up to the third
    """
    check_prints(as_picture(picture), (first, second, sum), as_font(font))


def overprint(lines: Sequence[str], font: Font) -> Picture:
    """Print lines of digits over each other, from the top. An empty line prints nothing."""
    width = max(map(len, lines))
    # Each row is an integer with one byte to a segment. A digit's byte has a bit per segment.
    ones = int.from_bytes(b"\1" * width, "big")
    glyphs = bytes(sum(1 << (ord(name) - ord("a")) for name in digit) for digit in font.digits)
    to_glyph = bytes.maketrans(b"0123456789", glyphs)
    rows = [0] * 9
    for line, digits in enumerate(lines):
        inked = int.from_bytes(digits.encode().translate(to_glyph), "big")
        for name, (row, right) in PLACES.items():
            ink = (inked >> (ord(name) - ord("a"))) & ones
            rows[2 * line + row] |= ink << 8 if row % 2 and not right else ink
    shades = bytes.maketrans(b"\0\1", b"01")
    printed = [
        ink.to_bytes(width + row % 2, "big").translate(shades) for row, ink in enumerate(rows)
    ]
    return unchecked(Picture, width=width, lines=tuple(printed))


def differences(given: Picture, printed: Picture) -> Iterator[tuple[int, int]]:
    """Yield the row among the nine and the index of each known segment that differs."""
    for row in range(9):
        if given.lines[row] != printed.lines[row]:
            one, other = (int.from_bytes(picture.lines[row], "big") for picture in (given, printed))
            # 0 and 1 differ in their lowest bit alone, and ? from both in more.
            changes = (one ^ other).to_bytes(len(given.lines[row]), "big")
            index = changes.find(1)
            while index >= 0:
                yield row, index
                index = changes.find(1, index + 1)


def check_sum(lines: Sequence[str], width: int) -> None:
    """Raise VerificationError unless three lines have the width and make a correct addition."""
    for number, line in enumerate(lines, 1):
        if not (isinstance(line, str) and line.isascii() and line.encode().isdigit()):
            raise VerificationError(f"line {number} is not a string of digits")
        if len(line) != width:
            raise VerificationError(f"line {number} has {counted(len(line), 'digit')}, not {width}")
    carry = 0
    for end in range(width, 0, -200):
        start = max(0, end - 200)
        first, second, total = (int(line[start:end]) for line in lines)
        carry, rest = divmod(first + second + carry, 10 ** (end - start))
        if rest != total or (carry and not start):
            raise VerificationError("not a sum: the first two lines do not add up to the third")


def check_prints(picture: Picture, lines: Sequence[str], font: Font) -> None:
    """Raise VerificationError unless three lines are an addition that prints as the picture."""
    check_sum(lines, picture.width)
    for row, index in differences(picture, overprint(lines, font)):
        kind = "vertical" if row % 2 else "horizontal"
        is_black = picture.lines[row][index] == ord("1")
        shown, printed = ("black", "white") if is_black else ("white", "black")
        raise VerificationError(
            f"prints differently: {kind} segment ({row // 2}, {index}) comes out {printed},"
            f" but is {shown} in the picture"
        )
