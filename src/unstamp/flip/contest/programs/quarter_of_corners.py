#!/usr/bin/env python3
"""Wrong: assumes that all flips but one can remove four odd corners.

That count is only a lower bound. A diagonal of three cells has eight odd corners, and needs three.
"""

import sys
from collections.abc import Iterator

Board = list[list[int]]
Corners = frozenset[tuple[int, int]]


def read_boards(text: str) -> Iterator[Board]:
    """Yield the boards before the closing 0, or the end of the input."""
    values = map(int, text.split())
    while side := next(values, 0):
        yield [[next(values) for _ in range(side)] for _ in range(side)]


def odd_corners(board: Board) -> Corners:
    """Return the (y, x) of each point that has an odd number of ones around it."""
    corners: set[tuple[int, int]] = set()
    for y, row in enumerate(board):
        for x, cell in enumerate(row):
            if cell:
                corners ^= {(y, x), (y, x + 1), (y + 1, x), (y + 1, x + 1)}
    return frozenset(corners)


def main() -> None:
    """Print a spell for each board."""
    for board in read_boards(sys.stdin.read()):
        print("myon" * ((len(odd_corners(board)) + 3) // 4))


if __name__ == "__main__":
    main()
