"""Seven-segment fonts.

The segments are a top, b top right, c bottom right, d bottom, e bottom left, f top left
and g middle.
"""

from __future__ import annotations

from unstamp._util.record import Record


class Font(Record):
    """The segments of the ten digits, as `as_font` returns them."""

    digits: tuple[str, ...]
    """For each digit, its segments in alphabetical order."""


JURY = Font(
    digits=("abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg")
)
