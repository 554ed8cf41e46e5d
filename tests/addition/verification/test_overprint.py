"""The verifier of additions, against a printer that shares no code with it."""

import random

import pytest
from support import JURY, changed, printed

from unstamp import VerificationError, addition


def is_accepted(rows, lines, **options):
    try:
        addition.verify(rows, *lines, **options)
    except VerificationError:
        return False
    return True


@pytest.mark.parametrize("width", [1, 2, 199, 200, 201, 401])
def test_a_sum_is_accepted_and_one_wrong_digit_is_not(width):
    rng = random.Random(width)
    for first, second in [
        (rng.randrange(10**width // 2), rng.randrange(10**width // 2)),
        (10 ** (width - 1) - 1, 1),  # One carry runs through every column.
    ]:
        lines = [f"{number:0{width}}" for number in (first, second, first + second)]
        assert is_accepted(printed(lines), lines)
        for place in {0, width // 2, width - 1, max(width - 200, 0), max(width - 201, 0)}:
            digit = str((int(lines[2][place]) + 1) % 10)
            wrong = [*lines[:2], lines[2][:place] + digit + lines[2][place + 1 :]]
            assert not is_accepted(printed(wrong), wrong)


@pytest.mark.parametrize("width", [1, 200, 201])
def test_no_carry_may_leave_on_the_left(width):
    lines = ["9" * width, "1".zfill(width), "0" * width]
    assert not is_accepted(printed(lines), lines)


def test_every_known_segment_counts_and_no_unknown_one_does():
    rng, lines = random.Random(0), ["0123456789", "0987654320", "1111111109"]
    rows = printed(lines)
    assert is_accepted(rows, lines)
    for row, line in enumerate(rows):
        for place, shade in enumerate(line):
            other = [*rows[:row], line[:place] + "10"[int(shade)] + line[place + 1 :]]
            assert not is_accepted([*other, *rows[row + 1 :]], lines)
    assert is_accepted(changed(rows, rng, 30, to="?"), lines)


def test_the_font_counts():
    lines, font = ["16", "14", "30"], (*JURY[:6], "cdefg", *JURY[7:])
    assert is_accepted(printed(lines, font), lines, font="tailless-6")
    assert not is_accepted(printed(lines, font), lines)


@pytest.mark.parametrize("first", ["2", "002", "+2", " 2", "0\u0662", "", 2, None])
def test_a_line_is_ascii_digits_of_the_pictures_width(first):
    assert not is_accepted(["??", "???"] * 4 + ["??"], [first, "02", "04"])
