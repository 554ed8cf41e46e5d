"""Cut the texts of a failure to a screen, so that their first difference is in view."""

from __future__ import annotations

from itertools import zip_longest
from typing import NamedTuple

from unstamp.errors import counted

_MOST_LINES, _MOST_COLUMNS = 16, 76  # Of each text shown, so that the verdict stays in view.
_MARK, _EMPTY = "...", "(an empty line)"
# How much is shown before a difference that was out of view. In characters it is whole words of a
# spell, and half of the digits of a picture that fit into the columns.
_LINES_BEFORE, _CHARACTERS_BEFORE = 4, 16


class View(NamedTuple):
    """The parts to show. The places say where those start, in words that follow a heading."""

    input: str
    expected: str
    actual: str
    input_place: str = ""
    place: str = ""


def in_view(step: int | None, input: str, expected: str, actual: str) -> View:
    """Return the start of each text, or else the part around the outputs' first difference.

    `step` is the problem's `input_step`.
    """
    right, given = _lines(expected, -1), _lines(actual, expected.count("\n") + _MOST_LINES + 1)
    start = View(clipped(input), _part(right, 0, 0), _part(given, 0, 0))
    words = actual.split(maxsplit=len(right))
    if len(words) == len(right):  # The spacing is forgiven, and so is no difference.
        given = words
    if not right or not given:
        return start
    line, column = _first_difference(right, given)
    if step:  # The input must show the same columns.
        if len(right) != len(given) or step * (column + 1) < _MOST_COLUMNS - len(_MARK):
            return start
        left = column - _CHARACTERS_BEFORE
        width, *rows = input.splitlines()
        picture, place = f"{width}\n{_part(rows, 0, step * left)}", f", from column {left}"
        return View(picture, _part(right, 0, left), _part(given, 0, left), place, place)
    top = line - _LINES_BEFORE if line >= _MOST_LINES else 0
    left = column - _CHARACTERS_BEFORE if column >= _MOST_COLUMNS - len(_MARK) else 0
    if not top and not left:
        return start
    place = f", from line {top + 1}" if top else ""
    place += f", from character {left + 1}" if left else ""
    return View(start.input, _part(right, top, left), _part(given, top, left), "", place)


def _lines(text: str, most: int) -> list[str]:
    """Return a text's first lines, and then the rest as one, since an output can have millions."""
    return text.removesuffix("\n").split("\n", most) if text else []


def _first_difference(one: list[str], other: list[str]) -> tuple[int, int]:
    for line, (first, second) in enumerate(zip_longest(one, other, fillvalue="")):
        if first.rstrip() != second.rstrip():
            pairs = enumerate(zip_longest(first, second))
            return line, next(column for column, (a, b) in pairs if a != b)
    return 0, 0


def _part(lines: list[str], top: int, left: int) -> str:
    mark = _MARK if left else ""
    return clipped(
        "\n".join(mark + line[left:] if line.strip() else _EMPTY for line in lines[top:])
    )


def clipped(text: str) -> str:
    """Return the first lines of a text, each shortened."""
    text = text.removesuffix("\n")
    lines = text.split("\n", _MOST_LINES)[:_MOST_LINES]
    shown = [shortened(line, _MOST_COLUMNS) for line in lines]
    if more := text.count("\n") + 1 - len(lines):
        shown.append(f"... and {counted(more, 'more line')}")
    return "\n".join(shown)


def shortened(line: str, columns: int) -> str:
    """Return a line, or its start and a mark."""
    return line if len(line) <= columns else line[: columns - len(_MARK)] + _MARK
