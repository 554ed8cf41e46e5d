"""Whole contest programs, from input to output, for `export` to assemble. They run on 3.9."""

from __future__ import annotations

from unstamp.addition.automaton.steps import COLUMNS, START, members
from unstamp.addition.automaton.trellis import Trellis
from unstamp.addition.digits import add
from unstamp.addition.font import JURY, Font
from unstamp.addition.picture import Picture, from_values
from unstamp.addition.verification.overprint import check_prints
from unstamp.errors import VerificationError

CONTEST_WIDTH = 100


def read_picture(text: str) -> Picture:
    """Return the picture in a contest input."""
    width, *values = text.split()
    return from_values("".join(values).encode(), int(width))


def smallest(trellis: Trellis) -> list[str]:
    """Return the three lines of the smallest addition, or no lines."""
    layers = trellis.live_layers()
    if layers is None:
        return []
    first, second = next(trellis.additions(layers))
    return [first, second, add(first, second)]


def output(lines: list[str]) -> str:
    """Return three lines, or none, as the statement wants them."""
    return "\n".join(lines or ["NO"]) + "\n"


def smallest_addition(text: str) -> str:
    """Digital Addition: the smallest addition that prints as the picture, or NO."""
    picture = read_picture(text)
    lines = smallest(Trellis(picture, JURY))
    if lines:
        check_prints(picture, lines, JURY)
    return output(lines)


def smallest_pairs(trellis: Trellis) -> list[str]:
    """Return the addition that takes the smallest pair of digits in each column in turn."""
    states, columns = 1 << START, []
    for layer in trellis.live_layers() or []:
        lowest = next(members(trellis.forward(states, layer)[1].columns))
        states = trellis.forward(states, layer, 0b11 << (lowest // 2 * 2))[0]  # With either carry.
        columns.append(COLUMNS[lowest])
    first, second = ("".join(str(column[line]) for column in columns) for line in (0, 1))
    return [first, second, add(first, second)] if first else []


def pair_by_pair(text: str) -> str:
    """Wrong: minimises column by column, not the whole first line before the second."""
    return output(smallest_pairs(Trellis(read_picture(text), JURY)))


def any_addition(text: str) -> str:
    """Digital Addition: some addition that prints as the picture, or NO."""
    return output(smallest_pairs(Trellis(read_picture(text), JURY)))


def tailless_six(text: str) -> str:
    """Wrong: draws the 6 without its top segment."""
    font = Font(digits=(*JURY.digits[:6], "cdefg", *JURY.digits[7:]))
    return output(smallest(Trellis(read_picture(text), font)))


def carry_from_nowhere(text: str) -> str:
    """Wrong: lets a carry enter the rightmost column."""
    trellis = Trellis(read_picture(text), JURY)
    trellis.endings |= trellis.endings << 1
    return output(smallest(trellis))


def right_edge_ignored(text: str) -> str:
    """Wrong: never looks at the last vertical segment of each row."""
    picture = read_picture(text)
    lines = tuple(line[:-1] + b"?" if row % 2 else line for row, line in enumerate(picture.lines))
    return output(smallest(Trellis(Picture(width=picture.width, lines=lines), JURY)))


def is_valid(text: str) -> bool:
    """Accept exactly the inputs that the statement allows."""
    first = text.split("\n")[0]
    if first not in [str(width + 1) for width in range(CONTEST_WIDTH)]:
        return False
    rows = [" 0" * int(first), "0" + " 0" * int(first)] * 5
    return text[len(first) :].replace("1", "0") == "\n".join(["", *rows[:9], ""])


def fault_in(text: str, answer: str, attempt: str) -> str:
    """Accept any addition that prints as the picture, and NO only where the jury has NO."""
    lines = attempt.split()
    if lines == ["NO"]:
        return "" if answer.split() == lines else "NO, though an addition fits"
    if len(lines) != 3:
        return "expected NO, or three lines of digits"
    try:
        check_prints(read_picture(text), lines, JURY)
    except VerificationError as error:
        return str(error)
    if answer.split() == ["NO"]:
        raise RuntimeError("the jury has NO, but this addition fits")  # A judge error.
    return ""
