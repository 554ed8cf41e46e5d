"""What there is to show of a solution, whatever it is drawn on."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from unstamp.addition.font import JURY
from unstamp.addition.picture import Picture
from unstamp.addition.questions.explanation import explain
from unstamp.addition.solution import Solution, repairs_in_words
from unstamp.addition.verification.overprint import PLACES, overprint
from unstamp.errors import InputError, counted, whole_number

MOST_COLUMNS = 200
SHORT = 20  # Up to so many digits, the addition fits in the summary.
_LEAD = 10  # Columns drawn before the first fault.
_MOST_REPAIRS = 4  # In words. On a phone, more would push the picture out of view.


class Segment(NamedTuple):
    """One segment of the picture. Even rows of the nine are horizontal."""

    row: int
    place: int
    shade: str  # As the picture gives it: 0, 1 or ?.
    lines: tuple[int, ...]  # Which of the three lines ink it.
    repaired: bool
    column: int  # Of the digit that it belongs to. On a band's edge, that may be in the next band.

    @property
    def sign(self) -> str:
        """Its mark: ? if unknown, + if it must be black, x if it must be white, or none."""
        if self.repaired:
            return "+" if self.lines else "x"
        return "?" if self.shade == "?" else ""


class Scene:
    """The columns to draw, their segments and digits, and the words that go with them."""

    def __init__(self, picture: Picture, solution: Solution | None, start: int | None) -> None:
        """Choose the columns, and find the conflict of a NO. Without a solution it is a puzzle."""
        self._picture, self._solution = picture, solution
        self.is_puzzle = solution is None
        self._font = solution.font if solution else JURY
        self.lines = str(solution).split() if solution and solution.first else []
        self._repairs = (solution and solution.repairs) or ()
        why = explain(picture, font=self._font) if solution and not self.lines else None
        if why and why.solvable:
            raise InputError("this NO is not about its picture; give from_json the picture")
        self.conflict, self._fonts = (why.conflict, why.fonts) if why else (None, ())
        self.impossible = (
            range(self.conflict.start, self.conflict.stop) if self.conflict else range(0)
        )
        faults = [*self.impossible[:1], *(repair.index for repair in self._repairs)]
        if start is None:
            start = max(0, min(min(faults, default=0) - _LEAD, picture.width - MOST_COLUMNS))
        start = whole_number("the first column", start, 0, picture.width - 1)
        self.columns = range(start, min(start + MOST_COLUMNS, picture.width))
        drawn = [each for each in faults if self.columns.start <= each <= self.columns.stop]
        self.first_fault = min(drawn, default=None)
        self._inks = [
            overprint([""] * number + [line], self._font) for number, line in enumerate(self.lines)
        ]

    def bands(self, most: int) -> list[range]:
        """Split the columns into bands of about equal length."""
        length = -(-len(self.columns) // -(-len(self.columns) // most))
        return [
            self.columns[first : first + length] for first in range(0, len(self.columns), length)
        ]

    def segments(self, band: range) -> Iterator[Segment]:
        """Yield the segments of a band of columns, with both of its edges."""
        for row, given in enumerate(self._picture.lines):
            for place in range(band.start, band.stop + row % 2):
                shade = chr(given[place])
                lines = tuple(n for n, ink in enumerate(self._inks) if ink.lines[row][place] % 2)
                repaired = bool(self.lines) and shade == ("0" if lines else "1")
                column = self._column_of(row, place, lines)
                yield Segment(row, place, shade, lines, repaired, column)

    def _column_of(self, row: int, place: int, lines: tuple[int, ...]) -> int:
        """Return the column to a segment's right, unless its first line inks it from the left."""
        column = min(place, self.columns[-1])
        if row % 2 == 1 and lines and self.columns.start < place < self.columns.stop:
            left_stroke = row - 2 * lines[0], 0
            if left_stroke not in self.strokes(lines[0], column):
                return column - 1
        return column

    def strokes(self, line: int, column: int) -> list[tuple[int, int]]:
        """Return the row among five, and the side, of each segment of one digit."""
        return [PLACES[name] for name in self._font.digits[int(self.lines[line][column])]]

    @property
    def keys(self) -> dict[str, str]:
        """The marks that are drawn, with their meanings."""
        signs = {segment.sign for segment in self.segments(self.columns)}
        if max(self.impossible.start, self.columns.start) < min(
            self.impossible.stop, self.columns.stop
        ):
            signs.add("^")
        meanings = {"?": "unknown", "^": "impossible", "+": "must be black", "x": "must be white"}
        return {sign: meaning for sign, meaning in meanings.items() if sign in signs}

    @property
    def summary(self) -> str:
        """The answer in a line or two."""
        picture = self._picture
        if self._solution is None:
            text = f"An overprinted addition of width {picture.width:,}"
        elif self.conflict:
            text = f"NO. {self.conflict.message}"
        elif picture.width <= SHORT:
            text = "{} + {} = {}".format(*self.lines)
        else:
            text = f"An addition of {picture.width:,} digits"
        if self._repairs:
            changed = counted(len(self._repairs), "segment")
            text = f"NO as it stands. With {changed} changed: {text[0].lower()}{text[1:]}"
        if len(self.columns) < picture.width:
            text += f" (columns {self.columns[0]} to {self.columns[-1]} are drawn)"
        return text

    @property
    def repairs(self) -> list[str]:
        """The first repairs in words."""
        repairs = repairs_in_words(self._solution) if self._solution else []
        if len(repairs) > _MOST_REPAIRS:
            repairs[_MOST_REPAIRS:] = [f"and {len(repairs) - _MOST_REPAIRS:,} more"]
        return [*repairs, "A segment is (row, column), from 0."] if repairs else []

    @property
    def advice(self) -> list[str]:
        """The options that would show more."""
        advice = [f"It can be printed in another font: --font {name}" for name in self._fonts]
        if self.conflict:
            advice.append("--nearest shows the fewest segments to change.")
        if len(self._repairs) > _MOST_REPAIRS:
            advice.append("solve --nearest lists all the segments to change.")
        if len(self.columns) < self._picture.width:
            advice.append("--start shows other columns.")
        return advice
