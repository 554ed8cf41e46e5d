#!/usr/bin/env python3
"""Accept any addition that prints as the picture, and NO only where the jury has NO.

Call it as `validate_output.py INPUT ANSWER FEEDBACK_FOLDER`, with the output on standard input.
"""

import sys
from pathlib import Path

# The segments of each digit: a top, b top right, c bottom right, d bottom, e bottom left,
# f top left, g middle.
FONT = ["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"]

# For each segment: its row among the nine in the first line, and 1 if it is on the right.
PLACES = {"a": (0, 0), "f": (1, 0), "b": (1, 1), "g": (2, 0), "e": (3, 0), "c": (3, 1), "d": (4, 0)}


def is_sum(lines: list[str]) -> bool:
    """Say whether the first two lines add up to the third."""
    carry = 0
    for x in reversed(range(len(lines[0]))):
        carry, digit = divmod(int(lines[0][x]) + int(lines[1][x]) + carry, 10)
        if digit != int(lines[2][x]):
            return False
    return carry == 0


def printed(lines: list[str]) -> list[str]:
    """Return the values of the picture that three lines print as."""
    rows = [["0"] * (len(lines[0]) + row % 2) for row in range(9)]
    for line, digits in enumerate(lines):
        for x, digit in enumerate(digits):
            for segment in FONT[int(digit)]:
                row, right = PLACES[segment]
                rows[2 * line + row][x + right] = "1"
    return [value for row in rows for value in row]


def fault_in(text: str, answer: str, output: str) -> str:
    """Return what is wrong with an output, or nothing."""
    width, *picture = text.split()
    lines = output.split()
    if lines == ["NO"]:
        return "" if answer.split() == ["NO"] else "NO, though an addition fits"
    if [len(line) for line in lines] != [int(width)] * 3 or "".join(lines).strip("0123456789"):
        return f"expected NO, or three lines of {width} digits"
    if not is_sum(lines):
        return "the first two lines do not add up to the third"
    if printed(lines) != picture:
        return "the addition does not print as the picture"
    if answer.split() == ["NO"]:
        sys.exit("the jury has NO, but this addition fits")  # Any other exit code blames the jury.
    return ""


def main() -> None:
    """Exit with 42 if the output is right, and with 43 if it is not."""
    text, answer = (Path(name).read_text("latin-1") for name in sys.argv[1:3])
    fault = fault_in(text, answer, sys.stdin.buffer.read().decode("latin-1"))
    Path(sys.argv[3], "judgemessage.txt").write_text(fault)
    sys.exit(43 if fault else 42)


if __name__ == "__main__":
    main()
