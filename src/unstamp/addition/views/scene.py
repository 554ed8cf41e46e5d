"""What there is to show of a solution, whatever it is drawn on."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from unstamp.addition.explanation import explain
from unstamp.addition.press import PLACES, overprint
from unstamp.addition.solution import Solution
from unstamp.errors import whole_number

MOST_COLUMNS = 200


class Segment(NamedTuple):
    """One segment of the picture. Even rows of the nine are horizontal."""

    row: int
    place: int
    shade: str  # As the picture gives it: 0, 1 or ?.
    lines: tuple[int, ...]  # Which of the three lines ink it.
    repaired: bool


class Scene:
    """The columns to draw, their segments and digits, and the words that go with them."""

    def __init__(self, solution: Solution, start: int | None) -> None:
        """Choose the columns, and find the conflict of a picture that has no answer."""
        self._solution = solution
        self.lines = [line for line in (solution.first, solution.second, solution.sum) if line]
        self.conflict = (
            None if self.lines else explain(solution.picture, font=solution.font).conflict
        )
        self.impossible = (
            range(self.conflict.start, self.conflict.stop) if self.conflict else range(0)
        )
        if start is None:
            faults = [*self.impossible[:1], *(repair.index for repair in solution.repairs or ())]
            start = max(0, min(min(faults, default=0) - 10, solution.width - MOST_COLUMNS))
        start = whole_number("the first column", start, 0, solution.width - 1)
        self.columns = range(start, min(start + MOST_COLUMNS, solution.width))
        self._inks = [
            overprint([""] * number + [line], solution.font)
            for number, line in enumerate(self.lines)
        ]

    def bands(self, most: int) -> list[range]:
        """Split the columns into bands of about equal length."""
        length = -(-len(self.columns) // -(-len(self.columns) // most))
        return [
            self.columns[first : first + length] for first in range(0, len(self.columns), length)
        ]

    def segments(self, band: range) -> Iterator[Segment]:
        """Yield the segments of a band of columns, with both of its edges."""
        for row, given in enumerate(self._solution.picture.lines):
            for place in range(band.start, band.stop + row % 2):
                shade = chr(given[place])
                lines = tuple(n for n, ink in enumerate(self._inks) if ink.lines[row][place] % 2)
                repaired = bool(self.lines) and shade == ("0" if lines else "1")
                yield Segment(row, place, shade, lines, repaired)

    def strokes(self, line: int, column: int) -> list[tuple[int, int]]:
        """Return the row among five, and the side, of each segment of one digit."""
        return [PLACES[name] for name in self._solution.font.digits[int(self.lines[line][column])]]

    @property
    def has_unknown(self) -> bool:
        """Whether a segment that is drawn is unknown."""
        return any(segment.shade == "?" for segment in self.segments(self.columns))

    @property
    def has_repairs(self) -> bool:
        """Whether the lines differ from the picture."""
        return bool(self._solution.repairs)

    @property
    def summary(self) -> str:
        """The answer in a line or two."""
        solution = self._solution
        if self.conflict:
            text = f"NO. {self.conflict.message}"
        else:
            sum_ = "{} + {} = {}".format(*self.lines)
            text = sum_ if solution.width <= 20 else f"An addition of {solution.width:,} digits"
        if solution.repairs:
            changed = f"{len(solution.repairs)} segment" + "s" * (len(solution.repairs) > 1)
            text = f"NO as it stands. With {changed} changed: {text}"
        if len(self.columns) < solution.width:
            text += f" (columns {self.columns[0]} to {self.columns[-1]} are drawn)"
        return text
