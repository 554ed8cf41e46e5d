#!/usr/bin/env python3
"""Accept exactly the inputs that the statement allows. To raise its limits, change these."""

import sys

MOST_SIDE = 5
MOST_DATASETS = 1000


def is_board(lines: list[str], side: int) -> bool:
    """Say whether some lines are a square of cells, parted by single spaces, with a 1 in it."""
    rows = [line.split(" ") for line in lines]
    cells = {cell for row in rows for cell in row}
    is_square = [len(row) for row in rows] == [side] * side
    return is_square and cells in ({"1"}, {"0", "1"})


def is_valid(text: str) -> bool:
    """Say whether a text is some datasets and then a 0, each line with its line feed."""
    lines = text.split("\n")
    sides = {str(side): side for side in range(1, MOST_SIDE + 1)}
    place = datasets = 0
    while place < len(lines) and lines[place] in sides:
        side = sides[lines[place]]
        if not is_board(lines[place + 1 : place + 1 + side], side):
            return False
        place += 1 + side
        datasets += 1
    return lines[place:] == ["0", ""] and 1 <= datasets <= MOST_DATASETS


def main() -> None:
    """Exit with 42 if the standard input is valid, and with 43 if it is not."""
    sys.exit(42 if is_valid(sys.stdin.buffer.read().decode("latin-1")) else 43)


if __name__ == "__main__":
    main()
