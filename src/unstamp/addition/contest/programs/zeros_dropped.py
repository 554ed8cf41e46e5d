#!/usr/bin/env python3
"""Wrong: prints the lines as integers, so they lose their leading zeros."""

import sys
from itertools import product
from typing import NamedTuple

# The segments of each digit: a top, b top right, c bottom right, d bottom, e bottom left,
# f top left, g middle.
FONT = ["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"]

Ink = frozenset[int]  # The rows in which some segments above one another are black.


class Column(NamedTuple):
    """Three digits above one another, and what their neighbours see of them."""

    digits: tuple[int, int, int]
    carry_in: int  # From the right.
    carry_out: int  # To the left.
    left: Ink
    middle: Ink
    right: Ink


def make_column(first: int, second: int, carry_in: int) -> Column:
    """Add two digits and a carry, and print the three lines, each one row below the last."""
    carry_out, total = divmod(first + second + carry_in, 10)
    digits = first, second, total

    def ink(segments: str) -> Ink:
        places = product(enumerate(digits), enumerate(segments))
        return frozenset(line + row for (line, digit), (row, name) in places if name in FONT[digit])

    return Column(digits, carry_in, carry_out, ink("fe"), ink("agd"), ink("bc"))


def read_picture(text: str) -> tuple[list[Ink], list[Ink]]:
    """Return the horizontal segments at each place, and the vertical ones at each edge."""
    values = map(int, text.split())
    width = next(values)
    rows = [[next(values) for _ in range(width + row % 2)] for row in range(9)]
    middles = [frozenset(y for y in range(5) if rows[2 * y][x]) for x in range(width)]
    edges = [frozenset(y for y in range(4) if rows[2 * y + 1][x]) for x in range(width + 1)]
    return middles, edges


def fitting_before(columns: list[Column], edge: Ink, after: list[Column]) -> list[Column]:
    """Return the columns that can stand to the left of one of the columns `after`."""
    offers = {(other.carry_out, other.left) for other in after}
    return [
        column
        for column in columns
        if any(carry == column.carry_in and column.right | ink == edge for carry, ink in offers)
    ]


def solve(middles: list[Ink], edges: list[Ink]) -> list[str]:
    """Return the lines of the output."""
    every = [make_column(*each) for each in product(range(10), range(10), range(2))]
    choices = [[column for column in every if column.middle == middle] for middle in middles]
    choices[0] = [each for each in choices[0] if each.carry_out == 0 and each.left == edges[0]]
    choices[-1] = [each for each in choices[-1] if each.carry_in == 0 and each.right == edges[-1]]
    for line in (0, 1):
        for x in reversed(range(1, len(choices))):
            choices[x - 1] = fitting_before(choices[x - 1], edges[x], choices[x])
        if not choices[0]:
            return ["NO"]
        for x in range(len(choices)):
            if x > 0:
                before = choices[x - 1]
                choices[x] = [c for c in choices[x] if fitting_before(before, edges[x], [c])]
            least = min(column.digits[line] for column in choices[x])
            choices[x] = [column for column in choices[x] if column.digits[line] == least]
    return ["".join(str(columns[0].digits[line]) for columns in choices) for line in range(3)]


def main() -> None:
    """Print the answer for the picture."""
    for line in solve(*read_picture(sys.stdin.read())):
        print(line if line == "NO" else int(line))


if __name__ == "__main__":
    main()
