"""Seven-segment fonts.

The segments are a top, b top right, c bottom right, d bottom, e bottom left, f top left
and g middle.
"""

from __future__ import annotations

from unstamp._util.record import Record
from unstamp.errors import InputError, quoted


class Font(Record):
    """The segments of the ten digits, as `as_font` returns them."""

    digits: tuple[str, ...]
    """For each digit, its segments in alphabetical order."""

    def _check(self) -> None:
        if not isinstance(self.digits, (tuple, list)) or len(self.digits) != 10:
            raise InputError("a font has the segments of each of the ten digits")
        vars(self)["digits"] = tuple(
            segments_of(digit, each) for digit, each in enumerate(self.digits)
        )


def segments_of(digit: int, letters: object, line: int | None = None) -> str:
    """Return a digit's segments in alphabetical order, or raise InputError."""
    if not isinstance(letters, str) or not letters or letters.lower().strip("abcdefg"):
        cause = f"the segments of {digit} are letters from a to g, not {quoted(letters)}"
        raise InputError(cause, line)
    if len(set(letters.lower())) < len(letters):
        raise InputError(f"the digit {digit} has a segment twice: {quoted(letters)}", line)
    return "".join(sorted(letters.lower()))


JURY = Font(
    digits=("abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg")
)
