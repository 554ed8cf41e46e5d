"""What the questions about a picture return."""

from __future__ import annotations

from unstamp._util.record import Record
from unstamp.addition.font import Font
from unstamp.addition.picture import Picture
from unstamp.errors import InputError, quoted, whole_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any, Literal

    from unstamp.addition.formats import PictureLike
    from unstamp.addition.formats.fonts import FontLike


class Repair(Record):
    """A segment that must change colour, numbered as in the statement, from 0."""

    kind: Literal["horizontal", "vertical"]
    row: int
    index: int

    def _check(self) -> None:
        if self.kind not in ("horizontal", "vertical"):
            raise InputError(f"a segment is horizontal or vertical, not {quoted(self.kind)}")
        row = whole_number("the row", self.row, 0, 4 if self.kind == "horizontal" else 3)
        vars(self).update(row=row, index=whole_number("the index", self.index, 0))


class Solution(Record):
    """A verified addition, or None in all three lines.

    `solvable` describes the picture as given. `repairs` is None except from `nearest`.
    """

    width: int
    solvable: bool
    first: str | None
    second: str | None
    sum: str | None
    repairs: tuple[Repair, ...] | None
    picture: Picture
    font: Font

    def _check(self) -> None:
        if not isinstance(self.picture, Picture) or not isinstance(self.font, Font):
            raise InputError("a solution has a Picture and a Font")
        lines = self.first, self.second, self.sum
        are_digits = all(
            isinstance(line, str) and len(line) == self.width and line.isascii() and line.isdigit()
            for line in lines
        )
        if self.width != self.picture.width or not (are_digits or lines == (None, None, None)):
            raise InputError("a solution has three lines of digits as wide as its picture, or none")

    @classmethod
    def from_json(
        cls,
        saved: Mapping[str, Any] | str | bytes,
        picture: PictureLike | None = None,
        *,
        font: FontLike = "jury",
    ) -> Solution:
        """Load what `to_json` returned, or a line that `solve --json` printed.

        Neither holds the picture or the font. An addition is verified against the `picture` given.
        Without one, the picture is what the addition prints, or for a NO has only unknown segments.

        >>> saved = {"width": 1, "solvable": True, "first": "2", "second": "2", "sum": "4"}
        >>> Solution.from_json(saved)
        Solution(width=1, solvable=True, first='2', second='2', sum='4')
        """
        from unstamp.addition.formats.saved import read_solution

        return read_solution(saved, picture, font)

    def __str__(self) -> str:
        """Return the answer as the statement asks for it."""
        return "NO" if self.first is None else f"{self.first}\n{self.second}\n{self.sum}"

    def __repr__(self) -> str:
        """Show the answer, without the question."""
        return f"Solution({', '.join(f'{key}={value!r}' for key, value in self._answer().items())})"

    def _answer(self) -> dict[str, Any]:
        shown = ["width", "solvable", "first", "second", "sum"]
        if self.repairs is not None:
            shown.append("repairs")
        return {name: getattr(self, name) for name in shown}

    def to_json(self) -> dict[str, Any]:
        """Return the object that `solve --json` prints."""
        fields = self._answer()
        if self.repairs is not None:
            fields["repairs"] = [dict(vars(repair)) for repair in self.repairs]
        return fields

    def _repr_svg_(self) -> str:
        from unstamp.addition.views import draw

        return draw(self).svg()


def repairs_in_words(solution: Solution) -> list[str]:
    """Return a line for each segment that must change."""
    lines = []
    for repair in solution.repairs or ():
        row = 2 * repair.row + 1 if repair.kind == "vertical" else 2 * repair.row
        colour = "white" if solution.picture.lines[row][repair.index] == ord("1") else "black"
        lines.append(f"make {repair.kind} segment ({repair.row}, {repair.index}) {colour}")
    return lines


class Conflict(Record):
    """A shortest run of columns, `start` to `stop` - 1, that no addition can print."""

    start: int
    stop: int
    reason: Literal["digits", "edge", "carry"]
    message: str


class Explanation(Record):
    """The digits possible at each place of a solvable picture, or else why there are none."""

    solvable: bool
    first: tuple[str, ...]
    second: tuple[str, ...]
    sum: tuple[str, ...]
    conflict: Conflict | None
    fonts: tuple[str, ...]
    """For a picture with no answer, the built-in fonts in which it has one."""

    @property
    def forced(self) -> tuple[str, ...]:
        """The three lines, with `?` wherever more than one digit is possible."""
        lines = (self.first, self.second, self.sum)
        return tuple("".join(["?" if place[1:] else place for place in line]) for line in lines)

    def to_json(self) -> dict[str, Any]:
        """Return the object that `solve --explain --json` prints as `explanation`."""
        if self.conflict:
            return {"conflict": dict(vars(self.conflict)), "fonts": list(self.fonts)}
        lines = {"first": self.first, "second": self.second, "sum": self.sum}
        return {
            "possible": {name: list(places) for name, places in lines.items()},
            "forced": dict(zip(lines, self.forced, strict=True)),
        }

    def __str__(self) -> str:
        """Return the explanation in words."""
        if self.conflict:
            hints = [f"It can be printed in another font: --font {name}" for name in self.fonts]
            return "\n".join([self.conflict.message, *hints])
        first, second, total = self.forced
        if "?" not in first + second:
            return "Every digit is forced: no other addition prints as this picture."
        text = ["Forced digits (? where there is a choice):", first, second, total]
        text.append(f"{'column':<8}{'first':<12}{'second':<12}sum")
        for place, digits in enumerate(zip(self.first, self.second, self.sum, strict=True)):
            text.append("{:<8}{:<12}{:<12}{}".format(place, *digits))
        return "\n".join(text)
